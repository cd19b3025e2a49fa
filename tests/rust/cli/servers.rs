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

    fn for_agent(folder: &Folder) -> Self {
        let mut server = Self::start(folder, "mcp");
        server.call("initialize", json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }));
        writeln!(server.0.stdin.as_mut().unwrap(), r#"{{"jsonrpc": "2.0", "method": "notifications/initialized"}}"#)
            .unwrap();
        server
    }

    fn use_tool(&mut self, name: &str, arguments: Value) -> String {
        let reply = self.call("tools/call", json!({ "name": name, "arguments": arguments }));
        reply["content"][0]["text"].as_str().unwrap().to_owned()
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
    let mut server = Server::for_agent(&folder);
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
        assert_holds(&server.use_tool(name, arguments), expected);
    }
    assert_eq!(folder.read("poem.yaml"), POEM);
}

#[test]
fn an_agent_gets_the_verdict_of_the_command_line() {
    let sound = POEM.replace("topc", "topic");
    let folder = Folder::with(&[
        ("flowvet.toml", "[claims]\ntolerance = 20"),
        ("poem/workflow.yaml", "name: poem"),
        ("poem/graph.yaml", &sound),
        ("poem/agents/draft.yaml", "instructions: On {topc}."),
        ("strict/flowvet.toml", "deny-warnings = true"),
        ("strict/poem.yaml", &sound.replace("{topic}", "{topic} {'a': 1}")),
        ("sales.csv", "month,sales\n2024-01,100\n2024-02,110\n2024-03,120\nsource: ERP"),
    ]);
    let mut server = Server::for_agent(&folder);
    for path in ["poem", "poem/graph.yaml", "poem/workflow.yaml"] {
        assert_holds(&server.use_tool("validate", json!({ "path": path })), "[unknown-variable]");
    }
    assert_holds(&server.use_tool("validate", json!({ "path": "strict/poem.yaml" })), "denies warnings: 1 warning");
    let claim = json!({ "narrative": "Sales were 127 in March.", "path": "sales.csv" });
    assert_holds(&server.use_tool("check_claims", claim), "The data supports");
}

const WITH_PASSWORD: &str = "name: a\nnodes:\n  - id: b\n    kind: react\n    tools: [login]\n    tool_args:\n      password: |\n        Tr0ub4dorXyz99\n    instructions: 'Answer as {\"a\": 1}.'\noutputs: [b]\n";

#[test]
fn the_fixes_of_a_map_of_files_show_no_secret() {
    let files = json!({ "workflow.yaml": "name: a", "graph.yaml": WITH_PASSWORD });
    let folder = Folder::with(&[("map.json", &files.to_string())]);
    let reply = Server::for_agent(&folder).use_tool("fix", json!({ "workflow": files }));
    assert_holds(&reply, "+    instructions: 'Answer as {{");
    assert!(!reply.contains("Tr0ub4dor"), "{reply}");

    let run = folder.check(&["map.json", "--fix"]);
    assert_holds(&run.stderr, "cannot be fixed");
    assert!(!run.stdout.contains("--fix mends"), "{}", run.stdout);
}

#[test]
fn an_editor_hears_of_a_file_that_the_config_includes() {
    let text = "name: x\nnodez: []";
    let folder = Folder::with(&[("flowvet.toml", r#"include = ["x.yaml"]"#), ("x.yaml", text)]);
    let mut server = Server::start(&folder, "lsp");
    server.ask("initialize", json!({ "capabilities": {} }));
    server.tell("initialized", json!({}));
    let included = format!("file://{}", std::path::Path::new(&folder.path("x.yaml")).display());
    for (uri, text) in [(included.as_str(), text), (URI, POEM)] {
        let document = json!({ "uri": uri, "languageId": "yaml", "version": 1, "text": text });
        server.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }
    assert_eq!(server.hear()["params"]["uri"], included);
}

#[test]
fn the_concise_format_has_a_line_for_each_issue() {
    let run = Folder::with(&[("poem.yaml", POEM)]).check(&["poem.yaml", "--format", "concise"]);
    assert_holds(&run.stdout, "poem.yaml:4:42: error[unknown-variable]: Step \"draft\" reads \"topc\"");
}
