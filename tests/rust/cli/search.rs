//! What a search of folders checks, what it passes over, and what it says of that.

use crate::support::program::{Folder, Run, assert_holds};
use serde_json::{Value, json};

const SOUND: &str = "name: f\nnodes:\n  - id: a\n    goal: Write a poem\noutputs: [a]\n";
const DRAFT: &str = "name: f\nsteps:\n  - id: a\n    goal: Write a poem\n";
const CANVAS: &str = r#"{ "nodes": [{ "id": "a", "type": "llm", "data": {} }], "edges": [] }"#;
const KINDS: &str = "canvas: { kinds: { llm: { data: { required: [prompt] } } } }";

fn checked(run: &Run) -> Vec<&str> {
    run.stdout
        .lines()
        .filter_map(|line| {
            line.split_once(": accepted (")
                .or(line.split_once(": refused ("))
                .or(line.split_once(": mostly not checked ("))
        })
        .map(|(name, _)| name)
        .collect()
}

#[test]
fn every_format_says_what_was_passed_over() {
    let folder = Folder::with(&[
        ("a.yaml", SOUND),
        ("canvas.json", CANVAS),
        ("draft.yaml", DRAFT),
        ("package.json", "{}"),
        ("notes.md", ""),
    ]);
    let count = "Passed over 3 files, of which 2 may be workflows.";
    for (flag, is_aside) in [
        ("--format=human", false),
        ("--format=github", false),
        ("--format=json", true),
        ("--format=sarif", true),
        ("--diff", true),
    ] {
        let run = folder.check(&[".", flag]);
        assert_eq!(run.status, Some(0));
        for part in [count, "\n  canvas.json: it is a canvas", "\n  draft.yaml: it has something like steps"] {
            assert_holds(if is_aside { &run.stderr } else { &run.stdout }, part);
        }
    }
    assert_eq!(folder.check(&[".", "--format=json"]).stdout.lines().count(), 1);
    let log: Value = serde_json::from_str(&folder.check(&[".", "--format=sarif"]).stdout).unwrap();
    let notes = &log["runs"][0]["invocations"][0]["toolExecutionNotifications"];
    assert_eq!(notes[0], json!({ "level": "note", "message": { "text": count } }));
    assert_eq!(notes[2]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "canvas.json");

    assert_holds(
        &folder.check(&[".", "canvas.json", "draft.yaml"]).stdout,
        "Passed over 1 file with no sign of a workflow.",
    );
    std::fs::remove_file(folder.path("a.yaml")).unwrap();
    assert_holds(&folder.check(&["."]).stderr, count);
}

#[test]
fn the_formats_for_ci_say_what_was_not_checked() {
    let folder = Folder::with(&[("a.yaml", &SOUND.replace("goal:", "tools: [fax]\n    goal:"))]);
    for format in ["github", "sarif"] {
        assert_holds(&folder.check(&["a.yaml", "--format", format]).stdout, "tools in 1 workflow");
    }
}

