//! Walks the old text in order, and splices it where it does not say what is wanted.
//!
//! An alias stays as long as the anchor that it would then find has the value that is wanted in its place. Otherwise it
//! becomes a copy of the text that it stood for. The same goes for a merge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::print::Printed;
use super::slot::{Role, Slot};
use super::source::{Source, Splice};
use super::wanted::{Kind, Member, Wanted};
use super::words::Written;
use crate::document::yaml::{block_indicators, end_of_signs, outside_comments};
use crate::document::{Document, Marks, Node, Span, Style};

pub(super) struct Writer<'d> {
    pub source: Source<'d>,
    pub splices: Vec<Splice>,
    pub allows_block_text: bool,
    /// It walks what is kept too, to learn of anchors and to mend aliases.
    follows_anchors: bool,
    /// By name, the values of the anchors in the new text so far.
    anchors: FxHashMap<&'d str, Wanted<'d>>,
    /// Where those stood in the old text.
    used_anchors: FxHashSet<u32>,
    /// The comments of the node that is being printed anew have been taken care of.
    pub has_printed_comments: bool,
}

impl<'d> Writer<'d> {
    pub fn new(document: &'d Document, allows_block_text: bool) -> Self {
        Self {
            source: Source::new(document),
            splices: Vec::new(),
            allows_block_text,
            follows_anchors: !document.tree.notations.is_empty(),
            anchors: FxHashMap::default(),
            used_anchors: FxHashSet::default(),
            has_printed_comments: false,
        }
    }

    /// For a part of the document that has no anchor or alias.
    pub fn without_anchors(document: &'d Document) -> Self {
        Self { follows_anchors: false, ..Self::new(document, true) }
    }

    pub fn splice(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.splices.push(Splice { span: Span { start, end }, text: text.into() });
    }

    /// Makes the node's place in the text say what is wanted.
    pub fn write(&mut self, node: Node<'d>, wanted: &Wanted<'d>, slot: &Slot) {
        let is_own = wanted.origin().is_some_and(|origin| origin.id == node.id);
        if is_own && matches!(wanted, Wanted::Kept(_)) && !self.follows_anchors {
            return;
        }
        let notation = node.notation();
        if notation.alias.is_some() {
            if self.standing_alias(node, wanted).is_none() {
                let printed = self.print(wanted, slot);
                self.replace(node, printed, slot);
            }
            return;
        }
        let anchor = self.claim_anchor(node);
        let dropped = [notation.anchor.filter(|_| anchor.is_none()), notation.tag.filter(|_| !is_own)];
        for property in dropped.into_iter().flatten() {
            self.drop_property(property, slot);
        }
        if !is_own || !self.write_inside(node, wanted, slot) {
            // A collection in brackets stays in brackets.
            let in_flow = matches!(node.entry().style, Style::FlowMap | Style::FlowList) && !node.has_no_members();
            let inner = Slot { in_flow: slot.in_flow || (in_flow && wanted.kind().is_some()), ..slot.clone() };
            let printed = if is_own { self.print_anew(wanted, &inner) } else { self.print(wanted, &inner) };
            self.replace(node, printed, slot);
        }
        self.define(anchor, wanted);
    }

    /// Says `false`, having done nothing, if the node must be written anew.
    fn write_inside(&mut self, node: Node<'d>, wanted: &Wanted<'d>, slot: &Slot) -> bool {
        let Wanted::Text(_, new) = wanted else {
            return wanted.kind().is_none() || self.write_members(node, &wanted.members(), slot);
        };
        let written = self.scalar(node, self.source.of(node.span()), slot);
        let text = written.reworded(new, self.allows_block_text);
        text.map(|text| self.splice(node.span().start, node.span().end, text)).is_some()
    }

