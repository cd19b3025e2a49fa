//! A file that is nearly right gets the right result, or a message that names the cause.

use flowvet::{Config, Environment, Options, validate};
use serde_json::json;

const YAML: &str = r#"name: w
inputs: {topic: string}
nodes:
  - id: a
    goal: Write {topic}.
  - id: b
    depends_on: [a]
    goal: "Use {a}: now"
outputs: [b]
"#;

fn as_json() -> String {
    format!("{:#}", flowvet::LiveWorkflow::new(YAML, Options::default()).workflow())
}

/// The cause must be named on that line, with any line ends.
#[track_caller]
fn assert_named(cause: &str, line: u32, text: &str) {
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
        let report = validate(&text, &Options::default());
        let is_named = report.issues.iter().any(|issue| {
            let said = format!("{} {}", issue.message, issue.suggestion.as_deref().unwrap_or_default());
            said.contains(cause) && issue.location.as_ref().unwrap().line == line
        });
        assert!(is_named, "{text}\n{}", flowvet::summarize(&report));
    }
}

#[test]
fn what_the_engines_load_is_no_fault() {
    let json = as_json();
    let texts = [
        json.replace("\"b\"\n", "\"b\",\n"),
        json.replace("  ", "\t"),
        format!("# A note.\n{json}"),
        format!("%YAML 1.1\n---\n{YAML}...\n"),
        YAML.replace("Write {topic}.", "“Write” {topic}\u{a0}!"),
    ];
    for text in texts {
        assert_eq!(validate(&text, &Options::default()).issues, [], "{text}");
    }
}

#[test]
fn curly_quotes() {
    let json = as_json();
    assert_named("curly quotes", 2, &json.replace("\"name\"", "“name”"));
    assert_named("curly quotes", 8, &json.replace("\"id\": \"a\"", "\"id\": “a”"));
    assert_named("curly quotes", 7, &YAML.replace("[a]", "[“a”]"));
    assert_named("curly quotes", 4, &YAML.replace("id: a", "id: ‘a’"));
    assert_named("curly quotes", 8, &YAML.replace("\"Use {a}: now\"", "‘Use {a}: now’"));
    assert_named("curly quotes", 3, "nodes:\n  - id: a\n    type: “llm”\n");
    assert_named("brackets", 10, &YAML.replace("Write", "“Write”").replace("[b]", "[b\n:]]"));
}

#[test]
fn invisible_characters() {
    const CAUSE: &str = "non-breaking space";
    assert_named(CAUSE, 3, &as_json().replace("  \"inputs\"", " \u{a0}\"inputs\""));
    assert_named(CAUSE, 5, &YAML.replace("goal: W", "goal:\u{a0}W"));
    assert_named(CAUSE, 7, &YAML.replace("[a]", "[a\u{a0}]"));
    assert_named(CAUSE, 2, &YAML.replace("topic: s", "topic:\u{a0}s"));
    assert_named(CAUSE, 6, &YAML.replace("  ", "\u{a0}\u{a0}"));
    assert_named(CAUSE, 8, &YAML.replace("    goal: \"U", "\u{a0} \u{a0} goal: \"U"));
    assert_named(CAUSE, 1, &format!("\u{200b}{YAML}"));
}

#[test]
fn markdown_fences() {
    let json = as_json();
    assert_named("code fence", 1, &format!("```yaml\n{YAML}```\n"));
    assert_named("code fence", 1, &format!("~~~\n{YAML}~~~\n"));
    assert_named("code fence", 3, &format!("Here it is.\n\n```json\n{json}\n```\nEnjoy!"));
    assert_named("code fence", 23, &format!("{json}\n```"));
}

#[test]
fn comments_in_json() {
    let json = as_json();
    assert_named("comment", 1, &format!("// A note.\n{json}"));
    assert_named("comment", 1, &format!("/* A note. */\n{json}"));
    assert_named("comment", 2, &json.replace("\"w\",", "\"w\", // A note."));
    assert_named(
        "comment",
        19,
        &json.replace("\"string\"", "\"string\",").replace("\"outputs", "// A note.\n\"outputs"),
    );
}

