//! A table as it is given: a header and columns of cells, not yet understood.

use std::borrow::Borrow;

use indexmap::IndexSet;
use serde_json::Value;

use crate::base::value::text_of;
use crate::claims::findings::cells::Cell;
use crate::claims::findings::input::list;

const MOST_CELLS: usize = 5_000_000;
const MOST_COLUMNS: usize = 1_000;

#[derive(Debug, Default)]
pub struct Grid {
    /// What stands above the header.
    pub title: String,
    pub headers: Vec<String>,
    /// All of one length.
    pub columns: Vec<Vec<Cell>>,
    rows: usize,
}

impl Grid {
    pub fn with_headers(headers: Vec<String>) -> Self {
        Self { columns: headers.iter().map(|_| Vec::new()).collect(), headers, ..Self::default() }
    }

    /// Rows are objects, or lists under the `names` of the columns or under a first row that names them.
    pub fn of_rows(rows: impl Iterator<Item = impl Borrow<Value>>, names: &Value) -> Result<Self, String> {
        let name = |given: &Value| text_of(given.get("name").unwrap_or(given));
        let mut grid = Self::with_headers(list(names).map(name).collect());
        let mut keys: IndexSet<String> = grid.headers.iter().cloned().collect();
        for (at, row) in rows.enumerate() {
            match row.borrow() {
                Value::Object(fields)
                    if ["values", "points"].iter().any(|key| fields.get(*key).is_some_and(Value::is_array)) =>
                {
                    return Err(format!("has a series as row {}; give such entries under \"series\"", at + 1));
                }
                Value::Object(fields) => {
                    for key in fields.keys().filter(|key| !keys.contains(*key)).collect::<Vec<_>>() {
                        keys.insert(key.clone());
                        grid.add_column(key)?;
                    }
                    grid.add_row(keys.iter().map(|key| fields.get(key).map_or(Cell::Gap, |field| cell(key, field))))?;
                }
                Value::Array(items) if grid.headers.is_empty() => {
                    grid = Self::with_headers(items.iter().map(text_of).collect());
                }
                Value::Array(items) if items.len() <= grid.headers.len() => {
                    let cells: Vec<_> = grid.headers.iter().zip(items).map(|(key, item)| cell(key, item)).collect();
                    grid.add_row(cells.into_iter())?;
                }
                Value::Array(_) => return Err(format!("has more cells in row {} than it has columns", at + 1)),
                Value::Null => grid.add_row(std::iter::empty())?,
                _ => return Err(format!("has as row {} no object such as {{ \"month\": …, \"sales\": … }}", at + 1)),
            }
        }
        Ok(grid)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    fn add_column(&mut self, header: &str) -> Result<(), String> {
        self.headers.push(header.to_owned());
        self.columns.push((0..self.rows).map(|_| Cell::Gap).collect());
        self.check_size()
    }

    /// A short row ends in gaps.
    pub fn add_row(&mut self, mut cells: impl Iterator<Item = Cell>) -> Result<(), String> {
        self.columns.iter_mut().for_each(|column| column.push(cells.next().unwrap_or(Cell::Gap)));
        self.rows += 1;
        self.check_size()
    }

    fn check_size(&self) -> Result<(), String> {
        match self.columns.len() {
            columns if columns > MOST_COLUMNS => Err(format!("has more than {MOST_COLUMNS} columns")),
            columns if columns * self.rows > MOST_CELLS => Err(format!("has more than {MOST_CELLS} cells")),
            _ => Ok(()),
        }
    }
}

/// A word such as `none` or `error` stays, since it is a gap only among figures.
pub fn text_cell(text: &str) -> Cell {
    match text.trim() {
        "" => Cell::Gap,
        text => Cell::Text(text.to_owned()),
    }
}

/// A text speaks of the rows where `churned` is true as "churned".
fn cell(header: &str, value: &Value) -> Cell {
    match value {
        Value::Number(number) => number.as_f64().map_or(Cell::Gap, Cell::Number),
        Value::String(text) => text_cell(text),
        Value::Bool(is_so) => {
            Cell::Text(format!("{}{}", if *is_so { "" } else { "not " }, header.trim_start_matches("is_")))
        }
        _ => Cell::Gap,
    }
}
