//! From a package's files to one document: the graph, with each override laid over its step.

use rustc_hash::FxHashMap;

use super::{MANIFEST, Package, paths};
use crate::base::file_names::USUAL_ENTRYPOINT;
use crate::base::limits;
use crate::base::text::{excerpt, quoted};
use crate::document::{Document, Node, YamlVersion};
use crate::workflow::Unreadable;
use crate::workflow::{Fault, Finding, Flaw};

pub struct Assembly {
    /// `None` if the graph is missing or unusable. A fault then says why.
    pub graph: Option<Document>,
    pub faults: Vec<SideFault>,
}

/// A fault of a file as a whole, outside the graph's document.
#[derive(Clone)]
pub struct SideFault {
    pub unreadable: Box<Unreadable>,
    /// The step whose override it is, of which nothing more can be said.
    pub step: Option<String>,
}

impl Assembly {
    pub fn of(package: &Package) -> Self {
        let mut faults = Vec::new();
        let path = entrypoint(package, &mut faults);
        let mut graph = path.and_then(|path| {
            let mut graph = parse(package, &path, None, &mut faults)?;
            graph.name_file(&path);
            Some(graph)
        });
        if let Some(graph) = &mut graph {
            apply_overrides(package, graph, &mut faults);
        }
        Self { graph, faults }
    }
}

fn parse(package: &Package, path: &str, step: Option<&str>, faults: &mut Vec<SideFault>) -> Option<Document> {
    let parsed = Document::parse(package.get(path)?.to_owned()).and_then(|document| match document.stray_tab() {
        Some(error) => Err((document.into_text(), error)),
        None => Ok(document),
    });
    match parsed {
        Ok(mut document) => {
            document.read_scalars_as(YamlVersion::V1_1);
            Some(document)
        }
        Err((text, error)) => {
            faults.push(SideFault {
                unreadable: Unreadable::of_text(text, &error).in_file(path),
                step: step.map(str::to_owned),
            });
            None
        }
    }
}

fn side_fault(document: &Document, path: &str, flaw: Flaw, finding: Finding) -> SideFault {
    SideFault {
        unreadable: Unreadable::of_document(document.clone(), Fault { flaw, finding }).in_file(path),
        step: None,
    }
}

pub(super) fn entrypoint(package: &Package, faults: &mut Vec<SideFault>) -> Option<String> {
    if package.get(MANIFEST).is_none() {
        let nothing = Document::parse(String::new()).ok()?;
        let finding = Finding::new(nothing.root().site(), "The package has no manifest.").about(MANIFEST);
        let finding = finding.detail("`workflow.yaml` is absent").suggest("Add a `workflow.yaml` that gives a `name`.");
        faults.push(side_fault(&nothing, MANIFEST, Flaw::MissingField, finding));
        return None;
    }
    let manifest = parse(package, MANIFEST, None, faults)?;
    let root = manifest.root();
    let mut refuse = |flaw, node: Node, subject: &str, [message, detail, suggestion]: [&str; 3]| {
        let finding = Finding::new(node.site(), message).about(subject).detail(detail).suggest(suggestion);
        faults.push(side_fault(&manifest, MANIFEST, flaw, finding));
    };
    if root.get("name").is_none() {
        refuse(
            Flaw::MissingField,
            root,
            "name",
            ["The package has no name.", "`name` is required, and is absent", "Give it a value for `name`."],
        );
    }
    let given = root.get("entrypoint");
    let (node, written) = (given.unwrap_or(root), given.map_or(Some(USUAL_ENTRYPOINT), Node::as_str));
    let Some(path) = written.and_then(paths::within_folder) else {
        let detail = "`entrypoint` must be a relative path that stays within the folder";
        refuse(
            Flaw::InvalidField,
            node,
            "entrypoint",
            ["The package's graph must be a file inside it.", detail, "Name a file in the package."],
        );
        return None;
    };
    if package.get(&path).is_none() {
        let (message, detail) = (
            format!("The package lacks its graph, {}.", quoted(&path)),
            format!("the `entrypoint`, `{}`, is absent", excerpt(&path)),
        );
        refuse(Flaw::MissingField, node, "entrypoint", [&message, &detail, "Add the file, or correct `entrypoint`."]);
    }
    Some(path)
}

/// By step, each with its path. Of two files for one step the later wins whole, as in the engine.
pub(super) fn overrides<'p>(
    package: &'p Package,
    faults: &mut Vec<SideFault>,
) -> FxHashMap<String, (&'p str, Document)> {
    let mut overrides = FxHashMap::default();
    for (path, stem) in package.files().filter_map(|(path, _)| Some((path, paths::override_stem(path)?))) {
        let Some(document) = parse(package, path, Some(stem), faults) else { continue };
        let root = document.root();
        if root.is_map() {
            let id = root.get("id").filter(|id| !id.is_null()).map(Node::spelling).filter(|id| !id.is_empty());
            overrides.insert(id.unwrap_or(stem).to_owned(), (path, document));
        } else if !root.is_null() && !root.has_no_members() {
            let finding = Finding::new(root.site(), "An override must be a set of named values.")
                .detail("expected a mapping of a step's fields");
            let fault = side_fault(
                &document,
                path,
                Flaw::InvalidField,
                finding.suggest("Write it like this: {instructions: …}."),
            );
            faults.push(SideFault { step: Some(stem.to_owned()), ..fault });
        }
    }
    overrides
}

fn apply_overrides(package: &Package, graph: &mut Document, faults: &mut Vec<SideFault>) {
    let mut overrides = overrides(package, faults);
    let steps = graph.root().get("nodes").into_iter().flat_map(Node::items);
    let matched: Vec<_> =
        steps.filter_map(|step| Some((step.id, overrides.remove(step.get("id")?.spelling())?))).collect();
    for (step, (path, document)) in matched {
        if graph.text().len() + document.text().len() > limits::TEXT_BYTES {
            let finding = Finding::new(document.root().site(), "The package is too large to check.")
                .suggest("Split it into smaller workflows.");
            return faults.push(side_fault(&document, path, Flaw::LimitExceeded, finding));
        }
        graph.overlay(step, path, &document);
    }
}
