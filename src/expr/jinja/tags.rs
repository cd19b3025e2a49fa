//! Finds a template's placeholders and `{% %}` statements, each with its tokens.

use crate::base::text::word_length;
use crate::document::Span;
use crate::expr::cursor::{Token, TokenKind, Words, number_length};

const STATEMENT: [&str; 2] = ["{%", "%}"];
const COMMENT: [&str; 2] = ["{#", "#}"];
static LONG_SIGNS: Words = Words::new("** // == != <= >=");

/// A stray quote can lead far past the end of its tag. All such detours may be this many times as long as the text.
const DETOURS: usize = 8;

pub(super) struct Tag {
    pub is_statement: bool,
    pub opener: Span,
    /// Up to the closer, or without one to the next tag.
    pub inside: Span,
    pub is_closed: bool,
    /// `None` if it holds something that is no Jinja.
    pub tokens: Option<Vec<Token>>,
}

/// Comments and raw text are passed over. One that is left open is the last tag, as a statement without tokens.
pub(super) struct Tags<'t> {
    text: &'t str,
    placeholder: [&'t str; 2],
    at: usize,
    detours_left: usize,
}

impl<'t> Tags<'t> {
    pub fn new(text: &'t str, opener: &'t str, closer: &'t str) -> Self {
        Self { text, placeholder: [opener, closer], at: 0, detours_left: DETOURS * text.len() }
    }

    fn has(&self, at: usize, word: &str) -> bool {
        !word.is_empty() && self.text.as_bytes()[at..].starts_with(word.as_bytes())
    }

    /// The delimiters of what starts here. Of two that fit, the longer wins.
    fn opening_at(&self, at: usize) -> Option<[&'t str; 2]> {
        let byte = self.text.as_bytes()[at];
        if byte != b'{' && self.placeholder[0].as_bytes().first() != Some(&byte) {
            return None;
        }
        let fitting = [STATEMENT, COMMENT, self.placeholder].into_iter().filter(|[opener, _]| self.has(at, opener));
        fitting.max_by_key(|[opener, _]| opener.len())
    }

    /// The tokens from `at` on, and where the closer is. On failure, how far it has read.
    fn tokens(&self, mut at: usize, closer: &str) -> Result<(Vec<Token>, usize), usize> {
        let (mut tokens, mut depth) = (Vec::<Token>::new(), 0_usize);
        // These signs trim the space beside the tag.
        let trims = |at: usize| self.has(at, "-") || self.has(at, "+");
        at += usize::from(trims(at));
        loop {
            at = self.text.len() - self.text[at..].trim_start().len();
            if let Some(end) =
                [at, at + usize::from(trims(at))].into_iter().find(|&at| depth == 0 && self.has(at, closer))
            {
                return Ok((tokens, end));
            }
            let follows_dot = tokens.last().is_some_and(|last| &self.text[last.span.range()] == ".");
            let (kind, length) = token(&self.text[at..], follows_dot).ok_or(at)?;
            match &self.text[at..at + length] {
                _ if kind == TokenKind::Broken => return Err(at + length),
                // The next tag, which cannot be a dictionary.
                "{" if self.has(at, "{{") || self.has(at, STATEMENT[0]) => return Err(at),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1).ok_or(at)?,
                _ if depth == 0 && self.placeholder[0].len() > 1 && self.has(at, self.placeholder[0]) => {
                    return Err(at);
                }
                _ => {}
            }
            tokens.push(Token::new(kind, Span::new(at, at + length)));
            at += length;
        }
    }

    fn tag(&mut self, opener: Span, closer: &str, is_statement: bool) -> Tag {
        let start = opener.end as usize;
        let read = if self.detours_left > 0 { self.tokens(start, closer) } else { Err(start) };
        let (tokens, end) = match read {
            Ok((tokens, end)) => (Some(tokens), end),
            Err(reached) => {
                let ends =
                    |&at: &usize| self.has(at, closer) || self.opening_at(at).is_some_and(|pair| pair != COMMENT);
                let end = (start..self.text.len()).find(ends).unwrap_or(self.text.len());
                self.detours_left = self.detours_left.saturating_sub(reached.saturating_sub(end));
                (None, end)
            }
        };
        let is_closed = self.has(end, closer);
        self.at = end + if is_closed { closer.len() } else { 0 };
        Tag { is_statement, opener, inside: Span::new(start, end), is_closed, tokens }
    }

    fn end_of_raw(&self) -> Option<usize> {
        self.text[self.at..].match_indices(STATEMENT[0]).find_map(|(at, opener)| {
            let inside = self.text[self.at + at + opener.len()..].trim_start_matches(['-', '+']).trim_start();
            let after = inside.strip_prefix("endraw")?.trim_start().trim_start_matches(['-', '+']);
            Some(self.text.len() - after.strip_prefix(STATEMENT[1])?.len())
        })
    }
}

impl Iterator for Tags<'_> {
    type Item = Tag;

    fn next(&mut self) -> Option<Tag> {
        loop {
            let (start, delimiters) = (self.at..self.text.len()).find_map(|at| Some((at, self.opening_at(at)?)))?;
            let opener = Span::new(start, start + delimiters[0].len());
            let is_placeholder = delimiters == self.placeholder;
            let passed = if delimiters == COMMENT && !is_placeholder {
                let inside = opener.end as usize;
                self.text[inside..].find(COMMENT[1]).map(|length| inside + length + COMMENT[1].len())
            } else {
                let tag = self.tag(opener, delimiters[1], !is_placeholder);
                let is_raw = matches!(tag.tokens.as_deref(), Some([only]) if &self.text[only.span.range()] == "raw");
                if !(tag.is_statement && is_raw) {
                    return Some(tag);
                }
                self.end_of_raw()
            };
            self.at = passed.unwrap_or(self.text.len());
            if passed.is_none() {
                return Some(Tag { is_statement: true, opener, inside: opener, is_closed: false, tokens: None });
            }
        }
    }
}

fn token(rest: &str, follows_dot: bool) -> Option<(TokenKind, usize)> {
    let first = rest.chars().next()?;
    Some(match first {
        '"' | '\'' => {
            let mut is_escaped = false;
            let closes = |byte: u8| {
                let is_plain = !is_escaped;
                is_escaped = is_plain && byte == b'\\';
                is_plain && byte == first as u8
            };
            rest[1..].bytes().position(closes).map_or((TokenKind::Broken, rest.len()), |at| (TokenKind::Text, at + 2))
        }
        // `a.0.b` is a path.
        '0'..='9' if follows_dot => (TokenKind::Number, word_length(rest)),
        '0'..='9' => (TokenKind::Number, number_length(rest)),
        _ if word_length(rest) > 0 => (TokenKind::Name, word_length(rest)),
        _ => match LONG_SIGNS.longest_at(rest).or("+-*/%~()[]{}<>=.:|,".contains(first).then_some(1)) {
            Some(length) => (TokenKind::Sign, length),
            None => (TokenKind::Broken, first.len_utf8()),
        },
    })
}
