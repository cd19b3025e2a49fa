//! The model that every format is lowered to, and every rule judges. Derived facts live beside it.
//!
//! A [`Model`] is what a reader makes of each unit by itself, with names as they are written. The linker resolves
//! those names into a [`Nesting`] and [`Edges`].

mod body;
mod calls;
mod dialect;
mod edges;
mod finding;
mod gate;
mod groups;
mod header;
mod linker;
mod links;
mod names;
mod plan;
mod step;
mod unreadable;
mod values;
mod vocabulary;

pub use body::{Body, Entered, Home, Returns};
pub use calls::{Argument, FunctionCall, ModelCall, Need, Promise, RequirementKind, SchemaUse, Toolkit};
pub use dialect::{
    Borders, Cycles, Dialect, EarlierRounds, IdleSteps, Ids, Kind, LooseEnds, Needed, Paths, Roles, Semantics,
};
pub use edges::{Edge, EdgeId, EdgeKind, Marks};
pub use finding::{Budget, Change, Fault, Finding, Flaw, Remedy, Severity, Stage};
pub use gate::{Arm, Atom, Gate, Guard, Relation, Router, Test};
pub use groups::Groups;
pub use header::{Header, Input};
pub use linker::{Edges, Loose, Looseness, Misplacement, Nesting, Scope, proposed_edges};
pub use links::{Connection, End, Link, LinkId, LinkRole};
pub use names::{Name, Named, Names};
#[cfg(feature = "cli")]
pub use plan::PlanSteps;
pub use plan::{Action, Block, BlocksPlan, GraphPlan, GraphScope, GraphStep, PlanInput};
pub use step::{Join, Step, Traits};
pub use unreadable::{Unreadable, advice_for_near_miss};
pub use values::{
    Binding, Demand, Derivation, Form, Lookup, Operation, Reach, Read, Source, Space, Spaces, Takes, Usage,
};
pub use vocabulary::{EdgeWords, ResultWords, Vocabulary, fill};

use crate::document::{Document, Node, NodeId};
use crate::host::{Port, Side};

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

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Workflow {
    pub document: Document,
    pub dialect: &'static Dialect,
    pub model: Model,
    pub nesting: Nesting,
    pub edges: Edges,
}

/// The units of a document, each lowered by itself.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub names: Names,
    /// How many names there were before any edit. Edits add names, and never remove those that fall out of use.
    pub first_names: usize,
    /// How many placeholders have been read, for the limit on them. Edits only add to it.
    pub placeholders: usize,
    pub header: Header,
    /// In the order they are written.
    pub steps: Vec<Step>,
    /// The edges that are written apart from the steps, in their order.
    pub connections: Vec<Connection>,
}

impl Workflow {
    pub fn link(document: Document, dialect: &'static Dialect, model: Model) -> Self {
        let nesting = Nesting::of(&model);
        Self { edges: Edges::of(&model, &nesting), nesting, document, dialect, model }
    }

    pub fn header(&self) -> &Header {
        &self.model.header
    }

    pub fn semantics(&self) -> &Semantics {
        &self.model.header.semantics
    }

