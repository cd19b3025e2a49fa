//! The tokens of an expression or of code, and the signs that an expression cannot be parsed.

use crate::document::Span;
use crate::expr::cursor::{Token, TokenKind};
use crate::expr::javascript::{self, tokenizer};

/// Words that may stand beside a value with no operator between them.
const KEYWORDS: [&str; 26] = [
    "typeof",
    "new",
    "in",
    "of",
    "instanceof",
    "void",
    "delete",
    "await",
    "async",
    "yield",
    "function",
    "return",
    "const",
    "let",
    "var",
    "if",
    "else",
    "case",
    "throw",
    "do",
    "class",
    "extends",
    "get",
    "set",
    "static",
    "break",
];

pub const OPEN_TEXT: &str = "a text is left open";
pub const OPEN_BRACKET: &str = "this bracket is not closed before the first }}";

pub struct Tokens<'t> {
    pub text: &'t str,
    pub all: Vec<Token>,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str, code: Span) -> Self {
        Self { text, all: tokenizer::tokens(text, code) }
    }

    /// As it is written. Past either end it is empty.
    pub fn word(&self, at: usize) -> &'t str {
        self.all.get(at).map_or("", |token| &self.text[token.span.range()])
    }

    pub fn is(&self, at: usize, kind: TokenKind) -> bool {
        self.all.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn is_field(&self, at: usize) -> bool {
        matches!(self.word(at.wrapping_sub(1)), "." | "?.")
    }

    /// What a text says, and where that is written.
    pub fn text_at(&self, at: usize) -> Option<(String, Span)> {
        let token = *self.all.get(at).filter(|token| token.kind == TokenKind::Text)?;
        Some((tokenizer::text_value(self.text, token)?, token.inside()))
    }

    /// `.a`, `?.a` or `['a']`: the name, where it is written, and the token after it all.
    pub fn member(&self, at: usize) -> Option<(String, Span, usize)> {
        let at = at + usize::from(self.word(at) == "?." && self.word(at + 1) == "[");
        match self.word(at) {
            "." | "?." if self.is(at + 1, TokenKind::Name) => {
                Some((self.word(at + 1).to_owned(), self.all[at + 1].span, at + 2))
            }
            "[" if self.word(at + 2) == "]" => self.text_at(at + 1).map(|(name, span)| (name, span, at + 3)),
            _ => None,
        }
    }

    /// The token after a call's arguments, if a call starts here.
    pub fn after_call(&self, at: usize) -> Option<usize> {
        Some(self.all.get(at).filter(|_| self.word(at) == "(")?.closer? as usize + 1)
    }

    /// Where a block surely goes wrong, and how.
    pub fn flaw(&self, block: Span) -> Option<(Span, &'static str)> {
        let Some(last) = self.all.last() else {
            return self.text[block.range()]
                .trim()
                .is_empty()
                .then_some((Span { start: block.start - 2, ..block }, "it is empty"));
        };
        let is_one_line = !self.text[block.range()].trim().contains('\n');
        let (mut depth, mut sign) = (0_usize, None);
        let is_open_text = |&at: &usize| self.is(at, TokenKind::Broken) && self.word(at).starts_with(['"', '\'', '`']);
        // It swallows the brackets after it, which are then not at fault.
        let has_open_text = (0..self.all.len()).any(|at| is_open_text(&at));
        for (at, token) in self.all.iter().enumerate() {
            let why = match self.word(at) {
                _ if is_open_text(&at) => OPEN_TEXT,
                _ if token.kind == TokenKind::Broken => "this has no place in JavaScript",
                "(" | "[" | "{" if token.closer.is_none() && !has_open_text => OPEN_BRACKET,
                "(" | "[" | "{" => {
                    depth += 1;
                    continue;
                }
                ")" | "]" | "}" if depth > 0 => {
                    depth -= 1;
                    continue;
                }
                ")" | "]" | "}" => "this bracket closes nothing",
                "." if !self.is(at + 1, TokenKind::Name) => "no name follows this dot",
                ":" if at == 1 && self.is(0, TokenKind::Text) => "an object needs its own braces",
                _ if is_one_line && !has_open_text && at > 0 && self.ends_value(at - 1) && self.starts_value(at) => {
                    "an operator is missing before this"
                }
                _ => continue,
            };
            sign = Some((token.span, why));
            break;
        }
        let ends_open = last.kind == TokenKind::Sign
            && !matches!(self.word(self.all.len() - 1), ")" | "]" | "}" | ";" | "++" | "--");
        sign.or(ends_open.then_some((last.span, "nothing follows this operator")))
            .filter(|_| javascript::free_paths(self.text, block).is_none())
    }

    fn is_value(&self, at: usize) -> bool {
        match self.all[at].kind {
            TokenKind::Name => self.is_field(at) || !KEYWORDS.contains(&self.word(at)),
            kind => matches!(kind, TokenKind::Number | TokenKind::Text | TokenKind::Regex),
        }
    }

    /// A `)` may also end the head of an `if`, and a `}` a block.
    fn ends_value(&self, at: usize) -> bool {
        let closes_head = || {
            self.all[..at]
                .iter()
                .rposition(|token| token.closer == Some(at as u32))
                .is_none_or(|opener| matches!(self.word(opener.wrapping_sub(1)), "if" | "for" | "while"))
        };
        self.is_value(at)
            || self.word(at) == "]"
            || (self.word(at) == ")" && self.starts_value(at + 1) && !closes_head())
    }

    /// A template literal may follow a name, which is then its tag.
    fn starts_value(&self, at: usize) -> bool {
        self.is_value(at) && !self.word(at).starts_with('`')
    }
}
