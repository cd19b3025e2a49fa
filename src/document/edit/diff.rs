//! What differs between a node and a value.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::layout::Layout;
use super::print::Member;
use super::{Care, Splice};
use crate::document::{Marks, Node, Scalar, Shape, Span};

pub(super) fn splices(node: Node, value: &Value, care: Care) -> Vec<Splice> {
    let mut layout = Layout::new(node.document, care);
    change(&mut layout, node, value);
    layout.splices
}

pub(super) fn holds(node: Node, value: &Value) -> bool {
    match (node.shape(), value) {
        (Shape::Map, Value::Object(fields)) => {
            node.pairs().len() == fields.len()
                && node.pairs().all(|(key, inner)| fields.get(key.spelling()).is_some_and(|field| holds(inner, field)))
        }
        (Shape::List, Value::Array(items)) => {
            node.items().len() == items.len() && node.items().zip(items).all(|(inner, item)| holds(inner, item))
        }
        (Shape::Scalar(Scalar::Text(text)), Value::String(wanted)) => text == wanted,
        (Shape::Scalar(_), _) => crate::value::same(&node.to_value(), value),
        _ => false,
    }
}

fn change(layout: &mut Layout, node: Node, value: &Value) {
    if holds(node, value) {
        return;
    }
    let done = match (node.shape(), value) {
        _ if node.entry().alias != 0 => false,
        (Shape::Map, Value::Object(fields)) => change_map(layout, node, fields),
        (Shape::List, Value::Array(items)) => change_list(layout, node, items),
        (Shape::Scalar(Scalar::Text(old)), Value::String(new))
            if layout.care == Care::Words && !super::print::returns_to_block(node, value) =>
        {
            layout.replace_words(node, &changed_words(old, new))
        }
        _ => false,
    };
    if !done {
        layout.replace(node, value);
    }
}

/// Says `false` if the mapping must be written anew.
fn change_map(layout: &mut Layout, map: Node, fields: &Map<String, Value>) -> bool {
    let is_merged = |key: Node| key.entry().marks.contains(Marks::BORROWED);
    let (merged, own): (Vec<_>, Vec<_>) = map.pairs().partition(|(key, _)| is_merged(*key));
    let places: FxHashMap<_, _> = own.iter().enumerate().map(|(index, (key, _))| (key.spelling(), index)).collect();
    let is_inherited = |name: &str, value| merged.iter().any(|(key, old)| key.spelling() == name && holds(*old, value));
    let mut kept = vec![false; own.len()];
    let (mut matched, mut added, mut previous) = (Vec::new(), Vec::new(), None);
    for (name, value) in fields {
        let next = previous.map_or(0, |index| index + 1);
        let renamed = own
            .get(next)
            .filter(|(key, old)| !kept[next] && !fields.contains_key(key.spelling()) && holds(*old, value));
        match places.get(name.as_str()).copied().or(renamed.map(|_| next)) {
            Some(index) => {
                (kept[index], previous) = (true, Some(index));
                matched.push((own[index], name, value));
            }
            None if is_inherited(name, value) => {}
            None => added.push((previous, Member::Pair(name, value))),
        }
    }
    let Some(last_kept) = kept.iter().rposition(|&kept| kept) else { return false };
    if merged.iter().any(|(key, _)| !fields.contains_key(key.spelling())) {
        return false;
    }
    for ((key, old), name, value) in matched {
        if key.spelling() != name {
            layout.replace_key(key, name);
        }
        change(layout, old, value);
    }
    let spans: Vec<_> = own.iter().map(|&(key, value)| layout.pair_span(key, value)).collect();
    for (after, member) in added {
        layout.insert(map, &spans, after.unwrap_or(last_kept) + 1, member);
    }
    layout.remove(map, &spans, &kept);
    true
}

