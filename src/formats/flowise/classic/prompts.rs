//! A prompt's `{variables}`, and the values that are given for them.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::super::node::NodeLowering;
use super::super::settings::{Described, is_blank};
use crate::base::text::listed;
use crate::rules::{Context, Placed};
use crate::workflow::{Finding, Flaw};

pub const VALUES: &str = "promptValues";

fn texts(kind: &str) -> &'static [&'static str] {
    match kind {
        "promptTemplate" => &["template"],
        "chatPromptTemplate" => &["systemMessagePrompt", "humanMessagePrompt"],
        _ => &[],
    }
}

fn variables(data: Described<'_>) -> BTreeSet<&str> {
    let all = texts(data.name()).iter().filter_map(|name| data.value(name)?.as_str());
    let single = all.flat_map(|text| text.split("{{")).flat_map(|text| text.split('{').skip(1));
    let names = single.filter_map(|rest| Some(rest.split_once('}')?.0));
    names.filter(|name| !name.is_empty() && !name.contains(':')).collect()
}

/// `None` if they are no JSON.
fn values(data: Described) -> Option<Map<String, Value>> {
    let Some(value) = data.value(VALUES).filter(|value| !is_blank(Some(*value))) else { return Some(Map::new()) };
    let parsed = value.as_str().map_or(Some(value.to_value()), |text| serde_json::from_str(text).ok())?;
    Some(if let Value::Object(values) = parsed { values } else { Map::new() })
}

/// Those that are for some variable, as one text. The others are never used.
pub fn used_values(data: Described) -> Option<String> {
    let (variables, values) = (variables(data), values(data).filter(|_| !texts(data.name()).is_empty())?);
    Some(
        values
            .iter()
            .filter(|(name, _)| variables.contains(name.as_str()))
            .map(|(_, value)| value.to_string())
            .collect(),
    )
}

pub fn check_values(node: &mut NodeLowering) {
    let data = node.data;
    if let Some(value) = data.value(VALUES).filter(|_| !texts(data.name()).is_empty() && values(data).is_none()) {
        let finding =
            Finding::new(value.site(), format!("the prompt values of {} are not JSON.", node.title())).about(VALUES);
        node.step
            .refuse_run(Flaw::InvalidField, finding.suggest("Write an object, such as {\"topic\": \"{{question}}\"}."));
    }
}

pub fn unfilled(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    for (id, step) in workflow.steps().filter(|(_, step)| !texts(workflow.kind_of(step)).is_empty()) {
        let mut targets = context.wiring().leaving(workflow, id).map(|(_, edge)| edge.to);
        let is_chain = |&target: &_| {
            workflow.kind_of(context.step(target)) == "llmChain" && !context.analysis.is_parked(workflow, target)
        };
        let data = Described::of(context.node(step.node));
        let Some((chain, values)) = targets.find(is_chain).zip(values(data)) else { continue };
        let lacking: Vec<_> =
            variables(data).into_iter().filter(|name| values.get(*name).is_none_or(Value::is_null)).collect();
        if lacking.len() > 1 {
            let place = data.value(VALUES).unwrap_or(context.heading(id));
            let message =
                format!("{} has no values for {}.", context.title(id), listed(lacking.iter().copied(), "and"));
            let finding = Finding::new(place.site(), message).about(lacking[0]);
            let finding = finding
                .detail(format!("{} fills one variable with the question, and fails on more", context.title(chain)));
            found.push((
                Some(id),
                finding.suggest("Give them under Format Prompt Values. For a literal brace, write it twice."),
            ));
        }
    }
}
