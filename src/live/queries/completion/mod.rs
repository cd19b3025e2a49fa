//! What can be written at a place.

mod references;

use references::Typed;
use serde::Serialize;

use crate::base::text::byte_offset;
use crate::edit::{Edit, EditError, StepRef};
use crate::engine::Judged;
use crate::formats::Naming;
use crate::host::Environment;
use crate::live::LiveWorkflow;
use crate::live::edits::keys;
use crate::live::find::find_step;
use crate::schema::Type;
use crate::workflow::{Roles, ScopeId, StepId};

/// A position in a field.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Cursor {
    /// Without one, the field is the workflow's own.
    pub step: Option<StepRef>,
    /// A key, or keys joined by `/`.
    pub field: String,
    /// In UTF-16 units. Without one, the end.
    pub offset: Option<u32>,
    /// What the field holds in the editor, if that is ahead of the workflow.
    pub text: Option<String>,
}

/// One thing that can be written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// Replaces the field's text from `from` to `to`, in UTF-16 units.
    pub insert: String,
    pub from: u32,
    pub to: u32,
    /// Such as `string` or `array | null`, if it is known.
    pub r#type: Option<String>,
    /// In some run the value is not there.
    pub maybe_unset: bool,
}

/// What a completion names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CompletionKind {
    Input,
    Step,
    Variable,
    Local,
    Namespace,
    Field,
    Kind,
    Tool,
    Model,
}

impl LiveWorkflow {
    /// Everything in scope at the cursor, whatever has been typed of it. The workflow is left as it was.
    pub fn completions(&mut self, cursor: &Cursor) -> Result<Vec<Completion>, EditError> {
        let judged = self.judged()?;
        let (workflow, keys) = (&judged.workflow, keys(&cursor.field));
        let step = cursor.step.as_ref().map(|step| find_step(judged, step)).transpose()?;
        let holder = step.map_or(workflow.document.root(), |step| workflow.node(workflow.step(step).node));
        let pointer = format!("/{}", cursor.field.trim_start_matches('/'));
        let text = cursor
            .text
            .as_deref()
            .or(holder.follow(&pointer).map(|node| node.spelling()))
            .unwrap_or_default()
            .to_owned();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        if let Some(naming) = judged.reader.editor().naming(&keys) {
            let (kind, names) = named(judged, &self.options.environment, step, naming);
            let whole = Typed { text: &text, word: (0, text.len()) };
            return Ok(names.into_iter().map(|name| whole.offer(name, kind, &Type::Unknown, false)).collect());
        }
        let at = cursor.offset.map_or(Some(text.len()), |offset| byte_offset(&text, offset));
        let at = at.ok_or_else(|| EditError::new("The offset is not a position in the field's text."))?;
        let Some(probe) = judged.reader.editor().probe(&keys, &text, at, &self.options.environment) else {
            return Ok(Vec::new());
        };
        let typed = Typed { text: &text, word: probe.word };
        let edit =
            Edit::SetField { step: cursor.step.clone(), field: cursor.field.clone(), value: Some(probe.text.into()) };
        self.trying(&edit, |live| {
            live.attempt.judged().and_then(|judged| typed.answer(judged, &live.options.environment)).unwrap_or_default()
        })
    }
}

fn named<'a>(
    judged: &'a Judged,
    environment: &'a Environment,
    step: Option<StepId>,
    naming: Naming,
) -> (CompletionKind, Vec<&'a str>) {
    let (workflow, wiring) = (&judged.workflow, &judged.analysis.wiring);
    let siblings = |step: StepId| workflow.scope(workflow.scope_of(step)).steps.iter().copied();
    let steps: Vec<_> = match (naming, step) {
        (Naming::Kind, _) => {
            return (CompletionKind::Kind, workflow.dialect.kinds.iter().map(|kind| kind.name).collect());
        }
        (Naming::Tool, _) => {
            return (CompletionKind::Tool, environment.tools().iter().map(|tool| tool.name.as_str()).collect());
        }
        (Naming::Model(part), _) => {
            return (
                CompletionKind::Model,
                environment.model_names(part).into_iter().flat_map(|names| names.iter()).collect(),
            );
        }
        (Naming::Returned, None) => workflow.scope(ScopeId::TOP).steps.clone(),
        (Naming::Returned, Some(step)) => {
            workflow.bodies(step).flat_map(|body| workflow.scope(body).steps.clone()).collect()
        }
        (Naming::Target, Some(step)) => siblings(step).filter(|&other| wiring.waits_for(other, step)).collect(),
        (Naming::Dependency, Some(step)) => {
            let may_precede = |&other: &StepId| {
                other != step && !workflow.step(other).is(Roles::ENDS) && !wiring.precedes(step, other)
            };
            siblings(step).filter(may_precede).collect()
        }
        _ => Vec::new(),
    };
    (CompletionKind::Step, steps.into_iter().filter_map(|step| workflow.id_of(step)).collect())
}
