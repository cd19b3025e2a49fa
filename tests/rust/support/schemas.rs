//! JSON Schemas and values drawn from so few names and numbers that they often match.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

const NAMES: &[&str] = &["a", "b", "type"];
const TYPES: &[&str] = &["null", "boolean", "integer", "number", "string", "array", "object"];
const KEYWORDS: &str = "type enum const minimum maximum exclusiveMinimum multipleOf minLength maxItems uniqueItems \
    required dependentRequired properties patternProperties additionalProperties items prefixItems allOf anyOf oneOf \
    not contains pattern format title examples default deprecated $comment definitions nullable";

pub fn values() -> BoxedStrategy<Value> {
    let scalars = json!([null, true, false, 0, 1, 1.0, -1, 2.5, 1e20, "", "a", "1", "string"]);
    let nest = |inner: BoxedStrategy<Value>| prop_oneof![vec(inner.clone(), 0..3).prop_map(Value::from), named(inner)];
    select(scalars.as_array().unwrap().clone()).prop_recursive(2, 6, 2, nest).boxed()
}

/// Most are well-formed.
pub fn schemas() -> impl Strategy<Value = Value> {
    let referring = prop_oneof![
        6 => plain_keyword(),
        1 => Just(("$ref", json!("#/$defs/shared"))),
        1 => Just(("properties", json!({ "a": { "$ref": "#" } }))),
    ];
    (schema(referring.boxed()), schema(plain_keyword())).prop_map(|(mut root, shared)| {
        root["$defs"] = json!({ "shared": shared });
        root
    })
}

fn named(inner: BoxedStrategy<Value>) -> impl Strategy<Value = Value> {
    vec((select(NAMES), inner), 0..3).prop_map(Value::from_iter)
}

fn schema(plain: BoxedStrategy<(&'static str, Value)>) -> impl Strategy<Value = Value> {
    vec(plain.clone(), 0..2).prop_map(Value::from_iter).prop_recursive(3, 24, 2, move |inner| {
        let inner = prop_oneof![8 => inner, 1 => any::<bool>().prop_map(Value::from)].boxed();
        let single = &["items", "items", "additionalProperties", "not", "contains", "if", "then"][..];
        let listing = &["allOf", "anyOf", "oneOf", "prefixItems"][..];
        let keyword = prop_oneof![
            plain.clone(),
            (select(single), inner.clone()),
            (select(listing), vec(inner.clone(), 1..3).prop_map(Value::from)),
            (select(&["properties", "properties", "patternProperties"][..]), named(inner)),
        ];
        vec(keyword, 1..4).prop_map(Value::from_iter)
    })
}

fn plain_keyword() -> BoxedStrategy<(&'static str, Value)> {
    prop_oneof![
        3 => (Just("type"), select(TYPES).prop_map(Value::from)),
        3 => (Just("type"), subsequence(TYPES, 1..6).prop_map(Value::from)),
        2 => (Just("required"), subsequence(NAMES, 0..2).prop_map(Value::from)),
        2 => (select(&["minimum", "maximum"][..]), select(&[-1.0, 0.0, 1.0, 2.5][..]).prop_map(Value::from)),
        1 => (Just("enum"), vec(values(), 0..8).prop_map(Value::from)),
        1 => (Just("const"), values()),
        1 => (select(KEYWORDS.split_whitespace().collect::<Vec<_>>()), values()),
    ]
    .boxed()
}
