//! What each POST does with its body. All of it runs on a worker, and knows nothing but the request and the policy.

use axum::http::StatusCode;
use flowvet::claims::{Findings, check_claims};
use flowvet::{Issue, Options, Policy, Report, Stage};
use serde::Serialize;
use serde_json::value::RawValue;

use super::fields::Fields;
use super::reply::{self, Problem, Reply};
use super::text::text_of;
use super::workflow::Workflow;

pub struct Call<'a> {
    pub body: &'a [u8],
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

pub fn validate(call: &Call) -> Reply {
    call.on_workflow(|workflow, options| reply::json(StatusCode::OK, &call.shown(workflow.validate(options))))
}

pub fn fix(call: &Call) -> Reply {
    call.on_workflow(|mut workflow, options| {
        let (fixed, report) = workflow.apply_safe_fixes(options);
        reply::json(StatusCode::OK, &Fixed { workflow: workflow.into_json()?, fixed, report: call.shown(report) })
    })
}

pub fn requirements(call: &Call) -> Reply {
    call.on_workflow(|workflow, options| reply::json(StatusCode::OK, &workflow.requirements(options)))
}

pub fn compile(call: &Call) -> Reply {
    call.on_workflow(|workflow, options| match workflow.gate(options) {
        Ok(validated) => reply::json(StatusCode::OK, &flowvet::compile(&validated)),
        Err(refusal) => {
            let error = Problem::refused();
            reply::json(error.status, &Refused { error, stage: refusal.stage, report: call.shown(refusal.report) })
        }
    })
}

/// As `checkClaims` in JavaScript: a claim that is no text is unchecked, and unreadable findings count as absent.
pub fn claims(call: &Call) -> Reply {
    let fields = Fields::parse(call.body, &["claims", "findings", "config"])?;
    let (options, ignored) = call.options(&fields)?;
    let claims: Vec<&RawValue> = serde_json::from_str(fields.required("claims")?.get())
        .map_err(|_| Problem::bad_request("claims must be a list"))?;
    let claims: Vec<String> = claims.into_iter().map(|claim| text_of(claim).unwrap_or_default()).collect();
    let findings =
        fields.get("findings").and_then(|raw| Findings::parse(text_of(raw).as_deref().unwrap_or(raw.get())).ok());
    let findings = findings.unwrap_or_else(|| Findings::from_value(&serde_json::Value::Null));
    let check = check_claims(&claims, &findings, &options.config.claims).in_utf16(&claims);
    Ok(reply::noting_ignored(reply::json(StatusCode::OK, &check)?, &ignored))
}

impl Call<'_> {
    fn on_workflow(&self, answer: impl FnOnce(Workflow, &Options) -> Reply) -> Reply {
        let fields = Fields::parse(self.body, &["workflow", "environment", "config", "format", "file"])?;
        let workflow = Workflow::read(fields.required("workflow")?);
        let (mut options, ignored) = self.options(&fields)?;
        workflow.adapt(&mut options)?;
        Ok(reply::noting_ignored(answer(workflow, &options)?, &ignored))
    }

    fn options(&self, fields: &Fields) -> Result<(Options, Vec<String>), Problem> {
        let asked = fields.options()?;
        Ok(match self.policy {
            Some(policy) => policy.apply(asked),
            None => (asked, Vec::new()),
        })
    }

    fn shown(&self, report: Report) -> ShownReport {
        ShownReport { summary: self.wants_summary.then(|| flowvet::summarize(&report)), report }
    }
}
