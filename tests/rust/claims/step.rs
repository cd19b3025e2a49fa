//! The validation step, as a Rust caller uses it.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use flowvet::Thresholds;
use flowvet::claims::{
    AgentCall, CallbackError, Findings, MemoryStore, ResultStore, StepAnswer, StepOptions, StepRecord,
    run_validation_step,
};
use serde_json::{Value, json};

const FALLBACK: [&str; 2] = ["objective is required", "no series or datasets provided"];

/// A sound analysis, with these keys replaced.
fn analysis(changes: Value) -> Findings {
    let mut input = json!({
        "objective": "Understand my stress",
        "series": [{ "name": "stress", "values": [4.8, 5.9, 7.4] }],
        "explanation": { "narrative": "Stress rose." },
    });
    input.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    Findings::from_value(&input).unwrap()
}

/// One that both of the fallback's checks object to.
fn bare_analysis() -> Findings {
    analysis(json!({ "objective": null, "series": [] }))
}

fn run(input: &Findings, options: StepOptions) -> StepAnswer {
    run_validation_step(input, &options).unwrap()
}

fn answering(answer: Value) -> StepOptions<'static> {
    StepOptions::default().agent(move |_: &AgentCall| Ok(answer.clone()))
}

fn saved(store: &MemoryStore, task: &str) -> Value {
    store.get(task, StepRecord::WORKFLOW_RESULT).unwrap().output
}

#[test]
fn the_conformance_cases_pass() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../conformance/claims/step.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let answer = json!(run(&Findings::from_value(&case["input"]).unwrap(), StepOptions::default()));
        for (key, wanted) in case["expect"]["value"].as_object().unwrap() {
            assert_eq!(&answer[key], wanted, "{key} of {}", case["name"]);
        }
        for key in case["expect"]["absent"].as_array().into_iter().flatten() {
            assert_eq!(answer.get(key.as_str().unwrap()), None, "{}", case["name"]);
        }
    }
}

#[test]
fn a_usable_answer_takes_the_place_of_the_fallback() {
    let text = r#"{"valid": true, "issues": ["Vague: ```"], "score": 3}"#;
    let fenced = [format!("```json\n{text}\n```\n"), format!("```{text}```"), format!("~~~ JSON\r\n{text}\r\n~~~")];
    for answer in [text.parse().unwrap(), json!(text)].into_iter().chain(fenced.map(Value::from)) {
        let validation = run(&bare_analysis(), answering(answer.clone())).validation;
        assert_eq!(json!(validation), json!({ "valid": true, "issues": ["Vague: ```"] }), "{answer}");
    }
}

#[test]
fn nonsense_gives_a_note_and_the_fallback() {
    let answers = json!([
        null, true, [], "", "```", "Looks fine!", "{\"valid\": true", { "valid": true }, { "issues": [] },
        { "valid": "true", "issues": [] }, { "valid": true, "issues": "none" }, { "valid": true, "issues": [1] },
        "[".repeat(100_000),
    ]);
    for answer in answers.as_array().unwrap() {
        let validation = run(&bare_analysis(), answering(answer.clone())).validation;
        assert_eq!(validation.issues, [FALLBACK[0], FALLBACK[1], "agent gave an unusable answer"]);
        assert!(!validation.valid);
    }
}

#[test]
fn an_agent_that_fails_or_panics_leaves_a_sound_analysis_valid() {
    let failing = StepOptions::default().agent(|_: &AgentCall| Err("no quota".into()));
    let panicking = StepOptions::default().agent(|_: &AgentCall| panic!("no quota"));
    for options in [failing, panicking] {
        let validation = run(&analysis(json!({})), options).validation;
        assert_eq!(json!(validation), json!({ "valid": true, "issues": ["agent failed: no quota"] }));
    }
}

#[test]
fn an_agent_that_hangs_is_left_behind_and_told_so() {
    let (release, released) = mpsc::channel();
    let (tell, told) = mpsc::channel();
    let released = Mutex::new(released);
    let agent = move |call: &AgentCall| {
        let () = released.lock().unwrap().recv()?;
        tell.send(call.has_timed_out())?;
        Ok(Value::Null)
    };

    let answer = run(&analysis(json!({})), StepOptions::default().agent(agent).timeout(Duration::from_millis(1)));
    release.send(()).unwrap();

    assert_eq!(answer.validation.issues, ["agent timed out"]);
    assert_eq!(told.recv(), Ok(true));
}

#[test]
fn an_agent_can_object_but_cannot_overrule_a_contradiction() {
    let objecting = answering(json!({ "valid": false, "issues": [] })).timeout(Duration::MAX);
    assert!(!run(&analysis(json!({})), objecting).validation.valid);

    let input = analysis(json!({ "explanation": { "narrative": "Stress fell." }, "errors": ["late", { "code": 7 }] }));
    let validation = run(&input, answering(json!({ "valid": true, "issues": ["Terse."] }))).validation;
    assert!(!validation.valid);
    assert_eq!(validation.issues, ["error: late", "error: {\"code\":7}", "temporal-accuracy: Stress fell.", "Terse."]);
}

