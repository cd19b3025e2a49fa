//! Works out what an edit changes in the document.

use super::{edges, steps};
use crate::base::limits;
use crate::base::pointer;
use crate::document::{Content, Node, Patch, Span};
use crate::edit::{Edit, EditError, StepRef};
use crate::engine::Judged;
use crate::formats::common::editing::add_to_list;
use crate::live::find::find_step;

pub(super) fn patch_for(judged: &Judged, edit: &Edit) -> Result<Patch, EditError> {
    let (workflow, root, mut patch) = (&judged.workflow, judged.workflow.document.root(), Patch::default());
    let (editor, find) = (judged.reader.editor(), |step| find_step(judged, step));
    let node_of = |step: &StepRef| find_step(judged, step).map(|step| workflow.node(workflow.step(step).node));
    match edit {
        Edit::AddStep { step, place } => steps::add(&mut patch, judged, step, place)?,
        Edit::RemoveStep { step } => steps::remove(&mut patch, judged, find(step)?),
        Edit::MoveStep { step, place } => steps::relocate(&mut patch, judged, find(step)?, place)?,
        Edit::PlaceStep { step, position } => steps::place(&mut patch, judged, find(step)?, *position)?,
        Edit::Connect { from, to } => edges::connect(&mut patch, judged, [find(from)?, find(to)?], [None; 2])?,
        Edit::ConnectHandles { from, to, source_handle, target_handle } => {
            edges::connect(
                &mut patch,
                judged,
                [find(from)?, find(to)?],
                [source_handle.as_deref(), target_handle.as_deref()],
            )?;
        }
        Edit::Disconnect { from, to } => edges::disconnect(&mut patch, judged, [from, to], [None; 2])?,
        Edit::DisconnectHandles { from, to, source_handle, target_handle } => {
            edges::disconnect(&mut patch, judged, [from, to], [source_handle.as_deref(), target_handle.as_deref()])?;
        }
        Edit::SetField { step, field, value } => {
            let (holder, keys) = (step.as_ref().map_or(Ok(root), node_of)?, keys(field));
            if field.is_empty() || keys.len() > limits::NESTING {
                return Err(EditError::new("That is not the name of a field."));
            }
            patch.set_at(holder, &keys.iter().map(String::as_str).collect::<Vec<_>>(), value.as_ref())?;
        }
        Edit::SetOutputs { outputs } => {
            patch.set_at(root, &[editor.outputs_field()?], Some(outputs).filter(|outputs| !outputs.is_null()))?;
        }
        Edit::SetInput { name, declaration } => editor.set_input(&mut patch, workflow, name, declaration.as_ref())?,
        Edit::Append { step, field, item } => {
            add_to_list(&mut patch, node_of(step)?, (field, None), None, Content::Word(item.clone()))?;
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
pub(in crate::live) fn keys(field: &str) -> Vec<String> {
    field.trim_start_matches('/').split('/').map(pointer::unescaped).collect()
}

fn stale() -> EditError {
    EditError::new("The text has changed since that edit was worked out.")
}
