//! Works out what an edit changes in the document.

use serde_json::Value;

use super::find::find_step;
use super::{canvas, connections, steps};
use crate::base::limits;
use crate::base::text::quoted;
use crate::document::{Content, Node, Patch, Span};
use crate::edit::{Edit, EditError, StepRef};
use crate::engine::Judged;
use crate::formats::editing;

pub(super) fn plan(judged: &Judged, edit: &Edit) -> Result<Patch, EditError> {
    let (workflow, root, mut patch) = (&judged.workflow, judged.workflow.document.root(), Patch::default());
    if workflow.dialect.is_drawn && canvas::plan(&mut patch, judged, edit)? {
        return Ok(patch);
    }
    let find = |step| find_step(judged, step);
    let node_of = |step: &StepRef| match find_step(judged, step) {
        Ok(step) => Ok(workflow.node(workflow.step(step).node)),
        Err(error) => canvas::note(judged, step).ok_or(error),
    };
    match edit {
        Edit::AddStep { step, place } => steps::add(&mut patch, judged, step, place)?,
        Edit::RemoveStep { step } => steps::remove(&mut patch, judged, find(step)?),
        Edit::MoveStep { step, place } => steps::relocate(&mut patch, judged, find(step)?, place)?,
        Edit::Connect { from, to } | Edit::ConnectHandles { from, to, .. } => {
            connections::connect(&mut patch, judged, find(from)?, find(to)?)?;
        }
        Edit::Disconnect { from, to } => connections::disconnect(&mut patch, judged, from, find(to)?)?,
        Edit::SetField { step, field, value } => {
            let (holder, keys) = (step.as_ref().map_or(Ok(root), node_of)?, keys(field));
            if field.is_empty() || keys.len() > limits::NESTING {
                return Err(EditError::new("That is not the name of a field."));
            }
            patch.set_at(holder, &keys.iter().map(String::as_str).collect::<Vec<_>>(), value.as_ref())?;
        }
        Edit::SetOutputs { outputs } => {
            let field = editing::outputs_field(workflow.dialect.format);
            patch.set_at(root, &[field], Some(outputs).filter(|outputs| !outputs.is_null()))?;
        }
        Edit::SetInput { name, declaration } => set_input(&mut patch, judged, name, declaration.as_ref())?,
        Edit::Append { step, field, item } => {
            editing::add_to_list(&mut patch, node_of(step)?, field, None, Content::Word(item.clone()))?;
        }
        Edit::ReplaceWords { path, start, old, new } => {
            let node = root.follow(path).filter(|node| !node.is_map() && !node.is_list()).ok_or_else(stale)?;
            let start = crate::base::text::byte_offset(node.spelling(), *start);
            let start = start.filter(|&at| node.spelling()[at..].starts_with(old)).ok_or_else(stale)?;
            patch.respell(node, Some(Span::new(start, start + old.len())), new)?;
        }
        Edit::RenameKey { path, to } => {
            patch.respell(root.follow(path).map(Node::key).filter(|key| key.is_key()).ok_or_else(stale)?, None, to)?;
        }
        Edit::Replace { workflow } => patch.set(root, workflow.clone()),
        _ => return Err(EditError::new("That edit has several parts.")),
    }
    Ok(patch)
}

/// The keys of a field's name. As in a JSON Pointer, `~1` stands for a slash within a key.
pub(super) fn keys(field: &str) -> Vec<String> {
    field.trim_start_matches('/').split('/').map(|key| key.replace("~1", "/").replace("~0", "~")).collect()
}

fn stale() -> EditError {
    EditError::new("The text has changed since that edit was worked out.")
}

fn set_input(patch: &mut Patch, judged: &Judged, name: &str, declaration: Option<&Value>) -> Result<(), EditError> {
    let workflow = &judged.workflow;
    let named = workflow.model.inputs.iter().filter(|input| workflow.spell(input.binding.name) == name);
    let declared: Vec<_> = named.map(|input| workflow.node(input.node)).collect();
    match (declared.last(), declaration) {
        (None, None) => return Err(EditError::new(format!("There is no input {}.", quoted(name)))),
        (Some(_), None) => declared.iter().for_each(|&node| patch.remove(node)),
        (Some(&node), Some(declaration)) => {
            let is_listed = node.parent().is_some_and(Node::is_list);
            patch.set(node, if is_listed { editing::listed_input(name, declaration) } else { declaration.clone() });
        }
        (None, Some(declaration)) => editing::declare_input(patch, workflow, name, declaration)?,
    }
    Ok(())
}
