//! Finding a module among the package's files. Each file is parsed once, when it is first asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::bindings::Module;
use super::source;
use crate::Package;

/// An engine has imported these before it looks into the folder, so a file of the same name is passed over.
const PRELOADED: [&str; 24] = [
    "abc",
    "ast",
    "base64",
    "collections",
    "copy",
    "datetime",
    "email",
    "enum",
    "functools",
    "html",
    "http",
    "io",
    "json",
    "logging",
    "math",
    "operator",
    "os",
    "pydantic",
    "random",
    "re",
    "string",
    "time",
    "types",
    "typing",
];

#[derive(Clone)]
pub enum Lookup {
    Read(Rc<Module>),
    /// It is in the folder, and does not parse or is past the bounds.
    Unreadable,
    /// It may be installed.
    Outside,
    Missing,
}

pub struct Folder<'p> {
    package: &'p Package,
    read: RefCell<BTreeMap<String, Lookup>>,
}

impl<'p> Folder<'p> {
    pub fn new(package: &'p Package) -> Self {
        Self { package, read: RefCell::default() }
    }

    /// By its dotted name. As in Python, a folder with an `__init__.py` comes before a file.
    pub fn module(&self, name: &str) -> Lookup {
        if name.is_empty() {
            return Lookup::Missing;
        }
        if name.split('.').next().is_some_and(|top| PRELOADED.contains(&top)) {
            return Lookup::Outside;
        }
        let stem = name.replace('.', "/");
        self.file(&format!("{stem}/__init__.py"))
            .or_else(|| self.file(&format!("{stem}.py")))
            .unwrap_or(Lookup::Outside)
    }

    /// The graph's `functions` file, which lies beside the graph.
    pub fn functions_file(&self, path: &str) -> Lookup {
        if path.contains([':', '\\']) || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
            return Lookup::Outside;
        }
        let entrypoint = self.package.entrypoint().unwrap_or_default();
        let beside = entrypoint.rsplit_once('/').and_then(|(folder, _)| self.file(&format!("{folder}/{path}")));
        beside.or_else(|| self.file(path)).unwrap_or(Lookup::Missing)
    }

    /// The files that were asked for and could not be read, by name.
    pub fn unreadable(&self) -> Vec<String> {
        let read = self.read.borrow();
        read.iter().filter(|(_, lookup)| matches!(lookup, Lookup::Unreadable)).map(|(path, _)| path.clone()).collect()
    }

    fn file(&self, path: &str) -> Option<Lookup> {
        let text = self.package.get(path)?;
        let read = || match source::parse(text) {
            Some(syntax) => Lookup::Read(Rc::new(Module::of(path, syntax))),
            None => Lookup::Unreadable,
        };
        Some(self.read.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone())
    }
}
