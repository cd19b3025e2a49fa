//! The vocabulary, expanded into every form of every phrase.
//!
//! In its files, `[UP LARGE]` gives the classes of the comma-separated phrases below it. Within a phrase, `a|b` is a
//! choice, `word?` may be left out, `word+` is a verb in any form and `word~` a noun in either number.

use std::sync::LazyLock;

use bitflags::Flags;
use rustc_hash::FxHashMap;

use super::tokens::{Shape, Token};
use super::{Class, classes};

const FILES: [&str; 6] = [
    include_str!("vocabulary/grammar.txt"),
    include_str!("vocabulary/time.txt"),
    include_str!("vocabulary/movement.txt"),
    include_str!("vocabulary/figures.txt"),
    include_str!("vocabulary/relations.txt"),
    include_str!("vocabulary/patterns.txt"),
];

/// Each line is a base form and its past forms.
const IRREGULAR: &str = include_str!("vocabulary/irregular.txt");

static CLASSES: LazyLock<Lexicon<Class>> = LazyLock::new(|| Lexicon::load(&FILES, |form| form));

/// The longest phrase that the tokens start with: its length and classes.
pub fn phrase_at(tokens: &[Token]) -> Option<(usize, Class)> {
    CLASSES.phrase_at(tokens)
}

pub fn class_of(phrase: &str) -> Class {
    CLASSES.0.get(phrase).copied().unwrap_or_default()
}

/// Phrases with their meanings. The beginnings of longer phrases are keys too, with none.
pub struct Lexicon<Meaning>(FxHashMap<String, Meaning>);

impl<Meaning: Flags + Copy> Lexicon<Meaning> {
    /// `of_form` is what a verb's form adds to its meaning.
    pub fn load(files: &[&str], of_form: fn(Class) -> Meaning) -> Self {
        let irregular = IRREGULAR.lines().filter_map(|line| line.split_once(' ')).collect();
        let (mut phrases, mut section) = (FxHashMap::default(), Meaning::empty());
        for line in files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
            if let Some(names) = section_names(line) {
                section = names.filter_map(Meaning::from_name).fold(Meaning::empty(), Meaning::union);
                continue;
            }
            for (phrase, form) in line.split(',').flat_map(|entry| expand(entry, &irregular)) {
                for (space, _) in phrase.match_indices(' ') {
                    phrases.entry(phrase[..space].to_owned()).or_insert(Meaning::empty());
                }
                phrases.entry(phrase).or_insert(Meaning::empty()).insert(section.union(of_form(form)));
            }
        }
        Self(phrases)
    }

    pub fn phrase_at(&self, tokens: &[Token]) -> Option<(usize, Meaning)> {
        let (mut key, mut longest) = (String::new(), None);
        for (at, token) in tokens.iter().enumerate() {
            key.push_str(&token.text);
            match self.0.get(&key) {
                None => break,
                Some(meaning) if meaning.is_empty() => {}
                Some(&meaning) => longest = Some((at + 1, meaning)),
            }
            key.push(' ');
        }
        longest
    }
}

pub fn section_names(line: &str) -> Option<impl Iterator<Item = &str>> {
    Some(line.strip_prefix('[')?.strip_suffix(']')?.split(' '))
}

fn expand(entry: &str, irregular: &FxHashMap<&str, &str>) -> Vec<(String, Class)> {
    let mut phrases = vec![(String::new(), Class::empty())];
    for place in entry.split_whitespace() {
        let choices: Vec<_> = place.trim_end_matches('?').split('|').flat_map(|word| forms(word, irregular)).collect();
        let mut longer = if place.ends_with('?') { phrases.clone() } else { Vec::new() };
        for (start, class) in &phrases {
            let space = if start.is_empty() { "" } else { " " };
            longer.extend(choices.iter().map(|(word, form)| (format!("{start}{space}{word}"), *class | *form)));
        }
        phrases = longer;
    }
    phrases.retain(|(phrase, _)| !phrase.is_empty());
    phrases
}

fn forms(word: &str, irregular: &FxHashMap<&str, &str>) -> Vec<(String, Class)> {
    if let Some(noun) = word.strip_suffix('~') {
        return vec![(noun.to_owned(), Class::empty()), (with_s(noun), Class::empty())];
    }
    let Some(verb) = word.strip_suffix('+') else { return vec![(word.to_owned(), Class::empty())] };
    let mut forms = vec![(verb.to_owned(), Class::BASE), (with_s(verb), Class::THIRD)];
    let root = if verb.ends_with("ee") { verb } else { verb.strip_suffix('e').unwrap_or(verb) };
    let mut endings = vec![root.to_owned()];
    // A doubled consonant cannot be told from the spelling, and a form that does not exist does no harm.
    if let [.., before, b'a' | b'e' | b'i' | b'o' | b'u', last] = verb.as_bytes()
        && !b"aeiou".contains(before)
        && !b"aeiouwxy".contains(last)
    {
        endings.push(format!("{verb}{}", char::from(*last)));
    }
    forms.extend(endings.iter().map(|root| (format!("{root}ing"), Class::ING)));
    match (irregular.get(verb), consonant_y(verb)) {
        (Some(past), _) => forms.extend(past.split(' ').map(|form| (form.to_owned(), Class::PAST))),
        (None, Some(root)) => forms.push((format!("{root}ied"), Class::PAST)),
        (None, None) => forms.extend(endings.iter().map(|root| (format!("{root}ed"), Class::PAST))),
    }
    forms
}

fn with_s(word: &str) -> String {
    match consonant_y(word) {
        Some(root) => format!("{root}ies"),
        None if ["s", "x", "ch", "sh", "go", "cho"].iter().any(|ending| word.ends_with(ending)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

fn consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|root| !root.ends_with(['a', 'e', 'o', 'u']))
}

/// A longer sentence is unchecked. It bounds the work of every pass that looks along one.
const SENTENCE_TOKENS: usize = 250;

pub fn is_readable(tokens: &[Token]) -> bool {
    tokens.len() <= SENTENCE_TOKENS && !is_foreign(tokens)
}

fn is_foreign(tokens: &[Token]) -> bool {
    let words = || tokens.iter().filter(|token| token.shape == Shape::Word);
    let count =
        |class: Class| words().filter(|word| word.text != "a" && class_of(&word.text).intersects(class)).count();
    let foreign = count(Class::FOREIGN) + words().filter(|word| word.text.starts_with(|c| c > '\u{400}')).count();
    foreign > count(classes!(DETERMINER | PREPOSITION | VERB | AND))
}

/// For a word that the lexicon lacks. "supply" and "Italy" are no adverbs.
pub fn is_adverb(word: &str) -> bool {
    let is_noun = ["fly", "pply", "eply", "mily", "mbly", "aly", "poly"].iter().any(|ending| word.ends_with(ending));
    (5..30).contains(&word.len()) && word.ends_with("ly") && !is_noun
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_names_classes_that_exist() {
        for name in FILES.iter().flat_map(|file| file.lines()).filter_map(section_names).flatten() {
            assert!(Class::from_name(name).is_some(), "{name}");
        }
    }

    #[test]
    fn verbs_come_in_every_form() {
        for (phrase, form) in [("tapering off", Class::ING), ("slipped", Class::PAST), ("shrunk", Class::PAST)] {
            assert!(class_of(phrase).contains(Class::DOWN | form), "{phrase}");
        }
    }
}
