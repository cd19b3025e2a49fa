//! Causes between series, and forecasts that are called certain.

use super::certainty;
use super::reader::Reader;
use crate::claims::assertion::Inference;
use crate::claims::english::{Class, classes};
use crate::claims::findings::{Pair, SeriesId};
use crate::claims::syntax::{Joint, Parsed, Segment, Subject, Term};

/// Whether the segment has one series cause another.
pub fn read(reader: &mut Reader, place: usize) -> bool {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let worded = segment.asserted().find_map(|at| cause_at(sentence, segment, at));
    let Some((at, one, other)) = worded.or_else(|| because(sentence, place)) else { return false };
    let is_denied = sentence.any(segment.range.start..at.max(segment.range.start) + 1, Class::NOT)
        && segment.joint != Joint::Because
        || sentence.terms.get(at + 1).is_some_and(|next| next.has(Class::NOT));
    if !is_denied {
        for pair in one.iter().flat_map(|&a| other.iter().filter_map(move |&b| Pair::of(a, b))) {
            reader.infer(segment, sentence.span(at, at), Inference::Cause(pair));
        }
    }
    worded.is_some()
}

type Cause<'s> = (usize, &'s [SeriesId], &'s [SeriesId]);

fn cause_at<'s>(sentence: &'s Parsed, segment: &'s Segment, at: usize) -> Option<Cause<'s>> {
    let (term, end) = (&sentence.terms[at], segment.asserted_end);
    let before = sentence.previous(segment.range.start..at, Term::is_aside).map(|(_, word)| word);
    let is_adjective = before.is_some_and(|word| {
        word.has(classes!(DETERMINER | PREPOSITION | RELATE | GOES_WITH | LIGHT)) && word.text != "to"
    });
    let is_acting = term.has(Class::TRANSITIVE) && at >= segment.predicate && !is_adjective;
    if !term.has(Class::CAUSE) && !is_acting {
        return None;
    }
    let is_passed = |word: &Term| {
        let is_aspect = word.has(classes!(DIRECTION | COMPARATIVE | CHANGE | EVENT | TREND | FILLER | MEAN | SUM))
            || word.is(&["in", "of", "by", "most", "much", "you"]);
        word.is_article() || word.is_modifier() || (term.has(Class::CAUSE) && (is_aspect || word.number().is_some()))
    };
    let (name, effect) = sentence.next(at + 1..end, is_passed)?;
    // "makes", "pushes" and "generates" need a direction to be more than they usually are.
    let is_directed = sentence.any(at + 1..end, classes!(DIRECTION | COMPARATIVE)) || term.text.starts_with("dr");
    if term.has(classes!(LIGHT | MOTION)) && !is_acting && !is_directed
        || sentence.any(at..name, Class::VARIANCE)
        || sentence.any(segment.range.start..at, Class::VARIANCE)
    {
        return None;
    }
    let named = sentence
        .previous(segment.range.start..at, |word| !word.is_series() && !word.is_unknown())
        .and_then(|(_, word)| word.series());
    let is_related = sentence.any(segment.range.start..at, Class::RELATE);
    let source =
        segment.subject.topic().or(named.filter(|_| segment.subject != Subject::Unknown || !term.has(Class::VERB)));
    Some((at, source.filter(|_| !is_related)?, effect.series()?))
}

/// "B fell because A rose"
fn because(sentence: &Parsed, place: usize) -> Option<Cause<'_>> {
    let segment =
        Some(&sentence.segments[place]).filter(|segment| segment.joint == Joint::Because && segment.names_subject)?;
    let effect = if segment.clause <= 1 && place == 0 {
        sentence.segments.get(1)
    } else {
        sentence.segments.get(place.checked_sub(1)?)
    }?;
    let is_stated = effect.asserted() == effect.range
        && !effect.is_hedged
        && !sentence.of(effect).last()?.has(Class::NOT)
        && sentence.any(effect.range.clone(), classes!(DIRECTION | COMPARATIVE | EVENT));
    is_stated.then_some((segment.range.start - 1, segment.subject.topic()?, effect.subject.topic()?))
}

pub fn read_forecast(reader: &mut Reader, segment: &Segment) {
    let (sentence, terms) = (reader.sentence, reader.sentence.of(segment));
    if segment.is_supposed || terms.iter().any(|term| term.has(Class::NOT) && !term.is(&["never"])) {
        return;
    }
    let is_destined = |&(at, term): &(usize, &Term)| {
        let is_tied_to =
            term.text.ends_with(" to") && terms.get(at + 1).is_some_and(|next| next.is_article() || next.is_series());
        term.has(Class::DESTINED) && !is_tied_to && !terms[..at].iter().any(|word| word.has(Class::NEARLY))
    };
    let is_future = terms.iter().any(|term| term.is(&["will", "going to"]));
    let certain = || certainty::word_in(reader.sentence, segment.clause).map(|(_, word)| word).filter(|_| is_future);
    let word = terms.iter().enumerate().find(is_destined).map(|(_, word)| word).or_else(certain);
    let series =
        segment.subject.topic().or_else(|| sentence.of(segment).iter().find_map(Term::series)).and_then(<[_]>::first);
    if let Some((word, &series)) = word.zip(series) {
        reader.infer(segment, word.span.clone(), Inference::CertainForecast(series));
    }
}
