//! Reduces a condition to a test, so that analysis can tell which guards agree and which exclude each other.

use std::fmt::Write;

use serde_json::Value;

use crate::expr::{Accessor, Comparison, Expr, ExprKind, Operator, constant_truth};
use crate::workflow::{Atom, Name, Names, Relation, Test};

pub fn test_of(expr: &Expr, names: &mut Names) -> Test {
    match constant_truth(expr) {
        Some(truth) => Test::Constant(truth),
        None => varying(expr, names),
    }
}

fn varying(expr: &Expr, names: &mut Names) -> Test {
    let mut each = |parts: &[Expr]| parts.iter().map(|part| test_of(part, names)).collect();
    match &expr.kind {
        ExprKind::And(parts) => Test::All(each(parts)),
        ExprKind::Or(parts) => Test::Any(each(parts)),
        ExprKind::Not(inner) => Test::Not(Box::new(varying(inner, names))),
        ExprKind::Call("bool", arguments) if arguments.len() == 1 => varying(&arguments[0], names),
        ExprKind::Call("contains", arguments) if arguments.len() == 2 => {
            comparison(expr, &arguments[1], Comparison::In, &arguments[0], names)
        }
        ExprKind::Compare(left, rest) if rest.len() == 1 => comparison(expr, left, rest[0].0, &rest[0].1, names),
        _ => atom(expr, &spelling(expr), Relation::Other, names),
    }
}

fn comparison(whole: &Expr, left: &Expr, operator: Comparison, right: &Expr, names: &mut Names) -> Test {
    use Comparison::*;
    let (positive, swapped, negated) = match operator {
        Equal | Is | NotEqual | IsNot => ("==", left.is_constant(), matches!(operator, NotEqual | IsNot)),
        Less | GreaterOrEqual => ("<", false, operator == GreaterOrEqual),
        Greater | LessOrEqual => ("<", true, operator == LessOrEqual),
        In | NotIn => ("in", false, operator == NotIn),
    };
    let (left, right) = if swapped { (right, left) } else { (left, right) };
    // `x == False` is taken as the opposite of `x == True`, since between them they are meant to cover every case.
    let is_false = positive == "==" && matches!(right.kind, ExprKind::Literal(Value::Bool(false)));
    let mut key = spelling(left);
    key.extend([" ", positive, " "]);
    if is_false {
        key.push_str("true")
    } else {
        spell(right, &mut key)
    }
    let relation = match positive {
        "==" if is_subject(left) && right.is_constant() => Relation::Equals,
        "in" if left.is_constant() => Relation::Holds,
        _ => Relation::Other,
    };
    let test = atom(whole, &key, relation, names);
    if negated != is_false { Test::Not(Box::new(test)) } else { test }
}

fn atom(expr: &Expr, key: &str, relation: Relation, names: &mut Names) -> Test {
    let mut subjects = Vec::new();
    collect_paths(expr, names, &mut subjects);
    let mut inputs = Vec::new();
    collect_inputs(expr, names, &mut inputs);
    Test::Atom(Atom { key: names.intern(key), subjects, inputs, relation })
}

/// `inputs.topic`, and `'topic' in inputs`.
fn collect_inputs(expr: &Expr, names: &mut Names, inputs: &mut Vec<Name>) {
    match &expr.kind {
        ExprKind::Compare(key, rest)
            if rest.iter().any(|(_, all)| may_be_input(all) && spelling(all).trim_start_matches('.') == "inputs") =>
        {
            inputs.extend(if let ExprKind::Literal(Value::String(key)) = &key.kind {
                Some(names.intern(key))
            } else {
                None
            });
        }
        ExprKind::Access(..) if is_path(expr) && !may_be_input(expr) => {}
        ExprKind::Access(..) if is_path(expr) => {
            let path = spelling(expr);
            let name = path.strip_prefix(".inputs.").and_then(|rest| rest.split(['.', '(']).next());
            inputs.extend(name.map(|name| names.intern(name)));
        }
        _ => expr.each_part(&mut |part| collect_inputs(part, names, inputs)),
    }
}

fn may_be_input(path: &Expr) -> bool {
    match &path.kind {
        ExprKind::Name(root) => root == "inputs" || root == "state",
        ExprKind::Access(base, _) => may_be_input(base),
        _ => false,
    }
}

fn collect_paths(expr: &Expr, names: &mut Names, paths: &mut Vec<Name>) {
    if is_subject(expr) {
        return paths.push(names.intern(&spelling(expr)));
    }
    expr.each_part(&mut |part| collect_paths(part, names, paths));
}

/// A path, or a remainder. `n % 2` counts as a subject of its own, since it says little about `n`.
fn is_subject(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Arithmetic(first, rest) => {
            is_path(first) && rest.iter().all(|(operator, by)| *operator == Operator::Remainder && by.is_constant())
        }
        _ => is_path(expr),
    }
}

fn is_path(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Name(_) => true,
        ExprKind::Access(base, _) => is_path(base),
        _ => false,
    }
}

/// The same for expressions that differ only in spaces, quotes, brackets, or how they take a field.
fn spelling(expr: &Expr) -> String {
    let mut spelled = String::with_capacity(64);
    spell(expr, &mut spelled);
    spelled
}

fn spell(expr: &Expr, out: &mut String) {
    let tag = |code: u8| char::from(b'a' + code);
    match &expr.kind {
        ExprKind::Literal(Value::Number(number)) => return write!(out, "{number}").unwrap_or_default(),
        ExprKind::Literal(value) => return write!(out, "{value}").unwrap_or_default(),
        ExprKind::Name(name) => return out.push_str(name),
        ExprKind::Access(base, accessors) => {
            let is_state = matches!(&base.kind, ExprKind::Name(name) if name == "state");
            if !is_state {
                out.push('.');
                spell(base, out);
            }
            return accessors.iter().for_each(|accessor| spell_accessor(accessor, out));
        }
        ExprKind::Call(function, _) => out.push_str(function),
        ExprKind::Signed(sign, _) => out.extend(['-', tag(*sign as u8)]),
        ExprKind::Arithmetic(_, rest) => out.extend(rest.iter().flat_map(|(operator, _)| ['+', tag(*operator as u8)])),
        ExprKind::Compare(_, rest) => out.extend(rest.iter().flat_map(|(operator, _)| ['<', tag(*operator as u8)])),
        ExprKind::List(_) | ExprKind::Reference(_) => out.push('['),
        ExprKind::Mapping(_) => out.push('{'),
        ExprKind::Not(_) => out.push('!'),
        ExprKind::And(_) => out.push('&'),
        ExprKind::Or(_) => out.push('|'),
        ExprKind::Choice(_) => out.push('?'),
    }
    out.push('(');
    expr.each_part(&mut |part| spell_part(part, out));
    out.push(')');
}

fn spell_accessor(accessor: &Accessor, out: &mut String) {
    match accessor.name() {
        Some((name, _)) => out.extend([".", name]),
        _ => {
            out.push('(');
            accessor.parts().into_iter().for_each(|part| spell_part(part, out));
            out.push(')');
        }
    }
}

fn spell_part(part: &Expr, out: &mut String) {
    spell(part, out);
    out.push(',');
}
