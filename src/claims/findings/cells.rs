//! Figures as drivers and spreadsheets give them: as numbers, or as text.

use serde_json::Value;

use crate::base::value::spelled_number;
use crate::claims::english::units::CURRENCY_SIGNS;

/// What tables write where there is no figure.
const GAPS: [&str; 17] = [
    "",
    "na",
    "n/a",
    "n.a",
    "nan",
    "nat",
    "null",
    "none",
    "nil",
    "undefined",
    "missing",
    "unknown",
    "no data",
    "error",
    "div/0",
    "value",
    "tbd",
];

/// Beside the point or the comma, what may stand between thousands.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// A value or a timestamp.
#[derive(Debug)]
pub enum Cell {
    Gap,
    Number(f64),
    Text(String),
}

impl Cell {
    /// `None` for a list or an object that holds something.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => number.as_f64().map(Self::Number),
            Value::String(text) if !is_gap(text) => Some(Self::Text(text.trim().to_owned())),
            Value::Array(items) if !items.is_empty() => None,
            Value::Object(fields) if !fields.is_empty() => None,
            _ => Some(Self::Gap),
        }
    }

    pub fn is_percentage(&self) -> bool {
        matches!(self, Self::Text(text) if text.contains('%'))
    }

    fn number(&self, decimal_mark: char) -> Option<f64> {
        match self {
            Self::Gap => Some(f64::NAN),
            Self::Number(number) => Some(*number),
            Self::Text(text) => spelled(text, decimal_mark),
        }
    }
}

/// The numbers of one series, with NaN for a gap, or else the place and the fault of a cell. All have the same
/// decimal mark: a point, unless only a comma fits.
pub fn numbers(cells: &[Cell]) -> Result<Vec<f64>, (usize, &'static str)> {
    let misfit = |mark: char| cells.iter().position(|cell| cell.number(mark).is_none());
    let Some(with_point) = misfit('.') else { return Ok(cells.iter().filter_map(|cell| cell.number('.')).collect()) };
    let Some(with_comma) = misfit(',') else { return Ok(cells.iter().filter_map(|cell| cell.number(',')).collect()) };
    let at = with_point.max(with_comma);
    Err(match cells[at].number('.').or(cells[at].number(',')) {
        Some(_) => (at, "has another decimal mark than the values before it"),
        None => (at, "is text that is not a number; write a missing value as null"),
    })
}

/// A figure that stands alone.
pub fn figure(value: &Value) -> Option<f64> {
    value.as_str().map_or(value.as_f64(), figure_in)
}

pub fn figure_in(text: &str) -> Option<f64> {
    spelled(text.trim(), '.').or_else(|| spelled(text.trim(), ','))
}

/// From 0 to 1.
pub fn share(value: &Value) -> Option<f64> {
    let whole = if value.as_str().is_some_and(|text| text.contains('%')) { 100.0 } else { 1.0 };
    figure(value).map(|share| share / whole).filter(|share| (0.0..=1.0).contains(share))
}

pub fn is_gap(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(word))
}

/// `-1,200.5`, `$30,875`, `14.4%`, or an accountant's `(250)`.
fn spelled(text: &str, decimal_mark: char) -> Option<f64> {
    fn bare(text: &str) -> &str {
        text.trim_matches(|c: char| c == '%' || c.is_whitespace() || CURRENCY_SIGNS.contains(&c))
    }
    let text = bare(text);
    let negated = text.strip_prefix(['-', '−', '–']).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let digits = bare(negated.or(text.strip_prefix('+')).unwrap_or(text));
    let (whole, fraction) = digits.split_once(decimal_mark).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|c| c == ',' || c == '.' || SPACERS.contains(&c)).collect();
    let is_grouped_well = match groups[..] {
        // India has groups of two before the last.
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let point = if fraction.is_empty() { "" } else { "." };
    let size = spelled_number(&format!("{}{point}{fraction}", groups.concat())).filter(|_| is_grouped_well)?;
    Some(if negated.is_some() { -size } else { size })
}
