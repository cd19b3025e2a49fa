//! Whether a schema written in a document is well-formed JSON Schema 2020-12.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Kinds;
use super::keywords::local_pointer;
use crate::document::{Node, NodeId, Scalar, Shape};

/// The anchors below each root, gathered when one is first named.
type Anchors<'d> = FxHashMap<NodeId, FxHashSet<&'d str>>;

/// The first value of the wrong form, and what is wrong with it.
pub fn malformed_keyword(root: Node<'_>) -> Option<(Node<'_>, String)> {
    check(root, root, &mut Anchors::default()).err()
}

fn check<'d>(root: Node<'d>, schema: Node<'d>, anchors: &mut Anchors<'d>) -> Result<(), (Node<'d>, String)> {
    if !schema.is_map() && !is_boolean(schema) {
        return Err((schema, format!("a schema must be a mapping or a boolean, and this is {}", schema.describe())));
    }
    let root = if schema.get("$id").is_some() { schema } else { root };
    for (key, value) in schema.pairs() {
        let keyword = key.spelling();
        let require =
            |holds: bool, form: &str| holds.then_some(()).ok_or((value, format!("`{keyword}` must be {form}")));
        match keyword {
            "properties" | "patternProperties" | "$defs" | "definitions" | "dependentSchemas" => {
                require(value.is_map(), "a mapping from names to schemas")?;
                value.pairs().try_for_each(|(_, part)| check(root, part, anchors))?;
            }
            "allOf" | "anyOf" | "oneOf" | "prefixItems" => {
                require(value.items().len() > 0, "a list of one or more schemas")?;
                value.items().try_for_each(|part| check(root, part, anchors))?;
            }
            "items"
            | "additionalProperties"
            | "not"
            | "if"
            | "then"
            | "else"
            | "contains"
            | "propertyNames"
            | "unevaluatedItems"
            | "unevaluatedProperties"
            | "contentSchema" => check(root, value, anchors)?,
            "type" => {
                let is_type = |name: Node| name.as_str().and_then(Kinds::named).is_some();
                let is_list = is_name_list(value) && value.items().len() > 0 && value.items().all(is_type);
                let types = "string, number, integer, boolean, array, object or \"null\", or a list of these";
                require(is_type(value) || is_list, types)?;
            }
            "$ref" => {
                require(value.as_str().is_some(), "a string")?;
                require(resolves(root, value.spelling(), anchors), "a pointer to something in the schema")?;
            }
            _ => plain_form(keyword, value).map_or(Ok(()), |(holds, form)| require(holds, form))?,
        }
    }
    Ok(())
}

/// For the keywords that hold no schema: whether the value has the right form, and that form.
fn plain_form(keyword: &str, value: Node) -> Option<(bool, &'static str)> {
    let number = if let Shape::Scalar(Scalar::Number(number)) = value.shape() { Some(number) } else { None };
    Some(match keyword {
        "required" => (is_name_list(value), "a list of different strings"),
        "dependentRequired" => {
            (value.is_map() && value.pairs().all(|(_, names)| is_name_list(names)), "a mapping to lists of strings")
        }
        "enum" | "examples" => (value.is_list(), "a list"),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => (number.is_some(), "a number"),
        "multipleOf" => (number.is_some_and(|n| n > 0.0), "a number above 0"),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minContains" | "maxContains" | "minProperties"
        | "maxProperties" => (number.is_some_and(|n| n >= 0.0 && n.fract() == 0.0), "a whole number, 0 or more"),
        "uniqueItems" | "deprecated" | "readOnly" | "writeOnly" => (is_boolean(value), "a boolean"),
        "title" | "description" | "pattern" | "format" | "contentEncoding" | "contentMediaType" | "$id" | "$schema"
        | "$anchor" | "$dynamicAnchor" | "$dynamicRef" | "$comment" => (value.as_str().is_some(), "a string"),
        _ => return None,
    })
}

fn is_boolean(node: Node) -> bool {
    matches!(node.shape(), Shape::Scalar(Scalar::Boolean(_)))
}

fn is_name_list(node: Node) -> bool {
    let mut seen = FxHashSet::default();
    node.is_list() && node.items().all(|item| item.as_str().is_some_and(|name| seen.insert(name)))
}

/// A reference to another document is not ours to judge.
fn resolves<'d>(root: Node<'d>, reference: &str, anchors: &mut Anchors<'d>) -> bool {
    let Some(fragment) = reference.strip_prefix('#') else { return true };
    if let Some(pointer) = local_pointer(reference) {
        return root.follow(&pointer).is_some();
    }
    let gather = || {
        let mut found = FxHashSet::default();
        root.each_string(&mut |node, text| {
            found.extend(matches!(node.key().spelling(), "$anchor" | "$dynamicAnchor").then_some(text));
        });
        found
    };
    anchors.entry(root.id).or_insert_with(gather).contains(fragment)
}
