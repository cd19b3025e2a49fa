//! The time and the labels of each clause: its own, or those of the clauses around it.

use super::clauses::{Clause, Joint};
use super::cues::Cue;
use super::items::{Item, Point, When};
use super::timing::Calendar;
use crate::claims::english::Class;
use crate::claims::findings::tables::{Mention, Span, Table};
use crate::claims::query::{Scope, Selection, Tie, Timing};

/// What the text so far leaves for the next sentence.
#[derive(Clone, Default)]
pub struct Memory {
    pub years: Option<std::ops::RangeInclusive<i16>>,
    pub then: Vec<Span>,
    pub labels: Selection,
    pub tie: Tie,
    /// The text has turned to other things, so that a doubtful subject is likely one of them.
    pub has_strayed: bool,
    /// What the heading above names.
    pub heading: Option<Scope>,
}

pub struct Sentence<'s> {
    pub table: &'s Table,
    pub clauses: Vec<Clause<'s>>,
    pub calendar: Calendar<'s>,
    pub memory: &'s Memory,
    /// For each clause, the time that it names itself.
    pub times: Vec<Timing>,
    /// The last time that it names.
    pub then: Vec<Span>,
}

impl<'s> Sentence<'s> {
    pub fn new(items: &'s [Item], table: &'s Table, memory: &'s Memory) -> Self {
        let points = items.iter().filter_map(Item::when).flat_map(|when| match when {
            When::At(point) => [Some(point), None],
            When::Between(first, last) => [Some(first), Some(last)],
            _ => [None, None],
        });
        let dated = points
            .flatten()
            .filter_map(|point| if let Point::On(written) = point { written.dated()?.year_range() } else { None });
        let years = dated.reduce(|one, other| *one.start().min(other.start())..=*one.end().max(other.end()));
        let calendar = Calendar { table, years: years.or(memory.years.clone()) };
        let (clauses, mut then) = (super::clauses::split(items), memory.then.clone());
        let mut time_of = |clause: &Clause| {
            let timing = clause.when().map_or(Timing::Unsaid, |when| calendar.timing(when, &then));
            match &timing {
                Timing::At(all) => then = all.clone(),
                Timing::Over(all) => {
                    then = all.iter().map(|&(first, last)| if last == Span::LAST { first } else { last }).collect()
                }
                _ => {}
            }
            timing
        };
        let times = clauses.iter().map(&mut time_of).collect();
        Self { table, clauses, calendar, memory, times, then }
    }

    /// The clauses without a figure that lead up to this one, and those that trail it, the nearest first.
    fn around(&self, at: usize) -> (Vec<usize>, Vec<usize>) {
        let is_bound = |joint| matches!(joint, Joint::Comma | Joint::Start | Joint::From | Joint::To);
        let before = (0..at)
            .rev()
            .take_while(|&other| is_bound(self.clauses[other + 1].joint) && !self.clauses[other].has_figure());
        let is_trailing =
            |&other: &usize| self.clauses[other].joint == Joint::Comma && !self.clauses[other].has_figure();
        let mut after: Vec<usize> = (at + 1..self.clauses.len()).take_while(is_trailing).collect();
        // In "5, and in May, 6" the last of them leads up to the next figure.
        if self.clauses.get(at + 1 + after.len()).is_some_and(|next| next.joint == Joint::Comma) {
            after.pop();
        }
        (before.collect(), after)
    }

    /// The time of a setting next to the clause, or its own.
    pub fn near_time(&self, at: usize) -> Timing {
        let (before, after) = self.around(at);
        let settings = before
            .into_iter()
            .take_while(|&other| self.clauses[other].is_setting())
            .chain(after.into_iter().take_while(|&other| self.clauses[other].is_setting()));
        let mut times = [at].into_iter().chain(settings).map(|other| &self.times[other]);
        times.find(|time| **time != Timing::Unsaid).cloned().unwrap_or_default()
    }

    /// The clause that says what moved "from" or "to" this one's figure.
    pub fn mover(&self, at: usize) -> usize {
        (0..=at).rev().find(|&other| !matches!(self.clauses[other].joint, Joint::From | Joint::To)).unwrap_or(0)
    }

    /// When the clause's figure was so.
    pub fn time(&self, at: usize) -> Timing {
        let (joint, own) = (self.clauses[at].joint, &self.times[at]);
        if !matches!(joint, Joint::From | Joint::To) || self.clauses[self.mover(at)].has(Class::RANGE) {
            return Some(self.near_time(at))
                .filter(|time| *time != Timing::Unsaid)
                .unwrap_or_else(|| self.borrowed_time(at));
        }
        let mover = self.mover(at);
        let ends = (mover + 1..self.clauses.len()).take_while(|&other| self.mover(other) == mover);
        let stretch = ends.clone().map(|other| &self.times[other]).find(|time| matches!(time, Timing::Over(_)));
        let is_alone =
            ends.clone().all(|other| self.times[other] == Timing::Unsaid || self.clauses[other].joint == Joint::From);
        match (own, stretch.cloned().unwrap_or_else(|| self.near_time(mover))) {
            (Timing::At(_) | Timing::Vague, _) => own.clone(),
            (_, Timing::Over(all)) => {
                Timing::At(all.iter().map(|&(first, last)| if joint == Joint::From { first } else { last }).collect())
            }
            (_, at @ Timing::At(_)) if joint == Joint::To && is_alone => at,
            (_, Timing::Unsaid) if is_alone => Timing::Unsaid,
            _ => Timing::Vague,
        }
    }

