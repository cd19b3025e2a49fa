//! The edits that differ on a canvas, whose edges and parents stand apart from the order of its nodes.

use serde_json::Value;

use super::ConnectVerdict;
use super::find::find_step;
use crate::base::text::{capitalized, quoted};
use crate::document::{Content, Node, Patch};
use crate::edit::{Edit, EditError, Place, StepRef};
use crate::engine::{Attempt, Judged};
use crate::formats::editing::add_to_list;
use crate::settings::Options;
use crate::workflow::{Roles, StepId};

/// The rules whose issue an edge can be by itself.
const EDGE_RULES: [&str; 4] = ["cycle", "after-output", "type-mismatch", "invalid-field"];

pub(super) type Handles<'h> = [Option<&'h str>; 2];

/// Says `false` for an edit that is the same in every format.
pub(super) fn plan(patch: &mut Patch, judged: &Judged, edit: &Edit) -> Result<bool, EditError> {
    let (workflow, root) = (&judged.workflow, judged.workflow.document.root());
    let find = |step| find_step(judged, step);
    match edit {
        Edit::Connect { from, to } => connect(patch, judged, find(from)?, find(to)?, [None; 2])?,
        Edit::ConnectHandles { from, to, source_handle, target_handle } => {
            connect(patch, judged, find(from)?, find(to)?, [source_handle.as_deref(), target_handle.as_deref()])?
        }
        Edit::Disconnect { from, to } => {
            let ends = [Some(from.last_id()), workflow.id_of(find(to)?)];
            let is_it = |edge: &Node| ["source", "target"].map(|end| edge.get(end).map(Node::spelling)) == ends;
            list(judged, "edges").filter(is_it).for_each(|edge| patch.remove(edge));
        }
        Edit::AddStep { step, place } => {
            let mut node = step.clone();
            refuse_taken_id(judged, step["id"].as_str().unwrap_or_default(), None)?;
            if let Some((parent, fields)) = parent_at(judged, place)?.zip(node.as_object_mut()) {
                fields.insert(parent_key(fields.contains_key("parentNode")).to_owned(), parent);
            }
            add_to_list(patch, root, "nodes", None, Content::Value(node))?;
        }
        Edit::RemoveStep { step } => {
            note(judged, step).map_or_else(|| find(step).map(drop), |_| Ok(()))?;
            remove(patch, judged, step.last_id());
        }
        Edit::MoveStep { step, place } => {
            let (id, parent) = (find(step)?, place.parent.as_ref().map(find).transpose()?);
            if parent.is_some_and(|parent| workflow.outward(parent).any(|around| around == id)) {
                return Err(EditError::new("A step cannot be moved into itself."));
            }
            let node = workflow.node(workflow.step(id).node);
            patch.set_at(node, &[parent_key(node.get("parentNode").is_some())], parent_at(judged, place)?.as_ref())?;
        }
        Edit::SetInput { .. } | Edit::SetOutputs { .. } => {
            return Err(EditError::new("On a canvas, inputs and results belong to nodes; change the node."));
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A node that is no step.
pub(super) fn note<'j>(judged: &'j Judged, named: &StepRef) -> Option<Node<'j>> {
    let workflow = &judged.workflow;
    let mut nodes = list(judged, "nodes").filter(|_| workflow.dialect.is_drawn);
    let node = nodes.find(|node| node.get("id").is_some_and(|id| id.spelling() == named.last_id()))?;
    workflow.steps().all(|(_, step)| step.node != node.id).then_some(node)
}

/// Notes count too, although they are no steps.
pub(super) fn refuse_taken_id(judged: &Judged, id: &str, own: Option<StepId>) -> Result<(), EditError> {
    let workflow = &judged.workflow;
    let is_other = |node: &Node| own.is_none_or(|own| workflow.step(own).node != node.id);
    let mut others = list(judged, "nodes").filter(is_other);
    match others.any(|node| node.get("id").is_some_and(|known| known.spelling() == id)) {
        true => Err(EditError::new(format!("There is already a step {}.", quoted(id)))),
        false => Ok(()),
    }
}

fn list<'j>(judged: &'j Judged, key: &str) -> impl Iterator<Item = Node<'j>> + use<'j> {
    judged.workflow.document.root().get(key).into_iter().flat_map(Node::items)
}

fn parent_key(has_old_key: bool) -> &'static str {
    if has_old_key { "parentNode" } else { "parentId" }
}

