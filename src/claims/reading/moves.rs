//! Which way a series went: "rose", "a drop in", "drifted lower", "cut its spending".

use std::ops::Range;

use super::Reader;
use super::scope::{self, Scope};
use crate::claims::assertion::{Move, Size, Statement, Way};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Joint, Parsed, Segment, Subject, Term, Time};

/// A word of movement, tied to what moved.
pub struct Mover {
    pub at: usize,
    pub series: Vec<SeriesId>,
    pub way: Option<Way>,
    /// The terms from the first to the last of: the word, its modifiers and the name.
    words: Range<usize>,
    is_noun: bool,
}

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

fn mover_at(sentence: &Parsed, segment: &Segment, at: usize) -> Option<Mover> {
    let (term, Range { start, end }) = (&sentence.terms[at], segment.asserted());
    let is_multiple = term.number().is_some_and(|number| number.is_multiple) && term.has(Class::VERB);
    let is_unchanged = term.has(Class::CHANGE)
        && !term.has(Class::DIRECTION)
        && sentence.any(start..at, classes!(NOT | BARELY))
        && !sentence.any(at + 1..end, classes!(DIRECTION | ABOVE | BELOW | NEGATIVE | POSITIVE));
    let way = if is_unchanged { Some(Way::Steady) } else { Way::of(term.class) };
    if (way.is_none() && !is_multiple)
        || (term.has(Class::NOUN) && super::pattern_words::named_at(sentence, segment, at).is_some())
    {
        return None;
    }
    let before = sentence.previous(start..at, |word| {
        word.is_modifier() && !word.has(Class::VERB) || word.is_aside() || word.number().is_some()
    });
    let after = sentence.next(at + 1..end, |word| word.is_modifier() && !word.has(classes!(VERB | PARTICLE)));
    if term.has(Class::FLAT)
        && after.is_some_and(|(_, next)| {
            next.has(classes!(DIRECTION | CYCLE | EVENT))
                || next.has(Class::TREND) && term.is(&["steady", "consistent", "constant"])
        })
    {
        return None;
    }
    let found = |series: &[SeriesId], words: Range<usize>, is_noun| {
        Some(Mover { at, series: series.to_vec(), way, words, is_noun })
    };
    let head =
        after.filter(|(_, next)| next.has(Class::TREND) && !term.has(Class::FINITE)).map_or(at, |(head, _)| head);
    let is_led =
        before.is_none_or(|(_, word)| word.has(classes!(DETERMINER | LIGHT | PREPOSITION | NOT | BARELY | BE | CAUSE)));
    if head > at || (is_led && (term.has(Class::NOUN) || is_unchanged)) {
        let is_counted =
            at > start && sentence.terms[at - 1].number().is_some_and(Quantity::is_bare) && term.has(Class::THIRD);
        let object = sentence.terms[..end].get(head + 1).filter(|word| word.is(&["in", "of", "for"])).and_then(|_| {
            sentence.next(head + 2..end, |word| word.is_article() || word.has(Class::MEAN) && !word.has(Class::PAST))
        });
        if is_counted || (term.has(Class::THIRD) && term.text != "gains" && object.is_some()) {
            return None;
        }
        if let Some((name, ids)) = object.and_then(|(name, word)| Some((name, word.series()?))) {
            let is_definite = before.is_some_and(|(_, word)| word.has(Class::DEFINITE));
            let told_from = if segment.subject == Subject::Neutral { segment.predicate.min(at) } else { start };
            let is_plainly_told = sentence.terms[told_from..at]
                .iter()
                .all(|word| !word.is_unknown() && !word.is_series() && !word.has(Class::CAUSE));
            return found(ids, before.map_or(start, |(lead, _)| lead + 1)..name + 1, head == at)
                .filter(|_| is_definite || is_plainly_told);
        }
    }
    let object = sentence.next(at + 1..end, Term::is_article).and_then(|(name, word)| Some((name, word.series()?)));
    if let Some((name, ids)) = object {
        let is_attributive = term.has(classes!(ING | ADJECTIVE))
            && !is_multiple
            && !sentence.any(at + 1..name, Class::DETERMINER)
            && !term.is(&["steady", "consistent", "constant"])
            && !sentence.terms[..end].get(name + 1).is_some_and(|verb| verb.has(Class::DIRECTION));
        let is_presupposed = before.map_or(
            segment.joint == Joint::Contrast || sentence.any(name..end, Class::PAST) || name + 1 == end,
            |(_, word)| {
                word.has(classes!(DEFINITE | LIGHT))
                    || word.is(&["with", "alongside"])
                    || word.has(Class::CAUSE) && !word.has(Class::VERB)
                    || word.text == "by" && sentence.any(start..at, Class::CAUSE)
            },
        );
        let is_done = term.has(Class::TRANSITIVE)
            && segment.subject == Subject::Neutral
            && is_linked(sentence, segment, at)
            && (term.has(Class::PAST) || before.is_some_and(|(_, word)| word.has(Class::BE) || word.text == "to"));
        return found(ids, at..name + 1, false).filter(|_| {
            (is_attributive && is_presupposed && !term.is(&["reducing", "lowering", "raising", "cutting", "boosting"]))
                || is_done
        });
    }
    // "brought your weight down"
    if let Some((name, ids)) =
        before.and_then(|(name, word)| Some((name, word.series()?))).filter(|&(name, _)| name >= segment.predicate)
    {
        let verb = sentence
            .previous(start..name, Term::is_article)
            .filter(|(_, verb)| verb.has(Class::MOTION) && verb.has(Class::PAST));
        let is_counted = term.has(Class::NOUN)
            && sentence
                .previous(start..name, Term::is_modifier)
                .is_some_and(|(_, word)| word.is(&["a", "an"]) || word.number().is_some());
        return found(ids, name..at + 1, is_counted).filter(|_| {
            segment.subject == Subject::Neutral && (is_counted || verb.is_some() && term.has(Class::PARTICLE))
        });
    }
    let is_counted_aspect = term.has(Class::NOUN) && at == segment.predicate && segment.names_subject;
    let ids = if is_counted_aspect { segment.subject.topic() } else { segment.subject.series() }?;
    let is_adjective_only = term.has(Class::COMPARATIVE) && !term.has(classes!(PARTICLE | VERB));
    let is_predicate = at >= segment.predicate
        && !is_adjective_only
        && (!term.has(Class::PARTICLE) || head > at || is_directed(sentence, segment, at));
    let first = if segment.names_subject { segment.predicate - 1 } else { start };
    let is_other_quantity = segment.figure.intersects(classes!(MAX | MIN | MEDIAN | RANGE));
    let is_noun = term.has(Class::NOUN) && before.is_some_and(|(_, word)| word.has(Class::DETERMINER));
    found(ids, first..head + 1, is_noun)
        .filter(|_| is_predicate && !is_other_quantity && is_linked(sentence, segment, at))
}

