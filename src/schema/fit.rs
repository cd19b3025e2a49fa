//! Whether a value that is known before the run can satisfy a schema.

use serde_json::Value;

use super::{Kinds, Merged, Schema, Wanted};
use crate::value::{number, same, spelled_boolean, spelled_number};

/// Alternatives tried for one value. Past this it is left to the run.
const BUDGET: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// Text that spells a number or boolean is one, and nothing inside a list or object is checked.
    Coercing,
    Exact,
}

impl Schema {
    /// What the schema wants instead, if the value cannot fit: "a number of at most 10".
    pub fn misfit(&self, value: &Value, leniency: Leniency) -> Option<String> {
        Fit { leniency, budget: BUDGET }.schema(self, value).err()
    }
}

struct Fit {
    leniency: Leniency,
    budget: usize,
}

impl Fit {
    fn schema(&mut self, schema: &Schema, value: &Value) -> Result<(), String> {
        let mut wanted = Vec::new();
        for merged in schema.alternatives(if value.is_object() { Wanted::All } else { Wanted::First(0) }) {
            self.budget = self.budget.saturating_sub(1);
            let coerced = (self.leniency == Leniency::Coercing).then(|| coerce(value, merged.kinds())).flatten();
            match self.alternative(&merged, coerced.as_ref().unwrap_or(value)) {
                Err(instead) if self.budget > 0 => wanted.push(instead),
                _ => return Ok(()),
            }
        }
        wanted.dedup();
        wanted.truncate(3);
        Err(wanted.join(" or "))
    }

    fn alternative(&mut self, merged: &Merged, value: &Value) -> Result<(), String> {
        if self.budget == 0 {
            return Ok(());
        }
        if let Some(constants) = merged.constants.filter(|all| !all.iter().any(|constant| same(constant, value))) {
            let spelled: Vec<_> =
                constants.iter().take(128).map(|c| c.as_str().map_or(c.to_string(), str::to_owned)).collect();
            return Err(crate::text::listed(spelled.iter().map(String::as_str), "or"));
        }
        if !merged.kinds().contains(Kinds::of(value)) {
            return Err(merged.kinds().describe());
        }
        match (value, value.as_f64(), merged.minimum, merged.maximum) {
            (_, Some(given), Some(least), _) if given < least => Err(format!("a number of at least {}", number(least))),
            (_, Some(given), _, Some(most)) if given > most => Err(format!("a number of at most {}", number(most))),
            _ if self.leniency == Leniency::Coercing => Ok(()),
            (Value::Object(fields), ..) => {
                if let Some(absent) = merged.required.iter().find(|name| !fields.contains_key(**name)) {
                    return Err(format!("an object with {}", crate::text::quoted(absent)));
                }
                merged.properties.iter().try_for_each(|(name, schema)| {
                    let inside = |wanted| format!("an object whose {} is {wanted}", crate::text::quoted(name));
                    fields.get(*name).map_or(Ok(()), |field| self.schema(schema, field).map_err(inside))
                })
            }
            (Value::Array(items), ..) => items.iter().skip(merged.prefix_items.len()).try_for_each(|item| {
                let inside = |wanted| format!("a list in which each item is {wanted}");
                merged.items.as_ref().map_or(Ok(()), |schema| self.schema(schema, item).map_err(inside))
            }),
            _ => Ok(()),
        }
    }
}

fn coerce(value: &Value, wanted: Kinds) -> Option<Value> {
    if wanted.contains(Kinds::of(value)) {
        return None;
    }
    let spelling = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let as_number = spelled_number(&spelling).filter(|_| wanted.contains(Kinds::INTEGER)).map(number);
    as_number.or(spelled_boolean(&spelling).filter(|_| wanted.contains(Kinds::BOOLEAN)).map(Value::Bool))
}
