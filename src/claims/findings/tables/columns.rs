//! Whether a column holds times, labels or figures.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::spans::Written;
use super::times;
use crate::base::text::quoted;
use crate::claims::english::calendar::short_month_name;
use crate::claims::english::stems_of;
use crate::claims::english::units::CURRENCY_SIGNS;
use crate::claims::findings::cells::{self, Cell};

const TIME_NAMES: [&str; 12] =
    ["year", "yr", "fy", "season", "date", "time", "timestamp", "period", "quarter", "month", "day", "week"];
/// Numbers under these names say which row it is, and not how much.
const KEY_NAMES: [&str; 14] = [
    "id", "rank", "index", "no", "unnamed", "zip", "code", "week", "day", "hour", "sprint", "cohort", "age", "version",
];
const SCALE_LETTERS: [(&str, f64); 6] = [("k", 1e3), ("K", 1e3), ("M", 1e6), ("mn", 1e6), ("B", 1e9), ("bn", 1e9)];

/// Texts, each kept once.
pub struct Distinct {
    pub texts: IndexSet<String>,
    pub of_row: Vec<Option<u32>>,
}

pub enum Column {
    /// With the time of each distinct text.
    Times(Distinct, Vec<Option<Written>>),
    Labels(Distinct),
    /// NaN is a gap. The marks are what the cells have beside their digits, such as `%` or `$`.
    Figures {
        values: Vec<f64>,
        marks: String,
    },
    Empty,
}

pub fn classify(header: &str, mut cells: Vec<Cell>, is_first: bool) -> Result<Column, String> {
    for cell in &mut cells {
        if let Cell::Text(text) = cell
            && !text.is_ascii()
        {
            *text = text.chars().map(narrowed).collect();
        }
    }
    let words = stems_of(header);
    let is_named = |names: &[&str]| words.len() <= 2 && words.iter().any(|word| names.contains(&word.as_str()));
    let is_filled =
        |cell: &&Cell| !matches!(cell, Cell::Gap) && !matches!(cell, Cell::Text(text) if cells::is_gap(text));
    let filled = cells.iter().filter(is_filled).count();
    let figures = cells.iter().filter(|cell| is_figure(cell, is_first)).count();
    if filled == 0 {
        return Ok(Column::Empty);
    }
    // "days" and "hours" measure something, and "day" names a row.
    let is_singular = !header.trim_end().ends_with('s');
    // One word among figures is a slip, however few they are.
    let is_of_words = figures * 5 < filled * 4 && !(figures > 2 && filled == figures + 1);
    let may_be_time = is_of_words || is_first || (is_named(&TIME_NAMES) && is_singular);
    let is_key = is_singular
        && (words.is_empty() && is_first
            || matches!(&words[..], [.., last] if last == "id")
            || matches!(&words[..], [only] | [only, _] if KEY_NAMES.contains(&only.as_str()) && (is_first || only == "rank")));
    if may_be_time || is_key {
        let texts = Distinct::of(&cells, |number| spelled_key(&words, number, is_key));
        let all: Vec<&str> = texts.texts.iter().map(String::as_str).collect();
        let is_id = words.last().is_some_and(|last| last == "id");
        match times::read(&all, is_named(&TIME_NAMES[..4]))?.filter(|_| !is_id) {
            Some(times) => return Ok(Column::Times(texts, times)),
            None if is_key || is_of_words || (is_first && figures < filled) => {
                return Ok(Column::Labels(texts));
            }
            None => {}
        }
    }
    read_figures(header, &cells)
}

/// East Asian keyboards type letters and digits in full width.
fn narrowed(letter: char) -> char {
    char::from_u32(u32::from(letter).wrapping_sub(0xFEE0)).filter(char::is_ascii_graphic).unwrap_or(letter)
}

/// A spreadsheet counts days from the end of 1899.
fn spreadsheet_day(number: f64) -> Option<String> {
    let days =
        jiff::SignedDuration::from_hours(24 * Some(number).filter(|days| (20_000.0..80_000.0).contains(days))? as i64);
    Some(jiff::civil::date(1899, 12, 30).checked_add(days).ok()?.to_string())
}

