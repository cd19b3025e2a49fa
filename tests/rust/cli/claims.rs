//! `flowvet claims` and `flowvet results`, run as a user runs them.

use std::fs;
use std::process::Stdio;

use crate::support::program::{Folder, Run};
use rusqlite::Connection;
use serde_json::{Value, json};

fn analysis(narrative: &str) -> String {
    let series = json!([{ "name": "stress", "values": [4.8, 5.9, 7.4] }]);
    json!({ "objective": "Stress", "series": series, "explanation": { "narrative": narrative } }).to_string()
}

fn folder() -> Folder {
    Folder::with(&[("true.json", &analysis("Stress rose.")), ("false.json", &analysis("Hello.\n😀 Stress fell."))])
}

fn run(folder: &Folder, line: &str) -> Run {
    Run::of(&mut folder.flowvet(&line.split(' ').collect::<Vec<_>>()))
}

fn json_of(run: &Run) -> Value {
    run.stdout.parse().unwrap_or_else(|_| panic!("{}", run.stderr))
}

#[test]
fn contradicted_words_are_underlined() {
    let folder = folder();
    let Run { status, stdout, .. } = run(&folder, "claims false.json");
    assert_eq!(status, Some(1));
    for wanted in ["error[temporal-accuracy]", "2 | 😀 Stress fell.", "^^^^", "in: explanation.narrative", "invalid"]
    {
        assert!(stdout.contains(wanted), "{wanted} is not in:\n{stdout}");
    }
    let sound = run(&folder, "claims true.json");
    assert_eq!((sound.status, sound.stdout.as_str()), (Some(0), "true.json: valid (claims: 1 supported)\n"));
}

#[test]
fn json_counts_spans_in_utf16() {
    let answer = json_of(&run(&folder(), "claims false.json --format json"));
    assert_eq!(answer["claimCheck"]["issues"][0]["span"]["end"], "Hello.\n😀 Stress fell".encode_utf16().count());
}

#[test]
fn other_issues_follow_the_verdict() {
    let folder = Folder::with(&[("in.yaml", "datasets: [a]\nerrors: [late]")]);
    let run = Run::of(folder.flowvet(&["claims", "-"]).stdin(fs::File::open(folder.path("in.yaml")).unwrap()));
    assert_eq!(run.stdout, "<stdin>: invalid (no claims)\n  objective is required\n  error: late\n");
}

#[test]
fn a_profile_is_printed_and_an_unknown_one_is_pointed_out() {
    let folder = folder();
    assert!(run(&folder, "claims true.json --profile markdown").stdout.starts_with("# Stress\n\nStress rose.\n"));
    let unknown = run(&folder, "claims true.json --profile slides");
    assert_eq!(unknown.status, Some(0));
    assert!(unknown.stderr.contains("\"slides\""));
}

#[test]
fn a_config_moves_the_thresholds() {
    let folder = Folder::with(&[("in.json", &analysis("Stress rose slightly.")), ("c.yaml", "claims: { slight: 60 }")]);
    assert_eq!(run(&folder, "claims in.json").status, Some(1));
    assert_eq!(run(&folder, "claims in.json --config c.yaml").status, Some(0));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("in.json", &analysis("\u{1b}[2J\u{9b}\u{202e}\r. Stress fell.\u{7}"))]);
    let calls = ["--profile markdown --db r.db --task t", "--profile insights", "--format json"];
    for line in calls.map(|call| format!("claims in.json {call}")).into_iter().chain(["results t --db r.db".into()]) {
        let stdout = Run::of(folder.flowvet(&line.split(' ').collect::<Vec<_>>()).env("CLICOLOR_FORCE", "1")).stdout;
        assert!(stdout.contains("Stress fell."), "{line}");
        assert!(!stdout.contains("\u{1b}[2J") && !stdout.contains(['\u{9b}', '\u{202e}', '\r', '\u{7}']), "{line}");
    }
}

#[test]
fn a_long_line_is_cut_to_the_words_at_fault() {
    let filler = "日本語 é. ".repeat(5_000);
    let folder = Folder::with(&[("in.json", &analysis(&format!("{filler}Hello. Stress fell. Hello. {filler}")))]);
    let stdout = run(&folder, "claims in.json").stdout;
    assert!(stdout.contains("Stress fell.") && stdout.len() < 1_000, "{stdout}");
}

#[test]
fn a_wrong_call_is_explained_and_makes_no_file() {
    let folder = folder();
    folder.write("broken.json", b"{\"objective\": ");
    folder.write("prose.txt", b"Stress fell.");
    let calls = [
        ("claims absent.json --db r.db --task t", "absent.json"),
        ("claims broken.json --db r.db --task t", "broken.json"),
        ("claims prose.txt", "must be an object"),
        ("claims true.json --db r.db", "--task"),
        ("claims true.json --db r.db --task=", "--task"),
        ("claims true.json --task t", "--db"),
        ("claims true.json --config true.json", "not a known key"),
        ("results t --db r.db", "no such file"),
        ("results t --db .", "folder"),
    ];
    for (line, complaint) in calls {
        let Run { status, stdout, stderr } = run(&folder, line);
        assert_eq!((status, stdout.as_str()), (Some(2), ""), "{line}");
        assert!(stderr.contains(complaint), "{line}: {stderr}");
    }
    assert!(!folder.path("r.db").exists());
}

