//! Which series a relation is said to hold between: those named, or those spoken of before.

use std::ops::Range;

use super::reader::Reader;
use crate::claims::english::{Class, classes};
use crate::claims::findings::{Pair, SeriesId};
use crate::claims::syntax::{Segment, Subject, Term};

/// The pairs that the segment speaks of, and whether it names them.
pub fn participants(
    reader: &Reader,
    place: usize,
    word: Option<usize>,
    is_continued: bool,
) -> Option<(Vec<Pair>, bool)> {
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
