//! Numbers as people write them: "$2.56M", "a third", "twenty-five percent", "threefold".

use super::tokens::{Shape, Token};
use super::units::{Unit, is_currency_sign};
use super::{Class, lexicon, stem};

const ONES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const PARTS: &str = "half third quarter fifth sixth seventh eighth ninth tenth";
const MULTIPLES: [(&str, f64); 5] =
    [("doubl", 2.0), ("tripl", 3.0), ("trebl", 3.0), ("quadrupl", 4.0), ("quintupl", 5.0)];
const UNIT_TOKENS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Qualifier {
    #[default]
    Plain,
    About,
    Nearly,
    JustOver,
    Over,
    Under,
}

#[derive(Clone, Debug, Default)]
pub struct Quantity {
    pub value: f64,
    /// One unit of its last digit.
    pub step: f64,
    /// A whole number that ends in 0, a number word or a fraction.
    pub is_round: bool,
    pub has_sign: bool,
    /// So many times the first value.
    pub is_multiple: bool,
    pub qualifier: Qualifier,
    pub unit: Option<Unit>,
    /// The stem of what it counts, where that is no known unit.
    pub noun: Option<String>,
}

impl Quantity {
    pub fn is_percent(&self) -> bool {
        self.unit == Some(Unit::Percent)
    }

    pub fn is_bare(&self) -> bool {
        self.unit.is_none() && !self.is_multiple
    }

    /// In seconds, if it is a length of time.
    pub fn duration(&self) -> Option<f64> {
        Some(self.value * self.unit.as_ref()?.seconds()?)
    }
}

/// The number that the tokens start with: its length, and the verb form of "doubled".
/// `is_own_unit` knows the units of the findings, by their keys.
pub fn number_at(tokens: &[Token], is_own_unit: &dyn Fn(&str) -> bool) -> Option<(usize, Quantity, Class)> {
    if let Some((length, value, form)) = multiplying_verb(tokens) {
        return Some((length, Quantity { value, is_round: true, is_multiple: true, ..Quantity::default() }, form));
    }
    let mut reader = Reader { tokens, at: 0 };
    let mut sign = reader.sign();
    let currency = reader.take_if(is_currency_sign).and_then(Unit::known);
    sign = sign.or_else(|| reader.sign());
    let mut quantity = reader.fraction().or_else(|| reader.amount(currency.is_some()))?;
    quantity.value *= sign.unwrap_or(1.0);
    quantity.has_sign = sign.is_some();
    if reader.take_if(|word| matches!(word, "x" | "fold")).is_some() {
        quantity.is_multiple = true;
    }
    if quantity.is_bare() {
        quantity.unit = reader.unit(is_own_unit).or(currency);
        reader.smaller_time(&mut quantity);
    }
    quantity.value.is_finite().then_some((reader.at, quantity, Class::empty()))
}

fn multiplying_verb(tokens: &[Token]) -> Option<(usize, f64, Class)> {
    let word = tokens.first()?.text.as_str();
    if word == "in" && tokens.get(1).is_some_and(|next| next.text == "half") {
        return Some((2, 0.5, Class::empty()));
    }
    if let Some(times) = word.strip_suffix("fold").and_then(small_number) {
        return Some((1, times, Class::empty()));
    }
    let (ending, times) = MULTIPLES
        .into_iter()
        .chain([("halv", 0.5)])
        .find_map(|(root, times)| Some((word.strip_prefix(root)?, times)))?;
    let form = match ending {
        "e" => Class::BASE,
        "es" => Class::THIRD,
        "ed" => Class::PAST,
        "ing" => Class::ING | Class::NOUN,
        _ => return None,
    };
    Some((1, times, form | Class::TRANSITIVE))
}

fn place_in(list: &str, word: &str) -> Option<f64> {
    list.split(' ').position(|known| known == word).map(|at| at as f64)
}

fn small_number(word: &str) -> Option<f64> {
    place_in(ONES, word).or_else(|| place_in(TENS, word).map(|at| 10.0 * (at + 2.0)))
}

pub fn scale_of(word: &str) -> Option<f64> {
    match word {
        "dozen" => Some(12.0),
        "hundred" => Some(1e2),
        "thousand" | "grand" => Some(1e3),
        "million" | "mn" => Some(1e6),
        "billion" | "bn" => Some(1e9),
        "trillion" => Some(1e12),
        _ => None,
    }
}

/// The scale that the words of a header or a name give. "per million" is none.
pub fn scale_in(words: &[impl AsRef<str>]) -> Option<f64> {
    let is_money = |word: &str| is_currency_sign(word) || matches!(word, "usd" | "eur" | "gbp");
    let scale = |at: usize| match (at.checked_sub(1).map_or("", |before| words[before].as_ref()), words[at].as_ref()) {
        ("per", _) | (_, "dozen" | "hundred" | "grand") => None,
        (_, "k" | "000") | ("in", "1000") => Some(1e3),
        (before, "m" | "mm") if is_money(before) => Some(1e6),
        (before, "b") if is_money(before) => Some(1e9),
        (_, "musd") => Some(1e6),
        (_, word) => scale_of(word),
    };
    (0..words.len()).find_map(scale)
}

struct Reader<'t> {
    tokens: &'t [Token],
    at: usize,
}

