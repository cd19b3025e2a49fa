//! Tables. Long or wide, each becomes cells that have a time, a label in each dimension, and a value.

mod columns;
mod grid;
mod labels;
mod shaping;
mod spans;
pub(super) mod text;
mod times;
mod topic;

use rustc_hash::FxHashMap;

pub(super) use self::grid::Grid;
use self::labels::Names;
pub(in crate::claims) use self::labels::{LabelId, Mention};
pub(in crate::claims) use self::spans::{DAY, Span, Written, YEAR};
pub(in crate::claims) use self::topic::Measure;
use self::topic::Topic;
pub(in crate::claims) use super::dates::century;
use crate::claims::english::stems_of;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its place in `tables`. The one that is made of the dated series has none.
    pub place: Option<usize>,
    pub title: String,
    pub topic: Topic,
    pub names: Names,
    /// The first is of the figure columns, and each other is a column of labels.
    pub dimensions: Vec<Dimension>,
    /// One for each label of the first dimension.
    pub measures: Vec<Measure>,
    pub headers: Vec<String>,
    /// In order of time, without gaps.
    pub cells: Vec<Cell>,
    /// The time of each row.
    pub row_times: Vec<Span>,
    /// From its first time to its last, if it has times.
    pub extent: Option<Span>,
    /// Its times have no year, so one was made up.
    pub is_yearless: bool,
    /// Each time as the table spells it.
    pub spellings: FxHashMap<Span, String>,
    is_day_first: std::sync::OnceLock<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub time: Span,
    pub value: f64,
    pub row: u32,
    /// Its place among the headers.
    pub column: u32,
    pub measure: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Dimension {
    pub name: String,
    pub labels: Vec<Label>,
    pub of_row: Vec<Option<u32>>,
}

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub text: String,
    /// It stands for the others, and is left out of their sums and ranks.
    pub is_total: bool,
    /// Places in `cells`.
    pub cells: Vec<u32>,
}

/// Columns whose totals are further apart than this are not of one thing.
const ALIKE: f64 = 3.0;

impl Table {
    /// The one column for which this one is the target, as `quota` is for `revenue`.
    pub fn counterpart(&self, measure: u32) -> Option<u32> {
        let own = &self.measures[measure as usize];
        let is_alike = |other: &Measure| {
            other.is_percent == own.is_percent && (1.0 / ALIKE..ALIKE).contains(&(other.size / own.size))
        };
        let mut alike: Vec<_> =
            (0..).zip(&self.measures).filter(|(at, other)| *at != measure && is_alike(other)).collect();
        if alike.len() > 1 {
            alike.retain(|(_, other)| other.is_money == own.is_money);
        }
        if let [(only, _)] = alike[..] { Some(only) } else { None }
    }

    /// Each row is one event or thing, with an id of its own.
    pub fn is_of_records(&self) -> bool {
        self.dimensions.iter().skip(1).any(|dimension| {
            dimension.labels.len() == self.row_times.len()
                && stems_of(&dimension.name).last().is_some_and(|last| last == "id")
        })
    }
    pub fn label_of(&self, cell: &Cell, dimension: usize) -> Option<u32> {
        if dimension == 0 { Some(cell.measure) } else { self.dimensions[dimension].of_row[cell.row as usize] }
    }
}
