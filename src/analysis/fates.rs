//! Works out in which runs each step starts, succeeds and fails, and each edge is taken.
//!
//! A failure that nothing handles stops everything downstream, so no reader ever meets one, and it is left out.

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::diagram::{Diagram, RunSet};
use super::{Standing, Wiring};
use crate::host::When;
use crate::workflow::{
    Atom, Edge, EdgeId, EdgeKind, Entered, Join, Marks, Router, ScopeId, Step, StepId, Test, Traits, Workflow,
};

/// The atoms of one router that are compared with each other.
const COMPARED_ATOMS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fate {
    pub starts: RunSet,
    pub succeeds: RunSet,
    pub fails: RunSet,
}

pub(super) struct Fates<'a> {
    workflow: &'a Workflow,
    wiring: &'a Wiring,
    choices: Choices,
    steps: Vec<Fate>,
    /// By edge, for those that are not always taken.
    taken: Vec<RunSet>,
    /// By a loop's first step: how many of its steps have a choice that leaves it.
    exits: FxHashMap<StepId, usize>,
    /// For the steps that join by router: the one that each counts for.
    routers: FxHashMap<StepId, StepId>,
}

impl<'a> Fates<'a> {
    pub fn of(workflow: &'a Workflow, wiring: &'a Wiring) -> (Choices, Vec<Fate>) {
        let unknown = Fate { starts: RunSet::UNKNOWN, succeeds: RunSet::UNKNOWN, fails: RunSet::NEVER };
        let mut fates = Self {
            workflow,
            wiring,
            choices: Choices::new(),
            steps: vec![unknown; workflow.model.steps.len()],
            taken: vec![RunSet::UNKNOWN; workflow.edges.all().len()],
            exits: FxHashMap::default(),
            routers: FxHashMap::default(),
        };
        for (id, _) in workflow.steps().take_while(|_| wiring.has_loops()) {
            let mut leaving = wiring.leaving(workflow, id);
            if leaving.any(|(_, edge)| edge.when != When::Always && !wiring.are_in_one_loop(id, edge.to)) {
                *fates.exits.entry(wiring.loop_of(id)).or_default() += 1;
            }
        }
        fates.scope(ScopeId::TOP, RunSet::ALWAYS);
        (fates.choices, fates.steps)
    }

    fn scope(&mut self, scope: ScopeId, entered: RunSet) {
        let mut shares = self.share_among_starts(scope, entered);
        for id in self.wiring.ranks_of(scope).map(|rank| self.wiring.at_rank(rank)) {
            let step = self.workflow.step(id);
            let entered = if shares.is_empty() { entered } else { shares.remove(&id).unwrap_or(entered) };
            if step.join == Join::ByRouter {
                self.note_router(id, step);
            }
            let starts = self.starts(id, step, entered);
            let (succeeds, fails) = match step.traits {
                traits if traits.contains(Traits::MAY_FAIL) => self.choices.split(starts, id, &[]),
                traits if traits.contains(Traits::DAMAGED) => (starts, RunSet::UNKNOWN),
                _ => (starts, RunSet::NEVER),
            };
            self.steps[id.index()] = Fate { starts, succeeds, fails };
            if self.wiring.has(id, Standing::MISROUTED) || (step.is_damaged() && step.router().is_some()) {
                // It is open who was meant to run after it.
                self.steps[id.index()].starts = RunSet::UNKNOWN;
                self.steps[id.index()].succeeds = if step.has(Traits::MAY_FAIL) { RunSet::UNKNOWN } else { succeeds };
            } else if step.gate.is_some() || step.ports.is_some() {
                self.choose(id, step);
            }
            let mut rest = starts;
            for (body, scope) in step.bodies.iter().zip(self.workflow.bodies(id)) {
                let entered;
                (entered, rest) = match body.entered {
                    Entered::Always => (starts, rest),
                    Entered::Sometimes => self.choices.split(rest, id, &[]),
                    Entered::Otherwise => (rest, RunSet::NEVER),
                };
                self.scope(scope, entered);
            }
        }
    }

