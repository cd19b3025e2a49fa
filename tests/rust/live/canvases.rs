//! Edits and questions on a canvas.

use crate::support::edits::{Dice, random_edit};
use flowvet::{Cursor, Edit, Environment, Handles, LiveWorkflow, Options, Place, Plan, StepRef, Symbol, Validated};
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
  agent: {prompts: prompt, join: handles, handles: {in: {b: {}, a: {attach: true, max: 1}}, out: {a: {}, b: {failure: true}}}}
  loop: {over: text, locals: {item: true}, handles: {in: {a: {}, again: {back: true}}, out: {a: {body: true}, b: {}}}}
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
    let reason = |from: &str, to: &str, handle: Option<&str>| {
        let handles = Handles { source_handle: handle.map(str::to_owned), ..Handles::default() };
        live.can_connect_with(&from.into(), &to.into(), &handles).unwrap().reason
    };
    let refused = [
        ("check", "draft", "make a cycle"),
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

fn handle() -> impl Strategy<Value = Option<&'static str>> {
    prop::sample::select(vec![None, None, Some("a"), Some("b"), Some("again")])
}

fn setting() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["", "cycles: allow", "expressions: javascript", "expressions: jinja", "foldNames: true"])
}

fn any_canvas() -> impl Strategy<Value = Value> {
    let id = || prop::sample::select(vec!["a", "b", "c", "d", "e", "é.f", ""]);
    let kind = prop::sample::select(vec![
        "form", "llm", "llm", "branch", "each", "reply", "note", "say", "count", "other", "agent", "loop",
    ]);
    let piece = prop::sample::select(vec![
        "{{", "}}", "{{", "}}", "a", "b", "é.f", ".", "text", "[", "]", "'", " ", "|", "env", "item", "0",
    ]);
    let node = (id(), kind, prop::option::weighted(0.3, id()), prop::collection::vec(piece, 0..9)).prop_map(|(id, kind, parent, pieces)| {
        let data = json!({ "prompt": pieces.concat(), "text": pieces.concat(), "source": pieces, "out": parent, "fields": ["text"] });
        json!({ "id": id, "type": kind, "parentId": parent, "data": data })
    });
    let edge = (id(), id(), handle(), handle()).prop_map(
        |(source, target, out, into)| json!({ "source": source, "target": target, "sourceHandle": out, "targetHandle": into }),
    );
    (prop::collection::vec(node, 1..7), prop::collection::vec(edge, 0..8))
        .prop_map(|(nodes, edges)| json!({ "nodes": nodes, "edges": edges }))
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_canvas_takes_edits_and_reports_as_a_fresh_check_does(flow in any_canvas(), more in setting(), seed: u64) {
        let mut live = LiveWorkflow::new(flow.to_string(), options(more));
        let mut dice = Dice(seed);
        for _ in 0..6 {
            let (before, edit) = (live.text().to_owned(), Edit::from_value(&random_edit(&live, &mut dice)).unwrap());
            if live.edit(&edit).is_err() {
                prop_assert_eq!(live.text(), before);
            }
            prop_assert_eq!(live.report(), &flowvet::validate(live.text(), &options(more)), "{:?}", edit);
        }
    }

    #[test]
    fn an_edge_that_is_allowed_is_drawn_and_taken_away_again(flow in any_canvas(), out in handle(), into in handle()) {
        let mut live = LiveWorkflow::new(flow.to_string(), options(""));
        let (from, to, before) = (StepRef::from("a"), StepRef::from("b"), live.report().clone());
        let [source_handle, target_handle] = [out, into].map(|handle| Some(handle.unwrap_or("other").to_owned()));
        let handles = Handles { source_handle: source_handle.clone(), target_handle: target_handle.clone(), replacing: None };
        if live.can_connect_with(&from, &to, &handles).is_ok_and(|verdict| verdict.ok) {
            let edge = json!({ "from": "a", "to": "b", "sourceHandle": source_handle, "targetHandle": target_handle });
            let edges = edge_count(&live);
            prop_assert!(live.connect_targets_with(&from, &handles).unwrap().iter().any(|path| path.last().unwrap() == "b"));
            make(&mut live, "connectHandles", &edge);
            prop_assert_eq!(edge_count(&live), edges + 1);
            make(&mut live, "disconnectHandles", &edge);
            prop_assert_eq!((live.workflow(), &live.report().issues), (flow, &before.issues));
        }
    }
}

fn make(live: &mut LiveWorkflow, op: &str, fields: &Value) {
    let mut edit = fields.clone();
    edit["op"] = op.into();
    live.edit(&Edit::from_value(&edit).unwrap()).unwrap();
}

fn edge_count(live: &LiveWorkflow) -> usize {
    live.workflow()["edges"].as_array().unwrap().len()
}

#[test]
fn a_disconnect_with_a_handle_takes_that_edge_alone() {
    let mut live = live();
    make(&mut live, "connectHandles", &json!({ "from": "check", "to": "say", "sourceHandle": "a" }));
    make(&mut live, "disconnectHandles", &json!({ "from": "check", "to": "say", "sourceHandle": "b" }));
    let edges = live.workflow()["edges"].as_array().unwrap().clone();
    let left: Vec<_> = edges.iter().filter(|edge| edge["target"] == "say").map(|edge| &edge["sourceHandle"]).collect();
    assert_eq!(left, ["a"]);
}

