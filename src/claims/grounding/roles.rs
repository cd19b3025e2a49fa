//! What a figure is said to be: a value, a total, a share, a count.

use super::clauses::{Clause, Joint};
use super::context::Sentence;
use super::cues::Cue;
use super::items::{Item, Kind};
use crate::claims::english::numbers::Qualifier;
use crate::claims::english::{Class, root, roots_of};
use crate::claims::query::{Count, Figure, Role, Scope};

const ROW_NOUNS: [&str; 5] = ["rows", "records", "entries", "items", "observations"];

impl Sentence<'_> {
    pub fn role(&self, at: usize, place: usize, figure: &Figure) -> Role {
        let (clause, quantity) = (&self.clauses[at], &figure.quantity);
        let (before, after) = (&clause.items[..place], &clause.items[place + 1..]);
        let compared = self.clauses.get(at + 1).filter(|next| next.joint == Joint::Than && !next.cues(Cue::AGAINST));
        let is_gap = quantity.is_multiple
            || after.iter().take(3).any(|word| word.has(Class::COMPARATIVE))
            || (after.is_empty() && !clause.has_move());
        let is_margin = clause.joint == Joint::Than && before.last().is_some_and(|by| by.is(&["by"]));
        let is_limit = matches!(quantity.qualifier, Qualifier::Over | Qualifier::Under);
        let mover = &self.clauses[self.mover(at)];
        let ends_range = at > 0
            && clause.joint == Joint::And
            && self.clauses[at - 1].has(Class::RANGE)
            && self.clauses[at - 1].says(&["between"]);
        match self.count(clause, place, figure) {
            Some(count) => Role::Count(count),
            None if is_margin && at > 0 => Role::Gap(Scope { labels: self.labels(at - 1), time: self.time(at - 1) }),
            None if compared.is_some() && is_gap => Role::Gap(self.compared(at + 1)),
            None if self.is_change(at, place, figure) => Role::Change,
            None if let Some((_, count)) = self.clauses[..=at].iter().rev().take(2).find_map(top_count) => {
                let names = |at: &usize| {
                    self.clauses.iter().flat_map(|clause| clause.items).any(|word| self.is_name_of(*at, word))
                };
                Role::Top(count, (1..self.table.dimensions.len()).find(names))
            }
            None if is_limit
                && (clause.has(Class::STAY) && !clause.says(&["stood", "stands"]) || clause.cues(Cue::ALWAYS)) =>
            {
                Role::Bound { is_strict: !clause.cues(Cue::MOSTLY) }
            }
            None if ends_range || (mover.has(Class::RANGE) && clause.joint == Joint::To) => Role::High(true),
            None if mover.has(Class::RANGE) && (clause.joint == Joint::From || clause.says(&["between"])) => {
                Role::Low(true)
            }
            None if quantity.is_percent()
                && (clause.cues(Cue::SHARE) || after.first().is_some_and(|of| of.is(&["of"]))) =>
            {
                let whole = after.iter().skip_while(|word| !word.is(&["of"])).flat_map(Item::mentions).next();
                Role::Share(whole.map(|whole| {
                    let mut labels = self.labels(at);
                    labels[whole.labels[0].dimension] = vec![whole.labels[0].label];
                    labels
                }))
            }
            None => self.aggregate(at, place).unwrap_or(Role::Value),
        }
    }

    /// "regions", beside a column `region`.
    pub fn is_name_of(&self, dimension: usize, word: &Item) -> bool {
        roots_of(&self.table.dimensions[dimension].name).contains(&root(&word.text))
    }

    /// "at 2.33" and "with a value of 5" go on with the clause before.
    fn aggregate(&self, at: usize, place: usize) -> Option<Role> {
        let clause = &self.clauses[at];
        let trailing = clause.items[place + 1..].iter().filter(|word| word.is(&["on average", "in total"]));
        let goes_on =
            at > 0 && clause.joint == Joint::Comma && !self.clauses[at - 1].has_figure() && !clause.has_move();
        let earlier =
            self.clauses[..at].last().filter(|_| goes_on).into_iter().flat_map(|before| before.items.iter().rev());
        let is_ranked = self.rank(at).is_some() || (goes_on && self.rank(at - 1).is_some());
        let is_overall = |word: &Item| word.is_overall_extreme() || word.is(&["record high", "record low"]);
        trailing.chain(clause.items[..place].iter().rev()).chain(earlier).find_map(|word| match word.class {
            _ if word.cues(Cue::COMMON) => Some(Role::Mode),
            _ if !word.mentions().is_empty() => None,
            class if class.contains(Class::MEAN) => Some(Role::Mean),
            class if class.contains(Class::MEDIAN) => Some(Role::Median),
            class if class.contains(Class::SUM) => Some(Role::Sum),
            _ if is_ranked => None,
            class if class.contains(Class::MAX) => Some(Role::High(is_overall(word))),
            class if class.contains(Class::MIN) => Some(Role::Low(is_overall(word))),
            class if class.contains(Class::FIRST) && word.is_verb() => Some(Role::First),
            class if class.contains(Class::LAST) && word.is_verb() => Some(Role::Last),
            _ => None,
        })
    }

    /// "four customers", "two of the five deals": a small number of things that are rows, and not the table's figures.
    fn count(&self, clause: &Clause, place: usize, figure: &Figure) -> Option<Count> {
        let rest = &clause.items[place + 1..];
        let noun = rest.iter().take(5).find(|word| {
            !word.is(&["of", "the", "our"])
                && word.figure().is_none()
                && word.mentions().is_empty()
                && (word.text.ends_with('s') || !matches!(word.kind, Kind::Known))
        })?;
        let is_named = |name: &str| roots_of(name).contains(&root(&noun.text));
        let dimension = (1..self.table.dimensions.len()).find(|&at| self.is_name_of(at, noun));
        let is_measured = self.table.dimensions[0].labels.iter().any(|label| is_named(&label.text));
        let has_group = rest.iter().flat_map(Item::mentions).any(|mention| {
            let dimension = &self.table.dimensions[mention.labels[0].dimension];
            dimension.labels.len() < dimension.of_row.len()
        });
        let is_row = noun.is(&ROW_NOUNS)
            || (has_group && self.table.extent.is_none() || self.table.measures.is_empty())
                && matches!(noun.kind, Kind::Foreign | Kind::Topic);
        let is_whole = figure.quantity.is_bare() && figure.scale == 1.0 && figure.quantity.value.fract() == 0.0
            || figure.quantity.is_percent() && rest[0].is(&["of"]);
        let is_limit = |other: &&Figure| matches!(other.quantity.qualifier, Qualifier::Over | Qualifier::Under);
        (is_whole && !is_measured && noun.text.ends_with('s') && (dimension.is_some() || is_row)).then(|| Count {
            dimension,
            limit: rest.iter().filter_map(Item::figure).find(is_limit).cloned(),
            is_up: rest.iter().find(|word| word.is_move()).and_then(Item::rises),
            is_all: clause.items[..place].last().is_some_and(|word| word.is(&["all"])) || clause.says(&["there"]),
        })
    }
}

/// The place and the number in "top three".
pub fn top_count(clause: &Clause) -> Option<(usize, usize)> {
    let is_top = |item: &Item| item.is(&["top", "largest", "biggest", "leading"]);
    let count = |item: &Item| {
        item.figure().filter(|figure| figure.quantity.is_bare()).map(|figure| figure.quantity.value as usize)
    };
    clause.items.windows(2).enumerate().find_map(|(at, pair)| match pair {
        [top, number] if top.is(&["top"]) => Some((at + 1, count(number)?)),
        [number, top] if is_top(top) => Some((at, count(number)?)),
        _ => None,
    })
}
