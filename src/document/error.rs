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
    TooLong,
    TooDeep,
    TooManyAliases,
}

impl Problem {
    /// Reading the text as YAML would fail in the same way, or misread it.
    pub(super) fn rules_out_yaml(&self) -> bool {
        matches!(self, Self::RepeatedKey(_) | Self::JsonComment | Self::TooDeep)
    }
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
        use crate::limits;
        match self {
            Self::Malformed(why) => out.write_str(why),
            Self::RepeatedKey(key) => write!(out, "the key `{}` is repeated", crate::text::excerpt(key)),
            Self::Tabs => out.write_str("YAML does not allow tabs for indentation"),
            Self::StrayTab => out.write_str("PyYAML does not allow a tab in or beside unquoted text"),
            Self::UnknownTag => out.write_str("only YAML's standard tags are known"),
            Self::BadEscape => out.write_str("unknown escape in double quotes"),
            Self::JsonComment => out.write_str("JSON does not allow comments"),
            Self::MarkdownFence => out.write_str("the text is inside a Markdown code fence"),
            Self::SeveralDocuments => out.write_str("`---` starts a second YAML document"),
            Self::UnquotedColon => out.write_str("a mapping value is not allowed here"),
            Self::TooLong => write!(out, "the text is longer than {} MiB", limits::TEXT_BYTES >> 20),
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
