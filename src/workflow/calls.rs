//! What a step asks of the host: a model, a schema, tools, a function or something installed.

use serde::Serialize;

use super::{Name, Named, Source};
use crate::document::NodeId;
use crate::host::Part;
use crate::schema::Schema;

#[derive(Clone, Debug)]
pub struct ModelCall {
    /// The part of the environment that lists what `choice` may name.
    pub registry: Part,
    pub choice: Option<NodeId>,
    /// The host has no default to fall back on.
    pub must_choose: bool,
    /// A router that only tests conditions may name a model, but never calls it.
    pub is_made: bool,
    pub is_instructed: bool,
    /// The texts that say what to do, the most telling first. The step's id comes last.
    pub actions: [Option<NodeId>; 4],
    /// Other steps hand it data.
    pub is_wired: bool,
}

#[derive(Clone, Debug)]
pub struct SchemaUse {
    pub node: NodeId,
    /// For a schema given by name: the part of the environment that should hold it, and whether it does.
    pub named: Option<(Part, bool)>,
}

/// A value that the step gives, and the schema that it is held to.
#[derive(Clone, Debug)]
pub struct Promise {
    pub value: NodeId,
    /// The type, if the value is only known in the run.
    pub computed: Option<Source>,
    pub schema: Schema,
}

#[derive(Clone, Debug, Default)]
pub struct Toolkit {
    pub tools: Vec<NodeId>,
    /// Where the engine loads only the tools that top-level steps name: those of this one, whatever its kind.
    pub named_tools: Vec<NodeId>,
    pub arguments: Vec<Argument>,
    /// The tool also gets the inputs, direct dependencies and loop variables, by name.
    pub gets_context: bool,
    pub takes_settings: bool,
    /// A mapping from tool names to their settings.
    pub settings: Option<NodeId>,
    pub secrets: Vec<Named>,
    /// Texts that are typed where a credential belongs.
    pub credentials: Vec<NodeId>,
    /// Where the rest of the step is its own description or code: the values that its author gave.
    pub values: Option<Vec<NodeId>>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub key: NodeId,
    pub value: NodeId,
    /// The type, if the value is only known in the run.
    pub computed: Option<Source>,
}

#[derive(Clone, Debug)]
pub struct FunctionCall {
    pub node: NodeId,
    /// Its key among the environment's callables.
    pub path: String,
    /// It is called with the inputs, direct dependencies and loop variables, by name.
    pub gets_context: bool,
}

/// Something that must be there where the workflow runs.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub name: Name,
    /// `None` for a stored value.
    pub kind: Option<RequirementKind>,
    /// The document itself holds it.
    pub is_included: bool,
}

/// What a requirement is, if it is no stored value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum RequirementKind {
    Plugin,
    Model,
    KnowledgeBase,
    Tool,
    Credential,
    Workflow,
}
