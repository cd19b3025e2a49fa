//! Lists what could not be checked, so that nobody takes a report with no issues for a complete check.

use std::collections::BTreeMap;

use super::{BlindSpot, masked};
use crate::host::Part;
use crate::rules::{Context, Ledger};
use crate::workflow::{Step, Traits};

const PARTS: [Part; 8] = [
    Part::Tools,
    Part::Providers,
    Part::Models,
    Part::Schemas,
    Part::Callables,
    Part::Config,
    Part::Canvas,
    Part::NodeTypes,
];

/// The absent parts of the environment come first, and then the rest by name.
pub(crate) fn blind_spots(context: &Context, findings: &Ledger) -> Vec<BlindSpot> {
    let mut wanted_by = [0; PARTS.len()];
    for step in &context.workflow.model.steps {
        wanted_by.iter_mut().zip(parts_wanted(step)).for_each(|(count, is_wanted)| *count += usize::from(is_wanted));
    }
    let absent =
        PARTS.into_iter().zip(wanted_by).filter(|&(part, steps)| steps > 0 && !context.environment.knows(part));
    let absent = absent.map(|(part, steps)| BlindSpot {
        name: part.name().to_owned(),
        message: lacking(part),
        steps,
        needs_environment: true,
    });
    let mut others = BTreeMap::new();
    for raised in findings.all().filter(|raised| raised.finding.is_blind_spot) {
        let name = raised.finding.subject.as_deref().unwrap_or_default();
        others.entry(name).or_insert((&raised.finding.message, Vec::new())).1.extend(raised.step);
    }
    let others = others.into_iter().map(|(name, (message, mut steps))| {
        steps.sort_unstable();
        steps.dedup();
        BlindSpot { name: masked(name), message: masked(message), steps: steps.len(), needs_environment: false }
    });
    absent.chain(others).collect()
}

fn lacking(part: Part) -> String {
    match part {
        Part::Config => "The environment has no schema of the run's config.".to_owned(),
        Part::Canvas => "The environment does not say what the canvas's node types are.".to_owned(),
        Part::NodeTypes => "The environment does not describe the node types, so their required parameters and credentials are not known.".to_owned(),
        _ => format!("The environment does not list all the {} that exist.", part.name()),
    }
}

fn parts_wanted(step: &Step) -> [bool; PARTS.len()] {
    let mut wanted = [false; PARTS.len()];
    wanted[Part::Tools as usize] = step.toolkit.as_ref().is_some_and(|toolkit| !toolkit.tools.is_empty());
    wanted[Part::Config as usize] = step.has(Traits::READS_CONFIG);
    step.described_by.inspect(|&part| wanted[part as usize] = true);
    wanted[Part::Callables as usize] = step.function.is_some();
    if let Some(call) = step.model.as_ref().filter(|call| call.is_made || call.choice.is_some()) {
        wanted[call.registry as usize] = true;
    }
    if let Some((part, _)) = step.schema.as_ref().and_then(|schema| schema.named) {
        wanted[part as usize] = true;
    }
    wanted
}
