//! From tokens to items. Labels, dates and numbers are found first, so that no phrase swallows a part of one.

use super::cues::{CUES, Cue};
use super::dates::{date_at, ordinal_at};
use super::items::{Item, Kind, Point, When};
use crate::claims::english::numbers::{Quantity, number_at, scale_of};
use crate::claims::english::tokens::{MOMENT, Shape, Token};
use crate::claims::english::units::{Unit, seconds_in};
use crate::claims::english::{Class, classes, lexicon, root};
use crate::claims::findings::tables::Table;
use crate::claims::query::Figure;

/// After these, a number says which thing is meant, and not how much of it.
const BEFORE_NAMES: [&str; 17] = [
    "per", "every", "no", "number", "aged", "age", "ages", "week", "day", "version", "phase", "step", "tier", "figure",
    "model", "chained", "constant",
];
const BEFORE_LENGTHS: [&str; 7] = ["past", "last", "next", "first", "previous", "following", "final"];
const BEFORE_YEARS: [&str; 15] =
    ["in", "since", "from", "to", "by", "until", "between", "and", "of", "for", "during", "through", "the", "its", "("];
/// They tell nothing of what a subject is.
const GRAMMAR: Class = classes!(
    DETERMINER
        | PREPOSITION
        | BE
        | ADVERB
        | AND
        | CONTRAST
        | NOT
        | PRONOUN
        | DIRECTION
        | FLAT
        | LARGE
        | SMALL
        | FIGURE
        | WHOLE
        | TREND
        | STAY
        | CHANGE
        | HEDGE
        | THEN
        | RELATIVE
        | PAST
        | COMPARATIVE
        | EVENT
        | CERTAIN
        | ADJECTIVE
        | ABOUT
        | NEARLY
        | JUST_OVER
        | OVER
        | UNDER
        | ABOVE
        | BELOW
        | SPAN
        | START
        | END
        | SINCE_START
        | MOTION
        | CHAIN
        | REASON
        | SO
        | WHEN
        | IF
        | UNREAL
        | BARELY
);

pub fn items(claim: &str, tokens: &[Token], table: &Table) -> Vec<Item> {
    let (mut items, mut at, mut words_from) = (Vec::new(), 0, 0);
    while at < tokens.len() {
        let Some((length, kind, class)) = anchor(claim, tokens, at, table) else {
            at += 1;
            continue;
        };
        add_words(&mut items, &tokens[words_from..at], table);
        items.push(item(&tokens[at..at + length], kind, class, Cue::empty()));
        at += length;
        words_from = at;
    }
    add_words(&mut items, &tokens[words_from..], table);
    items.iter_mut().take(1).for_each(|first| first.is_name = false);
    items
}

fn item(tokens: &[Token], kind: Kind, class: Class, cue: Cue) -> Item {
    let text = tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
    Item {
        text,
        span: tokens[0].span.start..tokens[tokens.len() - 1].span.end,
        class,
        cue,
        kind,
        is_name: tokens[0].is_capital,
    }
}

/// The capital that opens a sentence tells nothing, except in "US grew" and "A grew".
fn is_written_as_name(claim: &str, tokens: &[Token], at: usize) -> bool {
    let written = &claim[tokens[at].span.clone()];
    let is_verb = |next: &Token| lexicon::class_of(&next.text).intersects(classes!(VERB | BE | PAST));
    let is_marked = || match written.len() {
        1 => is_verb(&tokens[1]),
        _ => !written.contains(char::is_lowercase),
    };
    tokens[at].is_capital && (at > 0 || tokens.len() == 1 || is_marked())
}

/// The longest of a label, a date and a number. A whole label wins a tie.
fn anchor(claim: &str, tokens: &[Token], at: usize, table: &Table) -> Option<(usize, Kind, Class)> {
    let rest = &tokens[at..];
    let date = date_at(claim, rest, table).filter(|(length, _)| *length > 1 || is_date(tokens, at, table));
    let date = date.map(|(length, written)| (length, Kind::Time(When::At(Point::On(written))), Class::empty()));
    let ordinal = || ordinal_at(rest).map(|(length, place)| (length, Kind::Ordinal(place), Class::empty()));
    let other = date.or_else(|| latest(rest)).or_else(ordinal).or_else(|| number(claim, &tokens[..at], rest, table));
    let is_measure = at > 0 && table.topic.is_in_measure([&tokens[at - 1].text, &rest[0].text]);
    match table.names.at(rest, is_written_as_name(claim, tokens, at), &table.topic).filter(|_| !is_measure) {
        Some((length, mention))
            if length + usize::from(mention.is_whole) > other.as_ref().map_or(0, |other| other.0) =>
        {
            Some((length, Kind::Labels(vec![mention]), lexicon::class_of(&rest[0].text) & classes!(MEAN | SUM)))
        }
        _ => other,
    }
}

