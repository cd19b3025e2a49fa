//! How two series are said to relate, and the statistics quoted for them.

use std::ops::Range;

use super::Reader;
use super::comovement::has_polarity;
use super::scope::{self, Scope};
use crate::claims::assertion::{Inference, Relation, Statement, Statistic};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::units::Unit;
use crate::claims::english::{Class, classes};
use crate::claims::findings::{Pair, SeriesId};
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
        || scope::is_narrowed(reader, word.map_or(segment.range.start, |word| word + 1)..segment.asserted_end);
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

/// The pairs that the segment speaks of, and whether it names them.
fn participants(reader: &Reader, place: usize, word: Option<usize>, is_continued: bool) -> Option<(Vec<Pair>, bool)> {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let Range { start, end } = segment.asserted();
    let end =
        word.map_or(end, |word| sentence.next(word..end, |term| term.text != "than").map_or(end, |(than, _)| than));
    let is_dangling = |at: usize| {
        let object = sentence.next(at + 1..end, |term| {
            term.is_article()
                || term.is_modifier()
                || term.has(classes!(DIRECTION | COMPARATIVE | FILLER | CHANGE | MEAN | SUM))
                || term.is(&["in", "of"])
        });
        let is_partner = object.is_none_or(|(_, term)| {
            term.is_series()
                || term.has(classes!(THE_TWO | BE | RELATE | COEFFICIENT))
                || term.number().is_some()
                || term.time().is_some()
        });
        (sentence.terms[at].is(&["with", "to", "between", "and"])
            || sentence.terms[at].is(&["of", "from", "on"]) && word == at.checked_sub(1))
            && !is_partner
    };
    if (word.unwrap_or(start)..end).any(is_dangling) {
        return None;
    }
    let mut sides: Vec<&[SeriesId]> = sentence.terms[start..end].iter().filter_map(Term::series).collect();
    let is_paired = matches!(sides[..], [[_, _]])
        && (segment.subject.topic().is_none_or(|subject| subject == sides[0])
            || sentence.terms[start..end].iter().any(|term| term.text == "between"));
    let owner = if is_continued {
        sentence.segments[..place].iter().rev().find(|earlier| earlier.names_subject)
    } else {
        Some(segment)
    };
    let is_subject_here = !is_continued && sentence.terms[start..segment.predicate].iter().any(Term::is_series);
    let is_predicate =
        word.is_some() || sentence.any(start..end, Class::VARIANCE) || (is_continued && !sides.is_empty());
    if let Some(subject) = owner
        .and_then(|owner| owner.subject.topic())
        .filter(|_| !is_subject_here && !is_paired && is_predicate && sides.len() < 2)
    {
        sides.insert(0, subject);
    }
    let is_bare_noun = word.is_none_or(|word| sentence.terms[word].has(Class::NOUN)) && !segment.names_subject;
    let pairs: Vec<Pair> = match sides[..] {
        [&[a, b]] => Pair::of(a, b).into_iter().collect(),
        [left, right]
            if segment.subject != Subject::Unknown
                || word.is_some_and(|word| !sentence.terms[start..word].iter().any(Term::is_series)) =>
        {
            left.iter().flat_map(|&a| right.iter().filter_map(move |&b| Pair::of(a, b))).collect()
        }
        [_] if is_bare_noun && sentence.terms[start..end].iter().all(|term| !term.is_series()) => {
            return recalled(reader, segment);
        }
        [] => return recalled(reader, segment),
        _ => return None,
    };
    Some((pairs, true))
}

fn recalled(reader: &Reader, segment: &Segment) -> Option<(Vec<Pair>, bool)> {
    let terms = reader.sentence.of(segment);
    let is_general = terms.iter().any(|term| {
        term.is(&["correlations", "relationships", "links", "associations", "other", "causation", "causal", "alone"])
    });
    let is_they = terms.first().is_some_and(|term| term.is(&["they", "both"]) || term.has(Class::THE_TWO));
    let is_elsewhere =
        segment.names_subject && !is_they && matches!(segment.subject, Subject::Unknown | Subject::Series(_));
    let pairs = match (&reader.memory.related, &reader.memory.named[..]) {
        _ if is_general || is_elsewhere => return None,
        (Some(pairs), _) => pairs.clone(),
        (None, &[a, b])
            if !terms.iter().any(|term| term.has(Class::SIGNIFICANT))
                || terms.iter().any(|term| term.has(Class::RELATE)) =>
        {
            Pair::of(a, b).into_iter().collect()
        }
        _ => return None,
    };
    (pairs.len() == 1).then_some((pairs, false))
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

enum Quoted {
    Statistic(Statistic, Quantity),
    PBelow(f64),
}

fn statistic_at(sentence: &Parsed, place: usize, at: usize, follows_relation: bool) -> Option<Quoted> {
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

fn assert_statistic(reader: &mut Reader, segment: &Segment, at: usize, pair: Pair, quoted: Quoted, is_negative: bool) {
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
