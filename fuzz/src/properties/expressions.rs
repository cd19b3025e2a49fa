//! Placeholders, references, both expression languages and their evaluator. An input is one field's text.

use flowvet::runtime::{Context, evaluate, evaluate_condition};
use flowvet::{Cursor, Edit, LiveWorkflow, Options, Symbol, validate};
use serde_json::{Value, json};

use super::checked_report;

pub fn expressions(text: &str) {
    let shape = json!({ "type": "object", "properties": { "b": { "type": "array", "items": { "type": "string" } } } });
    let graph = json!({ "name": "f", "inputs": { "topic": "string" }, "nodes": [
        { "id": "a", "goal": "Plan {topic}.", "output_schema": shape },
        { "id": "z", "depends_on": ["a"], "goal": text, "when": text },
    ], "outputs": ["z"] });
    let blocks = json!({ "inputs": { "topic": { "type": "string" } }, "nodes": [
        { "id": "a", "type": "task", "kind": "set", "value": { "b": ["x"] }, "out": "a" },
        { "id": "z", "type": "if", "condition": text, "then": [{ "id": "y", "type": "llm", "model": "m", "prompt": text }] },
    ] });
    typed_into(&graph, text, [("z", "goal"), ("z", "when")]);
    typed_into(&blocks, text, [("y", "prompt"), ("z", "condition")]);

    let state = json!({ "a": { "b": ["x", 1.5, null] }, "n": 3, "s": "é😀", "t": true });
    let context = Context::from_value(&json!({ "state": state, "inputs": { "topic": "tea" } })).unwrap();
    let filled = evaluate(&text.into(), &context);
    assert!(text.contains("${") || filled.is_ok_and(|filled| filled == text));
    let _ = evaluate_condition(text, &context);
}

fn typed_into(workflow: &Value, text: &str, fields: [(&str, &str); 2]) {
    let options = Options::default();
    checked_report(&workflow.to_string(), &options);
    let mut live = LiveWorkflow::new(workflow.to_string(), options.clone());
    let length = text.encode_utf16().count() as u32;
    for (step, field) in fields {
        let cursor = Cursor { step: Some(step.into()), field: field.to_owned(), offset: Some(length / 2), text: None };
        for offer in live.completions(&cursor).unwrap_or_default() {
            assert!(offer.from <= offer.to && offer.to <= length, "{offer:?}");
        }
    }
    let _ = live.edit(&Edit::Rename { symbol: Symbol::Input { input: "topic".to_owned() }, to: "theme".to_owned() });
    assert_eq!(live.report(), &validate(live.text(), &options));
}
