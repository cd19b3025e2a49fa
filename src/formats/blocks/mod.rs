//! Seer's format, version 1: blocks with a `type` that run in order, share one state, and read it with `${…}`.

mod block;
pub mod contract;
mod control;
mod result;
pub(super) mod tables;
mod templates;

pub(super) use block::translate as translate_block;
pub(super) use tables::{FORMS, fields_of};
pub use tables::{either, lax, present};

use super::fields::not_a_mapping;
use super::translator::{Translator, empty_workflow};
use crate::base::text::quoted;
use crate::document::{Document, Node};
use crate::host::Environment;
use crate::schema::{Kinds, Leniency, Type};
use crate::workflow::{
    Advice, Binding, Dialect, Fault, Finding, Flaw, Format, Input, Model, Scope, ScopeId, Space, Spaces, Stage, Step,
};

pub static DIALECT: Dialect = Dialect {
    format: Format::Blocks,
    kinds: &tables::KINDS,
    arguments: Leniency::Exact,
    is_drawn: false,
    global_ids: true,
    typed_variables: true,
    scalars_lack_fields: true,
    stricter_rules: &["unknown-field", "conflicting-writes"],
    free_fields: &["meta"],
    suppressions: "/meta/flowvet/ignore",
    advice: Advice {
        doubles_braces: false,
        input_opener: "${inputs.",
        namespaces: &[(Space::Input, "inputs."), (Space::Variable, "")],
        for_unknown_name: "Store it in an earlier block with `out`, or read it from `inputs.` or `config.`.",
        for_literal_braces: "Close the reference, as in ${name}, or remove the dollar sign.",
        for_optional_input: "Give it a default, or make it required.",
    },
};

pub(super) fn is_kind(name: &str) -> bool {
    tables::KINDS.iter().any(|kind| kind.name == name)
}

pub(super) fn unsupported_version(root: Node) -> Option<Fault> {
    let version =
        root.get("version").filter(|node| node.as_str().is_some_and(|text| text != "1" && !text.starts_with("1.")))?;
    let finding =
        Finding::new(version.site(), "This workflow is of a version of Seer's format that flowvet does not read.")
            .detail(format!("`version` is {}", quoted(version.spelling())))
            .suggest("Write it in version 1.");
    Some(Fault { flaw: Flaw::UnsupportedFormat, finding })
}

pub(super) fn translate(document: &Document, environment: &Environment) -> Model {
    let (root, mut translator, mut faults) = (document.root(), Translator::new(environment), Vec::new());
    tables::DOCUMENT.check(root, &|| "the workflow".to_owned(), &mut faults);
    translator.inputs_damaged = present(root, "inputs").is_some_and(|inputs| !inputs.is_map());
    for (name, details) in root.get("inputs").into_iter().flat_map(Node::pairs) {
        declare(&mut translator, name, details, &mut faults);
    }
    let globals = globals(&mut translator);
    let blocks = root.get("nodes");
    if blocks.is_none_or(|list| list.is_list() && list.has_no_members()) {
        faults.push(empty_workflow(blocks.unwrap_or(root)));
    }
    translator.add_scope(sequence(), blocks, block::translate);
    let has_blocks = blocks.is_some_and(|list| list.items().len() > 0);
    if let Some(output) = present(root, "output").filter(|_| has_blocks) {
        let mut step = Step { kind: &tables::OUTPUT, ..Step::new(output.id, ScopeId::TOP) };
        templates::read(&mut translator, &mut step, output);
        let id = translator.add_step(step);
        translator.scope_mut(ScopeId::TOP).steps.push(id);
    }
    Model { globals, ..translator.finish(None, faults) }
}

fn sequence() -> Scope {
    Scope { ordered: true, exports: Spaces::of(&[Space::Variable]), ..Scope::default() }
}

fn declare(translator: &mut Translator, name: Node, details: Node, faults: &mut Vec<Fault>) {
    let owner = || format!("input {}", quoted(name.spelling()));
    match details.is_map() {
        true => tables::INPUT.check(details, &owner, faults),
        false => faults.push(not_a_mapping(details, &owner(), "{type: string}")),
    }
    let type_name = details.get("type").map_or("", Node::spelling);
    let kinds = Kinds::named(type_name).filter(|&kinds| kinds != Kinds::NULL);
    let default = present(details, "default");
    if let Some((default, kinds)) = default.zip(kinds).filter(|&(default, kinds)| lax(default, kinds).is_none()) {
        let finding = Finding::new(
            default.site(),
            format!("The default of {} cannot be taken as {}.", owner(), kinds.describe()),
        )
        .about(name.spelling())
        .detail(format!("`default` cannot be coerced to `{type_name}`"))
        .suggest("Change the default, or the input's type.");
        faults.push(Fault { flaw: Flaw::TypeMismatch, finding: finding.at(Stage::Types) });
    }
    let required = details.get("required").and_then(|flag| lax(flag, Kinds::BOOLEAN)).is_none_or(|flag| flag == true);
    let binding = Binding::new(
        translator.names.intern(name.spelling()),
        Space::Input,
        Some(name.id),
        kinds.map_or(Type::Unknown, Type::Of),
    );
    translator.inputs.push(Input {
        binding: Binding { optional: !required && default.is_none(), ..binding },
        node: details.id,
        type_name: type_name.to_owned(),
        required,
        default: default.map(|default| default.id),
    });
}

/// The words `inputs` and `config`, and then the keys that the config is known to have.
fn globals(translator: &mut Translator) -> Vec<Binding> {
    let config = translator.environment.config.clone().map_or(Type::Unknown, Type::Schema);
    let keys = config.field_names(usize::MAX).into_iter().map(|key| {
        let field = config.take(&crate::schema::Key::Field(key.clone())).unwrap_or_default();
        (key, field)
    });
    let words = [("inputs".to_owned(), translator.record_of_inputs()), ("config".to_owned(), config.clone())];
    let bind = |(name, shape): (String, Type)| Binding::new(translator.names.intern(&name), Space::Global, None, shape);
    words.into_iter().chain(keys).map(bind).collect()
}
