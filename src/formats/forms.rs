//! The kinds of step as an editor shows them: what each is for, and a form of its fields.

use serde::Serialize;
use serde_json::Value;

/// One kind of step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct KindInfo {
    pub name: String,
    pub summary: String,
    /// The most important first. Its id, kind, edges and bodies are left to the canvas.
    pub fields: Vec<FieldInfo>,
    /// A new step of this kind, but for its `id`.
    #[cfg_attr(test, ts(type = "{ [field: string]: Json }"))]
    pub blank: Value,
}

/// One field of a kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct FieldInfo {
    pub key: String,
    pub label: String,
    pub control: Control,
    pub required: bool,
    /// Seldom needed, so that a form may fold it away.
    pub advanced: bool,
    /// For a `choice`.
    pub choices: Vec<String>,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Control {
    /// One line, for which there may be completions.
    Text,
    /// Text with references in it.
    Template,
    /// A condition or a list to go through.
    Expression,
    /// A number.
    Number,
    /// True or false.
    Boolean,
    /// One of `choices`.
    Choice,
    /// A list of names.
    List,
    /// Any value.
    Json,
}
