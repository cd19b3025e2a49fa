//! Turns guards and collections into reads and tests.

use super::lookups::{EXPRESSION_BARE, EXPRESSION_INPUTS, EXPRESSION_NODES, PROMPT};
use crate::document::Node;
use crate::expr::{self, Accessor, Expr, ExprKind, Language, Segment};
use crate::formats::guards::test_of;
use crate::formats::translator::Translator;
use crate::schema::{Key, Kinds};
use crate::workflow::{Finding, Flaw, Form, Read, Step, Test, Traits, Usage};

pub fn condition(translator: &mut Translator, step: &mut Step, node: Node) -> Test {
    parse(translator, step, node, "condition").map_or(Test::Unknown, |expr| test_of(&expr, &mut translator.names))
}

/// Gives the read whose items the step goes through, if the expression is a plain path.
pub fn collection(translator: &mut Translator, step: &mut Step, node: Node) -> Option<usize> {
    let first = step.reads.len();
    let expr = parse(translator, step, node, "list")?;
    if let ExprKind::Literal(value @ (serde_json::Value::Number(_) | serde_json::Value::String(_))) = &expr.kind {
        let message =
            format!("{} goes through {}, which is not a list.", translator.title(step), Kinds::of(value).describe());
        let finding = Finding::new(node.site(), message).detail("`over` must give a list").suggest("Name a list here.");
        step.refuse(Flaw::TypeMismatch, finding);
    }
    let read = step.reads.get_mut(first).filter(|read| read.whole == expr.span)?;
    read.usage |= Usage::NEEDS_LIST;
    Some(first)
}

fn parse(translator: &mut Translator, step: &mut Step, node: Node, what: &str) -> Option<Expr> {
    let expr = expr::parse(node.spelling(), Language::Python)
        .map_err(|error| translator.refuse_expression(step, node, what, error))
        .ok()?;
    add_reads(translator, step, node, &expr);
    Some(expr)
}

fn add_reads(translator: &mut Translator, step: &mut Step, node: Node, expr: &Expr) {
    let (base, accessors): (&Expr, &[Accessor]) = match &expr.kind {
        ExprKind::Access(base, accessors) => (base, accessors),
        _ => (expr, &[]),
    };
    let ExprKind::Name(root) = &base.kind else {
        return expr.parts().into_iter().for_each(|part| add_reads(translator, step, node, part));
    };
    let root = Segment { key: Key::Field(root.clone()), span: base.span };
    let path: Vec<_> = [root].into_iter().chain(accessors.iter().map_while(Accessor::segment)).collect();
    let mut whole = expr.span;
    if path.len() <= accessors.len() {
        whole.end = path[path.len() - 1].span.end;
    }
    add_read(translator, step, node, path, whole);
    accessors.iter().flat_map(Accessor::parts).for_each(|index| add_reads(translator, step, node, index));
}

fn add_read(
    translator: &mut Translator,
    step: &mut Step,
    node: Node,
    path: Vec<Segment>,
    whole: crate::document::Span,
) {
    let name_at = |index: usize| match path.get(index).map(|segment| &segment.key) {
        Some(Key::Field(name) | Key::Lookup(name)) => Some(name.as_str()),
        _ => None,
    };
    let start = usize::from(name_at(0) == Some("state"));
    let (lookup, at) = match name_at(start) {
        Some("inputs") => (&EXPRESSION_INPUTS, start + 1),
        Some("nodes") => (&EXPRESSION_NODES, start + 1),
        Some("vars") => (&PROMPT.vars, start + 1),
        _ => (&EXPRESSION_BARE, start),
    };
    let is_input = std::ptr::eq(lookup, &EXPRESSION_INPUTS);
    let Some(name) = name_at(at) else {
        if is_input || at == start {
            step.traits |= Traits::READS_EVERY_INPUT;
        }
        return;
    };
    step.reads.push(Read {
        name: translator.names.intern(name),
        node: node.id,
        word: path[at].span,
        whole,
        path: path[at + 1..].to_vec(),
        lookup,
        form: if is_input && translator.inputs.is_empty() { Form::Unchecked } else { Form::Read },
        usage: Usage::TOLERANT | Usage::MAY_RACE,
    });
}
