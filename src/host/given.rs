//! A value of the caller's, read by hand.

use serde_json::Value;

use super::OptionsError;
use crate::base::text::{excerpt, nearest};

/// A value of the caller's, with the way to it. Errors never quote the value, which may be a secret.
#[derive(Clone)]
pub(crate) struct Given<'v> {
    pub value: &'v Value,
    path: String,
}

impl<'v> Given<'v> {
    pub fn new(name: &str, value: &'v Value) -> Self {
        Self { value, path: name.to_owned() }
    }

    pub fn error(&self, complaint: &str) -> OptionsError {
        OptionsError(format!("{} {complaint}", self.path))
    }

    /// `null` counts as absent.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| self.child(key, value))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T, OptionsError>,
    ) -> Result<Option<T>, OptionsError> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub fn required(&self, key: &str) -> Result<Self, OptionsError> {
        self.get(key).ok_or_else(|| self.child(key, self.value).error("is missing"))
    }

    pub fn required_text(&self, key: &str) -> Result<String, OptionsError> {
        self.required(key)?.text()
    }

    pub fn count(&self) -> Result<u32, OptionsError> {
        self.value
            .as_u64()
            .and_then(|count| count.try_into().ok())
            .ok_or_else(|| self.error("must be a whole number, 0 or more"))
    }

    pub fn text(&self) -> Result<String, OptionsError> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.error("must be a string"))
    }

    pub fn boolean(&self) -> Result<bool, OptionsError> {
        self.value.as_bool().ok_or_else(|| self.error("must be true or false"))
    }

    pub fn texts(&self) -> Result<Vec<String>, OptionsError> {
        self.items()?.iter().map(Self::text).collect()
    }

    pub fn schema(&self) -> Result<&'v Value, OptionsError> {
        let is_schema = self.value.is_object() || self.value.is_boolean();
        is_schema.then_some(self.value).ok_or_else(|| self.error("must be a JSON Schema"))
    }

    pub fn items(&self) -> Result<Vec<Self>, OptionsError> {
        let items = self.value.as_array().ok_or_else(|| self.error("must be a list"))?;
        Ok(items.iter().enumerate().map(|(at, value)| Self { value, path: format!("{}[{at}]", self.path) }).collect())
    }

    pub fn pairs(&self) -> Result<Vec<(&'v str, Self)>, OptionsError> {
        Ok(self.object()?.iter().map(|(key, value)| (key.as_str(), self.child(key, value))).collect())
    }

    pub fn object(&self) -> Result<&'v serde_json::Map<String, Value>, OptionsError> {
        self.value.as_object().ok_or_else(|| self.error("must be an object"))
    }

    /// A misspelled key would silently switch checks off. Keys such as `$schema` and `_comment` are let through.
    pub fn only_keys(&self, known: &[&str]) -> Result<(), OptionsError> {
        let is_stray = |key: &str| !known.contains(&key) && !key.starts_with(['$', '_']);
        match self.object()?.iter().find(|(key, _)| is_stray(key)) {
            None => Ok(()),
            Some((key, value)) => Err(self.child(key, value).error(&match nearest(key, known.iter().copied()) {
                Some(meant) => format!("is not a known key; did you mean \"{meant}\"?"),
                None => format!("is not a known key; the keys are {}", known.join(", ")),
            })),
        }
    }

    fn child(&self, key: &str, value: &'v Value) -> Self {
        Self { value, path: format!("{}.{}", self.path, excerpt(key)) }
    }
}
