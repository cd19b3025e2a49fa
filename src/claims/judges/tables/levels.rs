//! Cells, and what is computed from the cells of one stretch of time: totals, means, highs and lows.

use std::ops::Range;
use std::rc::Rc;

use super::grounds::{Gauge, Ground};
use super::peaks::is_local_extreme;
use super::slices::Slice;
use crate::claims::english::numbers::Qualifier;
use crate::claims::findings::statistics::median;
use crate::claims::query::Role;

/// `is_dated` says that the text names the time of these points.
pub fn levels(gauge: &Gauge, slice: &Rc<Slice>, points: Range<usize>, role: &Role, is_dated: bool) -> Vec<Ground> {
    let (desk, cells) = (gauge.desk, slice.cells_of(points.clone()));
    let of_point = |at: usize| {
        let cells = slice.cells_of(at..at + 1);
        Ground::new(if cells.len() > 1 { "total" } else { "" }, slice.points[at].value, slice, cells)
    };
    let of_cell = |at: &u32| Ground::new("", desk.cell(*at).value, slice, &[*at]);
    if cells.len() == 1 {
        return vec![of_cell(&cells[0])];
    }
    let values = || cells.iter().map(|&at| desk.cell(at).value);
    let computed = |name, value| Ground::new(name, value, slice, cells);
    let is_summed = cells.len() > points.len();
    let point = gauge.best(slice, points.clone(), |&at| slice.points[at].value).map(of_point);
    let cell = gauge.best(slice, cells.iter(), |&&at| desk.cell(at).value).map(of_cell);
    let sum = computed("total", slice.sum(points.clone()));
    let per_label = (1..slice.labels.len())
        .filter(|&at| slice.labels[at].is_empty())
        .map(|at| desk.table.dimensions[at].labels.len());
    let counts = [points.len(), cells.len()].into_iter().chain(per_label).filter(|count| *count > 1);
    let is_meant = |count: usize| count == cells.len() || !desk.table.is_of_records();
    let means: Vec<Ground> =
        counts.map(|count| computed("mean", sum.value / count as f64).meant_if(is_meant(count))).collect();
    let loosely = |grounds: Vec<Option<Ground>>, is_meant| {
        grounds.into_iter().flatten().map(move |ground| ground.meant_if(is_meant))
    };
    let dated = loosely(if is_dated { vec![point.clone()] } else { Vec::new() }, false);
    match *role {
        Role::Mean => means.into_iter().chain(dated).collect(),
        Role::Sum => [sum].into_iter().chain(loosely(vec![point], is_summed)).collect(),
        Role::Median => {
            let medians =
                [median(&mut values().collect::<Vec<_>>()), median(&mut slice.values(points).collect::<Vec<_>>())];
            medians.into_iter().flatten().map(|median| computed("median", median)).collect()
        }
        Role::Mode => modes(values().collect()).into_iter().map(|mode| computed("most common value", mode)).collect(),
        Role::First if !is_dated => vec![of_point(points.start)],
        Role::Last if !is_dated => vec![of_point(points.end - 1)],
        Role::High(is_overall) | Role::Low(is_overall) => {
            let (is_high, sign) = if matches!(role, Role::High(_)) { (true, 1.0) } else { (false, -1.0) };
            let name = if is_high { "highest value" } else { "lowest value" };
            let of_cells = cells
                .iter()
                .max_by(|&&one, &&other| (sign * desk.cell(one).value).total_cmp(&(sign * desk.cell(other).value)));
            let of_points = (points.len() > 1).then(|| of_point(slice.extreme(points.clone(), is_high)));
            let local = points.filter(|&at| !is_overall && is_local_extreme(slice, at, is_high));
            let local = gauge.best(slice, local, |&at| slice.points[at].value).map(of_point);
            let extremes = of_points.into_iter().chain(of_cells.map(of_cell)).map(|ground| Ground { name, ..ground });
            extremes.chain(loosely(vec![local], false)).chain(dated.filter(|_| !is_overall)).collect()
        }
        _ => {
            let is_limit = matches!(gauge.figure.quantity.qualifier, Qualifier::Over | Qualifier::Under);
            let is_additive = gauge.measure(slice).is_some_and(|measure| !measure.is_percent);
            let is_span = is_dated && points.len() <= 12 || is_summed && !is_dated || desk.table.extent.is_none();
            // A limit is met by some sum, whatever it is.
            let sum = Some(sum.meant_if(is_span && is_additive)).filter(|_| !is_limit || is_span);
            let others = loosely(vec![cell.filter(|_| is_summed), means.into_iter().next()], false);
            point.map(|point| point.meant_if(!is_summed || is_additive)).into_iter().chain(sum).chain(others).collect()
        }
    }
}

fn modes(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let most = values.chunk_by(PartialEq::eq).map(<[f64]>::len).max().unwrap_or(0);
    values
        .chunk_by(PartialEq::eq)
        .filter(|run| run.len() == most)
        .map(|run| run[0])
        .take(super::desk::MOST_CELLS)
        .collect()
}
