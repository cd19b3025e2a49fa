//! Each edit changes the text where it must, and nowhere else.

use serde_json::{Value, json};

use super::sessions::{ANCHORED, BLOCKS, GRAPH};
use super::{edit, open};

#[track_caller]
fn assert_changes(text: &str, json: Value, replacements: &[(&str, &str)]) {
    for line_break in ["\n", "\r\n"] {
        let mut live = open(&text.replace('\n', line_break));
        live.edit(&edit(json.clone())).unwrap();
        let wanted = replacements.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!(live.text(), wanted.replace('\n', line_break));
    }
}

fn set(step: &str, field: &str, value: Value) -> Value {
    json!({ "op": "setField", "step": step, "field": field, "value": value })
}

#[test]
fn a_text_keeps_its_style() {
    let folded = set("facts", "instructions", json!("Recall many facts on {topic}, and keep them short.\n"));
    assert_changes(GRAPH, folded, &[("Recall facts", "Recall many facts")]);
    assert_changes(
        GRAPH,
        set("short", "instructions", json!("It's {topic}")),
        &[("Write a line; it''s about {topic}.", "It''s {topic}")],
    );
    assert_changes(
        GRAPH,
        set("long", "instructions", json!("One\nTwo\n")),
        &[("Write a page on {facts.tags[0]}.\n\n      Use {notes}.", "One\n      Two")],
    );
}

#[test]
fn a_text_is_quoted_where_it_would_mean_something_else() {
    for (value, written) in [("yes", "\"yes\""), ("{topic}", "\"{topic}\""), ("a: b", "\"a: b\""), ("12", "\"12\"")] {
        assert_changes(
            GRAPH,
            set("short", "when", json!(value)),
            &[("when: inputs.deep", &format!("when: {written}"))],
        );
    }
}

#[test]
fn edges_follow_the_style_of_their_list() {
    let edge = |op: &str, from: &str, to: &str| json!({ "op": op, "from": from, "to": to });
    assert_changes(GRAPH, edge("connect", "short", "long"), &[("    - facts\n", "    - facts\n    - short\n")]);
    assert_changes(GRAPH, edge("disconnect", "sort", "long"), &[("    - sort\n", "")]);
    assert_changes(GRAPH, edge("disconnect", "short", "each"), &[("[long, short, rescue]", "[long, rescue]")]);
    assert_changes(GRAPH, edge("disconnect", "adapt", "check"), &[("        depends_on: [adapt]\n", "")]);
}

#[test]
fn json_keeps_its_indentation() {
    let value = open(GRAPH).workflow();
    for print in [|value: &Value| value.to_string(), |value: &Value| format!("{value:#}")] {
        let mut live = open(&print(&value));
        live.edit(&edit(json!({ "op": "addStep", "step": { "id": "new", "tools": ["http"] } }))).unwrap();
        live.edit(&edit(json!({ "op": "connect", "from": "facts", "to": "new" }))).unwrap();
        assert_eq!(live.text(), print(&live.workflow()));
    }
}

#[test]
fn an_edit_through_an_alias_or_merge_writes_a_local_copy() {
    assert_changes(ANCHORED, set("title", "policy/retries", json!(5)), &[("policy: *policy", "policy: {retries: 5}")]);
    assert_changes(
        ANCHORED,
        set("polish", "instructions", json!("Polish.")),
        &[("&after [draft]\n", "&after [draft]\n    instructions: Polish.\n")],
    );
}

#[test]
fn an_edit_of_an_anchor_leaves_the_other_steps_as_they_were() {
    for json in [set("draft", "instructions", json!("Write an ode.")), json!({ "op": "removeStep", "step": "draft" })] {
        let mut live = open(ANCHORED);
        live.edit(&edit(json)).unwrap();
        let steps = live.workflow()["nodes"].as_array().unwrap().clone();
        assert!(steps.iter().rev().take(2).all(|step| step["instructions"] == "Write a poem."), "{}", live.text());
    }
}

