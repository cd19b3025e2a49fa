//! Which values are kept out of everything that is printed: those under a key that is, or is nearly, a credential's.
//!
//! This errs on the side of masking. It raises no issue, so a needless mask costs little.

use std::ops::Range;

use crate::base::text::secrets::{KEY_ENDINGS, SHORT_KEYS};
use crate::base::text::{NameList, folded, is_word_character, slip_for};
use crate::document::Node;
use crate::host::Environment;

/// In shorter names, two edits make another word.
const LETTERS_FOR_TWO_EDITS: usize = 6;

pub struct Credentials {
    /// The host's secret parameters and fields.
    declared: NameList,
}

impl Credentials {
    pub fn of(environment: &Environment) -> Self {
        let (canvas, mut declared) = (environment.canvas(), NameList::default());
        let parameters = environment.tools().iter().flat_map(|tool| &tool.secret_parameters).map(|one| &one.name);
        let fields = canvas.kinds.iter().flat_map(|kinds| kinds.values()).flat_map(|kind| &kind.secrets);
        for name in parameters.chain(fields) {
            declared.add(name.rsplit('/').next().unwrap_or(name));
        }
        Self { declared }
    }

    fn is_key(&self, key: &str) -> bool {
        let plain = folded(key);
        let edits = |name: &str| if name.len() < LETTERS_FOR_TWO_EDITS { 1 } else { 2 };
        let is_declared = slip_for(key, self.declared.around(key))
            .is_some_and(|meant| strsim::osa_distance(&folded(meant), &plain) <= edits(meant));
        // A plural counts or lists them: `max_tokens`, `secrets`.
        let ends_like = |ending: &&str| {
            let tails = (ending.len() - 1..=ending.len() + 1)
                .filter_map(|length| plain.get(plain.len().checked_sub(length)?..));
            tails.into_iter().any(|tail| strsim::osa_distance(tail, ending) <= 1)
                && !plain.ends_with(&format!("{ending}s"))
        };
        is_declared || SHORT_KEYS.contains(&plain.as_str()) || KEY_ENDINGS.iter().any(ends_like)
    }

    /// A scalar under such a key, in a list there, or beside it as in `{ name: Authorization, value: … }`.
    pub fn holds(&self, value: Node) -> bool {
        if value.is_key() || value.is_map() || value.is_list() || value.is_null() || !is_typed(value.spelling()) {
            return false;
        }
        let field = value.parent().filter(|parent| parent.is_list()).unwrap_or(value);
        let key = field.key().spelling();
        let beside = || field.parent().and_then(|pair| pair.get("name").or(pair.get("key")));
        field.key().id != field.id
            && match key {
                "value" | "default" => {
                    beside().is_some_and(|name| self.is_key(name.spelling()))
                        || field
                            .parent()
                            .is_some_and(|owner| owner.key().id != owner.id && self.is_key(owner.key().spelling()))
                }
                _ => self.is_key(key),
            }
    }

    /// What follows `key:` or `key=` for such a key, in any text: a file that does not parse, a header, a URL's query.
    pub fn in_text(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for (at, sign) in text.match_indices([':', '=']) {
            if found.last().is_some_and(|last| at < last.end) {
                continue;
            }
            let before = text[..at].trim_end_matches(['"', '\'', '\\']);
            let key = &before[before.trim_end_matches(|c| is_word_character(c) || c == '-').len()..];
            if key.is_empty() || !self.is_key(key) {
                continue;
            }
            let rest = text[at + 1..].trim_start_matches([' ', '\\']);
            let (value, ends): (_, &[char]) = match rest.strip_prefix(['"', '\'']) {
                Some(quoted) if rest.starts_with('"') => (quoted, &['"', '\n', '\r']),
                Some(quoted) => (quoted, &['\'', '\n', '\r']),
                None if sign == "=" => (rest, &['"', '\'', '&', ';', ' ', '\n', '\r']),
                None => (rest, &['"', ',', '}', '\n', '\r']),
            };
            let (start, length) = (text.len() - value.len(), value.find(ends).unwrap_or(value.len()));
            let is_plain =
                !value[..length].contains('{') && is_typed(&value[..length]) && !value.starts_with(['|', '>']);
            found.push(start..start + if is_plain { length } else { 0 });
        }
        found
    }
}

/// Not a placeholder, nor a URL, of which only the password is secret.
fn is_typed(value: &str) -> bool {
    let has_placeholder = value.split_once('{').is_some_and(|(_, rest)| rest.contains('}'));
    !matches!(value, "" | "true" | "false") && !has_placeholder && !value.contains("://")
}
