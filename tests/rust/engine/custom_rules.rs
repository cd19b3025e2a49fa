//! The host's own rules, as data and as functions.

use flowvet::{
    Config, CustomRule, Edit, Environment, LiveWorkflow, Options, Policy, Severity, Stage, Validated, Violation,
};
use serde_json::{Value, json};

const GRAPH: &str = "
name: w
outputs: [send]
nodes:
  - {id: draft, instructions: 'Write to TICKET-7.', model: old, description: ' '}
  - {id: send, kind: tool, depends_on: [draft], tools: [send_email], tool_args: {to: [a@acme.test, b@else.test]}}
";

fn with(rule: Value, mut config: Value) -> Options {
    let mut own = json!({ "id": "acme/rule", "summary": "It is the house's rule." });
    own.as_object_mut().unwrap().extend(rule.as_object().unwrap().clone());
    config["custom"] = json!([own]);
    Options::from_value(&json!({ "config": config })).unwrap()
}

fn paths(text: &str, options: &Options) -> Vec<String> {
    flowvet::validate(text, options)
        .issues
        .into_iter()
        .filter(|issue| issue.rule == "acme/rule")
        .map(|issue| issue.path)
        .collect()
}

#[test]
fn each_condition_points_at_what_breaks_it() {
    let cases: [(Value, &[&str]); 9] = [
        (json!({ "field": "description", "required": true }), &["/nodes/0/description", "/nodes/1/id"]),
        (json!({ "field": "description", "required": true, "kinds": ["tool"] }), &["/nodes/1/id"]),
        (json!({ "field": "instructions", "required": true, "kinds": ["base"] }), &[]),
        (json!({ "field": "tool_args/to", "matches": "@acme\\.test$" }), &["/nodes/1/tool_args/to/1"]),
        (json!({ "field": "instructions", "mustNotMatch": "(?i)\\bticket-\\d+" }), &["/nodes/0/instructions"]),
        (json!({ "field": "instructions", "mustNotMatch": "ticket" }), &[]),
        (json!({ "forbidTools": ["send_email"] }), &["/nodes/1/tools/0"]),
        (json!({ "forbidTools": ["send"] }), &[]),
        (json!({ "forbidModels": ["old"] }), &["/nodes/0/model"]),
    ];
    for (rule, expected) in cases {
        assert_eq!(paths(GRAPH, &with(rule.clone(), json!({}))), expected, "{rule}");
    }
}

#[test]
fn one_rule_serves_every_format() {
    let mut options = with(json!({ "forbidModels": ["old"] }), json!({}));
    options.environment = Environment::parse("canvas: {kinds: {llm: {model: settings/model}}}").unwrap();
    assert_eq!(paths("nodes: [{id: a, type: llm, model: old, prompt: Go, out: x}]", &options), ["/nodes/0/model"]);
    assert_eq!(
        paths("{nodes: [{id: a, type: llm, data: {settings: {model: old}}}], edges: []}", &options),
        ["/nodes/0/data/settings/model"]
    );
}

#[test]
fn it_is_configured_suppressed_and_listed_like_the_rest() {
    let rule = json!({ "forbidTools": ["send_email"], "kinds": ["tool"] });
    let report = |config| flowvet::validate(GRAPH, &with(rule.clone(), config));
    assert_eq!(Validated::new(GRAPH, &with(rule.clone(), json!({}))).err().unwrap().stage, Stage::References);
    assert_eq!(report(json!({ "rules": { "acme/rule": "info" } })).issues[0].severity, Severity::Info);
    assert_eq!(report(json!({ "rules": { "acme/rule": "off" } })).issues, []);
    assert_eq!(report(json!({ "ignore": [{ "rule": "acme/rule", "subject": "send_email" }] })).suppressed.len(), 1);
    let options = with(rule, json!({}));
    assert!(flowvet::validate(&format!("{GRAPH}flowvet: {{ignore: [{{rule: acme/rule}}]}}"), &options).ok);
    assert!(flowvet::load(GRAPH, &options).ok);
    let is_listed = |kind| options.rules(kind).iter().any(|rule| rule.id == "acme/rule");
    assert_eq!([None, Some("tool"), Some("base")].map(is_listed), [true, true, false]);
}

#[test]
fn a_live_workflow_keeps_it_current() {
    let mut live = LiveWorkflow::new(GRAPH, with(json!({ "forbidModels": ["old"] }), json!({})));
    live.edit(&Edit::SetField { step: Some("draft".into()), field: "model".into(), value: Some("new".into()) })
        .unwrap();
    assert_eq!(live.report().issues, []);
}

#[test]
fn a_bad_declaration_names_its_key() {
    let cases = [
        (json!({ "id": "a", "summary": "S." }), "config.custom[0] checks nothing"),
        (json!({ "id": "a", "summary": "S.", "required": true }), "config.custom[0].field is missing"),
        (
            json!({ "id": "a", "summary": "S.", "field": "f", "matches": "(" }),
            "config.custom[0].matches is not a valid pattern",
        ),
        (json!({ "id": "a", "summary": "S.", "forbidTool": [] }), "did you mean \"forbidTools\""),
        (json!({ "id": "cycle", "summary": "S.", "forbidTools": [] }), "empty or taken: \"cycle\""),
    ];
    for (rule, expected) in cases {
        let error = Config::from_value(&json!({ "custom": [rule] })).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_function_sees_the_other_steps() {
    let rule = CustomRule::new("acme/rule", Severity::Error, "A person approves first.", |step| {
        let is_approved = step.all_steps().any(|other| other.kind() == "input" && step.is_after(other));
        Vec::from_iter((!is_approved).then(|| Violation::new("Nobody approves.").at("tools")))
    });
    let mut options = Options::default();
    options.config = Config::with_rules(vec![rule.for_kinds(&["tool"])], &Value::Null).unwrap();
    assert_eq!(paths(GRAPH, &options), ["/nodes/1/tools"]);
    assert_eq!(paths(&GRAPH.replace("id: draft,", "id: draft, kind: input,"), &options), [""; 0]);
}

#[test]
fn a_caller_may_add_to_a_hosts_rules_but_not_replace_or_lower_one() {
    let policy = Policy::new(with(json!({ "forbidTools": ["send_email"] }), json!({})));
    let (options, ignored) =
        policy.apply(with(json!({ "forbidTools": [] }), json!({ "rules": { "acme/rule": "off" } })));
    assert_eq!(
        (paths(GRAPH, &options).len(), ignored),
        (1, vec!["config.custom".to_owned(), "config.rules.acme/rule".to_owned()])
    );
    let (options, _) = policy.apply(with(json!({ "id": "own", "forbidModels": ["old"] }), json!({})));
    assert_eq!(flowvet::validate(GRAPH, &options).errors().count(), 2);
}
