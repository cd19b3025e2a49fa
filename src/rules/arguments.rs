//! What tools and functions are called with.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::document::NodeId;
use crate::schema::{Fit, Kinds, Leniency, Schema, Type};
use crate::workflow::{Budget, Source, Space, Traits};

/// A step's dependencies or arguments that a name is compared with, and the tools whose parameters it is.
const COMPARED: usize = 64;
const TOOLS: usize = 16;

const SEARCH: &str = "tools:
  - name: web_search
    inputSchema: {properties: {query: {type: string}, limit: {type: integer}}, required: [query]}";

pub static MISSING_ARGUMENT: Rule = Rule {
    id: "missing-argument",
    upstream: "tool_args",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::TOOL_CALL.union(Roles::FUNCTION).union(Roles::HOSTED),
    checks: &[
        Check::Flaw(crate::workflow::Flaw::MissingArgument),
        Check::Wired(missing_for_tool),
        Check::Wired(missing_for_function),
    ],
    summary: "A tool or function gets no value for a required parameter.",
    explanation: "In a graph, both get the inputs, the direct dependencies and the loop variables by name, and a tool its \
                  `tool_args` too. Variables are not passed. An agent's model supplies what is missing, so agents are exempt.",
    example: Example::new(
        flow!("{id: find, kind: tool, tools: [web_search], tool_args: {limit: 3}}" => "find"),
        "limit",
        "query: bees, limit",
    )
    .given(SEARCH),
};

pub static UNUSED_ARGUMENT: Rule = Rule {
    id: "unused-argument",
    upstream: "binding.unused_argument",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::TOOLS,
    checks: &[Check::Flaw(Flaw::UnusedArgument), Check::Tools(unused_arguments)],
    summary: "A step passes an argument that none of its tools takes.",
    explanation: "The engine silently drops it. The rule is silent unless the parameters of all the step's tools are \
                  known.",
    example: Example::new(
        flow!("{id: find, kind: tool, tools: [web_search], tool_args: {query: bees, limt: 3}}" => "find"),
        "limt",
        "limit",
    )
    .given(SEARCH),
};

/// Whether the call is given this name implicitly, or may be once another fault is fixed.
fn is_passed(context: &Context, id: StepId, name: &str) -> bool {
    let (step, model) = (context.step(id), &context.workflow.model);
    let is_awaited = |one: crate::workflow::Named| {
        context.workflow.find(context.scope_of(id), one.name).is_none()
            && crate::base::text::is_near(context.spell(one.name), name)
    };
    let is_given =
        |name| context.analysis.directory.spaces_of(name).has(Space::Answer) || context.passed_as(id, name).is_some();
    model.header.inputs_damaged
        || step.has(Traits::WIRING_DAMAGED)
        || model.names.find(name).is_some_and(is_given)
        || step.links.iter().take(COMPARED).filter_map(|link| link.from.step).any(is_awaited)
}

fn missing_for_tool(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let (Some(toolkit), Some((node, Some(tool)))) =
        (&step.toolkit, context.tools(id).next().filter(|_| step.is(Roles::TOOL_CALL)))
    else {
        return;
    };
    let keys = || toolkit.arguments.iter().map(|argument| context.node(argument.key).spelling());
    let is_supplied =
        |name: &str| context.argument(id, name).is_some() || (toolkit.gets_context && is_passed(context, id, name));
    let required =
        tool.parameters.iter().flat_map(|parameters| parameters.required.iter()).filter(|_| !step.is_damaged());
    for name in required.filter(|name| !is_supplied(name)) {
        let secret = tool.secret_parameter(name);
        let suggestion = match (
            secret.filter(|_| toolkit.gets_context),
            nearest(name, keys().take(COMPARED).filter(|key| tool.parameter(key).is_none())),
        ) {
            (_, Some(slip)) => format!("Rename {} to {}.", quoted(slip), quoted(name)),
            (Some(_), _) => format!("Declare a secret on the step, and pass it as `{}: ${{NAME}}`.", excerpt(name)),
            _ => format!("Add {} to the step's arguments.", quoted(name)),
        };
        let help = secret.and_then(|secret| secret.help.as_ref()).map_or(String::new(), |help| format!(": {help}"));
        let message = format!("{} gives its tool no value for {}.", context.title(id), quoted(name));
        let detail = format!("`{}` requires it{help}", excerpt(&tool.name));
        found.push(Finding::new(node.site(), message).about(name).detail(detail).suggest(suggestion));
    }
}

fn missing_for_function(context: &Context, id: StepId, found: &mut Found) {
    let (Some(function), Some(Some(signature))) = (&context.step(id).function, context.signature(id)) else { return };
    // With no declared inputs, a caller may pass anything.
    let required = signature.required.iter().filter(|_| !context.workflow.header().inputs.is_empty());
    for name in required.filter(|name| !is_passed(context, id, name)) {
        let message = format!("{} gives its function no value for {}.", context.title(id), quoted(name));
        let detail = format!(
            "`{}` requires it; only inputs, dependencies and loop variables are passed",
            excerpt(&function.path)
        );
        let finding = Finding::new(context.node(function.node).site(), message).about(name).detail(detail);
        found.push(finding.suggest("Declare an input of that name, or wait for a step with that id."));
    }
}

