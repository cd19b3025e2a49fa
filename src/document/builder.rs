//! Assembles the tree from a parser's events, with the children of each collection side by side.

use rustc_hash::FxHashSet;

use super::{Entry, Marks, Merge, NodeId, Notation, ParseError, Problem, Span, Style, Tree};
use crate::base::limits;
use crate::base::text::same_word;

pub(super) struct Builder<'t> {
    text: &'t str,
    tree: Tree,
    /// Finished nodes whose collection is still open.
    pending: Vec<Entry>,
    /// Open collections, each with where its children start in `pending`.
    open: Vec<(Entry, usize)>,
    /// Some unquoted scalar is `<<`.
    pub may_merge: bool,
    pub most_values: usize,
    copied_values: usize,
    copied_bytes: usize,
}

impl Entry {
    fn new(style: Style, content: Span, span: Span) -> Self {
        Self { style, marks: Marks::empty(), parent: NodeId(0), content, span, notation: 0 }
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self.style, Style::BlockMap | Style::FlowMap)
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.style, Style::BlockList | Style::FlowList)
    }

    #[inline(always)]
    pub(super) fn is_collection(&self) -> bool {
        matches!(self.style, Style::BlockMap | Style::FlowMap | Style::BlockList | Style::FlowList)
    }
}

impl Tree {
    #[inline(always)]
    pub(super) fn value<'a>(&'a self, text: &'a str, entry: &Entry, shift: u32) -> &'a str {
        let (store, content) = self.store_of(text, entry, shift);
        match store.split_at_checked(content.end as usize) {
            Some((before, _)) => before.split_at_checked(content.start as usize).map_or("", |(_, value)| value),
            None => "",
        }
    }

    /// As [`Self::value`], without the cost of proving that it is whole characters.
    #[inline(always)]
    pub(super) fn bytes<'a>(&'a self, text: &'a str, entry: &Entry, shift: u32) -> &'a [u8] {
        let (store, content) = self.store_of(text, entry, shift);
        store.as_bytes().get(content.range()).unwrap_or_default()
    }

    #[inline(always)]
    fn store_of<'a>(&'a self, text: &'a str, entry: &Entry, shift: u32) -> (&'a str, Span) {
        match entry.marks.bits() & Marks::DECODED.bits() {
            _ if entry.is_collection() => ("", Span::default()),
            0 => (text, entry.content.shifted(shift)),
            _ => (&self.decoded, entry.content),
        }
    }

    /// Where the node stands in its parent: for an alias, the `*name`.
    pub(super) fn written(&self, entry: &Entry) -> Span {
        self.notation(entry).alias.unwrap_or(entry.span)
    }

    pub(super) fn notation(&self, entry: &Entry) -> Notation {
        entry.notation.checked_sub(1).map_or_else(Notation::default, |index| self.notations[index as usize])
    }

    fn annotate(&mut self, entry: &mut Entry, notation: Notation) {
        self.notations.push(notation);
        entry.notation = self.notations.len() as u32;
    }

    /// Appends finished nodes, and tells their children where their parents now are.
    pub(super) fn settle(&mut self, nodes: &[Entry]) -> Span {
        let first = self.entries.len();
        self.entries.reserve(nodes.len());
        for node in nodes {
            if node.is_collection() {
                let parent = NodeId(self.entries.len() as u32);
                self.entries[node.content.range()].iter_mut().for_each(|child| child.parent = parent);
            }
            self.entries.push(*node);
        }
        Span::new(first, self.entries.len())
    }
}

impl<'t> Builder<'t> {
    pub fn new(text: &'t str) -> Self {
        let tree = Tree { entries: Vec::with_capacity((text.len() / 14).min(1 << 20)), ..Tree::default() };
        Self {
            text,
            tree,
            pending: Vec::new(),
            open: Vec::new(),
            may_merge: false,
            most_values: limits::VALUES,
            copied_values: 0,
            copied_bytes: 0,
        }
    }

    /// A scalar whose value stands in the source as it is.
    #[inline(always)]
    pub fn verbatim(&mut self, style: Style, value: Span, span: Span) {
        self.pending.push(Entry::new(style, value, span));
    }

    pub fn decoded(&mut self, style: Style, value: &str, span: Span) {
        let start = self.tree.decoded.len();
        self.tree.decoded.push_str(value);
        let content = Span::new(start, self.tree.decoded.len());
        self.pending.push(Entry { marks: Marks::DECODED, ..Entry::new(style, content, span) });
    }

    pub fn open(&mut self, style: Style, start: usize) -> Result<(), ParseError> {
        if self.open.len() >= limits::NESTING {
            return Err(ParseError::at(Problem::TooDeep, start));
        }
        self.open.push((Entry::new(style, Span::default(), Span::new(start, start)), self.pending.len()));
        Ok(())
    }

    #[inline(always)]
    pub fn check_size(&self, at: usize) -> Result<(), ParseError> {
        let fits = self.tree.entries.len() + self.pending.len() <= self.most_values;
        if fits { Ok(()) } else { Err(ParseError::at(Problem::TooManyValues(self.most_values), at)) }
    }

    pub fn innermost(&self) -> Option<Style> {
        self.open.last().map(|(entry, _)| entry.style)
    }

    /// Whether the next node is the value of a key.
    pub fn awaits_value(&self) -> bool {
        self.open.last().is_some_and(|(entry, first)| entry.is_map() && (self.pending.len() - first) % 2 == 1)
    }

    /// Notes the anchor and the tag of the node that was finished last.
    pub fn add_properties(&mut self, anchor: Option<Span>, tag: Option<Span>) {
        if let Some(entry) = self.pending.last_mut() {
            let notation = Notation { anchor, tag, ..self.tree.notation(entry) };
            self.tree.annotate(entry, notation);
        }
    }

