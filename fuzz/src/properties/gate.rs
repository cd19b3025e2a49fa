//! The whole way from text to a run. An input is a workflow, an environment and a config.

use flowvet::runtime::{Program, RunError};
use flowvet::{Validated, compile, load, mask_secrets, requirements, summarize};
use serde_json::{Value, json};

use super::{checked_report, options, parts};

pub fn gate(input: &str) {
    let [workflow, environment, config] = parts(input);
    let options = options(environment, config);
    let report = checked_report(workflow, &options);
    assert!(!summarize(&report).is_empty());
    assert!(load(workflow, &options).ok || !report.ok, "what does not load must not pass");
    assert!(requirements(workflow, &options).is_sorted_by_key(|need| (need.kind, &need.name)));
    assert_eq!(line_widths(&mask_secrets(workflow, &options)), line_widths(workflow));
    match Validated::new(workflow, &options) {
        Ok(validated) => {
            assert!(report.ok && *validated.report() == report);
            serde_json::to_string(&compile(&validated)).unwrap();
            if let Ok(program) = Program::new(&validated) {
                let _ = program.run(&json!({}), &Value::Null, |_| Ok::<_, RunError>(json!(["a", 1])));
            }
        }
        Err(refusal) => assert!(!report.ok && refusal.report == report),
    }
}

fn line_widths(text: &str) -> Vec<usize> {
    text.split(['\n', '\r']).map(|line| line.encode_utf16().count()).collect()
}
