//! Numbers keep their digits, and texts their style.

use flowvet::{Options, Validated, compile, validate};
use serde_json::{Value, json};

use super::{edit, open};

fn workflow(value: &str) -> String {
    format!(
        "name: f\nnodes:\n- id: a\n  goal: {}\n  writes: out\noutputs: [a]\n",
        value.replace('\n', "\n  ").replace("\n  \n", "\n\n")
    )
}

fn set_goal(value: Value) -> flowvet::Edit {
    edit(json!({ "op": "setField", "step": "a", "field": "goal", "value": value }))
}

#[track_caller]
fn assert_sets(old: &str, value: Value, new: &str) {
    for line_break in ["\n", "\r\n"] {
        let mut live = open(&workflow(old).replace('\n', line_break));
        live.edit(&set_goal(value.clone())).unwrap();
        assert_eq!(live.text(), workflow(new).replace('\n', line_break));
        assert_eq!(live.workflow()["nodes"][0]["goal"], value);
    }
}

#[test]
fn a_number_is_written_as_both_versions_of_yaml_read_it() {
    assert_sets("1", json!(1e-6), "1.0e-6");
    assert_sets("1", json!(1e16), "1.0e+16");
    assert_sets("1", json!(-2.5e300), "-2.5e+300");
    assert_sets("9007199254740992", json!(9007199254740993_u64), "9007199254740993");
    assert_sets("1", json!(i64::MIN), "-9223372036854775808");
}

#[test]
fn a_value_that_only_looks_the_same_is_set() {
    assert_sets("2024-01-31", json!("2024-01-31"), "\"2024-01-31\"");
    assert_sets(".inf", Value::Null, "null");
    assert_sets("!!str 12  # why", json!(12), "12  # why");
}

#[test]
fn a_plan_has_every_digit_of_an_integer() {
    let numbers =
        "[9007199254740993, -1001234567890123457, 18446744073709551615, 0x20000000000001, 18446744073709551617]";
    let wanted =
        json!([9007199254740993_u64, -1001234567890123457_i64, u64::MAX, 9007199254740993_u64, "18446744073709551617"]);
    let graph =
        format!("name: f\nnodes: [{{id: a, kind: tool, tools: [send], tool_args: {{to: {numbers}}}}}]\noutputs: [a]");
    let blocks = format!("nodes: [{{id: a, type: tool, tool: send, in: {{to: {numbers}}}, out: sent}}]");
    for (text, pointer) in [(graph, "/steps/0/fields/tool_args/to"), (blocks, "/steps/0/arguments/to")] {
        let plan = json!(compile(&Validated::new(&text, &Options::default()).unwrap()));
        assert_eq!(plan.pointer(pointer), Some(&wanted));
    }
}

#[test]
fn a_block_scalar_keeps_its_header() {
    let folded = ">  # why\n  One two\n  three.\n\n  Four.";
    assert_sets(folded, json!("One two three.\nFour.\nFive.\n"), &format!("{folded}\n\n  Five."));
    assert_sets(folded, json!("All new"), ">-  # why\n  All new");
    assert_sets(folded, json!("One two three.\n  Four.\n"), ">  # why\n  One two\n  three.\n    Four.");
    assert_sets("|-  # why\n    One", json!(" One\n"), "|4  # why\n     One");
    assert_sets("|  # why\n  One", json!(""), "|  # why");
    assert_sets("|  # why\n  One", json!(3), "3  # why");
    assert_sets("|  # why\n  One", json!("Bell \u{7}"), "\"Bell \\u0007\"  # why");
    assert_sets("One  # why", json!("One\nTwo"), "|-  # why\n  One\n  Two");
}

#[test]
fn a_long_text_changes_only_at_the_words_that_differ() {
    let dumped = "\"Say {{#1.text#}} and\\\n  \\ then\\n\\\n  \\u4F60\\u597D\\\n  \\u5417 {{#1.text#}}\"";
    let changed = dumped.replace("#1.", "#22.").replace("\\u5417", "\\u4E16\\u5417");
    assert_sets(dumped, json!("Say {{#22.text#}} and then\n你好世吗 {{#22.text#}}"), &changed);
    assert_sets(
        "'One two\n  three\n\n  four'",
        json!("One 2 it's three\nfour\nfive"),
        "'One 2 it''s\n  three\n\n  four\n\n  five'",
    );
    assert_sets("'One two\n  three\n\n\n  '", json!("O\n  ne two three\n\n!"), "\"O\\n  ne two\n  three\\n\\n!\"");
    assert_sets("One two\n  three", json!("One: two three"), "\"One: two\n  three\"");
}

#[test]
fn a_preview_beside_a_scalar_that_keeps_its_blank_lines_leaves_no_trace() {
    let options = crate::support::neurosurfer_options();
    for scalar in
        ["|2+\n     One\n\n", ">2+\n     One\n", "|2+\n     One", "|2+", "|2+\n\n\n", "|+2\n\n", ">2+\n\n- id: b\n"]
    {
        let text = format!("name: f\noutputs: [a]\nnodes:\n- id: a\n  writes: out\n  goal: {scalar}");
        for field in ["goal", "writes", "purpose"] {
            let (mut live, set) =
                (open(&text), edit(json!({ "op": "setField", "step": "a", "field": field, "value": "new" })));
            let mut wanted = live.workflow();
            live.preview(&set).unwrap();
            assert_eq!((live.text(), live.workflow()), (text.as_str(), wanted.clone()));
            live.edit(&set).unwrap();
            wanted["nodes"][0][field] = json!("new");
            assert_eq!((live.workflow(), live.report()), (wanted, &validate(live.text(), &options)));
        }
    }
}
