//! The stored values that a run needs. They are derived from the workflow each time, and never kept in it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::base::text::secrets::mask;
use crate::document::Span;
use crate::engine::Submission;
use crate::engine::gate::Refusal;
use crate::expr::placeholder::dollar_names;
use crate::host::{Environment, Setting};
use crate::settings::Options;
use crate::workflow::{Form, Read, RequirementKind, Stage, Step, Usage, Workflow};

/// A stored value that a run needs, or something that must be installed or set up for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Requirement {
    /// As the workflow spells it.
    pub name: String,
    /// A stored value has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub kind: Option<RequirementKind>,
    /// A run cannot do without it.
    pub required: bool,
    /// It is set, and has no problem.
    pub satisfied: bool,
    /// Why a value that is set cannot be used. It never quotes the value.
    pub problem: Option<String>,
    /// What needs it: `node:<id>` or `server:<name>`, or else `workflow`.
    pub sources: Vec<String>,
}

#[derive(Default)]
struct Wanted {
    sources: Vec<String>,
    is_connection_url: bool,
    is_included: bool,
}

/// What the workflow's steps and the environment's enabled servers need, sorted by kind and name.
///
/// A text that is no workflow has no steps, and so seems to need nothing. [`checked_requirements`] refuses it.
pub fn requirements(text: &str, options: &Options) -> Vec<Requirement> {
    of_submission(&Submission::of(text.to_owned(), options), options)
}

/// As [`requirements`], unless no workflow can be read. One that only has errors is answered.
pub fn checked_requirements(text: &str, options: &Options) -> Result<Vec<Requirement>, Box<Refusal>> {
    if_readable(&Submission::of(text.to_owned(), options), options)
}

pub(crate) fn if_readable(submission: &Submission, options: &Options) -> Result<Vec<Requirement>, Box<Refusal>> {
    // A step's override that cannot be read may need anything.
    match submission.judged().is_some() && submission.side_faults.iter().all(|fault| fault.step.is_none()) {
        true => Ok(of_submission(submission, options)),
        false => Err(Box::new(Refusal { stage: Stage::Parse, report: submission.report(options) })),
    }
}

pub(crate) fn of_submission(submission: &Submission, options: &Options) -> Vec<Requirement> {
    of_workflow(submission.judged().map(|judged| &judged.workflow), &options.environment)
}

/// Those of [`requirements`] that are not satisfied.
pub fn missing_requirements(text: &str, options: &Options) -> Vec<Requirement> {
    requirements(text, options).into_iter().filter(|requirement| !requirement.satisfied).collect()
}

impl Environment {
    /// Adds stored values, such as a process's variables, over those of the same name. A blank value is unset.
    pub fn set_values(&mut self, values: impl IntoIterator<Item = (String, String)>) {
        let setting =
            |text: String| if crate::base::text::is_blank(&text) { Setting::Unset } else { Setting::Text(text) };
        // The first of a name counts.
        self.values.splice(..0, values.into_iter().map(|(name, text)| (name, setting(text))));
    }
}

