use flowvet::{Edit, Format, Options};
use serde_json::json;

use super::{assert_changes, check, edited, issues, marked, needs, offers, open};

const APP: &str = include_str!("../../../examples/dify/support.yml");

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
    assert_eq!(
        unchecked(&APP.replace("type: knowledge-retrieval", "type: knowledge-retrieval-v2")),
        ["knowledge-retrieval-v2", "workspace"]
    );
    assert_eq!(unchecked(&APP.replace("python3", "javascript")), ["javascript", "workspace"]);
    assert_eq!(unchecked(&APP.replace("type: start", "type: trigger-webhook")), ["triggers", "workspace"]);
    assert_eq!(issues(&APP.replace("type: iteration-start", "type: iteration-strat")), "unknown-kind@1008start");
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

/// A workflow whose start, `s`, leads to one node, `n`, with this data.
fn with_node(data: &str) -> String {
    format!(
        "app: {{mode: workflow}}
workflow:
  graph:
    edges: [{{source: s, target: n}}, {{source: n, sourceHandle: 'true', target: e}}]
    nodes:
    - {{id: s, data: {{type: start, variables: [{{variable: ok, label: Ok, type: checkbox}}]}}}}
    - {{id: n, data: {{{data}}}}}
    - {{id: e, data: {{type: end, outputs: [{{variable: ok, value_selector: [s, ok]}}]}}}}
"
    )
}

fn advice(text: &str) -> String {
    check(text).issues.remove(0).suggestion.unwrap()
}

#[test]
fn what_the_engine_cannot_build_or_send_is_refused() {
    let field = |added: &str| issues(&APP.replace("method: get", &format!("method: get\n        {added}")));
    for wrong in [
        "timeout: 30",
        "retry_config: null",
        "retry_config: {max_retries: null}",
        "default_value: {body: x}",
        "default_value: [{key: headers, type: object, value: 'no json'}]",
        "default_value: [{key: a, type: 'array[string]', value: '[1]'}]",
        "body: {type: json, data: [{type: text}, {type: text}]}",
    ] {
        assert_eq!(field(wrong), "invalid-field@1003", "{wrong}");
    }
    for lacking in
        ["body: {type: json, data: []}", "body: {type: raw-text, data: ''}", "default_value: [{key: a, value: b}]"]
    {
        assert_eq!(field(lacking), "missing-field@1003", "{lacking}");
    }
    for right in [
        "timeout: {max_read_timeout: 0, read: null}",
        "default_value: [{key: a, type: number, value: '.5'}, {key: b, type: object, value: '{}'}, {key: c, type: 'array[file]'}]",
        "body: {type: json, data: '{}'}",
        "body: {type: form-data, data: []}",
    ] {
        assert_eq!(field(right), "", "{right}");
    }
    assert_changes(
        APP,
        &[
            ("required: false", "options: [1]", "invalid-field@1001"),
            ("required: false", "options: ''", ""),
            ("required: false", "allowed_file_types: [pdf]", "invalid-field@1001"),
            ("sourceHandle: 'true'", "sourceHandle: true", "invalid-field@"),
            ("source: '1001'", "source: 1001", "invalid-field@"),
            ("        start_node_id: 1008start\n", "", "missing-field@1008"),
            ("| trim", "| split(1)", "invalid-expression@1004"),
            ("| trim", "is text", "invalid-expression@1004"),
            ("| trim", "| strip if question", "invalid-expression?@1004"),
            ("| trim", "| tojson is string", ""),
        ],
    );
    let end = |sort| {
        issues(&with_node(&format!(
            "type: end, outputs: [{{variable: a, value_selector: [s, ok], value_type: '{sort}'}}]"
        )))
    };
    assert_eq!(["text", "Array[String]"].map(|sort| end(sort).contains("invalid-field@n")), [true, false]);
}

