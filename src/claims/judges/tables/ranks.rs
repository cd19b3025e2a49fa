//! The order of a dimension's labels, and two selections side by side.

use rustc_hash::FxHashMap;

use super::counts;
use super::desk::{Desk, MOST_CELLS, sampled};
use super::ratios::amounts;
use super::slices::Slice;
use crate::base::text::excerpt;
use crate::claims::findings::tables::Span;
use crate::claims::judges::Verdict;
use crate::claims::judges::numbers::shown;
use crate::claims::query::{Comparison, Rank, Scope, Selection, Timing, Yardstick};

pub struct Standing {
    pub label: u32,
    pub value: f64,
    pub cells: Vec<u32>,
}

/// One label's cells in a stretch of time.
#[derive(Default)]
struct Tally {
    sum: f64,
    count: f64,
    first: f64,
    last: f64,
    times: Option<(Span, Span)>,
    cells: Vec<u32>,
}

/// Each fair order of the labels, the greatest first: by total or mean, at the end, or by growth in percent or amount.
pub fn standings(
    desk: &Desk,
    labels: &Selection,
    dimension: usize,
    time: &Timing,
    by: Yardstick,
) -> Vec<Vec<Standing>> {
    let (mut open, names) = (labels.clone(), &desk.table.dimensions[dimension].labels);
    open[dimension] = if dimension == 0 {
        (0..).zip(names).filter(|(_, label)| !label.is_total).map(|(at, _)| at).collect()
    } else {
        Vec::new()
    };
    let slice = desk.slice(&open);
    let mut orders = Vec::new();
    for points in time.stretches().into_iter().filter_map(|stretch| slice.at(stretch)) {
        let start = points.start - usize::from(by == Yardstick::Growth && points.len() == 1 && points.start > 0);
        let mut tallies: FxHashMap<u32, Tally> = FxHashMap::default();
        for &at in slice.cells_of(start..points.end) {
            let cell = desk.cell(at);
            let Some(tally) = desk.table.label_of(cell, dimension).map(|label| tallies.entry(label).or_default())
            else {
                continue;
            };
            let (first, last) = *tally.times.get_or_insert((cell.time, cell.time));
            tally.first += if cell.time == first { cell.value } else { 0.0 };
            tally.last = cell.value + if cell.time == last { tally.last } else { 0.0 };
            (tally.sum, tally.count, tally.times) =
                (tally.sum + cell.value, tally.count + 1.0, Some((first, cell.time)));
            tally.cells.truncate(MOST_CELLS / 2 - 1);
            tally.cells.push(at);
        }
        if by == Yardstick::Frequency && desk.table.is_of_records() {
            // A row counts though its figure is empty.
            let stretch = if time.is_said() {
                slice.points[start].time.through(slice.points[points.end - 1].time)
            } else {
                Span::ALWAYS
            };
            tallies.values_mut().for_each(|tally| tally.count = 0.0);
            for row in counts::rows_of(desk.table, &open, &[stretch]) {
                let label = desk.table.dimensions[dimension].of_row.get(row).copied().flatten();
                label.into_iter().for_each(|label| tallies.entry(label).or_default().count += 1.0);
            }
        }
        let yardsticks: &[fn(&Tally) -> f64] = match by {
            Yardstick::Growth if start + 1 == points.end => &[],
            Yardstick::Growth => &[|one| 100.0 * (one.last - one.first) / one.first.abs(), |one| one.last - one.first],
            Yardstick::Frequency => &[|one| one.count, |one| one.sum],
            Yardstick::Value => &[|one| one.sum, |one| one.last, |one| one.sum / one.count],
        };
        let has_repeats = tallies.values().any(|tally| tally.count > 1.0);
        // If every label has the same number of rows, counting rows ranks nothing, so their figures are summed.
        let is_even = tallies
            .values()
            .all(|tally| tally.count * tallies.len() as f64 == slice.cells_of(start..points.end).len() as f64);
        let is_counted = by == Yardstick::Frequency && desk.table.is_of_records();
        let fair = yardsticks.iter().skip(usize::from(by == Yardstick::Frequency && is_even && !is_counted));
        for yardstick in fair.take(if has_repeats && !is_counted { 3 } else { 1 }) {
            let standing = |(&label, tally): (&u32, &Tally)| Standing {
                label,
                value: yardstick(tally),
                cells: tally.cells.clone(),
            };
            let mut order: Vec<Standing> = tallies.iter().map(standing).filter(|one| one.value.is_finite()).collect();
            order.sort_unstable_by(|one, other| other.value.total_cmp(&one.value).then(one.label.cmp(&other.label)));
            orders.extend((!order.is_empty()).then_some(order));
        }
    }
    orders
}

/// "Others" is no rival.
fn is_remainder(label: &str) -> bool {
    let label = label.to_lowercase();
    ["other", "rest of", "all other", "unknown"].iter().any(|start| label.starts_with(start))
}