#[test]
fn canvases_are_checked_where_kinds_are_declared() {
    let folder = Folder::with(&[
        ("diagrams/one.json", CANVAS),
        ("studio/broken.json", r#"{ "nodes": [{ "id": "a", "position": {}, "data": {} "type": "llm" }] }"#),
        ("studio/flow.json", CANVAS),
        ("studio/flowvet.toml", "env = 'kinds.yaml'"),
        ("studio/kinds.yaml", KINDS),
    ]);
    let run = folder.check(&["."]);
    assert_eq!((run.status, checked(&run)), (Some(1), vec!["studio/broken.json", "studio/flow.json"]));
    assert_holds(&run.stdout, "diagrams/one.json: it is a canvas");
    assert_eq!(checked(&folder.check(&["diagrams", "--env", "studio/kinds.yaml"])), ["diagrams/one.json"]);
}

#[test]
fn a_gate_disregards_a_nodes_own_description() {
    let described = CANVAS.replace(r#""data": {}"#, r#""data": {}, "flowvet": { "data": true }"#);
    let folder = Folder::with(&[("flow.json", &described), ("kinds.yaml", KINDS)]);
    assert_eq!(folder.check(&["flow.json", "--env", "kinds.yaml"]).status, Some(0));
    assert_eq!(folder.check(&["flow.json", "--env", "kinds.yaml", "--no-inline-ignores"]).status, Some(1));
}

#[test]
fn include_takes_files_whatever_they_look_like() {
    let patterns = "['flows/**', '!flows/data.json', '*.flow', './.drafts/*.yaml', 'build/made.json', '.p']";
    let folder = Folder::with(&[
        ("flowvet.toml", &format!("include = {patterns}")),
        (".gitignore", "build/\n"),
        (".drafts/a.yaml", DRAFT),
        (".drafts/b.json", SOUND),
        (".p/graph.yaml", SOUND),
        (".p/workflow.yaml", "name: f"),
        ("a.yaml", SOUND),
        ("build/made.json", CANVAS),
        ("build/other.json", CANVAS),
        ("deep/er/x.flow", SOUND),
        ("flows/README.md", "# Flows"),
        ("flows/canvas.json", CANVAS),
        ("flows/data.json", "[]"),
        ("flows/sub/draft.yaml", DRAFT),
    ]);
    let flows = ["flows/canvas.json", "flows/sub/draft.yaml"];
    let run = folder.check(&["."]);
    assert_eq!(
        checked(&run),
        [&[".drafts/a.yaml", ".p", "a.yaml", "build/made.json", "deep/er/x.flow"][..], &flows].concat()
    );
    assert_holds(&run.stdout, "Passed over 1 file ");
    assert_eq!(checked(&folder.check(&["flows"])), flows);
    assert_eq!(checked(&Run::of(folder.command(&["."]).current_dir(folder.path("flows/sub")))), ["draft.yaml"]);
    assert_eq!(checked(&folder.check(&[".", "--no-config"])), ["a.yaml"]);

    folder.write(".ci/gate.yaml", b"include: [flows/sub]");
    assert_eq!(checked(&folder.check(&[".", "--config", ".ci/gate.yaml"])), ["a.yaml", flows[1]]);
}

#[test]
fn any_file_of_a_package_stands_for_the_package() {
    let folder = Folder::with(&[
        ("p/workflow.yaml", "name: f\nentrypoint: flows/main.yaml"),
        ("p/flows/main.yaml", SOUND),
        ("p/flows/spare.yaml", SOUND),
        ("p/agents/a.yaml", "goal: Rhyme on {topc}"),
    ]);
    for paths in [
        &["p/flows/main.yaml"][..],
        &["p/agents/a.yaml"],
        &["p/agents"],
        &["p/agents/a.yaml", "p/flows/main.yaml", "p"],
    ] {
        let run = folder.check(paths);
        assert_eq!((run.status, checked(&run)), (Some(1), vec!["p"]), "{paths:?}");
    }
    assert_eq!(checked(&folder.check(&["p/flows"])), ["p", "p/flows/spare.yaml"]);
    assert_eq!(folder.check(&["p/flows/spare.yaml"]).status, Some(0));
    let inside = Run::of(folder.command(&["main.yaml"]).current_dir(folder.path("p/flows")));
    assert_holds(&inside.stdout, "--> ../agents/a.yaml:1:");
    assert_eq!(Run::of(&mut folder.flowvet(&["plan", "p/flows/main.yaml"])).status, Some(1));

    folder.write("p/agents/a.yaml", b"secrets: [");
    assert_holds(&Run::of(&mut folder.flowvet(&["requirements", "p"])).stderr, "cannot be read");
}

#[test]
fn a_package_in_one_file_is_found() {
    let map = json!({ "workflow.yaml": "name: f", "graph.yaml": SOUND, "agents/a.yaml": "goal: '{topc}'" });
    assert_holds(&Folder::with(&[("saved.json", &map.to_string())]).check(&["."]).stdout, "saved.json: refused");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_and_a_huge_file_are_named() {
    let folder = Folder::with(&[("outside.yaml", SOUND), ("tree/a.yaml", SOUND)]);
    std::os::unix::fs::symlink("../outside.yaml", folder.path("tree/out.yaml")).unwrap();
    std::os::unix::fs::symlink("a.yaml", folder.path("tree/0.yaml")).unwrap();
    std::fs::File::create(folder.path("tree/huge.json")).unwrap().set_len(33 << 20).unwrap();
    let run = folder.check(&["tree"]);
    assert_eq!(checked(&run), ["tree/a.yaml"]);
    for part in ["Passed over 2 files", "tree/huge.json: it is too large", "tree/out.yaml: it is a link"] {
        assert_holds(&run.stdout, part);
    }
}

#[test]
fn only_workflows_takes_named_files_as_a_search_does() {
    let broken = "{name: w, nodes: [{id: a, instructions: Write.}], outputs: [b]}";
    let folder = Folder::with(&[
        ("compose.yaml", "services: {}"),
        ("setup.py", "pass"),
        ("flow.yaml", broken),
        ("odd.flow", "steps: []"),
        ("flowvet.toml", "include = '*.flow'"),
        ("package/workflow.yaml", "name: w\nentrypoint: graph.yaml"),
        ("package/graph.yaml", broken),
        ("package/nodes/code.py", "pass"),
    ]);
    let status = |files: &[&str]| folder.check(&[&["--only-workflows"], files].concat()).status;
    assert_eq!(status(&["compose.yaml", "setup.py"]), Some(0));
    for file in ["flow.yaml", "odd.flow", "package/nodes/code.py"] {
        assert_eq!(status(&["compose.yaml", file]), Some(1), "{file}");
    }
    assert_eq!(status(&["missing.yaml"]), Some(2));
    assert_eq!(status(&["deleted.md"]), Some(0));
}

#[test]
fn a_graphql_reply_is_no_langflow_flow() {
    let reply = r#"{ "data": { "nodes": [{ "title": "A" }], "edges": [{ "cursor": "x" }] } }"#;
    let run = Folder::with(&[("a.yaml", SOUND), ("reply.json", reply)]).check(&["."]);
    assert_eq!((run.status, checked(&run)), (Some(0), vec!["a.yaml"]));
}
