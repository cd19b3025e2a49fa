//! Whether a value that is known before the run can satisfy a schema.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Kinds, Merged, Others, Schema, Wanted};
use crate::base::value::{number, spelled_boolean, spelled_number};

/// Alternatives tried for one value. Past this it is left to the run.
const BUDGET: usize = 100_000;
const SPELLED_CONSTANTS: usize = 128;
/// The alternatives that a message names.
const NAMED_ALTERNATIVES: usize = 3;
/// Nested alternatives would otherwise make it exponentially long.
const MESSAGE_CHARACTERS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// Text that spells a number or boolean is one, and nothing inside a list or object is checked.
    Coercing,
    Exact,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    Fits,
    /// What the schema wants instead: "a number of at most 10".
    Wants(String),
    /// Past the budget.
    Unexplored,
}

impl Schema {
    pub fn fit(&self, value: &Value, leniency: Leniency) -> Fit {
        let mut trial = Trial { leniency, budget: BUDGET, answers: FxHashMap::default() };
        match trial.schema(self, value) {
            Err(wanted) => Fit::Wants(wanted),
            Ok(()) if trial.budget == 0 => Fit::Unexplored,
            Ok(()) => Fit::Fits,
        }
    }
}

struct Trial {
    leniency: Leniency,
    budget: usize,
    /// Alternatives often lead to one subschema, which would otherwise be tried exponentially often.
    answers: FxHashMap<(usize, *const Value), Result<(), String>>,
}

impl Trial {
    fn schema(&mut self, schema: &Schema, value: &Value) -> Result<(), String> {
        if self.budget == 0 {
            return Ok(());
        }
        if !value.is_object() && !value.is_array() {
            return self.any_alternative(schema, value);
        }
        let question = (schema.place(), std::ptr::from_ref(value));
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone();
        }
        let answer = self.any_alternative(schema, value);
        self.answers.insert(question, answer.clone());
        answer
    }

    fn any_alternative(&mut self, schema: &Schema, value: &Value) -> Result<(), String> {
        let mut wanted = Vec::new();
        for merged in schema.alternatives(Wanted::First(0)) {
            self.budget = if merged.others == Others::Unexplored { 0 } else { self.budget.saturating_sub(1) };
            let coerced = (self.leniency == Leniency::Coercing).then(|| coerce(value, merged.kinds())).flatten();
            match self.alternative(schema, &merged, coerced.as_ref().unwrap_or(value)) {
                Err(instead) if self.budget > 0 => wanted.push(instead),
                _ => return Ok(()),
            }
        }
        wanted.dedup();
        wanted.truncate(NAMED_ALTERNATIVES);
        Err(crate::base::text::shortened(&wanted.join(" or "), MESSAGE_CHARACTERS))
    }

    fn alternative(&mut self, schema: &Schema, merged: &Merged, value: &Value) -> Result<(), String> {
        if self.budget == 0 {
            return Ok(());
        }
        if let Some(constants) = merged.constants.filter(|all| !all.has(value)) {
            let spelled: Vec<_> = constants
                .all
                .iter()
                .take(SPELLED_CONSTANTS)
                .map(|c| c.as_str().map_or(c.to_string(), str::to_owned))
                .collect();
            return Err(crate::base::text::listed(spelled.iter().map(String::as_str), "or"));
        }
        if !merged.kinds().contains(Kinds::of(value)) {
            return Err(merged.kinds().describe());
        }
        match (value, value.as_f64(), merged.minimum, merged.maximum) {
            (_, Some(given), Some(least), _) if given < least => Err(format!("a number of at least {}", number(least))),
            (_, Some(given), _, Some(most)) if given > most => Err(format!("a number of at most {}", number(most))),
            _ if self.leniency == Leniency::Coercing => Ok(()),
            (Value::Object(fields), ..) => {
                if let Some(absent) = merged.required().find(|name| !fields.contains_key(*name)) {
                    return Err(format!("an object with {}", crate::base::text::quoted(absent)));
                }
                fields.iter().try_for_each(|(name, field)| {
                    let inside = |wanted| format!("an object whose {} is {wanted}", crate::base::text::quoted(name));
                    merged.schemas_of(schema, name).try_for_each(|part| self.schema(&part, field)).map_err(inside)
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
