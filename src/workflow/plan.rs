//! The execution plan: plain data, with every default filled in and every schema looked up.

#![allow(missing_docs, reason = "the fields that are left undocumented are those of the formats")]

use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanInput {
    pub name: String,
    /// With synonyms resolved.
    pub r#type: String,
    pub required: bool,
    #[cfg_attr(test, ts(type = "Json"))]
    pub default: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GraphPlan {
    pub name: String,
    pub inputs: Vec<PlanInput>,
    #[serde(flatten)]
    pub top: GraphScope,
}

/// The top level of a graph, or one body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GraphScope {
    /// Ids. The steps of a layer may run together, once the layers before it are done.
    pub layers: Vec<Vec<String>>,
    /// Each after those that it waits for.
    pub steps: Vec<GraphStep>,
    pub outputs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GraphStep {
    pub id: String,
    pub kind: String,
    pub depends_on: Vec<String>,
    /// The ids of the steps that are attached to it. A step that is only a part lies in no layer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub parts: Vec<String>,
    pub body: Option<GraphScope>,
    /// Its other fields, as written.
    #[cfg_attr(test, ts(type = "{ [field: string]: Json }"))]
    pub fields: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BlocksPlan {
    pub inputs: Vec<PlanInput>,
    /// In running order.
    pub steps: Vec<Block>,
    /// A template, or null.
    #[cfg_attr(test, ts(type = "Json"))]
    pub output: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Block {
    pub id: String,
    /// Where its result is stored. An `if` has none.
    pub out: Option<String>,
    /// What the result must satisfy before it is stored.
    #[cfg_attr(test, ts(type = "Json"))]
    pub schema: Option<Value>,
    /// The roots that it and its inner blocks may look up in the state.
    pub reads: Vec<String>,
    #[cfg_attr(test, ts(type = "{ [key: string]: Json }"))]
    pub meta: Value,
    #[serde(flatten)]
    pub action: Action,
}

/// What a block does. `arguments`, `value`, `prompt` and `items` are templates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Action {
    Task {
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        arguments: Value,
        #[cfg_attr(test, ts(type = "Json"))]
        value: Value,
    },
    Tool {
        tool: String,
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        arguments: Value,
    },
    Llm {
        model: String,
        prompt: String,
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        arguments: Value,
        /// The answer is an object, and not text.
        json: bool,
        temperature: Option<f64>,
        max_tokens: Option<f64>,
    },
    If {
        condition: String,
        then: Vec<Block>,
        r#else: Vec<Block>,
    },
    ForEach {
        items: String,
        item_var: String,
        index_var: String,
        body: Vec<Block>,
        /// The name whose value is collected after each round, if the loop has an `out`.
        collect: Option<String>,
    },
}

/// A plan's content, whichever format it is of.
#[cfg(feature = "cli")]
pub enum PlanSteps<'p> {
    Layers(&'p GraphPlan),
    Blocks(&'p BlocksPlan),
}

#[cfg(feature = "cli")]
impl GraphPlan {
    pub(crate) fn content(&self) -> PlanSteps<'_> {
        PlanSteps::Layers(self)
    }
}

#[cfg(feature = "cli")]
impl BlocksPlan {
    pub(crate) fn content(&self) -> PlanSteps<'_> {
        PlanSteps::Blocks(self)
    }
}
