//! The caller's choice of severities, and of issues to ignore.

use serde::Deserialize;
use serde_json::Value;

use crate::base::limits;
use crate::base::text::{excerpt, nearest, quoted};
use crate::edit::StepRef;
use crate::formats::Format;
use crate::host::{Catalogue, OneOrMore, OptionsError, Thresholds, parse_settings, read};
use crate::rules::{self, CustomRule, DeclaredRule, Level, Raised, Rule};
use crate::workflow::{Dialect, Severity};

/// `{ "rules": { "maybe-unset": "error" }, "ignore": [{ "rule": "unused-result", "step": "log" }] }`
#[derive(Clone, Debug)]
pub struct Config {
    /// `None` is off.
    pub(crate) severities: Vec<(String, Option<Severity>)>,
    pub(crate) custom: Vec<CustomRule>,
    pub(crate) ignore: Vec<Suppression>,
    /// Whether suppressions written in the workflow count. A gate for other people's workflows may turn this off.
    pub inline_ignores: bool,
    /// `inlineIgnores` was written down, and is not merely the default.
    pub(crate) states_inline_ignores: bool,
    /// The formats that may pass. `None` is all of them.
    pub(crate) formats: Option<Vec<Format>>,
    /// The settings of the claims check.
    pub claims: Thresholds,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Suppression {
    pub rule: String,
    pub step: Option<StepRef>,
    pub subject: Option<String>,
    pub reason: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    rules: Catalogue<Option<Choice>>,
    ignore: Vec<Suppression>,
    inline_ignores: Option<bool>,
    formats: Option<OneOrMore<Format>>,
    claims: Thresholds,
    custom: Vec<DeclaredRule>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Off,
    Info,
    Warning,
    Error,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            severities: Vec::new(),
            custom: Vec::new(),
            ignore: Vec::new(),
            inline_ignores: true,
            states_inline_ignores: false,
            formats: None,
            claims: Thresholds::default(),
        }
    }
}

impl Config {
    #[cfg(feature = "workspace")]
    pub(crate) const KEYS: [&str; 6] = ["rules", "ignore", "inlineIgnores", "formats", "claims", "custom"];

    /// Reads YAML or JSON.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        Self::from_value(&parse_settings("the config", text)?)
    }

    /// Reads parsed JSON.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        Self::with_rules(Vec::new(), value)
    }

    /// The same, with rules that are functions, which the value may then name.
    pub fn with_rules(mut custom: Vec<CustomRule>, value: &Value) -> Result<Self, OptionsError> {
        let written = read::<Option<Written>>("config", value)?.unwrap_or_default();
        let refused = |complaint: &str| Err(OptionsError(format!("config{complaint}")));
        if custom.len() + written.custom.len() > limits::CUSTOM_RULES {
            return refused(&format!(" has more than {} custom rules", limits::CUSTOM_RULES));
        }
        let mut pattern_room = limits::CONFIG_PATTERN_SIZE;
        for (at, declared) in written.custom.into_iter().enumerate() {
            custom.push(declared.compiled(&format!("config.custom[{at}]"), &mut pattern_room)?);
        }
        for (at, rule) in custom.iter().enumerate() {
            if rule.id.is_empty() || rule_ids(&custom[..at]).any(|id| *id == *rule.id) {
                return refused(&format!(" has a custom rule whose id is empty or taken: {}", quoted(&rule.id)));
            }
        }
        let mut severities = Vec::new();
        for (id, choice) in written.rules.pairs() {
            known_rule(id, &custom, || format!("config.rules.{}", excerpt(id)))?;
            severities.extend(choice.map(|choice| (id.to_owned(), choice.severity())));
        }
        for (at, suppression) in written.ignore.iter().enumerate() {
            known_rule(&suppression.rule, &custom, || format!("config.ignore[{at}].rule"))?;
        }
        if written.formats.as_ref().is_some_and(|named| named.0.is_empty()) {
            return refused(".formats must name a format; leave it out to take them all");
        }
        Ok(Self {
            severities,
            ignore: written.ignore,
            inline_ignores: written.inline_ignores.unwrap_or(true),
            states_inline_ignores: written.inline_ignores.is_some(),
            formats: written.formats.map(|named| Format::ALL.into_iter().filter(|one| named.0.contains(one)).collect()),
            claims: written.claims,
            custom,
        })
    }

    /// Its errors leave nothing to compile.
    pub(crate) fn is_fixed(rule: &Rule, dialect: &Dialect) -> bool {
        rule.level == Level::Fatal
            || (rule.level.is_structural() && dialect.severity_of(rule.id) == Some(Some(Severity::Error)))
    }

    /// The rules that are off unless asked for, and are asked for.
    pub(crate) fn opted_in(&self) -> impl Iterator<Item = &'static Rule> {
        let is_asked = |rule: &&Rule| self.severities.iter().any(|(id, chosen)| *id == rule.id && chosen.is_some());
        rules::all().filter(|rule| rule.level == Level::OptIn).filter(is_asked)
    }

    /// `None` if the issue is not to be reported.
    pub(crate) fn severity_of(
        &self,
        raised @ Raised { rule, finding, .. }: &Raised,
        dialect: &Dialect,
    ) -> Option<Severity> {
        match self.severities.iter().find(|(id, _)| id == raised.id()) {
            _ if dialect.severity_of(rule.id) == Some(None) => None,
            Some(&(_, chosen)) if !Self::is_fixed(rule, dialect) => chosen,
            _ if let Some(own) = dialect.severity_of(rule.id) => own,
            _ if finding.doubtful => Some(rule.level.severity().max(Severity::Warning)),
            _ => Some(finding.custom.as_ref().map_or(rule.level.severity(), |&(_, severity)| severity)),
        }
    }
}

impl Suppression {
    /// One that is written in a workflow.
    pub fn inline(entry: &Value, custom: &[CustomRule]) -> Result<Self, OptionsError> {
        let suppression: Self = read("the entry", entry)?;
        known_rule(&suppression.rule, custom, || "the entry.rule".to_owned())?;
        Ok(suppression)
    }
}

impl Choice {
    fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Info => Some(Severity::Info),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

fn rule_ids(custom: &[CustomRule]) -> impl Iterator<Item = &str> {
    custom.iter().map(|rule| &*rule.id).chain(rules::all().map(|rule| -> &str { rule.id }))
}

fn known_rule(id: &str, custom: &[CustomRule], path: impl Fn() -> String) -> Result<(), OptionsError> {
    if rule_ids(custom).any(|known| known == id) {
        return Ok(());
    }
    let meant = nearest(id, rule_ids(custom)).map(|meant| format!("; did you mean \"{meant}\"?"));
    Err(OptionsError(format!("{} names no rule: {}{}", path(), quoted(id), meant.unwrap_or_default())))
}