#[test]
fn no_workflow_or_several() {
    let json = as_json();
    assert_named("more than one document", 11, &format!("{YAML}---\n{YAML}"));
    assert_named("more than one document", 23, &format!("{json}\n{json}"));
    assert_named("list of workflows", 2, &format!("[{json}, {json}]"));
    assert_named("JSON inside", 1, &json!(json!({ "nodes": [] }).to_string()).to_string());
    for text in ["", " \n", "# A note.\n"] {
        assert!(validate(text, &Options::default()).issues[0].message.contains("empty"));
    }
}

#[test]
fn tabs() {
    assert_named("tabs", 4, &YAML.replace("  ", "\t"));
}

#[test]
fn unquoted_placeholders() {
    const CAUSE: &str = "placeholder in quotes";
    assert_named(CAUSE, 5, &YAML.replace("Write {topic}.", "{topic}"));
    assert_named(CAUSE, 5, &YAML.replace("Write {topic}.", "{topic} in brief."));
    assert_named(CAUSE, 4, &YAML.replace("id: a\n    goal: Write {topic}.", "{id: a, goal: Write {topic}.}"));
    assert_named(CAUSE, 1, "nodes: [{id: a, type: tool, tool: t, in: {q: ${inputs.topic}}}]");
    let calling = |arguments| YAML.replace("id: b", &format!("id: b\n    tools: [t]\n    tool_args: {arguments}"));
    assert_named(CAUSE, 8, &calling("{query: {topic}}"));
    for meant in ["{query: {topic: null}}", "{query: {other}}"] {
        assert_eq!(validate(&calling(meant), &Options::default()).issues, []);
    }
}

#[test]
fn utf16_that_was_read_as_utf8() {
    for text in [format!("\u{feff}{YAML}"), format!("\u{feff}{}", as_json())] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_named("UTF-16", 1, &String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn environments_and_configs() {
    let cases = [
        ("```json\n{}\n```", "code fence"),
        ("{“rules”: {}}", "curly quotes"),
        ("models: [“small”]", "curly quotes"),
        ("rules:\u{a0}{}", "non-breaking"),
        ("rules:\n\t- a", "tabs"),
        ("{\"a\": 1}\n{\"a\": 2}", "second document"),
    ];
    for (text, cause) in cases {
        for error in [Environment::parse(text).unwrap_err(), Config::parse(text).unwrap_err()] {
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
    assert!(Environment::parse("tools: [{name: t, description: “Finds” a page.}]").is_ok());
}

#[test]
fn a_key_that_a_server_dumps_as_null_is_absent() {
    let tool = json!({ "name": "t", "title": null, "inputSchema": null, "outputSchema": null, "annotations": null });
    assert!(Environment::from_value(&json!({ "meta": null, "nextCursor": null, "tools": [tool] })).is_ok());
    assert!(Config::from_value(&json!({ "rules": { "cycle": null }, "ignore": null, "claims": null })).is_ok());
}

#[test]
fn a_canvas_whose_edges_are_null_is_still_a_canvas() {
    let node = json!({ "id": "a", "type": "llm", "position": { "x": 0, "y": 0 }, "data": {}, "parentId": null });
    let report =
        validate(&json!({ "nodes": [node], "edges": null, "viewport": null }).to_string(), &Options::default());
    assert_eq!((report.format, report.issues), (Some(flowvet::Format::Canvas), Vec::new()));
}

#[test]
fn another_engines_word_for_a_field_suggests_ours() {
    let report = flowvet::validate("{name: f, nodes: [{id: a, prompt: Write.}], outputs: [a]}", &Default::default());
    let issue = report.issues.iter().find(|issue| issue.rule == "unknown-field").unwrap();
    assert_eq!((issue.suggestion.as_deref(), issue.fixes.len()), (Some("Did you mean \"instructions\"?"), 1));
}
