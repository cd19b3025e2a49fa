//! Ranks and comparisons.

use super::clauses::{Clause, Joint};
use super::context::Sentence;
use super::cues::Cue;
use super::items::{Item, Kind};
use crate::claims::english::{Class, classes};
use crate::claims::findings::tables::Span;
use crate::claims::query::{Comparison, Rank, Scope, Timing, Yardstick};

const SUPERLATIVE: Cue = Cue::TOP.union(Cue::BOTTOM).union(Cue::EITHER).union(Cue::COMMON);

impl Sentence<'_> {
    pub fn rank(&self, at: usize) -> Option<Rank> {
        let (clause, items) = (&self.clauses[at], self.clauses[at].items);
        let has_rivals = |&dimension: &usize| self.table.dimensions[dimension].labels.len() > 1;
        let is_named = |dimension: &usize| self.mentions(at, *dimension).iter().any(|mention| mention.is_whole);
        let dimensions = || (0..self.table.dimensions.len()).rev().filter(has_rivals);
        if clause.cues(Cue::FOLLOWED) {
            let leader = (0..at).rev().take(3).find_map(|other| Some((other, self.rank(other)?)))?;
            let place = leader.1.place + self.labels(leader.0)[leader.1.dimension].len();
            return Some(Rank { place, ..leader.1 }).filter(|rank| is_named(&rank.dimension));
        }
        let word = items.iter().position(|item| item.cues(SUPERLATIVE) && item.mentions().is_empty());
        let ordinal = (0..items.len()).find_map(|place| placed(items, place));
        let (place, word) = match (ordinal, word) {
            (Some(place), word) => (place, word),
            (None, Some(word)) if is_across_labels(items, word) => (1, Some(word)),
            _ => return None,
        };
        let is_loose = clause.cues(Cue::ONE_OF)
            || clause.is_of_some()
            || clause.has(Class::NOT)
            || clause.says(&["since", "ever", "after", "among"]);
        let is_apposed = |dimension: &usize| {
            matches!(clause.joint, Joint::Comma | Joint::And | Joint::Contrast)
                && self.labels(at)[*dimension].len() == 1
                && *dimension > 0
                && self.own_labels(at, *dimension).is_empty()
        };
        // In "second in revenue", the column is the yardstick.
        let is_yardstick = items.windows(2).any(|pair| pair[0].is(&["in", "by", "on", "for"]) && pair[1].is_column())
            || word.is_some_and(|word| {
                items.get(word + 1).is_some_and(Item::is_column) && !items[..word].iter().any(Item::is_column)
            });
        let dimension = dimensions()
            .filter(|at| *at > 0 || !is_yardstick)
            .find(is_named)
            .or_else(|| dimensions().find(is_apposed))
            .filter(|_| !is_loose)?;
        let word = word.map(|word| &items[word]);
        let fall = items.iter().find(|item| item.is_move()).map(|item| item.has(Class::DOWN));
        let is_bettered = items.iter().any(|item| item.has(Class::BETTER | Class::WORSE) && item.rises().is_none());
        let by = match word {
            _ if (fall.is_some() || is_bettered) && !self.table.measures.iter().any(|measure| measure.is_change) => {
                Yardstick::Growth
            }
            Some(word) if word.cues(Cue::COMMON) || word.is(&["most", "fewest"]) && self.counts_rows(clause) => {
                Yardstick::Frequency
            }
            _ => Yardstick::Value,
        };
        let is_from_top = match word {
            Some(word)
                if word.cues(Cue::EITHER)
                    || is_bettered
                    || clause.has(Class::BARELY)
                    || (word.cues(Cue::GROWTH) && by != Yardstick::Growth) =>
            {
                None
            }
            Some(word) => Some(word.cues(Cue::BOTTOM) == (fall == Some(true))),
            // A list may be in rising order.
            None => self.table.extent.map(|_| true),
        };
        Some(Rank { dimension, place, is_from_top, by, is_always: clause.cues(Cue::EVERY) })
    }

    /// "more tickets", where each row is one, and no figure column is named.
    fn counts_rows(&self, clause: &Clause) -> bool {
        let is_row = |item: &Item| {
            item.text.ends_with('s') && (1..self.table.dimensions.len()).any(|at| self.is_name_of(at, item))
        };
        clause.items.iter().any(is_row) && !clause.items.iter().any(|item| item.is_topic() || item.is_column())
    }

    /// If one side of a comparison names no column, infers it from the other side. False if that is not possible.
    pub fn align(&self, own: &mut Scope, other: &Scope, than: usize) -> bool {
        let &[column] = &other.labels[0][..] else { return true };
        if !own.labels[0].is_empty() || self.table.measures.len() < 2 {
            return true;
        }
        let is_same_row =
            own.labels[1..] == other.labels[1..] && self.times.get(than).is_none_or(|time| !time.is_said());
        own.labels[0].extend(if is_same_row { self.table.counterpart(column) } else { Some(column) });
        !own.labels[0].is_empty()
    }

    /// What the clause after "than" speaks of.
    pub fn compared(&self, at: usize) -> Scope {
        let own = Some(self.times[at].clone()).filter(|time| *time != Timing::Unsaid);
        let is_other_label =
            (0..self.table.dimensions.len()).any(|dimension| !self.own_labels(at, dimension).is_empty());
        let time = own.unwrap_or_else(|| if is_other_label { self.time(at - 1) } else { Timing::Vague });
        Scope { labels: self.labels(at), time }
    }

    /// The clause is the one after "than", and the scope that of the one before.
    pub fn comparison(&self, at: usize) -> Option<(Scope, Comparison)> {
        let (left, right) = (&self.clauses[at.checked_sub(1)?], &self.clauses[at]);
        let verb = right.items.iter().take(3).find(|item| item.cues(Cue::BEAT | Cue::TRAIL));
        let is_comparative = |item: &&Item| {
            item.has(Class::COMPARATIVE) && (item.has(Class::UP | Class::DOWN) || item.cues(Cue::GROWTH))
        };
        let word = verb.or_else(|| left.items.iter().chain(&right.items[..1]).rfind(is_comparative));
        let word = word.or(right.items.first().filter(|than| than.has(classes!(OVER | UNDER | ABOVE | BELOW))))?;
        if right.joint != Joint::Than
            || (right.cues(Cue::AGAINST) && !word.has(Class::PARTICLE))
            || left.has(Class::NOT)
        {
            return None;
        }
        let is_more = word.cues(Cue::BEAT)
            || word.is(&["faster", "quicker"])
            || (!word.cues(Cue::TRAIL) && word.has(classes!(UP | OVER | ABOVE)));
        let fall = left
            .items
            .iter()
            .find(|item| item.is_move() && item.has(Class::VERB | Class::NOUN))
            .map(|item| item.has(Class::DOWN));
        let by = if word.cues(Cue::GROWTH) || fall.is_some() && verb.is_none() {
            Yardstick::Growth
        } else if word.is(&["more", "fewer"]) && self.counts_rows(left) {
            Yardstick::Frequency
        } else {
            Yardstick::Value
        };
        let (mut own, other) = (Scope { labels: self.labels(at - 1), time: self.time(at - 1) }, self.compared(at));
        let is_bettered = left.items.iter().any(|item| item.is_move() && item.rises().is_none());
        let subject = left.items.iter().take_while(|item| !item.is_verb());
        let is_of_some = right.is_of_some()
            || subject.take(4).any(|item| {
                item.figure().is_some() && left.joint == Joint::Start
                    || item.is(&["some", "several", "many", "few", "one"])
            });
        if is_bettered || is_of_some || !self.align(&mut own, &other, at) {
            return None;
        }
        match (own.labels == other.labels, &own.time) {
            (true, Timing::Unsaid) => own.time = Timing::At(vec![Span::LAST]),
            (false, Timing::Unsaid) => own.time = other.time.clone(),
            _ => {}
        }
        let is_always = [left, right].iter().any(|clause: &&Clause| clause.cues(Cue::ALWAYS | Cue::EVERY));
        let is_more = is_more != (by == Yardstick::Growth && fall == Some(true));
        let is_named = own.labels == other.labels || own.labels.iter().any(|labels| !labels.is_empty());
        let is_clear = is_named && own != other && other.time != Timing::Vague && own.time != Timing::Vague;
        is_clear.then_some((own, Comparison { other, is_more, by, is_new: word.cues(Cue::NEW), is_always }))
    }
}