#[test]
fn a_merge_that_no_longer_fits_is_written_out_under_its_comment() {
    let text = "name: f\nbase: &base {goal: Go., zip: 01234}\nnodes:\n- id: a\n  <<: [*base]  # shared\n";
    let removal = json!({ "op": "setField", "step": "a", "field": "goal" });
    assert_changes(text, removal, &[("<<: [*base]  # shared", "# shared\n  zip: 01234")]);
    let emptying = json!({ "op": "setField", "field": "base", "value": [] });
    let pairs = ("<<: [*base]  # shared", "# shared\n  goal: Go.\n  zip: 01234");
    assert_changes(text, emptying, &[("{goal: Go., zip: 01234}", "[]"), pairs]);
}

#[test]
fn a_copy_is_spelled_as_its_anchor_is() {
    let text = "name: f\nnodes:\n- id: a\n  tool_args: &to\n    chat: 9007199254740993  # ours\n    at: 12:30\n    zip: 01234\n- id: b\n  tool_args: *to  # same\n";
    let copy = "  # same\n    chat: 9007199254740993  # ours\n    at: 12:30\n    zip: 5";
    assert_changes(text, set("b", "tool_args/zip", json!(5)), &[(" *to  # same", copy)]);
}

#[test]
fn an_alias_stays_when_its_anchor_changes_in_the_same_way() {
    let rename = json!({ "op": "rename", "symbol": { "step": "draft" }, "to": "first" });
    assert_changes(ANCHORED, rename, &[("draft", "first")]);
}

#[test]
fn a_moved_step_takes_its_comments_and_loses_edges_that_would_cross() {
    let mut live = open(GRAPH);
    live.edit(&edit(json!({ "op": "moveStep", "step": "long", "place": { "parent": "each", "index": 0 } }))).unwrap();
    let moved = "    body:\n      - id: long   # the rare one\n        writes: text\n        instructions: |\n          Write a page";
    assert!(live.text().contains(moved) && live.text().contains("depends_on: [short, rescue]"), "{}", live.text());
}

#[test]
fn blocks_move_between_branches() {
    let mut live = open(BLOCKS);
    live.edit(&edit(json!({ "op": "moveStep", "step": "ask", "place": { "parent": "decide", "branch": "else" } })))
        .unwrap();
    assert_eq!(live.workflow()["nodes"][1]["body"][0]["else"][1]["id"], "ask");
    assert_eq!(crate::support::only_issue(live.report(), "maybe-unset").step.as_deref(), Some("keep"));
}

#[test]
fn inputs_are_declared_as_the_others_are() {
    let declare = json!({ "op": "setInput", "name": "tone", "declaration": { "type": "string" } });
    assert_changes(
        GRAPH,
        declare.clone(),
        &[("    type: list\n", "    type: list\n  - name: tone\n    type: string\n")],
    );
    assert_changes(BLOCKS, declare, &[("default: 3}\n", "default: 3}\n  tone:\n    type: string\n")]);
}

#[test]
fn an_object_is_written_into_the_text_as_a_difference() {
    let mut value = open(GRAPH).workflow();
    value["nodes"][3]["writes"] = json!("line");
    assert_changes(
        GRAPH,
        json!({ "op": "replace", "workflow": value }),
        &[("writes: text\n    on_error", "writes: line\n    on_error")],
    );
}

#[test]
fn a_batch_with_an_impossible_edit_changes_nothing() {
    let mut live = open(GRAPH);
    let edits = json!([set("short", "writes", json!("line")), { "op": "setEnvironment", "environment": { "providers": [] } }, { "op": "connect", "from": "facts", "to": "adapt" }]);
    let error = live.edit(&edit(json!({ "op": "batch", "edits": edits }))).unwrap_err();
    assert!(error.to_string().contains("cannot cross"), "{error}");
    live.edit(&edit(json!({ "op": "batch", "edits": [] }))).unwrap();
    assert_eq!((live.text(), live.report()), (GRAPH, open(GRAPH).report()));
}

#[test]
fn renaming_follows_references_and_renaming_back_restores_the_text() {
    let symbols = [
        (GRAPH, "step", "facts", 5),
        (GRAPH, "step", "short", 5),
        (GRAPH, "input", "topic", 3),
        (GRAPH, "variable", "text", 3),
        (BLOCKS, "variable", "verdict", 3),
        (BLOCKS, "input", "limit", 2),
    ];
    for (text, sort, name, places) in symbols {
        let mut live = open(text);
        let issues = live.report().issues.len();
        live.edit(&edit(json!({ "op": "rename", "symbol": { sort: name }, "to": "renamed" }))).unwrap();
        assert_eq!(
            (live.text().matches("renamed").count(), live.report().issues.len()),
            (places, issues),
            "{}",
            live.text()
        );
        live.edit(&edit(json!({ "op": "rename", "symbol": { sort: "renamed" }, "to": name }))).unwrap();
        assert_eq!(live.text(), text);
    }
}