impl<'t> Reader<'t> {
    fn word(&self, ahead: usize) -> &'t str {
        self.tokens.get(self.at + ahead).map_or("", |token| token.text.as_str())
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'t str> {
        self.take(|word| is_wanted(word).then_some(word))
    }

    fn take<T>(&mut self, read: impl Fn(&'t str) -> Option<T>) -> Option<T> {
        read(self.word(0)).inspect(|_| self.at += 1)
    }

    fn sign(&mut self) -> Option<f64> {
        self.take_if(|word| matches!(word, "-" | "+" | "minus")).map(|sign| if sign == "+" { 1.0 } else { -1.0 })
    }

    /// A fraction is a percentage, unless a unit or a scale follows: "half an hour".
    fn fraction(&mut self) -> Option<Quantity> {
        let numerator = if self.word(0) == "a" { Some(1.0) } else { small_number(self.word(0)) };
        let part = |word: &str| place_in(PARTS, &stem(word)).map(|at| at + 2.0);
        let (length, share) = match (numerator.zip(part(self.word(1))), self.word(0)) {
            // "Four quarters" is a year.
            (Some((above, below)), _) if above < below && (below != 4.0 || above != 2.0) => (2, above / below),
            (_, "half") => (1, 0.5),
            (_, "¼") => (1, 0.25),
            (_, "¾") => (1, 0.75),
            (_, "⅓") => (1, 1.0 / 3.0),
            (_, "⅔") => (1, 2.0 / 3.0),
            _ => return None,
        };
        self.at += length;
        let article = usize::from(self.word(0) == "of");
        let of_one = matches!(self.word(article), "a" | "an").then(|| self.word(article + 1));
        let round = Quantity { is_round: true, ..Quantity::default() };
        Some(match (of_one.and_then(scale_of), of_one.and_then(Unit::known)) {
            (Some(scale), _) => {
                self.at += article + 2;
                Quantity { value: share * scale, ..round }
            }
            (None, Some(_)) => {
                self.at += article + 1;
                Quantity { value: share, ..round }
            }
            (None, None) => Quantity { value: share * 100.0, unit: Some(Unit::Percent), ..round },
        })
    }

    fn amount(&mut self, is_money: bool) -> Option<Quantity> {
        let token = self.tokens.get(self.at)?;
        let mut quantity = if token.shape == Shape::Digits {
            self.at += 1;
            let decimals = token.text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let (value, is_round) = (token.text.parse().ok()?, decimals == 0 && token.text.ends_with('0'));
            Quantity { value, step: 0.1_f64.powi(decimals.min(20) as i32), is_round, ..Quantity::default() }
        } else {
            Quantity { value: self.spelled()?, step: 1.0, is_round: true, ..Quantity::default() }
        };
        if [self.word(0), self.word(1), self.word(2)] == ["and", "a", "half"] {
            self.at += 3;
            quantity = Quantity { value: quantity.value + 0.5, step: 0.25, is_round: true, ..quantity };
        }
        let letter =
            self.tokens.get(self.at).filter(|next| next.is_attached).and_then(|next| match next.text.as_str() {
                "k" => Some(1e3),
                "m" if next.is_capital || is_money => Some(1e6),
                "b" if is_money => Some(1e9),
                _ => None,
            });
        if let Some(scale) = self.take(|word| letter.or_else(|| scale_of(word))) {
            quantity.value *= scale;
            quantity.step *= scale;
            quantity.is_round |= quantity.step >= 10.0;
        }
        Some(quantity)
    }

    /// Up to the hundreds; a larger scale is left for the caller.
    fn spelled(&mut self) -> Option<f64> {
        let is_one = self.word(0) == "a" && scale_of(self.word(1)).is_some();
        let mut value = self.take(|word| if is_one { Some(1.0) } else { small_number(word) })?;
        if self.take_if(|word| word == "hundred").is_some() {
            self.at += usize::from(self.word(0) == "and" && small_number(self.word(1)).is_some());
            value = value * 100.0 + self.take(small_number).unwrap_or(0.0);
        }
        if value % 100.0 >= 20.0 && value % 10.0 == 0.0 {
            value += self.take(|word| small_number(word).filter(|ones| *ones < 10.0)).unwrap_or(0.0);
        }
        Some(value)
    }

    fn unit(&mut self, is_own_unit: &dyn Fn(&str) -> bool) -> Option<Unit> {
        let (mut key, mut longest) = (String::new(), None);
        let rest = self.tokens.get(self.at..)?;
        for (at, token) in rest.iter().take(UNIT_TOKENS).take_while(|token| token.is_part_of_names()).enumerate() {
            key.push_str(&stem(&token.text));
            // A unit that is also a word of grammar ("in") counts only when attached.
            let is_word = at == 0 && !token.is_attached && lexicon::class_of(&token.text).contains(Class::PREPOSITION);
            let unit = Unit::known(&key).or_else(|| is_own_unit(&key).then(|| Unit::Named(key.clone())));
            longest = unit.filter(|_| !is_word).map(|unit| (at + 1, unit)).or(longest);
        }
        let (length, unit) = longest?;
        self.at += length;
        Some(unit)
    }

    /// "6 hours and 50 minutes", "6h 50m"
    fn smaller_time(&mut self, quantity: &mut Quantity) {
        let Some(larger) = quantity.unit.as_ref().and_then(Unit::seconds) else { return };
        let skip = usize::from(self.word(0) == "and");
        let amount = self.word(skip).parse().ok().or_else(|| small_number(self.word(skip)));
        let unit = if self.word(skip + 1) == "m" { "min" } else { self.word(skip + 1) };
        if let Some((amount, smaller)) = amount.zip(super::units::seconds_in(unit)).filter(|&(_, unit)| unit < larger) {
            self.at += skip + 2;
            quantity.value += amount * smaller / larger;
            quantity.step = smaller / larger;
        }
    }
}
