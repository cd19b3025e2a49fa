//! Dates as people and programs write them.

use jiff::civil::{Date, ISOWeekDate, Time, Weekday};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::claims::english::calendar::month_number;
use crate::claims::english::units::{DAY, HOUR, MONTH, WEEK, YEAR};

/// Which of the numbers in `03/04/25` is which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    MonthDayYear,
    DayMonthYear,
    YearMonthDay,
}

pub const ORDERS: [Order; 3] = [Order::MonthDayYear, Order::DayMonthYear, Order::YearMonthDay];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// When it starts, in microseconds since 1970.
    pub start: i64,
    /// How long it lasts, in seconds: a month for `2026-03`. A time of day counts as an hour.
    pub length: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMoment {
    /// It is written as a date, but the calendar or the clock has none such.
    Impossible,
    /// It is not written as a date.
    Label,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Year(i16),
    Month(i8),
    /// With the number of its digits.
    Number(i32, usize),
    Quarter,
    Half,
    Week,
    Other,
}

pub fn moment(text: &str, order: Order) -> Result<Moment, NoMoment> {
    if let Ok(iso) = Pieces::parse(text) {
        let length = if iso.time().is_some() { HOUR } else { DAY };
        return at(iso.date(), iso.time().unwrap_or_default(), iso.to_numeric_offset(), length);
    }
    let clock_start = text.find(':').map(|colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (date, length) = date(&text[..clock_start.unwrap_or(text.len())], order)?;
    let Some(start) = clock_start else { return at(date, Time::midnight(), None, length) };
    let (time, offset) = clock(&text[start..]).ok_or(NoMoment::Impossible)?;
    at(date, time, offset, HOUR)
}

fn at(date: Date, time: Time, offset: Option<Offset>, length: f64) -> Result<Moment, NoMoment> {
    let start = offset.unwrap_or(Offset::UTC).to_timestamp(date.to_datetime(time));
    Ok(Moment { start: start.map_err(|_| NoMoment::Impossible)?.as_microsecond(), length })
}

/// The year that two digits mean.
pub fn century(year: i32) -> i16 {
    (if year < 50 { 2000 + year } else { 1900 + year }) as i16
}

fn date(text: &str, order: Order) -> Result<(Date, f64), NoMoment> {
    use Part::{Month, Number, Quarter, Week, Year};
    let small = |number: i32| i8::try_from(number).unwrap_or(i8::MAX);
    let day = |year: i16, month: i8, day: i32| (Date::new(year, month, small(day)), DAY);
    let month = |year: i16, month: i8| (Date::new(year, month, 1), MONTH);
    let quarter = |year: i16, quarter: i32| (Date::new(year, small(3 * quarter - 2), 1), 3.0 * MONTH);
    let is_day_first = order == Order::DayMonthYear || text.contains('.');
    let by_order = |year: i16, one: i32, other: i32| {
        if is_day_first { day(year, small(other), one) } else { day(year, small(one), other) }
    };
    let (date, length) = match parts(text).collect::<Vec<_>>()[..] {
        [Year(year)] => (Date::new(year, 1, 1), YEAR),
        // A season or a financial year, such as 2018/19.
        [Year(year), Number(next, 2)] if !(1..=12).contains(&next) && i32::from(year + 1) % 100 == next => {
            (Date::new(year, 1, 1), YEAR)
        }
        [Year(year), Number(m, 1..=2)] | [Number(m, 1..=2), Year(year)] => month(year, small(m)),
        [Year(year), Month(m)] | [Month(m), Year(year)] => month(year, m),
        [Year(year), Quarter, Number(q, 1)] | [Quarter, Number(q, 1), Year(year)] => quarter(year, q),
        [Quarter, Number(q, 1), Number(year, 2)] => quarter(century(year), q),
        [Year(year), Week, Number(week, 1..=2)] | [Week, Number(week, 1..=2), Year(year)] => {
            (ISOWeekDate::new(year, small(week), Weekday::Monday).map(ISOWeekDate::date), WEEK)
        }
        [Year(year), Number(m, 1..=2), Number(d, 1..=2)] => day(year, small(m), d),
        [Year(year), Month(m), Number(d, 1..=2)]
        | [Month(m), Number(d, 1..=2), Year(year)]
        | [Number(d, 1..=2), Month(m), Year(year)] => day(year, m, d),
        [Number(d, 1..=2), Month(m), Number(year, 2)] => day(century(year), m, d),
        [Number(one, 1..=2), Number(other, 1..=2), Year(year)] => by_order(year, one, other),
        [Number(year, 2), Number(m, 2), Number(d, 2)] if order == Order::YearMonthDay && text.contains('-') => {
            day(century(year), small(m), d)
        }
        [Number(one, 1..=2), Number(other, 1..=2), Number(year, 2)] => by_order(century(year), one, other),
        _ => return Err(NoMoment::Label),
    };
    Ok((date.map_err(|_| NoMoment::Impossible)?, length))
}

/// The runs of digits and of letters, without weekdays and the words that only join the others.
pub fn parts(text: &str) -> impl Iterator<Item = Part> {
    let sort = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = text.as_bytes().chunk_by(move |one, next| sort(one) == sort(next));
    runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| {
        let word = std::str::from_utf8(run).ok()?.to_ascii_lowercase();
        let is_weekday = || ["%a", "%A"].iter().any(|format| BrokenDownTime::parse(format, &word).is_ok());
        Some(match (word.parse::<i32>(), word.as_str()) {
            (Ok(year @ 1000..=2999), _) => Part::Year(year as i16),
            (Ok(number), _) => Part::Number(number, word.len()),
            (_, "q" | "quarter") => Part::Quarter,
            (_, "h" | "s") => Part::Half,
            (_, "w" | "week") => Part::Week,
            (_, "t" | "at" | "of" | "st" | "nd" | "rd" | "th" | "fy") => return None,
            _ if is_weekday() => return None,
            _ => month_number(&word).map_or(Part::Other, Part::Month),
        })
    })
}

/// A zone's name is passed over, since the points of one series share it.
fn clock(text: &str) -> Option<(Time, Option<Offset>)> {
    let first_of = |formats: &[&str], text: &str| {
        formats.iter().find_map(|format| Some(BrokenDownTime::parse_prefix(format, text).ok()?.0))
    };
    let time = first_of(&["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"], text)?.to_time().ok()?;
    let offset = text.find(['+', '-']).and_then(|sign| first_of(&["%:z", "%z"], &text[sign..])?.offset());
    Some((time, offset))
}
