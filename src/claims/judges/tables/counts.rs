//! How many rows or labels fit a description.

use rustc_hash::FxHashSet;

use super::grounds::{Gauge, Ground, Sort};
use super::ranks::standings;
use crate::claims::findings::tables::{Span, Table};
use crate::claims::query::{Count, Scope, Selection, Yardstick};

pub fn counts(gauge: &Gauge, scope: &Scope, count: &Count) -> Vec<Ground> {
    let (desk, table) = (gauge.desk, gauge.desk.table);
    let slices = desk.slices(&scope.labels);
    let is_described = count.is_all || scope.labels.iter().skip(1).any(|labels| !labels.is_empty());
    if count.limit.is_none() && count.is_up.is_none() {
        let (found, slice) =
            (rows(gauge, scope, count), slices.first().cloned().unwrap_or_else(|| desk.slice(&scope.labels)));
        let is_named = count.dimension.is_some_and(|dimension| !scope.labels[dimension].is_empty());
        let named: Vec<usize> =
            (1..scope.labels.len()).filter(|&dimension| !scope.labels[dimension].is_empty()).collect();
        let share = |opened: &[usize]| {
            let mut whole = scope.clone();
            opened.iter().for_each(|&dimension| whole.labels[dimension].clear());
            Ground::new("share of the rows", 100.0 * found / rows(gauge, &whole, count), &slice, &slice.cells)
                .of_sort(Sort::Percent)
        };
        let all = [Ground::new("count", found, &slice, &slice.cells).of_sort(Sort::Count), share(&named)];
        return all
            .into_iter()
            .chain(named.chunks(1).map(share))
            .map(|ground| ground.meant_if(is_described && !is_named))
            .collect();
    }
    let Some(dimension) = count.dimension.or((table.dimensions.len() > 1).then_some(1)) else { return Vec::new() };
    let by = if count.limit.is_some() { Yardstick::Value } else { Yardstick::Growth };
    let mut all = Vec::new();
    for slice in slices.iter().filter(|slice| slice.labels[0].len() == 1) {
        let limit = count.limit.as_ref().map(|figure| (figure, Gauge { desk, figure }.factors(slice, Sort::Own)));
        // With "over 100" both sides of the line itself are fair.
        for (order, slack) in standings(desk, &slice.labels, dimension, &scope.time, by)
            .iter()
            .flat_map(|order| [(order, 0.0), (order, 1e-9)])
        {
            let holds = |value: f64| match &limit {
                Some((figure, factors)) => {
                    let factor = Gauge { desk, figure }.distance(order[order.len() / 2].value, factors).1;
                    let is_over = figure.quantity.qualifier == crate::claims::english::numbers::Qualifier::Over;
                    (value * factor - figure.quantity.value) * (if is_over { 1.0 } else { -1.0 }) + slack > 0.0
                }
                None => value != 0.0 && Some(value > 0.0) == count.is_up,
            };
            let cells: Vec<&[u32]> = order.iter().filter(|one| holds(one.value)).map(|one| &one.cells[..]).collect();
            let is_comparable = limit.as_ref().is_none_or(|(_, factors)| !factors.is_empty());
            all.extend(
                is_comparable
                    .then(|| Ground::new("count", cells.len() as f64, slice, &cells.concat()).of_sort(Sort::Count)),
            );
        }
    }
    all
}

/// The rows that a selection names, whether or not they have figures.
pub fn rows_of(table: &Table, labels: &Selection, stretches: &[Span]) -> impl Iterator<Item = usize> {
    let is_selected = move |&row: &usize| {
        let has_label = |(dimension, named): (usize, &Vec<u32>)| match table.dimensions[dimension].of_row[row] {
            Some(label) if named.is_empty() => !table.dimensions[dimension].labels[label as usize].is_total,
            label => named.is_empty() || label.is_some_and(|label| named.contains(&label)),
        };
        stretches.iter().any(|time| time.overlaps(table.row_times[row]))
            && labels.iter().enumerate().skip(1).all(has_label)
    };
    (0..table.row_times.len()).filter(is_selected)
}

fn rows(gauge: &Gauge, scope: &Scope, count: &Count) -> f64 {
    let (table, stretches) = (gauge.desk.table, scope.time.stretches());
    let rows = rows_of(table, &scope.labels, &stretches);
    match count.dimension {
        Some(dimension) => {
            rows.filter_map(|row| table.dimensions[dimension].of_row[row]).collect::<FxHashSet<_>>().len() as f64
        }
        None => rows.count() as f64,
    }
}
