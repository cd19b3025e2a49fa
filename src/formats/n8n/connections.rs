//! `connections[source][type][output]`: lists of `{ node, type, index }`.

use crate::base::text::quoted;
use crate::document::{Node, Scalar, Shape};
use crate::formats::common::drawn::{missing, text_at};
use crate::formats::lowering::Lowering;
use crate::workflow::{Connection, End, Fault, Finding, Flaw, Link, LinkRole, Named};

pub const MAIN: &str = "main";
pub const ADVICE: &str = r#"Write it as {"Source": {"main": [[{"node": "Target", "type": "main", "index": 0}]]}}."#;
/// Source, type, output and target.
const LEVELS: usize = 4;

/// Each source, each target, and whatever is not nested as it should be.
pub fn units(connections: Node<'_>) -> Vec<Node<'_>> {
    let mut units = Vec::with_capacity(connections.pairs().len() * 2);
    for (_, source) in connections.pairs() {
        units.push(source);
        for (_, outputs) in source.pairs() {
            units.extend((!outputs.is_list() && !outputs.is_null()).then_some(outputs));
            for output in outputs.items().filter(|output| !output.is_null()) {
                units.extend(output.items().chain((!output.is_list()).then_some(output)));
            }
        }
    }
    units
}

pub fn lower(lowering: &mut Lowering, unit: Node, workflow: Node) -> Connection {
    let is_inside = |node: &Node| node.parent().is_some_and(|parent| parent.id != workflow.id);
    let mut levels: Vec<_> = [unit].into_iter().chain(unit.ancestors()).take_while(is_inside).collect();
    levels.reverse();
    let (key, mut faults) = (levels[0].key(), Vec::new());
    let source = lowering.named(key);
    let owner = || format!("a connection of node {}", quoted(key.spelling()));
    if !unit.is_map() || (1 < levels.len() && levels.len() < LEVELS) {
        let finding = Finding::new(unit.site(), format!("{} is not nested as n8n needs it.", owner()));
        faults.push(Fault {
            flaw: Flaw::InvalidField,
            finding: finding.about("connections").detail("each output is a list of targets").suggest(ADVICE),
        });
    } else if levels.len() == LEVELS {
        check_target(unit, &owner, &mut faults);
    }
    let link = match (&levels[..], text_at(unit, "node")) {
        ([_], _) => Some(Link { node: unit.id, from: End::at(source), to: End::at(source), role: LinkRole::Names }),
        ([_, outputs, rest @ ..], Some(target)) => {
            // A flat list is taken for the targets of the first output, so that the slip has no further effect.
            let output = if let [output, _] = rest { output.index() } else { 0 };
            let (role, out, into) = ports(lowering, unit, outputs.key(), output);
            let (from, to) = (
                End { step: Some(source), port: Some(out) },
                End { step: Some(lowering.named(target)), port: Some(into) },
            );
            Some(Link { node: unit.id, from, to, role })
        }
        _ => None,
    };
    Connection { node: unit.id, link, faults, owner: Some(source.name) }
}

/// The ports of main connections go by their numbers, and the others by their type.
fn ports(lowering: &mut Lowering, target: Node, sort: Node, output: usize) -> (LinkRole, Named, Named) {
    if sort.spelling() != MAIN {
        let port = lowering.named(sort);
        return (if sort.spelling().starts_with("ai_") { LinkRole::Attaches } else { LinkRole::Void }, port, port);
    }
    let out = if output == 0 { lowering.names.intern("0") } else { lowering.names.intern(&output.to_string()) };
    let into = lowering.names.intern(target.get("index").map_or("0", Node::spelling));
    (LinkRole::Joins, Named { name: out, node: target.id }, Named { name: into, node: target.id })
}

fn check_target(target: Node, owner: &dyn Fn() -> String, faults: &mut Vec<Fault>) {
    faults.extend(
        ["node", "type", "index"]
            .into_iter()
            .find(|key| text_at(target, key).is_none())
            .map(|key| missing(target, &owner(), key)),
    );
    if let Some(index) =
        text_at(target, "index").filter(|index| !matches!(index.shape(), Shape::Scalar(Scalar::Number(_))))
    {
        let finding =
            Finding::new(index.site(), format!("the index of {} must be a number, not {}.", owner(), index.describe()));
        faults.push(Fault {
            flaw: Flaw::InvalidField,
            finding: finding.about("index").suggest("Write 0 for the first input."),
        });
    }
}
