//! The fixes that are offered, and which of them are safe.

use super::open;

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

#[test]
fn safe_fixes_leave_aliases_and_long_integers_as_they_are() {
    let text = "name: f
nodes:
  - &first
    id: a
    goal: &goal Use {}.
    tools: [sql]
    tool_args: &arguments {dsn: '${DB}', chat: 9007199254740993}
  - {<<: *first, id: b}
  - {id: c, goal: *goal, tools: [sql], tool_args: *arguments}
outputs: [a, b, c]
";
    let mut live = open(text);
    assert_eq!(live.apply_safe_fixes().len(), 6);
    let wanted = text.replace("{}", "{{}}").replace("993}", "993}\n    secrets: [DB]");
    assert_eq!(live.text(), wanted.replace("*arguments}", "*arguments, secrets: [DB]}"));
}

#[test]
fn two_secrets_are_declared_in_one_list() {
    let faulty = workflow("tools: [http]\ntool_args: {url: '${HOST}', body: '${TOKEN} ${HOST}'}");
    let mut live = open(&faulty);
    live.apply_safe_fixes();
    assert_eq!(live.text(), faulty.replace("${HOST}'}", "${HOST}'}\n    secrets: [HOST, TOKEN]"));
}

#[test]
fn more_aliases_than_a_report_lists_share_one_fix() {
    let aliases: String = (0..10_050).map(|n| format!("- {{id: s{n}, goal: *goal}}\n")).collect();
    let text = format!("name: f\nnodes:\n- id: a\n  goal: &goal Use {{}}.\n{aliases}");
    let mut live = open(&text);
    assert_eq!(live.apply_safe_fixes().len(), 10_051);
    assert!(live.text() == text.replace("Use {}", "Use {{}}"));
}
