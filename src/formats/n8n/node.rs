//! A step for one node.

use super::kinds::{NodeType, Written, number};
use super::parts::Parts;
use super::ports::Outline;
use super::{descriptions, fields, parameters};
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::formats::common::drawn::{missing, text_at};
use crate::formats::common::fields::not_a_mapping;
use crate::formats::lowering::Lowering;
use crate::host::Part;
use crate::schema::Type;
use crate::workflow::{self, Binding, Finding, Flaw, Home, RequirementKind, Roles, Space, Step, Traits};

static TRIGGER: workflow::Kind = workflow::Kind::new("trigger", Roles::HOSTED.union(Roles::STARTS));
static NODE: workflow::Kind = workflow::Kind::new("node", Roles::HOSTED);

pub struct NodeLowering<'l, 'e, 'd> {
    pub lowering: &'l mut Lowering<'e>,
    pub step: Step,
    pub written: Written<'d>,
    /// The sorts of part that it is, if that is known.
    pub supplies: Option<Parts>,
}

pub fn lower(lowering: &mut Lowering, node: Node, home: Home) -> usize {
    let (written, mut step) = (Written::of(node), Step::new(node.id, home));
    step.id = text_at(node, "name").map(|name| lowering.named(name));
    if written.kind == NodeType::Base("stickyNote") {
        return lowering.add_step(Step { kind: &workflow::Kind::NOTE, ..step });
    }
    step.kind = if written.is_trigger() && !written.is_disabled() { &TRIGGER } else { &NODE };
    step.declared_kind = text_at(node, "type").map(|name| lowering.named(name).name);
    step.described_by = Some(Part::NodeTypes);
    let mut lowered = NodeLowering { lowering, step, written, supplies: None };
    lowered.check_frame();
    let description = descriptions::find(&mut lowered);
    lowered.shape(&Outline::of(written, description));
    let hidden = description.map_or(Vec::new(), |description| descriptions::check(&mut lowered, description));
    parameters::read_all(&mut lowered, &hidden);
    lowered.check_blanks();
    lowered.note_needs();
    let step = lowered.step;
    lowering.add_step(step)
}

