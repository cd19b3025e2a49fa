//! A sentence cut wherever a new figure or statement may start. What a clause leaves out, `context` finds in the others.

use super::cues::Cue;
use super::items::{Item, Point, When};
use crate::claims::english::{Class, classes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Start,
    /// A comma, a bracket, "with" or "which": more about the same thing.
    Comma,
    And,
    Contrast,
    From,
    To,
    /// "than", "overtook", "compared with"
    Than,
    Then,
    /// A reason or a conclusion, which is seldom about the figures themselves.
    Aside,
    If,
}

#[derive(Clone, Copy, Debug)]
pub struct Clause<'s> {
    pub joint: Joint,
    /// With the word that joins it.
    pub items: &'s [Item],
}

pub fn split(items: &[Item]) -> Vec<Clause<'_>> {
    let (mut clauses, mut start, mut joint) = (Vec::new(), 0, Joint::Start);
    for at in 0..items.len() {
        let Some(next) = joint_at(items, at) else { continue };
        let is_only_joints = items[start..at].iter().all(|item| item.is(&[",", "(", ")", "and", "but", "up", "down"]));
        if is_only_joints {
            joint = if start == 0 && next == Joint::Comma {
                Joint::Start
            } else if next == Joint::Comma {
                joint
            } else {
                next
            };
        } else {
            clauses.push(Clause { joint, items: &items[start..at] });
            (start, joint) = (at, next);
        }
    }
    clauses.push(Clause { joint, items: &items[start..] });
    clauses
}

fn joint_at(items: &[Item], at: usize) -> Option<Joint> {
    let (item, rest) = (&items[at], &items[at + 1..]);
    let is_passed = |next: &&Item| {
        next.has(classes!(
            DETERMINER
                | ADJECTIVE
                | ADVERB
                | MAX
                | MIN
                | ABOUT
                | NEARLY
                | JUST_OVER
                | OVER
                | UNDER
                | ABOVE
                | BELOW
                | FIRST
        )) && next.figure().is_none()
            || next.is(&["of", "reach", "initial", "point", "level", "value", "average"])
    };
    let before_figure = rest.iter().find(|next| !is_passed(next)).is_some_and(|next| next.figure().is_some());
    let names_other = || {
        let mut near = rest.iter().take(4).take_while(|next| next.figure().is_none());
        near.any(|next| !next.mentions().is_empty() || next.when().is_some_and(|when| when != When::Vague))
    };
    let is_multiple = |item: &Item| {
        item.figure().is_some_and(|figure| figure.quantity.is_multiple && !item.has(Class::PAST | Class::ING))
    };
    Some(match item.text.as_str() {
        _ if item.when().is_some() || !item.mentions().is_empty() || item.figure().is_some() => {
            let follows_multiple = items[..at]
                .iter()
                .rev()
                .find(|word| !word.is(&["times", "of", "that", "the"]))
                .is_some_and(is_multiple);
            return (follows_multiple && !item.mentions().is_empty()).then_some(Joint::Than);
        }
        "," | "(" | ")" | ":" | "—" | "which" => Joint::Comma,
        "with"
            if before_figure
                || rest.first().is_some_and(|next| next.has(Class::DETERMINER) && !next.has(Class::DEFINITE)) =>
        {
            Joint::Comma
        }
        ";" => Joint::Contrast,
        "from" if before_figure => Joint::From,
        "to" | "→"
            if before_figure
                && at > 0
                && !items[at - 1].is(&["amounted", "amounts", "amounting", "equal", "totaled", "came"]) =>
        {
            Joint::To
        }
        "as" if items[..at].iter().any(is_multiple)
            && names_other()
            && rest.first().is_some_and(|next| !next.is(&["much", "many", "high", "large"])) =>
        {
            Joint::Than
        }
        "over" | "under"
            if items[..at]
                .last()
                .is_some_and(|last| last.figure().is_some() || last.is_verb() || last.is(&[")", "in"]))
                && rest.iter().find(|next| !next.has(Class::DETERMINER)).is_some_and(Item::is_column) =>
        {
            Joint::Than
        }
        _ if item.cues(Cue::EXCEPT) => Joint::Aside,
        _ if item.text.ends_with("than") && !before_figure => Joint::Than,
        _ if item.cues(Cue::AGAINST) || (item.cues(Cue::BEAT | Cue::TRAIL) && names_other()) => Joint::Than,
        _ if item.cues(Cue::ASIDE) || item.has(Class::REASON) => Joint::Aside,
        "before" | "after" | "followed by" | "when" | "and then" | "only to" => Joint::Then,
        _ if item.has(Class::IF) => Joint::If,
        _ if item.has(Class::CONTRAST) && item.text != "yet" => Joint::Contrast,
        "and" if at > 0 && items[at - 1].is_topic() && rest.first().is_some_and(Item::is_topic) => return None,
        _ if item.has(Class::AND) => Joint::And,
        _ => return None,
    })
}

impl<'s> Clause<'s> {
    pub fn has(&self, class: Class) -> bool {
        self.items.iter().any(|item| item.has(class))
    }

    pub fn cues(&self, cue: Cue) -> bool {
        self.items.iter().any(|item| item.cues(cue))
    }

    pub fn says(&self, texts: &[&str]) -> bool {
        self.items.iter().any(|item| item.is(texts) && item.when().is_none())
    }

    pub fn has_figure(&self) -> bool {
        self.items.iter().any(|item| item.figure().is_some())
    }

    pub fn has_move(&self) -> bool {
        self.items.iter().any(Item::is_move)
    }

    /// "down from its peak"
    pub fn is_from_extreme(&self) -> bool {
        let mut after = self.items.iter().skip_while(|item| !item.is(&["from", "since", "off", "below", "above"]));
        after.any(|item| item.has(Class::MAX | Class::MIN))
    }

    /// "in three of the four segments"
    pub fn is_of_some(&self) -> bool {
        self.items
            .windows(3)
            .any(|run| run[0].is(&["in", "for"]) && run[1].figure().is_some() && run[2].is(&["of", "out", "out of"]))
    }

    /// A date comes before a vaguer word.
    pub fn when(&self) -> Option<When> {
        let all = || self.items.iter().filter_map(Item::when);
        let is_dated = |when: &When| {
            matches!(when, When::At(Point::On(_)) | When::Between(Point::On(_) | Point::Then, _) | When::Latest { .. })
        };
        all().find(is_dated).or_else(|| all().find(|when| *when == When::Vague)).or_else(|| all().next())
    }

    /// "In 2019", "for Acme": it sets the scene, and says nothing.
    pub fn is_setting(&self) -> bool {
        !self.has_figure() && !self.has_move() && !self.has(classes!(BE | PAST | MAX | MIN | FLAT))
    }

    pub fn span(&self) -> std::ops::Range<usize> {
        let words = || self.items.iter().filter(|item| !item.is(&[",", "(", ")", ";", ":", "—", "and", "but", "with"]));
        let start = words().next().map_or(0, |first| first.span.start);
        start..words().next_back().map_or(start, |last| last.span.end)
    }
}
