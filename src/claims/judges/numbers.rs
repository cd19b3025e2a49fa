//! Whether a quoted number fits a figure.

use crate::Thresholds;
use crate::claims::english::numbers::{Qualifier, Quantity, scale_in};
use crate::claims::english::units::{DAY, HOUR, MINUTE, Unit};
use crate::claims::findings::Series;

/// How far off a round number may be, in percent.
const ROUND: f64 = 5.0;
/// How far "nearly" and "just over" reach.
const NEAR: f64 = 0.15;
/// So that 0.1 + 0.2 is not past a line drawn at 0.3.
pub const EPSILON: f64 = 1e-9;

pub fn fits(quoted: &Quantity, figure: f64, thresholds: &Thresholds) -> bool {
    let (value, off) = (quoted.value, (quoted.value - figure).abs());
    let is_within = |percent: f64| off <= figure.abs() * percent / 100.0 + EPSILON;
    let is_plain = off < quoted.step * (1.0 - EPSILON)
        || is_within(if quoted.is_round { ROUND.max(thresholds.tolerance) } else { thresholds.tolerance });
    let is_on_the_line = off <= value.abs() * thresholds.tolerance / 100.0 + EPSILON;
    match quoted.qualifier {
        Qualifier::Plain => is_plain,
        Qualifier::About => is_plain || is_within(thresholds.about),
        Qualifier::Nearly => is_plain || (1.0 - NEAR - EPSILON..=1.0).contains(&(figure / value)),
        Qualifier::JustOver => is_plain || (1.0..=1.0 + NEAR + EPSILON).contains(&(figure / value)),
        Qualifier::Over => figure >= value || is_on_the_line,
        Qualifier::Under => figure <= value || is_on_the_line,
    }
}

/// What the series' figures may be multiplied by to be in the quoted unit. Empty if the units differ.
pub fn scales(quoted: &Quantity, series: &Series) -> Vec<f64> {
    let is_share = series.max.or(series.mean).or(series.last).is_some_and(|figure| figure.abs() <= 1.0);
    let own_scale = scale_in(&series.words);
    let is_counted = |noun: &String| {
        series.words.contains(noun)
            || series.unit.as_ref().is_none_or(|unit| matches!(unit, Unit::Named(key) if Unit::known(key).is_none()))
    };
    match (&quoted.unit, &series.unit) {
        (None, _) if !quoted.noun.as_ref().is_none_or(is_counted) => Vec::new(),
        (None, _) => [1.0].into_iter().chain(own_scale).collect(),
        (Some(Unit::Time(said)), Some(Unit::Time(own))) => vec![own / said],
        // The series is in some unit of time, and which is not known.
        (Some(Unit::Time(said)), None) => [*said, 0.001, 1.0, MINUTE, HOUR, DAY].map(|own| own / said).to_vec(),
        (Some(Unit::Percent | Unit::Points), None) if is_share => vec![1.0, 100.0],
        (Some(Unit::Percent), None)
            if series.max.or(series.mean).or(series.last).is_some_and(|figure| figure > 100.0) =>
        {
            Vec::new()
        }
        (Some(_), None) | (Some(Unit::Points), Some(Unit::Percent)) => [1.0].into_iter().chain(own_scale).collect(),
        (Some(Unit::Named(said)), Some(Unit::Named(own))) if said == "°" && own.starts_with('°') => vec![1.0],
        (Some(Unit::Points), Some(Unit::Named(own))) if Unit::known(own).is_none() => vec![1.0],
        (Some(said), Some(own)) => {
            if said == own {
                vec![1.0]
            } else {
                Vec::new()
            }
        }
    }
}

/// To four digits, or as many as its whole part has.
pub fn shown(number: f64) -> String {
    let whole_digits = number.abs().log10().floor() + 1.0;
    let decimals = (4.0 - whole_digits).clamp(0.0, 12.0) as usize;
    let text = if number.abs() < 1e15 { format!("{number:.decimals$}") } else { format!("{number:.3e}") };
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// The number as `said` is written: with as many decimals, or enough for three digits, and grouped if it was.
pub fn rewritten(said: &str, number: f64) -> String {
    let needed = (2.0 - number.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    let own = said.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let text = format!("{:.*}", own.max(needed), number.abs());
    let text = if own < needed { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    let (whole, decimals) = text.split_at(text.find('.').unwrap_or(text.len()));
    let groups = whole.as_bytes().rchunks(3).rev().map(|group| String::from_utf8_lossy(group).into_owned());
    groups.collect::<Vec<_>>().join(if said.contains(',') || whole.len() > 4 { "," } else { "" }) + decimals
}
