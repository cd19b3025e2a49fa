//! What the edges into a step carry.

use super::{Analysis, BindingId};
use crate::host::Side;
use crate::schema::Type;
use crate::workflow::{Marks, Source, StepId, Workflow};

impl Analysis {
    /// An object with the fields of all its sources that can run. It is unknown if any one of them is.
    pub fn incoming_type(&self, workflow: &Workflow, step: StepId) -> Type {
        let edges =
            workflow.edges.numbered(step).filter(|(_, edge)| edge.orders() && !edge.marks.contains(Marks::STALE));
        Type::pooled(edges.filter(|(_, edge)| !self.never_starts(edge.from)).map(|(id, edge)| {
            let is_opaque = workflow.port(edge, Side::Out).is_some_and(|port| port.is_opaque);
            // A later step's type may follow from this one's.
            let is_settled = self.wiring.rank_of(edge.from) < self.wiring.rank_of(step) && !self.wiring.leads_back(id);
            match workflow.step(edge.from).carried().filter(|_| !is_opaque) {
                Some((index, binding)) if is_settled || matches!(binding.source, Source::Known(_)) => {
                    self.type_of(BindingId::of_step(edge.from, index), binding)
                }
                _ => Type::Unknown,
            }
        }))
    }
}
