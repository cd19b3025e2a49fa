//! Sets of JSON types.

use serde_json::Value;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kinds: u8 {
        const NULL = 1;
        const BOOLEAN = 2;
        const INTEGER = 4;
        /// Holds `INTEGER`, so that the two always overlap.
        const NUMBER = 4 | 8;
        const STRING = 16;
        const ARRAY = 32;
        const OBJECT = 64;
    }
}

const NAMES: [(Kinds, &str, &str); 7] = [
    (Kinds::STRING, "string", "text"),
    (Kinds::NUMBER, "number", "a number"),
    (Kinds::INTEGER, "integer", "a whole number"),
    (Kinds::BOOLEAN, "boolean", "a yes-or-no value"),
    (Kinds::ARRAY, "array", "a list"),
    (Kinds::OBJECT, "object", "an object"),
    (Kinds::NULL, "null", "nothing"),
];

impl Kinds {
    /// By its name in JSON Schema.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known, _)| *known == name).map(|(kinds, ..)| *kinds)
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(number) if number.as_f64().is_some_and(|n| n.fract() == 0.0) => Self::INTEGER,
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    /// With what a lenient tool takes these for: text that spells a number or a flag, and a flag as 0 or 1.
    pub fn coerced(self) -> Self {
        let spelled = Self::NUMBER | Self::BOOLEAN;
        if self.intersects(spelled | Self::STRING) { self | spelled } else { self }
    }

    /// For a message: "text or a list".
    pub fn describe(self) -> String {
        let words: Vec<_> = self.members().map(|(.., words)| words).collect();
        if words.is_empty() { "no value at all".to_owned() } else { words.join(" or ") }
    }

    /// In JSON Schema's words: `string | array`.
    pub fn spell(self) -> String {
        self.members().map(|(_, name, _)| name).collect::<Vec<_>>().join(" | ")
    }

    fn members(self) -> impl Iterator<Item = (Kinds, &'static str, &'static str)> {
        let covered = move |kinds| kinds == Self::INTEGER && self.contains(Self::NUMBER);
        NAMES.into_iter().filter(move |&(kinds, ..)| self.contains(kinds) && !covered(kinds))
    }
}
