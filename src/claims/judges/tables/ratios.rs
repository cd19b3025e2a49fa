//! Figures that set two selections against each other: changes, gaps and shares.

use std::ops::Range;
use std::rc::Rc;

use super::counts::rows_of;
use super::desk::sampled;
use super::grounds::{Gauge, Ground, Sort};
use super::ranks::standings;
use super::slices::Slice;
use crate::claims::findings::tables::{Span, YEAR};
use crate::claims::query::{Scope, Selection, Timing, Yardstick};

/// Steps beyond this many are not tried for a change that names no time.
const MOST_STEPS: usize = 60;

/// As an amount, in percent, and as a multiple.
fn differences(name: &'static str, slice: &Rc<Slice>, (from, to): (f64, f64), cells: &[u32]) -> Vec<Ground> {
    let all = [(Sort::Percent, 100.0 * (to - from) / from.abs()), (Sort::Own, to - from), (Sort::Multiple, to / from)];
    all.into_iter()
        .filter(|(_, value)| value.is_finite())
        .map(|(sort, value)| Ground::new(name, value, slice, cells).of_sort(sort))
        .collect()
}

pub fn changes(slice: &Rc<Slice>, time: &Timing) -> Vec<Ground> {
    let count = slice.points.len();
    let between = |from: Range<usize>, to: Range<usize>| {
        let cells = [&from, &to].map(|points| sampled(slice.cells_of(points.clone()))).concat();
        let ends = (slice.points[from.start].value, slice.points[to.end - 1].value);
        let is_coarse = from.len() > 1 || to.len() > 1;
        let coarse = [
            (slice.mean(from.clone()), slice.mean(to.clone())),
            (slice.sum(from.clone()), slice.sum(to.clone())),
            (slice.points[from.end - 1].value, ends.1),
        ];
        let pairs = coarse.into_iter().filter(|_| is_coarse).chain([ends]).filter(|_| from != to);
        pairs.flat_map(|pair| differences("change", slice, pair, &cells)).collect::<Vec<_>>()
    };
    let one = |at: usize| at..at + 1;
    let loosely = |grounds: Vec<Ground>| grounds.into_iter().map(|ground| ground.meant_if(false));
    let over = |&(first, last): &(Span, Span)| {
        let (from, to) = slice.at(first).zip(slice.at(last))?;
        let (steps, ratio) = (
            to.end.saturating_sub(from.start + 1) as f64,
            slice.points[to.end - 1].value / slice.points[from.start].value,
        );
        let rate =
            Ground::new("mean change", 100.0 * (ratio.powf(1.0 / steps) - 1.0), slice, &[]).of_sort(Sort::Percent);
        Some(between(from, to).into_iter().chain(loosely(vec![rate])).collect::<Vec<_>>())
    };
    let up_to = |time: &Span| {
        let to = slice.at(*time)?;
        let months = (time.length() / (YEAR / 12 - YEAR / 100)) as i32;
        let own = slice.points[to.start].time.through(slice.points[to.end - 1].time);
        let earlier = [time.months_earlier(months.max(1)).filter(|_| to.len() > 1), own.months_earlier(12)];
        let earlier = earlier.into_iter().flatten().filter_map(|earlier| slice.at(earlier));
        let mut all: Vec<Ground> = to
            .start
            .checked_sub(1)
            .map(one)
            .into_iter()
            .chain(earlier)
            .flat_map(|from| between(from, to.clone()))
            .collect();
        all.extend(between(one(to.start), one(to.end - 1)));
        all.extend(loosely(between(one(0), to)));
        Some(all)
    };
    match time {
        _ if count < 2 => Vec::new(),
        Timing::Over(all) => all.iter().filter_map(over).flatten().collect(),
        Timing::At(all) => all.iter().filter_map(up_to).flatten().collect(),
        Timing::Unsaid | Timing::Vague => {
            let whole = over(&(Span::FIRST, Span::LAST))
                .into_iter()
                .flatten()
                .map(|ground| ground.meant_if(*time == Timing::Unsaid));
            let turns = [true, false].map(|is_high| between(one(slice.extreme(0..count, is_high)), one(count - 1)));
            let steps = (1..count).rev().take(MOST_STEPS).flat_map(|at| between(one(at - 1), one(at)));
            let steps = steps.chain(turns.into_iter().flatten());
            whole.chain(loosely(steps.chain(up_to(&Span::LAST).into_iter().flatten()).collect())).collect()
        }
    }
}

/// A sum, and its cells.
type Amount = (f64, Vec<u32>);

/// Without a time, the total and the latest value are both fair.
pub fn amounts(slice: &Slice, time: &Timing) -> Vec<Amount> {
    let stretches =
        time.stretches().into_iter().chain((!time.is_said() && slice.points.len() > 1).then_some(Span::LAST));
    stretches
        .filter_map(|time| slice.at(time))
        .map(|points| (slice.sum(points.clone()), sampled(slice.cells_of(points))))
        .collect()
}

pub fn gaps(gauge: &Gauge, slice: &Rc<Slice>, time: &Timing, other: &Scope) -> Vec<Ground> {
    let mut labels = other.labels.clone();
    for (theirs, own) in labels
        .iter_mut()
        .zip(&slice.labels)
        .filter(|(theirs, own)| theirs.is_empty() || theirs.len() > 1 && !own.is_empty() && theirs.contains(&own[0]))
    {
        theirs.clone_from(own);
    }
    let is_same = labels == slice.labels;
    let own_time = if time.is_said() {
        time.clone()
    } else if is_same {
        Timing::At(vec![Span::LAST])
    } else {
        other.time.clone()
    };
    let (own, theirs) = (amounts(slice, &own_time), amounts(&gauge.desk.slice(&labels), &other.time));
    let pairs = own.iter().zip(&theirs).filter(|_| !is_same || other.time.is_said());
    let both_ways = |((own, cells), (theirs, their_cells)): (&Amount, &Amount)| {
        let cells = [&cells[..], their_cells].concat();
        let reversed = differences("difference", slice, (*own, *theirs), &cells)
            .into_iter()
            .filter(|ground| ground.sort == Sort::Percent);
        differences("difference", slice, (*theirs, *own), &cells)
            .into_iter()
            .chain(reversed.map(|ground| ground.meant_if(false)))
    };
    pairs.flat_map(both_ways).collect()
}

