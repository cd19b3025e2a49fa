//! Judges a number in the text. It is confirmed if it fits any plausible meaning of the sentence. It is wrong if it
//! fits none, and the sentence is surely about the table.

use std::rc::Rc;

use super::desk::Desk;
use super::grounds::{Gauge, Ground, Sort};
use super::slices::{Found, Slice};
use super::{counts, levels, ratios};
use crate::base::text::excerpt;
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::findings::tables::{Span, YEAR};
use crate::claims::judges::Verdict;
use crate::claims::judges::numbers::{fits, rewritten, shown};
use crate::claims::query::{Figure, Query, Role, Scope, Tie, Timing, Told};

/// In a sentence with words that the table lacks, a number more than this many times off is about something else.
const NEAR: f64 = 1.5;
/// There, a number less than this many times off may come from a source that differs a little.
const REVISED: f64 = 1.1;
/// Where the sentence is likely about the table, a number more than this many times off is about something else.
const FAR: f64 = 3.0;
/// Where the text names no time or row, a number more than this many times off is about something else.
const REMOTE: f64 = 10.0;

pub fn judge(desk: &Desk, claim: &str, query: &Query, figure: &Figure, role: &Role) -> Option<Verdict> {
    let gauge = Gauge { desk, figure };
    let all: Vec<Vec<Ground>> = query.scopes.iter().map(|scope| grounds(&gauge, scope, role)).collect();
    if let Some(ground) = all.iter().flatten().find(|ground| is_fit(&gauge, ground)) {
        desk.confirmed.borrow_mut().extend(ground.cells.first().filter(|_| ground.cells.len() == 1));
        return Some(desk.verdict(None, describe(desk, ground), &ground.cells));
    }
    let said = excerpt(&claim[query.span.clone()]);
    let distance = |ground: &Ground| gauge.distance(ground.value, &gauge.factors(&ground.slice, ground.sort));
    // The distance to a zero is infinite, which otherwise means that the units differ.
    let meant = all.first()?.iter().filter(|ground| {
        ground.is_meant && distance(ground).0.is_finite()
            || ground.is_meant && ground.value == 0.0 && !gauge.factors(&ground.slice, ground.sort).is_empty()
    });
    let Some(ground) = meant.min_by(|one, other| distance(one).0.total_cmp(&distance(other).0)) else {
        return beyond_the_table(&gauge, query, role, &said);
    };
    let (apart, factor) = distance(ground);
    // Where no column is named, the text may mean what alike columns have together.
    let has_rival = all[0].iter().any(|other| {
        other.is_meant
            && other.slice.labels[0] != ground.slice.labels[0]
            && other.slice.labels[0].len() == 1
            && distance(other).0 <= FAR * apart
    });
    let is_open =
        query.scopes[0].labels[0].is_empty() && has_rival && !(matches!(role, Role::Sum) && query.tie == Tie::Plain);
    let is_worked_out = || {
        let is_quoted = |other: &Ground| gauge.quotes(other.value, &gauge.factors(&other.slice, other.sort));
        matches!(role, Role::Value | Role::Mean | Role::Share(_))
            && apart > NEAR
            && ratios::worked_out(&gauge, ground).iter().any(is_quoted)
    };
    if is_open || !is_surely_meant(&gauge, query, ground, apart) || is_worked_out() {
        return None;
    }
    let (own, what) = (
        shown_as(ground),
        if ground.name.is_empty() { "the table has".to_owned() } else { format!("the {} is", ground.name) },
    );
    let subject = format!("{}{}", desk.name(&ground.slice.labels), desk.when(&ground.cells));
    let mut verdict = desk.verdict(
        Some(format!("The text gives {said} for {subject}, but {what} {own}.")),
        describe(desk, ground),
        &ground.cells,
    );
    let right = rewritten(&claim[figure.digits.clone()], ground.value * factor / figure.scale);
    let is_worded = !claim[figure.digits.clone()].starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let (before, after) = (&claim[query.span.start..figure.digits.start], &claim[figure.digits.end..query.span.end]);
    let is_replaceable = (!is_worded || ground.sort == Sort::Count || ground.sort == Sort::Own)
        && (!figure.quantity.has_sign || (ground.value < 0.0) == (figure.quantity.value < 0.0));
    verdict.replacement = is_replaceable.then(|| format!("{before}{right}{after}"));
    Some(verdict)
}

