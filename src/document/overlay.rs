//! A document made of several files, each node still knowing where it is written.

use super::{Document, Entry, Marks, Node, NodeId, Notation, Span};

/// One of the files whose texts follow each other in a document's.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub start: u32,
    /// The mapping that its keys have gone into.
    target: Option<NodeId>,
}

impl Document {
    pub fn name_file(&mut self, name: &str) {
        self.files = vec![File { name: name.to_owned(), start: 0, target: None }];
    }

    /// Empty, unless the document is from a package.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The keys of the other document's mapping replace or join those of the target. The result is not for editing.
    pub fn overlay(&mut self, target: NodeId, name: &str, other: &Self) {
        debug_assert!(self.tree.pages.is_empty() && other.tree.pages.is_empty(), "both are as they were parsed");
        self.text.push('\n');
        let tree = &mut self.tree;
        tree.keys.take();
        let [text, decoded, entries, notations] =
            [self.text.len(), tree.decoded.len(), tree.entries.len(), tree.notations.len()].map(|length| length as u32);
        self.text.push_str(&other.text);
        tree.decoded.push_str(&other.tree.decoded);
        let moved = |of: &Notation| Notation { alias: of.alias.map(|span| span.shifted(text)), ..Notation::default() };
        tree.notations.extend(other.tree.notations.iter().map(moved));
        tree.entries.extend(other.tree.entries.iter().map(|entry| {
            let store = if entry.marks.contains(Marks::DECODED) { decoded } else { text };
            Entry {
                parent: NodeId(entry.parent.0 + entries),
                content: entry.content.shifted(if entry.is_collection() { entries } else { store }),
                span: entry.span.shifted(text),
                notation: if entry.notation == 0 { 0 } else { entry.notation + notations },
                ..*entry
            }
        }));
        let (own, given) = (self.node(target), self.node(NodeId(other.tree.root.0 + entries)));
        let replaced: rustc_hash::FxHashSet<&str> = given.pairs().map(|(key, _)| key.spelling()).collect();
        let pairs = own.pairs().filter(|(key, _)| !replaced.contains(key.spelling())).chain(given.pairs());
        let children: Vec<Entry> =
            pairs.flat_map(|(key, value)| [key, value]).map(|node| Entry { parent: target, ..*node.entry() }).collect();
        let content: Span = self.tree.settle(&children);
        self.tree.entries[target.0 as usize].content = content;
        self.files.push(File { name: name.to_owned(), start: text, target: Some(target) });
    }
}

impl<'d> Node<'d> {
    /// The mapping at or around this node that another file has keys in.
    pub fn overlaid(self) -> Option<Self> {
        // The files follow each other in the order of their targets.
        let is_target =
            |node: &Self| self.document.files.binary_search_by_key(&Some(node.id), |file| file.target).is_ok();
        std::iter::successors(Some(self), |node| node.parent()).find(is_target)
    }

    /// The file that it is written in, and its JSON Pointer there.
    pub fn in_own_file(self) -> Option<(&'d File, String)> {
        let files = &self.document.files;
        let file = files.get(files.partition_point(|file| file.start <= self.span().start).checked_sub(1)?)?;
        let outer = file.target.map_or(0, |target| self.other(target).pointer().len());
        Some((file, self.pointer().split_off(outer)))
    }

    pub fn is_in_overlay(self) -> bool {
        self.document.files.get(1).is_some_and(|second| self.span().start >= second.start)
    }
}
