//! `confidence-bounds`: whether a conclusion goes further than the data. A missing figure never counts against it.

use super::numbers::{EPSILON, shown};
use super::{Bench, Verdict, pattern};
use crate::claims::assertion::{Inference, Pattern};
use crate::claims::findings::Detected;

/// How far a stated confidence may lie above the pattern's.
const OVERSTATED: f64 = 0.05;

pub fn judge(bench: &Bench, inference: &Inference) -> Option<Verdict> {
    let lines = bench.thresholds;
    let is_below = |figure: Option<f64>, line: f64| figure.is_some_and(|figure| figure < line - EPSILON);
    match inference {
        &Inference::CertainPair(pair) => {
            let measure = bench.pairs.measure(pair);
            measure.n.or(measure.p)?;
            let is_thin = is_below(measure.n, lines.min_sample) || measure.p.is_some_and(|p| p > lines.alpha);
            let fault = || {
                format!(
                    "The text is certain of the link between {}, but the evidence is too thin.",
                    bench.spoken_pair(pair)
                )
            };
            Verdict::new(is_thin, fault, bench.describe_pair(pair))
        }
        Inference::CertainPattern(told) => {
            let sample = |entry: &Detected| entry.series.or(told.series).and_then(|id| bench.findings.series[id].count);
            let is_thin = |entry: &Detected| {
                is_below(entry.confidence, lines.certain) || is_below(sample(entry), lines.min_sample)
            };
            let mut verdict =
                of_pattern(bench, told, is_thin, "The text is certain of a pattern, but the evidence is too thin.")?;
            let counted = pattern::entries(bench, told).into_iter().find_map(sample);
            verdict.figure.extend(counted.map(|count| format!("; {} readings", shown(count))));
            Some(verdict)
        }
        Inference::FirmPattern(told) => of_pattern(
            bench,
            told,
            |entry| is_below(entry.confidence, lines.firm),
            "The text speaks firmly of a pattern that was only faintly detected.",
        ),
        Inference::Confidence(told, stated) => of_pattern(
            bench,
            told,
            |entry| is_below(entry.confidence, stated - OVERSTATED),
            "The text states more confidence in a pattern than it was detected with.",
        ),
        &Inference::Significant(pair, bound) => {
            let is_wrong = bench.pairs.measure(pair).p? > bound.unwrap_or(lines.alpha);
            Verdict::new(
                is_wrong,
                || format!("The link between {} is less significant than the text says.", bench.spoken_pair(pair)),
                bench.describe_pair(pair),
            )
        }
        &Inference::Cause(pair) => {
            let measure =
                Some(bench.pairs.measure(pair)).filter(|measure| bench.pairs.are_listed() || measure.r.is_some())?;
            let fault =
                || format!("The text claims a cause between {}, but no experiment backs one.", bench.spoken_pair(pair));
            Verdict::new(
                !measure.is_causal,
                fault,
                format!("{}; {}causal", bench.describe_pair(pair), if measure.is_causal { "" } else { "not " }),
            )
        }
        &Inference::CertainForecast(id) => {
            let period = bench.findings.series[id].period.map(|period| format!(" {period} of")).unwrap_or_default();
            let fault =
                || format!("The text is certain of what {} will do, which past data cannot show.", bench.spoken(id));
            Verdict::new(true, fault, format!("{}: only{period} past data", bench.name(id)))
        }
    }
}

/// Contradicted only if every entry that the text may mean falls short.
fn of_pattern(bench: &Bench, told: &Pattern, falls_short: impl Fn(&Detected) -> bool, fault: &str) -> Option<Verdict> {
    let entries = Some(pattern::entries(bench, told)).filter(|entries| !entries.is_empty())?;
    Verdict::new(
        entries.iter().all(|entry| falls_short(entry)),
        || fault.to_owned(),
        pattern::describe(bench, told, &entries),
    )
}
