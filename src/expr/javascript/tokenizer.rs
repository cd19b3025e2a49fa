//! JavaScript as tokens, without its comments and with its brackets paired. It takes any text, in one pass.

use crate::base::text::is_word_character;
use crate::document::{Span, json_escape};
use crate::expr::cursor::{Token, TokenKind, Words, number_length};

static LONG_SIGNS: Words = Words::new(
    ">>>= ... === !== **= <<= >>= >>> &&= ||= ??= => == != <= >= \
    && || ?? ?. ++ -- += -= *= /= %= &= |= ^= << >> **",
);
const LINE_BREAKS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

struct Tokenizer<'t> {
    /// Up to the end of the code.
    text: &'t str,
    tokens: Vec<Token>,
    open: Vec<Bracket>,
    /// A `/` would start a regular expression here, and not divide.
    awaits_value: bool,
}

struct Bracket {
    token: usize,
    /// A statement follows it, as after the head of an `if` or a block.
    ends_clause: bool,
}

/// The tokens of `code`, which is a part of `text`.
pub fn tokens(text: &str, code: Span) -> Vec<Token> {
    let text = text.get(code.range()).map_or("", |_| &text[..code.end as usize]);
    let mut tokenizer = Tokenizer { text, tokens: Vec::new(), open: Vec::new(), awaits_value: true };
    let mut end = code.start as usize;
    while let Some(rest) = text.get(end..) {
        let start = end + gap_length(rest);
        let Some((kind, length)) = tokenizer.token(&text[start..]) else { break };
        let starts_line = text[end..start].contains(LINE_BREAKS);
        end = start + length;
        tokenizer.push(Token { starts_line, ..Token::new(kind, Span::new(start, end)) });
    }
    tokenizer.tokens
}

/// What a token of the kind `Text` says. `None` if an escape is malformed.
pub fn text_value(text: &str, token: Token) -> Option<String> {
    let (mut value, mut rest) = (String::new(), &text[token.inside().range()]);
    while let Some((before, escape)) = rest.split_once('\\') {
        let by_code = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
        let (character, length) = match escape.chars().next()? {
            'x' => (Some(by_code(escape.get(1..3)?)?), 3),
            'u' if escape.starts_with("u{") => {
                let close = escape.find('}')?;
                (Some(by_code(&escape[2..close])?), close + 1)
            }
            'u' | 'b' | 'f' | 'n' | 'r' | 't' => {
                json_escape(escape).map(|(character, length)| (Some(character), length))?
            }
            'v' => (Some('\u{b}'), 1),
            '0' => (Some('\0'), 1),
            '\r' if escape.starts_with("\r\n") => (None, 2),
            other => (Some(other).filter(|other| !LINE_BREAKS.contains(other)), other.len_utf8()),
        };
        value.extend(before.chars().chain(character));
        rest = &escape[length..];
    }
    Some(value + rest)
}

impl<'t> Tokenizer<'t> {
    fn token(&self, rest: &str) -> Option<(TokenKind, usize)> {
        let first = rest.chars().next()?;
        let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_name = |character: char| character == '$' || is_word_character(character);
        Some(match first {
            '"' | '\'' => quoted(rest, first),
            '`' => template(rest, [TokenKind::Text, TokenKind::TemplateStart]),
            '}' if self.is_in_template() => template(rest, [TokenKind::TemplateEnd, TokenKind::TemplateMiddle]),
            '/' if rest.starts_with("/*") => (TokenKind::Broken, rest.len()),
            '/' if self.awaits_value => regex(rest),
            _ if is_digit(0) || (first == '.' && is_digit(1)) => (TokenKind::Number, number_length(rest)),
            _ if is_name(first) => (TokenKind::Name, rest.find(|character| !is_name(character)).unwrap_or(rest.len())),
            // As in `a?.5:1`.
            '?' if rest.starts_with("?.") && is_digit(2) => (TokenKind::Sign, 1),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | ':' | '~' => (TokenKind::Sign, 1),
            _ if "<>=!+-*/%&|^?.".contains(first) => (TokenKind::Sign, LONG_SIGNS.longest_at(rest).unwrap_or(1)),
            _ => (TokenKind::Broken, first.len_utf8()),
        })
    }

