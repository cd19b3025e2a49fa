//! The direction of a line, over the whole period or a part.

use std::ops::Range;
use std::rc::Rc;

use super::desk::Desk;
use super::slices::Slice;
use crate::claims::findings::statistics::pearson;
use crate::claims::findings::tables::Span;
use crate::claims::judges::Verdict;
use crate::claims::judges::numbers::shown;
use crate::claims::query::{Manner, Trend};

/// Among more points, the same figure comes again in other digits.
const FEW_POINTS: usize = 24;
/// A steady move follows time at least this closely.
const STEADY_FIT: f64 = 0.6;
/// And it gives back no more than this part of its range at once.
const STEADY_SETBACK: f64 = 0.5;
/// A flat line's values lie within this part of their mean, as a rule.
const FLAT_SPREAD: f64 = 0.3;

/// The text's own figures go the other way, or the table has them only in the other order.
pub fn stated(desk: &Desk, slices: &[Rc<Slice>], trend: &Trend, (from, to): (f64, f64)) -> Option<Verdict> {
    if let [slice] = slices
        && slice.points.len() <= FEW_POINTS
        && !trend.is_denied
    {
        let start = slice.points.iter().position(|point| point.value == from);
        let end = slice.points.iter().rposition(|point| point.value == to);
        if let Some((start, end)) = start.zip(end).filter(|(start, end)| end < start) {
            return Some(verdict(desk, slice, (end, start), trend, false));
        }
    }
    let is_wrong = trend.is_up.is_some_and(|is_up| from != to && is_up != (to > from)) && !trend.is_denied;
    let fault = format!("The text says that it {}, but its own figures go the other way.", verb(trend.is_up));
    is_wrong.then(|| desk.verdict(Some(fault), format!("{} → {}", shown(from), shown(to)), &[]))
}

pub fn over(desk: &Desk, slice: &Slice, (first, last): (Span, Span), trend: &Trend) -> Option<Verdict> {
    let (from, to) = slice.at(first).zip(slice.at(last)).filter(|(from, to)| from.start + 1 < to.end)?;
    // A time that overlaps the other, or holds most of the stretch, stands for its outer end.
    let is_wide = |end: &Range<usize>| from.end > to.start || end.len() * 2 > to.end - from.start;
    let (from, to) = (
        if is_wide(&from) { from.start..from.start + 1 } else { from.clone() },
        if is_wide(&to) { to.end - 1..to.end } else { to.clone() },
    );
    let is_whole = (first, last) == (Span::FIRST, Span::LAST);
    let holds = Course::of(slice, from.clone(), to.clone()).bears_out(desk, trend, is_whole)?;
    Some(verdict(desk, slice, (from.start, to.end - 1), trend, holds))
}

/// A move "in March" may be since February, or within March.
pub fn during(desk: &Desk, slice: &Slice, time: Span, trend: &Trend) -> Option<Verdict> {
    let points = slice.at(time).filter(|_| time != Span::FIRST && time != Span::LAST)?;
    let before = points.start.saturating_sub(points.len())..points.start;
    let (first, last) = (points.start.saturating_sub(1), points.end - 1);
    let within = Course::of(slice, first..first + 1, last..last + 1);
    let since = (!before.is_empty()).then(|| Course::of(slice, before, points.clone()));
    let plain =
        Trend { manner: if trend.manner == Manner::EveryStep { trend.manner } else { Manner::Plain }, ..trend.clone() };
    let verdicts: Vec<bool> = [Some(within), since]
        .into_iter()
        .flatten()
        .filter_map(|course| course.bears_out(desk, &plain, false))
        .collect();
    // Among many rows, a surge may come and go within the time.
    let has_episode = points.len() > 3
        && trend.manner != Manner::EveryStep
        && trend.is_up.is_some_and(|is_up| {
            let end = slice.extreme(points.clone(), is_up);
            let start = slice.extreme(first..end + 1, !is_up);
            (slice.points[end].value - slice.points[start].value).abs()
                > slice.points[start].value.abs() * desk.thresholds.slight / 100.0
        });
    (first < last && !verdicts.is_empty())
        .then(|| verdict(desk, slice, (first, last), trend, has_episode || verdicts.contains(&true)))
}

struct Course {
    values: Vec<f64>,
    start: f64,
    end: f64,
    /// How closely the values follow time, from -1 to 1.
    fit: f64,
}

