//! The timestamps of one series, and the order that they give its points.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::cells::Cell;
use super::dates::{NoMoment, ORDERS, Order, Part, moment, parts};
use crate::base::value::spelled_number;

/// Whole numbers outside this may well count steps or seconds.
const YEARS: std::ops::RangeInclusive<f64> = 1900.0..=2100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stamp {
    /// In microseconds.
    Moment(i64),
    /// It tells what comes first, but not how much time lies between.
    Rank(i64),
    /// The hash of any other text.
    Label(u64),
}

/// The place of a timestamp, and what is wrong with it.
type Fault = (usize, &'static str);

/// Each point's stamp and its place in the input, from the oldest to the newest.
pub fn in_order(times: &[Cell]) -> Result<Vec<(Stamp, usize)>, Fault> {
    let given = || times.iter().enumerate().filter(|(_, time)| !matches!(time, Cell::Gap));
    let numbers: Option<Vec<(f64, usize)>> = given().map(|(at, time)| Some((number(time)?, at))).collect();
    let are_years = |numbers: &[(f64, usize)]| numbers.iter().all(|(n, _)| n.fract() == 0.0 && YEARS.contains(n));
    if let Some(numbers) = numbers.filter(|numbers| !are_years(numbers)) {
        return Ok(sorted(numbers.into_iter().map(|(number, at)| (rank(number), at)).collect()));
    }
    let texts: Vec<(std::borrow::Cow<str>, usize)> = given()
        .map(|(at, time)| match time {
            Cell::Text(text) => (text.into(), at),
            _ => (crate::base::value::number(number(time).unwrap_or_default()).to_string().into(), at),
        })
        .collect();
    let texts: Vec<(&str, usize)> = texts.iter().map(|(text, at)| (text.as_ref(), *at)).collect();
    let is_label = |(text, _): &(&str, usize)| moment(text, Order::MonthDayYear) == Err(NoMoment::Label);
    if texts.iter().all(is_label) { of_labels(&texts) } else { of_dates(&texts) }
}

fn number(time: &Cell) -> Option<f64> {
    match time {
        Cell::Number(number) => Some(*number),
        Cell::Text(text) => spelled_number(text),
        Cell::Gap => None,
    }
}

/// The bits of a double, turned so that they sort as it does.
fn rank(number: f64) -> Stamp {
    let bits = number.to_bits() as i64;
    Stamp::Rank(if bits < 0 { bits ^ i64::MAX } else { bits })
}

/// In an export that starts with the newest point, those that share a stamp run backwards too.
fn sorted(mut stamps: Vec<(Stamp, usize)>) -> Vec<(Stamp, usize)> {
    if !stamps.is_sorted() && stamps.is_sorted_by(|one, next| one.0 >= next.0) {
        stamps.reverse();
    }
    stamps.sort_by_key(|&(stamp, _)| stamp);
    stamps
}

fn of_dates(texts: &[(&str, usize)]) -> Result<Vec<(Stamp, usize)>, Fault> {
    let read = |order: &Order| -> Result<Vec<(Stamp, usize)>, Fault> {
        let stamp = |&(text, at): &(&str, usize)| match moment(text, *order) {
            Ok(moment) => Ok((Stamp::Moment(moment.start), at)),
            Err(NoMoment::Impossible) => Err((at, "has a date or time that does not exist")),
            Err(NoMoment::Label) => Err((at, "has a timestamp that is not a date, as those of the other points are")),
        };
        texts.iter().map(stamp).collect::<Result<_, _>>().map(sorted)
    };
    let starts_with_year = |(text, _): &(&str, usize)| text.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let orders = if texts.iter().all(starts_with_year) { &ORDERS[..1] } else { &ORDERS };
    let (mut readings, mut furthest) = (Vec::new(), (0, ""));
    for order in orders {
        match read(order) {
            Ok(stamps) => readings.push(stamps),
            Err(fault) => furthest = furthest.max(fault),
        }
    }
    let mut stamps = readings.pop().ok_or(furthest)?;
    let is_ambiguous = readings.iter().any(|other| *other != stamps);
    if let Some((one, _)) = readings.iter().flat_map(|other| other.iter().zip(&stamps)).find(|(a, b)| a.1 != b.1) {
        return Err((one.1, "has a date whose day and month cannot be told apart; write dates as 2026-03-01"));
    }
    for (stamp, _) in stamps.iter_mut().filter(|_| is_ambiguous) {
        if let Stamp::Moment(start) = *stamp {
            *stamp = Stamp::Rank(start);
        }
    }
    Ok(stamps)
}

/// Labels stay as they come, unless they plainly run backwards, as `Week 3`, `Week 2`, `Week 1` do.
fn of_labels(texts: &[(&str, usize)]) -> Result<Vec<(Stamp, usize)>, Fault> {
    let steps: Vec<_> = texts.windows(2).map(|pair| (step(pair[0].0, pair[1].0), pair[1].1)).collect();
    let first_going = |way: Ordering| steps.iter().find(|(step, _)| *step == way).map(|&(_, at)| at);
    // Sixty-four bits in wasm too, where a million labels would collide in thirty-two.
    let stamp =
        |&(text, at): &(&str, usize)| (Stamp::Label(BuildHasherDefault::<DefaultHasher>::new().hash_one(text)), at);
    let tells_time = |(text, _): &(&str, usize)| parts(text).any(|part| matches!(part, Part::Year(_) | Part::Month(_)));
    match (first_going(Ordering::Less), first_going(Ordering::Greater)) {
        (None, Some(_)) => Ok(texts.iter().rev().map(stamp).collect()),
        (Some(forward), Some(back)) if texts.iter().all(tells_time) => {
            Err((forward.max(back), "is out of order, and has no full date to sort it by; write dates as 2026-03-01"))
        }
        _ => Ok(texts.iter().map(stamp).collect()),
    }
}

/// How a label stands to the next, or `Equal` if that cannot be told. Months and numbers may start again.
fn step(label: &str, next: &str) -> Ordering {
    let pairs: Vec<(Part, Part)> = parts(label).zip(parts(next)).filter(|(one, other)| one != other).collect();
    let weighed = pairs.iter().filter_map(|pair| match *pair {
        (Part::Year(one), Part::Year(other)) => Some((0, one.cmp(&other))),
        (Part::Month(one), Part::Month(other)) => Some((1, (other - one).rem_euclid(12).cmp(&6))),
        (Part::Number(one, _), Part::Number(other, _)) => {
            let is_day = parts(label).any(|part| matches!(part, Part::Month(_)));
            Some((2, if one - other > 1 && !is_day { Ordering::Equal } else { one.cmp(&other) }))
        }
        _ => None,
    });
    weighed.min_by_key(|&(weight, _)| weight).map_or(Ordering::Equal, |(_, order)| order)
}
