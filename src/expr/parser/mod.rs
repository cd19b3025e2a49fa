//! Parses guards and conditions: the operators, from loosest to tightest.

mod operands;

use super::lexer::{Token, tokens};
use super::syntax::Operator;
use super::{Comparison, Expr, ExprKind, SyntaxError};
use crate::base::limits;
use crate::base::text::same_word;
use crate::document::Span;
pub use operands::can_follow_dot;

type Parsed<T = Expr> = Result<T, SyntaxError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The subset of Python that a graph's guards are written in.
    Python,
    /// A smaller one, whose operands are `${…}` references.
    Condition,
}

pub fn parse(text: &str, language: Language) -> Parsed {
    if language == Language::Python && text.starts_with([' ', '\t']) {
        return Err(SyntaxError::new(Span::new(0, 1), "it starts with a space").advising("Remove the leading space."));
    }
    let mut parser = Parser { tokens: tokens(text, language)?, at: 0, depth: 0, language };
    let expr = if parser.is_python() { parser.group(0, "")? } else { parser.expression()? };
    if parser.is_at_end() { Ok(expr) } else { Err(parser.unexpected()) }
}

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
}

struct Parser<'t> {
    tokens: Vec<(Token<'t>, Span)>,
    at: usize,
    depth: usize,
    language: Language,
}

impl<'t> Parser<'t> {
    fn expression(&mut self) -> Parsed {
        let value = self.nested(|parser| parser.binding(Level::Or))?;
        if !(self.is_python() && self.eat("if")) {
            return Ok(value);
        }
        let (start, condition) = (value.span.start, self.nested(|parser| parser.binding(Level::Or))?);
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(self.node(start, ExprKind::Choice(Box::new([condition, value, otherwise]))))
    }

    /// An operand with all the operators after it that bind at least as tightly as `loosest`.
    fn binding(&mut self, loosest: Level) -> Parsed {
        let start = self.span().start;
        let mut left = if loosest <= Level::Not && self.eat("not") {
            let inner = self.nested(|parser| parser.binding(Level::Not))?;
            self.node(start, ExprKind::Not(Box::new(inner)))
        } else {
            self.unary()?
        };
        while let Some(level) = self.level().filter(|&level| level >= loosest) {
            let start = if level == Level::Comparison { start } else { left.span.start };
            let kind = self.chain(left, level)?;
            left = self.node(start, kind);
        }
        Ok(left)
    }

    /// Of the operator that comes next.
    fn level(&self) -> Option<Level> {
        Some(match self.symbol() {
            "" | ")" | "," => return None,
            "or" => Level::Or,
            "and" => Level::And,
            "+" | "-" => Level::Sum,
            "*" | "/" | "//" | "%" => Level::Product,
            _ => self.comparison().map(|_| Level::Comparison)?,
        })
    }

    /// All the operators of one level that follow, with their operands.
    fn chain(&mut self, first: Expr, level: Level) -> Parsed<ExprKind> {
        use Operator::{Add, Divide, FloorDivide, Multiply, Remainder, Subtract};
        match level {
            Level::Or => self.joined(first, "or", Level::And).map(ExprKind::Or),
            Level::And | Level::Not => self.joined(first, "and", Level::Not).map(ExprKind::And),
            Level::Comparison => {
                let mut rest = Vec::with_capacity(1);
                while let Some((comparison, length)) = self.comparison() {
                    self.at += length;
                    rest.push((comparison, self.binding(Level::Sum)?));
                }
                Ok(ExprKind::Compare(Box::new(first), rest))
            }
            Level::Sum => {
                self.arithmetic(first, &[("+", Add), ("-", Subtract)], |parser| parser.binding(Level::Product))
            }
            Level::Product => self.arithmetic(
                first,
                &[("*", Multiply), ("/", Divide), ("//", FloorDivide), ("%", Remainder)],
                Self::unary,
            ),
        }
    }

    fn joined(&mut self, first: Expr, word: &str, operands: Level) -> Parsed<Vec<Expr>> {
        let mut all = vec![first];
        while self.eat(word) {
            all.push(self.binding(operands)?);
        }
        Ok(all)
    }

    /// The one that comes next, and how many tokens it has.
    fn comparison(&self) -> Option<(Comparison, usize)> {
        let second = self.tokens.get(self.at + 1).map(|(token, _)| token);
        Some(match (self.symbol(), second) {
            ("==", _) => (Comparison::Equal, 1),
            ("!=", _) => (Comparison::NotEqual, 1),
            ("<", _) => (Comparison::Less, 1),
            ("<=", _) => (Comparison::LessOrEqual, 1),
            (">", _) => (Comparison::Greater, 1),
            (">=", _) => (Comparison::GreaterOrEqual, 1),
            ("in", _) => (Comparison::In, 1),
            ("not", Some(Token::Symbol("in"))) => (Comparison::NotIn, 2),
            ("is", _) if !self.is_python() => return None,
            ("is", Some(Token::Symbol("not"))) => (Comparison::IsNot, 2),
            ("is", _) => (Comparison::Is, 1),
            _ => return None,
        })
    }

    fn arithmetic(
        &mut self,
        first: Expr,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed<ExprKind> {
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            rest.push((operator, operand(self)?));
        }
        Ok(ExprKind::Arithmetic(first.into(), rest))
    }

    fn unary(&mut self) -> Parsed {
        let start = self.span().start;
        if self.is_at_arithmetic()
            && let Some((_, sign)) = [("+", Operator::Add), ("-", Operator::Subtract)].iter().find(|(s, _)| self.eat(s))
        {
            let inner = self.nested(Self::unary)?;
            return Ok(self.node(start, ExprKind::Signed(*sign, Box::new(inner))));
        }
        let base = if self.is_python() { self.access()? } else { self.subscripted()? };
        if !(self.is_python() && self.eat("**")) {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        Ok(self.node(start, ExprKind::Arithmetic(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::EXPRESSION_DEPTH {
            return Err(SyntaxError::past_limit(self.span(), format!("it nests more than {} levels deep", self.depth)));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn node(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { kind, span: Span { start, end: self.tokens[self.at - 1].1.end } }
    }

    #[inline(always)]
    fn is_at_arithmetic(&self) -> bool {
        matches!(self.symbol().as_bytes(), [b'+' | b'-' | b'*' | b'/' | b'%', ..])
    }

    fn is_at_end(&self) -> bool {
        matches!(self.peek(), Token::End)
    }

    fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    fn peek(&self) -> &Token<'t> {
        &self.tokens[self.at].0
    }

    fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    #[inline(always)]
    fn symbol(&self) -> &'t str {
        if let Token::Symbol(symbol) = self.peek() { symbol } else { "" }
    }

    #[inline(always)]
    fn eat(&mut self, symbol: &str) -> bool {
        let found = same_word(self.symbol(), symbol);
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
