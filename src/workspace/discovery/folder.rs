//! The files in a package's folder, and nothing outside that.

use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::paths::{is_installed, is_spelling_of, or_current};
pub use crate::base::file_names::{MANIFEST, OVERRIDES};
use crate::workspace::source::read_regular;

const MOST_MODULES: usize = 10_000;

/// A folder's real path, which every read stays within.
pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        or_current(path).canonicalize().map(Self)
    }

    fn resolve(&self, file: &str) -> io::Result<PathBuf> {
        let real = self.0.join(file).canonicalize()?;
        if real.starts_with(&self.0) { Ok(real) } else { Err(io::Error::other("it is a link out of the package")) }
    }

    pub fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        read_regular(&self.resolve(file)?, limit)
    }

    /// The file itself or, failing that, one that was probably meant to be it, such as `GRAPH.YML` for `graph.yaml`.
    pub fn find(&self, file: &str) -> Option<String> {
        if self.0.join(file).symlink_metadata().is_ok() {
            return Some(file.to_owned());
        }
        let (folder, wanted) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let names =
            self.resolve(folder).ok()?.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        names.filter(|name| is_spelling_of(name, wanted)).min().map(|name| format!("{folder}{name}"))
    }

    /// The YAML files where overrides lie, whatever their extension's spelling.
    pub fn overrides(&self) -> io::Result<Vec<String>> {
        if !self.0.join(OVERRIDES).is_dir() {
            return Ok(Vec::new());
        }
        let mut files = Vec::new();
        for entry in self.resolve(OVERRIDES)?.read_dir()? {
            let entry = entry?;
            // macOS leaves a binary `._` twin of each file in archives and on foreign disks.
            let is_yaml = |name: &String| {
                !name.starts_with("._") && name.rfind('.').is_some_and(|dot| is_spelling_of(&name[dot..], ".yaml"))
            };
            let name = entry.file_name().into_string().ok().filter(is_yaml);
            files.extend(name.filter(|_| !entry.path().is_dir()).map(|name| format!("{OVERRIDES}/{name}")));
        }
        files.sort();
        Ok(files)
    }

    /// Python imports a module whether or not git ignores it, so no ignore file counts here.
    pub fn modules(&self) -> impl Iterator<Item = String> {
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
