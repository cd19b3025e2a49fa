//! From bytes of a text's value to bytes of its source.
//!
//! Folding and indentation change only white space, so the n-th visible character of the value is the n-th
//! visible character that the source produces.

use super::yaml::WHITE_SPACE;
use super::{Document, Marks, Site, Span, Style, json};

impl Document {
    /// Where each site is written. Sites of one node are found in one pass over it.
    pub fn locate_all(&self, sites: &[Site]) -> Vec<Span> {
        let mut order: Vec<usize> = (0..sites.len()).collect();
        order.sort_unstable_by_key(|&index| (sites[index].node, sites[index].words));
        let mut spans = vec![Span::default(); sites.len()];
        for group in order.chunk_by(|&a, &b| sites[a].node == sites[b].node) {
            let node = self.node(sites[group[0]].node);
            let (entry, source) = (self.tree.placed(node.id), self.text.get(node.span().range()).unwrap_or_default());
            let mut cursor = Cursor::new(entry.style, node.spelling(), source);
            let mut find = |words: Span| match entry.marks.contains(Marks::DECODED) {
                true => Some(cursor.find(words)?.shifted(entry.span.start)),
                false => Some(words.shifted(entry.content.start)),
            };
            for &index in group {
                spans[index] = sites[index].words.and_then(&mut find).unwrap_or_else(|| node.heading());
            }
        }
        spans
    }
}

/// Walks a scalar's value and its source side by side, forwards only.
#[derive(Clone)]
pub(super) struct Cursor<'t> {
    style: Style,
    value: &'t str,
    /// Without its closing quote.
    source: &'t str,
    in_value: usize,
    in_source: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(style: Style, value: &'t str, source: &'t str) -> Self {
        let (opening, closing) = match style {
            Style::SingleQuoted | Style::DoubleQuoted => (1, 1),
            Style::BlockText => (source.find(['\n', '\r']).unwrap_or(source.len()), 0),
            _ => (0, 0),
        };
        Self { style, value, source: &source[..source.len().saturating_sub(closing)], in_value: 0, in_source: opening }
    }

    /// Where the source of the last visible character before this byte of the value ends.
    pub fn end_before(&mut self, at: usize) -> Option<usize> {
        for _ in self.value.get(self.in_value..at)?.chars().filter(|c| !WHITE_SPACE.contains(c)) {
            self.next_visible()?;
        }
        self.in_value = at;
        Some(self.in_source)
    }

    /// Where the source of the first visible character from this byte on starts; or else where the source ends.
    pub fn start_after(&mut self, at: usize) -> Option<usize> {
        self.end_before(at)?;
        Some(self.clone().next_visible().unwrap_or(self.source.len()))
    }

    fn find(&mut self, words: Span) -> Option<Span> {
        self.end_before(words.start as usize)?;
        let start = self.clone().next_visible()?;
        Some(Span::new(start, self.clone().end_before(words.end as usize)?.max(start)))
    }

    /// Passes it, and says where it starts.
    fn next_visible(&mut self) -> Option<usize> {
        loop {
            let start = self.in_source;
            let rest = self.source.get(start..)?;
            let (character, length) = match (self.style, rest.chars().next()?) {
                (Style::SingleQuoted, '\'') => ('\'', 2),
                (Style::DoubleQuoted, '\\') => escape(&rest[1..]).map(|(c, length)| (c, length + 1))?,
                (_, character) => (character, character.len_utf8()),
            };
            self.in_source += length;
            if !WHITE_SPACE.contains(&character) {
                return Some(start);
            }
        }
    }
}

/// JSON's escapes, and those that YAML adds. Of these only the length and being white space matter.
fn escape(rest: &str) -> Option<(char, usize)> {
    let by_code = |digits: usize| {
        let code = u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?;
        Some((char::from_u32(code)?, digits + 1))
    };
    json::escape(rest).or_else(|| match rest.chars().next()? {
        'x' => by_code(2),
        'U' => by_code(8),
        other => Some((other, other.len_utf8())),
    })
}
