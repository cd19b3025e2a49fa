//! Reading one node of the tree.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;

use super::scalar::{exact_number, resolve};
use super::{Document, Entry, Marks, NodeId, Notation, Scalar, Site, Span, Style, YamlVersion};
use crate::base::pointer;
use crate::base::text::same_bytes;

/// With more keys and values than this, a key is looked up and not searched for.
pub(super) const LARGE_MAP: u32 = 256;

#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub(super) document: &'d Document,
    pub id: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<'d> {
    Map,
    List,
    Scalar(Scalar<'d>),
}

impl<'d> Node<'d> {
    /// Its offsets into the text may be out of date, unlike [`Self::span`].
    #[inline(always)]
    pub(super) fn entry(self) -> &'d Entry {
        &self.document.tree.entries[self.id.0 as usize]
    }

    pub(super) fn notation(self) -> Notation {
        self.document.tree.notation(self.entry())
    }

    /// Where the node stands in its parent: for an alias, the `*name`.
    pub(super) fn written(self) -> Span {
        self.notation().alias.unwrap_or(self.span())
    }

    pub fn is_map(self) -> bool {
        self.entry().is_map()
    }

    pub fn is_list(self) -> bool {
        self.entry().is_list()
    }

    pub fn is_null(self) -> bool {
        matches!(self.entry().style, Style::Plain | Style::JsonLiteral)
            && matches!(self.bytes(), b"" | b"~" | b"null" | b"Null" | b"NULL")
    }

    #[inline(always)]
    pub fn is_text(self) -> bool {
        self.entry().style == Style::DoubleQuoted || self.as_str().is_some()
    }

    #[inline]
    pub fn shape(self) -> Shape<'d> {
        match self.entry().style {
            Style::BlockMap | Style::FlowMap => Shape::Map,
            Style::BlockList | Style::FlowList => Shape::List,
            Style::Plain => Shape::Scalar(resolve(self.spelling(), self.document.version)),
            Style::JsonLiteral => Shape::Scalar(resolve(self.spelling(), YamlVersion::V1_2)),
            _ => Shape::Scalar(Scalar::Text(self.spelling())),
        }
    }

    /// A scalar's characters, whatever its type. Empty for a collection.
    #[inline]
    pub fn spelling(self) -> &'d str {
        let tree = &self.document.tree;
        tree.value(&self.document.text, self.entry(), tree.shift_of(self.id))
    }

    /// The same, and quicker.
    #[inline]
    pub fn bytes(self) -> &'d [u8] {
        let tree = &self.document.tree;
        tree.bytes(&self.document.text, self.entry(), tree.shift_of(self.id))
    }

    #[inline]
    pub fn as_str(self) -> Option<&'d str> {
        if self.entry().style == Style::DoubleQuoted {
            return Some(self.spelling());
        }
        match self.shape() {
            Shape::Scalar(Scalar::Text(text)) => Some(text),
            _ => None,
        }
    }

    /// A list's items, or a mapping's keys and values in turn.
    pub(super) fn children(self) -> impl DoubleEndedIterator<Item = Node<'d>> + ExactSizeIterator + Clone {
        let entry = self.entry();
        let range = if entry.is_collection() { entry.content.start..entry.content.end } else { 0..0 };
        let ids = self.relisted();
        range.map(move |index| self.child(ids, index))
    }

    /// Its items, if they no longer lie side by side.
    #[inline(always)]
    fn relisted(self) -> &'d [NodeId] {
        if self.entry().marks.bits() & Marks::RELISTED.bits() == 0 { &[] } else { self.document.items_of(self.id) }
    }

    #[inline(always)]
    fn child(self, relisted: &[NodeId], index: u32) -> Node<'d> {
        self.other(if (index as usize) < relisted.len() { relisted[index as usize] } else { NodeId(index) })
    }

    /// None, unless this is a list.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Node<'d>> + ExactSizeIterator + Clone {
        self.children().take(if self.is_list() { usize::MAX } else { 0 })
    }

    /// None, unless this is a mapping.
    pub fn pairs(self) -> impl DoubleEndedIterator<Item = (Node<'d>, Node<'d>)> + ExactSizeIterator + Clone {
        let content = self.entry().content;
        let count = if self.is_map() { (content.end - content.start) / 2 } else { 0 };
        let node = move |index| self.document.node(NodeId(content.start + index));
        (0..count).map(move |pair| (node(pair * 2), node(pair * 2 + 1)))
    }

    pub fn get(self, key: &str) -> Option<Node<'d>> {
        let (tree, map) = (&self.document.tree, self.entry());
        let (mut at, end) = (map.content.start, if map.is_map() { map.content.end } else { 0 });
        if end > at + LARGE_MAP {
            let found = self.document.node(*self.document.keys().get(&(self.id, FxBuildHasher.hash_one(key)))?);
            if found.key().spelling() == key {
                return Some(found);
            }
        }
        while at + 1 < end {
            let entry = &tree.entries[at as usize];
            if (entry.content.end - entry.content.start) as usize == key.len()
                && same_bytes(tree.bytes(&self.document.text, entry, tree.shift_of(NodeId(at))), key.as_bytes())
            {
                return Some(self.document.node(NodeId(at + 1)));
            }
            at += 2;
        }
        None
    }

    /// Whether this is a list or mapping with nothing in it.
    pub fn has_no_members(self) -> bool {
        self.entry().is_collection() && self.children().len() == 0
    }

    pub fn parent(self) -> Option<Node<'d>> {
        (self.id != self.document.tree.root).then(|| self.document.node(self.entry().parent))
    }

    /// From its parent to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'d>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The key of a mapping's value or key; any other node is its own.
    pub fn key(self) -> Node<'d> {
        match self.parent().filter(|parent| parent.is_map()) {
            Some(parent) => self.document.node(NodeId(self.id.0 - (self.id.0 - parent.entry().content.start) % 2)),
            None => self,
        }
    }

    pub fn is_key(self) -> bool {
        self.parent().is_some_and(Node::is_map) && self.key().id == self.id
    }

    /// Which item of its list, or which pair of its mapping, this is.
    pub fn index(self) -> usize {
        let Some(parent) = self.parent() else { return 0 };
        match parent.relisted() {
            [] => (self.id.0 - parent.entry().content.start) as usize / if parent.is_map() { 2 } else { 1 },
            items => {
                let start = self.written().start;
                items.partition_point(|&item| self.other(item).written().start < start)
            }
        }
    }

    /// The JSON Pointer. A key has that of its value.
    pub fn pointer(self) -> String {
        self.pointer_with(str::to_owned)
    }

    /// Keys go through `spell` before they are escaped, while a secret in one can still be recognised.
    pub fn pointer_with(self, spell: fn(&str) -> String) -> String {
        let Some(parent) = self.parent() else { return String::new() };
        let token = match parent.is_list() {
            true => self.index().to_string(),
            false => pointer::escaped(&spell(self.key().spelling())),
        };
        format!("{}/{token}", parent.pointer_with(spell))
    }

    /// The node that a JSON Pointer leads to from here.
    pub fn follow(self, pointer: &str) -> Option<Node<'d>> {
        pointer.split('/').skip(1).try_fold(self, |node, token| match node.shape() {
            Shape::List => node.item(token.parse().ok()?),
            _ => node.get(&pointer::unescaped(token)),
        })
    }

    pub fn item(self, index: usize) -> Option<Node<'d>> {
        let first = self.entry().content.start;
        (self.is_list() && index < self.entry().content.range().len())
            .then(|| self.child(self.relisted(), first + index as u32))
    }

    #[inline]
    pub fn pair(self, index: usize) -> Option<(Node<'d>, Node<'d>)> {
        let key = self.entry().content.start + 2 * index as u32;
        let node = |id| self.document.node(NodeId(id));
        (self.is_map() && key + 1 < self.entry().content.end).then(|| (node(key), node(key + 1)))
    }

    /// Another node of the same document.
    #[inline(always)]
    pub fn other(self, id: NodeId) -> Node<'d> {
        Node { id, ..self }
    }

    pub fn root(self) -> Node<'d> {
        self.document.root()
    }

    /// What to underline for the node as a whole. A step is too long for that, so a collection gives its start.
    pub fn heading(self) -> Span {
        let span = self.span();
        let is_short = |text: &str| text.len() <= 80 && !text.contains(['\n', '\r']);
        if self.document.text.get(span.range()).is_some_and(is_short) {
            return if span.start == span.end { self.key().span() } else { span };
        }
        match (self.key(), self.get("id"), self.children().next()) {
            _ if !self.entry().is_collection() => span,
            (key, ..) if key.id != self.id => key.span(),
            (_, Some(first), _) | (_, _, Some(first)) => first.heading(),
            _ => span,
        }
    }

    pub fn span(self) -> Span {
        self.entry().span.shifted(self.document.tree.shift_of(self.id))
    }

    pub fn site(self) -> Site {
        Site { node: self.id, words: None }
    }

    pub fn words(self, words: Span) -> Site {
        Site { node: self.id, words: Some(words) }
    }

    /// Calls `visit` for every string here and below. Keys are left out.
    pub fn each_string(self, visit: &mut dyn FnMut(Node<'d>, &'d str)) {
        self.each_string_where(&|_| true, visit);
    }

    /// The same for those whose bytes pass a test, which spares working out the type of the others.
    pub fn each_string_where(self, test: &impl Fn(&[u8]) -> bool, visit: &mut dyn FnMut(Node<'d>, &'d str)) {
        let entry = self.entry();
        if !entry.is_collection() {
            return test(self.bytes()).then(|| self.as_str()).flatten().map_or((), |text| visit(self, text));
        }
        let (keys, ids) = (u32::from(entry.is_map()), self.relisted());
        let mut at = entry.content.start + keys;
        while at < entry.content.end {
            let child = self.child(ids, at);
            if child.entry().is_collection() || test(child.bytes()) {
                child.each_string_where(test, visit);
            }
            at += 1 + keys;
        }
    }

    /// The value to judge. An integer of more than 64 bits is rounded, and so stays a number.
    pub fn to_value(self) -> Value {
        self.value_with(|_, rounded| rounded)
    }

    /// The value to hand on. An integer that would be rounded is the text that spells it.
    pub fn to_lossless_value(self) -> Value {
        self.value_with(|spelling, _| spelling.into())
    }

    fn value_with(self, too_long: fn(&str, Value) -> Value) -> Value {
        let inner = |node: Self| node.value_with(too_long);
        match self.shape() {
            Shape::Map => self.pairs().map(|(key, value)| (key.spelling().to_owned(), inner(value))).collect(),
            Shape::List => self.items().map(inner).collect(),
            Shape::Scalar(Scalar::Null) => Value::Null,
            Shape::Scalar(Scalar::Boolean(value)) => value.into(),
            Shape::Scalar(Scalar::Number(nearest)) => exact_number(self.spelling(), self.document.version, nearest)
                .unwrap_or_else(|rounded| too_long(self.spelling(), rounded)),
            Shape::Scalar(Scalar::Text(text) | Scalar::Date(text)) => text.into(),
        }
    }

    /// What sort of value this is, for a message.
    pub fn describe(self) -> &'static str {
        match self.shape() {
            Shape::Map => "a set of named values",
            Shape::List => "a list",
            Shape::Scalar(Scalar::Null) => "nothing",
            Shape::Scalar(Scalar::Boolean(_)) => "a yes-or-no value",
            Shape::Scalar(Scalar::Number(_)) => "a number",
            Shape::Scalar(Scalar::Text(_)) => "text",
            Shape::Scalar(Scalar::Date(_)) => "a date",
        }
    }
}

impl Document {
    /// In no order, and with vacant places, which read as empty scalars.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.tree.entries.len() as u32).map(|id| self.node(NodeId(id)))
    }

    #[cold]
    fn items_of(&self, list: NodeId) -> &[NodeId] {
        self.tree.lists.get(&list).map_or(&[], Vec::as_slice)
    }

    #[cold]
    fn keys(&self) -> &FxHashMap<(NodeId, u64), NodeId> {
        self.tree.keys.get_or_init(|| {
            let mut keys = FxHashMap::default();
            for map in self.nodes().filter(|node| node.pairs().len() * 2 > LARGE_MAP as usize) {
                for (key, value) in map.pairs().rev() {
                    keys.insert((map.id, FxBuildHasher.hash_one(key.spelling())), value.id);
                }
            }
            keys
        })
    }
}
