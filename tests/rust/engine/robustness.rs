//! Whatever the text, the answer is a well-formed report and never a panic.

use std::sync::LazyLock;

use crate::support::cases::cases_for;
use crate::support::invariants::report_faults;
use crate::support::{assert_no_faults, neurosurfer_options};
use flowvet::{Options, load, mask_secrets, requirements, summarize, validate};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const YAML: &str = r#"name: 流れ 😀
inputs: [{ topic: string }, { name: items, type: list }]
nodes:
  - &first
    id: plan # the plan
    writes: outline
    output_schema: { properties: { steps: { type: array } } }
    instructions: |
      Plan {topic!r:>10} in 日本語,
        with {{care}}.
  - <<: *first
    id: 'it''s'
    instructions: "Use \"{plan.steps[0]}\" \u00e9 \
      sk-EXAMPLE0000000000EXAMPLE"
    depends_on: [plan]
  - id: each
    kind: map
    depends_on: [plan]
    when: >-
      len(vars.outline.steps) > 1
      and inputs['topic'] != "é"
    over: inputs.items
    body:
      - { id: get, kind: tool, tools: [http], secrets: [KEY], tool_args: { url: "{item}?k=${KEY}" } }
outputs: [each]
"#;

const FRAGMENTS: &[&str] = &[
    "{", "}", "[", "]", "(", ")", "\"", "'", "\\", "\\u", "\\ud83d", ":", ": ", ",", ".", "-", "- ", "? ", "#", "|",
    ">", "!", "!!", "&a ", "*a", "*first", "<<: ", "---\n", "${", "\n", "\r", "\t", " ", "\0", "\u{85}", "\u{2028}",
    "\u{feff}", "é", "漢", "😀", "0x", "1e999", "://a:b@", "null",
];

static OPTIONS: LazyLock<Options> = LazyLock::new(neurosurfer_options);

static OBJECTS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    cases_for("validate").into_iter().map(|case| case.workflow.clone()).filter(Value::is_object).collect()
});

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mistyped_yaml(edits in edits()) {
        check(&edited(YAML, &edits));
    }

    #[test]
    fn mistyped_json(case: Index, edits in edits()) {
        check(&edited(&case.get(&OBJECTS).to_string(), &edits));
    }

    /// Text edits seldom get past the parser; these documents all reach the rules.
    #[test]
    fn values_in_the_wrong_place(case: Index, moves in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        let mut workflow = case.get(&OBJECTS).clone();
        for (from, to) in moves {
            let places = pointers(&workflow);
            let mut values = vec![json!(null), json!(""), json!(-1), json!(true), json!([]), json!({})];
            values.extend(places.iter().filter_map(|place| workflow.pointer(place).cloned()));
            *workflow.pointer_mut(to.get::<String>(&places)).unwrap() = from.get(&values).clone();
        }
        check(&workflow.to_string());
    }

    #[test]
    fn mistyped_placeholders_and_expressions(edits in edits()) {
        let goal = edited("Use {inputs[topic]} and {a.b[0]!r:>{n}} for ${price} {{x}}", &edits);
        let when = edited("not len(inputs['topic']) >= -1.5e3 if {1: (2,)} else 'é' in [nodes.a]", &edits);
        check(&json!({ "name": "f", "nodes": [{ "id": "a", "goal": goal, "when": when }] }).to_string());
    }

    #[test]
    fn mistyped_references_and_conditions(edits in edits()) {
        let prompt = edited("Use ${ inputs . topic } and ${a['é.'][-1]b} for $${a} {x}", &edits);
        let condition = edited("not len(${a}[1::-1]) >= -1.5e3 // 2 or 'é' not in (str(${a.b}),)", &edits);
        let ask = json!({ "id": "ask", "type": "llm", "model": "m", "prompt": prompt, "out": "a" });
        check(&json!({ "nodes": [{ "id": "if", "type": "if", "condition": condition, "then": [ask] }] }).to_string());
    }
}

#[test]
fn every_truncation() {
    assert!(validate(YAML, &OPTIONS).ok, "the sample must be sound, so that its parts reach the rules");
    for document in [YAML, r#"{"name": "é\u00e9\ud83d\ude00", "nodes": [{"id": "a", "rag": true, "x": -1.5e3}]}"#] {
        for (end, _) in document.char_indices() {
            check(&document[..end]);
        }
    }
}

fn check(document: &str) {
    let report = validate(document, &OPTIONS);
    assert_no_faults(&report_faults(document, &report));
    assert_no_faults(&report_faults(document, &load(document, &OPTIONS)));
    assert!(!summarize(&report).is_empty());
    assert!(requirements(document, &OPTIONS).is_sorted_by_key(|one| (one.kind, &one.name)));
    assert_eq!(line_widths(&mask_secrets(document, &OPTIONS)), line_widths(document));
}

fn line_widths(text: &str) -> Vec<usize> {
    text.split(['\n', '\r']).map(|line| line.encode_utf16().count()).collect()
}

/// Where to edit, how many characters to remove, and what to put there.
type Edit = (Index, usize, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(FRAGMENTS)), 1..4)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (place, removed, inserted) in edits {
        let start = place.index(characters.len());
        characters.splice(start..(start + removed).min(characters.len()), inserted.chars());
    }
    characters.into_iter().collect()
}

/// The JSON Pointer of the value and of everything inside it.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.replace('~', "~0").replace('/', "~1"), item)).collect(),
        _ => Vec::new(),
    };
    let mut all = vec![String::new()];
    for (key, child) in children {
        all.extend(pointers(child).iter().map(|rest| format!("/{key}{rest}")));
    }
    all
}
