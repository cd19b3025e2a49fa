//! Whether an edge that is not there yet would be a fault in itself.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::analysis::{Misfit, Standing, misfit_of};
use crate::base::text::capitalized;
use crate::host::Side;
use crate::workflow::{Borders, Cycles, Edge, EdgeKind, Ids, Traits, Workflow, fill, proposed_edges};

/// The ids of the source's port and of the target's.
pub type PortIds<'p> = [Option<&'p str>; 2];

/// Judges any number of edges, each as the only one to be added.
pub struct Proposals<'c> {
    context: &'c Context<'c>,
    /// The `id` of a written edge that is being moved, and so does not count.
    replaced: Option<&'c str>,
    /// For a step: from each step before it, the next on a shortest way there.
    ways_to: FxHashMap<StepId, Vec<Option<StepId>>>,
}

/// Why the edge cannot even be written down.
pub fn unwritable(workflow: &Workflow, from: StepId, to: StepId) -> Option<String> {
    if [from, to].into_iter().any(|end| workflow.step(end).is(Roles::NOTE)) {
        return Some("A note takes no edges.".to_owned());
    }
    if workflow.body(workflow.scope_of(to)).ordered {
        return Some("These steps run in the order they are written; move one to change it.".to_owned());
    }
    let is_closed = workflow.semantics().ids == Ids::PerScope || workflow.semantics().borders == Borders::Closed;
    let container = workflow.crossed_container(from, to).filter(|_| is_closed)?;
    Some(format!("A connection cannot cross the border of the body of {}.", workflow.title(container)))
}

/// Whether a fix may add the edge. It is quick, and refuses more than [`Proposals`] does.
pub(super) fn is_sound(context: &Context, from: StepId, to: StepId) -> bool {
    let (workflow, wiring) = (context.workflow, context.wiring());
    let is_plain = |edge: &Edge| edge.kind != EdgeKind::Attach && !edge.may_lead_back();
    from != to
        && context.scope_of(from) == context.scope_of(to)
        && unwritable(workflow, from, to).is_none()
        && !context.step(to).has(Traits::WIRING_DAMAGED)
        && !workflow.semantics().edges_state_types
        && wiring.cycles.is_empty()
        && !wiring.waits_for(to, from)
        && !wiring.leads_to(to, from)
        && [from, to].into_iter().all(|end| !wiring.has(end, Standing::PART))
        && !context.analysis.exclude_each_other(from, to)
        && proposed_edges(&workflow.model, &workflow.nesting, [from, to], [None; 2])
            .iter()
            .all(|edge| is_plain(edge) && Proposals::new(context, None).misfit(edge).is_none())
}

impl<'c> Proposals<'c> {
    pub fn new(context: &'c Context<'c>, replaced: Option<&'c str>) -> Self {
        Self { context, replaced, ways_to: FxHashMap::default() }
    }

    /// One plain sentence, if the edge is there already or would be a fault.
    pub fn objection(&mut self, from: StepId, to: StepId, ports: PortIds) -> Option<String> {
        let objection = self.find(from, to, ports)?;
        let (context, words) = (self.context, self.context.words().edges);
        Some(capitalized(&match objection {
            Objection::Unwritable(reason) => reason,
            Objection::Repeat => context.phrase(words.follows_already, from, to),
            Objection::Misfit(edge, misfit) => {
                super::fittings::describe(context, &edge, misfit).1.finding.message.clone()
            }
            Objection::Cycle(edge) if edge.from == edge.to => context.phrase(words.cycle_of_one, from, from),
            Objection::Cycle(edge) => {
                let towards = self.way_to(edge.from);
                let way = std::iter::successors(towards[edge.to.index()], |step| towards[step.index()]);
                let between = way.take_while(|&step| step != edge.from).map(|step| context.workflow.name_of(step));
                let through = Some(listed(between, "and")).filter(|names| !names.is_empty());
                let reason = fill(words.would_cycle, &[&context.title(edge.from), &context.title(edge.to)]);
                format!("{reason}{}.", through.map_or(String::new(), |names| format!(", through {names}")))
            }
        }))
    }

    /// Whether some port of the target takes the edge.
    pub fn can_reach(&mut self, from: StepId, port: Option<&str>, to: StepId) -> bool {
        let listed = self.context.step(to).ports.iter().flat_map(|ports| ports.inputs.names.iter());
        [None].into_iter().chain(listed.skip(1).map(Some)).any(|into| self.find(from, to, [port, into]).is_none())
    }

