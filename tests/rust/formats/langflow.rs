use flowvet::{Format, Handles};
use serde_json::{Value, json};

use super::{assert_changes, check, edited, issues, marked, needs, offers, open};

const FLOW: &str = include_str!("../../../examples/langflow/faq.json");
const NOTES: &str = "notes: {notes}";

fn changed(change: impl FnOnce(&mut Value)) -> String {
    let mut flow: Value = serde_json::from_str(FLOW).unwrap();
    change(&mut flow["data"]);
    flow.to_string()
}

fn connect(text: &str, from: &str, to: &str, field: &str) -> String {
    edited(text, json!({ "op": "connect", "from": from, "to": to, "targetHandle": field }))
}

#[test]
fn a_prompts_variables_are_its_fields() {
    assert_changes(
        FLOW,
        &[
            (NOTES, "{notes!r:>10} {{literal}}", ""),
            (NOTES, "{notes} {tone}", "unknown-variable@Prompt-ask"),
            (NOTES, "none", "unused-argument?@Prompt-ask"),
            (NOTES, r#"{notes} {\"a\": 1}"#, "invalid-expression@Prompt-ask"),
            (NOTES, "{notes} }", "invalid-expression@Prompt-ask"),
            (NOTES, "{notes} {}", "invalid-expression@Prompt-ask"),
        ],
    );
    assert_eq!(marked(&FLOW.replace(NOTES, "{notes} {nots}")), "nots");
    let doubled = |text: &str| {
        issues(&changed(|flow| {
            let fields = &mut flow["nodes"][3]["data"]["node"]["template"];
            fields["use_double_brackets"] = json!({ "type": "bool", "value": true });
            fields["template"]["value"] = format!("{{{{question}}}} {{{{notes}}}} {text}").into();
        }))
    };
    assert_eq!(
        ["{\"a\": 1}", "{{tone}}", "{{ notes }}"].map(doubled),
        ["", "unknown-variable?@Prompt-ask", "invalid-expression@Prompt-ask"]
    );
}

#[test]
fn edges_must_fit_and_circles_need_a_router() {
    assert_eq!(issues(&connect(FLOW, "ChatInput-in", "Prompt-ask", "notes")), "conflicting-writes?@Prompt-ask");
    let without_notes = edited(FLOW, json!({ "op": "disconnect", "from": "Parser-rows", "to": "Prompt-ask" }));
    assert_eq!(issues(&without_notes), "missing-setting?@Prompt-ask");
    assert_eq!(issues(&connect(&without_notes, "File-faq", "Prompt-ask", "notes")), "type-mismatch@Prompt-ask");
    let circle = connect(&without_notes, "Model-llm", "Prompt-ask", "notes");
    assert_eq!(issues(&circle), "cycle@Prompt-ask");
    assert_eq!(issues(&circle.replace("LanguageModelComponent", "ConditionalRouter")), "");
    let allows = |from: &str| {
        let handles = Handles { target_handle: Some("{œfieldNameœ: œnotesœ}".to_owned()), ..Handles::default() };
        open(&without_notes).can_connect_with(&from.into(), &"Prompt-ask".into(), &handles).unwrap().ok
    };
    assert_eq!(["Parser-rows", "File-faq", "Model-llm"].map(allows), [true, false, false]);
    assert_eq!(
        issues(&changed(|flow| flow["edges"][0]["data"]["targetHandle"] = Value::Null)),
        "invalid-field@Prompt-ask"
    );
}

#[test]
fn only_values_are_searched_for_secrets() {
    let with = |name: &str, field: Value| changed(|flow| flow["nodes"][4]["data"]["node"]["template"][name] = field);
    let key = ["sk-proj-", "Zq8rT2vLm4Xw9Kp1Hs7Nd3Bf6Jc0Ya5Ue"].concat();
    assert_eq!(issues(&with("code", json!({ "type": "code", "value": key }))), "");
    for field in [json!({ "value": [{ "header": key }] }), json!({ "value": "tr0ub4dor and 3", "password": true })] {
        let text = with("extra", field);
        assert_eq!(issues(&text), "hardcoded-secret?@Model-llm");
        let report = serde_json::to_string(&check(&text)).unwrap();
        assert!(!report.contains(&key) && !report.contains("tr0ub4dor"));
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let inner = serde_json::from_str::<Value>(FLOW).unwrap()["data"].to_string();
    assert_eq!((check(&inner).format, issues(&inner).as_str()), (Some(Format::Langflow), ""));
    let old = changed(|flow| flow["edges"][0]["data"]["sourceHandle"] = json!({ "baseClasses": ["Chain"] }));
    for (text, name) in [(format!("{{\"flows\": [{FLOW}]}}"), "bundle"), (old, "before version 1.0")] {
        assert_eq!(issues(&text), "unsupported-format@");
        assert!(check(&text).issues[0].message.contains(name));
    }
}

#[test]
fn edits_keep_both_spellings_of_a_handle() {
    let rename = |symbol: Value, to: &str| edited(FLOW, json!({ "op": "rename", "symbol": symbol, "to": to }));
    assert_eq!(rename(json!({ "step": "Prompt-ask" }), "Prompt-new"), FLOW.replace("Prompt-ask", "Prompt-new"));
    let renamed = rename(json!({ "variable": "question", "of": "Prompt-ask" }), "asked");
    assert_eq!(renamed, FLOW.replace("question", "asked").replace("e-asked", "e-question"));
    let cut = edited(FLOW, json!({ "op": "disconnect", "from": "Model-llm", "to": "ChatOutput-out" }));
    let edge = |text: &str| {
        serde_json::from_str::<Value>(&text.replace(", œ", ",œ").replace("œ: ", "œ:")).unwrap()["data"]["edges"][4]
            .take()
    };
    let (mut new, old) = (edge(&connect(&cut, "Model-llm", "ChatOutput-out", "input_value")), edge(FLOW));
    new["id"] = old["id"].clone();
    assert_eq!(new, old);
}

#[test]
fn completions_and_requirements_come_from_the_file() {
    assert_eq!(offers(FLOW, "Prompt-ask", "data/node/template/template/value", "On {"), "notes question");
    assert_eq!(needs(FLOW), "value:OPENAI_API_KEY! model:gpt-4o-mini!");
}
