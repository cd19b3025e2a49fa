//! From a grid, or from dated series, to a table.

use indexmap::IndexSet;
use serde_json::Value;

use super::columns::{Column, Distinct, classify};
use super::{Cell, DAY, Dimension, Grid, Label, LabelId, Measure, Span, Table, Written, labels, times};
use crate::base::value::text_of;
use crate::claims::findings::Series;
use crate::claims::findings::input::list;
use crate::claims::findings::raw::Raw;
use crate::claims::findings::stamps::Stamp;

/// A figure column, whose header may be a time.
struct Figures {
    column: usize,
    values: Vec<f64>,
    marks: String,
}

/// The time that one column gives each row.
type RowTimes = (Distinct, Vec<Option<Written>>);

impl Table {
    /// `entry` has the table's title and its other words, and `aliases` is that key of the findings.
    pub(in crate::claims::findings) fn new(
        place: usize,
        entry: &Value,
        grid: Grid,
        aliases: &Value,
    ) -> Result<Self, String> {
        let (rows, said) = (grid.rows(), |key: &str| text_of(&entry[key]));
        let title = format!("{} {}", said("title"), grid.title).trim().to_owned();
        let mut table = Self { place: Some(place), title, headers: grid.headers, ..Self::default() };
        table.topic.add_title(&table.title);
        table.topic.add_description(&said("description"));
        list(&entry["aliases"]).chain([&entry["unit"]]).for_each(|name| table.topic.add_name(&text_of(name)));
        table.dimensions.push(Dimension::default());
        let (mut figures, mut clocks) = (Vec::new(), Vec::new());
        for (column, cells) in grid.columns.into_iter().enumerate() {
            let header = table.headers[column].clone();
            match classify(&header, cells, column == 0)? {
                Column::Figures { values, marks } => figures.push(Figures { column, values, marks }),
                Column::Times(texts, times) => clocks.push((texts, times)),
                Column::Labels(labels) => table.add_dimension(header, labels),
                Column::Empty => {}
            }
        }
        let shared = format!("{} {}", table.title, said("description"));
        table.add_cells(rows, &figures, &clocks, (&said("unit"), &shared))?;
        table.index(&[&entry["aliases"], aliases]);
        Ok(table)
    }

    /// One column for each series whose points have dates.
    pub(in crate::claims::findings) fn of_series(all: &[Series]) -> Option<Self> {
        let mut table = Self { dimensions: vec![Dimension::default()], ..Self::default() };
        let mut aliases = serde_json::Map::new();
        for series in all {
            let start = |stamp: &Stamp| if let Stamp::Moment(start) = stamp { Some(start / 1_000_000) } else { None };
            let day = |start: i64| Written::Dated(Span { start, end: start + if start % DAY == 0 { DAY } else { 1 } });
            let times = times::coarsened(series.raw.stamps.iter().map(|stamp| start(stamp).map(day)).collect());
            if times.len() < 2 || times.contains(&None) {
                continue;
            }
            let unit = series.unit_text.as_deref().unwrap_or_default();
            let measure = table.add_measure(&series.name, unit, "");
            table.headers.push(series.name.clone());
            aliases.insert(series.name.clone(), series.aliases.clone().into());
            let points = times.into_iter().flatten().filter_map(Written::dated).zip(&series.raw.values).zip(0..);
            table.cells.extend(points.map(|((time, &value), row)| Cell { time, value, row, column: measure, measure }));
        }
        table.index(&[&aliases.into()]);
        table.extent.is_some().then_some(table)
    }

    /// The figure columns row by row, where there are two to relate.
    pub(in crate::claims::findings) fn columns(&self) -> impl Iterator<Item = (&str, Raw)> {
        let all = self.dimensions[0]
            .labels
            .iter()
            .filter(|label| self.measures.len() > 1 && label.cells.len() <= self.row_times.len());
        all.map(|label| {
            let mut values = vec![f64::NAN; self.row_times.len()];
            label
                .cells
                .iter()
                .map(|&at| self.cells[at as usize])
                .for_each(|cell| values[cell.row as usize] = cell.value);
            (label.text.as_str(), Raw { values, ..Raw::default() })
        })
    }

