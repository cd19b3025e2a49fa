//! Refuses a schema whose `$ref`s would take the `jsonschema` crate past the stack or the memory. It has no such bound.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Object;
use crate::limits;

/// The keywords whose subschemas apply to the same value, so that the value's own depth does not bound them.
const IN_PLACE: [&str; 7] = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];

/// For checking values against it.
pub(super) fn check_chains(schema: &Value, others: &Object) -> Result<(), String> {
    let mut walk = Walk::new(schema, others, limits::SCHEMA_CHAIN, |key| IN_PLACE.contains(&key));
    std::mem::take(&mut walk.objects).into_iter().try_for_each(|(object, base)| walk.visit(object, base))
}

/// For writing its references out.
pub(super) fn check_expansion(schema: &Value, others: &Object) -> Result<(), String> {
    Walk::new(schema, others, 2 * limits::NESTING, |_| true).visit(schema, schema)
}

struct Walk<'s> {
    /// Each with the schema that its references start from.
    objects: Vec<(&'s Value, &'s Value)>,
    /// By the last part of their id, or by `#` and their anchor.
    named: FxHashMap<String, &'s Value>,
    enters: fn(&str) -> bool,
    deepest: usize,
    open: Vec<&'s Value>,
    visits: usize,
}

impl<'s> Walk<'s> {
    fn new(schema: &'s Value, others: &'s Object, deepest: usize, enters: fn(&str) -> bool) -> Self {
        let mut walk =
            Self { objects: Vec::new(), named: FxHashMap::default(), enters, deepest, open: Vec::new(), visits: 0 };
        let mut unnamed: FxHashMap<_, _> = others.iter().map(|(id, other)| (last_part(id), other)).collect();
        let mut waiting = vec![(schema, schema)];
        while let Some((value, base)) = waiting.pop() {
            let base = if value["$id"].is_string() { value } else { base };
            walk.objects.extend(value.is_object().then_some((value, base)));
            walk.named.extend(value["$id"].as_str().map(|id| (last_part(id).to_owned(), value)));
            let anchors = ["$anchor", "$dynamicAnchor"].into_iter().filter_map(|key| value[key].as_str());
            walk.named.extend(anchors.map(|anchor| (format!("#{anchor}"), value)));
            // Only the documents that it refers to count.
            for (name, other) in references(value).filter_map(|reference| unnamed.remove_entry(last_part(reference))) {
                walk.named.insert(name.to_owned(), other);
                waiting.push((other, other));
            }
            waiting.extend(parts(value, |_| true).map(|part| (part, base)));
        }
        walk
    }

    fn visit(&mut self, value: &'s Value, base: &'s Value) -> Result<(), String> {
        self.visits += 1;
        if self.visits > limits::SCHEMA_VALUES {
            return Err(format!("its references lead to more than {} values", limits::SCHEMA_VALUES));
        }
        if self.open.iter().any(|&open| std::ptr::eq(open, value)) {
            return Ok(());
        }
        if self.open.len() == self.deepest {
            return Err(format!("its references and subschemas lead more than {} levels deep", self.deepest));
        }
        self.open.push(value);
        let base = if value["$id"].is_string() { value } else { base };
        for reference in references(value) {
            if let Some((target, base)) = self.resolve(reference, base) {
                self.visit(target, base)?;
            }
        }
        parts(value, self.enters).try_for_each(|part| self.visit(part, base))?;
        self.open.pop();
        Ok(())
    }

    fn resolve(&self, reference: &str, base: &'s Value) -> Option<(&'s Value, &'s Value)> {
        let (document, fragment) = reference.split_at(reference.find('#').unwrap_or(reference.len()));
        let base = if document.is_empty() { base } else { self.named.get(last_part(document))? };
        let target = match crate::schema::local_pointer(fragment) {
            _ if fragment.is_empty() => base,
            Some(pointer) => base.pointer(&pointer)?,
            None => self.named.get(fragment)?,
        };
        Some((target, base))
    }
}

fn references(schema: &Value) -> impl Iterator<Item = &str> {
    ["$ref", "$dynamicRef"].into_iter().filter_map(|key| schema[key].as_str())
}

fn parts(value: &Value, enters: fn(&str) -> bool) -> impl Iterator<Item = &Value> {
    let fields = value.as_object().into_iter().flatten().filter(move |(key, _)| enters(key));
    fields.map(|(_, field)| field).chain(value.as_array().into_iter().flatten())
}

fn last_part(id: &str) -> &str {
    id.split('#').next().and_then(|document| document.rsplit('/').next()).unwrap_or_default()
}
