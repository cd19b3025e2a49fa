//! Searching a folder for packages, and for files that may be workflows.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use super::evidence;
use super::paths::{has_workflow_extension, is_installed};
use super::target::Target;
use crate::status::Failure;

pub fn search(root: &Path) -> Vec<Result<Target, Failure>> {
    let walk = WalkBuilder::new(root)
        // Inside a repository the ignore files above it do not count, and outside one they all do.
        .require_git(is_in_repository(root))
        // One person's settings should not change what a project checks.
        .git_global(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !(is_folder(entry) && is_installed(entry.path())))
        .build();
    let mut targets = Vec::new();
    let mut in_packages = FxHashSet::<PathBuf>::default();
    for entry in walk {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.is_io() => {
                targets.push(Err(Failure::new(format!("cannot search {error}"))));
                continue;
            }
            // Git passes over a pattern that it cannot read, too.
            Err(_) => continue,
        };
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
        if is_folder(&entry) {
            if let Some(members) = evidence::members_if_package(path) {
                in_packages.extend(members);
                targets.push(Ok(Target::Package(path.to_owned())));
            }
        } else if is_file(&entry) && has_workflow_extension(path) && !in_packages.contains(path) {
            targets.push(Ok(Target::Found(path.to_owned())));
        }
    }
    targets
}

fn is_in_repository(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()))
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// Not a link, a pipe or a device.
fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
}
