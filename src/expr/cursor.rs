//! The tokens of JavaScript and Jinja, and a place among them.

use crate::base::limits;
use crate::document::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Keywords too.
    Name,
    Number,
    /// With its quotes. A template literal with no `${` is one.
    Text,
    Sign,
    Regex,
    /// A template literal up to its first `${`.
    TemplateStart,
    /// From a `}` to the next `${`.
    TemplateMiddle,
    /// From a `}` to the backtick.
    TemplateEnd,
    /// A character that has no place in the language, or a text, comment or regular expression that is left open.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// A line break lies between the token before and this one.
    pub starts_line: bool,
    /// For an opening bracket in JavaScript, the index of the token that closes it.
    pub closer: Option<u32>,
}

impl Token {
    pub(super) fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, starts_line: false, closer: None }
    }

    /// A text without its quotes.
    pub fn inside(self) -> Span {
        Span { start: self.span.start + 1, end: self.span.end - 1 }
    }
}

pub(super) struct Cursor<'t> {
    pub text: &'t str,
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, tokens: Vec<Token>) -> Self {
        Self { text, tokens, at: 0, depth: 0 }
    }

    pub fn token(&self, ahead: usize) -> Option<Token> {
        self.tokens.get(self.at + ahead).copied()
    }

    pub fn kind(&self, ahead: usize) -> Option<TokenKind> {
        self.token(ahead).map(|token| token.kind)
    }

    /// As it is written, so a text is never taken for a keyword or a sign. Past the end it is empty.
    pub fn word(&self, ahead: usize) -> &'t str {
        self.token(ahead).map_or("", |token| &self.text[token.span.range()])
    }

    /// What follows the bracket that closes the one so far ahead.
    pub fn word_after_pair(&self, ahead: usize) -> &'t str {
        let closer = self.token(ahead).and_then(|token| token.closer);
        closer.map_or("", |closer| self.word(closer as usize + 1 - self.at))
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.tokens.len()
    }

    pub fn next(&mut self) -> Option<Token> {
        self.token(0).inspect(|_| self.at += 1)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.word(0) == word && self.next().is_some()
    }

    pub fn expect(&mut self, word: &str) -> Option<()> {
        self.eat(word).then_some(())
    }

    pub fn take(&mut self, kind: TokenKind) -> Option<Token> {
        (self.kind(0) == Some(kind)).then(|| self.next())?
    }

    /// Where the token before the place ends.
    pub fn end(&self) -> u32 {
        self.at.checked_sub(1).map_or(0, |last| self.tokens[last].span.end)
    }

    /// Goes before each recursion, and fails past the limit.
    pub fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= limits::EXPRESSION_DEPTH).then_some(())
    }

    pub fn ascend(&mut self) -> Option<()> {
        self.depth -= 1;
        Some(())
    }
}

/// Keywords or signs, written with spaces between them.
pub(super) struct Words {
    all: &'static [u8],
    /// By first byte, a bit for each length that occurs. It rules out nearly every other word.
    lengths: [u32; 128],
}

impl Words {
    pub const fn new(all: &'static str) -> Self {
        let (all, mut lengths) = (all.as_bytes(), [0; 128]);
        let (mut start, mut at) = (0, 0);
        while at <= all.len() {
            if at == all.len() || all[at] == b' ' {
                lengths[all[start] as usize] |= 1 << (at - start);
                start = at + 1;
            }
            at += 1;
        }
        Self { all, lengths }
    }

    pub fn has(&self, word: &str) -> bool {
        let lengths = word.bytes().next().and_then(|first| self.lengths.get(usize::from(first)));
        lengths.is_some_and(|lengths| word.len() < 32 && lengths & 1 << word.len() != 0)
            && self.all.split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
    }

    /// The length of the longest sign of several characters that the text starts with.
    pub fn longest_at(&self, rest: &str) -> Option<usize> {
        const LONGEST_SIGN: usize = 4;
        let signs = rest.bytes().take(LONGEST_SIGN).take_while(u8::is_ascii_punctuation).count();
        (2..=signs).rev().find(|&length| self.has(&rest[..length]))
    }
}

/// For a text that starts with a digit, or with a dot and a digit. Whatever letters follow are taken along.
pub(super) fn number_length(rest: &str) -> usize {
    let (bytes, mut has_dot) = (rest.as_bytes(), false);
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let ends = |&(at, &byte): &(usize, &u8)| match byte {
        b'.' => is_hex || std::mem::replace(&mut has_dot, true),
        b'+' | b'-' => is_hex || !matches!(bytes[at - 1], b'e' | b'E'),
        _ => !byte.is_ascii_alphanumeric() && byte != b'_',
    };
    bytes.iter().enumerate().find(ends).map_or(bytes.len(), |(at, _)| at)
}
