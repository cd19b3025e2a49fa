//! A config in TOML, YAML or JSON. Only TOML has the keys that stand for flags.

use std::path::{Path, PathBuf};

use flowvet::{Config, Environment};
use serde::Deserialize;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::encoding::with_line_feeds;
use crate::environments::load_environments;
use crate::near_miss;
use crate::source::read_file;
use crate::status::Failure;
use crate::suggestion::did_you_mean;

const KEYS: [&str; 7] = ["rules", "ignore", "inlineIgnores", "claims", "custom", "env", "deny-warnings"];

/// The parser bounds brackets and dotted keys each alone, and not the two together.
const DEEPEST_TOML: usize = 80;

#[derive(Default)]
pub struct ConfigFile {
    path: PathBuf,
    pub config: Config,
    environments: Vec<String>,
    pub deny_warnings: bool,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let text = read_file(path)?;
        let file = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            Self::from_toml(&text)
        } else {
            Config::parse(&text).map(|config| Self { config, ..Self::default() }).map_err(|error| error.to_string())
        };
        let file = file.map_err(|error| Failure::new(format!("{}: {error}", path.display())))?;
        Ok(Self { path: path.to_owned(), ..file })
    }

    /// What its `env` names, merged.
    pub fn environment(&self) -> Result<Environment, Failure> {
        let in_key = |failure: &dyn std::fmt::Display| Failure::new(format!("{}: env: {failure}", self.path.display()));
        let mut paths = Vec::new();
        for name in &self.environments {
            let is_bundled = Environment::bundled_json(name).is_some();
            let path = if is_bundled { name.into() } else { self.path.with_file_name(".").join(name) };
            // Nobody is there to write to a pipe that a file names.
            if !is_bundled && !path.is_file() {
                return Err(in_key(&format!("there is no file \"{name}\"")));
            }
            paths.push(path.components().collect());
        }
        load_environments(&paths).map_err(|failure| in_key(&failure))
    }

    fn from_toml(text: &str) -> Result<Self, String> {
        let mut table = parse_toml(&with_line_feeds(text))?;
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str()) && !key.starts_with(['$', '_'])) {
            let hint = did_you_mean(key, KEYS).unwrap_or_else(|| format!("the keys are {}", KEYS.join(", ")));
            return Err(format!("{key} is not a known key; {hint}"));
        }
        let environments = match table.remove("env") {
            None => Vec::new(),
            Some(Value::String(name)) => vec![name],
            Some(names) => serde_json::from_value(names).map_err(|_| "env must be a list of file names")?,
        };
        let deny_warnings = table.remove("deny-warnings").map_or(Some(false), |value| value.as_bool());
        Ok(Self {
            path: PathBuf::new(),
            config: Config::from_value(&Value::Object(table)).map_err(|error| error.to_string())?,
            environments,
            deny_warnings: deny_warnings.ok_or("deny-warnings must be true or false")?,
        })
    }
}

fn parse_toml(text: &str) -> Result<Map<String, Value>, String> {
    let explain = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        format!("the config is not TOML: {} (line {line}){}", error.message(), near_miss::hint(text, line))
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
