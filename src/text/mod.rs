//! Helpers on plain text, shared by every layer.

pub mod secrets;
mod spelling;

pub use spelling::{is_near, nearest, slip_for};

const EXCERPT_CHARACTERS: usize = 60;

/// A user's text made fit for a message: secrets masked, on one line, and short.
pub fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT_CHARACTERS)
}

pub fn shortened(text: &str, characters: usize) -> String {
    // Masked before it is cut, since half a secret is no longer recognised.
    let masked = secrets::mask(&text[..text.floor_char_boundary(characters * 4 + 512)]);
    let mut visible = masked.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut kept: String = visible.by_ref().take(characters).collect();
    if visible.next().is_some() {
        kept.push('…');
    }
    kept
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// `"a"`, `"a" and "b"`, `"a", "b" and 3 more`.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter();
    let mut parts: Vec<String> = names.by_ref().take(SHOWN).map(quoted).collect();
    let more = names.count();
    let last = if more > 0 { format!("{more} more") } else { parts.pop().unwrap_or_default() };
    if parts.is_empty() { last } else { format!("{} {conjunction} {last}", parts.join(", ")) }
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

pub fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}

/// Combining marks count, so that words of Indic scripts and decomposed accents stay whole.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character, '_' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{981}'..='\u{e4e}')
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && text.chars().all(is_word_character)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty())
}
