//! A JSON Schema read into a table, with `$ref`, `allOf` and `anyOf` merged on demand.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Kinds;
use super::bounds::{Bounded, Bounds};
use crate::base::text::NameList;
use crate::base::value::same;

/// Subschemas visited to merge one schema. Past this it is unknown.
const MERGE_BUDGET: usize = 512;

#[derive(Clone, Debug)]
pub struct Schema {
    table: Arc<[Keywords]>,
    index: usize,
}

/// What an object says about fields that it does not list.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Others<T> {
    #[default]
    Unsaid,
    Refused,
    Allowed,
    Typed(T),
    /// Patterns, conditions or a reference that cannot be followed.
    Unknown,
    /// Past a budget.
    Unexplored,
}

#[derive(Debug, Default)]
struct Keywords {
    kinds: Option<Kinds>,
    constants: Option<Constants>,
    minimum: Option<f64>,
    maximum: Option<f64>,
    required: Vec<String>,
    /// The kinds of the constants.
    constant_kinds: Option<Kinds>,
    property_names: NameList,
    properties: Vec<usize>,
    others: Others<usize>,
    items: Option<usize>,
    prefix_items: Vec<usize>,
    /// The target of `$ref`, and the parts of `allOf`.
    parts: Vec<usize>,
    choices: Vec<Vec<usize>>,
    bounds: Option<Box<Bounds>>,
}

/// The values of `enum` or `const`.
#[derive(Debug)]
pub struct Constants {
    pub all: Vec<Value>,
    texts: NameList,
}

/// One way to satisfy a schema. Properties are pooled; of other keywords the first wins.
#[derive(Debug, Default)]
pub struct Merged<'s> {
    kinds: Option<Kinds>,
    constant_kinds: Option<Kinds>,
    pub constants: Option<&'s Constants>,
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    parts: Vec<&'s Keywords>,
    pub properties: Vec<(&'s str, Schema)>,
    pub others: Others<Schema>,
    pub items: Option<Schema>,
    pub prefix_items: Vec<Schema>,
}

/// Which properties to merge, so that a question about one takes no longer in a large schema.
#[derive(Clone, Copy)]
pub enum Wanted<'n> {
    All,
    First(usize),
    /// Or else another, to show that there are some.
    Named(&'n str),
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.table, &other.table) && self.index == other.index
    }
}

impl Schema {
    pub fn new(root: &Value) -> Self {
        Self::read(root, Others::Unsaid)
    }

    /// One whose objects may have any further fields, unless they say otherwise.
    pub fn open(root: &Value) -> Self {
        Self::read(root, Others::Unknown)
    }

    fn read(root: &Value, unsaid: Others<usize>) -> Self {
        let mut reader = Reader { root, found: Vec::new(), indexes: FxHashMap::default() };
        reader.index_of(root);
        let mut table = Vec::new();
        while let Some(&value) = reader.found.get(table.len()) {
            let mut keywords = reader.keywords(value);
            if keywords.others == Others::Unsaid && !keywords.properties.is_empty() {
                keywords.others = unsaid.clone();
            }
            table.push(keywords);
        }
        Self { table: table.into(), index: 0 }
    }

    /// Tells it from the other parts of the same root.
    pub(super) fn place(&self) -> usize {
        self.index
    }

    /// Whether it takes nothing but some listed values, and perhaps null.
    pub fn has_choices(&self) -> bool {
        let alternatives = self.alternatives(Wanted::First(0));
        alternatives.iter().all(|merged| merged.constants.is_some() || merged.kinds() == Kinds::NULL)
    }

