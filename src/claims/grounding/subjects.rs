//! Whether a clause speaks of the table's quantity, and says it as a fact.

use super::clauses::{Clause, Joint};
use super::context::Sentence;
use super::cues::Cue;
use super::items::{Item, Kind, Point, When};
use crate::claims::english::Class;
use crate::claims::findings::tables::{Table, YEAR};
use crate::claims::query::Tie;

const STRAYING_WORDS: usize = 3;

/// What a clause's words say of its subject.
#[derive(Clone, Copy, Default)]
struct Signs {
    foreign: usize,
    has_strange_verb: bool,
    has_topic: bool,
    has_measure: bool,
    has_label: bool,
    /// The topic is made into something else: "marketing revenue", "revenue per customer".
    is_altered: bool,
    /// It names a subject before its verb or figure.
    has_subject: bool,
}

impl Signs {
    fn of(clause: &Clause, table: &Table) -> Self {
        let items = clause.items;
        let is_topic = |item: &Item| item.is_topic() || item.is_column();
        let is_name = |item: &Item| is_topic(item) || matches!(item.kind, Kind::Known);
        let runs =
            items.chunk_by(|one, next| (is_name(one) || one.is_foreign()) == (is_name(next) || next.is_foreign()));
        let mut named = runs.filter(|run| run.iter().any(is_topic)).peekable();
        let has_topic = named.peek().is_some();
        let is_rate = items.windows(2).any(|pair| pair[0].is(&["per"]) && pair[1].is_foreign());
        let mut subject = items
            .iter()
            .take_while(|item| !item.is_verb() && item.figure().is_none() && !item.has(Class::MAX | Class::MIN));
        Self {
            foreign: items.iter().filter(|item| item.is_foreign()).count(),
            has_strange_verb: items.iter().any(|item| matches!(item.kind, Kind::StrangeVerb)),
            has_topic,
            has_measure: items.iter().any(|item| item.is_topic() && table.topic.measures(&item.text)),
            has_label: items.iter().any(|item| !item.mentions().is_empty()),
            is_altered: is_rate || (has_topic && named.all(|run| run.iter().any(Item::is_foreign))),
            has_subject: subject.any(|item| is_name(item) || item.is_foreign() || !item.mentions().is_empty()),
        }
    }
}

