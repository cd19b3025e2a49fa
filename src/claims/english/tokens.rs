//! Words, digits and marks.

use std::ops::Range;

use super::units::{CURRENCY_SIGNS, is_currency_sign};
use crate::base::text::is_word_character;

/// Stands for a date or a time of day.
pub const MOMENT: &str = "<moment>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Word,
    Digits,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, with contractions spelled out and digits without separators.
    pub text: String,
    pub span: Range<usize>,
    pub shape: Shape,
    pub is_capital: bool,
    /// Only a hyphen, or nothing, parts it from the token before.
    pub is_attached: bool,
}

impl Token {
    pub fn is_part_of_names(&self) -> bool {
        self.shape != Shape::Mark || matches!(self.text.as_str(), "/" | "%") || is_currency_sign(&self.text)
    }
}

/// `offset` is where the text starts in its claim.
pub fn tokenize(text: &str, offset: usize) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut attached_at) = (0, usize::MAX);
    while let Some(character) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let (length, spelled) = scan(before, rest, character);
        if let Some((shape, spelling)) = spelled {
            if let ("not", Some(verb)) =
                (spelling.as_str(), tokens.last_mut().filter(|_| character != 'N' && at == attached_at))
            {
                verb.text = uncontracted(&verb.text).to_owned();
            }
            let span = offset + at..offset + at + length;
            let (is_capital, is_attached) = (character.is_uppercase(), at == attached_at);
            tokens.push(Token { text: spelling, span, shape, is_capital, is_attached });
            attached_at = at + length;
        } else if at == attached_at && matches!(character, '-' | '_' | '–' | '‑' | '‐') {
            attached_at += length;
        }
        at += length;
    }
    tokens
}

fn uncontracted(verb: &str) -> &str {
    match verb {
        "wo" => "will",
        "ca" => "can",
        _ => verb,
    }
}

/// The length of what comes next, and its token unless it is passed over.
fn scan(before: &str, rest: &str, character: char) -> (usize, Option<(Shape, String)>) {
    let follows_word = before.ends_with(char::is_alphanumeric);
    let after = &rest[character.len_utf8()..];
    if rest.starts_with("http://") || rest.starts_with("https://") {
        return (rest.find(char::is_whitespace).unwrap_or(rest.len()), None);
    }
    if character.is_ascii_digit()
        || (character == '.' && !follows_word && after.starts_with(|c: char| c.is_ascii_digit()))
    {
        return digits(rest);
    }
    if let Some((length, word)) = contraction(before, rest).filter(|_| follows_word) {
        return (length, Some((Shape::Word, word.to_owned())));
    }
    if character != '_' && (is_word_character(character) || character == '°') && !"½⅓¼¾⅔".contains(character) {
        let length = word_length(rest);
        let word = rest[..length].to_lowercase().replace('.', "").replace(['²', '₂'], "2").replace('³', "3");
        return (length, Some((Shape::Word, word.replace('μ', "µ"))));
    }
    let (length, spelling) = mark(before, rest, character);
    let shape = if spelling.starts_with(|c: char| c.is_ascii_alphabetic()) { Shape::Word } else { Shape::Mark };
    (length, (!spelling.is_empty()).then(|| (shape, spelling.to_owned())))
}

fn contraction(before: &str, rest: &str) -> Option<(usize, &'static str)> {
    if let Some(after) = rest.strip_prefix("n't").or_else(|| rest.strip_prefix("n’t")) {
        return Some((rest.len() - after.len(), "not"));
    }
    let letters = rest.strip_prefix(['\'', '’'])?;
    let ending = &letters[..letters.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(letters.len())];
    let owner = before.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_verb = ["it", "there", "that", "here", "what"].iter().any(|word| word.eq_ignore_ascii_case(owner));
    let word = match ending {
        "s" if is_verb => "is",
        "s" => "'s",
        "re" => "are",
        "ve" => "have",
        "ll" => "will",
        "d" => "would",
        "m" => "am",
        _ => return None,
    };
    Some((rest.len() - letters.len() + ending.len(), word))
}

