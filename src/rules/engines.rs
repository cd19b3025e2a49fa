//! Faults that only a product's own reader can find, by what it knows of that product's nodes.

use super::prelude::*;

/// An example's nodes, each with its name, its type and its parameters, and what the first leads to.
macro_rules! nodes {
    ($($name:literal $kind:literal $parameters:literal),* => $connections:literal) => {
        concat!(
            "nodes:\n",
            $("  - {name: ", $name, ", type: n8n-nodes-base.", $kind, ", position: [0, 0], parameters: ", $parameters, "}\n",)*
            "connections:\n", $connections, "\n"
        )
    };
}

pub static MULTIPLE_STARTS: Rule = Rule {
    id: "multiple-starts",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::MultipleStarts)],
    summary: "The workflow has a second starting step, and the engine allows only one.",
    explanation: "In a Flowise agentflow that is any node that no edge leads to, so one forgotten node breaks the flow. In \
                  Langflow it is a second chat input.",
    example: Example::new(
        "nodes:\n  - {id: a, data: {name: startAgentflow, inputParams: []}}\n  - {id: b, data: {name: directReplyAgentflow}}\nedges: []\n",
        "edges: []",
        "edges: [{source: a, target: b}]",
    ),
};

pub static OPEN_LOOP: Rule = Rule {
    id: "open-loop",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::OpenLoop)],
    summary: "A loop's body does not lead back to it.",
    explanation: "The loop then runs once at most. If the engine does run it once, this is only a warning.",
    example: Example::new(
        nodes!("Start" "manualTrigger" "{}", "Loop" "splitInBatches" "{}", "Work" "noOp" "{}" => "  Start: {main: [[{node: Loop, type: main, index: 0}]]}
  Loop: {main: [[{node: Work, type: main, index: 0}]]}
  Work: {main: [[]]}"),
        "[[]]",
        "[[{node: Loop, type: main, index: 0}]]",
    ),
};

pub static RESPONSE_MISMATCH: Rule = Rule {
    id: "response-mismatch",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::ResponseMismatch)],
    summary: "A trigger and the step that answers it disagree on who responds.",
    explanation: "The request fails when it arrives, before any other step runs.",
    example: Example::new(
        nodes!("Hook" "webhook" "{path: hook}", "Reply" "respondToWebhook" "{}" => "  Hook: {main: [[{node: Reply, type: main, index: 0}]]}"),
        "path: hook",
        "path: hook, responseMode: responseNode",
    ),
};

pub static MISSING_CREDENTIAL: Rule = Rule {
    id: "missing-credential",
    upstream: "",
    level: Level::Warning,
    stage: Stage::Types,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::MissingCredential)],
    summary: "A step needs a credential, and none is chosen.",
    explanation: "The workflow cannot be published without one. It is only a warning, since a credential is usually \
                  chosen after an import.",
    example: Example::new(nodes!("Mail" "gmailTrigger" "{}" => "  {}"), "parameters:", "credentials: {gmail: {id: '7'}}, parameters:")
        .given("nodeTypes: [{name: n8n-nodes-base.gmailTrigger, version: 1, properties: [], credentials: [{name: gmail, required: true}]}]"),
};
