//! The report for a person: each issue with an excerpt, then the verdict.

use crate::workspace::Subject;
use crate::{Issue, Report, Severity};
use annotate_snippets::renderer::{
    DEFAULT_EMPHASIS_STYLE, DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE,
};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rustc_hash::FxHashMap;

use super::excerpt::Lines;
use super::verdict::Verdict;
use crate::cli::output::terminal::printable;

/// Lines longer than this are cut to the part around the carets.
pub const EXCERPT_WIDTH: usize = 120;

pub fn render(verdict: &Verdict) -> String {
    let Verdict { subject, options, report, .. } = verdict;
    let mut files = FxHashMap::default();
    let mut paragraphs = Vec::new();
    for issue in report.errors().chain(report.gaps()).chain(report.warnings()).chain(report.info()) {
        let file = subject.file_of(issue);
        let lines = files.entry(file).or_insert_with(|| subject.masked_text(file, options).as_deref().map(Lines::new));
        paragraphs.push(describe(&printable(file), lines.as_ref(), issue));
    }
    paragraphs.push(conclusion(verdict));
    paragraphs.join("\n\n")
}

/// One line, for a command that needs a workflow and has none.
pub fn why_unreadable(subject: &Subject, report: &Report) -> String {
    let cause = report.errors().next().map_or("", |issue| &issue.message);
    printable(&format!("{} cannot be read as a workflow. {cause} `flowvet check` says more.", subject.name))
}

/// The heading is rendered apart from the excerpt, or its column would be counted in the shortened line.
fn describe(name: &str, lines: Option<&Lines>, issue: &Issue) -> String {
    let renderer = Renderer::styled().term_width(EXCERPT_WIDTH);
    format!("{}\n{}", renderer.render(&[heading(name, issue)]), renderer.render(&[body(lines, issue)]))
}

fn heading<'a>(name: &'a str, issue: &'a Issue) -> Group<'a> {
    let mut origin = Origin::path(name);
    if let Some(location) = &issue.location {
        origin = origin.line(location.line as usize).char_column(location.column as usize);
    }
    level(issue).primary_title(printable(&issue.message)).id(issue.rule.as_str()).element(origin)
}

fn body(lines: Option<&Lines>, issue: &Issue) -> Group<'static> {
    let snippet = issue.location.as_ref().and_then(|location| lines?.excerpt(location)).map(|excerpt| {
        let carets = AnnotationKind::Primary.span(excerpt.span);
        Snippet::source(excerpt.text).line_start(excerpt.first_line).annotation(carets)
    });
    let detail = issue.detail.as_deref().map(|text| Level::NOTE.with_name("detail").message(printable(text)));
    let suggestion = issue.suggestion.as_deref().map(|text| Level::HELP.message(printable(text)));
    Group::with_level(level(issue)).elements(snippet).elements(detail).elements(suggestion)
}

fn level(issue: &Issue) -> Level<'static> {
    match issue.severity {
        Severity::Error if issue.gap => Level::ERROR.with_name("gap"),
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    }
}

fn conclusion(&Verdict { subject, report, accepted, .. }: &Verdict) -> String {
    let name = printable(&subject.name);
    let bold = DEFAULT_EMPHASIS_STYLE;
    let (style, word, within) = match accepted {
        true if report.is_barely_checked() => (DEFAULT_WARNING_STYLE, "mostly not checked", " in its edges and ids"),
        true => (DEFAULT_NOTE_STYLE, "accepted", ""),
        false => (DEFAULT_ERROR_STYLE, "refused", ""),
    };
    let mut text = format!("{bold}{name}{bold:#}: {style}{word}{style:#} ({}{within})", counts(subject, report));
    if report.ok && !accepted {
        text.push_str("\n  It would run, but warnings are denied.");
    }
    if report.gaps().next().is_some() {
        text.push_str("\n  A gap closes when the missing tool is supplied; the workflow itself need not change.");
    }
    for spot in &report.blind_spots {
        text.push_str(&format!("\n  Not checked: {}. {}", printable(&spot.name), printable(&spot.message)));
    }
    if report.blind_spots.iter().any(|spot| spot.needs_environment) {
        text.push_str("\n  Pass an environment file with --env to check what depends on one.");
    }
    text
}

fn counts(subject: &Subject, report: &Report) -> String {
    let mendable = report.issues.iter().filter(|issue| issue.fixes.iter().any(|fix| fix.safe));
    let counts = [
        (report.errors().count(), "error", "errors"),
        (report.gaps().count(), "gap", "gaps"),
        (report.warnings().count(), "warning", "warnings"),
        (report.info().count(), "info", "info"),
        (report.suppressed.len(), "suppressed", "suppressed"),
        (subject.main_file().map_or(0, |_| mendable.count()), "that --fix mends", "that --fix mends"),
        (report.omitted, "more not shown", "more not shown"),
    ];
    let phrases: Vec<String> = counts
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
        .collect();
    if phrases.is_empty() { "no issues".to_owned() } else { phrases.join(", ") }
}