    fn borrowed_time(&self, at: usize) -> Timing {
        let labels = self.labels(at);
        let is_other_cell = |other: usize| !self.clauses[other].has_figure() || self.labels(other) != labels;
        for other in (0..at).rev() {
            let (joint, next) = (self.clauses[other].joint, self.clauses[other + 1].joint);
            let is_new_statement =
                !self.clauses[other].is_setting() && self.clauses[at].has_move() && next != Joint::Comma;
            match &self.times[other] {
                _ if matches!(next, Joint::Then | Joint::Aside) || (next == Joint::Than && !is_other_cell(other)) => {
                    return Timing::Vague;
                }
                Timing::Unsaid => {}
                _ if matches!(joint, Joint::From | Joint::Than) => {}
                time if (self.clauses[other].is_setting() || is_other_cell(other)) && !is_new_statement => {
                    let is_taken =
                        (other..at).any(|between| !is_other_cell(between) && !self.clauses[between].has_move());
                    return if is_taken { Timing::Vague } else { time.clone() };
                }
                _ => return Timing::Vague,
            }
        }
        let is_listed =
            |&other: &usize| matches!(self.clauses[other].joint, Joint::And | Joint::Comma) && is_other_cell(other);
        let mut later =
            (at + 1..self.clauses.len()).take_while(is_listed).filter(|&other| !self.clauses[other].has_move());
        later.find_map(|other| Some(self.times[other].clone()).filter(Timing::is_said)).unwrap_or_default()
    }

    /// Whole names leave out those that are only hinted at.
    pub fn mentions(&self, at: usize, dimension: usize) -> Vec<Mention> {
        let of_dimension = |mention: &Mention| {
            let labels: Vec<_> = mention.labels.iter().copied().filter(|id| id.dimension == dimension).collect();
            (!labels.is_empty()).then_some(Mention { labels, is_whole: mention.is_whole })
        };
        let mut all: Vec<Mention> =
            self.clauses[at].items.iter().flat_map(Item::mentions).filter_map(of_dimension).collect();
        let has_whole = all.iter().any(|mention| mention.is_whole);
        all.retain(|mention| mention.is_whole || !has_whole || dimension == 0);
        all
    }

    pub fn own_labels(&self, at: usize, dimension: usize) -> Vec<u32> {
        let mut labels: Vec<u32> =
            self.mentions(at, dimension).iter().flat_map(|mention| &mention.labels).map(|id| id.label).collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    pub fn labels(&self, at: usize) -> Selection {
        let (before, after) = self.around(at);
        let first_in = |all: &mut dyn Iterator<Item = usize>, dimension| {
            all.map(|other| self.own_labels(other, dimension)).find(|labels| !labels.is_empty())
        };
        let is_total =
            self.clauses[at].says(&["total", "overall", "combined", "all"]) && self.clauses[at].joint != Joint::Comma;
        let of_dimension = |dimension: usize| {
            let near = || {
                let sides = [&before, &after].map(|side| first_in(&mut side.iter().copied(), dimension));
                sides.into_iter().flatten().reduce(|one, other| [one, other].concat())
            };
            let mut earlier = (0..at)
                .rev()
                .filter(|&other| self.clauses[other].joint != Joint::Than && (dimension == 0 || !is_total));
            let remembered = || self.memory.labels.get(dimension).filter(|_| self.starts_with_pronoun()).cloned();
            first_in(&mut [at].into_iter(), dimension)
                .or_else(near)
                .or_else(|| first_in(&mut earlier, dimension))
                .or_else(remembered)
                .unwrap_or_default()
        };
        (0..self.table.dimensions.len()).map(of_dimension).collect()
    }

    pub fn starts_with_pronoun(&self) -> bool {
        let first = self.clauses.iter().find(|clause| !clause.is_setting() || clause.says(&["it", "they"]));
        let subject = first
            .into_iter()
            .flat_map(|clause| clause.items)
            .take_while(|item| !item.is_verb() && item.figure().is_none());
        subject
            .take(4)
            .any(|item| item.is(&["it", "its", "they", "their", "this", "that", "these"]) && !item.cues(Cue::CHART))
    }

    /// What is left open may be what the heading names, or the sentence before.
    pub fn scopes(&self, own: Scope) -> Vec<Scope> {
        let before = Scope { labels: self.memory.labels.clone(), time: Timing::Unsaid };
        let filled = |other: &Scope| {
            let label =
                |(at, own): (usize, &Vec<u32>)| other.labels.get(at).filter(|_| own.is_empty()).unwrap_or(own).clone();
            let time = if own.time == Timing::Unsaid { &other.time } else { &own.time };
            Scope { labels: own.labels.iter().enumerate().map(label).collect(), time: time.clone() }
        };
        let mut all: Vec<Scope> =
            self.memory.heading.iter().map(filled).chain([own.clone(), filled(&before)]).collect();
        all.dedup();
        all
    }
}