fn grounds(gauge: &Gauge, scope: &Scope, role: &Role) -> Vec<Ground> {
    let mut all = if let Role::Count(count) = role { counts::counts(gauge, scope, count) } else { Vec::new() };
    let is_percent = gauge.figure.quantity.is_percent();
    let names_percent = scope.labels[0].iter().any(|&named| gauge.desk.table.measures[named as usize].is_percent);
    for slice in gauge.desk.slices(&scope.labels) {
        let (time, measure) = (&scope.time, gauge.measure(&slice).cloned().unwrap_or_default());
        let values = |role, is_meant| {
            in_time(gauge, &slice, time, role).into_iter().map(move |ground| ground.meant_if(is_meant))
        };
        let loosely = |grounds: Vec<Ground>| grounds.into_iter().map(|ground| ground.meant_if(false));
        let start = all.len();
        match role {
            Role::Change | Role::Gap(_) if measure.is_change => {
                all.extend(values(&Role::Value, true).chain(loosely(ratios::changes(&slice, time))))
            }
            Role::Change => all.extend(ratios::changes(&slice, time)),
            Role::Gap(other) => all.extend(ratios::gaps(gauge, &slice, time, other)),
            Role::Share(_) if measure.is_percent => all.extend(values(&Role::Value, true)),
            Role::Share(_) if names_percent || slice.labels[0].len() > 1 && scope.labels[0].is_empty() => {}
            Role::Share(whole) => all.extend(values(&Role::Value, measure.may_be_percent).chain(ratios::shares(
                gauge,
                &slice,
                time,
                whole.as_ref(),
            ))),
            Role::Top(count, of) => all.extend(ratios::tops(gauge, &slice, time, *count, *of)),
            Role::Count(count) => {
                let is_quoted = |ground: &Ground| {
                    (ground.name == "total" || slice.cells.len() == slice.points.len())
                        && gauge.quotes(ground.value, &gauge.factors(&slice, Sort::Own))
                };
                all.extend(values(&Role::Value, false).filter(|ground| count.limit.is_none() && is_quoted(ground)));
            }
            _ if is_percent && !measure.is_percent => {
                all.extend(
                    values(role, true)
                        .chain(loosely(ratios::shares(gauge, &slice, time, None)))
                        .chain(loosely(ratios::changes(&slice, time))),
                );
            }
            _ => all.extend(values(role, true)),
        }
        // Columns are added up only where the text asks for a total.
        let is_one_thing = slice.labels[0].len() == 1 || matches!(role, Role::Sum);
        let is_passed_over =
            measure.is_aim && scope.labels[0].is_empty() && gauge.desk.table.counterpart(slice.labels[0][0]).is_some();
        all[start..].iter_mut().for_each(|ground| ground.is_meant &= is_one_thing && !is_passed_over);
    }
    all
}

fn in_time(gauge: &Gauge, slice: &Rc<Slice>, time: &Timing, role: &Role) -> Vec<Ground> {
    let is_dated = matches!(time, Timing::At(_)) && gauge.desk.table.extent.is_some();
    let within = |stretch: Span| match slice.find(stretch) {
        Found::On(points) => {
            // A month's figure is not that of its year, though a figure "as of" a day may be.
            let is_finer = stretch.length() * 2 < slice.points[points.start].time.length()
                && stretch.length() > 1
                && gauge.desk.table.extent.is_some();
            let is_flow = is_finer && stretch.length() > 45 * 86_400;
            levels::levels(gauge, slice, points, role, is_dated)
                .into_iter()
                .map(|ground| ground.meant_if(!is_flow))
                .collect()
        }
        Found::Near(points) => {
            let (low, high) = (
                slice.values(points.clone()).fold(f64::MAX, f64::min),
                slice.values(points.clone()).fold(f64::MIN, f64::max),
            );
            let is_between = gauge
                .factors(slice, Sort::Own)
                .iter()
                .any(|factor| (low * factor..=high * factor).contains(&gauge.figure.quantity.value));
            let is_dense = slice.points.len() > 30 || slice.points[points.start].time.length() <= 86_400;
            points
                .flat_map(|at| levels::levels(gauge, slice, at..at + 1, role, true))
                .map(|ground| ground.meant_if(!is_between && is_dense))
                .collect()
        }
        Found::Outside => Vec::new(),
    };
    let mut all: Vec<Ground> = time.stretches().into_iter().flat_map(within).collect();
    if *time == Timing::Vague {
        let values = || slice.values(0..slice.points.len());
        let range = values().fold(f64::MAX, f64::min)..=values().fold(f64::MIN, f64::max);
        let is_inside = gauge
            .factors(slice, Sort::Own)
            .iter()
            .any(|factor| range.contains(&(gauge.figure.quantity.value / factor)));
        all.iter_mut().for_each(|ground| {
            ground.is_meant &= !is_inside && matches!(role, Role::Value | Role::High(_) | Role::Low(_) | Role::Mean)
        });
    }
    all
}

