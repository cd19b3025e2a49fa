//! Each limit, from both sides where that is quick. `benches/limits.bench.mjs` shows the time and memory.

use crate::support::only_issue;
use flowvet::{Config, Edit, Environment, LiveWorkflow, Options, Report, validate};
use serde_json::{Value, json};

fn graph(nodes: impl IntoIterator<Item = Value>) -> Value {
    let nodes: Vec<_> = nodes.into_iter().collect();
    json!({ "name": "f", "outputs": [nodes.last().unwrap()["id"]], "nodes": nodes })
}

fn check(workflow: &Value) -> Report {
    validate(&workflow.to_string(), &Options::default())
}

fn guarded(when: String) -> Value {
    graph([json!({ "id": "a", "goal": "Go.", "when": when })])
}

#[track_caller]
fn assert_past_limit(report: &Report, which: &str) {
    let detail = only_issue(report, "limit-exceeded").detail.clone().unwrap_or_default();
    assert!(!report.ok && detail.contains(which), "{detail}");
}

#[test]
fn nesting() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(50_000), close.repeat(50_000));
    let documents = [
        format!(r#"{{"name": "f", "nodes": {}}}"#, nested("[", "]")),
        format!("name: f\nnodes: {}", nested("{a: ", "}")),
        format!("name: f\nnodes:\n{}", nested("- ", "")),
    ];
    for document in documents {
        assert_past_limit(&validate(&document, &Options::default()), "nest");
    }
    for (open, close) in [("(", ")"), ("not ", ""), ("-", ""), ("2 ** ", ""), ("1 if 1 else ", "")] {
        assert_past_limit(&check(&guarded(nested(open, close))), "nests");
    }
    let wrapped = |inner, level| json!({ "id": format!("s{level}"), "kind": "subgraph", "body": [inner] });
    assert_eq!(check(&graph([(0..96).fold(json!({ "id": "a", "goal": "Go." }), wrapped)])).issues, []);
}

#[test]
fn long_expressions() {
    assert!(check(&guarded(format!("1{}", " + 1".repeat(50_000)))).ok);
    only_issue(&check(&guarded(format!("vars{}", ".a".repeat(50_000)))), "unknown-variable");
    assert_past_limit(&check(&guarded(format!("1{}", "+1".repeat(125_000)))), "words and signs");
}

#[test]
fn steps() {
    let ring =
        |count: usize| {
            graph((0..count).map(
                |n| json!({ "id": format!("s{n}"), "goal": "Go.", "depends_on": [format!("s{}", (n + 1) % count)] }),
            ))
        };
    only_issue(&check(&ring(65_536)), "cycle");
    assert_past_limit(&check(&ring(65_537)), "steps");
}

#[test]
fn text_values_and_placeholders() {
    let check = |text: String| validate(&text, &Options::default());
    assert_past_limit(&check(" ".repeat((32 << 20) + 1)), "MiB");
    assert_past_limit(&check(format!("[{}1]", "1,".repeat(4_100_000))), "keys and values");
    assert_past_limit(
        &check(format!(r#"{{"name": "f", "nodes": [{{"id": "a", "goal": "{}"}}]}}"#, "{}".repeat(4_000_001))),
        "placeholders",
    );
}

#[test]
fn aliases() {
    let mut document = "name: f\na0: &a0 [x]\n".to_owned();
    for level in 1..30 {
        document.push_str(&format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)));
    }
    assert_past_limit(&validate(&document, &Options::default()), "aliases");
    only_issue(&validate("name: f\nnodes: &n [{ id: a, kind: subgraph, body: *n }]\n", &Options::default()), "syntax");
}

#[test]
fn a_fault_repeated_throughout_a_prompt_is_one_issue_with_no_partial_fix() {
    let mut workflow = graph([json!({ "id": "a", "goal": "{topc} {} ".repeat(5_000) })]);
    workflow["inputs"] = json!({ "topic": "string" });
    let report = check(&workflow);
    let found: Vec<_> = report.issues.iter().map(|issue| (issue.rule.as_str(), issue.fixes.len())).collect();
    assert_eq!(found, [("unknown-variable", 0), ("literal-braces", 0)]);
}

#[test]
fn issues_past_the_limit_are_counted_until_the_search_stops() {
    let prompt = |count: usize| (0..count).map(|n| format!("{{x{n}}}")).collect::<String>();
    let text = graph([json!({ "id": "a", "goal": prompt(10_007) })]).to_string();
    let mut live = LiveWorkflow::new(text, Options::default());
    assert_eq!((live.report().issues.len(), live.report().omitted), (10_000, 7));
    let mut set = |goal: String| {
        live.edit(&Edit::SetField { step: Some("a".into()), field: "goal".into(), value: Some(goal.into()) }).unwrap();
        live.report().clone()
    };
    assert_past_limit(&set(prompt(260_000)), "the search stopped");
    assert_eq!(set("Go.".to_owned()).issues, []);
}

