//! `correlation-accuracy`: how two series relate.

use super::numbers::{EPSILON, fits, shown};
use super::{Bench, Verdict};
use crate::Thresholds;
use crate::claims::assertion::{Relation, Statistic};
use crate::claims::english::Class;
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::findings::Pair;

const PERFECT: f64 = 0.9;
/// How far off a quoted coefficient may be, plainly and after "about".
const OFF: f64 = 0.02;
const ABOUT_OFF: f64 = 0.05;

pub fn relation(bench: &Bench, told: &Relation) -> Option<Verdict> {
    let (measure, lines) = (bench.pairs.measure(told.pair), bench.thresholds);
    let (names, figure) = (bench.spoken_pair(told.pair), bench.describe_pair(told.pair));
    let Some(r) = measure.r else {
        let is_affirmed = !told.is_denied && !told.strengths.contains(Class::NONE) && told.is_named;
        let fault = || format!("The text relates {names}, but that pair was not measured.");
        return Verdict::new(true, fault, figure)
            .filter(|_| is_affirmed && bench.pairs.are_listed() && !measure.is_listed);
    };
    let size = r.abs();
    let is_faint = size < lines.weak - lines.slack - EPSILON;
    let is_strength_wrong = match told.strengths {
        Class::STRONG if told.is_denied => size > lines.strong,
        _ if told.is_denied => size < lines.moderate - lines.slack - EPSILON,
        strengths if strengths.is_empty() => is_faint,
        strengths => !strengths.iter().any(|strength| admits(strength, size, lines)),
    };
    if is_strength_wrong {
        return Verdict::new(
            true,
            || format!("The text {} {names}, but their correlation is {}.", wording(told), band(size, lines)),
            figure,
        );
    }
    let fault = || {
        format!(
            "The text has {names} move {}.",
            if r < 0.0 {
                "together, but they move in opposite ways"
            } else {
                "in opposite ways, but they move together"
            }
        )
    };
    Verdict::new(!is_faint && told.is_positive.is_some_and(|is_positive| is_positive != (r > 0.0)), fault, figure)
}

fn admits(strength: Class, size: f64, lines: &Thresholds) -> bool {
    match strength {
        Class::PERFECT => size >= PERFECT && size > lines.strong,
        Class::STRONG => size > lines.strong,
        Class::MODERATE => size <= lines.strong && size >= lines.moderate - lines.slack - EPSILON,
        Class::WEAK => size < lines.moderate + lines.slack - EPSILON,
        _ => size < lines.weak + lines.slack - EPSILON,
    }
}

fn wording(told: &Relation) -> String {
    let names = [
        (Class::PERFECT, "a near-perfect"),
        (Class::STRONG, "a strong"),
        (Class::MODERATE, "a moderate"),
        (Class::WEAK, "a weak"),
        (Class::NONE, "no"),
    ];
    let strength = names.into_iter().find(|(class, _)| told.strengths.contains(*class)).map_or("a", |(_, name)| name);
    format!("{} {strength} link between", if told.is_denied { "denies" } else { "claims" })
}

fn band(size: f64, lines: &Thresholds) -> &'static str {
    match size {
        _ if size > lines.strong => "strong",
        _ if size >= lines.moderate => "moderate",
        _ if size >= lines.weak => "weak",
        _ => "negligible",
    }
}

pub fn statistic(bench: &Bench, pair: Pair, statistic: Statistic, quoted: &Quantity) -> Option<Verdict> {
    let (measure, mut figure) = (bench.pairs.measure(pair), bench.describe_pair(pair));
    let (label, is_fitting) = match statistic {
        Statistic::Coefficient => ("coefficient", is_coefficient(quoted, measure.r?)),
        Statistic::CoefficientSize => ("coefficient", is_coefficient(quoted, measure.r?.abs())),
        Statistic::Sample => ("sample size", fits(quoted, measure.n?, bench.thresholds)),
        Statistic::Variance => {
            let percent = 100.0 * measure.r? * measure.r?;
            figure.push_str(&format!("; r² = {}%", shown((percent * 10.0).round() / 10.0)));
            ("share of variance", fits(quoted, percent, bench.thresholds))
        }
    };
    Verdict::new(!is_fitting, || format!("The {label} in the text is not that of {}.", bench.spoken_pair(pair)), figure)
}

fn is_coefficient(quoted: &Quantity, r: f64) -> bool {
    let is_within = |allowed: f64| (quoted.value - r).abs() <= allowed.max(quoted.step / 2.0) + EPSILON;
    match quoted.qualifier {
        Qualifier::Plain => is_within(OFF),
        Qualifier::Over => is_within(OFF) || r > quoted.value || r.abs() > quoted.value.abs(),
        Qualifier::Under => is_within(OFF) || r < quoted.value || r.abs() < quoted.value.abs(),
        Qualifier::About | Qualifier::Nearly | Qualifier::JustOver => is_within(ABOUT_OFF),
    }
}
