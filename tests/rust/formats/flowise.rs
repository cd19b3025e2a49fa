use flowvet::{Environment, Format, Handles, Options};
use serde_json::{Value, json};

use super::{assert_changes, check, edited, issues, marked, needs, offers, open};

const FLOW: &str = include_str!("../../../examples/flowise/orders.json");
const CHAIN: &str = include_str!("../../../examples/flowise/poem.json");
const KINDLY: &str = "Answer the customer kindly.";

/// The flow with these further nodes and edges. A source may have its branch after a colon.
fn grown(nodes: &[Value], edges: &[(&str, &str)]) -> String {
    let mut flow: Value = serde_json::from_str(FLOW).unwrap();
    flow["nodes"].as_array_mut().unwrap().extend_from_slice(nodes);
    flow["edges"].as_array_mut().unwrap().extend(edges.iter().map(|(source, target)| {
        let (source, branch) = source.split_once(':').unwrap_or((source, ""));
        json!({ "source": source, "sourceHandle": format!("{source}-output-{branch}"), "target": target })
    }));
    flow.to_string()
}

fn node(id: &str, kind: &str, setting: &str, text: &str) -> Value {
    let settings = json!([{ "name": setting, "type": "string", "acceptVariable": true }]);
    json!({ "id": id, "data": { "name": format!("{kind}Agentflow"), "inputParams": settings, "inputs": { setting: text } } })
}