/// A number within the tolerance is still wrong if it is exactly the figure of another row.
fn is_fit(gauge: &Gauge, ground: &Ground) -> bool {
    let (factors, quantity) = (gauge.factors(&ground.slice, ground.sort), &gauge.figure.quantity);
    if ground.sort == Sort::Count && quantity.qualifier == Qualifier::Plain && quantity.value < 100.0 {
        return !factors.is_empty() && quantity.value == ground.value;
    }
    let is_exact =
        quantity.qualifier == Qualifier::Plain && !quantity.is_round && quantity.value.abs() >= 100.0 * quantity.step;
    let is_off = || factors.iter().all(|factor| (ground.value * factor - quantity.value).abs() > quantity.step * 1.5);
    let is_of_other_row = || ground.slice.points.iter().any(|point| gauge.quotes(point.value, &factors));
    let overshoots = quantity.is_multiple
        && quantity.qualifier == Qualifier::Plain
        && !factors.is_empty()
        && (ground.value / quantity.value - 1.0).abs() <= gauge.desk.thresholds.about / 100.0;
    // "over a third" is said of 32.6% too.
    let plain = Quantity { qualifier: Qualifier::Plain, ..quantity.clone() };
    let is_rounded = factors.iter().any(|factor| fits(&plain, ground.value * factor, gauge.desk.thresholds));
    (overshoots || is_rounded || gauge.fits_value(ground.value, &factors))
        && !(is_exact && ground.cells.len() == 1 && is_off() && is_of_other_row())
}

fn is_surely_meant(gauge: &Gauge, query: &Query, ground: &Ground, apart: f64) -> bool {
    let (desk, scope) = (gauge.desk, &query.scopes[0]);
    let is_open =
        |dimension: usize| scope.labels[dimension].is_empty() && desk.table.dimensions[dimension].labels.len() > 1;
    let is_placed = (scope.time.is_said() || desk.table.extent.is_none())
        && !(usize::from(query.tie == Tie::Plain)..scope.labels.len()).any(is_open);
    let is_repeat = ground.cells.len() == 1 && desk.confirmed.borrow().contains(&ground.cells[0]);
    // It is the figure of another column in the same row.
    let is_neighbour = || {
        let row = ground.cells.first().map(|&at| desk.cell(at));
        let mut labels = ground.slice.labels.clone();
        labels[0] = (0..desk.table.measures.len() as u32).collect();
        let others = desk.slice(&labels);
        let factors = gauge.factors(&ground.slice, ground.sort);
        others
            .cells
            .iter()
            .map(|&at| desk.cell(at))
            .any(|cell| row.is_some_and(|own| own.row == cell.row) && gauge.quotes(cell.value, &factors))
    };
    // Of several labels, the table may lack one that the text names beside them.
    let is_list = scope.labels.iter().any(|named| named.len() > 1) && apart <= FAR && query.tie < Tie::Plain;
    match query.tie {
        _ if is_list => false,
        // Writers often quote a later revision of the same figure.
        Tie::Likely | Tie::Topical if apart < REVISED && !is_neighbour() => false,
        Tie::Plain if is_placed || scope.time.is_said() => true,
        // A bare figure beside many rows may be that of a row which the table lacks.
        Tie::Plain
            if desk.table.extent.is_none() && matches!(query.told, Told::Figure(_, Role::Value | Role::Share(_))) =>
        {
            ground.name == "total" && apart <= NEAR
        }
        Tie::Plain => {
            apart <= REMOTE
                || ground.sort != Sort::Own
                || gauge.figure.quantity.unit.is_some()
                || gauge.figure.scale > 1.0
        }
        Tie::Likely => !is_repeat && (is_placed || ground.cells.len() > 1) && (apart <= FAR || is_neighbour()),
        Tie::Topical => is_placed && !is_repeat && ground.cells.len() == 1 && (apart <= NEAR || is_neighbour()),
        Tie::Labelled => is_placed && !is_repeat && ground.cells.len() == 1 && is_neighbour(),
        Tie::Denied | Tie::None => false,
    }
}

