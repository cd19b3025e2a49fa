//! A Markdown table in the narrative. Each of its cells is read as a sentence of its row's labels and its header.

use std::ops::Range;

use super::items::{Item, Kind};
use crate::claims::english::numbers::scale_in;
use crate::claims::english::tokens::tokenize;
use crate::claims::english::units::{Unit, is_currency_sign};
use crate::claims::findings::tables::Table;

/// More cells than this in one row are left unchecked.
const MOST_CELLS: usize = 50;

fn cells(claim: &str, row: &Range<usize>, table: &Table) -> Vec<Vec<Item>> {
    let bars: Vec<usize> =
        claim[row.clone()].match_indices('|').map(|(at, _)| row.start + at).chain([row.end]).collect();
    let read = |pair: &[usize]| {
        let start = (pair[0] + 1).min(pair[1]);
        let tokens = tokenize(&claim[start..pair[1]], start);
        super::folding::fold(super::lexing::items(claim, &tokens[..tokens.len().min(MOST_CELLS)], table))
    };
    bars.windows(2).take(MOST_CELLS).map(read).collect()
}

pub fn sentences(claim: &str, header: &Range<usize>, row: &Range<usize>, table: &Table) -> Vec<Vec<Item>> {
    let (headers, cells) = (cells(claim, header, table), cells(claim, row, table));
    let has_figure = |cell: &&Vec<Item>| cell.iter().any(|item| item.figure().is_some());
    let is_name = |item: &&Item| item.when().is_some() || !item.mentions().is_empty();
    let others = cells.iter().skip(1).filter(|cell| !has_figure(cell)).flatten().filter(is_name);
    let subject: Vec<Item> =
        cells.first().filter(|first| !has_figure(first)).into_iter().flatten().chain(others).cloned().collect();
    let sentence = |(header, cell): (&Vec<Item>, &Vec<Item>)| {
        let mut figure = cell.iter().find(|item| item.figure().is_some())?.clone();
        let Kind::Figure(said) = &mut figure.kind else { return None };
        let spelled: Vec<_> = header.iter().map(|word| word.text.as_str()).collect();
        // A column's title often has a bare "(m)".
        let scale = scale_in(&spelled).or(spelled.contains(&"m").then_some(1e6));
        if let Some(scale) = scale.filter(|_| said.scale == 1.0) {
            (said.scale, said.quantity.value, said.quantity.step) =
                (scale, said.quantity.value * scale, said.quantity.step * scale);
        }
        if header.iter().any(|word| word.is(&["%"])) {
            said.quantity.unit = Some(Unit::Percent);
        }
        // As it would be read after a currency sign, where a single letter counts.
        let is_scale = |word: &Item| scale.is_some() && scale_in(&["$", &word.text]).is_some();
        let is_sign = |word: &Item| word.is(&["(", ")", ",", "%"]) || is_currency_sign(&word.text);
        let words = header.iter().filter(|word| !is_sign(word) && !is_scale(word));
        Some(subject.iter().chain(words).cloned().chain([figure]).collect())
    };
    headers.iter().zip(&cells).skip(usize::from(!subject.is_empty())).filter_map(sentence).collect()
}