    fn add_dimension(&mut self, name: String, Distinct { texts, of_row }: Distinct) {
        self.topic.add_description(&name);
        let label = |text: String| Label { is_total: labels::is_total(&text), text, cells: Vec::new() };
        self.dimensions.push(Dimension { name, labels: texts.into_iter().map(label).collect(), of_row });
    }

    fn add_measure(&mut self, name: &str, unit: &str, shared: &str) -> u32 {
        self.topic.add_name(name);
        self.topic.add_description(unit);
        self.measures.push(Measure::described(&format!("{name} {unit}"), shared));
        let text = name.trim_end_matches(['*', ' ']).to_owned();
        self.dimensions[0].labels.push(Label { is_total: labels::is_total(&text), text, cells: Vec::new() });
        self.measures.len() as u32 - 1
    }

    fn add_cells(
        &mut self,
        rows: usize,
        all: &[Figures],
        clocks: &[RowTimes],
        (unit, shared): (&str, &str),
    ) -> Result<(), String> {
        let headers: Vec<&str> = all.iter().map(|figures| self.headers[figures.column].as_str()).collect();
        let headed = in_headers(&headers)?;
        let of_row = |(texts, times): &RowTimes, row: usize| times[texts.of_row[row]? as usize];
        let row_time = |row| clocks.iter().filter_map(|clock| of_row(clock, row)).reduce(combined);
        let mut written: Vec<Option<Written>> = (0..rows).map(row_time).collect();
        let mut names = IndexSet::new();
        for (figures, (name, time)) in all.iter().zip(&headed) {
            let (measure, is_new) = names.insert_full(name);
            if is_new {
                let unit = if all.len() == 1 || time.is_some() || figures.marks.is_empty() { unit } else { "" };
                self.add_measure(name, &format!("{} {unit}", figures.marks), shared);
            }
            for (row, &value) in figures.values.iter().enumerate() {
                written.push([written[row], *time].into_iter().flatten().reduce(combined));
                let (row, column) = (row as u32, figures.column as u32);
                self.cells.push(Cell { time: Span::ALWAYS, value, row, column, measure: measure as u32 });
            }
        }
        self.is_yearless =
            written[if all.is_empty() { 0 } else { rows }..].iter().flatten().any(|time| time.dated().is_none());
        let spans = times::in_some_year(&written);
        self.row_times = spans[..rows].iter().map(|span| span.unwrap_or(Span::ALWAYS)).collect();
        let mut cells = std::mem::take(&mut self.cells);
        for (at, (cell, span)) in cells.iter_mut().zip(&spans[rows..]).enumerate() {
            cell.time = span.unwrap_or(Span::ALWAYS);
            // A row among times that has none is their total, or a note.
            cell.value = if span.is_none() && !clocks.is_empty() { f64::NAN } else { cell.value };
            self.spellings.entry(cell.time).or_insert_with(|| {
                let own =
                    clocks.iter().filter_map(|(texts, _)| texts.texts.get_index(texts.of_row[at % rows]? as usize));
                let header = headed[at / rows].1.map(|_| &self.headers[cell.column as usize]);
                own.take(2).chain(header).map(String::as_str).collect::<Vec<_>>().join(" ")
            });
        }
        self.cells = cells;
        Ok(())
    }

