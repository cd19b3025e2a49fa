//! Searching a folder for packages, and for files that may be workflows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, Walk, WalkBuilder};
use rustc_hash::FxHashMap;

use super::evidence;
use super::paths::{has_workflow_extension, is_installed, or_current};
use super::target::{Kind, Target};
use crate::workspace::{Error, Input, Profile, Workspace};

/// Its maps are keyed by canonical paths. Its targets keep the path as the user gave it.
struct Search<'a> {
    workspace: &'a Workspace,
    root: &'a Path,
    real_root: PathBuf,
    found: BTreeMap<PathBuf, Kind>,
    failures: Vec<Error>,
    /// The YAML files of the packages met so far, each with its package's folder.
    members: FxHashMap<PathBuf, PathBuf>,
    /// By folder; `None` where the config is wrong.
    profiles: FxHashMap<PathBuf, Option<Arc<Profile>>>,
    /// What the configs' `include` names outright.
    starts: BTreeSet<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    Included,
}

pub fn search(workspace: &Workspace, root: &Path) -> Vec<Result<Target, Error>> {
    let real_root = match root.canonicalize() {
        Ok(real_root) => real_root,
        Err(error) => return vec![Err(Error::unreadable(&root.display().to_string(), error))],
    };
    let mut search = Search {
        workspace,
        root,
        real_root,
        found: BTreeMap::new(),
        failures: Vec::new(),
        members: evidence::members_around(root).collect(),
        profiles: FxHashMap::default(),
        starts: BTreeSet::new(),
    };
    search.walk(&mut walk_honouring_ignores(root), Wanted::All);
    for start in std::mem::take(&mut search.starts) {
        let start = match start.strip_prefix(&search.real_root) {
            Ok(below) if start.exists() => root.join(below),
            Err(_) if search.real_root.starts_with(&start) => root.to_owned(),
            _ => continue,
        };
        search.walk(WalkBuilder::new(start).standard_filters(false).hidden(true), Wanted::Included);
    }
    search.failures.into_iter().map(Err).chain(search.found.into_values().map(|kind| Ok(Target(kind)))).collect()
}

/// The folders from which a check of a file or a folder reads workflows.
pub fn folders_around(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let tree = if path.is_dir() { Some(path.to_owned()) } else { evidence::package_of_file(path) };
    let parent = tree.is_none().then(|| path.parent().map(Path::to_owned)).flatten();
    let entries = tree.into_iter().flat_map(|root| entries(&mut walk_honouring_ignores(or_current(&root))));
    entries.flatten().filter(is_folder).map(DirEntry::into_path).chain(parent)
}

fn walk_honouring_ignores(root: &Path) -> WalkBuilder {
    // Inside a repository the ignore files above it do not count, and outside one they all do.
    let is_in_repository =
        root.canonicalize().is_ok_and(|real| real.ancestors().any(|above| above.join(".git").exists()));
    let mut walk = WalkBuilder::new(root);
    // One person's settings should not change what a project checks.
    walk.require_git(is_in_repository).git_global(false);
    walk
}

fn entries(walk: &mut WalkBuilder) -> Walk {
    walk.sort_by_file_name(Ord::cmp).filter_entry(|entry| !(is_folder(entry) && is_installed(entry.path()))).build()
}

impl Search<'_> {
    fn walk(&mut self, walk: &mut WalkBuilder, wanted: Wanted) {
        for entry in entries(walk) {
            match entry {
                Ok(entry) if is_folder(&entry) => self.visit_folder(entry.path(), wanted),
                Ok(entry) => self.visit_file(&entry, wanted),
                Err(error) if error.is_io() => self.fail(Error::new(format!("cannot search {error}"))),
                // Git passes over a pattern that it cannot read, too.
                Err(_) => {}
            }
        }
    }

    fn visit_folder(&mut self, path: &Path, wanted: Wanted) {
        let (real, shown) = (self.real(path), shown(path));
        self.profile_in(&real);
        let Some(members) = evidence::members_if_package(&shown) else { return };
        self.members.extend(members.into_iter().map(|member| (real.join(member), shown.clone())));
        if wanted == Wanted::All {
            self.found.insert(real, Kind::Package(shown));
        }
    }

    fn visit_file(&mut self, entry: &DirEntry, wanted: Wanted) {
        let (real, path) = (self.real(entry.path()), shown(entry.path()));
        let profile = real.parent().and_then(|folder| self.profile_in(folder));
        // Not a pipe or a device.
        let is_included = profile.as_ref().is_some_and(|profile| profile.include.takes(&real)) && path.is_file();
        if !is_included && (wanted == Wanted::Included || !has_workflow_extension(&path)) {
            return;
        }
        let takes_canvases = profile.is_some_and(|profile| profile.takes_canvases());
        let (place, kind) = match self.members.get(&real) {
            Some(package) => (or_current(package).canonicalize().unwrap_or(real), Kind::Package(package.clone())),
            None if is_included => (real, Kind::Named(Input::Path(path))),
            None if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                (real, Kind::Found { path, takes_canvases })
            }
            None if real.canonicalize().is_ok_and(|end| end.is_file() && !end.starts_with(&self.real_root)) => {
                (real, Kind::Link(path))
            }
            None => return,
        };
        self.found.insert(place, kind);
    }

    fn profile_in(&mut self, folder: &Path) -> Option<Arc<Profile>> {
        if let Some(known) = self.profiles.get(folder) {
            return known.clone();
        }
        let profile = self.workspace.profile_in(folder).map_err(|error| self.fail(error)).ok();
        self.starts.extend(profile.iter().flat_map(|profile| profile.include.starts.iter().cloned()));
        self.profiles.insert(folder.to_owned(), profile.clone());
        profile
    }

    fn fail(&mut self, error: Error) {
        if !self.failures.contains(&error) {
            self.failures.push(error);
        }
    }

    fn real(&self, walked: &Path) -> PathBuf {
        self.real_root.join(walked.strip_prefix(self.root).unwrap_or(walked))
    }
}

fn shown(walked: &Path) -> PathBuf {
    walked.strip_prefix(".").unwrap_or(walked).to_owned()
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}
