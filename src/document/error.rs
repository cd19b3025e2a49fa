//! Why a text could not be read.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// With the parser's own words.
    Malformed(String),
    RepeatedKey(String),
    Tabs,
    StrayTab,
    UnknownTag,
    BadEscape,
    JsonComment,
    MarkdownFence,
    SeveralDocuments,
    UnquotedColon,
    UnquotedBrace,
    CurlyQuotes,
    OddSpace,
    Utf16,
    TooLong(usize),
    TooManyValues(usize),
    TooDeep,
    TooManyAliases,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub problem: Problem,
    pub span: Span,
}

impl ParseError {
    pub(super) fn at(problem: Problem, offset: usize) -> Self {
        Self { problem, span: Span::new(offset, offset) }
    }

    pub(super) fn malformed(why: &str, offset: usize) -> Self {
        Self::at(Problem::Malformed(why.to_owned()), offset)
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        use crate::base::limits;
        match self {
            Self::Malformed(why) => out.write_str(why),
            Self::RepeatedKey(key) => write!(out, "the key `{}` is repeated", crate::base::text::excerpt(key)),
            Self::Tabs => out.write_str("YAML does not allow tabs for indentation"),
            Self::StrayTab => out.write_str("PyYAML does not allow a tab in or beside unquoted text"),
            Self::UnknownTag => out.write_str("only YAML's standard tags are known"),
            Self::BadEscape => out.write_str("unknown escape in double quotes"),
            Self::JsonComment => out.write_str("JSON does not allow comments"),
            Self::MarkdownFence => out.write_str("the text is inside a Markdown code fence"),
            Self::SeveralDocuments => out.write_str("a second document starts here"),
            Self::UnquotedColon => out.write_str("a mapping value is not allowed here"),
            Self::UnquotedBrace => out.write_str("outside quotes, a brace starts a mapping"),
            Self::CurlyQuotes => out.write_str("curly quotes do not count as quotes"),
            Self::OddSpace => out.write_str("a non-breaking or zero-width space does not count as a space"),
            Self::Utf16 => out.write_str("it looks like UTF-16 that was read as UTF-8"),
            Self::TooManyValues(most) => write!(out, "the text has more than {most} keys and values"),
            Self::TooLong(bytes) => write!(out, "the text is longer than {} MiB", bytes >> 20),
            Self::TooDeep => write!(out, "lists and mappings nest more than {} levels deep", limits::NESTING),
            Self::TooManyAliases => write!(
                out,
                "aliases expand to more than {} values or {} MiB",
                limits::ALIAS_VALUES,
                limits::ALIAS_BYTES >> 20
            ),
        }
    }
}
