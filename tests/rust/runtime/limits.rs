//! Schemas and runs that would take time or memory without end.

use flowvet::runtime::{Object, Program, RunError, Validator, dereference};
use flowvet::{Options, Validated};
use serde_json::{Value, json};

fn to(name: impl std::fmt::Display) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn chain(levels: usize, leaf: Value) -> Value {
    (0..levels).fold(leaf, |child, _| json!({ "child": child }))
}

fn branch(name: &str) -> Value {
    json!({ "type": "object", "properties": { "child": to("node"), name: { "type": "string" } } })
}

fn paths_of_errors(schema: &Value, value: &Value) -> Vec<String> {
    let report = Validator::new(schema, &Object::new()).unwrap().validate(value);
    assert_eq!(report.ok, report.errors.is_empty());
    report.errors.into_iter().map(|error| error.path).collect()
}

/// A union of kinds, each of which holds the union.
fn syntax_tree(kinds: usize) -> Value {
    let kind = |at: usize| (at.to_string(), json!({ "properties": { "kind": { "const": at }, "child": to("node") } }));
    let mut all: Object = (0..kinds).map(kind).collect();
    all.insert("node".into(), json!({ "type": "object", "anyOf": (0..kinds).map(to).collect::<Value>() }));
    json!({ "$ref": "#/$defs/node", "$defs": all })
}

#[test]
fn a_wrong_leaf_under_a_recursive_union_is_one_error_and_no_false_one_follows() {
    let branches = json!([{ "type": "number" }, branch("a"), branch("b")]);
    for node in [
        json!({ "anyOf": branches }),
        json!({ "oneOf": branches }),
        json!({ "anyOf": branches, "unevaluatedProperties": false }),
    ] {
        let properties = json!({ "before": { "type": "null" }, "tree": to("node"), "after": { "required": ["id"] } });
        let schema = json!({ "properties": properties, "required": ["after"], "$defs": { "node": node } });
        let value = json!({ "before": 1, "tree": chain(60, json!("leaf")), "after": { "id": 1 } });
        assert_eq!(paths_of_errors(&schema, &value), ["$.before", "$.tree"]);
    }
}

#[test]
fn a_leaf_that_is_reached_in_many_ways_is_one_error() {
    let schema = json!({ "$ref": "#/$defs/node", "$defs": { "node": { "allOf": [branch("a"), branch("b")] } } });
    assert_eq!(paths_of_errors(&schema, &chain(60, json!(1))), [format!("${}", ".child".repeat(60))]);

    let mut all: Object = (0..30).map(|at| (at.to_string(), json!({ "anyOf": [to(at + 1), to(at + 1)] }))).collect();
    all.insert("30".into(), json!({ "type": "number" }));
    let schema = json!({ "$ref": "#/$defs/0", "$defs": all });
    assert_eq!(paths_of_errors(&schema, &json!("text")), ["$"]);
    assert_eq!(paths_of_errors(&schema, &json!(1)), [""; 0]);
}

#[test]
fn a_schema_of_many_kinds_that_hold_each_other_is_taken() {
    let schema = syntax_tree(1_500);
    assert_eq!(paths_of_errors(&schema, &chain(10, json!({ "kind": 7 }))), [""; 0]);
    assert_eq!(paths_of_errors(&schema, &chain(10, json!({ "kind": -1 }))), ["$"]);
}

#[test]
fn a_value_too_deep_for_its_schema_is_refused() {
    let mut all: Object = (0..60).map(|at| (at.to_string(), to(at + 1))).collect();
    all.insert("60".into(), json!({ "properties": { "child": to(0) } }));
    let validator = Validator::new(&json!({ "$ref": "#/$defs/0", "$defs": all }), &Object::new()).unwrap();
    assert!(validator.validate(&chain(30, json!(1))).ok);
    assert!(validator.validate(&chain(190, json!(1))).errors[0].message.contains("too deep"));
}

#[test]
fn dereferencing_keeps_every_reference_that_leads_back_to_itself() {
    let schema = syntax_tree(300);
    let written = dereference(&schema, &Object::new()).unwrap();
    assert_eq!(written["anyOf"], schema["$defs"]["node"]["anyOf"]);
    assert_eq!(written["$defs"], schema["$defs"]);
    assert_eq!(written.get("$ref"), None);
}

