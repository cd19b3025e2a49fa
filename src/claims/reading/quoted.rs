//! A number in the text, and the series that it is about.

use super::movers::Mover;
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Parsed, Segment, Subject, Term};

/// A number in its segment.
pub struct Quoted<'s> {
    pub sentence: &'s Parsed,
    pub segment: &'s Segment,
    pub at: usize,
    pub quantity: &'s Quantity,
    /// The word of movement that it belongs to.
    pub mover: Option<&'s Mover>,
}

impl<'s> Quoted<'s> {
    pub fn other_end(&self) -> Option<&'s Quantity> {
        let terms = &self.sentence.terms[..self.segment.range.end];
        let is_led = |first: usize| first > 0 && terms[first - 1].is(&["from", "between"]);
        let across = |first: usize, other: usize| {
            let joint = terms.get(first + 1)?;
            terms.get(other)?.number().filter(|_| joint.text == "→" || joint.is(&["to", "and"]) && is_led(first))
        };
        across(self.at, self.at + 2).or_else(|| across(self.at.checked_sub(2)?, self.at - 2))
    }

    pub fn owners(&self) -> Option<&'s [SeriesId]> {
        let Self { sentence, segment, at, .. } = *self;
        if let Some(mover) = self.mover {
            let is_passed_on = sentence.terms.get(mover.at..at).is_some_and(|between| {
                between.iter().skip(1).any(|word| {
                    word.has(Class::CAUSE) && !word.has(Class::MOTION)
                        || word.has(Class::DIRECTION) && word.has(Class::VERB) && !word.has(Class::PARTICLE)
                })
            });
            return Some(mover.series.as_slice()).filter(|_| !is_passed_on);
        }
        let before = &sentence.terms[segment.predicate.min(at)..at];
        let is_told = |word: &Term| {
            !word.is_unknown()
                && !word.has(classes!(RELATE | COEFFICIENT | EVENT | EXCEPT))
                && (!word.has(Class::CAUSE) || word.has(Class::LIGHT))
        };
        // "You averaged 7 hours of sleep", "a total of 500 visits"
        let counted = sentence
            .next(at + 1..segment.asserted_end, |word| word.text == "of" || word.is_article())
            .and_then(|(_, word)| word.series());
        let named = before.iter().rev().find_map(Term::series);
        let is_open = matches!(segment.subject, Subject::Neutral | Subject::Absent);
        let is_counted = counted.is_some() && (is_open || at < segment.predicate && segment.figure != Class::empty());
        let owners = if is_counted {
            counted
        } else if is_open {
            named
        } else {
            segment.subject.series().filter(|ids| named.is_none() && counted.is_none_or(|counted| counted == *ids))
        };
        // If a move was skipped because it is about a part of the period, its numbers are skipped with it.
        let has_moved = before.iter().any(|word| {
            word.has(Class::DIRECTION) && !word.has(Class::FIGURE) || word.has(Class::VERB) && word.number().is_some()
        });
        let is_extreme = before.iter().any(|word| word.has(classes!(ABOVE | BELOW)))
            || matches!(self.quantity.qualifier, Qualifier::Over | Qualifier::Under)
                && sentence.any(segment.range.start..at, Class::NOT);
        owners.filter(|_| before.iter().all(is_told) && (!has_moved || is_extreme))
    }
}
