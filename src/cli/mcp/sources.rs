//! Where a call's workflow comes from: the call itself, or a file below the server's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Options;
use crate::workspace::{Input, Profile, Settings, Subject, Workspace};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::cli::commands::flags::Flags;
use crate::cli::status::Failure;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Given {
    Text(String),
    Object(Map<String, Value>),
}

#[derive(Deserialize, JsonSchema)]
pub struct Source {
    /// The workflow itself, as YAML or JSON text or as an object.
    workflow: Option<Given>,
    /// In place of `workflow`: its file, or a package's folder, below the folder in which the server was started.
    path: Option<String>,
}

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    flags: Flags,
}

/// A workflow, with the settings that it is judged by.
pub struct Opened {
    pub subject: Subject,
    pub options: Options,
    pub denies_warnings: bool,
    /// Of files that were not read.
    pub warnings: Vec<String>,
}

impl Folder {
    /// Fails at once if the settings are wrong.
    pub fn current(flags: Flags) -> Result<Self, Failure> {
        let folder = Self { root: std::fs::canonicalize(".").map_err(Failure::new)?, flags };
        folder.options()?;
        Ok(folder)
    }

    pub fn options(&self) -> Result<Options, Failure> {
        Ok(self.profile_in(&self.root)?.options.clone())
    }

    /// Read for each call, since the caller may have changed the settings.
    fn profile_in(&self, folder: &Path) -> Result<Arc<Profile>, Failure> {
        Ok(self.flags.workspace_within(&self.root, folder)?.profile_in(folder)?)
    }

    /// A path outside gets the same answer whether or not it exists.
    pub fn input(&self, path: &str) -> Result<Input, Failure> {
        let real = self.root.join(path).canonicalize().ok().filter(|real| real.is_file() || real.is_dir());
        let within = real.as_ref().and_then(|real| real.strip_prefix(&self.root).ok());
        let within =
            within.ok_or_else(|| Failure::new(format!("There is no file {path:?} below the server's folder.")))?;
        Ok(Input::Path(if within == "" { ".".into() } else { within.to_owned() }))
    }

    pub fn open(&self, source: Source) -> Result<Opened, Failure> {
        let subject = match source {
            Source { workflow: Some(Given::Text(text)), path: None } => Subject::of_text(text),
            Source { workflow: Some(Given::Object(fields)), path: None } => {
                Subject::of_text(format!("{:#}", Value::Object(fields)))
            }
            Source { workflow: None, path: Some(path) } => self.read(&path)?,
            _ => return Err(Failure::new("Give either `workflow` or `path`.")),
        };
        let profile = self.profile_in(subject.folder())?;
        let (options, warnings) = subject.options(&profile.options)?;
        Ok(Opened { subject, options, denies_warnings: profile.deny_warnings, warnings })
    }

    fn read(&self, path: &str) -> Result<Subject, Failure> {
        let subject = Workspace::new(Settings::default())?.open(&self.input(path)?)?;
        match subject.folder().canonicalize().is_ok_and(|folder| folder.starts_with(&self.root)) {
            true => Ok(subject),
            false => Err(Failure::new(format!("{path:?} belongs to a package that starts above the server's folder."))),
        }
    }
}
