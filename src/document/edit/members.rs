//! Puts members into a written collection and takes them out, with the commas, lines and blank lines that go with them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::slot::{Role, Slot};
use super::source::indentation;
use super::wanted::{Member, Wanted};
use super::writer::Writer;
use crate::document::{Node, NodeId, Span, Style};

/// A member as it is written: from its dash or key to the end of its value.
struct Place<'d> {
    /// Among all that are written.
    index: usize,
    key: Option<Node<'d>>,
    value: Node<'d>,
    span: Span,
}

struct Layout<'d> {
    /// In the order of the text. A `<<` pair is one of them, and the pairs that it brings are not.
    places: Vec<Place<'d>>,
    /// That of the members.
    slot: Slot,
    separator: String,
    /// A block list with a blank line between its first two items.
    is_spaced: bool,
    /// A flow collection with comments between its members.
    has_comments: bool,
}

impl<'d> Writer<'d> {
    /// Says `false`, having done nothing, if the collection must be written anew.
    pub fn write_members(&mut self, node: Node<'d>, members: &[Member<'d>], slot: &Slot) -> bool {
        if !self.can_write_members(node, members) {
            return false;
        }
        if members.is_empty() && node.notation().merge.is_none() {
            return true;
        }
        let merge = node.notation().merge;
        let count = merge.map_or(node.pairs().len() + node.items().len(), |merge| merge.own_pairs as usize + 1);
        self.write_places(node, &self.layout(node, slot, &mut (0..count)), members);
        true
    }

    /// For a list in JSON or block style, of which only the places `shown` are looked at. They are the first two, and
    /// those at and beside each change.
    pub fn write_items(&mut self, list: Node<'d>, shown: &[usize], members: &[Member<'d>]) {
        let layout = self.layout(list, &Slot::of_root(list.document), &mut shown.iter().copied());
        self.write_places(list, &layout, members);
    }

    /// For one value of a mapping in JSON or block style.
    pub fn write_value(&mut self, map: Node<'d>, value: Node<'d>, wanted: &Wanted<'d>) {
        let slot = self.layout(map, &Slot::of_root(map.document), &mut (0..1)).slot;
        self.write(value, wanted, &slot.with_role(Role::Value, value.key().written().end));
    }

    fn write_places(&mut self, node: Node<'d>, layout: &Layout<'d>, members: &[Member<'d>]) {
        let (merge, mut inherits) = (node.notation().merge, false);
        let own_count = merge.map_or(usize::MAX, |merge| merge.own_pairs as usize);
        let is_own = |member: &&Member| member.place.is_some_and(|place| place < own_count);
        // New pairs follow a merge, since it may bring them.
        let (mut inherited, mut waiting) = (FxHashMap::default(), Vec::new());
        let (mut members_left, mut gone, mut previous) = (members.iter().peekable(), Vec::new(), None);
        for (index, place) in layout.places.iter().enumerate() {
            while let Some(added) = members_left.next_if(|member| !is_own(member)) {
                waiting.push(added);
            }
            let merge_place = merge.map_or(usize::MAX, |merge| merge.place as usize);
            let own_place = Some(place.index - usize::from(index > merge_place));
            let member = members_left.next_if(|member| index != merge_place && member.place == own_place);
            if index == merge_place {
                inherits = self.inherit(place.value, members, &mut inherited);
            }
            // Of a merge that goes, the comments stay.
            let comment = (index == merge_place && !inherits).then(|| self.comment_after(layout, index)).flatten();
            if member.is_none() && !(index == merge_place && inherits) && comment.is_none() {
                gone.push(index);
                continue;
            }
            let added = if index > merge_place || merge.is_none() { std::mem::take(&mut waiting) } else { Vec::new() };
            self.exchange(layout, previous, &std::mem::take(&mut gone), &lacking(added, &inherited));
            match (member, comment) {
                (Some(member), _) => self.write_member(place, member, &layout.slot),
                (_, Some(comment)) => self.splice(place.span.start, comment, ""),
                _ => self.write_merge(place.value, &layout.slot.with_role(Role::Value, place.span.start)),
            }
            previous = Some(index);
        }
        waiting.extend(members_left);
        self.exchange(layout, previous, &gone, &lacking(waiting, &inherited));
    }

    pub fn can_write_members(&self, node: Node, members: &[Member]) -> bool {
        // `[key: value]` holds a mapping without braces, which has room for one pair.
        let is_bare = node.entry().style == Style::FlowMap && !self.source.of(node.span()).starts_with('{');
        match members {
            _ if node.notation().merge.is_some() && !is_bare => !members.is_empty() || node.has_no_members(),
            [] => node.has_no_members(),
            [only] if is_bare => only.place.is_some(),
            _ => !is_bare && !node.has_no_members(),
        }
    }

    fn layout(&self, node: Node<'d>, slot: &Slot, shown: &mut dyn Iterator<Item = usize>) -> Layout<'d> {
        let in_flow = matches!(node.entry().style, Style::FlowMap | Style::FlowList);
        let has_bracket = in_flow && self.source.of(node.span()).starts_with(if node.is_map() { '{' } else { '[' });
        let (opening, mut has_comments) = (node.span().start + u32::from(has_bracket), false);
        let place = |index: usize| {
            let previous = index.checked_sub(1).and_then(|index| written_member(node, index));
            let gap = previous.map_or(opening, |(_, value)| value.written().end);
            let start = self.source.next_sign(gap, if in_flow { b"," } else { b"" });
            has_comments |= self.source.text(gap, start).contains('#');
            let (key, value) = written_member(node, index)?;
            Some(Place { index, key, value, span: Span { start, end: value.written().end } })
        };
        let places: Vec<_> = shown.filter_map(place).collect();
        let first = places[0].span;
        if !in_flow {
            let column = self.source.column(first.start);
            let after_first = self.source.next_line(self.source.end_of_lines(first.end, column));
            let is_spaced =
                node.is_list() && places.len() > 1 && after_first.is_some_and(|line| line.start == line.end);
            let separator =
                if is_spaced { self.source.line_break() } else { "" }.to_owned() + &self.source.new_line(column);
            return Layout {
                places,
                slot: Slot::in_block(Role::Item, column),
                separator,
                is_spaced,
                has_comments: false,
            };
        }
        let end = places[places.len() - 1].span.end;
        has_comments |= !self.source.document.is_json && self.source.text(end, node.span().end).contains('#');
        let lines = (has_bracket && self.source.opens_line(first.start))
            .then(|| indentation(self.source.from(self.source.line_start(first.start))));
        let separator = match lines {
            Some(indentation) => format!(",{}{indentation}", self.source.line_break()),
            None if self.source.is_compact() => ",".to_owned(),
            None => ", ".to_owned(),
        };
        let json_indentation = lines.filter(|_| self.source.document.is_json).map(Rc::from);
        Layout {
            places,
            slot: Slot { in_flow, json_indentation, ..slot.clone() },
            separator,
            is_spaced: false,
            has_comments,
        }
    }

    fn write_member(&mut self, place: &Place<'d>, member: &Member<'d>, slot: &Slot) {
        let Some((key, wanted)) = place.key.zip(member.key.as_ref()) else {
            return self.write(place.value, &member.value, &slot.with_role(Role::Item, place.span.start));
        };
        self.write(key, wanted, &slot.with_role(Role::Key, place.span.start));
        self.write(place.value, &member.value, &slot.with_role(Role::Value, key.written().end));
    }

    /// Whether the merge can stay, which it can unless it would bring a key that is not wanted.
    fn inherit(&self, merged: Node<'d>, members: &[Member], inherited: &mut FxHashMap<String, Wanted<'d>>) -> bool {
        let Some(pairs) = self.merged_pairs(merged) else { return false };
        inherited.extend(pairs.iter().rev().map(|pair| (pair.name().to_owned(), pair.value.clone())));
        if members.iter().filter(|member| inherited.contains_key(member.name())).count() < inherited.len() {
            inherited.clear();
            return false;
        }
        true
    }

    /// A mapping that is written out after `<<` may hold anchors and aliases itself.
    fn write_merge(&mut self, merged: Node<'d>, slot: &Slot) {
        match merged.notation().alias {
            Some(_) => {}
            None if merged.is_list() => {
                let anchor = self.claim_anchor(merged);
                merged.items().for_each(|item| self.write_merge(item, slot));
                self.define(anchor, &Wanted::Kept(merged));
            }
            None => self.write(merged, &Wanted::Kept(merged), slot),
        }
    }

    /// After the place `previous`, which stays, or else at the start: takes out the places `gone` and puts in `added`.
    fn exchange(&mut self, layout: &Layout<'d>, previous: Option<usize>, gone: &[usize], added: &[&Member<'d>]) {
        let printed: Vec<_> = added.iter().map(|member| self.print_member(member, &layout.slot)).collect();
        let (text, first) = (printed.join(&layout.separator), layout.places[0].span);
        let (mut gone, is_leading) = (gone, previous.is_none() && added.is_empty());
        match previous {
            _ if added.is_empty() => {}
            Some(previous) => self.insert_after(layout, layout.places[previous].span.end, text),
            None if gone.is_empty() => self.splice(first.start, first.start, text + &layout.separator),
            None => {
                self.splice(first.start, self.end_of(layout, 0), text);
                gone = &gone[1..];
            }
        }
        for &index in gone {
            let Span { start, end } = match is_leading {
                _ if layout.has_comments => self.between_comments(layout.places[index].span),
                true => self.with_what_follows(layout, index),
                false => self.with_what_precedes(layout, index),
            };
            self.splice(start, end, "");
        }
    }

    fn end_of(&self, layout: &Layout, index: usize) -> u32 {
        let end = layout.places[index].span.end;
        if layout.slot.in_flow { end } else { self.source.end_of_lines(end, layout.slot.column) }
    }

    /// Where the first comment that goes with a block member starts.
    fn comment_after(&self, layout: &Layout, index: usize) -> Option<u32> {
        let end = layout.places[index].span.end;
        Some(end + self.source.text(end, self.end_of(layout, index)).find('#')? as u32)
    }

    fn insert_after(&mut self, layout: &Layout, end: u32, text: String) {
        if !layout.slot.in_flow {
            let at = self.source.end_of_lines(end, layout.slot.column);
            return self.splice(at, at, layout.separator.clone() + &text);
        }
        let after_comma = self.source.past_comma(end);
        if !layout.has_comments || !self.source.from(after_comma).trim_start_matches([' ', '\t']).starts_with('#') {
            return self.splice(end, end, layout.separator.clone() + &text);
        }
        // The comment stays with the member that it follows.
        let (own_comma, new_comma) = if after_comma == end { (",", "") } else { ("", ",") };
        let line = self.source.from(self.source.line_start(end));
        let new_line = self.source.new_line(indentation(line).len().max(layout.slot.inner_column()));
        let line_end = self.source.line_end(end);
        self.splice(end, end, own_comma);
        self.splice(line_end, line_end, format!("{new_line}{text}{new_comma}"));
    }

    /// A flow member with its comma, and with its line if it has that to itself.
    fn between_comments(&self, member: Span) -> Span {
        let comma = self.source.next_sign(member.end, b"");
        let end = if self.source.from(comma).starts_with(',') { comma + 1 } else { member.end };
        match self.source.opens_line(member.start) && self.source.closes_line(end) {
            true => Span { start: self.source.previous_line_end(member.start), end: self.source.line_end(end) },
            false if self.source.closes_line(end) => Span { end, ..member },
            false => Span { end: end + indentation(self.source.from(end)).len() as u32, ..member },
        }
    }

    /// For a member before which none stays.
    fn with_what_follows(&self, layout: &Layout, index: usize) -> Span {
        let (start, end) = (layout.places[index].span.start, self.end_of(layout, index));
        if layout.slot.in_flow {
            return Span { start, end: layout.places.get(index + 1).map_or(end, |next| next.span.start) };
        }
        if !self.source.opens_line(layout.places[0].span.start) {
            let rest = self.source.from(end);
            return Span { start, end: end + (rest.len() - rest.trim_start().len()) as u32 };
        }
        let next = self.source.next_line(end);
        let next = next
            .filter(|line| layout.is_spaced && line.start == line.end)
            .map_or(next, |blank| self.source.next_line(blank.end));
        Span { start: self.source.line_start(start), end: next.map_or(end, |line| line.start) }
    }

    fn with_what_precedes(&self, layout: &Layout, index: usize) -> Span {
        let (before, end) = (self.end_of(layout, index - 1), self.end_of(layout, index));
        if layout.slot.in_flow {
            return Span { start: before, end };
        }
        let start = self.source.previous_line_end(layout.places[index].span.start);
        let takes_blank_line = layout.is_spaced && start > before && self.source.line_start(start) == start;
        Span { start: if takes_blank_line { self.source.previous_line_end(start) } else { start }, end }
    }
}

/// In the order of the text, where a `<<` pair counts.
fn written_member(node: Node<'_>, index: usize) -> Option<(Option<Node<'_>>, Node<'_>)> {
    let (key, value) = match node.notation().merge {
        _ if node.is_list() => return Some((None, node.item(index)?)),
        Some(merge) if index == merge.place as usize => (node.other(merge.key), node.other(NodeId(merge.key.0 + 1))),
        Some(merge) if index > merge.place as usize => node.pair(index - 1)?,
        _ => node.pair(index)?,
    };
    Some((Some(key), value))
}

/// Those that a merge does not bring as they are wanted.
fn lacking<'m, 'd>(mut members: Vec<&'m Member<'d>>, inherited: &FxHashMap<String, Wanted>) -> Vec<&'m Member<'d>> {
    members.retain(|member| !inherited.get(member.name()).is_some_and(|value| value.same(&member.value)));
    members
}