/// A value, said as a past fact, at a time that the table does not reach.
fn beyond_the_table(gauge: &Gauge, query: &Query, role: &Role, said: &str) -> Option<Verdict> {
    let (desk, scope) = (gauge.desk, &query.scopes[0]);
    let (Timing::At(times), Some(extent)) = (&scope.time, desk.table.extent) else { return None };
    let is_value = matches!(role, Role::Value | Role::High(_) | Role::Low(_) | Role::Sum | Role::Mean);
    let slice = desk.slices(&scope.labels).into_iter().find(|slice| !gauge.factors(slice, Sort::Own).is_empty())?;
    let is_beyond = times.iter().all(|time| !time.overlaps(extent) && slice.at(*time).is_none());
    // A table may be an excerpt of the years in its title.
    let titled = desk.table.topic.years.iter().min().zip(desk.table.topic.years.iter().max());
    let is_titled = titled.zip(times[0].date()).is_some_and(|((first, last), date)| {
        (*first..=*last).contains(&date.year())
            && !extent.year_range().is_some_and(|years| years.contains(&date.year()))
    });
    // A text often quotes figures from before the table begins. Those are flagged only if they are a row's figure with
    // the wrong date.
    let factors = gauge.factors(&slice, Sort::Own);
    let is_next_year = slice.points[0].time.length() >= YEAR
        && times[0].start < extent.end + YEAR
        && !desk.table.topic.years.is_empty();
    let is_history =
        times[0].start < extent.start && !slice.points.iter().any(|point| gauge.quotes(point.value, &factors));
    let ends = [slice.cells[0], slice.cells[slice.cells.len() - 1]];
    let covered = format!("{}{}", desk.name(&slice.labels), desk.when(&ends));
    let fault = format!("The text gives {said} for a time that the table does not reach.");
    (is_value && is_beyond && !is_titled && !is_history && !is_next_year && query.tie == Tie::Plain)
        .then(|| desk.verdict(Some(fault), format!("the table has {covered}"), &ends))
}

fn shown_as(ground: &Ground) -> String {
    match ground.sort {
        Sort::Percent => format!("{:.1}%", ground.value),
        Sort::Multiple => format!("{:.2} times", ground.value),
        Sort::Own | Sort::Count => shown(ground.value),
    }
}

fn describe(desk: &Desk, ground: &Ground) -> String {
    let figure = format!("{} {}", ground.name, shown_as(ground));
    format!("{}{}: {}", desk.name(&ground.slice.labels), desk.when(&ground.cells), figure.trim_start())
}

/// Whether the number is that of any cell, or any column's total.
pub fn is_in_table(desk: &Desk, figure: &Figure) -> bool {
    let (gauge, open) = (Gauge { desk, figure }, vec![Vec::new(); desk.table.dimensions.len()]);
    desk.slices(&open).iter().any(|slice| {
        let factors = gauge.factors(slice, Sort::Own);
        let all = 0..slice.points.len();
        let mut values =
            slice.cells.iter().map(|&at| desk.cell(at).value).chain(slice.values(all.clone())).chain([slice.sum(all)]);
        values.any(|value| gauge.quotes(value, &factors))
    })
}
