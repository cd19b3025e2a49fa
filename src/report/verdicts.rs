//! The one place where severities and suppressions are applied.

use std::borrow::Cow;

use super::suppressions::Suppressions;
use crate::rules::{self, Context, CustomRule, Ledger, Raised};
use crate::settings::{Config, Suppression};
use crate::workflow::{Severity, Stage};

pub(crate) struct Verdict<'a> {
    pub raised: Cow<'a, Raised>,
    pub severity: Severity,
    /// With its reason, if it gives one.
    pub suppressed: Option<Option<String>>,
}

/// Which rules count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Fields, kinds, edges and cycles.
    Structure,
    /// The whole, with more issues than a report lists, so that they can be fixed at once.
    Unabridged,
}

impl Verdict<'_> {
    pub fn refuses(&self) -> bool {
        self.severity == Severity::Error && self.suppressed.is_none()
    }
}

/// Issues of a rule that is off are left out.
pub(crate) fn verdicts<'a>(
    context: &Context,
    findings: &'a Ledger,
    config: &Config,
    extent: Extent,
) -> Vec<Verdict<'a>> {
    let (workflow, mut suppressions) = (context.workflow, Suppressions::of(&config.ignore));
    let mut inline = Vec::new();
    for node in workflow.suppressions().filter(|_| config.inline_ignores).take(crate::base::limits::FAULTS) {
        let read = Suppression::inline(&node.to_value(), &config.custom);
        inline.push((node, read.map(|one| (suppressions.add(&one), one.rule))));
    }
    let judge = |raised: Cow<'a, Raised>, suppressions: &mut Suppressions| {
        let is_fixed = Config::is_fixed(raised.rule, workflow.dialect);
        let suppressed = if is_fixed { None } else { suppressions.apply(workflow, &raised) };
        Some(Verdict { severity: config.severity_of(&raised, workflow.dialect)?, raised, suppressed })
    };
    let mut asked = Vec::new();
    if extent != Extent::Structure {
        config.opted_in().for_each(|rule| rules::ask(context, rule, &mut asked));
        CustomRule::run_all(&config.custom, context, &mut asked);
    }
    let mut verdicts = Vec::new();
    for raised in findings
        .all()
        .filter(|raised| !raised.finding.is_blind_spot)
        .map(Cow::Borrowed)
        .chain(asked.into_iter().map(Cow::Owned))
    {
        if extent != Extent::Structure || (raised.rule.level.is_structural() && raised.stage() != Stage::Lowering) {
            verdicts.extend(judge(raised, &mut suppressions));
        }
    }
    inline.retain(|(_, read)| {
        extent != Extent::Structure && !read.as_ref().is_ok_and(|&(place, _)| suppressions.is_used(place))
    });
    if inline.is_empty() {
        return verdicts;
    }
    // A workflow cannot suppress the issues about its own unused suppressions.
    let mut given = Suppressions::of(&config.ignore);
    for (node, read) in &inline {
        let rule = read.as_ref().map(|(_, rule)| rule.as_str()).map_err(ToString::to_string);
        let raised = rules::unused_suppression(context, *node, rule);
        verdicts.extend(raised.and_then(|raised| judge(Cow::Owned(raised), &mut given)));
    }
    verdicts
}
