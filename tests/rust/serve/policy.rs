//! A server that was given an environment or a config.

use serde_json::json;

use super::SOUND;
use super::server::{Server, rules_in};

const NEEDS_TOOL: &str = "name: news\nnodes: [{id: find, goal: Find news., tools: [telescope]}]\noutputs: [find]\n";
const SUPPRESSION: &str = "flowvet: {ignore: [{rule: missing-tool}]}\n";

fn with_config(config: &str) -> Server {
    Server::among(&[("config.yaml", config)], &["--env", "neurosurfer", "--config", "config.yaml"])
}

#[test]
fn no_request_gets_round_the_environment() {
    let attempts = [
        ("environment", json!({ "tools": [{ "name": "telescope" }] }), Some("environment.tools")),
        ("environment", json!({ "moreTools": true }), Some("environment.tools")),
        ("environment", json!({ "tools": null }), None),
        ("config", json!({ "rules": { "missing-tool": "warning" } }), Some("config.rules.missing-tool")),
        ("config", json!({ "ignore": [{ "rule": "missing-tool" }] }), Some("config.ignore")),
        ("config", json!({ "inlineIgnores": true }), Some("config.inlineIgnores")),
        ("format", json!("blocks"), Some("format")),
    ];
    let server = Server::start(&["--env", "neurosurfer"]);
    for (key, value, ignored) in attempts {
        let body = json!({ "workflow": format!("{NEEDS_TOOL}{SUPPRESSION}"), key: value });
        let answer = server.post("/validate", &body);
        assert_eq!(rules_in(&answer.json(200)["issues"]), ["missing-tool"], "{body}");
        assert_eq!(answer.header("flowvet-ignored"), ignored);
        assert_eq!(server.post("/fix", &body).json(200)["report"]["ok"], false);
        server.post("/compile", &body).error(422, "refused");
    }
}

#[test]
fn a_request_may_tighten() {
    let server = with_config("rules: {missing-tool: info}");
    assert_eq!(server.post("/validate", &json!({ "workflow": NEEDS_TOOL })).json(200)["ok"], true);
    let stricter = [
        json!({ "workflow": NEEDS_TOOL, "config": { "rules": { "missing-tool": "error" } } }),
        json!({ "workflow": SOUND.replace("id: draft", "id: draft\n    provider: x"), "environment": { "providers": ["y"] } }),
    ];
    for body in stricter {
        let answer = server.post("/validate", &body);
        assert_eq!((&answer.json(200)["ok"], answer.header("flowvet-ignored")), (&json!(false), None), "{body}");
    }
}

#[test]
fn the_host_may_let_workflows_suppress() {
    let body = json!({ "workflow": format!("{NEEDS_TOOL}{SUPPRESSION}") });
    assert_eq!(with_config("inlineIgnores: true").post("/validate", &body).json(200)["ok"], true);
    assert_eq!(with_config("rules: {}").post("/validate", &body).json(200)["ok"], false);
}

#[test]
fn the_claims_settings_are_the_hosts() {
    let findings = json!({ "series": [{ "name": "sales", "values": [100, 100, 100] }] });
    let body =
        json!({ "claims": ["Sales averaged 130."], "findings": findings, "config": { "claims": { "tolerance": 90 } } });
    assert_eq!(Server::start(&[]).post("/claims", &body).json(200)["valid"], true);
    let answer = with_config("{}").post("/claims", &body);
    assert_eq!((&answer.json(200)["valid"], answer.header("flowvet-ignored")), (&json!(false), Some("config.claims")));
}

#[test]
fn a_node_cannot_describe_its_own_checks_away() {
    let node = json!({ "id": "a", "type": "llm", "data": {}, "flowvet": { "data": true } });
    let body = json!({ "workflow": { "nodes": [node], "edges": [] } });
    let issues = |descriptions: &str| {
        let environment =
            format!("canvas: {{ kinds: {{ llm: {{ data: {{ required: [prompt] }} }} }}, {descriptions} }}");
        let server = Server::among(&[("env.yaml", &environment)], &["--env", "env.yaml"]);
        server.post("/validate", &body).json(200)["issues"].take()
    };
    assert_eq!(rules_in(&issues("")), ["missing-field"]);
    assert_eq!(issues("descriptions: true"), json!([]));
}

#[test]
fn a_graph_cannot_pass_as_a_canvas_where_the_formats_are_pinned() {
    let disguised = NEEDS_TOOL.replace("id: find", "id: find, data: {}") + "edges: []\n";
    let body = json!({ "workflow": disguised, "config": { "formats": ["graph", "canvas"] } });
    assert_eq!(with_config("{}").post("/validate", &body).json(200)["ok"], true);

    let server = with_config("formats: [graph]");
    let answer = server.post("/validate", &body);
    assert_eq!(rules_in(&answer.json(200)["issues"]), ["unsupported-format"]);
    assert_eq!(answer.header("flowvet-ignored"), Some("config.formats"));
    assert_eq!(server.post("/fix", &body).json(200)["report"]["ok"], false);
    server.post("/compile", &body).error(422, "refused");
    assert_eq!(server.post("/validate", &json!({ "workflow": SOUND })).json(200)["ok"], true);
}
