//! Edits chosen by a seed.

use flowvet::{LiveWorkflow, StepRef};
use serde_json::{Value, json};

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound.max(1)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

pub fn step_paths(live: &LiveWorkflow) -> Vec<StepRef> {
    live.outline().steps.into_iter().map(|step| StepRef::Path(step.path)).collect()
}

/// An edit as JSON. Many are faults, and some are impossible.
pub fn random_edit(live: &LiveWorkflow, dice: &mut Dice) -> Value {
    let mut paths: Vec<_> = live.outline().steps.into_iter().map(|step| step.path).collect();
    paths.push(vec!["nobody".to_owned()]);
    let (step, other) = (dice.pick(&paths), dice.pick(&paths));
    let id = other.last().cloned().unwrap_or_default();
    let name = dice.pick(&[&id, "topic", "text", "notes", "region", "totals", "fresh", "a-b", "yes", "é 1"]).to_owned();
    let text = dice.pick(&[
        format!("Use {{{name}}} and {{topic}}."),
        format!("${{{name}}}"),
        format!("Two: lines # of {{{name}.score}}\n\n  and \"more\" 😀\n"),
        format!("{{{name}}}, {{\"a\": 1}} ${{TOKEN}}"),
        "Send an email. }".to_owned(),
        " 12".to_owned(),
        String::new(),
    ]);
    let guard =
        dice.pick(&["inputs.deep", "not inputs.deep", "nodes.facts.score > 3", "vars.text == 'a'", "1 > 2", "x ("]);
    let place = json!({ "parent": dice.pick(&[Value::Null, json!(other)]), "index": dice.pick(&[Value::Null, json!(0), json!(1)]) });
    let set = |field: &str, value: Value| json!({ "op": "setField", "step": step, "field": field, "value": value });
    match dice.below(24) {
        0..=2 => set(dice.pick(&["instructions", "prompt", "value", "goal"]), json!(text)),
        3..=6 => json!({ "op": "connect", "from": other, "to": step }),
        7..=9 => json!({ "op": "disconnect", "from": other, "to": step }),
        10 => set(dice.pick(&["when", "over", "condition"]), json!(guard)),
        11 => set(dice.pick(&["writes", "out", "on_error", "default", "id"]), json!(name)),
        12 => set("tool_args/url", dice.pick(&[json!(text), json!([1, { "a": null }]), json!({})])),
        13 => {
            json!({ "op": "setField", "step": step, "field": dice.pick(&["when", "writes", "instructions", "out", "policy", "body", "id"]) })
        }
        14 => set(
            dice.pick(&["kind", "tools", "disabled"]),
            dice.pick(&[json!("tool"), json!("loop"), json!(["http"]), json!(true)]),
        ),
        15 => json!({ "op": "addStep", "step": { "id": name, "instructions": text }, "place": place }),
        16 => json!({ "op": "removeStep", "step": step }),
        17 | 18 => json!({ "op": "moveStep", "step": step, "place": place }),
        19 => {
            json!({ "op": "rename", "symbol": dice.pick(&[json!({ "step": step }), json!({ "variable": "text" }), json!({ "input": "topic" })]), "to": name })
        }
        20 => {
            json!({ "op": "setInput", "name": name, "declaration": dice.pick(&[Value::Null, json!({ "type": "integer" })]) })
        }
        21 => json!({ "op": "batch", "edits": [random_edit(live, dice), random_edit(live, dice)] }),
        _ => {
            let mut text = live.text().to_owned();
            let at = text.floor_char_boundary(dice.below(text.len()));
            text.replace_range(
                at..text.ceil_char_boundary(at + dice.below(3)),
                dice.pick(&["x", "", " ", "\n", "{", "#", "\n    ", ": ", "'"]),
            );
            json!({ "op": "replace", "workflow": text })
        }
    }
}
