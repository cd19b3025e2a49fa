//! Nothing that flowvet gives back repeats a secret typed into a workflow.

use crate::support::text::saved_forms;
use crate::support::{assert_no_faults, neurosurfer_options, only_issue};
use flowvet::{Options, mask_secrets, requirements, summarize, validate};
use serde_json::json;

/// Every secret below holds this, so that a part of one is noticed too.
const MARK: &str = "EXAMPLE";

const SECRETS: [&str; 6] = [
    "sk-EXAMPLE0000000000EXAMPLE",
    "ghp_EXAMPLE0000000000EXAMPLE",
    "xoxb-EXAMPLE-000000000-EXAMPLE",
    "Bearer EXAMPLE0000000000EXAMPLE",
    "AKIAEXAMPLE00EXAMPLE",
    "postgresql://app:EXAMPLE@db.example.com/shop",
];

/// Fields of a step, with `§` for the secret, in places that some rule quotes or shows in an excerpt.
const FIELDS: &[&str] = &[
    "goal: Use § for {nope}",
    "goal: 'Use {§} and {\"key\": \"§\"}'",
    "goal: 'Use § {'",
    "goal: 'Fetch § from the url'",
    "goal: 'Use {nope[§]}'",
    "goal: |\n      漢字 😀\n      § {nope}",
    "goal: Write {nope} # §",
    "kind: §",
    "mode: §",
    "§: 1",
    "§: 1\n    §: 2",
    "depends_on: ['§']",
    "depends_on: §",
    "on_error: §",
    "tools: ['§']",
    "secrets: ['§']",
    "output_schema: { type: '§' }",
    "when: \"'§'.lower()\"",
    "when: \"'§' == ''\"",
    "when: §",
    "tools: [read_file]\n    tool_args: { offset: '§' }",
    "tools: [http]\n    tool_args: { '§': '{nope}' }",
    "tools: [sql]\n    tool_args: { operation: '§' }",
    "kind: router\n    routes: { '§': nope }",
    "kind: subgraph\n    body: [{ id: '§', goal: '{nope}' }]",
];

const UNPARSABLE: [&str; 4] = [
    "name: f\nnodes: [{ id: a, goal: \"Use §",
    "name: f\nnodes:\n  - id: a\n    goal: §: and: so on\n",
    "{\"name\": \"f\", \"nodes\": [{\"id\": \"a\", \"goal\": \"§\" \"when\"}]}",
    "name: f\nnodes: *§\n",
];

#[test]
fn a_secret_in_any_field_is_never_repeated() {
    check_never_repeated(FIELDS.iter().map(|field| workflow(field)));
}

#[test]
fn a_secret_in_a_file_that_does_not_parse_is_never_repeated() {
    for document in UNPARSABLE {
        only_issue(&validate(&document.replace('§', SECRETS[0]), &Options::default()), "syntax");
    }
    check_never_repeated(UNPARSABLE.into_iter().map(str::to_owned));
}

#[test]
fn a_secret_that_only_decoding_or_the_environment_reveals_is_masked() {
    let fields = [
        r#"goal: "Use \x73k-EXAMPLE0000000000EXAMPLE""#,
        r#"goal: "One line\nsk-EXAMPLE0000000000EXAMPLE""#,
        r#"goal: "postgresql:\/\/app:EXAMPLE@db.example.com""#,
        "goal: >\n      Send Bearer\n      EXAMPLE0000000000EXAMPLE",
        "tools: [web_search]\n    tool_args: { api_key: EXAMPLE }",
    ];
    for document in fields.map(workflow) {
        only_issue(&validate(&document, &neurosurfer_options()), "hardcoded-secret");
        assert_no_faults(&leaks(&document));
    }
}

#[test]
fn masking_keeps_every_line_and_column() {
    let marked = workflow("goal: 漢 postgresql://app:pä😀ß@db.example.com {nope}");
    for (form, document) in saved_forms(&marked) {
        assert_eq!(mask_secrets(&document, &Options::default()), document.replace("pä😀ß", "*****"), "{form}");
    }
}

#[test]
fn what_only_looks_like_a_secret_is_left_alone() {
    let document = workflow("goal: A task-oriented-and-quite-long-name, sk-short, https://example.com:8080/a@b");
    assert_eq!(mask_secrets(&document, &Options::default()), document);
    assert!(validate(&document, &Options::default()).issues.is_empty());
}

