//! Reading the files that a call names.

use std::io::Read;
use std::path::Path;
use std::{fs, io};

use crate::encoding;
use crate::status::Failure;

const STANDARD_INPUT_NAME: &str = "<stdin>";

/// The largest file that is read without being named. The validator takes none larger.
pub const LARGEST_FILE: u64 = 32 << 20;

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
    text_of(&name, fs::read(path).map_err(|error| unreadable(&name, &error))?)
}

/// For a file that nobody named: opening a pipe would block, and a device may never end.
pub fn read_regular(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::new(io::ErrorKind::FileTooLarge, "it is too large");
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    // It may have grown meanwhile.
    fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn text_of(name: &str, bytes: Vec<u8>) -> Result<String, Failure> {
    encoding::decode(bytes)
        .ok_or_else(|| Failure::new(format!("cannot read {name}: it {}; save it as UTF-8", encoding::NOT_TEXT)))
}

fn read_standard_input() -> Result<String, Failure> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|error| unreadable(STANDARD_INPUT_NAME, &error))?;
    text_of(STANDARD_INPUT_NAME, bytes)
}

pub fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read {name}: {error}"))
}