    pub fn scalar<'a>(&self, node: Node<'a>, source: &'a str, slot: &'a Slot) -> Written<'a> {
        let is_json = self.source.document.is_json;
        let line_break = if is_json { "" } else { self.source.line_break() };
        Written { style: node.entry().style, source, value: node.spelling(), slot, is_json, line_break }
    }

    /// The node's `*name`, if it is an alias that would give this value here.
    pub fn standing_alias(&self, node: Node, wanted: &Wanted) -> Option<&'d str> {
        let alias = self.source.of(node.notation().alias?);
        self.anchors.get(alias.get(1..)?)?.same(wanted).then_some(alias)
    }

    /// The node's `&name`, if it goes into the new text here. A copy has none, since PyYAML refuses a name twice.
    pub fn claim_anchor(&mut self, node: Node) -> Option<&'d str> {
        let anchor = node.notation().anchor.filter(|_| !node.entry().marks.contains(Marks::BORROWED))?;
        self.used_anchors.insert(anchor.start).then(|| self.source.of(anchor))
    }

    pub fn define(&mut self, anchor: Option<&'d str>, wanted: &Wanted<'d>) {
        self.anchors.extend(anchor.map(|anchor| (&anchor[1..], wanted.clone())));
    }

    /// The pairs that a `<<` with this value would bring here. `None` if an anchor is gone, or is no longer a mapping.
    pub fn merged_pairs(&self, value: Node<'d>) -> Option<Vec<Member<'d>>> {
        let found = |node: Node<'d>| match node.notation().alias {
            Some(alias) => self.anchors.get(self.source.of(alias).get(1..)?).cloned(),
            None => Some(Wanted::Kept(node)),
        };
        let maps: Vec<_> = match found(value)? {
            _ if value.is_list() && value.notation().alias.is_none() => {
                value.items().map(found).collect::<Option<_>>()?
            }
            list if list.kind() == Some(Kind::List) => list.members().iter().map(|item| item.value.clone()).collect(),
            map => vec![map],
        };
        let are_maps = maps.iter().all(|map| map.kind() == Some(Kind::Map));
        are_maps.then(|| maps.iter().flat_map(|map| map.members().to_vec()).collect())
    }

    /// With the space that sets it apart.
    fn drop_property(&mut self, Span { start, end }: Span, slot: &Slot) {
        match self.source.text(slot.signs_start, start).ends_with(' ') && !self.source.opens_line(start) {
            true if slot.role != Role::Key => self.splice(start - 1, end, ""),
            _ => self.splice(start, end + u32::from(self.source.from(end).starts_with(' ')), ""),
        }
    }

    /// The comment on the node's first line stays on that line.
    fn replace(&mut self, node: Node, printed: Printed, slot: &Slot) {
        let span = node.written();
        let style = if node.notation().alias.is_some() { Style::Plain } else { node.entry().style };
        let signs = self.source.text(slot.signs_start, span.start);
        let signs_end = slot.signs_start + end_of_signs(signs) as u32;
        let follows_dash = slot.role == Role::Item && self.source.text(0, signs_end).ends_with('-');
        // Where the new value's first line goes, and where its others.
        let (mut head, body) = match style {
            Style::BlockMap | Style::BlockList => {
                let end = self.source.end_of_lines(span.end, self.source.column(span.start));
                if slot.role == Role::Root || !self.source.opens_line(span.start) {
                    return self.splice(span.start, end, printed.compact());
                }
                self.splice(self.source.previous_line_end(span.start), end, "");
                (Span { start: signs_end, end: signs_end }, self.source.line_end(signs_end))
            }
            Style::BlockText => {
                let header_end = self.source.line_end(span.start);
                self.splice(header_end, span.end, "");
                (Span { end: span.start + block_indicators(self.source.of(span)).len() as u32, ..span }, header_end)
            }
            _ if printed.body.is_empty() => (span, span.end),
            _ => (span, self.source.line_end(span.end)),
        };
        let has_comment = self.source.text(head.end, body).contains('#');
        let printed = if follows_dash && !has_comment { printed.compacted() } else { printed };
        let has_colon = slot.role != Role::Value || outside_comments(signs).any(|(_, byte)| byte == b':');
        let colon = match has_colon {
            true => String::new(),
            false if slot.in_flow => ":".to_owned(),
            false => format!("{}:", self.source.new_line(slot.column)),
        };
        if printed.head.is_empty() && self.source.text(signs_end, head.start).trim().is_empty() {
            head.start = signs_end;
        }
        let is_tight = head.start == head.end || (head.start == signs_end && !self.source.document.is_json);
        let needs_space = is_tight && !printed.head.is_empty() && !matches!(slot.role, Role::Root | Role::Key);
        let space = if needs_space && !(slot.in_flow && slot.role == Role::Item) { " " } else { "" };
        self.splice(head.start, head.end, format!("{colon}{space}{}", printed.head));
        self.splice(body, body, printed.body);
    }
}
