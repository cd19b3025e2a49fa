//! Says which old nodes of a stretch live on in its new text, and what becomes of each.

use std::ops::Range;

use super::excerpt::Excerpt;
use crate::document::edit::source::Source;
use crate::document::edit::wanted::{Kind, Member, Wanted};
use crate::document::{Document, Node, NodeId};

pub(super) struct Matched {
    pub excerpt: Excerpt,
    pub steps: Vec<Step>,
    /// The innermost mappings around what differs.
    pub replaced: Vec<NodeId>,
}

/// A node of the document, and the one of the excerpt that it becomes.
pub(super) enum Step {
    /// A collection, whose members have steps of their own.
    Relocate(NodeId, NodeId),
    Rebuild(NodeId, NodeId),
    Relist {
        list: NodeId,
        places: Range<usize>,
        items: Vec<Item>,
        gone: Vec<NodeId>,
    },
}

pub(super) enum Item {
    Old(NodeId),
    /// Of the excerpt.
    New(NodeId),
}

#[derive(Default)]
struct Matcher {
    steps: Vec<Step>,
    replaced: Vec<NodeId>,
}

impl Matched {
    /// `wanted` are the members that a patch asks for. `None` if the text has others, or the root would be replaced.
    pub fn new(whole: &Document, excerpt: Excerpt, wanted: Option<&[Member]>) -> Option<Self> {
        let (holder, places, new) = (whole.node(excerpt.stretch.holder), &excerpt.stretch.places, excerpt.values());
        let is_there = |(member, &new): (&Member, _)| member.value.same(&Wanted::Kept(new));
        if wanted.is_some_and(|wanted| wanted.len() != new.len() || !wanted.iter().zip(&new).all(is_there)) {
            return None;
        }
        let mut matcher = Matcher::default();
        match holder.pair(places.start) {
            Some((_, old)) => matcher.pair(old, new[0], wanted.map(|wanted| &wanted[0].value)),
            None => matcher.items(holder, places.clone(), &new, wanted),
        }
        let Matcher { steps, replaced } = matcher;
        (!replaced.contains(&whole.tree.root)).then_some(Self { excerpt, steps, replaced })
    }
}

impl Matcher {
    /// Given the values, whose keys are the same.
    fn pair(&mut self, old: Node, new: Node, wanted: Option<&Wanted>) {
        self.steps.push(Step::Rebuild(old.key().id, new.key().id));
        if lives_on(old, new) {
            return self.node(old, new, wanted);
        }
        self.steps.push(Step::Rebuild(old.id, new.id));
        self.replaced.push(old.entry().parent);
    }

    fn node(&mut self, old: Node, new: Node, wanted: Option<&Wanted>) {
        let has_same_keys = old.pairs().len() == new.pairs().len()
            && old.pairs().zip(new.pairs()).all(|((old, _), (new, _))| old.is_spelled_as(new));
        if !old.entry().is_collection() || !has_same_keys {
            self.steps.push(Step::Rebuild(old.id, new.id));
            return self.replaced.extend(old.is_map().then_some(old.id));
        }
        self.steps.push(Step::Relocate(old.id, new.id));
        let members = wanted.filter(|wanted| wanted.origin().is_some_and(|origin| origin.id == old.id));
        let members = members.map(Wanted::members);
        if old.is_list() {
            return self.items(old, 0..old.items().len(), &new.items().collect::<Vec<_>>(), members.as_deref());
        }
        for (place, ((key, old), (_, new))) in old.pairs().zip(new.pairs()).enumerate() {
            let member = members.as_ref().and_then(|members| members.get(place));
            self.pair(old, new, member.filter(|member| member.name() == key.spelling()).map(|member| &member.value));
        }
    }

    fn items(&mut self, list: Node, places: Range<usize>, new: &[Node], wanted: Option<&[Member]>) {
        let old: Vec<_> = places.clone().filter_map(|place| list.item(place)).collect();
        let partners = match wanted {
            Some(wanted) => wanted.iter().map(|member| Some(member.place? - places.start)).collect(),
            None => partners_by_text(&old, new),
        };
        let (mut items, mut gone, mut next) = (Vec::new(), Vec::new(), 0);
        for (index, (&new, partner)) in new.iter().zip(partners).enumerate() {
            let Some(partner) = partner.filter(|&partner| lives_on(old[partner], new)) else {
                items.push(Item::New(new.id));
                continue;
            };
            self.node(old[partner], new, wanted.map(|wanted| &wanted[index].value));
            items.push(Item::Old(old[partner].id));
            gone.extend(old[next..partner].iter().map(|item| item.id));
            next = partner + 1;
        }
        gone.extend(old[next..].iter().map(|item| item.id));
        if !gone.is_empty() || items.len() != old.len() {
            self.steps.push(Step::Relist { list: list.id, places, items, gone });
        }
    }
}

fn lives_on(old: Node, new: Node) -> bool {
    Kind::of(old).map_or_else(|| old.is_spelled_as(new), |kind| Kind::of(new) == Some(kind))
}

/// For each new item, which old one it is. Those between the equal ends have changed in place, if they are as many.
fn partners_by_text(old: &[Node], new: &[Node]) -> Vec<Option<usize>> {
    let is_same = |(old, new): &(&Node, &Node)| {
        Source::new(old.document).of(old.span()) == Source::new(new.document).of(new.span())
    };
    let front = old.iter().zip(new).take_while(is_same).count();
    let back = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(is_same).count();
    let partner = |index: usize| match index < front || old.len() == new.len() {
        true => Some(index),
        false => (new.len() - index <= back).then(|| old.len() - (new.len() - index)),
    };
    (0..new.len()).map(partner).collect()
}

impl Node<'_> {
    /// Both are scalars, with the same characters in the same style.
    pub(super) fn is_spelled_as(self, other: Node) -> bool {
        !self.entry().is_collection()
            && self.entry().style == other.entry().style
            && self.spelling() == other.spelling()
    }
}