#[test]
fn a_long_key_in_many_paths_does_not_multiply_the_report() {
    let reads: Vec<_> = (0..2_000).map(|n| format!("{{x{n}}}")).collect();
    let report = check(&graph([
        json!({ "id": "a", "kind": "tool", "tools": ["t"], "tool_args": { "k ".repeat(100_000): reads } }),
    ]));
    assert!((1..200).contains(&report.issues.len()));
    assert_eq!(report.issues.len() + report.omitted, 2_000);
}

#[test]
fn a_name_is_found_and_suggested_among_thousands() {
    let names = |start: &str| (0..5_000).map(|n| format!("{start}_{}_page", n * 7919)).collect::<Vec<_>>();
    let fields: Value = names("field").into_iter().map(|name| (name, json!({}))).collect();
    let mut tools: Vec<_> = names("fetch").into_iter().map(|name| json!({ "name": name })).collect();
    tools.push(json!({ "name": "wide", "inputSchema": { "properties": fields, "required": names("field") } }));
    let mut options = Options::default();
    options.environment = Environment::from_value(&json!({ "tools": tools, "providers": names("host") })).unwrap();
    let mut arguments: Value = names("field").into_iter().map(|name| (name, json!(1))).collect();
    arguments["filed_31676000_page"] = arguments.as_object_mut().unwrap().remove("field_31676000_page").unwrap();
    let workflow = graph([
        json!({ "id": "a", "kind": "react", "goal": "Go.", "tools": ["fetch_31676000_pgae"], "provider": "hots_31676000_page" }),
        json!({ "id": "b", "kind": "tool", "depends_on": ["a"], "tools": ["wide"], "tool_args": arguments }),
    ]);
    let report = validate(&workflow.to_string(), &options);
    for (rule, start) in [("misspelled-tool", "fetch"), ("unknown-model", "host"), ("unused-argument", "field")] {
        assert_eq!(only_issue(&report, rule).suggestion, Some(format!("Did you mean \"{start}_31676000_page\"?")));
    }
    assert_eq!(only_issue(&report, "missing-argument").subject.as_deref(), Some("field_31676000_page"));
}

#[test]
fn a_large_mapping_is_read_anew_after_an_edit() {
    let mut options = Options::default();
    options.environment = Environment::parse("tools: [{name: t, inputSchema: {required: [last]}}]").unwrap();
    let arguments: Value = (0..300).map(|n| (format!("k{n}"), json!(1))).collect();
    let text = graph([json!({ "id": "a", "kind": "tool", "tools": ["t"], "tool_args": arguments })]).to_string();
    let mut live = LiveWorkflow::new(text, options);
    only_issue(live.report(), "missing-argument");
    live.edit(&Edit::SetField { step: Some("a".into()), field: "tool_args/last".into(), value: Some(1.into()) })
        .unwrap();
    assert_eq!(live.report().issues, []);
}

#[test]
fn a_value_that_many_branches_may_write_is_doubted_until_they_are_too_many() {
    let issues = |writers: usize| {
        let write = |n| json!({ "id": format!("w{n}"), "type": "task", "kind": "set", "value": 1, "out": "v" });
        let branch =
            |n| json!({ "id": format!("i{n}"), "type": "if", "condition": "${inputs.go}", "then": [write(n)] });
        let nodes: Vec<_> = (0..writers).map(branch).collect();
        check(&json!({ "inputs": { "go": { "type": "boolean" } }, "nodes": nodes, "output": "${v}" })).issues.len()
    };
    assert_eq!([issues(32), issues(3_000)], [1, 0]);
}

#[test]
fn custom_rules() {
    let rule = |id: usize, pattern: &str| json!({ "id": format!("a/{id}"), "summary": "No.", "field": "goal", "mustNotMatch": pattern });
    let rules = |count: usize, pattern| {
        Config::from_value(&json!({ "custom": (0..count).map(|id| rule(id, pattern)).collect::<Vec<_>>() }))
    };
    assert!(rules(1_001, "x").unwrap_err().to_string().contains("more than 1000"));
    assert!(rules(51, ".{1999}").unwrap_err().to_string().contains("too large together"));
    let mut options = Options::default();
    options.config = rules(1, "[ab]{1900}c").unwrap();
    assert_past_limit(
        &validate(&graph([json!({ "id": "a", "goal": "a".repeat(300_000) })]).to_string(), &options),
        "patterns",
    );
}

#[test]
fn a_schema_that_refers_to_itself_in_every_way_is_unknown() {
    let next = |n: usize| json!({ "$ref": format!("#/$defs/d{}", (n + 1) % 300) });
    let all: Value =
        (0..300).map(|n| (format!("d{n}"), json!({ "anyOf": [next(n), { "allOf": [next(n), next(n)] }] }))).collect();
    let contract = json!({ "schema": { "schema": { "$ref": "#/$defs/d0", "$defs": all } } });
    let call = json!({ "id": "a", "type": "tool", "tool": "t", "out": "v", "expect_output": contract });
    assert_eq!(check(&json!({ "nodes": [call], "output": "${v.a.b}" })).issues, []);
}

