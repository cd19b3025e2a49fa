//! Many names, among which one is found or suggested without going through them all.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::same_word;
use super::spelling::folded;

/// Up to this many names are quicker to go through than to hash.
const SEARCHED: usize = 16;
/// Up to this many names are all candidates for a suggestion.
const FEW: usize = 256;
/// Of more, this many on each side of the name in each order.
const NEIGHBOURS: usize = 16;

type Orders = [Vec<(String, usize)>; 2];

#[derive(Clone, Debug, Default)]
pub struct NameList {
    names: Vec<String>,
    places: FxHashMap<String, usize>,
    /// By their spelling forwards and backwards, since a slip leaves the start or the end as it was.
    sorted: OnceLock<Box<Orders>>,
}

impl NameList {
    /// Gives its place, which is an earlier one if the name is there already.
    pub fn add(&mut self, name: &str) -> usize {
        self.place_of(name).unwrap_or_else(|| {
            self.sorted.take();
            self.names.push(name.to_owned());
            if self.names.len() > SEARCHED {
                for (place, name) in self.names.iter().enumerate().skip(self.places.len()) {
                    self.places.insert(name.clone(), place);
                }
            }
            self.names.len() - 1
        })
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        match self.places.is_empty() {
            true => self.names.iter().position(|known| same_word(known, name)),
            false => self.places.get(name).copied(),
        }
    }

    pub fn at(&self, place: usize) -> &str {
        &self.names[place]
    }

    pub fn has(&self, name: &str) -> bool {
        self.place_of(name).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.names.iter().map(String::as_str)
    }

    /// Those that `name` may be a slip for.
    pub fn around(&self, name: &str) -> Vec<&str> {
        if self.names.len() <= FEW {
            return self.iter().collect();
        }
        let sorted = self.sorted.get_or_init(|| {
            Box::new([0, 1].map(|direction| {
                let mut keys: Vec<_> = self.iter().map(|name| sort_key(name, direction)).zip(0..).collect();
                keys.sort_unstable();
                keys
            }))
        });
        let mut found = Vec::new();
        for (direction, keys) in sorted.iter().enumerate() {
            let wanted = sort_key(name, direction);
            let first = keys.partition_point(|(key, _)| *key < wanted).saturating_sub(NEIGHBOURS);
            found.extend(keys[first..].iter().take(2 * NEIGHBOURS).map(|&(_, place)| place));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|place| self.at(place)).collect()
    }
}

fn sort_key(name: &str, direction: usize) -> String {
    if direction == 0 { folded(name) } else { folded(name).chars().rev().collect() }
}
