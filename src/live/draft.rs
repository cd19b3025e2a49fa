//! The new value of one node, while it is being worked out.

use serde_json::{Map, Value};

use crate::document::{Node, NodeId, Site};
use crate::edit::EditError;
use crate::text::quoted;

pub(super) struct Draft {
    pub node: NodeId,
    pub value: Value,
    /// The length of the node's own pointer, which those inside it start with.
    prefix: usize,
}

impl Draft {
    pub fn of(node: Node) -> Self {
        Self { node: node.id, value: node.to_value(), prefix: node.pointer().len() }
    }

    pub fn replacing(root: Node, value: Value) -> Self {
        Self { node: root.id, value, prefix: 0 }
    }

    /// The value of a node inside this one. Changes to lists and keys move things, so those come last.
    pub fn at(&mut self, node: Node) -> Result<&mut Value, EditError> {
        let found = node.pointer().get(self.prefix..).and_then(|pointer| self.value.pointer_mut(pointer));
        found.ok_or_else(|| EditError::new("That part of the workflow has no name by which to edit it."))
    }

    /// Replaces words of a text, a whole text, or a key.
    pub fn respell(&mut self, node: Node, site: Site, new: &str) -> Result<(), EditError> {
        let Some(map) = node.parent().filter(|_| node.is_key()) else {
            let value = self.at(node)?;
            let mut text = value.as_str().unwrap_or(node.spelling()).to_owned();
            text.replace_range(site.words.map_or(0..text.len(), |words| words.range()), new);
            *value = text.into();
            return Ok(());
        };
        let mut key = node.spelling().to_owned();
        key.replace_range(site.words.map_or(0..key.len(), |words| words.range()), new);
        let fields = object(self.at(map)?)?;
        if fields.contains_key(&key) {
            return Err(EditError::new(format!("{} is there already.", quoted(&key))));
        }
        let value = fields.shift_remove(node.spelling()).unwrap_or_default();
        fields.shift_insert(node.index().min(fields.len()), key, value);
        Ok(())
    }

    /// Takes a node out of its list or mapping. Of several in one list, the last goes first.
    pub fn remove(&mut self, node: Node) -> Result<Value, EditError> {
        let removed = match node.parent().map(|parent| self.at(parent)).transpose()? {
            Some(Value::Array(items)) if node.index() < items.len() => Some(items.remove(node.index())),
            Some(Value::Object(fields)) => fields.shift_remove(node.key().spelling()),
            _ => None,
        };
        Ok(removed.unwrap_or_default())
    }
}

pub(super) fn object(value: &mut Value) -> Result<&mut Map<String, Value>, EditError> {
    if value.is_null() {
        *value = Map::new().into();
    }
    value.as_object_mut().ok_or_else(|| EditError::new("That part of the workflow has no fields."))
}

/// The list under a key, which is made after the step's id and kind if it is absent. A lone value becomes a list of one.
pub(super) fn list<'v>(step: &'v mut Value, key: &str) -> Result<&'v mut Vec<Value>, EditError> {
    let fields = object(step)?;
    if !fields.contains_key(key) {
        let heading =
            fields.keys().take_while(|known| matches!(known.as_str(), "id" | "kind" | "type" | "name")).count();
        let place =
            if key == crate::formats::editing::DEPENDENCIES_FIELD && heading > 0 { heading } else { fields.len() };
        fields.shift_insert(place, key.to_owned(), Value::Null);
    }
    let value = &mut fields[key];
    if !value.is_array() && !value.is_object() {
        *value = Some(value.take()).into_iter().filter(|lone| !lone.is_null()).collect();
    }
    value.as_array_mut().ok_or_else(|| EditError::new(format!("{} is not a list.", quoted(key))))
}

/// Sets or removes the value at the end of some keys, making the mappings on the way.
pub(super) fn set(holder: &mut Value, keys: &[&str], value: Option<&Value>) -> Result<(), EditError> {
    let Some((&key, rest)) = keys.split_first() else { return Ok(()) };
    let slot = match (holder, value) {
        (Value::Array(items), _) => {
            let index =
                if key == "-" { Some(items.len()) } else { key.parse().ok().filter(|&index| index <= items.len()) };
            let index = index.ok_or_else(|| EditError::new(format!("The list has no item {}.", quoted(key))))?;
            match value {
                None if index == items.len() => return Ok(()),
                None if rest.is_empty() => {
                    items.remove(index);
                    return Ok(());
                }
                _ => items.resize(items.len().max(index + 1), Value::Null),
            }
            &mut items[index]
        }
        (holder, None) if holder.get(key).is_none() => return Ok(()),
        (holder, None) if rest.is_empty() => return object(holder).map(|fields| drop(fields.shift_remove(key))),
        (holder, _) => object(holder)?.entry(key).or_insert(Value::Null),
    };
    if let (true, Some(value)) = (rest.is_empty(), value) {
        *slot = value.clone();
    }
    set(slot, rest, value)
}

/// The keys of a field's name. As in a JSON Pointer, `~1` stands for a slash within a key.
pub(super) fn keys(field: &str) -> Vec<String> {
    field.trim_start_matches('/').split('/').map(|key| key.replace("~1", "/").replace("~0", "~")).collect()
}
