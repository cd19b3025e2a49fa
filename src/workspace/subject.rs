//! A workflow that has been read, with where it came from.

use std::path::{Path, PathBuf};

use super::discovery::or_current;
use super::{Error, Input, Workflow};
use crate::document::Parsed;
use crate::engine::Submission;
use crate::{Issue, Options, Package, Report};

/// Stands for a module that cannot be read. It does not parse, so whatever the module defines stays unknown.
pub(super) const UNKNOWN_MODULE: &str = "(";

/// A workflow that has been read, with where it came from.
#[derive(Clone)]
pub struct Subject {
    /// Empty for standard input.
    path: PathBuf,
    is_folder: bool,
    /// What the report's verdict calls it.
    pub name: String,
    /// What locations name, or for a package start with.
    file: Option<String>,
    /// Its text or its files.
    pub workflow: Workflow,
    /// What a search made of the text, until a check has used it.
    parsed: Option<Parsed>,
    /// About files that seem to belong to it, and do not.
    warnings: Vec<String>,
}

/// The file that holds the steps.
pub struct MainFile<'a> {
    /// Where it lies.
    pub path: PathBuf,
    /// As a location gives it.
    pub name: String,
    /// Without a byte-order mark.
    pub text: &'a str,
}

impl Subject {
    /// One that lies in no file. A map of files is a package.
    pub fn of_text(text: String) -> Self {
        Self { name: "the workflow".to_owned(), ..Self::file(&Input::StandardInput, Workflow::of_text(text)) }
    }

    pub(super) fn file(input: &Input, workflow: Workflow) -> Self {
        let (path, file) = match input {
            Input::Path(path) => (path.clone(), Some(input.name())),
            Input::StandardInput => (PathBuf::new(), None),
        };
        Self { path, is_folder: false, name: input.name(), file, workflow, parsed: None, warnings: Vec::new() }
    }

    pub(super) fn parsed(input: &Input, parsed: Parsed) -> Self {
        if let Some(Ok(package)) = parsed.as_ref().ok().and_then(|document| Package::of_node(document.root())) {
            return Self::file(input, Workflow::Package(package));
        }
        let workflow = Workflow::Text(text_of(&parsed).to_owned());
        Self { parsed: Some(parsed), ..Self::file(input, workflow) }
    }

    pub(super) fn package(folder: &Path, package: Package, warnings: Vec<String>) -> Self {
        let path = or_current(folder).components().as_path().to_owned();
        let name = path.display().to_string();
        let file = (name != ".").then(|| name.clone());
        Self { path, is_folder: true, name, file, workflow: Workflow::Package(package), parsed: None, warnings }
    }

    /// Where the search for its settings starts. For standard input that is the current folder.
    pub fn folder(&self) -> &Path {
        if self.is_folder { &self.path } else { or_current(self.path.parent().unwrap_or(&self.path)) }
    }

    /// It is a package that was read from its folder.
    pub fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// A text to save in its place: for a package, the JSON map of the files that could be read. `None` if it was too
    /// large to read.
    pub fn into_text(self) -> Option<String> {
        match self.workflow {
            Workflow::Package(package) if self.is_folder => {
                let read = package.files().filter(|&(_, text)| text != UNKNOWN_MODULE);
                Some(read.collect::<serde_json::Value>().to_string())
            }
            workflow => workflow.into_text(),
        }
    }

    /// The caller's options with this workflow's name and what its Python defines, and warnings of what was not read.
    pub fn options(&self, general: &Options) -> Result<(Options, Vec<String>), Error> {
        let mut options = general.clone();
        options.file.clone_from(&self.file);
        let unread = self.workflow.add_own_definitions(&mut options.environment);
        let unread = unread.map_err(|error| Error::new(format!("{}: {error}", self.name)))?;
        let warning = |module| {
            format!("{}{module} is not checked: it is not valid Python in UTF-8, or is past the limits", self.prefix())
        };
        Ok((options, self.warnings.iter().cloned().chain(unread.iter().map(warning)).collect()))
    }

    /// As [`Workflow::validate`], but a file that a search has parsed is not parsed again.
    pub fn validate(&mut self, options: &Options) -> Report {
        match (self.parsed.take(), &self.workflow) {
            (Some(parsed), Workflow::Text(text)) if text == text_of(&parsed) => {
                Submission::of_parsed(parsed, options).report(options)
            }
            _ => self.workflow.validate(options),
        }
    }

    /// None for a package that is one file, which cannot be edited.
    pub fn main_file(&self) -> Option<MainFile<'_>> {
        match &self.workflow {
            Workflow::Text(text) => Some(MainFile { path: self.path.clone(), name: self.name.clone(), text }),
            Workflow::Package(package) => {
                let entrypoint = package.entrypoint().filter(|_| self.is_folder)?;
                let name = format!("{}{entrypoint}", self.prefix());
                Some(MainFile { path: self.path.join(&entrypoint), name, text: package.get(&entrypoint)? })
            }
            Workflow::TooLarge => None,
        }
    }

    /// The text of the file that a location names, with secrets masked.
    pub fn masked_text(&self, file: &str, options: &Options) -> Option<String> {
        match &self.workflow {
            Workflow::Text(text) => (file == self.name).then(|| crate::mask_secrets(text, options)),
            Workflow::Package(package) => package.mask_secrets(file.strip_prefix(&self.prefix())?, options),
            Workflow::TooLarge => None,
        }
    }

    /// The name of the file that holds an issue.
    pub fn file_of<'a>(&'a self, issue: &'a Issue) -> &'a str {
        issue.location.as_ref().and_then(|location| location.file.as_deref()).unwrap_or(&self.name)
    }

    fn prefix(&self) -> String {
        self.file.as_ref().map(|folder| format!("{folder}/")).unwrap_or_default()
    }
}

fn text_of(parsed: &Parsed) -> &str {
    parsed.as_ref().map_or_else(|(text, _)| text.as_str(), |document| document.text())
}
