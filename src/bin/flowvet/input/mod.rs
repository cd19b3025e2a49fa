//! From the paths of a call to the workflows that they hold.

mod evidence;
mod folder;
mod package;
mod paths;
mod subject;
mod target;
mod tree;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

pub use subject::Subject;
pub use target::Target;

use crate::status::Failure;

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
