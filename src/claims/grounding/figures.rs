//! A query for each figure of a clause.

use super::clauses::Joint;
use super::context::Sentence;
use super::items::Item;
use super::roles::top_count;
use crate::claims::english::Class;
use crate::claims::english::numbers::Qualifier;
use crate::claims::english::units::Unit;
use crate::claims::query::{Figure, Query, Role, Scope, Selection, Tie, Timing, Told};

impl Sentence<'_> {
    pub fn figures(&self, at: usize, queries: &mut Vec<Query>) {
        let clause = &self.clauses[at];
        // A clause has one figure of its own, and that is not the 20 in "a 20 pack".
        let is_attribute = |place: usize, figure: &Figure| {
            let has_article = place > 0 && clause.items[place - 1].is(&["the", "a", "an", "these", "its"]);
            let is_plain = figure.scale == 1.0
                && !figure.quantity.is_percent()
                && !figure.quantity.unit.as_ref().is_some_and(Unit::is_currency);
            is_plain && (has_article || clause.items[place].text.starts_with("one "))
        };
        let is_own = |place: &usize| clause.items[*place].figure().is_some_and(|figure| !is_attribute(*place, figure));
        let own =
            (0..clause.items.len()).filter(|place| top_count(clause).is_none_or(|(top, _)| top != *place)).find(is_own);
        for (place, item) in clause.items.iter().enumerate() {
            let Some(figure) = item.figure().filter(|_| top_count(clause).is_none_or(|(top, _)| top != place)) else {
                continue;
            };
            let (mut figure, role) = (figure.clone(), self.role(at, place, figure));
            let mut tie = self.tie_of(at, matches!(role, Role::Value | Role::Sum));
            let mut scope = Scope { labels: self.labels(at), time: self.time(at) };
            // One cell has one figure, so a second one is of something that was not recognised.
            let is_second = matches!(clause.joint, Joint::And | Joint::Contrast)
                && matches!(role, Role::Value)
                && (0..at).rev().take(2).any(|other| {
                    self.clauses[other].has_figure()
                        && self.labels(other) == scope.labels
                        && self.time(other) == scope.time
                        && !self.clauses[other].has_move()
                });
            match &role {
                Role::Change => scope.time = self.stretch_of_change(at),
                Role::Gap(other) if !self.align(&mut scope, other, at + 1) => tie = Tie::None,
                // "93% of her quota" is another column, held against this one.
                Role::Share(Some(whole)) if let Some(own) = self.held_against(at, place, whole) => match own {
                    Some(own) => scope.labels[0] = vec![own],
                    None => tie = Tie::None,
                },
                // "75% of tickets were closed within 8 hours" has a condition that was not read.
                Role::Count(count)
                    if count.limit.is_none()
                        && clause.items[place + 1..]
                            .windows(2)
                            .any(|pair| pair[1].figure().is_some() && !pair[0].is(&["of", "the", "our", "out of"])) =>
                {
                    tie = Tie::None
                }
                Role::Bound { .. } if clause.has(Class::NOT) => {
                    let is_over = figure.quantity.qualifier == Qualifier::Over;
                    figure.quantity.qualifier = if is_over { Qualifier::Under } else { Qualifier::Over };
                }
                // What it counts is seldom a word of the table: "two deals were won".
                Role::Count(_)
                    if clause.items.iter().filter(|item| item.is_foreign()).count() == 1
                        && clause.items[place..].iter().take(5).any(Item::is_foreign) =>
                {
                    tie = if tie == Tie::Labelled { Tie::Plain } else { tie };
                }
                _ => {}
            }
            let reach = if matches!(role, Role::Share(_) | Role::Count(_)) { clause.items.len() } else { place };
            let is_denied =
                clause.items[..reach].iter().any(|word| word.has(Class::NOT)) && !matches!(role, Role::Bound { .. });
            let is_estimate = clause.says(&["between"]) && !clause.has(Class::RANGE);
            let is_foreseen =
                self.is_forecast(at) && !(matches!(role, Role::Value | Role::Sum) && self.is_reached(&scope.time));
            // "the two", "three of them": a small number in words counts something, unless the table's unit follows.
            let is_aside = figure.quantity.is_bare()
                && figure.scale == 1.0
                && item.text.starts_with(char::is_alphabetic)
                && !matches!(role, Role::Count(_))
                && clause
                    .items
                    .get(place + 1)
                    .is_some_and(|next| !next.is_topic() && next.when().is_none() && !next.is(&["in"]));
            let unpaired = scope.clone();
            self.pair_in_order(at, &mut scope);
            if is_denied {
                tie = Tie::Denied;
            } else if is_aside
                || (is_second && scope == unpaired)
                || is_estimate
                || is_foreseen
                || own != Some(place)
                || self.is_adrift(at, &scope, &role, item)
                || self.is_unreal(at)
            {
                tie = Tie::None;
            }

            queries.push(Query {
                scopes: self.scopes(scope),
                told: Told::Figure(figure, role),
                tie,
                span: item.span.clone(),
            });
        }
    }

    /// It is compared with something, or said of something, that was not recognised.
    fn is_adrift(&self, at: usize, scope: &Scope, role: &Role, item: &Item) -> bool {
        let has_labels = |scope: &Scope| scope.labels.iter().any(|labels| !labels.is_empty());
        match role {
            Role::Gap(other) => {
                other.labels == scope.labels && !other.time.is_said()
                    || other.labels != scope.labels && !has_labels(scope)
            }
            Role::Change => {
                item.figure().is_some_and(|figure| figure.quantity.is_multiple) && self.clauses[at].says(&["as"])
            }
            _ => {
                self.starts_with_pronoun()
                    && !has_labels(scope)
                    && self.table.dimensions.len() > 1
                    && self.clauses[at].says(&["they", "it"])
            }
        }
    }

    /// For "of its budget", the column that is held against that one, if there is just one.
    fn held_against(&self, at: usize, place: usize, whole: &Selection) -> Option<Option<u32>> {
        let [of, own, column, ..] = &self.clauses[at].items[place + 1..] else { return None };
        let is_own = of.is(&["of"]) && own.is(&["its", "his", "her", "their"]) && column.is_column();
        is_own.then(|| self.table.counterpart(whole[0][0]))
    }

    fn is_reached(&self, time: &Timing) -> bool {
        matches!(time, Timing::At(all) if self.table.extent.is_some_and(|extent| all.iter().any(|span| span.overlaps(extent))))
    }

    /// "A and B had 5 and 6", with "respectively" or without.
    fn pair_in_order(&self, at: usize, scope: &mut Scope) {
        let is_listed = |&other: &usize| self.clauses[other].has_figure();
        let goes_on = |other: usize| {
            matches!(self.clauses[other].joint, Joint::And | Joint::Comma)
                && self.clauses[other].items.iter().take(4).any(|item| item.figure().is_some())
        };
        let first = (1..=at).rev().find(|&other| !goes_on(other) || !is_listed(&(other - 1))).unwrap_or(0);
        let count = 1 + (first + 1..self.clauses.len()).take_while(|&other| goes_on(other)).count();
        let is_bare = |other: usize| {
            (0..scope.labels.len()).all(|dimension| self.own_labels(other, dimension).is_empty())
                && self.clauses[other]
                    .items
                    .iter()
                    .all(|item| !item.is_verb() && !item.is_move() && item.when().is_none())
        };
        let is_respective = self.clauses.iter().any(|clause| clause.says(&["respectively"]))
            || (count > 1 && self.clauses[first + count - 1].joint == Joint::And && is_bare(first + count - 1));
        for dimension in (0..scope.labels.len()).filter(|_| is_respective && count > 1) {
            let mut lists = (0..self.clauses.len()).map(|other| self.mentions(other, dimension));
            let all = || (0..self.clauses.len()).flat_map(|other| self.own_labels(other, dimension)).collect();
            let own = lists
                .find(|list| list.len() == count)
                .map(|list| list[at - first].labels.iter().map(|id| id.label).collect());
            scope.labels[dimension] = own.unwrap_or_else(all);
        }
        if is_respective && self.times.iter().filter(|time| time.is_said()).count() > 1 {
            scope.time =
                Timing::At(self.times.iter().filter(|time| time.is_said()).flat_map(Timing::stretches).collect());
        }
    }
}
