//! Changes the tree in place: moves its spans, takes nodes in from another tree, and reuses the places of those that go.

use rustc_hash::FxHashMap;

use super::node::LARGE_MAP;
use super::{Document, Entry, Marks, Node, NodeId, Span, Style, Tree};

const PAGE_ENTRIES: usize = 64;
/// Less waste than this is not worth a thought.
const SLACK: usize = 4096;

/// Entries that lie side by side are mostly near each other in the text too, so they move as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    /// What is yet to be added to their offsets.
    shift: u32,
    /// None of them starts before the one or after the other.
    first: u32,
    last: u32,
}

/// What edits have left unused.
#[derive(Clone, Debug, Default)]
pub(super) struct Waste {
    /// By their length, where runs of vacant entries start.
    runs: FxHashMap<u32, Vec<u32>>,
    entries: usize,
    decoded_bytes: usize,
}

impl Page {
    const EMPTY: Self = Self { shift: 0, first: u32::MAX, last: 0 };

    fn include(&mut self, start: u32) {
        (self.first, self.last) = (self.first.min(start), self.last.max(start));
    }

    /// Brings its entries up to date, and moves those that start at `from` or later.
    fn shift_each(&mut self, entries: &mut [Entry], from: u32, by: u32) {
        let shift = std::mem::replace(self, Self::EMPTY).shift;
        for entry in entries.iter_mut().filter(|entry| !entry.marks.contains(Marks::VACANT)) {
            let moves = entry.span.start.wrapping_add(shift) >= from;
            *entry = entry.shifted(shift.wrapping_add(if moves { by } else { 0 }));
            self.include(entry.span.start);
        }
    }
}

impl Entry {
    const VACANT: Self = Self {
        style: Style::JsonLiteral,
        marks: Marks::VACANT,
        parent: NodeId(0),
        content: Span { start: 0, end: 0 },
        span: Span { start: 0, end: 0 },
        notation: 0,
    };

    #[inline(always)]
    fn shifted(self, by: u32) -> Self {
        let is_in_text = !self.is_collection() && !self.marks.contains(Marks::DECODED);
        Self { span: self.span.shifted(by), content: self.content.shifted(if is_in_text { by } else { 0 }), ..self }
    }
}

impl Tree {
    /// What an entry's offsets into the text lack.
    #[inline(always)]
    pub(super) fn shift_of(&self, id: NodeId) -> u32 {
        match self.pages.get(id.0 as usize / PAGE_ENTRIES) {
            Some(page) => page.shift,
            None => 0,
        }
    }

    /// The entry with its offsets as they are now.
    pub(super) fn placed(&self, id: NodeId) -> Entry {
        self.entries[id.0 as usize].shifted(self.shift_of(id))
    }

    /// Moves all that starts at `from` or later. It goes before any other change to the tree, and takes time only for
    /// the pages that lie on both sides.
    pub(super) fn shift(&mut self, from: u32, by: u32) {
        let is_first = self.pages.is_empty();
        self.pages.resize(self.entries.len().div_ceil(PAGE_ENTRIES), Page::EMPTY);
        for (page, entries) in self.pages.iter_mut().zip(self.entries.chunks_mut(PAGE_ENTRIES)) {
            if is_first || (page.first < from && from <= page.last) {
                page.shift_each(entries, from, by);
            } else if from <= page.first && page.first <= page.last {
                let [shift, first, last] = [page.shift, page.first, page.last];
                *page =
                    Page { shift: shift.wrapping_add(by), first: first.wrapping_add(by), last: last.wrapping_add(by) };
            }
        }
        let signs = self.notations.iter_mut().flat_map(|one| [&mut one.alias, &mut one.anchor, &mut one.tag]);
        for span in signs.flatten().filter(|span| span.start >= from) {
            *span = span.shifted(by);
        }
    }

    fn put(&mut self, id: NodeId, entry: Entry) {
        let number = id.0 as usize / PAGE_ENTRIES;
        let page = &mut self.pages[number];
        if page.shift != 0 {
            let end = self.entries.len().min((number + 1) * PAGE_ENTRIES);
            page.shift_each(&mut self.entries[number * PAGE_ENTRIES..end], 0, 0);
        }
        page.include(entry.span.start);
        self.entries[id.0 as usize] = entry;
    }

    /// For a collection, whose children stay.
    pub(super) fn relocate(&mut self, id: NodeId, style: Style, span: Span) {
        self.put(id, Entry { style, span, ..self.entries[id.0 as usize] });
    }

    /// Makes a node a copy of one of another document, whose offsets lack `offset`. All inside it get new ids.
    pub(super) fn rebuild(&mut self, id: NodeId, new: Node, offset: u32) {
        self.release_content(id);
        self.adopt(id, self.entries[id.0 as usize].parent, new, offset);
    }

