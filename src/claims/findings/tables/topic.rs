//! What a table is about, and in which units, as far as its words tell.

use rustc_hash::FxHashSet;

use crate::claims::english::numbers::scale_in;
use crate::claims::english::units::Unit;
use crate::claims::english::{Class, classes, lexicon, root, stems_of};

/// "employees" and "employed", or "Europe" and "European", are one topic.
const KEY_LETTERS: usize = 5;
const MONEY: [&str; 20] = [
    "revenue", "sale", "cost", "price", "profit", "spend", "income", "budget", "value", "amount", "salary", "margin",
    "expense", "earning", "fee", "mrr", "arr", "aov", "gmv", "total",
];

#[derive(Clone, Debug, Default)]
pub struct Topic {
    titled: FxHashSet<String>,
    /// Of the title, the figure columns, the unit and the aliases.
    named: FxHashSet<String>,
    /// Of the description and the other columns.
    described: FxHashSet<String>,
    /// Of the header of the only figure column, unless that is as bare as "value".
    measured: FxHashSet<String>,
    pub years: Vec<i16>,
}

/// What one column's figures count.
#[derive(Clone, Debug, Default)]
pub struct Measure {
    /// 1,000,000 for "in millions".
    pub scale: Option<f64>,
    pub currency: Option<Unit>,
    pub is_money: bool,
    /// Its cells or its header say so.
    pub is_percent: bool,
    /// A rate or a share, which a text may give in percent.
    pub may_be_percent: bool,
    /// No figure is above 1, so 0.25 may be 25%.
    pub is_fraction: bool,
    /// Its figures are small enough to be thousands or millions that nothing names.
    pub may_be_scaled: bool,
    /// Its figures are changes already.
    pub is_change: bool,
    /// A quota or a budget, which a text names when it means it.
    pub is_aim: bool,
    /// The sum of its figures, without their signs.
    pub size: f64,
}

fn key(word: &str) -> String {
    root(word).chars().take(KEY_LETTERS).collect()
}

fn keys(text: &str) -> impl Iterator<Item = String> {
    let is_grammar = |word: &String| {
        word != "per" && lexicon::class_of(word).intersects(classes!(DETERMINER | PREPOSITION | AND | BE))
    };
    stems_of(text).into_iter().filter(move |word| !is_grammar(word)).map(|word| key(&word))
}

impl Topic {
    pub fn add_title(&mut self, title: &str) {
        self.titled.extend(keys(title));
        self.add_name(title);
    }

    pub fn add_name(&mut self, name: &str) {
        self.named.extend(keys(name));
        let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<i16>().ok());
        self.years.extend(numbers.filter(|year| (1500..2200).contains(year)));
    }

    pub fn add_description(&mut self, text: &str) {
        self.described.extend(keys(text));
    }

    pub fn add_measured(&mut self, header: &str) {
        let general =
            ["value", "amount", "number", "figure", "total", "count", "million", "billion", "thousand"].map(key);
        self.measured.extend(keys(header).filter(|key| !general.contains(key) && key.len() > 1));
    }

    /// "population" is in the title of a table of the population's median age, and is not what that measures.
    pub fn measures(&self, word: &str) -> bool {
        self.measured.is_empty() || self.measured.contains(&key(word))
    }

    /// In "hours open", "open" is no label.
    pub fn is_in_measure(&self, words: [&str; 2]) -> bool {
        words.iter().all(|word| self.measured.contains(&key(word)))
    }

    pub fn is_titled(&self, word: &str) -> bool {
        self.titled.contains(&key(word))
    }

    pub fn names(&self, word: &str) -> bool {
        self.named.contains(&key(word))
    }

    pub fn knows(&self, word: &str) -> bool {
        self.names(word) || self.described.contains(&key(word))
    }
}

impl Measure {
    /// `own` is said of this column, and `shared` of the whole table.
    pub fn described(own: &str, shared: &str) -> Self {
        let (own_words, shared_words) = (stems_of(own), stems_of(shared));
        let all = || own_words.iter().chain(&shared_words).map(String::as_str);
        let currency = |word: &str| Unit::known(word).filter(Unit::is_currency);
        let is_percent = own_words.iter().any(|word| ["%", "percent", "percentage", "pct"].contains(&word.as_str()));
        let is_move = |word: &str| {
            lexicon::class_of(word).contains(Class::NOUN | Class::UP)
                || ["change", "inflation", "yoy", "mom"].contains(&word)
        };
        let shares = ["%", "percent", "percentage", "share", "rate", "ratio", "hundred", "margin", "proportion"];
        Self {
            scale: scale_in(&own_words).or_else(|| scale_in(&shared_words)).filter(|_| !is_percent),
            currency: own_words.iter().find_map(|word| currency(word)),
            is_money: own_words.iter().any(|word| currency(word).is_some() || MONEY.contains(&word.as_str())),
            is_aim: own_words.iter().any(|word| ["quota", "budget", "target", "goal", "plan"].contains(&word.as_str())),
            is_percent,
            may_be_percent: is_percent || all().any(|word| shares.contains(&word)),
            is_change: own_words.iter().any(|word| is_move(word)) || (is_percent && all().any(is_move)),
            ..Self::default()
        }
    }
}
