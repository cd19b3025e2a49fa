//! Reading files. Every read stops at a limit, since a pipe or a device may never end.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Error, encoding};
use crate::base::limits;

pub(super) const LARGEST_FILE: u64 = limits::TEXT_BYTES as u64;

/// What a caller names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A file or a folder.
    Path(PathBuf),
    /// The process's standard input.
    StandardInput,
}

impl Input {
    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::StandardInput => "<stdin>".to_owned(),
        }
    }

    /// Whether its name ends in one of these, in any letter case.
    pub fn has_ending(&self, endings: &[&str]) -> bool {
        endings.iter().any(|ending| self.name().to_lowercase().ends_with(ending))
    }

    /// Its text, which may not be over 32 MiB.
    pub fn read_text(&self) -> Result<String, Error> {
        self.text_within_limit()?.ok_or_else(|| Error::unreadable(&self.name(), too_large(LARGEST_FILE)))
    }

    /// `None` if it is too large.
    pub(super) fn text_within_limit(&self) -> Result<Option<String>, Error> {
        let bytes = match self {
            Self::Path(path) if path.is_dir() => Err(io::Error::other("it is a folder; name the file inside it")),
            Self::Path(path) => File::open(path).and_then(|file| read_up_to(file, LARGEST_FILE)),
            Self::StandardInput => read_up_to(io::stdin(), LARGEST_FILE),
        };
        match bytes {
            Ok(bytes) => text_of(&self.name(), &bytes).map(Some),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(None),
            Err(error) => Err(Error::unreadable(&self.name(), error)),
        }
    }
}

pub(super) fn read_file(path: &Path) -> Result<String, Error> {
    Input::Path(path.to_owned()).read_text()
}

/// For a file that nobody named: opening a pipe would block.
pub(super) fn read_regular(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        metadata if metadata.len() > limit => Err(too_large(limit)),
        _ => read_up_to(File::open(path)?, limit),
    }
}

pub(super) fn text_of(name: &str, bytes: &[u8]) -> Result<String, Error> {
    encoding::decode(bytes).map_err(|_| not_text(name))
}

pub(super) fn not_text(name: &str) -> Error {
    Error::unreadable(name, format!("it {}; save it as UTF-8", encoding::NOT_TEXT))
}

fn read_up_to(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

fn too_large(limit: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is too large: the limit is {} MiB", limit >> 20))
}
