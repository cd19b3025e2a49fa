//! Reading the step's input. What has the wrong type counts as absent.

use serde_json::{Map, Value};

use super::StepClaim;
use crate::base::text::is_blank;
use crate::base::value::text_of;

const THIS_STEP: &str = "validation";
const EARLIER_STEPS: [&str; 4] = ["temporal", "pattern", "correlation", "explanation"];

pub struct Input(pub Value);

impl Input {
    pub fn is_planned(&self) -> bool {
        self.0["stepPlan"].as_array().is_none_or(|plan| plan.iter().any(|step| step == THIS_STEP))
    }

    pub fn objective(&self) -> Option<&str> {
        filled(&self.0["objective"])
    }

    pub fn profile(&self) -> Option<&str> {
        self.0["outputProfile"].as_str()
    }

    pub fn has_data(&self) -> bool {
        ["series", "tables", "datasets"].iter().any(|key| !items(&self.0[key]).is_empty())
    }

    pub fn text(&self, part: &str, key: &str) -> Option<&str> {
        filled(&self.0[part][key])
    }

    pub fn list(&self, part: &str, key: &str) -> &[Value] {
        items(&self.0[part][key])
    }

    /// The entries of a list that are text and not blank.
    pub fn texts(&self, part: &str, key: &str) -> impl Iterator<Item = &str> {
        self.list(part, key).iter().filter_map(filled)
    }

    pub fn result(&self) -> &str {
        self.text("explanation", "narrative").or(self.summary().map(|(_, text)| text)).unwrap_or_default()
    }

    /// The first that is not blank, with its part.
    fn summary(&self) -> Option<(&str, &str)> {
        ["explanation", "temporal", "correlation"]
            .into_iter()
            .find_map(|part| Some((part, self.text(part, "summary")?)))
    }

    /// A summary that is the result must not pass unread.
    fn summary_as_result(&self) -> Option<StepClaim> {
        let (part, text) = self.summary().filter(|_| self.text("explanation", "narrative").is_none())?;
        Some(StepClaim { path: format!("{part}.summary"), text: text.to_owned() })
    }

    /// Every text that the step checks.
    pub fn checked_texts(&self) -> Vec<StepClaim> {
        self.claims().into_iter().chain(self.summary_as_result()).collect()
    }

    pub fn claims(&self) -> Vec<StepClaim> {
        let claim = |path: String, text: &str| StepClaim { path, text: text.to_owned() };
        let narrative = self.text("explanation", "narrative").map(|text| claim("explanation.narrative".into(), text));
        let listed = [("explanation", "keyPoints"), ("correlation", "insights")].into_iter().flat_map(|(part, key)| {
            let entries = self.list(part, key).iter().enumerate();
            entries.filter_map(move |(at, entry)| Some(claim(format!("{part}.{key}[{at}]"), filled(entry)?)))
        });
        narrative.into_iter().chain(listed).collect()
    }

    /// One for each entry: an earlier step's failure is never dropped for its shape.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        items(&self.0["errors"]).iter().map(|error| match error["message"].as_str() {
            Some(message) => message.to_owned(),
            None if error.is_null() => error.to_string(),
            None => text_of(error),
        })
    }

    /// The objective and the earlier steps' outputs.
    pub fn assembled(&self) -> Map<String, Value> {
        let mut parts = picked(&self.0, &["objective"]);
        parts.extend(picked(&self.0, &EARLIER_STEPS));
        parts
    }

    pub fn completed_steps(&self) -> Vec<Value> {
        let mut steps: Vec<Value> = match self.0["completedSteps"].as_array() {
            Some(given) => given.iter().filter(|step| *step != THIS_STEP).cloned().collect(),
            None => EARLIER_STEPS.into_iter().filter(|step| !self.0[step].is_null()).map(Value::from).collect(),
        };
        steps.push(THIS_STEP.into());
        steps
    }
}

/// Those of the keys that are present.
pub fn picked(object: &Value, keys: &[&str]) -> Map<String, Value> {
    keys.iter().filter(|key| !object[key].is_null()).map(|&key| (key.to_owned(), object[key].clone())).collect()
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !is_blank(text))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