    /// One for each combination of `anyOf` and `oneOf` branches.
    pub fn alternatives(&self, wanted: Wanted) -> Vec<Merged<'_>> {
        let mut done = Vec::new();
        let mut open = vec![(vec![self.index], 0)];
        let mut budget = MERGE_BUDGET;
        while let Some((mut parts, next)) = open.pop() {
            let Some(&index) = parts.get(next) else {
                done.push(self.merge(&parts, wanted));
                continue;
            };
            let keywords = &self.table[index];
            let branches: usize = keywords.choices.iter().map(Vec::len).fold(1, usize::saturating_mul);
            let Some(left) = budget.checked_sub(branches.saturating_add(keywords.parts.len())) else {
                return vec![Merged { others: Others::Unexplored, ..Merged::default() }];
            };
            budget = left;
            keywords.parts.iter().for_each(|&part| add_once(&mut parts, part));
            for combination in (0..branches).rev() {
                let (mut parts, mut rest) = (parts.clone(), combination);
                for choice in &keywords.choices {
                    add_once(&mut parts, choice[rest % choice.len()]);
                    rest /= choice.len();
                }
                open.push((parts, next + 1));
            }
        }
        done
    }

    fn merge(&self, parts: &[usize], wanted: Wanted) -> Merged<'_> {
        let at = |index: usize| Schema { table: self.table.clone(), index };
        let mut merged = Merged::default();
        for part in parts.iter().map(|&index| &self.table[index]) {
            merged.parts.push(part);
            merged.kinds = merged.kinds.or(part.kinds);
            merged.constants = merged.constants.or(part.constants.as_ref());
            merged.minimum = merged.minimum.or(part.minimum);
            merged.maximum = merged.maximum.or(part.maximum);
            merged.constant_kinds = merged.constant_kinds.or(part.constant_kinds);
            let (first, count) = match wanted {
                Wanted::All => (0, usize::MAX),
                Wanted::First(count) => (0, count),
                Wanted::Named(name) => (part.property_names.place_of(name).unwrap_or(0), 1),
            };
            let places = (first..part.properties.len()).take(count);
            merged.properties.extend(places.map(|place| (part.property_names.at(place), at(part.properties[place]))));
            merged.items = merged.items.or(part.items.map(at));
            if merged.prefix_items.is_empty() {
                merged.prefix_items = part.prefix_items.iter().copied().map(at).collect();
            }
            merged.others = match (merged.others, &part.others) {
                (_, Others::Unknown) => Others::Unknown,
                (Others::Unsaid, Others::Refused) => Others::Refused,
                (Others::Unsaid, Others::Allowed) => Others::Allowed,
                (Others::Unsaid, &Others::Typed(index)) => Others::Typed(at(index)),
                (first, _) => first,
            };
        }
        merged
    }
}

fn add_once(parts: &mut Vec<usize>, part: usize) {
    if !parts.contains(&part) {
        parts.push(part);
    }
}

impl Constants {
    fn of(all: Vec<Value>) -> Self {
        let mut texts = NameList::default();
        all.iter().filter_map(Value::as_str).for_each(|text| _ = texts.add(text));
        Self { all, texts }
    }

    pub fn has(&self, value: &Value) -> bool {
        value
            .as_str()
            .map_or_else(|| self.all.iter().any(|constant| same(constant, value)), |text| self.texts.has(text))
    }
}

impl<'s> Merged<'s> {
    pub fn required(&self) -> impl Iterator<Item = &'s str> {
        self.parts.iter().flat_map(|part| &part.required).map(String::as_str)
    }

    /// What each part of `schema`, of which this is an alternative, asks of one property.
    pub fn schemas_of(&self, schema: &Schema, name: &str) -> impl Iterator<Item = Schema> {
        let places =
            self.parts.iter().filter_map(move |part| Some(part.properties[part.property_names.place_of(name)?]));
        places.map(|index| Schema { table: schema.table.clone(), index })
    }

    /// For a text, or a list of so many items.
    pub fn bound(&self, text: Option<&str>, items: Option<usize>) -> Bounded {
        let mut verdict = Bounded::default();
        self.parts.iter().flat_map(|part| &part.bounds).for_each(|bounds| bounds.judge(text, items, &mut verdict));
        verdict
    }

    pub fn kinds(&self) -> Kinds {
        self.kinds.or(self.constant_kinds).unwrap_or(Kinds::all())
    }

    /// A list of properties counts as complete unless the schema says that it is not.
    pub fn is_closed(&self) -> bool {
        self.others == Others::Refused || (self.others == Others::Unsaid && !self.properties.is_empty())
    }
}

