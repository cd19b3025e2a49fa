//! React Flow's `{ nodes, edges }`, with node types that the host declares.

mod data;
mod edges;
mod lookups;
mod nodes;
mod reads;
mod steps;

use super::translator::{Translator, empty_workflow};
use crate::document::{Document, Node};
use crate::host::Environment;
use crate::schema::Leniency;
use crate::workflow::{Advice, Binding, Dialect, Fault, Finding, Flaw, Format, Kind, Model, Roles, Space};

/// In the order of `Role`.
static KINDS: [Kind; 5] = [
    Kind::new("start", Roles::DRAWN.union(Roles::STARTS)),
    Kind::new("step", Roles::DRAWN),
    Kind::new("router", Roles::DRAWN),
    Kind::new("container", Roles::DRAWN.union(Roles::CONTAINER)),
    Kind::new("end", Roles::DRAWN.union(Roles::ENDS)),
];

pub static DIALECT: Dialect = Dialect {
    format: Format::Canvas,
    kinds: &KINDS,
    arguments: Leniency::Exact,
    is_drawn: true,
    global_ids: false,
    typed_variables: false,
    scalars_lack_fields: false,
    stricter_rules: &[],
    free_fields: &["flowvet"],
    suppressions: "/flowvet/ignore",
    advice: Advice {
        doubles_braces: false,
        input_opener: "",
        namespaces: &[],
        for_unknown_name: "Name an input, or a step or variable before this one.",
        for_literal_braces: "",
        for_optional_input: "Make it required.",
    },
};

pub(super) fn is_canvas(root: Node) -> bool {
    let Some(nodes) = root.get("nodes") else { return false };
    match root.get("edges").is_some_and(Node::is_list) {
        true => (nodes.is_list() && nodes.has_no_members()) || nodes.items().any(|node| node.get("data").is_some()),
        false => nodes.item(0).is_some_and(|node| node.get("data").is_some() && node.get("position").is_some()),
    }
}

pub fn translate(document: &Document, environment: &Environment) -> Model {
    let (root, canvas) = (document.root(), environment.canvas());
    let (mut translator, mut faults) = (Translator::new(environment), Vec::new());
    match root.get("nodes").filter(|nodes| nodes.is_list()) {
        Some(list) if list.has_no_members() => faults.push(empty_workflow(list)),
        Some(_) => {}
        None => faults.push(missing(root, "the canvas", "nodes")),
    }
    if let Some(edges) = root.get("edges").filter(|edges| !edges.is_list() && !edges.is_null()) {
        let finding = Finding::new(edges.site(), format!("the edges must be a list, not {}.", edges.describe()));
        faults.push(Fault { flaw: Flaw::InvalidField, finding: finding.about("edges").suggest("Write a list here.") });
    }
    let mut nodes = nodes::Nodes::read(root, &canvas, &mut translator);
    steps::add_all(&mut translator, &mut nodes, &canvas, root.get("nodes"));
    let globals = canvas
        .globals
        .iter()
        .map(|(name, known)| Binding::new(translator.names.intern(name), Space::Global, None, known.clone()));
    let globals = globals.collect();
    // Whatever has a name by now is bound, which lets a name hold dots.
    let bound = translator.names.count();
    let ways_back = edges::draw_all(&mut translator, &mut nodes, root.get("edges"), &mut faults);
    reads::add_all(&mut translator, &nodes, &canvas, bound);
    Model {
        globals,
        ways_back,
        references: nodes.references,
        ..translator.finish(root.get("name").filter(|name| name.is_text()), faults)
    }
}

/// A scalar that is not null or empty.
fn text_at<'d>(map: Node<'d>, key: &str) -> Option<Node<'d>> {
    map.get(key).filter(|node| !node.is_null() && !node.spelling().is_empty())
}

fn missing(map: Node, owner: &str, key: &str) -> Fault {
    let key_text = crate::base::text::quoted(key);
    let finding = Finding::new(map.get(key).unwrap_or(map).site(), format!("{owner} has no {key_text}.")).about(key);
    Fault {
        flaw: Flaw::MissingField,
        finding: finding
            .detail("it is required, and is absent or empty")
            .suggest(format!("Give it a value for {key_text}.")),
    }
}
