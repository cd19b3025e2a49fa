//! The readers of other products' files, and the scanners of the expressions in them.

use std::sync::LazyLock;

use flowvet::{Cursor, Edit, LiveWorkflow, Options, StepRef, Symbol, validate};
use serde_json::{Value, json};

use super::{checked_report, edits, gate, parts};
use crate::support::edits::gather;

const EXAMPLES: [&str; 5] = [
    include_str!("../../../examples/dify/support.yml"),
    include_str!("../../../examples/n8n/tickets.json"),
    include_str!("../../../examples/flowise/orders.json"),
    include_str!("../../../examples/flowise/poem.json"),
    include_str!("../../../examples/langflow/faq.json"),
];

/// Each example, with the pointers of its texts that hold a reference or code.
static FIELDS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let of_example = |example: &'static str| {
        let (workflow, mut all) = (LiveWorkflow::new(example, Options::default()).workflow(), Vec::new());
        gather(String::new(), &workflow, &mut all);
        let is_scanned = |value: &Value| value.as_str().is_some_and(|text| text.contains(['{', '$']));
        all.retain(|(pointer, value)| is_scanned(value) && !pointer.contains("/edges/"));
        all.into_iter().map(|(pointer, _)| (example, pointer)).collect::<Vec<_>>()
    };
    EXAMPLES.into_iter().flat_map(of_example).collect()
});

/// An input is a file, and then a line for each edit.
pub fn exports(input: &str) {
    let [workflow, lines] = parts(input);
    gate(workflow);
    edits(&format!("{workflow}␞␞{lines}"));
}

/// An input is the number of a field, and then the text that is typed into it.
pub fn scanners(input: &str) {
    let [number, text] = parts(input);
    let (example, pointer) = &FIELDS[number.parse::<usize>().unwrap_or_default() % FIELDS.len()];
    let options = Options::default();
    let mut live = LiveWorkflow::new(*example, options.clone());
    live.edit(&Edit::from_value(&json!({ "op": "setField", "field": pointer, "value": text })).unwrap()).unwrap();
    assert_eq!(live.report(), &checked_report(live.text(), &options));

    let steps = live.outline().steps;
    let length = text.encode_utf16().count() as u32;
    for step in &steps {
        let Some(field) = pointer.strip_prefix(&format!("{}/", step.pointer)) else { continue };
        for offset in [length / 2, length] {
            let step = Some(StepRef::Path(step.path.clone()));
            let cursor = Cursor { step, field: field.to_owned(), offset: Some(offset), text: None };
            for offer in live.completions(&cursor).unwrap_or_default() {
                assert!(offer.from <= offer.to && offer.to <= length, "{offer:?}");
            }
        }
    }
    let symbol = Symbol::Step { step: StepRef::Path(steps[0].path.clone()) };
    let _ = live.edit(&Edit::Rename { symbol, to: "first_1".to_owned() });
    live.apply_safe_fixes();
    assert_eq!(live.report(), &validate(live.text(), &options));
}
