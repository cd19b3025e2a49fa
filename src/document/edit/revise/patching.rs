//! The stretches that a patch changes, with the texts that the writer gives them.

use rustc_hash::FxHashMap;

use super::MOST_REVISIONS;
use super::excerpt::Excerpt;
use super::matching::Matched;
use super::stretch::Stretch;
use crate::document::edit::Patch;
use crate::document::edit::source::{Splice, spliced};
use crate::document::edit::wanted::{Member, Wanted};
use crate::document::edit::writer::Writer;
use crate::document::{Document, Node, NodeId};

struct Search<'p, 'd> {
    document: &'d Document,
    patch: &'p Patch,
    /// By collection, its children that change or hold a change, in their order.
    touched: FxHashMap<NodeId, Vec<Node<'d>>>,
    found: Vec<Matched>,
}

/// In the order of the text.
pub(super) fn changes(document: &Document, patch: &Patch) -> Option<Vec<Matched>> {
    let mut touched = FxHashMap::<_, Vec<_>>::default();
    for node in patch.touched().map(|id| document.node(id)) {
        node.parent().inspect(|parent| touched.entry(parent.id).or_default().push(node));
    }
    touched.values_mut().for_each(|children| children.sort_unstable_by_key(|child| child.index()));
    let mut search = Search { document, patch, touched, found: Vec::new() };
    if !patch.is_empty() {
        search.inside(Some(document.root()).filter(|&root| !search.is_rewritten(root))?)?;
    }
    Some(search.found)
}

impl<'d> Search<'_, 'd> {
    fn touched(&self, node: Node) -> &[Node<'d>] {
        self.touched.get(&node.id).map_or(&[], Vec::as_slice)
    }

    /// Whether a touched node is parsed anew as a whole, and not in stretches.
    fn is_rewritten(&self, node: Node) -> bool {
        let (patch, children) = (self.patch, self.touched(node));
        let removed = children.iter().filter(|&&child| patch.removes(child)).count();
        let changes_form = match node.is_map() {
            true => removed > 0 || patch.additions(node) > 0 || children.iter().any(|child| child.is_key()),
            false => removed == node.items().len(),
        };
        changes_form || patch.sets(node) || !node.has_stretches()
    }

    fn inside(&mut self, collection: Node<'d>) -> Option<()> {
        let children = self.touched(collection).to_vec();
        if children.len() + self.patch.additions(collection) + self.found.len() > MOST_REVISIONS {
            return None;
        }
        let is_changed = |&item: &Node| self.patch.removes(item) || self.is_rewritten(item);
        if collection.is_list() && (self.patch.additions(collection) > 0 || children.iter().any(is_changed)) {
            return self.items(collection, &children);
        }
        children.into_iter().try_for_each(|child| match self.is_rewritten(child) {
            true => self.pair(collection, child),
            false => self.inside(child),
        })
    }

    fn pair(&mut self, map: Node<'d>, value: Node<'d>) -> Option<()> {
        let stretch = Stretch::of_pair(map, value.index())?;
        let member = Member { key: None, value: self.patch.wanted(value), place: Some(value.index()) };
        let mut writer = Writer::without_anchors(self.document);
        writer.write_value(map, value, &member.value);
        self.add(stretch, writer.splices, &[member])
    }

    /// Each run of changed items, between two that are left alone, is one stretch.
    fn items(&mut self, list: Node<'d>, touched: &[Node<'d>]) -> Option<()> {
        let (shown, members) = self.patch.near_changes(list, touched);
        let mut writer = Writer::without_anchors(self.document);
        writer.write_items(list, &shown, &members);
        let mut splices = writer.splices;
        let left_alone = members.iter().enumerate().filter_map(|(index, member)| {
            member.place.filter(|_| matches!(member.value, Wanted::Kept(_))).map(|place| (index, place))
        });
        let (mut first_member, mut first_place) = (0, 0);
        for (index, place) in left_alone.chain([(members.len(), list.items().len())]) {
            let has_lost_items = first_place < place && shown.binary_search(&first_place).is_ok();
            if first_member < index || has_lost_items {
                let stretch = Stretch::of_items(list, first_place..place)?;
                let own = splices.extract_if(.., |splice| splice.span.end <= stretch.bytes.end).collect();
                self.add(stretch, own, &members[first_member..index])?;
            }
            (first_member, first_place) = (index + 1, place + 1);
        }
        splices.is_empty().then_some(())
    }

    fn add(&mut self, stretch: Stretch, splices: Vec<Splice>, members: &[Member]) -> Option<()> {
        if !self.document.tree.notations.is_empty() && !members.iter().all(|member| is_bare(&member.value)) {
            return None;
        }
        let text = spliced(&self.document.text, stretch.bytes, splices)?;
        let excerpt = Excerpt::read(self.document, stretch, &text)?;
        self.found.push(Matched::new(self.document, excerpt, Some(members))?);
        Some(())
    }
}

/// What is carried in from elsewhere may have an alias, which only a writer that knows the anchors can keep.
fn is_bare(wanted: &Wanted) -> bool {
    match wanted {
        Wanted::Kept(node) => node.is_bare(),
        _ => {
            let is_bare_member = |member: &Member| member.key.iter().chain([&member.value]).all(is_bare);
            !wanted.origin().is_some_and(Node::has_notation) && wanted.members().iter().all(is_bare_member)
        }
    }
}
