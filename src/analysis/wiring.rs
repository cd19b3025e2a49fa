//! What the edges come to: the order, the circles, and the standing of each step.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::ancestry::Ancestry;
use super::fittings::{Fittings, Misfit};
use super::knots::Knots;
use super::order::Order;
use super::ways_back;
use crate::host::{Side, When};
use crate::workflow::{
    Cycles, Edge, EdgeId, EdgeKind, Groups, LinkRole, Marks, Name, Roles, ScopeId, StepId, Traits, Workflow,
};

#[derive(Clone, Debug)]
pub struct Wiring {
    /// Scope by scope, and then the notes. Ways back have no part in it.
    order: Order,
    ancestry: OnceCell<Ancestry>,
    scope_starts: Vec<u32>,
    outgoing: Groups<EdgeId>,
    /// Where there are legal circles: their knots, and for each edge whether it leads back.
    loops: Option<(Knots, Vec<bool>)>,
    standings: Vec<Standing>,
    intended_names: FxHashSet<Name>,
    /// The steps with an edge out of a port for a loop's body, in order.
    pub(super) loop_heads: Vec<StepId>,
    pub fittings: Fittings,
    /// The circles that may not be. Each is a shortest way round from its first step, in the order of the edges.
    pub cycles: Vec<Vec<StepId>>,
    /// The same for circles that the engine runs, and that no run leaves.
    pub endless: Vec<Vec<StepId>>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Standing: u16 {
        /// A fault in the wiring, here or upstream, leaves open what the step was meant to wait for.
        const ADRIFT = 1;
        /// Some link that is meant to make it run leads into it.
        const FED = 1 << 1;
        /// Some link touches it, be that a way back or one across a border.
        const TOUCHED = 1 << 2;
        /// It is attached to other steps, and has no other edge.
        const PART = 1 << 3;
        /// It needs an edge to run, and has none.
        const STRANDED = 1 << 4;
        /// One of its routes or its handler names no step.
        const MISROUTED = 1 << 5;
        /// It lacks an edge that it requires, or its edges could not be read.
        const MISWIRED = 1 << 6;
        /// It is stranded, or only such steps lead to it.
        const CUT_OFF = 1 << 7;
        /// The engine does not build it.
        const UNNEEDED = 1 << 8;
    }
}

impl Wiring {
    pub(super) fn of(workflow: &Workflow) -> Self {
        let (count, edges) = (workflow.model.steps.len(), workflow.edges.all());
        let ids: Vec<EdgeId> = (0..edges.len() as u32).collect();
        let outgoing = Groups::sorted_into(count, &ids, |&edge| edges[edge as usize].from.index());
        let scopes = &workflow.nesting.scopes;
        let order_by = |is_forward: &dyn Fn(EdgeId) -> bool| {
            let sequence = scopes.iter().flat_map(|scope| &scope.steps).chain(&workflow.nesting.notes).copied();
            Order::of(sources(workflow, |id, edge| edge.from != edge.to && is_forward(id)), sequence)
        };
        let may_loop = workflow.semantics().cycles == Cycles::Allow || edges.iter().any(Edge::may_lead_back);
        let (mut order, mut loops) = (order_by(&|_| true), None);
        if may_loop && (!order.is_acyclic || edges.iter().any(|edge| edge.from == edge.to)) {
            let knots = Knots::of(sources(workflow, |_, _| true), &order);
            let leads_back = ways_back::find(workflow, &outgoing, &knots);
            order = order_by(&|edge| !leads_back[edge as usize]);
            loops = Some((knots, leads_back));
        }
        let sizes = scopes.iter().scan(0, |end, scope| {
            *end += scope.steps.len() as u32;
            Some(*end)
        });
        let mut wiring = Self {
            order,
            ancestry: OnceCell::new(),
            scope_starts: [0].into_iter().chain(sizes).collect(),
            fittings: Fittings::of(workflow, &outgoing),
            outgoing,
            loops,
            standings: vec![Standing::empty(); count],
            intended_names: FxHashSet::default(),
            loop_heads: Vec::new(),
            cycles: Vec::new(),
            endless: Vec::new(),
        };
        wiring.note_edges(workflow);
        wiring.note_faults(workflow);
        wiring.note_circles(workflow);
        wiring.note_steps(workflow);
        for step in super::needs::unneeded(workflow, &wiring) {
            wiring.mark(step, Standing::UNNEEDED);
        }
        wiring
    }

    fn mark(&mut self, step: StepId, standing: Standing) {
        self.standings[step.index()] |= standing;
    }

