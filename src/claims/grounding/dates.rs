//! Dates in running text: "March 3, 2021", "the first half of the year", "mid-2022", "the 1950s".

use crate::claims::english::calendar::month_number;
use crate::claims::english::tokens::{MOMENT, Shape, Token};
use crate::claims::findings::tables::{Span, Table, Written, century};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const LEADING: [&str; 7] = ["the", "fiscal", "financial", "calendar", "year", "fy", "very"];
/// After a number, these show that it is no year or day.
const MEASURING: [&str; 9] = ["%", "percent", "per", "million", "billion", "thousand", "k", "m", "x"];

#[derive(Clone, Copy)]
struct Cursor<'t> {
    claim: &'t str,
    tokens: &'t [Token],
    table: &'t Table,
    at: usize,
}

/// The date that the tokens start with, and its length.
pub fn date_at(claim: &str, tokens: &[Token], table: &Table) -> Option<(usize, Written)> {
    let mut cursor = Cursor { claim, tokens, table, at: 0 };
    let written = cursor.date()?;
    Some((cursor.at, written))
}

/// "third" or "3rd": its length and its place.
pub fn ordinal_at(tokens: &[Token]) -> Option<(usize, usize)> {
    match tokens {
        [digits, ending, ..] if ending.is_attached && ["st", "nd", "rd", "th"].contains(&ending.text.as_str()) => {
            Some((2, digits.text.parse().ok().filter(|place| (1..1_000_000).contains(place))?))
        }
        [word, ..] if word.is_attached => None,
        [word, ..] => ORDINALS.iter().position(|known| *known == word.text).map(|at| (1, at + 1)),
        [] => None,
    }
}

