//! A request's workflow, in the form that it came in.

use std::collections::{BTreeMap, HashSet};

use flowvet::{Issue, LiveWorkflow, Options, Package, Refusal, Report, Requirement, Validated};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::reply::Problem;
use super::text::text_of;

pub enum Workflow {
    Text(String),
    /// As it was spelled, so that repeated keys are found and no number is rounded.
    Object(String),
    Package(Package),
}

impl Workflow {
    pub fn read(raw: &RawValue) -> Self {
        text_of(raw)
            .map(Self::Text)
            .or_else(|| package_of(raw).map(Self::Package))
            .unwrap_or_else(|| Self::Object(raw.get().to_owned()))
    }

    /// Adds to the options what follows from the workflow itself.
    pub fn adapt(&self, options: &mut Options) -> Result<(), Problem> {
        options.omit_locations = !matches!(self, Self::Text(_));
        if let Self::Package(package) = self {
            let learned = flowvet::python::learn(package, &options.environment);
            options.environment = options.environment.with_learned(&learned)?;
        }
        Ok(())
    }

    pub fn validate(&self, options: &Options) -> Report {
        match self {
            Self::Text(text) | Self::Object(text) => flowvet::validate(text, options),
            Self::Package(package) => package.validate(options),
        }
    }

    pub fn requirements(&self, options: &Options) -> Vec<Requirement> {
        match self {
            Self::Text(text) | Self::Object(text) => flowvet::requirements(text, options),
            Self::Package(package) => package.requirements(options),
        }
    }

    pub fn gate(&self, options: &Options) -> Result<Validated, Box<Refusal>> {
        match self {
            Self::Text(text) | Self::Object(text) => Validated::new(text, options),
            Self::Package(package) => package.gate(options),
        }
    }

    /// The issues that were mended, and the report after that.
    pub fn apply_safe_fixes(&mut self, options: &Options) -> (Vec<Issue>, Report) {
        match self {
            Self::Text(text) | Self::Object(text) => {
                let mut live = LiveWorkflow::new(std::mem::take(text), options.clone());
                let mended = live.apply_safe_fixes();
                live.text().clone_into(text);
                (mended, flowvet::validate(text, options))
            }
            Self::Package(package) => {
                let mut mended = package.validate(options).issues;
                package.apply_safe_fixes(options);
                let report = package.validate(options);
                let left: HashSet<_> = report.issues.iter().map(|issue| &issue.key).collect();
                mended.retain(|issue| !left.contains(&issue.key));
                (mended, report)
            }
        }
    }

    pub fn into_json(self) -> Result<Box<RawValue>, Problem> {
        let json = match self {
            Self::Text(text) => to_raw_value(&text),
            // Edits keep JSON as JSON.
            Self::Object(json) => RawValue::from_string(json),
            Self::Package(package) => RawValue::from_string(package.to_json()),
        };
        json.map_err(|_| Problem::internal())
    }
}

/// A map with a path that leads outside is none, and is refused as an object.
fn package_of(raw: &RawValue) -> Option<Package> {
    let files: BTreeMap<String, &RawValue> = serde_json::from_str(raw.get()).ok()?;
    let texts = files.into_iter().map(|(path, text)| Some((path, text_of(text)?)));
    Package::from_value(&texts.collect::<Option<Value>>()?)
}
