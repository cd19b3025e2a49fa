//! From a time as a sentence words it to the stretches of the table that it may mean.

use std::ops::RangeInclusive;

use super::items::{Point, When};
use crate::claims::findings::tables::{Span, Table, Written};
use crate::claims::query::Timing;

/// A month without a year is tried in no more years than this.
const MOST_YEARS: usize = 50;

pub struct Calendar<'c> {
    pub table: &'c Table,
    /// Those that the sentence names, or else the one before it.
    pub years: Option<RangeInclusive<i16>>,
}

impl Calendar<'_> {
    /// `then` is the last time that was named before.
    pub fn timing(&self, when: When, then: &[Span]) -> Timing {
        let timing = match when {
            When::Vague => Timing::Vague,
            When::Previous => Timing::At(then.iter().filter_map(|time| self.before(*time)).collect()),
            When::Latest { seconds, is_exact } => {
                let end = self.table.extent.map_or(0, |extent| extent.end);
                // Three months of rows may be three steps, or two.
                let lengths = if is_exact {
                    vec![seconds - seconds / 50, seconds + seconds / 50 + 1]
                } else {
                    vec![2 * seconds, 4 * seconds, 8 * seconds]
                };
                let first = |start| {
                    if self.table.extent.is_some_and(|extent| extent.start < start) {
                        Span { start, end: start + 1 }
                    } else {
                        Span::FIRST
                    }
                };
                Timing::Over(lengths.into_iter().map(|length| (first(end - length), Span::LAST)).collect())
            }
            When::At(point) => Timing::At(self.spans(point, then)),
            When::Between(first, last) => {
                let (firsts, lasts) = (self.spans(first, then), self.spans(last, then));
                let is_open = |point| matches!(point, Point::On(Written::Months(..) | Written::Day(..)));
                let pair = |from: &Span| Some((*from, *lasts.iter().find(|to| to.end > from.start && *to != from)?));
                Timing::Over(match first {
                    // "from November to February 2021"
                    Point::On(part)
                        if is_open(first) && !is_open(last) && last != Point::End && !self.table.is_yearless =>
                    {
                        let years = lasts.iter().filter_map(|to| Some((to.date()?.year(), *to)));
                        let latest = |(year, to): (i16, Span)| {
                            [year, year - 1]
                                .into_iter()
                                .filter_map(|year| part.in_year(year))
                                .find(|from| from.start <= to.start)
                                .map(|from| (from, to))
                        };
                        years.filter_map(latest).collect()
                    }
                    _ => firsts.iter().filter_map(pair).collect(),
                })
            }
        };
        if timing.stretches().is_empty() { Timing::Vague } else { timing }
    }

    fn before(&self, time: Span) -> Option<Span> {
        let earlier = self.table.cells.partition_point(|cell| cell.time.end <= time.start).checked_sub(1)?;
        Some(self.table.cells[earlier].time)
            .filter(|earlier| earlier.length() * 2 > time.length() && time != Span::LAST)
    }

    pub fn spans(&self, point: Point, then: &[Span]) -> Vec<Span> {
        let written = match point {
            Point::Start => return vec![Span::FIRST],
            Point::End => return vec![Span::LAST],
            Point::Then => return then.to_vec(),
            Point::On(written) => written,
        };
        let Some(extent) = self.table.extent else { return written.in_year(2000).into_iter().collect() };
        let part = match written {
            _ if self.table.is_yearless => written.without_year(),
            Written::Dated(span) => return vec![span],
            _ => Some(written),
        };
        let Some(part) = part else { return vec![extent] };
        let in_years = |years: Option<RangeInclusive<i16>>| -> Vec<Span> {
            years.into_iter().flatten().rev().take(MOST_YEARS).filter_map(|year| part.in_year(year)).collect()
        };
        let reached =
            |all: &[Span]| -> Vec<Span> { all.iter().rev().copied().filter(|span| span.overlaps(extent)).collect() };
        let (named, all) =
            (in_years(self.years.clone().filter(|_| !self.table.is_yearless)), in_years(extent.year_range()));
        [reached(&named), reached(&all), all].into_iter().find(|spans| !spans.is_empty()).unwrap_or_default()
    }
}
