//! After any edit, every byte outside the edited value or step is unchanged.

use std::ops::Range;

use flowvet::{LiveWorkflow, validate};
use regex::Regex;
use serde_json::{Value, json};

use super::{edit, open};
use crate::support::edits::Dice;

/// What may follow a key. `&` and `*` get a name, `%` becomes a comment of its own, and `»` the indentation of the key.
const VALUES: [&str; 24] = [
    " 01234%",
    " 12:30%",
    " 9007199254740993",
    " -123456789012345678901234567890",
    " 1.50",
    " .inf",
    " 2024-01-31",
    " !!str 12%",
    "%",
    " 'it''s # no comment'%",
    " plain words\n»  on two lines%",
    " 'one two\n»  three\n\n»  four'",
    " \"\\u4F60\\u597D, a\\\n»  \\ b\\n\\\n»  c\"",
    " >%\n»  folded over\n»  two lines\n\n»    and indented",
    " |2+%\n»    deep\n»  kept\n",
    " |-\n»    # no comment\n»    你好",
    " [0x1F, yes, ~]%",
    " {\n»  a: 1e3,%\n»  b: [010]%\n»  }",
    "\n»- - 1_000%\n»- {}",
    " & {retries: 02}%",
    " &%\n»  at: 12:30%\n»  note: >-\n»    two\n»    lines",
    " *%",
    " [*, 007]",
    "\n»  <<: *%\n»  own: 1.0",
];

struct Sample {
    text: String,
    steps: Vec<Step>,
}

struct Step {
    /// Its lines, from the break before them.
    bytes: Range<usize>,
    /// Each from its colon, with the comment on its last line.
    values: Vec<Range<usize>>,
}

/// The steps `s0` to `s3`, each with the fields `f0` to `f3`. The last is a container.
fn sample(dice: &mut Dice) -> Sample {
    let (line_break, dash) = (dice.pick(&["\n", "\n", "\r\n"]), dice.pick(&["", "  "]));
    let (mut text, mut steps) = (String::from("name: odd"), Vec::new());
    let (mut anchors, mut comments) = (0, 0);
    let mut add = |text: &mut String, part: &str, dice: &mut Dice| {
        let start = text.len();
        for character in part.chars() {
            let count = |counter: &mut usize| std::mem::replace(counter, *counter + 1);
            match character {
                '&' => *text += &format!("&a{}", count(&mut anchors)),
                '*' => *text += &format!("*a{}", dice.below(anchors)),
                '%' => *text += &format!("  # note {}.", count(&mut comments)),
                '»' => *text += &format!("{dash}  "),
                '\n' => *text += line_break,
                _ => text.push(character),
            }
        }
        start..text.len()
    };
    add(&mut text, "\ndefaults: & {chat: 9007199254740993}\nnodes:%", dice);
    for step in 0..4 {
        let start = add(&mut text, &format!("\n{dash}- id: s{step}%"), dice).start;
        let mut values = Vec::new();
        for field in 0..4 {
            add(&mut text, &format!("\n»f{field}:"), dice);
            values.push(add(&mut text, dice.pick(&VALUES), dice));
        }
        let container = dice.pick(&["\n»kind: map\n»body:\n»- id: inner", "\n»kind: map\n»body: [{id: inner}]%"]);
        add(&mut text, if step == 3 { container } else { "\n»goal: Go." }, dice);
        steps.push(Step { bytes: start..text.len(), values });
    }
    add(&mut text, "\noutputs: []\n", dice);
    Sample { text, steps }
}

/// The edit is made, its preview leaves no trace, and the report is that of the new text.
#[track_caller]
fn edited(text: &str, json: &Value) -> LiveWorkflow {
    let mut live = open(text);
    live.preview(&edit(json.clone())).unwrap_or_else(|error| panic!("{error} {json}\n{text}"));
    assert_eq!(live.text(), text);
    live.edit(&edit(json.clone())).unwrap();
    assert_eq!(live.report(), &validate(live.text(), &crate::support::neurosurfer_options()), "{json}\n{text}");
    live
}

/// `new` is `old` but for the holes, and for the aliases that lead to an anchor in `changed`, which may become copies.
#[track_caller]
fn assert_kept(old: &str, new: &str, holes: &[Range<usize>], changed: &Range<usize>) {
    let names: Vec<_> =
        Regex::new(r"&a\d+").unwrap().find_iter(&old[changed.clone()]).map(|name| &name.as_str()[1..]).collect();
    let aliases = Regex::new(r"(?:<<:)? ?\*(a\d+)").unwrap();
    let stranded =
        aliases.captures_iter(old).filter(|alias| names.contains(&&alias[1])).map(|alias| alias.get(0).unwrap());
    // A copy's further lines, and the pairs that a merge no longer brings, come after the alias's line or the next.
    let line_end = |at: usize| at + old[at..].find(['\r', '\n']).unwrap();
    let copies = stranded.flat_map(|alias| {
        let (end, next_end) = (line_end(alias.end()), line_end(line_end(alias.end()) + 2));
        let is_merge = alias.as_str().starts_with('<');
        [alias.start()..if is_merge { next_end } else { alias.end() }, end..end]
    });
    let mut holes: Vec<_> = holes.iter().cloned().chain(copies).collect();
    holes.sort_by_key(|hole| hole.start);
    let (mut at, mut rest) = (0, new);
    for hole in holes {
        let kept = &old[at..hole.start.max(at)];
        let found = rest.find(kept).filter(|&found| at > 0 || found == 0);
        rest = &rest[found.unwrap_or_else(|| panic!("{kept:?} is lost from\n{old}\nin\n{new}")) + kept.len()..];
        at = at.max(hole.end);
    }
    assert!(rest.ends_with(&old[at..]), "the end is lost from\n{old}\nin\n{new}");
}