impl NodeLowering<'_, '_, '_> {
    pub fn title(&self) -> String {
        self.lowering.title(&self.step)
    }

    pub fn is_part(&self) -> bool {
        self.step.has(Traits::ONLY_PART)
    }

    fn check_frame(&mut self) {
        let node = self.written.node;
        if !node.is_map() {
            self.step.traits |= Traits::DAMAGED | Traits::NEEDS_NO_EDGE;
            return self.step.faults.push(not_a_mapping(
                node,
                "a node",
                "{name: A, type: n8n-nodes-base.noOp, position: [0, 0]}",
            ));
        }
        let is_position = |value: Node| value.items().len() == 2 && value.items().all(|one| number(one).is_some());
        type Fits<'f> = &'f dyn Fn(Node) -> bool;
        let checks: [(_, _, _, Fits); 5] = [
            ("name", true, "text", &|value| value.is_text()),
            ("type", true, "text", &|value| value.is_text()),
            ("position", true, "two numbers", &is_position),
            ("typeVersion", false, "a number", &|value| value.spelling().parse::<f64>().is_ok()),
            ("parameters", false, "a set of named values", &|value| value.is_map() || value.has_no_members()),
        ];
        for (key, is_required, wanted, fits) in checks {
            match node.get(key).filter(|value| !value.is_null() && value.as_str() != Some("")) {
                None if is_required => self.step.faults.push(missing(node, &self.lowering.title(&self.step), key)),
                Some(value) if !fits(value) => {
                    let finding = Finding::new(
                        value.site(),
                        format!("the {} of {} must be {wanted}.", quoted(key), self.title()),
                    );
                    self.step.refuse(Flaw::InvalidField, finding.about(key).suggest(format!("Write {wanted} here.")));
                }
                _ => {}
            }
        }
        self.step.traits.set(Traits::NEEDS_NO_EDGE, self.step.id.is_none() || self.step.declared_kind.is_none());
    }

    /// How it takes part in a run, and what it gives.
    fn shape(&mut self, outline: &Outline) {
        let (written, step) = (self.written, &mut self.step);
        (step.ports, self.supplies) = (Some(outline.ports()), outline.supplies);
        let is_part = outline.supplies.is_some_and(|parts| !parts.is_empty());
        step.traits.set(Traits::SWITCHED_OFF, written.is_disabled());
        step.traits.set(
            Traits::ONLY_PART,
            is_part && (written.is_disabled() || outline.outputs.as_ref().is_some_and(Vec::is_empty)),
        );
        step.traits
            .set(Traits::MAY_START, matches!(written.kind, NodeType::Foreign(_)) && !written.is_disabled() && !is_part);
        let Some(id) = step.id else { return };
        let binding = |space, source| Binding::new(id.name, space, Some(id.node), source);
        // Which output a read by name means is not known.
        match outline.outputs.as_ref().is_some_and(|outputs| outputs.len() == 1)
            && written.on_error() != "continueErrorOutput"
        {
            true => step.bindings.push(binding(Space::Result, fields::of(written))),
            false => step
                .bindings
                .extend([binding(Space::Result, Type::Unknown.into()), binding(Space::Carried, fields::of(written))]),
        }
    }

    fn check_blanks(&mut self) {
        let node = self.written;
        let (key, label) = match node.kind {
            NodeType::Base("httpRequest") => ("url", "URL"),
            _ if node.chooses_prompt() && node.word("promptType", "auto") == "define" => ("text", "Prompt"),
            _ if node.chooses_session() && node.word("sessionIdType", "") == "customKey" => ("sessionKey", "Key"),
            _ => return,
        };
        let is_reported = self
            .step
            .run_faults
            .iter()
            .any(|fault| fault.flaw == Flaw::MissingArgument && fault.finding.subject.as_deref() == Some(key));
        // A lone `=` is how authors give no prompt to a chain whose messages say it all.
        let is_empty = |text: &str| is_blank(if key == "text" { text } else { text.trim_start_matches('=') });
        if node.get(key).is_none_or(|value| value.as_str().is_some_and(is_empty)) && !is_reported {
            self.refuse_blank(node.get(key).or(node.parameters), key, label);
        }
    }

    pub fn refuse_blank(&mut self, place: Option<Node>, key: &str, label: &str) {
        let site = place.map_or(self.written.node, |place| if place.is_map() { place.key() } else { place }).site();
        let finding = Finding::new(site, format!("the {} of {} is empty.", quoted(label), self.title())).about(key);
        self.step.refuse_run(Flaw::MissingArgument, finding.detail("the node needs it to run").suggest("Fill it in."));
    }

    fn note_needs(&mut self) {
        let node = self.written;
        let credentials = node
            .node
            .get("credentials")
            .into_iter()
            .flat_map(Node::pairs)
            .map(|(sort, _)| (RequirementKind::Credential, sort.spelling()));
        let package = if let NodeType::Foreign(name) = node.kind {
            name.rsplit_once('.').map(|(package, _)| package)
        } else {
            None
        };
        let called = node
            .get("workflowId")
            .filter(|_| matches!(node.name(), "executeWorkflow" | "toolWorkflow" | "retrieverWorkflow"));
        let called = called
            .map(|id| id.get("value").unwrap_or(id).spelling())
            .filter(|id| !id.is_empty() && !id.starts_with('='));
        let all = credentials
            .chain(package.map(|name| (RequirementKind::Plugin, name)))
            .chain(called.map(|id| (RequirementKind::Workflow, id)));
        self.step.needs.extend(all.map(|(kind, name)| self.lowering.need(kind, name)));
        if node.is_disabled() {
            self.step.needs.clear();
        }
    }
}
