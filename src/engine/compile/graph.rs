//! A graph's plan: its steps in layers.

use super::{GraphPlan, GraphScope, GraphStep};
use crate::analysis::Wiring;
use crate::workflow::{ScopeId, StepId, Workflow};

pub(super) fn plan(workflow: &Workflow, wiring: &Wiring) -> GraphPlan {
    let name = workflow.model.name.map_or("", |name| workflow.node(name).spelling()).to_owned();
    GraphPlan { name, inputs: super::inputs(workflow), top: scope(workflow, wiring, ScopeId::TOP) }
}

fn scope(workflow: &Workflow, wiring: &Wiring, id: ScopeId) -> GraphScope {
    let ranks = wiring.ranks_of(id);
    let place = |step: StepId| (wiring.rank_of(step) - ranks.start) as usize;
    let mut depths: Vec<usize> = Vec::with_capacity(ranks.len());
    for step in ranks.clone().map(|rank| wiring.at_rank(rank)) {
        depths.push(
            wiring
                .dependencies(step)
                .iter()
                .filter_map(|&other| Some(depths.get(place(other))? + 1))
                .max()
                .unwrap_or(0),
        );
    }
    let mut layers = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    for &step in &workflow.scope(id).steps {
        layers[depths[place(step)]].push(id_of(workflow, step));
    }
    GraphScope {
        layers,
        steps: ranks.clone().map(|rank| step(workflow, wiring, wiring.at_rank(rank))).collect(),
        outputs: workflow.scope(id).returns.iter().map(|one| workflow.spell(one.name).to_owned()).collect(),
    }
}

fn step(workflow: &Workflow, wiring: &Wiring, id: StepId) -> GraphStep {
    let step = workflow.step(id);
    let is_lifted = |key: &str| matches!(key, "id" | "kind" | "depends_on" | "body" | "body_outputs");
    let fields = workflow.node(step.node).pairs().filter(|(key, _)| !is_lifted(key.spelling()));
    GraphStep {
        id: id_of(workflow, id),
        kind: workflow.kind_of(step).to_owned(),
        depends_on: wiring.dependencies(id).iter().map(|&other| id_of(workflow, other)).collect(),
        body: step.bodies.first().map(|&body| scope(workflow, wiring, body)),
        fields: fields.map(|(key, value)| (key.spelling().to_owned(), value.to_lossless_value())).collect(),
    }
}

fn id_of(workflow: &Workflow, step: StepId) -> String {
    workflow.id_of(step).unwrap_or_default().to_owned()
}
