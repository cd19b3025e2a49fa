//! The words that name a cycle or an event.

use std::ops::Range;

use crate::claims::english::numbers::Quantity;
use crate::claims::english::{Class, calendar, classes};
use crate::claims::findings::Types;
use crate::claims::syntax::{Kind, Parsed, Segment, Term};

/// The words that name a pattern.
pub struct Named {
    pub words: Range<usize>,
    pub types: Types,
    pub is_implied: bool,
}

pub fn named_at(sentence: &Parsed, segment: &Segment, at: usize) -> Option<Named> {
    let (term, Range { start, end }) = (&sentence.terms[at], segment.asserted());
    let named = |words: Range<usize>, types| Some(Named { words, types, is_implied: false });
    if let Kind::Pattern(key) = &term.kind {
        return named(at..at + 1, Types::Own(key.clone()));
    }
    let is_word = matches!(term.kind, Kind::Word);
    let lead = sentence
        .previous(start..at, |word| word.is_modifier() || word.has(Class::CYCLIC))
        .map_or(start, |(lead, _)| lead + 1);
    let cadence_before: Class = sentence.terms[lead..at].iter().map(|word| word.class & Class::CADENCE).collect();
    let every: Class = sentence.terms[start..end]
        .iter()
        .filter(|word| matches!(word.kind, Kind::Per(_)))
        .map(|word| word.class)
        .collect();
    let head = sentence.next(at + 1..end, |word| {
        !word.has(classes!(CYCLE | EVENT | CYCLIC))
            && (word.is_modifier() || word.is_unknown() && word.text.ends_with("ing"))
            || word.is_series()
            || word.has(Class::CYCLE) && word.has(Class::ING)
    });
    let noun = head.filter(|(_, word)| word.has(Class::CYCLE) && word.has(Class::NOUN) || word.has(Class::CYCLIC));
    if term.has(Class::CADENCE)
        && is_word
        && let Some((noun, _)) = noun
    {
        return named(at..noun + 1, Types::BuiltIn(term.class & Class::CADENCE))
            .filter(|_| !term.has(Class::CYCLIC) || cadence_before.is_empty());
    }
    if term.has(Class::CYCLIC) && cadence_before.is_empty() {
        // "seasonal demand" and "periodic reviews" name something else.
        let is_attributive = sentence.terms[..end].get(at + 1).is_some_and(|next| {
            next.is_unknown()
                && !next.is(&[
                    "variation",
                    "variations",
                    "fluctuation",
                    "fluctuations",
                    "behaviour",
                    "behavior",
                    "nature",
                    "shape",
                    "structure",
                ])
                || next.is_series()
                || next.has(Class::EVENT)
        });
        let types = [term.class & Class::CADENCE, every, Class::CADENCE].into_iter().find(|types| !types.is_empty())?;
        return named(at..noun.map_or(at, |(noun, _)| noun) + 1, Types::BuiltIn(types)).filter(|_| !is_attributive);
    }
    if term.has(Class::CYCLE) && cadence_before.is_empty() {
        let adverb = sentence.terms[..end]
            .get(at + 1)
            .filter(|_| term.has(Class::VERB))
            .map_or(Class::empty(), |next| next.class & Class::CADENCE);
        let is_any = term.has(Class::PATTERN)
            && sentence.terms[lead..at].iter().all(|word| word.has(classes!(PLAIN | FIRM | EVIDENT)))
            && sentence.any(start..at, Class::NOT);
        return match every | adverb {
            _ if is_any => named(at..at + 1, Types::Any),
            types if !types.is_empty() => named(at..at + 1, Types::BuiltIn(types)),
            _ => named(at..at + 1, Types::BuiltIn(Class::CADENCE)).filter(|_| {
                term.is(&["cycle", "cycles", "rhythm"])
                    && sentence.terms[start..at]
                        .last()
                        .is_some_and(|word| !word.is_unknown() && !word.is_series() && !word.has(Class::DEFINITE))
            }),
        };
    }
    let before =
        sentence.previous(start..at, |word| word.is_modifier() || word.has(Class::OTHER)).map(|(_, word)| word);
    let is_noun = term.has(Class::NOUN)
        && before.is_none_or(|word| {
            word.has(classes!(DETERMINER | NOT | LIGHT | PREPOSITION | EXCEPT | BE | EVENT))
                || word.number().is_some()
                || word.is(&["single", "several", "few", "many", "multiple"])
        });
    let is_brief =
        term.has(Class::NOUN) && is_noun && sentence.terms[lead..at].iter().any(|word| word.has(Class::BRIEF));
    let types = match term.class & Class::EVENT {
        // "a slight dip" and "a 5% dip" only mean down.
        Class::DIP
            if !is_noun
                || sentence.terms[lead..at].iter().any(|word| word.has(Class::SMALL))
                || sentence.terms[start..end].iter().any(|word| {
                    word.has(Class::WHOLE)
                        || word.number().is_some_and(Quantity::is_percent)
                            && !is_brief
                            && !sentence.any(start..end, Class::CONFIDENCE)
                }) =>
        {
            return None;
        }
        types if !types.is_empty() => types,
        // "A sudden drop" may be a dip or a shift, and "a brief drop" only the first.
        _ if is_brief && term.has(classes!(UP | DOWN)) => {
            let is_lasting =
                sentence.terms[lead..at].iter().all(|word| !word.has(Class::BRIEF) || word.is(&["sudden", "abrupt"]));
            (if term.has(Class::UP) { Class::SPIKE } else { Class::DIP })
                | if is_lasting { Class::SHIFT } else { Class::empty() }
        }
        _ => return None,
    };
    // What comes back every week is a cycle as much as an event.
    let recurs = sentence.terms[start..end].iter().map(|word| {
        calendar::recurrence(&word.text, sentence.terms[start..end].iter().any(|word| word.is(&["every", "each"])))
    });
    let regular = cadence_before | every | recurs.collect();
    let is_regular = sentence.terms[lead..at].iter().any(|word| word.has(Class::CYCLIC));
    let is_implied = types == Class::DIP
        && (!regular.is_empty()
            || sentence.terms[start..end]
                .iter()
                .any(|word| word.is(&["weekend", "overnight", "midweek", "winter", "summer"])));
    Some(Named {
        words: at..at + 1,
        types: Types::BuiltIn(types | regular | if is_regular { Class::CADENCE } else { Class::empty() }),
        is_implied,
    })
}

/// "peaks every Monday" names a cycle, and "is highest on Mondays" only its peak.
pub fn peak_alone(sentence: &Parsed, segment: &Segment) -> Option<Named> {
    let terms = &sentence.terms[segment.asserted()];
    let (at, word) = sentence.next(segment.asserted(), |word| !is_peak_word(word))?;
    let is_every = terms
        .iter()
        .any(|word| word.is(&["every", "each"]) || matches!(word.kind, Kind::Per(_)) && word.has(Class::CADENCE));
    let is_habit = is_every || word.has(Class::THIRD) || terms.iter().any(|word| word.is(&["is", "are"]));
    let cadence: Class = terms.iter().map(|word| calendar::recurrence(&word.text, is_habit)).collect();
    let is_implied = !is_every || !word.has(Class::VERB);
    (cadence.bits().count_ones() == 1).then_some(Named {
        words: at..at + 1,
        types: Types::BuiltIn(cadence),
        is_implied,
    })
}

pub fn is_peak_word(word: &Term) -> bool {
    word.has(Class::MAX) || word.is(&["busiest", "heaviest", "strongest", "biggest", "greatest"])
}
