//! `--fix` and `--diff`: the safe fixes of one workflow.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use flowvet::Options;
use similar::TextDiff;

use crate::encoding::encode_like;
use crate::input::Subject;
use crate::status::Failure;
use crate::terminal;

/// Saves the fixes, and gives the workflow as it is left.
pub fn fix(subject: Subject, options: &Options) -> Result<Subject, Failure> {
    let mut fixed = subject.clone();
    let issues = fixed.apply_safe_fixes(options);
    let Some((old, new)) = subject.main_file().zip(fixed.main_file()).filter(|_| issues > 0) else {
        return Ok(subject);
    };
    save(&old.path, old.text, new.text).map_err(|error| Failure::new(format!("cannot fix {}: {error}", old.name)))?;
    let plural = if issues == 1 { "" } else { "s" };
    terminal::print_error(&format!("{}: fixed {issues} issue{plural}", terminal::printable(&old.name)));
    Ok(fixed)
}

/// A unified diff, with secrets masked. Empty if nothing differs.
pub fn diff(subject: &Subject, options: &Options) -> String {
    let Some(file) = subject.main_file() else { return String::new() };
    let mut fixed = subject.clone();
    fixed.apply_safe_fixes(options);
    let [old, new] = [subject, &fixed].map(|version| version.masked_text(&file.name, options).unwrap_or_default());
    let name = terminal::printable(&file.name);
    terminal::printable_lines(&TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string())
}

/// Writes beside the file and renames, so that it is never half written.
fn save(path: &Path, old: &str, new: &str) -> io::Result<()> {
    // A link keeps pointing at its file.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    let original = fs::read(&path)?;
    temporary.write_all(&encode_like(&original, new))?;
    temporary.as_file().set_permissions(permissions)?;
    temporary.as_file().sync_all()?;
    if fs::read(&path)? != encode_like(&original, old) {
        return Err(io::Error::other("it has changed since it was read"));
    }
    temporary.persist(&path).map(drop).map_err(|failed| failed.error)
}
