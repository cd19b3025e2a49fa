use flowvet::{Environment, Format, Options};
use serde_json::{Value, json};

use super::{assert_changes, check, edited, issues, marked, needs, offers, open};

const FLOW: &str = include_str!("../../../examples/n8n/tickets.json");
const QUESTION: &str = "$('Ticket').item.json.question";

#[test]
fn a_read_needs_a_node_that_has_run() {
    assert_changes(
        FLOW,
        &[
            (QUESTION, "$('Tickets').item.json.question", "unknown-variable@Agent"),
            (QUESTION, "$('Tidy').item.json.asked", "out-of-scope@Agent"),
            (QUESTION, "$('Model').first().json", "out-of-scope@Agent"),
            (QUESTION, "$('Ticket order').item.json.state", "maybe-unset?@Agent"),
            (QUESTION, "$('Ticket order').isExecuted ? $('Ticket order').item.json.state : ''", ""),
            (QUESTION, "$('Ticket').item.json.text", "unknown-property?@Agent"),
            (QUESTION, "$node.Ticket.json['question'] /* $('Gone') */ + `$('Gone')`", ""),
            ("$json.body.text", "$json.text", "unknown-property?@Ticket"),
            ("$('Ticket').first()", "$('Gone').first()", "unknown-variable@Tidy"),
        ],
    );
}

#[test]
fn a_broken_expression_is_marked_where_it_breaks() {
    for (expression, mark) in [("$('Ann's').item", "').item "), ("f({a: {b: 1}})", "("), ("$json.", "."), ("1 2", "2")]
    {
        let text = FLOW.replace(QUESTION, expression);
        assert_eq!((issues(&text).as_str(), marked(&text).as_str()), ("invalid-expression@Agent", mark));
    }
}

#[test]
fn agents_and_webhooks_are_held_to_their_needs() {
    let prompt = format!("\"=Answer the customer: {{{{ {QUESTION} }}}}\"");
    assert_changes(
        FLOW,
        &[
            (&prompt, "\"\"", "missing-argument@Agent"),
            (&prompt, "\"=\"", ""),
            ("=Answer", "Answer", "not-interpolated?@Agent"),
            ("\"name\": \"Model\",", "\"name\": \"Model\", \"disabled\": true,", "missing-part@Agent"),
            ("httpRequestTool", "httpRequest", "out-of-scope?@Search invalid-connection@Search"),
            ("'words'", "'the words'", "invalid-schema@Search"),
            ("responseNode", "lastNode", "response-mismatch@Webhook"),
            ("\"typeVersion\": 3.4", "\"typeVersion\": \"3.4\"", ""),
        ],
    );
}

#[test]
fn every_way_of_saving_gives_the_same_issues() {
    let faulty = FLOW.replace(QUESTION, "$('Gone').item");
    for wrapped in ["§", "[§]", r#"{"workflow": {"nodes": [], "workflow": §}}"#, r#"{"data": [§], "nextCursor": null}"#]
    {
        let text = wrapped.replace('§', &faulty);
        assert_eq!((check(&text).format, issues(&text).as_str()), (Some(Format::N8n), "unknown-variable@Agent"));
    }
    assert_eq!(issues(&format!("[{FLOW}, {faulty}, {FLOW}]")), "unknown-variable@Agent");
}

#[test]
fn a_rename_follows_the_name_and_leaves_longer_ones() {
    let rename = |to: &str| edited(FLOW, json!({ "op": "rename", "symbol": { "step": "Ticket" }, "to": to }));
    assert_eq!(rename("Case"), FLOW.replace("\"Ticket\"", "\"Case\"").replace("'Ticket'", "'Case'"));
    assert_eq!(rename("Ann's"), FLOW.replace("\"Ticket\"", "\"Ann's\"").replace("'Ticket'", r"'Ann\\'s'"));
}

#[test]
fn edges_and_nodes_come_and_go() {
    let ends = |op: &str, handle: &str| json!({ "op": op, "from": "Has order", "to": "Agent", "sourceHandle": handle });
    let cut = edited(FLOW, ends("disconnect", "1"));
    assert_eq!(serde_json::from_str::<Value>(&cut).unwrap()["connections"]["Has order"]["main"][1], json!([]));
    let both = edited(FLOW, ends("connect", "0"));
    assert_eq!(edited(&both, ends("disconnect", "0")), FLOW);
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parsed(&edited(&cut, ends("connect", "1"))), parsed(FLOW));

    let without = edited(FLOW, json!({ "op": "removeStep", "step": "Search" }));
    assert!(!without.contains("Search") && issues(&without).is_empty());

    let may = |from: &str, to: &str| open(FLOW).can_connect(&from.into(), &to.into()).unwrap().ok;
    assert_eq!([may("Tidy", "Agent"), may("Tidy", "Webhook"), may("Tidy", "Model")], [true, false, false]);
}

