//! The record of a block's latest call. Traces go to logs and dashboards, so they hold no credential.

use serde_json::{Value, json};

use super::program::Instruction;
use super::{Context, templates};
use crate::base::text::secrets::{Masker, gather, starred};
use crate::workflow::Action;

/// Masks the credentials that one call was given, since its result may repeat them.
pub(super) fn masker_of(instruction: &Instruction, inputs: &Value, context: &Context) -> Masker {
    let mut found = Vec::new();
    gather(inputs, false, &mut found);
    instruction.secret_parameters.iter().for_each(|name| gather(&inputs[name], true, &mut found));
    match &instruction.block.action {
        Action::Tool { arguments, .. } => templates::gather_credentials(arguments, context, &mut found),
        Action::Llm { arguments, prompt, .. } => {
            templates::gather_credentials(arguments, context, &mut found);
            templates::gather_credentials(&prompt.as_str().into(), context, &mut found);
        }
        _ => {}
    }
    Masker::seeking(&found)
}

pub(super) fn trace(
    instruction: &Instruction,
    inputs: &Value,
    output: &Value,
    masker: &Masker,
    timestamp: Option<&str>,
) -> Value {
    let block = &instruction.block;
    let mut inputs = masker.value(inputs);
    for name in &instruction.secret_parameters {
        inputs.get_mut(name).into_iter().for_each(|secret| *secret = starred(secret));
    }
    json!({
        "node_id": block.id,
        "node_type": if matches!(block.action, Action::Llm { .. }) { "llm" } else { "tool" },
        "inputs": inputs,
        "output": masker.value(output),
        "output_key": block.out,
        "timestamp": timestamp,
    })
}
