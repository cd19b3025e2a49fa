//! What a word or phrase can mean. The files in `vocabulary/` give each its classes.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Class: u128 {
        // Parts of speech. A verb has one of the four forms.
        const BASE = 1;
        const THIRD = 1 << 1;
        const PAST = 1 << 2;
        const ING = 1 << 3;
        const NOUN = 1 << 4;
        const ADJECTIVE = 1 << 5;
        /// Changes nothing that is judged.
        const ADVERB = 1 << 6;
        const DETERMINER = 1 << 7;
        const DEFINITE = 1 << 8;
        const PREPOSITION = 1 << 9;
        const BE = 1 << 10;
        /// Says nothing by itself: "showed", "underwent".
        const LIGHT = 1 << 11;
        /// Passes its subject on to an infinitive: "continued to".
        const CHAIN = 1 << 12;
        const NOT = 1 << 13;
        const PRONOUN = 1 << 14;
        /// A subject that stands for the whole data or its owner.
        const NEUTRAL = 1 << 15;
        const THE_TWO = 1 << 16;
        /// A noun that leaves a name what it was: "stress levels".
        const FILLER = 1 << 17;
        /// An adjective that does: "overall stress".
        const PLAIN = 1 << 18;
        const FOREIGN = 1 << 19;
        const MANNER = 1 << 20;

        // What joins clauses.
        const AND = 1 << 21;
        const CONTRAST = 1 << 22;
        const REASON = 1 << 23;
        const SO = 1 << 24;
        const WHEN = 1 << 25;
        const IF = 1 << 26;
        const RELATIVE = 1 << 27;
        const THEN = 1 << 28;
        const EXCEPT = 1 << 29;

        // Mood.
        const UNREAL = 1 << 30;
        const COMMAND = 1 << 31;
        const FUTURE = 1 << 32;
        const HEDGE = 1 << 33;
        const CERTAIN = 1 << 34;
        const DESTINED = 1 << 35;

        // Time.
        const WHOLE = 1 << 36;
        /// A part of the period or of the data, or another baseline.
        const PART = 1 << 37;
        const SPAN = 1 << 38;
        const SPAN_ADJECTIVE = 1 << 39;
        const SINCE_START = 1 << 40;
        const START = 1 << 41;
        const END = 1 << 42;
        const READINGS = 1 << 43;
        const OF_DATA = 1 << 44;

        // Movement.
        const UP = 1 << 45;
        const DOWN = 1 << 46;
        const BETTER = 1 << 47;
        const WORSE = 1 << 48;
        const FLAT = 1 << 49;
        const LARGE = 1 << 50;
        const SMALL = 1 << 51;
        /// A verb that takes its direction from a particle: "drifted".
        const MOTION = 1 << 52;
        const PARTICLE = 1 << 53;
        const TRANSITIVE = 1 << 54;
        const COMPARATIVE = 1 << 55;
        const TREND = 1 << 56;
        const CHANGE = 1 << 57;
        const BARELY = 1 << 58;
        const STAY = 1 << 59;
        /// "The data covers".
        const COVER = 1 << 60;

        // Figures.
        const MEAN = 1 << 61;
        const MEDIAN = 1 << 62;
        const MAX = 1 << 63;
        const MIN = 1 << 64;
        const SUM = 1 << 65;
        const FIRST = 1 << 66;
        const LAST = 1 << 67;
        const RANGE = 1 << 68;
        const REACH = 1 << 69;
        const ABOVE = 1 << 70;
        const BELOW = 1 << 71;
        const ABOUT = 1 << 72;
        const NEARLY = 1 << 73;
        const JUST_OVER = 1 << 74;
        const OVER = 1 << 75;
        const UNDER = 1 << 76;

        // Relations.
        const RELATE = 1 << 77;
        /// Relates only a series to the one that follows it: "tracks".
        const FOLLOW = 1 << 78;
        const POSITIVE = 1 << 79;
        const NEGATIVE = 1 << 80;
        const NONE = 1 << 81;
        const PERFECT = 1 << 82;
        const STRONG = 1 << 83;
        const MODERATE = 1 << 84;
        const WEAK = 1 << 85;
        /// Its denial leaves room for some relation: "no clear link".
        const EVIDENT = 1 << 86;
        const COEFFICIENT = 1 << 87;
        const VARIANCE = 1 << 88;
        const SIGNIFICANT = 1 << 89;
        const CAUSE = 1 << 90;
        const RANKING = 1 << 91;
        /// Joins the halves of "more A goes with less B".
        const GOES_WITH = 1 << 92;
        const OCCASIONS = 1 << 93;

        // Patterns.
        const DAILY = 1 << 94;
        const WEEKLY = 1 << 95;
        const MONTHLY = 1 << 96;
        const YEARLY = 1 << 97;
        /// A pattern once a cadence is named: "rhythm".
        const CYCLE = 1 << 98;
        /// A pattern by itself: "seasonality".
        const CYCLIC = 1 << 99;
        const SPIKE = 1 << 100;
        const DIP = 1 << 101;
        const OUTLIER = 1 << 102;
        const SHIFT = 1 << 103;
        const PLATEAU = 1 << 104;
        const PATTERN = 1 << 105;
        const FIRM = 1 << 106;
        const CONFIDENCE = 1 << 107;
        const BRIEF = 1 << 108;
        const OTHER = 1 << 109;
        const FOUND = 1 << 110;
        /// Known, and of no further meaning.
        const WORD = 1 << 111;
    }
}

/// `classes!(UP | DOWN)`
macro_rules! classes {
    ($($name:ident)|+) => {
        const { $crate::claims::english::Class::empty()$(.union($crate::claims::english::Class::$name))+ }
    };
}
pub(in crate::claims) use classes;

impl Class {
    pub const FINITE: Self = classes!(BASE | THIRD | PAST | BE);
    pub const VERB: Self = classes!(FINITE | ING);
    pub const DIRECTION: Self = classes!(UP | DOWN | BETTER | WORSE);
    pub const FIGURE: Self = classes!(MEAN | MEDIAN | MAX | MIN | SUM | FIRST | LAST | RANGE | REACH);
    pub const STRENGTH: Self = classes!(PERFECT | STRONG | MODERATE | WEAK | NONE);
    pub const CADENCE: Self = classes!(DAILY | WEEKLY | MONTHLY | YEARLY);
    pub const EVENT: Self = classes!(SPIKE | DIP | OUTLIER | SHIFT | PLATEAU);
}
