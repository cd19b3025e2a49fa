//! One workflow that has been read, so that no command need tell a file from a package.

use std::path::{Path, PathBuf};

use flowvet::{LiveWorkflow, Options, Package, Refusal, Report, Requirement, Validated};

use super::or_current;
use crate::source::Source;
use crate::status::Failure;

#[derive(Clone)]
pub struct Subject {
    path: PathBuf,
    /// What the report's verdict calls it.
    pub name: String,
    /// What locations name, or for a package start with.
    file: Option<String>,
    content: Content,
    /// The package that a file holds as a map of paths to texts.
    bundled: Option<Package>,
}

#[derive(Clone)]
enum Content {
    Text(String),
    Package(Package),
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
        let name = source.name().to_owned();
        let map = source.text.contains("\"workflow.yaml\"").then(|| serde_json::from_str(&source.text).ok()).flatten();
        let bundled = map.as_ref().and_then(Package::from_value);
        Self { path: path.to_owned(), name, file: source.file, content: Content::Text(source.text), bundled }
    }

    pub(super) fn package(folder: &Path, package: Package) -> Self {
        let path = or_current(folder).components().as_path().to_owned();
        let name = path.display().to_string();
        Self {
            path,
            file: (name != ".").then(|| name.clone()),
            name,
            content: Content::Package(package),
            bundled: None,
        }
    }

    pub fn as_package(&self) -> Option<&Package> {
        if let Content::Package(package) = &self.content { Some(package) } else { self.bundled.as_ref() }
    }

    /// Where the search for its settings starts. For standard input that is the current folder.
    pub fn folder(&self) -> &Path {
        match self.content {
            Content::Text(_) => or_current(self.path.parent().unwrap_or(&self.path)),
            Content::Package(_) => &self.path,
        }
    }

    /// The caller's options with this workflow's name, and with what its Python defines.
    pub fn options(&self, general: &Options) -> Result<Options, Failure> {
        let mut options = general.clone();
        options.file.clone_from(&self.file);
        if let Some(package) = self.as_package() {
            let learned = flowvet::python::learn(package, &general.environment);
            let environment = general.environment.with_learned(&learned);
            options.environment = environment.map_err(|error| Failure::new(format!("{}: {error}", self.name)))?;
        }
        Ok(options)
    }

    pub fn validate(&self, options: &Options) -> Report {
        match &self.content {
            Content::Text(text) => flowvet::validate(text, options),
            Content::Package(package) => package.validate(options),
        }
    }

    pub fn requirements(&self, options: &Options) -> Vec<Requirement> {
        match &self.content {
            Content::Text(text) => flowvet::requirements(text, options),
            Content::Package(package) => package.requirements(options),
        }
    }

    pub fn gate(&self, options: &Options) -> Result<Validated, Box<Refusal>> {
        match &self.content {
            Content::Text(text) => Validated::new(text, options),
            Content::Package(package) => package.gate(options),
        }
    }

    /// Changes the main file's text, in memory, and counts the issues that this mends.
    pub fn apply_safe_fixes(&mut self, options: &Options) -> usize {
        match &mut self.content {
            Content::Text(text) => {
                let mut live = LiveWorkflow::new(text.as_str(), options.clone());
                let issues = live.apply_safe_fixes().len();
                live.text().clone_into(text);
                issues
            }
            Content::Package(package) => package.apply_safe_fixes(options),
        }
    }

    pub fn main_file(&self) -> Option<MainFile<'_>> {
        match &self.content {
            Content::Text(text) => Some(MainFile { path: self.path.clone(), name: self.name.clone(), text }),
            Content::Package(package) => {
                let entrypoint = package.entrypoint()?;
                let name = format!("{}{entrypoint}", self.prefix());
                Some(MainFile { path: self.path.join(&entrypoint), name, text: package.get(&entrypoint)? })
            }
        }
    }

    /// The text of the file that a location names, with secrets masked.
    pub fn masked_text(&self, file: &str, options: &Options) -> Option<String> {
        match &self.content {
            Content::Text(text) if file == self.name => Some(flowvet::mask_secrets(text, options)),
            _ => self.as_package()?.mask_secrets(file.strip_prefix(&self.prefix())?, options),
        }
    }

    /// The name of the file that holds an issue.
    pub fn file_of<'a>(&'a self, issue: &'a flowvet::Issue) -> &'a str {
        issue.location.as_ref().and_then(|location| location.file.as_deref()).unwrap_or(&self.name)
    }

    fn prefix(&self) -> String {
        self.file.as_ref().map(|folder| format!("{folder}/")).unwrap_or_default()
    }
}