#[test]
fn a_reference_must_name_what_has_run() {
    assert_changes(
        FLOW,
        &[
            (KINDLY, "{{ llmAgentflow_7 }}", "unknown-variable@llmAgentflow_1"),
            (KINDLY, "{{ customer name }}", "unknown-variable?@llmAgentflow_1"),
            (KINDLY, r#"{{\"a\": 1}} {{llmAgentflow\\_0}} {{&nbsp;<b>question</b> }} {{{ $flow.chatId }}}"#, ""),
            (KINDLY, "<i title='{{ gone }}'>{{ $webhook.body.a }}</i>", ""),
            (KINDLY, "{{ httpAgentflow_0 }}", "maybe-unset?@llmAgentflow_1"),
            (KINDLY, "{{ llmAgentflow_1 }}", "maybe-unset?@llmAgentflow_1"),
            (KINDLY, "{{ directReplyAgentflow_0 }}", "out-of-scope@llmAgentflow_1"),
            (KINDLY, "{{ output }} {{ $iteration }}", "out-of-scope@llmAgentflow_1 out-of-scope@llmAgentflow_1"),
            (KINDLY, "{{ $flow.state.draft | upcase }}", "unknown-variable@llmAgentflow_1"),
            (
                KINDLY,
                "{{ $flow.user }} {{ $form.name }}",
                "unknown-variable@llmAgentflow_1 unknown-variable@llmAgentflow_1",
            ),
            (KINDLY, "{{ startAgentflow_0 }}", "unknown-property@llmAgentflow_1"),
            (KINDLY, "{{ llmAgentflow_0.topic }}", "unknown-property@llmAgentflow_1"),
            (KINDLY, "{{ llmAgentflow_0.output }}", "unknown-property@llmAgentflow_1"),
            ("\"method\": \"GET\"", "\"method\": \"{{ question }}\"", "not-interpolated?@httpAgentflow_0"),
            ("\"body\": \"\"", "\"body\": \"{{ llmAgentflow_7 }}\"", ""),
            ("\"bodyType\": \"\"", "\"bodyType\": \"json\"", "missing-setting?@httpAgentflow_0"),
        ],
    );
    assert_eq!(marked(&FLOW.replace("output.topic", "output.topics")), "topics");
}

#[test]
fn branches_run_as_the_engine_runs_them() {
    let reply = [node("x", "directReply", "text", "Hi")];
    for (edges, expected) in [
        (&[][..], "multiple-starts@x"),
        (&[("conditionAgentflow_0:0", "x")], "invalid-branch?@conditionAgentflow_0"),
        (&[("conditionAgentflow_0:5", "x")], "invalid-branch?@conditionAgentflow_0"),
        (&[("httpAgentflow_0", "x"), ("llmAgentflow_0", "x")], ""),
    ] {
        assert_eq!(issues(&grown(&reply, edges)), expected);
    }
    let nodes = [node("ask", "humanInput", "text", "Go on?"), reply[0].clone()];
    assert_eq!(issues(&grown(&nodes, &[("llmAgentflow_0", "ask"), ("ask:0", "x"), ("ask:1", "x")])), "stalled-step@x");
}

#[test]
fn an_iteration_sees_only_its_own_nodes_and_the_state() {
    let with = |list: &str, inner: &str| {
        let mut child = node("llmAgentflow_5", "directReply", "text", inner);
        child["parentNode"] = "each".into();
        let nodes = [
            node("each", "iteration", "iterationInput", list),
            child,
            node("x", "directReply", "text", "{{llmAgentflow_5}}"),
        ];
        issues(&grown(&nodes, &[("llmAgentflow_0", "each"), ("each", "x")]))
    };
    assert_eq!(with("<p>[1, 2]</p>", "{{ $iteration.a }} {{ $flow.state.draft }}"), "");
    assert_eq!(with("{{ llmAgentflow_0 }}", "{{ llmAgentflow_0 }}"), "out-of-scope@llmAgentflow_5");
    assert_eq!(with("a, b", "Hi"), "type-mismatch@each");
}

#[test]
fn a_chain_needs_its_parts_and_its_prompt_values() {
    let values = r#"{\"form\":\"limerick\"}"#;
    assert_changes(
        CHAIN,
        &[
            ("{{chatOpenAI_0.data.instance}}", "", "missing-argument@llmChain_0"),
            ("{{chatOpenAI_0.data.instance}}", "{{chatOpenAI_1.data.instance}}", "unknown-variable@llmChain_0"),
            (values, "", "missing-argument@promptTemplate_0"),
            (values, "{form: 1}", "invalid-field@promptTemplate_0"),
            (values, r#"{\"form\":\"a\",\"old\":\"{{gone_0.data.instance}}\"}"#, ""),
            (values, r#"{\"form\":\"{{llmChain_0.data.instance}}\"}"#, "unordered-read?@promptTemplate_0"),
            ("{topic}", r#"{topic} {{a}} {\"b\": 1}"#, ""),
            ("\"Chains\"", "\"Tools\"", "no-result@"),
        ],
    );
    let unwired = edited(CHAIN, json!({ "op": "removeStep", "step": "llmChain_0" }));
    assert_eq!(issues(&unwired), "no-result@ isolated-step?@chatOpenAI_0 isolated-step?@promptTemplate_0");
}

#[test]
fn an_edge_of_a_chain_is_written_into_its_target_too() {
    let cut = edited(CHAIN, json!({ "op": "disconnect", "from": "promptTemplate_0", "to": "llmChain_0" }));
    assert_eq!(issues(&cut), "isolated-step?@promptTemplate_0 missing-argument@llmChain_0");
    let objection = |handle: &str| {
        let handles = Handles { target_handle: Some(handle.to_owned()), ..Handles::default() };
        open(&cut).can_connect_with(&"promptTemplate_0".into(), &"llmChain_0".into(), &handles).unwrap().reason
    };
    assert_eq!(objection("llmChain_0-input-prompt-BasePromptTemplate"), None);
    assert!(objection("model").unwrap().contains("takes \"BaseLanguageModel\" here"));
    let joined = edited(
        &cut,
        json!({ "op": "connect", "from": "promptTemplate_0", "to": "llmChain_0", "targetHandle": "prompt" }),
    );
    let [mut now, before] = [&joined, CHAIN].map(|text| serde_json::from_str::<Value>(text).unwrap());
    now["edges"][1]["id"] = "e1".into();
    assert_eq!(now, before);
}

#[test]
fn a_rename_follows_handles_markup_and_loops() {
    let rename = |text, symbol: Value, to: &str| edited(text, json!({ "op": "rename", "symbol": symbol, "to": to }));
    let renamed = rename(FLOW, json!({ "step": "llmAgentflow_1" }), "write");
    let edge_ids = renamed.lines().filter(|line| line.contains("llmAgentflow_1"));
    assert!(edge_ids.clone().all(|line| line.trim_start().starts_with("\"id\"")) && edge_ids.count() == 3);
    assert!(renamed.contains("\"write-Write\""));
    assert_eq!(rename(FLOW, json!({ "variable": "draft" }), "reply"), FLOW.replace("draft", "reply"));
    assert_eq!(rename(CHAIN, json!({ "step": "chatOpenAI_0" }), "gpt"), CHAIN.replace("chatOpenAI_0", "gpt"));
}

#[test]
fn completions_and_requirements_come_from_the_file() {
    let offered = |typed| offers(FLOW, "directReplyAgentflow_0", "data/inputs/directReplyMessage", typed);
    assert_eq!(offered("{{ $flow.state."), "draft");
    assert!(offered("{{ llmAgentflow_0.output.").starts_with("topic"));
    assert!(offered("{{ ").contains("llmAgentflow_1") && offered("{{ ").contains("question"));
    assert_eq!(needs(FLOW), "value:shopKey! model:gpt-4o-mini!");
    assert_eq!(needs(CHAIN), "model:gpt-4o-mini! credential:openAIApi!");
}

#[test]
fn declared_kinds_keep_it_a_canvas_and_a_bare_canvas_is_not_called_fine() {
    let mut options = Options::default();
    options.environment = Environment::parse("canvas: {kinds: {agentFlow: {}}}").unwrap();
    assert_eq!(check(FLOW).format, Some(Format::Flowise));
    assert_eq!(flowvet::validate(FLOW, &options).format, Some(Format::Canvas));
    let bare = check("{nodes: [{id: a, type: llm, data: {}}], edges: []}");
    assert!(flowvet::summarize(&bare).starts_with("Mostly not checked"));
}
