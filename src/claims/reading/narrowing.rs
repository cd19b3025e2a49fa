//! Words that the reader does not know, and whether they may narrow a statement to a part.

use super::reader::Reader;
use super::scope::Scope;
use crate::claims::english::{Class, classes};
use crate::claims::syntax::{Kind, Segment, Term};
use std::ops::Range;

/// After these, an unknown noun picks out a part: "in Europe", "during the storm".
const NARROWING: [&str; 14] = [
    "in", "on", "at", "for", "among", "amongst", "during", "within", "near", "around", "between", "toward", "towards",
    "outside",
];

/// Whether a preposition in the range picks out something that is not known.
pub fn is_narrowed(reader: &Reader, range: Range<usize>) -> bool {
    let (terms, end) = (&reader.sentence.terms, range.end);
    let is_passed = |term: &Term| {
        term.is_article()
            || term.is_modifier()
            || term.has(Class::PARTICLE)
            || term.has(Class::COMPARATIVE) && !term.has(Class::FIGURE)
    };
    range.filter(|&at| terms[at].is(&NARROWING) && !terms[at.saturating_sub(1)].text.ends_with("news")).any(|at| {
        let Some((_, noun)) = reader.sentence.next(at + 1..end, is_passed) else {
            return terms[at + 1..end].iter().any(|term| term.has(Class::DEFINITE));
        };
        let is_date = noun.number().is_some_and(|number| number.step == 1.0 && number.is_bare())
            && terms[at].is(&["in", "on", "during"]);
        let is_about_data = noun.has(classes!(
            DIRECTION
                | TREND
                | MEAN
                | MAX
                | MIN
                | SUM
                | EVENT
                | CYCLE
                | RELATE
                | THE_TWO
                | CONFIDENCE
                | COEFFICIENT
                | PART
        )) || noun.is(&["p", "n", "value", "you", "it"]);
        is_date || matches!(noun.kind, Kind::Stranger) || (matches!(noun.kind, Kind::Word) && !is_about_data)
    })
}

/// Where what is said of a subject ends: "rose 5% | because of the promotion in March".
pub fn end_of_predicate(reader: &Reader, segment: &Segment, from: usize) -> usize {
    let terms = &reader.sentence.terms;
    let ends = |at: &usize| {
        let is_with = terms[*at].text == "with" && !terms[*at - 1].has(Class::FIGURE);
        is_with
            || (terms[*at].has(Class::EXCEPT) && reader.sentence.any(*at..segment.range.end, Class::EVENT))
            || (terms[*at].has(Class::CAUSE) && !terms[*at].has(classes!(LIGHT | MOTION)))
    };
    (from + 1..segment.asserted_end).find(ends).unwrap_or(segment.asserted_end)
}

/// Whether nothing in the range could change what a predicate before it says.
pub fn is_understood(reader: &Reader, range: Range<usize>, scope: Scope) -> bool {
    let terms = &reader.sentence.terms[range.clone()];
    let is_level =
        |term: &Term| term.has(Class::FILLER) || term.is(&["heights", "depths", "highs", "lows", "territory"]);
    // What follows these is where it went or how widely, whatever the words.
    let is_open = |term: &Term| {
        term.is(&["across", "throughout", "like"]) || (term.is(&["to", "into"]) && terms.iter().any(is_level))
    };
    let open_end = terms.iter().position(is_open).unwrap_or(terms.len());
    let is_harmless = |(at, term): (usize, &Term)| {
        let (before, after) = (&terms[..at], &terms[at + 1..]);
        if term.number().is_some() {
            return !is_position(before.last(), term, after);
        }
        let is_unit = matches!(before, [.., number] if number.number().is_some())
            || matches!(before, [.., number, of] if number.number().is_some() && of.text == "of");
        if term.is_unknown() {
            return is_unit
                || at > open_end
                || (scope == Scope::Whole
                    && before.last().is_some_and(|word| !word.has(classes!(DETERMINER | PREPOSITION))));
        }
        if term.text == "from" {
            return after
                .iter()
                .find(|next| !next.is_article() && !next.is_modifier())
                .is_some_and(|next| next.number().is_some() || next.has(Class::FIGURE));
        }
        let is_comparison = term.has(Class::COMPARATIVE) && !term.has(classes!(PARTICLE | FIGURE));
        is_unit || !(is_comparison || term.has(classes!(GOES_WITH | RELATE | NOT | OCCASIONS | WHEN | EXCEPT)))
    };
    !is_narrowed(reader, range) && terms.iter().enumerate().all(is_harmless)
}

/// A number that says where on a plot: "the 3rd point", "2/3 of the way", "the 40 mark".
fn is_position(before: Option<&Term>, number: &Term, after: &[Term]) -> bool {
    let is_ordinal = number.text.split(' ').any(|word| ["st", "nd", "rd", "th"].contains(&word));
    // "7/10" and "4/5" are scores.
    let is_fraction =
        number.text.rsplit_once(" / ").is_some_and(|(_, below)| ["2", "3", "4", "6", "8"].contains(&below));
    let is_share_of =
        matches!(after, [of, the, whole, ..] if of.text == "of" && the.text == "the" && !whole.is_series());
    is_ordinal || is_share_of || is_fraction || before.is_some_and(|word| word.text == "the")
}
