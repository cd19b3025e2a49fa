//! The native half of the Python package. Answers cross as JSON, and no call holds the GIL while it works.

mod request;

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

create_exception!(flowvet, InputError, PyValueError, "A file, an environment, a config or a table cannot be used.");

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use flowvet::claims::Findings;
    use flowvet::workspace::{Mending, Subject, on_large_stack};
    use pyo3::prelude::*;
    use serde_json::{Value, json};

    #[pymodule_export]
    use super::InputError;
    use crate::request::{Failure, Given, Settings};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn validate(py: Python<'_>, workflow: Given, settings: Settings) -> PyResult<String> {
        answer(py, || {
            let (subject, options, warnings) = settings.open(workflow)?;
            Ok((json!(subject.workflow.validate(&options)), warnings))
        })
    }

    #[pyfunction]
    fn fix(py: Python<'_>, workflow: Given, settings: Settings) -> PyResult<String> {
        answer(py, || {
            let is_object = matches!(workflow, Given::Object { .. });
            let (mut subject, options, warnings) = settings.open(workflow)?;
            let Mending { mended, after, .. } = subject.workflow.apply_safe_fixes(&options);
            let is_dict = is_object || subject.is_folder();
            let text = subject.into_text().ok_or_else(|| flowvet::summarize(&after))?;
            Ok((json!({ "text": text, "isDict": is_dict, "fixed": mended, "report": after }), warnings))
        })
    }

    #[pyfunction]
    fn requirements(
        py: Python<'_>,
        workflow: Given,
        settings: Settings,
        values: Vec<(String, String)>,
    ) -> PyResult<String> {
        answer(py, || {
            let (Subject { workflow, .. }, mut options, warnings) = settings.open(workflow)?;
            options.environment.set_values(values);
            Ok((json!(workflow.requirements(&options).map_err(|report| flowvet::summarize(&report))?), warnings))
        })
    }

    #[pyfunction]
    fn check_claims(py: Python<'_>, claims: Vec<String>, findings: Given, settings: Settings) -> PyResult<String> {
        answer(py, || {
            let findings = match findings {
                Given::File { path } => flowvet::workspace::read_findings(&flowvet::workspace::Input::Path(path))?,
                Given::Text { text } | Given::Object { json: text } => Findings::parse(&text)?,
            };
            let check = flowvet::claims::check_claims(&claims, &findings, &settings.options()?.config.claims);
            Ok((json!(check.in_characters(&claims)), Vec::new()))
        })
    }

    #[pyfunction]
    fn summarize(report: &str) -> PyResult<String> {
        Ok(flowvet::summarize(&serde_json::from_str(report).map_err(Failure::from)?))
    }

    #[pyfunction]
    fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| on_large_stack(|| flowvet::cli::run(arguments)))
    }

    /// A Python thread's stack may be too small for the deepest workflow.
    fn answer(py: Python<'_>, work: impl FnOnce() -> Result<(Value, Vec<String>), Failure> + Send) -> PyResult<String> {
        Ok(py.detach(|| on_large_stack(|| work().map(|answer| json!(answer).to_string())))?)
    }
}