impl Sentence<'_> {
    pub fn tie(&self, at: usize) -> Tie {
        self.tie_of(at, false)
    }

    /// A figure must also be of what the table measures, and of a label that is named in full.
    pub fn tie_of(&self, at: usize, is_figure: bool) -> Tie {
        let (clause, mut signs) = (&self.clauses[at], Signs::of(&self.clauses[at], self.table));
        let is_appended =
            clause.joint == Joint::Comma && !clause.has(Class::BE) && at > 0 && !self.clauses[at - 1].is_setting();
        let mut is_named = signs.has_subject
            && !is_appended
            && (signs.has_topic || signs.foreign > 0 || clause.has(Class::BE | Class::PAST));
        for other in self.clauses[..at].iter().rev() {
            let theirs = Signs::of(other, self.table);
            // "In Peru, sales rose" may be of another place than the table.
            let is_elsewhere = other.items.iter().any(|item| item.is_foreign() && item.is_name);
            if is_named || (other.is_setting() && other.joint != Joint::Start && !theirs.has_topic) {
                signs.foreign += usize::from(is_elsewhere);
                continue;
            }
            signs.foreign += theirs.foreign;
            signs.is_altered |= theirs.is_altered && !signs.has_topic;
            signs.has_topic |= theirs.has_topic;
            signs.has_measure |= theirs.has_measure;
            signs.has_strange_verb |= theirs.has_strange_verb;
            signs.has_label |= theirs.has_label;
            is_named = theirs.has_subject;
        }
        // "personal travel" is not "business travel".
        let is_partly_named = |item: &Item| item.mentions().iter().any(|mention| !mention.is_whole);
        let is_other_label =
            clause.items.windows(2).any(|pair| pair[0].is_foreign() && !pair[0].is_name && is_partly_named(&pair[1]));
        let is_about_before = !signs.has_topic && !signs.has_label;
        let tie = match signs {
            _ if is_other_label
                || self.is_narrowed()
                || self.is_of_other_time()
                || (self.table.place.is_none() && self.labels(at)[0].is_empty()) =>
            {
                Tie::None
            }
            _ if self.memory.has_strayed && (self.foreign_words() > 0 || is_about_before || signs.has_strange_verb) => {
                Tie::None
            }
            Signs { foreign: 0, has_topic: true, has_measure: false, .. }
                if is_figure && self.table.measures.len() == 1 && !signs.has_label =>
            {
                Tie::Topical
            }
            Signs { foreign: 0, .. }
                if is_figure
                    && clause
                        .items
                        .iter()
                        .flat_map(Item::mentions)
                        .any(|mention| !mention.is_whole && mention.labels.len() > 1) =>
            {
                Tie::Labelled
            }
            Signs { foreign: 0, .. } if clause.joint == Joint::Aside => Tie::Topical,
            Signs { foreign: 0, .. }
                if signs.has_strange_verb || self.strays() || self.memory.has_strayed && !signs.has_topic =>
            {
                Tie::Likely
            }
            Signs { foreign: 0, has_topic: true, has_measure: false, .. }
                if is_figure && self.table.measures.len() == 1 =>
            {
                Tie::Likely
            }
            Signs { foreign: 0, .. } => Tie::Plain,
            Signs { has_topic: true, is_altered: false, .. } => Tie::Topical,
            _ if self.labels(at).iter().any(|labels| !labels.is_empty()) => Tie::Labelled,
            _ => Tie::None,
        };
        if is_about_before && self.starts_with_pronoun() { tie.min(self.memory.tie) } else { tie }
    }

    fn foreign_words(&self) -> usize {
        let stated = self.clauses.iter().filter(|clause| clause.joint != Joint::Aside);
        stated.flat_map(|clause| clause.items).filter(|item| item.is_foreign()).count()
    }

    /// It speaks of much that the table does not.
    pub fn strays(&self) -> bool {
        self.foreign_words() >= STRAYING_WORDS
    }

    /// It leaves rows out, in words that the table cannot follow: "excluding April", "among paying customers".
    fn is_narrowed(&self) -> bool {
        let first = &self.clauses[0];
        let is_chosen = first.items[0].is(&["among", "of", "within"])
            && self.clauses.len() > 1
            && first.items.iter().any(Item::is_foreign);
        is_chosen || self.clauses.iter().any(|clause| clause.cues(Cue::EXCEPT))
    }

    /// A table without times is of the years in its title, if it has any.
    fn is_of_other_time(&self) -> bool {
        let years = &self.table.topic.years;
        let is_other = |when: When| match when {
            When::At(Point::On(written)) => written.dated().is_none_or(|span| match span.year_range() {
                Some(named) if !years.is_empty() => !years.iter().any(|year| named.contains(year)),
                _ => span.length() < YEAR,
            }),
            When::At(_) | When::Between(Point::Start, Point::End) | When::Previous => false,
            _ => true,
        };
        self.table.extent.is_none() && self.clauses.iter().filter_map(Clause::when).any(is_other)
    }

    /// A wish, a condition or advice, up to its first figure. It reaches over commas.
    pub fn is_unreal(&self, at: usize) -> bool {
        let is_marked = |clause: &Clause| {
            let mut words = clause.items.iter().take_while(|item| item.figure().is_none());
            let is_command = clause.items[0].has(Class::COMMAND)
                && clause.items[0].mentions().is_empty()
                && clause.joint == Joint::Start;
            is_command
                || clause.joint == Joint::If
                || words.any(|item| item.has(Class::UNREAL) && !item.cues(Cue::FORECAST))
        };
        let is_bound = |&other: &usize| other == at || self.clauses[other + 1].joint != Joint::Contrast;
        (0..=at).rev().take_while(is_bound).any(|other| is_marked(&self.clauses[other]))
            || self.clauses.last().is_some_and(|last| last.says(&["?"]) || last.joint == Joint::If)
    }

    pub fn is_forecast(&self, at: usize) -> bool {
        self.clauses[..=at].iter().any(|clause| clause.cues(Cue::FORECAST) || clause.has(Class::FUTURE))
    }
}
