//! Workflows that would run, but that their engine's own check refuses. The format's reader marks them.

use super::prelude::*;

pub static ENGINE_REFUSES: Rule = Rule {
    id: "engine-refuses",
    upstream: "",
    level: Level::OptIn,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::EngineRefuses)],
    summary: "The graph would run, but the gate of neurosurfer 2.0.0 refuses it.",
    explanation: "Turn this rule on if your graphs must also pass neurosurfer's own check. That check refuses a router \
                  in a body; a handler's `{id__error}`; a loop's collected results in tool arguments or an output; \
                  `{inputs[x]}`; `${price}` in a prompt; an unknown name in a prompt field that is not used; a tool \
                  argument that takes a field of a step with no inline schema; and an input that only a description or \
                  a label router reads.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: draft, instructions: \"Write about {inputs[topic]}.\"}" => "draft"),
        "inputs[topic]",
        "inputs.topic",
    ),
};
