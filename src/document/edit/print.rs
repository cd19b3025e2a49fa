//! Writes new values as YAML that both of its versions read alike, or as JSON.

use serde_json::Value;

use crate::document::scalar::resolve;
use crate::document::{Document, Node, Scalar, Style, YamlVersion};

#[derive(Clone, Copy)]
pub(super) enum Member<'v> {
    Pair(&'v str, &'v Value),
    Item(&'v Value),
}

#[derive(Clone, Copy)]
pub(super) struct Printer<'d> {
    /// A step that is in it already is written as it stands there.
    pub source: Option<&'d Document>,
    /// How the text that is replaced was quoted.
    pub quotes: Option<Style>,
    pub allows_block_text: bool,
}

impl Printer<'_> {
    /// With its dash or key, which stands at `column`.
    pub fn member(self, member: Member, column: usize) -> String {
        match member {
            Member::Item(value) => {
                let moved = self.source.and_then(|source| source.moved_text(value, column + 2));
                format!("- {}", moved.unwrap_or_else(|| self.item(value, column + 2)))
            }
            Member::Pair(name, value) => {
                let (joint, text) = self.after_key(value, column);
                format!("{}:{joint}{text}", self.scalar(&name.into(), None))
            }
        }
    }

    /// What follows the colon of a key at `column`: a space or nothing, and the value.
    pub fn after_key(self, value: &Value, column: usize) -> (&'static str, String) {
        let inner = column + 2;
        if is_inline(value) {
            (" ", self.item(value, inner))
        } else {
            ("", format!("\n{:inner$}{}", "", self.item(value, inner)))
        }
    }

    /// A value whose further lines start at `column`.
    pub fn item(self, value: &Value, column: usize) -> String {
        let fresh = Self { quotes: None, ..self };
        let members: Vec<_> = match value {
            Value::String(_) => return self.scalar(value, Some(column)),
            _ if is_inline(value) => return flow(value),
            Value::Object(fields) => {
                fields.iter().map(|(name, field)| fresh.member(Member::Pair(name, field), column)).collect()
            }
            _ => value.as_array().into_iter().flatten().map(|item| fresh.member(Member::Item(item), column)).collect(),
        };
        members.join(&format!("\n{:column$}", ""))
    }

    /// `column` is where the lines of a block would start. In flow style and in a key there is none.
    pub fn scalar(self, value: &Value, column: Option<usize>) -> String {
        let Some(text) = value.as_str() else { return value.to_string() };
        let lines = text.strip_suffix('\n').unwrap_or(text);
        let wants_block = self.quotes == Some(Style::BlockText) || (self.quotes.is_none() && text.contains('\n'));
        if let Some(column) = column.filter(|_| wants_block && fits_block(text) && self.allows_block_text) {
            let indented =
                |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n{:column$}{line}", "") };
            let header = if lines.len() < text.len() { "|" } else { "|-" };
            return lines.split('\n').map(indented).fold(header.to_owned(), |all, line| all + &line);
        }
        match self.quotes {
            Some(Style::SingleQuoted) if text.chars().all(is_printable) => format!("'{}'", text.replace('\'', "''")),
            None if is_plain(text, column.is_none()) => text.to_owned(),
            _ => format!("\"{}\"", escaped(text)),
        }
    }
}

fn fits_block(text: &str) -> bool {
    let lines = text.strip_suffix('\n').unwrap_or(text);
    lines.trim() == lines && !lines.is_empty() && lines.chars().all(|c| c == '\n' || is_printable(c))
}

/// Lines that had to be quoted, as when they ended in a space while being typed, and now need not be.
pub(super) fn returns_to_block(node: Node, value: &Value) -> bool {
    let (old, is_yaml) = (node.spelling(), !node.document.is_json);
    is_yaml
        && old.contains('\n')
        && !fits_block(old)
        && value.as_str().is_some_and(|new| new.contains('\n') && fits_block(new))
        && node.entry().style == Style::DoubleQuoted
}

/// Scalars, empty collections and lists of scalars stay on their line.
fn is_inline(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.is_empty(),
        Value::Array(items) => items.iter().all(|item| !item.is_array() && !item.is_object()),
        _ => true,
    }
}

pub(super) fn flow(value: &Value) -> String {
    let printer = Printer { source: None, quotes: None, allows_block_text: false };
    bracketed(value, ["", ", ", ""], &|scalar| printer.scalar(scalar, None), &flow)
}

/// On one line, or indented from a line's own indentation by a unit.
pub(super) fn json(value: &Value, indented: Option<(&str, &str)>) -> String {
    let Some((outer, unit)) = indented else {
        return bracketed(value, ["", ", ", ""], &Value::to_string, &|inner| json(inner, None));
    };
    let inner = format!("{outer}{unit}");
    let spacing = [format!("\n{inner}"), format!(",\n{inner}"), format!("\n{outer}")];
    bracketed(value, spacing.each_ref().map(String::as_str), &Value::to_string, &|part| {
        json(part, Some((&inner, unit)))
    })
}

type Print<'a> = &'a dyn Fn(&Value) -> String;

fn bracketed(value: &Value, [before, between, after]: [&str; 3], scalar: Print, inner: Print) -> String {
    let (open, members, close): (_, Vec<_>, _) = match value {
        Value::Array(items) => ('[', items.iter().map(inner).collect(), ']'),
        Value::Object(fields) => (
            '{',
            fields.iter().map(|(name, field)| format!("{}: {}", scalar(&name.as_str().into()), inner(field))).collect(),
            '}',
        ),
        _ => return scalar(value),
    };
    if members.is_empty() {
        format!("{open}{close}")
    } else {
        format!("{open}{before}{}{after}{close}", members.join(between))
    }
}

/// For the inside of double quotes, in either syntax.
pub(super) fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        '\r' => "\\r".to_owned(),
        _ if is_printable(character) => character.to_string(),
        _ => format!("\\u{:04x}", character as u32),
    };
    text.chars().map(escape).collect()
}

pub(super) fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn is_plain(text: &str, in_flow: bool) -> bool {
    [YamlVersion::V1_1, YamlVersion::V1_2].into_iter().all(|version| resolve(text, version) == Scalar::Text(text))
        && text.starts_with(|c: char| c.is_alphanumeric() || "_$/(".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && text.chars().all(|c| is_printable(c) && !(in_flow && ",[]{}?:".contains(c)))
}
