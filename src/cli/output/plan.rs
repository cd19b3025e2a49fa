//! An execution plan for a person: the steps in running order, without their texts.

use crate::{Action, Block, GraphScope, Plan, PlanInput};
use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE;

use crate::cli::output::terminal::printable;
use crate::workflow::PlanSteps;

pub fn render(name: &str, plan: &Plan) -> String {
    let mut lines = Vec::new();
    match plan.content() {
        PlanSteps::Layers(graph) => {
            lines.extend(inputs(&graph.inputs));
            add_scope(&mut lines, &graph.top, "");
        }
        PlanSteps::Blocks(blocks) => {
            lines.extend(inputs(&blocks.inputs));
            add_blocks(&mut lines, &blocks.steps, "");
        }
    }
    let bold = DEFAULT_EMPHASIS_STYLE;
    let lines: String = lines.iter().map(|line| format!("\n  {}", printable(line))).collect();
    format!("{bold}{}{bold:#}{lines}", printable(name))
}

fn inputs(inputs: &[PlanInput]) -> Option<String> {
    let describe = |input: &PlanInput| {
        format!("{} ({}{})", input.name, input.r#type, if input.required { "" } else { ", optional" })
    };
    listed("inputs: ", &inputs.iter().map(describe).collect::<Vec<_>>())
}

/// The steps of a layer share its number.
fn add_scope(lines: &mut Vec<String>, scope: &GraphScope, indent: &str) {
    let steps: rustc_hash::FxHashMap<_, _> = scope.steps.iter().map(|step| (&step.id, step)).collect();
    for (number, layer) in (1..).zip(&scope.layers) {
        for step in layer.iter().filter_map(|id| steps.get(id)) {
            let after = listed(" after ", &step.depends_on).unwrap_or_default();
            lines.push(format!("{indent}{number}. {} ({}){after}", step.id, step.kind));
            if let Some(body) = &step.body {
                add_scope(lines, body, &format!("{indent}   "));
            }
        }
    }
    lines.extend(listed(&format!("{indent}outputs: "), &scope.outputs));
}

fn add_blocks(lines: &mut Vec<String>, blocks: &[Block], indent: &str) {
    for (number, block) in (1..).zip(blocks) {
        let (kind, branches) = match &block.action {
            Action::Tool { tool, .. } => (format!("tool {tool}"), vec![]),
            Action::Llm { model, .. } => (format!("llm {model}"), vec![]),
            Action::If { then, r#else, .. } => ("if".to_owned(), vec![("then", then), ("else", r#else)]),
            Action::ForEach { body, .. } => ("for_each".to_owned(), vec![("body", body)]),
            _ => ("task".to_owned(), vec![]),
        };
        let out = block.out.as_ref().map(|name| format!(" into {name}")).unwrap_or_default();
        lines.push(format!("{indent}{number}. {} ({kind}){out}", block.id));
        for (label, branch) in branches.into_iter().filter(|(_, branch)| !branch.is_empty()) {
            lines.push(format!("{indent}   {label}:"));
            add_blocks(lines, branch, &format!("{indent}     "));
        }
    }
}

fn listed(label: &str, names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{label}{}", names.join(", ")))
}