struct Reader<'v> {
    root: &'v Value,
    found: Vec<&'v Value>,
    indexes: FxHashMap<*const Value, usize>,
}

impl<'v> Reader<'v> {
    fn index_of(&mut self, value: &'v Value) -> usize {
        *self.indexes.entry(value).or_insert_with(|| {
            self.found.push(value);
            self.found.len() - 1
        })
    }

    fn indexes_of(&mut self, list: &'v Value) -> Vec<usize> {
        list.as_array().into_iter().flatten().map(|value| self.index_of(value)).collect()
    }

    fn keywords(&mut self, schema: &'v Value) -> Keywords {
        let mut read = Keywords { kinds: (*schema == false).then_some(Kinds::empty()), ..Keywords::default() };
        // Below an `$id`, references have another base.
        let mut unknown_fields = false;
        if !std::ptr::eq(schema, self.root) && schema.get("$id").is_some() {
            return Keywords { others: Others::Unknown, ..read };
        }
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            Bounds::note(&mut read.bounds, keyword, value);
            match (keyword.as_str(), value) {
                ("type", Value::Array(names)) => read.kinds = names.iter().map(|n| Kinds::named(n.as_str()?)).collect(),
                ("type", Value::String(name)) => read.kinds = Kinds::named(name),
                ("const", _) => read.constants = Some(Constants::of(vec![value.clone()])),
                ("enum", Value::Array(values)) if read.constants.is_none() => {
                    read.constants = Some(Constants::of(values.clone()))
                }
                ("minimum", _) => read.minimum = value.as_f64(),
                ("maximum", _) => read.maximum = value.as_f64(),
                ("required", Value::Array(names)) => {
                    read.required = names.iter().filter_map(Value::as_str).map(str::to_owned).collect();
                }
                ("properties", Value::Object(fields)) => {
                    for (name, field) in fields {
                        read.property_names.add(name);
                        read.properties.push(self.index_of(field));
                    }
                }
                ("additionalProperties", Value::Bool(true)) => read.others = Others::Allowed,
                ("additionalProperties", Value::Bool(false)) => read.others = Others::Refused,
                ("additionalProperties", _) => read.others = Others::Typed(self.index_of(value)),
                ("items", _) => read.items = Some(self.index_of(value)),
                ("prefixItems", _) => read.prefix_items = self.indexes_of(value),
                ("allOf", _) => read.parts.extend(self.indexes_of(value)),
                ("anyOf" | "oneOf", Value::Array(all)) if !all.is_empty() => read.choices.push(self.indexes_of(value)),
                ("$ref", Value::String(reference)) => {
                    match local_pointer(reference).and_then(|p| self.root.pointer(&p)) {
                        Some(target) => read.parts.insert(0, self.index_of(target)),
                        None => unknown_fields = true,
                    }
                }
                ("patternProperties" | "$dynamicRef" | "then" | "else" | "dependentSchemas", _) => {
                    unknown_fields = true
                }
                _ => {}
            }
        }
        read.constant_kinds = read.constants.as_ref().map(|values| values.all.iter().map(Kinds::of).collect());
        if unknown_fields {
            read.others = Others::Unknown;
        }
        read
    }
}

/// The JSON Pointer of a `#/…` reference.
pub fn local_pointer(reference: &str) -> Option<String> {
    let fragment = reference.strip_prefix('#').filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
    let mut pieces = fragment.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?);
        bytes.extend(&piece.as_bytes()[2..]);
    }
    String::from_utf8(bytes).ok()
}
