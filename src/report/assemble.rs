//! From findings to a report: order, keys and masks.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::locations::{in_file, locations};
use super::verdicts::{Extent, Verdict};
use super::{BlindSpot, Credentials, Issue, Report, Suppressed, fixes};
use crate::base::limits;
use crate::base::text::{excerpt, secrets, shortened};
use crate::document::{Node, Span, Units};
use crate::rules::{self, Context, Level, Raised};
use crate::settings::Options;
use crate::workflow::Severity;
use crate::workflow::{Unreadable, advice_for_near_miss};

/// One fault, with the findings that merely repeat it.
struct Fault<'a> {
    verdict: &'a Verdict<'a>,
    repeats: Vec<&'a Raised>,
}

pub(crate) fn of_unreadable(unreadable: &Unreadable, options: &Options) -> Report {
    let file = unreadable.file.as_deref();
    let location = in_file(&[unreadable.span], &unreadable.text, file, options).pop().flatten();
    let issue = |raised| Issue {
        location,
        ..issue(&raised, Severity::Error, Vec::new(), unreadable.pointer.clone(), file.unwrap_or_default())
    };
    Report { issues: rules::claim(&unreadable.fault, None).map(issue).into_iter().collect(), ..Report::refused() }
}

pub(crate) fn of_verdicts(
    context: &Context,
    verdicts: &[Verdict],
    blind_spots: Vec<BlindSpot>,
    extent: Extent,
    options: &Options,
) -> Report {
    let document = &context.workflow.document;
    let mut faults = distinct(context, verdicts);
    let ok = !verdicts.iter().any(Verdict::refuses);
    let omitted = if extent == Extent::Unabridged { 0 } else { keep_the_gravest(&mut faults) };
    let sites: Vec<_> = faults.iter().map(|fault| fault.verdict.raised.finding.site).collect();
    let (format, unchecked) = (None, blind_spots.iter().map(|spot| spot.name.clone()).collect());
    let mut report = Report { ok, format, unchecked, blind_spots, issues: Vec::new(), suppressed: Vec::new(), omitted };
    let (mut key_counts, mut secrets_of) = (FxHashMap::<String, usize>::default(), FxHashMap::default());
    let credentials = LazyCell::new(|| Credentials::of(context.environment));
    let (mut units, mut bytes, mut shows_an_error) = (Units::default(), 0, false);
    for (fault, location) in faults.iter().zip(locations(&document.locate_all(&sites), document, options)) {
        if bytes > limits::REPORT_BYTES && (shows_an_error || !fault.verdict.refuses()) {
            report.omitted += 1;
            continue;
        }
        shows_an_error |= fault.verdict.refuses();
        let site = fault.verdict.raised.finding.site;
        let (mut issue, text) = (Issue { location, ..described(context, fault) }, document.node(site.node).spelling());
        if let Some(words) = site.words {
            issue.range = Some(units.of(site.node, text, words)).filter(|_| !document.node(site.node).is_key());
            hide_part_of_secret(
                &mut issue,
                text,
                words,
                secrets_of.entry(site.node).or_insert_with(|| secrets::find(text)),
            );
        }
        if credentials.holds(document.node(site.node)) {
            hide(&mut issue, site.words.and_then(|words| text.get(words.range())).unwrap_or(text));
            hide(&mut issue, text);
        }
        let count = key_counts.entry(issue.key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            issue.key = format!("{}#{count}", issue.key);
        }
        bytes += text_bytes(&issue);
        match &fault.verdict.suppressed {
            None => report.issues.push(issue),
            Some(reason) => report.suppressed.push(Suppressed { issue, reason: reason.as_deref().map(name) }),
        }
    }
    report
}

/// Of the texts whose length is up to the workflow's author.
fn text_bytes(issue: &Issue) -> usize {
    let optional = [&issue.subject, &issue.detail, &issue.suggestion].into_iter().flatten();
    let texts = [&issue.key, &issue.message, &issue.path].into_iter().chain(optional).chain(&issue.step_path);
    texts.map(String::len).chain(issue.fixes.iter().flat_map(|fix| &fix.edits).map(fixes::text_bytes)).sum()
}

/// In the order of the document.
fn distinct<'a>(context: &Context, verdicts: &'a [Verdict]) -> Vec<Fault<'a>> {
    let mut sorted: Vec<_> = verdicts.iter().collect();
    sorted.sort_by_key(|&verdict| {
        let Raised { step, finding, .. } = &*verdict.raised;
        (
            context.node(finding.site.node).heading().start,
            finding.site.words,
            *step,
            verdict.raised.id(),
            finding.subject.as_deref(),
            &finding.message,
        )
    });
    let (mut faults, mut places) = (Vec::<Fault>::new(), FxHashMap::default());
    for verdict in sorted {
        let raised @ Raised { step, finding, .. } = &*verdict.raised;
        let field = field_of(context.node(finding.site.node), finding.subject.as_deref());
        let place =
            *places.entry((raised.id(), *step, field.id, &finding.subject, &finding.message)).or_insert(faults.len());
        match faults.get_mut(place) {
            Some(first) => first.repeats.push(raised),
            None => faults.push(Fault { verdict, repeats: Vec::new() }),
        }
    }
    faults
}

