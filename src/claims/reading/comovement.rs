//! "When A rises, B falls" and "more A goes with less B": relations, whose direction words assert no trend.

use std::ops::Range;

use super::reader::Reader;
use crate::claims::assertion::{Relation, Statement, Way};
use crate::claims::english::{Class, classes};
use crate::claims::findings::Pair;
use crate::claims::syntax::{Joint, Parsed, Segment, Term};

/// The word that says which way a series goes.
#[derive(Clone, Copy)]
enum Polarity<'s> {
    Said(&'s Term),
    /// "so does B", "B follows"
    Same,
}

/// The places of the segments that tell of co-movement.
pub fn read(reader: &mut Reader) -> Vec<usize> {
    let (sentence, segments) = (reader.sentence, &reader.sentence.segments);
    let mut taken = Vec::new();
    for place in 0..segments.len() {
        let Some(places) = halves(sentence, place).filter(|places| !taken.contains(&places.start)) else { continue };
        let parts = &segments[places.clone()];
        let names: Vec<(usize, &Segment)> = parts
            .iter()
            .flat_map(|part| part.range.clone().filter(|&at| sentence.terms[at].is_series()).map(move |at| (at, part)))
            .collect();
        let [(one, first), (other, second)] = names[..] else { continue };
        let Some(polarities) = polarity(sentence, first, one).zip(polarity(sentence, second, other)) else { continue };
        taken.extend(places);
        let range = first.range.start..second.range.end;
        let is_asserted = parts.iter().all(|part| part.asserted() == part.range);
        let is_limited = sentence.terms[range.clone()].iter().any(|term| {
            term.has(classes!(NOT | BRIEF)) || term.has(Class::PART) && !term.has(Class::HEDGE) && term.text != "always"
        });
        if !is_asserted || is_limited {
            continue;
        }
        for (&a, &b) in sentence.terms[one]
            .series()
            .into_iter()
            .flatten()
            .flat_map(|a| sentence.terms[other].series().into_iter().flatten().map(move |b| (a, b)))
        {
            let is_up =
                |word: &Term, id: usize| Way::of(word.class)?.is_up(reader.findings.series[id].higher_is_better);
            let is_positive = match polarities {
                (Polarity::Said(of_a), Polarity::Said(of_b)) => is_up(of_a, a).zip(is_up(of_b, b)).map(|(a, b)| a == b),
                _ => Some(true),
            };
            if let Some(pair) = Pair::of(a, b) {
                let relation =
                    Relation { pair, strengths: Class::empty(), is_denied: false, is_positive, is_named: true };
                reader.assert(second, sentence.span(range.start, range.end - 1), Statement::Relation(relation));
            }
        }
    }
    taken
}

/// The one or two segments, from this one, that are joined as co-movement is.
fn halves(sentence: &Parsed, place: usize) -> Option<Range<usize>> {
    let (segment, next) = (&sentence.segments[place], sentence.segments.get(place + 1));
    let terms = sentence.of(segment);
    if terms.iter().filter(|term| term.is_series()).count() == 2 {
        let is_joined = terms.iter().any(|term| {
            term.has(classes!(RELATE | GOES_WITH | OCCASIONS))
                || term.is(&["with", "alongside"])
                || term.has(Class::LIGHT) && !term.has(Class::CAUSE)
        });
        let is_caused =
            terms.iter().any(|term| term.has(Class::CAUSE) && !term.has(classes!(GOES_WITH | LIGHT | MOTION)));
        let is_history = sentence.any(segment.range.clone(), Class::PAST)
            && !sentence.any(segment.range.clone(), classes!(COMPARATIVE | OCCASIONS | RELATE | HEDGE));
        return ((is_joined || segment.joint == Joint::When) && !is_caused && !is_history).then_some(place..place + 1);
    }
    let next = next?;
    let range = segment.range.start..next.range.end;
    let is_general =
        !sentence.terms[range.clone()].iter().any(|term| term.has(Class::PAST)) || sentence.any(range, Class::HEDGE);
    let is_condition = |part: &Segment| {
        part.joint == Joint::When
            || (part.joint == Joint::As && is_general)
            || sentence.any(part.range.clone(), Class::OCCASIONS)
    };
    let is_proportion = |part: &Segment| matches!(sentence.of(part), [the, more, ..] if the.text == "the" && more.has(Class::COMPARATIVE));
    let is_echo =
        is_general && matches!(next.joint, Joint::And | Joint::Reason) && sentence.of(next)[0].is(&["do", "does"]);
    let is_pair = (is_condition(segment) && next.joint == Joint::Comma)
        || (is_condition(segment) && sentence.of(next)[0].has(Class::BE))
        || is_condition(next) && (!next.is_set_off || place + 2 == sentence.segments.len());
    (is_pair || is_echo || (is_proportion(segment) && is_proportion(next))).then_some(place..place + 2)
}

fn polarity<'s>(sentence: &'s Parsed, segment: &Segment, name: usize) -> Option<Polarity<'s>> {
    let before = sentence.previous(segment.range.start..name, |term| {
        !term.has(classes!(DIRECTION | COMPARATIVE))
            && (term.is_article() || term.is(&["in", "of", "you", "we"]) || term.has(classes!(MEAN | FILLER)))
    });
    match before {
        Some((_, word))
            if word.has(Class::COMPARATIVE) || word.has(Class::DIRECTION) && word.has(classes!(NOUN | ING)) =>
        {
            return Some(Polarity::Said(word));
        }
        Some((_, word)) if word.is(&["do", "does", "did"]) => return Some(Polarity::Same),
        _ => {}
    }
    let is_passed = |term: &Term| {
        !term.has(classes!(DIRECTION | COMPARATIVE | FOLLOW))
            && (term.is_aside()
                || term.is_modifier()
                || term.has(classes!(BE | CHAIN | HEDGE | MOTION | STAY | LIGHT | SMALL | NOT))
                || term.is(&["to", "at", "its", "their", "always", "on", "the"]))
    };
    let (at, word) = sentence.next(name + 1..segment.range.end, is_passed).or_else(|| {
        Some((
            name + 1,
            sentence.terms[..segment.range.end].get(name + 1).filter(|word| word.is(&["do", "does", "did"]))?,
        ))
    })?;
    let next = sentence.next(at + 1..segment.range.end, Term::is_article).map(|(_, next)| next);
    if word.has(classes!(DIRECTION | COMPARATIVE)) {
        return next.is_none_or(|next| !next.is_series() && !next.is_unknown()).then_some(Polarity::Said(word));
    }
    (word.has(classes!(FOLLOW | BE)) && next.is_none_or(|next| next.is(&["suit", "too"]))).then_some(Polarity::Same)
}

/// Whether a name has "more" or "poor" before it, which turns the sign of "goes hand in hand" about.
pub fn has_polarity(sentence: &Parsed, segment: &Segment) -> bool {
    segment.range.clone().any(|at| sentence.terms[at].is_series() && matches!(polarity(sentence, segment, at), Some(Polarity::Said(word)) if word.span.start < sentence.terms[at].span.start))
}
