//! Tables as text: CSV with any usual separator, and Markdown.

use std::borrow::Cow;

use csv::ReaderBuilder;

use super::grid::{Grid, text_cell};
use crate::claims::findings::cells::figure_in;

/// Of two that fit equally well, the later is taken.
const SEPARATORS: [u8; 4] = *b",|;\t";
const SAMPLED_ROWS: usize = 50;

type Row = Vec<String>;

pub fn read(text: &str) -> Result<Grid, String> {
    let text = text.trim_start_matches('\u{feff}');
    let Layout { separator, width, .. } = Layout::of(text);
    let sample: Vec<Row> = rows(text, separator).take(SAMPLED_ROWS).collect();
    let above = header_among(&sample, width).ok_or("has no header that names its columns")?;
    let mut grid = Grid::with_headers(sample[above].clone());
    grid.title = sample[..above].concat().join(" ");
    for (at, row) in rows(text, separator).skip(above + 1).enumerate() {
        if row.iter().skip(grid.headers.len()).any(|cell| !cell.is_empty()) {
            let advice = match separator {
                b'|' => "write a bar in a cell as \\|".to_owned(),
                _ => format!("put quotes around a cell with {:?}", char::from(separator)),
            };
            return Err(format!("has more cells in row {} than its header; {advice}", at + 1));
        }
        // A note such as "Source: …" under the table.
        if row.len() > 1 || width == 1 {
            grid.add_row(row.iter().map(|cell| text_cell(cell)))?;
        }
    }
    Ok(grid)
}

/// Whether a text that could be JSON or YAML is a table instead.
pub fn is_table(text: &str) -> bool {
    let is_data = |line: &str| {
        let line = line.trim_start_matches(['\u{feff}', ' ']);
        let key = line.split_once(':').map(|(key, _)| key.trim_matches(['"', '\'']));
        line.starts_with(['{', '['])
            || line.starts_with("- ")
            || key.is_some_and(|key| key.starts_with(char::is_lowercase) && key.chars().all(char::is_alphanumeric))
    };
    !text.lines().take(SAMPLED_ROWS).any(is_data) && Layout::of(text).agreeing >= 2
}

struct Layout {
    separator: u8,
    width: usize,
    /// The sampled rows that have that many cells.
    agreeing: usize,
}

impl Layout {
    fn of(text: &str) -> Self {
        let with = |separator| {
            let widths: Vec<_> = rows(text, separator).take(SAMPLED_ROWS).map(|row| row.len()).collect();
            let count = |width: &usize| widths.iter().filter(|other| *other == width).count();
            let width = widths.iter().copied().filter(|width| *width > 1).rev().max_by_key(count)?;
            Some(Self { separator, width, agreeing: count(&width) })
        };
        let best = SEPARATORS.into_iter().filter_map(with).max_by_key(|layout| layout.agreeing);
        best.unwrap_or(Self { separator: b',', width: 1, agreeing: 0 })
    }
}

/// Without empty rows, Markdown's rule, and Excel's `sep=` line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let is_markdown = separator == b'|';
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(!is_markdown);
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).filter_map(move |record| {
        let fields: Vec<&str> = record.iter().collect();
        let joined = fields.chunk_by(|field, _| is_markdown && field.ends_with('\\')).map(|parts| match parts {
            [only] => Cow::Borrowed(*only),
            _ => Cow::Owned(parts.join("|").replace("\\|", "|")),
        });
        let joined: Vec<_> = joined.collect();
        let mut cells: Vec<&str> = joined.iter().map(|cell| cell.trim()).collect();
        if let (true, ["", inner @ .., ""] | ["", inner @ ..]) = (is_markdown, &cells[..]) {
            cells = inner.iter().map(|cell| cell.trim_matches(['*', '`'])).collect();
        }
        let is_rule = cells.iter().all(|cell| cell.chars().all(|mark| "-:+ ".contains(mark)));
        (!is_rule && !cells[0].starts_with("sep=")).then(|| cells.into_iter().map(str::to_owned).collect())
    })
}

/// A title has one cell or, where it holds the separator, is followed by another row without figures.
fn header_among(sample: &[Row], width: usize) -> Option<usize> {
    let filled = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).count();
    let has_figure = |row: &Row| row.iter().any(|cell| figure_in(cell).is_some());
    let is_worded = |row: &Row| filled(row) == width && row.iter().all(|cell| cell.starts_with(char::is_alphabetic));
    let is_title = |at: usize| match &sample[at..] {
        [row, ..] if width > 1 && filled(row) == 1 && !row[0].is_empty() => true,
        [row, next, ..] if row.len() < width && next.len() == width => true,
        [row, next, rest @ ..] => {
            let is_other_header = is_worded(next) && !rest.is_empty() && rest.iter().all(has_figure);
            is_other_header
                && (row.len() != width || !is_worded(row) || row.iter().any(|cell| cell.contains(' ')))
                && !next.iter().any(|cell| crate::claims::findings::cells::is_gap(cell))
        }
        _ => false,
    };
    let at = (0..sample.len()).find(|&at| !is_title(at))?;
    let is_year = |cell: &String| cell.len() == 4 && ["19", "20"].iter().any(|century| cell.starts_with(century));
    let is_datum = |cell: &String| figure_in(cell).is_some() && !is_year(cell);
    (width == 1 || !sample[at][1..].iter().all(is_datum) || sample[at].len() > 2).then_some(at)
}
