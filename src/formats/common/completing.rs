//! Completing a dotted path: finding the one that is being typed, and spelling a name for it.

use crate::base::text::is_word_character;
use crate::formats::editor::{Probe, Spelling};

/// A path that is being typed.
pub struct TypedPath<'t> {
    /// The text before it.
    pub before: &'t str,
    /// Empty, or up to its last dot.
    pub stem: &'t str,
    pub word: (usize, usize),
}

/// `name_signs` may stand in a name beside its letters.
pub fn typed_path<'t>(text: &'t str, at: usize, name_signs: &str) -> Option<TypedPath<'t>> {
    let is_name = |c: char| is_word_character(c) || name_signs.contains(c);
    let start = text[..at].trim_end_matches(|c| is_name(c) || ".[]'\"".contains(c)).len();
    let start = at - text[start..at].trim_start_matches('[').len();
    let (first, end) = Probe::word_at(text, at, is_name);
    let word = (first.max(start), end);
    let stem = Some(&text[start..word.0]).filter(|stem| stem.is_empty() || stem.ends_with('.'))?;
    Some(TypedPath { before: &text[..start], stem, word })
}

/// For paths with no way to quote a name.
pub fn spell_bare(name: &str) -> Spelling {
    let is_odd = name.contains(['.', '[', ']', '{', '}', ':', '!', '\'', '"', '\\', '\n'])
        || name.trim() != name
        || name.bytes().all(|byte| byte.is_ascii_digit());
    if is_odd { Spelling::Impossible } else { Spelling::AsItIs }
}
