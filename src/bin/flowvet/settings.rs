//! The flags that say how a workflow is judged, for any command that judges one.

use std::path::PathBuf;

use flowvet::{Environment, Options};

use crate::config_file::ConfigFile;
use crate::environments::load_environments;
use crate::status::Failure;

#[derive(clap::Args)]
pub struct Settings {
    /// What exists where the workflow will run: a YAML or JSON file, or `neurosurfer` for that engine's own tools.
    /// Several are merged
    #[arg(long = "env", value_name = "FILE|neurosurfer")]
    environments: Vec<PathBuf>,

    /// A TOML, YAML or JSON file that changes the severity of rules, or ignores single issues
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Disregard the suppressions that a workflow itself holds
    #[arg(long)]
    no_inline_ignores: bool,
}

impl Settings {
    /// By the flags alone, with no search for a `flowvet.toml`.
    pub fn load(&self) -> Result<Options, Failure> {
        self.over(self.config_file()?, self.environment()?)
    }

    pub fn has_config(&self) -> bool {
        self.config.is_some()
    }

    pub fn config_file(&self) -> Result<ConfigFile, Failure> {
        self.config.as_deref().map_or_else(|| Ok(ConfigFile::default()), ConfigFile::read)
    }

    /// None without `--env`.
    pub fn environment(&self) -> Result<Option<Environment>, Failure> {
        (!self.environments.is_empty()).then(|| load_environments(&self.environments)).transpose()
    }

    /// The file's settings, where no flag says otherwise. `environment` is that of the flags.
    pub fn over(&self, file: ConfigFile, environment: Option<Environment>) -> Result<Options, Failure> {
        let mut options = Options::default();
        options.environment = environment.map_or_else(|| file.environment(), Ok)?;
        options.config = file.config;
        options.config.inline_ignores &= !self.no_inline_ignores;
        Ok(options)
    }
}
