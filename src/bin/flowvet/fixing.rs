//! `--fix` and `--diff`: the safe fixes of one file.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use flowvet::{LiveWorkflow, Options, mask_secrets};
use similar::TextDiff;

use crate::source::Source;
use crate::status::Failure;
use crate::terminal;

pub struct Fixed {
    pub text: String,
    pub issues: usize,
}

pub fn with_safe_fixes(source: &Source, options: &Options) -> Fixed {
    let mut live = LiveWorkflow::new(source.text.as_str(), options.clone());
    let issues = live.apply_safe_fixes().len();
    Fixed { text: live.text().to_owned(), issues }
}

/// A unified diff, with secrets masked. Empty if nothing differs.
pub fn diff(source: &Source, fixed: &Fixed, options: &Options) -> String {
    let (old, new) = (mask_secrets(&source.text, options), mask_secrets(&fixed.text, options));
    let name = terminal::printable(source.name());
    terminal::printable_lines(&TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string())
}

/// Writes beside the file and renames, so that it is never half written.
pub fn save(path: &Path, source: &Source, fixed: &Fixed) -> Result<(), Failure> {
    let replace = || {
        // A link keeps pointing at its file.
        let path = fs::canonicalize(path)?;
        let permissions = fs::metadata(&path)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        temporary.write_all(fixed.text.as_bytes())?;
        temporary.as_file().set_permissions(permissions)?;
        temporary.as_file().sync_all()?;
        if fs::read(&path)? != source.text.as_bytes() {
            return Err(io::Error::other("it has changed since it was read"));
        }
        temporary.persist(&path).map(drop).map_err(|failed| failed.error)
    };
    replace().map_err(|error: io::Error| Failure::new(format!("cannot fix {}: {error}", source.name())))
}
