//! Phrases that say when, or over how long.

use super::terms::{Kind, Term, Time, Wording, rewrite};
use crate::claims::english::numbers::Quantity;
use crate::claims::english::units::{DAY, MONTH, WEEK, YEAR, seconds_in};
use crate::claims::english::{Class, classes, stem};
use crate::claims::findings::Findings;

const OVER: [&str; 9] = ["over", "across", "throughout", "during", "in", "for", "within", "through", "of"];

type Found = Option<(usize, Kind, Class)>;

pub fn fold(terms: Vec<Term>, findings: &Findings) -> Vec<Term> {
    rewrite(terms, |before, rest| {
        let previous = before.last();
        (cadence(rest).or_else(|| readings(previous, rest)).or_else(|| stretch(previous, rest, findings)))
            .or_else(|| per(rest))
            .or_else(|| landmark(&rest[0]))
    })
}

fn landmark(term: &Term) -> Found {
    let times = [(Class::SINCE_START, Time::SinceStart), (Class::START, Time::Start), (Class::END, Time::End)];
    times.into_iter().find(|(class, _)| term.has(*class)).map(|(_, time)| (1, Kind::Time(time), Class::empty()))
}

/// "a 7-day cycle", "every 24 hours", "every week"
fn cadence(terms: &[Term]) -> Found {
    let is_every = terms[0].is(&["every", "each"]);
    let length = terms.get(usize::from(is_every))?;
    let seconds = length.number().and_then(Quantity::duration).or_else(|| unit_of(length).filter(|_| is_every))?;
    let cadences = [(DAY, Class::DAILY), (WEEK, Class::WEEKLY), (MONTH, Class::MONTHLY), (YEAR, Class::YEARLY)];
    let (_, cadence) = cadences.into_iter().find(|(unit, _)| (seconds / unit - 1.0).abs() < 0.08)?;
    if is_every {
        return Some((2, Kind::Per(stem(&length.text).into_owned()), cadence));
    }
    terms.get(1).is_some_and(|next| next.has(classes!(CYCLE | CYCLIC))).then_some((1, Kind::Word, cadence))
}

fn per(terms: &[Term]) -> Found {
    let [first, noun, ..] = terms else { return None };
    let is_rate = first.is(&["per", "/"]) && noun.number().is_none() && !noun.is_series();
    (is_rate || (first.is(&["a", "an", "each"]) && unit_of(noun).is_some()))
        .then(|| (2, Kind::Per(stem(&noun.text).into_owned()), Class::empty()))
}

fn unit_of(term: &Term) -> Option<f64> {
    seconds_in(&term.text).filter(|_| matches!(term.kind, Kind::Word) && term.text.len() > 2 && term.text != "second")
}

fn readings(previous: Option<&Term>, terms: &[Term]) -> Found {
    let count = terms[0].number().filter(|count| count.is_bare())?;
    let is_all = previous
        .is_some_and(|word| word.has(classes!(COVER | DEFINITE)) || word.is(&["all", "across", "over", "on", "with"]));
    let noun = 1 + terms[1..]
        .iter()
        .take(2)
        .take_while(|term| term.has(classes!(CADENCE | PLAIN)) || term.is_series())
        .count();
    let is_narrowed = terms.get(noun + 1).is_some_and(|next| {
        next.is_unknown() || next.has(classes!(ABOVE | BELOW | PART | WHEN)) || next.is(&["that", "from", "with"])
    });
    let is_counted = is_all && !is_narrowed && terms.get(noun)?.has(Class::READINGS);
    is_counted.then(|| (noun + 1, Kind::Time(Time::Readings(count.clone())), Class::empty()))
}

