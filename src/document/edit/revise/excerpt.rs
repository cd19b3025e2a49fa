//! Parses a stretch's new text on its own, between stand-ins for its neighbours. If those come out as they went in, the
//! text means the same in the whole document.

use super::stretch::Stretch;
use crate::base::limits;
use crate::document::edit::source::Source;
use crate::document::{Document, Node, NodeId, Span, Style, json, yaml};

const STAND_IN: &str = "\"\"";

pub(super) struct Excerpt {
    pub stretch: Stretch,
    pub document: Document,
    /// Where the new text is in that of `document`.
    bytes: Span,
    /// Which of its root's members are no stand-ins.
    places: std::ops::Range<usize>,
    /// In the whole text, where the last of these ends, or else the member before them.
    pub end_of_members: u32,
}

/// The text around the new one.
#[derive(Default)]
struct Frame<'d> {
    before: String,
    /// The end and the last value of the stand-in that `before` holds.
    leader: Option<(usize, &'d str)>,
    after: String,
    /// Where in `after` its stand-in starts.
    follower: Option<usize>,
}

impl Excerpt {
    pub fn read(whole: &Document, stretch: Stretch, text: &str) -> Option<Self> {
        let holder = whole.node(stretch.holder);
        let previous = stretch.places.start.checked_sub(1).and_then(|place| holder.item(place));
        let frame = match whole.is_json {
            true => Frame::in_json(holder, &stretch),
            false => Frame::in_block(holder, previous, &stretch, text)?,
        };
        let framed = [&frame.before, text, &frame.after].concat();
        let tree = if whole.is_json { json::parse(&framed, 1) } else { yaml::parse(&framed) }.ok()?;
        let document = Document { text: framed, tree, files: Vec::new(), ..*whole };
        let (root, bytes) = (document.root(), Span::new(frame.before.len(), frame.before.len() + text.len()));
        let count = (root.items().len() + root.pairs().len()).checked_sub(usize::from(frame.follower.is_some()))?;
        let places = usize::from(frame.leader.is_some())..count;
        let leads = |(end, value)| {
            root.item(0).is_some_and(|first| first.span().end as usize == end && last_value(first).spelling() == value)
        };
        let follows = |start: usize| {
            let last = root.children().next_back().map(Node::key);
            last.is_some_and(|last| last.span() == Span::new(start, start + STAND_IN.len()).shifted(bytes.end))
        };
        let is_framed = root.entry().style == holder.entry().style
            && places.start <= places.end
            && frame.leader.is_none_or(leads)
            && frame.follower.is_none_or(follows);
        let keeps_holder = match holder.pair(stretch.places.start) {
            Some((old, _)) => root
                .pair(0)
                .is_some_and(|(new, _)| count == 1 && new.span().start == bytes.start && new.is_spelled_as(old)),
            None => whole.is_json || holder.items().len() + places.len() > stretch.places.len(),
        };
        // An anchor reaches into the rest of the document, and some formats refuse a whole text for one tab.
        let stands_alone = document.tree.notations.is_empty() && document.stray_tab().is_none();
        if !(is_framed && keeps_holder && stands_alone && holder.ancestors().count() + height(root) < limits::NESTING) {
            return None;
        }
        let mut excerpt = Self { stretch, document, bytes, places, end_of_members: 0 };
        let last_end = excerpt.values().last().map(|last| last.span().end.wrapping_add(excerpt.offset()));
        excerpt.end_of_members = last_end.or(previous.map(|previous| previous.written().end)).unwrap_or_default();
        Some(excerpt)
    }

    pub fn text(&self) -> &str {
        &self.document.text[self.bytes.range()]
    }

    /// The new items, or the pair's new value.
    pub fn values(&self) -> Vec<Node<'_>> {
        let root = self.document.root();
        self.places.clone().filter_map(|place| root.item(place).or(root.pair(place).map(|(_, value)| value))).collect()
    }

    /// What its offsets lack in the whole text.
    pub fn offset(&self) -> u32 {
        self.stretch.bytes.start.wrapping_sub(self.bytes.start)
    }

    pub fn growth(&self) -> u32 {
        self.bytes.end.wrapping_add(self.offset()).wrapping_sub(self.stretch.bytes.end)
    }

    /// In the whole text, the first key or dash from the start of the stretch on.
    pub fn first_sign(&self) -> u32 {
        Source::new(&self.document).next_sign(self.bytes.start, b"").wrapping_add(self.offset())
    }
}

impl<'d> Frame<'d> {
    fn in_json(holder: Node, stretch: &Stretch) -> Self {
        if holder.is_map() {
            return Self { before: "{".into(), after: "}".into(), ..Self::default() };
        }
        let leader = (stretch.places.start > 0).then_some((1 + STAND_IN.len(), ""));
        let follower = holder.item(stretch.places.end).map(|_| 0);
        let (before, after) = (leader.map_or("", |_| STAND_IN), follower.map_or("", |_| STAND_IN));
        Self { before: format!("[{before}"), leader, after: format!("{after}]"), follower }
    }

    fn in_block(holder: Node, previous: Option<Node<'d>>, stretch: &Stretch, text: &str) -> Option<Self> {
        let (source, column) = (Source::new(holder.document), stretch.column);
        let mut frame = Self { before: " ".repeat(column), ..Self::default() };
        if !source.from(stretch.bytes.end).is_empty() {
            let padding = column - source.column(stretch.bytes.end);
            let (dash, colon) = if holder.is_list() { ("- ", "") } else { ("", ": 0") };
            frame.after = format!("{:padding$}{dash}{STAND_IN}{colon}", "");
            frame.follower = Some(padding + dash.len());
        }
        if holder.is_map() {
            return Some(frame);
        }
        let last = previous.map(last_value);
        // After a `?` key with no colon, where the empty value stands depends on what follows.
        let has_no_colon = |last: Node| {
            last.written().range().is_empty()
                && last.key().id != last.id
                && !source.text(last.key().written().end, last.written().start).contains(':')
        };
        if last.is_some_and(has_no_colon) {
            return None;
        }
        // A block scalar can take in the lines after it, so it stands in for itself.
        let last = last.filter(|last| last.entry().style == Style::BlockText && last.notation().alias.is_none());
        if let Some(parent) = last.and_then(Node::parent).filter(|parent| parent.id != holder.id) {
            frame.before += &format!("-\n{}", " ".repeat(source.column(parent.span().start)));
        }
        frame.before.extend(["- ", last.map_or(STAND_IN, |last| source.of(last.span()))]);
        frame.leader = Some((frame.before.len(), last.map_or("", Node::spelling)));
        if previous.is_none() {
            frame.before.push('\n');
        }
        (previous.is_none() || text.is_empty() || text.starts_with(['\n', '\r'])).then_some(frame)
    }
}

/// The scalar, alias or brackets that a node's text ends with.
fn last_value(node: Node) -> Node {
    let notation = node.notation();
    let last = match (node.entry().style, notation.merge) {
        _ if notation.alias.is_some() => None,
        (Style::BlockMap, Some(merge)) if merge.place == merge.own_pairs => Some(node.other(NodeId(merge.key.0 + 1))),
        (Style::BlockMap, Some(merge)) => node.pair(merge.own_pairs as usize - 1).map(|(_, value)| value),
        (Style::BlockMap | Style::BlockList, None) => node.children().next_back(),
        _ => None,
    };
    last.map_or(node, last_value)
}

fn height(node: Node) -> usize {
    node.children().map(|child| height(child) + 1).max().unwrap_or(0)
}
