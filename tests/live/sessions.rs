//! Seeded editing sessions on workflows in every layout.

use flowvet::{LiveWorkflow, Options, StepRef};
use serde_json::{Value, json};

use crate::support::cases::cases_for;

pub const GRAPH: &str = r#"# A report on one topic.
name: report
inputs:
  - topic: string   # what to write about
  - {name: deep, type: bool}
  - name: regions
    type: list
nodes:
  # First, the facts.
  - id: facts
    writes: notes
    instructions: >
      Recall facts on {topic},
      and keep them short.
    output_schema:
      properties: {score: {type: number}, tags: {type: array, items: {type: string}}}
  - {id: sort, kind: router, depends_on: [facts], cases: [{when: "nodes.facts.score > 3", to: long}], default: short}
  - id: long   # the rare one
    depends_on:
    - sort
    - facts
    writes: text
    instructions: |
      Write a page on {facts.tags[0]}.

      Use {notes}.
  - id: short
    depends_on: [sort]
    when: inputs.deep
    writes: text
    on_error: rescue
    instructions: 'Write a line; it''s about {topic}.'
  - id: rescue
    depends_on: [short]
    instructions: "Explain é {short__error}"
  - id: each
    kind: map
    depends_on: [long, short, rescue]
    over: inputs.regions
    as: region
    body:
      - id: adapt
        instructions: Adapt {text} for {region}.
      - id: check
        depends_on: [adapt]
        instructions: Check {adapt}
          once more.
outputs: [each]  # the end
"#;

pub const ANCHORED: &str = "name: poems
nodes:
  - &poet
    id: draft
    policy: &policy {retries: 2}
    instructions: &prompt Write a poem.  # shared
  - <<: *poet
    id: polish
    depends_on: &after [draft]
  - id: title
    depends_on: *after
    policy: *policy
    instructions: *prompt
outputs: [polish, title]
";

pub const BLOCKS: &str = r#"inputs:
  rows: {type: array}
  limit: {type: integer, default: 3}
nodes:
  - {id: start, type: task, kind: set, value: {count: 0, names: [a]}, out: totals}
  # Each row in turn.
  - id: loop
    type: for_each
    items: ${inputs.rows}
    item_var: row
    out: answers
    body:
      - id: ask
        type: llm
        model: small
        prompt: "Judge ${row} against ${totals.count}"
        out: answer
      - id: decide
        type: if
        condition: ${index} < ${inputs.limit}
        out: verdict
        then:
          - {id: keep, type: task, kind: set, value: "${answer}", out: verdict}
        else:
          - id: drop
            type: task
            kind: set
            value: none
            out: verdict
output: ${answers}
"#;

/// Each of our own in several layouts, and a share of the conformance cases.
pub fn starting_points() -> Vec<(String, Options)> {
    let mut all = Vec::new();
    for text in [GRAPH, ANCHORED, BLOCKS] {
        let value = crate::open(text).workflow();
        let layouts = [text.to_owned(), text.replace('\n', "\r\n"), value.to_string(), format!("{value:#}")];
        all.extend(layouts.iter().cycle().take(32).map(|text| (text.clone(), crate::support::neurosurfer_options())));
    }
    all.extend(cases_for("validate").iter().step_by(5).map(|case| (case.text(), case.options())));
    all
}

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
