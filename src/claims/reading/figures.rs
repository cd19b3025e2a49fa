//! What the numbers of a segment assert.

use super::movers::Mover;
use super::narrowing;
use super::quoted::Quoted;
use super::reader::Reader;
use super::scope::{self, Scope};
use crate::claims::assertion::{Figure, Move, Statement, Way};
use crate::claims::english::Class;
use crate::claims::english::numbers::Quantity;
use crate::claims::findings::SeriesId;
use crate::claims::syntax::Kind;

pub fn read(reader: &mut Reader, place: usize, movers: &[Mover]) {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let numbers: Vec<(usize, &Quantity)> =
        segment.asserted().filter_map(|at| Some((at, sentence.terms[at].number()?))).collect();
    let is_respective = sentence.terms.iter().any(|term| term.text == "respectively");
    let mut first_figure = None;
    for (order, &(at, quantity)) in numbers.iter().enumerate() {
        let next = sentence
            .next(at + 1..segment.asserted_end, |word| {
                word.is_modifier() && !word.has(Class::DIRECTION) || word.is_series()
            })
            .map(|(next, _)| next);
        let mover = movers
            .iter()
            .find(|mover| Some(mover.at) == next)
            .or_else(|| movers.iter().rev().find(|mover| mover.at <= at));
        let quoted = Quoted { sentence, segment, at, quantity, mover };
        let Some(owners) = quoted.owners() else { continue };
        let figure = quoted
            .figure()
            .or_else(|| quoted.figure_said_elsewhere(place).filter(|_| numbers.len() == 1 || is_respective));
        let (owners, figure) = match owners.len() {
            1 => (owners, figure),
            count if is_respective && count == numbers.len() => {
                (&owners[order..=order], *first_figure.get_or_insert(figure))
            }
            _ if is_respective
                || figure == Some(Figure::Sum)
                || !sentence.of(segment).iter().any(|word| word.is(&["both", "each", "all"])) =>
            {
                continue;
            }
            _ => (owners, figure),
        };
        let Some(figure) = figure else { continue };
        for &series in owners {
            assert_figure(reader, place, &quoted, series, figure);
        }
    }
}

fn assert_figure(reader: &mut Reader, place: usize, quoted: &Quoted, series: SeriesId, figure: Figure) {
    let Quoted { sentence, segment, at, mover, .. } = *quoted;
    let end = narrowing::end_of_predicate(reader, segment, at);
    let scope = scope::of(reader, place, end, Some(&reader.findings.series[series]));
    let is_bound = matches!(figure, Figure::NeverAbove | Figure::NeverBelow);
    let is_denied = sentence.any(segment.range.start..at, Class::NOT) && !is_bound;
    let has_rate =
        sentence.terms[at..end].iter().any(|word| matches!(word.kind, Kind::Per(_)) || word.has(Class::CADENCE));
    let is_sequence = sentence.any(segment.range.clone(), Class::THEN);
    if scope == Scope::Part
        || is_denied
        || is_sequence
        || (mover.is_none() && !narrowing::is_understood(reader, at..end, Scope::Whole))
    {
        return;
    }
    let mut quantity = quoted.quantity.clone();
    // "from seven minutes to five", "from 2 to 3 million": a unit or a scale that is said once holds for both.
    if let Some(other) = quoted.other_end().filter(|_| quantity.is_bare() && quantity.noun.is_none()) {
        if other.step >= 1e3 && quantity.value < 1e3 && quantity.step <= 1.0 {
            return;
        }
        quantity.unit.clone_from(&other.unit);
    }
    let figure = match figure {
        Figure::Sum if has_rate => return,
        Figure::Change if sentence.any(segment.predicate..end, Class::MEAN) || (has_rate && quantity.is_percent()) => {
            return;
        }
        Figure::Change if has_rate => Figure::ChangeOrSlope,
        Figure::Ratio if quantity.value > 1.0 && mover.is_some_and(|mover| mover.way == Some(Way::Down)) => {
            quantity.value = quantity.value.recip();
            figure
        }
        Figure::Ratio if mover.is_some_and(|mover| matches!(mover.way, Some(Way::Better | Way::Worse))) => return,
        _ => figure,
    };
    // "Revenue: +38%" has no other word for the direction.
    if figure == Figure::Change && mover.is_none() && quantity.value != 0.0 {
        let way = if quantity.value > 0.0 { Way::Up } else { Way::Down };
        let told = Move { series, way, size: None, is_denied: false, is_whole: false, is_noun: false, alongside: None };
        reader.assert(segment, sentence.span(at, at), Statement::Move(told));
    }
    reader.assert(segment, sentence.span(at, at), Statement::Figure { series, figure, quantity });
}
