//! Whether a name in the text means the series, or is part of another quantity, as "sleep" is in "sleep quality".

use super::terms::{Kind, Term, rewrite};
use crate::claims::english::units::{DAY, MONTH, WEEK, YEAR, seconds_in};
use crate::claims::english::{Class, classes, stem};
use crate::claims::findings::{Findings, Series};

const CADENCES: [(Class, f64); 4] =
    [(Class::DAILY, DAY), (Class::WEEKLY, WEEK), (Class::MONTHLY, MONTH), (Class::YEARLY, YEAR)];

pub fn settle(terms: Vec<Term>, findings: &Findings) -> Vec<Term> {
    let terms = rewrite(terms, |_, rest| owner(rest).or_else(|| widened(rest, findings)));
    let terms = rewrite(terms, |before, rest| {
        let series = &findings.series[*rest[0].series()?.first()?];
        let is_series = fits_before(before, rest) && fits_after(before, &rest[1..], series);
        (!is_series).then_some((1, Kind::Stranger, Class::empty()))
    });
    rewrite(terms, group)
}

/// "the hotel's" is a determiner, and "last year's" or "Europe's" is not.
fn owner(terms: &[Term]) -> Option<(usize, Kind, Class)> {
    let mark = terms.iter().take(4).position(|term| term.text == "'s")?;
    if mark == 1 && terms[0].time().is_some() {
        return Some((2, terms[0].kind.clone(), Class::empty()));
    }
    let is_plain = terms[..mark]
        .iter()
        .all(|word| (matches!(word.kind, Kind::Word) || word.text == "one") && !word.has(classes!(PART | PREPOSITION)));
    (mark > 1 && terms[0].has(Class::DEFINITE) && is_plain).then_some((
        mark + 1,
        Kind::Word,
        classes!(DETERMINER | DEFINITE),
    ))
}

/// Takes in the words that leave a name what it is: "the number of", "daily", "levels".
fn widened(terms: &[Term], findings: &Findings) -> Option<(usize, Kind, Class)> {
    let is_measure = |term: &Term| term.has(Class::FILLER) || term.is(&["number", "amount", "quantity"]);
    let mut at = match terms {
        [measure, of, ..] if is_measure(measure) && of.text == "of" => 2,
        _ => 0,
    };
    let cadence = CADENCES
        .iter()
        .find(|(class, _)| terms.get(at).is_some_and(|term| term.has(*class) && matches!(term.kind, Kind::Word)));
    at += usize::from(cadence.is_some());
    let ids = terms.get(at)?.series()?;
    let series = &findings.series[*ids.first()?];
    let is_filler = |term: &&Term| {
        let is_length = term.is(&["time", "times", "duration"])
            && series.unit.as_ref().is_some_and(|unit| unit.seconds().is_some());
        term.has(Class::FILLER) && !term.has(Class::PAST) || is_length
    };
    let fillers = terms[at + 1..].iter().take(2).take_while(is_filler).count();
    let mut length = at + 1 + fillers;
    // A rate is never a count, whichever of them was left out.
    let is_rate = series.words.iter().any(|word| word == "rate");
    let is_recounted =
        is_rate && terms[..length].iter().any(|term| term.is(&["count", "counts", "number", "volume", "totals"]));
    let is_resampled = cadence.is_some_and(|&(_, seconds)| !series.is_measured_every(seconds))
        && terms.get(length).is_none_or(|next| !next.has(classes!(CYCLE | EVENT)));
    if cadence.is_some() && terms.get(length).is_some_and(|next| next.has(Class::CYCLE) && next.has(Class::NOUN)) {
        return None;
    }
    length += usize::from(terms.get(length).is_some_and(|next| next.text == "'s"));
    let kind = if is_recounted || is_resampled { Kind::Stranger } else { Kind::Series(ids.to_vec()) };
    Some((length, kind, Class::empty()))
}

fn fits_before(before: &[Term], rest: &[Term]) -> bool {
    let Some(word) = before.last() else { return true };
    if word.is_series() {
        return rest[0].is_attached;
    }
    let subject =
        before.iter().rev().skip(1).find(|term| !term.has(Class::ADVERB) && !term.is(&["have", "has", "had"]));
    let is_verb_with_subject =
        word.text.ends_with("ed") && subject.is_some_and(|subject| subject.is_series() || subject.has(Class::NEUTRAL));
    let narrows = word.has(Class::PART)
        && !word.has(classes!(PREPOSITION | HEDGE))
        && !word.is(&["after", "before", "compared with", "compared to"]);
    (!word.is_unknown() || is_verb_with_subject)
        && !narrows
        && word.text != "'s"
        && !word.is(&["new", "other", "remaining"])
}

