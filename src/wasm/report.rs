//! A report that JavaScript hands back, as far as a summary needs it. The derived reader is ten times the size.

use crate::host::{Given, OptionsError};
use crate::{Issue, Location, Report, Severity};

pub(super) fn read(given: &Given) -> Result<Report, OptionsError> {
    Ok(Report {
        ok: given.required("ok")?.boolean()?,
        format: None,
        unchecked: given.optional("unchecked", Given::texts)?.unwrap_or_default(),
        blind_spots: serde_json::from_value(given.value["blindSpots"].clone()).unwrap_or_default(),
        issues: given.required("issues")?.items()?.iter().map(issue).collect::<Result<_, _>>()?,
        suppressed: Vec::new(),
        omitted: given.optional("omitted", Given::count)?.unwrap_or(0) as usize,
    })
}

fn issue(given: &Given) -> Result<Issue, OptionsError> {
    let line = given.optional("location", |location| location.required("line")?.count())?;
    Ok(Issue {
        key: String::new(),
        rule: given.required_text("rule")?,
        severity: Severity::named(&given.required_text("severity")?)
            .ok_or_else(|| given.error("has an unknown severity"))?,
        gap: given.optional("gap", Given::boolean)?.unwrap_or(false),
        step: None,
        step_path: Vec::new(),
        subject: None,
        message: given.required_text("message")?,
        detail: given.optional("detail", Given::text)?,
        suggestion: given.optional("suggestion", Given::text)?,
        path: given.optional("path", Given::text)?.unwrap_or_default(),
        range: None,
        location: line.map(|line| Location { file: None, line, column: 1, end_line: line, end_column: 1 }),
        fixes: Vec::new(),
    })
}
