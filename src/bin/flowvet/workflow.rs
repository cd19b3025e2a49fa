//! One text or a package, so that no command or request need tell them apart.

use flowvet::{
    Environment, Issue, LiveWorkflow, Options, OptionsError, Package, Refusal, Report, Requirement, Validated,
};
use rustc_hash::FxHashSet;

#[derive(Clone)]
pub enum Workflow {
    Text(String),
    Package(Package),
}

/// What the safe fixes did.
pub struct Mending {
    pub before: Report,
    pub mended: Vec<Issue>,
    pub after: Report,
}

impl Workflow {
    /// A package, if the text is a map of its files.
    pub fn of_text(text: String) -> Self {
        // The search spares every other workflow a second parse.
        let package = text.contains("workflow.yaml").then(|| Package::parse(&text)).flatten();
        package.map_or(Self::Text(text), Self::Package)
    }

    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Package(package) => package.to_json(),
        }
    }

    /// Adds what a package's Python defines, and gives the modules that could not be read.
    pub fn add_own_definitions(&self, environment: &mut Environment) -> Result<Vec<String>, OptionsError> {
        let Self::Package(package) = self else { return Ok(Vec::new()) };
        let mut learned = flowvet::python::learn(package, environment);
        *environment = environment.with_learned(&learned)?;
        Ok(serde_json::from_value(learned["_unread"].take()).unwrap_or_default())
    }

    pub fn validate(&self, options: &Options) -> Report {
        match self {
            Self::Text(text) => flowvet::validate(text, options),
            Self::Package(package) => package.validate(options),
        }
    }

    pub fn requirements(&self, options: &Options) -> Vec<Requirement> {
        match self {
            Self::Text(text) => flowvet::requirements(text, options),
            Self::Package(package) => package.requirements(options),
        }
    }

    pub fn gate(&self, options: &Options) -> Result<Validated, Box<Refusal>> {
        match self {
            Self::Text(text) => Validated::new(text, options),
            Self::Package(package) => package.gate(options),
        }
    }

    pub fn apply_safe_fixes(&mut self, options: &Options) -> Mending {
        match self {
            Self::Text(text) => mend_text(text, options),
            Self::Package(package) => mend_package(package, options),
        }
    }
}

fn mend_text(text: &mut String, options: &Options) -> Mending {
    let mut live = LiveWorkflow::new(text.as_str(), options.clone());
    if live.report().format.is_none() {
        // It may be a broken map of files, which only `validate` knows as one.
        let report = flowvet::validate(text, options);
        return Mending { before: report.clone(), mended: Vec::new(), after: report };
    }
    let before = live.report().clone();
    let mended = live.apply_safe_fixes();
    live.text().clone_into(text);
    Mending { before, mended, after: live.report().clone() }
}

fn mend_package(package: &mut Package, options: &Options) -> Mending {
    let before = package.validate(options);
    let after = if package.apply_safe_fixes(options) > 0 { package.validate(options) } else { before.clone() };
    let left: FxHashSet<_> = after.issues.iter().map(|issue| &issue.key).collect();
    let mended = before.issues.iter().filter(|issue| !left.contains(&issue.key)).cloned().collect();
    Mending { before, mended, after }
}
