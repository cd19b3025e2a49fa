//! How two series are said to relate.

use std::ops::Range;

use super::comovement::has_polarity;
use super::narrowing;
use super::participants::participants;
use super::reader::Reader;
use super::scope::{self, Scope};
use super::statistics::{assert_statistic, statistic_at};
use crate::claims::assertion::{Inference, Relation, Statement};
use crate::claims::english::{Class, classes};
use crate::claims::findings::Pair;
use crate::claims::syntax::{Joint, Parsed, Segment, Subject, Term};

/// Whether the segment relates two series.
pub fn read(reader: &mut Reader, place: usize) -> bool {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let word = relating_word(sentence, segment);
    let statistics: Vec<_> = segment
        .asserted()
        .filter_map(|at| {
            Some((at, statistic_at(sentence, place, at, word.is_some() || reader.memory.related.is_some())?))
        })
        .collect();
    let was_related = place > 0 && reader.memory.related.is_some();
    let is_continued = word.is_none() && continues(sentence, segment, was_related);
    let is_significant = sentence.any(segment.asserted(), Class::SIGNIFICANT);
    if word.is_none() && statistics.is_empty() && !is_continued && !is_significant {
        note_names(reader, segment);
        return false;
    }
    let (pairs, is_named) = participants(reader, place, word, is_continued).unwrap_or_default();
    let is_part = scope::of(reader, place, segment.asserted_end, None) == Scope::Part
        || narrowing::is_narrowed(reader, word.map_or(segment.range.start, |word| word + 1)..segment.asserted_end);
    note_names(reader, segment);
    let pairs = if is_part { Vec::new() } else { pairs };
    let is_negative = sentence
        .segments
        .iter()
        .filter(|other| other.clause == segment.clause)
        .any(|other| sentence.any(other.range.clone(), Class::NEGATIVE) || has_polarity(sentence, other));
    if let [pair] = pairs[..] {
        for (at, quoted) in statistics {
            assert_statistic(reader, segment, at, pair, quoted, is_negative);
        }
    }
    for &pair in &pairs {
        if word.is_some() || is_continued {
            assert_relation(reader, segment, word, pair, is_named);
        }
        if let Some((at, _)) = sentence
            .next(segment.asserted(), |term| !term.has(Class::SIGNIFICANT))
            .filter(|&(at, _)| !sentence.any(segment.range.start..at, classes!(NOT | NEARLY | BARELY)))
        {
            reader.infer(segment, sentence.span(at, at), Inference::Significant(pair, None));
        }
    }
    reader.memory.related = Some(pairs);
    word.is_some() || is_continued
}

/// A segment that asserts nothing still decides what "the correlation" means afterwards.
pub fn pass_over(reader: &mut Reader, segment: &Segment) {
    note_names(reader, segment);
    let terms = reader.sentence.of(segment);
    if terms.iter().any(|term| term.has(Class::RELATE)) && terms.iter().filter_map(Term::series).flatten().count() == 1
    {
        reader.memory.related = Some(Vec::new());
    }
}

fn note_names(reader: &mut Reader, segment: &Segment) {
    for &id in reader.sentence.of(segment).iter().filter_map(Term::series).flatten() {
        let memory = &mut *reader.memory;
        memory.named.retain(|known| *known != id);
        memory.named.push(id);
        memory.named.drain(..memory.named.len().saturating_sub(2));
        memory.related = None;
    }
}

fn relating_word(sentence: &Parsed, segment: &Segment) -> Option<usize> {
    let Range { start, end } = segment.asserted();
    (start..end).find(|&at| {
        let term = &sentence.terms[at];
        let object = || {
            sentence
                .next(at + 1..end, |word| {
                    word.is_article() || word.is_modifier() || word.is(&["with", "that", "those", "of"])
                })
                .is_some_and(|(_, word)| word.is_series() || word.has(Class::THE_TWO))
        };
        let is_together = term.has(classes!(MOTION | DIRECTION)) && term.has(Class::VERB) && !term.has(Class::PAST)
            || term.has(Class::CHANGE)
            || term.has(Class::FOLLOW);
        let ends_together = || {
            sentence
                .next(at + 1..end, |word| word.is_modifier() && word.text != "together")
                .is_some_and(|(_, word)| word.text == "together")
        };
        let goes_with = term.has(classes!(CHANGE | UP)) && term.has(Class::VERB) && !term.has(classes!(NOUN | PAST))
            || term.has(Class::CHANGE) && term.has(Class::MOTION);
        let is_with = sentence.next(at + 1..end, Term::is_modifier).is_some_and(|(_, word)| word.text == "with");
        (term.has(Class::RELATE)
            && !(term.is_attached && term.has(Class::PAST) && at > start && sentence.terms[at - 1].is_unknown()))
            || ((term.has(Class::FOLLOW) || goes_with && is_with)
                && at >= segment.predicate
                && segment.subject.topic().is_some()
                && object())
            || (is_together && ends_together())
    })
}

