//! A column, or a row of headers, that holds times. The whole of it decides how each is read.

use indexmap::IndexSet;

use super::Table;
use super::spans::{DAY, Span, Written};
use crate::base::text::quoted;
use crate::claims::english::units;
use crate::claims::findings::dates::{NoMoment, ORDERS, Order, Part, century, moment, parts};

/// It has a 29th of February.
const SOME_YEAR: i16 = 2000;
const SAMPLED: usize = 200;

#[derive(Clone, Copy)]
struct Style {
    order: Order,
    /// `Mar 20` is a month, and `92` a year.
    has_short_years: bool,
    /// `2011/12` is no December.
    has_seasons: bool,
}

/// One for each text, or `None` unless four in five are times. `are_years` says that the header calls them so.
pub fn read(texts: &[&str], are_years: bool) -> Result<Option<Vec<Option<Written>>>, String> {
    let sample: Vec<&str> = texts.iter().copied().step_by(texts.len() / SAMPLED + 1).collect();
    let all_parts: Vec<Vec<Part>> = sample.iter().map(|text| parts(text).collect()).collect();
    let is_season = |parts: &&Vec<Part>| season(parts).is_some();
    let has_seasons = all_parts.iter().filter(is_season).count() * 2 > sample.len();
    let has_short_years = are_years || sample.iter().any(|text| text.contains(['\'', '’'])) || repeat_year(&all_parts);
    let style = |order| Style { order, has_short_years, has_seasons };
    let is_time = |text: &&&str| written(text, style(ORDERS[0])) != Err(NoMoment::Label);
    let needed = sample.iter().filter(|text| !super::labels::is_total(text)).count();
    if needed == 0 || sample.iter().filter(is_time).count() * 5 < needed * 4 {
        return Ok(None);
    }
    let is_ordered = |parts: &Vec<Part>| matches!(parts[..], [Part::Number(..), Part::Number(..), _, ..]);
    let orders = if all_parts.iter().any(is_ordered) { &ORDERS[..2] } else { &ORDERS[..1] };
    let in_order = |order: &Order| -> Result<Vec<_>, &str> {
        let time = |text| match written(text, style(*order)) {
            Err(NoMoment::Impossible) => Err(text),
            time => Ok(time.ok()),
        };
        texts.iter().copied().map(time).collect()
    };
    match &orders.iter().map(in_order).collect::<Vec<_>>()[..] {
        [Ok(one), Ok(other)] if one != other => Err(format!(
            "has dates such as {}, whose day and month cannot be told apart; write them as 2026-03-01",
            quoted(texts[0])
        )),
        [Ok(times), ..] | [_, Ok(times)] => Ok(Some(coarsened(times.clone()))),
        [Err(text), ..] => Err(format!("has the date {}, which does not exist", quoted(text))),
        [] => Ok(None),
    }
}

impl Table {
    /// A date that a sentence writes in digits. Its day and month stand in the order that the table's own have.
    pub fn date_in_sentence(&self, text: &str) -> Option<Written> {
        let [month_first, day_first] = [ORDERS[0], ORDERS[1]];
        let is_day_first = |own: &String| alone(own, month_first).is_none() && alone(own, day_first).is_some();
        let is_day_first = *self.is_day_first.get_or_init(|| self.spellings.values().any(is_day_first));
        alone(text, if is_day_first { day_first } else { month_first })
    }
}

fn alone(text: &str, order: Order) -> Option<Written> {
    let is_season = season(&parts(text).collect::<Vec<_>>()).is_some();
    let read = |has_seasons| written(text, Style { order, has_short_years: false, has_seasons }).ok();
    read(is_season && text.contains('/')).or_else(|| read(is_season))
}

/// In `Jan 20`, `Feb 20` the number stays while the month moves on.
fn repeat_year(all: &[Vec<Part>]) -> bool {
    let pairs = all.iter().filter_map(|parts| match parts[..] {
        [Part::Month(month), Part::Number(number, 2)] => Some((month, number)),
        _ => None,
    });
    let pairs: IndexSet<_> = pairs.collect();
    let numbers: IndexSet<_> = pairs.iter().map(|&(_, number)| number).collect();
    let months: IndexSet<_> = pairs.iter().map(|&(month, _)| month).collect();
    numbers.iter().any(|number| !(1..=31).contains(number)) || numbers.len() < months.len()
}

fn season(parts: &[Part]) -> Option<Span> {
    let (first, next) = match *parts {
        [Part::Year(first), Part::Year(next)] => (first, i32::from(next) % 100),
        [Part::Year(first), Part::Number(next, 2)] => (first, next),
        [Part::Number(first, 2), Part::Number(next, 2)] => (century(first), next),
        _ => return None,
    };
    Span::season(first).filter(|_| i32::from(first + 1) % 100 == next)
}

