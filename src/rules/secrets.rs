//! Credentials: stored ones in the wrong place, and typed ones anywhere.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::analysis::{Resolution, Verdict};
use crate::base::text::{same_word, secrets, slip_for};
use crate::document::{Node, Site, Span};
use crate::workflow::{Form, Read, Spaces, Usage, fill};

/// How many of a step's secrets, and of the words of its damaged fields, a name is compared with.
const SECRETS: usize = 64;
const MENTIONS: usize = 4_096;

macro_rules! querying {
    ($fields:literal) => {
        concat!(
            "name: example\nnodes:\n  - {id: ask, kind: react, instructions: Count the bees., tools: [sql], ",
            $fields,
            "}\noutputs: [ask]\n"
        )
    };
}

pub static SECRET_IN_PROMPT: Rule = Rule {
    id: "secret-in-prompt",
    upstream: "secret_in_prompt",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(secret_in_prompt)],
    summary: "A stored secret is named in text that reaches a model.",
    explanation: "Secrets are filled in only for tools, so the model gets the bare `${NAME}`. `${price}` is a dollar sign and a \
                  placeholder, wherever `price` is a value that the field can see.",
    example: Example::new(
        flow!("{id: ask, instructions: \"Count the bees in ${DB_URL}.\"}" => "ask"),
        " in ${DB_URL}",
        "",
    ),
};

pub static UNUSED_SECRET: Rule = Rule {
    id: "unused-secret",
    upstream: "secret_unusable secret_unbound",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Tools(unused_secrets)],
    summary: "A step declares a secret that no tool call receives.",
    explanation: "Declaring one only allows its use. It reaches a tool through `${NAME}` in an argument or setting.",
    example: Example::new(querying!("secrets: [DB_URL]"), "[DB_URL]", "[DB_URL], tool_args: {dsn: \"${DB_URL}\"}"),
};

pub static UNDECLARED_SECRET: Rule = Rule {
    id: "undeclared-secret",
    upstream: "tool_args_template",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::TOOLS,
    checks: &[Check::Read(undeclared_secret)],
    summary: "An argument names a secret that the step does not declare.",
    explanation: "It is not filled in, and the tool gets the bare `${NAME}`.",
    example: Example::new(querying!("tool_args: {dsn: \"${DB_URL}\"}"), "tool_args", "secrets: [DB_URL], tool_args"),
};

pub static HARDCODED_SECRET: Rule = Rule {
    id: "hardcoded-secret",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Step(hardcoded_secrets), Check::Workflow(hardcoded_defaults), Check::Workflow(hardcoded_values)],
    summary: "An API key, token or password is typed into the workflow.",
    explanation: "Workflows get shared and committed. The rule knows passwords in URLs, bearer tokens, keys that start with \
                  `sk-`, those of GitHub, Slack and AWS, and any text given for one of a tool's `secretParameters`. No \
                  report repeats the value.",
    example: Example::new(
        querying!("tool_args: {dsn: \"postgresql://app:hunter2@db/bees\"}"),
        "tool_args: {dsn: \"postgresql://app:hunter2@db/bees\"}",
        "secrets: [DB_URL], tool_args: {dsn: \"${DB_URL}\"}",
    ),
};

fn secret_in_prompt(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let name = context.spell(read.name);
    (resolution.verdict == Verdict::Secret && read.usage.contains(Usage::PROMPT)).then(|| {
        Finding::new(
            read.site(),
            format!("{} names the secret {} in text meant for a model.", context.title(id), quoted(name)),
        )
        .about(name)
        .detail(fill(context.words().secret_in_prompt, &[&context.written(read)]))
        .suggest("Pass it to a tool as an argument, and take it out of the text.")
    })
}