#[test]
fn a_requirement_never_quotes_the_stored_value() {
    let mut options = Options::default();
    let tool = json!({ "name": "sql", "secretParameters": { "dsn": { "format": "connection-url" } } });
    let environment = json!({ "tools": [tool], "values": { "DB": "postgresql://app@host:EXAMPLE/shop" } });
    options.environment = flowvet::Environment::parse(&environment.to_string()).unwrap();
    let document = workflow("tools: [sql]\n    secrets: [DB]\n    tool_args: { dsn: '${DB}' }");
    let found = requirements(&document, &options);
    assert!(found[0].problem.is_some());
    assert!(!json!(found).to_string().contains(MARK));
}

fn workflow(field: &str) -> String {
    format!("name: f\nnodes:\n  - id: a\n    {field}\noutputs: [a]\n")
}

#[track_caller]
fn check_never_repeated(templates: impl Iterator<Item = String>) {
    let documents = templates.flat_map(|template| SECRETS.map(|secret| template.replace('§', secret)));
    assert_no_faults(&documents.flat_map(|document| leaks(&document)).collect::<Vec<_>>());
}

fn leaks(document: &str) -> Vec<String> {
    let options = neurosurfer_options();
    let report = validate(document, &options);
    let outputs = [
        ("report", json!(report).to_string()),
        ("summary", summarize(&report)),
        ("masked text", mask_secrets(document, &options)),
        #[cfg(feature = "cli")]
        ("human report", crate::support::program::check_text(document, &["--env", "neurosurfer"]).stdout),
    ];
    let leaking = outputs.into_iter().filter(|(_, output)| output.contains(MARK));
    leaking.map(|(name, output)| format!("the {name} of {document:?} is {output:?}")).collect()
}

#[test]
fn a_secret_parameter_is_masked_in_a_file_that_does_not_parse() {
    assert_no_faults(&leaks(&workflow("tools: [web_search]\n    tool_args: { api_key: EXAMPLE, oops: [}")));
}

#[test]
fn a_password_is_masked_when_its_parameter_or_its_step_is_misspelled() {
    let fields = [
        "tools: [web_search]\n    tool_args: { api_kye: EXAMPLE }",
        "tools: [web_search]\n    tool_args: { serp: EXAMPLE }",
        "tools: [http]\n    tool_args: { pasword: EXAMPLE }",
        "tools: [sql]\n    tool_args: { dns: EXAMPLE, oops: 1 }",
        "kind: tol\n    tool_args: { db_password: EXAMPLE }",
        "password:\n      - EXAMPLE",
        "disabled: { name: Authorization, value: EXAMPLE }",
        "goal: 'Open https://example.com/?api_key=EXAMPLE&q={nope}'",
    ];
    assert_no_faults(&fields.iter().flat_map(|field| leaks(&workflow(field))).collect::<Vec<_>>());

    let mut options = Options::default();
    options.environment = flowvet::Environment::parse("canvas: {kinds: {mail: {secrets: [login/phrase]}}}").unwrap();
    let canvas =
        json!({ "nodes": [{ "id": "a", "type": "mial", "data": { "login": { "phrase": MARK } } }], "edges": [] });
    assert!(!mask_secrets(&canvas.to_string(), &options).contains(MARK));
}

#[test]
fn counts_lists_and_placeholders_beside_such_words_stay_readable() {
    let document = workflow("secrets: [DB]\n    tool_args: { max_tokens: 9, password: '${DB}', token: \"{topic}\" }");
    assert_eq!(mask_secrets(&document, &neurosurfer_options()), document);
}

#[test]
fn a_plan_is_printed_without_its_secrets() {
    let fields = "tools: [web_search]\n    goal: Use sk-EXAMPLE0000000000EXAMPLE\n    tool_args: { api_key: EXAMPLE }";
    let validated = flowvet::Validated::new(&workflow(fields), &neurosurfer_options()).unwrap();
    let masked = flowvet::masked_plan(&validated);
    assert_eq!(masked["steps"][0]["fields"]["tool_args"]["api_key"], "*******");
    assert!(!masked.to_string().contains(MARK));
    assert!(json!(flowvet::compile(&validated)).to_string().contains(MARK));
}
