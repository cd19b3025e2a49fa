//! `--fix` and `--diff`: the safe fixes of one workflow.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::workspace::encoding::encode_like;
use crate::workspace::{Mending, Subject};
use crate::{Options, Report};

use crate::base::text::counted;
use crate::cli::output::{diff, terminal};
use crate::cli::status::Failure;

/// Saves the fixes, and gives the report of what is left.
pub fn fix(subject: &mut Subject, options: &Options) -> Result<Report, Failure> {
    let original = subject.clone();
    let Some(old) = original.main_file() else { return Ok(subject.workflow.validate(options)) };
    let Mending { mended, after, .. } = subject.workflow.apply_safe_fixes(options);
    if let Some(new) = subject.main_file().filter(|new| new.text != old.text) {
        save(&old.path, old.text, new.text)
            .map_err(|error| Failure::new(format!("cannot fix {}: {error}", old.name)))?;
        terminal::print_error(&format!("{}: fixed {}", terminal::printable(&old.name), counted(mended.len(), "issue")));
    }
    Ok(after)
}

/// A unified diff with secrets masked, which is empty if nothing differs, and the report of the workflow as it is.
pub fn diff(subject: &Subject, options: &Options) -> (String, Report) {
    let Some(file) = subject.main_file() else { return (String::new(), subject.workflow.validate(options)) };
    let (diff, mending) = diff::of_safe_fixes(&subject.workflow, options, &terminal::printable(&file.name));
    (terminal::printable_lines(&diff), mending.before)
}

/// A warning, if the fixes have no file to go to.
pub fn obstacle(subject: &Subject) -> Option<String> {
    (subject.main_file().is_none() && subject.workflow.main_text().is_some())
        .then(|| format!("{} is a package in one file, which cannot be fixed; fix its folder", subject.name))
}

/// Writes into the file itself, which so keeps its owner, its permissions and every link to it.
fn save(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let (mut file, mut original) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.read_to_end(&mut original)?;
    if original != encode_like(&original, old) {
        return Err(io::Error::other("it has changed since it was read"));
    }
    overwrite(&mut file, original.len(), &encode_like(&original, new)).inspect_err(|_| {
        // The first error is the one to tell.
        _ = overwrite(&mut file, original.len(), &original);
    })
}

/// What goes past the old end is written first, so that a full disk or a quota is met before any old byte changes.
fn overwrite(file: &mut File, old_length: usize, bytes: &[u8]) -> io::Result<()> {
    let (within, beyond) = bytes.split_at(old_length.min(bytes.len()));
    file.set_len(old_length.max(bytes.len()) as u64)?;
    for (start, part) in [(within.len(), beyond), (0, within)] {
        file.seek(SeekFrom::Start(start as u64))?;
        file.write_all(part)?;
    }
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