    /// Where runs begin at one start only: those of each.
    fn share_among_starts(&mut self, scope: ScopeId, mut rest: RunSet) -> FxHashMap<StepId, RunSet> {
        let (workflow, mut shares) = (self.workflow, FxHashMap::default());
        let mut starts =
            workflow.starts(scope).iter().copied().take_while(|_| workflow.semantics().starts_exclude).peekable();
        while let Some(start) = starts.next() {
            let own;
            (own, rest) =
                if starts.peek().is_some() { self.choices.split(rest, start, &[]) } else { (rest, RunSet::NEVER) };
            shares.insert(start, own);
        }
        shares
    }

    #[inline]
    fn taking(&self, id: EdgeId, edge: &Edge) -> RunSet {
        match edge.when {
            When::Always => self.steps[edge.from.index()].succeeds,
            When::Failure => self.steps[edge.from.index()].fails,
            When::Choice(_) | When::Independent(_) => self.taken[id as usize],
        }
    }

    fn starts(&mut self, id: StepId, step: &Step, entered: RunSet) -> RunSet {
        let starts = match step.join {
            // A part's reads are judged in its owner's place.
            _ if self.wiring.has(id, Standing::ADRIFT | Standing::PART) => return RunSet::UNKNOWN,
            _ if self.wiring.has(id, Standing::STRANDED) => return RunSet::NEVER,
            _ if self.wiring.dependencies(id).is_empty() => entered,
            Join::AnyEdge | Join::AnyOnceSettled => {
                self.forward(id).fold(RunSet::NEVER, |runs, edge| self.add(Diagram::or, runs, edge))
            }
            Join::AllEdges => self.all_of(id, |_, edge| (edge.from, edge.when)),
            Join::AllPorts => self.all_of(id, Workflow::target_port_of),
            Join::ByRouter => self.by_router(id),
            Join::Skipping => self.unless_skipped(id),
        };
        let allowed = match step.guard() {
            _ if step.is_disabled() => RunSet::NEVER,
            Some(guard) => self.choices.holding(&guard.test, id),
            None => return starts,
        };
        self.choices.diagram.and(starts, allowed)
    }