fn undeclared_secret(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let is_undeclared = resolution.verdict == Verdict::Secret && read.form != Form::Secret;
    let step = context.step(id);
    let toolkit = step.toolkit.as_ref().filter(|_| is_undeclared && read.usage.contains(Usage::TAKES_SECRETS))?;
    let name = context.spell(read.name);
    let finding = Finding::new(
        read.site(),
        format!("{} uses the secret {} without declaring it.", context.title(id), quoted(name)),
    )
    .about(name)
    .detail("it is not in the step's `secrets`")
    .suggest(format!("Add {} to the step's secrets.", quoted(name)));
    let declared = toolkit.secrets.iter().take(SECRETS).map(|secret| context.spell(secret.name));
    let meant = nearest(name, declared);
    // Where it could be a slip for another secret or for a value of the workflow, declaring it is a guess.
    let is_sure =
        meant.is_none() && context.analysis.directory.spaces_of(read.name) == Spaces::NONE && !step.is_damaged();
    let declare = Change::Append { step: id, field: "secrets", item: name.to_owned() };
    (!step.mentions.iter().take(MENTIONS).any(|&name| name == read.name))
        .then(|| finding.or_meant(meant).remedy(format!("Declare the secret {}", quoted(name)), is_sure, declare))
}

/// Part of `unknown-variable`. A secret may be stored later, so only a misspelling of a known one is reported.
pub(super) fn misspelled_secret(
    context: &Context,
    id: StepId,
    read: &Read,
    resolution: &Resolution,
) -> Option<Finding> {
    let is_passed = resolution.verdict == Verdict::Secret && read.usage.contains(Usage::TAKES_SECRETS);
    let name =
        Some(context.spell(read.name)).filter(|_| is_passed && context.workflow.semantics().checks_secret_names)?;
    let stored = || context.environment.values.iter().map(|(stored, _)| stored.as_str());
    let meant = slip_for(name, stored()).filter(|_| !stored().any(|known| known.eq_ignore_ascii_case(name)))?;
    let message = format!("{} names the secret {}, which is not stored.", context.title(id), quoted(name));
    let finding = Finding::new(read.site(), message).about(name).detail("it is not in the environment's `values`");
    Some(finding.or_meant(Some(meant)).doubtful(true))
}

fn unused_secrets(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let Some(toolkit) = step.toolkit.as_ref().filter(|toolkit| !toolkit.secrets.is_empty() && !step.is_damaged())
    else {
        return;
    };
    let passed = step.reads.iter().filter(|read| read.usage.contains(Usage::TAKES_SECRETS));
    let used: rustc_hash::FxHashSet<_> = passed.map(|read| read.name).collect();
    for secret in toolkit.secrets.iter().filter(|secret| !used.contains(&secret.name)) {
        let name = context.spell(secret.name);
        let message = format!("{} declares the secret {}, but passes it to no tool.", context.title(id), quoted(name));
        let finding = Finding::new(context.node(secret.node).site(), message).about(name);
        let suggestion = format!("Write ${{{}}} in the tool argument that needs it, or remove it.", excerpt(name));
        found.push(finding.detail("no `tool_args` or `tool_settings` value names it").suggest(suggestion));
    }
}

fn hardcoded_secrets(context: &Context, id: StepId, found: &mut Found) {
    found.extend(
        typed_secrets(context, id).into_iter().filter_map(|secret| typed_into(context, &context.title(id), secret)),
    );
}

fn hardcoded_defaults(context: &Context, found: &mut Placed) {
    for input in &context.workflow.header().inputs {
        let mut secrets = Vec::new();
        input.default.inspect(|&default| find_in(context.node(default), &mut secrets));
        let owner = || format!("the default of input {}", quoted(context.spell(input.binding.name)));
        found.extend(secrets.into_iter().filter_map(|secret| Some((None, typed_into(context, &owner(), secret)?))));
    }
}

fn hardcoded_values(context: &Context, found: &mut Placed) {
    for &(place, value) in &context.workflow.header().values {
        let (value, mut secrets) = (context.node(value), Vec::new());
        match context.workflow.header().globals[place].is_secret && !value.spelling().is_empty() {
            true => secrets.push((value.words(Span::new(0, value.spelling().len())), "a credential")),
            false => find_in(value, &mut secrets),
        }
        let name = context.spell(context.workflow.header().globals[place].name);
        found.extend(secrets.into_iter().filter_map(|secret| {
            Some((None, typed_into(context, &format!("the variable {}", quoted(name)), secret)?.about(name)))
        }));
    }
}

