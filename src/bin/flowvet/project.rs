//! The settings of each workflow: the flags, over the nearest `flowvet.toml`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use flowvet::{Environment, Options};
use rustc_hash::FxHashMap;

use crate::config_file::ConfigFile;
use crate::input::{self, Subject};
use crate::settings::Settings;
use crate::status::Failure;
use crate::terminal;

const FILE_NAME: &str = "flowvet.toml";

#[derive(clap::Args)]
pub struct ProjectSettings {
    #[command(flatten)]
    flags: Settings,

    /// Do not look for a flowvet.toml
    #[arg(long)]
    no_config: bool,
}

/// How workflows are judged.
pub struct Profile {
    pub options: Options,
    pub deny_warnings: bool,
}

pub struct Profiles<'a> {
    settings: &'a ProjectSettings,
    /// The one that `--env` gives.
    environment: Option<Environment>,
    /// For a workflow with no `flowvet.toml`.
    of_flags: Arc<Profile>,
    of_files: Mutex<FxHashMap<PathBuf, Result<Arc<Profile>, Failure>>>,
}

impl ProjectSettings {
    /// Fails at once if a flag is wrong.
    pub fn profiles(&self) -> Result<Profiles<'_>, Failure> {
        let environment = self.flags.environment()?;
        let of_flags = self.profile(self.flags.config_file()?, environment.clone())?;
        Ok(Profiles { settings: self, environment, of_flags, of_files: Mutex::default() })
    }

    /// The one workflow that a path names, and the options to judge it by.
    pub fn open(&self, path: &Path) -> Result<(Subject, Options), Failure> {
        let profiles = self.profiles()?;
        let subject = input::read_one(path)?;
        let (options, warnings) = subject.options(&profiles.of(&subject)?.options)?;
        warnings.iter().for_each(|warning| terminal::print_warning(warning));
        Ok((subject, options))
    }

    /// The options of a workflow in the current folder.
    pub fn here(&self) -> Result<Options, Failure> {
        Ok(self.profiles()?.in_folder(Path::new("."))?.options.clone())
    }

    fn profile(&self, file: ConfigFile, environment: Option<Environment>) -> Result<Arc<Profile>, Failure> {
        Ok(Arc::new(Profile { deny_warnings: file.deny_warnings, options: self.flags.over(file, environment)? }))
    }
}

impl Profiles<'_> {
    pub fn of(&self, subject: &Subject) -> Result<Arc<Profile>, Failure> {
        self.in_folder(subject.folder())
    }

    fn in_folder(&self, folder: &Path) -> Result<Arc<Profile>, Failure> {
        let searches = !self.settings.no_config && !self.settings.flags.has_config();
        let Some(path) = searches.then(|| nearest_file(folder)).flatten() else {
            return Ok(Arc::clone(&self.of_flags));
        };
        let load = |path: &PathBuf| self.settings.profile(ConfigFile::read(path)?, self.environment.clone());
        self.of_files.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_insert_with_key(load).clone()
    }
}

fn nearest_file(folder: &Path) -> Option<PathBuf> {
    folder.canonicalize().ok()?.ancestors().map(|above| above.join(FILE_NAME)).find(|path| path.is_file())
}
