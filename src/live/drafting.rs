//! Works out the edits that are one new value of one node.

use serde_json::Value;

use super::draft::{self, Draft};
use super::find::find_step;
use super::{canvas, connections, steps};
use crate::check::Judged;
use crate::document::{Node, Span};
use crate::edit::{Edit, EditError, StepRef};
use crate::formats::editing;
use crate::limits;
use crate::text::quoted;
use crate::workflow::Roles;

pub(super) fn plan(judged: &Judged, edit: &Edit) -> Result<Draft, EditError> {
    let (workflow, root) = (&judged.workflow, judged.workflow.document.root());
    let of_step = |step: &StepRef| match find_step(judged, step) {
        Ok(step) => Ok(Draft::of(workflow.node(workflow.step(step).node))),
        Err(error) => canvas::note(judged, step).map(Draft::of).ok_or(error),
    };
    let set = |mut draft: Draft, field: &str, value: Option<&Value>| {
        let keys = draft::keys(field);
        if field.is_empty() || keys.len() > limits::NESTING {
            return Err(EditError::new("That is not the name of a field."));
        }
        draft::set(&mut draft.value, &keys.iter().map(String::as_str).collect::<Vec<_>>(), value).map(|()| draft)
    };
    if let Some(draft) = workflow.dialect.is_drawn.then(|| canvas::plan(judged, edit)).transpose()?.flatten() {
        return Ok(draft);
    }
    match edit {
        Edit::AddStep { step, place } => steps::add(judged, step, place),
        Edit::RemoveStep { step } => steps::remove(judged, find_step(judged, step)?),
        Edit::Connect { from, to } | Edit::ConnectHandles { from, to, .. } => {
            connections::connect(judged, find_step(judged, from)?, find_step(judged, to)?)
        }
        Edit::Disconnect { from, to } => connections::disconnect(judged, from, find_step(judged, to)?),
        // A field of one node, named by its place, leaves the other nodes' text alone.
        Edit::SetField { step: None, field, value } if let Some((holder, key)) = drawn_holder(judged, field) => {
            set(Draft::of(holder), key, value.as_ref())
        }
        Edit::SetField { step, field, value } => {
            set(step.as_ref().map_or_else(|| Ok(Draft::of(root)), of_step)?, field, value.as_ref())
        }
        Edit::SetOutputs { outputs } => set(
            Draft::of(root),
            editing::outputs_field(workflow.dialect.format),
            Some(outputs).filter(|outputs| !outputs.is_null()),
        ),
        Edit::SetInput { name, declaration } => set_input(judged, name, declaration.as_ref()),
        Edit::Append { step, field, item } => {
            let mut draft = of_step(step)?;
            let list = draft::list(&mut draft.value, field)?;
            list.extend((!list.iter().any(|known| known == item)).then(|| item.as_str().into()));
            Ok(draft)
        }
        Edit::ReplaceWords { path, start, old, new } => {
            let node = root.follow(path).ok_or_else(stale)?;
            let start =
                crate::text::byte_offset(node.spelling(), *start).filter(|&at| node.spelling()[at..].starts_with(old));
            let words = start
                .filter(|_| !node.is_map() && !node.is_list())
                .map(|at| Span::new(at, at + old.len()))
                .ok_or_else(stale)?;
            let mut draft = around(judged, node);
            draft.respell(node, node.words(words), new).map(|()| draft)
        }
        Edit::RenameKey { path, to } => {
            let key = root.follow(path).map(Node::key).filter(|key| key.is_key()).ok_or_else(stale)?;
            let mut draft = around(judged, key);
            draft.respell(key, key.site(), to).map(|()| draft)
        }
        Edit::Replace { workflow } => Ok(Draft::replacing(root, workflow.clone())),
        _ => Err(EditError::new("That edit has several parts.")),
    }
}

fn drawn_holder<'j, 'f>(Judged { workflow, .. }: &'j Judged, field: &'f str) -> Option<(Node<'j>, &'f str)> {
    let (holder, key) = field.trim_start_matches('/').rsplit_once('/').filter(|_| workflow.dialect.is_drawn)?;
    Some((workflow.document.root().follow(&format!("/{holder}")).filter(|holder| holder.is_map())?, key))
}

fn stale() -> EditError {
    EditError::new("The text has changed since that edit was worked out.")
}

/// The innermost step that holds the node, so that only it is read again; or else the whole document.
fn around(Judged { workflow, .. }: &Judged, node: Node) -> Draft {
    let is_step =
        |holder: &Node| workflow.model.steps.iter().any(|step| step.node == holder.id && !step.is(Roles::HIDDEN));
    let mut holders = std::iter::successors(node.parent(), |holder| holder.parent());
    Draft::of(holders.find(|holder| holder.is_map() && is_step(holder)).unwrap_or(node.root()))
}

fn set_input(Judged { workflow, .. }: &Judged, name: &str, declaration: Option<&Value>) -> Result<Draft, EditError> {
    let mut draft = Draft::of(workflow.document.root());
    let mut declared = workflow
        .model
        .inputs
        .iter()
        .filter(|input| workflow.spell(input.binding.name) == name)
        .map(|input| workflow.node(input.node));
    match (declared.next_back(), declaration) {
        (None, None) => return Err(EditError::new(format!("There is no input {}.", quoted(name)))),
        (Some(last), None) => {
            [last].into_iter().chain(declared.rev()).try_for_each(|node| draft.remove(node).map(drop))?
        }
        (Some(node), Some(declaration)) => {
            let is_listed = node.parent().is_some_and(Node::is_list);
            *draft.at(node)? = if is_listed { editing::listed_input(name, declaration) } else { declaration.clone() };
        }
        (None, Some(declaration)) => {
            let fields = draft::object(&mut draft.value)?;
            if !fields.contains_key(editing::INPUTS_FIELD) {
                let place = fields.keys().position(|key| key == editing::STEPS_FIELD).unwrap_or(fields.len());
                fields.shift_insert(place, editing::INPUTS_FIELD.to_owned(), Value::Null);
            }
            editing::declare_input(workflow.dialect.format, &mut fields[editing::INPUTS_FIELD], name, declaration);
        }
    }
    Ok(draft)
}
