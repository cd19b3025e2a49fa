//! The settings of each workflow: the caller's, over the nearest `flowvet.toml`.

mod config_file;
mod dotenv;
mod environments;
mod include;
mod watched;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use self::config_file::ConfigFile;
pub use self::dotenv::EnvFile;
use self::environments::load_environments;
use self::include::Include;
pub use self::watched::Watched;
use super::{Error, Subject};
use crate::base::file_names::CONFIG;
use crate::host::Part;
use crate::{Config, Environment, Options};

/// What a caller says about every workflow. It wins over any `flowvet.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Files, or the names of bundled environments. They are merged, and replace the config's `env`.
    pub environments: Vec<PathBuf>,
    /// Which config counts.
    pub config: ConfigSource,
    /// Disregards a workflow's own suppressions and, as a [`Policy`](crate::Policy) does, its nodes' descriptions.
    pub no_inline_ignores: bool,
}

/// Where a workflow's config comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ConfigSource {
    /// The nearest `flowvet.toml` in its folder or above.
    #[default]
    Nearest,
    /// This file, in TOML, YAML or JSON.
    File(PathBuf),
    /// There is none.
    None,
}

/// How the workflows under one config are found and judged.
pub struct Profile {
    /// Without a workflow's name, or what its Python defines: [`Subject::options`] adds those.
    pub options: Options,
    /// A workflow with a warning is to be refused.
    pub deny_warnings: bool,
    pub(super) include: Include,
}

impl Profile {
    /// A search takes a canvas only if there are kinds to check it against.
    pub(super) fn takes_canvases(&self) -> bool {
        self.options.environment.knows(Part::Canvas)
    }
}

/// Finds workflows and their settings. It reads each config and environment once, so make a new one when they change.
pub struct Workspace {
    settings: Settings,
    /// The one that the settings name.
    environment: Option<Environment>,
    /// For a workflow with no `flowvet.toml`.
    of_settings: Arc<Profile>,
    of_files: Mutex<FxHashMap<PathBuf, Result<Arc<Profile>, Error>>>,
}

/// A config in TOML, YAML or JSON, without the environments that it names.
pub fn read_config(path: &Path) -> Result<Config, Error> {
    Ok(ConfigFile::read(path)?.config)
}

impl Workspace {
    /// Fails at once if a file that the settings name is wrong.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let names = &settings.environments;
        let environment = (!names.is_empty()).then(|| load_environments(names)).transpose()?;
        let file = match &settings.config {
            ConfigSource::File(path) => ConfigFile::read(path)?,
            _ => ConfigFile::default(),
        };
        // A config that is named may lie outside the project, so its patterns start at the current folder.
        let of_settings = profile(&settings, environment.clone(), file, Path::new("."))?;
        Ok(Self { settings, environment, of_settings, of_files: Mutex::default() })
    }

    /// The profile that a workflow is judged by.
    pub fn profile_of(&self, subject: &Subject) -> Result<Arc<Profile>, Error> {
        self.profile_in(subject.folder())
    }

    /// The profile of the workflows in a folder.
    pub fn profile_in(&self, folder: &Path) -> Result<Arc<Profile>, Error> {
        let searches = self.settings.config == ConfigSource::Nearest;
        let Some(home) = searches.then(|| nearest_with_config(folder)).flatten() else {
            return Ok(Arc::clone(&self.of_settings));
        };
        let load = |home: &PathBuf| {
            profile(&self.settings, self.environment.clone(), ConfigFile::read(&home.join(CONFIG))?, home)
        };
        self.of_files.lock().unwrap_or_else(PoisonError::into_inner).entry(home).or_insert_with_key(load).clone()
    }
}

fn profile(
    settings: &Settings,
    environment: Option<Environment>,
    file: ConfigFile,
    home: &Path,
) -> Result<Arc<Profile>, Error> {
    let environment = environment.map_or_else(|| file.environment(), Ok)?;
    let include = file.include(home)?;
    let mut options = Options { environment, config: file.config, ..Options::default() };
    if settings.no_inline_ignores {
        options.config.inline_ignores = false;
        options.environment.distrust_descriptions();
    }
    Ok(Arc::new(Profile { options, deny_warnings: file.deny_warnings, include }))
}

/// The real path of the folder, or of the nearest above it, that has a config.
pub(crate) fn nearest_with_config(folder: &Path) -> Option<PathBuf> {
    folder.canonicalize().ok()?.ancestors().find(|above| above.join(CONFIG).is_file()).map(Path::to_owned)
}
