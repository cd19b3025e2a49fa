//! Every kind of file that the program reads, as people and their tools save it.

use crate::support::program::{Folder, Run, assert_holds};
use serde_json::{Map, Value, json};

const GRAPH: &str = "name: thé
inputs:
  text: string
nodes:
  - id: étape
    kind: function
    callable: clean:run
  - id: 草稿
    instructions: Write 😀 {topic}.
    tools: [serch]
    depends_on: [étape]
  - id: rows
    kind: tool
    tools: [search]
    secrets: [FLOW_DB]
    tool_args: { url: '${FLOW_DB}' }
outputs: [草稿, rows]
";
const PACKAGE: [(&str, &str); 4] = [
    ("workflow.yaml", "name: thé\ntags:\n  - a\n"),
    ("graph.yaml", GRAPH),
    ("agents/草稿.yaml", "goal: Hi\ninstructions: Use {nothing}.\n"),
    ("clean.py", "# café\ndef run(text, other):\n    return text\n"),
];
const ANALYSIS: &str = r#"{
  "objective": "Café",
  "series": [{ "name": "stress", "values": [1, 2, 3] }],
  "explanation": { "narrative": "Stress fell." }
}"#;
const TOML: &str = "# é\n[rules]\nunknown-variable = \"warning\"\n";
const DOTENV: &str = "# é\nA=1\nFLOW_DB=\"set\"\n";

/// A file, a clean text for it, and a call whose answer depends on it.
const READINGS: [(&str, &str, &str); 13] = [
    ("flow.yaml", GRAPH, "check flow.yaml"),
    ("tree/Données/FLOW.YML", GRAPH, "check tree"),
    ("p/workflow.yaml", PACKAGE[0].1, "check p"),
    ("p/graph.yaml", GRAPH, "check p"),
    ("p/agents/草稿.yaml", PACKAGE[2].1, "check p"),
    ("p/clean.py", PACKAGE[3].1, "check p"),
    ("tools.yml", "tools:\n  - name: search\n", "check flow.yaml --env tools.yml"),
    (
        "mcp.json",
        "{\"mcpServers\":\n{\"a\": {\"env\": {\"T\": \"${FLOW_T}\"}}}}",
        "requirements flow.yaml --env mcp.json",
    ),
    ("rules.yml", "rules:\n  unknown-variable: warning\n", "check flow.yaml --config rules.yml"),
    ("flowvet.toml", TOML, "check flow.yaml"),
    ("RULES.TOML", TOML, "check flow.yaml --config RULES.TOML"),
    (".env", DOTENV, "requirements flow.yaml --env-file .env"),
    ("analysis.json", ANALYSIS, "claims analysis.json"),
];

fn folder() -> Folder {
    let folder = Folder::with(&[("flow.yaml", GRAPH)]);
    for (path, text) in PACKAGE {
        folder.write(&format!("p/{path}"), text.as_bytes());
    }
    folder
}

fn run(folder: &Folder, call: &str) -> Run {
    Run::of(&mut folder.flowvet(&call.split(' ').collect::<Vec<_>>()))
}

fn run_with(path: &str, bytes: &[u8], call: &str) -> Run {
    let folder = folder();
    folder.write(path, bytes);
    run(&folder, call)
}

fn whole(run: Run) -> (Option<i32>, String, String) {
    (run.status, run.stdout, run.stderr)
}

fn utf16(text: &str, pair: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(pair).collect()
}

fn saved_otherwise(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
    ]
}

