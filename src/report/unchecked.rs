//! What could not be checked, so that clean is never taken for unchecked.

use crate::host::Part;
use crate::rules::Context;
use crate::workflow::{Roles, Step, Traits};

const PARTS: [Part; 7] =
    [Part::Tools, Part::Providers, Part::Models, Part::Schemas, Part::Callables, Part::Config, Part::Canvas];

pub(super) fn parts(context: &Context) -> Vec<String> {
    let mut wanted = [false; PARTS.len()];
    context.workflow.model.steps.iter().for_each(|step| note_wanted(step, &mut wanted));
    let absent = PARTS.into_iter().filter(|&part| wanted[part as usize] && !context.environment.knows(part));
    absent.map(|part| part.name().to_owned()).collect()
}

fn note_wanted(step: &Step, wanted: &mut [bool]) {
    wanted[Part::Tools as usize] |= step.toolkit.as_ref().is_some_and(|toolkit| !toolkit.tools.is_empty());
    wanted[Part::Config as usize] |= step.traits.contains(Traits::READS_CONFIG);
    wanted[Part::Canvas as usize] |= step.is(Roles::DRAWN) && step.traits.contains(Traits::HIDES_READS);
    wanted[Part::Callables as usize] |= step.function.is_some();
    if let Some(call) = step.model.as_ref().filter(|call| call.is_made || call.choice.is_some()) {
        wanted[call.registry as usize] = true;
    }
    if let Some((part, _)) = step.schema.as_ref().and_then(|schema| schema.named) {
        wanted[part as usize] = true;
    }
}
