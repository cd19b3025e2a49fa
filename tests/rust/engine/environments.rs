//! Environments made from the files that people have, and several of them merged.

use flowvet::{Config, Environment, Options, Report, requirements, validate};
use serde_json::{Value, json};

fn options(environment: Environment) -> Options {
    let mut options = Options::default();
    options.environment = environment;
    options
}

fn report(environment: Environment, step: &str) -> Report {
    let workflow = format!("{{name: t, nodes: [{{id: a, {step}}}], outputs: [a]}}");
    validate(&workflow, &options(environment))
}

fn rules(environment: &Environment, step: &str) -> Vec<String> {
    report(environment.clone(), step).issues.iter().map(|issue| issue.rule.to_string()).collect()
}

fn calling(environment: &Environment, tool: &str, arguments: &str) -> Vec<String> {
    rules(environment, &format!("kind: tool, tools: [{tool}], tool_args: {{{arguments}}}"))
}

fn read(value: Value) -> Environment {
    Environment::parse(&value.to_string()).unwrap()
}

fn required(environment: Environment) -> Vec<String> {
    requirements("{name: t, nodes: []}", &options(environment)).into_iter().map(|one| one.name).collect()
}

fn city() -> Value {
    json!({"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]})
}

#[test]
fn every_kind_of_tool_list_gives_the_same_verdicts() {
    let mcp = json!({"name": "weather", "inputSchema": city(), "annotations": {"readOnlyHint": true}});
    let legacy = json!({"name": "weather", "parameters": city()});
    let lists = [
        json!([mcp]),
        json!([{"type": "function", "function": legacy}]),
        json!([{"type": "function", "name": "weather", "parameters": city(), "strict": false}]),
        json!([{"name": "weather", "input_schema": city(), "cache_control": {"type": "ephemeral"}}]),
        json!([{"type": "custom", "name": "weather", "input_schema": city()}]),
    ];
    let result = json!({"tools": [mcp], "nextCursor": null, "_meta": {}, "resultType": "complete", "ttlMs": 1, "cacheScope": "public"});
    let others = [
        json!({"jsonrpc": "2.0", "id": 1, "result": result}),
        result,
        json!([legacy]),
        json!({"functions": [legacy]}),
        json!({"tools": [legacy]}),
    ];
    for shape in lists.into_iter().flat_map(|list| [json!({"tools": list}), list]).chain(others) {
        let environment = read(shape.clone());
        assert!(calling(&environment, "weather", "city: Oslo").is_empty(), "{shape}");
        assert_eq!(calling(&environment, "weather", ""), ["missing-argument"], "{shape}");
        assert_eq!(calling(&environment, "wether", ""), ["misspelled-tool"], "{shape}");
    }
}

#[test]
fn built_in_tools_exist_with_unknown_parameters() {
    let environment = read(json!([
        {"type": "web_search_2025_08_26"},
        {"type": "file_search", "vector_store_ids": ["a"]},
        {"type": "custom", "custom": {"name": "grammar"}},
        {"type": "text_editor_20250728", "name": "str_replace_based_edit_tool"},
    ]));
    for tool in ["web_search", "file_search", "grammar", "str_replace_based_edit_tool"] {
        assert!(calling(&environment, tool, "anything: 1").is_empty(), "{tool}");
    }
    assert_eq!(calling(&environment, "fax", ""), ["missing-tool"]);
}

#[test]
fn a_partial_list_checks_what_it_has_and_proves_nothing_absent() {
    let weather = json!({"name": "weather", "inputSchema": city()});
    for shape in [
        json!({"tools": [weather], "nextCursor": "2"}),
        json!({"tools": [weather], "moreTools": true}),
        json!([weather, {"type": "mcp", "server_label": "docs"}]),
        json!([weather, {"type": "mcp_toolset", "mcp_server_name": "docs"}]),
        json!([weather, {"type": "namespace", "name": "crm", "tools": []}]),
    ] {
        let environment = read(shape);
        assert_eq!(calling(&environment, "weather", ""), ["missing-argument"]);
        let report = report(environment, "kind: tool, tools: [weather2]");
        assert!(report.issues.is_empty());
        assert_eq!(report.unchecked, ["tools"]);
    }
}

#[test]
fn a_clients_config_gives_requirements_and_says_nothing_of_tools() {
    let servers = json!({
        "git": {"command": "git-mcp", "env": {"A": "${TOKEN}", "B": "${workspaceFolder}/${userHome}", "C": "${input:key}", "D": 1}},
        "web": {"type": "http", "headers": {"Authorization": "Bearer ${env:KEY}"}},
        "off": {"command": "x", "disabled": true, "env": {"A": "${UNUSED}"}},
    });
    for shape in [
        json!({"mcpServers": servers, "globalShortcut": "", "tools": {"sandbox": true}}),
        json!({"servers": servers, "inputs": [{"id": "key", "type": "promptString"}]}),
    ] {
        assert!(calling(&read(shape.clone()), "fax", "").is_empty());
        assert_eq!(required(read(shape)), ["KEY", "TOKEN"]);
    }
}

#[test]
fn a_client_fills_in_variables_in_more_than_env_and_some_by_itself() {
    let servers = json!({
        "a": {"command": "${env:BIN}/run", "args": ["--key=${env:KEY}", "${PLAIN}", "${cwd}${file}${execPath}${/}"]},
        "b": {"url": "https://${env:HOST}/mcp?${PORT:-80}", "description": "Needs ${NOTHING}"},
        "c": {"env": {"A": "${relativeFile} ${env:cwd} ${fileName} ${userHomeDir}"}},
        "proxy": {"args": ["--header", "Authorization:${HEADER}"], "env": {"HEADER": "Bearer ${TOKEN}"}},
    });
    let expected = ["BIN", "HOST", "KEY", "PLAIN", "TOKEN", "cwd", "fileName", "userHomeDir"];
    assert_eq!(required(read(json!({"mcpServers": servers}))), expected);
}

#[test]
fn neurosurfers_mcp_json_asks_for_what_its_engine_fills_in() {
    let server = |name: &str, enabled: bool| {
        json!({
            "name": name, "transport": "stdio", "enabled": enabled, "tool_prefix": null, "command": "run",
            "args": ["${ARGUMENT}"], "env": {"A": format!("${{{name}_TOKEN}}")}, "cwd": null, "url": "${URL}",
            "headers": {"Authorization": "Bearer ${KEY}"}, "origin": null,
        })
    };
    assert_eq!(required(read(json!({"servers": [server("ON", true), server("OFF", false)]}))), ["KEY", "ON_TOKEN"]);
}

#[test]
fn a_blank_value_does_not_hide_one_in_another_case() {
    let environment = read(json!({"mcpServers": {"a": {"args": ["${key}"]}}, "values": {"key": " ", "KEY": true}}));
    assert!(requirements("{name: t, nodes: []}", &options(environment))[0].satisfied);
}

#[test]
fn the_python_sdks_dump_of_a_tool_list_is_read() {
    let dump = |cursor: Value| {
        let tool = json!({
            "name": "weather", "title": null, "description": null, "input_schema": city(), "execution": null,
            "output_schema": city(), "icons": null, "annotations": null, "meta": null,
        });
        read(json!({
            "meta": null, "ttl_ms": 0, "cache_scope": "private", "next_cursor": cursor, "tools": [tool],
            "result_type": "complete",
        }))
    };
    assert_eq!(calling(&dump(Value::Null), "weather", ""), ["missing-argument"]);
    assert_eq!(calling(&dump(Value::Null), "fax", ""), ["missing-tool"]);
    assert!(calling(&dump(json!("2")), "fax", "").is_empty());

    let blocks = "nodes:
  - {id: a, type: tool, tool: weather, in: {city: Oslo}, out: found}
  - {id: b, type: task, kind: set, value: '${found.cty}', out: city}";
    assert_eq!(validate(blocks, &options(dump(Value::Null))).issues[0].rule, "unknown-property");
}

#[test]
fn json_may_have_comments_and_trailing_commas() {
    let config = r#"// Mine, with "${NOT_THIS}".
{
  "inputs": [1, ], /* é
  */ "servers": {
    // "old": {"url": "${NOR_THIS}"},
    "web": {"url": "https://example.com/*/${env:KEY}#a",}, // The new one.
  },
}"#;
    for text in [config.to_owned(), config.replace('\n', "\r"), format!("\u{feff}{}", config.replace('\n', "\r\n"))] {
        assert_eq!(required(Environment::parse(&text).unwrap()), ["KEY"]);
        assert_eq!(required(Environment::merge(&[&text, "{}"]).unwrap()), ["KEY"]);
    }
    for yaml in ["{mcpServers: {a: {url: 'http://h/${KEY}'}}}", "\"mcpServers\":\n  a:\n    url: http://h/${KEY}"] {
        assert_eq!(required(Environment::parse(yaml).unwrap()), ["KEY"]);
    }
}

#[test]
fn a_config_is_as_strict_about_null_and_pins_formats() {
    for (text, complaint) in [
        ("rule:", "did you mean \"rules\""),
        ("rules: {cycel: null}", "names no rule"),
        ("formats: []", "must name a format"),
        ("formats: [grpah]", "formats[0] must be \"graph\""),
    ] {
        let error = Config::parse(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
    let mut options = Options::default();
    options.config = Config::parse("{\"formats\": [\"blocks\"]} // Only these.").unwrap();
    let graph = "{name: t, nodes: [{id: a, goal: Hum.}], outputs: [a]}";
    let package = json!({"workflow.yaml": "name: t", "graph.yaml": graph}).to_string();
    let live = flowvet::LiveWorkflow::new(graph, options.clone()).report().clone();
    for report in [validate(graph, &options), validate(&package, &options), live] {
        assert_eq!((report.ok, &*report.issues[0].rule), (false, "unsupported-format"));
    }
    assert!(validate("nodes: [{id: a, type: task, kind: set, value: 1}]", &options).ok);
}

#[test]
fn neurosurfers_manifest_gives_names_and_settings() {
    let mut manifest = json!({
        "neurosurfer_version": "2.0.0",
        "node_kinds": {},
        "tools": [{
            "name": "sql", "inputs": ["dsn", "query"], "workflow_usable": true, "capabilities": ["db.query"],
            "secret_inputs": ["dsn"], "credential_help": "", "settings_schema": null, "operations": [],
        }],
        "mcp": {"configured_servers": []},
    });
    let environment = read(manifest.clone());
    assert!(calling(&environment, "sql", "query: 1").is_empty());
    assert_eq!(calling(&environment, "sql", "qery: x"), ["unused-argument"]);
    assert_eq!(calling(&environment, "telefax", ""), ["missing-tool"]);
    manifest["mcp"]["configured_servers"] = json!([{"name": "office", "enabled": true}]);
    assert!(calling(&read(manifest), "telefax", "").is_empty());
}

#[test]
fn an_error_names_the_key_and_never_the_value() {
    for (options, complaint) in [
        (json!({ "environment": { "moreTools": "hush" } }), "environment.moreTools must be true or false"),
        (json!({ "environment": { "models": "hush" } }), "environment.models must be a list"),
        (json!({ "environment": { "models": ["m", 7] } }), "environment.models[1] must be a string"),
        (json!({ "environment": { "tools": [["hush"]] } }), "environment.tools[0] must be an object"),
        (json!({ "environment": { "tools": [{ "name": null }] } }), "environment.tools[0].name is missing"),
        (json!({ "environment": { "schemas": { "s": "hush" } } }), "environment.schemas.s must be a JSON Schema"),
        (
            json!({ "environment": { "servers": [{ "name": "s", "env": "hush" }] } }),
            "environment.servers[0].config.env must be an object",
        ),
        (
            json!({ "environment": { "canvas": { "kinds": { "k": { "handles": { "in": { "h": { "max": "hush" } } } } } } } }),
            "environment.canvas.kinds.k.handles.in.h.max must be a whole number, 0 or more",
        ),
        (
            json!({ "environment": { "canvas": { "kinds": { "k": { "promts": "hush" } } } } }),
            r#"environment.canvas.kinds.k.promts is not a known key; did you mean "prompts"?"#,
        ),
        (
            json!({ "environment": { "canvas": { "placeholders": ["hush"] } } }),
            "environment.canvas.placeholders must be two delimiters",
        ),
        (json!({ "config": { "claims": { "alpha": 7 } } }), "config.claims.alpha must be a number from 0 to 1"),
        (
            json!({ "config": { "rules": { "cycle": "hush" } } }),
            r#"config.rules.cycle must be "off", "info", "warning" or "error""#,
        ),
        (
            json!({ "config": { "ignore": [{ "rule": "cycle", "step": 7 }] } }),
            "config.ignore[0].step must be a step's id, or a list of ids",
        ),
        (
            json!({ "config": { "ignore": [{ "rule": "cycle", "why": null }] } }),
            "config.ignore[0].why is not a known key; the keys are rule, step, subject, reason",
        ),
    ] {
        assert_eq!(Options::from_value(&options).unwrap_err().to_string(), complaint);
    }
    let lenient = json!({ "$schema": "s", "config": { "_note": 1, "rules": null, "claims": { "alpha": null } } });
    assert_eq!(Options::from_value(&lenient).unwrap().config.claims.alpha, 0.05);
}

#[test]
fn mistakes_are_still_refused() {
    for (text, complaint) in [
        ("tool: []", "did you mean \"tools\""),
        ("{tools: [], provider: []}", "did you mean \"providers\""),
        ("nextCursor: a", "nextCursor is not a known key"),
        ("mcpServer: {}", "is not a known key"),
        ("mcpServers: {a: 1}", "must be an object"),
        ("{jsonrpc: '2.0', error: {code: 1}}", "reply with an error"),
        ("{jsonrpc: '2.0', result: {}}", "result.tools is missing"),
        ("[{type: function}]", "tools[0].name is missing"),
        ("[1]", "tools[0] must be an object"),
        ("{tools: 3, functions: [{name: a}]}", "must be a list"),
        ("{neurosurfer_version: 2, tools: [1]}", "name is missing"),
        ("tool:", "did you mean \"tools\""),
        ("callables: {'m:f': {paramters: null}}", "did you mean \"parameters\""),
        ("tools: [{name: a, inputschema: {}}]", "did you mean \"inputSchema\""),
        ("tools: [{name: a, secret_parameters: {}}]", "did you mean \"secretParameters\""),
        ("servers: [{name: a, confg: {}}]", "did you mean \"config\""),
        ("/* One,\ntwo. */\n{\"tools\": [}", "line 3"),
        ("words", "must be an object"),
    ] {
        let error = Environment::parse(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}

#[test]
fn merging_joins_lists_and_the_later_entry_wins() {
    let strict = json!([{"name": "weather", "input_schema": city()}, {"name": "clock"}]).to_string();
    let merged = Environment::merge(&[&strict, "providers: [a]", "", "{providers: [b], tools: null}"]).unwrap();
    assert_eq!(calling(&merged, "weather", ""), ["missing-argument"]);
    assert!(rules(&merged, "instructions: Hum., provider: a").is_empty());
    assert_eq!(rules(&merged, "instructions: Hum., provider: other"), ["unknown-model"]);

    let merged = Environment::merge(&[&strict, "tools: [{name: weather}]"]).unwrap();
    assert!(calling(&merged, "weather", "").is_empty() && calling(&merged, "clock", "").is_empty());

    let on = "mcpServers: {git: {env: {A: '${TOKEN}'}}}";
    assert!(required(Environment::merge(&[on, "servers: [{name: git, enabled: false}]"]).unwrap()).is_empty());
    assert!(Environment::merge(&["tools: [{}]", "tools: []"]).is_err());
}

#[test]
fn merging_knows_both_spellings_of_an_import() {
    let workflow = "{name: t, inputs: {x: string}, nodes: [{id: a, kind: function, callable: 'm:f'}], outputs: [a]}";
    let texts = ["callables: {'m:f': {parameters: []}}", "callables: {m.f: {parameters: [x]}}"];
    assert!(validate(workflow, &options(Environment::merge(&texts).unwrap())).ok);
}

#[test]
fn a_merged_list_is_partial_until_a_later_text_says_otherwise() {
    let texts = ["{tools: [{name: one}], nextCursor: b}", "tools: [{name: two}]", "moreTools: false"];
    assert!(calling(&Environment::merge(&texts[..2]).unwrap(), "telefax", "").is_empty());
    assert_eq!(calling(&Environment::merge(&texts).unwrap(), "telefax", ""), ["missing-tool"]);
}

#[test]
fn the_tools_of_a_server_are_not_missing_until_the_list_is_said_to_be_whole() {
    let bundled = Environment::bundled_json("neurosurfer").unwrap();
    let issues = |texts: &[&str]| calling(&Environment::merge(texts).unwrap(), "open_ticket", "");
    for config in [r#"{"servers": [{"name": "desk"}]}"#, r#"{"mcpServers": {"desk": {"command": "desk"}}}"#] {
        assert_eq!([issues(&[bundled, config]), issues(&[config, bundled])], [[""; 0]; 2], "{config}");
        let merged = Environment::merge(&[bundled, config]).unwrap();
        assert_eq!(report(merged, "kind: tool, tools: [open_ticket]").unchecked, ["tools"]);
        assert_eq!(issues(&[bundled, config, "tools: [{name: lookup}]", "moreTools: false"]), ["missing-tool"]);
    }
    assert_eq!(issues(&[bundled, "servers: [{name: desk, enabled: false}]"]), ["missing-tool"]);
    assert_eq!(issues(&["{tools: [], servers: [{name: desk}]}"]), ["missing-tool"]);
}

#[test]
fn a_text_that_is_no_workflow_is_not_said_to_need_nothing() {
    let options = Options::default();
    for text in ["", "just words", "nodes: [", "{title: Notes}"] {
        assert!(!flowvet::checked_requirements(text, &options).unwrap_err().report.ok, "{text}");
        assert!(flowvet::LiveWorkflow::new(text, options.clone()).checked_requirements().is_err(), "{text}");
    }
    assert!(flowvet::Package::default().checked_requirements(&options).is_err());
    assert_eq!(flowvet::checked_requirements("{name: t, nodes: [{id: a}]}", &options).unwrap(), []);
}
