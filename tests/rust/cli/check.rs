//! The `flowvet` program, run as a user runs it.

use crate::support::program::{Folder, Run, assert_holds, check_text};
use crate::support::text::saved_forms;
use serde_json::{Value, json};

const SOUND: &str = "name: f\nnodes:\n  - id: a\n    goal: Write a poem\noutputs: [a]\n";
const FAULTY: &str = "name: f\nnodes:\n  - id: a\n    goal: Write about {topc}\noutputs: [a]\n";
const NEEDS_A_TOOL: &str = "name: f\nnodes:\n  - { id: a, goal: Go, tools: [send_fax] }\noutputs: [a]\n";

fn folder() -> Folder {
    Folder::with(&[("sound.yaml", SOUND), ("faulty.yaml", FAULTY), ("tool.yaml", NEEDS_A_TOOL)])
}

#[test]
fn the_exit_status_is_the_worst_verdict() {
    let folder = folder();
    assert_eq!(folder.check(&["sound.yaml"]).status, Some(0));
    assert_eq!(folder.check(&["faulty.yaml", "sound.yaml"]).status, Some(1));
    assert_eq!(check_text("nodes: [", &[]).status, Some(1));
    assert_eq!(check_text("", &[]).status, Some(1));
    assert_eq!(folder.check(&["--help"]).status, Some(0));
}