fn share(slice: &Rc<Slice>, part: f64, whole: f64, cells: &[u32]) -> Ground {
    Ground::new("share", 100.0 * part / whole, slice, cells).of_sort(Sort::Percent)
}

/// Of the sum over each named dimension, of the whole period, or of what else the text names.
pub fn shares(gauge: &Gauge, slice: &Rc<Slice>, time: &Timing, named: Option<&Selection>) -> Vec<Ground> {
    let (desk, own) = (gauge.desk, amounts(slice, time));
    let opened = |dimension: usize| {
        let mut labels = slice.labels.clone();
        labels[dimension] = if dimension == 0 { (0..desk.table.measures.len() as u32).collect() } else { Vec::new() };
        labels
    };
    let named = named
        .map(|labels| [if labels[0].len() == 1 { &labels[..1] } else { &slice.labels[..1] }, &labels[1..]].concat());
    let is_of_column = named.as_ref().is_some_and(|labels| labels[0] != slice.labels[0]);
    let wholes = (0..slice.labels.len())
        .rev()
        .filter(|_| !is_of_column)
        .map(opened)
        .chain(named)
        .filter(|labels| *labels != slice.labels);
    let mut all = Vec::new();
    for whole in wholes.map(|labels| desk.slice(&labels)) {
        // Without a time it is that of the whole period, though the latest will do.
        for (reading, ((part, cells), (sum, others))) in own.iter().zip(amounts(&whole, time)).enumerate() {
            all.push(
                share(slice, *part, sum, &[&cells[..], &others].concat()).meant_if(reading == 0 || time.is_said()),
            );
        }
        if desk.table.is_of_records() {
            let [part, sum] =
                [slice, &whole].map(|of| rows_of(desk.table, &of.labels, &time.stretches()).count() as f64);
            all.push(
                Ground { name: "share of the rows", ..share(slice, part, sum, &slice.cells) }.meant_if(part < sum),
            );
        } else {
            all.push(share(slice, slice.cells.len() as f64, whole.cells.len() as f64, &whole.cells).meant_if(false));
        }
        // A funnel's stage, of any stage before it.
        let is_funnel = whole.cells.len() < 12
            && whole.cells.is_sorted_by(|one, next| desk.cell(*one).value >= desk.cell(*next).value);
        let stages = whole.cells.iter().take_while(|&&at| is_funnel && at < slice.cells[0]);
        all.extend(stages.map(|&at| {
            share(slice, slice.points[0].value, desk.cell(at).value, &[slice.cells[0], at]).meant_if(false)
        }));
    }
    if time.is_said() && slice.points.len() > 1 {
        all.extend(own.iter().map(|(part, cells)| share(slice, *part, slice.sum(0..slice.points.len()), cells)));
    }
    all
}

/// The sum of the greatest labels, and its share.
pub fn tops(gauge: &Gauge, slice: &Rc<Slice>, time: &Timing, count: usize, of: Option<usize>) -> Vec<Ground> {
    let of = of.filter(|named| slice.labels[*named].is_empty());
    let open = (1..slice.labels.len())
        .filter(|&dimension| slice.labels[dimension].is_empty() && of.is_none_or(|named| named == dimension));
    let orders = open.flat_map(|dimension| standings(gauge.desk, &slice.labels, dimension, time, Yardstick::Value));
    let grounds = orders.filter(|order| order.len() >= count).flat_map(|order| {
        let (part, whole) = (order[..count].iter().map(|one| one.value).sum(), order.iter().map(|one| one.value).sum());
        let cells: Vec<u32> = order[..count].iter().flat_map(|one| one.cells.iter().copied()).collect();
        let mean = Ground::new("mean of the top ones", part / count as f64, slice, &cells).meant_if(false);
        [
            Ground::new("total of the top ones", part, slice, &cells),
            share(slice, part, whole, &cells).meant_if(order.len() > count),
            mean,
        ]
    });
    grounds.collect()
}

/// What a writer may work out from a row: its columns against each other, and a year's worth of it.
pub fn worked_out(gauge: &Gauge, ground: &Ground) -> Vec<Ground> {
    let (desk, slice) = (gauge.desk, &ground.slice);
    let Some(own) = ground.cells.first().map(|&at| desk.cell(at)) else { return Vec::new() };
    let mut labels = slice.labels.clone();
    labels[0] = (0..desk.table.measures.len() as u32).collect();
    let others = desk.slice(&labels);
    let beside =
        others.cells.iter().map(|&at| desk.cell(at)).filter(|cell| cell.row == own.row && cell.measure != own.measure);
    let against = beside.flat_map(|other| {
        let (one, other) = (own.value, other.value);
        let amounts = [(one - other).abs(), one * other, one / other, other / one]
            .map(|value| Ground::new("", value, slice, &[]));
        amounts.into_iter().chain([share(slice, one, other, &[]), share(slice, other, one, &[])])
    });
    let yearly = (YEAR as f64 / own.time.length() as f64).round() * own.value;
    against
        .chain(
            (own.time != Span::ALWAYS && yearly.abs() > 2.0 * own.value.abs())
                .then(|| Ground::new("", yearly, slice, &[])),
        )
        .collect()
}
