//! Evaluates an expression with Python's meaning.

use serde_json::Value;

use super::operators::{self, Outcome, is_true};
use super::reference::Reference;
use super::{Accessor, Expr, ExprKind, functions};

type Resolve<'a> = &'a dyn Fn(&Reference) -> Outcome;

/// Whether an expression that names nothing is true, if that can be worked out.
pub fn constant_truth(expr: &Expr) -> Option<bool> {
    expr.is_constant().then(|| truth(expr, &|_| Err(String::new())).ok())?
}

pub fn truth(expr: &Expr, resolve: Resolve) -> Outcome<bool> {
    evaluate(expr, resolve).map(|value| is_true(&value))
}

fn evaluate(expr: &Expr, resolve: Resolve) -> Outcome {
    let value_of = |expr: &Expr| evaluate(expr, resolve);
    let values_of = |all: &[Expr]| all.iter().map(value_of).collect::<Outcome<Vec<_>>>();
    match &expr.kind {
        ExprKind::Literal(value) => Ok(value.clone()),
        ExprKind::Name(_) | ExprKind::Mapping(_) => {
            Err("only the engine that runs the graph has this value".to_owned())
        }
        ExprKind::Reference(reference) => resolve(reference),
        ExprKind::List(all) => values_of(all).map(Value::Array),
        ExprKind::Call(function, arguments) => functions::call(function, values_of(arguments)?),
        ExprKind::Not(inner) => Ok((!is_true(&value_of(inner)?)).into()),
        ExprKind::Signed(sign, inner) => operators::apply(*sign, 0.into(), value_of(inner)?),
        ExprKind::Choice(parts) => value_of(&parts[if is_true(&value_of(&parts[0])?) { 1 } else { 2 }]),
        ExprKind::Access(base, accessors) => {
            accessors.iter().try_fold(value_of(base)?, |value, accessor| match accessor {
                Accessor::Field(name, _) => operators::item(&value, &name.as_str().into()),
                Accessor::Slice(bounds) => {
                    let bound = |index: usize| bounds[index].as_ref().map_or(Ok(Value::Null), value_of);
                    operators::slice(&value, [bound(0)?, bound(1)?, bound(2)?])
                }
                Accessor::Item(index) => operators::item(&value, &value_of(index)?),
            })
        }
        ExprKind::Arithmetic(first, rest) => {
            rest.iter().try_fold(value_of(first)?, |left, (by, right)| operators::apply(*by, left, value_of(right)?))
        }
        ExprKind::Compare(first, rest) => {
            let mut left = value_of(first)?;
            for (comparison, right) in rest {
                let right = value_of(right)?;
                if !operators::compare(*comparison, &left, &right)? {
                    return Ok(false.into());
                }
                left = right;
            }
            Ok(true.into())
        }
        ExprKind::And(all) | ExprKind::Or(all) => {
            let decisive = matches!(expr.kind, ExprKind::Or(_));
            let mut last = Value::Null;
            for operand in all {
                last = value_of(operand)?;
                if is_true(&last) == decisive {
                    break;
                }
            }
            Ok(last)
        }
    }
}
