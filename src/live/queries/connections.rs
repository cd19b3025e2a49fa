//! Which edges may be made.

use serde::{Deserialize, Serialize};

use crate::edit::{EditError, StepRef};
use crate::live::LiveWorkflow;
use crate::live::find::find_step;
use crate::rules::Proposals;
use crate::workflow::Roles;

/// Whether an edge may be made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ConnectVerdict {
    /// The edge is new, and is no fault in itself.
    pub ok: bool,
    /// Why not, in one plain sentence.
    pub reason: Option<String>,
}

/// Where an edge meets its steps, in the formats that have handles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Handles {
    pub source_handle: Option<String>,
    pub target_handle: Option<String>,
    /// The `id` of an edge that is being moved, which then does not count.
    pub replacing: Option<String>,
}

impl LiveWorkflow {
    /// Whether an edge may lead from one step to the other, and if not, why.
    pub fn can_connect(&self, from: &StepRef, to: &StepRef) -> Result<ConnectVerdict, EditError> {
        self.can_connect_with(from, to, &Handles::default())
    }

    /// The same for an edge between two handles.
    pub fn can_connect_with(
        &self,
        from: &StepRef,
        to: &StepRef,
        handles: &Handles,
    ) -> Result<ConnectVerdict, EditError> {
        let judged = self.judged()?;
        let (context, from, to) = (judged.context(&self.options), find_step(judged, from)?, find_step(judged, to)?);
        let ports = judged.ports_of([handles.source_handle.as_deref(), handles.target_handle.as_deref()]);
        let reason = Proposals::new(&context, handles.replacing.as_deref()).objection(from, to, ports);
        Ok(ConnectVerdict { ok: reason.is_none(), reason })
    }

    /// The path of every step that an edge from this one may lead to, at some handle.
    pub fn connect_targets(&self, from: &StepRef) -> Result<Vec<Vec<String>>, EditError> {
        self.connect_targets_with(from, &Handles::default())
    }

    /// The same for an edge out of one handle.
    pub fn connect_targets_with(&self, from: &StepRef, handles: &Handles) -> Result<Vec<Vec<String>>, EditError> {
        let judged = self.judged()?;
        let (context, workflow, from) = (judged.context(&self.options), &judged.workflow, find_step(judged, from)?);
        let mut proposals = Proposals::new(&context, handles.replacing.as_deref());
        let named = workflow.steps().filter(|(_, step)| step.id.is_some() && !step.is(Roles::HIDDEN));
        let [port, _] = judged.ports_of([handles.source_handle.as_deref(), None]);
        let targets = named.filter(|&(to, _)| proposals.can_reach(from, port, to));
        Ok(targets.map(|(to, _)| workflow.path_of(to)).collect())
    }
}
