//! React Flow's lists of nodes and edges, as several formats keep them.

use serde_json::{Map, Value, json};

use super::editing::add_to_list;
use super::fields::not_a_mapping;
use crate::base::text::quoted;
use crate::document::{Content, Node, Patch};
use crate::formats::editor::{Edited, Spot};
use crate::formats::lowering::{Lowering, empty_workflow};
use crate::formats::reader::Units;
use crate::rules::PortIds;
use crate::workflow::{Connection, End, Fault, Finding, Flaw, Home, Link, LinkRole, Step, StepId, Workflow};

/// `graph` holds the two lists.
pub fn units(graph: Option<Node<'_>>) -> Units<'_> {
    let list = |key| graph?.get(key).filter(|list| list.is_list());
    Units { steps: list("nodes"), tail: None, edges: list("edges") }
}

pub fn check_lists(graph: Node, owner: &str, faults: &mut Vec<Fault>) {
    match graph.get("nodes").filter(|nodes| nodes.is_list()) {
        Some(list) if list.has_no_members() => faults.push(empty_workflow(list)),
        Some(_) => {}
        None => faults.push(missing(graph, owner, "nodes")),
    }
    if let Some(edges) = graph.get("edges").filter(|edges| !edges.is_list() && !edges.is_null()) {
        let finding = Finding::new(edges.site(), format!("the edges must be a list, not {}.", edges.describe()));
        faults.push(Fault { flaw: Flaw::InvalidField, finding: finding.about("edges").suggest("Write a list here.") });
    }
}

/// A scalar that is not null or empty.
pub fn text_at<'d>(map: Node<'d>, key: &str) -> Option<Node<'d>> {
    map.get(key).filter(|node| !node.is_null() && !node.spelling().is_empty())
}

pub fn missing(map: Node, owner: &str, key: &str) -> Fault {
    let finding =
        Finding::new(map.get(key).unwrap_or(map).site(), format!("{owner} has no {}.", quoted(key))).about(key);
    let finding = finding.detail("it is required, and is absent or empty");
    Fault { flaw: Flaw::MissingField, finding: finding.suggest(format!("Give it a value for {}.", quoted(key))) }
}

pub fn parent_of(node: Node<'_>) -> Option<Node<'_>> {
    text_at(node, "parentId").or_else(|| text_at(node, "parentNode"))
}

/// A step with the node's id and parent, or the faults of those.
pub fn begin_step(lowering: &mut Lowering, node: Node) -> Step {
    let mut step = Step::new(node.id, parent_of(node).map_or(Home::Top, |parent| Home::Named(lowering.named(parent))));
    step.id = text_at(node, "id").map(|id| lowering.named(id));
    match node.get("id") {
        _ if step.id.is_some() => {}
        _ if !node.is_map() => step.faults.push(not_a_mapping(node, "a node", "{id: a, type: llm, data: {}}")),
        Some(id) if id.is_list() || id.is_map() => {
            let finding = Finding::new(id.site(), "the id of a node is not text.").about("id");
            step.refuse(Flaw::InvalidField, finding.suggest("Give it a name, such as `llm_1`."));
        }
        _ => step.faults.push(missing(node, "a node", "id")),
    }
    step
}

pub fn lower_edge(lowering: &mut Lowering, edge: Node) -> Connection {
    let [source, out, target, into] = ["source", "sourceHandle", "target", "targetHandle"]
        .map(|key| text_at(edge, key).map(|node| lowering.named(node)));
    let fault = match (source, target) {
        (Some(_), Some(_)) => {
            let (from, to) = (End { step: source, port: out }, End { step: target, port: into });
            return Connection {
                node: edge.id,
                link: Some(Link { node: edge.id, from, to, role: LinkRole::Joins }),
                faults: Vec::new(),
                owner: None,
            };
        }
        _ if !edge.is_map() => not_a_mapping(edge, "an edge", "{source: a, target: b}"),
        _ => missing(edge, "an edge", if source.is_none() { "source" } else { "target" }),
    };
    Connection { node: edge.id, link: None, faults: vec![fault], owner: None }
}

/// For handles that hold more than the id of a port.
pub fn lower_edge_with(lowering: &mut Lowering, edge: Node, port_of: fn(&str) -> &str) -> Connection {
    let mut connection = lower_edge(lowering, edge);
    for port in connection.link.iter_mut().flat_map(|link| [&mut link.from.port, &mut link.to.port]).flatten() {
        port.name = lowering.names.intern(port_of(edge.other(port.node).spelling()));
    }
    connection
}

/// With what React Flow needs to draw it.
pub fn drawable(step: &Value, drawn_as: &str) -> Value {
    let mut node = step.clone();
    if let Some(fields) = node.as_object_mut() {
        fields.entry("type").or_insert(drawn_as.into());
        fields.entry("position").or_insert(json!({ "x": 0, "y": 0 }));
    }
    node
}

/// The same, with its id once more in its `data`.
pub fn new_node(step: &Value, drawn_as: &str) -> Value {
    let mut node = drawable(step, drawn_as);
    if let Some(data) = node.get_mut("data").and_then(Value::as_object_mut) {
        data.entry("id").or_insert(step["id"].clone());
    }
    node
}

/// The id of the container whose body the spot is in.
pub fn parent_at(workflow: &Workflow, spot: Spot) -> Option<Value> {
    workflow.id_of(workflow.scope(spot.scope).owner?).map(Value::from)
}

/// Older React Flow has another name for it.
fn parent_key(has_old_key: bool) -> &'static str {
    if has_old_key { "parentNode" } else { "parentId" }
}

