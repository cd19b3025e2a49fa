//! What a clause says of time: a direction, a peak, the period that the data covers.

use super::clauses::{Clause, Joint};
use super::context::Sentence;
use super::cues::Cue;
use super::items::{Item, Kind, Point, When};
use crate::claims::english::{Class, classes};
use crate::claims::findings::tables::Span;
use crate::claims::query::{Manner, Scope, Tie, Timing, Told, Trend};

impl Sentence<'_> {
    pub fn trend(&self, at: usize) -> Option<(Timing, Told)> {
        let clause = &self.clauses[at];
        let is_flat = |item: &Item| {
            item.has(Class::FLAT) && !item.is_topic() && !item.is(&["level"]) && !item.text.starts_with("hover")
        };
        let multiple = |item: &Item| item.figure().is_some_and(|figure| figure.quantity.is_multiple);
        let word = clause
            .items
            .iter()
            .find(|item| item.is_move())
            .or_else(|| clause.items.iter().find(|item| is_flat(item)))?;
        let is_up = if word.is_move() { Some(word.rises()?) } else { None };
        let is_undone = self.clauses.get(at + 1).is_some_and(|next| {
            next.joint == Joint::And && (next.items.len() <= 2 && next.has_move() || next.has(Class::MAX | Class::MIN))
        });
        let is_mixed = word.has(Class::PART)
            || is_undone
            || clause.items.iter().any(|other| other.is_move() && Some(other.has(Class::UP)) != is_up);
        let is_compared = self.clauses.get(at + 1).is_some_and(|next| next.joint == Joint::Than);
        let is_rate = self.table.measures.iter().any(|measure| measure.is_change) && self.labels(at)[0].is_empty();
        let is_aside = clause.cues(Cue::SECOND_ORDER | Cue::TOP | Cue::BOTTOM | Cue::GROWTH | Cue::MOSTLY)
            && !clause.says(&["generally"]);
        let is_counted = clause
            .items
            .iter()
            .take_while(|item| !item.is_move())
            .any(|item| item.figure().is_some() && !multiple(item))
            && !clause.cues(Cue::ALL);
        if is_mixed
            || is_compared
            || is_rate
            || is_aside
            || is_counted
            || clause.is_of_some()
            || clause.is_from_extreme()
        {
            return None;
        }
        let ends: Vec<usize> = (at + 1..self.clauses.len()).take_while(|&other| self.mover(other) == at).collect();
        let end = |joint| ends.iter().copied().find(|&other| self.clauses[other].joint == joint);
        let figure = |other: usize| Some(self.clauses[other].items.iter().find_map(Item::figure)?.quantity.value);
        let stated = end(Joint::From).and_then(figure).zip(end(Joint::To).and_then(figure));
        let time = match self.near_time(at) {
            _ if stated.is_some() => Timing::Vague,
            _ if !ends.is_empty() || clause.items.iter().any(|item| item.when() == Some(When::Vague)) => return None,
            // "is rising" speaks of the latest rows.
            Timing::Unsaid if word.has(Class::ING) && clause.says(&["is", "are"]) => return None,
            Timing::Unsaid if self.is_whole_story(at) => Timing::whole(),
            Timing::At(_) if clause.items.iter().any(|item| item.is(&["from", "by"])) => return None,
            time => Some(time).filter(Timing::is_said)?,
        };
        let manner = match clause {
            _ if clause.cues(Cue::EVERY) => Manner::EveryStep,
            _ if clause.cues(Cue::STEADY) => Manner::Steady,
            _ if clause.has(Class::LARGE) => Manner::Large,
            _ if clause.has(Class::SMALL) => Manner::Small,
            _ => Manner::Plain,
        };
        Some((
            time,
            Told::Trend(Trend { is_up, manner, is_denied: clause.has(Class::NOT), each: self.each(at), stated }),
        ))
    }

    /// A move with no time is of the whole period, unless it is one of several that follow each other.
    fn is_whole_story(&self, at: usize) -> bool {
        let clause = &self.clauses[at];
        let is_sequel = |other: &Clause| other.joint == Joint::Then || other.has(Class::THEN) || other.cues(Cue::THEN);
        let has_own_subject = clause.items.iter().any(|item| !item.mentions().is_empty());
        let is_main = self.clauses[..at].iter().all(Clause::is_setting)
            || (has_own_subject && !self.times.iter().any(Timing::is_said));
        let is_event =
            clause.items.iter().any(|item| item.is_move() && item.has(Class::NOUN) && !item.has(Class::PAST))
                && !clause.has(Class::TREND)
                && !clause.cues(Cue::STEADY);
        is_main
            && !is_event
            && !self.clauses.iter().any(is_sequel)
            && !self.clauses.get(at + 1).is_some_and(|next| {
                next.joint == Joint::And && next.has_move() && self.labels(at + 1) == self.labels(at)
            })
    }

    /// "all three regions", "EMEA and APAC"
    fn each(&self, at: usize) -> Option<usize> {
        let (clause, dimensions) = (&self.clauses[at], 0..self.table.dimensions.len());
        let is_all = clause.items.iter().any(|item| item.cues(Cue::ALL));
        let open = || {
            dimensions
                .clone()
                .rev()
                .find(|&other| self.table.dimensions[other].labels.len() > 1 && self.labels(at)[other].is_empty())
        };
        dimensions
            .clone()
            .find(|&other| self.mentions(at, other).iter().filter(|mention| mention.is_whole).count() > 1)
            .or_else(|| open().filter(|_| is_all))
    }

    pub fn extreme(&self, at: usize) -> Option<(Timing, Told)> {
        let clause = &self.clauses[at];
        if let Some(pair) = clause.items.windows(2).find(|pair| {
            pair[0].cues(Cue::TOP | Cue::BOTTOM) && pair[1].is(&["day", "week", "month", "quarter", "year"])
        }) {
            let is_plain = !clause.cues(Cue::ONE_OF)
                && !clause.has_move()
                && clause.items.iter().all(|item| !matches!(item.kind, Kind::Ordinal(_)));
            let time = Some(self.near_time(at)).filter(|time| {
                is_plain
                    && matches!(time, Timing::At(_))
                    && clause.items.iter().filter(|item| item.when().is_some()).count() < 2
            })?;
            return Some((time, Told::Extreme { is_high: pair[0].cues(Cue::TOP), within: Some(Span::ALWAYS) }));
        }
        let (place, word) = clause.items.iter().enumerate().find(|&(place, _)| is_extreme(clause.items, place))?;
        let (before, after) = clause.items.split_at(place);
        let is_lesser = before.iter().any(|item| matches!(item.kind, Kind::Ordinal(2..)) || item.cues(Cue::ONE_OF));
        let is_overall = word.is_overall_extreme() && !is_lesser;
        if (is_lesser && word.text.ends_with("est"))
            || clause.has(Class::NOT)
            || after.iter().take(3).any(|item| item.is_move())
            || self.rank(at).is_some()
        {
            return None;
        }
        // In "the highest value in 2021 was 5", the year is where to look.
        let verb = after.iter().rposition(Item::is_verb).unwrap_or(0);
        let timing = |items: &[Item]| {
            items.iter().filter_map(Item::when).next_back().map(|when| self.calendar.timing(when, &[]))
        };
        let is_own = word.is_verb()
            || word.text.ends_with("ing")
            || before.iter().any(|item| item.is(&["its", "their", "a", "an"]));
        let leading = || Some(self.near_time(at)).filter(|_| is_own && self.times[at] == Timing::Unsaid);
        let time = timing(&after[verb..])
            .or_else(|| timing(before).filter(|_| is_own))
            .or_else(leading)
            .filter(|time| matches!(time, Timing::At(_)))?;
        let windows = timing(&after[..verb]).into_iter().chain(self.times[..at].iter().cloned());
        let mut windows = windows
            .filter(|window| *window != time && *window != Timing::Unsaid)
            .filter(|window| !matches!(window, Timing::At(all) if all[0].length() <= time.stretches()[0].length()));
        let within = match windows.next() {
            Some(Timing::Vague) => None,
            window => Some(window.map_or(Span::ALWAYS, |window| window.stretches()[0])).filter(|_| is_overall),
        };
        Some((time, Told::Extreme { is_high: word.has(Class::MAX), within }))
    }

    /// "The chart shows … from May to July", "The data begins in May".
    pub fn coverage(&self, at: usize) -> Option<(Scope, Told, Tie)> {
        let (clause, so_far) = (&self.clauses[at], &self.clauses[..=at]);
        let opening = so_far.iter().rposition(|clause| {
            clause
                .items
                .iter()
                .take_while(|item| item.when().is_none())
                .any(|item| item.cues(Cue::CHART) && !item.is_name)
        })?;
        let is_told = |clause: &Clause| {
            clause.has_move()
                || clause.has_figure()
                || clause.has(classes!(FLAT | MAX | MIN | CHANGE | RANGE | EVENT | COMPARATIVE))
                    && !clause.cues(Cue::SHOWS)
                || clause.says(&["fluctuations", "varied", "fluctuated", "trend"])
        };
        let is_edge = |item: &Item, class| item.has(class) && item.has(Class::VERB) && item.when().is_none();
        let has_edge = |clause: &Clause, class| clause.items.iter().any(|item| is_edge(item, class));
        let is_shown = so_far[opening..]
            .iter()
            .any(|clause| clause.cues(Cue::SHOWS) || has_edge(clause, Class::FIRST | Class::LAST));
        let dates = self
            .clauses
            .iter()
            .flat_map(|clause| clause.items)
            .filter(|item| matches!(item.when(), Some(When::Between(Point::On(_), _) | When::At(Point::On(_)))));
        let is_extended = self.clauses.iter().any(|clause| clause.cues(Cue::FORECAST))
            || self.clauses[at + 1..]
                .iter()
                .any(|later| !is_told(later) && later.when().is_some_and(|when| when != When::Vague));
        if !is_shown
            || so_far[opening..].iter().any(is_told)
            || clause.items.windows(2).any(|pair| pair[0].cues(Cue::SHOWS) && pair[1].is(&["that"]))
        {
            return None;
        }
        let spans = |point| Some(self.calendar.spans(point, &[]));
        let (start, end) = match (clause.when()?, &self.times[at]) {
            (When::Between(Point::On(_), Point::On(_)), Timing::Over(all)) if dates.count() == 1 || !is_extended => (
                Some(all.iter().map(|pair| pair.0).collect()),
                Some(all.iter().map(|pair| pair.1).collect()).filter(|_| !is_extended),
            ),
            (When::Between(Point::Then, last), _) if !is_extended => (None, spans(last)),
            (When::At(point), _) if has_edge(clause, Class::FIRST) => (spans(point), None),
            (When::At(point), _) if has_edge(clause, Class::LAST) => (None, spans(point)),
            _ => return None,
        };
        let tie = if self.table.place.is_some() { Tie::Plain } else { Tie::None };
        Some((Scope { labels: self.labels(at), time: Timing::Unsaid }, Told::Covers { start, end }, tie))
    }
}

/// "high" and "low" count only as nouns.
fn is_extreme(items: &[Item], place: usize) -> bool {
    let word = &items[place];
    let is_noun = || {
        items[..place].iter().rev().take(3).any(|before| before.has(Class::DETERMINER))
            && items.get(place + 1).is_none_or(|next| next.has(Class::PREPOSITION) || next.is_verb())
    };
    word.has(Class::MAX | Class::MIN)
        && !word.text.starts_with("as ")
        && !word.is(&["top", "largest", "smallest", "longest", "shortest", "floor", "ceiling"])
        && (!word.is(&["high", "low"]) || is_noun())
}
