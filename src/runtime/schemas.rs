//! The documents that a schema may refer to, and writing its references out. Nothing is ever fetched.

use std::ptr;
use std::sync::Arc;

use jsonschema::{Draft, ReferencingError, Registry, Retrieve, Uri};
use serde_json::Value;

use super::schema_graph::SchemaGraph;
use super::{Object, RunError};

/// The crate's base for a schema without an id, and so the start of an id that is no URI.
const DEFAULT_BASE: &str = "json-schema:///";

/// What a circular `$ref` is called while the crate writes out the others.
const KEPT_REFERENCE: &str = "\0$ref";

/// By URI or id.
#[derive(Clone)]
pub(super) struct Schemas(pub Arc<Object>);

impl Retrieve for Schemas {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        let schema = self.0.get(uri.as_str().trim_start_matches(DEFAULT_BASE)).filter(|schema| !schema.is_null());
        schema.cloned().ok_or_else(|| "it is not among the given schemas".into())
    }
}

impl Schemas {
    /// The schema with all that it refers to, its own URI, and its draft.
    pub fn registry<'s>(&self, schema: &'s Value) -> Result<(Registry<'s>, Uri<String>, Draft), ReferencingError> {
        let draft = Draft::default().detect(schema);
        let resource = draft.create_resource_ref(schema);
        let mut base = jsonschema::uri::from_str(resource.id().unwrap_or(DEFAULT_BASE))?;
        base.set_fragment(None);
        let builder = Registry::new().retriever(self.clone()).draft(draft).retrieve_known_draft_meta_schemas(true);
        Ok((builder.skip_ignored_conditionals().add(base.as_str(), resource)?.prepare()?, base, draft))
    }
}

/// The schema with its `$ref`s replaced by what they point to. One that leads back to itself stays as it is.
pub fn dereference(schema: &Value, schemas: &Object) -> Result<Value, RunError> {
    let (registry, base, draft) = Schemas(Arc::new(schemas.clone())).registry(schema).map_err(unusable)?;
    let graph = SchemaGraph::new(&registry, base.clone(), draft).map_err(unusable)?;
    let circular = graph.circular();
    graph.check_expansion(&circular).map_err(unusable)?;

    // The crate would write out every way round each circle.
    let kept = |holder: &Value| {
        let (start, reference) = (*circular.get(&ptr::from_ref(holder))?, holder["$ref"].as_str()?);
        // Written into another document, it must still name the same place.
        let whole = registry.resolve_uri(&start.borrow(), reference).ok().filter(|_| *start != base);
        Some(whole.map_or(reference.to_owned(), |uri| uri.as_str().trim_start_matches(DEFAULT_BASE).to_owned()))
    };
    let resolver = registry.resolver(base.clone());
    let others = schemas.iter().map(|(id, given)| {
        let read = jsonschema::uri::from_str(id).ok().and_then(|uri| resolver.lookup(uri.as_str()).ok());
        (id.clone(), hiding(read.map_or(given, |read| read.contents()), &kept))
    });
    let options = jsonschema::options().with_retriever(Schemas(Arc::new(others.collect())));
    options.dereference(&hiding(schema, &kept)).map(restored).map_err(unusable)
}

fn hiding(value: &Value, kept: &dyn Fn(&Value) -> Option<String>) -> Value {
    let field = |(key, field): (&String, &Value)| match (key == "$ref").then(|| kept(value)).flatten() {
        Some(reference) => (KEPT_REFERENCE.to_owned(), reference.into()),
        None => (key.clone(), hiding(field, kept)),
    };
    match value {
        Value::Object(fields) => fields.iter().map(field).collect(),
        Value::Array(items) => items.iter().map(|item| hiding(item, kept)).collect(),
        _ => value.clone(),
    }
}

fn restored(value: Value) -> Value {
    let name = |key: String| if key == KEPT_REFERENCE { "$ref".to_owned() } else { key };
    match value {
        Value::Object(fields) => fields.into_iter().map(|(key, field)| (name(key), restored(field))).collect(),
        Value::Array(items) => items.into_iter().map(restored).collect(),
        _ => value,
    }
}

pub(super) fn unusable(error: impl std::fmt::Display) -> RunError {
    RunError::Call(format!("The schema cannot be used: {}", crate::base::text::shortened(&error.to_string(), 500)))
}