fn parent_at(judged: &Judged, place: &Place) -> Result<Option<Value>, EditError> {
    let parent = place.parent.as_ref().map(|parent| find_step(judged, parent)).transpose()?;
    if let Some(parent) = parent.filter(|&parent| !judged.workflow.step(parent).is(Roles::CONTAINER)) {
        return Err(EditError::new(format!("{} has no such body.", judged.workflow.title(parent))));
    }
    Ok(parent.and_then(|parent| judged.workflow.id_of(parent)).map(Value::from))
}

/// With the nodes inside it, and the edges of them all.
fn remove(patch: &mut Patch, judged: &Judged, id: &str) {
    let mut gone: rustc_hash::FxHashSet<&str> = [id].into_iter().collect();
    for _ in 0..crate::base::limits::PARENTS {
        let before = gone.len();
        for node in list(judged, "nodes") {
            if node.get("parentId").or(node.get("parentNode")).is_some_and(|parent| gone.contains(parent.spelling())) {
                gone.extend(node.get("id").map(Node::spelling));
            }
        }
        if gone.len() == before {
            break;
        }
    }
    let goes = |item: &Node, key: &str| item.get(key).is_some_and(|id| gone.contains(id.spelling()));
    let edges = list(judged, "edges").filter(|edge| goes(edge, "source") || goes(edge, "target"));
    list(judged, "nodes").filter(|node| goes(node, "id")).chain(edges).for_each(|item| patch.remove(item));
}

fn ends<'j>(
    judged: &'j Judged,
    from: StepId,
    to: StepId,
    [out, into]: Handles<'j>,
) -> [(&'static str, Option<&'j str>); 4] {
    [
        ("source", judged.workflow.id_of(from)),
        ("sourceHandle", out),
        ("target", judged.workflow.id_of(to)),
        ("targetHandle", into),
    ]
}

fn is_drawn(judged: &Judged, from: StepId, to: StepId, handles: Handles) -> bool {
    let has = |edge: Node, (key, wanted): (&str, Option<&str>)| {
        edge.get(key).filter(|end| !end.is_null()).map(Node::spelling) == wanted
    };
    list(judged, "edges").any(|edge| ends(judged, from, to, handles).into_iter().all(|end| has(edge, end)))
}

fn connect(patch: &mut Patch, judged: &Judged, from: StepId, to: StepId, handles: Handles) -> Result<(), EditError> {
    if !is_drawn(judged, from, to, handles) {
        let (mut edge, mut id) = (Value::Null, String::from("edge"));
        edge["id"] = Value::Null;
        for (key, end) in ends(judged, from, to, handles) {
            if let Some(end) = end {
                (edge[key], id) = (end.into(), format!("{id}:{end}"));
            }
        }
        edge["id"] = id.into();
        add_to_list(patch, judged.workflow.document.root(), "edges", None, Content::Value(edge))?;
    }
    Ok(())
}

/// The rules decide, on a copy that has the edge.
pub(super) fn verdict(
    judged: &Judged,
    from: StepId,
    to: StepId,
    handles: Handles,
    options: &Options,
) -> Result<ConnectVerdict, EditError> {
    let refusal = |reason: &str| Ok(ConnectVerdict { ok: false, reason: Some(capitalized(reason)) });
    if is_drawn(judged, from, to, handles) {
        return refusal(&format!("{} already waits for {}.", judged.workflow.title(to), judged.workflow.title(from)));
    }
    let mut patch = Patch::default();
    connect(&mut patch, judged, from, to, handles)?;
    let tried = judged.workflow.document.patched(&patch).map(|document| Attempt::of_document(document, options));
    let Some(tried) = tried.as_ref().and_then(Attempt::judged) else {
        return refusal("With that edge the canvas is too large to check.");
    };
    let said = |raised: &'_ crate::rules::Raised| (raised.step, raised.finding.message.clone());
    let mut known: Vec<_> =
        judged.findings.all().filter(|raised| EDGE_RULES.contains(&raised.rule.id)).map(said).collect();
    for raised in tried.findings.all().filter(|raised| EDGE_RULES.contains(&raised.rule.id)) {
        // A read that the edge lets resolve may turn out to be of the wrong type, which is no fault of the edge.
        let is_of_edge =
            raised.rule.id == "cycle" || tried.workflow.node(raised.finding.site.node).pointer().starts_with("/edges/");
        match known.iter().position(|other| *other == said(raised)) {
            Some(at) => drop(known.swap_remove(at)),
            None if is_of_edge => return refusal(&crate::report::masked(&raised.finding.message)),
            None => {}
        }
    }
    Ok(ConnectVerdict { ok: true, reason: None })
}
