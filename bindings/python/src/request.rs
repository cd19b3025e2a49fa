//! A call's arguments, as the Python half passes them.

use std::fmt::Display;
use std::path::PathBuf;

use flowvet::workspace::{self, ConfigSource, Input, Subject, Workspace};
use flowvet::{Config, Environment, Options};
use pyo3::prelude::*;

/// A dictionary with one key.
#[derive(FromPyObject)]
pub enum Given {
    #[pyo3(from_item_all)]
    Text { text: String },
    #[pyo3(from_item_all)]
    Object { json: String },
    #[pyo3(from_item_all)]
    File { path: PathBuf },
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    environment: Option<Given>,
    config: Option<Given>,
    format: Option<String>,
}

pub struct Failure(String);

impl<Cause: Display> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(message): Failure) -> Self {
        crate::InputError::new_err(message)
    }
}

impl Settings {
    /// With warnings of files that were not read. Only a file has a nearest `flowvet.toml`.
    pub fn open(&self, given: Given) -> Result<(Subject, Options, Vec<String>), Failure> {
        let omit_locations = matches!(given, Given::Object { .. });
        let (subject, general) = match given {
            Given::Text { text } | Given::Object { json: text } => (Subject::of_text(text), self.options()?),
            Given::File { path } => {
                let workspace = self.workspace(ConfigSource::Nearest)?;
                let subject = workspace.open(&Input::Path(path))?;
                let general = self.laid_over(&workspace.profile_of(&subject)?.options)?;
                (subject, general)
            }
        };
        let (mut options, warnings) = subject.options(&general)?;
        options.omit_locations = omit_locations;
        Ok((subject, options, warnings))
    }

    pub fn options(&self) -> Result<Options, Failure> {
        self.laid_over(&self.workspace(ConfigSource::None)?.profile_in(".".as_ref())?.options)
    }

    /// Reads the settings that are given as files.
    fn workspace(&self, without_config: ConfigSource) -> Result<Workspace, Failure> {
        let mut settings = workspace::Settings::default();
        if let Some(Given::File { path }) = &self.environment {
            settings.environments.push(path.clone());
        }
        settings.config = match &self.config {
            Some(Given::File { path }) => ConfigSource::File(path.clone()),
            Some(_) => ConfigSource::None,
            None => without_config,
        };
        Ok(Workspace::new(settings)?)
    }

    /// Adds the settings that are given as values.
    fn laid_over(&self, of_files: &Options) -> Result<Options, Failure> {
        let mut options = of_files.clone();
        options.format = Options::from_value(&serde_json::json!({ "format": self.format }))?.format;
        if let Some(Given::Object { json }) = &self.environment {
            options.environment = Environment::parse(json)?;
        }
        if let Some(Given::Object { json }) = &self.config {
            options.config = Config::parse(json)?;
        }
        Ok(options)
    }
}
