//! A step for one node.

use rustc_hash::FxHashMap;

use super::fields::{Holds, required, word};
use super::header::is_newer;
use super::kinds::{self, KINDS};
use super::outputs::Outputs;
use super::{examples, needs, ports, tables};
use crate::base::text::{is_blank, nearest, quoted};
use crate::document::{Node, NodeId};
use crate::formats::common::drawn::{begin_step, missing, text_at};
use crate::formats::lowering::Lowering;
use crate::workflow::{Change, Finding, Flaw, Join, Kind, Source, Step, Traits, Usage};

/// What people and models write for a kind, that is no part of its name.
const OTHER_NAMES: [(&str, &str); 4] =
    [("condition", "if-else"), ("branch", "if-else"), ("input", "start"), ("output", "end")];

pub struct NodeLowering<'l, 'e, 'd> {
    pub lowering: &'l mut Lowering<'e>,
    pub step: Step,
    pub data: Node<'d>,
    /// By selector, its place among the step's reads.
    pub selectors: FxHashMap<NodeId, usize>,
    /// Those beyond its kind's.
    pub outputs: Vec<(String, Source)>,
}

pub fn lower(lowering: &mut Lowering, node: Node) -> Step {
    let mut step = begin_step(lowering, node);
    if word(node, "type") == "custom-note" {
        return Step { kind: &Kind::NOTE, faults: Vec::new(), ..step };
    }
    let data = node.get("data").filter(|data| data.is_map()).unwrap_or(node);
    let title = text_at(data, "title").filter(|title| !is_blank(title.spelling())).or(text_at(data, "type"));
    (step.label, step.join) = (title.map(|title| lowering.named(title)), Join::AnyOnceSettled);
    let mut lowered = NodeLowering { lowering, step, data, selectors: FxHashMap::default(), outputs: Vec::new() };
    if let Some(id) = text_at(node, "id").filter(|id| !id.is_text()) {
        lowered.is_no_text(id, &required("id", "id", Holds::Text));
    }
    match kinds::of(data).filter(|_| data.id != node.id) {
        Some(known) => {
            lowered.step.kind = &known.kind;
            lowered.fields(data, tables::COMMON, Usage::empty());
            lowered.fields(data, known.fields, Usage::empty());
            (known.more)(&mut lowered);
            ports::add(&mut lowered);
            needs::of_node(&mut lowered);
            lowered.bind_outputs(known.outputs);
        }
        None => lowered.stranger(node),
    }
    lowered.step
}

impl NodeLowering<'_, '_, '_> {
    pub fn title(&self) -> String {
        self.lowering.title(&self.step)
    }

    /// What a selector of the node gives.
    pub fn selected(&self, selector: Option<Node>) -> Source {
        let place = selector.and_then(|selector| self.selectors.get(&selector.id));
        place.map_or(Source::Known(Default::default()), |&place| Source::Read(place))
    }

    /// For a field that Dify builds, and fails on when the node runs.
    pub fn refuse_blank(&mut self, value: Node, label: &str) {
        let finding = Finding::new(value.site(), format!("the {} field of {} is empty.", quoted(label), self.title()));
        let key = value.parent().filter(|list| list.is_list()).unwrap_or(value).key().spelling();
        self.step.refuse_run(
            Flaw::MissingField,
            finding.about(key).detail("the node needs it to run").suggest("Fill it in, or remove it."),
        );
    }

    /// For a selector that the node can do without.
    pub fn warn_of_blank(&mut self, list: Node, label: &str) {
        let finding = Finding::new(
            list.site(),
            format!("no variable is chosen in the {} field of {}.", quoted(label), self.title()),
        );
        let finding = finding.about(list.parent().filter(|outer| outer.is_list()).unwrap_or(list).key().spelling());
        let finding =
            finding.detail("the node runs, but gets no value from it").suggest("Choose a variable, or remove the row.");
        self.step.refuse_run(Flaw::MissingField, finding.doubtful(true));
    }

    pub fn leave_unchecked(&mut self, name: &str, why: &str) {
        self.step.refuse(Flaw::Unchecked, Finding::blind_spot(self.data.site(), name, why));
    }

    fn point_to_assigner(&mut self, written: Node) {
        let message =
            format!("{} has the fields of a Variable Assigner, but the type of a Variable Aggregator.", self.title());
        let finding = Finding::new(written.site(), message)
            .about("type")
            .detail("`variable-assigner` is the aggregator's old name, and needs `variables` and `output_type`")
            .suggest(format!(
                "Write `type: assigner` and `version: '2'`, with `{}`.",
                examples::of_field(&tables::ASSIGNER[0])
            ))
            .guess("Change it to \"assigner\"", Change::Respell(vec![(written.site(), "assigner".to_owned())]));
        self.step.refuse(Flaw::MissingField, finding);
    }

    /// A type that flowvet does not know may be a later Dify's, unless it is plainly another spelling of a known one.
    fn stranger(&mut self, node: Node) {
        self.step.traits |= Traits::NEEDS_NO_EDGE | Traits::HIDES_READS;
        self.lowering.give_up_on(&mut self.step, node);
        self.bind_outputs(Outputs::Open(""));
        let Some(written) = text_at(self.data, "type").filter(|_| self.data.id != node.id) else {
            let key = if self.data.id == node.id { "data" } else { "type" };
            return self
                .step
                .faults
                .extend(node.is_map().then(|| missing(self.data, &self.lowering.title(&self.step), key)));
        };
        let name = written.spelling();
        self.step.declared_kind = Some(self.lowering.names.intern(name));
        if kinds::is_meant_as_assigner(self.data) {
            return self.point_to_assigner(written);
        }
        match meant_kind(name).filter(|_| !is_newer(node.root())) {
            Some(meant) => {
                let finding =
                    Finding::new(written.site(), format!("{} is of an unknown kind, {}.", self.title(), quoted(name)));
                self.step.refuse(
                    Flaw::UnknownKind,
                    finding.about(name).detail("Dify cannot build the workflow").or_meant(Some(meant)),
                );
            }
            None => {
                let why = format!("flowvet does not know nodes of the type {}, and Dify 1.16 has none.", quoted(name));
                self.step.refuse(Flaw::Unchecked, Finding::blind_spot(written.site(), name, &why));
            }
        }
    }
}

fn meant_kind(name: &str) -> Option<&'static str> {
    let (plain, names) =
        (name.to_lowercase().replace(['_', ' ', '/'], "-"), || KINDS.iter().map(|known| known.kind.name));
    let other = OTHER_NAMES.into_iter().find(|(other, _)| *other == plain).map(|(_, meant)| meant);
    let has_it_as_word = |known: &&str| known.split('-').any(|word| word == plain);
    names()
        .find(|known| *known == plain)
        .or(other)
        .or_else(|| names().find(has_it_as_word))
        // A known name with a suffix such as `-v2` is probably a new kind, and not a typo.
        .or_else(|| nearest(&plain, names()).filter(|known| !plain.contains(known)))
}
