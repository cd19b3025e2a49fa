//! Edits and questions on a canvas.

use flowvet::{Cursor, Edit, Environment, LiveWorkflow, Options, Place, Plan, Symbol, Validated};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const KINDS: &str = "
kinds:
  form: {role: start, inputs: fields}
  llm: {prompts: prompt, reads: source, writes: out, secrets: key, output: {properties: {text: {type: string}}}}
  count: {handles: {in: {n: {type: number}}}}
  say: {handles: {out: {words: {type: text}}}}
  branch: {role: router, handles: {out: {a: {}, b: {}, again: {back: true}}}}
  each: {role: container, locals: {item: true}}
  reply: {role: end, templates: text}
  note: {role: note}
namespaces: {secrets: env}
";

fn options(more: &str) -> Options {
    let mut options = Options::default();
    options.environment =
        Environment::parse(&format!("canvas:{}", format!("{KINDS}{more}").replace('\n', "\n  "))).unwrap();
    options
}

fn flow() -> Value {
    json!({
        "nodes": [
            { "id": "form", "type": "form", "data": { "label": "My form", "fields": ["topic"] } },
            { "id": "draft", "type": "llm", "data": { "label": "First draft", "prompt": "On {{ form.topic }}", "key": "{{env.KEY}}" } },
            { "id": "check", "type": "branch", "data": {} },
            { "id": "all", "type": "each", "data": {} },
            { "id": "inner", "type": "llm", "parentId": "all", "data": { "prompt": "{{item}}", "source": ["draft", "text"] } },
            { "id": "say", "type": "say", "data": {} },
            { "id": "count", "type": "count", "data": {} },
            { "id": "reply", "type": "reply", "data": { "text": "{{draft.text}}" } },
            { "id": "memo", "type": "note", "data": {} },
        ],
        "edges": [
            { "source": "form", "target": "draft" },
            { "source": "draft", "target": "check" },
            { "source": "check", "sourceHandle": "a", "target": "all" },
            { "source": "check", "sourceHandle": "b", "target": "say" },
            { "source": "all", "target": "count" },
            { "source": "say", "target": "reply" },
        ],
    })
}

fn live() -> LiveWorkflow {
    let live = LiveWorkflow::new(format!("{:#}", flow()), options(""));
    assert_eq!(live.report().issues, []);
    live
}

fn rename(live: &mut LiveWorkflow, symbol: Symbol, to: &str) {
    live.edit(&Edit::Rename { symbol, to: to.into() }).unwrap();
    assert_eq!(live.report().issues, []);
}

#[test]
fn an_edge_is_refused_with_its_reason() {
    let live = live();
    let reason =
        |from: &str, to: &str, handle| live.can_connect_handles(&from.into(), &to.into(), handle, None).unwrap().reason;
    let refused = [
        ("check", "draft", "each other"),
        ("say", "count", "takes \"number\""),
        ("reply", "count", "ends the run"),
        ("draft", "form", "starts the run"),
        ("form", "draft", "already"),
        ("say", "say", "itself"),
    ];
    for (from, to, why) in refused {
        assert!(
            reason(from, to, None).is_some_and(|reason| reason.contains(why)),
            "{from} {to}: {:?}",
            reason(from, to, None)
        );
    }
    assert_eq!(
        [reason("check", "draft", Some("again")), reason("count", "reply", None), reason("all", "inner", None)],
        [None, None, None]
    );
}

#[test]
fn a_rename_reaches_edges_parents_placeholders_and_stored_paths() {
    let mut live = live();
    let mut expected = flow().to_string();
    for (old, new) in [("draft", "one"), ("all", "every"), ("form", "ask")] {
        rename(&mut live, Symbol::Step { step: old.into() }, new);
        for place in ["\"id\":\"#", "\"source\":\"#", "\"target\":\"#", "\"parentId\":\"#", "{{#", "{{ #", "[\"#"] {
            expected = expected.replace(&place.replace('#', old), &place.replace('#', new));
        }
    }
    rename(&mut live, Symbol::Input { input: "topic".into() }, "theme");
    assert_eq!(live.workflow().to_string(), expected.replace("topic", "theme"));
    assert!(live.edit(&Edit::Rename { symbol: Symbol::Step { step: "say".into() }, to: "memo".into() }).is_err());
}

#[test]
fn where_nodes_are_named_by_label_a_rename_changes_the_label() {
    let text = flow()
        .to_string()
        .replace("{{draft", "{{First draft")
        .replace("{{ form", "{{ My form")
        .replace("[\"draft", "[\"First draft");
    let mut live = LiveWorkflow::new(text.as_str(), options("names: label"));
    rename(&mut live, Symbol::Step { step: "draft".into() }, "Draft v1.2");
    assert_eq!(live.text(), text.replace("First draft", "Draft v1.2"));
}

#[test]
fn completions_offer_what_is_in_scope() {
    let mut live = live();
    let mut offered = |step: &str, field: &str, text: &str| -> Vec<String> {
        let cursor = Cursor { step: Some(step.into()), field: field.into(), offset: None, text: Some(text.into()) };
        live.completions(&cursor).unwrap().into_iter().map(|one| one.label).collect()
    };
    assert_eq!(offered("inner", "data/prompt", "Use {{ d"), ["topic", "check", "draft", "form", "item", "env"]);
    assert_eq!(offered("reply", "data/text", "{{draft."), ["text"]);
    assert_eq!(offered("reply", "data/text", "{{form.t"), ["topic"]);
    assert_eq!(offered("reply", "data/text", "{{draft.text}} and"), [""; 0]);
}

