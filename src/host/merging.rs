//! Several environments as one.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::catalogue::split_import;
use super::node_types::NodeTypes;
use super::parsing::parse_settings_document;
use super::{Catalogue, Environment, OptionsError, normal_form};

impl Environment {
    /// Reads several texts, each in any shape that [`parse`](Self::parse) takes, as one environment. Lists are
    /// joined, a later entry replaces one of the same name, and a part is known if any text knows it.
    ///
    /// ```
    /// let tools = r#"[{"type": "function", "function": {"name": "search"}}]"#;
    /// assert!(flowvet::Environment::merge(&[tools, "providers: [openai]"]).is_ok());
    /// ```
    pub fn merge(texts: &[&str]) -> Result<Self, OptionsError> {
        let (mut merged, mut node_types) = (Map::new(), None::<NodeTypes>);
        for text in texts {
            let (rest, described) = NodeTypes::detach(parse_settings_document("the environment", text)?, "")?;
            described.inspect(|described| node_types.get_or_insert_default().add(described));
            let normal = normal_form(&rest)?;
            // Read alone first, so that a later text cannot hide a mistake, and an error's index is the text's own.
            Self::from_normal_form(&normal)?;
            let Value::Object(parts) = normal else { continue };
            for (key, later) in parts.into_iter().filter(|(_, part)| !part.is_null()) {
                join(merged.entry(&key).or_insert(Value::Null), later, &key);
            }
        }
        Ok(Self { node_types: node_types.map(Arc::new), ..Self::from_normal_form(&Value::Object(merged))? })
    }

    /// Adds the `callables` and `schemas` that `python::learn` found. This environment's own entries win.
    pub fn with_learned(&self, learned: &Value) -> Result<Self, OptionsError> {
        let (learned, mut joined) = (Self::from_value(learned)?, self.clone());
        add_unknown(&mut joined.callables, learned.callables);
        add_unknown(&mut joined.schemas, learned.schemas);
        Ok(joined)
    }
}

fn add_unknown<T: Clone>(own: &mut Option<Arc<Catalogue<T>>>, learned: Option<Arc<Catalogue<T>>>) {
    let Some(learned) = learned else { return };
    let own = Arc::make_mut(own.get_or_insert_default());
    for (path, item) in learned.pairs() {
        if own.imported(path).is_none() {
            own.insert(path, item.clone());
        }
    }
}

fn join(earlier: &mut Value, later: Value, key: &str) {
    match (earlier, later) {
        (Value::Array(earlier), Value::Array(later)) => join_lists(earlier, later),
        (Value::Object(earlier), Value::Object(later)) if key == "values" => earlier.extend(later),
        (Value::Object(earlier), Value::Object(later)) if key == "canvas" => {
            for (part, later) in later {
                match (earlier.entry(part).or_insert(Value::Null), later) {
                    (Value::Object(earlier), Value::Object(later)) => earlier.extend(later),
                    (earlier, later) => *earlier = later,
                }
            }
        }
        (Value::Object(earlier), Value::Object(later)) if key != "config" => {
            // The other spelling of an import stays as a key, since blocks look a schema up by its exact id.
            let entries: FxHashMap<_, _> = later.iter().map(|(path, entry)| (split_import(path), entry)).collect();
            for (path, entry) in earlier.iter_mut() {
                if let Some(&replacement) = entries.get(&split_import(path)) {
                    entry.clone_from(replacement);
                }
            }
            earlier.extend(later);
        }
        (earlier, later) => *earlier = later,
    }
}

fn join_lists(earlier: &mut Vec<Value>, later: Vec<Value>) {
    let name = |entry: &Value| entry.get("name").unwrap_or(entry).to_string();
    let mut places: FxHashMap<_, _> = earlier.iter().enumerate().map(|(at, entry)| (name(entry), at)).collect();
    for entry in later {
        let at = *places.entry(name(&entry)).or_insert(earlier.len());
        match earlier.get_mut(at) {
            Some(replaced) => *replaced = entry,
            None => earlier.push(entry),
        }
    }
}
