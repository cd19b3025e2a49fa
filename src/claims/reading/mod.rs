//! From the sentences of a claim to their assertions. A clause that is not understood gives none.

mod causes;
mod certainty;
mod comovement;
mod extents;
mod figures;
mod movers;
mod moves;
mod narrowing;
mod participants;
mod pattern_details;
mod pattern_owners;
mod pattern_words;
mod patterns;
mod quoted;
mod quoted_figures;
mod reader;
mod reconciling;
mod relations;
mod scope;
mod statistics;

use std::ops::Range;

use self::reader::{Frame, Memory, Reader};
use super::assertion::Assertion;
use super::english::sentences::{self, Block, Sentence};
use super::english::tokens::tokenize;
use super::english::{Class, lexicon};
use super::findings::Findings;
use super::syntax::{self, Subject};

pub struct ReadSentence {
    pub span: Range<usize>,
    pub block: Block,
    pub assertions: Vec<Assertion>,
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
            Block::Heading => (section, list) = (frame_of(&reader), Frame::default()),
            Block::Paragraph if text.trim_end_matches('*').ends_with([':', '*']) || text.ends_with("**") => {
                list = frame_of(&reader)
            }
            Block::Paragraph => list = Frame::default(),
            Block::Item | Block::Row => {}
        }
        if block != Block::Row {
            read_sentence(&mut reader);
        }
        Some(ReadSentence { span, block, assertions: reader.assertions })
    })
}

fn starts_with_then(sentence: &str) -> bool {
    let opening = tokenize(&sentence[..sentence.floor_char_boundary(40)], 0);
    (0..opening.len().min(3))
        .any(|at| lexicon::phrase_at(&opening[at..]).is_some_and(|(_, class)| class.contains(Class::THEN)))
}

fn read_sentence(reader: &mut Reader) {
    let sentence = reader.sentence;
    let comoving = comovement::read(reader);
    let mut movers = Vec::new();
    for (at, segment) in sentence.segments.iter().enumerate() {
        causes::read_forecast(reader, segment);
        let is_planned = reader.frame.is_unreal && !sentence.any(segment.range.clone(), Class::PAST);
        if segment.asserted().is_empty() || is_planned {
            relations::pass_over(reader, segment);
            continue;
        }
        let is_cause = causes::read(reader, at);
        let is_relation = if is_cause { false } else { relations::read(reader, at) };
        let is_general = (is_cause || is_relation)
            && !sentence.of(segment).iter().any(|term| term.has(Class::PAST) && !term.has(Class::RELATE));
        if !comoving.contains(&at) {
            patterns::read(reader, at);
            if !is_general {
                // "fell too, by 5%" goes on with the same move.
                if !matches!(sentence.of(segment), [by, number, ..] if by.text == "by" && number.number().is_some()) {
                    movers = moves::read(reader, at);
                }
                figures::read(reader, at, &movers);
            }
        }
    }
    (0..sentence.segments.len()).for_each(|at| extents::read(reader, at));
    reconciling::drop_partial_moves(reader);
    certainty::read(reader);
}

fn frame_of(reader: &Reader) -> Frame {
    let terms = &reader.sentence.terms;
    let last = reader.sentence.segments.last();
    Frame {
        is_part: scope::names_a_part(reader, terms),
        is_unreal: last.is_some_and(|segment| segment.asserted().is_empty()),
    }
}
