//! The state that every part of the reading shares.

use std::ops::Range;

use crate::claims::assertion::{Assertion, Inference, Statement};
use crate::claims::findings::{Findings, Pair, SeriesId};
use crate::claims::syntax::{Parsed, Segment};

/// What the earlier sentences of a claim leave for the later ones.
#[derive(Default)]
pub struct Memory {
    /// The last two series named.
    pub named: Vec<SeriesId>,
    /// The pairs last related, until another series is named. Empty after a relation that was not understood.
    pub related: Option<Vec<Pair>>,
    /// Series of which something was said about a part, so that "the drop" may mean that.
    pub partly_told: rustc_hash::FxHashSet<SeriesId>,
}

/// How a heading, or a line that ends in a colon, affects the sentences under it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub is_part: bool,
    pub is_unreal: bool,
}

/// One sentence as it is being read.
pub struct Reader<'r> {
    pub findings: &'r Findings,
    pub sentence: &'r Parsed,
    pub frame: Frame,
    /// The next sentence starts with "then".
    pub is_continued: bool,
    pub memory: &'r mut Memory,
    /// Series that this sentence has move in a part of the period.
    pub moved_in_part: Vec<SeriesId>,
    pub assertions: Vec<Assertion>,
}

impl Reader<'_> {
    pub fn assert(&mut self, segment: &Segment, span: Range<usize>, statement: Statement) {
        self.assertions.push(Assertion { statement, span, clause: segment.clause });
    }

    pub fn infer(&mut self, segment: &Segment, span: Range<usize>, inference: Inference) {
        if !segment.is_hedged {
            self.assert(segment, span, Statement::Inference(inference));
        }
    }
}
