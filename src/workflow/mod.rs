//! The model that every format translates to, and every rule judges. A plain value: derived facts live beside it.

mod calls;
mod dialect;
mod finding;
mod gate;
mod names;
mod step;
mod values;

pub use calls::{Argument, FunctionCall, ModelCall, Promise, SchemaUse, Toolkit};
pub use dialect::{Advice, Dialect, Format, Kind, Roles};
pub use finding::{Budget, Change, Fault, Finding, Flaw, Remedy, Severity, Stage};
pub use gate::{Arm, Atom, Gate, Guard, Relation, Router, Test};
pub use names::{Name, Named, Names};
pub use step::{Step, Traits, labelled_title, step_title};
pub use values::{Binding, Demand, Form, Lookup, Operation, Reach, Read, Source, Space, Spaces, Usage};

use crate::document::{Document, Node, NodeId};
use crate::schema::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StepId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(pub u32);

impl StepId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ScopeId {
    pub const TOP: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct Workflow {
    pub document: Document,
    pub dialect: &'static Dialect,
    pub model: Model,
}

/// What a format makes of a document.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub names: Names,
    /// How many there were before any edit. Edits leave names behind.
    pub first_names: usize,
    /// How many were read. Edits only add to it.
    pub placeholders: usize,
    pub name: Option<NodeId>,
    pub inputs: Vec<Input>,
    /// What else every step can read.
    pub globals: Vec<Binding>,
    /// In the order they are written, each container before its steps.
    pub steps: Vec<Step>,
    pub scopes: Vec<Scope>,
    /// Faults in the document's own fields.
    pub faults: Vec<Fault>,
    /// Some inputs could not be read, so any name may be one.
    pub inputs_damaged: bool,
    /// Where edges are drawn: every place outside a template that names a step.
    pub references: Vec<Named>,
    /// From the last step of a loop to its first. They are no dependencies.
    pub ways_back: Vec<(StepId, StepId)>,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub binding: Binding,
    /// The whole declaration.
    pub node: NodeId,
    pub type_name: String,
    pub required: bool,
    pub default: Option<NodeId>,
}

impl Input {
    pub fn declared_type(&self) -> Type {
        if let Source::Known(known) = &self.binding.source { known.clone() } else { Type::Unknown }
    }
}

/// The top level, or one body.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub owner: Option<StepId>,
    /// The list that holds the steps.
    pub node: Option<NodeId>,
    pub steps: Vec<StepId>,
    pub returns: Vec<Named>,
    /// Each step waits for the one before it.
    pub ordered: bool,
    pub entered: Entered,
    /// Which body of its owner it is, where there are several.
    pub branch: Option<&'static str>,
    /// The condition that keeps every run out of it.
    pub barred_by: Option<NodeId>,
    pub repeats: bool,
    /// What its own steps store in these spaces is still there after it, and in its next round.
    pub exports: Spaces,
    /// A step of it or its list of results could not be read, so nothing follows from what it lacks.
    pub damaged: bool,
}

/// In which of its owner's runs a body runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entered {
    #[default]
    Always,
    Sometimes,
    /// When the body before it does not.
    Otherwise,
}

impl Workflow {
    pub fn step(&self, id: StepId) -> &Step {
        &self.model.steps[id.index()]
    }

    pub fn steps(&self) -> impl Iterator<Item = (StepId, &Step)> {
        (0..).map(StepId).zip(&self.model.steps)
    }

    pub fn scope(&self, id: ScopeId) -> &Scope {
        &self.model.scopes[id.0 as usize]
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.document.node(id)
    }

    pub fn spell(&self, name: Name) -> &str {
        self.model.names.spell(name)
    }

    /// The entries of the workflow's own list of issues to ignore. A lone entry counts as a list of one.
    pub fn suppressions(&self) -> impl Iterator<Item = Node<'_>> {
        let list = self.document.root().follow(self.dialect.suppressions).filter(|list| !list.is_null());
        list.into_iter().flat_map(|list| list.items().chain((!list.is_list()).then_some(list)))
    }

    pub fn id_of(&self, step: StepId) -> Option<&str> {
        self.step(step).id.map(|id| self.spell(id.name))
    }

    pub fn kind_of(&self, step: &Step) -> &str {
        step.declared_kind.map_or(step.kind.name, |kind| self.spell(kind))
    }

    pub fn container(&self, step: StepId) -> Option<StepId> {
        self.scope(self.step(step).scope).owner
    }

    /// The step, then the containers around it from the inside out.
    pub fn outward(&self, step: StepId) -> impl Iterator<Item = StepId> + Clone {
        std::iter::successors(Some(step), |&inner| self.container(inner))
    }

    /// The ids from the top level down.
    pub fn path_of(&self, step: StepId) -> Vec<String> {
        let mut path: Vec<_> = self.outward(step).filter_map(|step| self.id_of(step)).map(str::to_owned).collect();
        path.reverse();
        path
    }

    /// For a message: `step "draft"`.
    pub fn title(&self, step: StepId) -> String {
        self.step(step).title(&self.model.names)
    }
}