/// Month 3 is March, and week 3 goes by "week 3".
fn spelled_key(header: &[String], number: f64, is_key: bool) -> String {
    let digits = crate::base::value::number(number).to_string();
    let names_days = header.iter().any(|word| word == "date")
        || matches!(header, [only] if matches!(only.as_str(), "day" | "week" | "month" | "quarter" | "period"));
    match (header, short_month_name(number as usize)) {
        _ if let Some(day) = spreadsheet_day(number).filter(|_| names_days) => day,
        ([only], Some(name)) if only == "month" => name,
        ([only], _) if only == "quarter" && number <= 4.0 => format!("Q{digits}"),
        ([first, ..], _) if is_key => format!("{first} {digits}"),
        _ => digits,
    }
}

impl Distinct {
    fn of(cells: &[Cell], spell: impl Fn(f64) -> String) -> Self {
        let (mut texts, mut places) = (IndexSet::new(), FxHashMap::default());
        let mut place = |cell: &Cell| {
            let text = match cell {
                Cell::Gap => return None,
                Cell::Number(number) => spell(*number),
                Cell::Text(text) => match text.parse::<u16>() {
                    Ok(number) if !text.starts_with('0') => spell(number.into()),
                    _ => text.trim_end_matches(['*', '†', ' ']).to_owned(),
                },
            };
            // "ACME" and "Acme." are one label, spelled as it first is.
            let folded = text.trim_end_matches('.').to_lowercase();
            Some(*places.entry(folded).or_insert_with(|| texts.insert_full(text).0 as u32))
        };
        let of_row = cells.iter().map(&mut place).collect();
        Self { texts, of_row }
    }
}

/// Without a footnote's star, a bound's sign, or a unit.
fn parted(text: &str) -> (&str, &str) {
    let text = text.trim_matches(['*', '<', '>', '~', '≈', ' ']);
    let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '°' || c == ' ');
    (digits, text[digits.len()..].trim())
}

/// In the first column, "2 persons" is a label.
fn is_figure(cell: &Cell, is_first: bool) -> bool {
    match cell {
        Cell::Text(text) => cells::figure_in(if is_first { text } else { parted(text).0 }).is_some(),
        Cell::Number(_) => true,
        Cell::Gap => false,
    }
}

fn read_figures(header: &str, given: &[Cell]) -> Result<Column, String> {
    let (mut marks, mut scales) = (IndexSet::new(), vec![1.0; given.len()]);
    let mut bare = |(at, cell): (usize, &Cell)| match cell {
        Cell::Text(text) if !cells::is_gap(text) => {
            let (digits, unit) = parted(text);
            match SCALE_LETTERS.iter().find(|(letters, _)| *letters == unit) {
                Some(&(_, scale)) => scales[at] = scale,
                None => marks.extend(Some(unit.to_owned()).filter(|unit| !unit.is_empty())),
            }
            marks.extend(digits.matches(|c| c == '%' || CURRENCY_SIGNS.contains(&c)).map(str::to_owned));
            Cell::Text(if digits.is_empty() { text } else { digits }.to_owned())
        }
        Cell::Number(number) => Cell::Number(*number),
        _ => Cell::Gap,
    };
    let cells: Vec<Cell> = given.iter().enumerate().map(&mut bare).collect();
    let values = cells::numbers(&cells).map_err(|(at, fault)| {
        let cell = if let Cell::Text(text) = &given[at] { quoted(text) } else { "a cell".to_owned() };
        let fault = fault.replace("null", "an empty cell");
        format!("has {cell} under {}, in row {} below the header, which {fault}", quoted(header), at + 1)
    })?;
    let marks: Vec<String> = marks.into_iter().take(4).collect();
    let values = values.into_iter().zip(scales).map(|(value, scale)| value * scale).collect();
    Ok(Column::Figures { values, marks: marks.join(" ") })
}