/// A name in a list is identified by the list and not by its index, so repeating or moving it gives the same issue.
fn field_of<'d>(node: Node<'d>, subject: Option<&str>) -> Node<'d> {
    node.parent().filter(|parent| parent.is_list() && subject.is_some() && subject == node.as_str()).unwrap_or(node)
}

/// Says how many were left out.
fn keep_the_gravest(all: &mut Vec<Fault>) -> usize {
    let (count, mut left) = (all.len(), limits::ISSUES);
    let rank = |fault: &Fault| if fault.verdict.suppressed.is_some() { 3 } else { fault.verdict.severity as usize };
    let mut room = [0, 1, 2, 3].map(|wanted| {
        let taken = all.iter().filter(|fault| rank(fault) == wanted).count().min(left);
        left -= taken;
        taken
    });
    all.retain(|fault| room[rank(fault)].checked_sub(1).inspect(|&rest| room[rank(fault)] = rest).is_some());
    count - all.len()
}

fn described(context: &Context, Fault { verdict, repeats }: &Fault) -> Issue {
    let raised @ Raised { step, finding, .. } = &*verdict.raised;
    let node = context.node(finding.site.node);
    let within_step = step.map(|step| context.node(context.step(step).node).pointer_with(masked)).and_then(|own| {
        Some(
            field_of(node, finding.subject.as_deref())
                .pointer_with(masked)
                .strip_prefix(&own)?
                .strip_prefix('/')?
                .to_owned(),
        )
    });
    let outward = step.iter().flat_map(|&step| context.workflow.outward(step));
    let mut step_path: Vec<_> = outward.filter_map(|step| context.workflow.id_of(step)).map(name).collect();
    step_path.reverse();
    let fix = |remedy: &crate::workflow::Remedy| {
        let alike: Vec<_> = repeats
            .iter()
            .filter_map(|other| other.finding.remedies.iter().find(|one| one.title == remedy.title))
            .collect();
        fixes::fix(context, remedy, &alike).filter(|_| alike.len() == repeats.len())
    };
    // In a package, a path starts at the top of the file that holds the node, and a fix is for the graph's own file.
    let overlaid = node.overlaid();
    let outer = overlaid.filter(|_| node.is_in_overlay()).map_or(0, |step| step.pointer_with(masked).len());
    let path = node.pointer_with(masked).split_off(outer);
    let mut issue = issue(raised, verdict.severity, step_path, path, &within_step.unwrap_or_default());
    if let Some(advice) = advice_for_near_miss(node).filter(|_| finding.site.words.is_none()) {
        issue.suggestion = Some(advice.to_owned());
    }
    let is_mendable = overlaid.is_none() && issue.path.len() <= 2 * limits::NAME_BYTES;
    Issue { fixes: finding.remedies.iter().filter(|_| is_mendable).filter_map(fix).collect(), ..issue }
}

pub(crate) fn masked(text: &str) -> String {
    secrets::mask(text).into_owned()
}

fn name(text: &str) -> String {
    if text.len() > limits::NAME_BYTES { shortened(text, limits::NAME_BYTES) } else { masked(text) }
}

fn issue(
    raised @ Raised { rule, finding, .. }: &Raised,
    severity: Severity,
    step_path: Vec<String>,
    path: String,
    field: &str,
) -> Issue {
    let subject = finding.subject.as_deref().map(name);
    Issue {
        key: format!(
            "{}:{}:{}:{}",
            raised.id(),
            step_path.join("/"),
            name(field),
            subject.as_deref().unwrap_or_default()
        ),
        rule: raised.id().to_owned(),
        severity,
        gap: rule.level == Level::Gap && severity == Severity::Error,
        step: step_path.last().cloned(),
        step_path,
        subject,
        message: masked(&finding.message),
        detail: finding.detail.as_deref().map(masked),
        suggestion: finding.suggestion.as_deref().map(masked),
        path,
        range: None,
        location: None,
        fixes: Vec::new(),
    }
}

/// A key that is pasted into an expression is read as names, and those no longer look like a key.
fn hide_part_of_secret(issue: &mut Issue, text: &str, words: Span, secrets: &[secrets::Secret]) {
    let words = words.range();
    let next = secrets.get(secrets.partition_point(|secret| secret.range.end <= words.start));
    if next.is_some_and(|secret| secret.range.start < words.end) {
        hide(issue, text.get(words).unwrap_or_default());
    }
}

fn hide(issue: &mut Issue, secret: &str) {
    let texts = [&mut issue.subject, &mut issue.detail, &mut issue.suggestion].into_iter().flatten();
    // A very short text would also match inside other words.
    for text in texts.chain([&mut issue.message, &mut issue.key]).filter(|_| secret.len() > 3) {
        *text = text.replace(secret, "***").replace(&excerpt(secret), "***");
    }
    issue.fixes.retain(|_| secret.starts_with('{'));
}
