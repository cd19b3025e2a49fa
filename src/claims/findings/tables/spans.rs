//! Stretches of time, as rows and sentences name them.

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::Offset;

pub const DAY: i64 = 86_400;
pub const YEAR: i64 = 365 * DAY;

/// In seconds since 1970. The end is excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

/// A time as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    Dated(Span),
    /// So many months from this one, in some year.
    Months(i8, i8),
    /// A month and its day, in some year.
    Day(i8, i8),
}

impl Span {
    /// The time of a row that has none.
    pub const ALWAYS: Self = Self { start: -(1 << 50), end: 1 << 50 };
    /// These two stand for the first and the last time that a line has.
    pub const FIRST: Self = Self { start: Self::ALWAYS.start, end: Self::ALWAYS.start + 1 };
    pub const LAST: Self = Self { start: Self::ALWAYS.end - 1, end: Self::ALWAYS.end };

    pub fn months(year: i16, month: i8, count: i32) -> Option<Self> {
        let first = Date::new(year, month, 1).ok()?;
        Some(Self { start: seconds(first)?, end: seconds(first.checked_add(count.months()).ok()?)? })
    }

    pub fn years(first: i16, count: i32) -> Option<Self> {
        Self::months(first, 1, 12 * count)
    }

    /// A season or a financial year, such as 2018/19.
    pub fn season(first: i16) -> Option<Self> {
        Self::months(first, 7, 12)
    }

    pub fn length(self) -> i64 {
        self.end - self.start
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub fn through(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn widened(self, by: i64) -> Self {
        Self { start: self.start - by, end: self.end + by }
    }

    /// The day on which it starts.
    pub fn date(self) -> Option<Date> {
        date_at(self.start)
    }

    pub fn year_range(self) -> Option<std::ops::RangeInclusive<i16>> {
        Some(self.date()?.year()..=date_at(self.end - 1)?.year())
    }

    pub fn months_earlier(self, months: i32) -> Option<Self> {
        let earlier = |time| seconds(date_at(time)?.checked_sub(months.months()).ok()?);
        Some(Self { start: earlier(self.start)?, end: earlier(self.end + DAY - 1)? })
    }
}

impl Written {
    pub fn in_year(self, year: i16) -> Option<Span> {
        match self {
            Self::Dated(span) => Some(span),
            Self::Months(first, count) => Span::months(year, first, count.into()),
            Self::Day(month, day) => {
                seconds(Date::new(year, month, day).ok()?).map(|start| Span { start, end: start + DAY })
            }
        }
    }

    pub fn dated(self) -> Option<Span> {
        if let Self::Dated(span) = self { Some(span) } else { None }
    }

    /// `None` for a year or more.
    pub fn without_year(self) -> Option<Self> {
        let Self::Dated(span) = self else { return Some(self) };
        match (span.date()?, span.length()) {
            (date, ..=DAY) => Some(Self::Day(date.month(), date.day())),
            (date, ..YEAR) => Some(Self::Months(date.month(), (span.length() / (28 * DAY)).max(1) as i8)),
            _ => None,
        }
    }
}

fn seconds(date: Date) -> Option<i64> {
    Some(Offset::UTC.to_timestamp(date.into()).ok()?.as_second())
}

fn date_at(seconds: i64) -> Option<Date> {
    Some(Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds).ok()?).date())
}
