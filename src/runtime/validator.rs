//! JSON Schema 2020-12, through the `jsonschema` crate. Nothing is ever fetched.

use std::cell::Cell;
use std::sync::Arc;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{PatternOptions, ValidationError};
use serde::Serialize;
use serde_json::Value;

use super::costly_patterns::{self, is_costly};
use super::metered::{Metered, Part, is_genuine};
use super::schema_graph::SchemaGraph;
use super::schemas::{Schemas, unusable};
use super::size::{has_longer_key, nests_deeper};
use super::{Object, RunError};
use crate::base::limits;
use crate::base::pointer;
use crate::base::text::secrets::Masker;

/// Errors listed for one value.
const ERRORS: usize = 100;

/// Visits to subschemas on one value, beyond one for each, up to which their errors are listed.
const REPEATED_VISITS: usize = 1_000;

/// A schema, compiled once.
pub struct Validator {
    compiled: jsonschema::Validator<Metered>,
    /// The levels of a value that the stack has room for.
    deepest: usize,
    /// The crate remembers a subschema's verdict, but gathers its errors again on each way to it.
    lists_errors: bool,
    /// The crate matches `patternProperties` itself, so only the keys' length can bound that.
    has_costly_key_pattern: bool,
}

/// Whether a value satisfies a schema.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InstanceReport {
    /// There is no error.
    pub ok: bool,
    /// The first ones, up to a hundred.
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
        Self::among(schema, &Schemas(Arc::new(schemas.clone())))
    }

    pub(super) fn among(schema: &Value, schemas: &Schemas) -> Result<Self, RunError> {
        let (registry, base, draft) = schemas.registry(schema).map_err(unusable)?;
        let graph = SchemaGraph::new(&registry, base, draft).map_err(unusable)?;
        let chains = graph.chains().map_err(unusable)?;
        let mut options = jsonschema::options_for::<Metered>()
            .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(limits::SCHEMA_BACKTRACKS))
            .should_validate_formats(false)
            .with_retriever(schemas.clone());
        if graph.each("pattern").filter_map(Value::as_str).any(is_costly) {
            options = options.with_keyword("pattern", costly_patterns::keyword);
        }
        let mut key_patterns = graph.each("patternProperties").filter_map(Value::as_object).flat_map(Object::keys);
        Ok(Self {
            has_costly_key_pattern: key_patterns.any(|pattern| is_costly(pattern)),
            compiled: options.build(schema).map_err(unusable)?,
            deepest: limits::SCHEMA_DEPTH / chains.longest,
            lists_errors: chains.visits <= graph.subschemas() + REPEATED_VISITS,
        })
    }

    /// Checks one value.
    pub fn validate(&self, value: &Value) -> InstanceReport {
        if nests_deeper(value, self.deepest) {
            return of_whole(format!(
                "value nests more than {} levels deep, too deep to check against this schema",
                self.deepest
            ));
        }
        if self.has_costly_key_pattern && has_longer_key(value, limits::NAME_BYTES) {
            return of_whole(format!(
                "value has a key of more than {} bytes, too long for the look-around in this schema's patternProperties",
                limits::NAME_BYTES
            ));
        }
        costly_patterns::unless_undecided(|| self.judge(value)).unwrap_or_else(of_whole)
    }

    fn judge(&self, value: &Value) -> InstanceReport {
        let raised = Cell::new(0);
        let whole = Part::whole(value, &raised);
        if self.compiled.is_valid(whole.clone()) {
            return InstanceReport { ok: true, errors: Vec::new() };
        }
        let all = self.lists_errors.then(|| self.compiled.iter_errors(whole)).into_iter().flatten();
        // A part that the schema reaches in several ways has the same error by each.
        let mut errors = Vec::new();
        for error in all.filter(is_genuine).map(|error| described(value, &error)) {
            if errors.len() == ERRORS {
                break;
            }
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
        if errors.is_empty() {
            of_whole("value does not fit the schema".to_owned())
        } else {
            InstanceReport { ok: false, errors }
        }
    }
}

fn of_whole(message: String) -> InstanceReport {
    InstanceReport { ok: false, errors: vec![InstanceError { path: "$".to_owned(), message }] }
}

/// The value's keys are quoted, and a credential may be one.
fn described(value: &Value, error: &ValidationError) -> InstanceError {
    let message = match error.kind() {
        ValidationErrorKind::AdditionalItems { limit } => {
            format!("value has more items than the {limit} that are allowed")
        }
        _ => error.masked().to_string(),
    };
    let mask = |text: &str| Masker::default().text(text).into_owned();
    InstanceError { path: mask(&place(value, error.instance_path().as_str())), message: mask(&message) }
}

/// A pointer does not say whether `0` is an index or a key, so the value is walked beside it.
fn place(mut value: &Value, pointer: &str) -> String {
    let mut path = "$".to_owned();
    for token in pointer.split('/').skip(1) {
        let key = pointer::unescaped(token);
        match (value, key.parse::<usize>()) {
            (Value::Array(_), Ok(index)) => (path, value) = (format!("{path}[{index}]"), &value[index]),
            _ if crate::base::text::is_identifier(&key) => (path, value) = (format!("{path}.{key}"), &value[&key]),
            _ => (path, value) = (format!("{path}[{}]", Value::from(key.as_str())), &value[&key]),
        }
    }
    path
}
