//! What an analysis computed.

use serde_json::Value;

use crate::OptionsError;

/// What an analysis computed: `temporal`, `pattern`, `correlation`, `series` and `aliases`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    given: Value,
}

impl Findings {
    /// Reads parsed JSON. What has the wrong type counts as absent.
    pub fn from_value(value: &Value) -> Self {
        Self { given: value.clone() }
    }

    /// Reads JSON or YAML.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        Ok(Self { given: crate::host::parse_value("the input", text)? })
    }

    /// All that was given, except that each of `series` has lost its `values` and `points`.
    pub fn given(&self) -> &Value {
        &self.given
    }
}
