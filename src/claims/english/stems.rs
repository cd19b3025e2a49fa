//! Words and names as they are compared.

use rust_stemmers::{Algorithm, Stemmer};

use super::tokens::tokenize;

/// The singular, and the one spelling of words that name the same thing.
pub fn stem(word: &str) -> std::borrow::Cow<'_, str> {
    let cut = |letters: usize| &word[..word.len() - letters];
    match word {
        "spending" => "spend".into(),
        "usage" => "use".into(),
        "/" => "per".into(),
        _ if word.len() < 3 || word.ends_with("ss") => word.into(),
        // Both "calorie" and "delivery" end as their plurals do.
        _ if word.ends_with("ies") => format!("{}y", cut(3)).into(),
        _ if word.ends_with("ie") => format!("{}y", cut(2)).into(),
        _ if ["sses", "xes", "ches", "shes"].iter().any(|ending| word.ends_with(ending)) => cut(2).into(),
        _ if word.ends_with("che") || word.ends_with('s') => cut(1).into(),
        _ => word.into(),
    }
}

/// A name as it is compared: its stems run together, so that "sign-ups" is `signups`.
pub fn key_of(name: &str) -> String {
    stems_of(name).concat()
}

pub fn stems_of(name: &str) -> Vec<String> {
    let tokens = tokenize(name, 0);
    tokens.iter().filter(|token| token.is_part_of_names()).map(|token| stem(&token.text).into_owned()).collect()
}

/// Without any ending, so that "activated" is "activation".
pub fn root(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

pub fn roots_of(name: &str) -> Vec<String> {
    tokenize(name, 0).iter().filter(|token| token.is_part_of_names()).map(|token| root(&token.text)).collect()
}
