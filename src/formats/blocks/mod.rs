//! Seer's format, version 1: blocks with a `type` that run in order, share one state, and read it with `${…}`.

mod block;
mod contract;
mod control;
mod editing;
mod json_schema;
mod plan;
mod result;
mod tables;
mod templates;

use serde_json::Value;
use tables::{lax, present};

use super::common::fields::not_a_mapping;
use super::common::forms;
use super::common::words;
use super::editor::Editor;
use super::forms::KindInfo;
use super::lowering::{Lowering, empty_workflow};
use super::reader::{Confidence, Reader, SAMPLED_STEPS, Units};
use crate::base::text::quoted;
use crate::document::{Document, Node};
use crate::host::Environment;
use crate::schema::{Kinds, Type};
use crate::workflow::{
    Binding, Dialect, Fault, Finding, Flaw, Home, Input, Paths, ResultWords, Semantics, Severity, Space, Stage, Step,
    Unreadable, Vocabulary,
};

static DIALECT: Dialect = Dialect {
    kinds: &tables::KINDS,
    severities: &[("unknown-field", Some(Severity::Error)), ("conflicting-writes", Some(Severity::Error))],
    free_fields: &["meta"],
    suppressions: "/meta/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "step",
        shows_ids: true,
        edges: &words::WAITING,
        results: &ResultWords {
            field: "output",
            none_given: "there is no `output`, and no block has an `out`",
            for_none_given: "Store a block's result, or give the workflow an `output`.",
            not_used: "no reference names it, in a block or in `output`",
        },
        field_of: |_, _| None,
        namespaces: &[(Space::Input, "inputs."), (Space::Variable, "")],
        for_unknown_name: "Store it in an earlier block with `out`, or read it from `inputs.` or `config.`.",
        for_name_like: |_| None,
        for_literal_braces: "Close the reference, as in ${name}, or remove the dollar sign.",
        for_optional_input: "Give it a default, or make it required.",
        for_skipped_result: "Give it a starting value before the branch or loop.",
        secret_in_prompt: "`{a}` is not filled in",
        doubles_braces: false,
    },
};

pub struct Blocks;

impl Reader for Blocks {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, _: &Environment) -> Confidence {
        let entries = || root.get("nodes").into_iter().flat_map(Node::items).take(SAMPLED_STEPS);
        let is_block = |entry: Node| {
            entry.get("type").is_some_and(|kind| tables::KINDS.iter().any(|known| known.name == kind.spelling()))
        };
        let has_own_field = ["version", "output", "meta"].iter().any(|key| root.get(key).is_some());
        let is_no_graph = || root.get("name").is_none() && entries().all(|entry| entry.get("kind").is_none());
        let is_like = entries().any(is_block)
            || ((has_own_field || entries().any(|entry| entry.get("type").is_some())) && is_no_graph());
        if is_like { Confidence::Likely } else { Confidence::No }
    }

    fn prepare(&self, document: Document) -> Result<Document, Box<Unreadable>> {
        match unsupported_version(document.root()) {
            Some(fault) => Err(Unreadable::of_document(document, fault)),
            None => Ok(document),
        }
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        let steps = root.get("nodes").filter(|blocks| blocks.is_list());
        let has_blocks = steps.is_some_and(|list| !list.has_no_members());
        Units { steps, tail: present(root, "output").filter(|_| has_blocks), edges: None }
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        let mut faults = Vec::new();
        tables::DOCUMENT.check(root, &|| "the workflow".to_owned(), &mut faults);
        lowering.header.inputs_damaged = present(root, "inputs").is_some_and(|inputs| !inputs.is_map());
        for (name, details) in root.get("inputs").into_iter().flat_map(Node::pairs) {
            declare(lowering, name, details, &mut faults);
        }
        let blocks = root.get("nodes");
        if blocks.is_none_or(|list| list.is_list() && list.has_no_members()) {
            faults.push(empty_workflow(blocks.unwrap_or(root)));
        }
        lowering.header.globals = globals(lowering);
        let header = &mut lowering.header;
        header.semantics = Semantics { paths: Paths::Json, typed_variables: true, ..Semantics::default() };
        header.input_delimiters = ("${inputs.".to_owned(), "}".to_owned());
        (header.top, header.faults) = (control::sequence(), faults);
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, home: Home) -> usize {
        if node.parent().is_some_and(Node::is_list) {
            return block::lower(lowering, node, home);
        }
        let mut output = Step { kind: &tables::OUTPUT, ..Step::new(node.id, home) };
        templates::read(lowering, &mut output, node);
        lowering.add_step(output)
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::BlocksEditor
    }

    fn forms(&self) -> Vec<KindInfo> {
        forms::describe_all(&tables::FORMS, "out; meta", tables::fields_of)
    }

    fn json_schema(&self, _: &Environment) -> Value {
        json_schema::describe()
    }
}

fn unsupported_version(root: Node) -> Option<Fault> {
    let version =
        root.get("version").filter(|node| node.as_str().is_some_and(|text| text != "1" && !text.starts_with("1.")))?;
    let finding =
        Finding::new(version.site(), "This workflow is of a version of Seer's format that flowvet does not read.")
            .detail(format!("`version` is {}", quoted(version.spelling())))
            .suggest("Write it in version 1.");
    Some(Fault { flaw: Flaw::UnsupportedFormat, finding })
}

fn declare(lowering: &mut Lowering, name: Node, details: Node, faults: &mut Vec<Fault>) {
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
        lowering.names.intern(name.spelling()),
        Space::Input,
        Some(name.id),
        kinds.map_or(Type::Unknown, Type::Of),
    );
    lowering.header.inputs.push(Input {
        binding: Binding { optional: !required && default.is_none(), ..binding },
        node: details.id,
        type_name: type_name.to_owned(),
        required,
        default: default.map(|default| default.id),
    });
}

/// The words `inputs` and `config`, and then the keys that the config is known to have.
fn globals(lowering: &mut Lowering) -> Vec<Binding> {
    let config = lowering.environment.config.clone().map_or(Type::Unknown, Type::Schema);
    let keys = config.field_names(usize::MAX).into_iter().map(|key| {
        let field = config.take(&crate::schema::Key::Field(key.clone())).unwrap_or_default();
        (key, field)
    });
    let words = [("inputs".to_owned(), lowering.record_of_inputs()), ("config".to_owned(), config.clone())];
    let bind = |(name, shape): (String, Type)| Binding::new(lowering.names.intern(&name), Space::Global, None, shape);
    words.into_iter().chain(keys).map(bind).collect()
}
