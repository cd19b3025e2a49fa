//! Slips that come of pasting from a chat, a web page or a word processor. A parser sees only their effects.

use super::{Document, Node, ParseError, Problem, Span, Style};

/// Enough to tell UTF-16 by its zeros.
const SNIFFED_BYTES: usize = 16;

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
/// Non-breaking and zero-width spaces.
const ODD_SPACES: [char; 5] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{2060}', '\u{feff}'];
/// Longer texts are prose, in which such characters are meant.
const LONGEST_NAME: usize = 80;

/// The error with its likely cause in place of the parser's complaint, if the text shows one.
pub(super) fn with_cause(text: &str, error: ParseError) -> ParseError {
    use Problem::{Malformed, RepeatedKey, UnquotedColon};
    if text.bytes().take(SNIFFED_BYTES).filter(|&byte| byte == 0).count() > 2 {
        return ParseError::at(Problem::Utf16, 0);
    }
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let at = text.floor_char_boundary(error.span.start as usize).max(start);
    let line_start = |at: usize| text[..at].rfind(['\n', '\r']).map_or(start, |end| end + 1);
    let line = line_start(at)..text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
    // A parser often notices only on the line after the mistake.
    let previous = &text[line_start(text[..line.start].trim_end_matches(['\n', '\r']).len().max(start))..line.start];
    let is_indented_oddly = |line: &str| line.trim_start_matches(' ').starts_with(ODD_SPACES);
    let fence =
        text[start..line.end].split(['\n', '\r']).find(|line| line.starts_with("```") || line.starts_with("~~~"));
    let problem = match error.problem {
        RepeatedKey(ref key) if key.starts_with(ODD_SPACES) => Problem::OddSpace,
        Malformed(_) | UnquotedColon => match &text[line.clone()] {
            _ if let Some(fence) = fence => {
                return ParseError::at(Problem::MarkdownFence, fence.as_ptr().addr() - text.as_ptr().addr());
            }
            _ if is_comment(text[start..].trim_start()) => return ParseError::at(Problem::JsonComment, start),
            line if line.contains(['“', '”', '‘']) => Problem::CurlyQuotes,
            line if line.contains(ODD_SPACES) || previous.contains(":\u{a0}") || is_indented_oddly(previous) => {
                Problem::OddSpace
            }
            _ if follows_unquoted_brace(&text[line.start..at], &text[at..]) => Problem::UnquotedBrace,
            _ => return error,
        },
        _ => return error,
    };
    ParseError { problem, ..error }
}

/// For a text in another syntax, such as TOML: words to follow its parser's complaint about a line, counted from 1.
#[cfg(feature = "workspace")]
pub fn likely_cause(text: &str, line: usize) -> String {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    pasting_slip(text, start).map(|slip| format!("; {slip}")).unwrap_or_default()
}

#[cfg(feature = "workspace")]
fn pasting_slip(text: &str, at: usize) -> Option<Problem> {
    let cause = |at| with_cause(text, ParseError::malformed("", at)).problem;
    match cause(at) {
        slip @ (Problem::MarkdownFence | Problem::CurlyQuotes | Problem::OddSpace) => Some(slip),
        // Unlike YAML's, such a parser stops at the words before a fence.
        _ => Some(cause(text.len())).filter(|cause| *cause == Problem::MarkdownFence),
    }
}

fn follows_unquoted_brace(before: &str, after: &str) -> bool {
    let starts_value =
        before.split_once(": {").is_some_and(|(key, rest)| !key.contains(['{', '"']) && !rest.contains(':'));
    starts_value
        || (after.starts_with('{') && before.contains(['{', '[']) && !before.trim_end().ends_with(['"', '}', ']']))
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// What stands where JSON has a value, a key or punctuation. YAML would take it for part of an unquoted text.
pub(super) fn stray_in_json(rest: &str) -> Option<Problem> {
    match rest {
        _ if is_comment(rest) => Some(Problem::JsonComment),
        _ if rest.starts_with(CURLY_QUOTES) => Some(Problem::CurlyQuotes),
        _ => rest.starts_with(ODD_SPACES).then_some(Problem::OddSpace),
    }
}

impl Node<'_> {
    /// Why this node is probably not what its author sees. It is legal, so this only explains another fault.
    pub fn near_miss(self) -> Option<Problem> {
        let text = self.spelling();
        match self.entry().style {
            Style::FlowMap => self.lone_word().map(|_| Problem::UnquotedBrace),
            _ if text.len() > LONGEST_NAME => None,
            _ if text.starts_with(ODD_SPACES) || text.ends_with(ODD_SPACES) => Some(Problem::OddSpace),
            Style::Plain if text.contains(":\u{a0}") => Some(Problem::OddSpace),
            Style::Plain if text.starts_with(CURLY_QUOTES) => Some(Problem::CurlyQuotes),
            Style::Plain if self.is_key() && is_comment(text) => Some(Problem::JsonComment),
            _ => None,
        }
    }

    /// The key of `{topic}`, which YAML reads as a mapping.
    pub fn lone_word(self) -> Option<Self> {
        let (key, _) = self.pair(0).filter(|_| self.entry().style == Style::FlowMap && self.pairs().len() == 1)?;
        let Span { start, end } = self.span();
        (key.entry().style == Style::Plain && key.span() == Span { start: start + 1, end: end - 1 }).then_some(key)
    }
}

impl Document {
    /// The first unquoted key or single word that has a near miss, for a file that only flowvet reads.
    pub fn first_near_miss(&self) -> Option<ParseError> {
        let words = self
            .nodes()
            .filter(|node| node.entry().style == Style::Plain && (node.is_key() || !node.spelling().contains(' ')));
        let errors = words.filter_map(|node| Some(ParseError { problem: node.near_miss()?, span: node.span() }));
        errors.min_by_key(|error| error.span)
    }
}
