//! Reading a package from its folder, and nothing outside that.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use flowvet::{ManifestLikeness, Package, looks_like_workflow};
use ignore::WalkBuilder;

use super::{LARGEST_FILE, has_workflow_extension, is_installed, or_current};
use crate::source::{read_regular, text_of};
use crate::status::Failure;

const MANIFEST: &str = "workflow.yaml";
const USUAL_ENTRYPOINT: &str = "graph.yaml";
const OVERRIDES: &str = "agents";

const LARGEST_MODULE: u64 = 1 << 20;
const MOST_MODULES: usize = 10_000;
/// Stands for a module that cannot be read. It does not parse, so whatever the module defines stays unknown.
const UNKNOWN_MODULE: &str = "(";

pub fn folder_of_manifest(file: &Path) -> Option<&Path> {
    file.parent().filter(|_| file.file_name().is_some_and(|name| name == MANIFEST))
}

/// Whether a folder that the call names is a package, perhaps a broken one.
pub fn is_named_package(folder: &Path) -> bool {
    Evidence::of(folder).is_some_and(|found| found.likeness == ManifestLikeness::Like || found.graph.is_some())
}

/// The YAML files of a package in a tree. Many products have a `workflow.yaml`, so this asks for more evidence.
pub fn members_if_package(folder: &Path) -> Option<Vec<PathBuf>> {
    let found = Evidence::of(folder)?;
    let names_a_graph = has_workflow_extension(Path::new(&found.entrypoint))
        && (found.graph.is_some() || found.manifest.contains("entrypoint"));
    let is_package = (found.likeness == ManifestLikeness::Like && names_a_graph)
        || found.graph.is_some_and(|graph| looks_like_workflow(&graph));
    if !is_package {
        return None;
    }
    let overrides = Folder::open(folder).and_then(|folder| folder.overrides()).unwrap_or_default();
    Some([MANIFEST.to_owned(), found.entrypoint].into_iter().chain(overrides).map(|file| folder.join(file)).collect())
}

pub fn read(path: &Path) -> Result<Package, Failure> {
    let unreadable = |file: &str, error| Failure::new(format!("cannot read {}: {error}", path.join(file).display()));
    let folder = Folder::open(path).map_err(|error| unreadable("", error))?;
    let mut package = Package::default();
    let mut room = 2 * LARGEST_FILE;
    // Leaving out a file that is there would give a verdict on another workflow, so that is a failure.
    let mut add = |package: &mut Package, file: &str| match folder.read(file, room.min(LARGEST_FILE)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(()),
        Err(error) => Err(unreadable(file, error)),
        Ok(bytes) => {
            room -= bytes.len() as u64;
            package.insert(file, text_of(&path.join(file).display().to_string(), bytes)?).map_err(Failure::new)
        }
    };
    add(&mut package, MANIFEST)?;
    if let Some(entrypoint) = package.entrypoint() {
        add(&mut package, &entrypoint)?;
    }
    for file in folder.overrides().map_err(|error| unreadable(OVERRIDES, error))? {
        add(&mut package, &file)?;
    }
    add_modules(&mut package, &folder);
    Ok(package)
}

fn add_modules(package: &mut Package, folder: &Folder) {
    let mut room = LARGEST_FILE;
    for file in folder.modules() {
        if package.get(&file).is_none() {
            let bytes = folder.read(&file, room.min(LARGEST_MODULE)).ok();
            let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
            room -= text.as_ref().map_or(0, |text| text.len() as u64);
            // No import can spell a name that the package refuses.
            let _ = package.insert(&file, text.unwrap_or_else(|| UNKNOWN_MODULE.to_owned()));
        }
    }
}

/// What speaks for a folder's being a package.
struct Evidence {
    manifest: String,
    likeness: ManifestLikeness,
    entrypoint: String,
    /// The entrypoint's text, if there is such a file. Empty if it may not be read.
    graph: Option<String>,
}

impl Evidence {
    fn of(path: &Path) -> Option<Self> {
        if !path.join(MANIFEST).is_file() {
            return None;
        }
        let folder = Folder::open(path).ok()?;
        let text = |file: &str| Some(crate::encoding::decode_lossily(&folder.read(file, LARGEST_FILE).ok()?));
        let manifest = text(MANIFEST)?;
        let likeness =
            Some(ManifestLikeness::of(&manifest)).filter(|&likeness| likeness != ManifestLikeness::Unlike)?;
        let mut package = Package::default();
        package.insert(MANIFEST, manifest.clone()).ok()?;
        let entrypoint = package.entrypoint().unwrap_or_else(|| USUAL_ENTRYPOINT.to_owned());
        let graph = path.join(&entrypoint).symlink_metadata().ok().map(|_| text(&entrypoint).unwrap_or_default());
        Some(Self { graph, manifest, likeness, entrypoint })
    }
}

/// A folder's real path, which every read stays within.
struct Folder(PathBuf);

impl Folder {
    fn open(path: &Path) -> io::Result<Self> {
        or_current(path).canonicalize().map(Self)
    }

    fn resolve(&self, file: &str) -> io::Result<PathBuf> {
        let real = self.0.join(file).canonicalize()?;
        if real.starts_with(&self.0) { Ok(real) } else { Err(io::Error::other("it is a link out of the package")) }
    }

    fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        read_regular(&self.resolve(file)?, limit)
    }

    fn overrides(&self) -> io::Result<Vec<String>> {
        if !self.0.join(OVERRIDES).is_dir() {
            return Ok(Vec::new());
        }
        let mut files = Vec::new();
        for entry in self.resolve(OVERRIDES)?.read_dir()? {
            let entry = entry?;
            let name = entry.file_name().into_string().ok().filter(|name| name.ends_with(".yaml"));
            files.extend(name.filter(|_| !entry.path().is_dir()).map(|name| format!("{OVERRIDES}/{name}")));
        }
        files.sort();
        Ok(files)
    }

    /// Python imports a module whether or not git ignores it, so no ignore file counts here.
    fn modules(&self) -> impl Iterator<Item = String> {
        let walk = WalkBuilder::new(&self.0)
            .standard_filters(false)
            .hidden(true)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|entry| !(entry.path().is_dir() && is_installed(entry.path())))
            .build();
        let names = walk.flatten().filter_map(|entry| {
            let name = entry.path().strip_prefix(&self.0).ok()?.to_str()?;
            name.ends_with(".py").then(|| name.replace(std::path::MAIN_SEPARATOR, "/"))
        });
        names.take(MOST_MODULES)
    }
}
