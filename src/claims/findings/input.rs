//! Parting the raw series from the rest of the input, since only they can be long.

use serde_json::Value;

use super::raw::Raw;
use crate::OptionsError;
use crate::document::Node;

const LISTS: [&str; 2] = ["values", "points"];

/// The input without the lists of its `series`, and those lists, one for each entry.
type Parted = (Value, Vec<Raw>);

pub fn from_value(value: &Value) -> Result<Parted, OptionsError> {
    let Some(fields) = value.as_object() else { return Ok((value.clone(), Vec::new())) };
    let all = list(&value["series"]).enumerate().map(|(at, entry)| {
        let Some(key) = LISTS.into_iter().find(|key| list(&entry[key]).next().is_some()) else {
            return Ok(Raw::default());
        };
        Raw::read(list(&entry[key])).map_err(|fault| in_series(at, key, fault))
    });
    let without_lists = |entry: &Value| {
        let Some(fields) = entry.as_object() else { return entry.clone() };
        let kept = fields.iter().filter(|(key, field)| !(LISTS.contains(&key.as_str()) && field.is_array()));
        kept.map(|(key, field)| (key.clone(), field.clone())).collect()
    };
    let given = fields.iter().map(|(key, field)| match field.as_array().filter(|_| key == "series") {
        Some(entries) => (key.clone(), entries.iter().map(without_lists).collect()),
        None => (key.clone(), field.clone()),
    });
    Ok((given.collect(), all.collect::<Result<_, _>>()?))
}

/// The same, but a long list never becomes a `Value`.
pub fn from_node(root: Node) -> Result<Parted, OptionsError> {
    let Some(series) = root.get("series").filter(|series| series.is_list()) else {
        return from_value(&root.to_value());
    };
    let all = series.items().enumerate().map(|(at, entry)| {
        let mut lists = LISTS.into_iter().filter_map(|key| Some((key, entry.get(key)?)));
        let Some((key, list)) = lists.find(|(_, list)| list.is_list() && !list.has_no_members()) else {
            return Ok(Raw::default());
        };
        Raw::read(list.items().map(Node::to_value)).map_err(|fault| in_series(at, key, fault))
    });
    let without_lists = |entry: Node| {
        if !entry.is_map() {
            return entry.to_value();
        }
        let kept = entry.pairs().filter(|(key, field)| !(LISTS.contains(&key.spelling()) && field.is_list()));
        kept.map(|(key, field)| (key.spelling(), field.to_value())).collect()
    };
    let given = root.pairs().map(|(key, field)| {
        (
            key.spelling(),
            if field.id == series.id { series.items().map(without_lists).collect() } else { field.to_value() },
        )
    });
    Ok((given.collect(), all.collect::<Result<_, _>>()?))
}

fn in_series(entry: usize, key: &str, (item, complaint): (usize, &str)) -> OptionsError {
    OptionsError(format!("series[{entry}].{key}[{item}] {complaint}"))
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