    /// A copy that is yet to be given its place in the list.
    pub(super) fn new_item(&mut self, list: NodeId, new: Node, offset: u32) -> NodeId {
        let id = NodeId(self.allocate(1).start);
        self.adopt(id, list, new, offset);
        id
    }

    /// Puts `items` in the place of some of a list's. The others keep their ids.
    pub(super) fn relist(&mut self, list: NodeId, places: std::ops::Range<usize>, items: Vec<NodeId>) {
        let entry = &mut self.entries[list.0 as usize];
        let ids =
            self.lists.entry(list).or_insert_with(|| (entry.content.start..entry.content.end).map(NodeId).collect());
        ids.splice(places, items);
        (entry.marks, entry.content) = (entry.marks | Marks::RELISTED, Span::new(0, ids.len()));
    }

    /// For an item that is in no list any more.
    pub(super) fn release_item(&mut self, item: NodeId) {
        self.release(Span { start: item.0, end: item.0 + 1 });
    }

    fn release(&mut self, run: Span) {
        for id in (run.start..run.end).rev() {
            self.release_content(NodeId(id));
            self.entries[id as usize] = Entry::VACANT;
        }
        if run.start < run.end {
            self.waste.runs.entry(run.end - run.start).or_default().push(run.start);
            self.waste.entries += run.range().len();
        }
    }

    fn release_content(&mut self, id: NodeId) {
        let entry = self.entries[id.0 as usize];
        self.forget_keys_for(&entry);
        if entry.marks.contains(Marks::RELISTED) {
            self.lists.remove(&id).into_iter().flatten().for_each(|item| self.release_item(item));
        } else if entry.is_collection() {
            self.release(entry.content);
        } else if entry.marks.contains(Marks::DECODED) {
            self.waste.decoded_bytes += entry.content.range().len();
        }
    }

    fn adopt(&mut self, id: NodeId, parent: NodeId, new: Node, offset: u32) {
        let mut entry = Entry { parent, ..new.entry().shifted(offset) };
        self.forget_keys_for(&entry);
        if entry.is_collection() {
            entry.content = self.allocate(new.children().len());
            for (child, place) in new.children().zip(entry.content.start..) {
                self.adopt(NodeId(place), id, child, offset);
            }
        } else if entry.marks.contains(Marks::DECODED) {
            entry.content = Span::new(self.decoded.len(), self.decoded.len() + new.spelling().len());
            self.decoded.push_str(new.spelling());
        }
        self.put(id, entry);
    }

    fn forget_keys_for(&mut self, entry: &Entry) {
        if entry.is_map() && entry.content.end - entry.content.start > LARGE_MAP {
            self.keys.take();
        }
    }

    fn allocate(&mut self, count: usize) -> Span {
        if let Some(start) = self.waste.runs.get_mut(&(count as u32)).and_then(Vec::pop) {
            self.waste.entries -= count;
            return Span { start, end: start + count as u32 };
        }
        let start = self.entries.len();
        if self.entries.capacity() < start + count {
            self.entries.reserve_exact(count + start / 16);
        }
        self.entries.resize(start + count, Entry::VACANT);
        self.pages.resize(self.entries.len().div_ceil(PAGE_ENTRIES), Page::EMPTY);
        Span::new(start, start + count)
    }

    /// It reads every entry, and so waits until as many bytes are wasted.
    fn compact_decoded(&mut self) {
        if self.waste.decoded_bytes <= SLACK + self.decoded.len() / 2 + self.entries.len() {
            return;
        }
        let old = std::mem::take(&mut self.decoded);
        for entry in self.entries.iter_mut().filter(|entry| entry.marks.contains(Marks::DECODED)) {
            let start = self.decoded.len();
            self.decoded.push_str(&old[entry.content.range()]);
            entry.content = Span::new(start, self.decoded.len());
        }
        self.waste.decoded_bytes = 0;
    }
}

impl Document {
    /// The last step of a change, when the tree is that of the new text.
    pub(super) fn finish_change(&mut self, old: Span, new: &str) {
        let growth = new.len().saturating_sub(old.range().len());
        if self.text.capacity() < self.text.len() + growth {
            self.text.reserve_exact(growth + self.text.len() / 32);
        }
        self.text.replace_range(old.range(), new);
        self.tree.compact_decoded();
    }

    /// Whether so many places are left over that parsing afresh would be worth it.
    pub fn is_fragmented(&self) -> bool {
        self.tree.waste.entries > SLACK + self.tree.entries.len() / 2
    }
}
