//! How often a pattern is said to occur, and when it peaks.

use super::pattern_words::is_peak_word;
use crate::claims::english::calendar;
use crate::claims::english::numbers::Quantity;
use crate::claims::english::{Class, classes};
use crate::claims::syntax::{Parsed, Segment, Term};

pub fn count_of(sentence: &Parsed, segment: &Segment, lead: usize, after: usize) -> Option<Quantity> {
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
pub fn peaks_of(sentence: &Parsed, place: usize, first: usize) -> Vec<&'static str> {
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
