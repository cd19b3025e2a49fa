//! Where a change could alter what a check reports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::config_file::ConfigFile;
use super::include::Include;
use super::{ConfigSource, Settings, nearest_with_config};
use crate::base::file_names::CONFIG;
use crate::workspace::Input;
use crate::workspace::discovery::{folders_around, has_workflow_extension, or_current};

/// The places that a check of some inputs reads. All its paths are real ones, without links.
#[derive(Default)]
pub struct Watched {
    /// Each stands for its own entries, and not for those further down.
    pub folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    includes: Vec<Include>,
}

impl Watched {
    /// It reads what it can, so that a config that is wrong is watched until it is mended.
    pub fn new(settings: &Settings, inputs: &[Input]) -> Self {
        let mut watched = Self::default();
        for input in inputs {
            let Input::Path(path) = input else { continue };
            watched.add_file(path);
            watched.add_folders(path);
        }
        settings.environments.iter().for_each(|file| watched.add_file(file));
        match &settings.config {
            ConfigSource::File(file) => watched.add_config(file, Path::new(".")),
            ConfigSource::Nearest => {
                let homes: BTreeSet<_> =
                    watched.folders.iter().filter_map(|folder| nearest_with_config(folder)).collect();
                homes.iter().for_each(|home| watched.add_config(&home.join(CONFIG), home));
            }
            ConfigSource::None => {}
        }
        watched
    }

    /// Whether a change at a path in one of the folders calls for a new check.
    pub fn is_affected_by(&self, path: &Path) -> bool {
        let is_named = |name| path.file_name().is_some_and(|own| own == name);
        has_workflow_extension(path)
            || path.extension().is_some_and(|extension| extension == "py")
            || [CONFIG, ".gitignore", ".ignore"].into_iter().any(is_named)
            || self.files.contains(path)
            || self.folders.contains(path)
            || self.includes.iter().any(|include| include.takes(path))
            || path.is_dir()
    }

    fn add_folders(&mut self, path: &Path) {
        self.folders.extend(folders_around(path).filter_map(|folder| or_current(&folder).canonicalize().ok()));
    }

    /// By its folder, since many editors save by replacing the file. A link is watched at both ends.
    fn add_file(&mut self, file: &Path) {
        let in_real_folder = || Some(or_current(file.parent()?).canonicalize().ok()?.join(file.file_name()?));
        for real in [in_real_folder(), file.canonicalize().ok()].into_iter().flatten().filter(|real| !real.is_dir()) {
            self.folders.extend(real.parent().map(Path::to_owned));
            self.files.insert(real);
        }
    }

    fn add_config(&mut self, file: &Path, home: &Path) {
        self.add_file(file);
        let Ok(config) = ConfigFile::read(file) else { return };
        config.environment_files().for_each(|file| self.add_file(&file));
        if let Ok(include) = config.include(home) {
            include.starts.iter().for_each(|start| self.add_folders(start));
            self.includes.push(include);
        }
    }
}
