//! Names the usual mistakes behind a token that does not belong.

use super::SyntaxError;
use super::lexer::Token;
use crate::document::Span;
use crate::text::excerpt;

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
        "$" => "Write the name with no dollar sign or braces, as in inputs.topic.",
        "“" | "”" | "‘" | "’" => "Use straight quotes.",
        "\u{a0}" => "Replace the non-breaking space with an ordinary one.",
        _ => return SyntaxError::new(span, why),
    };
    SyntaxError::new(span, why).advising(advice)
}