pub fn add(patch: &mut Patch, workflow: &Workflow, graph: Node, step: &Value, spot: Spot) -> Edited {
    let mut node = step.clone();
    if let Some((parent, fields)) = parent_at(workflow, spot).zip(node.as_object_mut()) {
        fields.insert(parent_key(fields.contains_key("parentNode")).to_owned(), parent);
    }
    Ok(add_to_list(patch, graph, ("nodes", None), None, Content::Value(node))?)
}

pub fn relocate(patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
    let node = workflow.node(workflow.step(step).node);
    Ok(patch.set_at(node, &[parent_key(node.get("parentNode").is_some())], parent_at(workflow, spot).as_ref())?)
}

/// The fields that React Flow needs, with an id that no other edge has.
pub fn new_edge(workflow: &Workflow, [from, to]: [StepId; 2], [out, into]: PortIds) -> Map<String, Value> {
    let ends = [
        ("source", workflow.id_of(from)),
        ("sourceHandle", out),
        ("target", workflow.id_of(to)),
        ("targetHandle", into),
    ];
    let ends = ends.into_iter().filter_map(|(key, end)| Some((key, end?)));
    let mut id = ends.clone().fold("edge".to_owned(), |id, (_, end)| format!("{id}:{end}"));
    let ids = workflow.model.connections.iter().filter_map(|edge| workflow.node(edge.node).get("id"));
    let rivals: Vec<_> = ids.map(Node::spelling).filter(|known| known.starts_with(&id)).collect();
    while rivals.contains(&id.as_str()) {
        id.push('+');
    }
    [("id", id.as_str())].into_iter().chain(ends).map(|(key, end)| (key.to_owned(), end.into())).collect()
}

pub fn add_edge(patch: &mut Patch, graph: Node, edge: Map<String, Value>) -> Edited {
    Ok(add_to_list(patch, graph, ("edges", None), None, Content::Value(edge.into()))?)
}

/// Of the mapping that holds the two lists.
pub fn json_schema(data: Value) -> Value {
    let (text, optional) = (json!({ "type": "string" }), json!({ "type": ["string", "null"] }));
    let node = json!({ "id": text, "type": optional, "data": data, "parentId": optional });
    let edge = json!({ "source": text, "target": text, "sourceHandle": optional, "targetHandle": optional });
    let list = |properties, required: [&str; 2]| json!({ "type": "array", "items": { "type": "object", "properties": properties, "required": required } });
    let properties = json!({ "nodes": list(node, ["id", "data"]), "edges": list(edge, ["source", "target"]) });
    json!({ "type": "object", "properties": properties, "required": ["nodes", "edges"] })
}
