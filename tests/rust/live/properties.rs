//! What holds after any sequence of edits.

use flowvet::{Cursor, Edit, Issue, LiveWorkflow, Options, Severity, validate};
use serde_json::json;

use super::sessions::starting_points;
use crate::support::edits::{Dice, random_edit, step_paths};

/// Calls `check` on the states that sessions of some edits pass through. `FLOWVET_SEED` tries other sessions.
fn in_sessions(edits: usize, mut check: impl FnMut(&mut LiveWorkflow, &Options, &mut Dice)) {
    let seed: u64 = std::env::var("FLOWVET_SEED").map_or(0, |seed| seed.parse().unwrap());
    for (number, (text, options)) in (seed << 32..).zip(starting_points()) {
        let (mut live, mut dice) = (LiveWorkflow::new(text, options.clone()), Dice(number));
        for _ in 0..edits {
            check(&mut live, &options, &mut dice);
            let (before, edit) = (live.text().to_owned(), super::edit(random_edit(&live, &mut dice)));
            if live.edit(&edit).is_ok() && live.report().format.is_none() {
                live.edit(&Edit::Replace { workflow: before.into() }).unwrap();
            }
        }
    }
}

#[test]
fn the_live_report_is_that_of_a_fresh_validate() {
    let mut made = 0;
    in_sessions(12, |live, options, dice| {
        let (text, report, json) = (live.text().to_owned(), live.report().clone(), random_edit(live, dice));
        let edit = super::edit(json.clone());
        let foreseen = live.preview(&edit);
        assert_eq!(live.text(), text, "a preview of {json}");
        let changes = live.edit(&edit);
        assert_eq!(changes, foreseen, "{json}\n{text}");
        assert_eq!(live.report(), &validate(live.text(), options), "{json}\n{text}\n{}", live.text());
        match changes {
            Ok(changes) => {
                assert_eq!(
                    report.issues.len() + changes.added.len() - changes.removed.len(),
                    live.report().issues.len()
                );
                made += 1;
            }
            Err(error) => {
                assert_eq!(live.text(), text, "{json} failed");
                assert!(!error.to_string().contains("cannot be written"), "{json}\n{text}");
            }
        }
        if live.report().format.is_none() {
            live.edit(&Edit::Replace { workflow: text.into() }).unwrap();
        }
    });
    assert!(made > 1_000, "only {made} edits were possible");
}

#[test]
fn can_connect_agrees_with_trying_it() {
    in_sessions(5, |live, _, dice| {
        let paths = step_paths(live);
        let is_sound = |live: &LiveWorkflow| {
            let faults = ["cycle", "after-output", "duplicate-id", "invalid-field", "invalid-connection"];
            let is_of_handles = |issue: &Issue| {
                issue.detail.as_deref() == Some("the two handles share no type")
                    || issue.detail.as_deref() == Some("Langflow refuses the flow, or its editor drops the edge")
            };
            live.report().issues.iter().all(|issue| !faults.contains(&issue.rule.as_str()) && !is_of_handles(issue))
        };
        if paths.is_empty() || !is_sound(live) {
            return;
        }
        let (from, to) = (dice.pick(&paths), dice.pick(&paths));
        let Ok(verdict) = live.can_connect(&from, &to) else { return };
        let mut tried = live.clone();
        let is_made =
            tried.edit(&Edit::Connect { from: from.clone(), to: to.clone() }).is_ok() && tried.text() != live.text();
        // Some engines pass over such an edge, or over the parked steps that it joins: no fault, yet no use.
        let useless = [
            "no edge can lead into it",
            "ends the run",
            "takes no such",
            "cannot serve as one",
            "takes at most",
            "has no handle",
        ];
        let is_of_no_use = useless.iter().any(|words| verdict.reason.as_ref().is_some_and(|why| why.contains(words)));
        assert!(
            verdict.ok == (is_made && is_sound(&tried)) || is_of_no_use,
            "{from:?} to {to:?}: {verdict:?}\n{}",
            live.text()
        );
        let targets = live.connect_targets(&from).unwrap();
        assert!(
            !verdict.ok
                || targets.into_iter().any(|path| flowvet::StepRef::Path(path) == to)
                || live.report().issues.iter().any(|issue| issue.rule == "missing-field")
        );
    });
}

