//! Spells new scalars as YAML that both of its versions read alike, or as JSON.

use serde_json::Value;

use crate::document::scalar::resolve;
use crate::document::{Scalar, YamlVersion};

/// How the inside of double quotes is written.
#[derive(Clone, Copy)]
pub(super) struct Escapes {
    is_json: bool,
    is_ascii_only: bool,
}

impl Escapes {
    /// As in a scalar that is written already.
    pub fn like(source: &str, value: &str, is_json: bool) -> Self {
        Self { is_json, is_ascii_only: source.is_ascii() && value.chars().any(|c| !c.is_ascii() && is_printable(c)) }
    }

    pub fn escaped(self, text: &str) -> String {
        let mut written = String::with_capacity(text.len());
        for character in text.chars() {
            match character {
                '"' | '\\' => written.extend(['\\', character]),
                '\n' => written.push_str("\\n"),
                '\t' => written.push_str("\\t"),
                '\r' => written.push_str("\\r"),
                _ if is_printable(character) && (character.is_ascii() || !self.is_ascii_only) => {
                    written.push(character)
                }
                _ if self.is_json => {
                    written.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
                }
                '\0'..='\u{ffff}' => written.push_str(&format!("\\u{:04X}", character as u32)),
                _ => written.push_str(&format!("\\U{:08X}", character as u32)),
            }
        }
        written
    }
}

/// On one line. A key counts as being in flow style.
pub(super) fn scalar(value: &Value, in_flow: bool, is_json: bool) -> String {
    match value {
        Value::String(text) if !is_json && is_plain(text, in_flow) => text.clone(),
        Value::String(text) => format!("\"{}\"", Escapes { is_json, is_ascii_only: false }.escaped(text)),
        Value::Number(_) => number(value),
        _ => value.to_string(),
    }
}

/// To YAML 1.1 `1e-6` and `1.0e16` are text: an exponent needs a point before it, and a sign. PyYAML reads JSON files too.
fn number(value: &Value) -> String {
    let spelled = value.to_string();
    let Some((digits, power)) = spelled.split_once('e') else { return spelled };
    let point = if digits.contains('.') { "" } else { ".0" };
    format!("{digits}{point}e{}{power}", if power.starts_with(['+', '-']) { "" } else { "+" })
}

/// Whether new text looks best as a `|` scalar.
pub(super) fn suits_block(text: &str) -> bool {
    let lines = text.strip_suffix('\n').unwrap_or(text);
    text.contains('\n')
        && !lines.is_empty()
        && !lines.starts_with(char::is_whitespace)
        && !lines.ends_with('\n')
        && lines.chars().all(|c| c == '\n' || is_printable(c))
}

pub(super) fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether text that our parser reads back without quotes is text to every other too.
pub(super) fn may_stay_plain(text: &str, in_flow: bool) -> bool {
    let is_odd_timestamp =
        text.get(4..5) == Some("-") && text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(':');
    [YamlVersion::V1_1, YamlVersion::V1_2].into_iter().all(|version| resolve(text, version) == Scalar::Text(text))
        && !matches!(text, "=" | "<<")
        && !is_odd_timestamp
        && !(in_flow && (text.contains('?') || text.starts_with(':')))
}

/// Whether the source of an unquoted scalar means the same between brackets.
pub(super) fn suits_brackets(source: &str) -> bool {
    !source.contains([',', '[', ']', '{', '}', '?']) && !source.starts_with(':')
}

fn is_plain(text: &str, in_flow: bool) -> bool {
    may_stay_plain(text, in_flow)
        && text.starts_with(|c: char| c.is_alphanumeric() || "_$/(".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && text.chars().all(|c| is_printable(c) && !(in_flow && ",[]{}:".contains(c)))
}
