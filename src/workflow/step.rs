//! One step, whatever its format.

use super::{
    Arm, Binding, Demand, Fault, Finding, Flaw, FunctionCall, Gate, Guard, Kind, ModelCall, Name, Named, Names,
    Promise, Read, Roles, Router, SchemaUse, ScopeId, Source, Toolkit,
};
use crate::base::text::{excerpt, quoted};
use crate::document::NodeId;

#[derive(Clone, Debug)]
pub struct Step {
    pub node: NodeId,
    pub id: Option<Named>,
    /// What a canvas shows in place of the id.
    pub label: Option<Box<str>>,
    pub kind: &'static Kind,
    /// The host's own name for its kind.
    pub declared_kind: Option<Name>,
    pub scope: ScopeId,
    /// The field that says best what the step does.
    pub content: Option<NodeId>,
    pub traits: Traits,
    pub waits_for: Vec<Named>,
    pub gate: Option<Box<Gate>>,
    pub bodies: Vec<ScopeId>,
    pub bindings: Vec<Binding>,
    pub reads: Vec<Read>,
    pub demands: Vec<Demand>,
    pub model: Option<ModelCall>,
    pub schema: Option<SchemaUse>,
    pub promise: Option<Box<Promise>>,
    pub toolkit: Option<Box<Toolkit>>,
    pub function: Option<Box<FunctionCall>>,
    pub faults: Vec<Fault>,
    /// Words of the fields that could not be read. Each may have been meant as a read.
    pub mentions: Vec<Name>,
    /// What it was probably meant to be called or to store, where that could not be read.
    pub intended_names: Vec<Name>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// Some field could not be read, so nothing follows from what the step lacks.
        const DAMAGED = 1;
        /// That field is the list of steps to wait for.
        const WIRING_DAMAGED = 2;
        const READS_EVERY_INPUT = 4;
        /// Asks a person for all the inputs at once.
        const COLLECTS_INPUTS = 8;
        /// What it reads could not be made out, so it may read anything.
        const HIDES_READS = 16;
        const READS_CONFIG = 32;
        /// It runs only when every edge into it is taken.
        const JOINS_ALL = 64;
        /// It reads values that may be unset, on purpose.
        const MERGES = 128;
        /// It needs an edge to run, and has none.
        const STRANDED = 256;
        /// Some drawn edge touches it, be that a way back or one across a border.
        const HAS_EDGES = 512;
    }
}

impl Step {
    pub fn new(node: NodeId, scope: ScopeId) -> Self {
        Self {
            node,
            id: None,
            label: None,
            kind: &Kind::UNKNOWN,
            declared_kind: None,
            scope,
            content: None,
            traits: Traits::empty(),
            waits_for: Vec::new(),
            gate: None,
            bodies: Vec::new(),
            bindings: Vec::new(),
            reads: Vec::new(),
            demands: Vec::new(),
            model: None,
            schema: None,
            promise: None,
            toolkit: None,
            function: None,
            faults: Vec::new(),
            mentions: Vec::new(),
            intended_names: Vec::new(),
        }
    }

    pub fn is(&self, role: Roles) -> bool {
        self.kind.roles.intersects(role)
    }

    pub fn title(&self, names: &Names) -> String {
        if self.is(Roles::HIDDEN) {
            "the workflow's output".to_owned()
        } else {
            labelled_title(self.id.map(|id| names.spell(id.name)), self.label.as_deref())
        }
    }

    pub fn refuse(&mut self, flaw: Flaw, finding: Finding) {
        self.faults.push(Fault { flaw, finding });
    }

    pub fn is_damaged(&self) -> bool {
        self.traits.contains(Traits::DAMAGED)
    }

    pub fn waits_as(&self, other: &Self) -> bool {
        self.waits_for.iter().map(|named| named.name).eq(other.waits_for.iter().map(|named| named.name))
    }

    /// No type that it gives depends on what it reads.
    pub fn has_fixed_types(&self) -> bool {
        self.bindings.iter().all(|binding| matches!(binding.source, Source::Known(_)))
    }

    /// Whether the two are the same to other steps, but for what they wait for and what they read.
    pub fn offers_the_same_as(&self, other: &Self) -> bool {
        let name = |named: &Named| named.name;
        let same_binding = |(one, other): (&Binding, &Binding)| {
            (one.name, one.space, one.node.is_some(), &one.source)
                == (other.name, other.space, other.node.is_some(), &other.source)
        };
        let same_gate = match (&self.gate, &other.gate) {
            (Some(one), Some(other)) => one.decides_as(other),
            (one, other) => one.is_none() && other.is_none(),
        };
        let damage = Traits::DAMAGED | Traits::WIRING_DAMAGED;
        (self.id.as_ref().map(name), self.kind, self.scope, &self.bodies)
            == (other.id.as_ref().map(name), other.kind, other.scope, &other.bodies)
            && (self.traits & damage, &self.intended_names) == (other.traits & damage, &other.intended_names)
            && self.bindings.len() == other.bindings.len()
            && self.bindings.iter().zip(&other.bindings).all(same_binding)
            && same_gate
    }

    pub fn is_disabled(&self) -> bool {
        self.gate.as_ref().is_some_and(|gate| gate.disabled)
    }

    pub fn guard(&self) -> Option<&Guard> {
        self.gate.as_ref()?.guard.as_ref()
    }

    pub fn router(&self) -> Option<&Router> {
        self.gate.as_ref()?.router.as_ref()
    }

    pub fn arms(&self) -> &[Arm] {
        self.router().map_or(&[], |router| &router.arms)
    }

    pub fn handler(&self) -> Option<Named> {
        self.gate.as_ref()?.handler
    }
}

pub fn labelled_title(id: Option<&str>, label: Option<&str>) -> String {
    match id.zip(label).filter(|(id, label)| id != label) {
        Some((id, label)) => format!("step {} ({})", quoted(label), excerpt(id)),
        None => step_title(id),
    }
}

pub fn step_title(id: Option<&str>) -> String {
    id.map_or_else(|| "an unnamed step".to_owned(), |id| format!("step {}", quoted(id)))
}
