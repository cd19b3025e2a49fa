//! A caller's values into types that derive `Deserialize`, with the conventions that all options share:
//!
//! - An error names the key, and never quotes the value, which may be a secret.
//! - `null` counts as absent, but for a `value`. Keys such as `$schema` and `_comment` are let through.
//! - A misspelled key would silently switch checks off. A type with `deny_unknown_fields` refuses every other key. One
//!   without may hold other programs' keys, and refuses only a slip for a key that it lacks.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::value::{MapDeserializer, SeqAccessDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::OptionsError;
use crate::base::text::{excerpt, listed, nearest, slip_for};

/// Another program's key may well be two edits from a shorter one.
const SHORTEST_SLIPPED: usize = 6;

/// An enum of this name is an object whose `op` says which variant it is. Any other is a word.
const OPERATION: &str = "Operation";

/// `name` is what errors call the value.
pub(crate) fn read<'v, T: Deserialize<'v>>(name: &str, value: &'v Value) -> Result<T, OptionsError> {
    serde_path_to_error::deserialize(Given(value)).map_err(|error| explained(name, error))
}

/// For an object whose keys are read one by one, or by several types.
pub(crate) fn only_keys(name: &str, value: &Value, known: &[&str]) -> Result<(), OptionsError> {
    let stray = match value {
        Value::Null => None,
        Value::Object(fields) => fields.keys().find(|key| !known.contains(&key.as_str()) && !is_comment(key)),
        _ => return Err(OptionsError(format!("{name} must be an object"))),
    };
    stray.map_or(Ok(()), |key| Err(OptionsError(format!("{name}.{} {}", excerpt(key), unknown_key(key, known)))))
}

fn explained(name: &str, error: serde_path_to_error::Error<Complaint>) -> OptionsError {
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => format!("[{index}]"),
        Segment::Map { key } => format!(".{}", excerpt(key)),
        Segment::Enum { .. } | Segment::Unknown => String::new(),
    };
    OptionsError(format!("{name}{}{}", error.path().iter().map(step).collect::<String>(), error.inner().0))
}

fn is_comment(key: &str) -> bool {
    key.starts_with(['$', '_'])
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    nearest(key, known.iter().copied())
        .map_or_else(|| format!("is not a known key; the keys are {}", known.join(", ")), misspelled_key)
}

fn misspelled_key(meant: &str) -> String {
    format!("is not a known key; did you mean \"{meant}\"?")
}

/// What follows the path in an error.
#[derive(Debug)]
struct Complaint(String);

impl Complaint {
    fn must_be(wanted: &str) -> Self {
        Self(format!(" must be {wanted}"))
    }

    fn of_key(key: &str, text: &str) -> Self {
        Self(format!(".{} {text}", excerpt(key)))
    }
}

impl Display for Complaint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Complaint {}

impl de::Error for Complaint {
    fn custom<T: Display>(text: T) -> Self {
        Self(format!(" {text}"))
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::must_be(&expected.to_string())
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, expected)
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::must_be(&listed(known.iter().copied(), "or"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown_key(key, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::of_key(key, "is missing")
    }
}

#[derive(Clone, Copy)]
struct Given<'v>(&'v Value);

impl<'v> Given<'v> {
    fn object(self) -> Result<&'v Map<String, Value>, Complaint> {
        self.0.as_object().ok_or_else(|| Complaint::must_be("an object"))
    }
}

/// The fields of an object, but for comments and the nulls under known keys.
fn fields<'v>(
    object: &'v Map<String, Value>,
    known: &'static [&'static str],
    is_struct: bool,
) -> impl de::MapAccess<'v, Error = Complaint> {
    let counts = move |key: &str, value: &Value| {
        !is_struct || !(is_comment(key) || value.is_null() && known.contains(&key) && key != "value")
    };
    MapDeserializer::new(
        object.iter().filter(move |(key, value)| counts(key, value)).map(|(key, value)| (key.as_str(), Given(value))),
    )
}

