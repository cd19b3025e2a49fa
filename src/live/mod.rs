//! A workflow that is being edited: a language server for a canvas.

mod edits;
mod find;
mod queries;
mod refresh;

pub(crate) use edits::FIX_ROUNDS;
pub use queries::causes::{Cause, IssueRef};
pub use queries::completion::{Completion, CompletionKind, Cursor};
pub use queries::connections::{ConnectVerdict, Handles};
pub use queries::drawing::{Drawing, DrawnCard, DrawnHandle, DrawnNote};
pub use queries::outline::{EdgeKind, Outline, OutlineEdge, OutlineInput, OutlineStep};
pub use queries::places::Sighting;
pub use queries::symbols::{Occurrence, Usages};
use serde::Serialize;
use serde_json::Value;

use self::find::find_step;
use crate::edit::{Edit, EditError, StepRef, Symbol};
use crate::engine::{Attempt, Judged};
use crate::report::{Fix, Issue, Report};
use crate::settings::Options;

/// Holds a workflow's text, and keeps its report current through edits.
///
/// ```
/// use flowvet::{Edit, LiveWorkflow, Options};
///
/// let text = "
/// name: poem
/// nodes:
///   - id: draft  # the first try
///     instructions: Write a poem.
///   - id: polish
///     instructions: Polish {draft}.
/// outputs: [polish]
/// ";
/// let mut live = LiveWorkflow::new(text, Options::default());
/// let changes = live.edit(&Edit::Connect { from: "draft".into(), to: "polish".into() })?;
/// assert!(changes.removed.iter().any(|issue| issue.rule == "out-of-scope"));
/// assert_eq!(live.text(), text.replace("id: polish", "id: polish\n    depends_on: [draft]"));
/// # Ok::<(), flowvet::EditError>(())
/// ```
#[derive(Clone)]
pub struct LiveWorkflow {
    attempt: Attempt,
    options: Options,
    report: Report,
}

/// What an edit does to the report. An issue whose words or severity change is in both lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Changes {
    pub added: Vec<Issue>,
    pub removed: Vec<Issue>,
}

impl LiveWorkflow {
    /// Any text will do. One that cannot be read has a report that says so, and can only be replaced.
    pub fn new(text: impl Into<String>, options: Options) -> Self {
        let attempt = Attempt::of(text.into(), &options);
        Self { report: attempt.report(&options), attempt, options }
    }

    /// What [`validate`](crate::validate) would say of [`text`](Self::text).
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The author's own text, with only the edited parts changed.
    pub fn text(&self) -> &str {
        self.attempt.text()
    }

    /// The workflow as a value, or null if it cannot be read.
    pub fn workflow(&self) -> Value {
        self.attempt.judged().map_or(Value::Null, |judged| judged.workflow.document.root().to_lossless_value())
    }

    /// One step's fields as a value, without its inner steps.
    pub fn step(&self, step: &StepRef) -> Result<Value, EditError> {
        let judged = self.judged()?;
        let (workflow, step) = (&judged.workflow, judged.workflow.step(find_step(judged, step)?));
        let is_body = |value: &crate::document::Node| step.bodies.iter().any(|body| body.list == Some(value.id));
        let own = workflow.node(step.node).pairs().filter(|(_, value)| !is_body(value));
        Ok(own.map(|(key, value)| (key.spelling().to_owned(), value.to_lossless_value())).collect())
    }

    /// The fields of a step beyond those of its kind: a drawn node's settings, a tool's arguments, a router's cases. Each `key` is as [`Edit::SetField`] takes it.
    pub fn form(&self, step: &StepRef) -> Result<Vec<crate::FieldInfo>, EditError> {
        let judged = self.judged()?;
        Ok(queries::form::form(judged, find_step(judged, step)?, &self.options))
    }

    /// The steps behind an issue of the present report.
    pub fn cause(&self, issue: &IssueRef) -> Result<Cause, EditError> {
        queries::causes::cause(self.judged()?, issue)
    }

    /// The field at a byte offset of the text, as [`Self::completions`] takes it.
    pub fn cursor_at(&self, offset: usize) -> Option<Cursor> {
        queries::places::cursor_at(self.attempt.judged()?, offset)
    }

    /// The step, input or variable that is named at a byte offset of the text.
    pub fn sighting_at(&self, offset: usize) -> Option<Sighting> {
        queries::places::sighting_at(self.attempt.judged()?, offset)
    }

    /// The steps and edges, for drawing.
    pub fn outline(&self) -> Outline {
        self.attempt.judged().map(Outline::of).unwrap_or_default()
    }

    /// The stored values that a run needs.
    pub fn requirements(&self) -> Vec<crate::Requirement> {
        crate::engine::requirements::of_workflow(
            self.attempt.judged().map(|judged| &judged.workflow),
            &self.options.environment,
        )
    }

    /// The same, unless the text cannot be read as a workflow.
    pub fn checked_requirements(&self) -> Result<Vec<crate::Requirement>, EditError> {
        self.judged().map(|_| self.requirements())
    }

    /// An edit that cannot be made changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<Changes, EditError> {
        self.apply(edit)?;
        let old = std::mem::replace(&mut self.report, self.attempt.report(&self.options));
        Ok(Changes::between(&old, &self.report))
    }

    /// What [`edit`](Self::edit) would give. The workflow is left as it was.
    pub fn preview(&mut self, edit: &Edit) -> Result<Changes, EditError> {
        self.trying(edit, |live| Changes::between(&live.report, &live.attempt.report(&live.options)))
    }

    /// Applies a fix of the present report.
    pub fn apply_fix(&mut self, fix: &Fix) -> Result<Changes, EditError> {
        self.edit(&Edit::Batch { edits: fix.edits.clone() })
    }

    /// Where a step, input or variable is defined, and every place that reads it.
    pub fn usages(&self, symbol: &Symbol) -> Result<Usages, EditError> {
        queries::symbols::usages(self.judged()?, symbol, &self.options)
    }

    fn judged(&self) -> Result<&Judged, EditError> {
        self.attempt.judged().ok_or_else(|| EditError::new("The text cannot be read as a workflow; correct it first."))
    }
}

impl Changes {
    fn between(old: &Report, new: &Report) -> Self {
        let lacking = |all: &Report, others: &Report| {
            let others: rustc_hash::FxHashMap<_, _> =
                others.issues.iter().map(|issue| (issue.key.as_str(), issue)).collect();
            let is_kept = |one: &Issue| {
                others
                    .get(one.key.as_str())
                    .is_some_and(|other| (other.severity, &other.message) == (one.severity, &one.message))
            };
            all.issues.iter().filter(|issue| !is_kept(issue)).cloned().collect()
        };
        Self { added: lacking(new, old), removed: lacking(old, new) }
    }
}
