//! `temporal-accuracy`: what a series did over the whole period.

use super::numbers::{EPSILON, fits, scales, shown};
use super::{Bench, Verdict};
use crate::base::text::excerpt;
use crate::claims::assertion::{Figure, Move, Size, Way};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::units::Unit;
use crate::claims::english::{Class, classes};
use crate::claims::findings::{Pair, Series, SeriesId, Trend, Types};

pub fn movement(bench: &Bench, told: &Move) -> Option<Verdict> {
    let (series, lines) = (&bench.findings.series[told.series], bench.thresholds);
    let (trend, name) = (series.trend(lines), bench.spoken(told.series));
    let percent = series.percent_change.map(f64::abs);
    let figure = describe(bench, told.series);
    let did = |is_up: bool| if is_up { "rose" } else { "fell" };
    if told.way == Way::Steady {
        let is_wrong = trend? != Trend::Stable && percent? > lines.steady;
        return Verdict::new(
            is_wrong,
            || format!("The text says that {name} held steady, but it {}.", did(series.percent_change > Some(0.0))),
            figure,
        );
    }
    let is_up = told.way.is_up(series.higher_is_better)?;
    let change = series.change.or(series.percent_change);
    let is_rising = match trend.or_else(|| change.map(|_| Trend::Stable))? {
        Trend::Stable => None,
        moving => Some(moving == Trend::Increasing),
    };
    if is_rising.zip(change).is_some_and(|(is_rising, change)| change != 0.0 && is_rising != (change > 0.0)) {
        return None;
    }
    if told.is_denied {
        trend?;
        return Verdict::new(
            is_rising == Some(is_up),
            || format!("The text denies that {name} {}, but it did.", did(is_up)),
            figure,
        );
    }
    let said = match told.way {
        Way::Better => "improved",
        Way::Worse => "worsened",
        _ => did(is_up),
    };
    let went = is_rising.or_else(|| change.filter(|change| *change != 0.0).map(|change| change > 0.0));
    let is_oversold = told.size == Some(Size::Large) && percent.is_some_and(|percent| percent < lines.sharp);
    let is_undersold = told.size == Some(Size::Small) && percent.is_some_and(|percent| percent > lines.slight);
    let fault = match went {
        None if change.is_none() => return None,
        Some(went) if went == is_up && is_oversold => {
            format!("The text says that {name} {} sharply, but it barely moved.", did(is_up))
        }
        Some(went) if went == is_up && is_undersold => {
            format!("The text says that {name} {} slightly, but it moved a great deal.", did(is_up))
        }
        Some(went) if went == is_up => return Some(Verdict { figure, ..Verdict::default() }),
        _ => format!("The text says that {name} {said}, but it {}.", is_rising.map_or("did not", did)),
    };
    Verdict::new(true, || fault, figure).filter(|_| !has_another_reading(bench, told, is_up))
}

/// "A drop in" may be a detected dip, and "as A rose, B fell" their correlation.
fn has_another_reading(bench: &Bench, told: &Move, is_up: bool) -> bool {
    let event = Types::BuiltIn(if is_up { classes!(SPIKE | SHIFT) } else { classes!(DIP | SHIFT) });
    let is_event = told.is_noun
        && bench
            .findings
            .patterns
            .about(Some(told.series))
            .iter()
            .any(|entry| event.admit(entry) && entry.types != Types::BuiltIn(Class::SHIFT));
    let is_relation = told.alongside.is_some_and(|(other, is_same_way)| {
        Pair::of(told.series, other)
            .and_then(|pair| bench.pairs.measure(pair).r)
            .is_some_and(|r| (r > 0.0) == is_same_way && r.abs() >= bench.thresholds.weak)
    });
    !told.is_whole && (is_event || is_relation)
}

fn describe(bench: &Bench, id: SeriesId) -> String {
    let series = &bench.findings.series[id];
    let ends = series.first.zip(series.last).map(|(first, last)| format!("{} → {}", shown(first), shown(last)));
    let ends = ends.or_else(|| series.change.map(|change| format!("changed by {}", shown(change))));
    let percent = series
        .percent_change
        .map(|percent| if ends.is_some() { format!("({percent:+.1}%)") } else { format!("{percent:+.1}%") });
    let course = [ends, percent].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let trend = series.trend(bench.thresholds).map(|trend| match trend {
        Trend::Increasing => "increasing",
        Trend::Decreasing => "decreasing",
        Trend::Stable => "stable",
    });
    let parts: Vec<&str> =
        [Some(course.as_str()).filter(|course| !course.is_empty()), trend].into_iter().flatten().collect();
    format!("{}: {}", bench.name(id), parts.join(", "))
}

pub fn figure(bench: &Bench, id: SeriesId, figure: Figure, quoted: &Quantity) -> Option<Verdict> {
    let series = &bench.findings.series[id];
    let (label, candidates) = match figure {
        Figure::Ratio => return ratio(bench, id, quoted),
        Figure::Change | Figure::ChangeOrSlope => return change(bench, id, figure, quoted),
        Figure::Mean => ("mean", vec![("mean", series.mean)]),
        Figure::Median => ("median", vec![("median", series.median)]),
        Figure::Max | Figure::NeverAbove => ("highest value", vec![("max", series.max)]),
        Figure::Min | Figure::NeverBelow => ("lowest value", vec![("min", series.min)]),
        Figure::Sum => ("total", vec![("sum", series.sum)]),
        Figure::First => ("first value", vec![("first", series.first)]),
        Figure::Last => ("last value", vec![("last", series.last)]),
        Figure::Reached => {
            ("last, lowest or highest value", vec![("last", series.last), ("min", series.min), ("max", series.max)])
        }
    };
    let qualifier = match figure {
        Figure::NeverAbove => Qualifier::Under,
        Figure::NeverBelow => Qualifier::Over,
        _ => quoted.qualifier,
    };
    let (quoted, scales) = (Quantity { qualifier, ..quoted.clone() }, scales(quoted, series));
    let is_fitting = |value: f64| scales.iter().any(|scale| fits(&quoted, value * scale, bench.thresholds));
    let fitting = candidates.iter().any(|(_, value)| value.is_some_and(is_fitting));
    if scales.is_empty() || (!fitting && candidates.iter().any(|(_, value)| value.is_none())) {
        return None;
    }
    let figures: Vec<_> =
        candidates.iter().filter_map(|(key, value)| Some(format!("{key} {}", with_unit(series, (*value)?)))).collect();
    let fault = || format!("The number in the text does not fit the {label} of {}.", bench.spoken(id));
    Verdict::new(!fitting, fault, format!("{}: {}", bench.name(id), figures.join(", ")))
}

