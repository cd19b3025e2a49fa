//! Packages: the manifest, the entrypoint and overrides.

use flowvet::{Options, Package, Plan, Report, Stage};

const GRAPH: &str = "name: poem\ninputs: {topic: string}\nnodes:\n  - id: draft\n    instructions: Write about {topic}.\n    policy: {retries: 2}\n  - {id: polish, depends_on: [draft], instructions: Polish it.}\noutputs: [polish]\n";

fn package(files: &[(&str, &str)]) -> Package {
    let mut package = Package::default();
    for (path, text) in [("workflow.yaml", "name: poem"), ("graph.yaml", GRAPH)].iter().chain(files) {
        package.insert(path, (*text).to_owned()).unwrap();
    }
    package
}

fn places(report: &Report) -> Vec<String> {
    let place = |issue: &flowvet::Issue| {
        let at = issue.location.as_ref().unwrap();
        format!("{} {}:{}:{} {}", issue.rule, at.file.as_deref().unwrap(), at.line, at.column, issue.path)
    };
    report.issues.iter().map(|issue| place(issue).trim_end().to_owned()).collect()
}

fn found(files: &[(&str, &str)]) -> Vec<String> {
    places(&package(files).validate(&Options::default()))
}

#[test]
fn an_issue_lies_in_the_file_that_holds_it() {
    let graph = GRAPH.replace("Polish it.", "'Polish {drat}.'");
    let files = [
        ("graph.yaml", graph.as_str()),
        ("agents/draft.yaml", "# é\r\ninstructions: >\r\n  Write on {topic}\r\n  and {mood}.\r\n"),
    ];
    assert_eq!(
        found(&files),
        [
            "unknown-variable graph.yaml:7:62 /nodes/1/instructions",
            "unknown-variable agents/draft.yaml:4:8 /instructions"
        ]
    );
}

#[test]
fn a_field_that_is_not_overridden_stays_in_the_graph() {
    let graph = GRAPH.replace("retries: 2", "retries: x");
    assert_eq!(
        found(&[("graph.yaml", &graph), ("agents/draft.yaml", "model: m")]),
        ["invalid-field graph.yaml:6:23 /nodes/0/policy/retries"]
    );
    assert_eq!(found(&[("graph.yaml", &graph), ("agents/draft.yaml", "policy: {timeout_s: 5}")]), [""; 0]);
}

#[test]
fn an_override_is_for_its_id_or_else_its_stem_and_only_at_the_top_of_agents() {
    let broken = "instructions: '{nothing} {topic}'";
    assert_eq!(
        found(&[("agents/x.yaml", &format!("id: draft\n{broken}"))]),
        ["unknown-variable agents/x.yaml:2:17 /instructions"]
    );
    for (path, text) in [
        ("agents/draft.yml", broken),
        ("agents/old/draft.yaml", broken),
        ("agents/other.yaml", broken),
        ("agents/draft.yaml", ""),
    ] {
        assert_eq!(found(&[(path, text)]), [""; 0], "{path}");
    }
    assert_eq!(found(&[("agents/draft.yaml", &format!("id: other\n{broken}"))]), [""; 0]);
}

#[test]
fn overrides_with_anchors_reach_the_plan() {
    let files = [
        ("agents/polish.yaml", "purpose: &p \"Sh\\u00f6rten it.\"\ninstructions: *p"),
        ("agents/draft.yaml", "policy: {timeout_s: 5}"),
    ];
    let Plan::Graph(plan) = flowvet::compile(&package(&files).gate(&Options::default()).unwrap()) else { panic!() };
    assert_eq!(plan.top.steps[0].fields["policy"], serde_json::json!({ "timeout_s": 5 }));
    assert_eq!(plan.top.steps[1].fields["instructions"], "Shörten it.");
}

#[test]
fn a_broken_override_is_one_issue_and_hides_none_on_other_steps() {
    let graph = GRAPH.replace("instructions: Write about {topic}.", "model: m").replace("Polish it.", "'{nothing}'");
    let report =
        package(&[("graph.yaml", &graph), ("agents/draft.yaml", "instructions: [")]).validate(&Options::default());
    let rules: Vec<_> = report.issues.iter().map(|issue| issue.rule.as_str()).collect();
    assert_eq!(rules, ["syntax", "unknown-variable"]);
    assert!(places(&report)[0].starts_with("syntax agents/draft.yaml:1:"));
    assert_eq!(found(&[("agents/draft.yaml", "- a")]), ["invalid-field agents/draft.yaml:1:1"]);
}

#[test]
fn the_manifest_needs_a_name_and_a_graph() {
    assert_eq!(found(&[("workflow.yaml", "version: 1.0\nanything: else")]), ["missing-field workflow.yaml:1:1"]);
    assert_eq!(
        found(&[("workflow.yaml", "name: p\nentrypoint: main.yaml")]),
        ["missing-field workflow.yaml:2:13 /entrypoint"]
    );
    assert_eq!(found(&[("workflow.yaml", "name: p\nentrypoint: ./a/../b/g.yaml"), ("b/g.yaml", GRAPH)]), [""; 0]);
    let report = flowvet::validate(&serde_json::json!({ "graph.yaml": GRAPH }).to_string(), &Options::default());
    assert_eq!(places(&report), ["missing-field workflow.yaml:1:1"]);
    assert_eq!(package(&[("workflow.yaml", "")]).gate(&Options::default()).err().unwrap().stage, Stage::Parse);
}

#[test]
fn no_path_leads_outside_the_folder() {
    for path in ["../graph.yaml", "/etc/graph.yaml", "a/../../poem/graph.yaml", "C:\\graph.yaml", "..\\graph.yaml", ""]
    {
        let manifest = format!("name: p\nentrypoint: '{path}'");
        assert_eq!(found(&[("workflow.yaml", &manifest)]), ["invalid-field workflow.yaml:2:13 /entrypoint"], "{path}");
        assert_eq!(package(&[("workflow.yaml", &manifest)]).entrypoint(), None);
        assert!(Package::default().insert(path, String::new()).is_err());
        let map = serde_json::json!({ "workflow.yaml": "name: p", "graph.yaml": GRAPH, path: "" });
        assert_eq!(flowvet::validate(&map.to_string(), &Options::default()).issues[0].rule, "invalid-field");
    }
}

#[test]
fn the_map_of_paths_to_texts_is_taken_wherever_a_text_is() {
    let package =
        package(&[("agents/polish.yaml", "{tools: [t], secrets: [KEY], tool_args: {a: '${KEY}', b: '{oops}'}}")]);
    let mut options = Options::default();
    (options.file, options.omit_locations) = (Some("flows/poem/".to_owned()), true);
    let report = flowvet::validate(&package.to_json(), &options);
    assert_eq!(report, package.validate(&options));
    assert!(places(&report)[0].starts_with("unknown-variable flows/poem/agents/polish.yaml:1:"));
    assert_eq!(flowvet::requirements(&package.to_json(), &options)[0].name, "KEY");
    assert!(flowvet::load(&package.to_json(), &options).ok);
}

#[test]
fn safe_fixes_change_the_graph_but_no_step_with_an_override() {
    let graph = GRAPH.replace("Polish it.", "'Answer {}.'").replace("{topic}.", "{topic} as {}.");
    let mut package = package(&[("graph.yaml", &graph), ("agents/draft.yaml", "model: m")]);
    assert_eq!(package.apply_safe_fixes(&Options::default()), 1);
    assert_eq!(package.get("graph.yaml").unwrap(), graph.replace("Answer {}", "Answer {{}}"));
}