fn written(text: &str, style: Style) -> Result<Written, NoMoment> {
    use Part::{Half, Month, Number, Quarter, Year};
    let text = text.trim_end_matches(['*', ' ']);
    let is_iso_day = text.len() >= 10 && text.as_bytes()[4] == b'-' && text.as_bytes()[7] == b'-';
    let parts: Vec<Part> = if is_iso_day { Vec::new() } else { parts(text).collect() };
    let part_of = |year: i16, place: i32, months: i32| {
        let first = i8::try_from((place - 1) * months + 1).ok();
        first.and_then(|first| Span::months(year, first, months)).map(Written::Dated).ok_or(NoMoment::Label)
    };
    match parts[..] {
        _ if let Some(span) = season(&parts).filter(|_| style.has_seasons) => Ok(Written::Dated(span)),
        [Year(1000..1500 | 2200..)] => Err(NoMoment::Label),
        [Number(year, 2)] if style.has_short_years => part_of(century(year), 1, 12),
        [Month(month), Number(year, 2)] if style.has_short_years => part_of(century(year), month.into(), 1),
        [Month(month)] => Ok(Written::Months(month, 1)),
        [Month(month), Number(day @ 1..=31, _)] | [Number(day @ 1..=31, _), Month(month)] => {
            Ok(Written::Day(month, day as i8))
        }
        [Quarter, Number(place @ 1..=4, 1)] => Ok(Written::Months(3 * place as i8 - 2, 3)),
        [Number(place, 1), Quarter, Number(year, 2)] => part_of(century(year), place, 3),
        [Number(place, 1), Quarter, Year(year)] => part_of(year, place, 3),
        [Half, Number(place, 1), Year(year)] | [Year(year), Half, Number(place, 1)] => part_of(year, place, 6),
        // Ages and sizes, such as 15-64-99, are no dates.
        [Number(..), Number(..)] | [Year(_), Number(13.., _)] => Err(NoMoment::Label),
        _ => {
            let moment = moment(text, style.order)?;
            let (start, months) = (moment.start.div_euclid(1_000_000), (moment.length / units::MONTH) as i32);
            let span = Span { start, end: start + if moment.length < units::DAY { 1 } else { moment.length as i64 } };
            let whole_months = span.date().filter(|_| months > 0);
            let whole_months = whole_months.and_then(|date| Span::months(date.year(), date.month(), months));
            Ok(Written::Dated(whole_months.unwrap_or(span)))
        }
    }
}

/// A query that groups by month gives the month's first midnight, perhaps in another zone.
pub fn coarsened(times: Vec<Option<Written>>) -> Vec<Option<Written>> {
    let midnight = |time: Written| {
        let span = time.dated().filter(|span| span.length() <= DAY && span.start % 900 == 0)?;
        Span { start: span.start + DAY / 2, ..span }.date().filter(|date| date.day() == 1)
    };
    let firsts: Option<IndexSet<_>> = times.iter().flatten().map(|&time| midnight(time)).collect();
    let Some(firsts) = firsts.filter(|firsts| firsts.len() > 1) else { return times };
    let is_step = |months: &i8| firsts.iter().all(|date| (date.month() - 1) % months == 0);
    let months = [12, 3].into_iter().find(is_step).unwrap_or(1);
    let widened = |time| midnight(time).and_then(|date| Span::months(date.year(), date.month(), months.into()));
    times.into_iter().map(|time| widened(time?).map(Written::Dated)).collect()
}

/// Times without a year are put in one, or in several where they run on past December.
pub fn in_some_year(times: &[Option<Written>]) -> Vec<Option<Span>> {
    let mut distinct: IndexSet<Written> = times.iter().flatten().copied().collect();
    let start = |time: &Written| time.in_year(SOME_YEAR).map_or(0, |span| span.start);
    let is_forward = |(one, next): (&Written, &Written)| (start(next) - start(one)).rem_euclid(366 * DAY) < 183 * DAY;
    let forward = |all: &IndexSet<Written>| all.iter().zip(all.iter().skip(1)).filter(|pair| is_forward(*pair)).count();
    if forward(&distinct) == 0 {
        distinct.reverse();
    }
    let wraps = |at: usize| at > 0 && start(&distinct[at]) < start(&distinct[at - 1]);
    let turns: Vec<usize> = (0..distinct.len()).filter(|&at| wraps(at)).collect();
    let runs_on = forward(&distinct) + 1 == distinct.len() && turns.len() == 1;
    let year = |time| SOME_YEAR - i16::from(runs_on && distinct.get_index_of(&time) < Some(turns[0]));
    times.iter().map(|&time| time?.in_year(year(time?))).collect()
}
