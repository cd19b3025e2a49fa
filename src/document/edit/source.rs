//! The old text as lines, and splices of it.

use std::cell::OnceCell;

use crate::document::yaml::outside_comments;
use crate::document::{Document, Span};

#[derive(Clone, Debug)]
pub(super) struct Splice {
    pub span: Span,
    pub text: String,
}

/// A part of the text with the splices made. `None` if they overlap or lie outside it.
pub(super) fn spliced(text: &str, part: Span, mut splices: Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|splice| splice.span);
    let growth: usize = splices.iter().map(|splice| splice.text.len()).sum();
    let (mut edited, mut at) = (String::with_capacity(part.range().len() + growth), part.start as usize);
    for splice in splices {
        edited.push_str(text.get(at..splice.span.start as usize)?);
        edited.push_str(&splice.text);
        at = splice.span.end as usize;
    }
    edited.push_str(text.get(at..part.end as usize)?);
    Some(edited)
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Takes up to `old` bytes of indentation from each line but the first, and gives it `new`. Empty lines stay empty.
pub(super) fn reindented(text: &str, old: usize, new: &str) -> String {
    if old == new.len() {
        return text.to_owned();
    }
    let mut lines = text.split_inclusive(['\n', '\r']);
    let mut moved = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let own = &line[indentation(line).len().min(old)..];
        moved.extend([if own.is_empty() || own.starts_with(['\n', '\r']) { "" } else { new }, own]);
    }
    moved
}

pub(super) struct Source<'d> {
    pub document: &'d Document,
    line_break: OnceCell<&'static str>,
}

impl<'d> Source<'d> {
    pub fn new(document: &'d Document) -> Self {
        Self { document, line_break: OnceCell::new() }
    }

    pub fn text(&self, start: u32, end: u32) -> &'d str {
        self.document.text.get(start as usize..end as usize).unwrap_or_default()
    }

    pub fn of(&self, span: Span) -> &'d str {
        self.text(span.start, span.end)
    }

    pub fn from(&self, at: u32) -> &'d str {
        self.document.text.get(at as usize..).unwrap_or_default()
    }

    /// New lines end as the document's first does.
    pub fn line_break(&self) -> &'static str {
        self.line_break.get_or_init(|| match self.from(self.line_end(0)).as_bytes() {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        })
    }

    pub fn new_line(&self, column: usize) -> String {
        format!("{}{:column$}", self.line_break(), "")
    }

    pub fn line_start(&self, at: u32) -> u32 {
        let after_mark = self.document.text.len() - self.document.text.trim_start_matches('\u{feff}').len();
        memchr::memrchr2(b'\n', b'\r', self.text(0, at).as_bytes()).map_or(after_mark, |end| end + 1) as u32
    }

    pub fn line_end(&self, at: u32) -> u32 {
        let rest = self.from(at).as_bytes();
        at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) as u32
    }

    /// The end of the line before the one that holds this byte.
    pub fn previous_line_end(&self, at: u32) -> u32 {
        let start = self.line_start(at);
        start.saturating_sub(if self.text(0, start).ends_with("\r\n") { 2 } else { 1 })
    }

    /// Given the end of a line, the next one without its break.
    pub fn next_line(&self, line_end: u32) -> Option<Span> {
        let rest = Some(self.from(line_end)).filter(|rest| !rest.is_empty())?;
        let start = line_end + if rest.starts_with("\r\n") { 2 } else { 1 };
        Some(Span { start, end: self.line_end(start) })
    }

    pub fn column(&self, at: u32) -> usize {
        at.saturating_sub(self.line_start(at)) as usize
    }

    pub fn opens_line(&self, at: u32) -> bool {
        let before = self.text(0, at).trim_end_matches([' ', '\t']);
        before.ends_with(['\n', '\r']) || before.trim_start_matches('\u{feff}').is_empty()
    }

    /// Whether only a comment, if anything, follows on the line.
    pub fn closes_line(&self, at: u32) -> bool {
        let rest = self.from(at).trim_start_matches([' ', '\t']);
        rest.is_empty() || rest.starts_with(['#', '\n', '\r'])
    }

    /// The first byte from here on that is no space, no part of a comment and none of `skipped`.
    pub fn next_sign(&self, at: u32, skipped: &[u8]) -> u32 {
        let is_sign = |(_, byte): &(usize, u8)| !byte.is_ascii_whitespace() && !skipped.contains(byte);
        at + outside_comments(self.from(at)).find(is_sign).map_or(self.from(at).len(), |(length, _)| length) as u32
    }

    /// Past the comma that follows on the same line, if one does.
    pub fn past_comma(&self, end: u32) -> u32 {
        let spaces = indentation(self.from(end)).len() as u32;
        if self.from(end + spaces).starts_with(',') { end + spaces + 1 } else { end }
    }

    /// Where the lines of a block member end, with the comments after it that are indented further than it is.
    pub fn end_of_lines(&self, end: u32, column: usize) -> u32 {
        let lines = std::iter::successors(self.next_line(self.line_end(end)), |line| self.next_line(line.end));
        let written = lines.filter(|&line| !self.of(line).trim().is_empty());
        let inner = written.take_while(|&line| indentation(self.of(line)).len() > column);
        inner.last().map_or(self.line_end(end), |line| line.end)
    }

    /// JSON with no space after its colons.
    pub fn is_compact(&self) -> bool {
        let first = self.document.root().pair(0);
        self.document.is_json && first.is_some_and(|(key, value)| value.span().start == key.span().end + 1)
    }

    /// What JSON is indented by at each level.
    pub fn json_unit(&self) -> &'d str {
        let first = self.document.root().children().next();
        first.map_or("  ", |first| indentation(self.from(self.line_start(first.span().start))))
    }
}
