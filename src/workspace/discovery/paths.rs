//! What a path says of its file or folder.

use std::path::Path;

/// The parent of a bare file name is the empty path, which the file system does not take.
pub fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Whether a folder holds other people's code, or generated files.
pub fn is_installed(folder: &Path) -> bool {
    let is_named = |name| folder.file_name().is_some_and(|own| own == name);
    ["node_modules", "site-packages", "__pycache__"].into_iter().any(is_named)
        || ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"].into_iter().any(|mark| folder.join(mark).exists())
}

pub fn has_workflow_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| ["yaml", "yml", "json", "pipeline"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether two names differ at most in case, and in `.yml` for `.yaml`.
pub fn is_spelling_of(name: &str, wanted: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace(".yml", ".yaml");
    plain(name) == plain(wanted)
}
