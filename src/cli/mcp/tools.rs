//! The tools. Their descriptions are what a model reads.

use crate::claims::{Findings, check_claims};
use crate::cli::output::diff;
use crate::cli::status::{Failure, did_you_mean};
use crate::workspace::read_findings;
use crate::{Cursor, LiveWorkflow};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::schemars::{self, JsonSchema};
use rmcp::{tool, tool_router};
use serde::Deserialize;

use super::replies;
use super::sources::{Folder, Opened, Source};

type Reply = Result<String, String>;

impl From<Failure> for String {
    fn from(failure: Failure) -> Self {
        failure.to_string()
    }
}

#[derive(Clone)]
pub struct Tools {
    pub folder: Folder,
}

#[derive(Deserialize, JsonSchema)]
struct Rule {
    /// As a report gives it in brackets, such as `maybe-unset`.
    rule: String,
}

#[derive(Deserialize, JsonSchema)]
struct Spot {
    #[serde(flatten)]
    source: Source,
    /// The step's id. In n8n, the node's name.
    step: String,
    /// A field of the step, as keys joined by `/`: `instructions`, `parameters/url`, `data/prompt_template/0/text`.
    field: String,
    /// The start of a reference in the format's own syntax: `{`, `={{ $('`, `{{#1001.`.
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Claims {
    /// The text to check, in English.
    narrative: String,
    /// The data: CSV, a Markdown table, or JSON rows.
    findings: Option<String>,
    /// In place of `findings`: their file, below the folder in which the server was started.
    path: Option<String>,
}

#[tool_router(server_handler)]
impl Tools {
    /// Says whether an LLM workflow will run, and what to change if not. It reads Dify, n8n, Flowise, Langflow,
    /// neurosurfer and Seer files. Call it after each change, until it answers "Accepted".
    #[tool(annotations(read_only_hint = true))]
    fn validate(&self, Parameters(source): Parameters<Source>) -> Reply {
        let opened = self.folder.open(source)?;
        Ok(replies::verdict(&opened, opened.subject.workflow.validate(&opened.options)))
    }

    /// Gives a diff of the fixes that guess nothing, and what is left after them. It writes no file.
    #[tool(annotations(read_only_hint = true))]
    fn fix(&self, Parameters(source): Parameters<Source>) -> Reply {
        let opened = self.folder.open(source)?;
        let name = opened.subject.main_file().map_or_else(|| "the package's graph".to_owned(), |file| file.name);
        let (diff, mending) = diff::of_safe_fixes(&opened.subject.workflow, &opened.options, &name);
        let change =
            if diff.is_empty() { "No fix is safe.\n".to_owned() } else { format!("Apply this:\n{diff}Then: ") };
        Ok(change + &replies::verdict(&opened, mending.after))
    }

    /// Says what a rule checks, with a workflow that breaks it and one that does not.
    #[tool(annotations(read_only_hint = true))]
    fn explain_rule(&self, Parameters(Rule { rule }): Parameters<Rule>) -> Reply {
        let all = self.folder.options()?.rules(None);
        let hint = || did_you_mean(&rule, all.iter().map(|known| known.id.as_str())).unwrap_or_default();
        all.iter()
            .find(|known| known.id == rule)
            .map(replies::rule)
            .ok_or_else(|| format!("There is no such rule. {}", hint()))
    }

    /// Lists the names that a step can use to complete a reference in one of its fields.
    #[tool(annotations(read_only_hint = true))]
    fn list_readable(&self, Parameters(Spot { source, step, field, text }): Parameters<Spot>) -> Reply {
        let Opened { subject, options, .. } = self.folder.open(source)?;
        let mut live = LiveWorkflow::new(subject.workflow.main_text().unwrap_or_default(), options);
        let cursor = Cursor { step: Some(step.as_str().into()), field, offset: None, text: Some(text) };
        live.completions(&cursor).map(replies::readable).map_err(|error| error.to_string())
    }

    /// Lists the secrets, credentials, models and plugins that a workflow needs where it runs.
    #[tool(annotations(read_only_hint = true))]
    fn requirements(&self, Parameters(source): Parameters<Source>) -> Reply {
        let Opened { subject, options, .. } = self.folder.open(source)?;
        subject
            .workflow
            .requirements(&options)
            .map(|all| replies::requirements(&all))
            .map_err(|report| replies::report(*report))
    }

    /// Checks the figures, trends and ranks in a text against the table that it was written from.
    #[tool(annotations(read_only_hint = true))]
    fn check_claims(&self, Parameters(Claims { narrative, findings, path }): Parameters<Claims>) -> Reply {
        let findings = match (findings, path) {
            (Some(text), None) => Findings::parse(&text).map_err(Failure::new)?,
            (None, Some(path)) => read_findings(&self.folder.input(&path)?).map_err(Failure::new)?,
            _ => return Err("Give either `findings` or `path`.".to_owned()),
        };
        Ok(replies::claims(&check_claims(&[narrative], &findings, &self.folder.options()?.config.claims)))
    }
}