#[test]
fn encodings_and_line_ends_change_no_word_of_the_answer() {
    for (path, text, call) in READINGS {
        let clean = whole(run_with(path, text.as_bytes(), call));
        assert_eq!(clean.2, "", "{path}");
        assert_ne!(clean, whole(run_with(path, b"", call)), "{path} makes no difference");
        for (change, bytes) in saved_otherwise(text) {
            assert_eq!(whole(run_with(path, &bytes, call)), clean, "{path} with {change}");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_file_is_read_past_the_limit() {
    let folder = folder();
    for call in ["check /dev/zero", "check - --diff", "plan /dev/zero", "requirements -"] {
        let endless = std::fs::File::open("/dev/zero").unwrap();
        let run = Run::of(folder.flowvet(&call.split(' ').collect::<Vec<_>>()).stdin(endless));
        assert_eq!(run.status, Some(1), "{call}");
        assert!(call.contains("diff") || (run.stdout + &run.stderr).contains("too large to check"), "{call}");
    }
    for call in [
        "check flow.yaml --env /dev/zero",
        "check flow.yaml --config /dev/zero",
        "requirements flow.yaml --env-file /dev/zero",
        "claims /dev/zero",
        "serve --port 0 --env /dev/zero",
    ] {
        let run = run(&folder, call);
        assert_eq!(run.status, Some(2), "{call}");
        assert_holds(&run.stderr, "the limit is 32 MiB");
    }
    for (path, call) in
        [("p/agents/a.yaml", "check p"), ("flow.yaml", "check flow.yaml --fix"), ("flowvet.toml", "rules")]
    {
        std::fs::File::create(folder.path(path)).unwrap().set_len(1 << 32).unwrap();
        let run = run(&folder, call);
        assert_holds(&(run.stdout + &run.stderr), "too large");
        assert_eq!(folder.path(path).metadata().unwrap().len(), 1 << 32);
    }
}

#[test]
fn a_fix_keeps_the_byte_order_mark() {
    let text =
        |braces: &str| format!("\u{feff}name: a\nnodes:\n  - id: a\n    goal: Use {braces} here\noutputs: [a]\n");
    let folder = Folder::with(&[("flow.yaml", &text("{}"))]);
    folder.check(&["flow.yaml", "--fix"]);
    assert_eq!(folder.read("flow.yaml"), text("{{}}"));
}

#[test]
fn an_encoding_that_cannot_be_told_is_named() {
    for (path, text, call) in READINGS {
        let utf32 = format!("\u{feff}{text}").chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
        for bytes in [utf16(&text.replace(|letter: char| !letter.is_ascii(), "x"), u16::to_le_bytes), utf32] {
            let complaint = run_with(path, &bytes, call).stderr;
            assert!(complaint.contains(path) && complaint.contains("UTF-8"), "{path}: {complaint}");
        }
    }
}

#[test]
fn a_package_in_one_file_has_its_python_read_however_it_is_written() {
    let files: Map<_, _> = PACKAGE.into_iter().map(|(path, text)| (path.to_owned(), text.into())).collect();
    let json = format!("{:#}", Value::Object(files));
    let yaml = PACKAGE.map(|(path, text)| format!("{path}: {}\n", json!(text))).concat();
    let clean = whole(run_with("map", json.as_bytes(), "check map"));
    assert_holds(&clean.1, "missing-argument");
    let near_misses = [("YAML", yaml.into()), ("a trailing comma", json.replace("\n}", ",\n}").into())];
    for (change, bytes) in saved_otherwise(&json).into_iter().chain(near_misses) {
        assert_eq!(whole(run_with("map", &bytes, "check map")), clean, "{change}");
    }
}

#[test]
fn a_packages_file_that_the_engine_would_not_find_is_pointed_out() {
    for (wanted, named, verdict) in [
        ("workflow.yaml", "workflow.yml", "has no manifest"),
        ("workflow.yaml", "WORKFLOW.YML", "has no manifest"),
        ("graph.yaml", "graph.yml", "lacks its graph"),
        ("graph.yaml", "GRAPH.YML", "lacks its graph"),
        ("agents/草稿.yaml", "agents/草稿.yml", "reads \"topic\""),
    ] {
        let folder = folder();
        std::fs::remove_file(folder.path("flow.yaml")).unwrap();
        std::fs::rename(folder.path("p").join(wanted), folder.path("p").join(named)).unwrap();
        for call in ["check p", "check ."] {
            let run = run(&folder, call);
            assert_holds(&run.stdout, verdict);
            assert_holds(&run.stderr, &format!("{named} is not read; the engine looks for {wanted}"));
            assert!(!run.stdout.contains("Checked"), "{named} is checked alone too");
        }
    }
}

#[test]
fn another_products_workflow_yml_makes_no_package() {
    let run = run_with("other/workflow.yml", b"name: nightly\ndescription: Builds\n", "check other");
    assert_holds(&run.stderr, "found no workflow");
    let beside_a_graph = Folder::with(&[("workflow.yml", "name: nightly\nschedule: daily\n"), ("graph.yaml", GRAPH)]);
    assert_holds(&beside_a_graph.check(&["."]).stdout, "graph.yaml: refused");
}

#[test]
fn the_twin_that_macos_leaves_is_no_override() {
    let with_twin = run_with("p/agents/._草稿.yaml", b"\0\x05\x16\x07\xb0", "check p");
    assert_eq!(whole(with_twin), whole(run(&folder(), "check p")));
}

#[test]
fn a_module_that_does_not_parse_is_pointed_out() {
    let run = run_with("p/clean.py", b"```python\ndef run(text): pass\n```", "check p");
    assert_holds(&run.stderr, "p/clean.py is not checked: it is not valid Python");
}

#[test]
fn an_analysis_as_a_server_dumps_it_has_the_same_answer() {
    let dumped = json!({
        "objective": "Café", "stepPlan": null, "outputProfile": null, "errors": null, "completedSteps": null,
        "datasets": null, "aliases": null,
        "series": [{ "name": "stress", "unit": null, "aliases": null, "points": null, "values": [1, 2, 3] }],
        "temporal": { "period": null, "stats": { "stress": { "first": null, "last": null, "trend": null } } },
        "pattern": null,
        "correlation": { "pairs": null, "insights": null, "summary": null },
        "explanation": { "narrative": "Stress fell.", "keyPoints": null, "summary": null },
    });
    let answer = |text: &str| whole(run_with("analysis.json", text.as_bytes(), "claims analysis.json"));
    assert_eq!(answer(&dumped.to_string()), answer(ANALYSIS));
}

#[test]
fn a_near_miss_is_named() {
    let in_chat = |text: &str| format!("Here it is:\n\n```\n{text}\n```\n");
    let (toml, dotenv) = ("check flow.yaml", "requirements flow.yaml --env-file .env");
    for (path, text, call, cause) in [
        ("flowvet.toml", in_chat(TOML), toml, "Markdown code fence"),
        ("flowvet.toml", TOML.replace("\"warning\"", "“warning”"), toml, "(line 3); curly quotes"),
        ("flowvet.toml", TOML.replace("= ", "=\u{a0}"), toml, "(line 3); a non-breaking"),
        (".env", in_chat(DOTENV), dotenv, "Markdown code fence"),
        (".env", "A=1\rB\u{a0}C=2\r".to_owned(), dotenv, "non-breaking"),
        ("tools.yml", in_chat("tools: []"), "check flow.yaml --env tools.yml", "Markdown code fence"),
        ("rules.yml", "rules:\n\tcycle: error".to_owned(), "check flow.yaml --config rules.yml", "tabs"),
        ("analysis.json", format!("// mine\n{ANALYSIS}"), "claims analysis.json", "comments"),
        ("flow.yaml", in_chat(GRAPH), "requirements flow.yaml", "Markdown code fence"),
    ] {
        assert_holds(&run_with(path, text.as_bytes(), call).stderr, cause);
    }
}

#[test]
fn a_diff_has_its_lines_whatever_ends_them() {
    let diff = |end| {
        let text = "name: a\nnodes:\n  - id: a\n    goal: Use {} here\noutputs: [a]\n".replace('\n', end);
        run_with("flow.yaml", text.as_bytes(), "check flow.yaml --diff").stdout
    };
    assert_holds(&diff("\n"), "\n+    goal: Use {{}} here\n");
    assert_eq!([diff("\r\n"), diff("\r")], [diff("\n"), diff("\n")]);
}

#[test]
fn no_nesting_overflows_the_stack() {
    let brackets = "[".repeat(100_000) + &"]".repeat(100_000);
    let dotted_tables = format!("{{a{} = ", ".a".repeat(78)).repeat(78) + "1" + &"}".repeat(78);
    for (path, text, call, cause) in [
        ("flowvet.toml", format!("rules = {brackets}"), "check flow.yaml", "depth"),
        ("flowvet.toml", format!("rules = {dotted_tables}"), "check flow.yaml p", "levels deep"),
        ("analysis.yml", format!("temporal: {brackets}"), "claims analysis.yml", "levels deep"),
        ("p/clean.py", format!("x = {brackets}"), "check p", "past the limits"),
    ] {
        assert_holds(&run_with(path, text.as_bytes(), call).stderr, cause);
    }
}
