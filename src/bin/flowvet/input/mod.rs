//! From the paths of a call to the workflows that they hold.

mod package;
mod subject;
mod tree;

use std::path::{Path, PathBuf};

use flowvet::looks_like_workflow;
use rustc_hash::FxHashSet;

pub use subject::Subject;

use crate::source::{Source, is_standard_input, read_regular, text_of};
use crate::status::Failure;

/// The largest file that is read without being named. The validator takes none larger.
const LARGEST_FILE: u64 = 32 << 20;

/// Something to check, which is not read yet.
pub enum Target {
    /// A file that the call names, or standard input.
    File(PathBuf),
    Package(PathBuf),
    /// A file in a tree, which may be no workflow.
    Found(PathBuf),
}

impl Target {
    /// None for a folder that is no package.
    fn named(path: &Path) -> Option<Self> {
        if is_standard_input(path) {
            return Some(Self::File(path.to_owned()));
        }
        if path.is_dir() {
            return package::is_named_package(path).then(|| Self::Package(path.to_owned()));
        }
        let folder = package::folder_of_manifest(path).filter(|folder| package::is_named_package(folder));
        Some(folder.map_or_else(|| Self::File(path.to_owned()), |folder| Self::Package(folder.to_owned())))
    }

    /// None for a file in a tree that is no workflow.
    pub fn read(&self) -> Result<Option<Subject>, Failure> {
        match self {
            Self::File(path) => Ok(Some(Subject::file(path, Source::read(path)?))),
            Self::Package(folder) => Ok(Some(Subject::package(folder, package::read(folder)?))),
            Self::Found(path) => read_found(path),
        }
    }

    fn identity(&self) -> Option<PathBuf> {
        let (Self::File(path) | Self::Package(path) | Self::Found(path)) = self;
        or_current(path).canonicalize().ok()
    }
}

/// The one workflow that a path names.
pub fn read_one(path: &Path) -> Result<Subject, Failure> {
    let subject = Target::named(path).map(|target| target.read()).transpose()?.flatten();
    subject.ok_or_else(|| {
        let name = path.display();
        Failure::new(format!("{name} is a folder without a package's workflow.yaml; name a file inside it"))
    })
}

/// In the order of the paths, and by name within a tree. What is named, or was found before, is not found again.
pub fn targets(paths: &[PathBuf]) -> Vec<Result<Target, Failure>> {
    let named: Vec<_> = paths.iter().map(|path| Target::named(path)).collect();
    if named.iter().all(Option::is_some) {
        return named.into_iter().flatten().map(Ok).collect();
    }
    let mut seen: FxHashSet<_> = named.iter().flatten().filter_map(Target::identity).collect();
    let mut is_new = |target: &Target| target.identity().is_none_or(|identity| seen.insert(identity));
    let mut targets = Vec::new();
    for (path, named) in paths.iter().zip(named) {
        match named {
            Some(target) => targets.push(Ok(target)),
            None => {
                targets.extend(tree::search(path).into_iter().filter(|found| found.as_ref().map_or(true, &mut is_new)))
            }
        }
    }
    targets
}

fn read_found(path: &Path) -> Result<Option<Subject>, Failure> {
    let name = path.display().to_string();
    let bytes = match read_regular(path, LARGEST_FILE) {
        Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => return Ok(None),
        read => read.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?,
    };
    // A workflow in Latin-1 is still recognised, so that its author hears of the encoding.
    if !looks_like_workflow(&crate::encoding::decode_lossily(&bytes)) {
        return Ok(None);
    }
    let text = text_of(&name, bytes)?;
    Ok(Some(Subject::file(path, Source { file: Some(name), text })))
}

/// The parent of a bare file name is the empty path, which the file system does not take.
fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Whether a folder holds other people's code, or generated files.
fn is_installed(folder: &Path) -> bool {
    let is_named = |name| folder.file_name().is_some_and(|own| own == name);
    ["node_modules", "site-packages", "__pycache__"].into_iter().any(is_named)
        || ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"].into_iter().any(|mark| folder.join(mark).exists())
}

fn has_workflow_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["yaml", "yml", "json"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}
