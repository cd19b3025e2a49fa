//! What flowvet could not check is never passed over in silence.

use flowvet::{Environment, Options, Report, summarize, validate};
use serde_json::{Value, json};

fn check(workflow: Value, environment: Value) -> Report {
    let mut options = Options::default();
    options.environment = Environment::from_value(&environment).unwrap();
    validate(&workflow.to_string(), &options)
}

fn graph(nodes: Vec<Value>) -> Report {
    let outputs = [nodes.last().unwrap()["id"].clone()];
    let workflow = json!({ "name": "f", "inputs": { "flags": "object" }, "outputs": outputs, "nodes": nodes });
    check(workflow, json!({ "providers": ["p"] }))
}

fn conditional_writers(count: usize) -> Report {
    let ids: Vec<_> = (0..count).map(|n| format!("s{n}")).collect();
    let writer = |n: usize| {
        let mut before = vec!["first"];
        before.extend(ids[..n].last().map(String::as_str));
        json!({ "id": ids[n], "goal": "Go.", "writes": "v", "when": format!("inputs.flags.f{n}"), "depends_on": before })
    };
    let mut nodes = vec![json!({ "id": "first", "goal": "Go." })];
    nodes.extend((0..count).map(writer));
    nodes.push(json!({ "id": "last", "goal": "Use {v}.", "depends_on": ["first", ids[count - 1]] }));
    graph(nodes)
}

#[test]
fn a_read_is_either_judged_or_named_as_unchecked() {
    for count in [3, 30, 60, 300] {
        let report = conditional_writers(count);
        let is_judged = report.issues.iter().any(|issue| issue.rule == "maybe-unset");
        assert!(is_judged || report.unchecked.iter().any(|name| name == "branches" || name == "writers"), "{count}");
        assert_eq!(count <= 30, report.unchecked.is_empty(), "{count}");
    }
}

#[test]
fn a_schema_with_too_many_alternatives() {
    let choices: Vec<_> = (0..12).map(|_| json!({ "anyOf": [{ "type": "object" }, { "required": ["a"] }] })).collect();
    let tool = json!({ "name": "t", "outputSchema": { "allOf": choices } });
    let blocks = json!({ "nodes": [{ "id": "a", "type": "tool", "tool": "t", "out": "v" }], "output": "${v.field}" });
    let report = check(blocks, json!({ "tools": [tool] }));
    assert_eq!((report.ok, report.unchecked), (true, vec!["large-schemas".to_owned()]));
}

#[test]
fn each_entry_has_its_reason_and_its_count_of_steps() {
    let step = |id: &str| json!({ "id": id, "kind": "react", "goal": "Use {flags}.", "tools": ["t"] });
    let report = graph(vec![step("a"), step("b")]);
    let [spot] = &report.blind_spots[..] else { panic!("{report:?}") };
    assert_eq!((spot.name.as_str(), spot.steps, spot.needs_environment), ("tools", 2, true));
    assert!(summarize(&report).contains(&spot.message));
}

#[test]
fn a_template_that_binds_names_of_its_own() {
    let node = json!({ "id": "a", "type": "llm", "data": { "prompt": "{% for x in rows %}{{ y }}{% endfor %}" } });
    let kinds = json!({ "canvas": { "kinds": { "llm": { "prompts": ["prompt"] } } } });
    assert_eq!(check(json!({ "nodes": [node], "edges": [] }), kinds).unchecked, ["templates"]);
}
