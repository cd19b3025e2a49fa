//! The host's tools, models or other things of one sort, indexed by name.

use std::marker::PhantomData;
use std::sync::OnceLock;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use crate::base::text::NameList;
use crate::schema::{Schema, Type};

#[derive(Clone, Debug)]
pub struct Catalogue<T> {
    pub names: NameList,
    items: Vec<T>,
}

/// A schema of the host's. It is read once, however many steps use it.
#[derive(Clone, Debug)]
pub struct SharedSchema {
    pub value: Value,
    schema: OnceLock<Schema>,
    class: OnceLock<Type>,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Self { names: NameList::default(), items: Vec::new() }
    }
}

impl<T> Catalogue<T> {
    /// A later item replaces one of the same name.
    pub fn insert(&mut self, name: &str, item: T) {
        match self.items.get_mut(self.names.add(name)) {
            Some(known) => *known = item,
            None => self.items.push(item),
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.items.get(self.names.place_of(name)?)
    }

    /// By an import path, in either spelling.
    pub fn imported(&self, path: &str) -> Option<&T> {
        self.items.get(place_of_import(&self.names, path)?)
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &T)> {
        self.names.iter().zip(&self.items)
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<Name: AsRef<str>, T> FromIterator<(Name, T)> for Catalogue<T> {
    fn from_iter<I: IntoIterator<Item = (Name, T)>>(pairs: I) -> Self {
        let mut all = Self::default();
        pairs.into_iter().for_each(|(name, item)| all.insert(name.as_ref(), item));
        all
    }
}

/// From an object, in its order.
impl<'v, T: Deserialize<'v>> Deserialize<'v> for Catalogue<T> {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs<T>(PhantomData<T>);

        impl<'v, T: Deserialize<'v>> Visitor<'v> for Pairs<T> {
            type Value = Catalogue<T>;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'v>>(self, mut pairs: A) -> Result<Catalogue<T>, A::Error> {
                std::iter::from_fn(|| pairs.next_entry::<String, T>().transpose()).collect()
            }
        }

        deserializer.deserialize_map(Pairs(PhantomData))
    }
}

fn place_of_import(names: &NameList, path: &str) -> Option<usize> {
    let import @ (module, name) = split_import(path);
    let spellings = [format!("{module}:{name}"), format!("{module}.{name}"), name.to_owned()];
    spellings
        .iter()
        .filter(|spelling| split_import(spelling) == import)
        .filter_map(|spelling| names.place_of(spelling))
        .min()
}

/// `module:name` and `module.name` are the same import.
pub(crate) fn split_import(path: &str) -> (&str, &str) {
    let path = path.trim();
    path.split_once(':').or(path.rsplit_once('.')).unwrap_or(("", path))
}

impl<'v> Deserialize<'v> for SharedSchema {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            value @ (Value::Object(_) | Value::Bool(_)) => Ok(Self::new(value)),
            _ => Err(D::Error::custom("must be a JSON Schema")),
        }
    }
}

impl SharedSchema {
    pub fn new(value: Value) -> Self {
        Self { value, schema: OnceLock::new(), class: OnceLock::new() }
    }

    pub fn schema(&self) -> Schema {
        self.schema.get_or_init(|| Schema::new(&self.value)).clone()
    }

    /// What a graph's engine makes of it.
    pub fn class(&self, make: fn(&Value) -> Type) -> Type {
        self.class.get_or_init(|| make(&self.value)).clone()
    }
}
