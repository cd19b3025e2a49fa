use flowvet::{Edit, Format, Options};
use serde_json::json;

use crate::{assert_changes, check, edited, issues, marked, needs, offers, open};

const APP: &str = include_str!("../../examples/dify/support.yml");

#[test]
fn reads_are_held_to_their_branches() {
    assert_changes(
        APP,
        &[
            ("{{#1005.output#}}", "{{#1003.body#}}", "maybe-unset?@1011"),
            ("{{#1005.output#}}", "{{#1003.error_message#}}", "out-of-scope@1011"),
            ("{{#1011.text#}}", "{{#1003.body#}}", ""),
            ("{{#1003.error_message#}}", "{{#1003.body#}}", "out-of-scope@1006"),
            ("{{#1003.error_message#}}", "{{#1004.output#}}", "out-of-scope@1006"),
            ("{{#1011.text#}}", "{{#1011.error_type#}}", "unknown-property@1012"),
            ("{{#1011.text#}}", "{{#1008.item#}}", "out-of-scope@1012"),
            ("{{#1011.text#}}", "{{#1011.text.first#}}", "shapeless-source@1012"),
            ("{{#1011.text#}}", "{{#1011.usage.total_tokens#}} {{#conversation.topics#}} {{ plain }}", ""),
            ("{{#1011.text#}}", "{{# 1011.text #}}", "literal-braces?@1012"),
            ("{{#1011.text#}}", "{{#sys.timestamp#}}", "unknown-variable@1012"),
            ("value: ['1008', item]", "value: ['1008', output]", "out-of-scope@1009"),
            ("value: ['1008', item]", "value: ['1008', items]", "unknown-property@1009"),
            ("{{#sys.query#}}", "{{#env.CRM_KEY#}}", "secret-in-prompt?@1011"),
        ],
    );
}

#[test]
fn types_follow_through_aggregators_and_iterations() {
    assert_changes(
        APP,
        &[
            ("iterator_selector: ['1007', lines]", "iterator_selector: ['1005', output]", "type-mismatch@1008"),
            ("lines: {type: 'array[string]'}", "lines: {type: 'array[number]'}", "type-mismatch@1009"),
            ("operation: append", "operation: extend", "type-mismatch@1009"),
            ("input_type: variable", "input_type: constant", "invalid-field@1009"),
            ("value: '0'", "value: none", "type-mismatch@1002"),
            ("value: '0'", "value: 5", "invalid-field@1002"),
            ("comparison_operator: '>'", "comparison_operator: contains", "type-mismatch@1002"),
            ("['1001', sys.query]", "[sys, files]", "type-mismatch@1010"),
            ("is_parallel: false", "is_parallel: true", "conflicting-writes?@1009"),
        ],
    );
}

#[test]
fn code_and_templates_are_held_to_their_variables() {
    assert_changes(
        APP,
        &[
            ("def main(facts: str)", "def run(facts)", "unknown-callable@1007"),
            ("facts: str", "facts, more", "missing-argument@1007"),
            ("facts: str", "**all", ""),
            ("{\"lines\": facts", "{\"rows\": facts", "result-mismatch@1007"),
            ("    return {", "    if not facts: return {}\n              return {", "result-mismatch?@1007"),
            ("{{ question | trim }}", "{{ questoin }}", "unknown-variable?@1004"),
            ("{{ question | trim }}", "{% for word in question %}{{ word }}{{ loop.index }}{% endfor %}", ""),
            ("{{ question | trim }}", "{% if question: %}{% endif %}", ""),
            ("{{ question | trim }}", "{% if question %}", "invalid-expression@1004"),
            ("{{ question | trim }}", "{{ question", "invalid-expression@1004"),
        ],
    );
}

#[test]
fn the_graph_is_judged_as_the_engine_runs_it() {
    let fetch_fails = "    - {source: '1003', sourceHandle: fail-branch, target: '1006'}\n";
    assert_changes(
        APP,
        &[
            (
                "    - {source: '1002', sourceHandle: 'false', target: '1004'}\n",
                "",
                "unreachable-step?@1004 stalled-step@1005",
            ),
            (fetch_fails, "", "isolated-step?@1006"),
            ("sourceHandle: 'false'", "sourceHandle: gone", "invalid-branch?@1002"),
            ("source: 1008start", "source: '1007'", "unknown-dependency@1009"),
            ("start_node_id: 1008start", "start_node_id: gone", "unknown-target@1008"),
            ("https://crm", "crm", "invalid-field@1003"),
            ("value: []", "value: ''", "invalid-field@"),
            ("mode: advanced-chat", "mode: chatflow", "invalid-field@"),
        ],
    );
    let parked = APP.replace(fetch_fails, "").replace("{{#1003.error_message#}}", "{{#gone.text#}}");
    assert_eq!(issues(&parked), "isolated-step?@1006");
}

