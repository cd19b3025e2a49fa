//! Units, as far as needed to tell whether two differ.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::key_of;

pub const MINUTE: f64 = 60.0;
pub const HOUR: f64 = 3600.0;
pub const DAY: f64 = 24.0 * HOUR;
pub const WEEK: f64 = 7.0 * DAY;
pub const MONTH: f64 = 30.0 * DAY;
pub const YEAR: f64 = 365.0 * DAY;

pub const CURRENCY_SIGNS: [char; 7] = ['$', '€', '£', '¥', '₹', '₩', '₽'];

pub fn is_currency_sign(word: &str) -> bool {
    word.strip_prefix(CURRENCY_SIGNS) == Some("")
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    Percent,
    Points,
    /// In seconds.
    Time(f64),
    Named(String),
}

const TIMES: [(f64, &str); 11] = [
    (0.001, "ms, msec, millisecond"),
    (1.0, "s, sec, second"),
    (MINUTE, "min, minute"),
    (HOUR, "h, hr, hour"),
    (DAY, "d, day, night"),
    (WEEK, "wk, week"),
    (2.0 * WEEK, "fortnight"),
    (MONTH, "mo, month"),
    (3.0 * MONTH, "quarter"),
    (YEAR, "yr, year"),
    (10.0 * YEAR, "decade"),
];

/// Each line holds the spellings of one unit.
const NAMED: &str = include_str!("vocabulary/units.txt");

static UNITS: LazyLock<FxHashMap<String, Unit>> = LazyLock::new(|| {
    let times = TIMES.iter().map(|&(seconds, spellings)| (Unit::Time(seconds), spellings));
    let named = NAMED.lines().map(|line| (Unit::Named(key_of(line.split(',').next().unwrap_or(line))), line));
    let shares =
        [(Unit::Percent, "%, percent, per cent, pct"), (Unit::Points, "point, pt, pp, ppt, percentage point, % point")];
    let all = times.chain(named).chain(shares);
    all.flat_map(|(unit, spellings)| spellings.split(',').map(move |spelling| (key_of(spelling), unit.clone())))
        .collect()
});

impl Unit {
    /// Any text names a unit, if only itself.
    pub fn named(text: &str) -> Option<Self> {
        let key = key_of(text);
        Self::known(&key).or((!key.is_empty()).then_some(Self::Named(key)))
    }

    pub fn known(key: &str) -> Option<Self> {
        UNITS.get(key).cloned()
    }

    pub fn is_currency(&self) -> bool {
        matches!(self, Self::Named(key) if is_currency_sign(key))
    }

    pub fn seconds(&self) -> Option<f64> {
        if let Self::Time(seconds) = self { Some(*seconds) } else { None }
    }
}

/// The length of "week" or "weeks".
pub fn seconds_in(word: &str) -> Option<f64> {
    UNITS.get(super::stem(word).as_ref())?.seconds()
}
