//! From the sentences of a claim to their assertions. Whatever is not understood asserts nothing.

mod causes;
mod comovement;
mod extents;
mod figures;
mod moves;
mod pattern_words;
mod patterns;
mod relations;
mod scope;

use std::ops::Range;

use super::assertion::{Assertion, Inference, Statement};
use super::english::sentences::{self, Block, Sentence};
use super::english::tokens::tokenize;
use super::english::{Class, classes, lexicon};
use super::findings::{Findings, Pair, SeriesId};
use super::syntax::{self, Parsed, Segment, Subject, Term};

pub struct ReadSentence {
    pub span: Range<usize>,
    pub assertions: Vec<Assertion>,
}

/// What the earlier sentences of a claim leave for the later ones.
#[derive(Default)]
struct Memory {
    /// The last two series named.
    named: Vec<SeriesId>,
    /// The pairs last related, until another series is named. Empty after a relation that was not understood.
    related: Option<Vec<Pair>>,
    /// Series of which something was said about a part, so that "the drop" may mean that.
    partly_told: rustc_hash::FxHashSet<SeriesId>,
}

/// What a heading, or a line that ends in a colon, makes of the sentences under it.
#[derive(Clone, Copy, Default)]
struct Frame {
    is_part: bool,
    is_unreal: bool,
}

/// One sentence as it is being read.
struct Reader<'r> {
    findings: &'r Findings,
    sentence: &'r Parsed,
    frame: Frame,
    /// The next sentence starts with "then".
    is_continued: bool,
    memory: &'r mut Memory,
    /// Series that this sentence has move in a part of the period.
    moved_in_part: Vec<SeriesId>,
    assertions: Vec<Assertion>,
}

pub fn read<'r>(claim: &'r str, findings: &'r Findings) -> impl Iterator<Item = ReadSentence> + 'r {
    let mut sentences = sentences::split(claim).into_iter().peekable();
    let (mut memory, mut subject) = (Memory::default(), Subject::Absent);
    let (mut section, mut list) = (Frame::default(), Frame::default());
    std::iter::from_fn(move || {
        let Sentence { span, block } = sentences.next()?;
        let text = &claim[span.clone()];
        let sentence = syntax::parse(&tokenize(text, span.start), findings, &mut subject);
        let frame = match block {
            Block::Heading => Frame::default(),
            Block::Item => {
                Frame { is_part: section.is_part || list.is_part, is_unreal: section.is_unreal || list.is_unreal }
            }
            Block::Paragraph | Block::Row => Frame { is_unreal: false, ..section },
        };
        let is_continued = sentences.peek().is_some_and(|next| starts_with_then(&claim[next.span.clone()]));
        let mut reader = Reader {
            findings,
            sentence: &sentence,
            frame,
            is_continued,
            memory: &mut memory,
            moved_in_part: Vec::new(),
            assertions: Vec::new(),
        };
        match block {
            Block::Heading => (section, list) = (reader.as_frame(), Frame::default()),
            Block::Paragraph if text.trim_end_matches('*').ends_with([':', '*']) || text.ends_with("**") => {
                list = reader.as_frame()
            }
            Block::Paragraph => list = Frame::default(),
            Block::Item | Block::Row => {}
        }
        if block != Block::Row {
            reader.read();
        }
        Some(ReadSentence { span, assertions: reader.assertions })
    })
}

fn starts_with_then(sentence: &str) -> bool {
    let opening = tokenize(&sentence[..sentence.floor_char_boundary(40)], 0);
    (0..opening.len().min(3))
        .any(|at| lexicon::phrase_at(&opening[at..]).is_some_and(|(_, class)| class.contains(Class::THEN)))
}

impl<'r> Reader<'r> {
    fn read(&mut self) {
        let sentence = self.sentence;
        let comoving = comovement::read(self);
        let mut movers = Vec::new();
        for (at, segment) in sentence.segments.iter().enumerate() {
            causes::read_forecast(self, segment);
            let is_planned = self.frame.is_unreal && !sentence.any(segment.range.clone(), Class::PAST);
            if segment.asserted().is_empty() || is_planned {
                relations::pass_over(self, segment);
                continue;
            }
            let is_cause = causes::read(self, at);
            let is_relation = if is_cause { false } else { relations::read(self, at) };
            let is_general = (is_cause || is_relation)
                && !sentence.of(segment).iter().any(|term| term.has(Class::PAST) && !term.has(Class::RELATE));
            if !comoving.contains(&at) {
                patterns::read(self, at);
                if !is_general {
                    // "fell too, by 5%" goes on with the same move.
                    if !matches!(sentence.of(segment), [by, number, ..] if by.text == "by" && number.number().is_some())
                    {
                        movers = moves::read(self, at);
                    }
                    figures::read(self, at, &movers);
                }
            }
        }
        (0..sentence.segments.len()).for_each(|at| extents::read(self, at));
        moves::reconcile(self);
        self.add_certainty();
    }

    fn assert(&mut self, segment: &Segment, span: Range<usize>, statement: Statement) {
        self.assertions.push(Assertion { statement, span, clause: segment.clause });
    }

    fn infer(&mut self, segment: &Segment, span: Range<usize>, inference: Inference) {
        if !segment.is_hedged {
            self.assert(segment, span, Statement::Inference(inference));
        }
    }

    /// A word of certainty bears on every pair and pattern that its clause affirms.
    fn add_certainty(&mut self) {
        for at in 0..self.assertions.len() {
            let Assertion { statement, clause, .. } = &self.assertions[at];
            let inference = match statement {
                Statement::Relation(relation) if !relation.is_denied && !relation.strengths.contains(Class::NONE) => {
                    Inference::CertainPair(relation.pair)
                }
                Statement::Inference(Inference::Cause(pair)) => Inference::CertainPair(*pair),
                Statement::Pattern(pattern) if !pattern.is_denied => Inference::CertainPattern(pattern.clone()),
                _ => continue,
            };
            if let Some((segment, word)) = self.certainty(*clause) {
                self.infer(segment, word.span.clone(), inference);
            }
        }
    }

    fn certainty(&self, clause: usize) -> Option<(&'r Segment, &'r Term)> {
        let sentence = self.sentence;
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
                    || (word.has(Class::CHAIN)
                        && (next.text == "to" || next.is_modifier() && !next.has(Class::CERTAIN)))
            });
            let is_lessened = sentence.any(segment.range.start..at, classes!(NOT | NEARLY | RANKING));
            (!is_other_sense && !is_lessened).then_some((segment, word))
        })
    }

    fn as_frame(&self) -> Frame {
        let terms = &self.sentence.terms;
        let last = self.sentence.segments.last();
        Frame {
            is_part: scope::names_a_part(self, terms),
            is_unreal: last.is_some_and(|segment| segment.asserted().is_empty()),
        }
    }
}
