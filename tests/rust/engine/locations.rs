//! An issue points at the offending word, however the text around it is written.
//!
//! In each document, `«` and `»` mark where the issue must point.

use crate::support::text::{byte_offset, saved_forms};
use crate::support::{neurosurfer_options, only_issue};
use flowvet::{Options, validate};

#[test]
fn on_line_seven_of_a_block_scalar() {
    check_prompt("|\n      one\n      two\n\n        four\n      five {{topc}}\n      topc\n      seven {«topc»} end");
    check_prompt("|+2 # {topc}\n        indented\n      then {«topc»}\n\n");
}

#[test]
fn in_a_folded_scalar() {
    check_prompt(">-\n      one\n      two\n\n      three\n        kept\n      and {«topc»}\n      end");
}

#[test]
fn after_escapes_in_a_quoted_scalar() {
    check_prompt(r#""a\tb\n\"c\" \\ \x41 \u00e9 \U0001F600 \_ {«topc»}""#);
    check_prompt("\"one \\\n      two\n\n      \\ three {«topc»}\"");
    check_prompt("'it''s ''here''\n      and it''s {«topc»}'");
}

#[test]
fn in_a_plain_scalar_of_several_lines() {
    check_prompt("one topc   \n      two\n\n        three {«topc»} four");
}

#[test]
fn after_cjk_text_and_emoji() {
    check_prompt("请写一首诗 {«topc»}");
    check_prompt("👩‍👩‍👧 😀 e\u{301} {«topc»}");
    check_prompt("|\n      日本語 😀\n      😀😀 한국어 {«topc»}");
}

#[test]
fn after_a_tag_and_an_anchor() {
    check_prompt("!!str &topc \"topc {«topc»}\"");
}

#[test]
fn after_escapes_in_json() {
    for prompt in [r#"a\n\"b\" \\ \/ \u00e9 \ud83d\ude00 {«topc»}"#, "漢字 😀 {«topc»}", r"\u007b«to\u0070c»\u007d"]
    {
        let nodes = format!(r#""nodes": [{{"id": "a", "instructions": "{prompt}"}}]"#);
        check("unknown-variable", &format!(r#"{{"name": "😀", {nodes}}}"#));
        check("unknown-variable", &format!("{{\n\t\"name\": \"f\",\n\t{nodes}\n}}\n"));
    }
}

#[test]
fn where_an_anchored_value_is_written() {
    check("unknown-variable", "name: f\ndescription: &p Write {«topc»}\nnodes:\n  - id: a\n    instructions: *p\n");
}

#[test]
fn where_a_merged_field_is_written() {
    let document = "name: f\nx: &shared\n  goal: Write {«topc»}\nnodes:\n  - <<: *shared\n    id: a\n";
    check("unknown-variable", document);
    let overridden =
        "name: f\nx: &shared\n  goal: '{topc}'\nnodes:\n  - <<: *shared\n    id: a\n    goal: A {«topc»}\n";
    check("unknown-variable", overridden);
}

#[test]
fn inside_an_expression() {
    check_step("unknown-variable", "when: \"'漢😀' in «topc» and True\"");
    check_step("unknown-variable", "when: >\n      1 < 2 and\n      nodes.«nope» == 'nope'");
}

#[test]
fn at_the_name_that_is_wrong() {
    check_step("unknown-dependency", "depends_on: [«nope»]");
    check_step("unknown-field", "«depend_on»: []");
    check_step("unknown-kind", "kind: «task»");
    check_step("unknown-target", "on_error: «nope»");
    check_step("misspelled-tool", "tools:\n      - http\n      - «read_fil»");
    check_step("invalid-field", "policy: { retries: «many» }");
    check_step("syntax", "«id»: b");
    check("unused-input", "name: f\ninputs:\n  - name: «topic»\nnodes: [{ id: a, goal: Write }]\n");
    check("duplicate-id", "name: f\nnodes: [{ id: a, goal: Write }, { id: «a», goal: Write }]\n");
}

#[test]
fn the_location_names_the_file_if_there_is_one() {
    let file_of = |options: &Options| validate("[", options).issues[0].location.as_ref().unwrap().file.clone();
    let mut options = Options::default();
    assert_eq!(file_of(&options), None);
    options.file = Some("flows/graph.yaml".to_owned());
    assert_eq!(file_of(&options), options.file);
}

#[track_caller]
fn check_prompt(scalar: &str) {
    check_step("unknown-variable", &format!("instructions: {scalar}"));
}

#[track_caller]
fn check_step(rule: &str, field: &str) {
    check(rule, &format!("name: f\nnodes:\n  - id: a\n    {field}\noutputs: [a]\n"));
}

#[track_caller]
fn check(rule: &str, marked: &str) {
    for (form, marked) in saved_forms(marked) {
        let document = marked.replace(['«', '»'], "");
        let report = validate(&document, &neurosurfer_options());
        let at = only_issue(&report, rule).location.as_ref().unwrap();
        let start = byte_offset(&document, (at.line, at.column)).expect("the start is in the document");
        let end = byte_offset(&document, (at.end_line, at.end_column)).expect("the end is in the document");
        assert_eq!(format!("{}«{}»{}", &document[..start], &document[start..end], &document[end..]), marked, "{form}");
    }
}
