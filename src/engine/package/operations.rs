//! The operations on one text, for a package.

use crate::engine::Submission;
use crate::live::FIX_ROUNDS;
use crate::report::Extent;
use crate::{LiveWorkflow, Options, Package, Refusal, Report, Requirement, Validated};

/// The keys that a package's graph looks up in the environment.
#[cfg(feature = "python")]
#[derive(Default)]
pub(crate) struct Imports {
    pub callables: Vec<String>,
    pub schemas: Vec<String>,
}

impl Package {
    /// As [`validate`](crate::validate). Each location names a file of the package, under `options.file` if that is set.
    pub fn validate(&self, options: &Options) -> Report {
        Submission::of_package(self, options).report(options)
    }

    /// As [`requirements`](crate::requirements).
    pub fn requirements(&self, options: &Options) -> Vec<Requirement> {
        crate::engine::requirements::of_submission(&Submission::of_package(self, options), options)
    }

    /// As [`checked_requirements`](crate::checked_requirements).
    pub fn checked_requirements(&self, options: &Options) -> Result<Vec<Requirement>, Box<Refusal>> {
        crate::engine::requirements::if_readable(&Submission::of_package(self, options), options)
    }

    /// As [`Validated::new`].
    pub fn gate(&self, options: &Options) -> Result<Validated, Box<Refusal>> {
        Validated::of_submission(Submission::of_package(self, options), &self.to_json(), options)
    }

    /// As [`mask_secrets`](crate::mask_secrets), for one of its files.
    pub fn mask_secrets(&self, path: &str, options: &Options) -> Option<String> {
        Some(crate::mask_secrets(self.get(path)?, options))
    }

    /// Applies the fixes that guess nothing, and counts them. A step that has an override is left as it is.
    pub fn apply_safe_fixes(&mut self, options: &Options) -> usize {
        let Some(path) = self.entrypoint() else { return 0 };
        let mut graph = LiveWorkflow::new(self.get(&path).unwrap_or_default(), options.clone());
        let mut mended = Vec::new();
        for _ in 0..FIX_ROUNDS {
            let before = mended.len();
            let (report, _) = Submission::of_package(self, options).verdict(options, Extent::Unabridged);
            graph.mend(report.issues, &mut mended);
            if mended.len() == before || self.insert(&path, graph.text().to_owned()).is_err() {
                break;
            }
        }
        mended.len()
    }

    #[cfg(feature = "python")]
    pub(crate) fn imports(&self) -> Imports {
        let (submission, mut imports) = (Submission::of_package(self, &Options::default()), Imports::default());
        let Some(judged) = submission.judged() else { return imports };
        for step in &judged.workflow.model.steps {
            imports.callables.extend(step.function.as_ref().map(|function| function.path.clone()));
            let named =
                step.schema.as_ref().filter(|schema| matches!(schema.named, Some((crate::host::Part::Schemas, _))));
            imports.schemas.extend(named.map(|schema| judged.workflow.node(schema.node).spelling().to_owned()));
        }
        imports
    }
}
