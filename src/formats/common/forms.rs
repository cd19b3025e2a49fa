//! Forms from tables of fields.

use super::fields::{Expects, Field};
use crate::formats::forms::{Control, FieldInfo, KindInfo};

/// A kind's name, summary, fields and blank step. In the fields `!` marks the required, and `;` starts the advanced.
pub type Form = (&'static str, &'static str, &'static str, &'static str);

/// `common` are the fields that every kind has, and `table_of` gives a kind's fields.
pub fn describe_all(forms: &[Form], common: &str, table_of: fn(&str) -> &'static [Field]) -> Vec<KindInfo> {
    let describe = |&(name, summary, own, blank): &Form| {
        let table = table_of(name);
        let [own, common] = [own, common].map(|keys| keys.split_once(';').unwrap_or((keys, "")));
        let groups = [(own.0, false), (common.0, false), (own.1, true), (common.1, true)];
        let keys =
            groups.into_iter().flat_map(|(keys, advanced)| keys.split_whitespace().map(move |key| (key, advanced)));
        let field = |(key, advanced): (&str, bool)| {
            let field = table.iter().find(|field| field.key == key.trim_end_matches('!'))?;
            let choices = if let Expects::OneOf(choices) = field.expects { choices } else { &[] };
            Some(FieldInfo {
                key: field.key.to_owned(),
                label: crate::base::text::capitalized(field.label),
                control: control(field),
                required: key.ends_with('!'),
                advanced,
                choices: choices.iter().map(|&choice| choice.to_owned()).collect(),
            })
        };
        let blank = crate::host::parse_value("a blank step", blank).unwrap_or_default();
        KindInfo { name: name.to_owned(), summary: summary.to_owned(), fields: keys.filter_map(field).collect(), blank }
    };
    forms.iter().map(describe).collect()
}

fn control(field: &Field) -> Control {
    match (field.key, field.expects) {
        ("instructions" | "purpose" | "goal" | "expected_result" | "prompt" | "value", Expects::Text) => {
            Control::Template
        }
        ("when" | "over" | "condition" | "items", _) => Control::Expression,
        (_, Expects::OneOf(_)) => Control::Choice,
        (_, Expects::Texts) => Control::List,
        (_, Expects::Text) | ("until" | "accumulate", _) => Control::Text,
        (_, Expects::Where(_, ["boolean"], _)) => Control::Boolean,
        (_, Expects::Where(_, ["number" | "integer"], _)) => Control::Number,
        _ => Control::Json,
    }
}
