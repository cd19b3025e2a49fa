//! Changes a document in place, parsing only the stretches of text that change. Nodes elsewhere keep their ids.
//!
//! `patching` and `retyping` find the stretches and their new texts, `excerpt` parses each, and `matching` says which
//! old nodes live on in it. Until then nothing has changed, and any doubt is a refusal.

mod excerpt;
mod matching;
mod patching;
mod retyping;
mod stretch;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use self::matching::{Item, Matched, Step};
use super::Patch;
use super::source::{Splice, spliced};
use crate::base::limits;
use crate::document::{Document, NodeId, Span, Style};

/// With more, parsing the whole is about as quick.
const MOST_REVISIONS: usize = 64;

/// None lies inside another. A change of layout or comments alone is no revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revision {
    /// The innermost mapping around a change, which is never the root. It keeps its id, and the ids inside it are void.
    Replaced(NodeId),
    /// A new item of a list that was there.
    Inserted(NodeId),
    /// The item can no longer be read. A later call may give its id to another node.
    Removed { list: NodeId, item: NodeId },
}

impl Document {
    /// Gives the text and the tree of [`Self::patched`]. `None`, having changed nothing, if that must be used instead.
    pub fn revise(&mut self, patch: &Patch) -> Option<Vec<Revision>> {
        let changes = patching::changes(self, patch)?;
        self.take_in(&changes)
    }

    /// The same for a whole new text that differs in one place.
    pub fn revise_text(&mut self, text: &str) -> Option<Vec<Revision>> {
        let change = if text == self.text { None } else { Some(retyping::change(self, text)?) };
        self.take_in(change.as_slice())
    }

    /// The changes are in the order of the text.
    fn take_in(&mut self, changes: &[Matched]) -> Option<Vec<Revision>> {
        let (Some(first), Some(last)) = (changes.first(), changes.last()) else { return Some(Vec::new()) };
        let old = Span { start: first.excerpt.stretch.bytes.start, end: last.excerpt.stretch.bytes.end };
        let splice =
            |Matched { excerpt, .. }: &Matched| Splice { span: excerpt.stretch.bytes, text: excerpt.text().into() };
        let new = spliced(&self.text, old, changes.iter().map(splice).collect())?;
        let new_values: usize = changes.iter().map(|change| change.excerpt.document.tree.entries.len()).sum();
        let (mut revisions, told_lists) = self.outermost(changes);
        let of_items = |step: &Step| match step {
            Step::Relist { list, gone, items, .. } if told_lists.contains(list) => {
                gone.len() + items.iter().filter(|item| matches!(item, Item::New(_))).count()
            }
            _ => 0,
        };
        let steps = || changes.iter().flat_map(|change| &change.steps);
        if self.text.len() - old.range().len() + new.len() > limits::TEXT_BYTES
            || self.tree.entries.len() + new_values > limits::VALUES
            || revisions.len() + steps().map(of_items).sum::<usize>() > MOST_REVISIONS
        {
            return None;
        }
        // From the back, so that the offsets of those to come still hold.
        for change in changes.iter().rev() {
            let made = self.make(change);
            revisions.extend(made.into_iter().filter(|(list, _)| told_lists.contains(list)).map(|(_, made)| made));
        }
        for step in steps() {
            if let Step::Relist { gone, .. } = step {
                gone.iter().for_each(|&item| self.tree.release_item(item));
            }
        }
        self.finish_change(old, &new);
        Some(revisions)
    }

    /// The mappings that are replaced and the lists that change, but for those inside such a mapping.
    fn outermost(&self, changes: &[Matched]) -> (Vec<Revision>, FxHashSet<NodeId>) {
        let mut replaced: Vec<_> = changes.iter().flat_map(|change| change.replaced.iter().copied()).collect();
        replaced.sort_unstable();
        replaced.dedup();
        let is_outside = |&id: &NodeId| self.node(id).ancestors().all(|map| replaced.binary_search(&map.id).is_err());
        let lists = changes.iter().flat_map(|change| &change.steps).filter_map(|step| match step {
            Step::Relist { list, .. } => Some(*list),
            _ => None,
        });
        let maps = replaced.iter().copied().filter(is_outside).map(Revision::Replaced);
        (maps.collect(), lists.filter(is_outside).collect())
    }

    /// Changes the tree, and leaves the text. Gives what has happened to the items of each list.
    fn make(&mut self, Matched { excerpt, steps, .. }: &Matched) -> Vec<(NodeId, Revision)> {
        let (stretch, offset, growth) = (&excerpt.stretch, excerpt.offset(), excerpt.growth());
        let holder = self.node(stretch.holder);
        let around = [holder].into_iter().chain(holder.ancestors());
        let around: Vec<_> = around.map(|node| (node.id, node.entry().style, node.span())).collect();
        // An empty value can stand at the very end, and is then before the stretch.
        let is_last = stretch.bytes.end as usize == self.text.len();
        self.tree.shift(stretch.bytes.end, if is_last { 0 } else { growth });
        let (tree, new, mut made) = (&mut self.tree, |id| excerpt.document.node(id), Vec::new());
        for step in steps {
            match *step {
                Step::Relocate(old, to) => tree.relocate(old, new(to).entry().style, new(to).span().shifted(offset)),
                Step::Rebuild(old, to) => tree.rebuild(old, new(to), offset),
                Step::Relist { list, ref places, ref items, ref gone } => {
                    made.extend(gone.iter().map(|&item| (list, Revision::Removed { list, item })));
                    let ids = items.iter().map(|item| match *item {
                        Item::Old(id) => id,
                        Item::New(item) => {
                            let id = tree.new_item(list, new(item), offset);
                            made.push((list, Revision::Inserted(id)));
                            id
                        }
                    });
                    let ids = ids.collect();
                    tree.relist(list, places.clone(), ids);
                }
            }
        }
        for (id, style, mut span) in around {
            // Block style has no brackets: it starts and ends with its members.
            let is_block = matches!(style, Style::BlockMap | Style::BlockList);
            span.end = match is_block && span.end <= stretch.bytes.end {
                true => excerpt.end_of_members,
                false => span.end.wrapping_add(growth),
            };
            if id == stretch.holder && is_block && span.start >= stretch.bytes.start {
                span.start = excerpt.first_sign();
            }
            tree.relocate(id, style, span);
        }
        made
    }
}
