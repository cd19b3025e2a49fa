//! From findings to a report: severities, order, keys, positions and masks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Issue, Location, Report};
use crate::document::{Positions, Span};
use crate::formats::Unreadable;
use crate::limits;
use crate::options::Options;
use crate::rules::{self, Context, Level, Raised};
use crate::text::{excerpt, secrets, shortened};
use crate::workflow::Severity;

const LONGEST_NAME: usize = 1_000;

pub(crate) fn of_unreadable(unreadable: &Unreadable, options: &Options) -> Report {
    let raised = rules::claim(&unreadable.fault, None);
    let issue = raised.map(|raised| issue(&raised, Severity::Error, Vec::new(), &unreadable.pointer));
    let mut issues: Vec<_> = issue.into_iter().collect();
    locate(&mut issues, &[unreadable.span], &unreadable.text, options);
    Report { ok: false, format: None, unchecked: Vec::new(), issues, omitted: 0 }
}

pub(crate) fn of_findings(context: &Context, all: Vec<&Raised>, options: &Options) -> Report {
    let (workflow, document) = (context.workflow, &context.workflow.document);
    let mut kept: Vec<_> = all
        .into_iter()
        .filter_map(|raised| Some((raised, options.config.severity_of(raised, workflow.dialect)?)))
        .collect();
    kept.sort_by_cached_key(|(Raised { rule, step, finding }, _)| {
        let node = document.node(finding.site.node);
        (node.heading().start, finding.site.words, *step, rule.id, finding.subject.as_deref())
    });
    let mut seen = FxHashSet::default();
    kept.retain(|(Raised { rule, step, finding }, _)| {
        {
            // A name that stands twice in one list is one fault.
            let node = document.node(finding.site.node);
            let field = node
                .parent()
                .filter(|parent| parent.is_list() && finding.subject.as_deref() == node.as_str())
                .unwrap_or(node);
            seen.insert((rule.id, *step, field.id, &finding.subject, &finding.message))
        }
    });
    let ok = kept.iter().all(|(_, severity)| *severity != Severity::Error);
    let omitted = keep_the_gravest(&mut kept);
    let mut issues = Vec::with_capacity(kept.len());
    for &(raised, severity) in &kept {
        let step_path = raised.step.map_or(Vec::new(), |step| workflow.path_of(step));
        let issue = issue(raised, severity, step_path, &document.node(raised.finding.site.node).pointer_with(masked));

        issues.push(issue);
    }
    hide_parts_of_secrets(context, &kept, &mut issues);
    number_equal_keys(&mut issues);
    let sites: Vec<_> = kept.iter().map(|(raised, _)| raised.finding.site).collect();
    locate(&mut issues, &document.locate_all(&sites), document.text(), options);
    Report { ok, format: Some(workflow.dialect.format), unchecked: super::unchecked::parts(context), issues, omitted }
}

/// Says how many were left out.
fn keep_the_gravest(all: &mut Vec<(&Raised, Severity)>) -> usize {
    let count = all.len();
    let mut left = limits::ISSUES;
    let mut room = [Severity::Error, Severity::Warning, Severity::Info].map(|wanted| {
        let taken = all.iter().filter(|(_, severity)| *severity == wanted).count().min(left);
        left -= taken;
        taken
    });
    all.retain(|&(_, severity)| {
        room[severity as usize].checked_sub(1).inspect(|&rest| room[severity as usize] = rest).is_some()
    });
    count - all.len()
}

fn masked(text: &str) -> String {
    secrets::mask(text).into_owned()
}

fn issue(Raised { rule, finding, .. }: &Raised, severity: Severity, step_path: Vec<String>, pointer: &str) -> Issue {
    let name = |text: &str| if text.len() > LONGEST_NAME { shortened(text, LONGEST_NAME) } else { masked(text) };
    let step_path: Vec<_> = step_path.iter().map(|id| name(id)).collect();
    let subject = finding.subject.as_deref().map(name);
    Issue {
        key: format!("{}:{}:{}", rule.id, step_path.join("/"), subject.as_deref().unwrap_or_default()),
        rule: rule.id.to_owned(),
        severity,
        gap: rule.level == Level::Gap && severity == Severity::Error,
        step: step_path.last().cloned(),
        step_path,
        subject,
        message: masked(&finding.message),
        detail: finding.detail.as_deref().map(masked),
        suggestion: finding.suggestion.as_deref().map(masked),
        path: pointer.to_owned(),
        location: None,
        fixes: Vec::new(),
    }
}

/// A key that is pasted into an expression is read as names, and those no longer look like a key.
fn hide_parts_of_secrets(context: &Context, kept: &[(&Raised, Severity)], issues: &mut [Issue]) {
    let mut secrets_of = FxHashMap::default();
    for ((raised, _), issue) in kept.iter().zip(issues) {
        let site = raised.finding.site;
        let (Some(words), text) = (site.words.map(Span::range), context.node(site.node).spelling()) else { continue };
        let found = secrets_of.entry(site.node).or_insert_with(|| secrets::find(text));
        if found.iter().take(256).any(|secret| secret.range.start < words.end && words.start < secret.range.end) {
            let part = text.get(words).unwrap_or_default();
            let texts = [&mut issue.subject, &mut issue.detail, &mut issue.suggestion].into_iter().flatten();
            for text in texts.chain([&mut issue.message, &mut issue.key]).filter(|_| part.len() > 3) {
                *text = text.replace(part, "***").replace(&excerpt(part), "***");
            }
        }
    }
}

fn number_equal_keys(issues: &mut [Issue]) {
    let mut counts = FxHashMap::<String, usize>::default();
    for issue in issues {
        let count = counts.entry(issue.key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            issue.key = format!("{}#{count}", issue.key);
        }
    }
}

fn locate(issues: &mut [Issue], spans: &[Span], text: &str, options: &Options) {
    if options.omit_locations {
        return;
    }
    let mut offsets: Vec<_> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
    offsets.sort_unstable();
    let mut walk = Positions::new(text);
    let positions: Vec<_> = offsets.iter().map(|&offset| walk.at(offset as usize)).collect();
    let position = |offset: u32| positions[offsets.partition_point(|&other| other < offset)];
    for (issue, span) in issues.iter_mut().zip(spans) {
        let ((line, column), (end_line, end_column)) = (position(span.start), position(span.end));
        issue.location = Some(Location { file: options.file.clone(), line, column, end_line, end_column });
    }
}
