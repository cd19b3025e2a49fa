//! What a node of either family has: a name, a label, settings to fill in, and needs.

use super::settings::{Described, Setting, is_blank};
use crate::base::text::quoted;
use crate::document::Node;
use crate::formats::common::drawn::{self, text_at};
use crate::formats::common::values::{items, word};
use crate::formats::lowering::Lowering;
use crate::workflow::{Finding, Flaw, Kind, RequirementKind, Roles, Step, Toolkit, Traits};

static NODE: Kind = Kind::new("node", Roles::HOSTED);

pub struct NodeLowering<'l, 'e, 'd> {
    pub lowering: &'l mut Lowering<'e>,
    pub step: Step,
    pub data: Described<'d>,
}

/// `family` does the rest, for a node that is no note.
pub fn lower(lowering: &mut Lowering, node: Node, family: fn(&mut NodeLowering)) -> usize {
    let (mut step, data) = (drawn::begin_step(lowering, node), Described::of(node));
    if matches!(data.name(), "stickyNote" | "stickyNoteAgentflow") {
        return lowering.add_step(Step { kind: &Kind::NOTE, faults: Vec::new(), ..step });
    }
    step.kind = &NODE;
    step.label = text_at(data.0, "label").map(|label| lowering.named(label));
    step.declared_kind = text_at(data.0, "name").map(|name| lowering.named(name).name);
    if step.declared_kind.is_none() {
        let fault = drawn::missing(data.0, &lowering.title(&step), "name");
        step.faults.extend(node.is_map().then_some(fault));
        step.traits |= Traits::DAMAGED;
    }
    let mut lowered = NodeLowering { lowering, step, data };
    family(&mut lowered);
    lowered.check_settings();
    lowered.note_secrets();
    lowered.note_needs();
    let step = lowered.step;
    lowering.add_step(step)
}

impl NodeLowering<'_, '_, '_> {
    pub fn title(&self) -> String {
        self.lowering.title(&self.step)
    }

    pub fn about_blank(&self, name: &str, label: &str) -> Finding {
        let place = self.data.value(name).or(self.data.0.get("inputs").map(Node::key)).unwrap_or(self.data.0);
        Finding::new(place.site(), format!("the {} of {} is empty.", quoted(label), self.title())).about(name)
    }

    fn check_settings(&mut self) {
        let data = self.data;
        for setting in data.settings().filter(|one| one.must_be_filled() && is_blank(one.value) && data.shows(*one)) {
            if !self.step.run_faults.iter().any(|fault| fault.finding.subject.as_deref() == Some(setting.name())) {
                let finding = self.about_blank(setting.name(), setting.label());
                let finding = finding.detail("it is required, but Flowise does not check it before a run");
                self.step.refuse_run(Flaw::MissingSetting, finding.suggest("Fill it in."));
            }
        }
    }

    fn note_secrets(&mut self) {
        let is_password = |description: &Node| word(*description, "type") == "password";
        let mut passwords = Vec::new();
        for Setting { description, value } in self.data.settings() {
            passwords.extend(value.filter(|_| is_password(&description)));
            for field in items(description, "/array").filter(is_password) {
                passwords
                    .extend(value.into_iter().flat_map(Node::items).filter_map(|entry| entry.get(word(field, "name"))));
            }
        }
        passwords.retain(|value| value.as_str().is_some_and(|text| !text.trim().is_empty() && !text.contains("{{")));
        self.step.toolkit = Some(Box::new(Toolkit {
            values: Some(self.data.0.get("inputs").map(|inputs| inputs.id).into_iter().collect()),
            credentials: passwords.iter().map(|value| value.id).collect(),
            ..Toolkit::default()
        }));
    }

    fn note_needs(&mut self) {
        let data = self.data;
        let asked = data.settings().filter(|one| one.sort() == "credential" && !one.is_optional() && data.shows(*one));
        let credentials = asked.filter_map(|one| one.description.follow("/credentialNames/0"));
        let configs = data.values().filter(|(name, _)| name.ends_with("ModelConfig")).map(|(_, config)| config);
        let models = configs.chain(data.0.get("inputs")).filter_map(|holder| text_at(holder, "modelName"));
        let flows = ["executeFlowSelectedFlow", "selectedChatflow", "selectedAgentflow"].map(|name| data.value(name));
        let all = credentials
            .map(|name| (RequirementKind::Credential, name))
            .chain(models.map(|name| (RequirementKind::Model, name)))
            .chain(flows.into_iter().flatten().map(|id| (RequirementKind::Workflow, id)));
        let named = all.filter(|(_, name)| !is_blank(Some(*name)) && !name.spelling().contains("{{"));
        self.step.needs.extend(named.map(|(kind, name)| self.lowering.need(kind, name.spelling())));
    }
}
