//! The options that say how a workflow is judged, for any command that judges one.

use std::path::{Path, PathBuf};

use flowvet::{Config, Environment, Options};

use crate::source::read_file;
use crate::status::Failure;

#[derive(clap::Args)]
pub struct Settings {
    /// What exists where the workflow will run: a YAML or JSON file, or `neurosurfer` for that engine's own tools
    #[arg(long = "env", value_name = "FILE|neurosurfer")]
    environment: Option<PathBuf>,

    /// A YAML or JSON file that changes the severity of rules, or ignores single issues
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Disregard the suppressions that a workflow itself holds
    #[arg(long)]
    no_inline_ignores: bool,
}

impl Settings {
    pub fn load(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        if let Some(path) = &self.environment {
            options.environment = load_environment(path)?;
        }
        if let Some(path) = &self.config {
            options.config = load_config(path)?;
        }
        options.config.inline_ignores &= !self.no_inline_ignores;
        Ok(options)
    }
}

fn load_environment(path: &Path) -> Result<Environment, Failure> {
    if let Some(bundled) = path.to_str().and_then(Environment::bundled) {
        return Ok(bundled);
    }
    Environment::parse(&read_file(path)?).map_err(|error| Failure::new(format!("{}: {error}", path.display())))
}

pub fn load_config(path: &Path) -> Result<Config, Failure> {
    Config::parse(&read_file(path)?).map_err(|error| Failure::new(format!("{}: {error}", path.display())))
}
