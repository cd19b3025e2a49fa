//! Which figure of its series a quoted number is, by the words around it.

use super::movers::is_linked;
use super::quoted::Quoted;
use super::scope;
use crate::claims::assertion::{Figure, Way};
use crate::claims::english::numbers::{Qualifier, Quantity};
use crate::claims::english::{Class, classes};
use crate::claims::syntax::{Joint, Segment, Subject, Term, Time};

const NAMED: [(Class, Figure); 8] = [
    (Class::MEDIAN, Figure::Median),
    (Class::MEAN, Figure::Mean),
    (Class::MAX, Figure::Max),
    (Class::MIN, Figure::Min),
    (Class::SUM, Figure::Sum),
    (Class::FIRST, Figure::First),
    (Class::LAST, Figure::Last),
    (Class::REACH, Figure::Reached),
];

impl Quoted<'_> {
    pub fn figure(&self) -> Option<Figure> {
        let Self { sentence, segment, at, quantity, mover } = *self;
        let start = segment.range.start;
        if quantity.is_multiple {
            let is_of_start =
                sentence.terms.get(at + 1).is_some_and(|next| matches!(next.time(), Some(Time::SinceStart)));
            return (mover.is_some() || is_of_start).then_some(Figure::Ratio);
        }
        if mover.is_some_and(|mover| mover.at > at) {
            return mover.filter(|mover| mover.way != Some(Way::Steady)).map(|_| Figure::Change);
        }
        let is_passed = |word: &Term| {
            !word.has(classes!(FIGURE | DIRECTION | ABOVE | BELOW | STAY))
                && (word.is_article()
                    || word.is_aside()
                    || word.is_modifier()
                    || word.is_series()
                    || word.has(classes!(BE | LIGHT | FILLER | SMALL | LARGE | TREND | NOT))
                    || word.is(&["value", "=", "it"]))
        };
        let left = sentence.previous(start..at, is_passed);
        let preposition =
            left.filter(|(_, word)| word.is(&["at", "of", "to", "from", "by", "between", "with", "on", "→"]));
        let word = preposition.map_or(left, |(preposition, _)| {
            sentence.previous(start..preposition, |word| is_passed(word) || word.is(&["of", "in", "for"]))
        });
        let preposition = preposition.map_or("", |(_, word)| word.text.as_str());
        let after = sentence
            .next(at + 1..segment.asserted_end, |word| word.is_aside() && word.text != "and" || word.is_series());
        let second = after
            .filter(|(_, word)| word.is(&["to", "and", "→"]))
            .and_then(|(joint, _)| {
                sentence.next(joint + 1..segment.asserted_end, |word| {
                    word.is_modifier() || word.has(classes!(DETERMINER | MAX | MIN)) || word.text == "of"
                })
            })
            .and_then(|(_, word)| word.number());
        if sentence.any(start..at, Class::RANGE) {
            return self.end_of_range(second);
        }
        if let Some(bound) = self.bound(word.map(|(_, word)| word)) {
            return Some(bound);
        }
        let first_number = word.filter(|(_, word)| word.number().is_some());
        let follows_from =
            first_number.is_some_and(|(first, _)| sentence.terms[start..first].iter().any(|word| word.text == "from"));
        let is_moving = mover.is_some_and(|mover| mover.way != Some(Way::Steady));
        let is_going = is_moving
            || sentence.any(segment.predicate.min(at)..at, classes!(MOTION | CHANGE))
            || !sentence.any(segment.range.clone(), Class::VERB);
        let is_arrow = |(_, word): (usize, &Term)| word.text == "→";
        match preposition {
            "→" => {
                return after
                    .is_none_or(|after| !is_arrow(after))
                    .then_some(Figure::Last)
                    .filter(|_| first_number.is_some());
            }
            _ if second.is_some() && after.is_some_and(is_arrow) => return Some(Figure::First),
            "from" => return (is_moving || (is_going && second.is_some())).then_some(Figure::First),
            "to" if follows_from => return is_going.then_some(Figure::Last),
            // "10 to 20%" is one loose number.
            _ if second.is_some()
                && after.is_some_and(|(_, word)| word.text == "to")
                && !(is_moving
                    && second.is_some_and(|second| second.unit != quantity.unit && quantity.is_percent())) =>
            {
                return None;
            }
            "to" if first_number.is_some_and(|(_, first)| {
                first.number().is_some_and(|first| !first.is_percent() && !first.is_multiple || quantity.is_percent())
            }) =>
            {
                return None;
            }
            _ => {}
        }
        if let Some((place, word)) = word.filter(|(_, word)| word.has(Class::FIGURE)) {
            return self.named_figure(place, word, preposition);
        }
        let is_noun = word.is_some_and(|(_, word)| word.has(Class::NOUN));
        let is_change_named = word.is_some_and(|(_, word)| word.has(Class::CHANGE));
        match preposition {
            "to" if is_moving => Some(Figure::Last),
            "by" if is_moving && !(quantity.is_bare() && (1900.0..2100.0).contains(&quantity.value)) => {
                Some(Figure::Change)
            }
            "of" if is_moving && is_noun => Some(Figure::Change),
            "" if is_moving && word.is_some_and(|(_, word)| word.has(Class::DIRECTION)) => Some(Figure::Change),
            "" | "of"
                if quantity.has_sign
                    && (quantity.is_percent() || quantity.value > 0.0)
                    && !sentence.any(start..at, Class::BE)
                    && (word.is_none() || is_change_named) =>
            {
                Some(Figure::Change)
            }
            _ => None,
        }
    }

    fn named_figure(&self, place: usize, word: &Term, preposition: &str) -> Option<Figure> {
        let Self { sentence, segment, at, mover, .. } = *self;
        let (_, figure) = NAMED.into_iter().find(|(class, _)| word.has(*class))?;
        let is_label = !sentence.any(segment.range.clone(), Class::BE) || place < segment.predicate;
        let has_article = sentence
            .previous(segment.range.start..place, |word| word.is_modifier() || word.time().is_some())
            .is_some_and(|(_, word)| word.has(Class::DETERMINER));
        let is_moved = mover.is_some_and(|mover| mover.way != Some(Way::Steady));
        let fits = match figure {
            _ if matches!(preposition, "from" | "by" | "between") => false,
            // "was high at 80" names no figure, and "topped 80" a bound.
            Figure::Max | Figure::Min if word.is(&["high", "low", "top"]) => {
                has_article || (is_label && preposition.is_empty())
            }
            Figure::Max if word.has(Class::ABOVE) => false,
            Figure::Mean | Figure::Median | Figure::Sum => !is_moved,
            Figure::First | Figure::Last if word.has(Class::VERB) => {
                !preposition.is_empty() && preposition != "to"
                    || self.quantity.qualifier != Qualifier::Plain && !self.quantity.is_percent()
            }
            _ => true,
        };
        let is_scaled = sentence
            .next(at + 1..segment.range.end, Term::is_aside)
            .is_some_and(|(_, next)| next.has(classes!(COMPARATIVE | PARTICLE | ABOVE | BELOW)));
        let is_of_another = !segment.figure.is_empty()
            && !word.has(segment.figure)
            && (!segment.figure.intersects(classes!(MEAN | SUM)));
        (fits && !is_scaled && !is_of_another).then_some(figure)
    }

    /// The smaller number of a range is its least value, whichever comes first.
    fn end_of_range(&self, second: Option<&Quantity>) -> Option<Figure> {
        let before = &self.sentence.terms[self.segment.range.start..self.at];
        let other = second.or_else(|| before.iter().rev().find_map(Term::number))?;
        let is_loose = before.iter().any(|word| word.is(&["mostly", "mainly", "generally", "largely", "by"]));
        (!is_loose).then_some(if self.quantity.value < other.value { Figure::Min } else { Figure::Max })
    }

    fn bound(&self, word: Option<&Term>) -> Option<Figure> {
        let before = &self.sentence.terms[self.segment.range.start..self.at];
        let is_above = match (word, self.quantity.qualifier) {
            (Some(word), _) if word.has(classes!(ABOVE | BELOW)) => word.has(Class::ABOVE),
            (_, Qualifier::Over | Qualifier::Under)
                if word.is_none_or(|word| !word.has(Class::FIGURE) && word.text != "by") =>
            {
                self.quantity.qualifier == Qualifier::Over
            }
            _ => return None,
        };
        let is_loose = before
            .iter()
            .any(|word| word.is(&["mostly", "mainly", "generally", "largely", "almost", "nearly", "much", "far"]));
        let is_never = before.iter().any(|word| word.has(Class::NOT));
        let stays = before.iter().any(|word| word.has(Class::STAY) && !word.has(Class::LIGHT));
        let is_change =
            self.mover.is_some() && word.is_some_and(|word| word.has(Class::DIRECTION)) && self.quantity.is_percent();
        (is_never != stays && !is_loose && !is_change).then_some(if is_above == is_never {
            Figure::NeverAbove
        } else {
            Figure::NeverBelow
        })
    }

    /// "The average stress was 5", "On average, you got 7 hours", "It stood at 5 at the start"
    pub fn figure_said_elsewhere(&self, place: usize) -> Option<Figure> {
        let Self { sentence, segment, at, quantity, mover } = *self;
        let mut verb = sentence.terms[segment.predicate.min(at)..at].iter();
        let is_equated = verb.all(|word| {
            word.is_aside()
                || word.is_article()
                || word.is_series()
                || word.has(classes!(BE | LIGHT | FOUND | FIGURE))
                || word.is(&["at", "to", "=", "of", "for"])
                || word.number().is_some()
        });
        if mover.is_some()
            || quantity.is_multiple
            || !is_equated
            || !(segment.subject == Subject::Neutral || is_linked(sentence, segment, segment.predicate.min(at)))
        {
            return None;
        }
        let is_label = |lead: &&Segment| {
            matches!(segment.joint, Joint::Comma | Joint::Colon)
                && sentence
                    .of(lead)
                    .iter()
                    .all(|word| word.is_aside() || word.has(Class::FIGURE) && !word.has(Class::PAST))
        };
        let lead = place
            .checked_sub(1)
            .map(|lead| &sentence.segments[lead])
            .filter(is_label)
            .map_or(&[][..], |lead| sentence.of(lead));
        let is_adverb = |word: &&Term| {
            word.time().is_some()
                || word.is(&["on average", "in total", "in all", "altogether", "all told", "now", "currently"])
        };
        let said = lead.iter().chain(sentence.of(segment).iter().filter(is_adverb)).map(|word| match word.time() {
            Some(Time::Start) if scope::is_exact_end(word) => Class::FIRST,
            Some(Time::End) if scope::is_exact_end(word) => Class::LAST,
            _ => word.class & Class::FIGURE,
        });
        let said: Class = said.collect();
        let is_scaled = sentence.any(at + 1..segment.range.end, classes!(COMPARATIVE | ABOVE | BELOW));
        let class = if said.is_empty() { segment.figure } else { said };
        NAMED.into_iter().find(|(known, _)| class == *known && !is_scaled).map(|(_, figure)| figure)
    }
}
