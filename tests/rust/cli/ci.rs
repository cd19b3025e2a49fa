//! The output that CI systems read.

use crate::support::program::{Folder, Run, assert_holds, check_text};
use serde_json::{Value, json};

const FAULTY: &str = "name: f\nnodes:\n  - id: a\n    goal: 😀 about {topc}\noutputs: [a]\n";

fn sarif_run(run: &Run) -> Value {
    serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0].take()
}

#[test]
fn sarif_is_one_log_for_all_files() {
    let folder = Folder::with(&[("my flows/é#1.yaml", FAULTY), ("b.yaml", FAULTY)]);
    let output = folder.check(&["./my flows/é#1.yaml", "b.yaml", "absent.yaml", "--format", "sarif"]);
    let run = sarif_run(&output);
    assert_eq!((output.status, &run["invocations"][0]["executionSuccessful"]), (Some(2), &json!(false)));
    let [first, second] = &run["results"].as_array().unwrap()[..] else { panic!("{run}") };
    let place = json!({
        "artifactLocation": { "uri": "my%20flows/%C3%A9%231.yaml" },
        "region": { "startLine": 4, "startColumn": 21, "endLine": 4, "endColumn": 25 },
    });
    assert_eq!(first["locations"][0]["physicalLocation"], place);
    assert_ne!(first["partialFingerprints"], second["partialFingerprints"]);
    let rule = &run["tool"]["driver"]["rules"][first["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(rule["id"], "unknown-variable");
    assert_holds(rule["help"]["markdown"].as_str().unwrap(), "```yaml");

    folder.write("b.yaml", format!("# moved down\n{FAULTY}").as_bytes());
    let moved = sarif_run(&folder.check(&["b.yaml", "--format", "sarif"]));
    assert_eq!(moved["results"][0]["partialFingerprints"], second["partialFingerprints"]);
}

#[test]
fn sarif_opens_no_alert_for_a_suppressed_issue() {
    let folder = Folder::with(&[
        ("a.yaml", &format!("{FAULTY}flowvet: {{ ignore: [{{ rule: unknown-variable, reason: Mine }}] }}")),
        ("b/flow.yaml", FAULTY),
        ("b/flowvet.toml", "ignore = [{ rule = 'unknown-variable' }]"),
    ]);
    let results =
        |flags: &[&str]| sarif_run(&folder.check(&[&[".", "--format", "sarif"], flags].concat()))["results"].take();
    assert_eq!(results(&[]), json!([]));
    assert_eq!(results(&["--no-config", "--no-inline-ignores"]).as_array().unwrap().len(), 2);
}

#[test]
fn an_annotation_is_escaped_as_the_runner_unescapes_it() {
    let run = Folder::with(&[("a,b%0A.yaml", FAULTY)]).check(&[".", "--format", "github"]);
    let [annotation, _unchecked, summary] = run.stdout.lines().collect::<Vec<_>>()[..] else {
        panic!("{}", run.stdout)
    };
    let start = "::error title=flowvet (unknown-variable),file=a%2Cb%250A.yaml,line=4,endLine=4,col=21,endColumn=25::";
    assert!(annotation.starts_with(start) && annotation.contains("%0A"), "{annotation}");
    assert_eq!((run.status, summary), (Some(1), "Checked 1 workflow: 0 accepted, 1 refused."));
    assert!(check_text(FAULTY, &["--format", "github"]).stdout.contains("(unknown-variable)::<stdin>:4:21: "));
}

#[test]
fn no_text_of_a_users_becomes_a_command() {
    let steps = "  - id: a\n    goal: |\n      ::error::forged ##[error]forged\n  - { id: b, goal: 'Use {}' }\n";
    let odd_step = r#"  - { id: "::error::forged\n::error::forged ##[error]", goal: '{x}' }"#;
    let document = format!("name: f\nnodes:\n{steps}{odd_step}\n");
    let file = if cfg!(unix) { " ::error::forged" } else { "flow.yaml" };
    let folder = Folder::with(&[(file, &document)]);
    for arguments in [&[][..], &["--diff"], &["--format=json"], &["--format=sarif"], &["--format=github"], &["--fix"]] {
        let run = folder.check(&[&[file, "##[error]absent"], arguments].concat());
        assert_holds(&run.stdout, "forged");
        let lines = run.stdout.lines().chain(run.stderr.lines());
        for line in lines.filter(|line| !(line.starts_with("::") && line.contains(" title=flowvet ("))) {
            assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{arguments:?}: {line}");
        }
    }
    let report: Value = serde_json::from_str(&folder.check(&[file, "--format=json"]).stdout).unwrap();
    assert_holds(&report.to_string(), "##[error]");
}
