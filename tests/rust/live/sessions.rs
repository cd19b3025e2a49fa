//! Workflows in every layout, for editing sessions to start from.

use flowvet::{Format, Options};

use crate::support::cases::cases_for;

const CASES_OF_A_FORMAT: usize = 60;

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

/// Each of our own in several layouts, and a share of the conformance cases of every format.
pub fn starting_points() -> Vec<(String, Options)> {
    let mut all = Vec::new();
    for text in [GRAPH, ANCHORED, BLOCKS] {
        let value = super::open(text).workflow();
        let layouts = [text.to_owned(), text.replace('\n', "\r\n"), value.to_string(), format!("{value:#}")];
        all.extend(layouts.iter().cycle().take(32).map(|text| (text.clone(), crate::support::neurosurfer_options())));
    }
    let cases: Vec<_> = cases_for("validate").iter().map(|case| (case.text(), case.options())).collect();
    let formats: Vec<_> = cases.iter().map(|(text, options)| flowvet::load(text, options).format).collect();
    for format in Format::ALL {
        let own: Vec<_> = cases.iter().zip(&formats).filter(|(_, found)| **found == Some(format)).collect();
        assert!(own.len() >= CASES_OF_A_FORMAT / 2, "too few cases are in the format {}", format.name());
        all.extend(own.iter().step_by(own.len().div_ceil(CASES_OF_A_FORMAT)).map(|(case, _)| (*case).clone()));
    }
    all
}
