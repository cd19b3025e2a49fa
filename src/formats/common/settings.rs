//! Form fields for a node whose settings only the file itself lists.

use crate::base::text::capitalized;
use crate::document::{Node, Scalar, Shape};
use crate::formats::forms::{Control, FieldInfo};

/// For the value at a pointer below the step. What it holds now decides the control.
pub fn field(pointer: &str, label: &str, value: Option<Node>) -> FieldInfo {
    let control = match value.map(Node::shape) {
        _ if value.is_none_or(|value| value.is_text() || value.is_null()) => Control::Template,
        Some(Shape::Scalar(Scalar::Boolean(_))) => Control::Boolean,
        Some(Shape::Scalar(_)) => Control::Number,
        _ => Control::Json,
    };
    let key = pointer.trim_start_matches('/').to_owned();
    FieldInfo { key, label: label.to_owned(), control, required: false, advanced: false, choices: Vec::new() }
}

pub fn field_at(step: Node, value: Node, label: &str) -> FieldInfo {
    field(&value.pointer()[step.pointer().len()..], label, Some(value))
}

/// One for each key of the mapping that the step has under `key`.
pub fn all_under(step: Node, key: &str) -> Vec<FieldInfo> {
    let pairs = step.get(key).into_iter().flat_map(Node::pairs);
    pairs.map(|(name, value)| field_at(step, value, &in_words(name.spelling()))).collect()
}

/// "System message", for `systemMessage` or `system_message`.
pub fn in_words(key: &str) -> String {
    let mut words = String::new();
    for (letter, before) in key.chars().zip([' '].into_iter().chain(key.chars())) {
        match letter {
            '_' => words.push(' '),
            _ if letter.is_uppercase() && before.is_lowercase() => {
                words.extend([' '].into_iter().chain(letter.to_lowercase()))
            }
            _ => words.push(letter),
        }
    }
    capitalized(words.trim())
}

impl FieldInfo {
    /// A text that must be one of these, if there are any.
    pub(crate) fn choosing<'d>(self, choices: impl Iterator<Item = Node<'d>>) -> Self {
        let choices: Vec<_> = choices.filter_map(Node::as_str).map(str::to_owned).collect();
        if choices.is_empty() || self.control != Control::Template {
            self
        } else {
            Self { control: Control::Choice, choices, ..self }
        }
    }
}
