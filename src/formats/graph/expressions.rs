//! Turns guards and collections into reads and tests.

use serde_json::Value;

use super::lookups::{EXPRESSION_BARE, EXPRESSION_INPUTS, EXPRESSION_NODES, PROMPT};
use super::operations;
use crate::document::{Node, Span};
use crate::expr::{self, Accessor, Expr, ExprKind, Language, Operator};
use crate::formats::common::guards::test_of;
use crate::formats::lowering::Lowering;
use crate::schema::{Kinds, Type};
use crate::workflow::{Demand, Form, Operation, Read, Source, Step, Test, Traits, Usage};

const UNKNOWN: Source = Source::Known(Type::Unknown);

pub fn condition(lowering: &mut Lowering, step: &mut Step, node: Node) -> Test {
    let Some(expr) = parse(lowering, step, node, "condition") else { return Test::Unknown };
    Walk { lowering, step, node }.value_of(&expr);
    test_of(&expr, &mut lowering.names)
}

/// Gives the read whose items the step goes through, if the expression is a plain path.
pub fn collection(lowering: &mut Lowering, step: &mut Step, node: Node) -> Option<usize> {
    let expr = parse(lowering, step, node, "list")?;
    let mut walk = Walk { lowering, step, node };
    let value = walk.value_of(&expr);
    let Source::Read(read) = value else {
        walk.demand(&operations::MAPPING, expr.span, vec![value]);
        return None;
    };
    step.reads[read].usage |= Usage::NEEDS_LIST;
    Some(read)
}

fn parse(lowering: &mut Lowering, step: &mut Step, node: Node, what: &str) -> Option<Expr> {
    expr::parse(node.spelling(), Language::Python)
        .map_err(|error| lowering.refuse_expression(step, node, what, error))
        .ok()
}

/// Notes what an expression reads, and what its operators ask of their operands.
struct Walk<'a, 'e> {
    lowering: &'a mut Lowering<'e>,
    step: &'a mut Step,
    node: Node<'a>,
}

impl Walk<'_, '_> {
    fn value_of(&mut self, expr: &Expr) -> Source {
        let kinds = match &expr.kind {
            ExprKind::Name(_) => return self.path(expr, expr, &[]),
            ExprKind::Access(base, accessors) => return self.path(expr, base, accessors),
            ExprKind::Arithmetic(first, rest) => return self.arithmetic(first, rest),
            ExprKind::Literal(Value::Null) => return UNKNOWN,
            ExprKind::Literal(value) => Kinds::of(value),
            ExprKind::Compare(first, rest) => {
                let mut left = (self.value_of(first), first.span.start);
                for (comparison, right) in rest {
                    let (value, span) = (self.value_of(right), Span { start: left.1, end: right.span.end });
                    if let Some(operation) = operations::comparing(*comparison) {
                        self.demand(operation, span, vec![left.0, value.clone()]);
                    }
                    left = (value, right.span.start);
                }
                Kinds::BOOLEAN
            }
            ExprKind::Signed(_, inner) => {
                let operand = self.value_of(inner);
                self.demand(&operations::ON_A_NUMBER, expr.span, vec![operand]);
                Kinds::NUMBER
            }
            ExprKind::Call(function, arguments) => {
                let operands = arguments.iter().map(|argument| self.value_of(argument)).collect();
                let (operation, result) = operations::calling(function, arguments.len());
                operation.inspect(|operation| self.demand(operation, expr.span, operands));
                result
            }
            other => {
                expr.parts().into_iter().for_each(|part| drop(self.value_of(part)));
                match other {
                    // A set is more often a placeholder out of place, which is a fault of its own.
                    ExprKind::List(_) if self.node.spelling()[expr.span.range()].starts_with('{') => return UNKNOWN,
                    ExprKind::List(_) => Kinds::ARRAY,
                    ExprKind::Mapping(_) => Kinds::OBJECT,
                    ExprKind::Not(_) => Kinds::BOOLEAN,
                    _ => return UNKNOWN,
                }
            }
        };
        if kinds.is_all() { UNKNOWN } else { Type::Of(kinds).into() }
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Source {
        let is_number =
            |value: &Source| matches!(value, Source::Known(known) if operations::NUMERIC.contains(known.kinds()));
        let mut left = self.value_of(first);
        for (operator, right) in rest {
            let value = self.value_of(right);
            // Text and lists can be repeated, and text can be formatted.
            let gives_number = match operator {
                Operator::Multiply => is_number(&left) && is_number(&value),
                Operator::Remainder => is_number(&left),
                _ => is_number(&left) || is_number(&value),
            };
            let span = Span { start: first.span.start, end: right.span.end };
            self.demand(operations::calculating(*operator), span, vec![left, value]);
            left = if gives_number { Type::Of(Kinds::NUMBER).into() } else { UNKNOWN };
        }
        left
    }

    fn demand(&mut self, operation: &'static Operation, span: Span, operands: Vec<Source>) {
        if operands.iter().any(|operand| !matches!(operand, Source::Known(Type::Unknown))) {
            self.step.demands.push(Demand { site: self.node.words(span), operands, operation });
        }
    }

    fn path(&mut self, expr: &Expr, base: &Expr, accessors: &[Accessor]) -> Source {
        let value = match &base.kind {
            ExprKind::Name(root) => self.read((root, base.span), accessors, expr.span),
            _ => {
                self.value_of(base);
                UNKNOWN
            }
        };
        accessors.iter().flat_map(Accessor::parts).for_each(|index| drop(self.value_of(index)));
        value
    }

    /// Gives the read if it is the whole path, and no part of that is computed.
    fn read(&mut self, root: (&str, Span), accessors: &[Accessor], span: Span) -> Source {
        let Self { lowering, step, node } = self;
        let name_at = |index: usize| index.checked_sub(1).map_or(Some(root), |index| accessors.get(index)?.name());
        let start = usize::from(root.0 == "state");
        let (lookup, at) = match name_at(start) {
            Some(("inputs", _)) => (&EXPRESSION_INPUTS, start + 1),
            Some(("nodes", _)) => (&EXPRESSION_NODES, start + 1),
            Some(("vars", _)) => (&PROMPT.vars, start + 1),
            _ => (&EXPRESSION_BARE, start),
        };
        let is_input = std::ptr::eq(lookup, &EXPRESSION_INPUTS);
        let Some((name, word)) = name_at(at) else {
            if is_input || at == start {
                step.traits |= Traits::READS_EVERY_INPUT;
            }
            return UNKNOWN;
        };
        let path: Vec<_> = accessors[at..].iter().map_while(Accessor::segment).collect();
        let (is_whole, known_end) =
            (at + path.len() == accessors.len(), path.last().map_or(word, |last| last.span).end);
        step.reads.push(Read {
            name: lowering.names.intern(name),
            node: node.id,
            word,
            whole: if is_whole { span } else { Span { end: known_end, ..span } },
            path,
            lookup,
            form: if is_input && lowering.header.inputs.is_empty() { Form::Unchecked } else { Form::Read },
            usage: Usage::TOLERANT | Usage::MAY_RACE | Usage::INDEXES_TEXT,
        });
        if is_whole { Source::Read(step.reads.len() - 1) } else { UNKNOWN }
    }
}
