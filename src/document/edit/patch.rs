//! Changes to a document, as data. They name nodes of the document as it is, so their order does not matter.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::diff;
use super::hunks::Rewording;
use super::wanted::{Kind, Member, Wanted};
use crate::base::text::quoted;
use crate::document::{Document, Node, NodeId, Span};

/// A member's place, its key if it has one, and its value.
type Placed<'d> = (usize, (Option<Node<'d>>, Node<'d>));

#[derive(Default)]
pub struct Patch {
    /// Every node that changes, and every node around one.
    changes: FxHashMap<NodeId, Change>,
}

#[derive(Default)]
struct Change {
    value: Option<Value>,
    /// By the bytes of its text that they replace.
    words: BTreeMap<Span, String>,
    is_removed: bool,
    added: Vec<Addition>,
}

struct Addition {
    /// Among the members that are there by then. Without one, the end.
    index: Option<usize>,
    key: Option<String>,
    content: Content,
}

/// What a new member holds.
pub enum Content {
    Value(Value),
    /// A text that is left out if the list has it already.
    Word(String),
    /// A node as it is written, with the patch's changes inside it. To move it, remove it too.
    Node(NodeId),
    /// A list. Two that are added under one key become one.
    List(Vec<Content>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatchError {
    NoFields,
    NoList(String),
    NoItem(String),
    TakenKey(String),
}

impl Patch {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Whatever is equal in the old and the new value stays as it is written.
    pub fn set(&mut self, node: Node, value: Value) {
        self.change(node).value = Some(value);
    }

    /// Replaces some words of a text or a key, or without `words` all of it.
    pub fn respell(&mut self, node: Node, words: Option<Span>, new: &str) -> Result<(), PatchError> {
        let words = words.unwrap_or(Span::new(0, node.spelling().len()));
        if let Some(map) = node.parent().filter(|_| node.is_key()) {
            let mut key = node.spelling().to_owned();
            key.replace_range(words.range(), new);
            if map.get(&key).is_some() {
                return Err(PatchError::TakenKey(key));
            }
        }
        self.change(node).words.insert(words, new.to_owned());
        Ok(())
    }

    /// Takes a value out of its list, or with its key out of its mapping.
    pub fn remove(&mut self, node: Node) {
        if let Some(parent) = node.parent() {
            self.change(parent);
            self.changes.entry(node.id).or_default().is_removed = true;
        }
    }

    /// Null becomes a list, and any other scalar the first item of one.
    pub fn add_item(&mut self, list: Node, index: Option<usize>, content: Content) -> Result<(), PatchError> {
        if list.is_map() {
            return Err(PatchError::NoList(list.key().spelling().to_owned()));
        }
        self.change(list).added.push(Addition { index, key: None, content });
        Ok(())
    }

    /// For a key that the mapping lacks. Null becomes a mapping.
    pub fn add_field(
        &mut self,
        map: Node,
        index: Option<usize>,
        key: &str,
        content: Content,
    ) -> Result<(), PatchError> {
        if !map.is_map() && !map.is_null() {
            return Err(PatchError::NoFields);
        }
        self.change(map).added.push(Addition { index, key: Some(key.to_owned()), content });
        Ok(())
    }

    /// Sets or removes the value at the end of some keys, making the mappings on the way. In a list a key is an index,
    /// or `-` for a new last item.
    pub fn set_at(&mut self, holder: Node, keys: &[&str], value: Option<&Value>) -> Result<(), PatchError> {
        let Some((&key, rest)) = keys.split_first() else {
            match value {
                Some(value) => self.set(holder, value.clone()),
                None => self.remove(holder),
            }
            return Ok(());
        };
        let found = match (holder.is_list(), holder.items().len()) {
            (false, _) => holder.get(key),
            (true, length) if key == "-" || key.parse() == Ok(length) => None,
            _ => Some(key.parse().ok().and_then(|at| holder.item(at)).ok_or(PatchError::NoItem(key.to_owned()))?),
        };
        let nested = |value: &Value| {
            Content::Value(rest.iter().rfold(value.clone(), |inner, &key| [(key, inner)].into_iter().collect()))
        };
        match (found, value) {
            (Some(inner), _) => self.set_at(inner, rest, value),
            (None, None) => Ok(()),
            (None, Some(value)) if holder.is_list() => self.add_item(holder, None, nested(value)),
            (None, Some(value)) => self.add_field(holder, None, key, nested(value)),
        }
    }

    /// Takes in another patch of the same document. Says `false`, having taken nothing, if they get in each other's way.
    pub fn merge(&mut self, other: Self) -> bool {
        if other.changes.iter().any(|(node, theirs)| self.changes.get(node).is_some_and(|own| own.clashes(theirs))) {
            return false;
        }
        for (node, theirs) in other.changes {
            let own = self.changes.entry(node).or_default();
            own.value = own.value.take().or(theirs.value);
            own.is_removed |= theirs.is_removed;
            own.words.extend(theirs.words);
            own.added.extend(theirs.added);
        }
        true
    }

    /// Every node that changes, and every node around one.
    pub(super) fn touched(&self) -> impl Iterator<Item = NodeId> {
        self.changes.keys().copied()
    }

    pub(super) fn sets(&self, node: Node) -> bool {
        self.changes.get(&node.id).is_some_and(|change| change.value.is_some())
    }

    pub(super) fn removes(&self, node: Node) -> bool {
        self.changes.get(&node.id).is_some_and(|change| change.is_removed)
    }

    pub(super) fn additions(&self, node: Node) -> usize {
        self.changes.get(&node.id).map_or(0, |change| change.added.len())
    }

    fn change(&mut self, node: Node) -> &mut Change {
        for around in node.ancestors() {
            self.changes.entry(around.id).or_default();
        }
        self.changes.entry(node.id).or_default()
    }

    pub(super) fn wanted<'d>(&self, node: Node<'d>) -> Wanted<'d> {
        let Some(change) = self.changes.get(&node.id) else { return Wanted::Kept(node) };
        if let Some(value) = &change.value {
            return diff::wanted(node, value);
        }
        if !change.words.is_empty() {
            return Wanted::Text(node, Rc::new(Rewording::of_words(node.spelling(), &change.words)));
        }
        let (origin, kind, mut members) = match (Kind::of(node), change.added.first()) {
            (Some(kind), _) => (Some(node), kind, self.remaining_members(&mut node.members().enumerate())),
            (None, None) => return Wanted::Kept(node),
            (None, Some(Addition { key: Some(_), .. })) => (None, Kind::Map, Vec::new()),
            (None, _) if node.is_null() => (None, Kind::List, Vec::new()),
            (None, _) => (None, Kind::List, vec![Member::item(Wanted::Kept(node))]),
        };
        self.add_members(node.document, &mut members, &change.added, &|index| index);
        Wanted::Collection(origin, kind, members.into())
    }

