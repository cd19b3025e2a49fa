//! The figures of a table that a number in the text may mean, and whether it fits one.

use std::rc::Rc;

use super::desk::{Desk, sampled};
use super::slices::Slice;
use crate::claims::english::units::Unit;
use crate::claims::findings::tables::Measure;
use crate::claims::judges::numbers::fits;
use crate::claims::query::Figure;

#[derive(Clone)]
pub struct Ground {
    pub value: f64,
    pub sort: Sort,
    /// "total", "change". A cell has none.
    pub name: &'static str,
    pub slice: Rc<Slice>,
    pub cells: Vec<u32>,
    /// The wording calls for this figure. Other figures can confirm the number, but cannot contradict it.
    pub is_meant: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// In the column's own unit.
    Own,
    Percent,
    Multiple,
    Count,
}

impl Ground {
    pub fn new(name: &'static str, value: f64, slice: &Rc<Slice>, cells: &[u32]) -> Self {
        Self { value, sort: Sort::Own, name, slice: Rc::clone(slice), cells: sampled(cells), is_meant: true }
    }

    pub fn meant_if(self, is_meant: bool) -> Self {
        Self { is_meant: self.is_meant && is_meant, ..self }
    }

    pub fn of_sort(self, sort: Sort) -> Self {
        Self { sort, ..self }
    }
}

/// A number in the text, ready to be held against a table's figures.
pub struct Gauge<'g> {
    pub desk: &'g Desk<'g>,
    pub figure: &'g Figure,
}

impl Gauge<'_> {
    pub fn measure(&self, slice: &Slice) -> Option<&Measure> {
        self.desk.table.measures.get(*slice.labels[0].first()? as usize)
    }

    /// What a figure may be multiplied by to be in the number's unit. Empty if the units differ.
    pub fn factors(&self, slice: &Slice, sort: Sort) -> Vec<f64> {
        let (quantity, scale) = (&self.figure.quantity, self.figure.scale);
        let is_share = matches!(quantity.unit, Some(Unit::Percent | Unit::Points));
        let only_if = |is_so: bool| if is_so { vec![1.0] } else { Vec::new() };
        let measure = match (sort, self.measure(slice)) {
            (Sort::Own, Some(measure)) if !quantity.is_multiple => measure,
            (Sort::Percent, _) => return only_if(quantity.is_percent() && !quantity.is_multiple),
            (Sort::Multiple, _) => return only_if(quantity.is_multiple),
            (Sort::Count, _) => return only_if(quantity.is_bare()),
            _ => return Vec::new(),
        };
        let currency = quantity.unit.as_ref().filter(|unit| unit.is_currency());
        match measure.scale {
            _ if is_share && measure.is_fraction => vec![1.0, 100.0],
            _ if is_share => only_if(measure.may_be_percent),
            _ if measure.is_percent => only_if(quantity.is_bare() && scale == 1.0),
            _ if currency.zip(measure.currency.as_ref()).is_some_and(|(said, own)| said != own) => Vec::new(),
            _ if currency.is_some()
                && !measure.is_money
                && self.desk.table.measures.iter().any(|other| other.is_money) =>
            {
                Vec::new()
            }
            Some(own) if scale == 1.0 => vec![1.0, own],
            Some(own) => vec![own],
            // Published tables leave "in thousands" to a footnote.
            None if scale >= 1e6 && measure.may_be_scaled => vec![1.0, scale, scale / 1e3],
            None => vec![1.0, scale],
        }
    }

    pub fn fits_value(&self, value: f64, factors: &[f64]) -> bool {
        let value = if self.figure.quantity.has_sign { value } else { value.abs() };
        factors.iter().any(|factor| fits(&self.figure.quantity, value * factor, self.desk.thresholds))
    }

    /// It gives the value to its last digit.
    pub fn quotes(&self, value: f64, factors: &[f64]) -> bool {
        factors
            .iter()
            .any(|factor| (value * factor - self.figure.quantity.value).abs() <= self.figure.quantity.step * 0.501)
    }

    /// How many times greater the greater of the two is, with the factor that makes that least.
    pub fn distance(&self, value: f64, factors: &[f64]) -> (f64, f64) {
        let said = self.figure.quantity.value.abs().max(f64::MIN_POSITIVE);
        let apart = |factor: &f64| {
            let ratio = (value * factor).abs().max(f64::MIN_POSITIVE) / said;
            (ratio.max(1.0 / ratio), *factor)
        };
        factors.iter().map(apart).min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((f64::INFINITY, 1.0))
    }

    /// One that fits, or else the nearest.
    pub fn best<T>(&self, slice: &Slice, all: impl Iterator<Item = T>, value: impl Fn(&T) -> f64) -> Option<T> {
        let factors = self.factors(slice, Sort::Own);
        let rank = |one: &T| (!self.fits_value(value(one), &factors), self.distance(value(one), &factors).0);
        all.map(|one| (rank(&one), one))
            .min_by(|one, other| one.0.0.cmp(&other.0.0).then(one.0.1.total_cmp(&other.0.1)))
            .map(|(_, one)| one)
    }
}
