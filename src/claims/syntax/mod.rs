//! A sentence's shape: its terms, the segments between its joints, and each segment's subject and mood.

mod mentions;
mod mood;
mod quantities;
mod segments;
mod subjects;
mod terms;
mod times;

use std::ops::Range;

pub use self::segments::{Joint, Segment, Subject};
pub use self::terms::{Kind, Term, Time, Wording};
use super::english::tokens::Token;
use super::english::{Class, lexicon};
use super::findings::Findings;

#[derive(Debug, Default)]
pub struct Parsed {
    pub terms: Vec<Term>,
    pub segments: Vec<Segment>,
}

/// `previous` is what "it" means as the sentence starts, and is left as what it means afterwards.
pub fn parse(tokens: &[Token], findings: &Findings, previous: &mut Subject) -> Parsed {
    if !lexicon::is_readable(tokens) {
        *previous = Subject::Unknown;
        return Parsed::default();
    }
    let terms = terms::read(tokens, findings);
    let mut terms = mentions::settle(quantities::fold(times::fold(terms, findings)), findings);
    let mut segments = segments::split(&mut terms);
    subjects::assign(&terms, &mut segments, previous);
    mood::assign(&terms, &mut segments);
    Parsed { terms, segments }
}

impl Parsed {
    pub fn of(&self, segment: &Segment) -> &[Term] {
        &self.terms[segment.range.clone()]
    }

    /// The bytes from one term to another, in either order.
    pub fn span(&self, one: usize, other: usize) -> Range<usize> {
        self.terms[one.min(other)].span.start..self.terms[one.max(other)].span.end
    }

    /// The first term in the range that is not passed over.
    pub fn next(&self, range: Range<usize>, is_passed: impl Fn(&Term) -> bool) -> Option<(usize, &Term)> {
        range.map(|at| (at, &self.terms[at])).find(|(_, term)| !is_passed(term))
    }

    /// The last term in the range that is not passed over.
    pub fn previous(&self, range: Range<usize>, is_passed: impl Fn(&Term) -> bool) -> Option<(usize, &Term)> {
        range.rev().map(|at| (at, &self.terms[at])).find(|(_, term)| !is_passed(term))
    }

    pub fn any(&self, range: Range<usize>, class: Class) -> bool {
        self.terms.get(range).is_some_and(|terms| terms.iter().any(|term| term.has(class)))
    }
}
