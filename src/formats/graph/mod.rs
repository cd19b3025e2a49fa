//! neurosurfer's format: steps with a `kind`, wired by `depends_on`, with `{name}` placeholders.

mod agents;
mod containers;
mod draft;
mod expressions;
mod inputs;
mod lookups;
mod operations;
mod routing;
mod shapes;
mod step;
pub(super) mod tables;
mod templates;
mod tools;

pub(super) use step::translate as translate_step;
pub(super) use tables::{FORMS, step_fields};
use tables::{GRAPH, GraphKey, KINDS};

use super::fields::Fields;
use super::translator::{Translator, empty_workflow};
use crate::document::Document;
use crate::host::Environment;
use crate::schema::Leniency;
use crate::workflow::{Advice, Dialect, Format, Model, Scope, Space};

pub static DIALECT: Dialect = Dialect {
    format: Format::Graph,
    kinds: &KINDS,
    arguments: Leniency::Coercing,
    is_drawn: false,
    global_ids: false,
    typed_variables: false,
    scalars_lack_fields: false,
    stricter_rules: &[],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    advice: Advice {
        doubles_braces: true,
        input_opener: "{",
        namespaces: &[(Space::Input, "inputs."), (Space::Variable, "vars."), (Space::Result, "nodes.")],
        for_unknown_name: "Declare it as an input, or write {{ and }} for literal braces.",
        for_literal_braces: "For literal braces write {{ and }}.",
        for_optional_input: "Make it required, or give this step a condition that tests it.",
    },
};

pub fn translate(document: &Document, environment: &Environment) -> Model {
    let mut translator = Translator::new(environment);
    let mut faults = Vec::new();
    let owner = || "the workflow".to_owned();
    let fields = Fields::read(document.root(), &GRAPH, &owner, &mut faults);
    fields.refuse_strangers(&owner, &mut faults);
    if fields.written(GraphKey::Name).is_none() {
        faults.push(fields.missing(GraphKey::Name, &owner));
    }
    translator.inputs_damaged = fields.is_faulty(GraphKey::Inputs);
    if let Some(declarations) = fields.get(GraphKey::Inputs) {
        inputs::declare(&mut translator, declarations, &mut faults);
    }
    let steps = fields.get(GraphKey::Nodes);
    match fields.written(GraphKey::Nodes) {
        None => faults.push(fields.missing(GraphKey::Nodes, &owner)),
        Some(list) if list.is_list() && list.has_no_members() => faults.push(empty_workflow(list)),
        Some(_) => {}
    }
    let top = Scope {
        returns: fields.scalars(GraphKey::Outputs).map(|id| translator.named(id)).collect(),
        damaged: fields.is_faulty(GraphKey::Outputs),
        ..Scope::default()
    };
    translator.add_scope(top, steps, step::translate);
    translator.finish(fields.get(GraphKey::Name), faults)
}
