//! The inputs as a run gets them.

use serde_json::Value;

use super::{Object, RunError, python};
use crate::base::text::quoted;
use crate::engine::Submission;
use crate::engine::gate::Refusal;
use crate::formats::Format;
use crate::formats::common::plan;
use crate::report::Extent;
use crate::schema::{Kinds, coerce};
use crate::settings::Options;
use crate::workflow::{PlanInput, ScopeId, Space, Stage, Traits, Workflow};

/// Coerces what a caller gave, and applies defaults. The workflow need only load.
pub fn coerce_inputs(workflow: &str, inputs: &Value, options: &Options) -> Result<Object, RunError> {
    let submission = Submission::of(workflow.to_owned(), options);
    let (report, failure) = submission.verdict(options, Extent::Whole);
    let Some(judged) = submission.judged().filter(|_| failure != Some(Stage::Parse)) else {
        return Err(RunError::Refused(Box::new(Refusal { stage: Stage::Parse, report })));
    };
    match judged.format {
        Format::Blocks => for_blocks(&plan::inputs(&judged.workflow), inputs),
        _ => for_graph(&judged.workflow, inputs),
    }
}

pub(super) fn for_blocks(declared: &[PlanInput], inputs: &Value) -> Result<Object, RunError> {
    let mut coerced = if inputs.is_null() { Object::new() } else { as_object(inputs)?.clone() };
    let mut faults = Vec::new();
    for input in declared {
        match coerced.get(&input.name).or(input.default.as_ref()) {
            None | Some(Value::Null) => faults.extend(input.required.then(|| missing(input))),
            Some(value) => match Kinds::named(&input.r#type).and_then(|kinds| coerce(value, kinds)) {
                Some(value) => drop(coerced.insert(input.name.clone(), value)),
                None => faults.push(refused(input, value)),
            },
        }
    }
    conclude(coerced, faults)
}

fn for_graph(workflow: &Workflow, inputs: &Value) -> Result<Object, RunError> {
    let top = || workflow.scope(ScopeId::TOP).steps.iter().map(|&id| workflow.step(id));
    let answers = top().flat_map(|step| &step.bindings).filter(|binding| binding.space == Space::Answer);
    let keys: Vec<_> = answers.map(|answer| workflow.spell(answer.name)).collect();
    let declared = plan::inputs(workflow);
    if declared.is_empty() && !inputs.is_object() {
        let key = if let [only] = keys.as_slice() { only } else { "query" };
        return Ok(Object::from_iter([(key.to_owned(), inputs.clone())]));
    }
    let given = as_object(inputs)?;
    let kept = given.iter().filter(|(name, _)| declared.is_empty() || keys.contains(&name.as_str()));
    let mut coerced: Object = kept.map(|(name, value)| (name.clone(), value.clone())).collect();
    let asks_later = top().any(|step| step.traits.contains(Traits::COLLECTS_INPUTS));
    let mut faults = Vec::new();
    for input in &declared {
        match given.get(&input.name).map(|value| python::coerce(value, &input.r#type).ok_or(value)) {
            None => faults.extend((input.required && !asks_later).then(|| missing(input))),
            Some(Ok(value)) => drop(coerced.insert(input.name.clone(), value)),
            Some(Err(value)) => faults.push(refused(input, value)),
        }
    }
    conclude(coerced, faults)
}

fn as_object(inputs: &Value) -> Result<&Object, RunError> {
    inputs
        .as_object()
        .ok_or_else(|| RunError::Inputs(format!("The inputs must be an object, not {}.", Kinds::of(inputs).describe())))
}

fn missing(input: &PlanInput) -> String {
    format!("{} is required", quoted(&input.name))
}

/// The value is not quoted, since it may be a secret.
fn refused(input: &PlanInput, value: &Value) -> String {
    format!("{} is {} that cannot be taken as `{}`", quoted(&input.name), Kinds::of(value).describe(), input.r#type)
}

fn conclude(coerced: Object, faults: Vec<String>) -> Result<Object, RunError> {
    if faults.is_empty() {
        Ok(coerced)
    } else {
        Err(RunError::Inputs(format!("The inputs are not valid: {}.", faults.join("; "))))
    }
}