/// "past three months", "last few weeks", "recent years"
fn latest(tokens: &[Token]) -> Option<(usize, Kind, Class)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let (length, seconds, is_exact) = match (word(0), word(1)) {
        ("past" | "last", "few" | "several") => (3, seconds_in(word(2))?, false),
        ("recent", unit) if unit.ends_with('s') => (2, seconds_in(unit)?, false),
        ("past", unit) if let Some(seconds) = seconds_in(unit) => (2, seconds, true),
        ("past" | "last", _) => number_at(&tokens[1..], &|_| false)
            .and_then(|(length, said, _)| Some((length + 1, said.duration()?, true)))?,
        _ => return None,
    };
    Some((length, Kind::Time(When::Latest { seconds: seconds.min(1e12) as i64, is_exact }), Class::empty()))
}

/// A lone 2000 may as well be a count.
fn is_date(tokens: &[Token], at: usize, table: &Table) -> bool {
    let before = at.checked_sub(1).map_or("", |before| tokens[before].text.as_str());
    let next = tokens.get(at + 1).map_or("", |next| next.text.as_str());
    let is_counted = next.len() > 3 && next.ends_with('s') && table.topic.knows(next);
    let is_said = (lexicon::class_of(before).intersects(classes!(BE | ABOUT | NEARLY | REACH)) || before == "at")
        && !tokens[..at].iter().any(|word| word.text == "year");
    tokens[at].shape != Shape::Digits
        || (BEFORE_YEARS.contains(&before) && !(is_counted && ["to", "from", "of"].contains(&before)))
        || !(is_counted || is_said || Unit::known(before).is_some())
}

fn number(claim: &str, earlier: &[Token], tokens: &[Token], table: &Table) -> Option<(usize, Kind, Class)> {
    let twice =
        || (1, Quantity { value: 2.0, is_round: true, is_multiple: true, ..Quantity::default() }, Class::empty());
    let (length, quantity, form) = number_at(tokens, &|_| false).or_else(|| (tokens[0].text == "twice").then(twice))?;
    let (first, next) = (&tokens[0], tokens.get(length).map_or("", |next| next.text.as_str()));
    let before = earlier.last();
    let word_before = before.map_or("", |before| before.text.as_str());
    let digits = tokens[..length].iter().find(|token| token.shape == Shape::Digits);
    let after_digits = digits.map_or("", |digits| &claim[digits.span.end..]);
    let is_compound = after_digits.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        || (digits.is_none() && claim[first.span.end..].starts_with('-') && quantity.duration().is_some());
    let is_name = (first.is_attached
        && before.is_some_and(|before| before.shape == Shape::Word)
        && word_before != "to")
        || (is_compound && !quantity.is_multiple && !quantity.is_percent() && quantity.unit != Some(Unit::Points))
        || BEFORE_NAMES.contains(&word_before)
        || word_before == "/"
        || matches!(earlier, [.., word, joint] if BEFORE_NAMES.contains(&word.text.as_str()) && word.text != "figure" && word.text != "number" && ["of", "("].contains(&joint.text.as_str()))
        || (quantity.is_bare() && length == 1 && is_in_name(earlier, tokens, table));
    let is_length = quantity.duration().is_some_and(|seconds| seconds >= 86_400.0 * quantity.value)
        && (!table.topic.knows(&tokens[length - 1].text)
            || BEFORE_LENGTHS.contains(&word_before)
            || ["ago", "later", "earlier", "old"].contains(&next));
    let is_fraction = digits.is_none() && quantity.is_percent() && !tokens[length - 1].text.starts_with("per");
    let is_idiom =
        (length == 1 && first.text == "one") || (is_fraction && !["of", "", ",", "as", "the"].contains(&next));
    Some(match digits {
        _ if is_name => (length, Kind::Word, Class::WORD),
        _ if is_length => (length, Kind::Time(When::Vague), Class::empty()),
        _ if is_idiom => return None,
        Some(digits) => {
            let scale =
                digits.text.parse::<f64>().ok().filter(|said| *said != 0.0).map(|said| (quantity.value / said).abs());
            let scale = scale.filter(|scale| *scale > 999.0).map_or(1.0, f64::round);
            (length, Kind::Figure(Figure { quantity, scale, digits: digits.span.clone() }), form)
        }
        None => (length, Kind::Figure(spelled(quantity, &tokens[..length])), form),
    })
}

