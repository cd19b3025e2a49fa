//! The shapes asked of a step's result.

use super::prelude::*;
use crate::workflow::SchemaUse;

pub static MISSING_SCHEMA: Rule = Rule {
    id: "missing-schema",
    upstream: "agent.structured_without_schema",
    level: Level::Error,
    stage: Stage::Parse,
    about: Roles::AGENT.union(Roles::CONTRACT),
    checks: &[Check::Flaw(Flaw::MissingSchema)],
    summary: "A structured answer is asked for, with no schema.",
    explanation: "In a graph that is `mode: structured`; `mode: json` has no effect. In blocks it is a `json` contract, which is the default mode.",
    example: Example::new(
        flow!("{id: rate, instructions: Rate bees., mode: structured}" => "rate"),
        "structured",
        "structured, output_schema: {properties: {score: {type: number}}}",
    ),
};

pub static UNKNOWN_SCHEMA: Rule = Rule {
    id: "unknown-schema",
    upstream: "schema",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::AGENT.union(Roles::CONTRACT),
    checks: &[Check::Step(unknown_schema)],
    summary: "A schema given by name does not resolve.",
    explanation: "It is looked up in the environment's `schemas`, where `module:Name` and `module.Name` are the same. Blocks may also name `tools.NAME.output@v1`.",
    example: Example::new(
        flow!("{id: rate, instructions: Rate bees., output_schema: \"shapes:Ratings\"}" => "rate"),
        "Ratings",
        "Rating",
    )
    .given("schemas: {\"shapes:Rating\": {properties: {score: {type: number}}}}"),
};

pub static INVALID_SCHEMA: Rule = Rule {
    id: "invalid-schema",
    upstream: "schema",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::AGENT.union(Roles::CONTRACT),
    checks: &[Check::Flaw(Flaw::InvalidSchema)],
    summary: "A schema is not valid JSON Schema 2020-12, or the format cannot use it.",
    explanation: "A keyword has a value of the wrong form, or a `$ref` points at nothing. A graph's engine also makes a class of it. So its top must be an object with `properties`; and at no level may \
                  `required` name an absent property, `enum` be empty, `type` be only null, or a schema be a boolean. No field's name may start with `_`, or be one that pydantic reserves, such as `model_config`.",
    example: Example::new(
        flow!("{id: rate, instructions: Rate bees., output_schema: {properties: {score: {type: float}}}}" => "rate"),
        "float",
        "number",
    ),
};

pub static SCHEMA_DISABLES_TOOLS: Rule = Rule {
    id: "schema-disables-tools",
    upstream: "agent.shape_disables_tools",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::ONE_ROUND,
    checks: &[Check::Tools(schema_disables_tools)],
    summary: "A plain model step has both an output schema and tools.",
    explanation: "The engine then never offers the tools, and the model makes the answer up. A `react` step may have both.",
    example: Example::new(
        flow!("{id: rate, kind: base, instructions: Rate bees., tools: [web_search], output_schema: {properties: {score: {}}}}" => "rate"),
        "base",
        "react",
    ),
};

fn unknown_schema(context: &Context, id: StepId, found: &mut Found) {
    let Some(SchemaUse { node, named: Some((part, false)) }) = context.step(id).schema else { return };
    if context.environment.knows(part) {
        let name = context.node(node).spelling();
        let finding = Finding::new(
            context.node(node).site(),
            format!("The shape named for the result of {} cannot be found.", context.title(id)),
        )
        .about(name)
        .detail(format!("`{}` is not in the environment's `{}`", excerpt(name), part.name()))
        .suggest("Correct the name, or write the schema in place.");
        let known = context.environment.names_around(crate::host::Part::Schemas, name);
        found.push(finding.or_meant(nearest(name, known)));
    }
}

fn schema_disables_tools(context: &Context, id: StepId, found: &mut Found) {
    if let Some(schema) = context.step(id).schema.as_ref().filter(|_| context.tools(id).next().is_some()) {
        let message =
            format!("{} must answer in a fixed shape, which keeps it from using its tools.", context.title(id));
        let finding = Finding::new(context.node(schema.node).key().site(), message)
            .detail("`kind: base` ignores `tools` when it has an `output_schema`");
        found.push(finding.suggest(
            "Use `kind: react`, or split it into a step that calls the tools and one that shapes the answer.",
        ));
    }
}
