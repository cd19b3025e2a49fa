//! Writing to the terminal, and making a user's text safe to write there.

use std::io::{ErrorKind, Write};

use annotate_snippets::renderer::DEFAULT_ERROR_STYLE;

use crate::cli::status::Failure;

/// GitHub's runner takes this for the start of a command anywhere in a line, as it does `::` at the start of one.
pub const OLD_COMMAND_MARK: &str = "##[";

/// Writes a line to standard output, dropping its colours where they are not wanted.
///
/// A closed pipe is no failure: the reader has seen enough, and the exit status still gives the verdict.
pub fn print(text: &str) -> Result<(), Failure> {
    print_commands(&without_commands(text))
}

/// As [`print`], for lines that a CI runner is meant to act on.
pub fn print_commands(text: &str) -> Result<(), Failure> {
    match writeln!(anstream::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the report: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_error(text: &str) {
    // There is nowhere left to tell of a failure here.
    let _ = writeln!(anstream::stderr().lock(), "{}", without_commands(text));
}

pub fn print_failure(failure: &Failure) {
    let style = DEFAULT_ERROR_STYLE;
    print_error(&format!("{style}error{style:#}: {}", printable(&failure.to_string())));
}

pub fn print_warning(warning: &str) {
    print_error(&format!("warning: {}", printable(warning)));
}

/// Swaps one character of whatever a CI runner would act on for one that looks like it.
fn without_commands(text: &str) -> String {
    let disarm = |line: &str| {
        let is_command = line.contains("::") && {
            // The runner skips spaces, and may skip what has no width.
            let plain = anstream::adapter::strip_str(line).to_string();
            plain.trim_start_matches(|character: char| !character.is_ascii_graphic()).starts_with("::")
        };
        if is_command { line.replacen(':', "\u{2236}", 1) } else { line.to_owned() }
    };
    text.split_inclusive('\n').map(disarm).collect::<String>().replace(OLD_COMMAND_MARK, "#\u{266f}[")
}

/// Whether a terminal may act on the character (move the cursor, reorder the text) instead of showing it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, each control character replaced by one visible sign.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// As [`printable`], for text whose line breaks are meant.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

pub fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\u{1f}' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or(character),
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
