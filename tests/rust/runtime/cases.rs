//! What follows validation: plans, and the conformance cases that coerce, evaluate and run.

use crate::support::assert_no_faults;
use crate::support::cases::{Case, cases_for};
use flowvet::runtime::{Context, Program, Request, RunError, coerce_inputs, evaluate, evaluate_condition};
use flowvet::{Environment, Options, Validated, compile};
use serde_json::{Map, Value, json};

#[test]
fn inputs_are_coerced_as_expected() {
    check_values("coerceInputs", |case| {
        coerce_inputs(&case.text(), &case.given["inputs"], &case.options()).map(Value::Object)
    });
}

#[test]
fn a_long_integer_among_a_graphs_inputs_keeps_its_digits() {
    let workflow = "{name: w, inputs: {chat: int}, nodes: [{id: a, goal: 'Greet {chat}'}], outputs: [a]}";
    for given in [json!("9007199254740993"), json!(9_007_199_254_740_993_u64)] {
        let inputs = coerce_inputs(workflow, &json!({ "chat": given }), &Options::default()).unwrap();
        assert_eq!(inputs["chat"].to_string(), "9007199254740993");
    }
}

#[test]
fn templates_have_the_expected_values() {
    check_values("evaluate", |case| evaluate(&case.given["template"], &Context::from_value(&case.given["context"])?));
}

#[test]
fn conditions_have_the_expected_truth() {
    check_values("evaluateCondition", |case| {
        let context = Context::from_value(&case.given["context"])?;
        evaluate_condition(case.given["template"].as_str().unwrap(), &context).map(Value::Bool)
    });
}