    fn index(&mut self, aliases: &[&Value]) {
        self.cells.retain(|cell| cell.value.is_finite());
        self.cells.sort_by_key(|cell| cell.time);
        let mut greatest = vec![0.0_f64; self.measures.len()];
        for cell in &self.cells {
            greatest[cell.measure as usize] = greatest[cell.measure as usize].max(cell.value.abs());
            self.measures[cell.measure as usize].size += cell.value.abs();
        }
        for (measure, greatest) in self.measures.iter_mut().zip(greatest) {
            let is_bare = measure.scale.is_none() && measure.currency.is_none();
            measure.may_be_percent =
                measure.is_percent || (is_bare && greatest <= if measure.may_be_percent { 200.0 } else { 1.0 });
            measure.may_be_scaled = is_bare && greatest < 1e5;
            measure.is_fraction = measure.may_be_percent && greatest <= 1.0;
        }
        let times = || self.cells.iter().map(|cell| cell.time).chain(self.row_times.iter().copied());
        let timed = || times().filter(|time| *time != Span::ALWAYS);
        self.extent = timed().min().zip(timed().max()).map(|(first, last)| first.through(last));
        for dimension in 0..self.dimensions.len() {
            for at in 0..self.cells.len() {
                if let Some(label) = self.label_of(&self.cells[at], dimension) {
                    self.dimensions[dimension].labels[label as usize].cells.push(at as u32);
                }
            }
            // The only figure column is what the table is about, and needs no naming.
            let is_topic = dimension == 0 && self.measures.len() == 1 && self.place.is_some();
            for (Label { text, .. }, label) in self.dimensions[dimension].labels.iter().zip(0..) {
                let others = aliases.iter().flat_map(|all| list(&all[text.as_str()])).filter_map(Value::as_str);
                for name in [text.as_str()].into_iter().chain(others) {
                    if dimension == 0 {
                        self.topic.add_name(name);
                    }
                    if is_topic {
                        self.topic.add_measured(name);
                    } else {
                        self.names.add(LabelId { dimension, label }, name);
                    }
                }
            }
        }
    }
}

/// A month in one column and its year in another are one time. Of any others the first counts.
fn combined(one: Written, other: Written) -> Written {
    let year = |time: Written| Some(time.dated().filter(|span| span.length() >= super::YEAR)?.date()?.year());
    let filled =
        |part: Written, whole| part.in_year(year(whole)?).filter(|_| part.dated().is_none() || year(part).is_none());
    filled(one, other).or_else(|| filled(other, one)).map_or(one, Written::Dated)
}

/// For each header, what it measures and when: `2023` and `revenue_2023` are times, if another header is one too.
fn in_headers(headers: &[&str]) -> Result<Vec<(String, Option<Written>)>, String> {
    let parted = |header: &&str| {
        let words: Vec<&str> = header.split([' ', '_', '(', ')']).filter(|word| !word.is_empty()).collect();
        let is_time = |words: &[&str]| times::read(&[&words.join(" ")], false).is_ok_and(|time| time.is_some());
        let from_end = (0..words.len()).find(|&at| is_time(&words[at..])).map(|at| (&words[..at], &words[at..]));
        let from_start =
            || (1..words.len()).rev().find(|&at| is_time(&words[..at])).map(|at| (&words[at..], &words[..at]));
        from_end.or_else(from_start).map(|(name, time)| (name.join(" "), time.join(" ")))
    };
    let parts: Vec<Option<(String, String)>> = headers.iter().map(parted).collect();
    let texts: Vec<&str> = parts.iter().flatten().map(|(_, time)| time.as_str()).collect();
    let is_wide = texts.len() > 1 || matches!(&parts[..], [Some((name, _))] if name.is_empty());
    let mut times = if is_wide { times::read(&texts, false)? } else { None }.unwrap_or_default().into_iter();
    let named = |(header, part): (&&str, &Option<(String, String)>)| match part
        .as_ref()
        .and_then(|(name, _)| Some((name, times.next()??)))
    {
        Some((name, time)) => (name.clone(), Some(time)),
        None => ((*header).to_owned(), None),
    };
    Ok(headers.iter().zip(&parts).map(named).collect())
}