pub fn rank(desk: &Desk, labels: &Selection, named: &[u32], time: &Timing, rank: &Rank) -> Option<Verdict> {
    let names = &desk.table.dimensions[rank.dimension].labels;
    let name = |one: &Standing| excerpt(&names[one.label as usize].text);
    let mut first_fault = None;
    for mut order in standings(desk, labels, rank.dimension, time, rank.by) {
        order.retain(|one| named.contains(&one.label) || !is_remainder(&names[one.label as usize].text));
        for is_from_top in rank.is_from_top.map_or(vec![true, false], |end| vec![end]) {
            let at = |place: usize| order.get(if is_from_top { place - 1 } else { order.len().checked_sub(place)? });
            let (own, holder) = (order.iter().find(|one| named.contains(&one.label))?, at(rank.place.max(1))?);
            let mut places = (rank.place..rank.place + named.len()).filter_map(at);
            let holds = places
                .any(|rightful| order.iter().any(|one| named.contains(&one.label) && one.value == rightful.value));
            let unit = if rank.by == Yardstick::Growth { " (change)" } else { "" };
            let shown = |one: &Standing| format!("{}: {}{unit}", name(one), shown(one.value));
            if holds {
                return Some(desk.verdict(None, shown(own), &own.cells));
            }
            let (end, by) = (
                if is_from_top { "top" } else { "bottom" },
                match rank.by {
                    Yardstick::Frequency => "count".to_owned(),
                    _ if rank.dimension == 0 => "value".to_owned(),
                    _ => desk.name(&labels[..1].to_vec()),
                },
            );
            let place = if rank.place > 1 {
                format!("in place {} from the {end}", rank.place)
            } else {
                format!("at the {end}")
            };
            let when = if time.is_said() { desk.when(&own.cells) } else { String::new() };
            let fault =
                format!("The text has {} {place} by {by}{unit}{when}, but that is {}.", name(own), name(holder));
            first_fault.get_or_insert_with(|| {
                desk.verdict(
                    Some(fault),
                    format!("{}; {}", shown(holder), shown(own)),
                    &[&holder.cells[..], &own.cells].concat(),
                )
            });
        }
    }
    first_fault
}

pub fn comparison(desk: &Desk, own: &Slice, scope: &Scope, told: &Comparison) -> Option<Verdict> {
    let fill = |(theirs, own): (&Vec<u32>, &Vec<u32>)| {
        if theirs.is_empty() || theirs.len() > 1 && own.iter().all(|label| theirs.contains(label)) {
            own.clone()
        } else {
            theirs.clone()
        }
    };
    let other = desk.slice(&told.other.labels.iter().zip(&own.labels).map(fill).collect());
    let growth = |slice: &Slice, time: &Timing| {
        let points = slice.at(time.stretches()[0])?;
        let (first, last) = (points.start.checked_sub(usize::from(points.len() == 1))?, points.end - 1);
        let (from, to) = (slice.points[first].value, slice.points[last].value);
        let cells = [slice.cells_of(first..first + 1), slice.cells_of(last..last + 1)].concat();
        Some(vec![(100.0 * (to - from) / from.abs(), cells.clone()), (to - from, cells)])
    };
    let sides = [(own, &scope.time), (&other, &told.other.time)];
    let [left, right] = sides.map(|(slice, time)| match told.by {
        Yardstick::Growth => growth(slice, time).unwrap_or_default(),
        Yardstick::Frequency => {
            vec![(counts::rows_of(desk.table, &slice.labels, &time.stretches()).count() as f64, sampled(&slice.cells))]
        }
        Yardstick::Value => amounts(slice, time),
    });
    let is_ahead = |own: f64, theirs: f64| own != theirs && (own > theirs) == told.is_more;
    let pairs: Vec<_> = left.iter().zip(&right).filter(|(own, theirs)| own.1 != theirs.1).collect();
    let ((own_value, own_cells), (their_value, their_cells)) =
        *pairs.iter().find(|(own, theirs)| is_ahead(own.0, theirs.0)).or(pairs.first())?;
    let leads =
        |at: usize| other.at(own.points[at].time).map(|theirs| is_ahead(own.points[at].value, other.sum(theirs)));
    let points = own.at(scope.time.stretches()[0])?;
    let holds = match told {
        Comparison { is_new: true, .. } if own.points.len() > 1 => {
            points.into_iter().any(|at| at > 0 && leads(at) == Some(true) && leads(at - 1) != Some(true))
        }
        Comparison { is_always: true, by: Yardstick::Value, .. } => {
            points.into_iter().all(|at| leads(at) != Some(false))
        }
        _ => is_ahead(*own_value, *their_value),
    };
    let (one, another) =
        (desk.name(&own.labels) + &desk.when(own_cells), desk.name(&other.labels) + &desk.when(their_cells));
    let relation = match told {
        Comparison { is_new: true, .. } => "overtaking",
        Comparison { is_more: true, .. } => "above",
        Comparison { .. } => "below",
    };
    let fault = (!holds).then(|| format!("The text has {one} {relation} {another}, which the table does not show."));
    let figure = format!("{one}: {}; {another}: {}", shown(*own_value), shown(*their_value));
    Some(desk.verdict(fault, figure, &[&own_cells[..], their_cells].concat()))
}
