//! Separates the raw series and the tables' rows from the rest of the input, since only they can be long.

use serde_json::{Map, Value, json};

use super::raw::Raw;
use super::tables::{Grid, text};
use crate::OptionsError;
use crate::document::Node;

const SERIES_LISTS: [&str; 2] = ["values", "points"];
const TABLE_BODIES: [&str; 2] = ["rows", "csv"];

#[derive(Default)]
pub struct Parted {
    /// The input without the lists of its `series` and the bodies of its `tables`.
    pub given: Value,
    /// One for each entry of `series`.
    pub raw: Vec<Raw>,
    /// One for each entry of `tables`.
    pub grids: Vec<Grid>,
}

/// Parsed data, so that a long list in a document never becomes a `Value` as a whole.
pub trait Data<'d>: Copy {
    fn entries(self) -> Option<impl Iterator<Item = (&'d str, Self)>>;
    fn members(self) -> Option<impl Iterator<Item = Self>>;
    fn value(self) -> Value;

    fn field(self, wanted: &str) -> Option<Self> {
        self.entries()?.find(|(key, _)| *key == wanted).map(|(_, field)| field)
    }
}

impl<'d> Data<'d> for &'d Value {
    fn entries(self) -> Option<impl Iterator<Item = (&'d str, Self)>> {
        Some(self.as_object()?.iter().map(|(key, field)| (key.as_str(), field)))
    }

    fn members(self) -> Option<impl Iterator<Item = Self>> {
        Some(self.as_array()?.iter())
    }

    fn value(self) -> Value {
        self.clone()
    }
}

impl<'d> Data<'d> for Node<'d> {
    fn entries(self) -> Option<impl Iterator<Item = (&'d str, Self)>> {
        self.is_map().then(|| self.pairs().map(|(key, field)| (key.spelling(), field)))
    }

    fn members(self) -> Option<impl Iterator<Item = Self>> {
        self.is_list().then(|| self.items())
    }

    fn value(self) -> Value {
        self.to_value()
    }
}

pub fn part<'d, D: Data<'d>>(root: D) -> Result<Parted, OptionsError> {
    let mut parted = Parted::default();
    let Some(fields) = root.entries() else {
        return match root.members().filter(|_| root.members().is_some_and(|mut rows| rows.next().is_some())) {
            Some(rows) => of_grid(Grid::of_rows(rows.map(D::value), &Value::Null)),
            None => Ok(Parted { given: root.value(), ..parted }),
        };
    };
    let mut given = Map::new();
    for (key, field) in fields.filter(|(key, _)| !TABLE_BODIES.contains(key)) {
        let kept = match (key, field.members()) {
            ("series", Some(all)) => all.map(|entry| parted.add_series(entry)).collect::<Result<_, _>>()?,
            ("tables", Some(all)) => all.map(|entry| parted.add_table(entry)).collect::<Result<_, _>>()?,
            ("tables", None) if has_body(field) => json!([parted.add_table(field)?]),
            _ => field.value(),
        };
        given.insert(key.to_owned(), kept);
    }
    if has_body(root) && parted.grids.is_empty() {
        given.insert("tables".to_owned(), json!([parted.add_table(root)?]));
    }
    Ok(Parted { given: given.into(), ..parted })
}

/// Findings that are one table and nothing else.
pub fn of_grid(grid: Result<Grid, String>) -> Result<Parted, OptionsError> {
    let grids = vec![grid.map_err(|fault| OptionsError(format!("the table {fault}")))?];
    Ok(Parted { given: json!({ "tables": [{}] }), raw: Vec::new(), grids })
}

fn has_body<'d>(entry: impl Data<'d>) -> bool {
    entry.field("rows").is_some_and(|rows| rows.members().is_some())
        || entry.field("csv").is_some_and(|csv| csv.value().is_string())
}

fn without<'d, D: Data<'d>>(entry: D, is_dropped: impl Fn(&str, D) -> bool) -> Value {
    let Some(fields) = entry.entries() else { return entry.value() };
    fields.filter(|&(key, field)| !is_dropped(key, field)).map(|(key, field)| (key, field.value())).collect()
}

impl Parted {
    fn add_series<'d, D: Data<'d>>(&mut self, entry: D) -> Result<Value, OptionsError> {
        let filled = |key| {
            let mut items = entry.field(key)?.members()?.peekable();
            items.peek().is_some().then_some((key, items))
        };
        let raw = SERIES_LISTS.into_iter().find_map(filled).map(|(key, items)| {
            let place = self.raw.len();
            Raw::read(items.map(D::value))
                .map_err(|(item, fault)| OptionsError(format!("series[{place}].{key}[{item}] {fault}")))
        });
        self.raw.push(raw.transpose()?.unwrap_or_default());
        Ok(without(entry, |key, field| SERIES_LISTS.contains(&key) && field.members().is_some()))
    }

    fn add_table<'d, D: Data<'d>>(&mut self, entry: D) -> Result<Value, OptionsError> {
        let names = entry.field("columns").map(D::value).unwrap_or_default();
        let grid = match entry.field("rows").unwrap_or(entry).members() {
            Some(rows) => Grid::of_rows(rows.map(D::value), &names),
            None => match entry.field("csv").unwrap_or(entry).value() {
                Value::String(csv) => text::read(&csv),
                _ => Err("needs \"rows\", a list of objects, or \"csv\", a text".to_owned()),
            },
        };
        self.grids.push(grid.map_err(|fault| OptionsError(format!("tables[{}] {fault}", self.grids.len())))?);
        let is_word = |key: &str| ["title", "description", "unit", "aliases"].contains(&key);
        Ok(if entry.entries().is_some() { without(entry, |key, _| !is_word(key)) } else { json!({}) })
    }
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
