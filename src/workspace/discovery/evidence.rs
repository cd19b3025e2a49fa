//! Telling a package's folder from any other.

use std::path::{Component, Path, PathBuf};

use super::folder::{Folder, MANIFEST};
use super::paths::{has_workflow_extension, is_spelling_of, or_current};
use crate::Package;
use crate::base::file_names::USUAL_ENTRYPOINT;
use crate::document::Document;
use crate::formats::likeness::{Likeness, ManifestLikeness};
use crate::workspace::encoding::decode;
use crate::workspace::source::LARGEST_FILE;

/// Whether a folder that the caller names is a package, perhaps a broken one.
pub fn is_named_package(folder: &Path) -> bool {
    Evidence::of(folder).is_some_and(|found| found.suffices_if_named())
}

/// The folder of the package whose manifest, graph or override the caller names.
pub fn package_of_file(file: &Path) -> Option<PathBuf> {
    let (folder, name) = (file.parent()?, file.file_name()?.to_str()?);
    let is_its_manifest = |found: Evidence| found.manifest == name && found.suffices_if_named();
    if is_spelling_of(name, MANIFEST) && Evidence::of(folder).is_some_and(is_its_manifest) {
        return Some(folder.to_owned());
    }
    let real = or_current(folder).canonicalize().ok()?.join(name);
    members_around(folder).find(|(member, _)| *member == real).map(|(_, package)| package)
}

/// The folder of the innermost package in which a file lies.
pub fn package_around(file: &Path) -> Option<PathBuf> {
    members_around(file.parent()?).next().map(|(_, package)| package)
}

/// The YAML files of the packages in which a folder lies, by their real paths, each with its package's folder.
pub fn members_around(folder: &Path) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let depth = or_current(folder).canonicalize().map_or(0, |real| real.components().count());
    let above = |folder: &PathBuf| match folder.components().next_back() {
        Some(Component::Normal(_)) => folder.parent().map(Path::to_owned),
        Some(Component::CurDir) => Some("..".into()),
        _ => Some(folder.join("..")),
    };
    let folders = std::iter::successors(Some(folder.to_owned()), above).take(depth);
    let packages = folders.filter(|folder| folder.join(MANIFEST).is_file()).filter_map(|package| {
        Some((or_current(&package).canonicalize().ok()?, members_if_package(&package)?, package))
    });
    packages
        .flat_map(|(real, members, package)| members.into_iter().map(move |file| (real.join(file), package.clone())))
}

/// The YAML files of a package in a tree. Many products have a `workflow.yaml`, so this asks for more evidence.
pub fn members_if_package(folder: &Path) -> Option<Vec<String>> {
    let found = Evidence::of(folder)?;
    let names_a_graph =
        has_workflow_extension(Path::new(&found.entrypoint)) && (found.graph.is_some() || found.states_entrypoint);
    if !((found.is_manifest_sure() && names_a_graph) || found.has_graph()) {
        return None;
    }
    let overrides = found.folder.overrides().unwrap_or_default();
    Some([found.manifest].into_iter().chain(found.graph).chain(overrides).collect())
}

/// The signs that a folder is a package. A misnamed file such as `workflow.yml` counts, so that it gets a warning.
struct Evidence {
    folder: Folder,
    /// The file that stands for the manifest.
    manifest: String,
    likeness: ManifestLikeness,
    entrypoint: String,
    states_entrypoint: bool,
    /// The file that stands for the entrypoint.
    graph: Option<String>,
}

impl Evidence {
    fn of(path: &Path) -> Option<Self> {
        let folder = Folder::open(path).ok()?;
        let manifest = folder.find(MANIFEST)?;
        let text = legible(&folder, &manifest)?;
        let likeness = ManifestLikeness::of(&text);
        if likeness == ManifestLikeness::Unlike || (likeness == ManifestLikeness::Unclear && manifest != MANIFEST) {
            return None;
        }
        let (states_entrypoint, mut package) = (text.contains("entrypoint"), Package::default());
        package.insert(MANIFEST, text).ok()?;
        let entrypoint = package.entrypoint().unwrap_or_else(|| USUAL_ENTRYPOINT.to_owned());
        let graph = folder.find(&entrypoint);
        Some(Self { folder, manifest, likeness, entrypoint, states_entrypoint, graph })
    }

    fn suffices_if_named(&self) -> bool {
        self.is_manifest_sure() || (self.manifest == MANIFEST && self.graph.is_some()) || self.has_graph()
    }

    fn is_manifest_sure(&self) -> bool {
        self.manifest == MANIFEST && self.likeness == ManifestLikeness::Like
    }

    /// It parses the graph, so it is asked last.
    fn has_graph(&self) -> bool {
        let text = self.graph.as_ref().and_then(|graph| legible(&self.folder, graph));
        text.is_some_and(|text| Likeness::of(&Document::parse(text)) == Likeness::Workflow)
    }
}

/// What can be made out of a file, in whatever encoding.
fn legible(folder: &Folder, file: &str) -> Option<String> {
    let (Ok(text) | Err(text)) = decode(&folder.read(file, LARGEST_FILE).ok()?);
    Some(text)
}
