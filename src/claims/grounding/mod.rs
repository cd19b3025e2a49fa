//! Reads a narrative beside a table. It starts from the figures, times and labels, and passes over words that it does not know.

mod changes;
mod clauses;
mod context;
mod courses;
mod cues;
mod dates;
mod figures;
mod folding;
mod items;
mod lexing;
mod orders;
mod roles;
mod rows;
mod subjects;
mod timing;

use std::ops::Range;

use self::context::{Memory, Sentence};
use self::items::Item;
use super::english::lexicon::is_readable;
use super::english::sentences::Block;
use super::english::tokens::{Token, tokenize};
use super::findings::tables::Table;
use super::query::{Query, Scope, Tie, Timing, Told};
use crate::base::text::is_blank;

/// Reads one claim's sentences, in their order, beside one table.
pub struct TableReader<'r> {
    claim: &'r str,
    table: &'r Table,
    memory: Memory,
    /// The first row of the Markdown table that is being read.
    header: Option<Range<usize>>,
    last_row_end: usize,
}

impl<'r> TableReader<'r> {
    pub fn new(claim: &'r str, table: &'r Table) -> Self {
        Self { claim, table, memory: Memory { tie: Tie::Plain, ..Memory::default() }, header: None, last_row_end: 0 }
    }

    pub fn read(&mut self, span: &Range<usize>, block: Block) -> Vec<Query> {
        if block == Block::Row {
            let before = &self.claim[std::mem::replace(&mut self.last_row_end, span.end)..span.start];
            let follows_blank_line =
                before.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && is_blank(line));
            self.header.take_if(|_| follows_blank_line);
            let header = self.header.get_or_insert_with(|| span.clone()).clone();
            let all = if header == *span { Vec::new() } else { rows::sentences(self.claim, &header, span, self.table) };
            let memory = Memory { heading: self.memory.heading.clone(), tie: Tie::Plain, ..Memory::default() };
            let figures = all.iter().flat_map(|items| Sentence::new(items, self.table, &memory).queries());
            return figures.filter(|query| matches!(query.told, Told::Figure(..))).collect();
        }
        self.header = None;
        let items = items_of(self.claim, &tokenize(&self.claim[span.clone()], span.start), self.table);
        if items.is_empty() {
            return Vec::new();
        }
        let sentence = Sentence::new(&items, self.table, &self.memory);
        let (queries, last) = (sentence.queries(), sentence.clauses.len() - 1);
        let is_title = block == Block::Heading || (block == Block::Paragraph && items[items.len() - 1].is(&[":"]));
        let named = || Scope { labels: sentence.labels(last), time: sentence.time(last) };
        self.memory = Memory {
            labels: sentence.labels(last),
            tie: sentence.tie(last).max(sentence.tie(0)),
            has_strayed: self.memory.has_strayed || sentence.strays(),
            heading: if is_title { Some(named()) } else { self.memory.heading.clone() },
            years: sentence.calendar.years,
            then: sentence.then,
        };
        queries
    }
}

fn items_of(claim: &str, tokens: &[Token], table: &Table) -> Vec<Item> {
    if is_readable(tokens) { folding::fold(lexing::items(claim, tokens, table)) } else { Vec::new() }
}

/// Where a sentence gives a figure, when there is no table to tell names from figures.
pub fn figures_in(claim: &str, span: &Range<usize>) -> Vec<(Range<usize>, super::query::Figure)> {
    let items = items_of(claim, &tokenize(&claim[span.clone()], span.start), &Table::default());
    items.into_iter().filter_map(|item| Some((item.span.clone(), item.figure()?.clone()))).collect()
}

impl Sentence<'_> {
    fn queries(&self) -> Vec<Query> {
        let mut queries = Vec::new();
        for (at, clause) in self.clauses.iter().enumerate() {
            self.figures(at, &mut queries);
            if self.is_unreal(at) || self.is_forecast(at) {
                continue;
            }
            let mut add = |scope, told, tie, span| queries.push(Query { scopes: self.scopes(scope), told, tie, span });
            let scope = |time: Timing| Scope { labels: self.labels(at), time };
            if self.table.extent.is_some() {
                for (time, told) in self.extreme(at).into_iter().chain(self.trend(at)) {
                    add(scope(time), told, self.tie(at), clause.span());
                }
                if let Some((scope, told, tie)) = self.coverage(at) {
                    let dates = clause.items.iter().find(|item| item.when() == clause.when());
                    add(scope, told, tie, dates.map_or(clause.span(), |dates| dates.span.clone()));
                }
            }
            if let Some(rank) = self.rank(at) {
                add(scope(self.time(at)), Told::Rank(rank), self.tie(at), clause.span());
            }
            if let Some((scope, comparison)) = self.comparison(at) {
                let span = self.clauses[at - 1].span().start..clause.span().end;
                add(scope, Told::Comparison(comparison), self.tie(at).min(self.tie(at - 1)), span);
            }
        }
        queries
    }
}
