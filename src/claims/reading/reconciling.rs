//! Reconciles several statements of direction in one sentence.

use super::reader::Reader;
use crate::claims::assertion::{Move, Size, Statement, Way};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::Joint;

/// A sentence that has one series go two ways tells of parts, except where it says "overall".
pub fn drop_partial_moves(reader: &mut Reader) {
    let told: Vec<(usize, Move)> = reader
        .assertions
        .iter()
        .filter_map(|assertion| match &assertion.statement {
            Statement::Move(told) if !told.is_denied => Some((assertion.clause, told.clone())),
            _ => None,
        })
        .collect();
    let is_up = |told: &Move| told.way.is_up(reader.findings.series[told.series].higher_is_better);
    let differs = |one: &Move, other: &Move| {
        let is_small = one.size == Some(Size::Small) || other.size == Some(Size::Small);
        let is_steady = (one.way == Way::Steady) != (other.way == Way::Steady);
        one.series == other.series
            && (is_up(one).zip(is_up(other)).is_some_and(|(one, other)| one != other) || is_steady && !is_small)
    };
    let partial: Vec<(usize, SeriesId)> = told
        .iter()
        .filter(|(_, one)| !one.is_whole && told.iter().any(|(_, other)| differs(one, other)))
        .map(|(clause, one)| (*clause, one.series))
        .collect();
    let counted: Vec<usize> = reader
        .assertions
        .iter()
        .filter(|assertion| matches!(assertion.statement, Statement::Figure { .. }))
        .map(|assertion| assertion.clause)
        .collect();
    let has_as = reader.sentence.segments.iter().any(|segment| segment.joint == Joint::As);
    reader.assertions.retain_mut(|assertion| match &mut assertion.statement {
        Statement::Move(own) if partial.contains(&(assertion.clause, own.series)) && !own.is_whole => false,
        Statement::Move(own)
            if reader.moved_in_part.contains(&own.series) && !own.is_whole && !counted.contains(&assertion.clause) =>
        {
            false
        }
        Statement::Figure { series, .. } => !partial.contains(&(assertion.clause, *series)),
        Statement::Move(own) if has_as => {
            let other = told.iter().map(|(_, other)| other).find(|other| other.series != own.series);
            own.alongside = other.and_then(|other| Some((other.series, is_up(other)? == is_up(own)?)));
            true
        }
        _ => true,
    });
}
