//! The names that JavaScript or Jinja code reads without defining them, and the scopes that track those it defines.

use rustc_hash::FxHashMap;

use super::Segment;
use super::cursor::Words;
use crate::document::Span;

/// A name that the code does not bind itself, with the fields and indexes after it as far as they are literal.
#[derive(Clone, Debug, PartialEq)]
pub struct FreePath {
    pub root: Span,
    /// The name of a method that is called is none.
    pub segments: Vec<Segment>,
    /// From the root to the last segment, with its closing bracket.
    pub whole: Span,
    /// The code copes with a missing value here.
    pub is_guarded: bool,
    /// The root is one of the language's own globals, which the host may yet have given another meaning.
    pub is_builtin: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Scope(usize);

/// The names that are bound and read so far. A name may be bound after it is read, so they meet only at the end.
pub(super) struct Names<'t> {
    text: &'t str,
    pub scope: Scope,
    /// For each scope but the outermost, the one around it.
    outer: Vec<Scope>,
    /// The byte from which on its own scope sees it. Inner scopes see it anywhere.
    bound: FxHashMap<(Scope, &'t str), u32>,
    pub reads: Vec<(Scope, FreePath)>,
}

/// A path while it is being read.
pub(super) struct OpenPath {
    read: usize,
    /// Where it ended before its last segment.
    previous_end: u32,
    has_ended: bool,
}

impl<'t> Names<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, scope: Scope::default(), outer: Vec::new(), bound: FxHashMap::default(), reads: Vec::new() }
    }

    /// Gives the scope to go back to.
    pub fn enter(&mut self) -> Scope {
        self.outer.push(self.scope);
        std::mem::replace(&mut self.scope, Scope(self.outer.len()))
    }

    pub fn bind(&mut self, scope: Scope, name: &'t str, from: u32) {
        let known = self.bound.entry((scope, name)).or_insert(from);
        *known = from.min(*known);
    }

    pub fn read(&mut self, root: Span) -> OpenPath {
        let path = FreePath { root, segments: Vec::new(), whole: root, is_guarded: false, is_builtin: false };
        self.reads.push((self.scope, path));
        OpenPath { read: self.reads.len() - 1, previous_end: root.end, has_ended: false }
    }

    pub fn path(&mut self, open: &OpenPath) -> &mut FreePath {
        &mut self.reads[open.read].1
    }

    pub fn root_of(&self, open: &OpenPath) -> &'t str {
        &self.text[self.reads[open.read].1.root.range()]
    }

    /// A step that is not literal has no segment, and ends the path.
    pub fn extend(&mut self, open: &mut Option<OpenPath>, segment: Option<Segment>, end: u32) {
        let Some(open) = open.as_mut().filter(|open| !open.has_ended) else { return };
        let path = self.path(open);
        match segment {
            Some(segment) => {
                path.segments.push(segment);
                open.previous_end = std::mem::replace(&mut path.whole.end, end);
            }
            None => open.has_ended = true,
        }
    }

    /// Ends the path before its last segment, which is called or assigned to, and so need not be in the data.
    pub fn end_before_last(&mut self, open: &mut Option<OpenPath>) {
        let Some(open) = open.as_mut().filter(|open| !open.has_ended) else { return };
        let path = self.path(open);
        path.segments.pop();
        (path.whole.end, open.has_ended) = (open.previous_end, true);
    }

    /// In the order of the text.
    pub fn free(self, builtins: &Words) -> Vec<FreePath> {
        let outer = |scope: &Scope| Some(self.outer[scope.0.checked_sub(1)?]);
        let free = self.reads.into_iter().filter_map(|(own, path)| {
            let name = &self.text[path.root.range()];
            let binds =
                |scope| self.bound.get(&(scope, name)).is_some_and(|&from| scope != own || from <= path.root.start);
            let is_bound = std::iter::successors(Some(own), outer).any(binds);
            (!is_bound).then(|| FreePath { is_builtin: builtins.has(name), ..path })
        });
        free.collect()
    }
}

/// The paths with spaces between them, as `a.b[0]`, after `@` if built in and before `?` if guarded.
#[cfg(test)]
pub(super) fn spelled(text: &str, paths: &[FreePath]) -> String {
    use crate::schema::Key;
    assert!(paths.is_sorted_by_key(|path| path.root));
    let spell = |path: &FreePath| {
        let mut spelled = format!("{}{}", if path.is_builtin { "@" } else { "" }, &text[path.root.range()]);
        let mut end = path.root.end;
        for Segment { key, span } in &path.segments {
            let written = &text[span.range()];
            spelled += &match key {
                Key::Field(name) if name == written || written.contains('\\') => format!(".{name}"),
                Key::Index(index) if written.parse() == Ok(*index) => format!("[{index}]"),
                _ => panic!("{key:?} is not at {written}"),
            };
            assert!(std::mem::replace(&mut end, span.end) < span.start);
        }
        let closing = &text[end as usize..path.whole.end as usize];
        assert!(path.whole.start == path.root.start && (closing.is_empty() || closing.ends_with(']')), "{text}");
        spelled + if path.is_guarded { "?" } else { "" }
    };
    paths.iter().map(spell).collect::<Vec<_>>().join(" ")
}
