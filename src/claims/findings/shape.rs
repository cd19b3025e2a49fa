//! Refuses findings in a shape that cannot be read. Skipping them would let every claim about them pass.

use serde_json::Value;

use super::input::list;
use super::raw::Raw;
use crate::OptionsError;
use crate::base::text::{folded, listed, quoted};
use crate::schema::Kinds;

const KEYS: [&str; 6] = ["series", "tables", "temporal", "pattern", "correlation", "aliases"];

/// What the input of the validation step has beside the findings.
const STEP_KEYS: [&str; 7] =
    ["objective", "datasets", "explanation", "outputProfile", "errors", "stepPlan", "completedSteps"];

const PARTS: [(&str, &[&str]); 3] =
    [("temporal", &["stats", "period"]), ("pattern", &["detectedPatterns", "matches"]), ("correlation", &["pairs"])];

const SERIES: &str = "{ \"name\": \"sales\", \"values\": [1, 2, 3] }";
const TABLE: &str = "{ \"rows\": [{ \"month\": \"2026-03\", \"sales\": 7 }] }";

/// `given` has lost its series' lists, which are in `raw`.
pub fn check(given: &Value, raw: &[Raw]) -> Result<(), OptionsError> {
    first_fault(given, raw).map_or(Ok(()), |fault| Err(OptionsError(fault)))
}

/// For findings that gave nothing to hold a claim against. A step may carry its host's own results in the same keys.
pub fn check_idle(given: &Value) -> Result<(), OptionsError> {
    let has_entries = |part: &Value| {
        list(part).chain(part.as_object().into_iter().flat_map(|fields| fields.values())).any(Value::is_object)
    };
    let is_unread = |(part, keys): &&(&str, &[&str])| {
        has_entries(&given[part]) && keys.iter().all(|key| given[part].get(key).is_none())
    };
    match PARTS.iter().find(is_unread).filter(|_| STEP_KEYS.iter().all(|key| given[key].is_null())) {
        Some((part, keys)) => Err(OptionsError(format!("{part} must have its entries under \"{}\"", keys[0]))),
        None => Ok(()),
    }
}

fn first_fault(given: &Value, raw: &[Raw]) -> Option<String> {
    let Some(fields) = given.as_object() else {
        let sort = Kinds::of(given).describe();
        return (!given.is_null())
            .then(|| format!("the input must be an object, with keys such as \"series\", not {sort}"));
    };
    let is_known = |key: &String| KEYS.iter().chain(&STEP_KEYS).any(|known| known == key);
    let none_known = || {
        (!fields.is_empty() && !fields.keys().any(is_known)).then(|| {
            let (found, known) = (listed(fields.keys().map(String::as_str), "and"), listed(KEYS, "or"));
            format!("the input has {found}, but none of {known}")
        })
    };
    slip("the input", given, &KEYS)
        .or_else(|| slip("the input", given, &["explanation"]))
        .or_else(none_known)
        .or_else(|| PARTS.iter().find_map(|(part, keys)| slip(part, &given[part], keys)))
        .or_else(|| slip("explanation", &given["explanation"], &["narrative", "keyPoints"]))
        .or_else(|| {
            holds_figures(&given["series"]).then(|| format!("series must be a list of entries such as {SERIES}"))
        })
        .or_else(|| {
            holds_figures(&given["tables"]).then(|| format!("tables must be a list of entries such as {TABLE}"))
        })
        .or_else(|| list(&given["series"]).zip(raw).enumerate().find_map(|(at, (entry, raw))| in_entry(at, entry, raw)))
}

/// A host's own keys are let through, but not one that is a letter away from a key that is absent.
fn slip(place: &str, object: &Value, known: &[&str]) -> Option<String> {
    let absent: Vec<_> = known.iter().filter(|key| object.get(key).is_none()).map(|key| (key, folded(key))).collect();
    object.as_object()?.iter().filter(|(_, value)| !value.is_null()).find_map(|(key, _)| {
        let typed = folded(key);
        let (meant, _) = absent
            .iter()
            .find(|(_, meant)| typed.len().abs_diff(meant.len()) <= 1 && strsim::osa_distance(&typed, meant) <= 1)?;
        Some(format!("{place} has the unknown key {}; did you mean \"{meant}\"?", quoted(key)))
    })
}

/// In place of a list: a mapping by name or by index, or the list as text.
fn holds_figures(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| !fields.is_empty())
        || value.as_str().is_some_and(|text| text.contains(|c: char| c.is_ascii_digit()))
}

fn in_entry(at: usize, entry: &Value, raw: &Raw) -> Option<String> {
    if raw.numbers().next().is_some() {
        return (!entry["name"].is_string()).then(|| format!("series[{at}] has no name for claims to call it by"));
    }
    let (key, _) = entry.as_object()?.iter().find(|(key, field)| match key.as_str() {
        "values" | "points" => holds_figures(field),
        _ => raw.values.is_empty() && list(field).any(|item| item.is_number() || item.is_object()),
    })?;
    Some(format!("series[{at}] has figures under {} that cannot be read; write it as {SERIES}", quoted(key)))
}