    fn find(&mut self, from: StepId, to: StepId, ports: PortIds) -> Option<Objection> {
        let workflow = self.context.workflow;
        if let Some(reason) = unwritable(workflow, from, to) {
            return Some(Objection::Unwritable(reason));
        }
        let edges = proposed_edges(&workflow.model, &workflow.nesting, [from, to], ports);
        let lacking = [Side::Out, Side::In].map(|side| edges[0].end(side)).into_iter().find(|(_, port)| port.is_none());
        if let Some((step, _)) = lacking.filter(|_| workflow.semantics().edges_state_types) {
            return Some(Objection::Unwritable(format!("{} has no handle for such an edge.", workflow.title(step))));
        }
        if self.existing(to, Side::In).any(|known| is_same_edge(workflow, known, &edges[0], ports)) {
            return Some(Objection::Repeat);
        }
        let misfit = edges.iter().find_map(|edge| Some(Objection::Misfit(*edge, self.misfit(edge)?)));
        misfit.or_else(|| edges.into_iter().find(|edge| self.closes_cycle(edge)).map(Objection::Cycle))
    }

    fn counts(&self, edge: &Edge) -> bool {
        let workflow = self.context.workflow;
        let id = || workflow.node(workflow.link_at(edge.origin?).node).get("id");
        self.replaced.is_none_or(|replaced| id().is_none_or(|id| id.spelling() != replaced))
    }

    fn existing(&self, step: StepId, side: Side) -> impl Iterator<Item = &'c Edge> {
        let workflow = self.context.workflow;
        let entering = workflow.edges.entering(step).iter().take_while(move |_| side == Side::In);
        let leaving = self.context.wiring().leaving(workflow, step).take_while(move |_| side == Side::Out);
        entering.chain(leaving.map(|(_, edge)| edge)).filter(|edge| !edge.is_lifted() && self.counts(edge))
    }

    fn misfit(&self, edge: &Edge) -> Option<Misfit> {
        let workflow = self.context.workflow;
        let is_full = |&side: &Side| {
            let (most, (step, port)) = (workflow.port(edge, side).and_then(|port| port.max_edges), edge.end(side));
            most.is_some_and(|most| {
                self.existing(step, side).filter(|known| known.end(side).1 == port).count() >= most as usize
            })
        };
        // A way back that goes through further steps is drawn edge by edge, so only one that cannot go on is refused.
        let is_dead_end = edge.orders() && edge.may_lead_back() && workflow.step(edge.to).is(Roles::ENDS);
        let (target, is_part) =
            (workflow.step(edge.to), edge.kind == EdgeKind::Attach || workflow.step(edge.to).has(Traits::ONLY_PART));
        let is_passed_over = match edge.kind {
            EdgeKind::Attach => edge.to_port.is_none() && target.ports.as_ref().is_some_and(|ports| ports.lists_parts),
            _ => {
                is_part
                    || (target.is(Roles::STARTS)
                        && !edge.may_lead_back()
                        && workflow.scope_of(edge.from) == workflow.scope_of(edge.to))
            }
        };
        misfit_of(workflow, edge)
            .or_else(|| [Side::In, Side::Out].into_iter().find(is_full).map(Misfit::OneTooMany))
            .or(is_dead_end.then_some(Misfit::NeverReturns))
            .or(is_passed_over.then_some(if is_part { Misfit::WrongPart } else { Misfit::IntoStart }))
    }

    fn closes_cycle(&mut self, edge: &Edge) -> bool {
        let wiring = self.context.wiring();
        if !edge.orders() || edge.may_lead_back() || self.context.workflow.semantics().cycles == Cycles::Allow {
            return false;
        }
        let is_searched = self.ways_to.contains_key(&edge.from);
        edge.from == edge.to
            || ((is_searched || !wiring.cycles.is_empty() || wiring.leads_to(edge.to, edge.from))
                && self.way_to(edge.from)[edge.to.index()].is_some())
    }

    /// Along edges that are not marked as leading back. This is exact even with cycles.
    fn way_to(&mut self, goal: StepId) -> &[Option<StepId>] {
        if !self.ways_to.contains_key(&goal) {
            let workflow = self.context.workflow;
            let (mut towards, mut queue) = (vec![None; workflow.model.steps.len()], VecDeque::from([goal]));
            while let Some(step) = queue.pop_front() {
                for edge in workflow.edges.entering(step).iter().filter(|edge| edge.orders() && !edge.may_lead_back()) {
                    if edge.from != goal && towards[edge.from.index()].is_none() && self.counts(edge) {
                        towards[edge.from.index()] = Some(step);
                        queue.push_back(edge.from);
                    }
                }
            }
            self.ways_to.insert(goal, towards);
        }
        &self.ways_to[&goal]
    }
}

enum Objection {
    Unwritable(String),
    Repeat,
    Misfit(Edge, Misfit),
    Cycle(Edge),
}

/// Ports that their steps do not list are compared by their ids.
pub fn is_same_edge(workflow: &Workflow, known: &Edge, proposed: &Edge, ids: PortIds) -> bool {
    let is_same_end = |(side, id): (Side, Option<&str>)| {
        let written = || workflow.link_at(known.origin?).end(side).port.map(|port| workflow.spell(port.name));
        known.end(side) == proposed.end(side) && (known.end(side).1.is_some() || written() == id)
    };
    let is_own_edge = known.origin.is_none_or(|link| workflow.link_at(link).role.is_edge());
    is_own_edge && [Side::Out, Side::In].into_iter().zip(ids).all(is_same_end)
}
