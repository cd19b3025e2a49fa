//! Splits an expression into tokens, with Python's spelling.

use super::reference::{self, Reference};
use super::{Language, SyntaxError};
use crate::base::limits;
use crate::base::text::{excerpt, word_length};
use crate::document::Span;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Number(f64),
    Text(String),
    /// A name, a keyword or an operator.
    Symbol(&'t str),
    Reference(Box<Reference>),
    End,
}

pub(super) fn tokens(text: &str, language: Language) -> Result<Vec<(Token<'_>, Span)>, SyntaxError> {
    let mut found = Vec::with_capacity(16);
    let (mut at, mut open_brackets) = (0, 0_usize);
    loop {
        let (gap, breaks_line) = match language {
            Language::Python => gap(&text[at..]),
            Language::Condition => (text.len() - at - text[at..].trim_start().len(), false),
        };
        at += gap;
        let rest = &text[at..];
        if rest.is_empty() {
            found.push((Token::End, Span::new(text.trim_end().len(), text.trim_end().len())));
            return Ok(found);
        }
        let (token, length) = match language {
            Language::Python => {
                token(rest).map_err(|(length, why)| SyntaxError::new(Span::new(at, at + length), why))?
            }
            Language::Condition => condition_token(text, at)?,
        };
        let span = Span::new(at, at + length);
        if breaks_line && open_brackets == 0 && !found.is_empty() {
            let error = SyntaxError::new(span, "a line break outside brackets ends the expression");
            return Err(error.advising("Put the whole expression in round brackets, or on one line."));
        }
        if found.len() == limits::EXPRESSION_TOKENS {
            return Err(SyntaxError::past_limit(span, format!("it has more than {} words and signs", found.len())));
        }
        match token {
            Token::Symbol("(" | "[" | "{") => open_brackets += 1,
            Token::Symbol(")" | "]" | "}") => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        found.push((token, span));
        at += length;
    }
}

/// The length of the white space and comments here, and whether a line ends in them.
fn gap(text: &str) -> (usize, bool) {
    let (mut at, mut breaks_line) = (0, false);
    loop {
        at += match text.as_bytes()[at..] {
            [b'\\', b'\n', ..] => 2,
            [b'#', ..] => text[at..].find('\n').unwrap_or(text.len() - at),
            [byte, ..] if byte.is_ascii_whitespace() => {
                breaks_line |= byte == b'\n';
                1
            }
            _ => return (at, breaks_line),
        };
    }
}

type Lexed<'t> = Result<(Token<'t>, usize), (usize, String)>;

fn token(rest: &str) -> Lexed<'_> {
    if matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        return number(rest);
    }
    let word = &rest[..word_length(rest)];
    if matches!(rest.as_bytes().get(word.len()), Some(b'"' | b'\'')) {
        match word.to_ascii_lowercase().as_str() {
            "" | "u" | "b" => return string(rest, word.len(), unescape),
            "r" | "br" | "rb" => return string(rest, word.len(), |_| None),
            "f" | "fr" | "rf" => return Err((word.len(), "f-strings are not allowed".to_owned())),
            _ => {}
        }
    }
    let length = match rest.as_bytes() {
        _ if !word.is_empty() => word.len(),
        [b'=' | b'!', b'=', b'=', ..] => 3,
        [b'=' | b'!' | b'<' | b'>' | b':', b'=', ..] | [b'<', b'>', ..] => 2,
        [first @ (b'*' | b'/' | b'&' | b'|' | b'<' | b'>'), second, ..] if first == second => 2,
        _ => rest.chars().next().map_or(0, char::len_utf8),
    };
    Ok((Token::Symbol(&rest[..length]), length))
}

/// A condition has references, and only the plainest of Python's numbers and strings.
fn condition_token(text: &str, at: usize) -> Result<(Token<'_>, usize), SyntaxError> {
    if let Some(whole) = reference::starting_at(text, at) {
        return Ok((Token::Reference(reference::parse(text, whole)?.into()), whole.range().len()));
    }
    let error = |length: usize, why: &str| SyntaxError::new(Span::new(at, at + length), why);
    let (token, length) = token(&text[at..]).map_err(|(length, why)| error(length, &why))?;
    let written = &text[at..at + length];
    match token {
        Token::Number(_) if written.contains(['_', 'x', 'X', 'o', 'O', 'b', 'B']) => {
            Err(error(length, "numbers are plain decimals"))
        }
        Token::Text(_)
            if !written.starts_with(['"', '\'']) || written.starts_with("'''") || written.starts_with("\"\"\"") =>
        {
            Err(error(length, "a string stands in one pair of quotes, with no prefix"))
        }
        Token::Text(_) if reference::find(written).any(|found| found.is_ok()) => {
            Err(error(length, "a reference inside quotes is not filled in")
                .advising("Remove the quotes around the reference."))
        }
        _ => Ok((token, length)),
    }
}

fn number(rest: &str) -> Lexed<'_> {
    let bytes = rest.as_bytes();
    let base = match bytes {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => base == 10 && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.',
    };
    let length = (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len());
    if length < 10 && bytes[0] != b'0' && bytes[..length].iter().all(u8::is_ascii_digit) {
        return Ok((
            Token::Number(bytes[..length].iter().fold(0.0, |total, digit| total * 10.0 + f64::from(digit - b'0'))),
            length,
        ));
    }
    let digits = rest[..length].replace('_', "");
    let padded =
        digits.starts_with('0') && digits.bytes().all(|b| b.is_ascii_digit()) && digits.bytes().any(|b| b != b'0');
    let value = match base {
        10 => crate::base::value::decimal(&digits).filter(|_| !padded),
        _ => u64::from_str_radix(&digits[2..], base).ok().map(|whole| whole as f64),
    };
    let error = || (length, format!("`{}` is not a number", excerpt(&rest[..length])));
    value.map(|value| (Token::Number(value), length)).ok_or_else(error)
}

fn string(rest: &str, prefix: usize, unescape: fn(&str) -> Option<(char, usize)>) -> Lexed<'_> {
    let tripled = rest[prefix..].starts_with("'''") || rest[prefix..].starts_with("\"\"\"");
    let quote = &rest[prefix..prefix + if tripled { 3 } else { 1 }];
    let mut at = prefix + quote.len();
    let mut value = String::new();
    while !rest[at..].starts_with(quote) {
        let Some(character) = rest[at..].chars().next().filter(|&c| tripled || c != '\n') else {
            return Err((prefix + quote.len(), "this quote is never closed".to_owned()));
        };
        at += character.len_utf8();
        let (character, length) = match (character, rest[at..].chars().next()) {
            ('\\', Some(next)) => unescape(&rest[at..]).unwrap_or_else(|| {
                value.push('\\');
                (next, next.len_utf8())
            }),
            _ => (character, 0),
        };
        value.push(character);
        at += length;
    }
    Ok((Token::Text(value), at + quote.len()))
}

fn unescape(rest: &str) -> Option<(char, usize)> {
    match rest.chars().next()? {
        '\'' => Some(('\'', 1)),
        '\\' | '"' | 'n' | 'r' | 't' | 'u' => crate::document::json_escape(rest),
        _ => None,
    }
}
