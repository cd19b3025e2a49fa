//! What a word of movement asserts: which way a series went over the whole period, and how far.

use std::ops::Range;

use super::movers::{Mover, mover_at};
use super::narrowing;
use super::reader::Reader;
use super::scope::{self, Scope};
use crate::claims::assertion::{Move, Size, Statement, Way};
use crate::claims::english::numbers::Qualifier;
use crate::claims::english::{Class, classes};
use crate::claims::syntax::{Joint, Parsed, Segment, Term};

pub fn read(reader: &mut Reader, place: usize) -> Vec<Mover> {
    let sentence = reader.sentence;
    let segment = &sentence.segments[place];
    let mut movers: Vec<Mover> = Vec::new();
    for at in segment.asserted() {
        if movers.last().is_none_or(|last| at >= last.words.end || last.series.len() != 1 && at > last.at + 2)
            && let Some(mover) =
                mover_at(sentence, segment, at).filter(|mover| is_about_the_whole(reader, place, mover))
        {
            assert_move(reader, place, &mover);
            movers.push(mover);
        }
    }
    movers
}

fn is_about_the_whole(reader: &mut Reader, place: usize, mover: &Mover) -> bool {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let end = narrowing::end_of_predicate(reader, segment, mover.words.end - 1);
    let scope = scope_of(reader, place, mover);
    let is_brief = mover.is_noun && sentence.any(mover.words.clone(), Class::BRIEF);
    // "averaged 70, up from 60" compares two periods.
    let is_compared =
        !segment.names_subject && place > 0 && sentence.terms[mover.at].has(classes!(PARTICLE | NOUN)) && {
            let before = &sentence.segments[place - 1];
            scope != Scope::Whole
                && (sentence.any(before.range.clone(), classes!(MEAN | MEDIAN | SUM | MAX | MIN))
                    && before.predicate < before.range.end
                    && !sentence.any(before.range.clone(), Class::DIRECTION))
        };
    let goes_with = sentence.terms[..segment.range.end].get(end).is_some_and(|word| word.text == "with")
        && !sentence.terms[mover.at].has(Class::PAST)
        && sentence
            .next(end + 1..segment.range.end, Term::is_article)
            .is_some_and(|(_, word)| !word.has(classes!(FIGURE | NOT)));
    let is_understood = narrowing::is_understood(reader, tail_of(reader, segment, mover), scope);
    if scope == Scope::Part || is_brief || !is_understood {
        reader.memory.partly_told.extend(&mover.series);
        if scope == Scope::Part && !mover.is_noun {
            reader.moved_in_part.extend(&mover.series);
        }
        return false;
    }
    !is_compared && !goes_with
}

/// The terms after a move that say more of it. "The rise in stress" is taken for granted by whatever verb follows.
fn tail_of(reader: &Reader, segment: &Segment, mover: &Mover) -> Range<usize> {
    let (sentence, Range { start, end: after }) = (reader.sentence, mover.words.clone());
    let end = narrowing::end_of_predicate(reader, segment, after - 1);
    let is_specific = start > 0 && sentence.terms[start - 1].has(Class::DEFINITE)
        || sentence.terms[start..mover.at].iter().any(|word| word.number().is_some());
    let verb = sentence
        .next(after..end, |word| !word.has(Class::FINITE) && !word.is_unknown())
        .filter(|&(at, _)| at == after || !sentence.terms[at - 1].has(classes!(PREPOSITION | DETERMINER)));
    after..verb.filter(|_| is_specific && sentence.terms[after - 1].is_series()).map_or(end, |(at, _)| at)
}

fn scope_of(reader: &Reader, place: usize, mover: &Mover) -> Scope {
    let end = narrowing::end_of_predicate(reader, &reader.sentence.segments[place], mover.words.end - 1);
    let scopes = mover.series.iter().map(|&id| scope::of(reader, place, end, Some(&reader.findings.series[id])));
    let is_sequence = reader.is_continued
        || reader.sentence.any(0..reader.sentence.terms.len(), Class::THEN)
        || is_a_stage(reader.sentence, place, mover);
    match scopes.max().unwrap_or(Scope::Unsaid) {
        Scope::Unsaid if is_sequence => Scope::Part,
        Scope::Whole if reader.sentence.any(reader.sentence.segments[place].range.clone(), Class::THEN) => Scope::Part,
        scope => scope,
    }
}

