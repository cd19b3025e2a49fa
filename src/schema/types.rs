//! Static types, and walking a path through one.

use std::sync::Arc;

use super::{Kinds, Others, Schema, Wanted};

/// Types that grow past this, as when each step wraps the last one's result, are not followed further.
const MAX_WEIGHT: usize = 2_000;
const MAX_DEPTH: usize = 32;
const MAX_MEMBERS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// Passes every check.
    #[default]
    Unknown,
    /// A step's answer in plain words.
    Prose,
    /// Fields and items are unknown.
    Of(Kinds),
    Shape(Arc<Shape>),
    Union(Arc<[Type]>),
    Schema(Schema),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub kinds: Kinds,
    pub fields: Vec<(String, Type)>,
    pub others: Others<Type>,
    pub items: Type,
    pub prefix_items: Vec<Type>,
    /// An object of the engine's own, whose fields an expression reaches only with a dot.
    pub dotted_only: bool,
    /// What users call a value of this shape, such as "file".
    pub noun: Option<&'static str>,
    weight: usize,
    depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Field(String),
    /// `['name']` in an expression.
    Lookup(String),
    Index(i64),
}

/// Why a path cannot be followed, the mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathFault {
    /// The type is past a budget.
    Unexplored,
    /// The object allows other fields, but does not list this one.
    Unlisted,
    NoSuchField,
    NeedsDot,
    NotAnObject,
    FieldOfProse,
    NotAList,
}

impl Shape {
    pub fn new(kinds: Kinds) -> Self {
        let (fields, prefix_items) = (Vec::new(), Vec::new());
        let (others, items) = (Others::Unsaid, Type::Unknown);
        Self { kinds, fields, others, items, prefix_items, dotted_only: false, noun: None, weight: 1, depth: 1 }
    }

    pub fn into_type(mut self) -> Type {
        let parts = || self.fields.iter().map(|(_, field)| field).chain([&self.items]).map(Type::size);
        let (weight, depth) = parts().fold((1, 0), |(weight, depth), size| (weight + size.0, depth.max(size.1)));
        (self.weight, self.depth) = (weight, depth + 1);
        if weight > MAX_WEIGHT || depth > MAX_DEPTH {
            Type::unexplored(self.kinds)
        } else {
            Type::Shape(Arc::new(self))
        }
    }

    pub fn is_closed(&self) -> bool {
        self.others == Others::Refused || (self.others == Others::Unsaid && !self.fields.is_empty())
    }

    pub fn field(&self, name: &str) -> Option<&Type> {
        self.fields.iter().find(|(known, _)| known == name).map(|(_, field)| field)
    }

    fn take(&self, key: &Key) -> Result<Type, PathFault> {
        let name = match key {
            _ if self.others == Others::Unexplored => return Err(PathFault::Unexplored),
            Key::Index(_) if !self.kinds.contains(Kinds::ARRAY) => return Err(PathFault::NotAList),
            Key::Index(_) if self.prefix_items.is_empty() => return Ok(self.items.clone()),
            &Key::Index(index) => {
                let item = usize::try_from(index).ok().and_then(|index| self.prefix_items.get(index));
                return Ok(item.cloned().unwrap_or_default());
            }
            _ if !self.kinds.contains(Kinds::OBJECT) => return Err(PathFault::NotAnObject),
            Key::Field(name) | Key::Lookup(name) => name,
        };
        match (self.field(name), &self.others) {
            // Several parts of an `allOf` each say something about it.
            _ if self.fields.iter().filter(|(known, _)| known == name).nth(1).is_some() => Ok(Type::Unknown),
            (Some(_), _) if self.dotted_only && matches!(key, Key::Lookup(_)) => Err(PathFault::NeedsDot),
            (Some(field), _) | (None, Others::Typed(field)) => Ok(field.clone()),
            _ if self.is_closed() => Err(PathFault::NoSuchField),
            (_, Others::Allowed) if !self.fields.is_empty() => Err(PathFault::Unlisted),
            _ => Ok(Type::Unknown),
        }
    }
}

impl Type {
    pub const TEXT: Self = Self::Of(Kinds::STRING);
    pub const INTEGER: Self = Self::Of(Kinds::INTEGER);
    pub const LIST: Self = Self::Of(Kinds::ARRAY);

    fn unexplored(kinds: Kinds) -> Self {
        Self::Shape(Arc::new(Shape { others: Others::Unexplored, ..Shape::new(kinds) }))
    }

    pub fn list_of(items: Type) -> Self {
        Shape { items, ..Shape::new(Kinds::ARRAY) }.into_type()
    }

    /// An object with exactly these fields.
    pub fn record(fields: Vec<(String, Type)>) -> Self {
        Shape { fields, others: Others::Refused, ..Shape::new(Kinds::OBJECT) }.into_type()
    }

