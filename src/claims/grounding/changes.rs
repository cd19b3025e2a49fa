//! Whether a figure is a change, and between which times.

use super::clauses::Joint;
use super::context::Sentence;
use super::items::{Item, Point, When};
use crate::claims::english::{Class, classes};
use crate::claims::findings::tables::{DAY, Span};
use crate::claims::query::{Figure, Timing};

impl Sentence<'_> {
    pub fn is_change(&self, at: usize, place: usize, figure: &Figure) -> bool {
        let clause = &self.clauses[at];
        let is_passed = |word: &&Item| {
            word.has(classes!(ABOUT | NEARLY | JUST_OVER | OVER | UNDER | ADVERB | LARGE | SMALL | DETERMINER))
                && !word.is_move()
        };
        let mut before = clause.items[..place].iter().rev().filter(|word| !is_passed(word));
        let is_move = |word: &Item| word.is_move() || word.has(Class::CHANGE | Class::BETTER | Class::WORSE);
        let is_after_move = match before.next() {
            Some(word) if word.is(&["by"]) => clause.items.iter().any(is_move) || place < 3,
            Some(word) if word.is(&["of"]) || word.has(Class::BE) => {
                before.take(3).any(|word| is_move(word) && word.has(Class::NOUN | Class::CHANGE))
            }
            Some(word) => {
                is_move(word)
                    && (figure.quantity.is_percent() || !word.is(&["raised", "lifted", "cut", "lost", "shed"]))
                    || (word.when().is_some() && figure.quantity.is_percent() && clause.has_move())
            }
            None => false,
        };
        let is_before_move =
            clause.items[place + 1..].iter().take(2).take_while(|word| !word.has(Class::PREPOSITION | Class::BE)).any(
                |word| {
                    is_move(word) && word.has(Class::NOUN) || word.has(Class::COMPARATIVE) && word.has(Class::PARTICLE)
                },
            );
        let is_end = matches!(clause.joint, Joint::From | Joint::To);
        figure.quantity.is_multiple
            || figure.quantity.has_sign && (figure.quantity.is_percent() || figure.quantity.value > 0.0) && at > 0
            || !is_end && (is_after_move || is_before_move)
    }

    /// The times of "from 5 in May to 6 in June" are those of the change too.
    pub fn stretch_of_change(&self, at: usize) -> Timing {
        let own = self.near_time(at);
        let end = |joint| {
            let mut ends = (0..self.clauses.len()).filter(|&other| self.clauses[other].joint == joint);
            ends.find_map(|other| if let Timing::At(all) = self.time(other) { all.first().copied() } else { None })
        };
        let baseline =
            self.clauses.get(at + 1).filter(|next| next.joint == Joint::Than).map(|_| self.times[at + 1].clone());
        // "up 5% on May" has a baseline, and "fell 5% on May 8" has none.
        let items = self.clauses[at].items;
        let is_baseline = |pair: &&[Item]| match pair[1].when() {
            Some(When::At(Point::On(day))) if pair[0].is(&["on"]) => {
                day.in_year(2000).is_some_and(|day| day.length() > DAY)
            }
            when => pair[0].is(&["from", "on", "over"]) && matches!(when, Some(When::At(_))),
        };
        let since =
            items.windows(2).skip_while(|pair| pair[0].figure().is_none()).find(is_baseline).map(|pair| &pair[1]);
        let timing = |item: &Item| Some(self.calendar.timing(item.when()?, &self.memory.then));
        let (own, baseline) = match since {
            Some(since) => (
                items.iter().filter(|item| item.span != since.span).find_map(timing).unwrap_or_default(),
                timing(since),
            ),
            None if self.clauses[at].when() == Some(When::Previous) => (Timing::Unsaid, Some(Timing::Vague)),
            None => (own, baseline),
        };
        let before = (0..at).rev().map(|other| &self.times[other]).find(|time| time.is_said());
        let now = |time: Option<&Timing>| {
            time.map_or(Span::LAST, |time| if let Timing::At(all) = time { all[0] } else { Span::LAST })
        };
        match (&own, baseline, end(Joint::From)) {
            (Timing::Over(_), ..) => own,
            _ if self.clauses[at].is_from_extreme() => Timing::Vague,
            (_, Some(Timing::At(all)), _) => {
                Timing::Over(vec![(all[0], now(Some(&own).filter(|own| own.is_said()).or(before)))])
            }
            (_, Some(_), _) if !own.is_said() => before.cloned().unwrap_or(Timing::Vague),
            (_, _, Some(first)) => Timing::Over(vec![(first, end(Joint::To).unwrap_or(now(before)))]),
            (Timing::Unsaid, ..) if self.starts_with_pronoun() && self.clauses[0].says(&["this", "that"]) => {
                Timing::Vague
            }
            (Timing::Unsaid, ..) if self.clauses[at].joint == Joint::Comma => before.cloned().unwrap_or_default(),
            (Timing::Unsaid, ..) if self.clauses[at].joint != Joint::Start && before.is_some() => Timing::Vague,
            (Timing::Unsaid, ..) => end(Joint::To).map_or(own, |last| Timing::At(vec![last])),
            _ => own,
        }
    }
}
