//! Splitting a narrative, which may be Markdown, into sentences.

use std::ops::Range;

const ABBREVIATIONS: [&str; 26] = [
    "vs", "e.g", "i.e", "approx", "avg", "cf", "ca", "dr", "mr", "mrs", "ms", "st", "fig", "est", "incl", "jan", "feb",
    "apr", "aug", "sep", "sept", "oct", "nov", "dec", "u.s", "u.k",
];

/// A line that ends in one of these goes on in the next.
const OPEN_ENDS: [&str; 14] =
    ["the", "a", "an", "and", "or", "of", "in", "on", "to", "with", "by", "from", "your", "between"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph,
    Heading,
    Item,
    /// A table's row, whose meaning lies in its header.
    Row,
}

#[derive(Debug)]
pub struct Sentence {
    pub span: Range<usize>,
    pub block: Block,
}

pub fn split(text: &str) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for (block, span) in blocks(text) {
        let mut start = span.start;
        for end in sentence_ends(&text[span.clone()])
            .filter(|_| block != Block::Row)
            .map(|end| span.start + end)
            .chain([span.end])
        {
            let whole = &text[start..end];
            let first = start + whole.len() - whole.trim_start().len();
            if whole.contains(char::is_alphanumeric) {
                sentences.push(Sentence { span: first..first + whole.trim().len(), block });
            }
            start = end;
        }
    }
    sentences
}

/// Without their markers, and without code.
fn blocks(text: &str) -> Vec<(Block, Range<usize>)> {
    let mut blocks: Vec<(Block, Range<usize>)> = Vec::new();
    let (mut at, mut in_code, mut previous) = (0, false, "");
    for line in text.split_inclusive('\n').flat_map(lines_at_returns) {
        at += line.len();
        let content = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || c == '\u{feff}');
        let is_fence = content.starts_with("```") || content.starts_with("~~~");
        in_code ^= is_fence;
        if in_code || is_fence || content.is_empty() {
            previous = "";
            continue;
        }
        let (block, words) = marker(content);
        match blocks.last_mut() {
            Some((_, span)) if block == Block::Paragraph && is_wrapped(previous, words) => span.end = at,
            _ => blocks.push((block, at - words.len()..at)),
        }
        previous = if matches!(block, Block::Paragraph | Block::Item) { words.trim_end() } else { "" };
    }
    blocks
}

fn lines_at_returns(line: &str) -> impl Iterator<Item = &str> {
    let has_lone_return = line.trim_end().contains('\r');
    line.split_inclusive(move |c| has_lone_return && c == '\r')
}

fn is_wrapped(previous: &str, next: &str) -> bool {
    let last_word = previous.rsplit(' ').next().unwrap_or_default();
    let goes_on = next.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit() || c == '(');
    let is_label = next.split(' ').next().is_some_and(|word| word.ends_with(':'));
    !previous.is_empty() && (previous.ends_with(',') || OPEN_ENDS.contains(&last_word) || (goes_on && !is_label))
}

fn marker(line: &str) -> (Block, &str) {
    fn spaced(rest: &str) -> Option<&str> {
        rest.strip_prefix([' ', '\t'])
    }
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = (1..=3).contains(&(line.len() - unnumbered.len())).then(|| unnumbered.strip_prefix(['.', ')']));
    if let Some(words) = line.strip_prefix(['-', '*', '+', '•', '–', '◦']).or(numbered.flatten()).and_then(spaced)
    {
        (Block::Item, words)
    } else if let Some(words) = line.strip_prefix('#').and_then(|rest| spaced(rest.trim_start_matches('#'))) {
        (Block::Heading, words)
    } else {
        (if line.starts_with('|') { Block::Row } else { Block::Paragraph }, line)
    }
}

fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(['.', '!', '?', '。']).filter_map(|(at, stop)| {
        let rest = text[at + stop.len()..].trim_start_matches(['"', '\'', '”', '’', ')', '*', '_']);
        let is_end =
            stop == "。" || (rest.starts_with(char::is_whitespace) && (stop != "." || !abbreviates(&text[..at], rest)));
        is_end.then_some(text.len() - rest.len())
    })
}

fn abbreviates(before: &str, after: &str) -> bool {
    let tail = &before[before.ceil_char_boundary(before.len().saturating_sub(10))..];
    let word = tail.rsplit(|c: char| !c.is_ascii_alphabetic() && c != '.').next().unwrap_or_default();
    let is_continued = !after.trim_start().starts_with(char::is_uppercase);
    match word {
        "ms" => false,
        "etc" | "a.m" | "p.m" | "min" | "max" | "hr" | "hrs" => is_continued,
        _ => ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(word)),
    }
}
