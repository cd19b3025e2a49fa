//! JSON Schema 2020-12, through the `jsonschema` crate. Nothing is ever fetched.

use jsonschema::{PatternOptions, Retrieve, Uri, ValidationOptions};
use serde::Serialize;
use serde_json::Value;

use super::{Object, RunError, schema_bounds};
use crate::limits;

/// Errors listed for one value.
const ERRORS: usize = 100;

/// A schema, compiled once.
pub struct Validator(jsonschema::Validator);

/// Whether a value satisfies a schema.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InstanceReport {
    /// There is no error.
    pub ok: bool,
    /// The first hundred.
    pub errors: Vec<InstanceError>,
}

/// One way in which a value breaks a schema.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InstanceError {
    /// Such as `$.rows[2].id`.
    pub path: String,
    /// It never quotes the value.
    pub message: String,
}

impl Validator {
    /// `schemas` holds the other documents that a `$ref` may name, by URI or id.
    pub fn new(schema: &Value, schemas: &Object) -> Result<Self, RunError> {
        schema_bounds::check_chains(schema, schemas).map_err(|why| unusable(&why))?;
        options(schemas).build(schema).map(Self).map_err(|error| unusable(&error))
    }

    /// Checks one value.
    pub fn validate(&self, value: &Value) -> InstanceReport {
        let describe = |error: jsonschema::ValidationError| InstanceError {
            path: place(value, error.instance_path().as_str()),
            message: error.masked().to_string(),
        };
        let errors: Vec<_> = self.0.iter_errors(value).take(ERRORS).map(describe).collect();
        InstanceReport { ok: errors.is_empty(), errors }
    }
}

/// The schema with its `$ref`s replaced by what they point to. One that leads in a circle stays as it is.
pub fn dereference(schema: &Value, schemas: &Object) -> Result<Value, RunError> {
    schema_bounds::check_expansion(schema, schemas).map_err(|why| unusable(&why))?;
    options(schemas).dereference(schema).map_err(|error| unusable(&error))
}

fn options(schemas: &Object) -> ValidationOptions<'static> {
    let patterns = PatternOptions::fancy_regex().backtrack_limit(limits::SCHEMA_BACKTRACKS);
    jsonschema::options()
        .with_pattern_options(patterns)
        .should_validate_formats(false)
        .with_retriever(Known(schemas.clone()))
}

fn unusable(error: &dyn std::fmt::Display) -> RunError {
    RunError::Call(format!("The schema cannot be used: {}", crate::text::shortened(&error.to_string(), 500)))
}

struct Known(Object);

impl Retrieve for Known {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        // An id that is no URI reaches us under the library's default base.
        let id = uri.as_str().trim_start_matches("json-schema:///");
        self.0
            .get(id)
            .filter(|schema| !schema.is_null())
            .cloned()
            .ok_or_else(|| "it is not among the given schemas".into())
    }
}

/// A pointer does not say whether `0` is an index or a key, so the value is walked beside it.
fn place(mut value: &Value, pointer: &str) -> String {
    let mut path = "$".to_owned();
    for token in pointer.split('/').skip(1) {
        let key = token.replace("~1", "/").replace("~0", "~");
        match (value, key.parse::<usize>()) {
            (Value::Array(_), Ok(index)) => (path, value) = (format!("{path}[{index}]"), &value[index]),
            _ if crate::text::is_identifier(&key) => (path, value) = (format!("{path}.{key}"), &value[&key]),
            _ => (path, value) = (format!("{path}[{}]", Value::from(key.as_str())), &value[&key]),
        }
    }
    path
}