    /// Some places of a list, and the members that are wanted in them, in a time that does not grow with its length.
    /// They are those at its ends, and those near an addition or one of the `touched` items.
    pub(super) fn near_changes<'d>(&self, list: Node<'d>, touched: &[Node]) -> (Vec<usize>, Vec<Member<'d>>) {
        let added = self.changes.get(&list.id).map_or(&[][..], |change| &change.added);
        let length = list.items().len();
        // Other changes shift an addition's index by less than this. A word is compared with every item.
        let has_word = added.iter().any(|addition| matches!(addition.content, Content::Word(_)));
        let reach = if has_word { length + added.len() } else { touched.len() + added.len() + 1 };
        let near = |place: usize, reach: usize| {
            let place = place.min(length + added.len());
            place.saturating_sub(reach)..length.min(place + reach + 1)
        };
        let around_items = touched.iter().map(|item| item.index()).chain([0, length]).map(|place| near(place, 1));
        let around_gaps = added.iter().map(|addition| near(addition.index.unwrap_or(usize::MAX), reach));
        let mut shown: Vec<_> = around_items.chain(around_gaps).flatten().collect();
        shown.sort_unstable();
        shown.dedup();
        let mut old = shown.iter().filter_map(|&place| Some((place, (None, list.item(place)?))));
        let mut members = self.remaining_members(&mut old);
        self.add_members(list.document, &mut members, added, &|index| {
            let first = near(index, reach).start;
            index - (first - shown.partition_point(|&place| place < first))
        });
        (shown, members)
    }

    fn remaining_members<'d>(&self, old: &mut dyn Iterator<Item = Placed<'d>>) -> Vec<Member<'d>> {
        let member = |(place, (key, value)): Placed<'d>| {
            (!self.removes(value)).then(|| Member {
                key: key.map(|key| self.wanted(key)),
                value: self.wanted(value),
                place: Some(place),
            })
        };
        old.filter_map(member).collect()
    }

    /// `place_of` gives an addition's index among `members`, which may be only some.
    fn add_members<'d>(
        &self,
        document: &'d Document,
        members: &mut Vec<Member<'d>>,
        added: &[Addition],
        place_of: &dyn Fn(usize) -> usize,
    ) {
        let (mut words, mut keys) = (None, FxHashSet::default());
        for Addition { index, key, content } in added {
            let value = match (key, content) {
                (Some(key), _) if !keys.insert(key) => None,
                (Some(key), Content::List(_)) => {
                    let lists = added.iter().filter(|other| other.key.as_ref() == Some(key));
                    Some(self.list(document, &mut lists.flat_map(|other| other.content.items())))
                }
                _ => {
                    let known = || members.iter().filter_map(|one| Some(one.value.text()?.to_owned())).collect();
                    self.content(document, content, words.get_or_insert_with(known))
                }
            };
            let key = key.as_deref().map(|key| Wanted::Scalar(key.into()));
            if let Some(value) = value {
                members
                    .insert(index.map_or(usize::MAX, place_of).min(members.len()), Member { key, value, place: None });
            }
        }
    }

    fn list<'d>(&self, document: &'d Document, items: &mut dyn Iterator<Item = &Content>) -> Wanted<'d> {
        let mut words = FxHashSet::default();
        let items = items.filter_map(|item| self.content(document, item, &mut words));
        Wanted::Collection(None, Kind::List, items.map(Member::item).collect())
    }

    /// `words` are the texts that stand beside it.
    fn content<'d>(
        &self,
        document: &'d Document,
        content: &Content,
        words: &mut FxHashSet<String>,
    ) -> Option<Wanted<'d>> {
        match content {
            Content::Value(value) => Some(Wanted::of_value(value)),
            Content::Word(word) => words.insert(word.clone()).then(|| Wanted::Scalar(word.as_str().into())),
            Content::Node(node) => Some(self.wanted(document.node(*node))),
            Content::List(items) => Some(self.list(document, &mut items.iter())),
        }
    }
}

impl Content {
    fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

impl Change {
    fn clashes(&self, other: &Self) -> bool {
        let overlaps = |words: &Span| {
            let before = self.words.range(..Span { start: words.end, end: 0 }).next_back();
            self.words.contains_key(words) || before.is_some_and(|(own, _)| own.end > words.start)
        };
        // Words that are replaced and items that are added are two new values for one scalar.
        let is_mixed = |one: &Self, other: &Self| !one.words.is_empty() && !other.added.is_empty();
        [self, other].iter().any(|change| change.value.is_some() || change.is_removed)
            || is_mixed(self, other)
            || is_mixed(other, self)
            || other.words.keys().any(overlaps)
    }
}

impl std::fmt::Display for PatchError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NoFields => out.write_str("That part of the workflow has no fields."),
            Self::NoList(key) => write!(out, "{} is not a list.", quoted(key)),
            Self::NoItem(key) => write!(out, "The list has no item {}.", quoted(key)),
            Self::TakenKey(key) => write!(out, "{} is there already.", quoted(key)),
        }
    }
}
