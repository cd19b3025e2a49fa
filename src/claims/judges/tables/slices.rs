//! The cells that a selection names, summed for each time.

use std::ops::Range;

use crate::claims::findings::tables::{Cell, DAY, Span, Table};
use crate::claims::query::Selection;

/// A date this near to the first or last row is read as that row's, if the rows are days.
const GRACE: i64 = 14 * DAY;

pub struct Slice {
    pub labels: Selection,
    /// Places in the table's cells, in order of time.
    pub cells: Vec<u32>,
    pub points: Vec<Point>,
}

pub struct Point {
    pub time: Span,
    pub value: f64,
    /// Places in the slice's cells.
    pub cells: Range<usize>,
}

/// Where a time falls among a slice's points.
pub enum Found {
    On(Range<usize>),
    /// It has no row, and these are next to it.
    Near(Range<usize>),
    Outside,
}

impl Slice {
    /// An open dimension leaves out its totals.
    pub fn of(table: &Table, labels: Selection) -> Self {
        let held = |dimension: usize| {
            labels[dimension].iter().map(move |&label| &table.dimensions[dimension].labels[label as usize].cells)
        };
        let named = (0..labels.len()).filter(|&dimension| !labels[dimension].is_empty());
        let narrowest = named.min_by_key(|&dimension| held(dimension).map(Vec::len).sum::<usize>());
        let mut cells: Vec<u32> = narrowest.into_iter().flat_map(held).flatten().copied().collect();
        let is_selected =
            |cell: &Cell, dimension: usize| match (table.label_of(cell, dimension), &labels[dimension][..]) {
                (Some(label), []) => {
                    !table.dimensions[dimension].labels[label as usize].is_total
                        || table.dimensions[dimension].labels.len() == 1
                }
                (label, named) => named.is_empty() || label.is_some_and(|label| named.contains(&label)),
            };
        cells.retain(|&at| (0..labels.len()).all(|dimension| is_selected(&table.cells[at as usize], dimension)));
        cells.sort_unstable();
        cells.dedup();
        let (cell, mut start) = (|at: &u32| &table.cells[*at as usize], 0);
        let point = |run: &[u32]| {
            start += run.len();
            Point {
                time: cell(&run[0]).time,
                value: run.iter().map(|at| cell(at).value).sum(),
                cells: start - run.len()..start,
            }
        };
        let points = cells.chunk_by(|one, next| cell(one).time == cell(next).time).map(point).collect();
        Self { labels, cells, points }
    }

    pub fn find(&self, time: Span) -> Found {
        let count = self.points.len();
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else { return Found::Outside };
        let start = self.points.partition_point(|point| point.time.end <= time.start);
        let end = self.points.partition_point(|point| point.time.start < time.end);
        let is_near =
            |point: &Point| point.time.length() <= DAY && point.time.widened(GRACE).overlaps(time) && count > 30;
        match time {
            Span::FIRST => Found::On(0..1),
            Span::LAST => Found::On(count - 1..count),
            _ if start < end => Found::On(start..end),
            _ if 0 < start && start < count => Found::Near(start - 1..start + 1),
            _ if is_near(first) => Found::Near(0..1),
            _ if is_near(last) => Found::Near(count - 1..count),
            _ => Found::Outside,
        }
    }

    /// The points at the time, or next to it.
    pub fn at(&self, time: Span) -> Option<Range<usize>> {
        match self.find(time) {
            Found::On(points) | Found::Near(points) => Some(points),
            Found::Outside => None,
        }
    }

    pub fn values(&self, points: Range<usize>) -> impl Iterator<Item = f64> + Clone {
        self.points[points].iter().map(|point| point.value)
    }

    pub fn sum(&self, points: Range<usize>) -> f64 {
        self.values(points).sum()
    }

    pub fn mean(&self, points: Range<usize>) -> f64 {
        self.sum(points.clone()) / points.len() as f64
    }

    pub fn cells_of(&self, points: Range<usize>) -> &[u32] {
        &self.cells[self.points[points.start].cells.start..self.points[points.end - 1].cells.end]
    }

    /// The place of the highest point, or of the lowest.
    pub fn extreme(&self, points: Range<usize>, is_high: bool) -> usize {
        let value = |at: &usize| self.points[*at].value * if is_high { 1.0 } else { -1.0 };
        points.clone().rev().max_by(|one, other| value(one).total_cmp(&value(other))).unwrap_or(points.start)
    }
}
