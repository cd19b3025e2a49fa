//! The plan of a workflow whose order comes from its edges: its steps in layers.

use crate::analysis::{Standing, Wiring};
use crate::document::Node;
use crate::rules::Context;
use crate::workflow::{EdgeKind, GraphPlan, GraphScope, GraphStep, Input, PlanInput, ScopeId, StepId, Workflow};

impl GraphPlan {
    pub(crate) fn of(&Context { workflow, analysis, .. }: &Context) -> Self {
        let name = workflow.header().name.map_or("", |name| workflow.node(name).spelling()).to_owned();
        Self { name, inputs: inputs(workflow), top: scope(workflow, &analysis.wiring, ScopeId::TOP) }
    }
}

/// Two starts, such as a form and a webhook, may declare the same input.
pub fn inputs(workflow: &Workflow) -> Vec<PlanInput> {
    let (mut seen, all) = (rustc_hash::FxHashSet::default(), workflow.inputs().map(|(_, input)| input));
    let describe = |input: Input| PlanInput {
        name: workflow.spell(input.binding.name).to_owned(),
        r#type: input.type_name,
        required: input.required,
        default: input.default.map(|default| workflow.node(default).to_value()),
    };
    all.filter(|input| seen.insert(input.binding.name)).map(describe).collect()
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
    for &step in workflow.scope(id).steps.iter().filter(|&&step| !wiring.has(step, Standing::PART)) {
        layers[depths[place(step)]].push(id_of(workflow, step));
    }
    GraphScope {
        layers,
        steps: ranks.clone().map(|rank| step(workflow, wiring, wiring.at_rank(rank))).collect(),
        outputs: workflow.body(id).listed().iter().map(|one| workflow.spell(one.name).to_owned()).collect(),
    }
}

fn step(workflow: &Workflow, wiring: &Wiring, id: StepId) -> GraphStep {
    let step = workflow.step(id);
    // What the plan says in its own terms is not repeated. A step's `id` is not always its id: n8n's go by name.
    let is_lifted = |(key, value): &(Node, Node)| match key.spelling() {
        "id" => step.id.is_some_and(|id| id.node == value.id),
        key => matches!(key, "kind" | "depends_on" | "body" | "body_outputs"),
    };
    let fields = workflow.node(step.node).pairs().filter(|pair| !is_lifted(pair));
    let attached = workflow.edges.entering(id).iter().filter(|edge| edge.kind == EdgeKind::Attach);
    GraphStep {
        id: id_of(workflow, id),
        kind: workflow.kind_of(step).to_owned(),
        depends_on: wiring.dependencies(id).iter().map(|&other| id_of(workflow, other)).collect(),
        parts: attached.map(|edge| id_of(workflow, edge.from)).collect(),
        body: workflow.bodies(id).next().map(|body| scope(workflow, wiring, body)),
        fields: fields.map(|(key, value)| (key.spelling().to_owned(), value.to_lossless_value())).collect(),
    }
}

fn id_of(workflow: &Workflow, step: StepId) -> String {
    workflow.id_of(step).unwrap_or_default().to_owned()
}
