//! The program on package folders and whole trees.

use crate::support::program::{Folder, Run, assert_holds};
use serde_json::Value;

const SOUND: &str = "name: f\nnodes:\n  - id: a\n    goal: Write a poem\noutputs: [a]\n";
const FAULTY: &str = "name: f\nnodes:\n  - id: a\n    goal: Write about {topc}\noutputs: [a]\n";
const CALLS_PYTHON: &str = "name: f\ninputs: { text: string }\nnodes: [{ id: a, kind: function, callable: 'nodes.clean:run' }]\noutputs: [a]\n";

fn package(graph: &str) -> Folder {
    Folder::with(&[("p/workflow.yaml", "name: f"), ("p/graph.yaml", graph)])
}

fn verdicts(run: &Run) -> Vec<&str> {
    let lines = run.stdout.lines().filter(|line| line.contains(": accepted (") || line.contains(": refused ("));
    lines.filter_map(|line| Some(line.split_once(" (")?.0)).collect()
}

#[test]
fn an_issue_is_shown_in_the_file_that_holds_it() {
    let folder = package(SOUND);
    folder.write("p/agents/a.yaml", b"# mine\ngoal: Rhyme on {topc}\n");
    for path in ["p", "p/", "p/workflow.yaml", "p/graph.yaml", "."] {
        let run = folder.check(&[path]);
        assert_eq!((run.status, verdicts(&run)), (Some(1), vec!["p: refused"]), "{path}");
        assert_holds(&run.stdout, "--> p/agents/a.yaml:2:17");
        assert_holds(&run.stdout, "2 | goal: Rhyme on {topc}");
    }
    let inside = Run::of(folder.command(&["workflow.yaml"]).current_dir(folder.path("p")));
    assert_holds(&inside.stdout, "--> agents/a.yaml:2:17");
    assert_holds(&inside.stdout, "2 | goal: Rhyme on {topc}");
}

#[test]
fn a_broken_package_is_refused() {
    let files = [("outside.yaml", SOUND), ("p/workflow.yaml", "name: f")];
    assert_holds(&Folder::with(&files).check(&["p"]).stdout, "error[missing-field]");
    for manifest in ["name: [", "version: '1'", "name: f\nentrypoint: ../outside.yaml"] {
        let folder = package(SOUND);
        folder.write("outside.yaml", SOUND.as_bytes());
        folder.write("p/workflow.yaml", manifest.as_bytes());
        assert_eq!(verdicts(&folder.check(&["p"])), ["p: refused"], "{manifest}");
        assert_eq!(verdicts(&folder.check(&["."])), ["outside.yaml: accepted", "p: refused"], "{manifest}");
    }
}

#[test]
fn the_python_decides_and_env_carries_the_same_verdict() {
    let folder = package(CALLS_PYTHON);
    folder.write("alone.yaml", CALLS_PYTHON.as_bytes());
    for (module, status) in [("def run(text): pass", 0), ("def run(): pass", 1)] {
        folder.write("p/nodes/clean.py", module.as_bytes());
        assert_eq!(folder.check(&["p"]).status, Some(status), "{module}");
        let learned = Run::of(&mut folder.flowvet(&["env", "p"])).stdout;
        assert!(serde_json::from_str::<Value>(&learned).unwrap()["callables"].is_object());
        folder.write("env.json", learned.as_bytes());
        assert_eq!(folder.check(&["alone.yaml", "--env", "env.json"]).status, Some(status), "{module}");
    }
    folder.write("p/nodes/clean.py", b"# coding: latin-1\n# \xe9\ndef run(text): pass");
    assert_eq!(folder.check(&["p"]).status, Some(0));
    assert_eq!(Run::of(&mut folder.flowvet(&["env", "alone.yaml"])).status, Some(2));
}