/// [preposition] [determiner] [adjectives] (a length | a unit | a word such as "period") [suffix]
fn stretch(previous: Option<&Term>, terms: &[Term], findings: &Findings) -> Found {
    let mut at = 0;
    let mut take =
        |is_wanted: &dyn Fn(&Term) -> bool| terms.get(at).filter(|term| is_wanted(term)).inspect(|_| at += 1);
    let preposition = take(&|term| term.is(&OVER));
    let all = take(&|term| term.is(&["all"]));
    let determiner =
        take(&|term| term.is(&["the", "this", "these", "those", "that", "your", "our", "its", "a"])).or(all);
    let mut is_recent = false;
    while let Some(word) = take(&|term| term.has(Class::SPAN_ADJECTIVE) || term.is(&["past", "last"])) {
        is_recent |= word.is(&["past", "last"]);
    }
    let is_rough =
        take(&|term| term.has(classes!(ABOUT | NEARLY | JUST_OVER | UNDER)) || term.is(&["just", "only"])).is_some();
    let counted = take(&|term| term.number().is_some_and(|number| number.duration().is_some())).and_then(Term::number);
    let unit = if counted.is_none() { take(&|term| unit_of(term).is_some()) } else { None };
    let adjective = counted.and_then(|_| take(&|term| term.has(Class::SPAN_ADJECTIVE) && !term.has(Class::OF_DATA)));
    let noun = take(&|term| term.has(Class::SPAN));
    let mut of_data = take(&|term| term.has(Class::OF_DATA)).is_some();
    if let [of, kind, data, ..] = &terms[at..]
        && of.text == "of"
        && counted.is_some()
        && (kind.is_series()
            || kind.is_unknown() && !kind.is(&["missing", "lost", "bad", "corrupt", "corrupted", "extra"]))
        && data.has(Class::OF_DATA)
    {
        (at, of_data) = (at + 3, true);
    }
    let length = at - usize::from(adjective.is_some() && noun.is_none() && !of_data);
    let is_definite = determiner.is_some_and(|word| word.text != "a");
    let is_narrowed = terms.get(length).is_some_and(|next| {
        next.has(classes!(PART | WHEN))
            || next.is(&["of", "from", "between", "that"])
            || (next.is_unknown() && noun.is_none() && unit.is_none() && !of_data)
    });
    if preposition.is_some_and(|word| word.text == "of") && determiner.is_none() {
        return None;
    }
    let time = |time: Time| Some((length, Kind::Time(time), Class::empty()));
    let Some(counted) = counted else {
        let is_led = preposition.is_some() || determiner.is_some_and(|word| word.is(&["this", "the", "all"]));
        return match unit {
            // "over the course of" only leads to the next phrase.
            None => time(Time::Whole).filter(|_| {
                noun.is_some() && is_led && determiner.is_some() && (is_definite || is_narrowed) && !is_recent
            }),
            Some(unit) => {
                let is_one = stem(&unit.text) == unit.text && determiner.is_none_or(|word| word.text != "that");
                let wording = match (is_recent, is_definite) {
                    (true, true) if preposition.is_some() => Wording::Recent,
                    (false, true) => Wording::Named,
                    _ => Wording::Plain,
                };
                let is_whole_days =
                    preposition.is_some_and(|word| word.text == "over") && is_definite && !is_one && !is_recent;
                let named = time(Time::Length { seconds: unit_of(unit)?, wording })
                    .filter(|_| is_one && is_led && determiner.is_some());
                named.or(time(Time::Whole).filter(|_| is_whole_days))
            }
        };
    };
    let is_covered = previous.is_some_and(|word| word.has(Class::COVER));
    let is_led = preposition.is_some()
        || is_covered
        || previous.is_some_and(|word| word.has(classes!(LIGHT | BE)) || word.is(&["on", "from", "with"]));
    let is_subject = previous.is_none()
        && terms.get(length).is_some_and(|next| {
            next.has(classes!(LIGHT | HEDGE)) || next.is(&["underpin", "underlie", "support", "back", "inform"])
        });
    let wording = if is_narrowed || is_rough || previous.is_some_and(|word| word.has(classes!(PART | OTHER))) {
        Wording::Plain
    } else if is_recent && (preposition.is_some() || noun.is_some() || of_data) {
        Wording::Recent
    } else if (noun.is_some() && is_definite)
        || (of_data && (is_led || is_definite || is_subject))
        || (is_covered && determiner.is_none_or(|word| word.text == "a"))
    {
        Wording::Extent
    } else if is_definite && preposition.is_some() {
        Wording::Recent
    } else {
        Wording::Plain
    };
    let step = counted.unit.as_ref()?.seconds()?;
    let is_calendar = step >= DAY || findings.period.is_some_and(|period| period.unit == step);
    let is_amount = previous
        .is_some_and(|word| word.has(classes!(FIGURE | BE | LIGHT)) || word.is(&["by", "to", "at", "of", "from"]));
    let is_time = match preposition {
        Some(word) if word.text == "over" && determiner.is_none() && !of_data => is_calendar && !is_amount,
        Some(_) => true,
        None => is_recent || noun.is_some() || of_data || (is_calendar && (is_covered || is_definite)),
    };
    time(Time::Length { seconds: counted.duration()?, wording }).filter(|_| is_time)
}