    fn note_edges(&mut self, workflow: &Workflow) {
        let mut attached = Vec::new();
        for (id, edge) in (0..).zip(workflow.edges.all()) {
            self.mark(edge.from, Standing::TOUCHED);
            let feeds = edge.marks.contains(Marks::FEEDS) && !self.leads_back(id);
            self.mark(edge.to, if feeds { Standing::TOUCHED | Standing::FED } else { Standing::TOUCHED });
            if edge.when != When::Always && workflow.port(edge, Side::Out).is_some_and(|port| port.enters_body) {
                self.loop_heads.push(edge.from);
            }
            attached.extend((edge.kind == EdgeKind::Attach).then_some(edge.from));
            if edge.orders() && edge.from == edge.to && !self.leads_back(id) && !self.has(edge.to, Standing::ADRIFT) {
                self.cycles.push(vec![edge.to]);
                self.mark(edge.to, Standing::ADRIFT);
            }
            if edge.orders() && edge.may_lead_back() && !self.are_in_one_loop(edge.from, edge.to) {
                self.fittings.misfits.push((id, Misfit::NeverReturns));
            }
        }
        self.loop_heads.sort_unstable_by_key(|&head| self.order.rank_of(head));
        self.loop_heads.dedup();
        attached.sort_unstable();
        attached.dedup();
        for part in attached {
            let entering = workflow.edges.entering(part).iter();
            if entering
                .chain(self.leaving(workflow, part).map(|(_, edge)| edge))
                .all(|edge| edge.kind == EdgeKind::Attach || edge.marks.contains(Marks::STALE))
            {
                self.mark(part, Standing::PART);
            }
        }
    }

    fn note_faults(&mut self, workflow: &Workflow) {
        for loose in &workflow.edges.loose {
            let role = workflow.link_at(loose.link).role;
            let source = if matches!(role, LinkRole::Steers(_)) && loose.to.is_none() {
                Standing::MISROUTED
            } else {
                Standing::empty()
            };
            loose.from.inspect(|&from| self.mark(from, Standing::TOUCHED | source));
            let target = if role.is_edge() { Standing::FED } else { Standing::empty() };
            loose.to.inspect(|&to| self.mark(to, Standing::TOUCHED | Standing::ADRIFT | target));
        }
        for &(one, other) in &workflow.nesting.duplicates {
            if !workflow.body(workflow.scope_of(one)).ordered {
                self.mark(one, Standing::ADRIFT);
                self.mark(other, Standing::ADRIFT);
            }
        }
        workflow.nesting.misplaced.iter().for_each(|&(step, _)| self.mark(step, Standing::ADRIFT));
        for &(step, side, port) in &self.fittings.unwired_ports {
            let ports = workflow.step(step).ports.iter().map(|ports| &ports.inputs.items()[port as usize]);
            if side == Side::In && !ports.into_iter().any(|port| port.attaches) {
                self.standings[step.index()] |= Standing::ADRIFT | Standing::MISWIRED;
            }
        }
    }

    fn note_circles(&mut self, workflow: &Workflow) {
        if !self.order.is_acyclic {
            let knots = Knots::of(self.order.dependencies.clone(), &self.order);
            self.cycles.extend(knots.all.iter().map(|knot| knots.shortest_cycle(knot)));
            knots.all.iter().flatten().for_each(|&step| self.mark(step, Standing::ADRIFT));
        }
        let Some((knots, _)) = self.loops.as_ref().filter(|_| workflow.semantics().cycles == Cycles::Allow) else {
            return;
        };
        let is_endless = |knot: &[StepId]| knot.iter().all(|&step| !self.may_leave_loop(workflow, step));
        let alone = workflow.edges.all().iter().filter(|edge| edge.orders() && edge.from == edge.to);
        let alone = alone.map(|edge| vec![edge.to]).filter(|step| is_endless(step));
        let mut alone: Vec<_> = alone.filter(|step| !knots.is_in_knot(step[0])).collect();
        alone.dedup();
        let knotted = knots.all.iter().filter(|knot| is_endless(knot)).map(|knot| knots.shortest_cycle(knot));
        self.endless = knotted.chain(alone).collect();
    }

    /// Whether a run can get out of the step's loop here, or end here. A way back that is declared is taken to be bounded.
    fn may_leave_loop(&self, workflow: &Workflow, id: StepId) -> bool {
        let step = workflow.step(id);
        let mut choices: Vec<_> = self.leaving(workflow, id).map(|(_, edge)| edge.when).collect();
        choices.retain(|when| matches!(when, When::Choice(_)));
        choices.sort_unstable();
        choices.dedup();
        // A router that lists no ports may have any that no edge shows.
        let has_idle_choice = step
            .ports
            .as_ref()
            .is_some_and(|ports| choices.len() < ports.choices() || (!choices.is_empty() && ports.choices() == 0));
        has_idle_choice
            || step.has(Traits::DAMAGED | Traits::UNDECLARED | Traits::MAY_FAIL)
            || self.leaving(workflow, id).any(|(_, edge)| match edge.when {
                _ if edge.may_lead_back() || workflow.port(edge, Side::Out).is_some_and(|port| port.enters_body) => {
                    true
                }
                When::Always => false,
                _ => !self.are_in_one_loop(id, edge.to),
            })
    }