    pub fn last(&self) -> Option<Entry> {
        self.pending.last().copied()
    }

    /// Ends the innermost collection: at `end`, or with its last child if it has no closing bracket.
    pub fn close(&mut self, end: Option<usize>) -> Result<(), ParseError> {
        let Some((mut entry, first)) = self.open.pop() else { return Ok(()) };
        let last_end = self.pending[first..].last().map(|last| self.tree.written(last).end);
        entry.span.end = end.map(|end| end as u32).or(last_end).unwrap_or(entry.span.start);
        if entry.is_map() {
            self.refuse_repeated_keys(first)?;
            if self.may_merge
                && let Some(at) = (first..self.pending.len()).step_by(2).find(|&at| self.is_merge_key(at))
            {
                let merge = self.merge(first, at)?;
                self.tree.annotate(&mut entry, Notation { merge, ..Notation::default() });
            }
        }
        entry.content = self.tree.settle(&self.pending[first..]);
        self.pending.truncate(first);
        self.pending.push(entry);
        Ok(())
    }

    pub fn alias(&mut self, anchored: Entry, span: Span) -> Result<(), ParseError> {
        let mut copy = self.copy(anchored, self.open.len()).map_err(|problem| ParseError { problem, span })?;
        let notation = Notation { alias: Some(span), ..self.tree.notation(&anchored) };
        self.tree.annotate(&mut copy, notation);
        self.pending.push(copy);
        Ok(())
    }

    pub fn finish(mut self) -> Tree {
        let root = self.pending.pop().unwrap_or(Entry::new(Style::Plain, Span::default(), Span::default()));
        self.tree.root = NodeId(self.tree.settle(&[root]).start);
        self.tree
    }

    fn key(&self, entry: &Entry) -> &str {
        self.tree.value(self.text, entry, 0)
    }

    fn refuse_repeated_keys(&self, first: usize) -> Result<(), ParseError> {
        let children = &self.pending[first..];
        let keys = || children.iter().step_by(2).filter(|key| !key.is_collection());
        let length = |key: &Entry| key.content.end - key.content.start;
        // Keys nearly always differ in length or first letter.
        let (mut prints, mut may_repeat, mut at) = (0_u64, false, 0);
        while at < children.len() {
            let key = self.tree.bytes(self.text, &children[at], 0);
            let print = 1 << ((key.len() * 7 + key.first().map_or(0, |&first| usize::from(first))) % 64);
            (may_repeat, prints, at) = (may_repeat || prints & print != 0, prints | print, at + 2);
        }
        let repeated = if !may_repeat {
            None
        } else if children.len() <= 32 {
            let same = |a: &Entry, b: &Entry| length(a) == length(b) && same_word(self.key(a), self.key(b));
            keys().enumerate().find(|(n, key)| keys().take(*n).any(|earlier| same(earlier, key))).map(|(_, key)| key)
        } else {
            let mut seen = FxHashSet::default();
            keys().find(|key| !seen.insert(self.key(key)))
        };
        repeated.map_or(Ok(()), |key| {
            Err(ParseError { problem: Problem::RepeatedKey(self.key(key).to_owned()), span: self.tree.written(key) })
        })
    }

    fn is_merge_key(&self, at: usize) -> bool {
        self.pending[at].style == Style::Plain && self.key(&self.pending[at]) == "<<"
    }

    /// Replaces the `<<` pair by the pairs that it brings and the mapping lacks.
    fn merge(&mut self, first: usize, at: usize) -> Result<Option<Merge>, ParseError> {
        let pair: Vec<_> = self.pending.drain(at..(at + 2).min(self.pending.len())).collect();
        let Some(&value) = pair.get(1) else { return Ok(None) };
        let merge = Merge {
            key: NodeId(self.tree.settle(&pair).start),
            place: (at - first) as u32 / 2,
            own_pairs: (self.pending.len() - first) as u32 / 2,
        };
        let sources = if value.is_list() { self.tree.entries[value.content.range()].to_vec() } else { vec![value] };
        let mut seen: FxHashSet<String> = self.pending[first..].iter().step_by(2).map(|k| self.key(k).into()).collect();
        for source in sources {
            if !source.is_map() {
                let problem = Problem::Malformed("`<<` takes a mapping or a list of mappings".to_owned());
                return Err(ParseError { problem, span: self.tree.written(&source) });
            }
            for index in source.content.range().step_by(2) {
                let pair = [self.tree.entries[index], self.tree.entries[index + 1]];
                if seen.insert(self.key(&pair[0]).to_owned()) {
                    self.pending.extend(pair.map(|e| Entry { marks: e.marks | Marks::BORROWED, ..e }));
                }
            }
        }
        Ok(Some(merge))
    }

    fn copy(&mut self, mut entry: Entry, depth: usize) -> Result<Entry, Problem> {
        entry.marks |= Marks::BORROWED;
        self.copied_values += 1;
        self.copied_bytes += entry.content.range().len();
        if self.copied_values > limits::ALIAS_VALUES || self.copied_bytes > limits::ALIAS_BYTES {
            return Err(Problem::TooManyAliases);
        }
        if entry.is_collection() {
            if depth >= limits::NESTING {
                return Err(Problem::TooDeep);
            }
            let children = entry.content.range().map(|index| self.copy(self.tree.entries[index], depth + 1));
            let children = children.collect::<Result<Vec<_>, _>>()?;
            entry.content = self.tree.settle(&children);
        }
        Ok(entry)
    }
}