/// "comes second", "third place", "the second largest"
fn placed(items: &[Item], at: usize) -> Option<usize> {
    let Kind::Ordinal(place) = items[at].kind else { return None };
    let next = items.get(at + 1);
    let is_after_verb = items[..at].last().is_some_and(|verb| verb.cues(Cue::PLACING))
        && next.is_none_or(|next| next.has(Class::PREPOSITION | Class::ADVERB));
    (is_after_verb || next.is_some_and(|next| next.cues(SUPERLATIVE | Cue::PLACE))).then_some(place)
}

/// "had the highest sales" ranks labels, and "was highest in June" or "its highest" ranks times.
fn is_across_labels(items: &[Item], at: usize) -> bool {
    let (word, before, next) = (&items[at], items[..at].last(), items.get(at + 1));
    let is_own =
        before.is_some_and(|before| before.is(&["its", "their", "'s", "at", "a"])) || word.text.starts_with("at ");
    let is_of_time = word.has(Class::MAX | Class::MIN)
        && items[at..].iter().any(|item| item.when().is_some())
        && (before.is_some_and(Item::is_verb) || !items[..at].iter().any(|item| !item.mentions().is_empty()));
    let is_idiom = next.is_some_and(|next| {
        next.figure().is_some() && !word.is_verb() || next.is(&["to"]) || (next.is(&["of"]) && word.is(&["most"]))
    }) || (word.is(&["most"]) && !before.is_some_and(|the| the.is(&["the"]) || the.is_verb()))
        || (word.is(&["topped", "tops"]) && next.is_some_and(|next| next.figure().is_some()));
    let is_of_time = is_of_time || next.is_some_and(|next| next.is(&["day", "week", "month", "quarter", "year"]));
    !is_own && !is_of_time && !is_idiom
}
