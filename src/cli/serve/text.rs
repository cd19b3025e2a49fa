//! A JSON string as text, the way that a JavaScript string reaches the wasm.

use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

/// How each half of a surrogate pair starts, when it is encoded as if it were a character.
const SURROGATE_LEAD: u8 = 0xed;

pub fn is_text(raw: &RawValue) -> bool {
    raw.get().starts_with('"')
}

/// `None` if it is no string. Half a surrogate pair, which is left where text was cut short, becomes one U+FFFD.
pub fn text_of(raw: &RawValue) -> Option<String> {
    serde_json::Deserializer::from_str(raw.get()).deserialize_bytes(Lossy).ok()
}

struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().starts_with(&[SURROGATE_LEAD]).then_some(char::REPLACEMENT_CHARACTER));
        }
        Ok(text)
    }
}
