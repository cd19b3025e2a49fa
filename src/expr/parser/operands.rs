//! What operators work on: literals, names, calls, collections and their parts.

use serde_json::Value;

use super::{Language, Parsed, Parser};
use crate::base::text::{excerpt, is_identifier, same_word};
use crate::document::Span;
use crate::expr::lexer::Token;
use crate::expr::{Accessor, Expr, ExprKind, SyntaxError, functions, mistakes};

impl Parser<'_> {
    pub(super) fn access(&mut self) -> Parsed {
        let (base, mut accessors) = (self.atom()?, Vec::new());
        loop {
            if self.eat(".") {
                accessors.push(self.field()?);
            } else if self.eat("[") {
                accessors.push(Accessor::Item(self.expression()?));
                self.expect("]")?;
            } else if accessors.is_empty() {
                return Ok(base);
            } else {
                return Ok(self.node(base.span.start, ExprKind::Access(Box::new(base), accessors)));
            }
        }
    }

    /// In a condition only a reference takes a subscript, and only one.
    pub(super) fn subscripted(&mut self) -> Parsed {
        let is_reference = matches!(self.peek(), Token::Reference(_));
        let base = self.atom()?;
        if !(is_reference && self.eat("[")) {
            return Ok(base);
        }
        let (mut bounds, mut colons) = ([None, None, None], 0);
        loop {
            if self.symbol() != ":" && (colons == 0 || self.symbol() != "]") {
                bounds[colons] = Some(self.expression()?);
            }
            if colons == 2 || !self.eat(":") {
                break;
            }
            colons += 1;
        }
        self.expect("]")?;
        let accessor = match bounds {
            [Some(index), ..] if colons == 0 => Accessor::Item(index),
            bounds => Accessor::Slice(Box::new(bounds)),
        };
        Ok(self.node(base.span.start, ExprKind::Access(Box::new(base), vec![accessor])))
    }

    fn field(&mut self) -> Parsed<Accessor> {
        let (name, span) = (self.symbol(), self.span());
        if is_keyword(name) {
            let error = SyntaxError::new(span, format!("`{name}` is a Python keyword, and cannot follow a dot"));
            return Err(error.advising(format!("Write ['{name}'] in place of .{name}.")));
        }
        if !is_identifier(name) {
            return Err(self.unexpected());
        }
        self.at += 1;
        if name.starts_with("__") {
            return Err(SyntaxError::new(span, "a field may not start with `__`"));
        }
        if self.symbol() == "(" {
            let error = SyntaxError::new(span, format!("methods such as `.{}()` are not allowed", excerpt(name)));
            let as_function =
                functions::named(name, Language::Python).map(|name| format!("Call it as a function: {name}(value)."));
            return Err(SyntaxError { advice: as_function, ..error });
        }
        Ok(Accessor::Field(name.to_owned(), span))
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = self.tokens[self.at].clone();
        self.at += 1;
        let kind = match token {
            Token::Number(value) => ExprKind::Literal(crate::base::value::number(value.min(f64::MAX))),
            Token::Text(mut text) => {
                while let (Token::Text(more), true) = (self.peek(), self.is_python()) {
                    text.push_str(more);
                    self.at += 1;
                }
                ExprKind::Literal(text.into())
            }
            Token::Symbol(word @ ("True" | "False")) => ExprKind::Literal((word == "True").into()),
            Token::Symbol("None") => ExprKind::Literal(Value::Null),
            Token::Symbol("(") => return self.group(span.start, ")"),
            Token::Symbol("[") => ExprKind::List(self.list(Vec::new(), "]")?),
            Token::Symbol("{") if self.is_python() => self.braces()?,
            Token::Reference(reference) => ExprKind::Reference(*reference),
            Token::Symbol(name) if is_identifier(name) && !is_keyword(name) => match self.eat("(") {
                true => self.call(name, span)?,
                false if self.is_python() => ExprKind::Name(name.to_owned()),
                false => return Err(mistakes::bare_name(name, span)),
            },
            _ => {
                self.at -= 1;
                return Err(self.unexpected());
            }
        };
        Ok(self.node(span.start, kind))
    }

    fn call(&mut self, name: &str, span: Span) -> Parsed<ExprKind> {
        let function = functions::named(name, self.language)
            .ok_or_else(|| mistakes::no_such_function(name, span, self.language))?;
        let arguments = self.list(Vec::with_capacity(1), ")")?;
        if !self.is_python() && !functions::takes(function, arguments.len()) {
            return Err(SyntaxError::new(span, format!("`{function}` does not take {} arguments", arguments.len())));
        }
        Ok(ExprKind::Call(function, arguments))
    }

    /// A value in round brackets, or a tuple.
    pub(super) fn group(&mut self, start: u32, closer: &str) -> Parsed {
        let mut first = Vec::new();
        if !self.is_at_closer(closer) {
            let value = self.expression()?;
            if !self.eat(",") {
                return self.close(closer).map(|()| value);
            }
            first.push(value);
        }
        let all = self.list(first, closer)?;
        Ok(self.node(start, ExprKind::List(all)))
    }

    /// Adds the values up to the closer, or to the end if the closer is empty.
    fn list(&mut self, mut all: Vec<Expr>, closer: &str) -> Parsed<Vec<Expr>> {
        while !self.is_at_end() && !self.is_at_closer(closer) {
            all.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        self.close(closer).map(|()| all)
    }

    fn is_at_closer(&self, closer: &str) -> bool {
        !closer.is_empty() && same_word(self.symbol(), closer)
    }

    fn close(&mut self, closer: &str) -> Parsed<()> {
        if closer.is_empty() { Ok(()) } else { self.expect(closer) }
    }

    fn braces(&mut self) -> Parsed<ExprKind> {
        let (mut all, mut is_mapping) = (Vec::new(), true);
        while self.symbol() != "}" {
            all.push(self.expression()?);
            is_mapping &= all.len() > 1 || self.symbol() == ":";
            if is_mapping {
                self.expect(":")?;
                all.push(self.expression()?);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        Ok(if is_mapping { ExprKind::Mapping(all) } else { ExprKind::List(all) })
    }
}

#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(word,
        | "False" | "None" | "True" | "and" | "as" | "assert" | "async" | "await" | "break" | "class"
        | "continue" | "def" | "del" | "elif" | "else" | "except" | "finally" | "for" | "from" | "global"
        | "if" | "import" | "in" | "is" | "lambda" | "nonlocal" | "not" | "or" | "pass" | "raise"
        | "return" | "try" | "while" | "with" | "yield")
}

pub fn can_follow_dot(name: &str) -> bool {
    is_identifier(name) && !is_keyword(name) && !name.starts_with("__")
}
