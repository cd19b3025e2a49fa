//! Steps that call a model.

use super::prelude::*;
use crate::base::text::NameList;
use crate::workflow::ModelCall;

const CALLS_MODELS: Roles = Roles::AGENT.union(Roles::ROUTER);
const POEM: &str = flow!("{id: draft, instructions: Write a poem.}" => "draft");

pub static NO_INSTRUCTIONS: Rule = Rule {
    id: "no-instructions",
    upstream: "agent.no_instructions",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::AGENT,
    checks: &[Check::Flaw(Flaw::NoInstructions), Check::Step(no_instructions)],
    summary: "A model step has no prompt.",
    explanation: "In a graph, its `instructions`, `purpose`, `goal` and `description` are all blank.",
    example: Example::new(flow!("{id: draft}" => "draft"), "id: draft", "id: draft, instructions: Write a poem."),
};

pub static NO_MODEL: Rule = Rule {
    id: "no-model",
    upstream: "agent.no_model_available",
    level: Level::Error,
    stage: Stage::Types,
    about: CALLS_MODELS,
    checks: &[Check::Step(no_model)],
    summary: "A step needs a model, and the host has none.",
    explanation: "The environment's `providers` (for blocks, `models`) is an empty list. If that key is absent, the \
                  rule does not fire.",
    example: Example::new(POEM, "instructions: Write a poem.", "kind: output, value: Roses are red.")
        .given("providers: []"),
};

pub static DEFAULT_MODEL: Rule = Rule {
    id: "default-model",
    upstream: "agent.no_model",
    level: Level::Info,
    stage: Stage::Types,
    about: Roles::AGENT,
    checks: &[Check::Step(default_model)],
    summary: "A model step names no provider of its own.",
    explanation: "It runs on the host's default, which may differ from one host to the next.",
    example: Example::new(POEM, "id: draft,", "id: draft, provider: openai,").given("providers: [openai]"),
};

pub static UNKNOWN_MODEL: Rule = Rule {
    id: "unknown-model",
    upstream: "provider",
    level: Level::Error,
    stage: Stage::Types,
    about: CALLS_MODELS.union(Roles::HOSTED),
    checks: &[Check::Step(unknown_model)],
    summary: "The provider or model named is not set up.",
    explanation: "A graph's `provider` must be among the environment's `providers`. Its `model` is never checked. A block's `model` must be among its `models`.",
    example: Example::new(
        flow!("{id: draft, provider: openia, instructions: Write a poem.}" => "draft"),
        "openia",
        "openai",
    )
    .given("providers: [openai]"),
};

/// The step's call, and the names that the host is known to have for it.
fn call<'a>(context: &Context<'a>, id: StepId) -> Option<(&'a ModelCall, &'a NameList)> {
    let call = context.step(id).model.as_ref()?;
    Some((call, context.environment.model_names(call.registry)?))
}

fn no_instructions(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if step.model.as_ref().is_some_and(|call| !call.is_instructed) && !step.is_damaged() {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} does not tell the model what to do.", context.title(id)),
        );
        found.push(finding.detail("its prompt is absent or blank").suggest("Write its prompt."));
    }
}

fn no_model(context: &Context, id: StepId, found: &mut Found) {
    if let Some((call, _)) = call(context, id)
        .filter(|(call, known)| known.is_empty() && call.is_made && (call.must_choose || call.choice.is_none()))
    {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} needs a model, and none is set up.", context.title(id)),
        );
        found.push(
            finding
                .detail(format!("the environment's `{}` is empty", call.registry.name()))
                .suggest("Set up a model on the host."),
        );
    }
}

fn default_model(context: &Context, id: StepId, found: &mut Found) {
    if let Some((_, known)) = call(context, id)
        .filter(|(call, known)| !known.is_empty() && call.choice.is_none() && !context.step(id).is_damaged())
    {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} runs on the host's default model.", context.title(id)),
        );
        let suggestion = format!("To pin it, choose {}.", listed(known.iter(), "or"));
        found.push(finding.detail("it has no `provider`").suggest(suggestion));
    }
}

fn unknown_model(context: &Context, id: StepId, found: &mut Found) {
    let Some((&ModelCall { choice: Some(choice), registry, must_choose, .. }, known)) = call(context, id) else {
        return;
    };
    let name = context.node(choice).spelling();
    if !(known.has(name) || (must_choose && known.is_empty())) {
        let finding = Finding::new(
            context.node(choice).site(),
            format!("{} asks for {}, which is not set up.", context.title(id), quoted(name)),
        )
        .about(name)
        .detail(format!("it is not among the environment's `{}`", registry.name()))
        .suggest(if known.is_empty() {
            "Set it up on the host.".to_owned()
        } else {
            format!("Choose {}.", listed(known.iter(), "or"))
        });
        found.push(finding.or_meant(nearest(name, known.around(name))));
    }
}