impl Course {
    fn of(slice: &Slice, from: Range<usize>, to: Range<usize>) -> Self {
        let values: Vec<f64> = slice.values(from.start..to.end).collect();
        let (start, end) = (slice.mean(from), slice.mean(to));
        let pairs: Vec<(f64, f64)> = (0..).map(f64::from).zip(values.iter().copied()).collect();
        let fit = pearson(&pairs).unwrap_or(if start == end { 0.0 } else { (end - start).signum() });
        Self { values, start, end, fit }
    }

    /// `None` where its ends and its fitted line disagree.
    fn bears_out(&self, desk: &Desk, trend: &Trend, is_whole: bool) -> Option<bool> {
        let (limits, percent) = (desk.thresholds, 100.0 * (self.end - self.start).abs() / self.start.abs());
        let Some(is_up) = trend.is_up else {
            let mean = self.values.iter().sum::<f64>() / self.values.len() as f64;
            let spread = self.values.iter().map(|value| (value - mean).abs()).sum::<f64>() / self.values.len() as f64;
            let has_moved = percent > limits.steady && self.fit * (self.end - self.start).signum() > STEADY_FIT;
            return Some((has_moved || spread > FLAT_SPREAD * mean.abs()) == trend.is_denied);
        };
        let sign = if is_up { 1.0 } else { -1.0 };
        let (has_moved, fit) = (sign * (self.end - self.start) > 0.0, sign * self.fit);
        if trend.is_denied {
            return (trend.manner == Manner::Plain).then_some(!(has_moved && fit > 0.0 && percent >= limits.stable));
        }
        let heights = || self.values.iter().map(|value| sign * value);
        let range = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
        let setback =
            heights().fold((f64::MIN, 0.0_f64), |(top, most), height| (top.max(height), most.max(top - height))).1;
        match trend.manner {
            Manner::EveryStep => Some(setback <= 0.0 && has_moved),
            Manner::Steady
                if self.values.len() > 3
                    && (fit < STEADY_FIT
                        || heights().fold(f64::MIN, f64::max) - sign * self.end > STEADY_SETBACK * range) =>
            {
                Some(false)
            }
            _ if has_moved != (fit > 0.0) && (is_whole || !has_moved && fit > STEADY_FIT) => None,
            Manner::Large if has_moved => Some(percent >= limits.sharp),
            Manner::Small if has_moved && is_whole => Some(percent <= limits.slight),
            _ => Some(has_moved),
        }
    }
}

fn verb(is_up: Option<bool>) -> &'static str {
    is_up.map_or("stayed flat", |is_up| if is_up { "rose" } else { "fell" })
}

fn verdict(desk: &Desk, slice: &Slice, (first, last): (usize, usize), trend: &Trend, holds: bool) -> Verdict {
    let name = desk.name(&slice.labels);
    let goes_back = |&at: &usize| trend.is_up.is_some_and(|is_up| slice.extreme(at..at + 2, is_up) == at);
    let lapse = (first..last).find(goes_back).filter(|_| trend.manner == Manner::EveryStep && !holds);
    let (first, last) = lapse.map_or((first, last), |at| (at, at + 1));
    let turn = trend
        .is_up
        .filter(|_| !holds)
        .map(|is_up| slice.extreme(first..last + 1, is_up))
        .filter(|turn| first < *turn && *turn < last);
    let stops: Vec<usize> = [Some(first), turn, Some(last)].into_iter().flatten().collect();
    let course = stops.iter().map(|&at| desk.point(slice, at)).collect::<Vec<_>>().join(" → ");
    let manner = match trend.manner {
        _ if trend.is_up.is_none() => "",
        Manner::Plain => "",
        Manner::Large => " sharply",
        Manner::Small => " slightly",
        Manner::Steady => " steadily",
        Manner::EveryStep => " at every step",
    };
    let said = if trend.is_denied { "denies" } else { "says" };
    let fault =
        (!holds).then(|| format!("The text {said} that {name} {}{manner}, but it went {course}.", verb(trend.is_up)));
    let cells: Vec<u32> = if last - first < 12 {
        slice.cells_of(first..last + 1).to_vec()
    } else {
        stops.iter().flat_map(|&at| slice.cells_of(at..at + 1)).copied().collect()
    };
    desk.verdict(fault, format!("{name}: {course}"), &cells)
}
