//! `--fix`, `--diff` and `--no-inline-ignores`.

use crate::support::program::{Folder, check_text};

const FIXABLE: &str = "name: f # mine\nnodes:\n  - id: a\n    goal: Use {} with sk-EXAMPLE0000000000EXAMPLE.\n    tools: [web_serch]\noutputs: [a]\n";

#[test]
fn fix_applies_the_safe_fixes_and_reports_the_rest() {
    let folder = Folder::with(&[("graph.yaml", FIXABLE)]);
    let run = folder.check(&["graph.yaml", "--fix", "--env", "neurosurfer"]);
    assert_eq!(folder.read("graph.yaml"), FIXABLE.replace("{}", "{{}}"));
    assert_eq!((run.status, run.stderr.as_str()), (Some(1), "graph.yaml: fixed 1 issue\n"));
    assert!(run.stdout.contains("misspelled-tool") && !run.stdout.contains("literal-braces"), "{}", run.stdout);
}

#[test]
fn diff_changes_nothing_and_shows_no_secret() {
    let folder = Folder::with(&[("graph.yaml", FIXABLE)]);
    let run = folder.check(&["graph.yaml", "--diff"]);
    assert_eq!(folder.read("graph.yaml"), FIXABLE);
    assert!(
        run.stdout.contains("+    goal: Use {{}} with sk-***") && !run.stdout.contains("EXAMPLE"),
        "{}",
        run.stdout
    );
}

#[test]
fn standard_input_cannot_be_fixed() {
    assert_eq!(check_text(FIXABLE, &["--fix"]).status, Some(2));
}

#[test]
fn a_gate_can_disregard_the_workflows_own_suppressions() {
    let text = format!("{FIXABLE}flowvet: {{ignore: [{{rule: misspelled-tool}}]}}");
    assert_eq!(check_text(&text, &["--env", "neurosurfer"]).status, Some(0));
    assert_eq!(check_text(&text, &["--env", "neurosurfer", "--no-inline-ignores"]).status, Some(1));
}