    fn note_steps(&mut self, workflow: &Workflow) {
        let are_edges_sound =
            workflow.header().faults.is_empty() && workflow.model.connections.iter().all(|one| one.link.is_some());
        let mut is_any_astray = false;
        for (id, step) in workflow.steps() {
            if !step.intended_names.is_empty() {
                self.intended_names.extend(&step.intended_names);
            }
            if step.has(Traits::WIRING_DAMAGED) {
                self.mark(id, Standing::ADRIFT | Standing::MISWIRED);
            }
            let has_reason = self.has(id, Standing::FED | Standing::PART)
                || step.is(Roles::STARTS)
                || (step.has(Traits::MAY_START) && workflow.starts(workflow.scope_of(id)).binary_search(&id).is_ok())
                || step.has(Traits::NEEDS_NO_EDGE)
                || workflow.nesting.is_misplaced(id);
            if !has_reason
                && are_edges_sound
                && (step.has(Traits::ONLY_PART) || workflow.has_start(workflow.scope_of(id)))
            {
                self.mark(id, Standing::STRANDED | Standing::CUT_OFF);
            }
            is_any_astray |= self.has(id, Standing::ADRIFT | Standing::STRANDED);
        }
        for rank in (0..self.order.steps.len()).take_while(|_| is_any_astray) {
            let step = self.order.steps[rank];
            let mut sources = self.dependencies(step).iter().copied().chain(workflow.container(step));
            if sources.any(|source| self.is_adrift(source)) {
                self.mark(step, Standing::ADRIFT);
            }
            let sources = self.dependencies(step);
            if !sources.is_empty()
                && sources.iter().all(|&source| self.has(source, Standing::CUT_OFF))
                && !self.is_adrift(step)
            {
                self.mark(step, Standing::CUT_OFF);
            }
        }
    }

    #[inline]
    pub fn has(&self, step: StepId, standing: Standing) -> bool {
        self.standings[step.index()].intersects(standing)
    }

    #[inline]
    pub fn is_adrift(&self, step: StepId) -> bool {
        self.has(step, Standing::ADRIFT)
    }

    /// The steps with an edge into this one that is no way back.
    #[inline]
    pub fn dependencies(&self, step: StepId) -> &[StepId] {
        self.order.dependencies_of(step)
    }

    #[inline]
    pub fn waits_for(&self, step: StepId, dependency: StepId) -> bool {
        self.order.waits_for(step, dependency)
    }

    pub fn is_awaited(&self, step: StepId) -> bool {
        self.order.is_awaited(step)
    }

    /// Whether `later` waits for `earlier`, at any distance, in the first round of any loop.
    #[inline]
    pub fn precedes(&self, earlier: StepId, later: StepId) -> bool {
        self.waits_for(later, earlier)
            || self.ancestry.get_or_init(|| Ancestry::of(&self.order)).precedes(&self.order, earlier, later)
    }

    /// The same, or in a later round.
    pub fn leads_to(&self, from: StepId, to: StepId) -> bool {
        self.precedes(from, to) || self.loops.as_ref().is_some_and(|(knots, _)| knots.leads(from, to))
    }

    pub fn has_loops(&self) -> bool {
        self.loops.is_some()
    }

    #[inline]
    pub fn leads_back(&self, edge: EdgeId) -> bool {
        self.loops.as_ref().is_some_and(|(_, leads_back)| leads_back[edge as usize])
    }

    /// The first step of the legal circles that the step lies on, or else the step.
    pub fn loop_of(&self, step: StepId) -> StepId {
        self.loops.as_ref().map_or(step, |(knots, _)| knots.head_of(step))
    }

    pub fn are_in_one_loop(&self, one: StepId, other: StepId) -> bool {
        self.loop_of(one) == self.loop_of(other)
    }

    pub fn leaving<'a>(
        &'a self,
        workflow: &'a Workflow,
        step: StepId,
    ) -> impl Iterator<Item = (EdgeId, &'a Edge)> + Clone {
        self.outgoing.get(step.index()).iter().map(|&edge| (edge, workflow.edges.get(edge)))
    }

    /// A step that could not be read was probably meant to have this name.
    pub fn was_intended(&self, name: Name) -> bool {
        self.intended_names.contains(&name)
    }

    #[inline]
    pub fn rank_of(&self, step: StepId) -> u32 {
        self.order.rank_of(step)
    }

    #[inline]
    pub fn at_rank(&self, rank: u32) -> StepId {
        self.order.steps[rank as usize]
    }

    pub fn ranks_of(&self, scope: ScopeId) -> Range<u32> {
        self.scope_starts[scope.index()]..self.scope_starts[scope.index() + 1]
    }

    pub fn order(&self) -> &[StepId] {
        &self.order.steps
    }
}

/// For each step, the sources of those ordering edges into it that count.
fn sources(workflow: &Workflow, counts: impl Fn(EdgeId, &Edge) -> bool) -> Groups<StepId> {
    let mut groups = Groups::with_capacity(workflow.model.steps.len(), workflow.edges.all().len());
    for step in (0..workflow.model.steps.len() as u32).map(StepId) {
        let mut last = None;
        let counted = workflow.edges.numbered(step).filter(|&(id, edge)| edge.orders() && counts(id, edge));
        groups.push_group(counted.map(|(_, edge)| edge.from).filter(|&source| last.replace(source) != Some(source)));
    }
    groups
}