/// Ends where a camelCase name goes on to its next word.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        let rest = &text[at + character.len_utf8()..];
        let is_hump =
            at > 1 && !previous.is_uppercase() && character.is_uppercase() && rest.starts_with(char::is_lowercase);
        let is_point = character == '.' && previous.is_ascii_digit() && rest.starts_with(|c: char| c.is_ascii_digit());
        let is_negation = at > 0 && character == 'n' && (rest.starts_with("'t") || rest.starts_with("’t"));
        let is_letter = (is_word_character(character) && character != '_') || (at == 0 && character == '°');
        if is_hump || is_negation || !(is_letter || is_point) {
            return at;
        }
        previous = character;
    }
    text.len()
}

fn digits(text: &str) -> (usize, Option<(Shape, String)>) {
    let bytes = text.as_bytes();
    let run = |from: usize| bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = run(0);
    let is_followed =
        |end: usize, separator: u8, digits: usize| bytes.get(end) == Some(&separator) && run(end + 1) == digits;
    if is_followed(end, b':', 2) || (end == 4 && is_followed(4, b'-', 2)) {
        let length = text.find(|c: char| !c.is_ascii_digit() && !"-:TZ".contains(c)).unwrap_or(text.len());
        return (text[..length].trim_end_matches(':').len(), Some((Shape::Word, MOMENT.to_owned())));
    }
    loop {
        let separator = [",", "\u{202f}", "\u{2009}", "\u{a0}"].into_iter().find(|mark| text[end..].starts_with(mark));
        match separator {
            Some(mark) if run(end + mark.len()) == 3 => end += mark.len() + 3,
            _ => break,
        }
    }
    if bytes.get(end) == Some(&b'.') && run(end + 1) > 0 {
        end += 1 + run(end + 1);
    }
    let number = text[..end].chars().filter(|c| c.is_ascii_digit() || *c == '.').collect();
    // A decimal comma, or a list without spaces: neither is read.
    if bytes.get(end) == Some(&b',') && run(end + 1) > 0 {
        return (end + 1 + run(end + 1), Some((Shape::Word, MOMENT.to_owned())));
    }
    (end, Some((Shape::Digits, number)))
}

fn mark<'t>(before: &str, rest: &'t str, character: char) -> (usize, &'t str) {
    for (written, meant) in
        [("<->", "vs"), ("->", "→"), ("=>", "→"), ("--", "—"), ("<=", "<"), (">=", ">"), ("~~", ""), ("^2", "squared")]
    {
        if rest.starts_with(written) {
            return (written.len(), meant);
        }
    }
    let (written, after) = rest.split_at(character.len_utf8());
    let is_joined = before.ends_with(|c: char| c.is_alphanumeric() || c == '%');
    let starts_number = after.starts_with(|c: char| c.is_ascii_digit() || c == '.' || CURRENCY_SIGNS.contains(&c));
    let meant = match character {
        '-' | '−' | '–' if starts_number && !is_joined => "-",
        '-' | '–' if starts_number && before.ends_with(|c: char| c.is_ascii_digit() || c == '%') => "to",
        '-' | '–' | '‑' | '‐' if is_joined || after.starts_with(char::is_alphabetic) => "",
        '-' | '–' | '—' | '―' => "—",
        '↑' | '▲' | '⬆' | '↗' => "up",
        '↓' | '▼' | '⬇' | '↘' => "down",
        '↔' => "vs",
        '&' => "and",
        '×' => "x",
        '½' => "half",
        '➔' | '➜' | '⟶' | '⇒' => "→",
        '[' => "(",
        ']' => ")",
        '≤' => "<",
        '≥' => ">",
        '|' | '·' => ";",
        '⅓' | '¼' | '¾' | '⅔' | '±' | '→' | '≈' => written,
        _ if CURRENCY_SIGNS.contains(&character) => written,
        ',' | ';' | ':' | '(' | ')' | '?' | '%' | '=' | '<' | '>' | '~' | '+' | '/' => written,
        _ => "",
    };
    (written.len(), meant)
}
