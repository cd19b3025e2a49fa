//! What tools and functions are called with.

use super::prelude::*;
use crate::document::NodeId;
use crate::host::Tool;
use crate::schema::{Leniency, Schema, Type};
use crate::workflow::{Source, Space, Traits};

const SEARCH: &str = "tools:
  - name: web_search
    inputSchema: {properties: {query: {type: string}, limit: {type: integer}}, required: [query]}";

pub static MISSING_ARGUMENT: Rule = Rule {
    id: "missing-argument",
    upstream: "tool_args",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::TOOL_CALL.union(Roles::FUNCTION).union(Roles::DRAWN),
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
    checks: &[Check::Step(unused_arguments)],
    summary: "No tool on the step takes a bound argument.",
    explanation: "It is dropped without a word. The rule is silent unless the parameters of all the step's tools are known.",
    example: Example::new(
        flow!("{id: find, kind: tool, tools: [web_search], tool_args: {query: bees, limt: 3}}" => "find"),
        "limt",
        "limit",
    )
    .given(SEARCH),
};

/// Whether the name reaches the step's call without being bound, or may once another fault is mended.
fn is_passed(context: &Context, id: StepId, name: &str) -> bool {
    let (step, model) = (context.step(id), &context.workflow.model);
    let is_awaited = |one: &crate::workflow::Named| {
        context.analysis.wiring.find(step.scope, one.name).is_none()
            && crate::text::is_near(context.spell(one.name), name)
    };
    let is_given = |name| {
        let spaces = context.analysis.directory.spaces_of(name);
        spaces.has(Space::Input)
            || spaces.has(Space::Answer)
            || context.passed_names(id).any(|(passed, _)| passed == name)
    };
    model.inputs_damaged
        || step.traits.contains(Traits::WIRING_DAMAGED)
        || model.names.find(name).is_some_and(is_given)
        || step.waits_for.iter().take(64).any(is_awaited)
}

fn missing_for_tool(context: &Context, id: StepId, found: &mut Findings) {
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
            nearest(name, keys().take(64).filter(|key| tool.parameter(key).is_none())),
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

fn missing_for_function(context: &Context, id: StepId, found: &mut Findings) {
    let (Some(function), Some(Some(signature))) = (&context.step(id).function, context.signature(id)) else { return };
    // With no declared inputs, a caller may pass anything.
    let required = signature.required.iter().filter(|_| !context.workflow.model.inputs.is_empty());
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

fn unused_arguments(context: &Context, id: StepId, found: &mut Findings) {
    let step = context.step(id);
    let Some(toolkit) = step.toolkit.as_ref().filter(|toolkit| !toolkit.arguments.is_empty()) else { return };
    let known: Option<Vec<_>> =
        context.tools(id).map(|(_, tool)| tool?.parameters.as_ref().filter(|all| all.closed)).collect();
    let Some(known) = known.filter(|known| !known.is_empty() || (step.is(Roles::ONE_ROUND) && !step.is_damaged()))
    else {
        return;
    };
    let names = || known.iter().flat_map(|parameters| parameters.names());
    for key in toolkit.arguments.iter().map(|argument| context.node(argument.key)) {
        let name = key.spelling();
        if known.iter().all(|parameters| parameters.get(name).is_none()) {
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
                        .take(16)
                        .flat_map(|parameters| parameters.all.names.around(name))
                        .filter(|free| context.argument(id, free).is_none()),
                )),
            );
        }
    }
}

/// Part of `type-mismatch`.
pub(super) fn misfits(context: &Context, id: StepId, found: &mut Findings) {
    let step = context.step(id);
    let Some(toolkit) = &step.toolkit else { return };
    let called =
        context.tools(id).take(if step.is(Roles::TOOL_CALL) { 1 } else { usize::MAX }).filter_map(|(_, tool)| tool);
    for argument in &toolkit.arguments {
        let name = context.node(argument.key).spelling();
        let is_left_out = |tool: &Tool| {
            let is_optional = tool.parameters.iter().all(|all| !all.required.has(name));
            context.workflow.dialect.arguments == Leniency::Exact
                && is_optional
                && context.node(argument.value).is_null()
        };
        let misfit = |tool: &Tool| {
            Some((
                tool.name.clone(),
                wanted_instead(
                    context,
                    id,
                    argument.value,
                    argument.computed.as_ref(),
                    tool.parameter(name).filter(|_| !is_left_out(tool))?,
                )?,
            ))
        };
        if let Some((tool, wanted)) = called.clone().find_map(misfit) {
            let message =
                format!("{} passes a value for {} that its tool cannot take.", context.title(id), quoted(name));
            let finding = Finding::new(context.node(argument.value).site(), message).about(name);
            found.push(
                finding
                    .detail(format!("it breaks the `inputSchema` of `{}`", excerpt(&tool)))
                    .suggest(format!("Pass {wanted}.")),
            );
        }
    }
}

/// What the schema wants, if the value cannot fit it.
pub(super) fn wanted_instead(
    context: &Context,
    id: StepId,
    value: NodeId,
    computed: Option<&Source>,
    schema: &Schema,
) -> Option<String> {
    let Some(source) = computed else {
        return schema.misfit(&context.node(value).to_value(), context.workflow.dialect.arguments);
    };
    let (wanted, given) =
        (Type::Schema(schema.clone()).kinds(), context.analysis.type_from(context.workflow, id, source).kinds());
    (!wanted.intersects(given) && !given.is_empty()).then(|| wanted.describe())
}