#[test]
fn nodes_are_added_moved_connected_and_removed() {
    let mut live = live();
    let edits = [
        Edit::AddStep { step: json!({ "id": "new", "type": "llm", "data": {} }), place: Place::default() },
        Edit::MoveStep { step: "new".into(), place: Place { parent: Some("all".into()), ..Place::default() } },
        Edit::Connect { from: "inner".into(), to: "new".into() },
        Edit::SetField {
            step: None,
            field: "nodes/9/data".into(),
            value: Some(json!({ "prompt": "{{inner.text}} {{item}}" })),
        },
    ];
    live.edit(&Edit::Batch { edits: edits.to_vec() }).unwrap();
    assert_eq!(live.report().issues, []);
    let changes = live.edit(&Edit::Disconnect { from: "say".into(), to: "reply".into() }).unwrap();
    assert_eq!(changes.added.iter().map(|issue| issue.rule.as_str()).collect::<Vec<_>>(), ["unreachable-step"]);
    live.edit(&Edit::RemoveStep { step: "all".into() }).unwrap();
    let left = live.workflow();
    assert_eq!([&left["nodes"], &left["edges"]].map(|list| list.as_array().unwrap().len()), [7, 3]);
}

#[test]
fn it_has_requirements_and_a_plan() {
    assert_eq!(live().requirements()[0].sources, ["node:draft"]);
    let Plan::Canvas(plan) = flowvet::compile(&Validated::new(&flow().to_string(), &options("")).unwrap()) else {
        panic!()
    };
    assert_eq!(
        plan.top.layers,
        [vec!["form"], vec!["draft"], vec!["check"], vec!["all", "say"], vec!["count", "reply"]]
    );
    assert_eq!(plan.top.steps[1].kind, "llm");
}

fn any_canvas() -> impl Strategy<Value = Value> {
    let id = || prop::sample::select(vec!["a", "b", "c", "d", "e", "é.f", ""]);
    let kind =
        prop::sample::select(vec!["form", "llm", "llm", "branch", "each", "reply", "note", "say", "count", "other"]);
    let piece = prop::sample::select(vec![
        "{{", "}}", "{{", "}}", "a", "b", "é.f", ".", "text", "[", "]", "'", " ", "|", "env", "item", "0",
    ]);
    let node = (id(), kind, prop::option::weighted(0.3, id()), prop::collection::vec(piece, 0..9)).prop_map(|(id, kind, parent, pieces)| {
        let data = json!({ "prompt": pieces.concat(), "text": pieces.concat(), "source": pieces, "out": parent, "fields": ["text"] });
        json!({ "id": id, "type": kind, "parentId": parent, "data": data })
    });
    let handle = prop::sample::select(vec![None, Some("a"), Some("b"), Some("again")]);
    let edge = (id(), id(), handle)
        .prop_map(|(source, target, handle)| json!({ "source": source, "target": target, "sourceHandle": handle }));
    (prop::collection::vec(node, 1..7), prop::collection::vec(edge, 0..8))
        .prop_map(|(nodes, edges)| json!({ "nodes": nodes, "edges": edges }))
}

proptest! {
    #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_canvas_takes_edits_and_reports_as_a_fresh_check_does(flow in any_canvas()) {
        let mut live = LiveWorkflow::new(flow.to_string(), options(""));
        let edits = [
            Edit::SetField { step: None, field: "nodes/0/data".into(), value: Some(json!({ "prompt": "{{b.text}}" })) },
            Edit::Connect { from: "a".into(), to: "b".into() },
            Edit::Rename { symbol: Symbol::Step { step: "b".into() }, to: "z".into() },
            Edit::RemoveStep { step: "c".into() },
        ];
        let _ = live.can_connect(&"a".into(), &"b".into());
        for edit in edits {
            let _ = live.edit(&edit);
            prop_assert_eq!(live.report(), &flowvet::validate(live.text(), &options("")));
        }
    }
}

#[test]
fn a_note_can_be_changed_and_removed_but_takes_no_edge() {
    let mut live = live();
    assert!(!live.can_connect(&"draft".into(), &"memo".into()).unwrap().ok);
    live.edit(&Edit::SetField { step: Some("memo".into()), field: "data/text".into(), value: Some("Hi".into()) })
        .unwrap();
    assert_eq!(live.workflow()["nodes"][8]["data"]["text"], "Hi");
    live.edit(&Edit::RemoveStep { step: "memo".into() }).unwrap();
    assert!(!live.text().contains("memo"));
}

#[test]
fn a_rename_reaches_a_described_way_back_and_a_loop_name_read_as_a_field() {
    let mut flow = flow();
    flow["nodes"][6]["flowvet"] = json!({ "backTo": "all" });
    flow["nodes"][4]["data"]["prompt"] = "{{all.item}}".into();
    let mut live = LiveWorkflow::new(flow.to_string(), options(""));
    rename(&mut live, Symbol::Step { step: "all".into() }, "every");
    assert_eq!(live.text(), flow.to_string().replace("all", "every"));
}

#[test]
fn a_start_with_no_edge_is_reported_by_its_label() {
    let mut flow = flow();
    flow["nodes"][8] = json!({ "id": "7f", "type": "form", "data": { "label": "Webhook" } });
    let report = flowvet::validate(&flow.to_string(), &options(""));
    let messages: Vec<_> = report.issues.iter().map(|issue| issue.message.as_str()).collect();
    assert_eq!(messages, ["Step \"Webhook\" (7f) is connected to nothing."]);
}