pub(crate) fn of_workflow(workflow: Option<&Workflow>, environment: &Environment) -> Vec<Requirement> {
    let mut needs = FxHashMap::<(Option<RequirementKind>, &str), Wanted>::default();
    let mut seen = FxHashSet::default();
    let mut add = |name, source: String, Wanted { is_connection_url, is_included, .. }| {
        let need = needs.entry(name).or_default();
        need.is_connection_url |= is_connection_url;
        need.is_included |= is_included;
        need.sources.extend(seen.insert((name, source.clone())).then(|| mask(&source).into_owned()));
    };
    for (workflow, (id, step)) in
        workflow.iter().flat_map(|workflow| workflow.steps().map(move |step| (workflow, step)))
    {
        for read in
            step.reads.iter().filter(|read| read.form == Form::Secret && read.usage.contains(Usage::TAKES_SECRETS))
        {
            let source = format!("node:{}", workflow.id_of(id).unwrap_or_default());
            let is_connection_url = is_whole_connection_url(workflow, environment, step, read);
            add((None, workflow.spell(read.name)), source, Wanted { is_connection_url, ..Wanted::default() });
        }
    }
    if let Some(workflow) = workflow {
        let of_steps =
            workflow.steps().flat_map(|(id, step)| step.needs.iter().map(move |need| (workflow.id_of(id), need)));
        for (id, need) in workflow.header().needs.iter().map(|need| (None, need)).chain(of_steps) {
            let source = id.map_or("workflow".to_owned(), |id| format!("node:{id}"));
            add(
                (need.kind, workflow.spell(need.name)),
                source,
                Wanted { is_included: need.is_included, ..Wanted::default() },
            );
        }
    }
    for server in environment.servers.iter().filter(|server| server.enabled) {
        for setting in &server.settings {
            dollar_names(setting).for_each(|name| {
                add((None, &setting[name.range()]), format!("server:{}", server.name), Wanted::default())
            });
        }
    }
    let mut needs: Vec<_> = needs.into_iter().collect();
    needs.sort_by_key(|(name, _)| *name);
    let values = Values::of(environment);
    needs.into_iter().map(|((kind, name), need)| Requirement { kind, ..judge(name, need, values.set(name)) }).collect()
}

fn is_whole_connection_url(workflow: &Workflow, environment: &Environment, step: &Step, read: &Read) -> bool {
    let Some(toolkit) = step.toolkit.as_ref() else { return false };
    let tools = || toolkit.tools.iter().filter_map(|&tool| environment.tool(workflow.node(tool).spelling()));
    read.whole == Span::new(0, workflow.node(read.node).spelling().len())
        && toolkit.arguments.iter().filter(|argument| argument.value == read.node).any(|argument| {
            let name = workflow.node(argument.key).spelling();
            tools().filter_map(|tool| tool.secret_parameter(name)).any(|parameter| parameter.is_connection_url)
        })
}

/// The stored values by name. One that is set under the exact name wins, and then one that differs in case.
struct Values<'a> {
    exact: FxHashMap<&'a str, &'a Setting>,
    lowercase: FxHashMap<String, &'a Setting>,
}

impl<'a> Values<'a> {
    fn of(environment: &'a Environment) -> Self {
        let mut values = Self { exact: FxHashMap::default(), lowercase: FxHashMap::default() };
        for (name, setting) in &environment.values {
            if !matches!(values.exact.entry(name).or_insert(setting), Setting::Unset) {
                values.lowercase.entry(name.to_ascii_lowercase()).or_insert(setting);
            }
        }
        values
    }

    fn set(&self, name: &str) -> Option<&'a Setting> {
        let exact = self.exact.get(name).filter(|setting| !matches!(setting, Setting::Unset));
        exact.or_else(|| self.lowercase.get(&name.to_ascii_lowercase())).copied()
    }
}

fn judge(name: &str, need: Wanted, given: Option<&Setting>) -> Requirement {
    let problem = match given {
        Some(Setting::Text(url)) if need.is_connection_url => url_problem(url.trim()).map(str::to_owned),
        _ => None,
    };
    let satisfied = problem.is_none() && (given.is_some() || need.is_included);
    Requirement { name: mask(name).into_owned(), kind: None, required: true, satisfied, problem, sources: need.sources }
}

fn url_problem(url: &str) -> Option<&'static str> {
    let is_scheme =
        |scheme: &str| !scheme.is_empty() && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b"_+".contains(&b));
    let Some((_, rest)) = url.split_once("://").filter(|(scheme, _)| is_scheme(scheme)) else {
        return Some("It is set, but is not a connection URL, which starts with a scheme and \"://\".");
    };
    let after_credentials = rest.rsplit('@').next().unwrap_or(rest);
    let hosts = after_credentials.split(['/', '?', ';']).next().unwrap_or_default();
    let mut ports = hosts.split(',').filter_map(|host| Some(host.rsplit(']').next()?.split_once(':')?.1));
    ports
        .any(|port| !port.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some("It is set, but its port is not a number.")
}
