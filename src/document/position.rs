//! From byte offsets to lines and UTF-16 columns.

use super::{NodeId, Span};

/// Walks a text once. Offsets must be asked for in rising order.
pub struct Positions<'t> {
    text: &'t str,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        let offset = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { text, offset, line: 1, column: 1 }
    }

    /// The line and column, both from 1.
    pub fn at(&mut self, offset: usize) -> (u32, u32) {
        let offset = self.text.floor_char_boundary(offset).max(self.offset);
        let bytes = self.text.as_bytes();
        let mut line_start = self.offset;
        for found in memchr::memchr2_iter(b'\n', b'\r', &bytes[self.offset..offset]) {
            let at = self.offset + found;
            if bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n') {
                (self.line, self.column, line_start) = (self.line + 1, 1, at + 1);
            }
        }
        let passed = &self.text[line_start..offset];
        self.column += if passed.is_ascii() { passed.len() } else { passed.encode_utf16().count() } as u32;
        self.offset = offset;
        (self.line, self.column)
    }
}

/// Counts UTF-16 units within the values of nodes, going on from the last place where it can.
#[derive(Default)]
pub struct Units {
    node: NodeId,
    bytes: usize,
    units: usize,
}

impl Units {
    pub fn of(&mut self, node: NodeId, value: &str, words: Span) -> (u32, u32) {
        let count = |range| value.get(range).map_or(0, |part: &str| part.encode_utf16().count());
        if node != self.node || self.bytes > words.start as usize {
            *self = Self { node, ..Self::default() };
        }
        (self.units, self.bytes) = (self.units + count(self.bytes..words.start as usize), words.start as usize);
        (self.units as u32, (self.units + count(words.range())) as u32)
    }
}
