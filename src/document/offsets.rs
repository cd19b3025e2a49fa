//! From bytes of a text's value to bytes of its source.
//!
//! Folding and indentation change only white space, so the n-th visible character of the value is the n-th
//! visible character that the source produces.

use super::{Document, Marks, Node, Site, Span, Style, json};

impl Document {
    /// Where each site is written. Sites of one node are found in one pass over it.
    pub fn locate_all(&self, sites: &[Site]) -> Vec<Span> {
        let mut order: Vec<usize> = (0..sites.len()).collect();
        crate::order::sort_by_key(&mut order, |&index| (sites[index].node, sites[index].words));
        let mut spans = vec![Span::default(); sites.len()];
        for group in order.chunk_by(|&a, &b| sites[a].node == sites[b].node) {
            let node = self.node(sites[group[0]].node);
            let mut cursor = Cursor::new(node);
            for &index in group {
                spans[index] =
                    sites[index].words.and_then(|words| cursor.find(words)).unwrap_or_else(|| node.heading());
            }
        }
        spans
    }
}

#[derive(Clone)]
struct Cursor<'d> {
    node: Node<'d>,
    in_value: usize,
    in_source: usize,
}

impl<'d> Cursor<'d> {
    fn new(node: Node<'d>) -> Self {
        let span = node.span();
        let source = node.document.text.get(span.range()).unwrap_or_default();
        let opening = match node.entry().style {
            Style::SingleQuoted | Style::DoubleQuoted => 1,
            Style::BlockText => source.find(['\n', '\r']).unwrap_or(source.len()),
            _ => 0,
        };
        Self { node, in_value: 0, in_source: span.start as usize + opening }
    }

    /// Calls must come in the order of `words.start`.
    fn find(&mut self, words: Span) -> Option<Span> {
        let entry = self.node.entry();
        if !entry.marks.contains(Marks::DECODED) {
            return Some(words.shifted(entry.content.start));
        }
        self.pass(words.start as usize)?;
        let start = self.clone().next_visible()?.start;
        let mut ahead = self.clone();
        ahead.pass(words.end as usize)?;
        Some(Span { start, end: (ahead.in_source as u32).max(start) })
    }

    fn pass(&mut self, to: usize) -> Option<()> {
        let passed = self.node.spelling().get(self.in_value..to)?;
        for _ in passed.chars().filter(|&c| !is_folded(c)) {
            self.next_visible()?;
        }
        self.in_value = to;
        Some(())
    }

    fn next_visible(&mut self) -> Option<Span> {
        loop {
            let start = self.in_source;
            let rest = self.node.document.text.get(start..self.node.span().end as usize)?;
            let (character, length) = match (self.node.entry().style, rest.chars().next()?) {
                (Style::SingleQuoted, '\'') => ('\'', 2),
                (Style::DoubleQuoted, '\\') => escape(&rest[1..]).map(|(c, length)| (c, length + 1))?,
                (_, character) => (character, character.len_utf8()),
            };
            self.in_source += length;
            if !is_folded(character) {
                return Some(Span::new(start, self.in_source));
            }
        }
    }
}

fn is_folded(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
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
