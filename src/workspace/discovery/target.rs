//! What a path stands for, and reading it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::paths::or_current;
use super::{evidence, package};
use crate::document::{Document, Parsed};
use crate::formats::likeness::{Likeness, may_hold_steps};
use crate::workspace::encoding::decode;
use crate::workspace::source::{LARGEST_FILE, not_text, read_regular};
use crate::workspace::{Error, Input, Subject, Workflow};

/// Something to check, which is not read yet. Several can be read at once.
pub struct Target(pub(super) Kind);

pub(super) enum Kind {
    /// It is checked whatever it holds.
    Named(Input),
    Package(PathBuf),
    /// A file in a tree, which may be no workflow.
    Found {
        path: PathBuf,
        takes_canvases: bool,
    },
    /// A link in a tree that leads out of it.
    Link(PathBuf),
}

/// What a [`Target`] turns out to be.
pub enum Outcome {
    /// A workflow, sound or not.
    Workflow(Box<Subject>),
    /// A file that a search came across, and that is not to be checked.
    PassedOver(PassedOver),
}

/// A YAML or JSON file that a search leaves unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    /// As the search found it.
    pub path: PathBuf,
    /// `None` if nothing suggests a workflow.
    pub doubt: Option<Doubt>,
}

/// Why a file that may be a workflow is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// It has something like steps, but too little else of a workflow.
    Unclear,
    /// It is a canvas, and the environment declares no kinds.
    Canvas,
    /// It is an export of a product whose format flowvet does not read.
    OtherProduct,
    /// It is past the limit on a file's size.
    TooLarge,
    /// It is a link that leads out of the folder that is searched.
    Link,
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Unclear => "it has something like steps, but too little else of a workflow",
            Self::Canvas => "it is a canvas, and the environment declares no kinds",
            Self::OtherProduct => "it is in another product's format",
            Self::TooLarge => "it is too large to read",
            Self::Link => "it is a link out of the folder",
        })
    }
}

impl Target {
    /// None for a folder that is no package.
    pub(super) fn named(input: &Input) -> Option<Self> {
        let package = match input {
            Input::Path(path) if path.is_dir() => Some(evidence::is_named_package(path).then(|| path.clone())?),
            Input::Path(path) => evidence::package_of_file(path),
            Input::StandardInput => None,
        };
        Some(Self(package.map_or_else(|| Kind::Named(input.clone()), Kind::Package)))
    }

    /// Reads its files.
    pub fn read(&self) -> Result<Outcome, Error> {
        let subject = match &self.0 {
            Kind::Named(input) => {
                Subject::file(input, input.text_within_limit()?.map_or(Workflow::TooLarge, Workflow::of_text))
            }
            Kind::Package(folder) => package::read(folder)?,
            Kind::Found { path, takes_canvases } => return read_found(path, *takes_canvases),
            Kind::Link(path) => return Ok(passed_over(path, Some(Doubt::Link))),
        };
        Ok(Outcome::Workflow(Box::new(subject)))
    }

    pub(super) fn identity(&self) -> Option<PathBuf> {
        match &self.0 {
            Kind::Named(Input::Path(path)) | Kind::Package(path) | Kind::Found { path, .. } => {
                or_current(path).canonicalize().ok()
            }
            Kind::Named(Input::StandardInput) | Kind::Link(_) => None,
        }
    }
}

fn read_found(path: &Path, takes_canvases: bool) -> Result<Outcome, Error> {
    let name = path.display().to_string();
    let decoded = match read_regular(path, LARGEST_FILE) {
        Ok(bytes) => decode(&bytes),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => return Ok(passed_over(path, Some(Doubt::TooLarge))),
        Err(error) => return Err(Error::unreadable(&name, error)),
    };
    // A workflow in Latin-1 is still recognised, so that its author hears of the encoding.
    let is_text = decoded.is_ok();
    let (Ok(text) | Err(text)) = decoded;
    match parsed_if_taken(text, takes_canvases) {
        Ok(_) if !is_text => Err(not_text(&name)),
        Ok(parsed) => Ok(Outcome::Workflow(Box::new(Subject::parsed(&Input::Path(path.to_owned()), parsed)))),
        Err(doubt) => Ok(passed_over(path, doubt)),
    }
}

/// What a search makes of a text that no `include` names.
pub(super) fn parsed_if_taken(text: String, takes_canvases: bool) -> Result<Parsed, Option<Doubt>> {
    if !may_hold_steps(&text) {
        return Err(None);
    }
    let parsed = Document::parse(text);
    match Likeness::of(&parsed) {
        Likeness::Canvas if !takes_canvases => Err(Some(Doubt::Canvas)),
        Likeness::Workflow | Likeness::Canvas => Ok(parsed),
        Likeness::OtherProduct => Err(Some(Doubt::OtherProduct)),
        Likeness::Unclear => Err(Some(Doubt::Unclear)),
        Likeness::Unlike => Err(None),
    }
}

fn passed_over(path: &Path, doubt: Option<Doubt>) -> Outcome {
    Outcome::PassedOver(PassedOver { path: path.to_owned(), doubt })
}
