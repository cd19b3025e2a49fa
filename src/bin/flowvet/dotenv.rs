//! `.env` files, as python-dotenv reads them.
//!
//! The `dotenvy` crate refuses values that Python's hosts load, such as one with a space, and its errors quote the line.

use std::path::Path;

use crate::encoding::with_line_feeds;
use crate::near_miss;
use crate::source::read_file;
use crate::status::Failure;

/// Values that repeat each other can grow without end.
const LONGEST_VALUE: usize = 1 << 20;

type Values = indexmap::IndexMap<String, String>;

pub fn read(path: &Path) -> Result<Values, Failure> {
    let text = with_line_feeds(&read_file(path)?);
    let mut values = Values::new();
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while !rest.is_empty() {
        let after = read_entry(rest, &mut values).map_err(|problem| {
            let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
            Failure::new(format!("{}: line {line} {problem}{}", path.display(), near_miss::hint(&text, line)))
        })?;
        rest = after.trim_start();
    }
    Ok(values)
}

/// Gives the text after the entry.
fn read_entry<'t>(text: &'t str, values: &mut Values) -> Result<&'t str, &'static str> {
    let (line, after_line) = split_line(text);
    if line.starts_with('#') {
        return Ok(after_line);
    }
    let (name, unquoted) = line.split_once('=').unwrap_or((line, ""));
    let name = name.strip_prefix("export ").unwrap_or(name).trim();
    if name.is_empty() || name.contains(char::is_whitespace) {
        return Err("is not of the form NAME=value");
    }
    let (value, after) = match unquoted.trim_start().chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let start = line.len() - unquoted.trim_start().len() + 1;
            let (value, after) = split_quoted(&text[start..], quote).ok_or("opens a quote that is never closed")?;
            let (tail, after) = split_line(after);
            if !tail.trim().is_empty() && !tail.trim_start().starts_with('#') {
                return Err("has text after the closing quote");
            }
            (value, after)
        }
        _ => (without_comment(unquoted).trim(), after_line),
    };
    values.insert(name.to_owned(), expand(value, values).ok_or("has a value that is too long")?);
    Ok(after)
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// Escapes are left as they are: they change neither whether a value is set, nor whether it is a URL.
fn split_quoted(text: &str, quote: char) -> Option<(&str, &str)> {
    let mut escaped = false;
    text.split_once(|character| {
        let closes = character == quote && !escaped;
        escaped = character == '\\' && !escaped;
        closes
    })
}

fn without_comment(value: &str) -> &str {
    let mut starts = value.match_indices('#').map(|(at, _)| at);
    starts.find(|&at| value[..at].ends_with(char::is_whitespace)).map_or(value, |at| &value[..at])
}

/// Fills in `${NAME}` and `${NAME:-default}`, from earlier lines or else the process's environment.
fn expand(mut value: &str, earlier: &Values) -> Option<String> {
    let mut expanded = String::new();
    while let Some((before, (reference, after))) =
        value.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        let (name, default) = reference.split_once(":-").unwrap_or((reference, ""));
        expanded.push_str(before);
        expanded
            .push_str(earlier.get(name).cloned().or_else(|| std::env::var(name).ok()).as_deref().unwrap_or(default));
        if expanded.len() > LONGEST_VALUE {
            return None;
        }
        value = after;
    }
    Some(expanded + value)
}
