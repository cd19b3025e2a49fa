//! Interned names, so that analysis compares and indexes numbers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::base::text::same_bytes;
use crate::document::{NodeId, Span};

const USUAL_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

impl Name {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name, and the node where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: Name,
    pub node: NodeId,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    letters: String,
    spans: Vec<Span>,
    table: HashTable<Name>,
}

impl Names {
    pub fn reserve(&mut self, count: usize) {
        let (letters, spans) = (&self.letters, &self.spans);
        self.table.reserve(count, |name| FxBuildHasher.hash_one(&letters[spans[name.index()].range()]));
        self.spans.reserve(count);
        self.letters.reserve(count * USUAL_LENGTH);
    }

    pub fn intern(&mut self, text: &str) -> Name {
        let hash = FxBuildHasher.hash_one(text);
        let is_it =
            |name: &Name| same_bytes(&self.letters.as_bytes()[self.spans[name.index()].range()], text.as_bytes());
        if let Some(&name) = self.table.find(hash, is_it) {
            return name;
        }
        let name = Name(self.spans.len() as u32);
        self.spans.push(Span::new(self.letters.len(), self.letters.len() + text.len()));
        self.letters.push_str(text);
        let rehash = |name: &Name| FxBuildHasher.hash_one(&self.letters[self.spans[name.index()].range()]);
        self.table.insert_unique(hash, name, rehash);
        name
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.table.find(FxBuildHasher.hash_one(text), |&name| self.spell(name) == text).copied()
    }

    #[inline]
    pub fn spell(&self, name: Name) -> &str {
        &self.letters[self.spans[name.index()].range()]
    }

    pub fn all(&self) -> impl Iterator<Item = Name> {
        (0..self.spans.len() as u32).map(Name)
    }

    /// Those with this byte in them, some perhaps repeatedly.
    pub fn holding(&self, byte: u8) -> impl Iterator<Item = Name> {
        let places = memchr::memchr_iter(byte, self.letters.as_bytes());
        places.map(|at| Name(self.spans.partition_point(|span| span.end as usize <= at) as u32))
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }
}