#[test]
fn a_condition_needs_a_value_that_suits_its_variable() {
    for (selector, operator, value, expected) in [
        ("s, ok", "is", "'True'", "type-mismatch@n"),
        ("s, ok", "is", "'true'", ""),
        ("s, ok", "is", "true", ""),
        ("sys, user_id", "is", "'True'", ""),
        ("sys, user_id", "all of", "a", "invalid-field@n"),
        ("sys, user_id", "all of", "[a]", ""),
        ("sys, user_id", "in", "a", "invalid-field@n"),
        ("sys, files", "contains", "a", "type-mismatch@n"),
        ("sys, files", "all of", "'', sub_variable_condition: {logical_operator: and, conditions: []}", ""),
    ] {
        let condition = format!("variable_selector: [{selector}], comparison_operator: {operator}, value: {value}");
        assert_eq!(
            issues(&with_node(&format!("type: if-else, conditions: [{{{condition}}}]"))),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn a_loop_variable_needs_a_first_value_of_its_type() {
    for (sort, mode, value, expected) in [
        ("number", "constant", "''", "missing-field@n"),
        ("number", "constant", "'0'", ""),
        ("object", "constant", "'[]'", "invalid-field@n"),
        ("string", "constant", "''", ""),
        ("array[string]", "constant", "''", ""),
        ("string", "variable", "''", "missing-field@n"),
    ] {
        let text = with_node(&format!(
            "type: loop, start_node_id: first, loop_count: 2, logical_operator: and, break_conditions: [], \
             loop_variables: [{{label: a, var_type: '{sort}', value_type: {mode}, value: {value}}}]"
        ));
        assert_eq!(
            issues(&(text + "    - {id: first, parentId: n, data: {type: loop-start}}")),
            expected,
            "{sort} {value}"
        );
    }
}

#[test]
fn what_leaves_the_run_unharmed_is_no_error() {
    assert_changes(
        APP,
        &[
            ("- ['1004', output]", "- ['1004', output]\n        - []", "missing-field?@1005"),
            ("value_selector: [sys, query]", "value_selector: []", "missing-field?@1004"),
            ("iterator_selector: ['1007', lines]", "iterator_selector: []", "missing-field@1008"),
            ("value: ''", "value: YOUR_API_KEY", ""),
            ("'{{#env.CRM_KEY#}}'", "<your token>", ""),
            ("'{{#env.CRM_KEY#}}'", "sk-xxxxxxxxxxxxxxxxxxxxxxxx", ""),
            ("'{{#env.CRM_KEY#}}'", "请输入密钥", ""),
            ("'{{#env.CRM_KEY#}}'", "your-8f3a91c07d", "hardcoded-secret?@1003"),
            ("title: Search manuals", "title: Search manuals\n        iteration_id: '1008'", ""),
        ],
    );
}

#[test]
fn a_body_without_parent_ids_is_found_by_its_edges() {
    let text = APP.replace("      parentId: '1008'\n", "");
    assert_eq!(issues(&text), "missing-field?@1008start missing-field?@1009");
    let renamed = edited(&text, json!({ "op": "rename", "symbol": { "step": "1008" }, "to": "2008" }));
    assert_eq!(renamed, text.replace("'1008'", "'2008'"));
    let parted = edited(&text, json!({ "op": "disconnect", "from": "1008start", "to": "1009" }));
    assert!(issues(&parted).contains("isolated-step?@1009"));
    let mut live = open(&text);
    live.apply_safe_fixes();
    assert_eq!(issues(live.text()), "");
}

#[test]
fn a_second_agent_and_a_pipeline_name_their_reads_and_models() {
    let agent = with_node(
        "type: agent, version: '2', agent_binding: {package_ref: r}, \
         agent_job: {workflow_prompt: 'Do {{#sys.app_id#}}', previous_node_output_refs: [{selector: [sys, files]}]}",
    ) + "agent_packages: {r: {soul: {model: {model_provider: a/b, model: c}}}}";
    assert_changes(
        &agent,
        &[("sys.app_id", "s.gone", "unknown-property@n"), ("sys, files", "gone, x", "unknown-variable@n")],
    );
    assert_eq!(needs(&agent), "model:a/b/c!");
    let index = with_node(
        "type: knowledge-index, chunk_structure: text_model, index_chunk_variable_selector: [s, ok], \
         embedding_model_provider: a/b, embedding_model: c, \
         retrieval_model: {reranking_enable: true, reranking_model: {reranking_provider_name: d/e, reranking_model_name: f}}",
    );
    assert_eq!(needs(&index), "model:a/b/c! model:d/e/f!");
}

#[test]
fn advice_names_the_cause_and_shows_a_right_value() {
    assert_eq!(advice(&APP.replace("{{#sys.query#}}", "{{#1001.sys.query#}}")), "Write {{#sys.query#}}.");
    assert_eq!(advice(&APP.replace("{{#sys.query#}}", "{{#conversation.zzz#}}")), "Choose \"topics\".");
    assert_eq!(
        advice(&APP.replace("['1007', lines]", "lines")),
        "Write a list here, as in `iterator_selector: ['<node id>', <variable>]`."
    );
    assert_eq!(
        advice(&APP.replace("{type: 'array[string]'}", "list")),
        "Write a set of named values here, as in `{type: 'string'}`."
    );
    assert_eq!(advice(&APP.replace("mode: chat, ", "")), "Add it, as in `mode: 'chat'`.");
    let assigner = APP.replace("type: assigner", "type: variable-assigner");
    assert_eq!(issues(&assigner), "missing-field@1009");
    assert!(advice(&assigner).starts_with("Write `type: assigner`"));
    let jinja = APP.replace("text: 请根据", "edition_type: jinja2\n          jinja2_text: 请根据");
    assert_eq!(issues(&jinja), "invalid-expression@1011");
    assert!(advice(&json!({ "data": APP }).to_string()).contains("jq -r .data"));
    assert!(advice("kind: graph\ngraph: {nodes: [], edges: []}").contains("kind: app"));
}

#[test]
fn a_node_may_be_called_rag() {
    assert_eq!(issues(&APP.replace("'1011'", "rag").replace("#1011.", "#rag.")), "");
}

#[test]
fn a_graph_of_only_notes_is_empty() {
    let note = "{id: n, type: custom-note, data: {type: '', text: Later.}}";
    let text = format!(
        "app: {{mode: workflow, name: a}}\nkind: app\nversion: 0.3.0\nworkflow: {{graph: {{nodes: [{note}], edges: []}}}}"
    );
    assert_eq!(issues(&text), "empty-workflow@");
}
