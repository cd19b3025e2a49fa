//! The judges of what is said of a table.

mod counts;
mod desk;
mod figures;
mod grounds;
mod levels;
mod peaks;
mod ranks;
mod ratios;
mod slices;
mod trends;

pub use self::desk::Desk;
pub use self::figures::is_in_table;
use self::grounds::Gauge;
use self::slices::Slice;
use super::Verdict;
use crate::claims::ClaimRule;
use crate::claims::query::{Query, Role, Scope, Tie, Timing, Told, Trend};

/// A statement about "every" label or time is tried on no more than this many.
const MOST_LABELS: usize = 1_000;

pub fn judge(desk: &Desk, claim: &str, query: &Query) -> Option<(ClaimRule, Verdict)> {
    let rule = match &query.told {
        Told::Figure(_, Role::Gap(other)) if other.labels != query.scopes[0].labels => ClaimRule::ComparisonAccuracy,
        Told::Rank(_) | Told::Comparison(_) => ClaimRule::ComparisonAccuracy,
        Told::Figure(_, Role::High(_) | Role::Low(_)) if desk.table.extent.is_none() => ClaimRule::FigureAccuracy,
        Told::Figure(_, Role::Change | Role::Gap(_) | Role::High(_) | Role::Low(_) | Role::Bound { .. }) => {
            ClaimRule::TemporalAccuracy
        }
        Told::Figure(..) => ClaimRule::FigureAccuracy,
        Told::Extreme { .. } | Told::Trend(_) | Told::Covers { .. } => ClaimRule::TemporalAccuracy,
    };
    let verdict = match &query.told {
        _ if query.tie == Tie::Denied => None,
        Told::Figure(figure, role) if !matches!(role, Role::Bound { .. }) => {
            figures::judge(desk, claim, query, figure, role)
        }
        // A statement with no number is judged only if it has no word that the table lacks.
        told => {
            kindest(query.scopes.iter().map(|scope| in_scope(desk, scope, told))).filter(|_| query.tie == Tie::Plain)
        }
    };
    Some((rule, verdict?))
}

/// The statement is wrong only if every reading of it can be judged, and none holds.
fn kindest(verdicts: impl Iterator<Item = Option<Verdict>>) -> Option<Verdict> {
    let rank = |verdict: &Option<Verdict>| verdict.as_ref().map_or(1, |verdict| 2 * u8::from(verdict.fault.is_some()));
    verdicts.min_by_key(rank).flatten()
}

/// If the readings are about different things, the verdict on one does not settle the others.
fn unanimous(verdicts: impl Iterator<Item = Option<Verdict>>) -> Option<Verdict> {
    let mut all = verdicts.flatten();
    let first = all.next()?;
    all.all(|other| other.fault.is_some() == first.fault.is_some()).then_some(first)
}

fn in_scope(desk: &Desk, scope: &Scope, told: &Told) -> Option<Verdict> {
    let mut slices = desk.slices(&scope.labels);
    slices.retain(|slice| slice.labels[0].len() == 1 || scope.labels[0].is_empty());
    let is_open = scope.labels[0].is_empty() && slices.iter().any(|slice| slice.labels[0].len() > 1);
    if is_open && matches!(told, Told::Extreme { .. } | Told::Trend(Trend { each: None, stated: None, .. })) {
        return None;
    }
    let on_each = |judge: &dyn Fn(&Slice) -> Option<Verdict>| kindest(slices.iter().map(|slice| judge(slice)));
    let on_all = |judge: &dyn Fn(&Slice) -> Option<Verdict>| unanimous(slices.iter().map(|slice| judge(slice)));
    let stretches = scope.time.stretches();
    match told {
        Told::Figure(figure, Role::Bound { is_strict }) => on_each(&|slice| {
            let times = stretches.iter().filter(|_| scope.time != Timing::Vague);
            kindest(times.map(|&time| peaks::bound(&Gauge { desk, figure }, slice, time, *is_strict)))
        }),
        Told::Figure(..) => None,
        Told::Extreme { is_high, within } => on_each(&|slice| {
            kindest(stretches.iter().map(|&time| peaks::extreme(desk, slice, time, *is_high, *within)))
        }),
        Told::Covers { start, end } => peaks::covers(desk, scope, start.as_deref(), end.as_deref()),
        Told::Trend(trend @ Trend { stated: Some(figures), .. }) => trends::stated(desk, &slices, trend, *figures),
        Told::Trend(trend @ Trend { each: Some(dimension), .. }) => {
            let all = (0..).zip(&desk.table.dimensions[*dimension].labels).filter(|(_, label)| !label.is_total);
            let named = all
                .map(|(at, _)| at)
                .filter(|at| scope.labels[*dimension].is_empty() || scope.labels[*dimension].contains(at));
            let of_one = |label| {
                let mut scope = scope.clone();
                scope.labels[*dimension] = vec![label];
                in_scope(desk, &scope, &Told::Trend(Trend { each: None, ..trend.clone() }))
            };
            named
                .take(MOST_LABELS)
                .filter_map(of_one)
                .min_by_key(|verdict| verdict.fault.is_none())
                .filter(|_| !trend.is_denied)
        }
        Told::Trend(trend) => on_each(&|slice| match &scope.time {
            Timing::Over(all) => kindest(all.iter().map(|&ends| trends::over(desk, slice, ends, trend))),
            _ => kindest(stretches.iter().map(|&time| trends::during(desk, slice, time, trend))),
        }),
        Told::Rank(_) if scope.time == Timing::Vague => None,
        Told::Rank(rank) => {
            let ranked = |slice: &Slice, time: &Timing| {
                ranks::rank(desk, &slice.labels, &scope.labels[rank.dimension], time, rank)
            };
            let judge = |slice: &Slice| match slice.at(stretches[0]).filter(|_| rank.is_always) {
                Some(points) => {
                    let each = slice.points[points]
                        .iter()
                        .take(MOST_LABELS)
                        .filter_map(|point| ranked(slice, &Timing::At(vec![point.time])));
                    each.min_by_key(|verdict| verdict.fault.is_none())
                }
                None => ranked(slice, &scope.time),
            };
            if is_open { on_all(&judge) } else { on_each(&judge) }
        }
        Told::Comparison(told) => on_all(&|slice| ranks::comparison(desk, slice, scope, told)),
    }
}