/// Says `false` if the list must be written anew.
fn change_list(layout: &mut Layout, list: Node, items: &[Value]) -> bool {
    let old: Vec<_> = list.items().collect();
    if old.is_empty() || items.is_empty() {
        return false;
    }
    let spans = layout.item_spans(list);
    let mut kept = vec![false; old.len()];
    let (mut from, mut to) = (0, 0);
    for (old_index, new_index) in unmoved(&old, items).into_iter().chain([(old.len(), items.len())]) {
        // Between two items that stay, the others are taken to have changed in place.
        let changed = (old_index - from).min(new_index - to);
        for (index, item) in
            (from..from + changed).zip(&items[to..]).chain(items.get(new_index).map(|item| (old_index, item)))
        {
            kept[index] = true;
            change(layout, old[index], item);
        }
        items[to + changed..new_index]
            .iter()
            .for_each(|item| layout.insert(list, &spans, old_index, Member::Item(item)));
        (from, to) = (old_index + 1, new_index + 1);
    }
    layout.remove(list, &spans, &kept);
    true
}

/// The longest run of items that keep their order, known by their id, their name or their text.
fn unmoved(old: &[Node], new: &[Value]) -> Vec<(usize, usize)> {
    let mut places = FxHashMap::<_, Vec<usize>>::default();
    for (index, item) in new.iter().enumerate().rev() {
        let identity = item.get("id").or(item.get("name")).unwrap_or(item);
        places.entry(identity.as_str().unwrap_or_default()).or_default().push(index);
    }
    // Patience sorting: each link is an item's two places, and the link before it.
    let (mut links, mut ends) = (Vec::<(usize, usize, Option<usize>)>::new(), Vec::<usize>::new());
    for (index, node) in old.iter().enumerate() {
        let identity = node.get("id").or(node.get("name")).unwrap_or(*node).as_str().unwrap_or_default();
        let Some(place) = places.get_mut(identity).filter(|_| !identity.is_empty()).and_then(Vec::pop) else {
            continue;
        };
        let length = ends.partition_point(|&link| links[link].1 < place);
        links.push((index, place, length.checked_sub(1).map(|shorter| ends[shorter])));
        ends.splice(length..ends.len().min(length + 1), [links.len() - 1]);
    }
    let run = std::iter::successors(ends.last().copied(), |&link| links[link].2);
    let mut run: Vec<_> = run.map(|link| (links[link].0, links[link].1)).collect();
    run.reverse();
    run
}

/// Word by word if the spaces are as they were, and otherwise as one stretch.
fn changed_words<'n>(old: &str, new: &'n str) -> Vec<(Span, &'n str)> {
    let is_space = |c: char| c.is_ascii_whitespace();
    if !old.matches(is_space).eq(new.matches(is_space)) {
        return vec![narrowed(old, new, 0)];
    }
    let mut at = 0;
    let words = old.split(is_space).zip(new.split(is_space)).filter_map(|(old, new)| {
        let start = at;
        at = start + old.len() + 1;
        (old != new).then(|| narrowed(old, new, start))
    });
    words.collect()
}

/// Leaves out what both start and end with, but keeps one visible character to hold on to.
fn narrowed<'n>(old: &str, new: &'n str, offset: usize) -> (Span, &'n str) {
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let same_start: usize = common(&mut old.chars().zip(new.chars()));
    let start = old[..same_start].trim_end_matches([' ', '\t']).char_indices().next_back().map_or(0, |(at, _)| at);
    let start = if old[start..].starts_with(['\n', '\r']) { same_start } else { start };
    let same_end: usize = common(&mut old[same_start..].chars().rev().zip(new[same_start..].chars().rev()));
    let trailing_space = old[start..old.len() - same_end].ends_with(char::is_whitespace);
    let held = old[old.len() - same_end..].chars().next().filter(|_| trailing_space).map_or(0, char::len_utf8);
    (Span::new(offset + start, offset + old.len() - same_end + held), &new[start..new.len() - same_end + held])
}
