//! A text from which no workflow could be had at all.

use crate::document::{Document, ParseError, Problem, Site, Span};
use crate::limits;
use crate::workflow::{Fault, Finding, Flaw};

#[derive(Clone, Debug)]
pub struct Unreadable {
    pub text: String,
    pub fault: Fault,
    pub span: Span,
    pub pointer: String,
    /// Its path in a package.
    pub file: Option<String>,
}

const TOO_LARGE: &str = "The workflow is too large to check.";
const SPLIT: &str = "Split it into smaller workflows.";

impl Unreadable {
    pub fn empty() -> Box<Self> {
        Self::of_text(String::new(), &ParseError { problem: Problem::Malformed(String::new()), span: Span::default() })
    }

    pub fn in_file(mut self: Box<Self>, path: &str) -> Box<Self> {
        self.file = Some(path.to_owned());
        self
    }

    pub fn of_text(text: String, error: &ParseError) -> Box<Self> {
        let (flaw, message, suggestion) = explain(&error.problem, &text, error.span);
        let finding = Finding::new(Site::default(), message).detail(error.problem.to_string()).suggest(suggestion);
        let finding = if let Problem::RepeatedKey(key) = &error.problem { finding.about(key) } else { finding };
        // An empty span is widened to its character, so that there is something to underline.
        let start = text.floor_char_boundary(error.span.start as usize);
        let width = text[start..].chars().next().filter(|c| !matches!(c, '\n' | '\r')).map_or(0, char::len_utf8);
        let span = Span::new(start, (error.span.end as usize).max(start + width));
        Box::new(Self { text, fault: Fault { flaw, finding }, span, pointer: String::new(), file: None })
    }

    pub fn of_document(document: Document, fault: Fault) -> Box<Self> {
        let node = document.node(fault.finding.site.node);
        let (span, pointer) = (node.heading(), node.pointer());
        Box::new(Self { text: document.into_text(), fault, span, pointer, file: None })
    }

    pub(super) fn of_too_many_steps(document: Document) -> Box<Self> {
        let detail = format!("it has more than {} steps", limits::STEPS);
        let finding = Finding::new(document.root().site(), TOO_LARGE).detail(detail).suggest(SPLIT);
        Self::of_document(document, Fault { flaw: Flaw::LimitExceeded, finding })
    }
}

fn explain(problem: &Problem, text: &str, span: Span) -> (Flaw, &'static str, &'static str) {
    let (before, after) = text.split_at(text.floor_char_boundary(span.start as usize));
    let line = [before.rsplit('\n').next(), after.split('\n').next()].map(Option::unwrap_or_default);
    // A parser often notices only on the line after the mistake.
    let previous = before.rsplit('\n').nth(1).unwrap_or_default();
    let on_line = |characters: &[char]| line.iter().any(|part| part.contains(characters));
    let (message, suggestion) = match problem {
        Problem::TooLong => return (Flaw::LimitExceeded, TOO_LARGE, SPLIT),
        Problem::TooDeep => return (Flaw::LimitExceeded, "The workflow is nested too deeply to check.", SPLIT),
        Problem::TooManyAliases => {
            let message = "The workflow repeats parts of itself so often that it is too large to check.";
            return (Flaw::LimitExceeded, message, "Use fewer aliases inside other aliases.");
        }
        _ if text.bytes().take(16).filter(|&byte| byte == 0).count() > 2 => {
            ("The file cannot be read, probably because it is in UTF-16.", "Save it as UTF-8, or decode it as UTF-16.")
        }
        Problem::RepeatedKey(_) => ("The same setting is given twice, so one would be lost.", "Remove or rename one."),
        Problem::Tabs => ("The file cannot be read, because it is indented with tabs.", "Indent it with spaces."),
        Problem::StrayTab => ("The file cannot be read, because of a tab in this line.", "Replace it with a space."),
        Problem::UnknownTag => (
            "The file cannot be read, because a value is marked with a tag that no loader here knows.",
            "Write the value in place, or put text that starts with ! in quotes.",
        ),
        Problem::BadEscape => {
            ("The file cannot be read, because of a backslash inside double quotes.", "Write two backslashes for one.")
        }
        Problem::JsonComment => {
            ("The file cannot be read, because it has a comment where none is allowed.", "Remove it, or write YAML.")
        }
        Problem::SeveralDocuments => {
            ("The file holds more than one document.", "Give each workflow a file of its own.")
        }
        _ if *problem == Problem::MarkdownFence || text.trim_start().starts_with("```") => (
            "The file cannot be read, because it is wrapped in a Markdown code fence.",
            "Remove the lines of three backticks, and any text outside them.",
        ),
        _ if on_line(&['“', '”']) => {
            ("The file cannot be read, probably because of curly quotes.", "Replace them with straight quotes.")
        }
        _ if on_line(&['\u{a0}'])
            || previous.contains(":\u{a0}")
            || previous.trim_start_matches(' ').starts_with('\u{a0}') =>
        {
            ("The file cannot be read, probably because of a non-breaking space.", "Replace it with an ordinary space.")
        }
        Problem::UnquotedColon => (
            "The file cannot be read, because a colon stands where no setting can start.",
            "Put text that holds a colon in quotes, or check the indentation of this line.",
        ),
        _ if line[0].split_once(": {").is_some_and(|(key, rest)| !key.contains(['{', '"']) && !rest.contains(':')) => (
            "The file cannot be read, probably because a text starts with a brace.",
            "Put text that starts with a placeholder in quotes.",
        ),
        _ => {
            ("The file cannot be read from this point on.", "Check the indentation, quotes, commas and brackets here.")
        }
    };
    (Flaw::Syntax, message, suggestion)
}
