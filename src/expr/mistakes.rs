//! Names the usual mistakes behind a token that does not belong.

use super::lexer::Token;
use super::{Language, SyntaxError, functions};
use crate::base::text::{capitalized, excerpt, nearest};
use crate::document::Span;

pub(super) fn unexpected(token: &Token, span: Span) -> SyntaxError {
    let symbol = match token {
        Token::End => return SyntaxError::new(span, "it ends too early"),
        Token::Symbol(symbol) => *symbol,
        _ => return SyntaxError::new(span, "two values follow each other with no operator between them"),
    };
    let why = match symbol {
        "for" => "comprehensions are not allowed".to_owned(),
        ":" => "slices are not allowed here".to_owned(),
        "&" | "|" | "^" | "~" | "<<" | ">>" | "@" | ":=" | "lambda" => format!("`{symbol}` is not allowed"),
        _ => format!("`{}` is not expected here", excerpt(symbol)),
    };
    let advice = match symbol {
        "&&" | "&" | "AND" => "Write \"and\".",
        "||" | "|" | "OR" => "Write \"or\".",
        "!" => "Write \"not\".",
        "=" | "===" | "is" => "To compare, write ==. Arguments cannot be passed by name.",
        "!==" | "<>" => "Write !=.",
        "$" => "A graph names a value as inputs.topic, and blocks as ${inputs.topic}.",
        "“" | "”" | "‘" | "’" => "Use straight quotes.",
        "\u{a0}" => "Replace the non-breaking space with an ordinary one.",
        _ => return SyntaxError::new(span, why),
    };
    SyntaxError::new(span, why).advising(advice)
}

pub(super) fn bare_name(name: &str, span: Span) -> SyntaxError {
    SyntaxError::new(span, format!("`{}` is a bare name", excerpt(name))).advising(match name {
        "true" | "false" => format!("Write {} with a capital.", capitalized(name)),
        "null" | "none" => "Write None.".to_owned(),
        _ => format!("Write ${{{}}} for a value, or put text in quotes.", excerpt(name)),
    })
}

pub(super) fn no_such_function(name: &str, span: Span, language: Language) -> SyntaxError {
    SyntaxError::new(span, format!("there is no function `{}`", excerpt(name))).advising(
        match nearest(name, functions::names(language)) {
            Some(meant) => format!("Did you mean \"{meant}\"?"),
            None => format!("The functions are {}.", functions::names(language).collect::<Vec<_>>().join(", ")),
        },
    )
}
