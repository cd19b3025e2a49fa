//! One step, whatever its format.

use std::sync::Arc;

use super::{
    Binding, Body, Demand, Fault, Finding, Flaw, FunctionCall, Gate, Guard, Home, Input, Kind, Link, LinkRole,
    ModelCall, Name, Named, Names, Need, Promise, Read, Roles, Router, SchemaUse, Source, Space, Toolkit, Vocabulary,
};
use crate::document::NodeId;
use crate::host::{Part, Ports};

#[derive(Clone, Debug)]
pub struct Step {
    pub node: NodeId,
    pub id: Option<Named>,
    /// What its author sees in place of the id.
    pub label: Option<Named>,
    pub kind: &'static Kind,
    /// The document's own name for its kind, where that is not the kind's.
    pub declared_kind: Option<Name>,
    /// The part of the environment that would say what its kind takes.
    pub described_by: Option<Part>,
    pub home: Home,
    /// The field that says best what the step does.
    pub content: Option<NodeId>,
    pub traits: Traits,
    /// The edges that are written inside it.
    pub links: Vec<Link>,
    /// With `None`, it accepts any edge, and all its outgoing edges are followed.
    pub ports: Option<Arc<Ports>>,
    pub join: Join,
    pub gate: Option<Box<Gate>>,
    pub bodies: Vec<Body>,
    pub bindings: Vec<Binding>,
    pub reads: Vec<Read>,
    pub demands: Vec<Demand>,
    pub model: Option<ModelCall>,
    pub schema: Option<SchemaUse>,
    pub promise: Option<Box<Promise>>,
    pub toolkit: Option<Box<Toolkit>>,
    pub function: Option<Box<FunctionCall>>,
    pub faults: Vec<Fault>,
    /// Faults that do not stop the workflow from loading, and show only when this step runs.
    pub run_faults: Vec<Fault>,
    pub needs: Vec<Need>,
    /// Words of the fields that could not be read. Each may have been meant as a read.
    pub mentions: Vec<Name>,
    /// The id or variable that a malformed field was probably meant to define.
    pub intended_names: Vec<Name>,
}

/// Which of the edges into a step must be taken for it to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    AnyEdge,
    /// Any edge, but it first waits for every source to run or be skipped. If no start leads to one of its sources, it
    /// waits for ever.
    AnyOnceSettled,
    AllEdges,
    /// One on each port that has any.
    AllPorts,
    /// The sources are grouped by the nearest router upstream of their first edge, and it needs one source of each
    /// group. A source with no such router is a group of its own.
    ByRouter,
    /// It runs unless all its sources were skipped, or any one of them sent the run elsewhere.
    Skipping,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// Some field could not be read, so rules must not conclude anything from what the step seems to lack.
        const DAMAGED = 1;
        /// The unreadable field may hold edges, so the step may have more than are known.
        const WIRING_DAMAGED = 1 << 1;
        const READS_EVERY_INPUT = 1 << 2;
        /// Asks a person for all the inputs at once.
        const COLLECTS_INPUTS = 1 << 3;
        /// What it reads could not be made out, so it may read anything.
        const HIDES_READS = 1 << 4;
        const READS_CONFIG = 1 << 5;
        /// Nothing says what its kind does. It may even be a note.
        const UNDECLARED = 1 << 6;
        /// It reads values that may be unset, on purpose.
        const MERGES = 1 << 7;
        /// It runs with no edge into it.
        const NEEDS_NO_EDGE = 1 << 8;
        /// The run goes on when it fails.
        const MAY_FAIL = 1 << 9;
        const DECLARES_INPUTS = 1 << 10;
        /// Some of its names can be read as its fields.
        const HAS_MEMBERS = 1 << 11;
        /// And its result has no other fields.
        const ONLY_MEMBERS = 1 << 12;
        /// Its own fields can read its loop variables.
        const SEES_OWN_LOCALS = 1 << 13;
        /// It is disabled, and passes its input on unchanged. If it is attached as a part, it counts as absent.
        const SWITCHED_OFF = 1 << 14;
        /// It is a start if edges leave it and none enters it.
        const MAY_START = 1 << 15;
        /// It runs only as a part of another step.
        const ONLY_PART = 1 << 16;
        /// Its body is one of several workflows in the file, which know nothing of each other. Its links are that body's.
        const WRAPS_WORKFLOW = 1 << 17;
        /// It is an end if an edge enters it and none leaves it, or if it is alone.
        const MAY_END = 1 << 18;
    }
}