/// A dummy value such as `YOUR_API_KEY` is not reported, though it is still masked.
fn typed_into(context: &Context, owner: &str, (site, sort): (Site, &str)) -> Option<Finding> {
    let text = context.node(site.node).spelling();
    (!secrets::is_placeholder(site.words.map_or(text, |words| &text[words.range()]))).then(|| {
        Finding::new(site, format!("{owner} has {sort} typed into it."))
            .detail("anyone who can read the workflow can use it")
            .suggest("Store it as a secret, and refer to it by name. If this file was shared, replace the credential.")
    })
}

/// Where the step itself holds a credential, and what sort each is.
pub fn typed_secrets(context: &Context, id: StepId) -> Vec<(Site, &'static str)> {
    let (step, mut found) = (context.step(id), Vec::new());
    let is_body = |node: Node| step.bodies.iter().any(|body| body.list == Some(node.id));
    let is_free = |key: Node| context.workflow.dialect.free_fields.iter().any(|free| same_word(free, key.spelling()));
    if let Some(values) = step.toolkit.as_ref().and_then(|toolkit| toolkit.values.as_ref()) {
        values.iter().for_each(|&value| find_in(context.node(value), &mut found));
    } else if step.is(Roles::HIDDEN) {
        find_in(context.node(step.node), &mut found);
    } else if !step.bodies.is_empty() || may_hold_any(context.node(step.node)) {
        let own = context.node(step.node).pairs().filter(|&(key, value)| !is_body(value) && !is_free(key));
        own.for_each(|(_, value)| find_in(value, &mut found));
    }
    if step.toolkit.is_none() {
        return found;
    }
    let parameters = context.tools(id).filter_map(|(_, tool)| tool).flat_map(|tool| &tool.secret_parameters);
    let is_typed = |value: &Node| {
        value.as_str().is_some_and(|text| !text.is_empty() && !text.contains('{') && !text.contains("://"))
    };
    let passed = parameters.filter_map(|parameter| context.argument(id, &parameter.name)).filter(is_typed);
    let declared = step.toolkit.iter().flat_map(|toolkit| &toolkit.credentials).copied();
    let whole: BTreeSet<_> = passed.map(|value| value.id).chain(declared).collect();
    found.retain(|(site, _)| !whole.contains(&site.node));
    for value in whole.into_iter().map(|value| context.node(value)) {
        found.push((value.words(Span::new(0, value.spelling().len())), "a credential"));
    }
    found
}

/// Texts that may be meant for a credential which the step's tool lacks: those under a name that it does not take.
pub fn possible_secrets<'a>(context: &Context<'a>, id: StepId) -> Vec<Node<'a>> {
    let tools = context.called_tools(id);
    let mut wanted = tools.iter().flat_map(|tool| &tool.secret_parameters);
    let Some(toolkit) =
        context.step(id).toolkit.as_ref().filter(|_| wanted.any(|one| context.argument(id, &one.name).is_none()))
    else {
        return Vec::new();
    };
    let taken: BTreeSet<_> =
        tools.iter().flat_map(|tool| context.arguments_for(id, tool)).map(|(one, _)| one.key).collect();
    let strays = toolkit.arguments.iter().filter(|one| one.computed.is_none() && !taken.contains(&one.key));
    strays.map(|one| context.node(one.value)).filter(|value| value.is_text()).collect()
}

fn may_hold_any(value: Node) -> bool {
    let mut may = false;
    value.each_string_where(&secrets::may_hold_secret, &mut |_, _| may = true);
    may
}

fn find_in(value: Node, found: &mut Vec<(Site, &'static str)>) {
    value.each_string_where(&secrets::may_hold_secret, &mut |node, text| {
        let sites = secrets::find(text).into_iter();
        found.extend(sites.map(|one| (node.words(Span::new(one.range.start, one.range.end)), one.sort)));
    });
}
