//! The fixes that are offered, and which of them are safe.

use crate::open;

fn workflow(second: &str) -> String {
    format!(
        "name: f\nnodes:\n  - id: facts\n    goal: Think.\n  - id: draft\n    {}\noutputs: [draft, facts]\n",
        second.replace('\n', "\n    ")
    )
}

#[test]
fn each_sort_of_fix_writes_what_its_title_says() {
    for (rule, faulty, old, new, safe) in [
        ("out-of-scope", "goal: Use {facts}.", "goal: Use", "depends_on: [facts]\n    goal: Use", false),
        ("misspelled-tool", "tools: [web_serch]", "serch", "search", false),
        ("unknown-variable", "depends_on: [facts]\ngoal: Use {fact}, 😀 {fact}.", "{fact}", "{facts}", false),
        ("unknown-field", "gaol: Write.  # why", "gaol", "goal", false),
        ("unknown-kind", "kind: bse", "bse", "base", false),
        (
            "literal-braces",
            "goal: 'Like {\"a\": {\"b\": 1}} or {}'",
            "{\"a\": {\"b\": 1}} or {}",
            "{{\"a\": {{\"b\": 1}}}} or {{}}",
            true,
        ),
        ("literal-braces", "depends_on: [facts]\ngoal: Use { facts }.", "{ facts }", "{facts}", false),
        (
            "undeclared-secret",
            "tools: [sql]\ntool_args: {dsn: '${DB}'}",
            "'${DB}'}",
            "'${DB}'}\n    secrets: [DB]",
            true,
        ),
    ] {
        let mut live = open(&workflow(faulty));
        let fix = crate::support::only_issue(live.report(), rule).fixes[0].clone();
        live.apply_fix(&fix).unwrap();
        assert_eq!((live.text(), fix.safe), (workflow(faulty).replace(old, new).as_str(), safe));
    }
}

#[test]
fn only_safe_fixes_are_applied_unasked() {
    let mut live = open(&workflow("goal: Use {facts} in {}."));
    assert_eq!(live.apply_safe_fixes().len(), 1);
    assert_eq!(live.text(), workflow("goal: Use {facts} in {{}}."));
}

#[test]
fn a_fix_for_text_that_has_changed_is_refused() {
    let fix =
        crate::support::only_issue(open(&workflow("tools: [web_serch]")).report(), "misspelled-tool").fixes[0].clone();
    assert!(open(&workflow("tools: [http]")).apply_fix(&fix).is_err());
}
