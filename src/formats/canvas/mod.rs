//! React Flow's `{ nodes, edges }`, with node types that the host declares.

mod data;
mod editing;
mod lookups;
mod names;
mod nodes;
mod paths;
mod reads;
mod schema;
mod steps;

use serde_json::Value;

use super::common::{drawn, words};
use super::editor::Editor;
use super::lowering::Lowering;
use super::reader::{Confidence, Reader, SAMPLED_STEPS, Units};
use crate::document::Node;
use crate::host::Environment;
use crate::workflow::{Binding, Connection, Cycles, Dialect, Home, IdleSteps, Paths, Semantics, Space, Vocabulary};

static DIALECT: Dialect = Dialect {
    kinds: &steps::KINDS,
    severities: &[],
    free_fields: &["flowvet"],
    suppressions: "/flowvet/ignore",
    vocabulary: Vocabulary {
        step: "step",
        shows_ids: true,
        edges: &words::DRAWING,
        results: &words::LEAVES,
        field_of: |_, _| None,
        namespaces: &[],
        for_unknown_name: "Name an input, or a step or variable before this one.",
        for_name_like: |_| None,
        for_literal_braces: "Close it, or remove its opening.",
        for_optional_input: "Make it required.",
        for_skipped_result: "Read it on the same branch, or merge the branches first.",
        secret_in_prompt: "`{a}` would hand its value to the model",
        doubles_braces: false,
    },
};

pub struct Canvas;

impl Reader for Canvas {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn detect(&self, root: Node, _: &Environment) -> Confidence {
        let is_canvas = root.get("nodes").is_some_and(|nodes| match root.get("edges").is_some_and(Node::is_list) {
            true => {
                (nodes.is_list() && nodes.has_no_members())
                    || nodes.items().take(SAMPLED_STEPS).any(|node| node.get("data").is_some())
            }
            false => nodes.item(0).is_some_and(|node| node.get("data").is_some() && node.get("position").is_some()),
        });
        if is_canvas { Confidence::Sure } else { Confidence::No }
    }

    fn units<'d>(&self, root: Node<'d>) -> Units<'d> {
        drawn::units(Some(root))
    }

    fn lower_header(&self, lowering: &mut Lowering, root: Node) {
        let (canvas, Lowering { header, names, .. }) = (lowering.environment.canvas(), lowering);
        drawn::check_lists(root, "the canvas", &mut header.faults);
        let globals = canvas
            .globals
            .iter()
            .map(|(name, known)| Binding::new(names.intern(name), Space::Global, None, known.clone()));
        header.globals = globals.collect();
        header.name = root.get("name").filter(|name| name.is_text()).map(|name| name.id);
        let namespace = canvas.namespaces.inputs.as_ref().map_or(String::new(), |namespace| format!("{namespace}."));
        header.input_delimiters = (format!("{}{namespace}", canvas.opener), canvas.closer.clone());
        header.semantics = Semantics {
            cycles: if canvas.allows_cycles { Cycles::Allow } else { Cycles::Forbid },
            paths: Paths::JavaScript,
            idle_steps: IdleSteps::Unwired,
            folds_names: canvas.folds_names,
            expects_start: canvas.has_starts,
            checks_secret_names: true,
            ..Semantics::default()
        };
    }

    fn lower_step(&self, lowering: &mut Lowering, node: Node, _: Home) -> usize {
        let step = steps::lower(lowering, node);
        lowering.add_step(step)
    }

    fn lower_edge(&self, lowering: &mut Lowering, node: Node) -> Connection {
        drawn::lower_edge(lowering, node)
    }

    fn editor(&self) -> &'static dyn Editor {
        &editing::CanvasEditor
    }

    fn json_schema(&self, environment: &Environment) -> Value {
        schema::of(environment.canvas())
    }
}
