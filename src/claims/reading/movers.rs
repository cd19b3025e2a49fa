//! Finding a word of movement and what it moves: "rose", "a drop in", "drifted lower", "cut its spending".

use std::ops::Range;

use super::pattern_words::named_at;
use crate::claims::assertion::Way;
use crate::claims::english::numbers::Quantity;
use crate::claims::english::{Class, classes};
use crate::claims::findings::SeriesId;
use crate::claims::syntax::{Joint, Parsed, Segment, Subject, Term, Time};

/// A word of movement, tied to what moved.
pub struct Mover {
    pub at: usize,
    pub series: Vec<SeriesId>,
    pub way: Option<Way>,
    /// The terms from the first to the last of: the word, its modifiers and the name.
    pub words: Range<usize>,
    pub is_noun: bool,
}

pub fn mover_at(sentence: &Parsed, segment: &Segment, at: usize) -> Option<Mover> {
    let (term, Range { start, end }) = (&sentence.terms[at], segment.asserted());
    let is_multiple = term.number().is_some_and(|number| number.is_multiple) && term.has(Class::VERB);
    let is_unchanged = term.has(Class::CHANGE)
        && !term.has(Class::DIRECTION)
        && sentence.any(start..at, classes!(NOT | BARELY))
        && !sentence.any(at + 1..end, classes!(DIRECTION | ABOVE | BELOW | NEGATIVE | POSITIVE));
    let way = if is_unchanged { Some(Way::Steady) } else { Way::of(term.class) };
    if (way.is_none() && !is_multiple) || (term.has(Class::NOUN) && named_at(sentence, segment, at).is_some()) {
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
