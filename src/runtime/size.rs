//! How large and how deep a run's values are. A loop that doubles or wraps its last result would exhaust any memory.

use serde_json::Value;

use crate::base::limits;

/// What has gone into one value.
#[derive(Default)]
pub(super) struct Size {
    values: usize,
    bytes: usize,
}

impl Size {
    /// Fails with the limit that has been passed.
    pub fn add(&mut self, value: &Value) -> Result<(), String> {
        self.values += 1;
        self.bytes += value.as_str().map_or(0, str::len);
        self.bytes += value.as_object().map_or(0, |fields| fields.keys().map(String::len).sum());
        if self.values > limits::VALUES {
            return Err(format!("more than {} values", limits::VALUES));
        }
        if self.bytes > limits::TEXT_BYTES {
            return Err(format!("more than {} MiB of text", limits::TEXT_BYTES >> 20));
        }
        parts(value).try_for_each(|part| self.add(part))
    }
}

pub(super) fn nests_deeper(value: &Value, levels: usize) -> bool {
    parts(value).any(|part| levels == 0 || nests_deeper(part, levels - 1))
}

fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}

/// For a value whose nesting is within a limit.
pub fn has_longer_key(value: &Value, bytes: usize) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_longer_key(item, bytes)),
        Value::Object(fields) => fields.iter().any(|(key, field)| key.len() > bytes || has_longer_key(field, bytes)),
        _ => false,
    }
}