fn with_unit(series: &Series, value: f64) -> String {
    match series.unit_text.as_deref() {
        None => shown(value),
        Some("%") => format!("{}%", shown(value)),
        Some(unit) => format!("{} {}", shown(value), excerpt(unit)),
    }
}

fn change(bench: &Bench, id: SeriesId, figure: Figure, quoted: &Quantity) -> Option<Verdict> {
    let series = &bench.findings.series[id];
    let scaled =
        |change: Option<f64>| scales(quoted, series).into_iter().map(move |scale| change.map(|change| change * scale));
    let may_be_in_percent = series.unit == Some(Unit::Percent)
        || (series.unit.is_none() && series.words.iter().any(|word| word == "rate" || word == "percentage"));
    let mut candidates: Vec<Option<f64>> = Vec::new();
    if quoted.is_percent() {
        candidates.push(series.percent_change);
    }
    if !quoted.is_percent() || may_be_in_percent {
        candidates.extend(scaled(series.change));
    }
    if figure == Figure::ChangeOrSlope {
        candidates.extend(scaled(series.slope.or_else(|| Some(series.change? / (series.count? - 1.0)))));
    }
    let size = Quantity { value: quoted.value.abs(), ..quoted.clone() };
    let fitting = candidates.iter().flatten().any(|change| fits(&size, change.abs(), bench.thresholds));
    if !fitting && (candidates.is_empty() || candidates.contains(&None)) {
        return None;
    }
    let absolute =
        series.change.filter(|_| !quoted.is_percent()).map(|change| format!("; change {}", with_unit(series, change)));
    let fault = || format!("The number in the text is not how much {} changed.", bench.spoken(id));
    Verdict::new(!fitting, fault, describe(bench, id) + &absolute.unwrap_or_default())
}

fn ratio(bench: &Bench, id: SeriesId, quoted: &Quantity) -> Option<Verdict> {
    let series = &bench.findings.series[id];
    let ratio = match series.first.zip(series.last) {
        Some((first, last)) => Some(last / first).filter(|_| first > 0.0 && last >= 0.0)?,
        None => 1.0 + series.percent_change? / 100.0,
    };
    // "More than halved" is less than a half, so a shrinking multiple is turned over.
    let (said, found) = if quoted.value < 1.0 { (quoted.value.recip(), ratio.recip()) } else { (quoted.value, ratio) };
    let is_fitting = match quoted.qualifier {
        Qualifier::Plain | Qualifier::About => {
            fits(&Quantity { qualifier: Qualifier::About, step: 0.0, ..quoted.clone() }, ratio, bench.thresholds)
        }
        _ => fits(&Quantity { value: said, step: 0.0, ..quoted.clone() }, found, bench.thresholds),
    };
    if !is_fitting && quoted.qualifier == Qualifier::Plain && found > said + EPSILON {
        return None;
    }
    let fault = || format!("The multiple in the text is not how much {} changed.", bench.spoken(id));
    Verdict::new(
        !is_fitting,
        fault,
        format!("{}; {} times its first value", describe(bench, id), shown((ratio * 100.0).round() / 100.0)),
    )
}

pub fn extent(bench: &Bench, series: Option<SeriesId>, seconds: f64, is_exact: bool) -> Option<Verdict> {
    let all = &bench.findings.series;
    let periods: Vec<_> = match series {
        Some(id) => all[id].period.into_iter().collect(),
        None => bench.findings.period.into_iter().chain(all.iter().filter_map(|series| series.period)).collect(),
    };
    let period = periods.iter().find(|period| period.agrees_with(seconds)).or(periods.first())?;
    let is_wrong = !period.agrees_with(seconds);
    let length = if seconds > period.length { "longer" } else { "shorter" };
    // A correct period does not confirm the rest of the sentence.
    let is_telling = if is_exact { is_wrong || series.is_none() } else { is_wrong && seconds > period.length };
    Verdict::new(
        is_wrong,
        || format!("The text speaks of a {length} period than the data covers."),
        format!("period: {period}"),
    )
    .filter(|_| is_telling)
}

pub fn readings(bench: &Bench, series: Option<SeriesId>, quoted: &Quantity) -> Option<Verdict> {
    let all = &bench.findings.series;
    let mut counts: Vec<f64> =
        series.map_or(&all[..], |id| &all[id..=id]).iter().filter_map(|series| series.count).collect();
    let figure = format!("count: {}", shown(*counts.first()?));
    counts.push(counts.iter().sum());
    let is_fitting = counts.iter().any(|count| fits(quoted, *count, bench.thresholds));
    Verdict::new(!is_fitting, || "The text gives another number of readings than the data has.".to_owned(), figure)
}