    pub fn words(&self) -> &'static Vocabulary {
        &self.dialect.vocabulary
    }

    #[inline]
    pub fn step(&self, id: StepId) -> &Step {
        &self.model.steps[id.index()]
    }

    /// All the steps, except notes.
    pub fn steps(&self) -> impl Iterator<Item = (StepId, &Step)> + Clone {
        self.steps_and_notes().filter(|(_, step)| !step.is(Roles::NOTE))
    }

    pub fn steps_and_notes(&self) -> impl Iterator<Item = (StepId, &Step)> + Clone {
        (0..).map(StepId).zip(&self.model.steps)
    }

    #[inline]
    pub fn scope(&self, id: ScopeId) -> &Scope {
        &self.nesting.scopes[id.index()]
    }

    pub fn scopes(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (0..self.nesting.scopes.len() as u32).map(ScopeId)
    }

    #[inline]
    pub fn scope_of(&self, step: StepId) -> ScopeId {
        self.nesting.scope_of(step)
    }

    pub fn body(&self, scope: ScopeId) -> &Body {
        self.scope(scope).body(&self.model)
    }

    /// The scopes of the step's bodies.
    pub fn bodies(&self, step: StepId) -> impl Iterator<Item = ScopeId> + use<> {
        let first = self.nesting.first_body(step).0;
        (first..first + self.step(step).bodies.len() as u32).map(ScopeId)
    }

    /// The step that a name means, where it is written in that scope.
    pub fn find(&self, scope: ScopeId, name: Name) -> Option<StepId> {
        self.nesting.find(scope, name)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.document.node(id)
    }

    pub fn spell(&self, name: Name) -> &str {
        self.model.names.spell(name)
    }

    /// Those of the header, and then those that steps declare.
    pub fn inputs(&self) -> impl Iterator<Item = (Option<StepId>, Input)> {
        let declarers = self.nesting.declarers.iter().map(|&id| (id, self.step(id)));
        let of_steps = declarers.flat_map(|(id, step)| step.inputs().map(move |input| (Some(id), input)));
        self.header().inputs.iter().map(|input| (None, input.clone())).chain(of_steps)
    }

    pub fn link_at(&self, id: LinkId) -> &Link {
        self.model.link_at(id)
    }

    /// Where its names are looked for.
    pub fn scope_of_link(&self, id: LinkId) -> ScopeId {
        self.nesting.scope_of_link(&self.model, id)
    }

    /// Where the runs of a scope begin.
    pub fn starts(&self, scope: ScopeId) -> &[StepId] {
        self.edges.starts.get(scope.index())
    }

    pub fn has_start(&self, scope: ScopeId) -> bool {
        !self.starts(scope).is_empty()
    }

    /// Whether the scope is the top level of a workflow.
    pub fn is_whole_workflow(&self, scope: ScopeId) -> bool {
        self.scope(scope).owner.is_none_or(|owner| self.step(owner).has(Traits::WRAPS_WORKFLOW))
    }

    /// Every link, wherever it is written.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.model.links()
    }

    /// The port that the edge has at one of its ends, if that step lists it.
    pub fn port(&self, edge: &Edge, side: Side) -> Option<&Port> {
        let (step, port) = edge.end(side);
        self.step(step).ports.as_ref()?.on(side).items().get(port? as usize)
    }

    /// Tells apart the ports that edges enter a step by, be they listed or only written.
    pub fn target_port_of(&self, edge: &Edge) -> (Option<u32>, Option<Name>) {
        let written = || Some(self.link_at(edge.origin.filter(|_| !edge.is_lifted())?).to.port?.name);
        (edge.to_port, if edge.to_port.is_some() { None } else { written() })
    }

    /// The entries of the workflow's own list of issues to ignore. A lone entry counts as a list of one.
    pub fn suppressions(&self) -> impl Iterator<Item = Node<'_>> {
        let list = self.document.root().follow(self.dialect.suppressions).filter(|list| !list.is_null());
        list.into_iter().flat_map(|list| list.items().chain((!list.is_list()).then_some(list)))
    }

    pub fn id_of(&self, step: StepId) -> Option<&str> {
        self.step(step).id.map(|id| self.spell(id.name))
    }

    /// What its author calls it.
    pub fn name_of(&self, step: StepId) -> &str {
        self.step(step).label.map(|label| self.spell(label.name)).or(self.id_of(step)).unwrap_or_default()
    }

    pub fn kind_of(&self, step: &Step) -> &str {
        step.declared_kind.map_or(step.kind.name, |kind| self.spell(kind))
    }

    #[inline]
    pub fn container(&self, step: StepId) -> Option<StepId> {
        self.nesting.container(step)
    }

    /// The step, then the containers around it from the inside out.
    pub fn outward(&self, step: StepId) -> impl Iterator<Item = StepId> + Clone {
        self.nesting.outward(step)
    }

    pub fn is_inside(&self, step: StepId, container: StepId) -> bool {
        self.outward(step).skip(1).any(|around| around == container)
    }

    /// One whose body holds one of the steps and not the other.
    pub fn crossed_container(&self, one: StepId, other: StepId) -> Option<StepId> {
        let around = |inner, outer| self.container(inner).filter(|&container| !self.is_inside(outer, container));
        around(other, one).or(around(one, other))
    }

    /// The ids from the top level down.
    pub fn path_of(&self, step: StepId) -> Vec<String> {
        let mut path: Vec<_> = self.outward(step).filter_map(|step| self.id_of(step)).map(str::to_owned).collect();
        path.reverse();
        path
    }

    /// For a message: `step "draft"`.
    pub fn title(&self, step: StepId) -> String {
        self.step(step).title(&self.model.names, self.words())
    }
}

impl Model {
    fn link_at(&self, id: LinkId) -> &Link {
        let links = match id.holder {
            Some(step) => return &self.steps[step.index()].links[id.index as usize],
            None => &self.connections[id.index as usize].link,
        };
        links.as_ref().expect("only a connection that has a link is given an id")
    }

    fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        let held = (0..).map(StepId).zip(&self.steps).flat_map(|(step, Step { links, .. })| {
            (0..).zip(links).map(move |(index, link)| (LinkId { holder: Some(step), index }, link))
        });
        let apart = (0..).zip(&self.connections);
        held.chain(apart.filter_map(|(index, one)| Some((LinkId { holder: None, index }, one.link.as_ref()?))))
    }
}
