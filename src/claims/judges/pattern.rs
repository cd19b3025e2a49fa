//! `pattern-alignment`: whether what the text names was detected.

use super::numbers::{fits, shown};
use super::{Bench, Verdict};
use crate::base::text::excerpt;
use crate::claims::assertion::Pattern;
use crate::claims::english::Class;
use crate::claims::english::calendar::{days_or_months, is_weekday};
use crate::claims::english::numbers::Quantity;
use crate::claims::findings::{Detected, Trend, Types};

/// Entries named in one detail.
const SHOWN: usize = 5;

pub fn judge(bench: &Bench, told: &Pattern) -> Option<Verdict> {
    let patterns = Some(&bench.findings.patterns).filter(|patterns| patterns.are_listed)?;
    let place = told.series.map(|id| format!(" in {}", bench.spoken(id))).unwrap_or_default();
    let entries = entries(bench, told);
    if told.is_denied {
        let firm: Vec<_> = entries
            .into_iter()
            .filter(|entry| entry.confidence.is_none_or(|confidence| confidence >= bench.thresholds.firm))
            .collect();
        return Verdict::new(
            !firm.is_empty(),
            || format!("The text denies a pattern that was detected{place}."),
            describe(bench, told, &firm),
        );
    }
    if entries.is_empty() {
        let is_flat = |id: usize| bench.findings.series[id].trend(bench.thresholds) == Some(Trend::Stable);
        let is_plateau = told.types == Types::BuiltIn(Class::PLATEAU)
            && told.series.map_or_else(|| (0..bench.findings.series.len()).any(is_flat), is_flat);
        let figure = if is_plateau {
            "the trend is stable".to_owned()
        } else {
            describe(bench, told, &patterns.about(told.series))
        };
        let is_judged = matches!(told.types, Types::BuiltIn(_)) && !told.is_implied;
        return Verdict::new(!is_plateau, || format!("The text names a pattern that was not detected{place}."), figure)
            .filter(|_| is_judged);
    }
    let figure = describe(bench, told, &entries);
    if entries.iter().all(|entry| has_another_peak(told, entry)) {
        return Verdict::new(true, || format!("The text names another peak than the one detected{place}."), figure);
    }
    let is_miscounted = told.count.as_ref().is_some_and(|said| {
        let counts: Option<Vec<f64>> = entries.iter().map(|entry| entry.count).collect();
        let exact = Quantity { is_round: false, ..said.clone() };
        counts.is_some_and(|counts| {
            !counts.iter().copied().chain([counts.iter().sum()]).any(|count| fits(&exact, count, bench.thresholds))
        })
    });
    Verdict::new(
        is_miscounted,
        || format!("The text gives another number of occurrences than was detected{place}."),
        figure,
    )
}

/// The entries that bear the pattern out.
pub fn entries<'b>(bench: &Bench<'b>, told: &Pattern) -> Vec<&'b Detected> {
    let mut entries = bench.findings.patterns.about(told.series);
    entries.retain(|entry| told.types.admit(entry));
    entries
}

fn has_another_peak(told: &Pattern, entry: &Detected) -> bool {
    let found = days_or_months(&entry.peak.as_deref().unwrap_or_default().trim().to_lowercase());
    let is_comparable = told.peaks.iter().any(|said| found.iter().any(|peak| is_weekday(peak) == is_weekday(said)));
    is_comparable && !told.peaks.iter().any(|said| found.contains(said))
}

pub fn describe(bench: &Bench, told: &Pattern, entries: &[&Detected]) -> String {
    let one = |entry: &&Detected| {
        let owner = entry.series.filter(|_| told.series.is_none()).map(|id| format!("in {}", bench.name(id)));
        let confidence = entry.confidence.map(|confidence| format!("confidence {}", shown(confidence)));
        let peak = entry.peak.as_deref().map(|peak| format!("peak {}", excerpt(peak)));
        let notes: Vec<_> = [owner, confidence, peak, entry.count.map(|count| format!("count {}", shown(count)))]
            .into_iter()
            .flatten()
            .collect();
        if notes.is_empty() { excerpt(&entry.name) } else { format!("{} ({})", excerpt(&entry.name), notes.join(", ")) }
    };
    let listed = if entries.is_empty() {
        "none".to_owned()
    } else {
        entries.iter().take(SHOWN).map(one).collect::<Vec<_>>().join(", ")
    };
    format!("detected{}: {listed}", told.series.map(|id| format!(" in {}", bench.name(id))).unwrap_or_default())
}
