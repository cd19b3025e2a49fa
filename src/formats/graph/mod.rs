//! neurosurfer's format: steps with a `kind`, wired by `depends_on`, with `{name}` placeholders.

mod agents;
mod containers;
mod editing;
mod expressions;
mod inputs;
mod json_schema;
mod lookups;
mod operations;
mod routing;
mod shapes;
mod step;
mod tables;
mod templates;
mod tools;
mod unfinished;
mod upstream;

use serde_json::Value;
use tables::{FORMS, GRAPH, GraphKey, KINDS, STEP};

use super::common::fields::Fields;
use super::common::forms;
use super::common::words;
use super::editor::Editor;
use super::forms::KindInfo;
use super::lowering::{Lowering, empty_workflow};
use super::reader::{Confidence, Reader, Units};
use crate::document::{Document, Node};
use crate::host::Environment;
use crate::rules::Review;
use crate::schema::Leniency;
use crate::workflow::{Dialect, Flaw, Home, Ids, ResultWords, Returns, Semantics, Space, Unreadable, Vocabulary};

static DIALECT: Dialect = Dialect {
    kinds: &KINDS,
    severities: &[],
    free_fields: &[],
    suppressions: "/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "step",
        shows_ids: true,
        edges: &words::WAITING,
        results: &ResultWords {
            field: "outputs",
            none_given: "`outputs` is empty, and there is no step of `kind: output`",
            for_none_given: "Name the step to return, such as {a}.",
            not_used: "it is in no `depends_on` and not in `outputs`",
        },
        field_of: |_, _| None,
        namespaces: &[(Space::Input, "inputs."), (Space::Variable, "vars."), (Space::Result, "nodes.")],
        for_unknown_name: "Declare it as an input, or write {{ and }} for literal braces.",
        for_name_like: |name| match name {
            "iteration" | "feedback" | "acc" => Some("Only a loop's body has this name; a map's has \"index\"."),
            _ => name.ends_with("__error").then_some("A step stores its error only if it has an error handler."),
        },
        for_literal_braces: "For literal braces write {{ and }}.",
        for_optional_input: "Make it required, or give this step a condition that tests it.",
        for_skipped_result: "Let every branch write the same variable and read that, or give this step the same condition.",
        secret_in_prompt: "`{a}` is filled in only in `tool_args` and `tool_settings`",
        doubles_braces: true,
    },
};

pub struct Graph;

impl Reader for Graph {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, _: &Environment) -> Confidence {
        if root.get("nodes").is_some() { Confidence::Possible } else { Confidence::No }
    }

    fn prepare(&self, document: Document) -> Result<Document, Box<Unreadable>> {
        super::common::read_as_pyyaml(document)
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        Units { steps: root.get("nodes").filter(|steps| steps.is_list()), ..Units::default() }
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        let mut faults = Vec::new();
        let owner = || "the workflow".to_owned();
        let fields = Fields::read(root, &GRAPH, &owner, &mut faults);
        fields.refuse_strangers(&owner, &mut faults);
        if fields.written(GraphKey::Name).is_none() {
            faults.push(fields.missing(GraphKey::Name, &owner));
        }
        lowering.header.inputs_damaged = fields.is_faulty(GraphKey::Inputs);
        if let Some(declarations) = fields.get(GraphKey::Inputs) {
            inputs::declare(lowering, declarations, &mut faults);
        }
        match fields.written(GraphKey::Nodes) {
            None => faults.push(fields.missing(GraphKey::Nodes, &owner)),
            Some(list) if list.is_list() && list.has_no_members() => faults.push(empty_workflow(list)),
            Some(_) => {}
        }
        let returns = Returns::Listed(fields.scalars(GraphKey::Outputs).map(|id| lowering.named(id)).collect());
        let header = &mut lowering.header;
        (header.top.returns, header.top.damaged) = (returns, fields.is_faulty(GraphKey::Outputs));
        header.semantics = Semantics { ids: Ids::PerScope, arguments: Leniency::Coercing, ..Semantics::default() };
        header.input_delimiters = ("{".to_owned(), "}".to_owned());
        (header.name, header.faults) = (fields.get(GraphKey::Name).map(|name| name.id), faults);
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, home: Home) -> usize {
        step::lower(lowering, node, home)
    }

    fn reviews(&self) -> &'static [Review] {
        &[Review { flaw: Flaw::EngineRefuses, run: upstream::engine_refuses }]
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::GraphEditor
    }

    fn forms(&self) -> Vec<KindInfo> {
        forms::describe_all(&FORMS, "writes when; on_error disabled name description policy", |_| &STEP)
    }

    fn json_schema(&self, _: &Environment) -> Value {
        json_schema::describe()
    }
}
