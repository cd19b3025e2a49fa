//! Tokens gathered into terms: phrases of the vocabulary, names and numbers.

use std::ops::Range;

use crate::claims::english::numbers::{Quantity, number_at};
use crate::claims::english::tokens::{Shape, Token};
use crate::claims::english::units::seconds_in;
use crate::claims::english::{Class, classes, lexicon};
use crate::claims::findings::{Findings, Named, SeriesId};

/// An adverb that is nearly one of these is taken for it, since any other would be passed over.
const TIMELY: [&str; 6] = ["initially", "eventually", "temporarily", "occasionally", "immediately", "originally"];

#[derive(Clone, Debug)]
pub enum Kind {
    Word,
    Mark,
    /// One, or several joined by "and".
    Series(Vec<SeriesId>),
    /// A name made into another quantity: "mobile traffic".
    Stranger,
    Number(Quantity),
    Time(Time),
    /// "per night", by the stem of its noun.
    Per(String),
    /// A pattern type of the host's own, by its key.
    Pattern(String),
}

#[derive(Clone, Debug)]
pub enum Time {
    Whole,
    /// "than at the start"
    SinceStart,
    Start,
    End,
    Length {
        seconds: f64,
        wording: Wording,
    },
    /// "all 60 readings"
    Readings(Quantity),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// "this month"
    Named,
    /// "in 16 weeks"
    Plain,
    /// "over the past 90 days", "across the four weeks"
    Recent,
    /// "the 14-day period", "six months of data"
    Extent,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub text: String,
    pub span: Range<usize>,
    pub class: Class,
    pub kind: Kind,
    pub is_attached: bool,
}

impl Term {
    pub fn has(&self, class: Class) -> bool {
        self.class.intersects(class)
    }

    pub fn is(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    pub fn series(&self) -> Option<&[SeriesId]> {
        if let Kind::Series(ids) = &self.kind { Some(ids) } else { None }
    }

    pub fn number(&self) -> Option<&Quantity> {
        if let Kind::Number(quantity) = &self.kind { Some(quantity) } else { None }
    }

    pub fn time(&self) -> Option<&Time> {
        if let Kind::Time(time) = &self.kind { Some(time) } else { None }
    }

    pub fn is_series(&self) -> bool {
        self.series().is_some()
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Stranger)
            || (matches!(self.kind, Kind::Word) && (self.class - Class::FOREIGN).is_empty())
    }

    /// Leaving it out would not change the sentence's meaning.
    pub fn is_aside(&self) -> bool {
        self.has(classes!(ADVERB | WHOLE)) || matches!(self.kind, Kind::Time(_) | Kind::Per(_))
    }

    /// An adjective or adverb of the vocabulary.
    pub fn is_modifier(&self) -> bool {
        self.has(classes!(ADJECTIVE | ADVERB | FIRM | STRENGTH | POSITIVE | NEGATIVE | SIGNIFICANT | EVIDENT))
            || self.has(classes!(CADENCE | LARGE | SMALL | BRIEF | CERTAIN)) && !self.has(classes!(VERB | NOUN))
    }

    /// What may stand before a name without changing it.
    pub fn is_article(&self) -> bool {
        self.has(classes!(DETERMINER | PLAIN))
    }

    /// The one term that stands for these.
    pub fn joining(terms: &[Self], kind: Kind, class: Class) -> Self {
        let text = terms.iter().map(|term| term.text.as_str()).collect::<Vec<_>>().join(" ");
        let span = terms.first().zip(terms.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end);
        Self { text, span, class, kind, is_attached: terms.first().is_some_and(|first| first.is_attached) }
    }
}

/// Replaces each run of terms that `find` recognises. It is given what has been kept so far, and what is left.
pub fn rewrite(terms: Vec<Term>, find: impl Fn(&[Term], &[Term]) -> Option<(usize, Kind, Class)>) -> Vec<Term> {
    let (mut kept, mut at) = (Vec::with_capacity(terms.len()), 0);
    while at < terms.len() {
        let found = find(&kept, &terms[at..]);
        let length = found.as_ref().map_or(1, |(length, ..)| *length);
        kept.push(
            found.map_or_else(
                || terms[at].clone(),
                |(_, kind, class)| Term::joining(&terms[at..at + length], kind, class),
            ),
        );
        at += length;
    }
    kept
}

