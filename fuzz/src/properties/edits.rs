//! Editing sessions. An input is a workflow, an environment, and then a line for each edit.
//!
//! A line is an edit as JSON; or `!`, for a fix of the report; or else the seed of an edit.

use flowvet::{Edit, LiveWorkflow, validate};

use super::{options, parts};
use crate::support::edits::{Dice, random_edit, step_paths};

pub fn edits(input: &str) {
    let [workflow, environment, lines] = parts(input);
    let mut options = options(environment, "");
    let mut live = LiveWorkflow::new(workflow, options.clone());
    for line in lines.lines().take(8) {
        let mut dice = Dice(line.bytes().fold(0, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into())));
        let Some(edit) = edit_of(line, &live, &mut dice) else { continue };
        let (text, report) = (live.text().to_owned(), live.report().clone());
        let foreseen = live.preview(&edit);
        assert_eq!((live.text(), live.report()), (text.as_str(), &report), "a preview of {edit:?}");
        let changes = live.edit(&edit);
        assert_eq!(changes, foreseen, "{edit:?}");
        match changes {
            Ok(_) => options.environment = environment_after(&edit).unwrap_or(options.environment),
            Err(_) => assert_eq!(live.text(), text, "{edit:?} failed"),
        }
        assert_eq!(live.report(), &validate(live.text(), &options), "{edit:?}\n{text}\n{}", live.text());
        ask_questions(&live, &mut dice);
    }
}

fn edit_of(line: &str, live: &LiveWorkflow, dice: &mut Dice) -> Option<Edit> {
    if line.starts_with('!') {
        let fixes: Vec<_> = live.report().issues.iter().flat_map(|issue| &issue.fixes).collect();
        return fixes.get(dice.below(fixes.len())).map(|fix| Edit::Batch { edits: fix.edits.clone() });
    }
    let written = line.starts_with('{').then(|| serde_json::from_str(line).ok()).flatten();
    Edit::from_value(&written.unwrap_or_else(|| random_edit(live, dice))).ok()
}

fn environment_after(edit: &Edit) -> Option<flowvet::Environment> {
    match edit {
        Edit::SetEnvironment { environment } => flowvet::Environment::from_value(environment).ok(),
        Edit::Batch { edits } => edits.iter().rev().find_map(environment_after),
        _ => None,
    }
}

/// Any answer will do, but there must be one.
fn ask_questions(live: &LiveWorkflow, dice: &mut Dice) {
    let paths = step_paths(live);
    if !paths.is_empty() {
        let (from, to) = (dice.pick(&paths), dice.pick(&paths));
        let _ = (live.can_connect(&from, &to), live.connect_targets(&from), live.step(&to));
        let _ = live.usages(&flowvet::Symbol::Step { step: from });
    }
}