#[track_caller]
fn assert_comments_kept(old: &str, new: &str) {
    for comment in Regex::new(r"# note \d+\.").unwrap().find_iter(old) {
        assert!(new.contains(comment.as_str()), "{} is lost from\n{old}\nin\n{new}", comment.as_str());
    }
}

fn for_samples(check: impl Fn(&Sample, Value, &mut Dice)) {
    let seed: u64 = std::env::var("FLOWVET_SEED").map_or(0, |seed| seed.parse().unwrap());
    for number in 0..200 {
        let mut dice = Dice((seed << 32) + number);
        let sample = sample(&mut dice);
        check(&sample, open(&sample.text).workflow(), &mut dice);
    }
}

#[test]
fn setting_a_field_changes_only_its_value() {
    for_samples(|Sample { text, steps }, mut wanted, dice| {
        let (step, field) = (dice.below(4), dice.below(4));
        let old = &mut wanted["nodes"][step][format!("f{field}")];
        let value = match old.as_str().map(|old| old.split_at(old.floor_char_boundary(dice.below(old.len())))) {
            Some((start, end)) => json!(format!("{start}{}{end}", dice.pick(&["x", " ", "\n", "'", ": ", " #", "界"]))),
            None => dice.pick(&[json!(1e-6), json!("12"), json!("a\nb\n"), json!([1]), json!({ "at": [{ "b": 1 }] })]),
        };
        let was_scalar = !old.is_object() && !old.is_array();
        *old = value.clone();
        let live = edited(
            text,
            &json!({ "op": "setField", "step": format!("s{step}"), "field": format!("f{field}"), "value": value }),
        );
        assert_eq!(live.workflow(), wanted, "{text}");
        let hole = &steps[step].values[field];
        assert_kept(text, live.text(), std::slice::from_ref(hole), hole);
        if was_scalar {
            assert_comments_kept(text, live.text());
        }
    });
}

#[test]
fn adding_and_removing_change_only_that_step() {
    for_samples(|Sample { text, steps }, workflow, dice| {
        let (index, mut wanted) = (dice.below(4), workflow.clone());
        let Range { start, end } = steps[index].bytes;
        wanted["nodes"].as_array_mut().unwrap().remove(index);
        let live = edited(text, &json!({ "op": "removeStep", "step": format!("s{index}") }));
        assert_eq!(live.workflow(), wanted, "{text}");
        assert_kept(text, live.text(), std::slice::from_ref(&(start..end)), &(start..end));

        let live = edited(text, &json!({ "op": "addStep", "step": { "id": "new" }, "place": { "index": index } }));
        let line = text[start..end].split("id:").next().unwrap();
        assert_eq!(live.text(), format!("{}{line}id: new{}", &text[..start], &text[start..]));
    });
}

#[test]
fn a_moved_step_keeps_its_text_and_the_others_theirs() {
    for_samples(|Sample { text, steps }, mut wanted, dice| {
        let (from, to) = (dice.below(4), dice.below(4));
        let nodes = wanted["nodes"].as_array_mut().unwrap();
        let step = nodes.remove(from);
        nodes.insert(to, step);
        let live = edited(text, &json!({ "op": "moveStep", "step": format!("s{from}"), "place": { "index": to } }));
        assert_eq!(live.workflow(), wanted, "{text}");
        let mut parts: Vec<_> = steps.iter().map(|step| &text[step.bytes.clone()]).collect();
        let part = parts.remove(from);
        parts.insert(to, part);
        let moved = format!("{}{}{}", &text[..steps[0].bytes.start], parts.concat(), &text[steps[3].bytes.end..]);
        match open(&moved).workflow() == wanted {
            true => assert_eq!(live.text(), moved),
            // Some alias now stands before its anchor.
            false => assert_kept(&moved, live.text(), &[], &(0..moved.len())),
        }
        assert_comments_kept(text, live.text());
    });
}

#[test]
fn a_step_that_moves_into_a_body_keeps_its_comments_and_spellings() {
    for_samples(|Sample { text, steps }, mut wanted, dice| {
        let from = dice.below(3);
        let step = wanted["nodes"].as_array_mut().unwrap().remove(from);
        wanted["nodes"][2]["body"].as_array_mut().unwrap().push(step);
        let live = edited(text, &json!({ "op": "moveStep", "step": format!("s{from}"), "place": { "parent": "s3" } }));
        assert_eq!(live.workflow(), wanted, "{text}");
        let (moved, body_end) = (&steps[from].bytes, text.find("id: inner").unwrap() + "id: inner".len());
        assert_kept(text, live.text(), &[moved.clone(), body_end..steps[3].bytes.end], moved);
        assert_comments_kept(text, live.text());
        for spelling in
            ["01234", "12:30", "1.50", ".inf", "!!str 12", "0x1F", "1_000", "-123456789012345678901234567890"]
        {
            assert!(
                live.text().matches(spelling).count() >= text.matches(spelling).count(),
                "{spelling}\n{}",
                live.text()
            );
        }
    });
}

#[test]
fn handing_back_the_same_value_changes_nothing() {
    for_samples(|Sample { text, .. }, workflow, _| {
        assert_eq!(edited(text, &json!({ "op": "replace", "workflow": workflow })).text(), text);
    });
}
