//! Finding a table's labels in a sentence, which seldom writes them as the table does.

use rustc_hash::FxHashMap;

use super::topic::Topic;
use crate::claims::english::tokens::{Shape, Token};
use crate::claims::english::{Class, classes, lexicon, root, roots_of};

const JOINING: [&str; 12] = ["a", "an", "the", "of", "and", "'s", "in", "for", "to", "/", ",", ":"];
const TOTALS: [&str; 9] = ["total", "totals", "grand total", "overall", "all", "sum", "world", "worldwide", "average"];
const SPELLINGS: [&[&str]; 2] = [&["United States", "U.S.", "US", "USA"], &["United Kingdom", "U.K.", "UK", "Britain"]];
/// A word that is in more labels than this starts a name only where it starts the label.
const COMMON: usize = 64;
/// A part of a name that fits more labels than this names none.
const MOST_ALIKE: usize = 6;
/// "units" is not the column "unit cost", nor "orders" the column "order value".
const OF_EACH: [&str; 8] = ["cost", "price", "value", "size", "rate", "ratio", "length", "time"];
const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelId {
    pub dimension: usize,
    pub label: u32,
}

/// Words of a sentence that name labels.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Any of them may be meant.
    pub labels: Vec<LabelId>,
    pub is_whole: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    spellings: Vec<(LabelId, Vec<String>)>,
    whole: FxHashMap<String, Vec<LabelId>>,
    /// The spellings that have a word.
    with_word: FxHashMap<String, Vec<u32>>,
}

/// A row that stands for the others.
pub fn is_total(label: &str) -> bool {
    let label = label.split(['(', ':']).next().unwrap_or(label).trim();
    TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label))
}

fn is_joining(word: &str) -> bool {
    JOINING.contains(&word)
}

impl Names {
    pub fn add(&mut self, id: LabelId, text: &str) {
        if ["total", "average", "all", "overall"].iter().any(|word| text.eq_ignore_ascii_case(word))
            || text.parse::<f64>().is_ok()
        {
            return;
        }
        let outside = text.split_once('(').map(|(outside, _)| outside);
        let others = SPELLINGS.into_iter().find(|all| all.contains(&text)).unwrap_or_default();
        for spelling in [text].into_iter().chain(outside).chain(others.iter().copied()) {
            let mut words = roots_of(spelling);
            if words.iter().any(|word| !is_joining(word)) {
                words.retain(|word| !is_joining(word));
            }
            let alike = self.whole.entry(words.join(" ")).or_default();
            alike.extend((alike.len() <= MOST_ALIKE && !alike.contains(&id)).then_some(id));
            if spelling == text {
                let place = self.spellings.len() as u32;
                words.iter().for_each(|word| self.with_word.entry(word.clone()).or_default().push(place));
                self.spellings.push((id, words));
            }
        }
    }

    pub fn has_word(&self, root: &str) -> bool {
        self.with_word.contains_key(root)
    }

    /// The name that the tokens start with, and its length. `is_marked` says that the first is written as a name is.
    pub fn at(&self, tokens: &[Token], is_marked: bool, topic: &Topic) -> Option<(usize, Mention)> {
        let named = tokens
            .iter()
            .take(LONGEST_NAME)
            .take_while(|token| token.is_part_of_names() || is_joining(&token.text))
            .enumerate();
        let words = named.filter(|(at, token)| *at == 0 || !is_joining(&token.text));
        let words: Vec<(usize, String)> = words.map(|(at, token)| (at + 1, root(&token.text))).collect();
        let whole = self.whole_at(tokens, is_marked, &words);
        let part = self.part_at(tokens, &words, topic);
        whole.into_iter().chain(part).rev().max_by_key(|(length, _)| *length)
    }

    fn whole_at(&self, tokens: &[Token], is_marked: bool, words: &[(usize, String)]) -> Option<(usize, Mention)> {
        let (mut key, mut longest) = (String::new(), None);
        for (length, word) in words {
            key.push_str(word);
            longest = self.whole.get(&key).map(|labels| (*length, labels)).or(longest);
            key.push(' ');
        }
        // A label such as "A", "No" or "US" is known by its capital.
        let is_grammar = lexicon::class_of(&tokens[0].text)
            .intersects(classes!(DETERMINER | PREPOSITION | NOT | PRONOUN | BE))
            || tokens[0].text == "us";
        let (length, labels) = longest.filter(|(length, _)| *length > 1 || !is_grammar || is_marked)?;
        Some((length, Mention { labels: labels.clone(), is_whole: true }))
    }

    fn part_at(&self, tokens: &[Token], words: &[(usize, String)], topic: &Topic) -> Option<(usize, Mention)> {
        let holders = self.with_word.get(&words.first()?.1).filter(|holders| holders.len() <= COMMON)?;
        let run =
            |place: &u32| words.iter().take_while(|(_, word)| self.spellings[*place as usize].1.contains(word)).count();
        let longest = holders.iter().map(run).max().filter(|_| !is_joining(&tokens[0].text))?;
        let mut best: Vec<_> = holders.iter().filter(|place| run(place) == longest).collect();
        best.dedup();
        let run_tokens = || words[..longest].iter().map(|(length, _)| &tokens[length - 1]);
        let is_telling = |token: &Token, is_column: bool| {
            let class = lexicon::class_of(&token.text);
            let is_content = (class - classes!(VERB | LIGHT | FILLER | PLAIN | ADJECTIVE | FOREIGN | NEUTRAL))
                .is_empty()
                && !class.contains(Class::BE);
            let is_figure = is_column && class.intersects(classes!(MEAN | SUM | MEDIAN));
            token.shape == Shape::Word
                && token.text.len() > 2
                && (is_figure || is_content && !topic.is_titled(&token.text))
        };
        let is_meant = |(id, all): &&(LabelId, Vec<String>)| {
            let is_column = id.dimension == 0;
            let mut telling = run_tokens().filter(|token| is_telling(token, is_column));
            let is_counted = is_column
                && longest == 1
                && tokens[0].text.strip_suffix('s').is_some_and(|one| root(one) == words[0].1 && one != "sale")
                && all.last().is_some_and(|last| *last != words[0].1 && OF_EACH.iter().any(|head| root(head) == *last));
            !is_counted && telling.any(|token| is_column || token.is_capital || longest * 2 >= all.len())
        };
        let best = best.into_iter().map(|place| &self.spellings[*place as usize]).filter(is_meant);
        let labels: Vec<LabelId> = best.map(|(id, _)| *id).collect();
        (1..=MOST_ALIKE).contains(&labels.len()).then(|| (words[longest - 1].0, Mention { labels, is_whole: false }))
    }
}