/// "hits a peak and falls", "ends with a decline"
fn is_a_stage(sentence: &Parsed, place: usize, mover: &Mover) -> bool {
    let segment = &sentence.segments[place];
    let has_number = |segment: &Segment| sentence.of(segment).iter().any(|word| word.number().is_some());
    let follows_a_turn = place.checked_sub(1).map(|before| &sentence.segments[before]).is_some_and(|before| {
        !segment.names_subject
            && segment.joint == Joint::And
            && sentence.any(before.predicate..before.range.end, classes!(FIRST | MAX | MIN | REACH | EVENT))
    });
    let is_particle = sentence.terms[mover.at].has(Class::PARTICLE) && mover.words.end == mover.at + 1;
    let is_ending = sentence
        .terms
        .get(segment.predicate..mover.at)
        .is_some_and(|verbs| verbs.iter().any(|word| word.has(Class::LAST) && word.has(Class::VERB)));
    follows_a_turn || (is_ending && !is_particle && !has_number(segment))
}

fn assert_move(reader: &mut Reader, place: usize, mover: &Mover) {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let Some(way) = mover.way else { return };
    let tail = &sentence.terms[tail_of(reader, segment, mover)];
    // "fell to a low of 5" and "rose above 9" say where it once was.
    let is_bound = tail
        .first()
        .and_then(Term::number)
        .is_some_and(|number| matches!(number.qualifier, Qualifier::Over | Qualifier::Under) && !number.is_percent());
    let is_placed = tail.iter().any(|word| word.has(classes!(MAX | MIN | ABOVE | BELOW)));
    let is_excepted =
        sentence.any(0..sentence.terms.len(), Class::EXCEPT) && !sentence.any(0..sentence.terms.len(), Class::EVENT);
    let is_of_a_part = match way {
        Way::Steady => is_excepted || is_placed && tail.iter().all(|word| word.number().is_none()),
        _ => is_bound || is_placed,
    };
    if is_of_a_part {
        return;
    }
    let is_sizing = |word: &&Term| word.has(classes!(LARGE | SMALL));
    let adverbs = tail.iter().take_while(|word| {
        word.is_aside()
            || word.is_modifier()
            || word.has(classes!(PARTICLE | LARGE | SMALL | BE | PREPOSITION | DETERMINER))
            || word.number().is_some()
    });
    let lead = if mover.at == mover.words.start {
        sentence
            .previous(segment.range.start..mover.at, Term::is_modifier)
            .map_or(segment.range.start, |(at, _)| at + 1)
    } else {
        mover.words.start
    };
    let sizing: Vec<&Term> = sentence.terms[lead..mover.words.end].iter().chain(adverbs).filter(is_sizing).collect();
    let size = match sizing.iter().map(|word| word.class & classes!(LARGE | SMALL)).collect() {
        Class::LARGE => Some(Size::Large),
        Class::SMALL => Some(Size::Small),
        _ => None,
    };
    let denials = sentence.terms[segment.range.start..mover.at].iter().filter(|word| word.has(Class::NOT)).count();
    let is_unchanged = way == Way::Steady && !sentence.terms[mover.at].has(Class::FLAT);
    let is_denied = denials > 0 && !is_unchanged;
    let is_qualified = size.is_some()
        || tail.iter().any(|word| word.number().is_some() || word.has(Class::EVIDENT))
        || sentence.terms[segment.range.start..mover.at].iter().any(|word| {
            word.has(Class::EVIDENT) && !word.is(&["clear", "obvious"])
                || word.is(&["steadily", "continuously", "evenly", "smoothly", "steady"])
        });
    if denials > 1 || (is_denied && (way == Way::Steady || is_qualified)) || (is_unchanged && size == Some(Size::Large))
    {
        return;
    }
    let last = sizing.last().map_or(0, |word| word.span.end);
    let words = sentence.span(lead.min(mover.words.start), mover.words.end - 1);
    let is_whole = scope_of(reader, place, mover) == Scope::Whole;
    for &series in &mover.series {
        if mover.is_noun && !is_whole && reader.memory.partly_told.contains(&series) {
            continue;
        }
        let (size, is_noun) = (size.filter(|_| way != Way::Steady), mover.is_noun);
        reader.assert(
            segment,
            words.start..words.end.max(last),
            Statement::Move(Move { series, way, size, is_denied, is_whole, is_noun, alongside: None }),
        );
    }
}
