//! The flags that say how a workflow is judged, for any command that judges one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::Options;
use crate::base::file_names::CONFIG;
use crate::workspace::{ConfigSource, Input, Settings, Subject, Workspace, nearest_with_config};
use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::cli::output::terminal;
use crate::cli::status::Failure;

#[derive(Clone, clap::Args)]
pub struct Flags {
    /// What exists where the workflow will run: a YAML or JSON file, or `neurosurfer` for that engine's own tools.
    /// Several are merged
    #[arg(long = "env", value_name = "FILE|neurosurfer")]
    environments: Vec<PathBuf>,

    /// A TOML, YAML or JSON file that changes the severity of rules, or ignores single issues
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Ignore the suppressions written in a workflow, and a canvas node's overrides of its kind
    #[arg(long)]
    no_inline_ignores: bool,
}

#[derive(clap::Args)]
pub struct ProjectFlags {
    #[command(flatten)]
    flags: Flags,

    /// Do not look for a flowvet.toml
    #[arg(long)]
    no_config: bool,
}

/// A path, or `-` for standard input.
pub fn input() -> impl TypedValueParser<Value = Input> {
    let read = |path: OsString| if path == "-" { Input::StandardInput } else { Input::Path(path.into()) };
    OsStringValueParser::new().map(read)
}

impl Flags {
    /// By the flags alone, with no search for a `flowvet.toml`.
    pub fn options(&self) -> Result<Options, Failure> {
        options_here(&self.workspace(ConfigSource::None)?)
    }

    /// With the folder's nearest `flowvet.toml`, unless that lies above `root`.
    pub fn workspace_within(&self, root: &Path, folder: &Path) -> Result<Workspace, Failure> {
        let home = nearest_with_config(folder).filter(|home| home.starts_with(root));
        self.workspace(home.map_or(ConfigSource::None, |home| ConfigSource::File(home.join(CONFIG))))
    }

    fn workspace(&self, without_flag: ConfigSource) -> Result<Workspace, Failure> {
        Ok(Workspace::new(self.settings(without_flag))?)
    }

    fn settings(&self, without_flag: ConfigSource) -> Settings {
        let config = self.config.clone().map_or(without_flag, ConfigSource::File);
        Settings { environments: self.environments.clone(), config, no_inline_ignores: self.no_inline_ignores }
    }
}

impl ProjectFlags {
    pub fn settings(&self) -> Settings {
        self.flags.settings(if self.no_config { ConfigSource::None } else { ConfigSource::Nearest })
    }

    pub fn workspace(&self) -> Result<Workspace, Failure> {
        Ok(Workspace::new(self.settings())?)
    }

    /// The one workflow that is named, and the options to judge it by.
    pub fn open(&self, input: &Input) -> Result<(Subject, Options), Failure> {
        let workspace = self.workspace()?;
        let subject = workspace.open(input)?;
        let (options, warnings) = subject.options(&workspace.profile_of(&subject)?.options)?;
        warnings.iter().for_each(|warning| terminal::print_warning(warning));
        Ok((subject, options))
    }

    /// The options of a workflow in the current folder.
    pub fn here(&self) -> Result<Options, Failure> {
        options_here(&self.workspace()?)
    }
}

fn options_here(workspace: &Workspace) -> Result<Options, Failure> {
    Ok(workspace.profile_in(Path::new("."))?.options.clone())
}
