//! Replaces one mapping by parsing only its own text. Whenever that might not give what parsing the whole
//! document would, there is no graft.

use super::{Document, Entry, Marks, Node, NodeId, Span, Style, json, yaml};
use crate::base::limits;

/// A mapping's new text, parsed on its own.
pub struct Graft {
    pub(super) target: NodeId,
    region: Span,
    /// Spaces put before the text, to stand at its own column.
    padding: usize,
    length: usize,
    document: Document,
}

impl Graft {
    pub fn root(&self) -> Node<'_> {
        self.document.root()
    }
}

impl Document {
    /// The text that a graft on this node replaces: for block style, up to the end of its last line.
    pub fn region(&self, node: NodeId) -> Option<Span> {
        let (entry, bytes) = (self.node(node).entry(), self.text.as_bytes());
        let rest = &bytes[entry.span.end as usize..];
        match entry.style {
            _ if !self.tree.notations.is_empty() || node == self.tree.root => None,
            Style::FlowMap if bytes.get(entry.span.start as usize) == Some(&b'{') => Some(entry.span),
            Style::BlockMap => Some(Span {
                end: entry.span.end + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) as u32,
                ..entry.span
            }),
            _ => None,
        }
    }

    pub fn parse_graft(&self, target: NodeId, text: &str) -> Option<Graft> {
        let (region, style) = (self.region(target)?, self.node(target).entry().style);
        let (before, after) = (&self.text[..region.start as usize], &self.text[region.end as usize..]);
        let (padding, ending) = match style {
            Style::BlockMap => {
                (before.len() - before.rfind(['\n', '\r'])? - 1, if after.is_empty() { "" } else { "\n" })
            }
            _ => (0, ""),
        };
        let depends_on_context = match style {
            _ if self.is_json => false,
            // Any change can make it JSON, or JSON with a slip, and those are read otherwise.
            _ if self.root().entry().style == Style::FlowMap => true,
            Style::BlockMap => !ends_block(after, padding),
            _ => text.contains(['\n', '\r']),
        };
        if depends_on_context
            || (!self.is_json && text.contains('\t'))
            || before.len() + text.len() + after.len() > limits::TEXT_BYTES
        {
            return None;
        }
        let padded = format!("{:padding$}{text}{ending}", "");
        let tree = if self.is_json { json::parse(&padded, 1) } else { yaml::parse(&padded) }.ok()?;
        let document = Document { text: padded, tree, files: Vec::new(), ..*self };
        let root = document.root();
        let rest = document.text.get(root.span().end as usize..padding + text.len())?;
        let fills_region = root.span().start as usize == padding
            && if style == Style::BlockMap { !rest.contains(['\n', '\r']) } else { rest.is_empty() };
        let depth = std::iter::successors(Some(self.node(target)), |node| node.parent()).count() + height(root);
        let fits = root.entry().style == style && fills_region && stands_alone(&document) && depth < limits::NESTING;
        fits.then_some(Graft { target, region, padding, length: text.len(), document })
    }

    /// The target keeps its id. The nodes inside it get new ones.
    pub fn graft(&mut self, graft: &Graft) {
        let (old, region) = (self.tree.entries[graft.target.0 as usize], graft.region);
        let mut ancestors = Vec::new();
        ancestors.extend(
            std::iter::successors(self.node(graft.target).parent(), |node| node.parent())
                .map(|node| (node.id, node.span())),
        );
        self.tree.keys.take();
        self.release(old);
        let growth = (graft.length as u32).wrapping_sub(region.end - region.start);
        if growth != 0 {
            self.shift(region.end, growth);
        }
        if self.text.capacity() < self.text.len() + graft.length {
            self.text.reserve_exact(graft.length + self.text.len() / 32);
        }
        self.text.replace_range(region.range(), &graft.document.text[graft.padding..graft.padding + graft.length]);
        self.adopt(graft, graft.root().id, graft.target, old.parent);
        let new_end = self.node(graft.target).span().end;
        for (id, span) in ancestors {
            let end = if span.end == old.span.end { new_end } else { span.end.wrapping_add(growth) };
            self.tree.entries[id.0 as usize].span = Span { start: span.start, end };
        }
        if self.tree.dead_bytes > 4096 + self.tree.decoded.len() / 2 {
            self.compact_decoded();
        }
    }

    fn shift(&mut self, from: u32, by: u32) {
        for entry in &mut self.tree.entries {
            if entry.span.start >= from {
                entry.span = entry.span.shifted(by);
                if !entry.is_collection() && entry.marks.is_empty() {
                    entry.content = entry.content.shifted(by);
                }
            }
        }
    }

    /// Makes the places of everything inside the node free for reuse, so that memory stays flat over many edits.
    fn release(&mut self, entry: Entry) {
        if !entry.is_collection() {
            self.tree.dead_bytes += if entry.marks.contains(Marks::DECODED) { entry.content.range().len() } else { 0 };
            return;
        }
        for index in entry.content.range() {
            self.release(self.tree.entries[index]);
            self.tree.entries[index].marks = Marks::empty();
        }
        self.tree.free.extend(Some(entry.content).filter(|places| places.start < places.end));
    }

    fn adopt(&mut self, graft: &Graft, from: NodeId, to: NodeId, parent: NodeId) {
        let node = graft.document.node(from);
        let offset = graft.region.start.wrapping_sub(graft.padding as u32);
        let mut entry = Entry { parent, span: node.span().shifted(offset), ..*node.entry() };
        if entry.is_collection() {
            entry.content = self.allocate(node.children().len(), entry);
            for (child, place) in node.children().zip(entry.content.start..) {
                self.adopt(graft, child.id, NodeId(place), to);
            }
        } else if entry.marks.contains(Marks::DECODED) {
            entry.content = Span::new(self.tree.decoded.len(), self.tree.decoded.len() + node.spelling().len());
            self.tree.decoded.push_str(node.spelling());
        } else {
            entry.content = entry.content.shifted(offset);
        }
        self.tree.entries[to.0 as usize] = entry;
    }

    fn allocate(&mut self, count: usize, filler: Entry) -> Span {
        if let Some(found) = self.tree.free.iter().rposition(|places| places.range().len() == count) {
            return self.tree.free.swap_remove(found);
        }
        let entries = &mut self.tree.entries;
        if entries.capacity() < entries.len() + count {
            entries.reserve_exact(count + entries.len() / 16);
        }
        entries.resize(entries.len() + count, filler);
        Span::new(entries.len() - count, entries.len())
    }

    fn compact_decoded(&mut self) {
        let old = std::mem::take(&mut self.tree.decoded);
        for entry in self.tree.entries.iter_mut().filter(|entry| entry.marks.contains(Marks::DECODED)) {
            let start = self.tree.decoded.len();
            self.tree.decoded.push_str(&old[entry.content.range()]);
            entry.content = Span::new(start, self.tree.decoded.len());
        }
        self.tree.dead_bytes = 0;
    }

    /// Whether so many places are left over that parsing afresh would be worth it.
    pub fn is_fragmented(&self) -> bool {
        self.tree.free.iter().map(|places| places.range().len()).sum::<usize>() > 4096 + self.tree.entries.len() / 2
    }
}

/// Anchors reach into the rest of a document, and so does a block scalar that keeps the blank lines after it.
fn stands_alone(document: &Document) -> bool {
    let keeps_blank_lines = |entry: &Entry| {
        entry.style == Style::BlockText && yaml::block_indicators(&document.text[entry.span.range()]).contains('+')
    };
    document.tree.notations.is_empty() && !document.tree.entries.iter().any(keeps_blank_lines)
}

/// Whether the lines that follow would end a block scalar of a mapping at this column.
fn ends_block(after: &str, column: usize) -> bool {
    let line = after.split(['\n', '\r']).find(|line| line.len() > column || !line.trim_start_matches(' ').is_empty());
    line.is_none_or(|line| line.bytes().take(column + 1).any(|byte| byte != b' ') && !line.contains('\t'))
}

fn height(node: Node) -> usize {
    node.children().map(|child| height(child) + 1).max().unwrap_or(0)
}