#[test]
fn an_edge_that_is_being_moved_is_no_duplicate_of_itself() {
    let mut flow = flow();
    flow["edges"][0]["id"] = "first".into();
    let live = LiveWorkflow::new(flow.to_string(), options(""));
    let is_allowed = |moved: &str| {
        let handles = Handles { replacing: Some(moved.into()), ..Handles::default() };
        live.can_connect_with(&"form".into(), &"draft".into(), &handles).unwrap().ok
    };
    assert_eq!([is_allowed("first"), is_allowed("another")], [true, false]);
}

#[test]
fn targets_respect_handles_and_containers() {
    let targets = |from: &str, handle: Option<&str>| -> Vec<String> {
        let handles = Handles { source_handle: handle.map(str::to_owned), ..Handles::default() };
        live().connect_targets_with(&from.into(), &handles).unwrap().iter().map(|path| path.join("/")).collect()
    };
    assert_eq!(targets("say", None), ["all", "all/inner"]);
    assert_eq!(targets("count", None), ["say", "reply"]);
    assert_eq!(targets("check", Some("a")), ["all/inner", "say", "count", "reply"]);
    assert!(targets("check", Some("again")).contains(&"draft".to_owned()));
}

#[test]
fn a_rename_to_a_taken_label_is_refused() {
    for (more, to) in [("names: label", "My form"), ("names: label\nfoldNames: true", "myform")] {
        let mut live = LiveWorkflow::new(flow().to_string(), options(more));
        let refusal = live.edit(&Edit::Rename { symbol: Symbol::Step { step: "draft".into() }, to: to.into() });
        assert_eq!(refusal.unwrap_err().to_string(), format!("There is already a step \"{to}\"."));
    }
}

#[test]
fn a_rename_follows_names_inside_expressions() {
    for (language, text) in [
        ("javascript", "{{ [#.text, 'draft'].map(draft => draft.length) + `${#?.text} draft` /* draft */ }}"),
        (
            "jinja",
            "{% if #.text %}{{ #['text'] | default('draft') }}{% endif %}{% for draft in [1] %}{{ draft }}{% endfor %}",
        ),
    ] {
        let mut flow = flow();
        flow["nodes"][7]["data"]["text"] = text.replace('#', "draft").into();
        let mut live = LiveWorkflow::new(flow.to_string(), options(&format!("expressions: {language}")));
        rename(&mut live, Symbol::Step { step: "draft".into() }, "poem");
        assert_eq!(live.workflow()["nodes"][7]["data"]["text"], text.replace('#', "poem"));
    }
}

#[test]
fn data_is_held_to_its_bounds_and_other_keywords_are_named() {
    let judge = |schema: Value, value: Value| {
        let mut options = Options::default();
        let environment = json!({ "canvas": { "kinds": { "k": { "data": { "properties": { "x": schema } } } } } });
        options.environment = Environment::from_value(&environment).unwrap();
        let flow = json!({ "nodes": [{ "id": "a", "type": "k", "data": { "x": value } }], "edges": [] });
        let report = flowvet::validate(&flow.to_string(), &options);
        report.issues.into_iter().filter_map(|issue| issue.suggestion).chain(report.unchecked).collect::<String>()
    };
    for (schema, value, said) in [
        (json!({ "pattern": "^https://" }), json!("ftp://a"), "Give text that matches `^https://`."),
        (json!({ "pattern": "^https://" }), json!(""), ""),
        (json!({ "pattern": "^(?=a)" }), json!("b"), "pattern"),
        (json!({ "minLength": 2, "maxLength": 2 }), json!("é😀"), ""),
        (json!({ "maxLength": 1 }), json!("ab"), "Give text of at most 1 character."),
        (json!({ "minLength": 2 }), json!(""), "Give text of at least 2 characters."),
        (json!({ "minItems": 1 }), json!([]), "Give a list of at least 1 item."),
        (json!({ "type": "array", "maxItems": 2 }), json!([1, 2, 3]), "Give a list of at most 2 items."),
        (json!({ "anyOf": [{ "maxLength": 1 }, { "minLength": 3 }] }), json!("abc"), ""),
        (json!({ "multipleOf": 2, "title": "X" }), json!(3), "multipleOf"),
    ] {
        assert_eq!(judge(schema.clone(), value), said, "{schema}");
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

#[test]
fn a_step_inside_an_attached_container_is_judged_as_in_a_fresh_check() {
    let nodes = json!([
        { "id": "form", "type": "form", "data": { "fields": ["topic"] } },
        { "id": "agent", "type": "agent", "data": { "prompt": "{{topic}}" } },
        { "id": "each", "type": "each", "data": {} },
        { "id": "inner", "type": "llm", "parentId": "each", "data": { "prompt": "{{lost}}" } },
    ]);
    let edges = json!([{ "source": "form", "target": "agent", "targetHandle": "b" }]);
    let mut live = LiveWorkflow::new(json!({ "nodes": nodes, "edges": edges }).to_string(), options(""));
    for edit in [
        json!({ "op": "connect", "from": "each", "to": "agent", "targetHandle": "a" }),
        json!({ "op": "setField", "step": "inner", "field": "data/prompt", "value": "{{gone}}" }),
    ] {
        live.edit(&Edit::from_value(&edit).unwrap()).unwrap();
        assert_eq!(live.report(), &flowvet::validate(live.text(), &options("")), "{edit}");
    }
}
