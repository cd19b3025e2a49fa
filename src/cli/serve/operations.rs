//! What each POST does with its body. All of it runs on a worker, and knows nothing but the request and the policy.

use crate::claims::{Findings, check_claims};
use crate::workspace::{Mending, Workflow};
use crate::{Issue, Options, Policy, Report, Stage};
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::fields::Fields;
use super::reply::{self, Problem, Reply};
use super::text::{is_text, text_of};

pub struct Call<'a> {
    pub body: &'a str,
    pub policy: Option<&'a Policy>,
    pub wants_summary: bool,
}

#[derive(Serialize)]
struct ShownReport {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
}

#[derive(Serialize)]
struct Fixed {
    workflow: Box<RawValue>,
    fixed: Vec<Issue>,
    report: ShownReport,
}

#[derive(Serialize)]
struct Refused {
    error: Problem,
    stage: Stage,
    report: ShownReport,
}

/// A request's workflow, and the options to judge it by.
struct Question<'a> {
    given: &'a RawValue,
    workflow: Workflow,
    options: Options,
}

pub fn validate(call: &Call) -> Reply {
    call.on_workflow(|Question { workflow, options, .. }| {
        reply::json(StatusCode::OK, &call.shown(workflow.validate(&options)))
    })
}

pub fn fix(call: &Call) -> Reply {
    call.on_workflow(|Question { given, mut workflow, options }| {
        let Mending { mended, after, .. } = workflow.apply_safe_fixes(&options);
        let workflow = match workflow.into_text().filter(|_| !mended.is_empty()) {
            None => Ok(given.to_owned()),
            Some(text) if is_text(given) => to_raw_value(&text),
            // Edits keep JSON as JSON.
            Some(json) => RawValue::from_string(json),
        };
        let workflow = workflow.map_err(|_| Problem::internal())?;
        reply::json(StatusCode::OK, &Fixed { workflow, fixed: mended, report: call.shown(after) })
    })
}

pub fn requirements(call: &Call) -> Reply {
    call.on_workflow(|Question { workflow, options, .. }| match workflow.requirements(&options) {
        Ok(requirements) => reply::json(StatusCode::OK, &requirements),
        Err(report) => call.refuse(Stage::Parse, *report),
    })
}

pub fn compile(call: &Call) -> Reply {
    call.on_workflow(|Question { workflow, options, .. }| match workflow.gate(&options) {
        Ok(validated) => reply::json(StatusCode::OK, &crate::compile(&validated)),
        Err(refusal) => call.refuse(refusal.stage, refusal.report),
    })
}

/// A claim that is no text is unchecked. Findings that cannot be read are refused, or every claim would pass.
pub fn claims(call: &Call) -> Reply {
    let fields = Fields::parse(call.body, &["claims", "findings", "config"])?;
    let (options, ignored) = call.options(&fields)?;
    let claims: Vec<&RawValue> = serde_json::from_str(fields.required("claims")?.get())
        .map_err(|_| Problem::bad_request("claims must be a list"))?;
    let claims: Vec<String> = claims.into_iter().map(|claim| text_of(claim).unwrap_or_default()).collect();
    let findings = fields.get("findings").map(|raw| Findings::parse(text_of(raw).as_deref().unwrap_or(raw.get())));
    let findings = findings.transpose().map_err(|error| Problem::from(error).in_key("findings"))?;
    let findings = findings.unwrap_or_default();
    let check = check_claims(&claims, &findings, &options.config.claims).in_utf16(&claims);
    Ok(reply::noting(reply::json(StatusCode::OK, &check)?, reply::IGNORED_HEADER, &ignored))
}

impl Call<'_> {
    fn on_workflow(&self, answer: impl FnOnce(Question) -> Reply) -> Reply {
        let fields = Fields::parse(self.body, &["workflow", "environment", "config", "format", "file"])?;
        let given = fields.required("workflow")?;
        // An object stays as it was spelled, so that repeated keys are found and no number is rounded.
        let workflow = Workflow::of_text(text_of(given).unwrap_or_else(|| given.get().to_owned()));
        let (mut options, ignored) = self.options(&fields)?;
        options.omit_locations = !is_text(given);
        let unread = workflow.add_own_definitions(&mut options.environment)?;
        let reply = reply::noting(answer(Question { given, workflow, options })?, reply::IGNORED_HEADER, &ignored);
        Ok(reply::noting(reply, reply::UNREAD_HEADER, &unread))
    }

    fn options(&self, fields: &Fields) -> Result<(Options, Vec<String>), Problem> {
        let asked = fields.options()?;
        Ok(match self.policy {
            Some(policy) => policy.apply(asked),
            None => (asked, Vec::new()),
        })
    }

    fn refuse(&self, stage: Stage, report: Report) -> Reply {
        let error = Problem::refused();
        reply::json(error.status, &Refused { error, stage, report: self.shown(report) })
    }

    fn shown(&self, report: Report) -> ShownReport {
        ShownReport { summary: self.wants_summary.then(|| crate::summarize(&report)), report }
    }
}