    fn is_in_template(&self) -> bool {
        self.open.last().is_some_and(|bracket| self.tokens[bracket.token].kind != TokenKind::Sign)
    }

    /// The token so many before the next, unless it names a field.
    fn word_before(&self, count: usize) -> &'t str {
        let word = |count| self.tokens.iter().nth_back(count).map_or("", |token| &self.text[token.span.range()]);
        if matches!(word(count), "." | "?.") { "" } else { word(count - 1) }
    }

    fn push(&mut self, token: Token) {
        let index = self.tokens.len();
        self.tokens.push(token);
        let closes = |opener: &Token| match (&self.text[opener.span.range()], &self.text[token.span.range()]) {
            ("(", ")") | ("[", "]") | ("{", "}") => true,
            _ => matches!(token.kind, TokenKind::TemplateMiddle | TokenKind::TemplateEnd),
        };
        let closed = self.open.pop_if(|bracket| closes(&self.tokens[bracket.token]));
        closed.as_ref().inspect(|bracket| self.tokens[bracket.token].closer = Some(index as u32));
        let (word, before) = (&self.text[token.span.range()], self.word_before(2));
        let opens_template = matches!(token.kind, TokenKind::TemplateStart | TokenKind::TemplateMiddle);
        if opens_template || matches!(word, "(" | "[" | "{") {
            let ends_clause = matches!(
                (before, word),
                ("if" | "for" | "while", "(")
                    | (")" | "=>" | ";" | "{" | "}" | "else" | "try" | "catch" | "finally", "{")
            );
            self.open.push(Bracket { token: index, ends_clause });
        }
        self.awaits_value = match token.kind {
            TokenKind::Sign => closed.map_or(!matches!(word, "++" | "--"), |bracket| bracket.ends_clause),
            TokenKind::Name => matches!(
                self.word_before(1),
                "return"
                    | "typeof"
                    | "instanceof"
                    | "in"
                    | "void"
                    | "delete"
                    | "throw"
                    | "case"
                    | "do"
                    | "else"
                    | "await"
            ),
            _ => opens_template,
        };
    }
}

/// Space and whole comments.
fn gap_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
        if rest.starts_with("//") {
            rest = &rest[rest.find(LINE_BREAKS).unwrap_or(rest.len())..];
        } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            rest = after;
        } else {
            return text.len() - rest.len();
        }
    }
}

/// The characters after the first, but for those that a backslash escapes.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escape_end = 0;
    text.char_indices().skip(1).filter(move |&(at, character)| {
        if character == '\\' && at >= escape_end {
            escape_end = at + if text[at + 1..].starts_with("\r\n") { 3 } else { 2 };
        }
        at >= escape_end
    })
}

fn quoted(rest: &str, quote: char) -> (TokenKind, usize) {
    match unescaped(rest).find(|&(_, character)| character == quote || matches!(character, '\n' | '\r')) {
        Some((at, character)) if character == quote => (TokenKind::Text, at + 1),
        line_end => (TokenKind::Broken, line_end.map_or(rest.len(), |(at, _)| at)),
    }
}

fn template(rest: &str, [ended, going_on]: [TokenKind; 2]) -> (TokenKind, usize) {
    match unescaped(rest).find(|&(at, character)| character == '`' || rest[at..].starts_with("${")) {
        Some((at, '`')) => (ended, at + 1),
        Some((at, _)) => (going_on, at + 2),
        None => (TokenKind::Broken, rest.len()),
    }
}

fn regex(rest: &str) -> (TokenKind, usize) {
    let mut is_in_class = false;
    for (at, character) in unescaped(rest) {
        match character {
            '[' | ']' => is_in_class = character == '[',
            '/' if !is_in_class => {
                return (TokenKind::Regex, at + 1 + rest[at + 1..].bytes().take_while(u8::is_ascii_alphabetic).count());
            }
            _ if LINE_BREAKS.contains(&character) => return (TokenKind::Broken, at),
            _ => {}
        }
    }
    (TokenKind::Broken, rest.len())
}
