//! Nodes that run in an iteration or a loop though they have no `parentId`.
//!
//! The engine runs whatever a container's start leads to, and only the editor needs `parentId`. The `iteration_id` or
//! `loop_id` alone does not tell, since it may be left over on a node that lies outside.

use rustc_hash::FxHashMap;

use super::fields::{items, word};
use crate::document::{Node, NodeId};
use crate::formats::common::drawn::text_at;
use crate::formats::lowering::Lowering;
use crate::workflow::{Change, Finding, Flaw, Home, Step};

fn mark(node: Node<'_>) -> Option<Node<'_>> {
    let data = node.get("data")?;
    text_at(data, "iteration_id").or_else(|| text_at(data, "loop_id"))
}

fn may_lack_parent(node: Node) -> bool {
    let is_start =
        || node.get("data").is_some_and(|data| matches!(word(data, "type"), "iteration-start" | "loop-start"));
    crate::formats::common::drawn::parent_of(node).is_none() && (mark(node).is_some() || is_start())
}

pub fn implied(graph: Node<'_>) -> FxHashMap<NodeId, Option<Node<'_>>> {
    let doubtful: Vec<_> = items(graph, "/nodes").filter(|&node| may_lack_parent(node)).collect();
    if doubtful.is_empty() {
        return FxHashMap::default();
    }
    let containers = containers_by_edges(graph);
    let home = |node| {
        let container = *containers.get(word(node, "id"))?;
        mark(node).is_none_or(|mark| mark.spelling() == container.spelling()).then_some(container)
    };
    doubtful.into_iter().map(|node| (node.id, home(node))).collect()
}

/// By a node's id, the id of the container whose start leads to it.
fn containers_by_edges(graph: Node<'_>) -> FxHashMap<&str, Node<'_>> {
    let mut targets: FxHashMap<_, Vec<_>> = FxHashMap::default();
    items(graph, "/edges").for_each(|edge| targets.entry(word(edge, "source")).or_default().push(word(edge, "target")));
    let entry = |node| Some((text_at(Node::get(node, "data")?, "start_node_id")?.spelling(), text_at(node, "id")?));
    let (mut waiting, mut containers): (Vec<_>, _) =
        (items(graph, "/nodes").filter_map(entry).collect(), FxHashMap::default());
    while let Some((id, container)) = waiting.pop() {
        if id != container.spelling() {
            containers.entry(id).or_insert(container);
            waiting.extend(targets.remove(id).into_iter().flatten().map(|target| (target, container)));
        }
    }
    containers
}

pub fn settle(lowering: &Lowering, step: &mut Step, node: Node, home: Home) {
    let Home::Named(container) = home else { return };
    if !may_lack_parent(node) {
        return;
    }
    step.home = home;
    let id = node.other(container.node).spelling();
    let message = format!("{} runs inside an iteration or a loop, but has no \"parentId\".", lowering.title(step));
    let finding = Finding::new(mark(node).or(node.get("id")).unwrap_or(node).site(), message)
        .about("parentId")
        .detail("Dify's editor draws it outside, and its checklist then finds it unconnected")
        .suggest(format!("Add `parentId: '{}'` beside its `id`.", crate::base::text::excerpt(id)))
        .remedy("Put it inside", true, Change::Set { map: node.id, key: "parentId", value: Some(id.into()) });
    step.refuse(Flaw::MissingField, finding.doubtful(true));
}
