//! Where in the text a change goes, and with which indentation and separators.

use serde_json::Value;

use super::print::{self, Member, Printer};
use super::{Care, Splice};
use crate::document::yaml::outside_comments;
use crate::document::{Document, Node, Span, Style};

pub(super) struct Layout<'d> {
    document: &'d Document,
    pub care: Care,
    pub splices: Vec<Splice>,
}

fn is_flow(node: Node) -> bool {
    matches!(node.entry().style, Style::FlowMap | Style::FlowList)
}

impl<'d> Layout<'d> {
    pub fn new(document: &'d Document, care: Care) -> Self {
        Self { document, care, splices: Vec::new() }
    }

    pub fn replace(&mut self, node: Node, value: &Value) {
        let (span, style) = (self.written(node), node.entry().style);
        let Some(parent) = node.parent() else {
            let text =
                if is_flow(node) { self.in_flow(node, span.start, value) } else { self.printer().item(value, 0) };
            return self.splice(span, text);
        };
        let stays_flow = is_flow(node) && !node.has_no_members() && node.entry().alias == 0;
        let printer = Printer {
            quotes: matches!(style, Style::SingleQuoted | Style::DoubleQuoted | Style::BlockText)
                .then_some(style)
                .filter(|_| !print::returns_to_block(node, value)),
            ..self.printer()
        };
        let column = self.column(parent.span().start);
        let (joint, text) = match parent.is_map() {
            _ if is_flow(parent) && value.is_string() && !self.document.is_json => (" ", printer.scalar(value, None)),
            _ if is_flow(parent) || stays_flow => (" ", self.in_flow(parent, span.start, value)),
            true => printer.after_key(value, column),
            false => (" ", printer.item(value, column + 2)),
        };
        let is_block = matches!(style, Style::BlockMap | Style::BlockList) && node.entry().alias == 0;
        match parent.is_map() {
            true if is_block || joint.is_empty() || span.start == span.end => {
                let key_end = self.written(node.key()).end;
                self.splice(
                    Span { start: key_end, end: self.pair_span(node.key(), node).end },
                    format!(":{joint}{text}"),
                );
            }
            _ if span.start == span.end => self.splice(span, format!(" {text}")),
            _ => self.splice(span, text),
        }
    }

    pub fn replace_key(&mut self, key: Node, name: &str) {
        let quotes =
            matches!(key.entry().style, Style::SingleQuoted | Style::DoubleQuoted).then_some(key.entry().style);
        self.splice(self.written(key), Printer { quotes, ..self.printer() }.scalar(&name.into(), None));
    }

    /// Says `false` if the words cannot be changed where they stand.
    pub fn replace_words(&mut self, node: Node, changes: &[(Span, &str)]) -> bool {
        let style = node.entry().style;
        let is_simple = |(span, new): &(Span, &str)| {
            span.start < span.end && (style == Style::DoubleQuoted || !new.contains(|c| !print::is_printable(c)))
        };
        if !changes.iter().all(is_simple) {
            return false;
        }
        let sites: Vec<_> = changes.iter().map(|(span, _)| node.words(*span)).collect();
        for (span, (_, new)) in self.document.locate_all(&sites).into_iter().zip(changes) {
            let text = match style {
                Style::DoubleQuoted => print::escaped(new),
                Style::SingleQuoted => new.replace('\'', "''"),
                _ => (*new).to_owned(),
            };
            self.splice(span, text);
        }
        true
    }

    /// Puts a member before the one at `index`, or after the last.
    pub fn insert(&mut self, collection: Node, members: &[Span], index: usize, member: Member) {
        let first = members[0].start;
        let (separator, text) = match is_flow(collection) {
            true => (self.separator(collection, members), self.flow_member(collection, first, member)),
            false => {
                let column = self.column(collection.span().start);
                let blank_line = if self.is_spaced(collection, members) { "\n" } else { "" };
                (format!("{blank_line}\n{:column$}", ""), self.printer().member(member, column))
            }
        };
        match index.checked_sub(1).map(|before| members[before].end) {
            None => self.splice(Span { start: first, end: first }, text + &separator),
            Some(end) => {
                let at = if is_flow(collection) { end } else { self.line_end(end) };
                self.splice(Span { start: at, end: at }, separator + &text);
            }
        }
    }

    /// At least one member must be kept.
    pub fn remove(&mut self, collection: Node, members: &[Span], kept: &[bool]) {
        let mut first = 0;
        for run in kept.chunk_by(|a, b| a == b) {
            let (start, end, after) = (members[first].start, members[first + run.len() - 1].end, first + run.len());
            let line_start = if run[0] || is_flow(collection) { 0 } else { self.line_start(start) };
            let opens_line = line_start > 0 && self.text(line_start, start).trim_start_matches(' ').is_empty();
            let span = match first.checked_sub(1) {
                _ if run[0] => None,
                _ if opens_line => {
                    let mut span = Span { start: self.break_before(line_start), end: self.line_end(end) };
                    // The blank line that set the item apart goes with it.
                    match (self.is_spaced(collection, members), first) {
                        (true, 0) => span.end = self.blank_line_after(span.end).unwrap_or(span.end),
                        (true, _) if self.line_start(span.start) == span.start => {
                            span.start = self.break_before(span.start)
                        }
                        _ => {}
                    }
                    Some(span)
                }
                Some(before) => Some(Span { start: members[before].end, end }),
                None => members.get(after).map(|next| Span { start, end: next.start }),
            };
            span.inspect(|&span| self.splice(span, String::new()));
            first = after;
        }
    }

