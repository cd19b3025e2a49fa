//! `--fix` and `--diff`: the safe fixes of one workflow.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use flowvet::workspace::encoding::{encode_like, with_line_feeds};
use flowvet::workspace::{Mending, Subject};
use flowvet::{Options, Report};
use similar::TextDiff;

use crate::output::terminal;
use crate::status::Failure;

/// Saves the fixes, and gives the report of what is left.
pub fn fix(subject: &mut Subject, options: &Options) -> Result<Report, Failure> {
    let original = subject.clone();
    let Some(old) = original.main_file() else { return Ok(subject.workflow.validate(options)) };
    let Mending { mended, after, .. } = subject.workflow.apply_safe_fixes(options);
    if let Some(new) = subject.main_file().filter(|new| new.text != old.text) {
        save(&old.path, old.text, new.text)
            .map_err(|error| Failure::new(format!("cannot fix {}: {error}", old.name)))?;
        let plural = if mended.len() == 1 { "" } else { "s" };
        terminal::print_error(&format!("{}: fixed {} issue{plural}", terminal::printable(&old.name), mended.len()));
    }
    Ok(after)
}

/// A unified diff with secrets masked, which is empty if nothing differs, and the report of the workflow as it is.
pub fn diff(subject: &Subject, options: &Options) -> (String, Report) {
    let Some(file) = subject.main_file() else { return (String::new(), subject.workflow.validate(options)) };
    let mut fixed = subject.clone();
    let Mending { before, .. } = fixed.workflow.apply_safe_fixes(options);
    let [old, new] = [subject, &fixed].map(|version| version.masked_text(&file.name, options).unwrap_or_default());
    let name = terminal::printable(&file.name);
    let diff = TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string();
    (terminal::printable_lines(&with_line_feeds(&diff)), before)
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
