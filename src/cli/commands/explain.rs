//! `flowvet explain`: what one rule checks, with a workflow that breaks it and one that does not.

use crate::RuleInfo;
use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE;

use super::flags::ProjectFlags;
use super::rules::default_level;
use crate::cli::output::terminal;
use crate::cli::status::{Failure, Status, did_you_mean};

const PROSE_WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// The id that a report gives in brackets, such as `unused-input`
    rule: String,

    #[command(flatten)]
    settings: ProjectFlags,
}

pub fn run(Arguments { rule: id, settings }: &Arguments) -> Result<Status, Failure> {
    let rules = settings.here()?.rules(None);
    let rule = rules.iter().find(|rule| rule.id == *id).ok_or_else(|| {
        let hint = did_you_mean(id, rules.iter().map(|rule| rule.id.as_str()));
        Failure::new(format!("there is no rule \"{id}\"; {}", hint.as_deref().unwrap_or("`flowvet rules` lists them")))
    })?;
    terminal::print(&describe(rule))?;
    Ok(Status::Accepted)
}

fn describe(rule: &RuleInfo) -> String {
    let bold = DEFAULT_EMPHASIS_STYLE;
    let note = match rule {
        RuleInfo { fixed: true, .. } => ", which no config lowers",
        RuleInfo { opt_in: true, .. } => " until a config gives it a severity",
        _ => "",
    };
    let heading = format!(
        "{bold}{}{bold:#} ({}{note})\n{}",
        terminal::printable(&rule.id),
        default_level(rule),
        wrap(&rule.summary)
    );
    let mut paragraphs = vec![heading, wrap(&rule.explanation)];
    for (label, names) in [("Kinds of step", &rule.kinds), ("In neurosurfer", &rule.upstream)] {
        paragraphs.extend((!names.is_empty()).then(|| wrap(&format!("{label}: {}", names.join(", ")))));
    }
    let example = &rule.example;
    let examples = [("Reported", Some(&example.bad)), ("Not reported", Some(&example.good))];
    for (label, text) in examples.into_iter().chain([("The environment of both", example.environment.as_ref())]) {
        let indented = text.filter(|text| !text.is_empty()).map(|text| text.trim_matches('\n').replace('\n', "\n    "));
        paragraphs.extend(indented.map(|text| format!("{bold}{label}:{bold:#}\n    {text}")));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn wrap(prose: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < PROSE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    terminal::printable_lines(&lines.join("\n"))
}
