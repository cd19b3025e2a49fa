//! Rules of the host's own. Each is a function over a view of one step, and one declared as data is made into that.

mod declared;
mod view;

use std::cell::Cell;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use self::declared::DeclaredRule;
pub use self::view::StepView;
use super::Raised;
use super::ledger::too_many_faults;
use super::loading::LIMIT_EXCEEDED;
use super::prelude::*;
use crate::base::limits;
use crate::document::NodeId;
use crate::workflow::Severity;

/// Stands in for every custom rule where the engine wants a declaration.
pub static CUSTOM: Rule = Rule {
    id: "",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[],
    summary: "",
    explanation: "",
    example: Example::new("", "", ""),
};

type StepCheck = dyn Fn(StepView) -> Vec<Violation> + Send + Sync + RefUnwindSafe;

/// A rule of the host's own, which a config holds and treats like any other.
///
/// ```
/// use flowvet::{Config, CustomRule, Options, Severity, Violation};
///
/// let rule = CustomRule::new("acme/fan-in", Severity::Warning, "A step waits for one other at most.", |step| {
///     let many = step.dependencies().len() > 1;
///     many.then(|| Violation::new("It waits for too many steps.").at("depends_on")).into_iter().collect()
/// });
/// let mut options = Options::default();
/// options.config = Config::with_rules(vec![rule], &serde_json::json!({ "rules": { "acme/fan-in": "error" } }))?;
///
/// let workflow = "{name: w, outputs: [c], nodes: [{id: a, goal: A}, {id: b, goal: B}, {id: c, goal: C, depends_on: [a, b]}]}";
/// let report = flowvet::validate(workflow, &options);
/// assert_eq!((report.ok, report.issues[0].path.as_str()), (false, "/nodes/2/depends_on"));
/// # Ok::<(), flowvet::OptionsError>(())
/// ```
#[derive(Clone)]
pub struct CustomRule {
    pub(crate) id: Arc<str>,
    pub(crate) severity: Severity,
    pub(crate) summary: String,
    /// Empty for all.
    pub(crate) kinds: Vec<String>,
    check: Arc<StepCheck>,
}

/// What a custom rule finds wrong with a step.
#[derive(Clone, Debug)]
pub struct Violation {
    message: String,
    field: Option<String>,
    subject: Option<String>,
    node: Option<NodeId>,
}

impl CustomRule {
    /// The summary is one sentence, which each issue gives as its suggestion. The check is called for every step that
    /// could be read.
    pub fn new(
        id: &str,
        severity: Severity,
        summary: &str,
        check: impl Fn(StepView) -> Vec<Violation> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { id: id.into(), severity, summary: summary.to_owned(), kinds: Vec::new(), check: Arc::new(check) }
    }

    /// Limits it to steps of these kinds. On a canvas, a role counts as a kind too.
    #[must_use]
    pub fn for_kinds(self, kinds: &[&str]) -> Self {
        Self { kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(), ..self }
    }

    pub(crate) fn run_all(rules: &[Self], context: &Context, raised: &mut Vec<Raised>) {
        let pattern_steps = Cell::new(limits::PATTERN_STEPS);
        rules.iter().for_each(|rule| rule.run(context, &pattern_steps, raised));
        if raised.len() > limits::FAULTS {
            raised.push(too_many_faults(context));
        }
        if pattern_steps.get() == 0 {
            let root = context.workflow.document.root();
            let finding = Finding::new(root.site(), "The host's own rules take too long on this workflow.")
                .detail(format!("their patterns took more than {} steps", limits::PATTERN_STEPS))
                .suggest("Shorten its texts, or simplify the patterns.");
            raised.push(Raised { rule: &LIMIT_EXCEEDED, step: None, finding });
        }
    }

    fn run(&self, context: &Context, pattern_steps: &Cell<usize>, raised: &mut Vec<Raised>) {
        for (id, step) in context.workflow.steps().filter(|(_, step)| step.kind.is_known() && !step.is(Roles::HIDDEN)) {
            if raised.len() > limits::FAULTS {
                return;
            }
            let view = StepView { workflow: context.workflow, analysis: context.analysis, id, pattern_steps };
            if !self.kinds.is_empty() && !self.kinds.iter().any(|kind| kind == view.kind() || kind == step.kind.name) {
                continue;
            }
            for Violation { message, field, subject, node } in (self.check)(view) {
                let node = node.map(|node| context.node(node)).or_else(|| view.node_at(&field?));
                let mut finding =
                    Finding::new(node.unwrap_or(context.heading(id)).site(), message).suggest(&*self.summary);
                (finding.subject, finding.custom) = (subject, Some((self.id.clone(), self.severity)));
                raised.push(Raised { rule: &CUSTOM, step: Some(id), finding });
            }
        }
    }
}

impl std::fmt::Debug for CustomRule {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.id)
    }
}

impl Violation {
    /// One plain sentence.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), field: None, subject: None, node: None }
    }

    /// Points at a field of the step in place of its id: a key, or keys joined by `/`.
    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }

    /// The offending name, by which one issue can be suppressed.
    #[must_use]
    pub fn about(self, subject: &str) -> Self {
        Self { subject: Some(subject.to_owned()), ..self }
    }
}
