//! The statistics quoted for a pair: "r = 0.8", "p < 0.05", "40% of the variance".

use super::reader::Reader;
use crate::claims::assertion::{Inference, Statement, Statistic};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::units::Unit;
use crate::claims::english::{Class, classes};
use crate::claims::findings::Pair;
use crate::claims::syntax::{Joint, Parsed, Segment, Term};

pub enum Quoted {
    Statistic(Statistic, Quantity),
    PBelow(f64),
}

pub fn statistic_at(sentence: &Parsed, place: usize, at: usize, follows_relation: bool) -> Option<Quoted> {
    let (segment, quantity) = (&sentence.segments[place], sentence.terms[at].number()?);
    let start = if segment.joint == Joint::Colon && place > 0 {
        sentence.segments[place - 1].range.start
    } else {
        segment.range.start
    };
    let is_passed = |term: &Term| {
        !term.has(classes!(COEFFICIENT | VARIANCE | RELATE))
            && (term.is_series()
                || term.is_modifier()
                || term.is_article()
                || term.is_aside()
                || term.has(classes!(BE | LIGHT | REACH | THE_TWO))
                || term.is(&["=", ":", "of", "at", "between", "with", "to", "for", "value"]))
    };
    let label = sentence.previous(start..at, is_passed).map(|(_, label)| label);
    let next = sentence.terms[..segment.asserted_end].get(at + 1);
    let is_coefficient = quantity.is_bare() && quantity.value.abs() <= 1.0 && quantity.step < 1.0;
    let statistic = match label {
        _ if sentence.any(segment.range.start..at, Class::NOT)
            && segment.joint != Joint::Bracket
            && label.is_none_or(|label| label.text != "r") =>
        {
            return None;
        }
        _ if quantity.is_percent() && next.is_some_and(|next| next.has(Class::VARIANCE)) => Statistic::Variance,
        Some(label) if label.has(Class::VARIANCE) && (is_coefficient || quantity.is_percent()) => {
            let scale = if is_coefficient { 100.0 } else { 1.0 };
            let share = Quantity {
                value: quantity.value * scale,
                step: quantity.step * scale,
                unit: Some(Unit::Percent),
                ..quantity.clone()
            };
            return Some(Quoted::Statistic(Statistic::Variance, share));
        }
        Some(label) if label.text == "p" => {
            return (quantity.qualifier == Qualifier::Under).then_some(Quoted::PBelow(quantity.value));
        }
        Some(label) if label.text == "n" && quantity.is_bare() => Statistic::Sample,
        Some(label) if label.text.contains("sample ") && follows_relation && !quantity.is_percent() => {
            Statistic::Sample
        }
        Some(label) if is_coefficient && label.has(classes!(COEFFICIENT | RELATE)) => Statistic::Coefficient,
        None if is_coefficient
            && (follows_relation && segment.joint == Joint::Bracket && next.is_none()
                || next.is_some_and(|next| next.has(Class::COEFFICIENT))) =>
        {
            Statistic::Coefficient
        }
        _ => return None,
    };
    Some(Quoted::Statistic(statistic, quantity.clone()))
}

pub fn assert_statistic(
    reader: &mut Reader,
    segment: &Segment,
    at: usize,
    pair: Pair,
    quoted: Quoted,
    is_negative: bool,
) {
    let span = reader.sentence.span(at, at);
    match quoted {
        Quoted::PBelow(bound) => reader.infer(segment, span, Inference::Significant(pair, Some(bound))),
        Quoted::Statistic(statistic, quantity) => {
            let is_size = statistic == Statistic::Coefficient && is_negative && !quantity.has_sign;
            let statistic = if is_size { Statistic::CoefficientSize } else { statistic };
            reader.assert(segment, span, Statement::Statistic { pair, statistic, quantity });
        }
    }
}
