//! Other products' files, through the public API.

mod dify;
mod drawing;
mod flowise;
mod langflow;
mod n8n;

use flowvet::{Cursor, Edit, LiveWorkflow, Options, Report};
use serde_json::Value;

fn check(text: &str) -> Report {
    flowvet::validate(text, &Options::default())
}

/// As `rule@step`, with `?` after a warning.
fn issues(text: &str) -> String {
    let spell = |issue: flowvet::Issue| {
        let mark = if issue.severity == flowvet::Severity::Error { "" } else { "?" };
        format!("{}{mark}@{}", issue.rule, issue.step.unwrap_or_default())
    };
    check(text).issues.into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// Each change is made by itself, at the one place that has the old text.
#[track_caller]
fn assert_changes(text: &str, changes: &[(&str, &str, &str)]) {
    assert_eq!(issues(text), "");
    let mut faults = Vec::new();
    for &(old, new, expected) in changes {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        let found = issues(&text.replace(old, new));
        faults.extend((found != expected).then(|| format!("{old} → {new}: {found}, and not {expected}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn open(text: &str) -> LiveWorkflow {
    LiveWorkflow::new(text, Options::default())
}

#[track_caller]
fn edited(text: &str, edit: Value) -> String {
    let mut live = open(text);
    live.edit(&Edit::from_value(&edit).unwrap()).unwrap();
    assert_eq!(live.report(), &check(live.text()));
    live.text().to_owned()
}

/// As `label` or `label=insert`.
fn offers(text: &str, step: &str, field: &str, typed: &str) -> String {
    let cursor = Cursor { step: Some(step.into()), field: field.into(), offset: None, text: Some(typed.into()) };
    let spell = |one: flowvet::Completion| {
        if one.label == one.insert { one.label } else { format!("{}={}", one.label, one.insert) }
    };
    open(text).completions(&cursor).unwrap().into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// As `kind:name`, with `!` after what is not satisfied.
fn needs(text: &str) -> String {
    let spell = |one: flowvet::Requirement| {
        let kind = serde_json::to_value(one.kind).unwrap();
        format!("{}:{}{}", kind.as_str().unwrap_or("value"), one.name, if one.satisfied { "" } else { "!" })
    };
    flowvet::requirements(text, &Options::default()).into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// The text of the first issue's range.
fn marked(text: &str) -> String {
    let location = check(text).issues.remove(0).location.unwrap();
    let line = text.lines().nth(location.line as usize - 1).unwrap();
    line.chars().take(location.end_column as usize - 1).skip(location.column as usize - 1).collect()
}
