//! Changes words inside a scalar's source, whose style, folds, escapes and header stay.
//!
//! Visible characters stand one for one in value and source. The white space between two of them is folded in many
//! ways, so such a gap is either kept or written anew, whole.

use super::hunks::{self, Hunk, Rewording};
use super::slot::{Role, Slot};
use super::source::{Splice, indentation, spliced};
use super::spelling::{self, Escapes, is_printable};
use crate::document::offsets::Cursor;
use crate::document::yaml::{WHITE_SPACE, block_indicators};
use crate::document::{Span, Style, yaml};

/// A scalar that stands in `slot`.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub style: Style,
    pub source: &'a str,
    pub value: &'a str,
    pub slot: &'a Slot,
    pub is_json: bool,
    pub line_break: &'a str,
}

impl Written<'_> {
    /// Its new source: in its own style, or else in double quotes with the same folds. `None` if it must be written anew.
    pub fn reworded(self, new: &Rewording, allows_block_text: bool) -> Option<String> {
        let narrowed = || hunks::narrowed(self.value, &new.text, &new.hunks);
        let in_own_style = || self.spliced(&new.text, &narrowed(), false).filter(|text| self.says(text, &new.text));
        let inside = match self.style {
            Style::DoubleQuoted if self.is_json => return self.spliced(&new.text, &narrowed(), false),
            Style::DoubleQuoted => return in_own_style(),
            Style::BlockText if allows_block_text || !new.text.trim().is_empty() => return self.in_block(new),
            Style::SingleQuoted => &self.source[1..self.source.len() - 1],
            Style::Plain | Style::PlainText => self.source,
            _ => return None,
        };
        let is_plain = self.style != Style::SingleQuoted;
        if is_plain && !self.is_folded() && new.text.contains('\n') {
            return None;
        }
        let may_keep_style = !is_plain || spelling::may_stay_plain(&new.text, self.slot.in_flow);
        may_keep_style.then(in_own_style).flatten().or_else(|| {
            let escaped = inside.replace('\\', "\\\\").replace('"', "\\\"");
            let source = format!("\"{}\"", if is_plain { escaped } else { escaped.replace("''", "'") });
            Written { style: Style::DoubleQuoted, source: &source, ..self }.reworded(new, allows_block_text)
        })
    }

    /// The line breaks at the end of the value are a matter of the header, and the rest is spliced.
    fn in_block(self, new: &Rewording) -> Option<String> {
        let [old_body, new_body] = [self.value, &new.text].map(|text| text.trim_end_matches('\n'));
        let [old_breaks, new_breaks] = [self.value.len() - old_body.len(), new.text.len() - new_body.len()];
        let blank_lines = |body: &str, breaks: usize| breaks.saturating_sub(usize::from(!body.is_empty()));
        let mut source = self.source;
        for _ in 0..blank_lines(old_body, old_breaks) {
            let last_line = source.rfind(['\n', '\r'])?;
            source = &source[..last_line - usize::from(source[..=last_line].ends_with("\r\n"))];
        }
        let is_inside = |hunk: &Hunk| hunk.old.end <= old_body.len() && hunk.new.end <= new_body.len();
        let hunks = match old_breaks == new_breaks && new.hunks.iter().all(is_inside) {
            true => hunks::narrowed(old_body, new_body, &new.hunks),
            false => hunks::narrowed(old_body, new_body, &[Hunk { old: 0..old_body.len(), new: 0..new_body.len() }]),
        };
        let new_blank_lines = blank_lines(new_body, new_breaks);
        let ending = match new_blank_lines == blank_lines(old_body, old_breaks) {
            true => self.source[source.len()..].to_owned(),
            false => self.line_break.repeat(new_blank_lines),
        };
        let header = self.header_for(&new.text, new_blank_lines > 0)?;
        // In a folded scalar, what a line break means depends on how the lines beside it start.
        [false, true].into_iter().find_map(|whole_lines| {
            let body = Written { source, value: old_body, ..self }.spliced(new_body, &hunks, whole_lines)?;
            let text = format!("{header}{}{ending}", &body[block_indicators(source).len()..]);
            self.says(&text, &new.text).then_some(text)
        })
    }

    fn header_for(self, text: &str, has_blank_lines: bool) -> Option<String> {
        let mut header = block_indicators(self.source).to_owned();
        if text.trim_start_matches('\n').starts_with([' ', '\t']) && !header.contains(|c: char| c.is_ascii_digit()) {
            let depth = self.block_column().checked_sub(self.slot.column)?;
            header.insert(1, char::from_digit(depth as u32, 10)?);
        }
        let sign = header.find(['+', '-']).map_or(header.len()..header.len(), |at| at..at + 1);
        match &header[sign.clone()] {
            _ if has_blank_lines => header.replace_range(sign, "+"),
            _ if text.is_empty() => {}
            _ if !text.ends_with('\n') => header.replace_range(sign, "-"),
            "-" => header.replace_range(sign, ""),
            _ => {}
        }
        Some(header)
    }

    /// Where the lines of a block scalar start.
    pub fn block_column(self) -> usize {
        let first_line = |text: &str| {
            let blank = &text[..text.find(|character| !WHITE_SPACE.contains(&character))?];
            Some(blank.len() - blank.rfind(['\n', '\r']).map_or(0, |at| at + 1))
        };
        let lines = &self.source[self.source.find(['\n', '\r']).unwrap_or(self.source.len())..];
        let depth = block_indicators(self.source).chars().find_map(|sign| sign.to_digit(10)).unwrap_or(2);
        match first_line(lines).zip(first_line(self.value)) {
            Some((in_source, in_value)) => in_source.saturating_sub(in_value),
            None => self.slot.column + depth as usize,
        }
    }

    fn spliced(self, new: &str, hunks: &[Hunk], whole_lines: bool) -> Option<String> {
        let (mut cursor, mut splices) = (Cursor::new(self.style, self.value, self.source), Vec::new());
        let (new_line, escapes) = (self.new_line(), Escapes::like(self.source, self.value, self.is_json));
        for mut hunk in hunks::widened(self.value, hunks, whole_lines) {
            let [first_gap, last_gap] = if whole_lines { [None; 2] } else { kept_gaps(self.value, new, &hunk) };
            let start = match first_gap {
                Some(_) => cursor.start_after(hunk.old.start)?,
                None => cursor.end_before(hunk.old.start)?,
            };
            let end = match last_gap {
                Some(_) => cursor.end_before(hunk.old.end)?,
                None => cursor.start_after(hunk.old.end)?,
            };
            hunk.new = hunk.new.start + first_gap.unwrap_or(0)..hunk.new.end - last_gap.unwrap_or(0);
            let text = match self.style {
                Style::DoubleQuoted => escapes.escaped(&new[hunk.new]),
                Style::BlockText => self.block_lines(new, &hunk, first_gap.is_none(), new_line.as_deref()?)?,
                _ => self.folded_lines(&new[hunk.new], new_line.as_deref())?,
            };
            splices.push(Splice { span: Span::new(start, end), text });
        }
        spliced(self.source, Span::new(0, self.source.len()), splices)
    }

    fn is_folded(self) -> bool {
        self.source.contains(['\n', '\r'])
    }

    /// A line break and the indentation after it. A scalar on one line gets no more.
    fn new_line(self) -> Option<String> {
        let column = match self.style {
            Style::BlockText => self.block_column(),
            _ => indentation(&self.source[self.source.rfind(['\n', '\r'])? + 1..]).len().max(self.slot.column + 1),
        };
        Some(format!("{}{:column$}", self.line_break, ""))
    }

    /// Without escapes, a line break is written as an empty line.
    fn folded_lines(self, text: &str, new_line: Option<&str>) -> Option<String> {
        let mut written = String::new();
        for (at, character) in text.char_indices() {
            match character {
                '\n' if text[at + 1..].starts_with('\n') => written.push_str(self.line_break),
                '\n' => written.extend([self.line_break, new_line?]),
                '\'' if self.style == Style::SingleQuoted => written.push_str("''"),
                _ => written.push(Some(character).filter(|&character| is_printable(character))?),
            }
        }
        Some(written)
    }

    /// `has_first_gap` is false if the hunk's source starts at a visible character.
    fn block_lines(self, body: &str, hunk: &Hunk, has_first_gap: bool, new_line: &str) -> Option<String> {
        let break_before = |rest: &str| if rest.starts_with('\n') { self.line_break } else { new_line };
        let folds = |line: &str| self.source.starts_with('>') && !line.starts_with([' ', '\t']);
        let follows_header = has_first_gap && hunk.new.start == 0 && !body.is_empty();
        let mut written = String::from(if follows_header { break_before(body) } else { "" });
        for (at, character) in body[hunk.new.clone()].char_indices() {
            let (before, after) = (&body[..hunk.new.start + at], &body[hunk.new.start + at + character.len_utf8()..]);
            if character != '\n' {
                written.push(Some(character).filter(|&character| character == '\t' || is_printable(character))?);
                continue;
            }
            let line = before.rsplit('\n').next().unwrap_or_default();
            if !line.is_empty() && folds(line) && folds(after.trim_start_matches('\n')) {
                written.push_str(self.line_break);
            }
            written.push_str(break_before(after));
        }
        Some(written)
    }

    /// Whether a source in this slot has that value.
    fn says(self, source: &str, text: &str) -> bool {
        let (column, is_key) = (self.slot.column, self.slot.role == Role::Key);
        let sample = match (self.slot.in_flow, is_key) {
            (true, true) => format!("{{{source}: 0}}"),
            (true, false) => format!("[{source}]"),
            (false, true) => format!("{:column$}{source}: 0", ""),
            (false, false) => format!("{:column$}k: {source}{}", "", self.line_break),
        };
        yaml::parse(&sample).is_ok_and(|tree| {
            let children = tree.entries.get(tree.entries[tree.root.0 as usize].content.range()).unwrap_or_default();
            let scalar = if is_key { children.first() } else { children.last() };
            scalar
                .is_some_and(|scalar| &sample[scalar.span.range()] == source && tree.value(&sample, scalar, 0) == text)
        })
    }
}

/// The lengths of the gaps at the start and at the end of a widened hunk, for those that stay as they are.
fn kept_gaps(old: &str, new: &str, hunk: &Hunk) -> [Option<usize>; 2] {
    let sides = [(old, hunk.old.clone()), (new, hunk.new.clone())];
    // Each gap with whether it is at an end of the text, where it is written otherwise.
    let [old_first, new_first] = sides.clone().map(|(text, range)| {
        let gap = &text[range.start..range.end - text[range.clone()].trim_start_matches(WHITE_SPACE).len()];
        (gap, range.start + gap.len() == text.len())
    });
    let [old_last, new_last] = sides.map(|(text, range)| {
        let start = range.start + text[range.clone()].trim_end_matches(WHITE_SPACE).len();
        (&text[start..range.end], start == 0)
    });
    let first = (old_first == new_first).then_some(old_first.0.len());
    let is_same_gap = first.is_some_and(|length| length == hunk.old.len() || length == hunk.new.len());
    [first, (old_last == new_last && !is_same_gap).then_some(old_last.0.len())]
}
