//! What every judge of a table is given, and the words and cells of its answer.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::slices::Slice;
use crate::Thresholds;
use crate::base::text::excerpt;
use crate::claims::ClaimCell;
use crate::claims::findings::tables::{Cell, Span, Table};
use crate::claims::judges::Verdict;
use crate::claims::judges::numbers::shown;
use crate::claims::query::Selection;

/// The readings of one selection that are tried.
const MOST_SLICES: usize = 64;
/// The cells that a verdict lists.
pub const MOST_CELLS: usize = 24;

pub struct Desk<'d> {
    pub table: &'d Table,
    pub thresholds: &'d Thresholds,
    slices: RefCell<FxHashMap<Selection, Rc<Slice>>>,
    /// Cells whose figure the claim has given rightly. Another figure for one of them is likely of something else.
    pub confirmed: RefCell<FxHashSet<u32>>,
}

impl<'d> Desk<'d> {
    pub fn new(table: &'d Table, thresholds: &'d Thresholds) -> Self {
        Self { table, thresholds, slices: RefCell::default(), confirmed: RefCell::default() }
    }

    pub fn slice(&self, labels: &Selection) -> Rc<Slice> {
        let mut all = self.slices.borrow_mut();
        Rc::clone(all.entry(labels.clone()).or_insert_with(|| Rc::new(Slice::of(self.table, labels.clone()))))
    }

    /// Each named label by itself and all of them together. For an open dimension, its sum and its stated totals.
    pub fn slices(&self, labels: &Selection) -> Vec<Rc<Slice>> {
        let mut readings: Vec<Selection> = vec![Vec::new()];
        for (dimension, named) in labels.iter().enumerate() {
            let all = (0..).zip(&self.table.dimensions[dimension].labels);
            let singles: Vec<u32> = match named[..] {
                [] if dimension > 0 => all.filter(|(_, label)| label.is_total).map(|(at, _)| at).collect(),
                [] if let Some((unnamed, _)) = all.clone().find(|(_, label)| label.text.is_empty()) => vec![unnamed],
                [] => all.map(|(at, _)| at).collect(),
                _ => named.clone(),
            };
            let together = if dimension == 0 { singles.clone() } else { named.clone() };
            let mut choices: Vec<Vec<u32>> = singles.into_iter().map(|label| vec![label]).chain([together]).collect();
            choices.dedup();
            let longer = readings.iter().flat_map(|start| {
                choices.iter().map(move |choice| [&start[..], std::slice::from_ref(choice)].concat())
            });
            readings = longer.take(MOST_SLICES).collect();
        }
        readings.iter().map(|labels| self.slice(labels)).filter(|slice| !slice.cells.is_empty()).collect()
    }

    pub fn cell(&self, at: u32) -> &'d Cell {
        &self.table.cells[at as usize]
    }

    /// "revenue of EMEA"
    pub fn name(&self, labels: &Selection) -> String {
        let of_dimension = |(dimension, named): (usize, &Vec<u32>)| {
            let texts: Vec<_> = named
                .iter()
                .map(|&label| self.table.dimensions[dimension].labels[label as usize].text.as_str())
                .collect();
            Some(texts.join(" + ")).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("value"))
        };
        let names: Vec<String> = labels.iter().enumerate().filter_map(of_dimension).collect();
        match &names[..] {
            [] if self.table.title.is_empty() => "the value".to_owned(),
            [] => excerpt(&self.table.title),
            _ => excerpt(&names.join(", ").replace('_', " ")),
        }
    }

    pub fn time(&self, time: Span) -> String {
        let own = self.table.spellings.get(&time).map(|text| excerpt(text));
        own.or_else(|| Some(time.date()?.to_string())).unwrap_or_default()
    }

    /// " in 2025-03", or nothing where the table has no times.
    pub fn when(&self, cells: &[u32]) -> String {
        let times = || cells.iter().map(|&at| self.cell(at).time).filter(|time| *time != Span::ALWAYS);
        match times().min().zip(times().max()) {
            Some((first, last)) if first == last => format!(" in {}", self.time(first)),
            Some((first, last)) => format!(" from {} to {}", self.time(first), self.time(last)),
            None => String::new(),
        }
    }

    /// "420,000 in 2025-01"
    pub fn point(&self, slice: &Slice, at: usize) -> String {
        format!("{}{}", shown(slice.points[at].value), self.when(slice.cells_of(at..at + 1)))
    }

    pub fn verdict(&self, fault: Option<String>, figure: String, cells: &[u32]) -> Verdict {
        let shown = |&at: &u32| {
            let cell = self.cell(at);
            let labels = (1..self.table.dimensions.len()).filter_map(|dimension| {
                Some(&self.table.dimensions[dimension].labels[self.table.label_of(cell, dimension)? as usize].text)
            });
            let time = Some(self.time(cell.time)).filter(|_| cell.time != Span::ALWAYS);
            let (column, label) =
                (excerpt(&self.table.headers[cell.column as usize]), labels.map(|label| excerpt(label)).chain(time));
            ClaimCell {
                table: self.table.place,
                row: cell.row as usize,
                column,
                label: label.collect::<Vec<_>>().join(", "),
                value: cell.value,
            }
        };
        Verdict { fault, figure, cells: sampled(cells).iter().map(shown).collect(), replacement: None }
    }
}

/// The first ones, and the last.
pub fn sampled(cells: &[u32]) -> Vec<u32> {
    cells.iter().take(MOST_CELLS - 1).chain(cells.get(MOST_CELLS - 1..).and_then(<[u32]>::last)).copied().collect()
}