/// "and moderately with error rate", "but not strong", "It is weak"
fn continues(sentence: &Parsed, segment: &Segment, was_related: bool) -> bool {
    let terms = &sentence.terms[segment.asserted()];
    let says_how = terms.iter().any(|term| {
        term.has(classes!(STRENGTH | NEGATIVE | POSITIVE)) || term.has(Class::NOT) && terms.iter().any(Term::is_series)
    });
    let is_small_word = |term: &Term| {
        term.is_modifier()
            || term.has(classes!(NOT | DETERMINER | RANKING | NEARLY))
            || term.is(&["one", "so", "to", "at", "best", "most", "at most"])
            || term.number().is_some()
    };
    if segment.subject == Subject::Relation && terms.iter().all(|term| !term.is_series()) {
        return says_how
            && sentence.terms[segment.predicate.min(segment.asserted_end)..segment.asserted_end]
                .iter()
                .all(|term| is_small_word(term) || term.is_aside() || term.has(classes!(BE | STAY | LIGHT | CHAIN)));
    }
    let has_with = terms.iter().any(|term| term.is(&["with", "to"]));
    was_related
        && says_how
        && segment.joint != Joint::Semicolon
        && terms.iter().all(|term| is_small_word(term) || term.text == "with" || term.is_series() && has_with)
}

fn assert_relation(reader: &mut Reader, segment: &Segment, word: Option<usize>, pair: Pair, is_named: bool) {
    let sentence = reader.sentence;
    let Range { start, end } = segment.asserted();
    let describes = |&at: &usize| {
        let next = sentence.next(at + 1..end, |term| term.is_modifier() && !term.has(Class::RELATE));
        let is_adverb = sentence.terms[at].has(classes!(ADVERB | RELATE));
        next.is_none_or(|(_, next)| {
            !(next.has(classes!(HEDGE | DIRECTION))
                && !next.has(Class::RELATE)
                && Some(next.span.start) != word.map(|word| sentence.terms[word].span.start)
                || next.is(&["evidence", "sign", "signs"])
                || !is_adverb && (next.is_series() || next.is_unknown()))
        })
    };
    let telling: Vec<usize> = (start..end)
        .filter(|&at| sentence.terms[at].has(classes!(STRENGTH | POSITIVE | NEGATIVE)))
        .filter(describes)
        .collect();
    let said: Class = telling.iter().map(|&at| sentence.terms[at].class).collect();
    let is_ranked = (start..end).any(|at| sentence.terms[at].has(Class::RANKING) && describes(&at));
    let last = telling.last().copied().max(word).unwrap_or(end - 1);
    let denial =
        sentence.previous(start..last + 1, |term| !term.has(Class::NOT) || term.has(Class::NONE)).map(|(at, _)| at);
    let is_moving = word.is_some_and(|word| sentence.terms[word].has(classes!(MOTION | DIRECTION | CHANGE | FOLLOW)));
    let is_positive = match word.map(|word| &sentence.terms[word]) {
        _ if has_polarity(sentence, segment) => None,
        _ if said.contains(Class::NEGATIVE) => Some(false),
        Some(word) if word.has(Class::UP) => Some(true),
        _ => telling
            .iter()
            .any(|&at| sentence.terms[at].has(Class::POSITIVE) && (is_moving || sentence.terms[at].text != "together"))
            .then_some(true),
    };
    let strengths = if is_ranked { Class::empty() } else { said & Class::STRENGTH };
    let mut relation = Relation { pair, strengths, is_denied: false, is_positive, is_named };
    if let Some(denial) = denial {
        let is_hedged_denial = sentence.any(denial..end, Class::EVIDENT);
        let is_about_proof = sentence.terms[denial..end].iter().any(|term| {
            term.has(classes!(SIGNIFICANT | CAUSE | CERTAIN))
                || term.is(&[
                    "significant",
                    "significantly",
                    "causal",
                    "causally",
                    "direct",
                    "directly",
                    "measured",
                    "tested",
                    "linear",
                ])
        });
        let is_distant = sentence.terms[denial..word.unwrap_or(denial).max(denial)].iter().any(Term::is_unknown);
        (relation.strengths, relation.is_denied, relation.is_positive) = match strengths {
            _ if is_ranked || is_about_proof || is_distant => return,
            Class::NONE => (Class::empty(), false, None),
            Class::STRONG | Class::WEAK
                if is_positive.is_none() || word.is_some_and(|word| sentence.terms[word].has(Class::STRONG)) =>
            {
                (strengths, true, None)
            }
            _ if !strengths.is_empty() || is_positive.is_some() => return,
            _ if is_hedged_denial => (Class::STRONG, true, None),
            _ => (Class::NONE, false, None),
        };
    }
    if !is_named && relation.strengths.is_empty() && relation.is_positive.is_none() {
        return;
    }
    let words = telling.iter().copied().chain(word).chain(denial);
    let span = sentence.span(words.clone().min().unwrap_or(start), words.max().unwrap_or(last));
    reader.assert(segment, span, Statement::Relation(relation));
}
