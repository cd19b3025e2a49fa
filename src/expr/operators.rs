//! Python's operators on JSON values.

use std::cmp::Ordering;

use serde_json::Value;

use super::Comparison;
use super::syntax::Operator;
use crate::base::text::quoted;
use crate::schema::Kinds;

/// The error says what cannot be done, and never quotes a value.
pub(super) type Outcome<T = Value> = Result<T, String>;

pub(super) fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        _ => numeric(value) != Some(0.0),
    }
}

/// Booleans count as 1 and 0.
pub(super) fn numeric(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(|truth| f64::from(u8::from(truth))))
}

pub(super) fn sort_of(value: &Value) -> String {
    Kinds::of(value).describe()
}

pub(super) fn apply(operator: Operator, left: Value, right: Value) -> Outcome {
    let (a, b) = match (operator, left, right) {
        (Operator::Add, Value::String(a), Value::String(b)) => return Ok((a + &b).into()),
        (Operator::Add, Value::Array(a), Value::Array(b)) => return Ok(a.into_iter().chain(b).collect()),
        (_, a, b) => (numeric(&a).zip(numeric(&b)))
            .ok_or_else(|| format!("cannot calculate with {} and {}", sort_of(&a), sort_of(&b)))?,
    };
    let remainder = || if a % b != 0.0 && (a < 0.0) != (b < 0.0) { a % b + b } else { a % b };
    let result = match operator {
        Operator::Divide | Operator::FloorDivide | Operator::Remainder if b == 0.0 => {
            return Err("cannot divide by zero".to_owned());
        }
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::FloorDivide => ((a - remainder()) / b).round(),
        Operator::Remainder => remainder(),
        // `powf` may round differently from one platform to the next.
        Operator::Power if (0.0..=64.0).contains(&b) && b.fract() == 0.0 => {
            (0..b as u32).fold(1.0, |power, _| power * a)
        }
        Operator::Power => f64::NAN,
    };
    result
        .is_finite()
        .then(|| crate::base::value::number(result))
        .ok_or_else(|| "the result is out of range".to_owned())
}

pub(super) fn compare(comparison: Comparison, left: &Value, right: &Value) -> Outcome<bool> {
    Ok(match comparison {
        Comparison::Equal => equal(left, right),
        Comparison::NotEqual => !equal(left, right),
        Comparison::Is => left == right,
        Comparison::IsNot => left != right,
        Comparison::Less => order(left, right)?.is_lt(),
        Comparison::LessOrEqual => order(left, right)?.is_le(),
        Comparison::Greater => order(left, right)?.is_gt(),
        Comparison::GreaterOrEqual => order(left, right)?.is_ge(),
        Comparison::In => contains(right, left)?,
        Comparison::NotIn => !contains(right, left)?,
    })
}

fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| equal(a, b)))
        }
        _ => numeric(left).zip(numeric(right)).map_or_else(|| left == right, |(a, b)| a == b),
    }
}

pub(super) fn order(left: &Value, right: &Value) -> Outcome<Ordering> {
    match (left, right) {
        (Value::String(a), Value::String(b)) => Ok(a.cmp(b)),
        (Value::Array(a), Value::Array(b)) => match a.iter().zip(b).find(|(a, b)| !equal(a, b)) {
            Some((a, b)) => order(a, b),
            None => Ok(a.len().cmp(&b.len())),
        },
        _ => (numeric(left).zip(numeric(right)).and_then(|(a, b)| a.partial_cmp(&b)))
            .ok_or_else(|| format!("cannot order {} and {}", sort_of(left), sort_of(right))),
    }
}

fn contains(whole: &Value, part: &Value) -> Outcome<bool> {
    match (whole, part) {
        (Value::String(whole), Value::String(part)) => Ok(whole.contains(part)),
        (Value::Array(items), _) => Ok(items.iter().any(|item| equal(item, part))),
        (Value::Object(fields), _) if !part.is_array() && !part.is_object() => {
            Ok(part.as_str().is_some_and(|key| fields.contains_key(key)))
        }
        _ => Err(format!("cannot look for {} in {}", sort_of(part), sort_of(whole))),
    }
}

pub(super) fn item(whole: &Value, index: &Value) -> Outcome {
    let position = |length: usize| {
        let index = numeric(index).filter(|index| index.fract() == 0.0).ok_or("an index must be a whole number")?;
        let position = if index < 0.0 { index + length as f64 } else { index };
        (0.0..length as f64).contains(&position).then_some(position as usize).ok_or("the index is out of range")
    };
    match (whole, index) {
        (Value::Object(fields), Value::String(key)) => {
            fields.get(key).cloned().ok_or_else(|| format!("there is no field {}", quoted(key)))
        }
        (Value::Array(items), _) => Ok(items[position(items.len())?].clone()),
        (Value::String(text), _) => Ok(text.chars().nth(position(text.chars().count())?).map(String::from).into()),
        _ => Err(format!("cannot index {} with {}", sort_of(whole), sort_of(index))),
    }
}

pub(super) fn slice(whole: &Value, bounds: [Value; 3]) -> Outcome {
    let whole_number =
        |bound: &Value| numeric(bound).filter(|number| number.fract() == 0.0).map(|number| number as i64);
    if bounds.iter().any(|bound| !bound.is_null() && whole_number(bound).is_none()) {
        return Err("the bounds of a slice must be whole numbers".to_owned());
    }
    let [start, stop, step] = bounds.each_ref().map(whole_number);
    let step = Some(step.unwrap_or(1)).filter(|&step| step != 0).ok_or("the step of a slice cannot be zero")?;
    let positions = |length: usize| {
        let (low, high) = if step > 0 { (0, length as i64) } else { (-1, length as i64 - 1) };
        let place = |bound: i64| if bound < 0 { bound + length as i64 } else { bound }.clamp(low, high);
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        let stop = stop.map_or(last, place);
        let all = std::iter::successors(Some(start.map_or(first, place)), move |at| at.checked_add(step));
        all.take_while(move |&at| if step > 0 { at < stop } else { at > stop }).map(|at| at as usize)
    };
    match whole {
        Value::Array(items) => Ok(positions(items.len()).map(|at| items[at].clone()).collect()),
        Value::String(text) => {
            let characters: Vec<_> = text.chars().collect();
            Ok(positions(characters.len()).map(|at| characters[at]).collect::<String>().into())
        }
        _ => Err(format!("cannot slice {}", sort_of(whole))),
    }
}
