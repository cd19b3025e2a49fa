//! Where a call's workflow comes from: the call itself, or a file below the server's folder.

use std::path::PathBuf;

use crate::Options;
use crate::workspace::{Input, Workflow};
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
    /// In place of `workflow`: its file, below the folder in which the server was started.
    path: Option<String>,
}

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    flags: Flags,
}

impl Folder {
    /// Fails at once if the settings are wrong.
    pub fn current(flags: Flags) -> Result<Self, Failure> {
        flags.options_of_current_folder()?;
        Ok(Self { root: std::fs::canonicalize(".").map_err(Failure::new)?, flags })
    }

    /// Read for each call, since the caller may have changed them.
    pub fn options(&self) -> Result<Options, String> {
        self.flags.options_of_current_folder().map_err(|failure| failure.to_string())
    }

    /// A path outside gets the same answer whether or not it exists.
    pub fn text_of(&self, path: &str) -> Result<String, String> {
        let real =
            self.root.join(path).canonicalize().ok().filter(|real| real.starts_with(&self.root) && real.is_file());
        let real = real.ok_or_else(|| format!("There is no file {path:?} below the server's folder."))?;
        Input::Path(real).read_text().map_err(|error| error.to_string())
    }

    pub fn text(&self, source: Source) -> Result<String, String> {
        match source {
            Source { workflow: Some(Given::Text(text)), path: None } => Ok(text),
            Source { workflow: Some(Given::Object(fields)), path: None } => Ok(format!("{:#}", Value::Object(fields))),
            Source { workflow: None, path: Some(path) } => self.text_of(&path),
            _ => Err("Give either `workflow` or `path`.".to_owned()),
        }
    }

    pub fn open(&self, source: Source) -> Result<(Workflow, Options), String> {
        let (workflow, mut options) = (Workflow::of_text(self.text(source)?), self.options()?);
        workflow.add_own_definitions(&mut options.environment).map_err(|error| error.to_string())?;
        Ok((workflow, options))
    }
}
