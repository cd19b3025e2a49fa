//! Series and pairs cut down to what a small plot shows.

use super::findings::{Findings, Pair, Series};
use super::measures::Pairs;
use super::{PairSketch, SeriesSketch};

const POINTS: usize = 240;

pub fn of_series(series: &Series) -> SeriesSketch {
    let all: Vec<(f64, f64)> = series
        .raw
        .values
        .iter()
        .enumerate()
        .filter(|(_, value)| value.is_finite())
        .map(|(at, value)| (at as f64, *value))
        .collect();
    let mut points = Vec::new();
    for run in all.chunks(if all.len() <= POINTS { 1 } else { all.len().div_ceil(POINTS / 2) }) {
        let by_value = |one: &&(f64, f64), other: &&(f64, f64)| one.1.total_cmp(&other.1);
        if let Some((&low, &high)) = run.iter().min_by(by_value).zip(run.iter().max_by(by_value)) {
            points.extend(if low.0 < high.0 { [low, high] } else { [high, low] });
        }
    }
    points.dedup();
    let Series { first, last, min, max, mean, .. } = *series;
    SeriesSketch { name: series.name.clone(), unit: series.unit_text.clone(), points, first, last, min, max, mean }
}

pub fn of_pair(findings: &Findings, pairs: &Pairs, pair: Pair) -> PairSketch {
    let (all, measure) = (pairs.points(pair), pairs.measure(pair));
    let points = all.iter().copied().step_by(all.len().div_ceil(POINTS).max(1)).collect();
    let [a, b] = [pair.0, pair.1].map(|id| findings.series[id].name.clone());
    PairSketch { a, b, r: measure.r, n: measure.n, points }
}
