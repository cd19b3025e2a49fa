//! Reading the files that a call names.

use std::path::Path;
use std::{fs, io};

use crate::status::Failure;

const STANDARD_INPUT_NAME: &str = "<stdin>";

/// A workflow's text and where it came from.
pub struct Source {
    /// `None` for standard input.
    pub file: Option<String>,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        if is_standard_input(path) {
            return Ok(Self { file: None, text: read_standard_input()? });
        }
        Ok(Self { file: Some(path.display().to_string()), text: read_file(path)? })
    }

    pub fn name(&self) -> &str {
        self.file.as_deref().unwrap_or(STANDARD_INPUT_NAME)
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read_file(path: &Path) -> Result<String, Failure> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(Failure::new(format!("cannot read {name}: it is a folder; name the file inside it")));
    }
    fs::read_to_string(path).map_err(|error| unreadable(&name, &error))
}

fn read_standard_input() -> Result<String, Failure> {
    io::read_to_string(io::stdin()).map_err(|error| unreadable(STANDARD_INPUT_NAME, &error))
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::InvalidData => {
            Failure::new(format!("cannot read {name}: it is not UTF-8 text; save it with the UTF-8 encoding"))
        }
        _ => Failure::new(format!("cannot read {name}: {error}")),
    }
}
