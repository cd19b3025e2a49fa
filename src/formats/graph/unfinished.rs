//! A step while it is being lowered.

use super::lookups;
use super::tables::{Key, STEP};
use super::templates::{self, Rendering};
use crate::document::Node;
use crate::formats::common::fields::Fields;
use crate::formats::common::step_title;
use crate::formats::lowering::Lowering;
use crate::workflow::{Finding, Flaw, Gate, Name, Step, Traits, Usage};

pub type StepFields<'d> = Fields<'d, { STEP.len() }>;

pub struct Unfinished<'d> {
    pub step: Step,
    pub fields: StepFields<'d>,
    /// Sorted.
    pub secrets: Vec<Name>,
    pub id: Option<&'d str>,
}

impl<'d> Unfinished<'d> {
    pub fn title(&self) -> String {
        step_title(self.id)
    }

    pub fn require(&mut self, key: Key) -> Option<Node<'d>> {
        let id = self.id;
        let found = self.fields.require(key, &|| step_title(id), &mut self.step.faults);
        self.step.traits.set(Traits::DAMAGED, found.is_none() || self.step.is_damaged());
        found
    }

    pub fn refuse(&mut self, flaw: Flaw, finding: Finding) {
        self.step.refuse(flaw, finding);
        self.step.traits |= Traits::DAMAGED;
    }

    pub fn gate(&mut self) -> &mut Gate {
        self.step.gate.get_or_insert_default()
    }

    pub fn render(&mut self, lowering: &mut Lowering, node: Node, sight: &'static lookups::Sight, usage: Usage) {
        templates::read(lowering, &mut self.step, node, Rendering { sight, usage, secrets: &self.secrets });
    }
}
