//! A step for one node: its role, ports and body, and what it calls.

use super::nodes::{Declared, Knowledge};
use super::{data, names, reads};
use crate::document::{Node, NodeId, Scalar, Shape};
use crate::formats::common::drawn::{begin_step, text_at};
use crate::formats::lowering::Lowering;
use crate::host::{Canvas, Joining, Part, Role};
use crate::workflow::{
    Body, Join, Kind, Link, LinkRole, ModelCall, Named, Roles, Space, Spaces, Step, Toolkit, Traits,
};

/// In the order of `Role`.
pub static KINDS: [Kind; 5] = [
    Kind::new("start", Roles::HOSTED.union(Roles::STARTS)),
    Kind::new("step", Roles::HOSTED),
    Kind::new("router", Roles::HOSTED),
    Kind::new("container", Roles::HOSTED.union(Roles::CONTAINER)),
    Kind::new("end", Roles::HOSTED.union(Roles::ENDS)),
];

pub fn lower(lowering: &mut Lowering, node: Node) -> Step {
    let (canvas, mut step) = (lowering.environment.canvas(), begin_step(lowering, node));
    let label = node.get("data").and_then(|data| text_at(data, "label"));
    step.label = label.map(|label| lowering.named(label));
    let words = &lowering.dialect.vocabulary;
    let title = || words.title(text_at(node, "id").map(Node::spelling), label.map(Node::spelling));
    let declared = Declared::of(node, canvas, &title, &mut step.faults);
    step.declared_kind = Some(lowering.names.intern(declared.type_name));
    let Some(kind) = KINDS.get(declared.kind.role as usize) else {
        return Step { kind: &Kind::NOTE, faults: Vec::new(), ..step };
    };
    step.kind = kind;
    shape(&declared, &mut step);
    data::check(&declared, canvas, &title, &mut step.faults);
    if declared.knowledge == Knowledge::Lost {
        lowering.give_up_on(&mut step, node);
        step.intended_names.clone_from(&step.mentions);
    }
    let item =
        (declared.knowledge != Knowledge::Lost).then(|| reads::add_all(lowering, &declared, &mut step)).flatten();
    names::bind(lowering, &declared, item, &mut step);
    note_ways_back(lowering, &declared, &mut step);
    note_calls(&declared, canvas, &mut step);
    step
}

/// How it takes part in a run.
fn shape(declared: &Declared, step: &mut Step) {
    let kind = &*declared.kind;
    step.ports.clone_from(&kind.ports);
    step.join = match kind.join {
        Joining::Any => Join::AnyEdge,
        Joining::All => Join::AllEdges,
        Joining::Handles => Join::AllPorts,
    };
    let takes_no_edges = kind.targets.as_ref().is_some_and(|handles| handles.items().is_empty());
    step.traits
        .set(Traits::NEEDS_NO_EDGE, takes_no_edges || declared.knowledge == Knowledge::Lost || step.id.is_none());
    step.traits.set(Traits::MERGES, kind.merges);
    step.traits.set(Traits::MAY_FAIL, kind.may_fail);
    step.traits.set(Traits::READS_EVERY_INPUT, kind.reads_inputs);
    step.traits.set(Traits::UNDECLARED | Traits::HIDES_READS, declared.knowledge == Knowledge::Undeclared);
    step.described_by = (declared.knowledge == Knowledge::Undeclared).then_some(Part::Canvas);
    step.traits.set(Traits::SEES_OWN_LOCALS, kind.role != Role::Container);
    if kind.role == Role::Container {
        let exports = Spaces::of(if kind.exports { &[Space::Variable, Space::Result] } else { &[Space::Variable] });
        let is_on = |flag: Node| flag.shape() == Shape::Scalar(Scalar::Boolean(true)) || flag.spelling() == "true";
        let is_parallel = kind.is_parallel || declared.values(&kind.parallel_field).any(is_on);
        step.bodies.push(Body { exports, is_parallel, ..Body::default() });
    }
}

fn note_ways_back(lowering: &mut Lowering, declared: &Declared, step: &mut Step) {
    let mut targets: Vec<_> =
        declared.texts(&declared.kind.back).into_iter().map(|field| lowering.named(field)).collect();
    if let Some(id) = &declared.kind.back_to {
        let written = declared.node.follow("/flowvet/backTo").filter(|own| own.spelling() == id);
        targets.push(Named { name: lowering.names.intern(id), node: written.unwrap_or(declared.node).id });
    }
    step.links.extend(targets.into_iter().map(|target| Link::towards(target, LinkRole::Returns)));
}

fn note_calls(declared: &Declared, canvas: &Canvas, step: &mut Step) {
    let fixed = |fields: &[String]| -> Vec<NodeId> {
        declared
            .texts(fields)
            .into_iter()
            .filter(|text| !text.spelling().contains(&canvas.opener))
            .map(|text| text.id)
            .collect()
    };
    let (tools, credentials) = (fixed(&declared.kind.tools), fixed(&declared.kind.secrets));
    if !tools.is_empty() || !credentials.is_empty() {
        step.toolkit = Some(Box::new(Toolkit { tools, credentials, ..Toolkit::default() }));
    }
    step.model = fixed(&declared.kind.model).first().map(|&choice| ModelCall {
        registry: Part::Models,
        choice: Some(choice),
        must_choose: false,
        is_made: true,
        is_instructed: true,
        actions: [None; 4],
        is_wired: true,
    });
}
