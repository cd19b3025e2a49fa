//! Reading locations back, independently of the code that made them.

use flowvet::Location;

/// The text that a location covers, or `None` if it is not a range of whole characters in the document.
pub fn located_text<'a>(document: &'a str, location: &Location) -> Option<&'a str> {
    let start = byte_offset(document, (location.line, location.column))?;
    let end = byte_offset(document, (location.end_line, location.end_column))?;
    document.get(start..end)
}

pub fn byte_offset(document: &str, line_and_column: (u32, u32)) -> Option<usize> {
    let (mut line, mut column) = (1, 1);
    for (offset, character) in document.char_indices() {
        if offset == 0 && character == '\u{feff}' {
            continue;
        }
        if (line, column) == line_and_column {
            return Some(offset);
        }
        let ends_line = character == '\n' || (character == '\r' && !document[offset..].starts_with("\r\n"));
        (line, column) = if ends_line { (line + 1, 1) } else { (line, column + character.len_utf16() as u32) };
    }
    ((line, column) == line_and_column).then_some(document.len())
}

/// A document with LF line ends, as each of the common editors would save it.
pub fn saved_forms(document: &str) -> [(&'static str, String); 4] {
    [
        ("LF", document.to_owned()),
        ("CRLF", document.replace('\n', "\r\n")),
        ("CR", document.replace('\n', "\r")),
        ("BOM and CRLF", format!("\u{feff}{}", document.replace('\n', "\r\n"))),
    ]
}
