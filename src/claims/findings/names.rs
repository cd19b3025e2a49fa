//! Finding the names of series, and of the host's own patterns, in a text.

use rustc_hash::FxHashMap;

use super::{Patterns, Series, SeriesId, Types};
use crate::claims::english::tokens::Token;
use crate::claims::english::{Class, classes, lexicon, stem, stems_of};

const NAME_TOKENS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Series(SeriesId),
    /// A shortened name that fits more than one.
    Ambiguous,
    Pattern(String),
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    /// With whether the name is whole.
    by_key: FxHashMap<String, (Named, bool)>,
    longest_key: usize,
}

impl Names {
    pub(super) fn new(series: &[Series], patterns: &Patterns) -> Self {
        let mut names = Self::default();
        for (id, series) in series.iter().enumerate() {
            names.by_key.insert(stems_of(&series.name).concat(), (Named::Series(id), true));
        }
        let own_names: rustc_hash::FxHashSet<String> = names.by_key.keys().cloned().collect();
        for (id, series) in series.iter().enumerate() {
            for name in [&series.name].into_iter().chain(&series.aliases) {
                let stems = stems_of(name);
                let whole = [(stems.concat(), true)].into_iter();
                let keys = whole.chain(shortenings(&stems, series).into_iter().map(|key| (key, false)));
                for (key, is_whole) in keys.filter(|(key, _)| !own_names.contains(key)) {
                    names.add(key, Named::Series(id), is_whole);
                }
            }
        }
        for entry in &patterns.all {
            if let Types::Own(key) = &entry.types {
                names.by_key.entry(key.clone()).or_insert((Named::Pattern(key.clone()), false));
            }
        }
        names.by_key.remove("");
        names.longest_key = names.by_key.keys().map(String::len).max().unwrap_or(0);
        names
    }

    fn add(&mut self, key: String, named: Named, is_whole: bool) {
        let known = self.by_key.entry(key).or_insert((named.clone(), is_whole));
        if is_whole && !known.1 {
            *known = (named, true);
        } else if is_whole == known.1 && known.0 != named {
            known.0 = Named::Ambiguous;
        }
    }

    pub fn is_no_name(&self, key: &str) -> bool {
        !self.by_key.contains_key(key)
    }

    /// The longest name that the tokens start with: its length, and whether it is whole.
    pub fn at(&self, tokens: &[Token]) -> Option<(usize, &Named, bool)> {
        let (mut key, mut longest) = (String::new(), None);
        for (at, token) in tokens.iter().take(NAME_TOKENS).take_while(|token| token.is_part_of_names()).enumerate() {
            key.push_str(&stem(&token.text));
            if key.len() > self.longest_key {
                break;
            }
            longest = self.by_key.get(&key).map(|(named, is_whole)| (at + 1, named, *is_whole)).or(longest);
        }
        longest
    }
}

/// The name without its unit, its filler noun, or a leading "daily" or "total".
fn shortenings(stems: &[String], series: &Series) -> Vec<String> {
    let is_spare = |word: &String, class: Class| lexicon::class_of(word).intersects(class);
    let mut ends = vec![stems.len()];
    if stems.len() > 1 && series.unit_in_name().is_some() && stems == stems_of(&series.name) {
        ends.push(stems.len() - 1);
    }
    if let Some(&end) = ends.last().filter(|&&end| end > 1 && is_spare(&stems[end - 1], Class::FILLER)) {
        ends.push(end - 1);
    }
    let has_prefix = stems.first().is_some_and(|word| word == "num" || is_spare(word, classes!(CADENCE | MEAN | SUM)));
    let starts = 0..=usize::from(has_prefix);
    let mut keys: Vec<String> =
        starts.flat_map(|start| ends.iter().filter_map(move |&end| Some(stems.get(start..end)?.concat()))).collect();
    // "hours of sleep"
    if let [name @ .., filler] = stems
        && ends.len() > 1
    {
        keys.push(format!("{filler}of{}", name.concat()));
    }
    keys
}
