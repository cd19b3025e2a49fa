//! A text from which no workflow could be had at all.

use super::{Fault, Finding, Flaw};
use crate::document::{Document, Node, ParseError, Problem, Site, Span};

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
        let (flaw, message, suggestion) = explain(&error.problem);
        let finding = Finding::new(Site::default(), message).detail(error.problem.to_string()).suggest(suggestion);
        let finding = if let Problem::RepeatedKey(key) = &error.problem { finding.about(key) } else { finding };
        // An empty span is widened to its character, so that there is something to underline.
        let start = text.floor_char_boundary(error.span.start as usize);
        let width = text[start..].chars().next().filter(|c| !matches!(c, '\n' | '\r')).map_or(0, char::len_utf8);
        let span = Span::new(start, (error.span.end as usize).max(start + width));
        Box::new(Self { text, fault: Fault { flaw, finding }, span, pointer: String::new(), file: None })
    }

    pub fn of_document(document: Document, mut fault: Fault) -> Box<Self> {
        let node = document.node(fault.finding.site.node);
        if let Some(advice) = advice_for_near_miss(node) {
            fault.finding = fault.finding.suggest(advice);
        }
        let (span, pointer) = (node.heading(), node.pointer());
        Box::new(Self { text: document.into_text(), fault, span, pointer, file: None })
    }

    pub fn of_too_many(what: &str, limit: usize, document: Document) -> Box<Self> {
        let detail = format!("it has more than {limit} {what}");
        let finding = Finding::new(document.root().site(), TOO_LARGE).detail(detail).suggest(SPLIT);
        Self::of_document(document, Fault { flaw: Flaw::LimitExceeded, finding })
    }
}

fn explain(problem: &Problem) -> (Flaw, &'static str, &'static str) {
    let (message, suggestion) = match problem {
        Problem::TooLong(_) | Problem::TooManyValues(_) => return (Flaw::LimitExceeded, TOO_LARGE, SPLIT),
        Problem::TooDeep => return (Flaw::LimitExceeded, "The workflow is nested too deeply to check.", SPLIT),
        Problem::TooManyAliases => {
            let message = "The workflow repeats parts of itself so often that it is too large to check.";
            return (Flaw::LimitExceeded, message, "Use fewer aliases inside other aliases.");
        }
        Problem::Utf16 => {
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
        Problem::MarkdownFence => (
            "The file cannot be read, because it is wrapped in a Markdown code fence.",
            "Remove the lines of three backticks, and any text outside them.",
        ),
        Problem::CurlyQuotes => {
            ("The file cannot be read, probably because of curly quotes.", "Replace them with straight quotes.")
        }
        Problem::OddSpace => (
            "The file cannot be read, probably because of a non-breaking space or another invisible character.",
            "Replace it with an ordinary space.",
        ),
        Problem::UnquotedColon => (
            "The file cannot be read, because a colon stands where no setting can start.",
            "Put text that holds a colon in quotes, or check the indentation of this line.",
        ),
        Problem::UnquotedBrace => (
            "The file cannot be read, probably because a placeholder's brace stands outside quotes.",
            "Put text that holds or starts with a placeholder in quotes.",
        ),
        Problem::Malformed(_) => {
            ("The file cannot be read from this point on.", "Check the indentation, quotes, commas and brackets here.")
        }
    };
    (Flaw::Syntax, message, suggestion)
}

/// What to suggest for any fault of this node, if its cause is how it was typed.
pub fn advice_for_near_miss(node: Node) -> Option<&'static str> {
    Some(match node.near_miss()? {
        Problem::UnquotedBrace => "Put text that starts with a placeholder in quotes.",
        Problem::CurlyQuotes => "Its curly quotes count as part of it; replace them with straight quotes.",
        Problem::JsonComment => "JSON does not allow comments; remove this one.",
        _ => "It has a non-breaking space or another invisible character in it; type it anew.",
    })
}
