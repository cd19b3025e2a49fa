//! A node's settings and anchors, as the file describes them.

use crate::document::Node;
use crate::formats::common::values::{has_match, is_empty, is_true, items, word};

/// An export leaves these empty, or they have no blank.
const NEVER_ASKED: [&str; 8] =
    ["credential", "password", "file", "folder", "boolean", "array", "tabs", "conditionFunction"];
/// A node's further settings are not looked at, since each may refer to any other.
const MOST_SETTINGS: usize = 500;

/// A node's `data`.
#[derive(Clone, Copy)]
pub struct Described<'d>(pub Node<'d>);

#[derive(Clone, Copy)]
pub struct Setting<'d> {
    pub description: Node<'d>,
    pub value: Option<Node<'d>>,
}

impl<'d> Described<'d> {
    pub fn of(node: Node<'d>) -> Self {
        Self(node.get("data").unwrap_or(node))
    }

    pub fn name(self) -> &'d str {
        word(self.0, "name")
    }

    pub fn value(self, name: &str) -> Option<Node<'d>> {
        self.0.get("inputs")?.get(name)
    }

    pub fn values(self) -> impl Iterator<Item = (&'d str, Node<'d>)> + Clone {
        self.0.get("inputs").into_iter().flat_map(Node::pairs).map(|(key, value)| (key.spelling(), value))
    }

    fn listed(self, pointer: &str) -> impl Iterator<Item = Setting<'d>> + Clone + use<'d> {
        let all = items(self.0, pointer).take(MOST_SETTINGS);
        all.map(move |description| Setting { description, value: self.value(word(description, "name")) })
    }

    pub fn settings(self) -> impl Iterator<Item = Setting<'d>> + Clone {
        self.listed("/inputParams")
    }

    pub fn anchors(self) -> impl Iterator<Item = Setting<'d>> + Clone {
        self.listed("/inputAnchors")
    }

    /// The first of that name.
    pub fn setting(self, name: &str) -> Option<Setting<'d>> {
        let description = items(self.0, "/inputParams").take(MOST_SETTINGS).find(|one| word(*one, "name") == name)?;
        Some(Setting { description, value: self.value(name) })
    }

    /// One that is not visible keeps a stale value.
    pub fn shows(self, setting: Setting) -> bool {
        let entries = |key| setting.description.get(key).into_iter().flat_map(Node::pairs);
        let holds = |(name, wanted): (Node, Node)| {
            let own = self.value(name.spelling()).or_else(|| self.setting(name.spelling())?.description.get("default"));
            own.is_some_and(|own| matches(own, wanted))
        };
        entries("show").all(holds) && !entries("hide").any(holds)
    }

    /// A name may come twice, each time for other cases.
    pub fn shows_named(self, name: &str) -> bool {
        items(self.0, "/inputParams")
            .take(MOST_SETTINGS)
            .any(|description| word(description, "name") == name && self.shows(Setting { description, value: None }))
    }
}

fn matches(own: Node, wanted: Node) -> bool {
    let text = own.spelling();
    match wanted.as_str() {
        _ if own.is_list() => own.items().any(|one| matches(one, wanted)),
        _ if wanted.is_list() => wanted.items().any(|one| one.spelling() == text),
        Some(".+") => !text.is_empty() && !own.is_null(),
        Some(plain) if plain.chars().all(char::is_alphanumeric) => text.contains(plain),
        Some(pattern) => pattern == text || has_match(pattern, text),
        None => wanted.spelling() == text,
    }
}

pub fn is_blank(value: Option<Node>) -> bool {
    is_empty(value) || value.is_some_and(|value| value.spelling().trim() == "<p></p>")
}

impl<'d> Setting<'d> {
    pub fn name(self) -> &'d str {
        word(self.description, "name")
    }

    pub fn label(self) -> &'d str {
        Some(word(self.description, "label")).filter(|label| !label.is_empty()).unwrap_or(self.name())
    }

    pub fn sort(self) -> &'d str {
        word(self.description, "type")
    }

    pub fn is(self, flag: &str) -> bool {
        is_true(self.description.get(flag))
    }

    /// `optional` may also be a condition.
    pub fn is_optional(self) -> bool {
        self.description.get("optional").is_some_and(|optional| optional.spelling() != "false" && !optional.is_null())
    }

    pub fn must_be_filled(self) -> bool {
        !self.is_optional() && self.description.get("default").is_none() && !NEVER_ASKED.contains(&self.sort())
    }
}

/// The label of the setting in which a value lies.
pub fn label_around<'d>(node: Node<'d>, value: Node<'d>) -> Option<&'d str> {
    let data = Described::of(node);
    let inputs = data.0.get("inputs")?.id;
    let own =
        [value].into_iter().chain(value.ancestors()).find(|one| one.parent().is_some_and(|map| map.id == inputs))?;
    data.settings().chain(data.anchors()).find(|setting| setting.name() == own.key().spelling()).map(Setting::label)
}