#[test]
fn completions_offer_earlier_nodes_and_known_fields() {
    let offered = |typed| offers(FLOW, "Ticket order", "parameters/url", typed);
    assert_eq!(offered("={{ $('"), "Has order Ticket Webhook");
    assert_eq!(offered("={{ $json."), "question order");
}

#[test]
fn a_safe_fix_changes_one_byte() {
    let text = FLOW.replace("={{ $json.answer }}", "{{ $json.answer }}");
    let mut live = open(&text);
    live.apply_safe_fixes();
    assert_eq!(live.text(), FLOW);
}

#[test]
fn requirements_name_credentials_packages_and_workflows() {
    let text = FLOW.replace("n8n-nodes-base.code", "n8n-nodes-tidy.tidy");
    assert_eq!(needs(&text), "plugin:n8n-nodes-tidy! credential:httpHeaderAuth! credential:openAiApi!");
}

#[test]
fn node_types_add_required_parameters() {
    let flow: Value = serde_json::from_str(FLOW).unwrap();
    let describe = |node: &Value| {
        let is_model = node["name"] == "Model";
        let region =
            json!([{ "name": "region", "displayName": "Region", "type": "string", "default": "", "required": true }]);
        json!({ "name": node["type"], "version": node["typeVersion"], "properties": if is_model { region } else { json!([]) } })
    };
    let types: Vec<_> = flow["nodes"].as_array().unwrap().iter().map(describe).collect();
    let mut options = Options::default();
    options.environment = Environment::parse(&json!(types).to_string()).unwrap();
    let report = flowvet::validate(FLOW, &options);
    let messages: Vec<_> = report.issues.iter().map(|issue| issue.message.as_str()).collect();
    assert_eq!((messages, report.unchecked.len()), (vec![r#"The "Region" of node "Model" is empty."#], 0));
    assert_eq!(check(FLOW).unchecked, ["nodeTypes"]);
}

#[test]
fn a_guard_counts_however_many_there_are() {
    let set = |name: &str, value: &str| {
        let assignments = json!({ "assignments": [{ "name": "x", "value": value, "type": "string" }] });
        json!({ "name": name, "type": "n8n-nodes-base.set", "typeVersion": 3.4, "parameters": { "assignments": assignments } })
    };
    let mut flow: Value = serde_json::from_str(&FLOW.replace(QUESTION, "$('Ticket order').item.json.state")).unwrap();
    let is_doubted = |flow: &Value| issues(&flow.to_string()).contains("maybe-unset?@Agent");
    assert!(is_doubted(&flow));
    let guard = |name: &str| set(name, "={{ $('Ticket order').isExecuted }}");
    let nodes = flow["nodes"].as_array_mut().unwrap();
    nodes.extend((0..40).map(|number| guard(&format!("Elsewhere {number}"))).chain([guard("Guard")]));
    flow["connections"]["Guard"] = json!({ "main": [[{ "node": "Agent", "type": "main", "index": 0 }]] });
    assert!(!is_doubted(&flow));
}

#[test]
fn a_plan_keeps_a_node_s_own_id() {
    let text = FLOW.replacen("\"name\": \"Model\",", "\"name\": \"Model\", \"id\": \"a1\",", 1);
    let plan = json!(flowvet::compile(&flowvet::Validated::new(&text, &Options::default()).unwrap()));
    let model = plan["steps"].as_array().unwrap().iter().find(|step| step["id"] == "Model").unwrap();
    assert_eq!(model["fields"]["id"], "a1");
}