#[test]
fn runs_make_the_expected_calls_and_end_as_expected() {
    let mut faults = Vec::new();
    for case in cases_for("run") {
        let program = Program::new(&Validated::new(&case.text(), &case.options()).expect(&case.name)).unwrap();
        let mut calls = Vec::new();
        let outcome = program.run(&case.given["inputs"], &case.given["runConfig"], |request| {
            Ok::<_, RunError>(canned_reply(case, request, &mut calls))
        });
        let expect = &case.expect;
        let ends_well = match &outcome {
            Ok(finished) => {
                expect.error.is_none()
                    && has_fields(&json!(finished.state), &expect.state)
                    && expect.output.as_ref().is_none_or(|output| same(output, &finished.output))
            }
            Err(error) => expect.error.as_deref() == Some(class_of(error)),
        };
        if !ends_well {
            faults.push(format!("{}: {outcome:?}", case.name));
        }
        if calls.len() != expect.calls.len() || !calls.iter().zip(&expect.calls).all(|(a, b)| has_fields(a, b)) {
            faults.push(format!("{}: the calls are {}", case.name, json!(calls)));
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn an_error_of_the_host_ends_the_run_and_passes_through() {
    let workflow = "nodes: [{id: a, type: tool, tool: first, out: x}, {id: b, type: tool, tool: second}]";
    let program = Program::new(&Validated::new(workflow, &Options::default()).unwrap()).unwrap();
    let mut calls = 0;
    let outcome = program.run(&json!({}), &json!({}), |_| {
        calls += 1;
        Err::<Value, Box<dyn std::error::Error>>(Box::new(std::fmt::Error))
    });
    assert!(outcome.unwrap_err().is::<std::fmt::Error>());
    assert_eq!(calls, 1);
}

#[test]
fn a_graph_step_is_in_the_layer_after_its_deepest_dependency() {
    let workflow = "
name: layers
inputs: {items: list}
nodes:
  - {id: join, goal: Join, depends_on: [start, each]}
  - {id: start, goal: Start}
  - {id: aside, goal: Wait, depends_on: [start]}
  - id: each
    kind: map
    over: inputs.items
    depends_on: [start]
    body: [{id: check, goal: Check, depends_on: [draft]}, {id: draft, goal: 'Draft {item}'}]
outputs: [join, aside]
";
    let plan = plan(workflow, "{}");
    assert_eq!(plan["format"], "graph");
    assert_eq!(plan["layers"], json!([["start"], ["aside", "each"], ["join"]]));
    assert_eq!(plan["outputs"], json!(["join", "aside"]));
    let each = plan["steps"].as_array().unwrap().iter().find(|step| step["id"] == "each").unwrap();
    assert_eq!(each["body"]["layers"], json!([["draft"], ["check"]]));
    assert_eq!(each["fields"], json!({ "over": "inputs.items" }));
}

#[test]
fn a_plan_of_blocks_has_defaults_filled_in_and_schemas_looked_up() {
    let workflow = r#"
inputs: {query: {type: string, required: "no", default: rain}}
nodes:
  - {id: find, type: tool, tool: search, in_: {q: "${inputs.query}"}, out: hits}
  - id: each
    type: for_each
    items: ${hits}
    out: ratings
    body:
      - id: pick
        type: if
        condition: ${index} > 2
        out: rating
        then: [{id: skip, type: task, kind: set, value: {}, out: rating}]
        else_:
          - {id: rate, type: llm, model: m, prompt: "${item}", max_tokens: "50", out: rating, output: {schema: {id: r}}}
output: ${ratings}
"#;
    let environment = "{tools: [{name: search, outputSchema: {type: array}}], schemas: {r: {type: object}}}";
    let plan = plan(workflow, environment);
    for (pointer, expected) in [
        ("/format", json!("blocks")),
        ("/inputs", json!([{ "name": "query", "type": "string", "required": false, "default": "rain" }])),
        ("/output", json!("${ratings}")),
        ("/steps/0/arguments", json!({ "q": "${inputs.query}" })),
        ("/steps/0/schema", json!({ "type": "array" })),
        ("/steps/1/itemVar", json!("item")),
        ("/steps/1/collect", json!("rating")),
        ("/steps/1/body/0/out", json!(null)),
        ("/steps/1/body/0/then/0/id", json!("skip")),
        ("/steps/1/body/0/else/0/schema", json!({ "type": "object" })),
        ("/steps/1/body/0/else/0/maxTokens", json!(50)),
    ] {
        assert!(plan.pointer(pointer).is_some_and(|found| same(found, &expected)), "{pointer} in {plan:#}");
    }
}

#[test]
fn every_accepted_graph_has_each_step_in_one_layer_after_its_dependencies() {
    let accepted = cases_for("validate").into_iter().flat_map(|case| Validated::new(&case.text(), &case.options()));
    let graphs: Vec<_> = accepted.map(|it| json!(compile(&it))).filter(|plan| plan["format"] == "graph").collect();
    assert!(graphs.len() > 50);
    graphs.iter().for_each(assert_layered);
}

fn assert_layered(scope: &Value) {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let (layers, steps): (Vec<_>, _) = (list(&scope["layers"]).iter().map(list).collect(), list(&scope["steps"]));
    let layer_of = |id: &Value| layers.iter().position(|layer| layer.contains(id)).unwrap();
    assert_eq!(layers.concat().len(), steps.len(), "{scope}");
    for step in &steps {
        let earliest = list(&step["dependsOn"]).iter().map(|id| layer_of(id) + 1).max().unwrap_or(0);
        assert_eq!(layer_of(&step["id"]), earliest, "{scope}");
        if !step["body"].is_null() {
            assert_layered(&step["body"]);
        }
    }
}

fn plan(workflow: &str, environment: &str) -> Value {
    let mut options = Options::default();
    options.environment = Environment::parse(environment).unwrap();
    json!(compile(&Validated::new(workflow, &options).unwrap_or_else(|refusal| panic!("{refusal}"))))
}

#[track_caller]
fn check_values(call: &str, outcome_of: impl Fn(&Case) -> Result<Value, RunError>) {
    let fault = |case: &Case| match outcome_of(case) {
        Ok(value) if case.expect.error.is_none() && same(&value, &case.expect.value) => None,
        Err(error) if case.expect.error.as_deref() == Some(class_of(&error)) => None,
        outcome => Some(format!("{}: {outcome:?}", case.name)),
    };
    assert_no_faults(&cases_for(call).into_iter().filter_map(fault).collect::<Vec<_>>());
}

/// The cases name errors by their JavaScript classes.
fn class_of(error: &RunError) -> &'static str {
    match error {
        RunError::Inputs(_) => "WorkflowCompilerError",
        RunError::Execution(_) => "ExecutionError",
        RunError::Evaluation(_) => "EvaluationError",
        _ => "none that a case expects",
    }
}

fn canned_reply(case: &Case, request: &Request, calls: &mut Vec<Value>) -> Value {
    let call = json!(request);
    let (key, replies) = if matches!(request, Request::Tool { .. }) { ("tool", "tools") } else { ("model", "models") };
    let earlier = calls.iter().filter(|other| other[key] == call[key]).count();
    let canned = &case.given[replies][call[key].as_str().unwrap()];
    calls.push(call);
    canned.as_array().map_or(canned, |in_order| &in_order[earlier]).clone()
}

fn has_fields(object: &Value, fields: &Map<String, Value>) -> bool {
    fields.iter().all(|(key, wanted)| object.get(key).is_some_and(|found| same(found, wanted)))
}

/// Equality as JSON means it, where `2.0` is `2`.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(fields), Value::Object(others)) => fields.len() == others.len() && has_fields(a, others),
        _ => a == b,
    }
}
