//! Running the `flowvet` program in a scratch folder.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text.as_bytes());
        }
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `flowvet check` with these arguments.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.flowvet(&[&["check"], arguments].concat())
    }

    /// The program with these arguments, whatever the tester's colour settings are.
    pub fn flowvet(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flowvet"));
        command.current_dir(self.0.path()).args(arguments);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn check(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// `flowvet check -` with the document on standard input.
pub fn check_text(document: &str, arguments: &[&str]) -> Run {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(document.as_bytes()).unwrap();
    input.rewind().unwrap();
    Run::of(Folder::with(&[]).command(arguments).arg("-").stdin(input))
}

#[track_caller]
pub fn assert_holds(output: &str, part: &str) {
    assert!(output.contains(part), "{part:?} is not in:\n{output}");
}