#[test]
fn a_wrong_call_is_explained_and_checks_nothing() {
    let folder = folder();
    folder.write("env.yaml", b"providers: 3");
    folder.write("config.yaml", b"rules: { no-such-rule: error }");
    folder.write("latin1.yaml", b"name: caf\xe9");
    let calls: [(&[&str], &str); 9] = [
        (&[], "PATH"),
        (&["sound.yaml", "--format", "xml"], "xml"),
        (&["sound.yaml", "--env", "absent.json"], "absent.json"),
        (&["sound.yaml", "--env", "env.yaml"], "providers"),
        (&["sound.yaml", "--config", "config.yaml"], "no-such-rule"),
        (&["absent.yaml"], "absent.yaml"),
        (&["latin1.yaml"], "not UTF-8"),
        (&["sound.yaml", "--env", "."], "folder"),
        (&["-", "-"], "only once"),
    ];
    for (arguments, explanation) in calls {
        let run = folder.check(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{arguments:?}");
        assert_holds(&run.stderr, explanation);
    }
}

#[test]
fn an_unreadable_path_does_not_stop_the_others() {
    let run = folder().check(&["sound.yaml", "absent.yaml", "faulty.yaml"]);
    assert_eq!(run.status, Some(2));
    assert_holds(&run.stdout, "sound.yaml: accepted (no issues)");
    assert_holds(&run.stdout, "faulty.yaml: refused (1 error)");
}

#[test]
fn json_is_the_librarys_report_one_a_line() {
    let report = |text, file: Option<&str>| {
        let mut options = flowvet::Options::default();
        options.file = file.map(str::to_owned);
        json!(flowvet::validate(text, &options))
    };
    let run = folder().check(&["faulty.yaml", "sound.yaml", "--format", "json"]);
    assert_eq!(json_lines(&run), [report(FAULTY, Some("faulty.yaml")), report(SOUND, Some("sound.yaml"))]);
    assert_eq!(json_lines(&check_text(FAULTY, &["--format", "json"])), [report(FAULTY, None)]);
}

#[test]
fn the_environment_decides_what_is_checked() {
    let folder = folder();
    let blind = folder.check(&["tool.yaml"]);
    assert_eq!(blind.status, Some(0));
    assert_holds(blind.stdout.split_once("Not checked").unwrap().1, "tools");

    let bundled = folder.check(&["tool.yaml", "--env", "neurosurfer"]);
    assert_eq!(bundled.status, Some(1));
    assert_holds(&bundled.stdout, "gap[missing-tool]");
    assert_holds(&bundled.stdout, "refused (1 gap)");

    folder.write("env.yaml", b"tools: [{ name: send_fax }]\nproviders: [openai]\n");
    let supplied = folder.check(&["tool.yaml", "--env", "env.yaml"]);
    assert_eq!(supplied.status, Some(0));
    assert!(!supplied.stdout.contains("Not checked"), "{}", supplied.stdout);
}

#[test]
fn a_config_changes_the_verdict() {
    let folder = folder();
    folder.write("config.yaml", b"rules:\n  unknown-variable: warning\n");
    assert_holds(&folder.check(&["faulty.yaml", "--config", "config.yaml"]).stdout, "accepted (1 warning)");
    folder.write("config.yaml", b"rules:\n  unknown-variable: off\n");
    assert_holds(&folder.check(&["faulty.yaml", "--config", "config.yaml"]).stdout, "accepted (no issues)");
}

#[test]
fn errors_come_before_gaps_and_gaps_before_warnings() {
    let document =
        "name: f\nnodes:\n  - id: a\n    colour: red\n    tools: [send_fax]\n    goal: '{x}'\noutputs: [a]\n";
    let stdout = check_text(document, &["--env", "neurosurfer"]).stdout;
    let places = ["error[", "gap[", "warning[", "(1 error, 1 gap, 1 warning)"].map(|part| stdout.find(part).unwrap());
    assert!(places.is_sorted(), "{stdout}");
}

#[test]
fn the_report_in_the_documentation_is_what_the_program_prints() {
    let page = include_str!("../../../docs/reference/command-line.md").replace("\r\n", "\n");
    let section = page.split_once("## Reading a report").unwrap().1;
    let block = |fence| section.split_once(fence).unwrap().1.split_once("```").unwrap().0;
    let run = Folder::with(&[("graph.yaml", block("```yaml\n"))]).check(&["graph.yaml"]);
    assert_eq!(run.stdout, block("```text\n"));
}

#[test]
fn carets_stand_under_the_offending_word() {
    for before in ["about", "漢字", "😀😀", "a\tb"] {
        for (form, document) in
            saved_forms(&FAULTY.replace("Write about {topc}", &format!("'Write {before} {{topc}}'")))
        {
            let stdout = check_text(&document, &[]).stdout;
            assert_holds(&stdout, "<stdin>:4:");
            assert_eq!(underlined(&stdout), "topc", "{form}:\n{stdout}");
        }
    }
}

#[test]
fn a_very_long_line_is_cut_around_the_carets() {
    let padding = "漢😀 word ".repeat(5000);
    let step = json!({ "id": "a", "goal": format!("{padding}{{topc}}{padding}") });
    let document = format!("\u{feff}{}", json!({ "name": "f", "nodes": [step], "outputs": ["a"] }));
    let stdout = check_text(&document, &[]).stdout;
    assert_eq!(underlined(&stdout), "topc");
    assert!(stdout.len() < 1500, "{stdout}");
    let column = document[..document.find("topc").unwrap()].encode_utf16().count();
    assert_holds(&stdout, &format!("<stdin>:1:{column}\n"));
}

#[test]
fn a_span_of_several_lines_is_shown_whole() {
    let stdout = check_text(&SOUND.replace("goal:", "kind: one\n      two\n      three\n    goal:"), &[]).stdout;
    for part in ["<stdin>:4:11", "kind: one", "  two\n", "  three\n"] {
        assert_holds(&stdout, part);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let hostile = "\u{1b}]0;title\u{7}\u{9b}2J\u{202e}\u{7f}\nerror: forged";
    let document = json!({ "name": "f", "nodes": [{ "id": hostile, "depends_on": [format!("x{hostile}")] }] });
    let file = if cfg!(unix) { hostile } else { "graph.json" };
    let raw = format!("name: f\nnodes: [{hostile}");
    let folder = Folder::with(&[(file, &document.to_string()), ("raw.yaml", &raw)]);
    let (absent, option) = (format!("absent{hostile}"), format!("--{}", hostile.replace('\n', "")));
    for arguments in [&[file][..], &[file, "--format", "json"], &["raw.yaml"], &[&absent], &[&option]] {
        // Without colour every escape sequence is stripped anyway, which would prove nothing.
        let run = Run::of(folder.command(arguments).env("CLICOLOR_FORCE", "1"));
        let output = without_colour(&(run.stdout + &run.stderr));
        assert_holds(&output, "2J");
        assert!(!output.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}', '\u{7f}']), "{output:?}");
        assert!(!output.contains("\nerror: forged"), "{output:?}");
    }
    let reports = json_lines(&folder.check(&[file, "--format", "json"]));
    assert_eq!(reports[0]["issues"][0]["location"]["file"], file);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let folder = folder();
    let is_coloured = |variables: &[(&str, &str)]| {
        Run::of(folder.command(&["faulty.yaml"]).envs(variables.iter().copied())).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(folder().command(&["sound.yaml", "faulty.yaml"]).stdout(writer));
    assert_eq!((run.status, run.stderr.as_str()), (Some(1), ""));
}

fn json_lines(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The characters that a terminal shows above the first row of carets.
fn underlined(stdout: &str) -> String {
    let lines: Vec<&str> = stdout.lines().collect();
    let row = lines.iter().position(|line| line.contains('^')).expect("there are carets");
    let width = |character: char| if "漢字😀".contains(character) { 2 } else { 1 };
    let cells = lines[row - 1].chars().flat_map(|character| std::iter::repeat_n(character, width(character)));
    cells.zip(lines[row].chars()).filter(|&(_, below)| below == '^').map(|(above, _)| above).collect()
}

fn without_colour(output: &str) -> String {
    let mut parts = output.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    parts.fold(first.to_owned(), |text, part| {
        let rest = part.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        text + rest.strip_prefix('m').expect("only colours are sent")
    })
}
