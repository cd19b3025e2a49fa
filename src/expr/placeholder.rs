//! `{name.field[0]}` placeholders, as Python's `str.format` reads them, and `${NAME}` secrets.

use super::Segment;
use crate::base::text::is_identifier;
use crate::document::Span;
use crate::schema::Key;

/// A pair of braces.
#[derive(Debug, PartialEq)]
pub struct Pair {
    pub whole: Span,
    /// The root and the path, unless the pair can only be literal text.
    pub variable: Option<(Span, Vec<Segment>)>,
    /// It holds one name and nothing else, as most do.
    pub is_plain: bool,
}

/// Finds the pairs in order. An error is the brace that makes the whole text unbalanced.
pub fn pairs(text: &str) -> impl Iterator<Item = Result<Pair, Span>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let brace = at + memchr::memchr2(b'{', b'}', bytes.get(at..)?)?;
            if bytes.get(brace + 1) == Some(&bytes[brace]) {
                at = brace + 2;
                continue;
            }
            let pair = (bytes[brace] == b'{').then(|| pair(text, brace)).flatten();
            at = pair.as_ref().map_or(bytes.len(), |pair| pair.whole.end as usize);
            return Some(pair.ok_or(Span::new(brace, brace + 1)));
        }
    })
}

/// The braces to double, so that the text is balanced.
pub fn lone_braces(text: &str) -> Vec<usize> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(brace) = pairs(&text[at..]).find_map(Result::err).filter(|_| found.len() < 64) {
        found.push(at + brace.start as usize);
        at += brace.end as usize;
    }
    found
}

/// The format spec of a placeholder, and whether a conversion makes text of the value first.
pub fn format_of(placeholder: &str) -> Option<(&str, bool)> {
    let (before, spec) = placeholder.strip_suffix('}')?.rsplit_once(':').filter(|(_, spec)| !spec.contains(']'))?;
    Some((spec, ["!r", "!s", "!a"].iter().any(|conversion| before.ends_with(conversion))))
}

/// The name of each `${NAME}`.
pub fn dollar_names(text: &str) -> impl Iterator<Item = Span> {
    memchr::memchr_iter(b'$', text.as_bytes()).filter_map(|dollar| {
        let rest = text[dollar + 1..].strip_prefix('{')?;
        let length = rest.find(|c| !crate::base::text::is_word_character(c))?;
        let is_name = is_identifier(&rest[..length]) && rest[length..].starts_with('}');
        is_name.then(|| Span::new(dollar + 2, dollar + 2 + length))
    })
}

fn pair(text: &str, open: usize) -> Option<Pair> {
    let bytes = text.as_bytes();
    let word = Span::new(open + 1, open + 1 + crate::base::text::word_length(&text[open + 1..]));
    if bytes.get(word.end as usize) == Some(&b'}') && word.start < word.end && !bytes[open + 1].is_ascii_digit() {
        return Some(Pair {
            whole: Span::new(open, word.end as usize + 1),
            variable: Some((word, Vec::new())),
            is_plain: bytes[open + 1].is_ascii(),
        });
    }
    let mut name_end = open + 1;
    loop {
        match *bytes.get(name_end)? {
            b'{' => return None,
            b'}' | b':' | b'!' => break,
            b'[' => name_end += memchr::memchr(b']', &bytes[name_end..])?,
            _ => name_end += 1,
        }
    }
    let mut depth = 1;
    let closes = |byte: &u8| {
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        depth == 0
    };
    let close = name_end + bytes[name_end..].iter().position(closes)?;
    let variable = is_format(&text[name_end..close]).then(|| path(text, open + 1, name_end)).flatten();
    Some(Pair { whole: Span::new(open, close + 1), variable, is_plain: false })
}

/// Whether this is a conversion and a format spec, and not the rest of some JSON or prose.
fn is_format(suffix: &str) -> bool {
    let spec = match suffix.as_bytes() {
        [b'!', b'r' | b's' | b'a', spec @ ..] => spec,
        spec => spec,
    };
    let is_spec_byte = |byte: &u8| byte.is_ascii_digit() || b"<>=^+-#,._%bcdeEfFgGnosxX ".contains(byte);
    spec.split_first().is_none_or(|(first, rest)| *first == b':' && rest.iter().all(is_spec_byte))
}

fn path(text: &str, start: usize, end: usize) -> Option<(Span, Vec<Segment>)> {
    let bytes = &text.as_bytes()[..end];
    let word_end = |from: usize| (from..end).find(|&at| matches!(bytes[at], b'.' | b'[')).unwrap_or(end);
    let root = Span::new(start, word_end(start));
    let (mut at, mut segments) = (root.end as usize, Vec::new());
    while at < end {
        let (stop, next) = match bytes[at] {
            b'.' => (word_end(at + 1), word_end(at + 1)),
            b'[' => memchr::memchr(b']', &bytes[at..]).map(|length| (at + length, at + length + 1))?,
            _ => return None,
        };
        let name = Some(&text[at + 1..stop]).filter(|name| !name.is_empty())?;
        let index = name.parse().ok().filter(|_| bytes[at] == b'[' && name.bytes().all(|byte| byte.is_ascii_digit()));
        let key = index.map_or_else(|| Key::Field(name.to_owned()), Key::Index);
        segments.push(Segment { key, span: Span::new(at + 1, stop) });
        at = next;
    }
    // Digits alone are a positional argument, even where a step has that id.
    (!bytes[root.range()].iter().all(u8::is_ascii_digit)).then_some((root, segments))
}