/// Whether "up" or "higher" is a direction here: "drifted up", but not "held up" or "was higher".
fn is_directed(sentence: &Parsed, segment: &Segment, at: usize) -> bool {
    let term = &sentence.terms[at];
    let verb = sentence.previous(segment.predicate..at, |word| {
        !word.has(classes!(MOTION | BE))
            && (word.is_aside()
                || word.is_modifier()
                || word.number().is_some()
                || word.has(classes!(NOT | SMALL | LARGE)))
    });
    let is_since_start =
        sentence.of(segment).iter().any(|word| matches!(word.time(), Some(Time::SinceStart | Time::End)));
    let is_limit = term.text == "up" && sentence.terms.get(at + 1).is_some_and(|next| next.text == "to");
    match verb.map(|(_, verb)| verb) {
        Some(verb) if verb.has(Class::MOTION) => true,
        Some(verb) if verb.is_unknown() => !term.is(&["up", "down"]),
        Some(verb) if !verb.has(classes!(BE | TREND | LIGHT)) || verb.has(Class::LIGHT) && !is_since_start => false,
        _ => (is_since_start || !term.has(Class::COMPARATIVE)) && !is_limit,
    }
}

/// Whether only words that pass the subject on stand between it and the term.
pub fn is_linked(sentence: &Parsed, segment: &Segment, at: usize) -> bool {
    let is_particle = sentence.terms[at].has(Class::PARTICLE);
    (segment.predicate..at).all(|place| {
        let word = &sentence.terms[place];
        let is_verb = is_particle && word.is_unknown() && (word.text.ends_with("ed") || word.text.ends_with("ing"));
        let is_glue = word.has(classes!(
            BE | LIGHT
                | CHAIN
                | STAY
                | HEDGE
                | NOT
                | DETERMINER
                | BARELY
                | MOTION
                | TREND
                | FILLER
                | FOUND
                | LAST
                | SMALL
                | LARGE
        ));
        is_verb
            || is_glue && !word.has(Class::DIRECTION)
            || word.is_aside()
            || word.is_modifier()
            || word.number().is_some()
            || word.is(&["to", "on", "in", "for", "with", "one", "of", "there"])
    })
}

