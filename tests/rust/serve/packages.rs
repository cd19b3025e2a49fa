//! A package as the workflow of a request.

use serde_json::{Value, json};

use super::server::{Server, rules_in};
use super::{FIXABLE, SOUND};

fn package(graph: &str, path: &str, text: &str) -> Value {
    json!({ "workflow": { "workflow.yaml": "name: poem", "graph.yaml": graph, path: text } })
}

#[test]
fn issues_are_located_in_their_files() {
    let body = package(SOUND, "agents/draft.yaml", "instructions: Write about {topic}.");
    let server = Server::start(&[]);
    assert_eq!(server.post("/validate", &body).json(200)["issues"][0]["location"]["file"], "agents/draft.yaml");
    server.post("/compile", &body).error(422, "refused");
    assert_eq!(server.post("/requirements", &body).json(200), json!([]));
}

#[test]
fn fix_gives_a_package_for_a_package() {
    let fixed = Server::start(&[]).post("/fix", &package(FIXABLE, "notes.md", "{}")).json(200);
    assert_eq!(fixed["workflow"], package(&FIXABLE.replace("{}", "{{}}"), "notes.md", "{}")["workflow"]);
    assert_eq!(rules_in(&fixed["fixed"]), ["literal-braces"]);
    assert_eq!(rules_in(&fixed["report"]["issues"]), ["unknown-variable"]);
}

#[test]
fn its_python_is_read() {
    let graph =
        "{name: poem, inputs: {text: string}, nodes: [{id: a, kind: function, callable: 'clean:run'}], outputs: [a]}";
    let server = Server::start(&[]);
    let issues = |code| server.post("/validate", &package(graph, "clean.py", code)).json(200)["issues"].take();
    assert_eq!(issues("def run(text, **rest): pass"), json!([]));
    assert!(rules_in(&issues("def other(text): pass")).contains(&"unknown-callable"));
    assert_eq!(
        server.post("/validate", &package(graph, "clean.py", "def (")).header("flowvet-unread"),
        Some("clean.py")
    );
}

#[test]
fn no_path_leads_to_the_servers_files() {
    let server = Server::among(&[("graph.yaml", SOUND)], &[]);
    for body in [json!({ "workflow": { "workflow.yaml": "name: poem" } }), package(SOUND, "../graph.yaml", SOUND)] {
        assert_eq!(server.post("/validate", &body).json(200)["ok"], false, "{body}");
    }
}
