//! The formats. A build that names some of their cargo features has only those, and one that names none has all.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::forms::KindInfo;
use super::reader::{Confidence, Reader};
use super::{blocks, canvas, dify, flowise, graph, langflow, n8n};
use crate::document::Node;
use crate::host::Environment;
use crate::rules::Context;
use crate::workflow::{BlocksPlan, GraphPlan};

macro_rules! is_built {
    ($name:literal) => {
        cfg!(any(feature = $name, not(feature = "named-formats")))
    };
}

/// Each line gives a format's variant, its name, its sort of plan and its readers.
macro_rules! formats {
    ($(#[doc = $doc:literal] $variant:ident $name:literal $plan:ident: $($reader:expr),+;)*) => {
        /// The file format of a workflow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $doc] $variant),*
        }

        impl Format {
            /// Every format, whether or not this build reads it.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// As reports and options spell it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The format of a document that is certainly the file of a product which this build does not read.
            pub(super) fn left_out(root: Node, environment: &Environment) -> Option<Self> {
                $(if !is_built!($name) && ($($reader.detect(root, environment) == Confidence::Certain)||+) {
                    return Some(Self::$variant);
                })*
                None
            }
        }

        /// What to run, and in which order.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "format", rename_all = "lowercase")]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Plan {
            $($variant($plan)),*
        }

        impl Plan {
            /// For a workflow of that format with no errors.
            pub(crate) fn of(format: Format, context: &Context) -> Self {
                match format {
                    $(Format::$variant if is_built!($name) => Self::$variant($plan::of(context)),)*
                    _ => unreachable!("a workflow is of a format that this build reads"),
                }
            }

            #[cfg(feature = "cli")]
            pub(crate) fn content(&self) -> crate::workflow::PlanSteps<'_> {
                match self {
                    $(Self::$variant(plan) => plan.content()),*
                }
            }
        }

        /// By format. One whose files come in several families has a reader for each.
        static READERS: [&[&dyn Reader]; Format::ALL.len()] = [
            $(if is_built!($name) { &[$(&$reader),+] } else { &[] }),*
        ];
    };
}

formats! {
    /// Steps that name the steps they wait for: neurosurfer's format.
    Graph "graph" GraphPlan: graph::Graph;
    /// Blocks that run one after another: Seer's format, version 1.
    Blocks "blocks" BlocksPlan: blocks::Blocks;
    /// React Flow's nodes and edges, with kinds that the host declares.
    Canvas "canvas" GraphPlan: canvas::Canvas;
    /// The apps and knowledge pipelines that Dify exports.
    Dify "dify" GraphPlan: dify::Dify;
    /// The workflows that n8n saves.
    N8n "n8n" GraphPlan: n8n::N8n;
    /// The agentflows and chatflows that Flowise exports.
    Flowise "flowise" GraphPlan: flowise::Agentflow, flowise::Classic;
    /// The flows that Langflow exports.
    Langflow "langflow" GraphPlan: langflow::Langflow;
}

impl Format {
    /// The format that has this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    pub(super) fn readers(self) -> impl Iterator<Item = &'static dyn Reader> + Clone {
        READERS[self as usize].iter().copied()
    }
}

pub fn readers() -> impl Iterator<Item = (Format, &'static dyn Reader)> + Clone {
    Format::ALL.into_iter().flat_map(|format| format.readers().map(move |reader| (format, reader)))
}

/// The kinds of step that a format has. A canvas has none but the host's.
pub fn kinds(format: Format) -> Vec<KindInfo> {
    format.readers().flat_map(Reader::forms).collect()
}

/// The JSON Schema 2020-12 of a format. It holds the fields and their types, which is only the start of validation.
///
/// ```
/// let schema = flowvet::json_schema(flowvet::Format::Graph);
/// assert_eq!(schema["required"], serde_json::json!(["name", "nodes"]));
/// ```
pub fn json_schema(format: Format) -> Value {
    json_schema_in(format, &Environment::default())
}

/// As [`json_schema`], with the node types that an environment declares for canvases, and the `data` of each.
pub fn json_schema_in(format: Format, environment: &Environment) -> Value {
    let mut schema = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "" });
    if let (Some(fields), Some(Value::Object(own))) =
        (schema.as_object_mut(), format.readers().next().map(|reader| reader.json_schema(environment)))
    {
        fields.extend(own);
    }
    schema
}
