//! Looking at the values in a product's file.

use crate::base::text::is_blank;
use crate::base::text::pattern::Pattern;
use crate::document::{Node, Scalar, Shape};

/// The steps that one search for a file's own pattern may take.
const PATTERN_STEPS: usize = 1_000_000;

pub fn is_true(node: Option<Node>) -> bool {
    node.is_some_and(|node| node.shape() == Shape::Scalar(Scalar::Boolean(true)))
}

/// Those of the list at a JSON Pointer, if there is one.
pub fn items<'d>(map: Node<'d>, pointer: &str) -> impl Iterator<Item = Node<'d>> + Clone + use<'d> {
    map.follow(pointer).into_iter().flat_map(Node::items)
}

/// The text of a key's scalar, or else none.
pub fn word<'d>(map: Node<'d>, key: &str) -> &'d str {
    map.get(key).filter(|value| !value.is_null()).map_or("", Node::spelling)
}

/// Absent, null, white space, `[]` or `{}`.
pub fn is_empty(value: Option<Node>) -> bool {
    value.is_none_or(|value| match value.as_str() {
        Some(text) => is_blank(text),
        None => value.is_null() || ((value.is_list() || value.is_map()) && value.has_no_members()),
    })
}

pub fn has_match(pattern: &str, text: &str) -> bool {
    Pattern::new(pattern).is_ok_and(|pattern| pattern.is_found_in(text, &mut { PATTERN_STEPS }) == Some(true))
}
