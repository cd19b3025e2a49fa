//! A sentence as a list of items: the figures, times and labels that were recognised, and the words between them.

use std::ops::Range;

use super::cues::Cue;
use crate::claims::english::Class;
use crate::claims::findings::tables::{Mention, Written};
use crate::claims::query::Figure;

#[derive(Clone, Debug)]
pub struct Item {
    pub text: String,
    pub span: Range<usize>,
    pub class: Class,
    pub cue: Cue,
    pub kind: Kind,
    /// It has a capital, and does not start the sentence.
    pub is_name: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Grammar, a mark, or a word that says what the figures did.
    Word,
    /// A word of the table's title or of its figure columns.
    Topic,
    /// Another word that the table has.
    Known,
    /// A word that may make the subject another quantity.
    Foreign,
    /// A past form that the lexicon lacks.
    StrangeVerb,
    Ordinal(usize),
    Figure(Figure),
    Time(When),
    /// One, or a list of them.
    Labels(Vec<Mention>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    At(Point),
    Between(Point, Point),
    /// The row before the one that was spoken of.
    Previous,
    /// The last so many seconds of the data or, if `is_exact` is false, a few times as many.
    Latest {
        seconds: i64,
        is_exact: bool,
    },
    Vague,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    On(Written),
    Start,
    End,
    /// The last time that was named.
    Then,
}

impl Item {
    pub fn has(&self, class: Class) -> bool {
        self.class.intersects(class)
    }

    /// For a word of a high or a low: "the highest" is that of all times, and "a peak" may be one of several.
    pub fn is_overall_extreme(&self) -> bool {
        (self.text.ends_with("est") && !self.is(&["crest"]))
            || self.is(&["maximum", "minimum", "max", "min", "all time high", "all time low"])
    }

    pub fn cues(&self, cue: Cue) -> bool {
        self.cue.intersects(cue)
    }

    pub fn is(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    pub fn figure(&self) -> Option<&Figure> {
        if let Kind::Figure(figure) = &self.kind { Some(figure) } else { None }
    }

    pub fn when(&self) -> Option<When> {
        if let Kind::Time(when) = self.kind { Some(when) } else { None }
    }

    pub fn mentions(&self) -> &[Mention] {
        if let Kind::Labels(all) = &self.kind { all } else { &[] }
    }

    pub fn is_foreign(&self) -> bool {
        matches!(self.kind, Kind::Foreign)
    }

    pub fn is_topic(&self) -> bool {
        matches!(self.kind, Kind::Topic)
    }

    /// It says that something rose or fell.
    pub fn is_move(&self) -> bool {
        self.has(Class::DIRECTION) && !self.has(Class::COMPARATIVE | Class::BETTER | Class::WORSE)
            || self.has(Class::DIRECTION) && self.has(Class::PAST)
    }

    /// Whether it goes up. "Improved" may be either way.
    pub fn rises(&self) -> Option<bool> {
        self.has(Class::UP | Class::DOWN).then(|| self.has(Class::UP))
    }

    pub fn is_column(&self) -> bool {
        self.mentions().iter().any(|mention| mention.labels[0].dimension == 0)
    }

    pub fn is_verb(&self) -> bool {
        self.has(Class::BE | Class::PAST)
    }
}
