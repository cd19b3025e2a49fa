//! The tree that a document is to have. What does not change is the old node itself, and never a copy of its value.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::hunks::Rewording;
use crate::document::{Node, Scalar, Shape};

#[derive(Clone)]
pub(super) enum Wanted<'d> {
    Kept(Node<'d>),
    /// A new one.
    Scalar(Value),
    Text(Node<'d>, Rc<Rewording>),
    /// With the collection that it goes on from, unless it is new.
    Collection(Option<Node<'d>>, Kind, Rc<[Member<'d>]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Map,
    List,
}

#[derive(Clone)]
pub(super) struct Member<'d> {
    pub key: Option<Wanted<'d>>,
    pub value: Wanted<'d>,
    /// Which of the old collection's members it stays in the place of. Those that stay keep their order.
    pub place: Option<usize>,
}

/// Is told of two scalars that differ, and says whether to let that pass.
type Excuse<'e> = &'e mut dyn FnMut(&Wanted, &Wanted) -> bool;

impl Kind {
    pub fn of(node: Node) -> Option<Self> {
        node.entry().is_collection().then(|| if node.is_map() { Self::Map } else { Self::List })
    }
}

impl<'d> Node<'d> {
    /// A mapping's pairs, or a list's items without a key.
    pub(super) fn members(self) -> impl Iterator<Item = (Option<Self>, Self)> {
        self.pairs().map(|(key, value)| (Some(key), value)).chain(self.items().map(|item| (None, item)))
    }
}

impl<'d> Member<'d> {
    pub fn item(value: Wanted<'d>) -> Self {
        Self { key: None, value, place: None }
    }

    /// A key is known by its characters, whatever their type.
    pub fn name(&self) -> &str {
        match &self.key {
            Some(Wanted::Kept(key)) => key.spelling(),
            key => key.as_ref().and_then(Wanted::text).unwrap_or_default(),
        }
    }
}

impl<'d> Wanted<'d> {
    pub fn of_value(value: &Value) -> Self {
        Self::of_value_with(value, &Self::of_value)
    }

    pub fn of_value_with(value: &Value, inner: &dyn Fn(&Value) -> Self) -> Self {
        let pair = |(key, field): (&String, _)| Member {
            key: Some(Self::Scalar(key.as_str().into())),
            value: inner(field),
            place: None,
        };
        match value {
            Value::Object(fields) => Self::Collection(None, Kind::Map, fields.iter().map(pair).collect()),
            Value::Array(items) => {
                Self::Collection(None, Kind::List, items.iter().map(inner).map(Member::item).collect())
            }
            _ => Self::Scalar(value.clone()),
        }
    }

    /// The node whose text it is made from.
    pub fn origin(&self) -> Option<Node<'d>> {
        match self {
            Self::Kept(node) | Self::Text(node, _) => Some(*node),
            Self::Collection(origin, ..) => *origin,
            Self::Scalar(_) => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Kept(node) => node.as_str(),
            Self::Scalar(value) => value.as_str(),
            Self::Text(_, rewording) => Some(&rewording.text),
            Self::Collection(..) => None,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Kept(node) => Kind::of(*node),
            Self::Collection(_, kind, _) => Some(*kind),
            _ => None,
        }
    }

    /// None, unless it is a collection.
    pub fn members(&self) -> Rc<[Member<'d>]> {
        let kept = |(place, (key, value)): (_, (Option<_>, _))| Member {
            key: key.map(Self::Kept),
            value: Self::Kept(value),
            place: Some(place),
        };
        match self {
            Self::Kept(node) => node.members().enumerate().map(kept).collect(),
            Self::Collection(.., members) => members.clone(),
            _ => Rc::default(),
        }
    }

    /// Equal values. The order of keys is free.
    pub fn same(&self, other: &Wanted) -> bool {
        self.compare(other, &mut |_, _| false)
    }

    pub fn compare(&self, other: &Wanted, excuse: Excuse) -> bool {
        match (self.kind(), other.kind()) {
            (None, None) => same_scalar(self, other) || excuse(self, other),
            (one, another) => one == another && compare_members(&self.members(), &other.members(), excuse),
        }
    }
}

fn compare_members(own: &[Member], others: &[Member], excuse: Excuse) -> bool {
    let mut by_name = None::<FxHashMap<_, _>>;
    own.len() == others.len()
        && own.iter().zip(others).all(|(one, beside)| {
            let index = || others.iter().map(|other| (other.name(), other)).collect();
            let other = match one.name() == beside.name() {
                true => Some(beside),
                false => by_name.get_or_insert_with(index).get(one.name()).copied(),
            };
            other.is_some_and(|other| one.value.compare(&other.value, excuse))
        })
}

fn same_scalar(one: &Wanted, other: &Wanted) -> bool {
    match (one, other) {
        _ if one.text().is_some() || other.text().is_some() => one.text() == other.text(),
        (Wanted::Kept(one), Wanted::Kept(other)) => {
            one.spelling() == other.spelling() || (one.is_null() && other.is_null())
        }
        (Wanted::Kept(node), Wanted::Scalar(value)) | (Wanted::Scalar(value), Wanted::Kept(node)) => {
            // JSON has no infinity, which is null there.
            let is_odd = matches!(node.shape(), Shape::Scalar(Scalar::Number(number)) if !number.is_finite());
            !is_odd && crate::base::value::same(&node.to_lossless_value(), value)
        }
        (Wanted::Scalar(one), Wanted::Scalar(other)) => crate::base::value::same(one, other),
        _ => false,
    }
}
