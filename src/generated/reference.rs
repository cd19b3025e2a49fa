//! The rule reference. Its examples are run here.

use crate::{Config, Environment, Options, RuleInfo, Severity, rules, summarize, validate};

const INTRODUCTION: &str = "\
# Rules

<!-- Made from src/rules by `FLOWVET_UPDATE=1 cargo test --lib`. Every example here runs as a test. -->

An **error** refuses the workflow. A **gap** is an error that a new tool would fix. A **warning** or **info** does not
refuse it. Ids are stable; wording may improve. An absent part of the environment never causes an error.

A config sets a rule to `off`, `info`, `warning` or `error`:

```json
{ \"rules\": { \"unused-result\": \"off\", \"maybe-unset\": \"error\" } }
```

A **fixed** error makes the workflow impossible to run, so a config cannot change it. Any other issue can be
[suppressed](reports.md#suppressions) on its own.

Each entry says which kinds of step the rule is *about*. `start`, `step`, `container` and `end` are a canvas's roles.
Where neurosurfer 2.0 reports the same fault, its kind of issue is given; `load` means that its loader refuses the graph.
";

#[test]
fn the_reference_is_current() {
    let all = rules();
    let mut page = format!("{INTRODUCTION}\n| rule | severity | fires when |\n|---|---|---|\n");
    page.extend(all.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.id, level(rule), rule.summary)));
    for section in all.chunk_by(|a, b| a.section == b.section) {
        page += &format!("\n## {}\n", section[0].section);
        page.extend(section.iter().map(entry));
    }
    super::assert_current("docs/reference/rules.md", &page);
}

#[test]
fn each_bad_example_has_its_one_issue_and_each_good_one_none() {
    let mut faults = Vec::new();
    for rule in rules() {
        let environment = Environment::parse(rule.example.environment.as_deref().unwrap_or("{}")).unwrap();
        let asked = if rule.opt_in { format!("rules: {{{}: error}}", rule.id) } else { String::new() };
        let options = Options { environment, config: Config::parse(&asked).unwrap(), ..Options::default() };
        let (bad, good) = (validate(&rule.example.bad, &options), validate(&rule.example.good, &options));
        if !bad.issues.iter().map(|issue| &issue.rule).eq([&rule.id]) || !good.issues.is_empty() {
            faults.push(format!("{}\n{}\n{}", rule.id, summarize(&bad), summarize(&good)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn level(rule: &RuleInfo) -> &'static str {
    match rule.severity {
        _ if rule.opt_in => "off",
        Severity::Error if rule.gap => "gap",
        Severity::Error if rule.fixed => "error, fixed",
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}

fn entry(rule: &RuleInfo) -> String {
    let most = rules().iter().map(|rule| rule.kinds.len()).max();
    let about = match rule.kinds.len() {
        0 => "the workflow".to_owned(),
        count if Some(count) == most => "any step".to_owned(),
        _ => rule.kinds.iter().map(|kind| format!("`{kind}`")).collect::<Vec<_>>().join(", "),
    };
    let (bad, good) = (&rule.example.bad, &rule.example.good);
    let marked = |text: &str, other: &str, mark: char| -> Vec<(usize, String)> {
        let is_shared = |line: &str| other.lines().any(|known| known == line);
        let lines = text.lines().enumerate().filter(|(_, line)| mark == '-' || !is_shared(line));
        lines.map(|(at, line)| (at, format!("{}{line}\n", if is_shared(line) { ' ' } else { mark }))).collect()
    };
    let mut lines = [marked(bad, good, '-'), marked(good, bad, '+')].concat();
    lines.sort_by_key(|(at, _)| *at);
    let diff: String = lines.into_iter().map(|(_, line)| line).collect();
    let given = rule.example.environment.iter().map(|text| format!("\nIn the environment:\n\n```yaml\n{text}\n```\n"));
    let kinds = rule.upstream.iter().map(|kind| format!("`{kind}`")).collect::<Vec<_>>().join(", ");
    let upstream = if kinds.is_empty() { kinds } else { format!("; in neurosurfer {kinds}") };
    let heading =
        format!("\n### {}\n\n*{}; about {about}{upstream}.*", rule.id, crate::base::text::capitalized(level(rule)));
    format!("{heading} {} {}\n\n```diff\n{diff}```\n{}", rule.summary, rule.explanation, given.collect::<String>())
}
