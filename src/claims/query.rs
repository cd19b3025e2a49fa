//! What a sentence asserts of a table: which cells it selects, and what it says of them.

use std::ops::Range;

use super::english::numbers::Quantity;
use super::findings::tables::Span;

#[derive(Clone, Debug)]
pub struct Query {
    /// Fair readings of what it speaks of. It holds if it holds for one.
    pub scopes: Vec<Scope>,
    pub told: Told,
    pub tie: Tie,
    /// The bytes of the claim that say it.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub labels: Selection,
    pub time: Timing,
}

/// For each dimension, the labels that are named. An empty list leaves that dimension open.
pub type Selection = Vec<Vec<u32>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Timing {
    #[default]
    Unsaid,
    /// Some part of the period: "recently".
    Vague,
    /// Several, where "March" may be that of any year.
    At(Vec<Span>),
    Over(Vec<(Span, Span)>),
}

/// How sure it is that the words are about the table's quantity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// The sentence denies them, so the table neither confirms nor contradicts it.
    Denied,
    /// The table can confirm them, and no more.
    #[default]
    None,
    /// They name a label, among words that the table does not have.
    Labelled,
    /// They name its topic, among such words.
    Topical,
    /// Their only such word is a verb, or the sentence has some elsewhere.
    Likely,
    /// They have no word that the table lacks.
    Plain,
}

#[derive(Clone, Debug)]
pub enum Told {
    Figure(Figure, Role),
    /// A peak or a low at the scope's time. Without a window in which it is the greatest, a local one will do.
    Extreme {
        is_high: bool,
        within: Option<Span>,
    },
    Trend(Trend),
    /// The data starts and ends there.
    Covers {
        start: Option<Vec<Span>>,
        end: Option<Vec<Span>>,
    },
    Rank(Rank),
    Comparison(Comparison),
}

/// A number in the text.
#[derive(Clone, Debug)]
pub struct Figure {
    pub quantity: Quantity,
    /// 1,000 for `$78K`.
    pub scale: f64,
    /// Its digits or number words, in the claim.
    pub digits: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Role {
    Value,
    First,
    Last,
    /// With whether it must be the greatest of all.
    High(bool),
    Low(bool),
    Mean,
    Median,
    Sum,
    Mode,
    /// A limit that every value keeps or, if not `is_strict`, most.
    Bound {
        is_strict: bool,
    },
    Change,
    /// How far it is from the cells that it is compared with.
    Gap(Scope),
    /// Of the whole, or of what else is named.
    Share(Option<Selection>),
    /// The sum or share of so many greatest labels, of the dimension that is named.
    Top(usize, Option<usize>),
    Count(Count),
}

#[derive(Clone, Debug, Default)]
pub struct Count {
    /// Whose labels are counted, in place of rows.
    pub dimension: Option<usize>,
    /// "over $100K each"
    pub limit: Option<Figure>,
    /// "three regions grew"
    pub is_up: Option<bool>,
    /// It says that there are no others.
    pub is_all: bool,
}

#[derive(Clone, Debug)]
pub struct Trend {
    /// `None` is flat.
    pub is_up: Option<bool>,
    pub manner: Manner,
    pub is_denied: bool,
    /// It is said of every label of this dimension, or of every named one.
    pub each: Option<usize>,
    /// The figures that it goes from and to, if the text gives both.
    pub stated: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Plain,
    Large,
    Small,
    Steady,
    EveryStep,
}

#[derive(Clone, Debug)]
pub struct Rank {
    pub dimension: usize,
    /// From 1. The named labels take this place and those after it.
    pub place: usize,
    /// "best" may be either end.
    pub is_from_top: Option<bool>,
    pub by: Yardstick,
    /// At each time, and not only over all of them.
    pub is_always: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    Value,
    Growth,
    /// The number of rows.
    Frequency,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub other: Scope,
    pub is_more: bool,
    pub by: Yardstick,
    /// It was not so before: "overtook".
    pub is_new: bool,
    pub is_always: bool,
}

impl Timing {
    pub fn whole() -> Self {
        Self::Over(vec![(Span::FIRST, Span::LAST)])
    }

    pub fn is_said(&self) -> bool {
        matches!(self, Self::At(_) | Self::Over(_))
    }

    /// Each reading as one stretch.
    pub fn stretches(&self) -> Vec<Span> {
        match self {
            Self::Unsaid | Self::Vague => vec![Span::ALWAYS],
            Self::At(all) => all.clone(),
            Self::Over(all) => all.iter().map(|(first, last)| first.through(*last)).collect(),
        }
    }
}
