//! What an editor asks.

use flowvet::{Cursor, Symbol};

use super::open;
use super::sessions::{BLOCKS, GRAPH};

fn offered(text: &str, step: &str, field: &str, typed: &str) -> Vec<String> {
    let cursor =
        Cursor { step: Some(step.into()), field: field.to_owned(), offset: None, text: Some(typed.to_owned()) };
    let describe = |one: flowvet::Completion| {
        format!(
            "{}{}{}",
            one.label,
            one.r#type.map_or(String::new(), |shown| format!(":{shown}")),
            if one.maybe_unset { "?" } else { "" }
        )
    };
    open(text).completions(&cursor).unwrap().into_iter().map(describe).collect()
}

#[test]
fn completions_are_exactly_what_is_in_scope() {
    let inputs = ["deep:boolean", "regions:array", "topic:string"];
    let in_body = ["adapt:string", "notes:object", "short__error:string?", "text", "index:integer", "region"];
    assert_eq!(offered(GRAPH, "check", "instructions", "Check {re"), [&inputs[..], &in_body].concat());
    assert_eq!(offered(GRAPH, "long", "instructions", "{facts."), ["score:number", "tags:array"]);
    assert_eq!(offered(GRAPH, "short", "when", "len(nodes."), ["facts:object", "sort:string"]);
    assert_eq!(offered(GRAPH, "each", "over", "inputs."), ["regions:array"]);
    assert_eq!(offered(BLOCKS, "keep", "value", "${totals.c"), ["count:integer", "names:array"]);
}

#[test]
fn plain_words_and_literal_braces_have_no_completions() {
    for (field, typed) in
        [("instructions", "Check the"), ("instructions", "Write {{to"), ("when", "inputs.topic == 'no"), ("name", "{")]
    {
        assert_eq!(offered(GRAPH, "short", field, typed), [""; 0], "{typed}");
    }
}

#[test]
fn tools_kinds_and_targets_are_completed() {
    assert!(offered(GRAPH, "short", "tools/0", "").contains(&"web_search".to_owned()));
    assert_eq!(offered(BLOCKS, "ask", "type", ""), ["task", "tool", "llm", "if", "for_each"]);
    assert_eq!(offered(GRAPH, "sort", "default", ""), ["long", "short"]);
}

#[test]
fn a_refused_connection_has_its_reason() {
    let live = open(&GRAPH.replace("outputs: [each]", "  - {id: end, kind: output, depends_on: [each]}\n#"));
    for (from, to, reason) in [
        (
            "rescue",
            "facts",
            "cycle, since step \"rescue\" already waits for step \"facts\", through \"sort\" and \"short\"",
        ),
        ("long", "long", "itself"),
        ("sort", "long", "already waits"),
        ("end", "long", "ends the run"),
        ("facts", "adapt", "body of step \"each\""),
    ] {
        let verdict = live.can_connect(&from.into(), &to.into()).unwrap();
        assert!(!verdict.ok && verdict.reason.as_ref().unwrap().contains(reason), "{verdict:?}");
    }
    assert_eq!(live.connect_targets(&"long".into()).unwrap(), [["short"], ["rescue"], ["end"]]);
}

#[test]
fn a_variable_has_its_writers_and_readers() {
    let usages = open(GRAPH).usages(&Symbol::Variable { variable: "text".to_owned(), of: None }).unwrap();
    assert_eq!(
        usages.definitions.iter().map(|one| one.path.as_str()).collect::<Vec<_>>(),
        ["/nodes/2/writes", "/nodes/3/writes"]
    );
    let [read] = usages.reads.as_slice() else { panic!("{usages:?}") };
    assert_eq!(read.step_path, ["each", "adapt"]);
    assert_eq!(crate::support::text::located_text(GRAPH, read.location.as_ref().unwrap()), Some("text"));
}

#[test]
fn every_kind_has_a_form_and_a_blank_step_that_loads_as_that_kind() {
    for (format, text) in [(flowvet::Format::Graph, GRAPH), (flowvet::Format::Blocks, BLOCKS)] {
        for kind in flowvet::kinds(format) {
            let (mut live, mut step) = (open(text), kind.blank.clone());
            step["id"] = "new".into();
            let changes = live.edit(&flowvet::Edit::AddStep { step, place: Default::default() }).unwrap();
            assert_eq!(live.outline().steps.last().unwrap().kind, kind.name);
            let missing = changes
                .added
                .iter()
                .filter(|issue| issue.rule == "missing-field")
                .filter_map(|issue| issue.subject.as_deref());
            for key in missing.filter(|&key| key != "body") {
                assert!(
                    kind.fields.iter().any(|field| field.key == key && field.required),
                    "{} lacks {key}",
                    kind.name
                );
            }
        }
    }
}

#[test]
fn an_issue_says_which_words_of_its_text_are_at_fault() {
    let live = open(&GRAPH.replace("Explain é {short__error}", "😀 {one} é {two}"));
    let ranges: Vec<_> = live.report().errors().map(|issue| issue.range).collect();
    assert_eq!(ranges, [Some((4, 7)), Some((12, 15))]);
}