    /// The edges by which a run first reaches the step, by source.
    fn forward(&self, step: StepId) -> impl Iterator<Item = (EdgeId, &'a Edge)> + use<'a> {
        let wiring = self.wiring;
        self.workflow.edges.numbered(step).filter(move |&(id, edge)| edge.orders() && !wiring.leads_back(id))
    }

    #[inline]
    fn add(
        &mut self,
        join: fn(&mut Diagram, RunSet, RunSet) -> RunSet,
        runs: RunSet,
        (id, edge): (EdgeId, &Edge),
    ) -> RunSet {
        let taken = self.taking(id, edge);
        join(&mut self.choices.diagram, runs, taken)
    }

    /// The runs that take an edge of each group.
    fn all_of<Group: Ord>(&mut self, step: StepId, group_of: impl Fn(&Workflow, &Edge) -> Group) -> RunSet {
        let workflow = self.workflow;
        let group = |edge: &Edge| group_of(workflow, edge);
        let mut edges: Vec<_> = self.forward(step).collect();
        edges.sort_by_key(|(_, edge)| group(edge));
        let mut runs = RunSet::ALWAYS;
        for alike in edges.chunk_by(|(_, one), (_, other)| group(one) == group(other)) {
            let any = alike.iter().fold(RunSet::NEVER, |runs, &edge| self.add(Diagram::or, runs, edge));
            runs = self.choices.diagram.and(runs, any);
        }
        // Branches that exclude each other in one round can both be taken in several.
        let may_repeat = edges.iter().any(|(_, edge)| self.wiring.leads_to(edge.from, edge.from));
        if runs == RunSet::NEVER && may_repeat { RunSet::UNKNOWN } else { runs }
    }

    fn note_router(&mut self, id: StepId, step: &Step) {
        let drawn = self.forward(id).filter(|(_, edge)| !edge.may_lead_back());
        let first = drawn.min_by_key(|(_, edge)| edge.origin.map(|link| link.index));
        let above = || self.routers.get(&first?.1.from).copied();
        let router = step.ports.as_ref().filter(|ports| ports.choices() > 0).map(|_| id).or_else(above);
        self.routers.extend(router.map(|router| (id, router)));
    }

    fn by_router(&mut self, step: StepId) -> RunSet {
        let (jumps, drawn): (Vec<_>, Vec<_>) = self.forward(step).partition(|(_, edge)| edge.may_lead_back());
        let (mut groups, mut sources) = (std::collections::BTreeMap::new(), 0);
        for edges in drawn.chunk_by(|(_, one), (_, other)| one.from == other.from) {
            // A branch that is not taken switches its target off, whatever else leads there from that router.
            let mut taken = RunSet::ALWAYS;
            edges.iter().for_each(|&edge| taken = self.add(Diagram::and, taken, edge));
            let group =
                groups.entry(*self.routers.get(&edges[0].1.from).unwrap_or(&edges[0].1.from)).or_insert(RunSet::NEVER);
            (*group, sources) = (self.choices.diagram.or(*group, taken), sources + 1);
        }
        let runs =
            groups.into_values().reduce(|runs, group| self.choices.diagram.and(runs, group)).unwrap_or(RunSet::NEVER);
        // A wait outlasts a round.
        let may_repeat = sources > 1 && drawn.iter().any(|(_, edge)| self.wiring.leads_to(edge.from, edge.from));
        let runs = if runs == RunSet::NEVER && may_repeat { RunSet::UNKNOWN } else { runs };
        jumps.into_iter().fold(runs, |runs, edge| self.add(Diagram::or, runs, edge))
    }

    fn unless_skipped(&mut self, step: StepId) -> RunSet {
        let (mut fed, mut skipped) = (RunSet::NEVER, RunSet::NEVER);
        let (mut not_needed, mut needed) = (RunSet::NEVER, RunSet::NEVER);
        let mut first = self.workflow.edges.numbered(step).next().map_or(0, |(id, _)| id as usize);
        for edges in self.workflow.edges.entering(step).chunk_by(|one, other| one.from == other.from) {
            let (source, taken) = (self.steps[edges[0].from.index()], &self.taken[first..first + edges.len()]);
            let diagram = &mut self.choices.diagram;
            first += edges.len();
            fed = diagram.or(fed, source.starts);
            if edges.iter().any(|edge| edge.when == When::Failure) {
                not_needed = diagram.or(not_needed, source.succeeds);
                needed = diagram.or(needed, source.fails);
            } else if source.starts != source.succeeds {
                skipped = diagram.or(skipped, source.fails);
            }
            let mut routes =
                edges.iter().zip(taken).filter(|(edge, _)| matches!(edge.when, When::Choice(_))).peekable();
            if routes.peek().is_some() {
                let elsewhere = routes.fold(source.succeeds, |runs, (_, &taken)| diagram.without(runs, taken));
                skipped = diagram.or(skipped, elsewhere);
            }
        }
        let diagram = &mut self.choices.diagram;
        let idle_handler = diagram.without(not_needed, needed);
        [skipped, idle_handler].into_iter().fold(fed, |runs, skipped| diagram.without(runs, skipped))
    }

    /// Settles the edges out of a step that only some of its runs take.
    fn choose(&mut self, id: StepId, step: &Step) {
        let is_open =
            |edge: &Edge| matches!(edge.when, When::Choice(_) | When::Independent(_)) && edge.kind != EdgeKind::Attach;
        let mut edges: Vec<_> = self.wiring.leaving(self.workflow, id).filter(|(_, edge)| is_open(edge)).collect();
        for (stale, _) in edges.extract_if(.., |(_, edge)| edge.marks.contains(Marks::STALE)) {
            self.taken[stale as usize] = RunSet::NEVER;
        }
        if edges.is_empty() {
            return;
        }
        edges.sort_by_key(|(_, edge)| edge.when);
        let (choices, independent) =
            edges.split_at(edges.partition_point(|(_, edge)| matches!(edge.when, When::Choice(_))));
        for port in independent.chunk_by(|(_, one), (_, other)| one.when == other.when) {
            self.share_out(id, &[port], &[], true);
        }
        let mut ports: Vec<Port> = choices.chunk_by(|(_, one), (_, other)| one.when == other.when).collect();
        if let Some(router) = step.router() {
            return self.route(id, router, ports);
        }
        let is_listed_and_onward =
            |port: &&Port| self.workflow.port(port[0].1, crate::host::Side::Out).is_some_and(|port| !port.leads_back);
        let may_pass =
            step.ports.as_ref().is_some_and(|all| ports.iter().filter(is_listed_and_onward).count() < all.choices());
        // What only leads back is no choice, since another must be made in the end.
        ports.retain(|port| !port.iter().all(|&(edge, _)| self.wiring.leads_back(edge)));
        // So too for a longer way round, if this is the loop's only way out.
        if self.exits.get(&self.wiring.loop_of(id)) == Some(&1) {
            let stays = |port: &Port| port.iter().all(|(_, edge)| self.wiring.are_in_one_loop(id, edge.to));
            let (staying, leaving): (Vec<_>, Vec<_>) = ports.iter().copied().partition(stays);
            if !leaving.is_empty() {
                self.share_out(id, &staying, &[], true);
                ports = leaving;
            }
        }
        self.share_out(id, &ports, &[], may_pass);
    }

    fn route(&mut self, id: StepId, router: &Router, mut ports: Vec<Port>) {
        let tests = || router.arms.iter().filter_map(|arm| arm.test.as_ref());
        let atoms: Vec<_> = tests().flat_map(Test::atoms).collect();
        let reachable = router.reachable_arms();
        let late = ports.split_off(ports.partition_point(|port| port[0].1.when < When::Choice(reachable as u32)));
        late.into_iter().flatten().for_each(|&(edge, _)| self.taken[edge as usize] = RunSet::NEVER);
        let may_pass = ports.len() < reachable
            || router.may_pass && {
                let uncovered = self.choices.holding(&Test::Not(Box::new(Test::Any(tests().cloned().collect()))), id);
                self.choices.is_possible(uncovered, None) == Some(true) && !may_cover(&atoms)
            };
        self.share_out(id, &ports, &atoms, may_pass);
    }

    /// Gives each run in which the step succeeds to one of the ports, or perhaps to none.
    fn share_out(&mut self, id: StepId, ports: &[Port], atoms: &[&Atom], may_pass: bool) {
        let mut undecided = RunSet::ALWAYS;
        for (place, port) in (1..).zip(ports) {
            let chosen;
            (chosen, undecided) = match place == ports.len() && !may_pass {
                true => (undecided, RunSet::NEVER),
                false => self.choices.split(undecided, id, atoms),
            };
            let taken = self.choices.diagram.and(self.steps[id.index()].succeeds, chosen);
            port.iter().for_each(|&(edge, _)| self.taken[edge as usize] = taken);
        }
    }
}

/// Edges out of one step that are taken together.
type Port<'p, 'w> = &'p [(EdgeId, &'w Edge)];

/// Cases such as `n < 5` and `n > 4` may leave nothing over.
fn may_cover(atoms: &[&Atom]) -> bool {
    let related = |one: &Atom, other: &Atom| {
        !one.relation.is_understood_with(other.relation)
            && one.subjects.iter().any(|path| other.subjects.contains(path))
    };
    atoms
        .iter()
        .take(COMPARED_ATOMS)
        .enumerate()
        .any(|(index, atom)| atoms[..index].iter().any(|other| related(atom, other)))
}
