//! What a sentence asserts, in a form that can be compared with the figures.

use std::ops::Range;

use super::english::Class;
use super::english::numbers::Quantity;
use super::findings::{Pair, SeriesId, Types};

#[derive(Clone, Debug)]
pub struct Assertion {
    pub statement: Statement,
    /// The bytes of the claim that say it.
    pub span: Range<usize>,
    pub clause: usize,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Move(Move),
    Figure {
        series: SeriesId,
        figure: Figure,
        quantity: Quantity,
    },
    /// The data runs this long, or at least this long.
    Extent {
        series: Option<SeriesId>,
        seconds: f64,
        is_exact: bool,
    },
    Readings {
        series: Option<SeriesId>,
        count: Quantity,
    },
    Relation(Relation),
    Statistic {
        pair: Pair,
        statistic: Statistic,
        quantity: Quantity,
    },
    Pattern(Pattern),
    Inference(Inference),
}

#[derive(Clone, Debug)]
pub struct Move {
    pub series: SeriesId,
    pub way: Way,
    pub size: Option<Size>,
    pub is_denied: bool,
    /// It says in so many words that it means the whole period.
    pub is_whole: bool,
    /// "a drop in", which may as well be one event.
    pub is_noun: bool,
    /// "As A rose, B fell" may describe how they relate: the other series, and whether it goes the same way.
    pub alongside: Option<(SeriesId, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Down,
    Better,
    Worse,
    Steady,
}

impl Way {
    pub fn of(class: Class) -> Option<Self> {
        let ways = [
            (Class::UP, Self::Up),
            (Class::DOWN, Self::Down),
            (Class::BETTER, Self::Better),
            (Class::WORSE, Self::Worse),
            (Class::FLAT, Self::Steady),
        ];
        ways.into_iter().find(|(known, _)| class.contains(*known)).map(|(_, way)| way)
    }

    pub fn is_up(self, higher_is_better: Option<bool>) -> Option<bool> {
        match self {
            Self::Up => Some(true),
            Self::Down => Some(false),
            Self::Better => higher_is_better,
            Self::Worse => higher_is_better.map(|is_better| !is_better),
            Self::Steady => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Large,
    Small,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Mean,
    Median,
    Max,
    Min,
    Sum,
    First,
    Last,
    Reached,
    Change,
    /// "by 2 a day" may be the slope, or the change of a daily amount.
    ChangeOrSlope,
    /// The last value over the first.
    Ratio,
    NeverAbove,
    NeverBelow,
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub pair: Pair,
    /// Any of `Class::STRENGTH`, of which one must fit. Empty for a relation of any strength.
    pub strengths: Class,
    /// The strength is denied.
    pub is_denied: bool,
    pub is_positive: Option<bool>,
    /// Both series are named, and not taken from what went before.
    pub is_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Coefficient,
    /// One written without a sign, in a clause that says negative.
    CoefficientSize,
    Sample,
    Variance,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    /// `None` is any.
    pub series: Option<SeriesId>,
    pub types: Types,
    pub is_denied: bool,
    /// It only names a peak, which is wrong if the pattern has another and says nothing otherwise.
    pub is_implied: bool,
    /// Weekdays or months, any of which may be the peak.
    pub peaks: Vec<&'static str>,
    pub count: Option<Quantity>,
}

#[derive(Clone, Debug)]
pub enum Inference {
    CertainPair(Pair),
    CertainPattern(Pattern),
    FirmPattern(Pattern),
    Confidence(Pattern, f64),
    /// With the bound on p, if one is quoted.
    Significant(Pair, Option<f64>),
    Cause(Pair),
    CertainForecast(SeriesId),
}

impl Statement {
    pub fn series(&self) -> Option<SeriesId> {
        match self {
            Self::Move(Move { series, .. })
            | Self::Figure { series, .. }
            | Self::Inference(Inference::CertainForecast(series)) => Some(*series),
            Self::Extent { series, .. } | Self::Readings { series, .. } | Self::Pattern(Pattern { series, .. }) => {
                *series
            }
            _ => None,
        }
    }

    pub fn pair(&self) -> Option<Pair> {
        match self {
            Self::Relation(Relation { pair, .. }) | Self::Statistic { pair, .. } => Some(*pair),
            Self::Inference(
                Inference::CertainPair(pair) | Inference::Significant(pair, _) | Inference::Cause(pair),
            ) => Some(*pair),
            _ => None,
        }
    }
}
