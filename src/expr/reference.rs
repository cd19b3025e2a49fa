//! `${name.field[0]}` references.

use super::{Segment, SyntaxError};
use crate::document::Span;
use crate::schema::Key;

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub root: String,
    pub word: Span,
    /// With its delimiters.
    pub whole: Span,
    pub path: Vec<Segment>,
}

/// Each `${`, in order: the whole reference that it starts, or itself as an error if it is literal text.
pub fn find(text: &str) -> impl Iterator<Item = Result<Span, Span>> {
    let openers = memchr::memchr_iter(b'$', text.as_bytes()).filter(|&at| text.as_bytes().get(at + 1) == Some(&b'{'));
    openers.map(|at| starting_at(text, at).ok_or(Span::new(at, at + 2)))
}

pub fn starting_at(text: &str, at: usize) -> Option<Span> {
    let inside = text[at..].strip_prefix("${")?.as_bytes();
    let length = memchr::memchr2(b'{', b'}', inside).filter(|&length| length > 0 && inside[length] == b'}')?;
    Some(Span::new(at, at + length + 3))
}

/// Whether the text is exactly one reference, which then stands for its value and not for that value's text.
pub fn is_whole(text: &str) -> bool {
    starting_at(text, 0).is_some_and(|whole| whole.end as usize == text.len())
}

pub fn parse(text: &str, whole: Span) -> Result<Reference, SyntaxError> {
    let (mut at, end) = (whole.start as usize + 2, whole.end as usize - 1);
    let (mut root, mut path) = (None, Vec::new());
    while at < end {
        if text.as_bytes()[at] == b'[' {
            let close = text[at..end].find(']').ok_or_else(|| SyntaxError::new(whole, "a `[` is not closed"))?;
            if root.is_none() {
                break;
            }
            path.push(
                bracketed(text, trimmed(text, at + 1, at + close))
                    .ok_or_else(|| bad_index(Span::new(at, at + close + 1)))?,
            );
            at += close + 1;
            continue;
        }
        let stop = memchr::memchr2(b'.', b'[', &text.as_bytes()[at..end]).map_or(end, |length| at + length);
        match (trimmed(text, at, stop), root) {
            (name, _) if name.start == name.end => {}
            (name, None) => root = Some(name),
            (span, Some(_)) => path.push(Segment { key: Key::Field(text[span.range()].to_owned()), span }),
        }
        at = stop + usize::from(text.as_bytes()[stop] == b'.');
    }
    let word = root.ok_or_else(|| SyntaxError::new(whole, "a reference must start with a name"))?;
    Ok(Reference { root: text[word.range()].to_owned(), word, whole, path })
}

fn bracketed(text: &str, span: Span) -> Option<Segment> {
    match text[span.range()].as_bytes() {
        [open @ (b'"' | b'\''), .., close] if open == close => {
            let span = Span { start: span.start + 1, end: span.end - 1 };
            Some(Segment { key: Key::Field(text[span.range()].to_owned()), span })
        }
        [b'+' | b'-', digits @ ..] | digits if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            Some(Segment { key: Key::Index(text[span.range()].parse().unwrap_or(i64::MAX)), span })
        }
        _ => None,
    }
}

fn bad_index(span: Span) -> SyntaxError {
    SyntaxError::new(span, "square brackets hold a whole number or a quoted name")
        .advising("Write [0] for an item, or ['name'] for a field.")
}

fn trimmed(text: &str, start: usize, end: usize) -> Span {
    if crate::base::text::trimmed(&text[start..end]).len() == end - start {
        return Span::new(start, end);
    }
    let start = end - text[start..end].trim_start().len();
    Span::new(start, start + text[start..end].trim_end().len())
}
