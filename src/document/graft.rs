//! Replaces one mapping by parsing only its own text. Whenever that might not give what parsing the whole
//! document would, there is no graft.

use super::{Document, Entry, Node, NodeId, Span, Style, json, yaml};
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
        let (entry, bytes) = (self.tree.placed(node), self.text.as_bytes());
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
        let (target, region) = (self.node(graft.target), graft.region);
        let old_end = target.span().end;
        let ancestors: Vec<_> = target.ancestors().map(|node| (node.id, node.entry().style, node.span())).collect();
        let growth = (graft.length as u32).wrapping_sub(region.end - region.start);
        self.tree.shift(region.end, growth);
        self.tree.rebuild(graft.target, graft.root(), region.start.wrapping_sub(graft.padding as u32));
        let new_end = self.node(graft.target).span().end;
        for (id, style, span) in ancestors {
            let end = if span.end == old_end { new_end } else { span.end.wrapping_add(growth) };
            self.tree.relocate(id, style, Span { start: span.start, end });
        }
        self.finish_change(region, &graft.document.text[graft.padding..graft.padding + graft.length]);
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