impl Traits {
    /// The traits that make no difference to other steps.
    const PRIVATE: Self =
        Self::READS_EVERY_INPUT.union(Self::COLLECTS_INPUTS).union(Self::HIDES_READS).union(Self::READS_CONFIG);
}

impl Step {
    pub fn new(node: NodeId, home: Home) -> Self {
        Self {
            node,
            id: None,
            label: None,
            kind: &Kind::UNKNOWN,
            declared_kind: None,
            described_by: None,
            home,
            content: None,
            traits: Traits::empty(),
            links: Vec::new(),
            ports: None,
            join: Join::AnyEdge,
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
            run_faults: Vec::new(),
            needs: Vec::new(),
            mentions: Vec::new(),
            intended_names: Vec::new(),
        }
    }

    #[inline]
    pub fn is(&self, role: Roles) -> bool {
        self.kind.roles.intersects(role)
    }

    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    pub fn title(&self, names: &Names, words: &Vocabulary) -> String {
        let spell = |named: Option<Named>| named.map(|named| names.spell(named.name));
        match self.is(Roles::HIDDEN) {
            true => "the workflow's output".to_owned(),
            false => words.title(spell(self.id), spell(self.label)),
        }
    }

    pub fn refuse(&mut self, flaw: Flaw, finding: Finding) {
        self.faults.push(Fault { flaw, finding });
    }

    pub fn refuse_run(&mut self, flaw: Flaw, finding: Finding) {
        self.run_faults.push(Fault { flaw, finding });
    }

    /// The binding whose value its edges carry, and its place.
    pub fn carried(&self) -> Option<(usize, &Binding)> {
        let in_space = |space| self.bindings.iter().enumerate().find(|(_, binding)| binding.space == space);
        in_space(Space::Carried).or_else(|| in_space(Space::Result))
    }

    pub fn is_damaged(&self) -> bool {
        self.has(Traits::DAMAGED)
    }

    /// The workflow's inputs that this step declares.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.bindings.iter().filter(|binding| binding.space == Space::Input).map(|binding| {
            let node = binding.node.unwrap_or(self.node);
            let mut input =
                Input { binding: binding.clone(), node, type_name: String::new(), required: false, default: None };
            let kinds = input.declared_type().kinds();
            input.type_name = if kinds.is_all() { "any".to_owned() } else { kinds.spell() };
            input
        })
    }

    /// No type that it gives depends on what it reads.
    pub fn has_fixed_types(&self) -> bool {
        self.bindings.iter().all(|binding| matches!(binding.source, Source::Known(_)))
    }

    /// It has no ports, and its links only name steps that it waits for.
    pub fn only_waits(&self) -> bool {
        self.ports.is_none() && self.links.iter().all(|link| link.role == LinkRole::Joins && link.to.step.is_none())
    }

    /// Whether the linker would put the two in the same place, under the same name.
    pub fn nests_like(&self, other: &Self) -> bool {
        let outline = |step: &Self| {
            (
                step.id.map(|id| id.name),
                step.kind,
                step.bodies.len(),
                step.traits & (Traits::DECLARES_INPUTS | Traits::MAY_START),
            )
        };
        outline(self) == outline(other) && self.home.is_like(other.home)
    }

    /// Whether the two bind the same names to the same types.
    pub fn binds_like(&self, other: &Self) -> bool {
        let outline =
            |one: &Binding| (one.name, one.space, one.node.is_some(), one.on_failure, one.optional, one.is_secret);
        let is_same = |(one, other): (&Binding, &Binding)| outline(one) == outline(other) && one.source == other.source;
        self.bindings.len() == other.bindings.len()
            && self.bindings.iter().zip(&other.bindings).all(is_same)
            && self.bodies.iter().map(|body| body.exports).eq(other.bodies.iter().map(|body| body.exports))
    }

    /// Whether the two are wired alike, start in the same runs, and go by the same words in messages.
    pub fn runs_like(&self, other: &Self) -> bool {
        let outline = |step: &Self| (step.traits - Traits::PRIVATE, step.join, step.label.map(|label| label.name));
        let same_gate = match (&self.gate, &other.gate) {
            (Some(one), Some(other)) => one.decides_as(other),
            (one, other) => one.is_none() && other.is_none(),
        };
        outline(self) == outline(other)
            && (&self.ports, &self.intended_names) == (&other.ports, &other.intended_names)
            && self.links.len() == other.links.len()
            && self.links.iter().zip(&other.links).all(|(one, other)| one.is_like(other))
            && self.bodies.iter().zip(&other.bodies).all(|(one, other)| one.runs_like(other))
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
}
