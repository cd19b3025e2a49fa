//! Finding and masking credentials. One is known in two ways:
//!
//! - by its shape, such as `sk-…`, wherever it stands (`shapes.rs`). Only this raises an issue;
//! - by its name (`names.rs`), be that a key of the data or a word before `:` or `=` in a text (`assignments.rs`).
//!
//! Two readers use both. `report::Credentials` masks what is printed about a workflow, where a needless mask costs
//! little, so a name may be misspelled. [`Masker`] masks what a run records, where it loses data, so a name must be
//! exact.

mod assignments;
mod names;
mod placeholders;
#[cfg(feature = "runtime")]
mod records;
mod shapes;

use std::borrow::Cow;
use std::ops::Range;

pub use assignments::assignments;
pub use names::resembles_credential_name;
pub use placeholders::is_placeholder;
#[cfg(feature = "runtime")]
pub use records::{Masker, gather, is_credential, starred};
pub use shapes::{Secret, find, may_hold_secret};

/// Stars out what has the shape of a credential.
pub fn mask(text: &str) -> Cow<'_, str> {
    mask_also(text, Vec::new())
}

/// Stars out the ranges as well, keeping every line and UTF-16 column where it was.
pub fn mask_also(text: &str, mut ranges: Vec<Range<usize>>) -> Cow<'_, str> {
    ranges.extend(find(text).into_iter().map(|secret| secret.range));
    if ranges.is_empty() {
        return Cow::Borrowed(text);
    }
    ranges.sort_unstable_by_key(|range| range.start);
    let mut ranges = ranges.into_iter().peekable();
    let mut masked = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        while ranges.next_if(|range| range.end <= at).is_some() {}
        if ranges.peek().is_some_and(|range| range.start <= at) && !matches!(character, '\n' | '\r') {
            masked.push_str(&"**"[..character.len_utf16()]);
        } else {
            masked.push(character);
        }
    }
    Cow::Owned(masked)
}
