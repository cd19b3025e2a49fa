//! The one place where severities and suppressions are applied.

use std::borrow::Cow;

use super::config::{Config, Suppression};
use crate::host::Given;
use crate::rules::{self, Context, Raised};
use crate::workflow::Severity;

pub(crate) struct Verdict<'a> {
    pub raised: Cow<'a, Raised>,
    pub severity: Severity,
    /// With its reason, if it gives one.
    pub suppressed: Option<Option<String>>,
}

/// Issues of a rule that is off are left out.
pub(crate) fn verdicts<'a>(
    context: &Context,
    all: impl Iterator<Item = &'a Raised>,
    config: &Config,
) -> Vec<Verdict<'a>> {
    let workflow = context.workflow;
    let entries = workflow.suppressions().filter(|_| config.inline_ignores);
    let mut inline: Vec<_> = entries
        .map(|node| (node, Suppression::read(&Given::new("the entry", &node.to_value()), &config.custom), false))
        .collect();
    let judge = |raised: &Raised, inline: &mut [(_, Result<Suppression, _>, bool)]| {
        let (is_fixed, mut suppressed) = (Config::is_fixed(raised.rule, workflow.dialect), None);
        let covers = |one: &Suppression| !is_fixed && one.covers(workflow, raised);
        for (_, one, used) in inline {
            if let Some(one) = one.as_ref().ok().filter(|one| covers(one)) {
                (*used, suppressed) = (true, Some(one.reason.clone()));
            }
        }
        let suppressed = config.ignore.iter().find(|one| covers(one)).map(|one| one.reason.clone()).or(suppressed);
        Some((config.severity_of(raised, workflow.dialect)?, suppressed))
    };
    let mut verdicts = Vec::new();
    let mut asked = Vec::new();
    config.opted_in().for_each(|rule| rules::ask(context, rule, &mut asked));
    config.custom.iter().for_each(|rule| rule.run(context, &mut asked));
    for raised in all.map(Cow::Borrowed).chain(asked.into_iter().map(Cow::Owned)) {
        let verdict = judge(&raised, &mut inline);
        verdicts.extend(verdict.map(|(severity, suppressed)| Verdict { raised, severity, suppressed }));
    }
    for (node, suppression, _) in inline.iter().filter(|(.., used)| !used) {
        let rule = suppression.as_ref().map(|one| one.rule.as_str()).map_err(ToString::to_string);
        let Some(raised) = rules::unused_suppression(context, *node, rule) else { continue };
        verdicts.extend(judge(&raised, &mut []).map(|(severity, suppressed)| Verdict {
            raised: Cow::Owned(raised),
            severity,
            suppressed,
        }));
    }
    verdicts
}
