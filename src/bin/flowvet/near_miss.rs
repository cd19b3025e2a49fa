//! Why a text that looks right does not parse, for the formats that the library does not read.

/// Words to follow the parser's own, or none. `line` counts from 1.
pub fn hint(text: &str, line: usize) -> &'static str {
    let faulty = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    if text.lines().any(|line| line.trim_start_matches('\u{feff}').trim_start().starts_with("```")) {
        "; remove the Markdown code fence, and any text outside it"
    } else if faulty.contains(['“', '”', '‘', '’']) {
        "; replace the curly quotes in that line with straight ones"
    } else if faulty.contains('\u{a0}') {
        "; replace the non-breaking space in that line with an ordinary one"
    } else {
        ""
    }
}
