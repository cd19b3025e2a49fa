//! The node descriptions of a user's own n8n. They are many megabytes long, so they stay in the document that they came
//! in, and a description is only looked at when a workflow uses its type.

use std::sync::Arc;

use serde_json::Value;

use super::{Catalogue, OptionsError};
use crate::base::text::NameList;
use crate::document::{Document, Node, NodeId};

pub(super) const KEY: &str = "nodeTypes";

#[derive(Clone, Debug, Default)]
pub struct NodeTypes {
    by_name: Catalogue<(Arc<Document>, Vec<NodeId>)>,
}

/// n8n exports them as a bare list, and so do others their tools.
pub(super) fn is_description(has: impl Fn(&str) -> bool) -> bool {
    has("properties") && has("version")
}

impl NodeTypes {
    /// Takes them out of the environment at a JSON Pointer of the document, and gives the rest of that as a value.
    pub(super) fn detach(document: Document, pointer: &str) -> Result<(Value, Option<Self>), OptionsError> {
        let Some(environment) = document.root().follow(pointer) else { return Ok((Value::Null, None)) };
        let is_bare = environment.item(0).is_some_and(|first| is_description(|key| first.get(key).is_some()));
        let Some(list) = environment.get(KEY).or(is_bare.then_some(environment)).filter(|list| !list.is_null()) else {
            return Ok((environment.to_value(), None));
        };
        let rest = environment.pairs().filter(|(_, part)| part.id != list.id);
        let (rest, list) = (rest.map(|(key, part)| (key.spelling(), part.to_value())).collect(), list.id);
        Ok((rest, Some(Self::in_list(Arc::new(document), list)?)))
    }

    pub(super) fn of_value(list: &Value) -> Result<Self, OptionsError> {
        let document = Document::parse(list.to_string())
            .map_err(|(_, error)| OptionsError(format!("environment.{KEY} cannot be read: {}", error.problem)))?;
        let list = document.root().id;
        Self::in_list(Arc::new(document), list)
    }

    fn in_list(document: Arc<Document>, list: NodeId) -> Result<Self, OptionsError> {
        let (list, mut named) = (document.node(list), Vec::new());
        if !list.is_list() {
            return Err(OptionsError(format!("environment.{KEY} must be a list")));
        }
        for (place, entry) in list.items().enumerate() {
            let name = entry.get("name").and_then(Node::as_str);
            named.push((
                name.ok_or_else(|| OptionsError(format!("environment.{KEY}[{place}].name is missing")))?,
                entry.id,
            ));
        }
        named.sort_by_key(|&(name, _)| name);
        let entries =
            |alike: &[(_, NodeId)]| (alike[0].0, (document.clone(), alike.iter().map(|&(_, id)| id).collect()));
        Ok(Self { by_name: named.chunk_by(|one, other| one.0 == other.0).map(entries).collect() })
    }

    /// The later ones replace those of the same type.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn add(&mut self, later: &Self) {
        later.by_name.pairs().for_each(|(name, entries)| self.by_name.insert(name, entries.clone()));
    }

    pub fn names(&self) -> &NameList {
        &self.by_name.names
    }

    /// One type may have several, for its versions.
    pub fn descriptions(&self, name: &str) -> Vec<Node<'_>> {
        self.by_name.get(name).map_or(Vec::new(), |(document, ids)| ids.iter().map(|&id| document.node(id)).collect())
    }
}
