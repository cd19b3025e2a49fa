//! Items that belong together become one: "about 5", "from May to July", "Acme, Globex and Hooli".

use super::cues::Cue;
use super::items::{Item, Kind, Point, When};
use crate::claims::english::numbers::Qualifier;
use crate::claims::english::{Class, classes};

const QUALIFIERS: [(Class, Qualifier); 5] = [
    (Class::ABOUT, Qualifier::About),
    (Class::NEARLY, Qualifier::Nearly),
    (Class::JUST_OVER, Qualifier::JustOver),
    (classes!(OVER | ABOVE), Qualifier::Over),
    (classes!(UNDER | BELOW), Qualifier::Under),
];

pub fn fold(items: Vec<Item>) -> Vec<Item> {
    let mut kept: Vec<Item> = Vec::with_capacity(items.len());
    let mut rest = &items[..];
    while let Some(first) = rest.first() {
        let (length, kind) = stretch(rest).or_else(|| list(rest)).unwrap_or((1, first.kind.clone()));
        let mut item = Item { kind, span: first.span.start..rest[length - 1].span.end, ..first.clone() };
        if length > 1 {
            (item.class, item.cue) = (Class::empty(), Cue::empty());
        }
        rest = &rest[length..];
        qualify(&mut item, &kept, rest);
        kept.push(item);
    }
    kept
}

fn point(item: &Item) -> Option<Point> {
    if let Some(When::At(point)) = item.when() { Some(point) } else { None }
}

fn stretch(items: &[Item]) -> Option<(usize, Kind)> {
    let lead = usize::from(items[0].is(&["from", "between"]));
    let is_ending = |item: &Item| {
        item.is(&["to", "through", "until", "till", "—", "→", "up until"])
            || (item.is(&["and"]) && items[0].is(&["between"]))
    };
    let (length, when) = match (&items[lead..], items[0].text.as_str()) {
        ([first, comma, word, last, ..], _)
            if comma.is(&[","]) && is_ending(word) && point(first).and(point(last)).is_some() =>
        {
            (lead + 4, When::Between(point(first)?, point(last)?))
        }
        ([first, word, last, ..], _) if is_ending(word) && point(first).and(point(last)).is_some() => {
            (lead + 3, When::Between(point(first)?, point(last)?))
        }
        ([first, word, ..], _) if word.cues(Cue::ONWARDS) => (lead + 2, When::Between(point(first)?, Point::End)),
        ([_, own, first, ..], "since") if own.has(Class::DETERMINER) && point(first).is_some() => {
            (3, When::Between(point(first)?, Point::End))
        }
        ([_, first, ..], "since" | "after" | "ever since") => (2, When::Between(point(first)?, Point::End)),
        ([_, last, ..], "until" | "till" | "through" | "up until") => (2, When::Between(Point::Then, point(last)?)),
        ([_, last, ..], "before" | "prior to") => point(last).map(|_| (2, When::Vague))?,
        // "the start of the pandemic" is that of the data, and "the end of the month" is not its end.
        ([edge, of, the, noun, ..], _) if lead == 0 && edge.when().is_some() && of.is(&["of"]) && the.is(&["the"]) => {
            let is_part = noun.is(&["day", "week", "month", "quarter", "year"]) || noun.when().is_some();
            (4, if is_part { When::Vague } else { edge.when()? })
        }
        _ => return None,
    };
    Some((length, Kind::Time(when)))
}

fn list(items: &[Item]) -> Option<(usize, Kind)> {
    let dimension = |item: &Item| Some(item.mentions().first()?.labels[0].dimension);
    let (own, mut mentions) = (dimension(&items[0])?, items[0].mentions().to_vec());
    let (mut at, mut closed) = (1, None);
    while closed.is_none() {
        let gap = items[at..].iter().take_while(|item| item.is(&[",", "and", "the"])).count();
        let next = items.get(at + gap).filter(|next| gap > 0 && dimension(next) == Some(own))?;
        mentions.extend_from_slice(next.mentions());
        closed = items[at..at + gap].iter().any(|item| item.is(&["and"])).then_some(at + gap + 1);
        at += gap + 1;
    }
    // In "5 in Ohio and Utah had 6" they are no list.
    let starts_clause = items[at..].iter().take(2).any(|item| item.figure().is_some())
        && !items.iter().any(|item| item.is(&["respectively"]));
    (!starts_clause || items[at].is_verb()).then_some((at, Kind::Labels(mentions)))
}

/// A figure takes the qualifier before it and, in "from 3 to 5 million", the unit of the next.
fn qualify(item: &mut Item, before: &[Item], after: &[Item]) {
    let Kind::Figure(figure) = &mut item.kind else { return };
    let word = before.iter().rev().find(|word| !word.is(&["a", "an", "the"]));
    let qualifier =
        word.and_then(|word| QUALIFIERS.into_iter().find(|(class, _)| word.has(*class) && !word.is(&["top"])));
    figure.quantity.qualifier = match before {
        [.., up, to] if up.is(&["up"]) && to.is(&["to"]) && !before.iter().any(|word| word.has(Class::MOTION)) => {
            Qualifier::Under
        }
        _ if after.first().is_some_and(|next| next.is(&["+", "plus"])) => Qualifier::Over,
        _ => qualifier.map(|(_, qualifier)| qualifier).unwrap_or_default(),
    };
    if let [times, next, ..] = after
        && times.is(&["times"])
        && (next.has(classes!(COMPARATIVE | DETERMINER)) || next.is(&["as"]) || !next.mentions().is_empty())
    {
        figure.quantity.is_multiple = true;
    }
    let listed = || after.iter().take_while(|item| item.is(&["and", "to", ",", "or"]) || item.figure().is_some());
    let is_bare = figure.scale == 1.0 && figure.quantity.is_bare();
    let is_list = listed().any(|item| item.is(&["and", "to", "or"]));
    if let Some(next) = listed().filter_map(Item::figure).last().filter(|_| is_bare && is_list) {
        // In "from 900 to 1.2K" the first is nearer to the second as it stands.
        let is_nearer_scaled = figure.quantity.value.abs() * next.scale.sqrt() < next.quantity.value.abs();
        let scale = if figure.quantity.value < 1000.0 && is_nearer_scaled { next.scale } else { 1.0 };
        (figure.scale, figure.quantity.unit) = (scale, next.quantity.unit.clone());
        figure.quantity.value *= scale;
        figure.quantity.step *= scale;
    }
}
