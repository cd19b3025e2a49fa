//! An edge's two handles, which the engine reads from its `data`, and whether they fit.

use super::component::Component;
use crate::base::text::{listed, quoted};
use crate::document::Node;
use crate::formats::common::drawn::{self, text_at};
use crate::formats::common::values::{items, word};
use crate::formats::lowering::Lowering;
use crate::rules::{Context, Placed};
use crate::workflow::{Change, Connection, Edge, Fault, Finding, Flaw, LinkId};

pub const KEYS: [&str; 2] = ["sourceHandle", "targetHandle"];

/// Two types were renamed.
pub fn todays_name(name: &str) -> &str {
    match name {
        "Data" => "JSON",
        "DataFrame" => "Table",
        other => other,
    }
}

fn handles(edge: Node<'_>) -> Option<[Node<'_>; 2]> {
    let [source, target] = KEYS.map(|key| edge.get("data")?.get(key).filter(|handle| handle.is_map()));
    Some([source?, target?])
}

pub fn lower_edge(lowering: &mut Lowering, edge: Node) -> Connection {
    let mut connection = drawn::lower_edge(lowering, edge);
    let Some(link) = &mut connection.link else { return connection };
    // A way back enters an output, and so has a `name`.
    let names = handles(edge).and_then(|[source, target]| {
        text_at(source, "name").zip(text_at(target, "fieldName").or(text_at(target, "name")))
    });
    match names {
        Some((output, field)) => {
            (link.from.port, link.to.port) = (Some(lowering.named(output)), Some(lowering.named(field)))
        }
        None => {
            let finding = Finding::new(
                edge.get("data").unwrap_or(edge).site(),
                "An edge does not say which output and which field it joins.",
            );
            let finding = finding
                .about("data")
                .detail("its `data` needs a `sourceHandle` and a `targetHandle`")
                .suggest("Draw it again.");
            connection.faults.push(Fault { flaw: Flaw::InvalidField, finding });
            connection.owner = link.to.step.map(|target| target.name);
        }
    }
    connection
}

/// An edge between two components that are described. A group's always fit.
pub struct Joint<'c> {
    pub edge: &'c Edge,
    pub link: LinkId,
    pub source: Component<'c>,
    pub target: Component<'c>,
    pub handles: [Node<'c>; 2],
}

pub fn joints<'c>(context: &'c Context) -> impl Iterator<Item = Joint<'c>> {
    let workflow = context.workflow;
    let joint = |edge: &'c Edge| {
        let [source, target] = [edge.from, edge.to].map(|end| Component::at(workflow, end));
        let handles = handles(workflow.node(workflow.link_at(edge.origin?).node))?;
        let is_plain = [source, target].iter().all(|end| !end.is_group() && end.template().is_some());
        (is_plain && text_at(handles[0], "name").is_some()).then_some(Joint {
            edge,
            link: edge.origin?,
            source,
            target,
            handles,
        })
    };
    workflow.edges.all().iter().filter_map(joint)
}

impl Joint<'_> {
    pub fn or_removed(&self, finding: Finding) -> Finding {
        finding.guess("Remove the edge", Change::Unlink(self.link))
    }
}

pub fn unknown_outputs(context: &Context, found: &mut Placed) {
    for joint in joints(context).filter(|joint| joint.source.outputs().next().is_some()) {
        let Some(name) = joint.handles[0].get("name").filter(|name| joint.source.output(name.spelling()).is_none())
        else {
            continue;
        };
        let (source, target) = (context.title(joint.edge.from), context.title(joint.edge.to));
        let message = format!(
            "The edge to {target} leaves {source} by {}, which is not one of its outputs.",
            quoted(name.spelling())
        );
        let labels = joint
            .source
            .outputs()
            .map(|output| text_at(output, "display_name").map_or(word(output, "name"), Node::spelling));
        let finding = Finding::new(name.site(), message)
            .about(name.spelling())
            .detail("Langflow refuses the flow, or its editor drops the edge");
        found.push((
            Some(joint.edge.to),
            joint.or_removed(finding.suggest(format!("Draw it from {}.", listed(labels, "or")))),
        ));
    }
}

pub fn misfits(context: &Context, found: &mut Placed) {
    let names = |holder, pointer| items(holder, pointer).map(Node::spelling).collect::<Vec<_>>();
    for joint in joints(context) {
        let [out, into] = joint.handles;
        let shown = [names(into, "/inputTypes"), names(into, "/output_types")].concat();
        let takes =
            |given: &str| shown.iter().chain([&word(into, "type")]).any(|own| todays_name(own) == todays_name(given));
        let own = joint.source.output(word(out, "name")).map(|output| names(output, "/types"));
        let mut all = [Some(names(out, "/output_types")), own].into_iter().flatten();
        let Some(given) = all.find(|given| !given.is_empty() && !given.iter().any(|name| takes(name))) else {
            continue;
        };
        let name = text_at(into, "fieldName").map_or(word(into, "name"), Node::spelling);
        let taken = if shown.is_empty() { quoted(word(into, "type")) } else { listed(shown.iter().copied(), "or") };
        let (source, target) = (context.title(joint.edge.from), context.title(joint.edge.to));
        let label = quoted(joint.target.field(name).map_or(name, |field| field.label()));
        let finding = Finding::new(
            into.site(),
            format!("the {label} of {target} takes {taken}, but {source} gives {}.", listed(given, "or")),
        );
        let finding = finding.about(name).detail("Langflow refuses the flow, or its editor drops the edge");
        found.push((
            Some(joint.edge.to),
            joint.or_removed(finding.suggest("Put a component between them that converts it, such as a Parser.")),
        ));
    }
}