/// "Boeing 787", "Final Four", "49ers"
fn is_in_name(earlier: &[Token], tokens: &[Token], table: &Table) -> bool {
    let is_name = |before: &Token| {
        before.is_capital
            && earlier.len() > 1
            && table.names.at(&earlier[earlier.len() - 1..], true, &table.topic).is_none()
    };
    let is_joined = |before: &Token| {
        before.span.end + 1 == tokens[0].span.start && tokens[0].text.len() <= 3 && !tokens[0].text.contains('.')
    };
    earlier.last().is_some_and(|before| {
        is_name(before) && is_joined(before) && !table.topic.knows(&before.text)
            || is_name(before) && table.topic.is_titled(&tokens[0].text)
    }) || (tokens[0].is_capital && !earlier.is_empty())
        || tokens.get(1).is_some_and(|next| next.is_attached && next.shape == Shape::Word)
}

fn spelled(quantity: Quantity, tokens: &[Token]) -> Figure {
    let scale = tokens.iter().filter_map(|token| scale_of(&token.text)).find(|scale| *scale > 999.0).unwrap_or(1.0);
    let is_number = |token: &&Token| scale_of(&token.text) != Some(scale) && Unit::known(&token.text).is_none();
    let last = tokens.iter().take_while(is_number).last().unwrap_or(&tokens[0]);
    Figure { quantity, scale, digits: tokens[0].span.start..last.span.end }
}

fn add_words(items: &mut Vec<Item>, mut tokens: &[Token], table: &Table) {
    while let Some(first) = tokens.first() {
        let is_topic =
            |token: &Token| table.topic.names(&token.text) && !lexicon::class_of(&token.text).intersects(GRAMMAR);
        let free = tokens.iter().skip(1).take(6).take_while(|token| !is_topic(token)).count() + 1;
        let (cued, classed) = (CUES.phrase_at(&tokens[..free]), lexicon::phrase_at(&tokens[..free]));
        let classed = classed
            .filter(|(length, class)| *length == 1 || !class.intersects(classes!(NEUTRAL | PART | OCCASIONS | WHEN)));
        let length = cued.map(|cued| cued.0).max(classed.map(|classed| classed.0)).unwrap_or(1);
        let cue = cued.filter(|cued| cued.0 == length).map_or(Cue::empty(), |cued| cued.1);
        let class =
            classed.filter(|classed| classed.0 == length).map_or(lexicon::class_of(&first.text), |classed| classed.1);
        let (kind, class) = word(first, length, (class, cue), table);
        items.push(item(&tokens[..length], kind, class, cue));
        tokens = &tokens[length..];
    }
}

fn word(first: &Token, length: usize, (class, cue): (Class, Cue), table: &Table) -> (Kind, Class) {
    let text = first.text.as_str();
    let is_word = first.shape == Shape::Word && length == 1;
    let is_strange = cue.is_empty() && (class - Class::LIGHT - Class::PAST).is_empty();
    let class = match text {
        "~" => Class::ABOUT,
        "north" | "south" if length == 1 => Class::empty(),
        _ if is_word && class.is_empty() && text.len() > 4 && text.ends_with("ed") => Class::PAST,
        _ if is_word && class.is_empty() && lexicon::is_adverb(text) => Class::ADVERB,
        _ => class,
    };
    let is_grammar = class.intersects(classes!(DETERMINER | PREPOSITION | AND | BE | NOT | ADVERB)) || text.len() < 2;
    let is_titled_move = class.intersects(Class::DIRECTION) && !class.contains(Class::NOUN);
    let kind = match text {
        MOMENT => Kind::Time(When::Vague),
        _ if is_word && !is_grammar && !is_titled_move && table.topic.names(text) && !cue.intersects(Cue::VAGUE) => {
            return (Kind::Topic, class & classes!(PAST | BE | MAX | MIN));
        }
        _ if class.contains(Class::SINCE_START) || (class.contains(Class::WHOLE) && text != "overall") => {
            Kind::Time(When::Between(Point::Start, Point::End))
        }
        _ if class.contains(Class::START) => Kind::Time(When::At(Point::Start)),
        _ if class.contains(Class::END) || cue.contains(Cue::NOW) => Kind::Time(When::At(Point::End)),
        _ if cue.contains(Cue::THEN) && length > 1 => Kind::Time(When::Between(Point::Then, Point::End)),
        _ if cue.contains(Cue::THAT_TIME) => Kind::Time(When::At(Point::Then)),
        _ if cue.contains(Cue::PREVIOUS) => Kind::Time(When::Previous),
        _ if cue.contains(Cue::VAGUE) => Kind::Time(When::Vague),
        _ if !is_word || is_grammar => Kind::Word,
        _ if table.topic.knows(text) || table.names.has_word(&root(text)) => Kind::Known,
        _ if is_strange && class.contains(Class::PAST) => Kind::StrangeVerb,
        _ if cue.contains(Cue::THING) || (cue.is_empty() && !class.intersects(GRAMMAR)) => Kind::Foreign,
        _ => Kind::Word,
    };
    (kind, class)
}
