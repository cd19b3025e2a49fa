//! The validation step's answer for a person: the contradicted words, the formatted result, then the verdict.

use crate::claims::{ClaimCheck, ClaimIssue, ClaimStatus, StepAnswer, StepClaim};
use annotate_snippets::renderer::{DEFAULT_EMPHASIS_STYLE, DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::Value;

use super::excerpt::ClaimLines;
use super::human::EXCERPT_WIDTH;
use crate::cli::output::terminal::{printable, printable_lines};

const SHOWN_FIGURES: usize = 20;

pub fn render(name: &str, answer: &StepAnswer) -> String {
    let name = printable(name);
    let bold = DEFAULT_EMPHASIS_STYLE;
    let Some(check) = &answer.claim_check else {
        return format!("{bold}{name}{bold:#}: skipped (its stepPlan leaves out \"validation\")");
    };
    let mut paragraphs = Vec::new();
    for issues in check.issues.chunk_by(|one, next| one.claim == next.claim) {
        let Some(claim) = answer.claims.get(issues[0].claim) else { continue };
        let lines = ClaimLines::new(&claim.text);
        paragraphs.extend(issues.iter().map(|issue| describe(claim, &lines, issue)));
    }
    if !check.ungrounded.is_empty() {
        let figures: Vec<&str> =
            check.ungrounded.iter().take(SHOWN_FIGURES).map(|figure| figure.text.as_str()).collect();
        let more = if check.ungrounded.len() > SHOWN_FIGURES { "; …" } else { "" };
        paragraphs.push(format!("Nothing in the findings supports: {}{more}", printable(&figures.join("; "))));
    }
    paragraphs.extend(answer.formatted_output.as_ref().map(|output| match output {
        Value::String(text) => printable_lines(text),
        _ => printable_lines(&format!("{output:#}")),
    }));

    let (style, word) =
        if answer.validation.valid { (DEFAULT_NOTE_STYLE, "valid") } else { (DEFAULT_ERROR_STYLE, "invalid") };
    // The program asks no agent, so the contradictions, which are shown above, come last.
    let others = answer.validation.issues.iter().rev().skip(check.issues.len()).rev();
    let others: String = others.map(|issue| format!("\n  {}", printable(issue))).collect();
    paragraphs.push(format!("{bold}{name}{bold:#}: {style}{word}{style:#} ({}){others}", counts(check)));
    paragraphs.join("\n\n")
}

fn describe(claim: &StepClaim, lines: &ClaimLines, issue: &ClaimIssue) -> String {
    let snippet = lines.excerpt(issue.span).map(|excerpt| {
        let carets = AnnotationKind::Primary.span(excerpt.span);
        Snippet::source(excerpt.text).line_start(excerpt.first_line).annotation(carets)
    });
    let group = Level::ERROR
        .primary_title(printable(&issue.message))
        .id(issue.rule.id())
        .elements(snippet)
        .element(Level::NOTE.with_name("detail").message(printable(&issue.detail)))
        .elements(issue.replacement.as_ref().map(|right| Level::HELP.message(format!("write {}", printable(right)))))
        .element(Level::NOTE.with_name("in").message(claim.path.as_str()));
    Renderer::styled().term_width(EXCERPT_WIDTH).render(&[group])
}

fn counts(check: &ClaimCheck) -> String {
    let statuses = [
        (ClaimStatus::Contradicted, "contradicted"),
        (ClaimStatus::Supported, "supported"),
        (ClaimStatus::Unchecked, "unchecked"),
    ];
    let phrases: Vec<String> = statuses
        .into_iter()
        .map(|(status, word)| (check.claims.iter().filter(|claim| claim.status == status).count(), word))
        .filter(|&(count, _)| count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect();
    if phrases.is_empty() { "no claims".to_owned() } else { format!("claims: {}", phrases.join(", ")) }
}
