//! One text or a package, so that no command or request need tell them apart.

use rustc_hash::FxHashSet;

use crate::base::file_names::MANIFEST;
use crate::document::{ParseError, Problem, Span};
use crate::engine::Submission;
use crate::{
    Environment, Issue, LiveWorkflow, Options, OptionsError, Package, Refusal, Report, Requirement, Validated,
};

/// A workflow in any of the forms that it comes in.
#[derive(Clone)]
pub enum Workflow {
    /// YAML or JSON.
    Text(String),
    /// A folder's files, or a map of them.
    Package(Package),
    /// A file that was not read to its end. Its report is `limit-exceeded`.
    TooLarge,
}

/// What the safe fixes did.
pub struct Mending {
    /// The report as it was.
    pub before: Report,
    /// The issues that are gone.
    pub mended: Vec<Issue>,
    /// The report as it is now.
    pub after: Report,
}

impl Workflow {
    /// A package, if the text is a map of its files.
    pub fn of_text(text: String) -> Self {
        // The search spares every other workflow a second parse.
        let package = text.contains(MANIFEST).then(|| Package::parse(&text)).flatten();
        package.map_or(Self::Text(text), Self::Package)
    }

    /// For a package, the JSON map of its files. `None` if it was too large to read.
    pub fn into_text(self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text),
            Self::Package(package) => Some(package.to_json()),
            Self::TooLarge => None,
        }
    }

    /// The text that holds the steps: for a package, that of its graph.
    pub fn main_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Package(package) => package.get(&package.entrypoint()?),
            Self::TooLarge => None,
        }
    }

    /// Adds what a package's Python defines, and gives the modules that could not be read.
    pub fn add_own_definitions(&self, environment: &mut Environment) -> Result<Vec<String>, OptionsError> {
        let Self::Package(package) = self else { return Ok(Vec::new()) };
        let mut learned = crate::python::learn(package, environment);
        *environment = environment.with_learned(&learned)?;
        Ok(serde_json::from_value(learned["_unread"].take()).unwrap_or_default())
    }

    /// As [`validate`](crate::validate).
    pub fn validate(&self, options: &Options) -> Report {
        self.submission(options).report(options)
    }

    /// As [`requirements`](crate::requirements). If no workflow can be read, the report says why: an empty list would
    /// pass for "needs nothing".
    pub fn requirements(&self, options: &Options) -> Result<Vec<Requirement>, Box<Report>> {
        let requirements = crate::engine::requirements::if_readable(&self.submission(options), options);
        requirements.map_err(|refusal| Box::new(refusal.report))
    }

    /// As [`Validated::new`].
    pub fn gate(&self, options: &Options) -> Result<Validated, Box<Refusal>> {
        match self {
            Self::Text(text) => Validated::new(text, options),
            Self::Package(package) => package.gate(options),
            Self::TooLarge => Validated::of_submission(self.submission(options), "", options),
        }
    }

    /// Applies the fixes that guess nothing.
    pub fn apply_safe_fixes(&mut self, options: &Options) -> Mending {
        match self {
            Self::Text(text) => mend_text(text, options),
            Self::Package(package) => mend_package(package, options),
            Self::TooLarge => Mending::nothing(self.validate(options)),
        }
    }

    fn submission(&self, options: &Options) -> Submission {
        match self {
            Self::Text(text) => Submission::of(text.clone(), options),
            Self::Package(package) => Submission::of_package(package, options),
            Self::TooLarge => {
                let error =
                    ParseError { problem: Problem::TooLong(crate::base::limits::TEXT_BYTES), span: Span::default() };
                Submission::of_parsed(Err((String::new(), error)), options)
            }
        }
    }
}

impl Mending {
    fn nothing(report: Report) -> Self {
        Self { before: report.clone(), mended: Vec::new(), after: report }
    }
}

fn mend_text(text: &mut String, options: &Options) -> Mending {
    let mut live = LiveWorkflow::new(text.as_str(), options.clone());
    if live.report().format.is_none() {
        // It may be a broken map of files, which only `validate` knows as one.
        return Mending::nothing(crate::validate(text, options));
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
