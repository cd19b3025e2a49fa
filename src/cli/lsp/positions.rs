//! Between the protocol's positions, which count UTF-16 units from 0, and the engine's.

use crate::Location;
use lsp_types::{Position, Range, TextEdit};
use similar::DiffTag;

pub fn range_of(at: &Location) -> Range {
    Range::new(Position::new(at.line - 1, at.column - 1), Position::new(at.end_line - 1, at.end_column - 1))
}

/// Past the end of a line is its end.
pub fn byte_at(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let letters = text[start..].lines().next().unwrap_or_default().chars();
    let mut units = 0;
    let before = letters.take_while(|letter| {
        units += letter.len_utf16() as u32;
        units <= position.character
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

/// Whole lines, so that the editor keeps its marks in all others.
pub fn edits_between(old: &str, new: &str) -> Vec<TextEdit> {
    let diff = crate::cli::output::diff::by_lines(old, new);
    let start_of = |line: usize| match diff.old_slices().last() {
        Some(last) if line == diff.old_slices().len() && !last.ends_with('\n') => {
            Position::new(line as u32 - 1, last.encode_utf16().count() as u32)
        }
        _ => Position::new(line as u32, 0),
    };
    let changes = diff.ops().iter().map(similar::DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes
        .map(|(_, old, new)| {
            TextEdit::new(Range::new(start_of(old.start), start_of(old.end)), diff.new_slices()[new].concat())
        })
        .collect()
}
