//! Peaks and lows at a time, limits that the values keep, and the period that the data covers.

use std::ops::Range;

use super::desk::Desk;
use super::grounds::{Gauge, Sort};
use super::slices::Slice;
use crate::claims::findings::tables::{DAY, Span, YEAR};
use crate::claims::judges::Verdict;
use crate::claims::judges::numbers::shown;
use crate::claims::query::Scope;

/// A local peak is the highest point within this part of the whole line, on either side.
const NEIGHBOURHOOD: usize = 25;
/// The part of the values that may cross a limit that they are said to keep.
const STRAYS: f64 = 0.1;

fn reach(slice: &Slice) -> usize {
    (slice.points.len() / NEIGHBOURHOOD).clamp(1, 50)
}

pub fn is_local_extreme(slice: &Slice, at: usize, is_high: bool) -> bool {
    let around = at.saturating_sub(reach(slice))..(at + reach(slice) + 1).min(slice.points.len());
    slice.points[slice.extreme(around, is_high)].value == slice.points[at].value
}

pub fn extreme(desk: &Desk, slice: &Slice, time: Span, is_high: bool, within: Option<Span>) -> Option<Verdict> {
    let points = slice.at(time).filter(|_| slice.points.len() > 2)?;
    let margin = if points.len() > 1 { reach(slice) } else { 1.max(reach(slice) / 2) };
    let rivals = match within {
        Some(window) => slice.at(window)?,
        None => points.start.saturating_sub(margin)..(points.end + margin).min(slice.points.len()),
    };
    let (own, best) = (slice.extreme(points.clone(), is_high), slice.extreme(rivals.clone(), is_high));
    let (own_value, best_value) = (slice.points[own].value, slice.points[best].value);
    // In a long series, a point a few days from the peak, or nearly as high, counts as the peak.
    let is_close = slice.points.len() > 30
        && (own_value - best_value).abs() <= best_value.abs() * desk.thresholds.tolerance / 100.0
        && slice.points[own].time.length() <= DAY;
    let is_close = is_close
        || (slice.points.len() > 100
            && slice.points[best].time.overlaps(time.widened(4 * DAY))
            && time.length() <= 31 * DAY);
    let has_peak = within.is_none() && points.clone().any(|at| is_local_extreme(slice, at, is_high));
    let has_peak =
        has_peak || (within.is_some() && points.len() > 1 && is_best_stretch(slice, points.clone(), is_high));
    let is_right =
        own_value == best_value || is_close || has_peak || rivals.end <= points.start || points.end <= rivals.start;
    let (name, word) = (desk.name(&slice.labels), if is_high { "highest" } else { "lowest" });
    let best = if is_right {
        own
    } else if within.is_none() && slice.points.len() <= 100 {
        slice.extreme(0..slice.points.len(), is_high)
    } else {
        best
    };
    let fault = format!(
        "The text has {name} at its {word}{}, but it is {}{}.",
        desk.when(slice.cells_of(own..own + 1)),
        if is_high { "higher" } else { "lower" },
        desk.when(slice.cells_of(best..best + 1))
    );
    let figure = if is_right {
        desk.point(slice, own)
    } else {
        format!("{}, {}", desk.point(slice, own), desk.point(slice, best))
    };
    let mut cells = [slice.cells_of(own..own + 1), slice.cells_of(best..best + 1)].concat();
    cells.dedup();
    Some(desk.verdict((!is_right).then_some(fault), format!("{name}: {figure}"), &cells))
}

/// "March was the strongest month", over days, is said of its mean.
fn is_best_stretch(slice: &Slice, points: Range<usize>, is_high: bool) -> bool {
    let (own, length) = (slice.mean(points.clone()), points.len());
    let mut starts = (points.start % length..=slice.points.len() - length).step_by(length);
    starts.all(|start| start == points.start || (slice.mean(start..start + length) < own) == is_high)
}

pub fn bound(gauge: &Gauge, slice: &Slice, time: Span, is_strict: bool) -> Option<Verdict> {
    let (desk, points, factors) = (gauge.desk, slice.at(time)?, gauge.factors(slice, Sort::Own));
    let starts_earlier = time.start != Span::FIRST.start
        && time.start + slice.points[0].time.length().max(YEAR) < slice.points[0].time.start;
    let factor = [gauge.distance(slice.mean(points.clone()), &factors).1];
    let strays: Vec<usize> = points.clone().filter(|&at| !gauge.fits_value(slice.points[at].value, &factor)).collect();
    let is_kept = strays.len() as f64
        <= points.len() as f64 * if is_strict { if points.len() > 30 { STRAYS } else { 0.0 } } else { 0.5 };
    let (name, limit) = (desk.name(&slice.labels), shown(gauge.figure.quantity.value / factor[0]));
    let cells: Vec<u32> = if is_kept {
        slice.cells_of(points.clone()).to_vec()
    } else {
        strays.iter().flat_map(|&at| slice.cells_of(at..at + 1)).copied().collect()
    };
    let fault = strays.first().filter(|_| !is_kept).map(|&at| {
        format!("The text says that {name} stayed on one side of {limit}, but it was {}.", desk.point(slice, at))
    });
    (!factors.is_empty() && !starts_earlier).then(|| {
        desk.verdict(fault, format!("{name}: {} of {} values are past {limit}", strays.len(), points.len()), &cells)
    })
}

/// An end may be off by a row, or by a month among days. The years of the table's title are right too.
pub fn covers(desk: &Desk, scope: &Scope, start: Option<&[Span]>, end: Option<&[Span]>) -> Option<Verdict> {
    let slice = desk
        .slices(&scope.labels)
        .into_iter()
        .max_by_key(|slice| slice.points.len())
        .filter(|slice| slice.points.len() > 1)?;
    let (first, last) = (slice.points.first()?.time, slice.points.last()?.time);
    let slack = first.length().max((first.through(last).length() / 20).min(31 * DAY));
    let is_titled = |time: &Span| {
        time.year_range().is_some_and(|years| desk.table.topic.years.iter().any(|year| years.contains(year)))
            && first.length() > DAY
    };
    let agrees = |said: Option<&[Span]>, own: Span| {
        said.is_none_or(|all| all.iter().any(|time| time.overlaps(own.widened(slack)) || is_titled(time)))
    };
    let cells = [slice.cells[0], slice.cells[slice.cells.len() - 1]];
    let fault = (!agrees(start, first) || !agrees(end, last))
        .then(|| format!("The text gives another period, but the data runs{}.", desk.when(&cells)));
    Some(desk.verdict(fault, format!("{}{}", desk.name(&slice.labels), desk.when(&cells)), &cells))
}
