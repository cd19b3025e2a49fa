//! Which values are kept out of everything that is printed: those under a key that is, or is nearly, a credential's.

use std::ops::Range;

use crate::base::text::secrets::{assignments, resembles_credential_name};
use crate::base::text::{NameList, folded, slip_for};
use crate::document::Node;
use crate::host::Environment;

/// In shorter names, two edits often give an unrelated word.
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
        let edits = |name: &str| if name.len() < LETTERS_FOR_TWO_EDITS { 1 } else { 2 };
        let is_declared = slip_for(key, self.declared.around(key))
            .is_some_and(|meant| strsim::osa_distance(&folded(meant), &folded(key)) <= edits(meant));
        is_declared || resembles_credential_name(key)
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
                        || field.parent().is_some_and(is_declared_secret)
                        || field
                            .parent()
                            .is_some_and(|owner| owner.key().id != owner.id && self.is_key(owner.key().spelling()))
                }
                _ => self.is_key(key),
            }
    }

    /// What follows `key:` or `key=` for such a key, in any text: a file that does not parse, a header, a URL's query.
    pub fn in_text(&self, text: &str) -> Vec<Range<usize>> {
        let is_plain = |value: &str| !value.contains('{') && is_typed(value) && !value.starts_with(['|', '>']);
        let named = assignments(text, &['"', ',', '}', '\n', '\r'], |key| self.is_key(key));
        named.iter().filter(|one| is_plain(one.value)).map(|one| one.range()).collect()
    }
}

/// A variable whose own declaration marks it as a secret.
fn is_declared_secret(declaration: Node) -> bool {
    declaration.get("value_type").is_some_and(|sort| sort.spelling() == "secret")
}

/// Not a placeholder, nor a URL, of which only the password is secret.
fn is_typed(value: &str) -> bool {
    let has_placeholder = value.split_once('{').is_some_and(|(_, rest)| rest.contains('}'));
    !matches!(value, "" | "true" | "false") && !has_placeholder && !value.contains("://")
}
