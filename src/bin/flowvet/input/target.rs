//! What a path stands for, and reading it.

use std::path::{Path, PathBuf};

use flowvet::looks_like_workflow;

use super::paths::or_current;
use super::subject::Subject;
use super::{evidence, package};
use crate::encoding::decode_lossily;
use crate::source::{LARGEST_FILE, Source, is_standard_input, read_regular, text_of, unreadable};
use crate::status::Failure;

/// Something to check, which is not read yet.
pub enum Target {
    /// A file that the call names, or standard input.
    File(PathBuf),
    Package(PathBuf),
    /// A file in a tree, which may be no workflow.
    Found(PathBuf),
}

impl Target {
    /// None for a folder that is no package.
    pub(super) fn named(path: &Path) -> Option<Self> {
        if is_standard_input(path) {
            return Some(Self::File(path.to_owned()));
        }
        if path.is_dir() {
            return evidence::is_named_package(path).then(|| Self::Package(path.to_owned()));
        }
        let folder = evidence::package_of_manifest(path);
        Some(folder.map_or_else(|| Self::File(path.to_owned()), |folder| Self::Package(folder.to_owned())))
    }

    /// None for a file in a tree that is no workflow.
    pub fn read(&self) -> Result<Option<Subject>, Failure> {
        match self {
            Self::File(path) => Ok(Some(Subject::file(path, Source::read(path)?))),
            Self::Package(folder) => package::read(folder).map(Some),
            Self::Found(path) => read_found(path),
        }
    }

    pub(super) fn identity(&self) -> Option<PathBuf> {
        let (Self::File(path) | Self::Package(path) | Self::Found(path)) = self;
        or_current(path).canonicalize().ok()
    }
}

fn read_found(path: &Path) -> Result<Option<Subject>, Failure> {
    let name = path.display().to_string();
    let bytes = match read_regular(path, LARGEST_FILE) {
        Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => return Ok(None),
        read => read.map_err(|error| unreadable(&name, &error))?,
    };
    // A workflow in Latin-1 is still recognised, so that its author hears of the encoding.
    if !looks_like_workflow(&decode_lossily(&bytes)) {
        return Ok(None);
    }
    let text = text_of(&name, bytes)?;
    Ok(Some(Subject::file(path, Source { file: Some(name), text })))
}
