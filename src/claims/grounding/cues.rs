//! What a word can mean beside a table. `cues.txt` gives each its cues.

use std::sync::LazyLock;

use crate::claims::english::lexicon::Lexicon;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Cue: u64 {
        const NEUTRAL = 1;
        const THING = 1 << 1;
        const CHART = 1 << 2;
        const SHOWS = 1 << 3;
        const SHARE = 1 << 4;

        // Ranks and comparisons.
        const TOP = 1 << 5;
        const BOTTOM = 1 << 6;
        const EITHER = 1 << 7;
        const PLACING = 1 << 8;
        const PLACE = 1 << 9;
        const BEAT = 1 << 10;
        const TRAIL = 1 << 11;
        const GROWTH = 1 << 12;
        const NEW = 1 << 13;
        const FOLLOWED = 1 << 14;
        const COMMON = 1 << 15;
        const ONE_OF = 1 << 16;

        // How much of the period, or of the labels.
        const STEADY = 1 << 17;
        const EVERY = 1 << 18;
        const ALWAYS = 1 << 19;
        const MOSTLY = 1 << 20;
        const ALL = 1 << 21;
        /// About how fast something moves, and not which way.
        const SECOND_ORDER = 1 << 22;

        // Time.
        const FORECAST = 1 << 23;
        const NOW = 1 << 24;
        const VAGUE = 1 << 25;
        const PREVIOUS = 1 << 26;
        const THEN = 1 << 27;
        const ONWARDS = 1 << 29;
        const THAT_TIME = 1 << 32;

        // What starts a clause.
        const AGAINST = 1 << 30;
        const ASIDE = 1 << 31;
        const EXCEPT = 1 << 33;
    }
}

const FILE: &str = include_str!("cues.txt");

pub static CUES: LazyLock<Lexicon<Cue>> = LazyLock::new(|| Lexicon::load(&[FILE], |_| Cue::empty()));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_names_cues_that_exist() {
        for name in FILE.lines().filter_map(crate::claims::english::lexicon::section_names).flatten() {
            assert!(Cue::from_name(name).is_some(), "{name}");
        }
    }
}
