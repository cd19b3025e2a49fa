//! Telling a package's folder from any other.

use std::path::{Path, PathBuf};

use flowvet::{ManifestLikeness, Package, looks_like_workflow};

use super::folder::{Folder, MANIFEST};
use super::paths::{has_workflow_extension, is_spelling_of};
use crate::encoding::decode_lossily;
use crate::source::LARGEST_FILE;

const USUAL_ENTRYPOINT: &str = "graph.yaml";

/// Whether a folder that the call names is a package, perhaps a broken one.
pub fn is_named_package(folder: &Path) -> bool {
    Evidence::of(folder).is_some_and(|found| found.suffices_if_named())
}

/// The folder of the package whose manifest the call names.
pub fn package_of_manifest(file: &Path) -> Option<&Path> {
    let name = file.file_name()?.to_str().filter(|name| is_spelling_of(name, MANIFEST))?;
    let is_its_manifest = |found: Evidence| found.manifest.path == name && found.suffices_if_named();
    file.parent().filter(|folder| Evidence::of(folder).is_some_and(is_its_manifest))
}

/// The YAML files of a package in a tree. Many products have a `workflow.yaml`, so this asks for more evidence.
pub fn members_if_package(folder: &Path) -> Option<Vec<PathBuf>> {
    let found = Evidence::of(folder)?;
    let names_a_graph = has_workflow_extension(Path::new(&found.entrypoint))
        && (found.graph.is_some() || found.manifest.text.contains("entrypoint"));
    if !(found.has_graph() || (found.is_manifest_sure() && names_a_graph)) {
        return None;
    }
    let overrides = Folder::open(folder).and_then(|folder| folder.overrides()).unwrap_or_default();
    let files = [found.manifest].into_iter().chain(found.graph).map(|file| file.path);
    Some(files.chain(overrides).map(|file| folder.join(file)).collect())
}

/// What speaks for a folder's being a package. A misnamed file does too, so that its author hears of it.
struct Evidence {
    manifest: File,
    likeness: ManifestLikeness,
    entrypoint: String,
    /// Its text is empty if it may not be read.
    graph: Option<File>,
}

struct File {
    path: String,
    text: String,
}

impl Evidence {
    fn of(path: &Path) -> Option<Self> {
        let folder = Folder::open(path).ok()?;
        let text = |file: &str| Some(decode_lossily(&folder.read(file, LARGEST_FILE).ok()?));
        let manifest = folder.find(MANIFEST).and_then(|path| Some(File { text: text(&path)?, path }))?;
        let likeness = ManifestLikeness::of(&manifest.text);
        if likeness == ManifestLikeness::Unlike || (likeness == ManifestLikeness::Unclear && manifest.path != MANIFEST)
        {
            return None;
        }
        let mut package = Package::default();
        package.insert(MANIFEST, manifest.text.clone()).ok()?;
        let entrypoint = package.entrypoint().unwrap_or_else(|| USUAL_ENTRYPOINT.to_owned());
        let graph = folder.find(&entrypoint).map(|path| File { text: text(&path).unwrap_or_default(), path });
        Some(Self { manifest, likeness, entrypoint, graph })
    }

    fn suffices_if_named(&self) -> bool {
        self.has_graph() || self.is_manifest_sure() || (self.manifest.path == MANIFEST && self.graph.is_some())
    }

    fn is_manifest_sure(&self) -> bool {
        self.manifest.path == MANIFEST && self.likeness == ManifestLikeness::Like
    }

    fn has_graph(&self) -> bool {
        self.graph.as_ref().is_some_and(|graph| looks_like_workflow(&graph.text))
    }
}
