//! What an editor must know of a format: which fields hold what, and how to translate one step anew.

use std::ops::Range;

use serde_json::{Value, json};

use super::translator::Translator;
use super::{blocks, graph};
use crate::document::{Content, Node, Patch, PatchError};
use crate::host::Environment;
use crate::workflow::{Format, Step, StepId, Workflow};

/// What a field names, where that is not a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Kind,
    Tool,
    Model,
    Dependency,
    Target,
    /// A step that the workflow or the step's body returns.
    Returned,
}

pub fn naming(format: Format, field: &[&str]) -> Option<Naming> {
    Some(match (format, field) {
        (Format::Graph, ["kind"]) | (Format::Blocks, ["type"]) => Naming::Kind,
        (Format::Graph, ["tools"] | ["tools", _]) | (Format::Blocks, ["tool"]) => Naming::Tool,
        (Format::Graph, ["provider"]) | (Format::Blocks, ["model"]) => Naming::Model,
        (Format::Graph, ["depends_on", ..]) => Naming::Dependency,
        (Format::Graph, ["on_error" | "default"] | ["routes", _] | ["cases", _, "to"]) => Naming::Target,
        (Format::Graph, ["outputs" | "body_outputs", ..]) => Naming::Returned,
        _ => return None,
    })
}

pub const STEPS_FIELD: &str = "nodes";
pub const INPUTS_FIELD: &str = "inputs";
pub const DEPENDENCIES_FIELD: &str = "depends_on";

pub fn outputs_field(format: Format) -> &'static str {
    if format == Format::Graph { "outputs" } else { "output" }
}

pub fn body_field(branch: Option<&'static str>) -> &'static str {
    branch.unwrap_or("body")
}

/// Adds to the list under a key, which is made if it is absent: a step's edges after its id and kind, any other last.
pub fn add_to_list(
    patch: &mut Patch,
    holder: Node,
    key: &str,
    index: Option<usize>,
    item: Content,
) -> Result<(), PatchError> {
    if let Some(list) = holder.get(key) {
        return patch.add_item(list, index, item);
    }
    let heading = holder.pairs().take_while(|(key, _)| matches!(key.spelling(), "id" | "kind" | "type" | "name"));
    let place = Some(heading.count()).filter(|&place| key == DEPENDENCIES_FIELD && place > 0);
    patch.add_field(holder, place, key, Content::List(vec![item]))
}

/// Adds an input in the spelling that the others have.
pub fn declare_input(
    patch: &mut Patch,
    workflow: &Workflow,
    name: &str,
    declaration: &Value,
) -> Result<(), PatchError> {
    let (root, listed) = (workflow.document.root(), listed_input(name, declaration));
    let first =
        || if workflow.dialect.format == Format::Graph { json!([listed]) } else { json!({ name: declaration }) };
    match root.get(INPUTS_FIELD) {
        Some(inputs) if inputs.is_list() => patch.add_item(inputs, None, Content::Value(listed)),
        Some(inputs) if inputs.is_map() => patch.set_at(inputs, &[name], Some(declaration)),
        Some(_) => patch.set_at(root, &[INPUTS_FIELD], Some(&first())),
        None => patch.add_field(root, root.get(STEPS_FIELD).map(Node::index), INPUTS_FIELD, Content::Value(first())),
    }
}

pub fn listed_input(name: &str, declaration: &Value) -> Value {
    let others = declaration.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    [("name".to_owned(), name.into())]
        .into_iter()
        .chain(others.map(|(key, value)| (key.clone(), value.clone())))
        .collect()
}

/// Whether the document is sure to keep its format when one step changes in this way.
pub fn keeps_format(old: Node, new: Node) -> bool {
    ["type", "kind", "typeVersion", "data", "position"]
        .iter()
        .all(|key| old.get(key).map(Node::spelling) == new.get(key).map(Node::spelling))
}

/// Translates a step anew after its text has changed. Gives the steps that were replaced, and what they were;
/// or `None` if their number has changed, and then the model is not to be used.
pub fn retranslate(
    workflow: &mut Workflow,
    mut id: StepId,
    environment: &Environment,
) -> Option<(Range<u32>, Vec<Step>)> {
    // One node's declaration can bear on any other's reads.
    if workflow.dialect.is_drawn {
        return None;
    }
    // A container that could not be read has noted the words inside it.
    id = workflow.outward(id).filter(|&around| workflow.step(around).is_damaged()).last().unwrap_or(id);
    // What a loop of blocks collects is said by its last block.
    while let scope = workflow.scope(workflow.step(id).scope)
        && let Some(owner) = scope.owner.filter(|_| scope.ordered && scope.repeats && scope.steps.last() == Some(&id))
    {
        id = owner;
    }
    let inside = workflow
        .steps()
        .skip(id.index() + 1)
        .take_while(|&(other, _)| workflow.outward(other).any(|around| around == id));
    let steps = id.index()..id.index() + 1 + inside.count();
    let first_scope = workflow.step(id).bodies.first().map_or(0, |body| body.0 as usize);
    let scopes = first_scope
        ..first_scope + workflow.model.steps[steps.clone()].iter().map(|step| step.bodies.len()).sum::<usize>();
    let (node, scope) = (workflow.document.node(workflow.step(id).node), workflow.step(id).scope);
    let mut translator = Translator::resume(environment, &mut workflow.model, steps.start, scopes.start);
    match workflow.dialect.format {
        Format::Graph => graph::translate_step(&mut translator, node, scope),
        _ => blocks::translate_block(&mut translator, node, scope),
    };
    let (mut new_steps, mut new_scopes) = translator.hand_back(&mut workflow.model);
    if (new_steps.len(), new_scopes.len()) != (steps.len(), scopes.len()) {
        return None;
    }
    workflow.model.steps[steps.clone()].swap_with_slice(&mut new_steps);
    workflow.model.scopes[scopes].swap_with_slice(&mut new_scopes);
    Some((steps.start as u32..steps.end as u32, new_steps))
}
