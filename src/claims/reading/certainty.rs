//! "proves", "certainly": words that claim more than a figure can give.

use super::reader::Reader;
use crate::claims::assertion::{Assertion, Inference, Statement};
use crate::claims::english::{Class, classes};
use crate::claims::syntax::{Parsed, Segment, Term};

/// A word of certainty bears on every pair and pattern that its clause affirms.
pub fn read(reader: &mut Reader) {
    for at in 0..reader.assertions.len() {
        let Assertion { statement, clause, .. } = &reader.assertions[at];
        let inference = match statement {
            Statement::Relation(relation) if !relation.is_denied && !relation.strengths.contains(Class::NONE) => {
                Inference::CertainPair(relation.pair)
            }
            Statement::Inference(Inference::Cause(pair)) => Inference::CertainPair(*pair),
            Statement::Pattern(pattern) if !pattern.is_denied => Inference::CertainPattern(pattern.clone()),
            _ => continue,
        };
        if let Some((segment, word)) = word_in(reader.sentence, *clause) {
            reader.infer(segment, word.span.clone(), inference);
        }
    }
}

pub fn word_in(sentence: &Parsed, clause: usize) -> Option<(&Segment, &Term)> {
    let is_near = |segment: &&Segment| {
        segment.clause == clause
            || (segment.clause + 1 == clause
                && sentence.of(segment).iter().all(|term| term.has(classes!(CERTAIN | NEUTRAL | BE | PRONOUN))))
    };
    sentence.segments.iter().filter(is_near).find_map(|segment| {
        let (at, word) = sentence.next(segment.range.clone(), |term| !term.has(Class::CERTAIN))?;
        let next = sentence.terms[..segment.range.end].get(at + 1);
        // "certain days", "proved weak", "almost certainly"
        let is_other_sense = next.is_some_and(|next| {
            (word.text == "certain" && !next.has(Class::PREPOSITION))
                || (word.has(Class::CHAIN) && (next.text == "to" || next.is_modifier() && !next.has(Class::CERTAIN)))
        });
        let is_lessened = sentence.any(segment.range.start..at, classes!(NOT | NEARLY | RANKING));
        (!is_other_sense && !is_lessened).then_some((segment, word))
    })
}
