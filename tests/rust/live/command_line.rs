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

#[cfg(unix)]
#[test]
fn fix_writes_into_the_same_file_and_makes_no_other() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = Folder::with(&[("graph.yaml", FIXABLE)]);
    let path = folder.path("graph.yaml");
    fs::hard_link(&path, folder.path("link.yaml")).unwrap();
    // Only root can give a file away.
    _ = chown(&path, Some(1234), Some(1234));
    let identity = || fs::metadata(&path).map(|file| (file.ino(), file.uid(), file.gid(), file.mode())).unwrap();
    let before = identity();
    folder.check(&["graph.yaml", "--fix"]);
    assert_eq!((identity(), folder.read("link.yaml")), (before, FIXABLE.replace("{}", "{{}}")));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_fix_that_finds_no_room_leaves_the_folder_as_it_was() {
    let text = format!("{FIXABLE}# {}\n", "long ".repeat(400));
    // The limit ends the program, or with its signal ignored makes the write fail.
    for trap in ["", "trap '' XFSZ;"] {
        let folder = Folder::with(&[("graph.yaml", &text)]);
        let mut shell = std::process::Command::new("sh");
        let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" check graph.yaml --fix");
        shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_flowvet")]);
        assert!(!shell.output().unwrap().status.success());
        assert_eq!((folder.read("graph.yaml"), std::fs::read_dir(folder.path("")).unwrap().count()), (text.clone(), 1));
    }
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
