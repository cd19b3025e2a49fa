//! Whether each edge suits its two ends, and each port has the edges that it needs.

use crate::host::{Port, Side, When};
use crate::workflow::{Edge, EdgeId, EdgeKind, Groups, Join, Looseness, Marks, Roles, StepId, Workflow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Its two ports share no type.
    Types,
    /// It leaves by a port that is gone.
    Stale,
    /// It is drawn from a branch, and is taken whichever is chosen.
    Unconditional,
    /// Its source is no part of that sort, or its target takes none.
    WrongPart,
    IntoStart,
    AfterEnd,
    /// It takes a failure to a step that ends the run.
    FailureIntoEnd,
    /// The port on this side has all the edges that it may have without it.
    OneTooMany(Side),
    /// It is meant to lead back, and nothing after it does.
    NeverReturns,
}

#[derive(Clone, Debug, Default)]
pub struct Fittings {
    pub misfits: Vec<(EdgeId, Misfit)>,
    /// The required ports that have no edge.
    pub unwired_ports: Vec<(StepId, Side, u32)>,
}

/// What is wrong with the edge, whatever other edges there are.
#[inline]
pub fn misfit_of(workflow: &Workflow, edge: &Edge) -> Option<Misfit> {
    let (source, target) = (workflow.step(edge.from), workflow.step(edge.to));
    let share_no_type = |(out, into): (&Port, &Port)| {
        !out.types.is_empty() && !into.types.is_empty() && !out.types.iter().any(|name| into.types.contains(name))
    };
    let has_types = edge.kind != EdgeKind::Control
        && !edge.is_lifted()
        && (edge.origin.is_none() || !workflow.semantics().edges_state_types);
    let is_flow = edge.kind != EdgeKind::Attach && workflow.scope_of(edge.from) == workflow.scope_of(edge.to);
    Some(match edge.when {
        _ if has_types
            && workflow.port(edge, Side::Out).zip(workflow.port(edge, Side::In)).is_some_and(share_no_type) =>
        {
            Misfit::Types
        }
        _ if edge.marks & (Marks::STALE | Marks::LIFTED) == Marks::STALE => Misfit::Stale,
        _ if edge.marks & (Marks::UNCONDITIONAL | Marks::LIFTED) == Marks::UNCONDITIONAL => Misfit::Unconditional,
        _ if edge.kind == EdgeKind::Attach
            && edge.from_port.is_none()
            && source.ports.as_ref().is_some_and(|ports| ports.lists_parts) =>
        {
            Misfit::WrongPart
        }
        _ if !is_flow || edge.may_lead_back() => return None,
        _ if target.is(Roles::STARTS) && workflow.semantics().refuses_edges_into_starts => Misfit::IntoStart,
        When::Failure if target.join == Join::Skipping && target.is(Roles::ENDS) => Misfit::FailureIntoEnd,
        When::Always if source.is(Roles::ENDS) && edge.from != edge.to => Misfit::AfterEnd,
        _ => return None,
    })
}

impl Fittings {
    pub(super) fn of(workflow: &Workflow, outgoing: &Groups<EdgeId>) -> Self {
        let mut fittings = Self::default();
        let misfits = (0..).zip(workflow.edges.all()).filter_map(|(id, edge)| Some((id, misfit_of(workflow, edge)?)));
        fittings.misfits.extend(misfits);
        let mut counts = Vec::new();
        for (id, step) in workflow.steps() {
            let Some(ports) = &step.ports else { continue };
            for side in [Side::In, Side::Out].into_iter().filter(|&side| ports.is_counted(side)) {
                counts.clear();
                counts.resize(ports.on(side).items().len(), Vec::new());
                let entering = workflow.edges.numbered(id).map(|(edge, _)| edge).filter(|_| side == Side::In);
                let leaving = outgoing.get(id.index()).iter().copied().filter(|_| side == Side::Out);
                for edge in entering.chain(leaving).filter(|&edge| !workflow.edges.get(edge).is_lifted()) {
                    workflow.edges.get(edge).end(side).1.inspect(|&port| counts[port as usize].push(edge));
                }
                for ((place, port), edges) in (0..).zip(ports.on(side).items()).zip(&mut counts) {
                    fittings.count(workflow, (id, side, place), port, edges);
                }
            }
        }
        fittings.excuse_loose_ends(workflow);
        fittings
    }

    fn count(&mut self, workflow: &Workflow, place: (StepId, Side, u32), port: &Port, edges: &mut [EdgeId]) {
        if port.is_required && edges.is_empty() {
            self.unwired_ports.push(place);
        }
        if let Some(most) = port.max_edges.map(|most| most as usize).filter(|&most| edges.len() > most) {
            edges.sort_by_key(|&edge| workflow.edges.get(edge).origin.map(|link| link.index));
            self.misfits.push((edges[most], Misfit::OneTooMany(place.1)));
        }
    }

    /// A port whose edge leads nowhere has that one fault.
    fn excuse_loose_ends(&mut self, workflow: &Workflow) {
        if self.unwired_ports.is_empty() {
            return;
        }
        let wired = workflow.edges.loose.iter().filter_map(|loose| {
            let Looseness::Unknown(lost) = loose.why else { return None };
            let (step, side) = if lost == Side::In { (loose.from?, Side::Out) } else { (loose.to?, Side::In) };
            let id = workflow.link_at(loose.link).end(side).port.map(|port| workflow.spell(port.name));
            Some((step, side, workflow.step(step).ports.as_ref()?.find(side, id)?))
        });
        let wired: rustc_hash::FxHashSet<_> = wired.collect();
        self.unwired_ports.retain(|port| !wired.contains(port));
    }
}
