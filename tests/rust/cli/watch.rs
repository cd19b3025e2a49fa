//! `flowvet check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::program::{Folder, assert_holds};

const SOUND: &str = "{name: w, nodes: [{id: a, instructions: Write., tools: [search]}], outputs: [a]}";

struct Watching {
    program: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(&[arguments, &["--watch", "--format", "concise"]].concat());
        let program = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { program, lines }
    }

    /// Reads whole rounds until one has these words. The time limit only catches a hang.
    fn until(&self, words: &str) {
        let mut round = String::new();
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(60)).unwrap_or_else(|_| panic!("no {words:?}"));
            if !line.starts_with("Watching") {
                round += &line;
            } else if std::mem::take(&mut round).contains(words) {
                return;
            }
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }
}

#[test]
fn a_tree_is_checked_again_when_files_change_come_and_go() {
    let folder = Folder::with(&[("flows/a.yaml", SOUND)]);
    let watching = Watching::start(&folder, &["flows"]);
    watching.until("1 accepted, 0 refused");
    folder.write("flows/new/deep/b.yaml", SOUND.as_bytes());
    watching.until("2 accepted, 0 refused");
    folder.write("flows/new/deep/b.yaml", SOUND.replace("[a]", "[b]").as_bytes());
    watching.until("1 accepted, 1 refused");
    std::fs::rename(folder.path("flows/new"), folder.path("gone")).unwrap();
    watching.until("1 accepted, 0 refused");
}

#[test]
fn the_config_and_its_environment_are_watched_even_while_they_are_wrong() {
    let folder = Folder::with(&[("flows/a.yaml", SOUND), ("flowvet.toml", "env = ")]);
    folder.write("host/tools.yaml", b"tools: [{name: search}]");
    let watching = Watching::start(&folder, &["flows/a.yaml"]);
    watching.until("the config is not TOML");
    folder.write("flowvet.toml", b"env = 'host/tools.yaml'");
    watching.until("1 accepted");
    folder.write("host/tools.yaml", b"tools: []");
    watching.until("1 refused");
}

#[test]
fn standard_input_cannot_be_watched() {
    assert_holds(&Folder::with(&[]).check(&["-", "--watch"]).stderr, "cannot watch standard input");
}
