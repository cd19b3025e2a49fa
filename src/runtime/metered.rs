//! A value as the `jsonschema` crate sees it, which seems to have no more parts once enough errors have been raised.
//!
//! The crate gathers the errors of every branch of every union before it gives the first, and cannot be told to stop.
//! Under a recursive schema their number doubles with each level.

use std::borrow::Cow;
use std::cell::Cell;

use jsonschema::error::ValidationErrorKind;
use jsonschema::json::{Array, Json, Node, NodeIdentity, Object, SerdeJson};
use jsonschema::{JsonType, ValidationError};
use jsonschema_value::LazyInstance;
use serde_json::{Map, Value};

/// With those inside the branches of unions.
const MOST_ERRORS: usize = 10_000;

pub struct Metered;

#[derive(Clone)]
pub struct Part<'v, T: ?Sized = Value> {
    value: &'v T,
    /// Counts the errors. The name of a property has none.
    errors: Option<&'v Cell<usize>>,
}

pub struct Parts<'v, I> {
    rest: I,
    errors: Option<&'v Cell<usize>>,
}

impl<'v> Part<'v> {
    pub fn whole(value: &'v Value, errors: &'v Cell<usize>) -> Self {
        Self { value, errors: Some(errors) }
    }

    /// For asking only whether it is valid, by a way that raises errors.
    pub fn uncounted(self) -> Self {
        Self { errors: None, ..self }
    }
}

/// Whether the error was decided while the whole value could still be seen. A union fails before its branches are
/// asked why, so one such error inside it is proof too.
pub fn is_genuine(error: &ValidationError) -> bool {
    match error.kind() {
        _ if **error.instance() != Value::Bool(false) => true,
        ValidationErrorKind::AnyOf { context }
        | ValidationErrorKind::OneOfNotValid { context }
        | ValidationErrorKind::OneOfMultipleValid { context } => context.iter().flatten().any(is_genuine),
        _ => false,
    }
}

fn is_visible(errors: Option<&Cell<usize>>) -> bool {
    errors.is_none_or(|errors| errors.get() < MOST_ERRORS)
}

impl Json for Metered {
    type Node<'v> = Part<'v>;
    type PreparedKey = String;
    type StringBuffer = ();

    const KEYS_PER_LOOKUP: usize = SerdeJson::KEYS_PER_LOOKUP;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> String {
        key.to_owned()
    }

    fn with_string_node<T>((): &mut (), name: &str, judge: impl FnOnce(Part) -> T) -> T {
        judge(Part { value: &name.into(), errors: None })
    }
}

impl<'v> Node<'v, Metered> for Part<'v> {
    type Object = Part<'v, Map<String, Value>>;
    type Array = Part<'v, [Value]>;
    type Number = &'v serde_json::Number;

    fn as_object(&self) -> Option<Self::Object> {
        Some(Part { value: self.value.as_object()?, errors: self.errors })
    }

    fn as_array(&self) -> Option<Self::Array> {
        Some(Part { value: self.value.as_array()?.as_slice(), errors: self.errors })
    }

    fn as_string(&self) -> Option<Cow<'v, str>> {
        self.value.as_str().map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<Self::Number> {
        self.value.as_number()
    }

    fn as_boolean(&self) -> Option<bool> {
        self.value.as_bool()
    }

    fn is_null(&self) -> bool {
        self.value.is_null()
    }

    fn json_type(&self) -> JsonType {
        Node::<SerdeJson>::json_type(&self.value)
    }

    fn to_value(&self) -> Cow<'v, Value> {
        Cow::Borrowed(self.value)
    }

    /// Called once for each error. No message quotes the value, and the crate would copy it into each error of a
    /// branch, so the error holds in its place whether the value could be seen.
    fn lazy_value(&self) -> LazyInstance<'v> {
        let Some(errors) = self.errors else { return self.value.into() };
        LazyInstance::Ready(Cow::Owned(Value::Bool(errors.replace(errors.get() + 1) < MOST_ERRORS)))
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Node::<SerdeJson>::identity(&self.value)
    }
}

impl<'v> Object<'v, Metered> for Part<'v, Map<String, Value>> {
    type Node = Part<'v>;
    type MemberName = &'v str;
    type MembersIter = Parts<'v, serde_json::map::Iter<'v>>;

    fn len(&self) -> usize {
        self.value.len()
    }

    fn get(&self, key: &String) -> Option<Part<'v>> {
        let value = self.value.get(key).filter(|_| is_visible(self.errors))?;
        Some(Part { value, errors: self.errors })
    }

    fn members(&self) -> Self::MembersIter {
        Parts { rest: self.value.iter(), errors: self.errors }
    }
}

impl<'v> Array<'v, Metered> for Part<'v, [Value]> {
    type Node = Part<'v>;
    type ElementsIter = Parts<'v, std::slice::Iter<'v, Value>>;

    fn len(&self) -> usize {
        self.value.len()
    }

    fn elements(&self) -> Self::ElementsIter {
        Parts { rest: self.value.iter(), errors: self.errors }
    }
}

impl<'v> Iterator for Parts<'v, serde_json::map::Iter<'v>> {
    type Item = (&'v str, Part<'v>);

    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = self.rest.next().filter(|_| is_visible(self.errors))?;
        Some((key, Part { value, errors: self.errors }))
    }
}

impl<'v> Iterator for Parts<'v, std::slice::Iter<'v, Value>> {
    type Item = Part<'v>;

    fn next(&mut self) -> Option<Part<'v>> {
        let value = self.rest.next().filter(|_| is_visible(self.errors))?;
        Some(Part { value, errors: self.errors })
    }
}
