//! The smallest stretch that holds all in which a new text differs from the document's.

use super::excerpt::Excerpt;
use super::matching::Matched;
use super::stretch::{Stretch, end_of_items, start_of_items};
use crate::document::{Document, Node};

/// A text that does not parse is tried in ever wider stretches, up to this many bytes and a quarter of the text in all.
const TRIED_BYTES: usize = 16 << 10;

/// In offsets of the old text. Where something like its neighbour was put in or taken out, `end` is before `start`, and
/// a stretch may lie anywhere between them.
struct Difference<'t> {
    start: usize,
    end: usize,
    old_length: usize,
    new: &'t str,
}

pub(super) fn change(document: &Document, text: &str) -> Option<Matched> {
    let difference = Difference::between(&document.text, text);
    let root = Some(document.root()).filter(|root| root.has_stretches());
    let inward = |&holder: &Node<'_>| {
        let place = difference.member_of(holder)?;
        let value = holder.item(place).or(holder.pair(place).map(|(_, value)| value))?;
        value.has_stretches().then_some(value.id)
    };
    let holders: Vec<_> = std::iter::successors(root, |holder| inward(holder).map(|id| document.node(id))).collect();
    let mut budget = TRIED_BYTES + text.len() / 4;
    for stretch in holders.into_iter().rev().flat_map(|holder| difference.stretches_in(holder)).flatten() {
        let Some(new) = difference.text_of(&stretch) else { continue };
        budget = budget.checked_sub(new.len())?;
        let change = Excerpt::read(document, stretch, new).and_then(|excerpt| Matched::new(document, excerpt, None));
        if change.is_some() {
            return change;
        }
    }
    None
}

impl<'t> Difference<'t> {
    fn between(old: &str, new: &'t str) -> Self {
        const CHUNK: usize = 256;
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let start = a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
        let start = start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count();
        let tail = a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
        let (a, b) = (&a[..a.len() - tail], &b[..b.len() - tail]);
        let end = a.len() - a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
        Self { start, end, old_length: old.len(), new }
    }

    /// The last one that starts before the difference.
    fn member_of(&self, holder: Node) -> Option<usize> {
        let own_pairs = holder.notation().merge.map_or(holder.pairs().len(), |merge| merge.own_pairs as usize);
        let is_later = |place| {
            let first = holder.item(place).or(holder.pair(place).map(|(key, _)| key));
            first.is_none_or(|first| first.written().start as usize >= self.start)
        };
        first_where(0..own_pairs + holder.items().len(), is_later).checked_sub(1)
    }

    /// Those to try, the smaller first. What is typed after an item may be a new one, or more of that one.
    fn stretches_in(&self, holder: Node) -> [Option<Stretch>; 2] {
        if holder.is_map() {
            return [self.member_of(holder).and_then(|place| Stretch::of_pair(holder, place)), None];
        }
        let (length, cut) = (holder.items().len(), self.old_length.saturating_sub(self.new.len()));
        let starting_at = |first: usize| {
            let end = self.end.max(start_of_items(holder, first) as usize + cut);
            let reaches = |place| end_of_items(holder, place).is_none_or(|own| own as usize >= end);
            Stretch::of_items(holder, first..first_where(first..length, reaches))
        };
        let first = first_where(1..length + 1, |place| start_of_items(holder, place) as usize > self.start) - 1;
        [starting_at(first), first.checked_sub(1).and_then(starting_at)]
    }

    /// `None` if the texts differ outside the stretch.
    fn text_of(&self, stretch: &Stretch) -> Option<&'t str> {
        let bytes = Some(stretch.bytes.range()).filter(|bytes| bytes.start <= self.start && self.end <= bytes.end)?;
        self.new.get(bytes.start..self.new.len().checked_sub(self.old_length - bytes.end)?)
    }
}

/// By halving, for a test that stays true from there on. Without one, the end.
fn first_where(mut places: std::ops::Range<usize>, test: impl Fn(usize) -> bool) -> usize {
    while !places.is_empty() {
        let middle = places.start.midpoint(places.end);
        if test(middle) { places.end = middle } else { places.start = middle + 1 }
    }
    places.start
}
