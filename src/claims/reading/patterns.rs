//! What is said of a pattern: whose it is, whether it is denied, and its peak, count and firmness.

use std::ops::Range;

use super::pattern_words::{Named, is_peak_word, named_at, peak_alone};
use super::reader::Reader;
use super::scope::{self, Scope};
use crate::claims::assertion::{Inference, Pattern, Statement};
use crate::claims::english::calendar;
use crate::claims::english::numbers::Quantity;
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Joint, Kind, Parsed, Segment, Subject, Term};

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

/// The series that the pattern is said of, with `None` for any. Nothing if the subject is not known.
fn owners(reader: &Reader, place: usize, words: &Range<usize>) -> Option<Vec<Option<SeriesId>>> {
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

fn count_of(sentence: &Parsed, segment: &Segment, lead: usize, after: usize) -> Option<Quantity> {
    let whole = |value| Some(Quantity { value, step: 1.0, ..Quantity::default() });
    let word = sentence.terms[segment.range.start..lead].last();
    let is_one_of = lead > 1
        && sentence.terms[lead - 2].is(&["of", "the"])
        && word.is_some_and(|word| word.number().is_some())
        && sentence.terms[lead - 2].text == "of";
    match word {
        Some(word) if word.is(&["single", "lone", "solitary"]) => return whole(1.0),
        // "One anomaly stands out" leaves room for others.
        Some(word)
            if word.text == "one"
                && !sentence.terms[..lead - 1].last().is_some_and(|word| word.is(&["only", "just", "exactly"])) =>
        {
            return None;
        }
        Some(word)
            if !is_one_of
                && word
                    .number()
                    .is_some_and(|number| number.is_bare() && number.value.fract() == 0.0 && number.value < 1000.0) =>
        {
            return word.number().cloned();
        }
        _ => {}
    }
    (after..segment.asserted_end).find_map(|at| match (&sentence.terms[at], sentence.terms[at].number()) {
        (word, _) if word.text == "once" && (at + 1 == segment.asserted_end || sentence.terms[at + 1].is_aside()) => {
            whole(1.0)
        }
        (word, _) if word.text == "twice" => whole(2.0),
        (_, Some(number)) if number.noun.as_deref() == Some("occasion") => Some(number.clone()),
        (_, number) => number
            .filter(|_| {
                sentence
                    .next(at + 1..segment.asserted_end, Term::is_modifier)
                    .is_some_and(|(_, next)| next.is(&["times", "occasions"]))
            })
            .cloned(),
    })
}

/// The days or months named as the peak, in the pattern's own segment or those that only go on about it.
fn peaks_of(sentence: &Parsed, place: usize, first: usize) -> Vec<&'static str> {
    let goes_on =
        |segment: &&Segment| !sentence.of(segment).iter().any(Term::is_series) && !segment.asserted().is_empty();
    let own = std::iter::once(&sentence.segments[place]);
    let mut peaks = Vec::new();
    for segment in own.chain(sentence.segments[place + 1..].iter().take_while(goes_on)) {
        let terms = sentence.of(segment);
        let is_peak = terms.iter().any(is_peak_word)
            || (segment.range.contains(&first) && sentence.terms[first].has(Class::SPIKE));
        let is_listed = !peaks.is_empty() && terms.iter().all(|word| word.has(classes!(PART | PREPOSITION)));
        let is_mixed = terms.iter().any(|word| {
            word.has(classes!(MIN | NOT | DOWN))
                || word.is(&["before", "after", "between", "from", "around", "through"])
        });
        if (is_peak || is_listed) && !is_mixed {
            peaks.extend(terms.iter().flat_map(|word| calendar::days_or_months(&word.text)));
        }
    }
    peaks
}
