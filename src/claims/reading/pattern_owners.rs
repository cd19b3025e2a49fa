//! Which series a pattern is said to be of.

use super::reader::Reader;
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Joint, Kind, Subject, Term};
use std::ops::Range;

/// The series that the pattern is said of, with `None` for any. Nothing if the subject is not known.
pub fn owners(reader: &Reader, place: usize, words: &Range<usize>) -> Option<Vec<Option<SeriesId>>> {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let Range { start, end } = segment.asserted();
    let each = |ids: &[SeriesId]| Some(ids.iter().copied().map(Some).collect());
    let is_noun = !sentence.terms[words.end - 1].has(Class::VERB) || sentence.terms[words.end - 1].has(Class::NOUN);
    let is_passed = |word: &Term| {
        word.is_aside()
            || word.is_modifier()
            || word.has(classes!(BE | FOUND | LIGHT | EVENT | CYCLE | HEDGE | NOT)) && !word.is_series()
    };
    let preposition = sentence
        .next(words.end..end, is_passed)
        .filter(|(_, word)| is_noun && word.is(&["in", "of", "for", "to", "across", "on", "through", "within"]));
    let object = preposition
        .and_then(|(at, _)| sentence.next(at + 1..end, |word| word.is_article() || word.has(Class::MEAN)))
        .map(|(_, word)| word);
    let modified = sentence.terms[start..words.start].last();
    // "diffraction spikes" are not the data's.
    if is_noun
        && modified.is_some_and(|word| {
            word.is_unknown() && ["ion", "ce", "er", "ment"].iter().any(|ending| word.text.ends_with(ending))
        })
    {
        return None;
    }
    if let Some(ids) = object
        .and_then(Term::series)
        .or_else(|| sentence.terms[words.clone()].iter().chain(modified).find_map(Term::series))
    {
        return each(ids);
    }
    let is_of_another = modified.is_some_and(|word| {
        word.is_unknown()
            && is_noun
            && !word.text.ends_with("ed")
            && !word.text.ends_with("ing")
            && segment.subject.topic().is_none()
            || matches!(word.kind, Kind::Stranger)
    }) || object.is_some_and(Term::is_unknown)
        && preposition.is_some_and(|(_, word)| word.is(&["in", "of", "for", "to"]))
        || sentence.terms[..end].get(words.end).is_some_and(|next| {
            next.is_unknown()
                && is_noun
                && next.is(&["detection", "detector", "analysis", "removal", "test", "score", "scores", "handling"])
        });
    let named_before = sentence.terms[start..words.start].iter().rev().find_map(Term::series);
    match &segment.subject {
        _ if is_of_another => None,
        // "Revenue rose despite a spike" leaves open whose it was.
        _ if segment.joint == Joint::Contrast
            && !segment.names_subject
            && is_noun
            && !sentence.any(start..words.start, classes!(VERB | NOT)) =>
        {
            Some(vec![None])
        }
        Subject::Series(ids) | Subject::Aspect(ids)
            if named_before.is_none_or(|named| named == ids)
                && !sentence.any(start..words.start, classes!(RELATE | GOES_WITH)) =>
        {
            each(ids)
        }
        Subject::Neutral | Subject::Absent => {
            match (named_before, sentence.terms[words.end..end].iter().find_map(Term::series)) {
                (Some(ids), _) | (None, Some(ids)) => each(ids),
                // A bare denial after a named series may still be about that series.
                (None, None)
                    if sentence.any(start..end, Class::NOT)
                        && !reader.memory.named.is_empty()
                        && !sentence.terms[start..end]
                            .iter()
                            .any(|word| word.is(&["anywhere", "at all", "in the data", "across the board"])) =>
                {
                    None
                }
                (None, None) => Some(vec![None]),
            }
        }
        _ => None,
    }
}
