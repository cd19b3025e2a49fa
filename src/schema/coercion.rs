//! Lenient coercion of a value to a declared type, as blocks do it for inputs and defaults.

use serde_json::Value;

use super::Kinds;
use crate::base::value::{MAX_SAFE_INTEGER, number, spelled_boolean, spelled_number, text_of};
use crate::document::Document;

/// `None` if the value cannot be taken as that type.
pub fn coerce(value: &Value, wanted: Kinds) -> Option<Value> {
    if wanted.contains(Kinds::of(value)) {
        return Some(value.clone());
    }
    let text = value.as_str().map(str::trim);
    match (wanted, value) {
        (Kinds::STRING, Value::Number(_) | Value::Bool(_)) => Some(text_of(value).into()),
        (Kinds::NUMBER, _) => spelled_number(text?).map(number),
        (Kinds::INTEGER, _) => {
            let digits = text.filter(|text| !text.contains(['.', 'e', 'E']))?;
            spelled_number(digits).filter(|whole| whole.abs() <= MAX_SAFE_INTEGER).map(number)
        }
        (Kinds::BOOLEAN, Value::Number(_)) => spelled_boolean(&text_of(value)).map(Value::Bool),
        // Single letters are too easily something else.
        (Kinds::BOOLEAN, _) => {
            spelled_boolean(text.filter(|text| text.len() > 1 || text.starts_with(['0', '1']))?).map(Value::Bool)
        }
        (Kinds::OBJECT | Kinds::ARRAY, _) => {
            let document = Document::parse(text?.to_owned()).ok().filter(Document::is_json)?;
            Some(document.root().to_value()).filter(|parsed| Kinds::of(parsed) == wanted)
        }
        _ => None,
    }
}