#[test]
fn what_is_not_known_is_named_and_is_no_error() {
    let unchecked = |text: &str| {
        assert_eq!(issues(text), "");
        check(text).unchecked
    };
    assert_eq!(unchecked(APP), ["workspace"]);
    assert_eq!(unchecked(&APP.replace("type: code", "type: spreadsheet")), ["spreadsheet", "workspace"]);
    let newer =
        APP.replace("0.4.0", "0.12.0").replace("type: code", "type: codex").replace("method: get", "method: query");
    assert_eq!(unchecked(&newer), ["codex", "version", "workspace"]);
    assert_eq!(unchecked("app: {mode: agent-chat}\nmodel_config: {}"), ["graph"]);
    assert_eq!(issues(&APP.replace("type: http-request", "type: http_request")), "unknown-kind@1003");
    assert_eq!(check("app: {mode: production}").format, None);
}

#[test]
fn messages_use_titles_and_ranges_are_exact() {
    let text = APP.replace("{{#1005.output#}}", "{{#1005.outputs#}}");
    assert_eq!((check(&text).format, marked(&text).as_str()), (Some(Format::Dify), "outputs"));
    let message = |text: &str| check(text).issues.remove(0).message;
    assert_eq!(
        message(&text),
        r#"The "Prompt" field of node "Reply" reads "outputs" of "Facts", which has no such field."#
    );
    let gone = APP.replace("{{#1005.output#}}", "{{#1077.output#}}");
    assert_eq!(message(&gone), r#"The "Prompt" field of node "Reply" reads "output" from a node that does not exist."#);
}

#[test]
fn a_secret_never_enters_a_report() {
    for value in ["plain-words-here", "12345678", "[plain-words-here]"] {
        let text = APP.replace("value: ''", &format!("value: {value}"));
        let shown = serde_json::to_string(&check(&text)).unwrap() + &flowvet::mask_secrets(&text, &Options::default());
        assert!(!check(&text).issues.is_empty() && !shown.contains(value.trim_matches(['[', ']'])), "{value}");
    }
}

#[test]
fn a_rename_changes_every_place_and_no_other_byte() {
    let rename = |symbol, to: &str| edited(APP, json!({ "op": "rename", "symbol": symbol, "to": to }));
    assert_eq!(rename(json!({ "step": "1001" }), "2001"), APP.replace("1001", "2001"));
    assert_eq!(rename(json!({ "step": "1003" }), "2003"), APP.replace("1003", "2003"));
    assert_eq!(rename(json!({ "step": "1008" }), "2008"), APP.replace("'1008'", "'2008'"));
    assert_eq!(rename(json!({ "step": "1008start" }), "first"), APP.replace("1008start", "first"));
    assert_eq!(rename(json!({ "variable": "topics" }), "seen"), APP.replace("topics", "seen"));
    assert_eq!(rename(json!({ "variable": "CRM_KEY" }), "KEY"), APP.replace("CRM_KEY", "KEY"));
    let order = APP.replace("order}", "number}").replace("order]", "number]").replace("order#", "number#");
    assert_eq!(rename(json!({ "input": "order" }), "number"), order);
    let hyphenated = Edit::Rename { symbol: flowvet::Symbol::Step { step: "1011".into() }, to: "a-b".into() };
    assert!(open(APP).edit(&hyphenated).is_err());
}

#[test]
fn edges_are_judged_before_they_are_drawn_and_written_as_the_editor_does() {
    let allows = |from: &str, to: &str| open(APP).can_connect(&from.into(), &to.into()).unwrap().ok;
    assert_eq!(
        [allows("1007", "1010"), allows("1010", "1007"), allows("1007", "1009"), allows("1001", "1002")],
        [true, false, false, false]
    );
    let text = edited(APP, json!({ "op": "connect", "from": "1002", "to": "1006" }));
    let edge = &open(&text).workflow()["workflow"]["graph"]["edges"][12];
    assert_eq!(
        [&edge["sourceHandle"], &edge["targetHandle"], &edge["type"], &edge["data"]["sourceType"]],
        ["true", "target", "custom", "if-else"]
    );
    assert_eq!(edited(&text, json!({ "op": "disconnect", "from": "1002", "to": "1006" })), APP);
}

#[test]
fn completions_show_titles_and_insert_ids() {
    assert_eq!(
        offers(APP, "1006", "data/answer", "Sorry {{#"),
        "Has an order=1002 Start=1001 Fetch order=1003 conversation env sys"
    );
    assert_eq!(offers(APP, "1006", "data/answer", "{{#1003."), "error_message error_type");
    assert_eq!(offers(APP, "1012", "data/answer", "{{#1007.l"), "lines");
    assert_eq!(offers(APP, "1012", "data/answer", "{{#env."), "CRM_KEY");
    assert_eq!(offers(APP, "1009", "data/items/0/value/1", ""), "item index");
    assert_eq!(offers(APP, "1004", "data/template", "{{ "), "question");
}

#[test]
fn safe_fixes_mend_what_can_mean_one_thing_only() {
    let mut live =
        open(&APP.replace("'>'", "'>='").replace("        headers: ''\n", "").replace("version: '2'", "version: 2"));
    assert_eq!(live.report().issues.len(), 3);
    live.apply_safe_fixes();
    assert_eq!((issues(live.text()).as_str(), live.text().contains("'≥'")), ("", true));
}

#[test]
fn requirements_name_what_the_workspace_must_have() {
    let expected =
        "value:CRM_KEY! plugin:langgenius/openai! model:langgenius/openai/openai/gpt-4o-mini! knowledge-base:manuals!";
    assert_eq!(needs(APP), expected);
}
