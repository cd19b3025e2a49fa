//! Finds in a new value what the old node has already.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};
use serde_json::{Map, Value};

use super::hunks::Rewording;
use super::wanted::{Kind, Member, Wanted};
use crate::document::Node;

pub(super) fn wanted<'d>(node: Node<'d>, value: &Value) -> Wanted<'d> {
    let wanted = Diff { top: node, by_id: OnceCell::new() }.wanted(node, value);
    // Who sets a date to the text that spells it means text. Within a larger value, it has only been handed back.
    match wanted.kind() {
        None if !wanted.same(&Wanted::of_value(value)) => Wanted::of_value(value),
        _ => wanted,
    }
}

struct Diff<'d> {
    top: Node<'d>,
    /// The items of all lists that have an id of their own, so that one which turns up elsewhere brings its text along.
    by_id: OnceCell<FxHashMap<&'d str, Option<Node<'d>>>>,
}

impl<'d> Diff<'d> {
    fn wanted(&self, node: Node<'d>, value: &Value) -> Wanted<'d> {
        match (Kind::of(node), value) {
            _ if holds(node, value) => Wanted::Kept(node),
            (Some(Kind::Map), Value::Object(fields)) => {
                Wanted::Collection(Some(node), Kind::Map, self.pairs(node, fields).into())
            }
            (Some(Kind::List), Value::Array(items)) => {
                Wanted::Collection(Some(node), Kind::List, self.items(node, items).into())
            }
            (None, Value::String(text)) if node.is_text() => reworded(node, text),
            _ => self.new_value(value),
        }
    }

    fn new_value(&self, value: &Value) -> Wanted<'d> {
        let index = || {
            let mut by_id = FxHashMap::default();
            index_items(self.top, &mut by_id);
            by_id
        };
        let known = value.get("id").and_then(|id| *self.by_id.get_or_init(index).get(id.as_str()?)?);
        match known {
            Some(item) => self.wanted(item, value),
            None => Wanted::of_value_with(value, &|inner| self.new_value(inner)),
        }
    }

    /// The old keys keep their order, and a new one follows the key before it.
    fn pairs(&self, map: Node<'d>, fields: &Map<String, Value>) -> Vec<Member<'d>> {
        let (mut members, mut previous) = (Vec::new(), None);
        let mut is_taken = vec![false; map.pairs().len()];
        for (name, value) in fields {
            let renamed = || {
                let (key, old) = map.pair(previous.map_or(0, |place| place + 1))?;
                (!is_taken[old.index()] && !fields.contains_key(key.spelling()) && holds(old, value)).then_some(old)
            };
            let Some(old) = map.get(name).or_else(renamed) else {
                let key = Some(Wanted::Scalar(name.as_str().into()));
                members
                    .push((previous.unwrap_or(usize::MAX), Member { key, value: self.new_value(value), place: None }));
                continue;
            };
            let key = if old.key().spelling() == name { Wanted::Kept(old.key()) } else { reworded(old.key(), name) };
            (is_taken[old.index()], previous) = (true, Some(old.index()));
            members.push((old.index(), Member { key: Some(key), value: self.wanted(old, value), place: previous }));
        }
        members.sort_by_key(|&(after, _)| after);
        members.into_iter().map(|(_, member)| member).collect()
    }

    fn items(&self, list: Node<'d>, items: &[Value]) -> Vec<Member<'d>> {
        let old: Vec<_> = list.items().collect();
        let partners = partners(&old, items);
        let mut is_taken = vec![false; old.len()];
        partners.iter().flatten().for_each(|&place| is_taken[place] = true);
        let mut members = Vec::with_capacity(items.len());
        let mut next_place = 0;
        for stays in unmoved(&partners).into_iter().map(Some).chain([None]) {
            let end = stays.and_then(|index| partners[index]).unwrap_or(old.len());
            // Between two items that stay, those that are found nowhere else are taken to have changed in place.
            let mut free = (next_place..end).filter(|&place| !is_taken[place]);
            for index in members.len()..stays.map_or(items.len(), |index| index + 1) {
                let place = match partners[index] {
                    None => free.next(),
                    partner => partner.filter(|_| Some(index) == stays),
                };
                let value = match place.or(partners[index]) {
                    Some(place) => self.wanted(old[place], &items[index]),
                    None => self.new_value(&items[index]),
                };
                members.push(Member { key: None, value, place });
            }
            next_place = end + 1;
        }
        members
    }
}

fn reworded<'d>(node: Node<'d>, text: &str) -> Wanted<'d> {
    Wanted::Text(node, Rc::new(Rewording::of_whole(node.spelling(), text)))
}

/// Whether the value is what a caller who reads the node gets.
fn holds(node: Node, value: &Value) -> bool {
    match (Kind::of(node), value) {
        (Some(Kind::Map), Value::Object(fields)) => {
            node.pairs().len() == fields.len()
                && node.pairs().all(|(key, inner)| fields.get(key.spelling()).is_some_and(|field| holds(inner, field)))
        }
        (Some(Kind::List), Value::Array(items)) => {
            node.items().len() == items.len() && node.items().zip(items).all(|(inner, item)| holds(inner, item))
        }
        (Some(_), _) => false,
        (None, _) => match node.as_str() {
            Some(text) => value.as_str() == Some(text),
            None => crate::base::value::same(&node.to_lossless_value(), value),
        },
    }
}

fn index_items<'d>(node: Node<'d>, by_id: &mut FxHashMap<&'d str, Option<Node<'d>>>) {
    for (id, item) in node.items().filter_map(|item| Some((item.get("id")?.as_str()?, item))) {
        by_id.entry(id).and_modify(|twice| *twice = None).or_insert(Some(item));
    }
    node.children().for_each(|child| index_items(child, by_id));
}

/// For each new item, the old one with the same id or name, or else with the same value.
fn partners(old: &[Node], new: &[Value]) -> Vec<Option<usize>> {
    let mut places = FxHashMap::<_, Vec<usize>>::default();
    for (place, &node) in old.iter().enumerate().rev() {
        let identity = node.get("id").or(node.get("name")).unwrap_or(node);
        places.entry(fingerprint(&identity.to_lossless_value())).or_default().push(place);
    }
    let partner =
        |item: &Value| places.get_mut(&fingerprint(item.get("id").or(item.get("name")).unwrap_or(item)))?.pop();
    new.iter().map(partner).collect()
}

fn fingerprint(value: &Value) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The longest run of new items whose partners keep their order, by patience sorting.
fn unmoved(partners: &[Option<usize>]) -> Vec<usize> {
    let (mut before, mut ends) = (vec![None; partners.len()], Vec::<usize>::new());
    for (index, partner) in partners.iter().enumerate().filter(|(_, partner)| partner.is_some()) {
        let length = ends.partition_point(|&end| partners[end] < *partner);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        ends.splice(length..ends.len().min(length + 1), [index]);
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&index| before[index]).collect();
    run.reverse();
    run
}