pub fn read(tokens: &[Token], findings: &Findings) -> Vec<Term> {
    let (mut terms, mut rest) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        let (length, kind, class) = longest(rest, findings);
        let text = rest[..length].iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
        let span = first.span.start..rest[length - 1].span.end;
        terms.push(Term { text, span, class, kind, is_attached: first.is_attached });
        rest = &rest[length..];
    }
    terms
}

/// Of equally long readings, a name comes first, then a number, then a phrase.
fn longest(tokens: &[Token], findings: &Findings) -> (usize, Kind, Class) {
    let first = &tokens[0];
    let plain = if first.shape == Shape::Mark { Kind::Mark } else { Kind::Word };
    let (length, mut class) = phrase(tokens, findings).unwrap_or((1, Class::empty()));
    if length == 1 && lexicon::is_adverb(&first.text) && !class.intersects(classes!(CADENCE | PART | VERB | NOUN)) {
        let is_misspelled_time =
            class.is_empty() && TIMELY.iter().any(|known| strsim::osa_distance(known, &first.text) <= 2);
        class |= if is_misspelled_time { Class::PART } else { Class::ADVERB };
    }
    match first.text.as_str() {
        "~" => class |= Class::ABOUT,
        "march" if length == 1 => class = if first.is_capital { Class::PART } else { class - Class::PART },
        "may" if length == 1 && first.is_capital => class = Class::PART,
        _ => {}
    }
    let mut best = (length, plain, class);
    let number = number_at(tokens, &|key| findings.units.contains(key) && findings.names.is_no_name(key));
    if let Some((length, quantity, form)) =
        number.filter(|(length, ..)| *length > best.0 || (*length == best.0 && first.text != "zero"))
    {
        best = (length, Kind::Number(quantity), form);
    }
    // A shortened name gives way to a word that says something: "drop" is not `drop_rate`.
    let is_telling = best.2.intersects(classes!(DIRECTION | FIGURE | RELATE | EVENT | PREPOSITION | DETERMINER | BE));
    match findings.names.at(tokens) {
        Some((length, named, is_whole)) if length > best.0 || (length == best.0 && (is_whole || !is_telling)) => {
            match named {
                Named::Series(id) => (length, Kind::Series(vec![*id]), Class::empty()),
                Named::Ambiguous => (length, Kind::Stranger, Class::empty()),
                Named::Pattern(key) => (length, Kind::Pattern(key.clone()), Class::empty()),
            }
        }
        _ => best,
    }
}

/// A phrase never cuts a name short, and "the site" is not taken out of "the site traffic".
fn phrase(tokens: &[Token], findings: &Findings) -> Option<(usize, Class)> {
    let (length, class) = lexicon::phrase_at(tokens)?;
    let is_noun_phrase = length > 1 && class.intersects(classes!(NEUTRAL | PRONOUN | THE_TWO));
    let name_end = |at: usize| findings.names.at(&tokens[at..]).map_or(0, |(length, ..)| at + length);
    if let Some(cut) = (1..length).find(|&at| name_end(at) > length || (is_noun_phrase && name_end(at) == length)) {
        return lexicon::phrase_at(&tokens[..cut]);
    }
    // "higher than it began"
    if length > 1
        && lexicon::phrase_at(&tokens[length - 1..]).is_some_and(|(_, class)| class.contains(Class::SINCE_START))
    {
        return lexicon::phrase_at(&tokens[..length - 1]);
    }
    let goes_on = tokens.get(length).is_some_and(|next| {
        next.text == "of"
            || next.text == "'s"
            || name_end(length) > 0
            || lexicon::class_of(&next.text) == Class::SPAN
            || seconds_in(&next.text).is_some()
            || (tokens[length - 1].text == "two" && lexicon::class_of(&next.text).intersects(Class::EVENT))
    });
    let ends_in_adjective = lexicon::class_of(&tokens[length - 1].text).contains(Class::SPAN_ADJECTIVE);
    if goes_on && (is_noun_phrase || (length > 1 && ends_in_adjective && class.contains(Class::ADVERB))) {
        return lexicon::phrase_at(&tokens[..1]);
    }
    Some((length, class))
}
