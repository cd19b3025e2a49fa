//! A right value for a field, to show in a message.

use super::fields::{Field, Holds, Presence};

/// As `key: value`, in YAML's flow style.
pub fn of_field(field: &Field) -> String {
    let value = match (field.example, field.presence) {
        (Some(example), _) => example.to_owned(),
        (None, Presence::RequiredAs(json)) if matches!(field.holds, Holds::By(_)) => json.to_owned(),
        (None, _) => of_value(field.holds),
    };
    format!("{}: {value}", field.key)
}

pub fn of_value(holds: Holds) -> String {
    match holds {
        Holds::Anything | Holds::Text | Holds::Template(_) | Holds::Templates(_) | Holds::By(_) | Holds::Unfit(_) => {
            "'…'".to_owned()
        }
        Holds::Flag => "false".to_owned(),
        Holds::Whole => "10".to_owned(),
        Holds::Choice(choices) => format!("'{}'", choices[0]),
        Holds::Selector(_) => "['<node id>', <variable>]".to_owned(),
        Holds::List(item) => format!("[{}]", of_value(*item)),
        Holds::Named(Holds::By(_)) => "{<name>: {type: constant, value: '…'}}".to_owned(),
        Holds::Named(each) => format!("{{<name>: {}}}", of_value(*each)),
        Holds::Map(fields) => {
            let is_shown =
                |&(place, field): &(usize, &Field)| place == 0 || field.is_required() || field.example.is_some();
            let shown: Vec<_> = fields.iter().enumerate().filter(is_shown).map(|(_, field)| of_field(field)).collect();
            format!("{{{}}}", shown.join(", "))
        }
    }
}
