//! Helpers on plain text, shared by every layer.

mod name_list;
pub mod pattern;
pub mod secrets;
mod spelling;

pub use name_list::NameList;
pub use spelling::{folded, is_near, nearest, slip_for};

const EXCERPT_CHARACTERS: usize = 60;

/// A user's text made fit for a message: secrets masked, on one line, and short.
pub fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT_CHARACTERS)
}

#[cold]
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

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cold]
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// `"a"`, `"a" and "b"`, `"a", "b" and 3 more`.
#[cold]
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    const SHOWN: usize = 12;
    const COUNTED: usize = 100;
    // A choice is offered once.
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names = names.into_iter().filter(|name| conjunction != "or" || seen.insert(*name));
    let mut parts: Vec<String> = names.by_ref().take(SHOWN).map(quoted).collect();
    let last = match names.take(COUNTED).count() {
        0 => parts.pop().unwrap_or_default(),
        COUNTED => "many more".to_owned(),
        more => format!("{more} more"),
    };
    if parts.is_empty() { last } else { format!("{} {conjunction} {last}", parts.join(", ")) }
}

/// In lower case, and without white space.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

#[inline(always)]
pub fn is_blank(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && text.trim_start().is_empty()
}

/// `str::trim`, without decoding the usual text that needs none.
pub fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim(),
    }
}

/// `==` for keys and keywords. Most differ in length or first letter, which is cheaper to see than a call.
#[inline(always)]
pub fn same_word(one: &str, other: &str) -> bool {
    same_bytes(one.as_bytes(), other.as_bytes())
}

#[inline(always)]
pub fn same_bytes(one: &[u8], other: &[u8]) -> bool {
    // In wasm `==` is a call that goes byte by byte, and most words are short enough for two overlapping loads.
    match one.len() {
        length if length != other.len() => false,
        0 => true,
        1..4 => one[0] == other[0] && one.last() == other.last() && one[one.len() / 2] == other[one.len() / 2],
        4..=8 => one.first_chunk::<4>() == other.first_chunk() && one.last_chunk::<4>() == other.last_chunk(),
        _ => one[0] == other[0] && one == other,
    }
}

/// An ASCII letter or digit, or `_`.
#[inline(always)]
pub fn is_word_byte(byte: u8) -> bool {
    // One look into a table is quicker than the comparisons.
    static ARE_IN_WORDS: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    ARE_IN_WORDS[usize::from(byte)]
}

/// The bytes of the word that the text starts with.
pub fn word_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() && is_word_byte(bytes[at]) {
        at += 1;
    }
    if at == bytes.len() || bytes[at].is_ascii() {
        at
    } else {
        text.find(|c| !is_word_character(c)).unwrap_or(text.len())
    }
}

/// Combining marks count, so that words of Indic scripts and decomposed accents stay whole.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character, '_' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{981}'..='\u{e4e}')
}

pub fn is_identifier(text: &str) -> bool {
    let starts_well = match text.as_bytes().first() {
        Some(first) if first.is_ascii() => !first.is_ascii_digit(),
        _ => text.starts_with(char::is_alphabetic),
    };
    starts_well && word_length(text) == text.len()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty())
}

/// Where an offset in UTF-16 units falls, unless that is inside a character or past the end.
pub fn byte_offset(text: &str, units: u32) -> Option<usize> {
    if text.as_bytes().get(..units as usize).is_some_and(<[u8]>::is_ascii) {
        return Some(units as usize);
    }
    let mut passed = 0;
    for (at, character) in text.char_indices() {
        if passed >= units as usize {
            return (passed == units as usize).then_some(at);
        }
        passed += character.len_utf16();
    }
    (passed == units as usize).then_some(text.len())
}
