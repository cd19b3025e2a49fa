//! The values of references, templates and conditions.

use std::borrow::Cow;

use serde_json::Value;

use super::size::Size;
use super::{Object, RunError};
use crate::base::text::secrets::{gather, is_credential};
use crate::base::text::{excerpt, quoted};
use crate::base::value::text_of;
use crate::document::Span;
use crate::expr::reference::{self, Reference};
use crate::expr::{self, Language, SyntaxError};
use crate::host::read;
use crate::schema::{Key, Kinds};

/// What references can name, in the order it is looked up.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Context {
    /// Loop variables.
    pub locals: Object,
    /// What earlier blocks stored.
    pub state: Object,
    /// `${inputs.name}`
    pub inputs: Object,
    /// `${config.name}`, or just `${name}`.
    pub config: Object,
}

impl Context {
    /// Reads `{ state?, inputs?, locals?, config? }`.
    pub fn from_value(value: &Value) -> Result<Self, RunError> {
        read("context", value).map(Option::unwrap_or_default).map_err(|error| RunError::Call(error.to_string()))
    }

    fn resolve<'c>(&'c self, Reference { root, path, .. }: &Reference) -> Result<Cow<'c, Value>, String> {
        let mut keys = path.iter().map(|segment| &segment.key);
        let namespace = [("inputs", &self.inputs), ("config", &self.config)].into_iter().find(|(name, _)| name == root);
        let start = match (self.locals.get(root).or(self.state.get(root)), namespace) {
            (Some(value), _) => value,
            (None, Some((_, fields))) => match keys.next() {
                None => return Ok(Cow::Owned(fields.clone().into())),
                Some(Key::Index(_)) => return Err("an object has no items".to_owned()),
                Some(Key::Field(name) | Key::Lookup(name)) => field(fields, name)?,
            },
            (None, None) => self.config.get(root).ok_or_else(|| format!("nothing is called {}", quoted(root)))?,
        };
        keys.try_fold(start, take).map(Cow::Borrowed)
    }

    fn value_in(&self, text: &str, reference: &Reference) -> Result<Cow<'_, Value>, RunError> {
        let unresolved =
            |why| RunError::Evaluation(format!("{} has no value: {why}", excerpt(&text[reference.whole.range()])));
        self.resolve(reference).map_err(unresolved)
    }
}

fn field<'v>(fields: &'v Object, name: &str) -> Result<&'v Value, String> {
    fields.get(name).ok_or_else(|| format!("there is no field {}", quoted(name)))
}

fn take<'v>(value: &'v Value, key: &Key) -> Result<&'v Value, String> {
    match (value, key) {
        (Value::Object(fields), Key::Field(name) | Key::Lookup(name)) => field(fields, name),
        (Value::Array(items), &Key::Index(index)) => {
            let position = usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok();
            position
                .and_then(|at| items.get(at))
                .ok_or_else(|| format!("index {index} is outside a list of {}", items.len()))
        }
        (_, Key::Index(_)) => Err(format!("{} has no items", Kinds::of(value).describe())),
        (_, Key::Field(name) | Key::Lookup(name)) => {
            Err(format!("{} has no field {}", Kinds::of(value).describe(), quoted(name)))
        }
    }
}

/// The template with every reference filled in. A string that is exactly one reference gives the value itself.
pub fn evaluate(template: &Value, context: &Context) -> Result<Value, RunError> {
    fill(template, &|text, reference| context.value_in(text, reference), &mut Size::default())
}

/// For a run's output, where a reference that does not resolve is null.
pub(super) fn evaluate_leniently(template: &Value, context: &Context) -> Result<Value, RunError> {
    fill(
        template,
        &|_, reference| Ok(context.resolve(reference).unwrap_or(Cow::Owned(Value::Null))),
        &mut Size::default(),
    )
}

/// Whether the condition holds.
pub fn evaluate_condition(text: &str, context: &Context) -> Result<bool, RunError> {
    let condition = expr::parse(text, Language::Condition).map_err(|error| malformed(text, &error))?;
    // Every reference must resolve, even behind an `and` or `or` that stops early.
    condition.references().into_iter().try_for_each(|reference| context.value_in(text, reference).map(drop))?;
    let truth = expr::truth(&condition, &|reference| context.resolve(reference).map(Cow::into_owned));
    truth.map_err(|why| RunError::Evaluation(format!("{} has no value: {why}", quoted(text))))
}

/// Those that parse, at any depth.
pub(super) fn references(template: &Value) -> Vec<Reference> {
    match template {
        Value::String(text) => {
            reference::find(text).flatten().filter_map(|whole| reference::parse(text, whole).ok()).collect()
        }
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => fields.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

/// Adds what the template reads under the name of a credential, as in `${config.api_key}`.
pub(super) fn gather_credentials(template: &Value, context: &Context, found: &mut Vec<String>) {
    for reference in references(template) {
        let Ok(value) = context.resolve(&reference) else { continue };
        let fields = reference.path.iter().filter_map(|segment| match &segment.key {
            Key::Field(name) | Key::Lookup(name) => Some(name),
            Key::Index(_) => None,
        });
        let is_secret = [&reference.root].into_iter().chain(fields).any(|name| is_credential(name, &value));
        gather(&value, is_secret, found);
    }
}

type Resolve<'a, 'c> = &'a dyn Fn(&str, &Reference) -> Result<Cow<'c, Value>, RunError>;

fn fill(template: &Value, resolve: Resolve, size: &mut Size) -> Result<Value, RunError> {
    let text = match template {
        Value::String(text) => text,
        Value::Array(items) => return items.iter().map(|item| fill(item, resolve, size)).collect(),
        Value::Object(fields) => {
            return fields.iter().map(|(key, field)| Ok((key.clone(), fill(field, resolve, size)?))).collect();
        }
        _ => return Ok(template.clone()),
    };
    let mut value_of = |whole: Span| {
        let value = resolve(text, &reference::parse(text, whole).map_err(|error| malformed(text, &error))?)?;
        size.add(&value).map_err(|limit| {
            RunError::Evaluation(format!("with {}, the value has {limit}", excerpt(&text[whole.range()])))
        })?;
        Ok::<_, RunError>(value)
    };
    if reference::is_whole(text) {
        return value_of(Span::new(0, text.len())).map(Cow::into_owned);
    }
    let (mut filled, mut at) = (String::new(), 0);
    for whole in reference::find(text).flatten() {
        filled += &text[at..whole.start as usize];
        filled += &text_of(value_of(whole)?.as_ref());
        at = whole.end as usize;
    }
    Ok((filled + &text[at..]).into())
}

fn malformed(text: &str, error: &SyntaxError) -> RunError {
    RunError::Evaluation(format!("{} does not parse: {}", quoted(text), error.why))
}
