//! What each path answers to a proper request.

use flowvet::{Options, Validated};
use serde_json::{Value, json};

use super::server::{Server, rules_in};
use super::{FIXABLE, SOUND};

#[test]
fn health_and_rules() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/health").json(200)["ok"], true);
    assert_eq!(server.get("/rules").json(200), json!(flowvet::rules()));
    assert_eq!(server.get("/rules?kind=router").json(200), json!(flowvet::Options::default().rules(Some("router"))));
}

#[test]
fn a_refused_workflow_is_a_report_like_any_other() {
    let mut options = Options::default();
    options.file = Some("poem.yaml".to_owned());
    let (server, report) = (Server::start(&[]), flowvet::validate(FIXABLE, &options));
    let body = json!({ "workflow": FIXABLE, "file": "poem.yaml", "environment": null });
    let answer = server.post("/validate", &body);
    assert_eq!((answer.status, answer.text), (200, serde_json::to_string(&report).unwrap()));
    assert_eq!(server.post("/validate?summary", &body).json(200)["summary"], flowvet::summarize(&report));
    assert_eq!(server.post("/validate", &json!({ "workflow": [1] })).json(200)["ok"], false);
}

#[test]
fn without_a_policy_the_request_chooses_everything() {
    let body =
        json!({ "workflow": FIXABLE, "config": { "rules": { "unknown-variable": "off", "literal-braces": "off" } } });
    let server = Server::start(&[]);
    assert_eq!(server.post("/validate", &body).json(200)["ok"], true);
    assert_eq!(
        server.post("/validate", &json!({ "workflow": SOUND, "format": "blocks" })).json(200)["format"],
        "blocks"
    );
}

#[test]
fn an_object_has_no_locations_and_keeps_its_repeated_keys() {
    let object = r#"{"name": "a", "nodes": [{"id": "a", "goal": "Hi.", "goal": "Ho."}], "outputs": ["a"]}"#;
    let report =
        Server::start(&[]).send("POST", "/validate", format!(r#"{{"workflow": {object}}}"#).as_bytes()).json(200);
    assert_eq!(rules_in(&report["issues"]), ["syntax"]);
    assert_eq!(report["issues"][0]["location"], Value::Null);
}

#[test]
fn fix_gives_text_for_text() {
    let fixed = Server::start(&[]).post("/fix", &json!({ "workflow": FIXABLE })).json(200);
    assert_eq!(fixed["workflow"], FIXABLE.replace("{}", "{{}}"));
    assert_eq!(rules_in(&fixed["fixed"]), ["literal-braces"]);
    assert_eq!(rules_in(&fixed["report"]["issues"]), ["unknown-variable"]);
}

#[test]
fn fix_gives_an_object_for_an_object_with_its_numbers_as_they_were() {
    let object = r#"{"name": "a", "inputs": [{"name": "n", "type": "integer", "default": 123456789012345678901234567890}],
        "nodes": [{"id": "a", "goal": "Use {} {n} times."}, {"id": "b", "goal": "Judge {a}."}], "outputs": ["b"]}"#;
    let answer = Server::start(&[]).send("POST", "/fix", format!(r#"{{"workflow": {object}}}"#).as_bytes());
    assert_eq!(answer.json(200)["workflow"]["nodes"][0]["goal"], "Use {{}} {n} times.");
    assert!(answer.text.contains("123456789012345678901234567890"), "{}", answer.text);
}

#[test]
fn compile_gives_the_plan_or_the_stage_that_failed() {
    let server = Server::start(&[]);
    let plan = flowvet::compile(&Validated::new(SOUND, &Options::default()).unwrap());
    assert_eq!(server.post("/compile", &json!({ "workflow": SOUND })).json(200), json!(plan));

    let refused = server.post("/compile?summary=true", &json!({ "workflow": FIXABLE })).json(422);
    assert_eq!((&refused["error"]["code"], &refused["stage"]), (&json!("refused"), &json!("references")));
    assert!(refused["report"]["summary"].as_str().unwrap().starts_with("Refused"));
}

#[test]
fn requirements_come_from_the_request_and_never_from_the_servers_process() {
    let settings = json!({ "env": { "A": "${GIVEN}", "B": "${SERVER_OWN_TOKEN}" } });
    let environment = json!({ "servers": [{ "name": "s", "config": settings }], "values": { "GIVEN": "hunter2" } });
    let answer = Server::start(&[]).post("/requirements", &json!({ "workflow": SOUND, "environment": environment }));
    let needs = answer.json(200);
    assert_eq!((&needs[0]["name"], &needs[0]["satisfied"]), (&json!("GIVEN"), &json!(true)));
    assert_eq!((&needs[1]["name"], &needs[1]["satisfied"]), (&json!("SERVER_OWN_TOKEN"), &json!(false)));
    assert!(!answer.text.contains("hunter2"));
}

#[test]
fn no_name_in_a_request_is_opened_as_a_file() {
    let server = Server::among(&[("poem.yaml", SOUND), ("env.json", "{}")], &[]);
    assert_eq!(
        server.post("/validate", &json!({ "workflow": "poem.yaml", "file": "poem.yaml" })).json(200)["ok"],
        false
    );
    server.post("/validate", &json!({ "workflow": SOUND, "environment": "env.json" })).error(400, "bad-request");
}

#[test]
fn claims_have_spans_in_utf16() {
    let server = Server::start(&[]);
    let findings = json!({ "series": [{ "name": "sales", "values": [100, 99, 102, 101] }] });
    let check = |claim: &str, findings: Value| {
        server.post("/claims", &json!({ "claims": [7, claim], "findings": findings })).json(200)
    };
    let (plain, wide) =
        (check("Hi. Sales soared.", findings.clone()), check("😀. Sales soared.", findings.to_string().into()));
    assert_eq!((&plain["valid"], &plain["claims"][0]["status"]), (&json!(false), &json!("unchecked")));
    assert_eq!(plain["issues"][0]["span"], wide["issues"][0]["span"]);
    server.post("/claims", &json!({ "claims": ["Sales soared."], "findings": "{ broken" })).error(400, "bad-request");

    let half_a_pair = format!(r#"{{"claims": [7, "\ud83d!. Sales soared."], "findings": {findings}}}"#);
    let half = server.send("POST", "/claims", half_a_pair.as_bytes()).json(200);
    assert_eq!(half["issues"][0]["span"], plain["issues"][0]["span"]);
}

#[test]
fn nesting_has_enough_stack_up_to_its_limit_and_far_past_it() {
    let server = Server::start(&[]);
    for depth in [95, 100_000] {
        let open: String =
            (0..depth).map(|at| format!(r#"{{"id": "b{at}", "type": "if", "condition": "true", "then": ["#)).collect();
        let body = format!(r#"{{"workflow": {{"nodes": [{open}{}]}}}}"#, "]}".repeat(depth));
        for path in ["/validate", "/fix"] {
            assert_eq!(server.send("POST", path, body.as_bytes()).status, 200);
        }
    }
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let body = format!(r#"{{"workflow": "", "environment": {deep}}}"#);
    server.send("POST", "/validate", body.as_bytes()).error(400, "bad-request");
    let body = format!(r#"{{"claims": [{deep}], "findings": {deep}}}"#);
    server.send("POST", "/claims", body.as_bytes()).error(400, "bad-request");
}
