//! The formats' JSON Schemas, against the conformance cases.

#![cfg(feature = "runtime")]

pub mod support;

use flowvet::runtime::{Object, Validator};
use flowvet::{Format, json_schema};
use serde_json::json;
use support::assert_no_faults;
use support::cases::cases_for;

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

#[cfg(feature = "cli")]
#[test]
fn the_program_prints_each_schema() {
    for (name, format) in [("graph", Format::Graph), ("blocks", Format::Blocks)] {
        let printed =
            std::process::Command::new(env!("CARGO_BIN_EXE_flowvet")).args(["schema", name]).output().unwrap();
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&printed.stdout).unwrap(), json_schema(format));
    }
}
