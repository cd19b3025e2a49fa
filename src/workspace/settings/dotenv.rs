//! `.env` files, as python-dotenv reads them.

use std::path::Path;

use adotenv::{Dialect, Severity};
use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::document::likely_cause;
use crate::workspace::Error;
use crate::workspace::encoding::with_line_feeds;
use crate::workspace::source::read_file;

const MOST_WARNINGS: usize = 20;

type Values = FxHashMap<String, String>;

/// What a `.env` file sets.
pub struct EnvFile {
    /// By name, sorted. A name without `=` has an empty value.
    pub values: Vec<(String, String)>,
    /// About the lines that were skipped. They quote nothing.
    pub warnings: Vec<String>,
}

impl EnvFile {
    /// `${NAME}` and `${NAME:-default}` are filled in from earlier lines, or else from the process's environment.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (name, text) = (path.display(), with_line_feeds(&read_file(path)?));
        let (document, diagnostics) = adotenv::parse_with(&text, Dialect::PYTHON_DOTENV);
        // Values that repeat each other can grow without end.
        let (mut values, mut room) = (Values::default(), limits::TEXT_BYTES);
        for entry in document.entries() {
            let value = expanded(entry.value().unwrap_or_default(), &values, room);
            let value = value
                .ok_or_else(|| Error::new(format!("{name}: the values grow too large by line {}", entry.line())))?;
            room = room.saturating_sub(value.len());
            values.insert(entry.key().to_owned(), value);
        }
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort();

        let mut skipped = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
        let warning = |diagnostic: &adotenv::Diagnostic| {
            let (line, problem) = (diagnostic.line(), diagnostic.message());
            format!("{name}: line {line} is skipped: {problem}{}", likely_cause(&text, line))
        };
        let mut warnings: Vec<_> = skipped.by_ref().take(MOST_WARNINGS).map(warning).collect();
        warnings
            .extend(Some(skipped.count()).filter(|&more| more > 0).map(|more| format!("{name}: so are {more} more")));
        Ok(Self { values, warnings })
    }
}

/// `None` if it needs more room. `adotenv` would fill in `$NAME` too, which in python-dotenv is part of a password.
fn expanded(mut value: &str, earlier: &Values, room: usize) -> Option<String> {
    let mut text = String::new();
    while let Some((before, reference)) = value.split_once("${") {
        let Some((name, rest)) = reference.find(['}', ':']).map(|end| reference.split_at(end)) else { break };
        if rest.starts_with(':') && !rest.starts_with(":-") {
            text.extend([before, "${", name]);
            value = rest;
            continue;
        }
        let Some((default, after)) = rest.trim_start_matches(':').split_once('}') else { break };
        let known = earlier.get(name).cloned().or_else(|| std::env::var(name).ok());
        text.extend([before, known.as_deref().unwrap_or(default.strip_prefix('-').unwrap_or(default))]);
        if text.len() > room {
            return None;
        }
        value = after;
    }
    Some(text + value)
}
