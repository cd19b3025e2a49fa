//! The part of the text that some members of a collection have to themselves.

use std::ops::Range;

use crate::document::edit::source::Source;
use crate::document::{Marks, Node, NodeId, Span, Style};

/// One pair of a mapping, or any run of a list's items, even none. That of items holds the gaps on both sides.
#[derive(Clone)]
pub(super) struct Stretch {
    pub holder: NodeId,
    pub places: Range<usize>,
    pub bytes: Span,
    /// In block style, that of the holder's keys or dashes.
    pub column: usize,
}

impl Stretch {
    pub fn of_pair(map: Node, place: usize) -> Option<Self> {
        let (source, (key, value)) = (Source::new(map.document), map.pair(place)?);
        let (start, column) = (key.span().start, block_column(map, key.span().start));
        // A key after `?` need not stand at the mapping's column.
        let is_simple =
            !key.spelling().is_empty() && source.from(key.span().end).trim_start_matches(' ').starts_with(':');
        let end = match map.document.is_json {
            true => value.span().end,
            false => block_end(&source, value.written().end, column).filter(|_| is_simple)?,
        };
        let stretch = Self { holder: map.id, places: place..place + 1, bytes: Span { start, end }, column };
        (key.is_bare() && value.is_bare()).then_some(stretch)
    }

    pub fn of_items(list: Node, places: Range<usize>) -> Option<Self> {
        let bytes = Span { start: start_of_items(list, places.start), end: end_of_items(list, places.end)? };
        let is_bare = places.clone().all(|place| list.item(place).is_some_and(Node::is_bare));
        is_bare.then(|| Self { holder: list.id, places, bytes, column: block_column(list, list.span().start) })
    }
}

/// Where a stretch starts whose first item is this.
pub(super) fn start_of_items(list: Node, place: usize) -> u32 {
    let source = Source::new(list.document);
    match (place.checked_sub(1).and_then(|place| list.item(place)), list.document.is_json) {
        (Some(previous), true) => previous.span().end,
        (Some(previous), false) => source.line_end(previous.written().end),
        (None, true) => list.span().start + 1,
        (None, false) => source.line_start(list.span().start),
    }
}

/// Where a stretch ends that this item follows.
pub(super) fn end_of_items(list: Node, place: usize) -> Option<u32> {
    if list.document.is_json {
        return Some(list.item(place).map_or(list.span().end - 1, |next| next.span().start));
    }
    let after = place.checked_sub(1).and_then(|place| list.item(place)).map(|last| last.written().end);
    let start = list.span().start;
    block_end(&Source::new(list.document), after.unwrap_or(start), block_column(list, start))
}

/// At the next key or dash of this column, or else at the start of the line that goes on further left.
fn block_end(source: &Source, after: u32, column: usize) -> Option<u32> {
    let sign = source.next_sign(after, b"");
    if source.from(sign).is_empty() {
        return Some(sign);
    }
    let line = source.line_start(sign);
    let is_plain = source.text(line, sign).bytes().all(|byte| byte == b' ') && !source.from(sign).starts_with(':');
    (is_plain && source.column(sign) <= column).then(|| if source.column(sign) == column { sign } else { line })
}

fn block_column(collection: Node, sign: u32) -> usize {
    if collection.document.is_json { 0 } else { Source::new(collection.document).column(sign) }
}

impl Node<'_> {
    /// Whether its members have stretches of their own, given that it has one itself.
    pub(super) fn has_stretches(self) -> bool {
        let (document, entry) = (self.document, self.entry());
        let suits = match entry.style {
            Style::BlockMap => true,
            Style::BlockList => Source::new(document).opens_line(self.span().start),
            // In YAML, what stands between brackets can mean something else on its own.
            Style::FlowMap | Style::FlowList => document.is_json,
            _ => false,
        };
        // What has an anchor has copies elsewhere.
        suits && !entry.marks.contains(Marks::BORROWED) && self.notation().anchor.is_none() && document.files.len() < 2
    }

    pub(super) fn has_notation(self) -> bool {
        self.entry().notation != 0 || self.entry().marks.contains(Marks::BORROWED)
    }

    /// With no anchor, alias, tag or merge at it or inside it.
    pub(super) fn is_bare(self) -> bool {
        self.document.tree.notations.is_empty() || (!self.has_notation() && self.children().all(Node::is_bare))
    }
}
