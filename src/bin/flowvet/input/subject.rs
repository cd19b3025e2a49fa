//! A workflow that has been read, with where it came from.

use std::path::{Path, PathBuf};

use flowvet::{Issue, Options, Package};

use super::paths::or_current;
use crate::source::Source;
use crate::status::Failure;
use crate::workflow::Workflow;

#[derive(Clone)]
pub struct Subject {
    path: PathBuf,
    is_folder: bool,
    /// What the report's verdict calls it.
    pub name: String,
    /// What locations name, or for a package start with.
    file: Option<String>,
    pub workflow: Workflow,
    /// About files that seem to belong to it, and do not.
    warnings: Vec<String>,
}

/// The file that holds the steps.
pub struct MainFile<'a> {
    pub path: PathBuf,
    /// As a location gives it.
    pub name: String,
    pub text: &'a str,
}

impl Subject {
    pub(super) fn file(path: &Path, source: Source) -> Self {
        let (path, name, workflow) = (path.to_owned(), source.name().to_owned(), Workflow::of_text(source.text));
        Self { path, is_folder: false, name, file: source.file, workflow, warnings: Vec::new() }
    }

    pub(super) fn package(folder: &Path, package: Package, warnings: Vec<String>) -> Self {
        let path = or_current(folder).components().as_path().to_owned();
        let name = path.display().to_string();
        let file = (name != ".").then(|| name.clone());
        Self { path, is_folder: true, name, file, workflow: Workflow::Package(package), warnings }
    }

    /// Where the search for its settings starts. For standard input that is the current folder.
    pub fn folder(&self) -> &Path {
        if self.is_folder { &self.path } else { or_current(self.path.parent().unwrap_or(&self.path)) }
    }

    /// The caller's options with this workflow's name and what its Python defines, and warnings of what was not read.
    pub fn options(&self, general: &Options) -> Result<(Options, Vec<String>), Failure> {
        let mut options = general.clone();
        options.file.clone_from(&self.file);
        let unread = self.workflow.add_own_definitions(&mut options.environment);
        let unread = unread.map_err(|error| Failure::new(format!("{}: {error}", self.name)))?;
        let warning = |module| {
            format!("{}{module} is not checked: it is not valid Python in UTF-8, or is past the limits", self.prefix())
        };
        Ok((options, self.warnings.iter().cloned().chain(unread.iter().map(warning)).collect()))
    }

    /// None if a workflow can be had from it, sound or not.
    pub fn why_unreadable(&self, options: &Options) -> Option<String> {
        let report = self.workflow.validate(options);
        let cause = report.errors().next().filter(|_| report.format.is_none())?;
        Some(format!("{} cannot be read as a workflow. {} `flowvet check` says more.", self.name, cause.message))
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
        }
    }

    /// The text of the file that a location names, with secrets masked.
    pub fn masked_text(&self, file: &str, options: &Options) -> Option<String> {
        match &self.workflow {
            Workflow::Text(text) => (file == self.name).then(|| flowvet::mask_secrets(text, options)),
            Workflow::Package(package) => package.mask_secrets(file.strip_prefix(&self.prefix())?, options),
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