    /// An object with the fields of all these, whose own types are not known. It is unknown unless each is a closed one.
    pub fn pooled(objects: impl IntoIterator<Item = Type>) -> Self {
        let mut shapes = Vec::new();
        for object in objects {
            match object {
                Self::Shape(shape) if shape.others == Others::Refused => shapes.push(shape),
                _ => return Self::Unknown,
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let names = shapes.iter().flat_map(|shape| &shape.fields).filter(|(name, _)| seen.insert(name));
        match &shapes[..] {
            [] => Self::Unknown,
            [only] => Self::Shape(only.clone()),
            _ => Self::record(names.take(MAX_WEIGHT + 1).map(|(name, _)| (name.clone(), Self::Unknown)).collect()),
        }
    }

    pub fn union(types: impl IntoIterator<Item = Type>) -> Self {
        let mut members: Vec<Type> = Vec::new();
        for given in types {
            let parts = if let Self::Union(parts) = &given { parts } else { std::slice::from_ref(&given) };
            for part in parts {
                if *part == Self::Unknown {
                    return Self::Unknown;
                }
                if members.len() == MAX_MEMBERS {
                    return Self::unexplored(Kinds::all());
                }
                if !members.contains(part) {
                    members.push(part.clone());
                }
            }
        }
        if members.len() > 1 { Self::Union(members.into()) } else { members.pop().unwrap_or_default() }
    }

    pub fn kinds(&self) -> Kinds {
        match self {
            Self::Unknown => Kinds::all(),
            Self::Prose => Kinds::STRING,
            Self::Of(kinds) => *kinds,
            Self::Shape(shape) => shape.kinds,
            Self::Union(members) => members.iter().map(Self::kinds).collect(),
            Self::Schema(schema) => schema.alternatives(Wanted::First(0)).iter().map(|merged| merged.kinds()).collect(),
        }
    }

    pub fn noun(&self) -> Option<&'static str> {
        if let Self::Shape(shape) = self { shape.noun } else { None }
    }

    /// For a message: "a list of files".
    pub fn describe(&self) -> String {
        let of_items =
            || self.items().noun().filter(|_| self.kinds() == Kinds::ARRAY).map(|noun| format!("a list of {noun}s"));
        self.noun().map(|noun| format!("a {noun}")).or_else(of_items).unwrap_or_else(|| self.kinds().describe())
    }

    /// The type with its unions and references opened, one level deep.
    pub fn shapes(&self, wanted: Wanted) -> Vec<Arc<Shape>> {
        match self {
            Self::Shape(shape) => vec![shape.clone()],
            Self::Union(members) => members.iter().flat_map(|member| member.shapes(wanted)).collect(),
            Self::Schema(schema) => {
                schema.alternatives(wanted).into_iter().map(|merged| Arc::new(merged.into())).collect()
            }
            _ => vec![Arc::new(Shape::new(self.kinds()))],
        }
    }

    /// One step of a path. A union gets the mildest verdict of its members.
    pub fn take(&self, key: &Key) -> Result<Type, PathFault> {
        match (self, key) {
            (Self::Unknown, _) => return Ok(Self::Unknown),
            (Self::Prose, Key::Field(_) | Key::Lookup(_)) => return Err(PathFault::FieldOfProse),
            _ => {}
        }
        let wanted =
            if let Key::Field(name) | Key::Lookup(name) = key { Wanted::Named(name) } else { Wanted::First(0) };
        let verdicts: Vec<_> = self.shapes(wanted).iter().map(|shape| shape.take(key)).collect();
        match verdicts.iter().map(|verdict| verdict.as_ref().err()).min() {
            _ if verdicts.contains(&Err(PathFault::Unexplored)) => Err(PathFault::Unexplored),
            Some(Some(&fault)) => Err(fault),
            _ if verdicts.contains(&Err(PathFault::Unlisted)) => Ok(Self::Unknown),
            _ => Ok(Self::union(verdicts.into_iter().flatten())),
        }
    }

    /// The type of any element.
    pub fn items(&self) -> Type {
        let lists = self.shapes(Wanted::First(0)).into_iter().filter(|shape| shape.kinds.contains(Kinds::ARRAY));
        Self::union(lists.flat_map(|list| {
            let rest = (list.prefix_items.is_empty() || list.items != Self::Unknown).then(|| list.items.clone());
            list.prefix_items.clone().into_iter().chain(rest)
        }))
    }

    /// At most so many of each member.
    pub fn field_names(&self, most: usize) -> Vec<String> {
        let mut names = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for shape in self.shapes(Wanted::First(most)) {
            names.extend(
                shape.fields.iter().take(most).map(|(name, _)| name.clone()).filter(|name| seen.insert(name.clone())),
            );
        }
        names
    }

    /// Weight and depth.
    fn size(&self) -> (usize, usize) {
        match self {
            Self::Shape(shape) => (shape.weight, shape.depth),
            Self::Union(members) => members.iter().map(Self::size).fold((0, 0), |a, b| (a.0 + b.0, a.1.max(b.1))),
            _ => (1, 0),
        }
    }
}

impl From<super::Merged<'_>> for Shape {
    fn from(merged: super::Merged) -> Self {
        let kinds = merged.kinds();
        Self {
            fields: merged.properties.into_iter().map(|(name, field)| (name.to_owned(), Type::Schema(field))).collect(),
            others: match merged.others {
                Others::Unsaid => Others::Unsaid,
                Others::Refused => Others::Refused,
                Others::Allowed => Others::Allowed,
                Others::Unknown => Others::Unknown,
                Others::Unexplored => Others::Unexplored,
                Others::Typed(schema) => Others::Typed(Type::Schema(schema)),
            },
            items: merged.items.map_or(Type::Unknown, Type::Schema),
            prefix_items: merged.prefix_items.into_iter().map(Type::Schema).collect(),
            ..Self::new(kinds)
        }
    }
}