#[test]
fn fixes_go_to_the_entrypoint() {
    let graph = SOUND.replace("a poem", "a poem in {}");
    let folder = package(&graph);
    assert_holds(&folder.check(&["p", "--diff"]).stdout, "+++ p/graph.yaml");
    assert_eq!(folder.read("p/graph.yaml"), graph);
    assert_eq!(folder.check(&["p", "--fix"]).status, Some(0));
    assert_eq!(folder.read("p/graph.yaml"), graph.replace("{}", "{{}}"));
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_package_and_no_pipe_is_opened() {
    let link = |folder: &Folder, name: &str, to: &str| {
        let _ = std::fs::remove_file(folder.path(name));
        std::os::unix::fs::symlink(folder.path(to), folder.path(name)).unwrap();
    };
    let pipe = |folder: &Folder, name: &str| {
        assert!(std::process::Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    };
    for (name, to) in [("p/graph.yaml", "out/a.yaml"), ("p/agents", "out")] {
        let folder = package(SOUND);
        folder.write("out/a.yaml", b"goal: [private");
        link(&folder, name, to);
        let run = folder.check(&["p"]);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert_holds(&run.stderr, "link out of the package");
        assert_holds(&folder.check(&["."]).stderr, "link out of the package");
    }

    let folder = package(CALLS_PYTHON);
    folder.write("clean.py", b"def run(): pass");
    folder.write("p/nodes/__init__.py", b"");
    link(&folder, "p/nodes/clean.py", "clean.py");
    link(&folder, "p/around", ".");
    pipe(&folder, "p/nodes/pipe.py");
    pipe(&folder, "pipe.yaml");
    assert_eq!(verdicts(&folder.check(&["."])), ["p: accepted"]);
    folder.write("p/agents/notes.txt", b"");
    pipe(&folder, "p/agents/a.yaml");
    assert_holds(&folder.check(&["p"]).stderr, "not a regular file");
}

#[test]
fn a_tree_gives_its_workflows_once_each_and_nothing_else() {
    let folder = Folder::with(&[
        (".gitignore", "build/\n"),
        (".github/workflows/ci.yaml", "on: push\njobs: {}"),
        ("a/ONE.YML", SOUND),
        ("a/broken.yaml", "name: f\nnodes:\n  - id: a\n    goal: Rule one: be brief\n"),
        ("b/workflow.yaml", SOUND),
        ("build/copy.yaml", FAULTY),
        ("ci/graph.yaml", SOUND),
        ("ci/workflow.yaml", "name: ci\non: push\njobs: {}"),
        ("cluster.yaml", "kind: Cluster\nnodes: [{ role: worker }]"),
        ("d3.json", r#"{ "nodes": [{ "id": "a" }], "links": [] }"#),
        ("k8s.yaml", "apiVersion: v1\n---\napiVersion: v1"),
        ("node_modules/x/flow.yaml", FAULTY),
        ("other/workflow.yaml", "name: review\ndescription: Another product's"),
        ("p/examples/extra.yaml", SOUND),
        ("p/flow.yaml", SOUND),
        ("p/workflow.yaml", "name: f\nentrypoint: ./flow.yaml"),
        ("package.json", r#"{ "name": "x" }"#),
        ("venv/flow.yaml", FAULTY),
        ("venv/pyvenv.cfg", ""),
    ]);
    folder.write("binary.json", b"\xff\x00\xfe");
    let run = folder.check(&[".", "a"]);
    let accepted =
        ["b/workflow.yaml", "ci/graph.yaml", "p", "p/examples/extra.yaml"].map(|name| format!("{name}: accepted"));
    assert_eq!(verdicts(&run)[..2], ["a/ONE.YML: accepted", "a/broken.yaml: refused"]);
    assert_eq!(verdicts(&run)[2..], accepted);
    assert!(run.stdout.ends_with("\nChecked 6 workflows: 5 accepted, 1 refused.\n"), "{}", run.stdout);
    assert_eq!((run.status, run.stderr.as_str()), (Some(1), ""));

    for named in ["build/copy.yaml", "build", "cluster.yaml", "ci/workflow.yaml"] {
        assert_eq!(folder.check(&[named]).status, Some(1), "{named}");
    }
}

#[test]
fn a_search_that_finds_nothing_fails() {
    let folder = Folder::with(&[("empty/notes.yaml", "a: 1"), ("flow.yaml", SOUND)]);
    let run = folder.check(&["empty"]);
    assert_eq!(run.status, Some(2));
    assert_holds(&run.stderr, "found no workflow in empty");
    assert_eq!(folder.check(&["empty", "flow.yaml"]).status, Some(0));
}

#[test]
fn a_workflow_in_another_encoding_is_not_passed_over() {
    let folder = Folder::with(&[]);
    folder.write("flow.yaml", &[b"# caf\xe9\n", SOUND.as_bytes()].concat());
    assert_holds(&folder.check(&["."]).stderr, "not UTF-8");
}

#[test]
fn ignore_files_above_a_repository_do_not_count() {
    let folder = Folder::with(&[(".gitignore", "*.yaml"), ("project/flow.yaml", SOUND)]);
    assert_eq!(folder.check(&["project"]).status, Some(2));
    folder.write("project/.git/HEAD", b"");
    assert_eq!(folder.check(&["project"]).status, Some(0));
}

#[test]
fn reports_come_in_order_however_long_each_takes() {
    let folder = Folder::with(&[]);
    let steps: String = (0..300).map(|step| format!("  - {{ id: s{step}, goal: Go }}\n")).collect();
    let slow = format!("name: f\nnodes:\n{steps}");
    for number in 0..60 {
        folder.write(&format!("{number:02}.yaml"), if number % 20 == 0 { &slow } else { SOUND }.as_bytes());
    }
    let run = folder.check(&["."]);
    assert_eq!(verdicts(&run).len(), 60);
    assert!(verdicts(&run).is_sorted());
}

#[test]
fn utf16_is_read_in_either_byte_order_and_a_fix_keeps_it() {
    for pair in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(pair).collect::<Vec<_>>();
        let flow = |prompt: &str| {
            format!("name: é\r\nnodes:\r\n  - id: a\r\n    instructions: Write 😀 {prompt}\r\noutputs: [a]\r\n")
        };
        let folder = Folder::with(&[]);
        folder.write("flow.yaml", &encoded(&flow("{topic}")));
        folder.write("env.json", &encoded("{\"tools\": []}"));
        assert_holds(&folder.check(&[".", "--env", "env.json"]).stdout, "flow.yaml:4:29");

        folder.write("flow.yaml", &encoded(&flow("{\"a\":1}")));
        assert_eq!(folder.check(&["flow.yaml", "--fix"]).status, Some(0));
        assert_eq!(std::fs::read(folder.path("flow.yaml")).unwrap(), encoded(&flow("{{\"a\":1}}")));
    }
}
