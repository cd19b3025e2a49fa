//! A report or an answer as one line of JSON.

use serde::Serialize;

use crate::status::Failure;
use crate::terminal::is_control;

pub fn render(value: &impl Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string(value).map_err(Failure::new)?;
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
