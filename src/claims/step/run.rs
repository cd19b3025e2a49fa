//! The step for Rust callers.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::stages::{Host, Step};
use super::{Agent, CallbackError, ResultStore, ResultStoreError, StepAnswer, agent};
use crate::Thresholds;
use crate::claims::Findings;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Checks an analysis's narrative against its findings, then formats and saves the result.
///
/// `input` is the whole analysis: the findings, with `objective`, `explanation` and the step's other keys beside
/// them. Only a store can make the step fail.
///
/// ```
/// use flowvet::claims::{AgentCall, Findings, MemoryStore, StepOptions, StepRecord, run_validation_step};
/// use serde_json::json;
///
/// let input = Findings::from_value(&json!({
///     "objective": "Review my savings",
///     "series": [{ "name": "savings", "values": [100, 120, 150] }],
///     "explanation": { "narrative": "Savings rose." },
///     "outputProfile": "markdown",
/// }))?;
/// let store = MemoryStore::default();
/// let options = StepOptions::default()
///     .agent(|_: &AgentCall| Ok(json!({ "valid": true, "issues": [] })))
///     .store(&store, "task-1");
///
/// let answer = run_validation_step(&input, &options)?;
///
/// assert!(answer.validation.valid);
/// assert_eq!(answer.formatted_output, Some(json!("# Review my savings\n\nSavings rose.\n")));
/// assert_eq!(store.get("task-1", StepRecord::WORKFLOW_RESULT).unwrap().output["result"], "Savings rose.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run_validation_step(input: &Findings, options: &StepOptions) -> Result<StepAnswer, ResultStoreError> {
    let step = Step::start(input, &options.thresholds);
    let timeout = options.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let reply = options.agent.clone().and_then(|agent| Some(agent::ask(agent, step.payload()?, timeout)));

    let profiles: Vec<String> = options.formatters.iter().map(|(profile, _)| profile.clone()).collect();
    let host = Host {
        profile: options.profile.as_deref(),
        formatters: &profiles,
        task_id: options.task_id.as_deref(),
        has_store: options.store.is_some(),
    };
    let mut conclusion = step.conclude(reply.as_ref(), &host);
    if let Some(formatting) = conclusion.formatting.take()
        && let Ok(output) = options.formatters[formatting.formatter].1.format(formatting.canonical)
    {
        conclusion.set_formatted(output);
    }

    match options.store.zip(conclusion.record).map(|(store, record)| store.save(&record)) {
        Some(Err(cause)) => Err(ResultStoreError { cause, result: Box::new(conclusion.answer) }),
        _ => Ok(conclusion.answer),
    }
}

/// Shapes the result for one output profile. A closure is one.
pub trait Formatter {
    /// Is given `{ taskId, objective, temporal, pattern, correlation, explanation, validation, result }`, as far as
    /// present. An error leaves the answer without a formatted output.
    fn format(&self, canonical: Value) -> Result<Value, CallbackError>;
}

impl<F: Fn(Value) -> Result<Value, CallbackError>> Formatter for F {
    fn format(&self, canonical: Value) -> Result<Value, CallbackError> {
        self(canonical)
    }
}

/// Start from `StepOptions::default()`, which asks no agent and saves nothing.
#[derive(Default)]
#[must_use]
pub struct StepOptions<'a> {
    thresholds: Thresholds,
    agent: Option<Arc<dyn Agent>>,
    timeout: Option<Duration>,
    formatters: Vec<(String, Box<dyn Formatter + 'a>)>,
    profile: Option<String>,
    task_id: Option<String>,
    store: Option<&'a dyn ResultStore>,
}

impl<'a> StepOptions<'a> {
    /// Where the cross-check draws its lines.
    pub fn thresholds(self, thresholds: Thresholds) -> Self {
        Self { thresholds, ..self }
    }

    /// Is asked once, if there is a claim.
    pub fn agent(self, agent: impl Agent) -> Self {
        Self { agent: Some(Arc::new(agent)), ..self }
    }

    /// How long to wait for the agent: 30 seconds by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Adds a profile, or replaces the one of that name, even if it is built in.
    pub fn formatter(mut self, profile: impl Into<String>, formatter: impl Formatter + 'a) -> Self {
        let profile = profile.into();
        self.formatters.retain(|(name, _)| *name != profile);
        self.formatters.push((profile, Box::new(formatter)));
        self
    }

    /// Takes the place of the input's `outputProfile`.
    pub fn profile(self, profile: impl Into<String>) -> Self {
        Self { profile: Some(profile.into()), ..self }
    }

    /// Names the task to formatters. [`Self::store`] does so too.
    pub fn task_id(self, task_id: impl Into<String>) -> Self {
        Self { task_id: Some(task_id.into()), ..self }
    }

    /// Saves the result there as that task's, valid or not.
    pub fn store(self, store: &'a dyn ResultStore, task_id: impl Into<String>) -> Self {
        Self { store: Some(store), ..self.task_id(task_id) }
    }
}