impl<'t> Cursor<'t> {
    fn word(&self, ahead: usize) -> &'t str {
        self.tokens.get(self.at + ahead).map_or("", |token| token.text.as_str())
    }

    fn skip(&mut self, words: &[&str]) -> bool {
        let is_there = words.contains(&self.word(0));
        self.at += usize::from(is_there);
        is_there
    }

    /// Moves on only if `read` finds something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn date(&mut self) -> Option<Written> {
        while self.skip(&LEADING) {}
        // `thirds` is the part of a year or longer span that "early" or "end of" selects. A month is not narrowed.
        let (length, thirds) = match (self.word(0), self.word(1)) {
            ("beginning" | "start", "of") => (2, (0, 1)),
            ("end", "of") => (2, (2, 3)),
            ("middle", "of") => (2, (0, 3)),
            ("month" | "year", "of") => (2, (0, 3)),
            ("first" | "second" | "third" | "last", "week" | "half")
                if self.word(2) == "of" && month_number(self.word(3)).is_some() =>
            {
                (3, (0, 3))
            }
            ("early", _) => (1, (0, 2)),
            ("late", _) => (1, (1, 3)),
            ("mid", _) => (1, (0, 3)),
            _ => (0, (0, 3)),
        };
        self.at += length;
        while self.skip(&LEADING) {}
        let readers = [Self::in_digits, Self::with_month, Self::part_of_year, Self::years];
        Some(match readers.into_iter().find_map(|read| self.attempt(read))? {
            Written::Dated(span) if span.length() > 300 * 86_400 => {
                let third = |count: i64| span.start + span.length() * count / 3;
                Written::Dated(Span { start: third(thirds.0), end: third(thirds.1) })
            }
            written => written,
        })
    }

    fn in_digits(&mut self) -> Option<Written> {
        let first = self.tokens.get(self.at)?;
        let is_slashed = |ahead: usize| self.word(ahead) == "/" && self.word(ahead + 1).parse::<u16>().is_ok();
        let length = match (first.shape, is_slashed(1), is_slashed(3)) {
            (Shape::Digits, true, has_three) => 3 + 2 * usize::from(has_three),
            _ if first.text == MOMENT => 1,
            _ => return None,
        };
        self.at += length;
        self.table.date_in_sentence(&self.claim[first.span.start..self.tokens[self.at - 1].span.end])
    }

    fn number(&mut self, range: std::ops::RangeInclusive<i16>) -> Option<i16> {
        let token = self.tokens.get(self.at).filter(|token| token.text.len() == token.span.len())?;
        let number =
            token.text.parse().ok().filter(|number| range.contains(number) && !MEASURING.contains(&self.word(1)))?;
        self.at += 1;
        Some(number)
    }

    fn year(&mut self) -> Option<i16> {
        let start = self.tokens.get(self.at)?.span.start;
        if self.claim[..start].ends_with(['\'', '’']) && self.word(0).len() == 2 {
            return self.number(0..=99).map(|year| century(year.into()));
        }
        self.number(1500..=2199)
    }

    /// The year after a month or a quarter, if one follows.
    fn with_year(&mut self, part: Written) -> Option<Written> {
        let year = self.attempt(|ahead| {
            ahead.skip(&[",", "of", "in"]);
            while ahead.skip(&LEADING) {}
            ahead.year()
        });
        year.map_or(Some(part), |year| part.in_year(year).map(Written::Dated))
    }

    fn month(&mut self) -> Option<i8> {
        let token = self.tokens.get(self.at)?;
        let month = month_number(&token.text).filter(|_| token.is_capital || token.text.len() > 5)?;
        self.at += 1;
        Some(month)
    }

    fn day(&mut self) -> Option<i8> {
        let start = self.tokens.get(self.at)?.span.start;
        let day = self.number(1..=31).filter(|_| !self.claim[..start].ends_with(['\'', '’']))?;
        let is_count = !self.skip(&["st", "nd", "rd", "th"]) && self.word(0).len() > 3 && self.word(0).ends_with('s');
        (!is_count).then_some(day as i8)
    }

    fn with_month(&mut self) -> Option<Written> {
        let day_first = self.attempt(|ahead| ahead.day().inspect(|_| _ = ahead.skip(&["of"])));
        let month = self.month()?;
        let day = day_first.or_else(|| self.attempt(Self::day));
        self.with_year(day.map_or(Written::Months(month, 1), |day| Written::Day(month, day)))
    }

    fn part_of_year(&mut self) -> Option<Written> {
        let (length, place, months) = match (self.word(0).as_bytes(), ordinal_at(self.tokens.get(self.at..)?)) {
            (&[b'q', place @ b'1'..=b'4'], _) => (1, usize::from(place - b'0'), 3),
            (&[b'h', place @ b'1'..=b'2'], _) => (1, usize::from(place - b'0'), 6),
            (b"last" | b"final", _) if self.word(1) == "quarter" && self.word(2) == "of" => (2, 4, 3),
            (_, Some((length, place @ 1..=4))) if self.word(length) == "quarter" => (length + 1, place, 3),
            (_, Some((length, place @ 1..=2))) if self.word(length) == "half" => (length + 1, place, 6),
            _ => return None,
        };
        self.at += length;
        match self.with_year(Written::Months((place as i8 - 1) * months + 1, months))? {
            // "the first half of June" and "of the period" are other things.
            Written::Months(..) if self.word(0) == "of" && self.word(2) != "year" => None,
            yearless @ Written::Months(..) if self.word(0) == "of" => {
                self.at += 3;
                Some(yearless)
            }
            written => Some(written),
        }
    }

    fn years(&mut self) -> Option<Written> {
        if let Some((length, place @ 15..=22)) = ordinal_at(self.tokens.get(self.at..)?)
            && self.word(length) == "century"
        {
            self.at += length + 1;
            return Span::years((place as i16 - 1) * 100, 100).map(Written::Dated);
        }
        if let Some(year) = self.word(0).strip_prefix("fy").and_then(|digits| digits.parse::<i16>().ok()) {
            self.at += 1;
            return Span::years(if year < 100 { century(year.into()) } else { year }, 1).map(Written::Dated);
        }
        // In "chained 2012 dollars" the year is a part of the unit.
        let is_price_base = self.claim[..self.tokens.get(self.at)?.span.start]
            .trim_end_matches([' ', '('])
            .rsplit(' ')
            .next()
            .is_some_and(|word| ["chained", "constant"].contains(&word));
        let year = self.number(1500..=2199).filter(|_| !is_price_base)?;
        if let Some(part @ Written::Months(..)) = self.attempt(Self::part_of_year) {
            return part.in_year(year).map(Written::Dated);
        }
        let count = if self.skip(&["s"]) { 10 } else { 1 };
        Span::years(year, count).map(Written::Dated)
    }
}
