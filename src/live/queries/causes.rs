//! The steps and edges behind an issue, for a canvas to mark.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::edit::{EditError, StepRef};
use crate::engine::Judged;
use crate::host::When;
use crate::live::find::find_step;
use crate::workflow::StepId;

/// An issue, by those of its fields that tell it from the others.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct IssueRef {
    pub rule: String,
    pub step_path: Vec<String>,
    pub path: String,
    pub subject: Option<String>,
}

/// Why an issue arises.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cause {
    /// The path of the step whose value is read.
    pub source: Option<Vec<String>>,
    /// Steps that follow each other: from the branch that skips that step on to the reader, or once round a cycle.
    pub way: Vec<Vec<String>>,
}

pub(in crate::live) fn cause(judged: &Judged, issue: &IssueRef) -> Result<Cause, EditError> {
    let (workflow, analysis) = (&judged.workflow, &judged.analysis);
    let step = find_step(judged, &StepRef::Path(issue.step_path.clone()))?;
    let reads = analysis.reads(workflow, step).filter(|(read, _)| workflow.node(read.node).pointer() == issue.path);
    let is_named = |name| issue.subject.as_deref() == Some(workflow.spell(name));
    let read = reads
        .filter(|(read, found)| is_named(read.name) || !found.is_clean())
        .min_by_key(|(read, _)| !is_named(read.name));
    let source = read.and_then(|(_, found)| found.source?.step);
    let way = match (issue.rule.as_str(), source) {
        ("maybe-unset", Some(source)) => way_past(judged, source, step).unwrap_or_default(),
        ("cycle", _) => {
            let cycle = analysis.wiring.cycles.iter().chain(&analysis.wiring.endless).find(|cycle| cycle[0] == step);
            cycle.map_or(Vec::new(), |cycle| [&cycle[..], &[step]].concat())
        }
        _ => Vec::new(),
    };
    Ok(Cause {
        source: source.map(|source| workflow.path_of(source)),
        way: way.into_iter().map(|one| workflow.path_of(one)).collect(),
    })
}

/// Goes back from the reader, around the source, to the nearest branch that could have led to the source.
fn way_past(Judged { workflow, analysis, .. }: &Judged, source: StepId, reader: StepId) -> Option<Vec<StepId>> {
    let wiring = &analysis.wiring;
    let (reader, source) = workflow.outward(source).find_map(|source| {
        Some((workflow.outward(reader).find(|&around| workflow.scope_of(around) == workflow.scope_of(source))?, source))
    })?;
    let (mut open, mut onward) = (VecDeque::from([reader]), FxHashMap::default());
    while let Some(step) = open.pop_front() {
        for (_, edge) in workflow.edges.numbered(step).filter(|&(id, edge)| edge.orders() && !wiring.leads_back(id)) {
            let leads_there = |one: StepId| one == source || wiring.precedes(one, source);
            let is_skip = edge.when != When::Always && leads_there(edge.from) && !leads_there(step);
            if is_skip && (edge.from != source || edge.when == When::Failure) {
                return Some(
                    [edge.from]
                        .into_iter()
                        .chain(std::iter::successors(Some(step), |one| onward.get(one).copied()))
                        .collect(),
                );
            }
            if edge.from != source && edge.from != reader && !onward.contains_key(&edge.from) {
                onward.insert(edge.from, step);
                open.push_back(edge.from);
            }
        }
    }
    None
}