#[test]
fn references_in_a_run() {
    use flowvet::runtime::{Object, Validator, dereference};

    let linked = |count: usize, link: fn(Value) -> Value| {
        let next = |n: usize| json!({ "$ref": format!("#/$defs/d{n}") });
        let all: Value = (0..=count)
            .map(|n| (format!("d{n}"), if n < count { link(next(n + 1)) } else { json!({ "type": "null" }) }))
            .collect();
        json!({ "$ref": "#/$defs/d0", "$defs": all })
    };
    let none = Object::new();
    assert!(!Validator::new(&linked(60, |next| next), &none).unwrap().validate(&json!(1)).ok);
    assert!(Validator::new(&linked(3_000, |next| json!({ "items": next })), &none).is_ok());
    let long = linked(20_000, |next| next);
    assert!(Validator::new(&long, &none).err().unwrap().to_string().contains("levels deep"));
    let others = Object::from_iter([("long".to_owned(), long)]);
    assert!(
        Validator::new(&json!({ "$ref": "long" }), &others).is_err() && Validator::new(&json!({}), &others).is_ok()
    );
    let doubling = |count| dereference(&linked(count, |next| json!({ "properties": { "a": next, "b": next } })), &none);
    assert!(doubling(8).is_ok() && doubling(40).unwrap_err().to_string().contains("values"));

    let matches = |pattern: &str| {
        Validator::new(&json!({ "pattern": pattern }), &none).unwrap().validate(&json!("a".repeat(5_000) + "b")).ok
    };
    assert_eq!(["^(a+)+$", r"^(?=a)(a+)+\1$", "^(?!b)a+b$"].map(matches), [false, false, true]);
}

#[test]
fn many_safe_fixes_are_made_in_few_rounds() {
    let url: String = (0..150).map(|n| format!("${{KEY_{}}}", n * 7919)).collect();
    let steps = (0..300).map(|n| json!({ "id": format!("s{n}"), "goal": r#"Answer {"a": 1} or {"b": 2}."# }));
    let call = json!({ "id": "call", "kind": "tool", "tools": ["t"], "tool_args": { "url": url } });
    let mut live = LiveWorkflow::new(graph(steps.chain([call])).to_string(), Options::default());
    assert_eq!(live.apply_safe_fixes().len(), 450);
    assert_eq!(live.workflow()["nodes"][299]["goal"], r#"Answer {{"a": 1}} or {{"b": 2}}."#);
    assert!(live.report().ok);
}

#[test]
fn a_wrong_leaf_under_recursive_alternatives_is_found() {
    let branch =
        |name: &str| json!({ "type": "object", "title": name, "properties": { "next": { "$ref": "#/$defs/link" } } });
    let link = json!({ "anyOf": [branch("a"), branch("b"), branch("c")] });
    let schema = json!({ "$defs": { "link": link }, "properties": { "chain": { "$ref": "#/$defs/link" } } });
    let mut options = Options::default();
    options.environment =
        Environment::from_value(&json!({ "tools": [{ "name": "t", "inputSchema": schema }] })).unwrap();
    let chain = (0..60).fold(json!(1), |inner, _| json!({ "next": inner }));
    let blocks = json!({ "nodes": [{ "id": "a", "type": "tool", "tool": "t", "in": { "chain": chain }, "out": "v" }] });
    only_issue(&validate(&blocks.to_string(), &options), "type-mismatch");
}

/// Comparing every item with every other would take minutes.
#[test]
fn many_tools_kinds_and_handles() {
    let names: Vec<_> = (0..20_000).map(|n| format!("n{n}")).collect();
    let each = |value: Value| names.iter().map(|name| (name.clone(), value.clone())).collect::<Value>();
    let all = |item: &dyn Fn(&str) -> Value| names.iter().map(|name| item(name)).collect::<Vec<_>>();
    let check = |workflow: Value, environment: Value| {
        let mut options = Options::default();
        options.environment = Environment::from_value(&environment).unwrap();
        validate(&workflow.to_string(), &options)
    };
    let step = json!({ "id": "a", "kind": "react", "goal": "Go.", "tools": names, "tool_args": each("x".into()) });
    let tools = all(&|name| json!({ "name": name, "inputSchema": { "properties": { name: {} } } }));
    assert_eq!(check(graph([step]), json!({ "tools": tools })).issues, []);

    let strangers = all(&|name| json!({ "id": name, "type": format!("{name}x"), "data": {} }));
    let report = check(json!({ "nodes": strangers, "edges": [] }), json!({ "canvas": { "kinds": each(json!({})) } }));
    assert_eq!(report.issues.len() + report.omitted, names.len());

    let nodes = ["a", "b"].map(|id| json!({ "id": id, "type": id, "data": {} }));
    let edges = all(&|name| json!({ "source": "a", "target": "b", "targetHandle": name }));
    let kinds = json!({ "a": {}, "b": { "handles": { "in": each(json!({ "required": true })) } } });
    assert_eq!(check(json!({ "nodes": nodes, "edges": edges }), json!({ "canvas": { "kinds": kinds } })).issues, []);
}
