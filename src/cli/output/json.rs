//! A report or an answer as JSON.

use serde::Serialize;

use crate::cli::output::terminal::{OLD_COMMAND_MARK, is_control};
use crate::cli::status::Failure;

pub fn render(value: &impl Serialize) -> Result<String, Failure> {
    Ok(escape(&serde_json::to_string(value).map_err(Failure::new)?))
}

/// For JSON that is kept as a file.
pub fn render_indented(value: &impl Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string_pretty(value).map_err(Failure::new)?;
    Ok(json.lines().map(escape).collect::<Vec<_>>().join("\n"))
}

fn escape(json: &str) -> String {
    // JSON lets the controls above U+001F stand bare. They occur only in strings, where an escape means the same.
    let mut line = String::with_capacity(json.len());
    for character in json.chars() {
        if is_control(character) {
            line.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            line.push(character);
        }
    }
    line.replace(OLD_COMMAND_MARK, "#\\u0023[")
}
