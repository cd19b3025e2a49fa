//! What is said of a pattern: whether it is there, and how firmly.

use std::ops::Range;

use super::pattern_details::{count_of, peaks_of};
use super::pattern_owners::owners;
use super::pattern_words::{Named, is_peak_word, named_at, peak_alone};
use super::reader::Reader;
use super::scope::{self, Scope};
use crate::claims::assertion::{Inference, Pattern, Statement};
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Segment, Term};

/// "High confidence" is read as this.
const HIGH_CONFIDENCE: f64 = 0.8;

pub fn read(reader: &mut Reader, place: usize) {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let mut found: Vec<Named> = segment.asserted().filter_map(|at| named_at(sentence, segment, at)).collect();
    if found.is_empty() {
        found.extend(peak_alone(sentence, segment));
    }
    if found.is_empty() {
        return read_remark(reader, segment);
    }
    for named in found {
        let Some(owners) = owners(reader, place, &named.words) else { continue };
        reader.memory.partly_told.extend(owners.iter().flatten());
        for series in owners {
            assert_pattern(reader, place, &named, series);
        }
    }
}

fn assert_pattern(reader: &mut Reader, place: usize, named: &Named, series: Option<SeriesId>) {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let Range { start, end } = segment.asserted();
    let Range { start: first, end: after } = named.words;
    let exception = sentence.previous(start..first, |word| !word.has(Class::EXCEPT)).map_or(start, |(at, _)| at);
    let is_absent = sentence
        .next(after..end, |word| {
            !word.is(&["absent", "missing", "lacking", "nonexistent", "free"]) && !word.has(Class::NOT)
        })
        .is_some();

    let is_denied = sentence.any(exception..first, classes!(NOT | BARELY)) || is_absent;
    let is_part = scope::of(reader, place, end, None) == Scope::Part;
    let lead = sentence
        .previous(start..first, |word| {
            word.is_modifier()
                || word.has(classes!(OTHER | CYCLIC))
                || word.is_series()
                || word.is(&["recurring", "repeating", "regular"])
        })
        .map_or(start, |(at, _)| at + 1);
    let is_excepted = sentence.terms.iter().any(|word| word.has(Class::EXCEPT) || word.is(&["beyond", "but one"]));
    let is_qualified = sentence.any(lead..first, classes!(OTHER | LARGE | BRIEF))
        && !sentence.terms[lead..first].iter().all(|word| word.has(classes!(FIRM | PLAIN)))
        || sentence.any(start..first, Class::BARELY);
    let is_distant = sentence.previous(start..lead, |word| !word.has(Class::NOT)).is_some_and(|(denial, _)| {
        sentence.terms[denial..lead]
            .iter()
            .any(|word| word.is_unknown() || word.has(classes!(CAUSE | DEFINITE | DIRECTION)))
    });
    let denies_something_else = is_absent
        && !sentence.terms[after..end].iter().all(|word| {
            word.is_series()
                || word.is_aside()
                || word.is_article()
                || word.has(classes!(NOT | BE | FOUND | NONE | PREPOSITION))
                || word.is(&["missing", "lacking", "free"])
        });
    if is_denied
        && (is_part
            || is_excepted
            || is_qualified
            || is_distant
            || denies_something_else
            || named.is_implied
            || is_peak_word(&sentence.terms[first]))
    {
        return;
    }
    let count = count_of(sentence, segment, lead, after)
        .filter(|_| !is_part && !is_denied && !is_excepted && !sentence.any(lead..first, Class::OTHER));
    let peaks = if is_denied { Vec::new() } else { peaks_of(sentence, place, first) };
    let pattern = Pattern { series, types: named.types.clone(), is_denied, is_implied: named.is_implied, peaks, count };
    if !is_denied {
        let predicative = sentence.next(after..end, |word| !word.has(Class::BE)).map_or(end, |(at, _)| at);
        let adverbs = (start..lead)
            .chain(after..predicative)
            .filter(|&at| sentence.terms[at].has(Class::ADVERB) || sentence.terms[at].text == "like clockwork");
        let firm = (lead..after).chain(predicative..end).chain(adverbs).find(|&at| sentence.terms[at].has(Class::FIRM));
        let is_lessened = |at: usize| at > start && sentence.terms[at - 1].has(classes!(RANKING | NOT));
        if let Some(at) = firm.filter(|&at| !is_lessened(at)) {
            reader.infer(segment, sentence.span(at, at), Inference::FirmPattern(pattern.clone()));
        }
        read_confidence(reader, segment, &pattern);
    }
    reader.assert(segment, sentence.span(lead.min(first), after - 1), Statement::Pattern(pattern));
}

/// "(95% confidence)" and "we are highly confident that" bear on the pattern of their sentence.
fn read_remark(reader: &mut Reader, segment: &Segment) {
    let last = reader.assertions.iter().rev().find_map(|assertion| match &assertion.statement {
        Statement::Pattern(pattern) if !pattern.is_denied && assertion.clause != segment.clause => {
            Some(pattern.clone())
        }
        _ => None,
    });
    if let Some(pattern) = last.filter(|_| !reader.sentence.of(segment).iter().any(Term::is_series)) {
        read_confidence(reader, segment, &pattern);
    }
}

fn read_confidence(reader: &mut Reader, segment: &Segment, pattern: &Pattern) {
    let sentence = reader.sentence;
    let clause = sentence.segments.iter().filter(|other| other.clause == segment.clause);
    for at in clause.flat_map(|other| other.range.clone()).filter(|&at| sentence.terms[at].has(Class::CONFIDENCE)) {
        let before = sentence.previous(at.saturating_sub(3)..at, |word| word.is(&["of", "degree", "level"]));
        let after = sentence
            .next(at + 1..sentence.terms.len(), |word| word.has(Class::BE) || word.is(&["of", ":", "=", "at", "very"]));
        let is_denied = sentence.any(at.saturating_sub(5)..at, Class::NOT)
            || sentence.terms.get(at + 1).is_some_and(|next| next.is(&["interval", "intervals"]));
        let stated = [before, after].into_iter().flatten().find_map(|(place, word)| {
            let share =
                word.number().map(|number| if number.is_percent() { number.value / 100.0 } else { number.value });
            let is_high = word.is(&["high", "highly", "very", "great", "strong", "extremely"]);
            Some((place, share.filter(|share| *share <= 1.0).or(is_high.then_some(HIGH_CONFIDENCE))?))
        });
        if let Some((place, share)) = stated.filter(|_| !is_denied) {
            reader.infer(segment, sentence.span(at, place), Inference::Confidence(pattern.clone(), share));
        }
    }
}
