//! What an unquoted scalar means.

use serde_json::Value;

use crate::base::value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YamlVersion {
    /// As PyYAML reads it: `yes` is a boolean, `1e3` is text.
    V1_1,
    V1_2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    Text(&'a str),
    /// YAML 1.1 only.
    Date(&'a str),
}

pub(super) fn resolve(plain: &str, version: YamlVersion) -> Scalar<'_> {
    let old = version == YamlVersion::V1_1;
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
        "true" | "True" | "TRUE" => Scalar::Boolean(true),
        "false" | "False" | "FALSE" => Scalar::Boolean(false),
        "yes" | "Yes" | "YES" | "on" | "On" | "ON" if old => Scalar::Boolean(true),
        "no" | "No" | "NO" | "off" | "Off" | "OFF" if old => Scalar::Boolean(false),
        _ if !plain.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => Scalar::Text(plain),
        _ if old && is_date(plain) => Scalar::Date(plain),
        _ => number(plain, version).map_or(Scalar::Text(plain), Scalar::Number),
    }
}

fn number(plain: &str, version: YamlVersion) -> Option<f64> {
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(plain);
    let signed = unsigned.len() < plain.len();
    let magnitude = match unsigned {
        ".inf" | ".Inf" | ".INF" => f64::INFINITY,
        ".nan" | ".NaN" | ".NAN" if !signed => f64::NAN,
        _ if version == YamlVersion::V1_1 => old_number(unsigned, signed)?,
        _ if !signed && plain.starts_with("0x") => in_base(&plain[2..], 16)?,
        _ if !signed && plain.starts_with("0o") => in_base(&plain[2..], 8)?,
        _ => decimal(unsigned)?,
    };
    Some(if plain.starts_with('-') { -magnitude } else { magnitude })
}

fn old_number(unsigned: &str, signed: bool) -> Option<f64> {
    if unsigned.starts_with('_') || (signed && unsigned.starts_with('.')) {
        return None;
    }
    let digits = unsigned.replace('_', "");
    if let Some((first, rest)) = digits.split_once(':') {
        let sixtieth = |part: &str| decimal(part).filter(|&value| value < 60.0 && !part.contains(['e', 'E']));
        let first = in_base(first, 10).filter(|_| !first.starts_with('0') || rest.contains('.'))?;
        return rest.split(':').try_fold(first, |total, part| Some(total * 60.0 + sixtieth(part)?));
    }
    if digits.contains('.') {
        let exponent_has_sign = digits.split_once(['e', 'E']).is_none_or(|(_, power)| power.starts_with(['+', '-']));
        return decimal(&digits).filter(|_| exponent_has_sign);
    }
    match digits.as_bytes() {
        [b'0', b'x', ..] => in_base(&digits[2..], 16),
        [b'0', b'b', ..] => in_base(&digits[2..], 2),
        [b'0', ..] => in_base(&digits, 8),
        _ => in_base(&digits, 10),
    }
}

/// The sign, the digits and the base of what [`resolve`] takes for a number, if that is spelled as an integer.
fn integer_parts(plain: &str, version: YamlVersion) -> Option<(bool, String, u32)> {
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(plain).replace('_', "");
    let (digits, base) = match unsigned.as_bytes() {
        [b'0', b'x', ..] => (&unsigned[2..], 16),
        [b'0', b'o', ..] => (&unsigned[2..], 8),
        [b'0', b'b', ..] => (&unsigned[2..], 2),
        [b'0', ..] if version == YamlVersion::V1_1 => (&unsigned[..], 8),
        _ => (&unsigned[..], 10),
    };
    digits.chars().all(|digit| digit.is_digit(base)).then(|| (plain.starts_with('-'), digits.to_owned(), base))
}

/// A number's value. A double cannot tell the integers past 2^53 apart, so those are read anew from their digits.
/// `Err` holds the nearest double to an integer that takes more than 64 bits, if that has other digits.
pub(super) fn exact_number(plain: &str, version: YamlVersion, nearest: f64) -> Result<Value, Value> {
    let is_large = nearest.abs() > value::MAX_SAFE_INTEGER;
    let Some((is_negative, digits, base)) = is_large.then(|| integer_parts(plain, version)).flatten() else {
        return Ok(value::number(nearest));
    };
    let exact = u64::from_str_radix(&digits, base).ok().and_then(|magnitude| match is_negative {
        true => 0_i64.checked_sub_unsigned(magnitude).map(Value::from),
        false => Some(magnitude.into()),
    });
    let rounded = Value::from(nearest);
    match exact {
        Some(exact) => Ok(exact),
        None if value::text_of(&rounded) == plain => Ok(rounded),
        None => Err(rounded),
    }
}

fn decimal(unsigned: &str) -> Option<f64> {
    unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(|| value::decimal(unsigned))?
}

fn in_base(digits: &str, base: u32) -> Option<f64> {
    let add = |total: f64, digit: char| Some(total * f64::from(base) + f64::from(digit.to_digit(base)?));
    let sum = digits.chars().try_fold(0.0, add).filter(|_| !digits.is_empty())?;
    // Digit by digit, a long number is rounded many times.
    if base == 10 { value::decimal(digits) } else { Some(sum) }
}

fn is_date(plain: &str) -> bool {
    let fits = |text: &str, pattern: &str| {
        text.len() >= pattern.len()
            && text.bytes().zip(pattern.bytes()).all(|(b, p)| if p == b'0' { b.is_ascii_digit() } else { b == p })
    };
    let is_time = |time: &str| fits(time, "00:00:00") && time.bytes().all(|b| b"0123456789:.+-Z ".contains(&b));
    fits(plain, "0000-00-00") && (plain.len() == 10 || plain[10..].strip_prefix(['T', 't', ' ']).is_some_and(is_time))
}

#[cfg(test)]
mod tests {
    use super::Scalar::*;
    use super::*;

    #[test]
    fn the_versions_disagree_where_their_specifications_do() {
        for (plain, old, new) in [
            ("yes", Boolean(true), Text("yes")),
            ("y", Text("y"), Text("y")),
            ("1e3", Text("1e3"), Number(1000.0)),
            ("1.5e+3", Number(1500.0), Number(1500.0)),
            ("010", Number(8.0), Number(10.0)),
            ("1_000", Number(1000.0), Text("1_000")),
            ("1:30", Number(90.0), Text("1:30")),
            ("2024-01-31", Date("2024-01-31"), Text("2024-01-31")),
            ("1.0.0", Text("1.0.0"), Text("1.0.0")),
            ("-inf", Text("-inf"), Text("-inf")),
        ] {
            assert_eq!((resolve(plain, YamlVersion::V1_1), resolve(plain, YamlVersion::V1_2)), (old, new), "{plain}");
        }
    }
}
