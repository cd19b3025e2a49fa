//! Edits chosen by a seed.

use flowvet::{LiveWorkflow, StepRef};
use serde_json::{Value, json};

#[path = "../../../src/base/dice.rs"]
#[allow(dead_code, reason = "the fuzz targets get their seeds from their input")]
mod dice;
pub use dice::Dice;

pub fn step_paths(live: &LiveWorkflow) -> Vec<StepRef> {
    live.outline().steps.into_iter().map(|step| StepRef::Path(step.path)).collect()
}

/// An edit as JSON. Many are faults, and some are impossible.
pub fn random_edit(live: &LiveWorkflow, dice: &mut Dice) -> Value {
    if dice.below(3) == 0 { edit_from_its_own_words(live, dice) } else { common_edit(live, dice) }
}

/// Every value below this one, by its JSON Pointer.
pub fn gather<'v>(pointer: String, value: &'v Value, all: &mut Vec<(String, &'v Value)>) {
    let fields =
        value.as_object().into_iter().flatten().map(|(key, field)| (key.replace('~', "~0").replace('/', "~1"), field));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    for (key, inner) in fields.chain(items) {
        all.push((format!("{pointer}/{key}"), inner));
        gather(format!("{pointer}/{key}"), inner, all);
    }
}

/// It knows no format: it moves the document's own values about, so that they mean something wherever they land.
fn edit_from_its_own_words(live: &LiveWorkflow, dice: &mut Dice) -> Value {
    let (workflow, steps, mut all) = (live.workflow(), live.outline().steps, Vec::new());
    gather(String::new(), &workflow, &mut all);
    if all.is_empty() || steps.is_empty() {
        return common_edit(live, dice);
    }
    let ((field, _), step, other) = (dice.pick(&all), dice.pick(&steps), dice.pick(&steps));
    let mut one_like = |key: &str| {
        let alike: Vec<_> =
            all.iter().filter(|(pointer, _)| pointer.ends_with(key)).map(|(_, value)| (*value).clone()).collect();
        dice.pick(&[&alike[..], &[Value::Null]].concat())
    };
    let (value, out, into) =
        (one_like(&field[field.rfind('/').unwrap()..]), one_like("/sourceHandle"), one_like("/targetHandle"));
    let [out, into] = [out, into].map(|handle| handle.as_str().map(str::to_owned));
    let edge =
        |op: &str| json!({ "op": op, "from": other.path, "to": step.path, "sourceHandle": out, "targetHandle": into });
    match dice.below(8) {
        0..=3 => json!({ "op": "setField", "field": field, "value": value }),
        4 => json!({ "op": "setField", "field": field }),
        5 => edge("connectHandles"),
        6 => edge("disconnectHandles"),
        _ => {
            let copy =
                workflow.pointer(&step.pointer).filter(|own| own.is_object()).map_or("{}".to_owned(), Value::to_string);
            let copy = copy.replace(&json!(step.id).to_string(), &format!("\"copy{}\"", dice.below(3)));
            json!({ "op": "addStep", "step": serde_json::from_str(&copy).unwrap_or(json!({})) })
        }
    }
}

fn common_edit(live: &LiveWorkflow, dice: &mut Dice) -> Value {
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
