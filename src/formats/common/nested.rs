//! Editing the formats that write a container's steps inside it, and their inputs in the header.

use serde_json::{Value, json};

use super::editing::{add_to_list, links_at, remove_links, unreturn};
use crate::base::text::quoted;
use crate::document::{Content, Node, Patch};
use crate::edit::EditError;
use crate::formats::editor::{Edited, Spot};
use crate::workflow::{StepId, Workflow};

const STEPS: &str = "nodes";
const INPUTS: &str = "inputs";

pub fn add(patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
    insert(patch, workflow, spot, 0, Content::Value(step.clone()))
}

/// Moves a step. If it moves into another body it loses its edges, since they cannot cross the border.
pub fn relocate(patch: &mut Patch, workflow: &Workflow, id: StepId, spot: Spot) -> Edited {
    let (node, stays_in_scope) = (workflow.node(workflow.step(id).node), spot.scope == workflow.scope_of(id));
    let last = node.parent().map_or(0, |list| list.items().len().saturating_sub(1));
    if !stays_in_scope {
        remove_links(patch, workflow, links_at(workflow, &[id].into_iter().collect()));
        unreturn(patch, workflow, id);
    } else if spot.index.unwrap_or(last) == node.index() {
        return Ok(());
    }
    patch.remove(node);
    insert(patch, workflow, spot, usize::from(stays_in_scope), Content::Node(node.id))
}

/// `leaving` is how many of the scope's steps the patch takes away. The list of steps is made if it is absent.
fn insert(patch: &mut Patch, workflow: &Workflow, spot: Spot, leaving: usize, step: Content) -> Edited {
    let (owner, body) = (workflow.scope(spot.scope).owner, workflow.body(spot.scope));
    let holder = owner.map_or(workflow.document.root(), |owner| workflow.node(workflow.step(owner).node));
    let unwritten = if owner.is_some() { body.branch.unwrap_or("body") } else { STEPS };
    let key = body.list.map_or(unwritten, |list| workflow.node(list).key().spelling());
    let count = holder.get(key).map_or(0, |list| list.items().len());
    if spot.index.is_some_and(|index| index + leaving > count) {
        return Err(EditError::new(format!("There are only {} steps there.", count.saturating_sub(leaving))));
    }
    Ok(add_to_list(patch, holder, (key, None), spot.index, step)?)
}

/// An input is written as the others are. `first` makes the field from the only one, given both its spellings.
pub fn set_input(
    patch: &mut Patch,
    workflow: &Workflow,
    (name, declaration): (&str, Option<&Value>),
    first: fn(listed: Value, keyed: Value) -> Value,
) -> Edited {
    let named = workflow.header().inputs.iter().filter(|input| workflow.spell(input.binding.name) == name);
    let declared: Vec<_> = named.map(|input| workflow.node(input.node)).collect();
    let Some(declaration) = declaration else {
        declared.iter().for_each(|&node| patch.remove(node));
        return if declared.is_empty() {
            Err(EditError::new(format!("There is no input {}.", quoted(name))))
        } else {
            Ok(())
        };
    };
    let others = declaration.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    let listed: Value =
        [("name", name.into())].into_iter().chain(others.map(|(key, value)| (&**key, value.clone()))).collect();
    if let Some(&node) = declared.last() {
        patch.set(node, if node.parent().is_some_and(Node::is_list) { listed } else { declaration.clone() });
        return Ok(());
    }
    let (root, keyed) = (workflow.document.root(), json!({ name: declaration }));
    Ok(match root.get(INPUTS) {
        Some(inputs) if inputs.is_list() => patch.add_item(inputs, None, Content::Value(listed)),
        Some(inputs) if inputs.is_map() => patch.set_at(inputs, &[name], Some(declaration)),
        Some(_) => patch.set_at(root, &[INPUTS], Some(&first(listed, keyed))),
        None => patch.add_field(root, root.get(STEPS).map(Node::index), INPUTS, Content::Value(first(listed, keyed))),
    }?)
}
