//! A user's regular expression, with a bound on the work that it may cause.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::base::limits;

/// What a pattern may keep, for each unit of its size, to go faster on the next text.
const CACHE_BYTES: usize = 1_000;
const LEAST_CACHE_BYTES: usize = 16_000;

#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    size: usize,
}

impl Pattern {
    /// The error says what is wrong, and does not quote the pattern.
    pub fn new(source: &str) -> Result<Self, String> {
        const TOO_LARGE: &str = "it is too large";
        if source.len() > limits::PATTERN_BYTES {
            return Err(TOO_LARGE.to_owned());
        }
        let source = with_ascii_escapes(source)?;
        let size = size_of(&regex_syntax::parse(&source).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            _ => "it cannot be read".to_owned(),
        })?);
        if size > limits::PATTERN_SIZE {
            return Err(TOO_LARGE.to_owned());
        }
        let regex = RegexBuilder::new(&source).dfa_size_limit(LEAST_CACHE_BYTES + size * CACHE_BYTES).build();
        Ok(Self { regex: regex.map_err(|_| TOO_LARGE)?, size })
    }

    /// Its characters, classes and anchors once every count is unrolled.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it matches anywhere in the text, or `None` once the steps are used up. A search cannot be stopped, so
    /// its worst case is paid in advance. That also makes the answer the same in every build.
    pub fn is_found_in(&self, text: &str, steps_left: &mut usize) -> Option<bool> {
        *steps_left = steps_left.saturating_sub(self.size.saturating_mul(text.len() + 1));
        (*steps_left > 0).then(|| self.regex.is_match(text))
    }
}

/// Gives the escapes the meaning that they have in JavaScript and JSON Schema. In `regex` they need Unicode's tables,
/// which only some builds hold, and `\<` is the start of a word.
fn with_ascii_escapes(source: &str) -> Result<String, String> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)\\.").expect("a valid pattern"));
    if ESCAPE.find_iter(source).any(|escape| matches!(escape.as_str(), r"\p" | r"\P")) {
        return Err("Unicode classes are not supported; write a range, such as [а-я]".to_owned());
    }
    let translated = ESCAPE.replace_all(source, |escape: &regex::Captures| {
        match &escape[0][1..] {
            "d" => "[[:digit:]]",
            "D" => "[[:^digit:]]",
            "w" => "[[:word:]]",
            "W" => "[[:^word:]]",
            "s" => "[[:space:]]",
            "S" => "[[:^space:]]",
            "b" => r"(?-u:\b)",
            "B" => r"(?-u:\B)",
            sign if matches!(sign, "<" | ">") || !sign.is_ascii() => sign,
            _ => &escape[0],
        }
        .to_owned()
    });
    Ok(translated.into_owned())
}

fn size_of(pattern: &Hir) -> usize {
    match pattern.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => 1 + class.iter().filter(|range| !range.end().is_ascii()).count() / 2,
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(_) => 1,
        HirKind::Capture(group) => size_of(&group.sub).saturating_add(1),
        HirKind::Repetition(repeated) => {
            let rounds = repeated.max.unwrap_or(repeated.min).max(1) as usize;
            size_of(&repeated.sub).saturating_mul(rounds)
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(size_of).fold(0, usize::saturating_add)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_mean_what_they_do_in_javascript() {
        for (source, found, not_found) in [
            (r"\<b\>", "a <b> c", "a b c"),
            (r"^\d\D$", "1é", "٣é"),
            (r"^[\w-]+$", "a-1_", "é"),
            (r"^[^\s]\W\S$", "éé\u{a0}", "éa."),
            (r"\bcat\b", "écat", "cats"),
            (r"a\B", "ab", "aé"),
            (r"^\\d\é.$", r"\dé😀", r"\1é😀"),
            ("(?i)^é$", "É", "e"),
        ] {
            let pattern = Pattern::new(source).unwrap();
            let answers = [found, not_found].map(|text| pattern.is_found_in(text, &mut 1_000));
            assert_eq!(answers, [Some(true), Some(false)], "{source}");
        }
    }

    #[test]
    fn what_would_backtrack_for_ever_ends_and_what_is_huge_is_refused() {
        let (pattern, text) = (Pattern::new("^(a+)+$").unwrap(), "a".repeat(50_000) + "b");
        assert_eq!([1_000_000, 1_000].map(|mut steps| pattern.is_found_in(&text, &mut steps)), [Some(false), None]);
        assert!(Pattern::new("^.{1,1998}$").is_ok());
        let huge = ["((a{99}){99}){99}", &"(".repeat(10_000), &"|".repeat(10_000), "a{4000000000}{4000000000}{9}"];
        for source in huge.into_iter().chain(["(?=a)", r"(a)\1", r"\pL", "a{2,1}", "[b-a]", "(a", "a)", "[a", "\\"]) {
            assert!(Pattern::new(source).is_err(), "{source}");
        }
    }
}