fn fits_after(before: &[Term], after: &[Term], series: &Series) -> bool {
    let Some(next) = after.first() else { return true };
    let following = after.get(1);
    if let Kind::Per(noun) = &next.kind {
        return seconds_in(noun).is_some() || series.words.contains(noun);
    }
    if next.is_series() {
        return next.is_attached;
    }
    if next.is_unknown() {
        let takes_object = following
            .is_some_and(|word| word.has(Class::DETERMINER) || word.number().is_some() || word.has(Class::PARTICLE));
        // "Ozone deserves attention" has no other word that could be its verb.
        let is_only_verb = before.iter().all(Term::is_article)
            && following.is_some_and(|word| word.is_unknown() || word.is(&["in", "on", "to", "with", "at"]))
            && after.iter().all(|word| {
                !matches!(word.kind, Kind::Mark)
                    && !word.text.ends_with("ed")
                    && (!word.has(classes!(FINITE | PARTICLE | RELATE)) || word.has(Class::CYCLE))
            });
        return !next.is_attached
            && (is_only_verb
                || next.text.ends_with("ed")
                || takes_object
                || series.words.iter().any(|word| *word == stem(&next.text)));
    }
    if next.has(Class::DIRECTION) && next.has(Class::NOUN) && !next.has(Class::VERB) {
        let is_counted = before.last().is_some_and(|word| word.is(&["a", "an"]) || word.number().is_some());
        return is_counted
            || (following.is_some_and(|word| word.text == "of")
                && after.get(2).is_some_and(|word| word.number().is_some()));
    }
    let is_noun = next.has(classes!(UNREAL | VARIANCE | RANGE | SPAN))
        && following.is_some_and(|word| word.has(classes!(BE | PAST)))
        && !next.has(classes!(PAST | ING));
    let is_narrowed =
        next.is(&["from", "of", "among", "for", "on", "by", "in", "at"]) && following.is_some_and(Term::is_unknown);
    !(is_narrowed
        || (is_noun && !next.is(&["may", "might", "could", "can", "would", "should", "must"]))
        || (next.is_attached && next.has(Class::PAST)))
}

/// "A, B and C" is one term, unless the "and" starts a statement of its own.
fn group(before: &[Term], terms: &[Term]) -> Option<(usize, Kind, Class)> {
    let mut ids = terms[0].series()?.to_vec();
    let (mut at, mut closed) = (1, None);
    loop {
        let joints = terms[at..]
            .iter()
            .take_while(|term| term.has(Class::AND) || term.is(&[",", "vs", "versus", "/", "~", "x"]))
            .count();
        let name = at + joints + terms[at + joints..].iter().take_while(|term| term.is_article()).count();
        let Some(next) = terms.get(name).filter(|next| next.is_series() && (joints > 0 || next.is_attached)) else {
            break;
        };
        ids.extend(next.series()?);
        let is_closing = joints == 0 || terms[at + joints - 1].text != ",";
        let is_new_statement = joints > 1 && ids.len() == 2;
        at = name + 1;
        if is_closing {
            closed = Some(at).filter(|_| !is_new_statement);
            break;
        }
    }
    let length = closed?;
    let lead = before.iter().rev().find(|term| !term.is_article());
    let is_paired = lead.is_some_and(|word| word.is(&["between", "neither"]))
        || before.last().is_some_and(|word| word.text == "both");
    let clause = || {
        before.iter().rev().take_while(|term| {
            !matches!(term.kind, Kind::Mark) && !term.has(classes!(CONTRAST | AND | REASON | SO)) && term.text != "that"
        })
    };
    let is_object = clause().any(|term| term.is_series() || term.has(Class::PRONOUN))
        || (lead.is_some_and(|word| word.has(Class::PREPOSITION)) && clause().any(|term| term.has(Class::BE)));
    let has_verb =
        terms[length..].iter().find(|term| !term.has(Class::ADVERB)).is_some_and(|next| next.has(Class::FINITE));
    (is_paired || !(is_object && has_verb)).then_some((length, Kind::Series(ids), Class::empty()))
}
