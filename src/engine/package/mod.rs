//! A graph as a folder: a manifest, the graph that it names, overrides of its steps, and Python files.

mod assembly;
mod editing;
mod operations;
mod paths;

use serde_json::Value;

pub(crate) use self::assembly::{Assembly, SideFault};
use crate::base::file_names::MANIFEST;
use crate::base::text::quoted;
use crate::document::{Document, Node};
use crate::host::OptionsError;

/// The files of a package, by their paths within its folder.
///
/// ```
/// let mut package = flowvet::Package::default();
/// package.insert("workflow.yaml", "name: poem".into())?;
/// package.insert("graph.yaml", "{name: poem, nodes: [{id: draft, instructions: Write.}], outputs: [draft]}".into())?;
/// package.insert("agents/draft.yaml", "instructions: Write about {topic}.".into())?;
///
/// let report = package.validate(&flowvet::Options::default());
/// assert_eq!(report.issues[0].location.as_ref().unwrap().file.as_deref(), Some("agents/draft.yaml"));
/// # Ok::<(), flowvet::OptionsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Package {
    /// Sorted by path.
    files: Vec<(String, String)>,
}

#[derive(serde::Serialize)]
pub(crate) struct Override {
    path: String,
    keys: Vec<String>,
}

impl Package {
    /// Adds or replaces a file. A path that leads out of the folder is refused.
    pub fn insert(&mut self, path: &str, text: String) -> Result<(), OptionsError> {
        let outside = || OptionsError(format!("the path {} leads outside the package", quoted(path)));
        let path = paths::within_folder(path).ok_or_else(outside)?;
        match self.find(&path) {
            Ok(at) => self.files[at].1 = text,
            Err(at) => self.files.insert(at, (path, text)),
        }
        Ok(())
    }

    /// A file's text.
    pub fn get(&self, path: &str) -> Option<&str> {
        Some(&self.files[self.find(&paths::within_folder(path)?).ok()?].1)
    }

    /// Each path with its text, sorted by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The path of the graph, unless the manifest is unusable or points out of the folder.
    pub fn entrypoint(&self) -> Option<String> {
        assembly::entrypoint(self, &mut Vec::new())
    }

    /// The file that is laid over a top-level step, and the fields that it replaces: none, if it cannot be read.
    pub(crate) fn override_of(&self, step: &str) -> Option<Override> {
        let mut faults = Vec::new();
        let Some((path, document)) = assembly::overrides(self, &mut faults).remove(step) else {
            let fault = faults.into_iter().find(|fault| fault.step.as_deref() == Some(step))?;
            return Some(Override { path: fault.unreadable.file?, keys: Vec::new() });
        };
        let keys = document.root().pairs().map(|(key, _)| key.spelling()).filter(|&key| key != "id");
        Some(Override { path: path.to_owned(), keys: keys.map(str::to_owned).collect() })
    }

    /// The package that a map of paths to texts stands for, in YAML or JSON. `None` for any other text, or if a path
    /// leads outside.
    pub fn parse(text: &str) -> Option<Self> {
        Self::of_node(Document::parse(text.to_owned()).ok()?.root())?.ok()
    }

    /// The map of paths to texts as JSON, which every function that takes a workflow's text takes too.
    pub fn to_json(&self) -> String {
        self.files().map(|(path, text)| (path, Value::from(text))).collect::<Value>().to_string()
    }

    pub(crate) fn of_node(root: Node) -> Option<Result<Self, OptionsError>> {
        Self::of_files(root.pairs().map(|(path, text)| Some((path.spelling(), text.as_str()?))).collect::<Option<_>>()?)
    }

    fn of_files(mut files: Vec<(&str, &str)>) -> Option<Result<Self, OptionsError>> {
        files.iter().find(|(path, _)| path.ends_with(".yaml"))?;
        files.sort_unstable();
        let mut package = Self::default();
        Some(files.into_iter().try_for_each(|(path, text)| package.insert(path, text.to_owned())).map(|()| package))
    }

    fn find(&self, path: &str) -> Result<usize, usize> {
        self.files.binary_search_by(|(known, _)| known.as_str().cmp(path))
    }
}
