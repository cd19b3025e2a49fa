//! Numbers with the words that belong to them, and "at a steady pace" as one adverb.

use super::terms::{Kind, Term, rewrite};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::{Class, classes, stem};

const QUALIFIERS: [(Class, Qualifier); 5] = [
    (Class::ABOUT, Qualifier::About),
    (Class::NEARLY, Qualifier::Nearly),
    (Class::JUST_OVER, Qualifier::JustOver),
    (Class::OVER, Qualifier::Over),
    (Class::UNDER, Qualifier::Under),
];

pub fn fold(terms: Vec<Term>) -> Vec<Term> {
    rewrite(terms, |_, rest| quantity(rest).or_else(|| manner(rest)))
}

fn quantity(terms: &[Term]) -> Option<(usize, Kind, Class)> {
    let qualifier = QUALIFIERS.into_iter().find(|(class, _)| terms[0].has(*class)).map(|(_, qualifier)| qualifier);
    let mut length = usize::from(qualifier.is_some());
    // "nearly cut in half", "almost a 20% rise"
    length += usize::from(length == 1 && terms.get(1)?.is(&["a", "an"]));
    let number = terms.get(length)?;
    let mut quantity = Quantity { qualifier: qualifier.unwrap_or_default(), ..number.number()?.clone() };
    length += 1;
    match &terms[length..] {
        [scale, top, ..] if scale.is(&["out of", "/"]) && top.number().is_some() => length += 2,
        [loose, ..] if loose.is(&["or so"]) => (length, quantity.qualifier) = (length + 1, Qualifier::About),
        [times, next, ..] if times.is(&["times"]) && (next.time().is_some() || next.has(Class::COMPARATIVE)) => {
            (length, quantity.is_multiple) = (length + 1, true);
        }
        rest if quantity.is_bare() => {
            let is_noun = |term: &&Term| {
                matches!(term.kind, Kind::Word)
                    && (term.is_unknown()
                        || (term.has(Class::THIRD) && !term.has(classes!(DIRECTION | EVENT | CYCLE | FIGURE | BE))))
            };
            let nouns = rest.iter().take(2).take_while(is_noun).count();
            quantity.noun = rest[..nouns].last().map(|noun| stem(&noun.text).into_owned());
            length += nouns;
        }
        _ => {}
    }
    Some((length, Kind::Number(quantity), number.class))
}

fn manner(terms: &[Term]) -> Option<(usize, Kind, Class)> {
    let [preposition, article, rest @ ..] = terms else { return None };
    if !preposition.is(&["at", "in", "by", "to"]) || !(article.is(&["a", "an", "some"]) || article.is_modifier()) {
        return None;
    }
    let noun = rest.iter().take(4).position(|term| term.has(Class::MANNER))?;
    let words = &terms[1..noun + 2];
    let size: Class = words.iter().map(|word| word.class & classes!(LARGE | SMALL | STRENGTH)).collect();
    let is_plain = words.iter().all(|word| matches!(word.kind, Kind::Word) && !word.has(classes!(PART | COMPARATIVE)));
    (is_plain && rest.get(noun + 1).is_none_or(|next| next.text != "of")).then_some((
        noun + 3,
        Kind::Word,
        Class::ADVERB | size,
    ))
}
