//! The plan of a block workflow.

use serde_json::{Map, Value};

use super::contract::Contract;
use super::tables::{either, lax, present};
use crate::document::Node;
use crate::host::Environment;
use crate::rules::Context;
use crate::schema::Kinds;
use crate::workflow::{Action, Block, BlocksPlan, Roles, ScopeId, Space, Step, StepId, Usage, Workflow};

impl BlocksPlan {
    pub(crate) fn of(&Context { workflow, environment, .. }: &Context) -> Self {
        Self {
            inputs: crate::formats::common::plan::inputs(workflow),
            steps: Planner { workflow, environment }.blocks(ScopeId::TOP),
            output: workflow.document.root().get("output").map_or(Value::Null, Node::to_lossless_value),
        }
    }
}

struct Planner<'a> {
    workflow: &'a Workflow,
    environment: &'a Environment,
}

impl Planner<'_> {
    fn blocks(&self, scope: ScopeId) -> Vec<Block> {
        let own = self.workflow.scope(scope).steps.iter().filter(|&&id| !self.workflow.step(id).is(Roles::HIDDEN));
        own.map(|&id| self.block(id)).collect()
    }

    fn block(&self, id: StepId) -> Block {
        let (step, node) = (self.workflow.step(id), self.workflow.node(self.workflow.step(id).node));
        let stored = step.bindings.iter().find(|binding| binding.space == Space::Variable);
        let tool = node.get("tool").and_then(|name| self.environment.tool(name.spelling()));
        let contracted = || Some(Contract::of_block(node)?.schema(self.environment)?.into_owned().value);
        let (mut reads, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        self.add_reads(id, &mut reads);
        reads.retain(|name| seen.insert(*name));
        Block {
            id: self.workflow.id_of(id).unwrap_or_default().to_owned(),
            out: stored.map(|binding| self.workflow.spell(binding.name).to_owned()),
            schema: tool.and_then(|tool| Some(tool.output_schema.as_ref()?.value.clone())).or_else(contracted),
            reads: reads.into_iter().map(|name| self.workflow.spell(name).to_owned()).collect(),
            meta: object(node.get("meta")),
            action: self.action(id, step, node),
        }
    }

    fn add_reads(&self, id: StepId, names: &mut Vec<crate::workflow::Name>) {
        let step = self.workflow.step(id);
        let of_state = step
            .reads
            .iter()
            .filter(|read| read.lookup.sorts.has(Space::Variable) && !read.usage.contains(Usage::INERT));
        names
            .extend(of_state.map(|read| read.name).filter(|&name| !matches!(self.workflow.spell(name), "" | "inputs")));
        let inner = self.workflow.bodies(id).flat_map(|body| &self.workflow.scope(body).steps);
        inner.for_each(|&inner| self.add_reads(inner, names));
    }

    fn action(&self, id: StepId, step: &Step, node: Node) -> Action {
        let text = |key: &str, fallback: &str| present(node, key).map_or(fallback, Node::spelling).to_owned();
        let number = |key: &str| lax(node.get(key)?, Kinds::NUMBER)?.as_f64();
        let body = |index: usize| self.workflow.bodies(id).nth(index).map_or(Vec::new(), |body| self.blocks(body));
        let arguments = object(either(node, "in"));
        match step.kind.name {
            "tool" => Action::Tool { tool: text("tool", ""), arguments },
            "llm" => Action::Llm {
                model: text("model", ""),
                prompt: text("prompt", ""),
                arguments,
                json: matches!(Contract::of_block(node), Some(Contract::Named(_) | Contract::Inline(_))),
                temperature: number("temperature"),
                max_tokens: number("max_tokens"),
            },
            "if" => Action::If { condition: text("condition", ""), then: body(0), r#else: body(1) },
            "for_each" => {
                let last =
                    node.get("body").and_then(|body| body.items().next_back()).filter(|_| !text("out", "").is_empty());
                let collect = last.and_then(|last| present(last, "out")).map(|out| out.spelling().to_owned());
                let (item_var, index_var) = (text("item_var", "item"), text("index_var", "index"));
                Action::ForEach { items: text("items", ""), item_var, index_var, body: body(0), collect }
            }
            _ => Action::Task { arguments, value: node.get("value").map_or(Value::Null, Node::to_lossless_value) },
        }
    }
}

fn object(node: Option<Node>) -> Value {
    node.map_or(Value::Object(Map::new()), Node::to_lossless_value)
}
