//! The caller's choice of severities.

use serde_json::Value;

use crate::host::{Given, OptionsError, parse_value};
use crate::rules::{self, Level, Raised};
use crate::text::nearest;
use crate::workflow::{Dialect, Severity};

/// `{ "rules": { "unused-result": "off", "maybe-unset": "error" } }`
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// `None` is off.
    severities: Vec<(&'static str, Option<Severity>)>,
}

impl Config {
    /// Reads YAML or JSON.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        Self::from_value(&parse_value("the config", text)?)
    }

    /// Reads parsed JSON.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        if value.is_null() {
            return Ok(Self::default());
        }
        let given = Given::new("config", value);
        given.only_keys(&["rules"])?;
        let setting = |(id, level): (&str, Given)| Ok((known_rule(id, &level)?, severity(&level)?));
        let severities = given.optional("rules", |all| all.pairs()?.into_iter().map(setting).collect())?;
        Ok(Self { severities: severities.unwrap_or_default() })
    }

    /// The one place where an issue gets its severity. `None` if it is not to be reported.
    pub(crate) fn severity_of(&self, raised: &Raised, dialect: &Dialect) -> Option<Severity> {
        let rule = raised.rule;
        let is_stricter = dialect.stricter_rules.contains(&rule.id);
        let is_fixed = rule.level == Level::Fatal || (is_stricter && rule.level.is_structural());
        match self.severities.iter().find(|(id, _)| *id == rule.id) {
            Some(&(_, chosen)) if !is_fixed => chosen,
            _ if is_stricter => Some(Severity::Error),
            _ if raised.finding.doubtful => Some(rule.level.severity().max(Severity::Warning)),
            _ => Some(rule.level.severity()),
        }
    }
}

fn known_rule(id: &str, given: &Given) -> Result<&'static str, OptionsError> {
    let ids = rules::all().map(|rule| rule.id);
    ids.clone().find(|known| *known == id).ok_or_else(|| match nearest(id, ids) {
        Some(meant) => given.error(&format!("names no rule; did you mean \"{meant}\"?")),
        None => given.error("names no rule"),
    })
}

fn severity(given: &Given) -> Result<Option<Severity>, OptionsError> {
    match given.value.as_str() {
        Some("off") => Ok(None),
        Some("info") => Ok(Some(Severity::Info)),
        Some("warning") => Ok(Some(Severity::Warning)),
        Some("error") => Ok(Some(Severity::Error)),
        _ => Err(given.error("must be \"off\", \"info\", \"warning\" or \"error\"")),
    }
}