fn is_about_the_whole(reader: &mut Reader, place: usize, mover: &Mover) -> bool {
    let (sentence, segment) = (reader.sentence, &reader.sentence.segments[place]);
    let end = scope::end_of_predicate(reader, segment, mover.words.end - 1);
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
    let is_understood = scope::is_understood(reader, tail_of(reader, segment, mover), scope);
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
    let end = scope::end_of_predicate(reader, segment, after - 1);
    let is_specific = start > 0 && sentence.terms[start - 1].has(Class::DEFINITE)
        || sentence.terms[start..mover.at].iter().any(|word| word.number().is_some());
    let verb = sentence
        .next(after..end, |word| !word.has(Class::FINITE) && !word.is_unknown())
        .filter(|&(at, _)| at == after || !sentence.terms[at - 1].has(classes!(PREPOSITION | DETERMINER)));
    after..verb.filter(|_| is_specific && sentence.terms[after - 1].is_series()).map_or(end, |(at, _)| at)
}

fn scope_of(reader: &Reader, place: usize, mover: &Mover) -> Scope {
    let end = scope::end_of_predicate(reader, &reader.sentence.segments[place], mover.words.end - 1);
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

/// A sentence that has one series go two ways tells of parts, except where it says "overall".
pub fn reconcile(reader: &mut Reader) {
    let told: Vec<(usize, Move)> = reader
        .assertions
        .iter()
        .filter_map(|assertion| match &assertion.statement {
            Statement::Move(told) if !told.is_denied => Some((assertion.clause, told.clone())),
            _ => None,
        })
        .collect();
    let is_up = |told: &Move| told.way.is_up(reader.findings.series[told.series].higher_is_better);
    let differs = |one: &Move, other: &Move| {
        let is_small = one.size == Some(Size::Small) || other.size == Some(Size::Small);
        let is_steady = (one.way == Way::Steady) != (other.way == Way::Steady);
        one.series == other.series
            && (is_up(one).zip(is_up(other)).is_some_and(|(one, other)| one != other) || is_steady && !is_small)
    };
    let partial: Vec<(usize, SeriesId)> = told
        .iter()
        .filter(|(_, one)| !one.is_whole && told.iter().any(|(_, other)| differs(one, other)))
        .map(|(clause, one)| (*clause, one.series))
        .collect();
    let counted: Vec<usize> = reader
        .assertions
        .iter()
        .filter(|assertion| matches!(assertion.statement, Statement::Figure { .. }))
        .map(|assertion| assertion.clause)
        .collect();
    let has_as = reader.sentence.segments.iter().any(|segment| segment.joint == Joint::As);
    reader.assertions.retain_mut(|assertion| match &mut assertion.statement {
        Statement::Move(own) if partial.contains(&(assertion.clause, own.series)) && !own.is_whole => false,
        Statement::Move(own)
            if reader.moved_in_part.contains(&own.series) && !own.is_whole && !counted.contains(&assertion.clause) =>
        {
            false
        }
        Statement::Figure { series, .. } => !partial.contains(&(assertion.clause, *series)),
        Statement::Move(own) if has_as => {
            let other = told.iter().map(|(_, other)| other).find(|other| other.series != own.series);
            own.alongside = other.and_then(|other| Some((other.series, is_up(other)? == is_up(own)?)));
            true
        }
        _ => true,
    });
}
