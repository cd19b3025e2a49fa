//! Which stretches of a text differ from those of another.

use std::collections::BTreeMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::document::Span;
use crate::document::yaml::WHITE_SPACE;

/// Matching takes time in the square of the pieces. With more, a stretch is taken to differ as a whole.
const MOST_PIECES: usize = 4_000;

/// A scalar's new text, and where it may differ from the old one.
pub(super) struct Rewording {
    pub text: String,
    pub hunks: Vec<Hunk>,
}

#[derive(Clone)]
pub(super) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Rewording {
    pub fn of_whole(old: &str, new: &str) -> Self {
        Self { text: new.to_owned(), hunks: vec![Hunk { old: 0..old.len(), new: 0..new.len() }] }
    }

    pub fn of_words(old: &str, words: &BTreeMap<Span, String>) -> Self {
        let (mut text, mut hunks, mut at) = (String::with_capacity(old.len()), Vec::new(), 0);
        for (span, new) in words {
            text.push_str(old.get(at..span.start as usize).unwrap_or_default());
            hunks.push(Hunk { old: span.range(), new: text.len()..text.len() + new.len() });
            text.push_str(new);
            at = span.end as usize;
        }
        Self { text: text + &old[at..], hunks }
    }
}

/// Narrows the hunks to the words that differ, and at their ends to the characters. A long stretch is first matched by
/// lines, which is coarser: empty lines match wherever they are.
pub(super) fn narrowed(old: &str, new: &str, hunks: &[Hunk]) -> Vec<Hunk> {
    let by_words = |hunk: &Hunk| matched(old, new, hunk, words);
    let by_lines = |hunk: &Hunk| {
        let stretches = matched(old, new, hunk, |text| text.split_inclusive('\n').collect())?;
        Some(stretches.into_iter().flat_map(|lines| by_words(&lines).unwrap_or(vec![lines])).collect())
    };
    let found = hunks.iter().flat_map(|hunk| by_words(hunk).or_else(|| by_lines(hunk)).unwrap_or(vec![hunk.clone()]));
    found.map(|hunk| trimmed(old, new, &hunk)).filter(|hunk| !hunk.old.is_empty() || !hunk.new.is_empty()).collect()
}

/// Scripts without spaces have a word for each character.
fn words(text: &str) -> Vec<&str> {
    text.split_inclusive(|character: char| !character.is_ascii_alphanumeric()).collect()
}

fn matched(old: &str, new: &str, hunk: &Hunk, split: fn(&str) -> Vec<&str>) -> Option<Vec<Hunk>> {
    let hunk = trimmed(old, new, hunk);
    let [old_pieces, new_pieces] = [&old[hunk.old.clone()], &new[hunk.new.clone()]].map(split);
    if old_pieces.len() + new_pieces.len() > MOST_PIECES {
        return None;
    }
    let (mut old_at, mut new_at, mut hunks) = (hunk.old.start, hunk.new.start, Vec::new());
    let pass = |at: &mut usize, pieces: &[&str]| {
        let start = *at;
        *at += pieces.iter().map(|piece| piece.len()).sum::<usize>();
        start..*at
    };
    for operation in capture_diff_slices(Algorithm::Myers, &old_pieces, &new_pieces) {
        let old = pass(&mut old_at, &old_pieces[operation.old_range()]);
        let new = pass(&mut new_at, &new_pieces[operation.new_range()]);
        hunks.extend((operation.tag() != DiffTag::Equal).then_some(Hunk { old, new }));
    }
    Some(hunks)
}

fn trimmed(old: &str, new: &str, hunk: &Hunk) -> Hunk {
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let (old, new) = (&old[hunk.old.clone()], &new[hunk.new.clone()]);
    let start = common(&mut old.chars().zip(new.chars()));
    let end = common(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    Hunk { old: hunk.old.start + start..hunk.old.end - end, new: hunk.new.start + start..hunk.new.end - end }
}

/// Widens each hunk over the white space beside it, or with `whole_lines` over its lines and the space beside those.
/// Hunks that then meet become one.
pub(super) fn widened(old: &str, hunks: &[Hunk], whole_lines: bool) -> Vec<Hunk> {
    let mut wide = Vec::<Hunk>::new();
    for (index, hunk) in hunks.iter().enumerate() {
        let before = &old[wide.last().map_or(0, |last| last.old.end)..hunk.old.start];
        let after = &old[hunk.old.end..hunks.get(index + 1).map_or(old.len(), |next| next.old.start)];
        let (kept_before, kept_after) = match whole_lines {
            true => (&before[..before.rfind('\n').unwrap_or(0)], &after[after.find('\n').unwrap_or(after.len())..]),
            false => (before, after),
        };
        let back = before.len() - kept_before.trim_end_matches(WHITE_SPACE).len();
        let forth = after.len() - kept_after.trim_start_matches(WHITE_SPACE).len();
        let (old_end, new_end) = (hunk.old.end + forth, hunk.new.end + forth);
        match wide.last_mut().filter(|_| back == before.len()) {
            Some(last) => (last.old.end, last.new.end) = (old_end, new_end),
            None => wide.push(Hunk { old: hunk.old.start - back..old_end, new: hunk.new.start - back..new_end }),
        }
    }
    wide
}
