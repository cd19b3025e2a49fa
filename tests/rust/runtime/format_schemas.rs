//! The formats' JSON Schemas, against the conformance cases.

use crate::support::assert_no_faults;
use crate::support::cases::cases_for;
use flowvet::runtime::{Object, Validator};
use flowvet::{Format, json_schema};
use serde_json::json;

fn validator(format: Format) -> Validator {
    Validator::new(&json_schema(format), &Object::new()).unwrap()
}

#[test]
fn a_schema_takes_every_workflow_that_loads_but_for_values_written_as_text() {
    let validators = Format::ALL.map(validator);
    let (mut faults, mut taken) = (Vec::new(), 0);
    for case in cases_for("validate").iter().filter(|case| case.workflow.is_object() && !case.name.ends_with("trimmed"))
    {
        let report = flowvet::validate(&case.text(), &case.options());
        if report.ok && report.issues.iter().all(|issue| issue.rule != "unknown-field") {
            let errors = validators[report.format.unwrap() as usize].validate(&case.workflow).errors;
            let is_lax =
                |message: &str| ["\"boolean\"", "\"integer\"", "\"number\""].iter().any(|name| message.contains(name));
            faults.extend(
                errors.iter().filter(|error| !is_lax(&error.message)).map(|error| format!("{}: {error:?}", case.name)),
            );
            taken += usize::from(errors.is_empty());
        }
    }
    assert_no_faults(&faults);
    assert!(taken > 200, "{taken}");
}

#[test]
fn a_schema_refuses_misspelled_missing_and_mistyped_fields_at_any_depth() {
    let nested = |step| json!({ "name": "w", "nodes": [{ "id": "all", "kind": "subgraph", "body": [step] }] });
    assert!(validator(Format::Graph).validate(&nested(json!({ "id": "a" }))).ok);
    for step in [
        json!({ "id": "a", "depends": [] }),
        json!({ "id": "a", "kind": "map" }),
        json!({ "id": "a", "kind": "agent" }),
        json!({ "id": 1 }),
    ] {
        assert!(!validator(Format::Graph).validate(&nested(step.clone())).ok, "{step}");
    }
    let branch = |block| json!({ "nodes": [{ "id": "i", "type": "if", "condition": "true", "then": [block] }] });
    assert!(validator(Format::Blocks).validate(&branch(json!({ "id": "a", "type": "tool", "tool": "t" }))).ok);
    for block in [
        json!({ "id": "a", "type": "tool" }),
        json!({ "id": "a", "type": "loop" }),
        json!({ "id": "a", "type": "tool", "tool": "t", "prompt": "" }),
    ] {
        assert!(!validator(Format::Blocks).validate(&branch(block.clone())).ok, "{block}");
    }
}

#[test]
fn the_program_prints_each_schema() {
    for (name, format) in [("graph", Format::Graph), ("blocks", Format::Blocks)] {
        let printed =
            std::process::Command::new(env!("CARGO_BIN_EXE_flowvet")).args(["schema", name]).output().unwrap();
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&printed.stdout).unwrap(), json_schema(format));
    }
}

#[test]
fn a_hosts_schema_has_its_own_types_and_their_data() {
    let size = json!({ "$ref": "#/$defs/size" });
    let data =
        json!({ "properties": { "size": size }, "required": ["size"], "$defs": { "size": { "type": "integer" } } });
    let environment = json!({ "canvas": { "kinds": { "chunk": { "data": data }, "free": {} } } }).to_string();
    let folder = crate::support::program::Folder::with(&[("host.json", &environment)]);
    let printed = folder.flowvet(&["schema", "canvas", "--env", "host.json"]).output().unwrap().stdout;
    let schema = Validator::new(&serde_json::from_slice(&printed).unwrap(), &Object::new()).unwrap();
    let takes = |kind: &str, data| {
        schema.validate(&json!({ "nodes": [{ "id": "a", "type": kind, "data": data }], "edges": [] })).ok
    };
    assert!(takes("chunk", json!({ "size": 3 })) && takes("chunk", json!({ "size": "{{ size }}" })));
    assert!(takes("free", json!({})) && takes("group", json!({})));
    assert!(!takes("chunk", json!({ "size": "three" })) && !takes("chunk", json!({})) && !takes("chnuk", json!({})));
}

#[test]
fn a_hosts_schema_takes_every_canvas_that_the_check_accepts_with_no_empty_field() {
    let (mut faults, mut taken) = (Vec::new(), 0);
    for case in cases_for("validate").iter().filter(|case| case.workflow.is_object()) {
        let (options, text) = (case.options(), case.workflow.to_string());
        let report = flowvet::validate(&text, &options);
        if report.ok && report.format == Some(Format::Canvas) && !text.contains(":null") && !text.contains(":\"\"") {
            let schema = flowvet::json_schema_in(Format::Canvas, &options.environment);
            let errors = Validator::new(&schema, &Object::new()).unwrap().validate(&case.workflow).errors;
            faults.extend(errors.iter().map(|error| format!("{}: {error:?}", case.name)));
            taken += 1;
        }
    }
    assert_no_faults(&faults);
    assert!(taken > 20, "{taken}");
}
