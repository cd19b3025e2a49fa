//! The rules as data, for users.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::formats::readers;
use crate::rules::{CUSTOM, CustomRule, Level, Rule, SECTIONS};
use crate::workflow::{Severity, Stage};

/// What a rule checks, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RuleInfo {
    /// Public and stable.
    #[cfg_attr(test, ts(type = "RuleId"))]
    pub id: String,
    /// Before any config. For a rule that is `opt_in` it is only the usual choice, and JSON has "off".
    #[cfg_attr(test, ts(type = "Severity | \"off\""))]
    pub severity: Severity,
    /// It is off, unless a config gives it a severity.
    pub opt_in: bool,
    /// The kinds of issue that neurosurfer 2.0 gives for the same fault. `load` is a refusal by its loader.
    pub upstream: Vec<String>,
    /// Its errors are mended by supplying a tool.
    pub gap: bool,
    /// Its errors leave nothing to run, so no config lowers them.
    pub fixed: bool,
    /// The stage of compiling that its errors usually stop.
    pub stage: Stage,
    /// The kinds of step that it speaks about. None, for a rule about the workflow as a whole.
    pub kinds: Vec<String>,
    /// Its heading in the reference.
    pub section: String,
    /// One sentence.
    pub summary: String,
    /// The exact condition, and why it matters.
    pub explanation: String,
    /// A workflow that breaks it, and one that does not.
    pub example: RuleExample,
}

impl Serialize for RuleInfo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("RuleInfo", 12)?;
        fields.serialize_field("id", &self.id)?;
        match self.opt_in {
            true => fields.serialize_field("severity", "off")?,
            false => fields.serialize_field("severity", &self.severity)?,
        }
        fields.serialize_field("optIn", &self.opt_in)?;
        fields.serialize_field("upstream", &self.upstream)?;
        fields.serialize_field("gap", &self.gap)?;
        fields.serialize_field("fixed", &self.fixed)?;
        fields.serialize_field("stage", &self.stage)?;
        fields.serialize_field("kinds", &self.kinds)?;
        fields.serialize_field("section", &self.section)?;
        fields.serialize_field("summary", &self.summary)?;
        fields.serialize_field("explanation", &self.explanation)?;
        fields.serialize_field("example", &self.example)?;
        fields.end()
    }
}

/// Two workflows in YAML.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RuleExample {
    /// Has one issue, of this rule.
    pub bad: String,
    /// Has none.
    pub good: String,
    /// The environment that both are checked in, as YAML.
    pub environment: Option<String>,
}

/// Every rule.
pub fn rules() -> Vec<RuleInfo> {
    SECTIONS.iter().flat_map(|(section, rules)| rules.iter().map(|rule| describe(rule, section))).collect()
}

/// All rules or those about one kind, the custom ones last. `role` is the kind's on a canvas, if it is the host's own.
pub fn with_custom(custom: &[CustomRule], kind: Option<&str>, role: Option<&str>) -> Vec<RuleInfo> {
    let mut all = rules();
    for rule in custom {
        let general = describe(&CUSTOM, "The host's own");
        let kinds = if rule.kinds.is_empty() { general.kinds.clone() } else { rule.kinds.clone() };
        let (id, severity, summary) = (rule.id.to_string(), rule.severity, rule.summary.clone());
        all.push(RuleInfo { id, severity, kinds, summary, ..general });
    }
    all.retain(|rule| kind.is_none() || rule.kinds.iter().any(|known| [kind, role].contains(&Some(known))));
    all
}

fn describe(rule: &Rule, section: &str) -> RuleInfo {
    let mut kinds = Vec::new();
    for kind in readers().flat_map(|(_, reader)| reader.dialect().kinds) {
        if kind.roles.intersects(rule.about) && !kinds.iter().any(|known| known == kind.name) {
            kinds.push(kind.name.to_owned());
        }
    }
    let example = &rule.example;
    RuleInfo {
        id: rule.id.to_owned(),
        severity: rule.level.severity(),
        opt_in: rule.level == Level::OptIn,
        upstream: rule.upstream.split_whitespace().map(str::to_owned).collect(),
        gap: rule.level == Level::Gap,
        fixed: rule.level == Level::Fatal,
        stage: rule.stage,
        kinds,
        section: section.to_owned(),
        summary: rule.summary.to_owned(),
        explanation: rule.explanation.to_owned(),
        example: RuleExample {
            bad: example.bad.to_owned(),
            good: example.good(),
            environment: example.environment.map(str::to_owned),
        },
    }
}
