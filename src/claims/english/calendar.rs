//! Weekdays and months.

use super::{Class, stem};

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The weekdays or months that a word in lower case names.
pub fn days_or_months(word: &str) -> &'static [&'static str] {
    let word = stem(word);
    let is_named = |name: &&str| *name == word || (word.len() == 3 && name.starts_with(word.as_ref()));
    let one_of = |names: &'static [&str]| names.iter().position(is_named).map(|at| &names[at..=at]);
    match word.as_ref() {
        "weekend" => &WEEKDAYS[5..],
        "weekday" => &WEEKDAYS[..5],
        "midweek" => &WEEKDAYS[1..4],
        "sat" | "sun" => &[],
        _ => one_of(&WEEKDAYS).or_else(|| one_of(&MONTHS)).unwrap_or_default(),
    }
}

pub fn is_weekday(name: &str) -> bool {
    WEEKDAYS.contains(&name)
}

/// The cycle that "Mondays" implies, or "December" in a sentence about what happens each time.
pub fn recurrence(word: &str, is_habit: bool) -> Class {
    match days_or_months(word).first() {
        Some(name) if is_habit || word.ends_with('s') => {
            if is_weekday(name) {
                Class::WEEKLY
            } else {
                Class::YEARLY
            }
        }
        _ => Class::empty(),
    }
}

/// From 1, for a name or its usual short form.
pub fn month_number(word: &str) -> Option<i8> {
    let is_named = |name: &&str| *name == word || ((word.len() == 3 || word == "sept") && name.starts_with(word));
    MONTHS.iter().position(is_named).map(|at| at as i8 + 1)
}

/// "Mar" for 3.
pub fn short_month_name(number: usize) -> Option<String> {
    MONTHS.get(number.checked_sub(1)?).map(|name| name[..1].to_uppercase() + &name[1..3])
}
