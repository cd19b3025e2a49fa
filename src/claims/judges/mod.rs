//! One judge for each rule. It compares an assertion with the findings, and never sees the sentence's words.

mod bench;
mod confidence;
mod correlation;
pub mod numbers;
mod pattern;
pub mod tables;
mod temporal;

pub use self::bench::{Bench, Verdict};
use super::ClaimRule;
use super::assertion::Statement;

pub fn judge(bench: &Bench, statement: &Statement) -> Option<(ClaimRule, Verdict)> {
    let (rule, verdict) = match statement {
        Statement::Move(told) => (ClaimRule::TemporalAccuracy, temporal::movement(bench, told)),
        Statement::Figure { series, figure, quantity } => {
            (ClaimRule::TemporalAccuracy, temporal::figure(bench, *series, *figure, quantity))
        }
        Statement::Extent { series, seconds, is_exact } => {
            (ClaimRule::TemporalAccuracy, temporal::extent(bench, *series, *seconds, *is_exact))
        }
        Statement::Readings { series, count } => {
            (ClaimRule::TemporalAccuracy, temporal::readings(bench, *series, count))
        }
        Statement::Relation(relation) => (ClaimRule::CorrelationAccuracy, correlation::relation(bench, relation)),
        Statement::Statistic { pair, statistic, quantity } => {
            (ClaimRule::CorrelationAccuracy, correlation::statistic(bench, *pair, *statistic, quantity))
        }
        Statement::Pattern(told) => (ClaimRule::PatternAlignment, pattern::judge(bench, told)),
        Statement::Inference(inference) => (ClaimRule::ConfidenceBounds, confidence::judge(bench, inference)),
    };
    Some((rule, verdict?))
}