#[test]
fn an_accepted_completion_causes_no_reference_error() {
    const REFERENCE_RULES: [&str; 6] = [
        "unknown-variable",
        "out-of-scope",
        "unordered-read",
        "unknown-property",
        "shapeless-source",
        "invalid-expression",
    ];
    let typed = [
        ("instructions", "See {", "}"),
        ("instructions", "See {facts.", "}"),
        ("instructions", "{vars.", "}"),
        ("when", "", ""),
        ("when", "nodes.", ""),
        ("when", "not inputs.", ""),
        ("prompt", "${", "}"),
        ("prompt", "${totals.", "}"),
        ("condition", "${inputs.", "}"),
    ];
    let mut accepted = 0;
    in_sessions(3, |live, _, dice| {
        let Some(step) = step_paths(live).get(dice.below(live.outline().steps.len())).cloned() else { return };
        for (field, start, end) in typed {
            let cursor = Cursor {
                step: Some(step.clone()),
                field: field.to_owned(),
                offset: None,
                text: Some(start.to_owned()),
            };
            let offers = live.completions(&cursor).unwrap_or_default();
            let Some(offer) = offers.get(dice.below(offers.len())) else { continue };
            let text = format!("{}{}{end}", &start[..offer.from as usize], offer.insert);
            let changes = live
                .preview(&super::edit(json!({ "op": "setField", "step": step, "field": field, "value": text })))
                .unwrap();
            let is_its_fault =
                |issue: &&Issue| REFERENCE_RULES.contains(&issue.rule.as_str()) && issue.path.ends_with(field);
            assert_eq!(changes.added.iter().find(is_its_fault), None, "{text}\n{}", live.text());
            accepted += 1;
        }
    });
    assert!(accepted > 500, "only {accepted} completions were offered");
}

#[test]
fn each_fix_removes_its_issue_and_a_safe_one_adds_no_error() {
    let (mut fixes, mut safe) = (0, 0);
    in_sessions(6, |live, _, _| {
        for (issue, fix) in
            live.report().issues.clone().iter().flat_map(|issue| issue.fixes.iter().map(move |fix| (issue, fix)))
        {
            let changes = live.preview(&Edit::Batch { edits: fix.edits.clone() });
            let changes = changes.unwrap_or_else(|error| panic!("{error}: {fix:?}\n{}", live.text()));
            let is_same = |other: &&Issue| {
                (&other.rule, &other.step_path, &other.subject) == (&issue.rule, &issue.step_path, &issue.subject)
            };
            let count = |issues: &[Issue]| issues.iter().filter(is_same).count();
            assert!(count(&changes.removed) > count(&changes.added), "{issue:?}\n{}", live.text());
            assert!(
                !fix.safe || changes.added.iter().all(|added| added.severity != Severity::Error),
                "{fix:?}\n{}",
                live.text()
            );
            (fixes, safe) = (fixes + 1, safe + usize::from(fix.safe));
        }
    });
    assert!(fixes > 200 && safe > 0, "{fixes} fixes, of which {safe} are safe");
}

#[test]
fn repeated_fixing_settles() {
    in_sessions(4, |live, _, _| {
        let mut fixed = live.clone();
        for round in 0.. {
            let Some(fix) = fixed.report().issues.iter().find_map(|issue| issue.fixes.first()).cloned() else { break };
            fixed.apply_fix(&fix).unwrap();
            assert!(round < 50, "{}\n{}", live.text(), fixed.text());
        }
    });
}

#[test]
fn what_an_edit_keeps_follows_a_loop_variable_s_type() {
    let shape = |item: &str| json!({ "type": "object", "properties": { "all": { "type": "array", "items": { "type": item } } } });
    let inner = json!([{ "id": "use", "when": "one > 3", "instructions": "Use {one}." }]);
    let nodes = json!([
        { "id": "list", "instructions": "List.", "output_schema": shape("integer") },
        { "id": "each", "kind": "map", "depends_on": ["list"], "over": "nodes.list.all", "as": "one", "body": inner },
    ]);
    let options = Options::default();
    let mut live =
        LiveWorkflow::new(json!({ "name": "n", "nodes": nodes, "outputs": ["each"] }).to_string(), options.clone());
    for (edit, is_mismatched) in [
        (json!({ "op": "addStep", "step": { "id": "lone", "instructions": "Wait." } }), false),
        (json!({ "op": "setField", "step": "list", "field": "output_schema", "value": shape("string") }), true),
        (json!({ "op": "disconnect", "from": "list", "to": "each" }), false),
        (json!({ "op": "connect", "from": "list", "to": "each" }), true),
        (json!({ "op": "setField", "step": "each", "field": "as", "value": "other" }), false),
    ] {
        live.edit(&super::edit(edit.clone())).unwrap();
        assert_eq!(live.report(), &validate(live.text(), &options), "{edit}");
        assert_eq!(live.report().issues.iter().any(|issue| issue.rule == "type-mismatch"), is_mismatched, "{edit}");
    }
}