fn unused_arguments(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let Some(toolkit) = step.toolkit.as_ref().filter(|toolkit| !toolkit.arguments.is_empty()) else { return };
    let known: Option<Vec<_>> =
        context.tools(id).map(|(_, tool)| tool?.parameters.as_ref().filter(|all| all.closed)).collect();
    let Some(known) = known.filter(|known| !known.is_empty() || (step.is(Roles::ONE_ROUND) && !step.is_damaged()))
    else {
        return;
    };
    let names = || known.iter().flat_map(|parameters| parameters.names());
    let tools = context.tools(id).filter_map(|(_, tool)| tool);
    let taken: FxHashSet<_> = tools.flat_map(|tool| context.arguments_for(id, tool)).map(|(one, _)| one.key).collect();
    for key in toolkit.arguments.iter().map(|argument| context.node(argument.key)) {
        let name = key.spelling();
        if !taken.contains(&key.id) {
            let finding = Finding::new(key.site(), format!("No tool of {} takes {}.", context.title(id), quoted(name)))
                .about(name);
            let detail = if names().next().is_none() {
                if known.is_empty() { "the step has no `tools`" } else { "there are no parameters" }.to_owned()
            } else {
                format!("the parameters are {}", listed(names(), "and"))
            };
            found.push(
                finding.detail(detail).suggest("Remove it.").or_meant(nearest(
                    name,
                    known
                        .iter()
                        .take(TOOLS)
                        .flat_map(|parameters| parameters.all.names.around(name))
                        .filter(|free| context.argument(id, free).is_none()),
                )),
            );
        }
    }
}

/// Part of `type-mismatch`.
pub(super) fn misfits(context: &Context, id: StepId, found: &mut Found) {
    if context.step(id).toolkit.as_ref().is_none_or(|toolkit| toolkit.arguments.is_empty()) {
        return;
    }
    let mut reported = FxHashSet::default();
    for tool in context.called_tools(id) {
        for (argument, schema) in context.arguments_for(id, tool) {
            let (name, value) = (context.node(argument.key).spelling(), context.node(argument.value));
            let is_optional = tool.parameters.iter().all(|all| !all.required.has(name));
            if context.workflow.semantics().arguments == Leniency::Exact && is_optional && value.is_null() {
                continue;
            }
            match fit_of(context, id, argument.value, argument.computed.as_ref(), schema) {
                Fit::Unexplored => found.push(Finding::past_budget(value.site(), Budget::Schemas)),
                Fit::Wants(wanted) if reported.insert(argument.key) => {
                    let message =
                        format!("{} passes a value for {} that its tool cannot take.", context.title(id), quoted(name));
                    found.push(
                        Finding::new(value.site(), message)
                            .about(name)
                            .detail(format!("it breaks the `inputSchema` of `{}`", excerpt(&tool.name)))
                            .suggest(format!("Pass {wanted}.")),
                    );
                }
                _ => {}
            }
        }
    }
}

/// Part of `type-mismatch`: a value that reaches a tool only because it is named like a parameter.
pub(super) fn misfitting_context(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if !step.toolkit.as_ref().is_some_and(|toolkit| toolkit.gets_context) || step.is_damaged() {
        return;
    }
    let Some((node, Some(tool))) = context.tools(id).next() else { return };
    let Some(parameters) = &tool.parameters else { return };
    for (name, schema) in parameters.names().zip(parameters.all.items()) {
        let passed = context.workflow.model.names.find(name).and_then(|name| context.passed_as(id, name));
        let Some(passed) = passed.filter(|_| context.argument(id, name).is_none()) else { continue };
        let (binding, wanted) = (passed.get(context.workflow), Type::Schema(schema.clone()).kinds());
        let given = context.analysis.type_of(passed, binding);
        // A model's plain text fits a number, a boolean or an enum only if the prompt asked for just that.
        let is_accident = given == Type::Prose
            && (!wanted.contains(Kinds::STRING) || schema.has_choices())
            && !parameters.required.has(name)
            && (wanted - Kinds::NULL == Kinds::BOOLEAN || step.reads.iter().any(|read| read.name == binding.name));
        if !is_accident && (given.kinds().is_empty() || given.kinds().coerced().intersects(wanted)) {
            continue;
        }
        let sort = match binding.space {
            Space::Input => "input",
            Space::Result => "result of step",
            _ => "loop variable",
        };
        let message = format!(
            "{} hands its tool the {sort} {}, which does not fit the tool's parameter of that name.",
            context.title(id),
            quoted(name)
        );
        let site = step
            .links
            .iter()
            .filter_map(|link| link.from.step)
            .find(|one| one.name == binding.name)
            .map_or(node, |one| context.node(one.node));
        let finding = Finding::new(site.site(), message).about(name).detail(format!(
            "inputs, dependencies and loop variables are passed by name, and `{}` takes {} here",
            excerpt(&tool.name),
            if schema.has_choices() { "one of a few words".to_owned() } else { wanted.describe() },
        ));
        found.push(finding.suggest(format!("Rename it, or set {} in the step's arguments.", quoted(name))));
    }
}

/// Whether a value, be it written out or computed in the run, can fit the schema.
pub(super) fn fit_of(context: &Context, id: StepId, value: NodeId, computed: Option<&Source>, schema: &Schema) -> Fit {
    let Some(source) = computed else {
        return schema.fit(&context.node(value).to_value(), context.workflow.semantics().arguments);
    };
    let (wanted, given) =
        (Type::Schema(schema.clone()).kinds(), context.analysis.type_from(context.workflow, id, source).kinds());
    if wanted.intersects(given) || given.is_empty() { Fit::Fits } else { Fit::Wants(wanted.describe()) }
}
