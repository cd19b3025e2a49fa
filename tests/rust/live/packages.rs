//! A rename in a package follows into its overrides.

use flowvet::{Options, Package, Symbol};

const GRAPH: &str = "name: poem
inputs: [{topic: string}]
nodes:
  - id: draft
    instructions: Write on {topic}.
  - id: polish  # last
    depends_on: [draft]
    instructions: Polish {draft}.
outputs: [polish]
";
const DRAFT: &str = "# Shorter.\ninstructions: >\n  Four lines\n  on {topic}.\n";
const POLISH: &str = "id: polish\ndepends_on: [draft]  # why\ninstructions: Improve {draft}, the draft.\n";

fn package(files: &[(&str, &str)]) -> Package {
    let mut package = Package::default();
    for (path, text) in [("workflow.yaml", "name: poem")].iter().chain(files) {
        package.insert(path, (*text).to_owned()).unwrap();
    }
    package
}

fn poem() -> Package {
    package(&[("graph.yaml", GRAPH), ("agents/draft.yaml", DRAFT), ("agents/last.yaml", POLISH)])
}

fn step(id: &str) -> Symbol {
    Symbol::Step { step: id.into() }
}

#[track_caller]
fn renamed(symbol: Symbol, to: &str) -> Package {
    let mut package = poem();
    package.rename(&symbol, to, &Options::default()).unwrap();
    assert_eq!(package.validate(&Options::default()).issues, []);
    package
}

#[test]
fn an_override_that_goes_by_its_file_name_moves() {
    let polish = POLISH.replace("[draft]", "[first]").replace("{draft}", "{first}");
    let graph = GRAPH.replace("draft", "first");
    assert_eq!(
        renamed(step("draft"), "first"),
        package(&[("graph.yaml", &graph), ("agents/first.yaml", DRAFT), ("agents/last.yaml", &polish)])
    );
}

#[test]
fn it_gets_an_id_if_the_file_name_is_taken() {
    let wanted = DRAFT.replace("instructions", "id: last\ninstructions");
    assert_eq!(renamed(step("draft"), "last").get("agents/draft.yaml"), Some(wanted.as_str()));
}

#[test]
fn an_id_and_an_input_are_followed() {
    for (symbol, old) in [(step("polish"), "polish"), (Symbol::Input { input: "topic".into() }, "topic")] {
        let [graph, draft, polish] = [GRAPH, DRAFT, POLISH].map(|text| text.replace(old, "other"));
        assert_eq!(
            renamed(symbol, "other"),
            package(&[("graph.yaml", &graph), ("agents/draft.yaml", &draft), ("agents/last.yaml", &polish)])
        );
    }
}

#[test]
fn a_rename_that_an_override_would_spoil_is_refused() {
    for (path, text, why) in [
        ("agents/first.yaml", "instructions: Left over.", "already an override"),
        ("agents/polish.yaml", "instructions: [", "cannot be read"),
        ("agents/draft.yaml", "instructions: On {topic}.\nwrites: first", "no longer mean"),
    ] {
        let mut package = poem();
        package.insert(path, text.to_owned()).unwrap();
        let before = package.clone();
        let error = package.rename(&step("draft"), "first", &Options::default()).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
        assert_eq!(package, before);
    }
}

#[test]
fn no_fix_is_offered_that_an_override_would_undo() {
    let graph = "name: f\nnodes:\n- {id: sort, kind: router, goal: Choose., routes: {yes please: draft}}\n- {id: draft, goal: Write.}\noutputs: [draft]";
    for (overrides, fixes) in [("", 1), ("depends_on: []", 0)] {
        let report = package(&[("graph.yaml", graph), ("agents/draft.yaml", overrides)]).validate(&Options::default());
        assert_eq!(crate::support::only_issue(&report, "target-not-downstream").fixes.len(), fixes);
    }
}