#[test]
fn a_name_that_is_no_identifier_gets_brackets_in_an_expression() {
    let mut live = open(GRAPH);
    live.edit(&edit(json!({ "op": "rename", "symbol": { "step": "facts" }, "to": "the-facts" }))).unwrap();
    assert!(live.text().contains("nodes['the-facts'].score > 3") && live.text().contains("{the-facts.tags[0]}"));
}

#[test]
fn a_name_that_is_taken_or_would_be_captured_is_refused() {
    for (symbol, to) in [
        (json!({ "step": "long" }), "short"),
        (json!({ "variable": "text" }), "region"),
        (json!({ "input": "topic" }), "a.b"),
    ] {
        let mut live = open(GRAPH);
        assert!(live.edit(&edit(json!({ "op": "rename", "symbol": symbol, "to": to }))).is_err(), "{to}");
        assert_eq!(live.text(), GRAPH);
    }
}

#[test]
fn steps_that_stand_apart_keep_their_blank_lines() {
    let steps = |ids: &[&str]| ids.iter().map(|id| format!("  - id: {id}\n")).collect::<Vec<_>>().join("\n");
    let text = format!("name: f\nnodes:\n{}\noutputs: []\n", steps(&["a", "b", "c"]));
    for (json, wanted) in [
        (json!({ "op": "removeStep", "step": "a" }), &["b", "c"][..]),
        (json!({ "op": "removeStep", "step": "c" }), &["a", "b"]),
        (json!({ "op": "moveStep", "step": "c", "place": { "index": 0 } }), &["c", "a", "b"]),
        (json!({ "op": "moveStep", "step": "a", "place": { "index": 1 } }), &["b", "a", "c"]),
        (json!({ "op": "addStep", "step": { "id": "d" } }), &["a", "b", "c", "d"]),
    ] {
        assert_changes(&text, json, &[(&steps(&["a", "b", "c"]), &steps(wanted))]);
    }
}

#[test]
fn a_block_of_text_stays_one_while_a_new_line_is_typed() {
    let mut live = open(GRAPH);
    let mut text = "Write a page on {facts.tags[0]}.\n\nUse {notes}.\n".to_owned();
    for key in "\n And so.".chars() {
        text.push(key);
        live.edit(&edit(set("long", "instructions", json!(text)))).unwrap();
    }
    let wanted = GRAPH
        .replace("instructions: |\n", "instructions: |-\n")
        .replace("Use {notes}.\n", "Use {notes}.\n\n       And so.\n");
    assert_eq!(live.text(), wanted);
}

#[test]
fn a_malformed_edit_names_its_key() {
    for (edit, complaint) in [
        (json!("removeStep"), "edit must be an object"),
        (json!({ "op": "remove" }), "edit.op must be \"addStep\", \"removeStep\""),
        (json!({ "op": "removeStep", "step": null }), "edit.step is missing"),
        (json!({ "op": "addStep", "step": [] }), "edit.step must be an object"),
        (json!({ "op": "moveStep", "step": "a", "place": { "index": -1 } }), "edit.place.index must be a whole number"),
        (json!({ "op": "moveStep", "step": "a", "place": { "indx": 1 } }), "edit.place.indx is not a known key; did"),
        (json!({ "op": "rename", "symbol": {}, "to": "b" }), "edit.symbol must have one of the keys"),
        (
            json!({ "op": "batch", "edits": [{ "op": "disconnectHandles", "from": "a", "to": "b", "sourcehandle": "x" }] }),
            "edit.edits[0].sourcehandle is not a known key; did you mean \"sourceHandle\"?",
        ),
    ] {
        let error = flowvet::Edit::from_value(&edit).unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
    }
    let value_of = |edit| json!(flowvet::Edit::from_value(&edit).unwrap()).get("value").cloned();
    assert_eq!(value_of(json!({ "op": "setField", "field": "f", "value": null })), Some(json!(null)));
    assert_eq!(value_of(json!({ "op": "setField", "field": "f" })), None);
}
