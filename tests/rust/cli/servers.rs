//! The language server and the MCP server, through their protocols.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::support::program::{Folder, assert_holds};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const POEM: &str = "name: poem\ninputs: {topic: string}\nnodes:\n  - {id: draft, instructions: \"\\u00e9 é {topc}\"}\n  - {id: polish, depends_on: [draft], instructions: \"Polish {draft}\"}\noutputs: [polish]";
const URI: &str = "untitled:poem.yaml";

struct Server(Child, BufReader<ChildStdout>);

impl Server {
    fn start(folder: &Folder, command: &str) -> Self {
        let mut child = folder.flowvet(&[command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(self.0.stdin.as_mut().unwrap()).unwrap();
    }

    fn hear(&mut self) -> Value {
        json!(Message::read(&mut self.1).unwrap().unwrap())
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.to_owned(), params)).write(self.0.stdin.as_mut().unwrap()).unwrap();
        self.hear()["result"].take()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["result"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

#[test]
fn an_editor_gets_problems_fixes_completions_and_renames() {
    let folder = Folder::with(&[]);
    let mut server = Server::start(&folder, "lsp");
    server.ask("initialize", json!({ "capabilities": {} }));
    server.tell("initialized", json!({}));
    for (uri, text) in [("untitled:cluster.yaml", "kind: Cluster\nnodes:\n  - role: worker\n"), (URI, POEM)] {
        server.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": "yaml", "version": 1, "text": text } }),
        );
    }
    let published = server.hear()["params"].take();
    let problem = &published["diagnostics"][0];
    assert_eq!((&published["uri"], &problem["code"]), (&json!(URI), &json!("unknown-variable")));
    assert_eq!(problem["range"]["start"], json!({ "line": 3, "character": 41 }));

    let fixes = server.ask(
        "textDocument/codeAction",
        json!({ "textDocument": { "uri": URI }, "range": problem["range"], "context": { "diagnostics": [] } }),
    );
    assert_holds(fixes[0]["edit"]["changes"][URI][0]["newText"].as_str().unwrap(), "{topic}");
    let mut ask_at = |method: &str, line: u32, character: u32| {
        let position = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": URI }, "position": position, "newName": "done", "context": { "includeDeclaration": false, "triggerKind": 1 } });
        server.ask(&format!("textDocument/{method}"), params)
    };
    let offer = ask_at("completion", 3, 43)[0]["textEdit"].take();
    assert_eq!((&offer["newText"], &offer["range"]), (&json!("topic"), &problem["range"]));
    assert_holds(ask_at("hover", 4, 63)["contents"]["value"].as_str().unwrap(), "Step \"draft\"");
    assert_eq!(ask_at("definition", 4, 63)[0]["range"]["start"], json!({ "line": 3, "character": 9 }));
    assert_eq!(ask_at("references", 3, 10).as_array().unwrap().len(), 2);
    let renamed = ask_at("rename", 4, 10)["changes"][URI][0].take();
    assert_eq!(renamed["range"]["end"], json!({ "line": 5, "character": 17 }));
    assert_holds(renamed["newText"].as_str().unwrap(), "outputs: [done]");
}

#[test]
fn an_agent_is_told_what_to_change_and_reads_only_below_the_folder() {
    let (folder, elsewhere) = (Folder::with(&[("poem.yaml", POEM)]), Folder::with(&[("poem.yaml", POEM)]));
    let mut server = Server::start(&folder, "mcp");
    server.call("initialize", json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }));
    writeln!(server.0.stdin.as_mut().unwrap(), r#"{{"jsonrpc": "2.0", "method": "notifications/initialized"}}"#)
        .unwrap();
    let spot = json!({ "path": "poem.yaml", "step": "polish", "field": "instructions", "text": "{" });
    for (name, arguments, expected) in [
        ("validate", json!({ "path": "poem.yaml" }), "Did you mean \"topic\"?"),
        (
            "validate",
            json!({ "workflow": { "name": "a", "nodes": [{ "id": "b", "goal": "Write." }], "outputs": ["b"] } }),
            "Accepted",
        ),
        ("validate", json!({ "path": elsewhere.path("poem.yaml") }), "There is no file"),
        ("fix", json!({ "workflow": POEM.replace("{topc}", "{topic} {'a': 1}") }), "{{'a': 1}}"),
        ("explain_rule", json!({ "rule": "cycel" }), "cycle"),
        ("list_readable", spot, "- topic: string"),
        ("requirements", json!({ "path": "poem.yaml" }), "needs nothing"),
        (
            "check_claims",
            json!({ "narrative": "East sold 15.", "findings": "region,sold\nEast,12\nWest,9" }),
            "Write 12.",
        ),
    ] {
        let reply = server.call("tools/call", json!({ "name": name, "arguments": arguments }));
        assert_holds(reply["content"][0]["text"].as_str().unwrap(), expected);
    }
    assert_eq!(folder.read("poem.yaml"), POEM);
}

#[test]
fn the_concise_format_has_a_line_for_each_issue() {
    let run = Folder::with(&[("poem.yaml", POEM)]).check(&["poem.yaml", "--format", "concise"]);
    assert_holds(&run.stdout, "poem.yaml:4:42: error[unknown-variable]: Step \"draft\" reads \"topc\"");
}