#[test]
fn the_payload_holds_the_claims_the_chosen_findings_and_the_rules() {
    let input = analysis(json!({
        "temporal": { "summary": "Up.", "period": { "length": 3, "unit": "day" } },
        "correlation": { "pairs": [], "insights": [" ", "Third."] },
        "explanation": { "narrative": "First.", "keyPoints": [7, "Second."] },
    }));
    let mut thresholds = Thresholds::default();
    thresholds.strong = 0.85;
    let echo = |call: &AgentCall| Ok(json!({ "valid": true, "issues": [call.payload().to_string()] }));

    let answer = run(&input, StepOptions::default().agent(echo).thresholds(thresholds));

    let payload: Value = answer.validation.issues[0].parse().unwrap();
    assert_eq!(payload["claims"], json!(["First.", "Second.", "Third."]));
    assert_eq!(payload["findings"], json!({ "temporal": { "summary": "Up." }, "correlation": { "pairs": [] } }));
    assert_eq!(payload["rules"].as_array().unwrap().len(), 4);
    assert!(payload["rules"][1].as_str().unwrap().contains("r > 0.85"));
    let paths: Vec<_> = answer.claims.iter().map(|claim| claim.path.as_str()).collect();
    assert_eq!(paths, ["explanation.narrative", "explanation.keyPoints[1]", "correlation.insights[1]"]);
}

#[test]
fn without_a_claim_the_agent_is_not_asked() {
    let input = analysis(json!({ "objective": 7, "explanation": { "summary": "Short." } }));
    let answer = run(&input, answering(json!({ "valid": true, "issues": ["Asked."] })));
    assert_eq!(answer.validation.issues, [FALLBACK[0]]);
    assert_eq!(answer.result, "Short.");
}

#[test]
fn a_summary_that_is_the_result_is_checked() {
    let input = analysis(json!({ "explanation": { "summary": "Stress fell." } }));
    let answer = run(&input, StepOptions::default());
    assert_eq!(json!(answer.validation), json!({ "valid": false, "issues": ["temporal-accuracy: Stress fell."] }));
    assert_eq!(answer.claims[0].path, "explanation.summary");
}

#[test]
fn a_skipped_step_calls_nobody() {
    let store = MemoryStore::default();
    let options = answering(Value::Null).formatter("own", Ok).profile("own").store(&store, "t");
    let answer = json!(run(&analysis(json!({ "stepPlan": [] })), options));
    assert_eq!(
        answer,
        json!({ "validation": { "valid": true, "issues": [] }, "result": "Stress rose.", "skipped": true })
    );
    assert_eq!(store.get("t", StepRecord::WORKFLOW_RESULT), None);
}

#[test]
fn a_formatter_of_ones_own_comes_first_even_if_it_fails() {
    let input = analysis(json!({ "outputProfile": "markdown" }));
    let echoed = run(&input, StepOptions::default().formatter("markdown", Ok).task_id("t"));
    let canonical = json!({
        "taskId": "t",
        "objective": "Understand my stress",
        "explanation": { "narrative": "Stress rose." },
        "validation": { "valid": true, "issues": [] },
        "result": "Stress rose.",
    });
    assert_eq!(echoed.formatted_output, Some(canonical));

    let failed = run(&input, StepOptions::default().formatter("markdown", |_| Err("no ink".into())));
    assert_eq!(failed, run(&analysis(json!({})), StepOptions::default()));
}

#[test]
fn markdown_keeps_its_shape_whatever_the_line_breaks() {
    let explanation = json!({ "narrative": "One.\n\nTwo.\n", "keyPoints": [" "], "recommendations": ["Rest\nmore."] });
    let input = analysis(json!({ "objective": "", "explanation": explanation }));
    let wanted = "# Analysis\n\nOne.\n\nTwo.\n\n## Recommendations\n\n- Rest more.\n\n## Validation issues\n\n\
                  - objective is required\n";
    assert_eq!(run(&input, StepOptions::default().profile("markdown")).formatted_output, Some(json!(wanted)));
}

#[test]
fn saving_again_replaces_the_record() {
    let store = MemoryStore::default();
    let options = || StepOptions::default().formatter("count", |_| Ok(json!(1))).store(&store, "t");

    run(&analysis(json!({ "outputProfile": "count" })), options());
    assert_eq!(saved(&store, "t")["formattedOutput"], 1);
    assert_eq!(saved(&store, "t")["completedSteps"], json!(["explanation", "validation"]));

    run(&analysis(json!({ "completedSteps": ["validation", "load"] })), options());
    assert_eq!(saved(&store, "t").get("formattedOutput"), None);
    assert_eq!(saved(&store, "t")["completedSteps"], json!(["load", "validation"]));
}

#[test]
fn threads_share_a_memory_store() {
    let (store, tasks) = (&MemoryStore::default(), ["a", "b", "c", "d"]);
    std::thread::scope(|scope| {
        for task in tasks {
            scope
                .spawn(move || run(&analysis(json!({ "objective": task })), StepOptions::default().store(store, task)));
        }
    });
    assert_eq!(tasks.map(|task| saved(store, task)["objective"].clone()), tasks);
}

#[test]
fn a_store_that_fails_hands_the_answer_back() {
    struct Full;
    impl ResultStore for Full {
        fn save(&self, _: &StepRecord) -> Result<(), CallbackError> {
            Err("disk full".into())
        }
    }
    let input = analysis(json!({ "outputProfile": "insights" }));

    let error = run_validation_step(&input, &StepOptions::default().store(&Full, "t")).unwrap_err();

    assert_eq!(std::error::Error::source(&error).unwrap().to_string(), "disk full");
    assert_eq!(*error.result, run(&input, StepOptions::default()));
}

#[test]
fn input_of_the_wrong_shape_counts_as_absent() {
    let keys = ["objective", "series", "datasets", "explanation", "temporal", "errors", "stepPlan", "outputProfile"];
    for odd in [json!(null), json!(7), json!(true), json!({})] {
        let input = keys.iter().map(|key| (*key, odd.clone())).collect();
        assert_eq!(run(&Findings::from_value(&input).unwrap(), StepOptions::default()).validation.issues, FALLBACK);
    }
}
