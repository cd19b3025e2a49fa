//! A config in TOML, YAML or JSON, with the keys that only a file has.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::environments::load_environments;
use super::include::Include;
use crate::document::likely_cause;
use crate::host::{OneOrMore, only_keys, parse_settings, read};
use crate::workspace::Error;
use crate::workspace::encoding::with_line_feeds;
use crate::workspace::source::read_file;
use crate::{Config, Environment, OptionsError};

const FILE_KEYS: [&str; 3] = ["env", "include", "deny-warnings"];

/// The parser bounds brackets and dotted keys each alone, and not the two together.
const DEEPEST_TOML: usize = 80;

#[derive(Default)]
pub struct ConfigFile {
    path: PathBuf,
    pub config: Config,
    environments: Vec<String>,
    include: Vec<String>,
    pub deny_warnings: bool,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = read_file(path)?;
        let value = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            parse_toml(&with_line_feeds(&text)).map(Value::Object).map_err(OptionsError)
        } else {
            parse_settings("the config", &text)
        };
        let file =
            value.and_then(Self::of_value).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
        Ok(Self { path: path.to_owned(), ..file })
    }

    /// What its `env` names, merged.
    pub fn environment(&self) -> Result<Environment, Error> {
        let in_key = |error: &dyn std::fmt::Display| Error::new(format!("{}: env: {error}", self.path.display()));
        let mut paths = Vec::new();
        for name in &self.environments {
            let is_bundled = Environment::bundled_json(name).is_some();
            let path = if is_bundled { name.into() } else { self.path.with_file_name(".").join(name) };
            // If the config names a pipe, nothing will write to it, and reading it would hang.
            if !is_bundled && !path.is_file() {
                return Err(in_key(&format!("there is no file \"{name}\"")));
            }
            paths.push(path.components().collect());
        }
        load_environments(&paths).map_err(|error| in_key(&error))
    }

    /// The files that its `env` names.
    pub fn environment_files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.environments.iter().filter(|name| Environment::bundled_json(name).is_none());
        files.map(|name| self.path.with_file_name(".").join(name))
    }

    /// What its `include` takes, with patterns that start at `home`.
    pub fn include(&self, home: &Path) -> Result<Include, Error> {
        Include::new(home, &self.include)
            .map_err(|error| Error::new(format!("{}: include: {error}", self.path.display())))
    }

    fn of_value(mut value: Value) -> Result<Self, OptionsError> {
        only_keys("config", &value, &[&Config::KEYS[..], &FILE_KEYS].concat())?;
        let names = |key| read(&format!("config.{key}"), &value[key]).map(Option::<OneOrMore<_>>::unwrap_or_default);
        let (environments, include) = (names("env")?.0, names("include")?.0);
        let deny_warnings = read::<Option<bool>>("config.deny-warnings", &value["deny-warnings"])? == Some(true);
        if let Value::Object(keys) = &mut value {
            keys.retain(|key, _| !FILE_KEYS.contains(&key.as_str()));
        }
        Ok(Self { path: PathBuf::new(), config: Config::from_value(&value)?, environments, include, deny_warnings })
    }
}

fn parse_toml(text: &str) -> Result<Map<String, Value>, String> {
    let explain = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        format!("the config is not TOML: {} (line {line}){}", error.message(), likely_cause(text, line))
    };
    let table = DeTable::parse(text).map_err(explain)?;
    if !table.get_ref().values().all(|value| nests_within(value.get_ref(), DEEPEST_TOML)) {
        return Err(format!("the config nests more than {DEEPEST_TOML} levels deep"));
    }
    Map::deserialize(toml::Deserializer::from(table)).map_err(explain)
}

fn nests_within(value: &DeValue, levels: usize) -> bool {
    let fits = |inner: &toml::Spanned<DeValue>| levels > 1 && nests_within(inner.get_ref(), levels - 1);
    match value {
        DeValue::Array(items) => items.iter().all(fits),
        DeValue::Table(table) => table.values().all(fits),
        _ => true,
    }
}
