//! What AI nodes lack: a prompt or a session in their input, a fallback model, the switch for their parser.

use super::super::kinds::{NodeType, number};
use super::{all_of, live};
use crate::base::text::{listed, quoted};
use crate::host::Side;
use crate::rules::{Context, Placed};
use crate::schema::{Key, PathFault};
use crate::workflow::{Change, Edge, Finding, StepId, Usage};

/// The fields of an input that a message names.
const SHOWN_FIELDS: usize = 16;

fn is_ai(kind: NodeType) -> bool {
    matches!(kind, NodeType::Ai(_))
}

fn calls_model(kind: NodeType) -> bool {
    matches!(kind, NodeType::Ai("agent" | "agentTool" | "chainLlm"))
}

fn attached<'c>(context: &'c Context, id: StepId, sort: &'c str) -> impl Iterator<Item = &'c Edge> {
    let port = context.step(id).ports.as_ref().and_then(|ports| ports.find(Side::In, Some(sort)));
    context.workflow.edges.entering(id).iter().filter(move |edge| edge.to_port == port)
}

/// If the input is known to lack the field: those that it has.
fn lacks(context: &Context, id: StepId, field: &str) -> Option<String> {
    let input = context.analysis.incoming_type(context.workflow, id);
    (input.take(&Key::Field(field.to_owned())) == Err(PathFault::NoSuchField)).then(|| {
        format!("its input has only {}", listed(input.field_names(SHOWN_FIELDS).iter().map(String::as_str), "and"))
    })
}

pub fn lacking_inputs(context: &Context, found: &mut Placed) {
    let has_chat = std::cell::LazyCell::new(|| {
        all_of(context, |kind| matches!(kind, NodeType::Ai("chatTrigger" | "manualChatTrigger"))).next().is_some()
    });
    for (id, node) in live(context, is_ai) {
        let mut refuse =
            |site, what: &str, field: &str, detail: Option<String>, advice: &str| {
                let message = || {
                    format!(
                        "{} takes its {what} from the field {}, which its input does not have.",
                        context.title(id),
                        quoted(field)
                    )
                };
                found.extend(detail.map(|detail| {
                    (Some(id), Finding::new(site, message()).about(field).detail(detail).suggest(advice))
                }));
            };
        if node.chooses_prompt() && node.word("promptType", "auto") == "auto" {
            let advice = "Set Source for Prompt to \"Define below\", and write the prompt.";
            refuse(context.heading(id).site(), "prompt", "chatInput", lacks(context, id, "chatInput"), advice);
        }
        for read in
            context.step(id).reads.iter().filter(|read| read.usage & (Usage::STRICT | Usage::DORMANT) == Usage::STRICT)
        {
            let Some(Key::Field(field)) = read.path.first().map(|segment| &segment.key) else { continue };
            refuse(
                read.whole_site(),
                "prompt",
                field,
                lacks(context, id, field),
                "Read a field that the input has. What a webhook is sent is under `body`.",
            );
        }
        if node.chooses_session() && node.word("sessionIdType", "fromInput") == "fromInput" && !*has_chat {
            let roots = context.analysis.owners_of(context.workflow, id).unwrap_or_default();
            let details: Option<Vec<_>> = roots.into_iter().map(|root| lacks(context, root, "sessionId")).collect();
            let advice = "Set Session ID to \"Define below\", and give it a key.";
            refuse(context.heading(id).site(), "session", "sessionId", details.and_then(|mut all| all.pop()), advice);
        }
    }
}

pub fn lacking_fallbacks(context: &Context, found: &mut Placed) {
    for (id, node) in live(context, calls_model).filter(|(_, node)| node.is_set("needsFallback")) {
        let input = |edge: &Edge| number(context.node(context.workflow.link_at(edge.origin?).node).get("index")?);
        let inputs: Vec<_> = attached(context, id, "ai_languageModel").map(input).collect();
        if let [only] = inputs[..] {
            let label = if only == Some(1.0) { "Model" } else { "Fallback Model" };
            let finding = Finding::new(
                node.get("needsFallback").unwrap_or(node.node).site(),
                format!("{} has nothing attached as its {}.", context.title(id), quoted(label)),
            );
            found.push((Some(id), finding.about(label).suggest("Attach one, or switch the fallback off.")));
        }
    }
}

pub fn ignored_parsers(context: &Context, found: &mut Placed) {
    for (id, node) in live(context, calls_model).filter(|(_, node)| !node.may_be_set("hasOutputParser")) {
        let has_switch = match node.name() {
            "agent" => node.version > 1.2,
            "chainLlm" => ![1.0, 1.1, 1.3].contains(&node.version),
            _ => true,
        };
        if let Some(edge) = attached(context, id, "ai_outputParser").next().filter(|_| has_switch) {
            let finding = Finding::new(
                context.heading(id).site(),
                format!("{} does not use {}, which is attached to it.", context.title(id), context.title(edge.from)),
            );
            let finding = finding
                .about("hasOutputParser")
                .suggest("Switch on Require Specific Output Format, or remove the parser.")
                .doubtful(true);
            let change = node.parameters.map(|map| Change::Set {
                map: map.id,
                key: "hasOutputParser",
                value: Some(true.into()),
            });
            found.push((
                Some(id),
                change.into_iter().fold(finding, |finding, change| finding.guess("Use the parser", change)),
            ));
        }
    }
}
