//! The static checks against the run: what they accept does not crash, and what they refuse would not have run.

use std::cell::Cell;

use crate::support::schemas::{schemas, values};
use crate::support::workflows::{Choices, Generated, generate};
use flowvet::runtime::{Object, Program, Request, RunError, Validator};
use flowvet::{Environment, Options, Validated, summarize, validate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestError, TestRunner};
use serde_json::{Value, json};

const CASES: u32 = 1000;
const EMPTY_LIST: &str = "outside a list of 0";

#[test]
fn a_workflow_without_issues_finds_every_name_and_field() {
    let [clean, flagged, warned_and_crashed] = <[Cell<u32>; 3]>::default();
    for_all((vec(any::<u8>(), 0..300), vec(any::<u8>(), 200)), |(choices, answers)| {
        let generated = generate(&choices);
        let mut options = Options::default();
        options.environment = Environment::parse(&generated.environment.to_string()).unwrap();
        let gate = Validated::new(&generated.workflow.to_string(), &options);
        let report = gate.as_ref().map_or_else(|refusal| &refusal.report, Validated::report);
        let shown = || format!("{}\n{}", generated.workflow, generated.environment);
        prop_assert!(generated.has_slip || report.issues.is_empty(), "{}\n{}", summarize(report), shown());
        count(if report.issues.is_empty() { &clean } else { &flagged });
        let Ok(validated) = &gate else { return Ok(()) };
        match crash(&Program::new(validated).unwrap(), &generated, &answers) {
            Some(error) if report.issues.is_empty() => prop_assert!(false, "{error}\n{}", shown()),
            Some(_) => count(&warned_and_crashed),
            None => {}
        }
        Ok(())
    });
    assert!(clean.get() > CASES / 4 && flagged.get() > CASES / 4, "{clean:?} are clean, {flagged:?} are not");
    assert!(warned_and_crashed.get() > 0, "these runs would not notice an unset name");
}

#[test]
fn what_the_full_validator_accepts_is_not_refused_before_the_run() {
    let [usable, fitting] = <[Cell<u32>; 2]>::default();
    for_all((schemas(), vec(values(), 8)), |(schema, mut values)| {
        let Ok(validator) = Validator::new(&schema, &Object::new()) else { return Ok(()) };
        count(&usable);
        values.retain(|value| !value.is_null() && validator.validate(value).ok);
        fitting.set(fitting.get() + values.len() as u32);
        let contract = json!({ "schema": { "schema": schema } });
        let task = |(index, value): (usize, &Value)| {
            let name = format!("v{index}");
            json!({ "id": name, "type": "task", "kind": "set", "value": value, "out": name, "output": contract })
        };
        // This block has the schema checked even when no value fits it.
        let tool = json!({ "id": "t", "type": "tool", "tool": "t", "out": "t", "expect_output": contract });
        let nodes: Vec<_> = values.iter().enumerate().map(task).chain([tool]).collect();
        let report = validate(&json!({ "nodes": nodes }).to_string(), &Options::default());
        prop_assert!(report.ok, "{}\n{schema}\n{}", summarize(&report), json!(values));
        Ok(())
    });
    assert!(usable.get() > CASES / 2 && fitting.get() > CASES, "{usable:?} schemas are usable, {fitting:?} values fit");
}

/// The first failure in a few runs whose tools and models honour their schemas.
fn crash(program: &Program, generated: &Generated, answers: &[u8]) -> Option<RunError> {
    let environment = &generated.environment;
    (0..4).find_map(|round: usize| {
        let (mut choices, least_items) = (Choices(answers[round * 20..].iter()), round / 2);
        let config = choices.instance(&environment["config"], least_items);
        let outcome = program.run(&json!({ "n": round % 2 }), &config, |request| {
            let schema = match request {
                Request::Tool { tool, .. } => {
                    let tools = environment["tools"].as_array().unwrap();
                    &tools.iter().find(|listed| listed["name"] == **tool).unwrap()["outputSchema"]
                }
                Request::Model { schema: Some(schema), .. } => schema,
                _ => &Value::Null,
            };
            Ok::<_, RunError>(choices.instance(schema, least_items))
        });
        // The length of a list is not known before the run.
        outcome.err().filter(|error| least_items > 0 || !error.to_string().contains(EMPTY_LIST))
    })
}

#[track_caller]
fn for_all<S: Strategy>(strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    // The reason shows the case more readably than its raw choices do.
    if let Err(TestError::Fail(reason, _) | TestError::Abort(reason)) = TestRunner::new(config).run(&strategy, test) {
        panic!("{reason}");
    }
}

fn count(counter: &Cell<u32>) {
    counter.set(counter.get() + 1);
}