    pub fn pair_span(&self, key: Node, value: Node) -> Span {
        let (key, value) = (self.written(key), self.written(value));
        // An empty value is reported before its colon.
        let colon = u32::from(value.start == value.end && self.document.text[value.end as usize..].starts_with(':'));
        Span { start: key.start, end: value.end.max(key.end) + colon }
    }

    /// In a block list, each with its dash.
    pub fn item_spans(&self, list: Node) -> Vec<Span> {
        let mut previous_end = list.span().start;
        let with_dash = |item: Node| {
            let span = self.written(item);
            let gap_start = std::mem::replace(&mut previous_end, span.end);
            let dash =
                outside_comments(self.text(gap_start, span.start)).find(|&(_, byte)| byte == b'-' && !is_flow(list));
            Span { start: dash.map_or(span.start, |(at, _)| gap_start + at as u32), end: span.end }
        };
        list.items().map(with_dash).collect()
    }

    fn flow_member(&self, collection: Node, at: u32, member: Member) -> String {
        match member {
            Member::Item(value) => self.in_flow(collection, at, value),
            Member::Pair(name, value) => {
                let colon = if self.is_compact() { ":" } else { ": " };
                format!("{}{colon}{}", self.in_flow(collection, at, &name.into()), self.in_flow(collection, at, value))
            }
        }
    }

    fn in_flow(&self, collection: Node, at: u32, value: &Value) -> String {
        if !self.document.is_json {
            return print::flow(value);
        }
        let opening = self.text(collection.span().start, at.max(collection.span().start));
        match opening.contains(['\n', '\r']) && (value.is_array() || value.is_object()) {
            true => print::json(value, Some((self.indentation(at), self.json_unit()))),
            false if self.is_compact() => value.to_string(),
            false => print::json(value, None),
        }
    }

    fn separator(&self, collection: Node, members: &[Span]) -> String {
        match self.text(collection.span().start, members[0].start).contains(['\n', '\r']) {
            true => format!(",\n{}", self.indentation(members[0].start)),
            false if self.is_compact() => ",".to_owned(),
            false => ", ".to_owned(),
        }
    }

    /// A block list with a blank line between its first two items.
    fn is_spaced(&self, list: Node, members: &[Span]) -> bool {
        list.is_list() && members.len() > 1 && self.blank_line_after(self.line_end(members[0].end)).is_some()
    }

    /// Given the end of a line, the end of the next one if that is empty.
    fn blank_line_after(&self, line_end: u32) -> Option<u32> {
        let rest = &self.document.text[line_end as usize..];
        ["\r\n\r\n", "\n\n"]
            .iter()
            .find(|breaks| rest.starts_with(**breaks))
            .map(|breaks| line_end + breaks.len() as u32 / 2)
    }

    fn break_before(&self, line_start: u32) -> u32 {
        line_start - if self.text(0, line_start).ends_with("\r\n") { 2 } else { 1 }
    }

    /// JSON with no space after its colons.
    fn is_compact(&self) -> bool {
        let first = self.document.root().pair(0);
        self.document.is_json && first.is_some_and(|(key, value)| value.span().start == key.span().end + 1)
    }

    fn json_unit(&self) -> &'d str {
        self.document.root().pair(0).map_or("  ", |(key, _)| self.indentation(key.span().start))
    }

    fn printer(&self) -> Printer<'d> {
        Printer {
            source: Some(self.document).filter(|_| self.care != Care::Quoted && self.splices.len() < 64),
            quotes: None,
            allows_block_text: self.care != Care::Quoted,
        }
    }

    /// New lines end as the document's first does.
    fn splice(&mut self, span: Span, text: String) {
        let source = self.document.text.as_bytes();
        let line_break = text.contains('\n').then(|| memchr::memchr2(b'\n', b'\r', source)).flatten();
        let text = match line_break.map(|at| &source[at..]) {
            Some([b'\r', b'\n', ..]) => text.replace('\n', "\r\n"),
            Some([b'\r', ..]) => text.replace('\n', "\r"),
            _ => text,
        };
        self.splices.push(Splice { span, text });
    }

    fn written(&self, node: Node) -> Span {
        self.document.tree.written(node.entry())
    }

    fn text(&self, start: u32, end: u32) -> &'d str {
        self.document.text.get(start as usize..end as usize).unwrap_or_default()
    }

    fn line_start(&self, at: u32) -> u32 {
        memchr::memrchr2(b'\n', b'\r', self.text(0, at).as_bytes()).map_or(0, |line_break| line_break as u32 + 1)
    }

    fn line_end(&self, at: u32) -> u32 {
        let rest = &self.document.text.as_bytes()[at as usize..];
        at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) as u32
    }

    fn column(&self, at: u32) -> usize {
        if self.document.is_json { 0 } else { self.text(self.line_start(at), at).trim_start_matches('\u{feff}').len() }
    }

    fn indentation(&self, at: u32) -> &'d str {
        let line = self.text(self.line_start(at), at);
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