#[test]
fn a_reference_that_is_kept_still_names_its_own_document() {
    let node = json!({ "properties": { "child": to("node"), "id": to("id") } });
    for name in ["tree.json", "https://example.com/tree.json", "schemas:Tree"] {
        let schemas =
            Object::from_iter([(name.into(), json!({ "$defs": { "node": node, "id": { "type": "integer" } } }))]);
        let target = format!("{name}#/$defs/node");
        let written = dereference(&json!({ "$ref": target }), &schemas).unwrap();
        assert_eq!(written, json!({ "properties": { "child": { "$ref": target }, "id": { "type": "integer" } } }));
    }
}

#[test]
fn a_schema_that_doubles_when_written_out_is_refused() {
    let mut all: Object =
        (0..12).map(|at| (at.to_string(), json!({ "prefixItems": [to(at + 1), to(at + 1)] }))).collect();
    all.insert("12".into(), json!({ "description": "long ".repeat(200_000) }));
    let error = dereference(&json!({ "$defs": all }), &Object::new()).unwrap_err();
    assert!(error.to_string().contains("more than 1000000 values"), "{error}");
}

#[test]
fn a_loop_that_grows_without_end_is_stopped() {
    for (value, expected) in
        [("${text}${text}", "the value has more than 32 MiB"), ("${text}", "what it collects has more than 32 MiB")]
    {
        let workflow = json!({ "nodes": [
            { "id": "start", "type": "task", "kind": "set", "value": "${config.text}", "out": "text" },
            { "id": "each", "type": "for_each", "items": "${config.rounds}", "out": "all", "body": [
                { "id": "grow", "type": "task", "kind": "set", "value": value, "out": "text" },
                { "id": "keep", "type": "task", "kind": "set", "value": if value == "${text}" { value } else { "" }, "out": "kept" },
            ] },
        ] });
        let program = Program::new(&Validated::new(&workflow.to_string(), &Options::default()).unwrap()).unwrap();
        let config = json!({ "text": "x".repeat(1 << 20), "rounds": vec![0; 60] });
        let error = program.run(&json!({}), &config, |_| Ok::<_, RunError>(Value::Null)).map(drop).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_pattern_that_would_take_quadratic_time_refuses_a_long_text_and_says_why() {
    let messages = |schema: Value, value: Value| -> Vec<String> {
        let report = Validator::new(&schema, &Object::new()).unwrap().validate(&value);
        report.errors.into_iter().map(|error| format!("{}: {}", error.path, error.message)).collect()
    };
    let long = "a".repeat(1 << 22);
    for (schema, value) in [
        (json!({ "pattern": "^(?:(?=.*a).)*$" }), json!(long)),
        (json!({ "not": { "pattern": "^(?:(?=.*a).)*$" } }), json!(long)),
        (json!({ "propertyNames": { "pattern": "^(?:(?=.*a).)*$" } }), json!({ &long: 1 })),
        // Each try ends at once, which keeps the test quick; the limit cannot know that.
        (json!({ "pattern": "(?=b*c)a" }), json!(long[..50_000])),
    ] {
        assert!(messages(schema.clone(), value)[0].contains("takes too long on a text of"), "{schema}");
    }
    let by_key = json!({ "patternProperties": { "(?=a*b)a": false } });
    assert!(messages(by_key.clone(), json!([{ &long: 1 }]))[0].contains("a key of more than 1000 bytes"));
    assert_eq!([json!({ "aa": 1 }), json!({ "ab": 1 })].map(|value| messages(by_key.clone(), value).len()), [0, 1]);

    let fields = json!({ "properties": {
        "password": { "pattern": r"(?=.*\d)(?=.*[a-z]).{8,}" },
        "anchored": { "pattern": "^(?=.*b)a" },
        "counted": { "pattern": "^(?:(?!x).)*$" },
        "plain": { "pattern": "a+b" },
    } });
    let text = "a".repeat(50_000) + "b";
    let value = |password| json!({ "password": password, "anchored": text, "counted": text, "plain": text });
    assert_eq!(messages(fields.clone(), value("correct horse 1")), [""; 0]);
    assert_eq!(messages(fields, value("hush")), [r#"$.password: value does not match "(?=.*\d)(?=.*[a-z]).{8,}""#]);
}
