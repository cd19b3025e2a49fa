//! The keywords that bound a text or a list, and those that constrain a value in ways that are not worked out here.

use std::sync::OnceLock;

use serde_json::Value;

use crate::base::text::excerpt;
use crate::base::text::pattern::Pattern;

/// A pattern's size times a text's bytes, for one search.
const PATTERN_STEPS: usize = 10_000_000;
const UNREAD: [&str; 18] = [
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "format",
    "uniqueItems",
    "contains",
    "prefixItems",
    "unevaluatedItems",
    "minProperties",
    "maxProperties",
    "propertyNames",
    "patternProperties",
    "additionalProperties",
    "unevaluatedProperties",
    "dependentRequired",
    "dependentSchemas",
    "not",
    "if",
];

#[derive(Debug, Default)]
pub struct Bounds {
    /// Compiled when it is first used, since most schemas only give types.
    pattern: Option<(String, OnceLock<Option<Pattern>>)>,
    characters: [Option<u64>; 2],
    items: [Option<u64>; 2],
    unread: Vec<&'static str>,
}

/// What the bounds say of one value.
#[derive(Default)]
pub struct Bounded {
    /// What they want instead: "a list of at least 2 items".
    pub wanted: Option<String>,
    /// The keywords that may refuse it too.
    pub unread: Vec<&'static str>,
}

impl Bounds {
    pub(super) fn note(bounds: &mut Option<Box<Self>>, keyword: &str, value: &Value) {
        match (keyword, value) {
            ("pattern", Value::String(source)) => {
                bounds.get_or_insert_default().pattern = Some((source.clone(), OnceLock::new()));
            }
            ("minLength", _) => bounds.get_or_insert_default().characters[0] = value.as_u64(),
            ("maxLength", _) => bounds.get_or_insert_default().characters[1] = value.as_u64(),
            ("minItems", _) => bounds.get_or_insert_default().items[0] = value.as_u64(),
            ("maxItems", _) => bounds.get_or_insert_default().items[1] = value.as_u64(),
            ("uniqueItems", Value::Bool(false)) => {}
            ("additionalProperties" | "unevaluatedProperties" | "unevaluatedItems", Value::Bool(true)) => {}
            _ => UNREAD
                .iter()
                .filter(|&&known| known == keyword)
                .for_each(|known| bounds.get_or_insert_default().unread.push(known)),
        }
    }

    pub(super) fn judge(&self, text: Option<&str>, items: Option<usize>, verdict: &mut Bounded) {
        verdict.unread.extend(&self.unread);
        let of_list = || outside(self.items, items?).map(|bound| format!("a list of {bound} item{}", plural(&bound)));
        let of_text = || {
            let bound = outside(self.characters, text?.chars().count())?;
            Some(format!("text of {bound} character{}", plural(&bound)))
        };
        verdict.wanted = verdict.wanted.take().or_else(of_list).or_else(of_text);
        let Some((text, (source, compiled))) = text.filter(|text| !text.is_empty()).zip(self.pattern.as_ref()) else {
            return;
        };
        let pattern = compiled.get_or_init(|| Pattern::new(source).ok()).as_ref();
        match pattern.and_then(|pattern| pattern.is_found_in(text, &mut { PATTERN_STEPS })) {
            Some(true) => {}
            Some(false) => _ = verdict.wanted.get_or_insert_with(|| format!("text that matches `{}`", excerpt(source))),
            None => verdict.unread.push("pattern"),
        }
    }
}

fn outside([least, most]: [Option<u64>; 2], count: usize) -> Option<String> {
    let too_few = least.filter(|&least| (count as u64) < least).map(|least| format!("at least {least}"));
    too_few.or_else(|| most.filter(|&most| count as u64 > most).map(|most| format!("at most {most}")))
}

fn plural(bound: &str) -> &'static str {
    if bound.ends_with(" 1") { "" } else { "s" }
}
