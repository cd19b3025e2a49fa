//! `requirements`, `plan`, `rules` and `explain`.

use crate::support::program::{Folder, Run, assert_holds};
use serde_json::{Value, json};

const NEEDS_VALUES: &str = "name: f
nodes:
  - id: rows
    kind: tool
    tools: [query]
    secrets: [FLOW_DB, FLOW_KEY]
    tool_args: { url: '${FLOW_DB}', key: '${FLOW_KEY}' }
outputs: [rows]
";
const GRAPH: &str = "name: f
inputs: { topic: string }
nodes:
  - { id: c, goal: Merge, depends_on: [a, b] }
  - { id: a, goal: 'For {topic}' }
  - { id: b, goal: 'Against {topic}' }
outputs: [c]
";

fn run(folder: &Folder, arguments: &[&str]) -> Run {
    Run::of(&mut folder.flowvet(arguments))
}

#[test]
fn requirements_are_met_by_the_processs_environment() {
    let folder = Folder::with(&[("p/workflow.yaml", "name: f"), ("p/graph.yaml", NEEDS_VALUES), ("bad.yaml", "[")]);
    let with = |key| Run::of(folder.flowvet(&["requirements", "p"]).env("FLOW_DB", "hunter2").env("FLOW_KEY", key));
    let unmet = with(" ");
    assert_eq!(unmet.stdout, "set       FLOW_DB   node:rows\nmissing   FLOW_KEY  node:rows\n\np: 1 of 2 met\n");
    assert_eq!((unmet.status, with("k").status), (Some(1), Some(0)));
    assert_eq!(run(&folder, &["requirements", "bad.yaml"]).status, Some(1));
}

#[test]
fn an_env_file_is_read_and_never_quoted() {
    let folder = Folder::with(&[("flow.yaml", NEEDS_VALUES)]);
    for (text, status) in [
        ("\u{feff}# keys\r\nexport FLOW_DB = hunter2 and more # note\r\nFLOW_KEY=\"hunter2\\\"\n=\" # note\n", 0),
        ("BASE=hunter2\nFLOW_DB=${BASE}\nFLOW_KEY=${FLOW_ABSENT:-hunter2}", 0),
        ("FLOW_DB=hunter2\nFLOW_KEY= # later", 1),
        ("FLOW_DB=hunter2\nFLOW_KEY=${FLOW_ABSENT}", 1),
        ("FLOW_DB=hunter2", 1),
        ("A=1\nFLOW_DB='hunter2", 1),
        ("A=1\nODD hunter2\nFLOW_DB=hunter2\nFLOW_KEY=hunter2", 0),
        ("A=1\nFLOW_DB='a'hunter2\nFLOW_KEY=hunter2", 1),
    ] {
        folder.write(".env", text.as_bytes());
        for format in ["human", "json"] {
            let arguments = ["requirements", "flow.yaml", "--env-file", ".env", "--format", format];
            let run = Run::of(folder.flowvet(&arguments).env("FLOW_KEY", "not from the file"));
            let is_odd = text.starts_with("A=1");
            assert_eq!((run.status, run.stderr.contains(".env: line 2 ")), (Some(status), is_odd), "{text}");
            assert!(!(run.stdout + &run.stderr).contains("hunter2"));
        }
    }
}

#[test]
fn a_plan_is_printed_only_for_what_passes() {
    let folder = Folder::with(&[("flow.yaml", GRAPH), ("faulty.yaml", &GRAPH.replace("For {topic", "For {topc"))]);
    let steps = "  1. a (base)\n  1. b (base)\n  2. c (base) after a, b\n";
    let expected = format!("flow.yaml\n  inputs: topic (string)\n{steps}  outputs: c\n");
    assert_eq!(run(&folder, &["plan", "flow.yaml"]).stdout, expected);
    let plan: Value = serde_json::from_str(&run(&folder, &["plan", "flow.yaml", "--format", "json"]).stdout).unwrap();
    assert_eq!(plan["layers"], json!([["a", "b"], ["c"]]));

    let refused = run(&folder, &["plan", "faulty.yaml"]);
    assert_eq!((refused.status, refused.stdout.as_str()), (Some(1), ""));
    assert_holds(&refused.stderr, "error[unknown-variable]");
}

#[test]
fn rules_are_listed_and_explained() {
    let folder = Folder::with(&[]);
    let listed = run(&folder, &["rules"]).stdout;
    flowvet::rules().iter().for_each(|rule| assert_holds(&listed, &format!("\n  {} ", rule.id)));
    let about_loops = run(&folder, &["rules", "--kind", "loop", "--format", "json"]).stdout;
    assert_eq!(
        serde_json::from_str::<Value>(&about_loops).unwrap(),
        json!(flowvet::Options::default().rules(Some("loop")))
    );
    assert_holds(&run(&folder, &["explain", "cycle"]).stdout, "cycle (error, which no config lowers)");

    for (arguments, hint) in [
        (&["rules", "--kind", "ruoter"][..], "did you mean \"router\"?"),
        (&["rules", "--kind", "zzz"], "for_each"),
        (&["explain", "unused_inputs"], "did you mean \"unused-input\"?"),
        (&["explain", "\u{1b}[2J"], "␛[2J"),
    ] {
        let run = run(&folder, arguments);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert_holds(&run.stderr, hint);
    }
}

#[test]
fn every_command_bears_a_closed_pipe_and_no_color() {
    let folder = Folder::with(&[("workflow.yaml", "name: f"), ("graph.yaml", GRAPH)]);
    for arguments in [&["rules"][..], &["explain", "cycle"], &["plan", "."], &["env", "."], &["requirements", "."]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed = Run::of(folder.flowvet(arguments).stdout(writer));
        assert_eq!((closed.status, closed.stderr.as_str()), (Some(0), ""), "{arguments:?}");
        let plain = Run::of(folder.flowvet(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"));
        assert!(!plain.stdout.contains('\u{1b}'));
    }
}
