//! The tree of an expression. Chains are flat lists, so that only nesting adds depth.

use serde_json::Value;

use super::reference::Reference;
use crate::document::Span;
use crate::schema::Key;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Value),
    Name(String),
    Reference(Reference),
    List(Vec<Expr>),
    /// Keys and values in turn.
    Mapping(Vec<Expr>),
    Access(Box<Expr>, Vec<Accessor>),
    Call(&'static str, Vec<Expr>),
    Not(Box<Expr>),
    /// A unary `+` or `-`.
    Signed(Operator, Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, then the two results.
    Choice(Box<[Expr; 3]>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Accessor {
    Field(String, Span),
    Item(Expr),
    /// Start, stop and step.
    Slice(Box<[Option<Expr>; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Is,
    IsNot,
}

/// One step of a path, and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub key: Key,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    pub why: String,
    pub advice: Option<String>,
    /// It may be sound, but is too large to read.
    pub is_past_limit: bool,
}

impl SyntaxError {
    pub fn new(span: Span, why: impl Into<String>) -> Self {
        Self { span, why: why.into(), advice: None, is_past_limit: false }
    }

    pub fn past_limit(span: Span, why: String) -> Self {
        Self { is_past_limit: true, ..Self::new(span, why) }.advising("Split it over several steps.")
    }

    pub fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }
}

impl Expr {
    /// Goes through the expressions directly inside this one.
    pub fn each_part<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Reference(_) => {}
            ExprKind::List(all) | ExprKind::Mapping(all) | ExprKind::Call(_, all) => all.iter().for_each(visit),
            ExprKind::And(all) | ExprKind::Or(all) => all.iter().for_each(visit),
            ExprKind::Not(inner) | ExprKind::Signed(_, inner) => visit(inner),
            ExprKind::Choice(all) => all.iter().for_each(visit),
            ExprKind::Arithmetic(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, part)| visit(part));
            }
            ExprKind::Compare(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, part)| visit(part));
            }
            ExprKind::Access(base, accessors) => {
                visit(base);
                accessors.iter().flat_map(Accessor::parts).for_each(visit);
            }
        }
    }

    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = Vec::new();
        self.each_part(&mut |part| parts.push(part));
        parts
    }

    pub fn references(&self) -> Vec<&Reference> {
        match &self.kind {
            ExprKind::Reference(reference) => vec![reference],
            _ => self.parts().into_iter().flat_map(Expr::references).collect(),
        }
    }

    fn whole_number(&self) -> Option<i64> {
        match &self.kind {
            ExprKind::Literal(number) => number.as_i64(),
            ExprKind::Signed(Operator::Subtract, inner) if let ExprKind::Literal(number) = &inner.kind => {
                Some(-number.as_i64()?)
            }
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        match &self.kind {
            ExprKind::Literal(_) => true,
            ExprKind::Name(_) | ExprKind::Reference(_) => false,
            // The usual case is settled by its first part, with no list of them made.
            ExprKind::Access(first, _) | ExprKind::Compare(first, _) if !first.is_constant() => false,
            ExprKind::Call(_, all) => all.iter().all(Expr::is_constant),
            ExprKind::Access(..) | ExprKind::Compare(..) => self.parts()[1..].iter().all(|part| part.is_constant()),
            _ => self.parts().into_iter().all(Expr::is_constant),
        }
    }
}

impl Accessor {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Field(..) => Vec::new(),
            Self::Item(index) => vec![index],
            Self::Slice(bounds) => bounds.iter().flatten().collect(),
        }
    }

    /// For `.name` and `['name']`: the name, and where it is written.
    pub fn name(&self) -> Option<(&str, Span)> {
        match self {
            Self::Field(name, span) => Some((name, *span)),
            Self::Item(Expr { kind: ExprKind::Literal(Value::String(name)), span }) => {
                Some((name, Span { start: span.start + 1, end: span.end - 1 }))
            }
            _ => None,
        }
    }

    /// The step of a path, unless it is computed in the run.
    pub fn segment(&self) -> Option<Segment> {
        let (key, span) = match (self, self.name()) {
            (Self::Field(..), Some((name, span))) => (Key::Field(name.to_owned()), span),
            (_, Some((name, span))) => (Key::Lookup(name.to_owned()), span),
            (Self::Item(index), None) => (Key::Index(index.whole_number()?), index.span),
            _ => return None,
        };
        Some(Segment { key, span })
    }
}
