//! Parses the subset of Python that guards are written in.

use serde_json::Value;

use super::lexer::{Token, tokens};
use super::syntax::Operator;
use super::{Accessor, Comparison, Expr, ExprKind, SyntaxError, functions};
use crate::document::Span;
use crate::limits;
use crate::text::{excerpt, is_identifier, nearest};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except finally \
                        for from global if import in is lambda nonlocal not or pass raise return try while with yield";

type Parsed<T = Expr> = Result<T, SyntaxError>;

pub fn parse(text: &str) -> Parsed {
    if text.starts_with([' ', '\t']) {
        return Err(SyntaxError::new(Span::new(0, 1), "it starts with a space").advising("Remove the leading space."));
    }
    let mut parser = Parser { tokens: tokens(text)?, at: 0, depth: 0 };
    let expr = parser.group(0, "")?;
    if *parser.peek() == Token::End { Ok(expr) } else { Err(parser.unexpected()) }
}

struct Parser<'t> {
    tokens: Vec<(Token<'t>, Span)>,
    at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn expression(&mut self) -> Parsed {
        let value = self.nested(Self::or)?;
        if !self.eat("if") {
            return Ok(value);
        }
        let (start, condition) = (value.span.start, self.nested(Self::or)?);
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(self.node(start, ExprKind::Choice(Box::new([condition, value, otherwise]))))
    }

    fn or(&mut self) -> Parsed {
        self.joined("or", Self::and, ExprKind::Or)
    }

    fn and(&mut self) -> Parsed {
        self.joined("and", Self::not, ExprKind::And)
    }

    fn joined(&mut self, word: &str, operand: fn(&mut Self) -> Parsed, kind: fn(Vec<Expr>) -> ExprKind) -> Parsed {
        let first = operand(self)?;
        if self.symbol() != word {
            return Ok(first);
        }
        let (start, mut all) = (first.span.start, vec![first]);
        while self.eat(word) {
            all.push(operand(self)?);
        }
        Ok(self.node(start, kind(all)))
    }

    fn not(&mut self) -> Parsed {
        let start = self.span().start;
        if self.eat("not") {
            let inner = self.nested(Self::not)?;
            return Ok(self.node(start, ExprKind::Not(Box::new(inner))));
        }
        let (first, mut rest) = (self.sum()?, Vec::new());
        while let Some(comparison) = self.comparison() {
            rest.push((comparison, self.sum()?));
        }
        Ok(if rest.is_empty() { first } else { self.node(start, ExprKind::Compare(Box::new(first), rest)) })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let second = self.tokens.get(self.at + 1).map(|(token, _)| token);
        let (comparison, length) = match (self.symbol(), second) {
            ("==", _) => (Comparison::Equal, 1),
            ("!=", _) => (Comparison::NotEqual, 1),
            ("<", _) => (Comparison::Less, 1),
            ("<=", _) => (Comparison::LessOrEqual, 1),
            (">", _) => (Comparison::Greater, 1),
            (">=", _) => (Comparison::GreaterOrEqual, 1),
            ("in", _) => (Comparison::In, 1),
            ("not", Some(Token::Symbol("in"))) => (Comparison::NotIn, 2),
            ("is", Some(Token::Symbol("not"))) => (Comparison::IsNot, 2),
            ("is", _) => (Comparison::Is, 1),
            _ => return None,
        };
        self.at += length;
        Some(comparison)
    }

    fn sum(&mut self) -> Parsed {
        self.arithmetic(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::term)
    }

    fn term(&mut self) -> Parsed {
        use Operator::{Divide, FloorDivide, Multiply, Remainder};
        self.arithmetic(&[("*", Multiply), ("/", Divide), ("//", FloorDivide), ("%", Remainder)], Self::unary)
    }

    fn arithmetic(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.node(first.span.start, ExprKind::Arithmetic(first.into(), rest)) })
    }

    fn unary(&mut self) -> Parsed {
        let start = self.span().start;
        if let Some((_, sign)) = [("+", Operator::Add), ("-", Operator::Subtract)].iter().find(|(s, _)| self.eat(s)) {
            let inner = self.nested(Self::unary)?;
            return Ok(self.node(start, ExprKind::Signed(*sign, Box::new(inner))));
        }
        let base = self.access()?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        Ok(self.node(start, ExprKind::Arithmetic(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    fn access(&mut self) -> Parsed {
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
            let as_function = functions::named(name).map(|name| format!("Call it as a function: {name}(value)."));
            return Err(SyntaxError { advice: as_function, ..error });
        }
        Ok(Accessor::Field(name.to_owned(), span))
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = self.tokens[self.at].clone();
        self.at += 1;
        let kind = match token {
            Token::Number(value) => ExprKind::Literal(crate::value::number(value.min(f64::MAX))),
            Token::Text(mut text) => {
                while let Token::Text(more) = self.peek() {
                    text.push_str(more);
                    self.at += 1;
                }
                ExprKind::Literal(text.into())
            }
            Token::Symbol(word @ ("True" | "False")) => ExprKind::Literal((word == "True").into()),
            Token::Symbol("None") => ExprKind::Literal(Value::Null),
            Token::Symbol("(") => return self.group(span.start, ")"),
            Token::Symbol("[") => ExprKind::List(self.list("]")?.0),
            Token::Symbol("{") => self.braces()?,
            Token::Symbol(name) if is_identifier(name) && !is_keyword(name) => match self.eat("(") {
                true => self.call(name, span)?,
                false => ExprKind::Name(name.to_owned()),
            },
            _ => {
                self.at -= 1;
                return Err(self.unexpected());
            }
        };
        Ok(self.node(span.start, kind))
    }

    fn call(&mut self, name: &str, span: Span) -> Parsed<ExprKind> {
        let Some(function) = functions::named(name) else {
            let advice = match nearest(name, functions::names()) {
                Some(meant) => format!("Did you mean \"{meant}\"?"),
                None => format!("The functions are {}.", functions::names().collect::<Vec<_>>().join(", ")),
            };
            return Err(SyntaxError::new(span, format!("there is no function `{}`", excerpt(name))).advising(advice));
        };
        Ok(ExprKind::Call(function, self.list(")")?.0))
    }

    /// A value in round brackets, or a tuple.
    fn group(&mut self, start: u32, closer: &str) -> Parsed {
        if closer.is_empty() && *self.peek() == Token::End {
            return Err(self.unexpected());
        }
        match self.list(closer)? {
            (mut one, false) if one.len() == 1 => Ok(one.remove(0)),
            (all, _) => Ok(self.node(start, ExprKind::List(all))),
        }
    }

    /// The values up to the closer (the end, if it is empty), and whether there was a comma.
    fn list(&mut self, closer: &str) -> Parsed<(Vec<Expr>, bool)> {
        let (mut all, mut comma) = (Vec::new(), false);
        while *self.peek() != Token::End && (closer.is_empty() || self.symbol() != closer) {
            all.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
            comma = true;
        }
        if !closer.is_empty() {
            self.expect(closer)?;
        }
        Ok((all, comma))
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

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::EXPRESSION_DEPTH {
            return Err(SyntaxError::new(self.span(), format!("it nests more than {} levels deep", self.depth)));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn node(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { kind, span: Span { start, end: self.tokens[self.at - 1].1.end } }
    }

    fn peek(&self) -> &Token<'t> {
        &self.tokens[self.at].0
    }

    fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    fn symbol(&self) -> &'t str {
        if let Token::Symbol(symbol) = self.peek() { symbol } else { "" }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.symbol() == symbol;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> SyntaxError {
        super::mistakes::unexpected(self.peek(), self.span())
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}
