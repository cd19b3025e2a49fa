//! The JSON fast path. `serde_json` gives no spans, and the YAML parser takes eight times as long.

use super::builder::Builder;
use super::near_misses::stray_in_json;
use super::{ParseError, Problem, Span, Style, Tree};

pub(super) fn parse(text: &str, scale: usize) -> Result<Tree, ParseError> {
    let at = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut parser = Parser { text, at, builder: Builder::new(text), unescaped: String::new() };
    parser.builder.most_values *= scale;
    loop {
        let open = match parser.value()? {
            None => parser.next_member()?,
            opened => opened,
        };
        let Some(style) = open else { break };
        parser.builder.check_size(parser.at)?;
        if style == Style::FlowMap {
            parser.key()?;
        }
    }
    match parser.peek() {
        None => Ok(parser.builder.finish()),
        Some(b'{' | b'[') => Err(ParseError::at(Problem::SeveralDocuments, parser.at)),
        Some(_) => Err(parser.error("more text follows the end of the document")),
    }
}

/// The character of the escape after a backslash, and the escape's length.
pub fn escape(rest: &str) -> Option<(char, usize)> {
    let unit = |text: &str| {
        let digits = text.strip_prefix('u')?.get(..4).filter(|d| d.bytes().all(|b| b.is_ascii_hexdigit()))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let simple = match rest.bytes().next()? {
        byte @ (b'"' | b'\\' | b'/') => byte as char,
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        _ => {
            let units = [Some(unit(rest)?), rest[5..].strip_prefix('\\').and_then(unit)];
            let decoded = char::decode_utf16(units.into_iter().flatten()).next()?.unwrap_or('\u{fffd}');
            return Some((decoded, decoded.len_utf16() * 6 - 1));
        }
    };
    Some((simple, 1))
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    builder: Builder<'t>,
    unescaped: String,
}

impl Parser<'_> {
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[cold]
    fn error(&mut self, why: &str) -> ParseError {
        match self.peek() {
            Some(_) if let Some(problem) = stray_in_json(&self.text[self.at..]) => ParseError::at(problem, self.at),
            Some(_) => ParseError::malformed(why, self.at),
            None => ParseError::malformed("the text ends before the document does", self.text.trim_end().len()),
        }
    }

    /// Reads a whole value, or only opens a collection that has members and gives its style.
    fn value(&mut self) -> Result<Option<Style>, ParseError> {
        let (style, closer) = match self.peek() {
            Some(b'"') => return self.string().map(|()| None),
            Some(b'{') => (Style::FlowMap, b'}'),
            Some(b'[') => (Style::FlowList, b']'),
            _ => return self.literal().map(|()| None),
        };
        self.builder.open(style, self.at)?;
        self.at += 1;
        if self.peek() != Some(closer) {
            return Ok(Some(style));
        }
        self.at += 1;
        self.builder.close(Some(self.at)).map(|()| None)
    }

    /// Closes the collections that end here, and gives the style of the one whose next member follows.
    fn next_member(&mut self) -> Result<Option<Style>, ParseError> {
        while let Some(style) = self.builder.innermost() {
            match (self.peek(), style) {
                (Some(b','), _) => {
                    self.at += 1;
                    return Ok(Some(style));
                }
                (Some(b'}'), Style::FlowMap) | (Some(b']'), Style::FlowList) => {
                    self.at += 1;
                    self.builder.close(Some(self.at))?;
                }
                (_, Style::FlowMap) => return Err(self.error("expected `,` or `}`")),
                _ => return Err(self.error("expected `,` or `]`")),
            }
        }
        Ok(None)
    }

    fn key(&mut self) -> Result<(), ParseError> {
        if self.peek() != Some(b'"') {
            return Err(self.error("expected a key in straight double quotes"));
        }
        self.string()?;
        if self.peek() != Some(b':') {
            return Err(self.error("expected `:`"));
        }
        self.at += 1;
        Ok(())
    }

    fn literal(&mut self) -> Result<(), ParseError> {
        let rest = &self.text[self.at..];
        let length = rest.bytes().take_while(|b| b.is_ascii_alphanumeric() || matches!(b, b'+' | b'-' | b'.')).count();
        let word = &rest[..length];
        if !matches!(word, "true" | "false" | "null") && !is_number(word) {
            return Err(self.error("expected a value"));
        }
        let span = Span::new(self.at, self.at + length);
        self.builder.verbatim(Style::JsonLiteral, span, span);
        self.at += length;
        Ok(())
    }

    #[inline(always)]
    fn string(&mut self) -> Result<(), ParseError> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let stop = start + 1 + ordinary_bytes(&bytes[start + 1..]);
        if bytes.get(stop) != Some(&b'"') {
            return self.string_with_escapes(stop);
        }
        self.at = stop + 1;
        self.builder.verbatim(Style::DoubleQuoted, Span::new(start + 1, stop), Span::new(start, self.at));
        Ok(())
    }

    /// `stop` is where its first ordinary bytes end.
    #[inline(never)]
    fn string_with_escapes(&mut self, mut stop: usize) -> Result<(), ParseError> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        self.unescaped.clear();
        self.unescaped.push_str(&self.text[start + 1..stop]);
        while bytes.get(stop) == Some(&b'\\') {
            let (character, length) =
                escape(&self.text[stop + 1..]).ok_or_else(|| ParseError::at(Problem::BadEscape, stop))?;
            let from = stop + 1 + length;
            stop = from + ordinary_bytes(&bytes[from..]);
            self.unescaped.push(character);
            self.unescaped.push_str(&self.text[from..stop]);
        }
        if bytes.get(stop) != Some(&b'"') {
            return Err(ParseError::malformed("this string is not closed on its line", start));
        }
        self.at = stop + 1;
        self.builder.decoded(Style::DoubleQuoted, &self.unescaped, Span::new(start, self.at));
        Ok(())
    }
}

fn is_number(word: &str) -> bool {
    /// What follows one digit or more.
    fn after_digits(bytes: &[u8]) -> Option<&[u8]> {
        let count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &bytes[count..])
    }
    let after_whole = match word.strip_prefix('-').unwrap_or(word).as_bytes() {
        [b'0', rest @ ..] => Some(rest),
        unsigned => after_digits(unsigned),
    };
    let after_fraction = after_whole.and_then(|rest| rest.strip_prefix(b".").map_or(Some(rest), after_digits));
    match after_fraction {
        Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) => after_digits(exponent),
        rest => rest,
    }
    .is_some_and(<[u8]>::is_empty)
}

/// How many bytes of a string come before the first quote, backslash or control character. Most strings are too short
/// for `memchr` to pay, so this looks at eight bytes at a time, as one number.
#[inline(always)]
fn ordinary_bytes(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    // The top bit of each byte that is under the bound. Only the first such byte is sure to be right.
    let under = |word: u64, bound: u8| word.wrapping_sub(ONES * u64::from(bound)) & !word & (ONES << 7);
    let equal = |word: u64, byte: u8| under(word ^ (ONES * u64::from(byte)), 1);
    let (words, rest) = bytes.as_chunks::<8>();
    for (place, word) in words.iter().map(|&word| u64::from_le_bytes(word)).enumerate() {
        let stops = under(word, b' ') | equal(word, b'"') | equal(word, b'\\');
        if stops != 0 {
            return place * 8 + stops.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')).count()
}
