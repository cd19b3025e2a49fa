//! The report as one line of JSON.

use flowvet::Report;

use crate::status::Failure;
use crate::terminal::is_control;

pub fn render(report: &Report) -> Result<String, Failure> {
    let json = serde_json::to_string(report).map_err(Failure::new)?;
    // JSON lets the controls above U+001F stand bare. They occur only in strings, where an escape means the same.
    let mut line = String::with_capacity(json.len());
    for character in json.chars() {
        if is_control(character) {
            line.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            line.push(character);
        }
    }
    Ok(line)
}
