//! The caller's choice of severities, and of issues to ignore.

use serde_json::Value;

use crate::base::limits;
use crate::base::text::{listed, nearest};
use crate::edit::StepRef;
use crate::host::{Given, OptionsError, Thresholds, parse_settings};
use crate::rules::{self, CustomRule, Level, Raised, Rule};
use crate::workflow::{Dialect, Format, Severity};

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

#[derive(Clone, Debug)]
pub(crate) struct Suppression {
    pub rule: String,
    pub step: Option<StepRef>,
    pub subject: Option<String>,
    pub reason: Option<String>,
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
        let given = Given::new("config", value);
        if !value.is_null() {
            given.only_keys(&Self::KEYS)?;
        }
        for declared in given.optional("custom", Given::items)?.unwrap_or_default() {
            if custom.len() >= limits::CUSTOM_RULES {
                return Err(given.error(&format!("has more than {} custom rules", limits::CUSTOM_RULES)));
            }
            custom.push(CustomRule::read(&declared)?);
        }
        for (at, rule) in custom.iter().enumerate() {
            if rule.id.is_empty() || rule_ids(&custom[..at]).any(|id| *id == *rule.id) {
                return Err(given.error(&format!(
                    "has a custom rule whose id is empty or taken: {}",
                    crate::base::text::quoted(&rule.id)
                )));
            }
        }
        let mut severities = Vec::new();
        for (id, level) in given.optional("rules", Given::pairs)?.unwrap_or_default() {
            let id = known_rule(id, &level, &custom)?;
            if !level.value.is_null() {
                severities.push((id, severity(&level)?));
            }
        }
        Ok(Self {
            severities,
            ignore: given
                .optional("ignore", |all| all.items()?.iter().map(|one| Suppression::read(one, &custom)).collect())?
                .unwrap_or_default(),
            inline_ignores: given.optional("inlineIgnores", Given::boolean)?.unwrap_or(true),
            states_inline_ignores: given.get("inlineIgnores").is_some(),
            formats: given.optional("formats", read_formats)?,
            claims: given.optional("claims", Thresholds::read)?.unwrap_or_default(),
            custom,
        })
    }

    /// Its errors leave nothing to compile.
    pub(crate) fn is_fixed(rule: &Rule, dialect: &Dialect) -> bool {
        rule.level == Level::Fatal || (rule.level.is_structural() && dialect.stricter_rules.contains(&rule.id))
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
            Some(&(_, chosen)) if !Self::is_fixed(rule, dialect) => chosen,
            _ if dialect.stricter_rules.contains(&rule.id) => Some(Severity::Error),
            _ if finding.doubtful => Some(rule.level.severity().max(Severity::Warning)),
            _ => Some(finding.custom.as_ref().map_or(rule.level.severity(), |&(_, severity)| severity)),
        }
    }
}

impl Suppression {
    pub fn read(given: &Given, custom: &[CustomRule]) -> Result<Self, OptionsError> {
        given.only_keys(&["rule", "step", "subject", "reason"])?;
        let rule = given.required("rule")?;
        Ok(Self {
            rule: known_rule(&rule.text()?, &rule, custom)?,
            step: given.optional("step", StepRef::read)?,
            subject: given.optional("subject", Given::text)?,
            reason: given.optional("reason", Given::text)?,
        })
    }
}

pub(crate) fn read_format(given: &Given) -> Result<Format, OptionsError> {
    let names = || listed(Format::ALL.map(Format::name), "or");
    Format::named(&given.text()?).ok_or_else(|| given.error(&format!("must be {}", names())))
}

fn read_formats(given: &Given) -> Result<Vec<Format>, OptionsError> {
    let names = if given.value.is_string() { vec![given.clone()] } else { given.items()? };
    if names.is_empty() {
        return Err(given.error("must name a format; leave it out to take them all"));
    }
    let named: Vec<_> = names.iter().map(read_format).collect::<Result<_, _>>()?;
    Ok(Format::ALL.into_iter().filter(|format| named.contains(format)).collect())
}

fn rule_ids(custom: &[CustomRule]) -> impl Iterator<Item = &str> {
    custom.iter().map(|rule| &*rule.id).chain(rules::all().map(|rule| -> &str { rule.id }))
}

fn known_rule(id: &str, given: &Given, custom: &[CustomRule]) -> Result<String, OptionsError> {
    rule_ids(custom).find(|known| *known == id).map(str::to_owned).ok_or_else(|| {
        let meant = nearest(id, rule_ids(custom)).map(|meant| format!("; did you mean \"{meant}\"?"));
        given.error(&format!("names no rule: {}{}", crate::base::text::quoted(id), meant.unwrap_or_default()))
    })
}

fn severity(given: &Given) -> Result<Option<Severity>, OptionsError> {
    match given.value.as_str().map(|name| (name, Severity::named(name))) {
        Some(("off", _)) => Ok(None),
        Some((_, Some(severity))) => Ok(Some(severity)),
        _ => Err(given.error("must be \"off\", \"info\", \"warning\" or \"error\"")),
    }
}
