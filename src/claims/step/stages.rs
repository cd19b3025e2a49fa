//! The step's decisions, split into stages wherever it waits for a callback: start, ask the agent, conclude, format,
//! save.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::input::Input;
use super::reply::Reply;
use super::{StepAnswer, StepClaim, StepRecord, StepValidation, payload, profiles};
use crate::Thresholds;
use crate::base::text::secrets::Masker;
use crate::claims::{ClaimCheck, Findings, check_claims};

const STEP_ORDER: u32 = 8;

/// A step whose claims have been checked.
pub struct Step {
    /// With its credentials masked, since it goes to an agent, a formatter and a store.
    input: Input,
    /// As written.
    result: String,
    thresholds: Thresholds,
    claims: Vec<StepClaim>,
    /// `None` if the plan leaves the step out.
    check: Option<ClaimCheck>,
}

/// What the caller has brought.
pub struct Host<'a> {
    /// In place of the input's `outputProfile`.
    pub profile: Option<&'a str>,
    /// The profiles that it has formatters for.
    pub formatters: &'a [String],
    pub task_id: Option<&'a str>,
    pub has_store: bool,
}

/// The answer, and what the caller has left to do.
#[derive(Serialize)]
pub struct Conclusion {
    pub answer: StepAnswer,
    pub formatting: Option<Formatting>,
    pub record: Option<StepRecord>,
}

/// A call of one of the host's formatters, whose output belongs in the answer and in the record.
#[derive(Serialize)]
pub struct Formatting {
    /// A place in `Host::formatters`.
    pub formatter: usize,
    pub canonical: Value,
}

impl Step {
    pub fn start(findings: &Findings, thresholds: &Thresholds) -> Self {
        let input = Input(findings.given().clone());
        let claims = if input.is_planned() { input.checked_texts() } else { Vec::new() };
        let check = input.is_planned().then(|| check_claims(&claims, findings, thresholds));
        let (result, input) = (input.result().to_owned(), Input(Masker::default().value(&input.0)));
        Self { input, result, thresholds: thresholds.clone(), claims, check }
    }

    /// `None` if an agent is not to be asked.
    pub fn payload(&self) -> Option<Value> {
        let claims = self.input.claims();
        (self.check.is_some() && !claims.is_empty()).then(|| payload::payload(&self.input, &claims, &self.thresholds))
    }

    /// `reply` is `None` if no agent was asked.
    pub fn conclude(&self, reply: Option<&Reply>, host: &Host) -> Conclusion {
        let answer = StepAnswer {
            validation: match &self.check {
                Some(check) => validation(&self.input, check, reply),
                None => StepValidation { valid: true, issues: Vec::new() },
            },
            result: self.result.clone(),
            formatted_output: None,
            claim_check: self.check.clone(),
            skipped: self.check.is_none(),
            claims: self.claims.clone(),
        };
        let mut conclusion = Conclusion { answer, formatting: None, record: None };
        if conclusion.answer.skipped {
            return conclusion;
        }
        conclusion.record = host.task_id.filter(|_| host.has_store).map(|id| self.record(id, &conclusion.answer));

        let Some(profile) = host.profile.or(self.input.profile()) else { return conclusion };
        if let Some(formatter) = host.formatters.iter().position(|name| name == profile) {
            let task = host.task_id.map(|id| ("taskId".to_owned(), id.into()));
            let canonical = task.into_iter().chain(self.assembled(&conclusion.answer)).collect();
            conclusion.formatting = Some(Formatting { formatter, canonical });
        } else if let Some(output) = profiles::built_in(profile, &self.input, &conclusion.answer.validation) {
            conclusion.set_formatted(output);
        }
        conclusion
    }

    fn record(&self, task_id: &str, answer: &StepAnswer) -> StepRecord {
        let mut output = self.assembled(answer);
        output.insert("completedSteps".into(), self.input.completed_steps().into());
        StepRecord {
            task_id: task_id.to_owned(),
            step_name: StepRecord::WORKFLOW_RESULT.to_owned(),
            step_order: STEP_ORDER,
            output: output.into(),
        }
    }

    fn assembled(&self, answer: &StepAnswer) -> Map<String, Value> {
        let mut parts = self.input.assembled();
        parts.insert("validation".into(), json!(answer.validation));
        parts.insert("result".into(), self.input.result().into());
        parts
    }
}

impl Conclusion {
    pub fn set_formatted(&mut self, output: Value) {
        if let Some(record) = &mut self.record {
            record.output["formattedOutput"] = output.clone();
        }
        self.answer.formatted_output = Some(output);
    }
}

fn validation(input: &Input, check: &ClaimCheck, reply: Option<&Reply>) -> StepValidation {
    let (agent_approves, remarks) = match reply.map(Reply::verdict) {
        Some(Ok(verdict)) => (Some(verdict.valid), verdict.issues),
        Some(Err(note)) => (None, vec![note]),
        None => (None, Vec::new()),
    };
    let mut issues = if agent_approves.is_none() { fallback(input) } else { Vec::new() };
    let valid = check.valid && agent_approves.unwrap_or(issues.is_empty());
    issues.extend(input.errors().map(|error| format!("error: {error}")));
    issues.extend(check.issues.iter().map(|issue| format!("{}: {}", issue.rule.id(), issue.sentence)));
    issues.extend(remarks.iter().map(|remark| Masker::default().text(remark).into_owned()));
    StepValidation { valid, issues }
}

fn fallback(input: &Input) -> Vec<String> {
    let checks =
        [(input.objective().is_some(), "objective is required"), (input.has_data(), "no series or datasets provided")];
    checks.into_iter().filter(|(holds, _)| !holds).map(|(_, issue)| issue.to_owned()).collect()
}