#[test]
fn a_result_is_saved_valid_or_not_and_saving_again_replaces_it() {
    let folder = folder();
    folder.write("empty.json", b"{}");
    assert_eq!(run(&folder, "claims empty.json --db r.db --task t").status, Some(1));
    assert_eq!(json_of(&run(&folder, "results t --db r.db"))["output"]["validation"]["valid"], false);

    assert_eq!(run(&folder, "claims true.json --db r.db --task t").status, Some(0));
    let output = json!({
        "objective": "Stress",
        "explanation": { "narrative": "Stress rose." },
        "validation": { "valid": true, "issues": [] },
        "result": "Stress rose.",
        "completedSteps": ["explanation", "validation"],
    });
    let record = json!({ "taskId": "t", "stepName": "workflow-result", "stepOrder": 8, "output": output });
    assert_eq!(json_of(&run(&folder, "results t --db r.db")), record);
    assert_eq!(run(&folder, "results other --db r.db").status, Some(1));
}

#[test]
fn a_skipped_step_makes_no_database() {
    let folder = Folder::with(&[("in.json", r#"{"stepPlan": []}"#)]);
    let Run { status, stdout, .. } = run(&folder, "claims in.json --db r.db --task t");
    assert_eq!(status, Some(0));
    assert!(stdout.contains("skipped") && !folder.path("r.db").exists());
}

#[cfg(unix)]
#[test]
fn names_that_are_special_to_sqlite_are_plain_files() {
    let folder = folder();
    for name in [":memory:", "file:r.db?mode=memory"] {
        run(&folder, &format!("claims true.json --task t --db {name}"));
        assert_eq!(json_of(&run(&folder, &format!("results t --db {name}")))["taskId"], "t");
    }
}

#[test]
fn a_newer_or_foreign_file_is_refused_untouched_and_the_verdict_still_printed() {
    let folder = folder();
    let execute = |name: &str, sql: &str| Connection::open(folder.path(name)).unwrap().execute_batch(sql).unwrap();
    run(&folder, "claims true.json --db newer.db --task t");
    execute("newer.db", "PRAGMA user_version = 2");
    execute("tables.db", "CREATE TABLE notes (text)");
    execute("marked.db", "PRAGMA application_id = 7; PRAGMA user_version = 1");
    folder.write("byte.txt", b"x");

    let foreign = ["tables.db", "marked.db", "byte.txt", "false.json"].map(|name| (name, "not a flowvet database"));
    for (name, complaint) in foreign.into_iter().chain([("newer.db", "version 2")]) {
        let before = fs::read(folder.path(name)).unwrap();
        let saving = run(&folder, &format!("claims true.json --task t --db {name}"));
        assert!(saving.stdout.contains("true.json: valid"));
        for Run { status, stderr, .. } in [saving, run(&folder, &format!("results t --db {name}"))] {
            assert_eq!(status, Some(2));
            assert!(stderr.contains(complaint), "{name}: {stderr}");
        }
        assert!(fs::read(folder.path(name)).unwrap() == before, "{name} has changed");
    }
}

#[test]
fn processes_write_at_once_to_a_file_that_does_not_exist_yet() {
    let folder = folder();
    let tasks = ["a", "b", "c", "d", "a", "b", "c", "d"];
    let start = |task| {
        let mut command = folder.flowvet(&["claims", "true.json", "--db", "r.db", "--task", task]);
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    assert_eq!(tasks.map(start).map(|mut writer| writer.wait().unwrap().code()), [Some(0); 8]);

    let database = Connection::open(folder.path("r.db")).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM step_results", (), |row| row.get(0)), Ok(4));
}

#[test]
fn findings_that_cannot_be_read_are_refused() {
    let folder = Folder::with(&[("slip.json", &analysis("Stress fell.").replace("series", "serie"))]);
    let Run { status, stderr, .. } = run(&folder, "claims slip.json");
    assert!(status == Some(2) && stderr.contains("did you mean \"series\"?"), "{stderr}");
}

#[test]
fn no_secret_is_printed_or_stored() {
    let folder = Folder::with(&[("a.json", &analysis("I read mysql://app:hünter2x@db/days. Stress fell."))]);
    let human = run(&folder, "claims a.json --profile markdown --db a.db --task t").stdout;
    let json = run(&folder, "claims a.json --format json").stdout;
    let stored = String::from_utf8_lossy(&fs::read(folder.path("a.db")).unwrap()).into_owned();
    for text in [&human, &json, &stored] {
        assert!(text.contains("app:********") && !text.contains("nter2x"), "{text}");
    }
    let lines: Vec<&str> = human.lines().collect();
    let carets = lines.iter().position(|line| line.contains('^')).unwrap();
    assert_eq!(lines[carets].find('^'), lines[carets - 1].find("Stress"), "{human}");
}

#[test]
fn a_plain_narrative_is_checked_against_a_table() {
    let table = "customer;revenue\nAcme;182000\nHooli;87000\n";
    let folder = Folder::with(&[("result.csv", table), ("note.md", "Hooli brought in $78K. We have 12 offices.")]);
    let answer = run(&folder, "claims note.md --findings result.csv");
    assert!(answer.stdout.contains("write $87K") && answer.stdout.contains("supports: 12"), "{}", answer.stdout);
    let answer = json_of(&run(&folder, "claims note.md --findings result.csv --format json"));
    assert_eq!(answer["validation"]["issues"], json!(["figure-accuracy: Hooli brought in $78K."]));
    assert!(run(&folder, "claims result.csv").stderr.contains("--findings"));
}
