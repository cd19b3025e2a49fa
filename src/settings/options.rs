//! What a caller passes beside the workflow.

use serde_json::Value;

use super::catalogue::{self, RuleInfo};
use crate::formats::Format;
use crate::host::{Environment, OptionsError, only_keys, read};
use crate::settings::Config;

/// Start from `Options::default()`, and set what you know.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the host has.
    pub environment: Environment,
    /// The rules' severities.
    pub config: Config,
    /// Reads the workflow as this format, whatever its content suggests.
    pub format: Option<Format>,
    /// Goes into each location.
    pub file: Option<String>,
    /// The text was made from an object, so that positions in it mean nothing to the caller.
    pub omit_locations: bool,
}

impl Options {
    /// The rules with the config's own: all of them, or those about one kind, which may be a kind of the canvas.
    pub fn rules(&self, kind: Option<&str>) -> Vec<RuleInfo> {
        let canvas = self.environment.canvas();
        let declared = kind.and_then(|kind| canvas.kinds.as_ref()?.get(kind));
        catalogue::with_custom(&self.config.custom, kind, declared.map(|declared| declared.role.name()))
    }

    /// Reads `{ environment?, config?, format?, file? }`.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        only_keys("options", value, &["environment", "config", "format", "file"])?;
        Ok(Self {
            environment: Environment::from_value(&value["environment"])?,
            config: Config::from_value(&value["config"])?,
            format: read("options.format", &value["format"])?,
            file: read("options.file", &value["file"])?,
            omit_locations: false,
        })
    }
}
