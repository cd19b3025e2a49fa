//! From a report's location (lines and UTF-16 columns), or a claim's span, to the text that shows it.

use std::ops::Range;

use crate::Location;
use crate::claims::ClaimSpan;
use crate::workspace::encoding::with_line_feeds;

use crate::cli::output::terminal::visible;

/// Columns kept on each side of the span: more than the renderer shows, so that it still marks the cut. Handing it
/// the whole of a minified file for each issue would take quadratic time.
const MARGIN: usize = 300;

/// A document's lines, safe to print, in the UTF-16 units that a report counts.
pub struct Lines(Vec<Vec<u16>>);

pub struct Excerpt {
    pub first_line: usize,
    pub text: String,
    /// The bytes of `text` to underline.
    pub span: Range<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let text = with_line_feeds(text.strip_prefix('\u{feff}').unwrap_or(text));
        Self(text.split('\n').map(printable_units).collect())
    }

    pub fn excerpt(&self, location: &Location) -> Option<Excerpt> {
        let first_line = location.line as usize;
        let lines = self.0.get(first_line.checked_sub(1)?..location.end_line as usize)?;
        let (before, first_rest) = lines.first()?.split_at_checked((location.column as usize).checked_sub(1)?)?;
        let (last_start, after) = lines.last()?.split_at_checked((location.end_column as usize).checked_sub(1)?)?;
        let marked = match lines {
            [_, middle @ .., _] => {
                let parts = [first_rest].into_iter().chain(middle.iter().map(Vec::as_slice)).chain([last_start]);
                parts.map(String::from_utf16_lossy).collect::<Vec<_>>().join("\n")
            }
            _ => String::from_utf16_lossy(last_start.get(before.len()..)?),
        };
        let before = String::from_utf16_lossy(&before[before.len().saturating_sub(MARGIN)..]);
        let after = String::from_utf16_lossy(&after[..after.len().min(MARGIN)]);
        // A span that ends in the next line's indentation would drag that line in.
        let span = before.len()..before.len() + marked.trim_end().len();
        Some(Excerpt { first_line, text: before + &marked + &after, span })
    }
}

/// A claim, with the place of each line feed.
pub struct ClaimLines<'a> {
    text: &'a str,
    breaks: Vec<usize>,
}

impl<'a> ClaimLines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, breaks: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub fn excerpt(&self, ClaimSpan { start, end }: ClaimSpan) -> Option<Excerpt> {
        let marked = self.text.get(start..end)?;
        let before = &self.text[self.text.floor_char_boundary(start.saturating_sub(MARGIN))..start];
        let after = &self.text[end..self.text.floor_char_boundary(end + MARGIN)];
        let before = printable_line(before.rsplit('\n').next()?);
        let marked = marked.lines().map(printable_line).collect::<Vec<_>>().join("\n");
        let after = printable_line(after.lines().next().unwrap_or_default());
        let (first_line, span) =
            (self.breaks.partition_point(|&at| at < start) + 1, before.len()..before.len() + marked.len());
        Some(Excerpt { first_line, text: before + &marked + &after, span })
    }
}

fn printable_units(line: &str) -> Vec<u16> {
    printable_line(line).encode_utf16().collect()
}

fn printable_line(line: &str) -> String {
    // The renderer lays tabs out itself.
    line.chars().map(|c| if c == '\t' { c } else { visible(c) }).collect()
}