fn refuse_slips(object: &Map<String, Value>, known: &[&str]) -> Result<(), Complaint> {
    let lacking = || known.iter().copied().filter(|key| key.len() >= SHORTEST_SLIPPED && !object.contains_key(*key));
    let mut others = object.keys().filter(|key| !known.contains(&key.as_str()) && !is_comment(key));
    let slip = others.find_map(|key| Some(Complaint::of_key(key, &misspelled_key(slip_for(key, lacking())?))));
    slip.map_or(Ok(()), Err)
}

impl<'v> Deserializer<'v> for Given<'v> {
    type Error = Complaint;

    fn deserialize_any<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| Complaint::must_be("true or false"))?)
    }

    fn deserialize_u32<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        let count = self.0.as_u64().and_then(|count| count.try_into().ok());
        visitor.visit_u32(count.ok_or_else(|| Complaint::must_be("a whole number, 0 or more"))?)
    }

    fn deserialize_u64<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        self.deserialize_u32(visitor)
    }

    fn deserialize_string<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        visitor.visit_borrowed_str(self.0.as_str().ok_or_else(|| Complaint::must_be("a string"))?)
    }

    fn deserialize_seq<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        let items = self.0.as_array().ok_or_else(|| Complaint::must_be("a list"))?;
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(Given)))
    }

    fn deserialize_map<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        visitor.visit_map(fields(self.object()?, &[], false))
    }

    fn deserialize_option<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_struct<V: Visitor<'v>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        let object = self.object()?;
        refuse_slips(object, known)?;
        visitor.visit_map(fields(object, known, true))
    }

    fn deserialize_enum<V: Visitor<'v>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        match name {
            OPERATION => visitor.visit_enum(self),
            _ => visitor.visit_enum(self.0.as_str().unwrap_or_default().into_deserializer()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'v>>(self, visitor: V) -> Result<V::Value, Complaint> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'v>>
        i8 i16 i32 i64 u8 u16 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct identifier
    }
}

impl<'v> de::EnumAccess<'v> for Given<'v> {
    type Error = Complaint;
    type Variant = Self;

    fn variant_seed<S: de::DeserializeSeed<'v>>(self, seed: S) -> Result<(S::Value, Self), Complaint> {
        let op = self.object()?.get("op").and_then(Value::as_str).unwrap_or_default();
        let variant = seed.deserialize(op.into_deserializer());
        Ok((variant.map_err(|Complaint(text)| Complaint(format!(".op{text}")))?, self))
    }
}

impl<'v> de::VariantAccess<'v> for Given<'v> {
    type Error = Complaint;

    fn unit_variant(self) -> Result<(), Complaint> {
        Ok(())
    }

    fn newtype_variant_seed<S: de::DeserializeSeed<'v>>(self, seed: S) -> Result<S::Value, Complaint> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'v>>(self, _: usize, visitor: V) -> Result<V::Value, Complaint> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'v>>(self, known: &'static [&'static str], visitor: V) -> Result<V::Value, Complaint> {
        self.deserialize_struct(OPERATION, known, visitor)
    }
}

impl<'v> IntoDeserializer<'v, Complaint> for Given<'v> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A list of words, or one word for a list of one.
#[derive(Clone, Debug, Default)]
pub(crate) struct OneOrMore<T>(pub Vec<T>);

impl<'v, T: Deserialize<'v>> Deserialize<'v> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        struct Words<T>(PhantomData<T>);

        impl<'v, T: Deserialize<'v>> Visitor<'v> for Words<T> {
            type Value = Vec<T>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a string or a list of strings")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(word.into_deserializer())?])
            }

            fn visit_seq<A: de::SeqAccess<'v>>(self, words: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(words))
            }
        }

        deserializer.deserialize_any(Words(PhantomData)).map(Self)
    }
}
