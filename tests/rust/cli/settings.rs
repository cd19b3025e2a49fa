//! `flowvet.toml`, and the flags that win over it.

use crate::support::program::{Folder, Run, assert_holds};

const FAULTY: &str = "name: f\nnodes:\n  - id: a\n    goal: Write about {topc}\noutputs: [a]\n";
const NEEDS_TOOLS: &str =
    "name: f\nnodes: [{ id: a, kind: react, goal: Go, tools: [send_fax, web_search] }]\noutputs: [a]";
const LENIENT: &str = "[rules]\nunknown-variable = 'warning'\n";

#[test]
fn the_nearest_file_counts_unless_a_flag_says_otherwise() {
    let folder = Folder::with(&[
        ("flowvet.toml", LENIENT),
        ("a/b/flow.yaml", FAULTY),
        ("strict/flowvet.toml", ""),
        ("strict/flow.yaml", FAULTY),
    ]);
    let run = folder.check(&["."]);
    assert_holds(&run.stdout, "a/b/flow.yaml: accepted (1 warning)");
    assert_holds(&run.stdout, "strict/flow.yaml: refused");
    assert_eq!(Run::of(folder.command(&["flow.yaml"]).current_dir(folder.path("a/b"))).status, Some(0));
    assert_eq!(folder.check(&["a", "--no-config"]).status, Some(1));
    assert_eq!(folder.check(&["strict", "--config", "flowvet.toml"]).status, Some(0));
}

#[test]
fn warnings_can_be_denied() {
    let folder = Folder::with(&[("flowvet.toml", LENIENT), ("flow.yaml", FAULTY)]);
    let run = folder.check(&["flow.yaml", "--deny-warnings"]);
    assert_eq!(run.status, Some(1));
    assert_holds(&run.stdout, "refused (1 warning)\n  It would run, but warnings are denied.");
    folder.write("flowvet.toml", format!("deny-warnings = true\n{LENIENT}").as_bytes());
    assert_eq!(folder.check(&["flow.yaml"]).status, Some(1));
    assert_eq!(folder.check(&["flow.yaml", "--allow-warnings"]).status, Some(0));
}

#[test]
fn environments_are_merged_and_found_beside_the_file() {
    let folder = Folder::with(&[("a/fax.yaml", "tools: [{ name: send_fax }]"), ("a/b/flow.yaml", NEEDS_TOOLS)]);
    assert_eq!(folder.check(&["a", "--env", "a/fax.yaml"]).status, Some(1));
    assert_eq!(folder.check(&["a", "--env", "a/fax.yaml", "--env", "neurosurfer"]).status, Some(0));
    folder.write("bad.yaml", b"providers: 3");
    assert_holds(&folder.check(&["a", "--env", "bad.yaml", "--env", "neurosurfer"]).stderr, "bad.yaml: ");

    folder.write("a/flowvet.toml", b"env = ['fax.yaml', 'neurosurfer']");
    let run = folder.check(&["a"]);
    assert_eq!(run.status, Some(0));
    assert!(!run.stdout.contains("Not checked: tools"), "{}", run.stdout);
    assert_eq!(folder.check(&["a", "--env", "neurosurfer"]).status, Some(1));
}

#[test]
fn a_wrong_file_is_named_once_with_its_key() {
    for (text, explanation) in [
        ("deny_warnings = true", "did you mean \"deny-warnings\"?"),
        ("deny-warnings = 'yes'", "deny-warnings must be"),
        ("include = ['a[']", "include: "),
        ("include = ['../a']", "leads out"),
        ("env = 3", "env must be"),
        ("env = ['absent.json']", "env: there is no file \"absent.json\""),
        ("rules.cycel = 'off'", "rules.cycel"),
        ("[[ignore]]\nstep = 'a'", "ignore[0].rule"),
        ("\n[rules", "line 2"),
    ] {
        let run = Folder::with(&[("flowvet.toml", text), ("a.yaml", FAULTY), ("b.yaml", FAULTY)]).check(&["."]);
        assert_eq!((run.status, run.stdout.as_str(), run.stderr.lines().count()), (Some(2), "", 1), "{text}");
        assert_holds(&run.stderr, "flowvet.toml: ");
        assert_holds(&run.stderr, explanation);
    }
}

#[test]
fn the_file_in_the_documentation_loads() {
    let page = include_str!("../../../docs/reference/command-line.md");
    let text = page.split_once("```toml").unwrap().1.split_once("```").unwrap().0;
    let folder = Folder::with(&[("flowvet.toml", text), ("tools/mcp.json", "{}"), ("flow.yaml", FAULTY)]);
    assert_eq!(folder.check(&["flow.yaml"]).stderr, "");
}
