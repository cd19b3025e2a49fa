//! A model with no tool is told to do what only a tool can.

mod phrases;
mod vocabulary;

use super::prelude::*;

/// The host's tools that are searched for one to suggest.
const TOOLS: usize = 256;

pub static SUSPECTED_CAPABILITY: Rule = Rule {
    id: "suspected-capability",
    upstream: "capability_gap",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::AGENT,
    checks: &[Check::Step(suspected_capability)],
    summary: "A step with no tool is told to do something that needs one.",
    explanation: "The model will pretend that it has. The rule looks for an English verb that opens a clause, with its object \
                  close behind: \"read the file\", \"send an email\". A step that waits for another may have been handed \
                  its data, so there only actions that change the outside world count.",
    example: Example::new(
        flow!("{id: find, instructions: Search the web for news on bees.}" => "find"),
        "bees.",
        "bees., tools: [web_search]",
    ),
};

fn suspected_capability(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let has_tools =
        step.toolkit.as_ref().is_some_and(|toolkit| !toolkit.tools.is_empty() || !toolkit.arguments.is_empty());
    let Some(call) = step.model.as_ref().filter(|_| !has_tools && !step.is(Roles::TOOL_LOOP) && !step.is_damaged())
    else {
        return;
    };
    let first = call.actions.iter().flatten().find_map(|&action| {
        let (node, is_id) = (context.node(action), step.id.is_some_and(|id| id.node == action));
        let matched = match node.spelling() {
            id if is_id && id.bytes().any(|byte| matches!(byte, b'_' | b'-' | b' ')) => {
                phrases::first_capability(&id.replace(['_', '-'], " "))
            }
            _ if is_id => None,
            text => phrases::first_capability(text),
        };
        matched.map(|(capability, words)| (capability, node, words))
    });
    let Some((capability, node, words)) = first.filter(|(capability, ..)| capability.reaches_out || !call.is_wired)
    else {
        return;
    };
    let tagged =
        |tool: &&crate::host::Tool| tool.capabilities.iter().any(|tag| capability.tags.contains(&tag.as_str()));
    let able: Vec<_> =
        context.environment.tools().iter().take(TOOLS).filter(tagged).map(|tool| tool.name.as_str()).collect();
    let suggestion = match (able.is_empty(), context.environment.knows(crate::host::Part::Tools)) {
        (false, _) => format!("Use a tool for it, such as {}.", listed(able, "or")),
        (true, true) if context.environment.tools().len() <= TOOLS => {
            "Use a tool for it; none that is known here can do that.".to_owned()
        }
        (true, _) => "Use a tool for it.".to_owned(),
    };
    let message = format!(
        "{} seems to be told to {}, which a model cannot do without a tool.",
        context.title(id),
        capability.action
    );
    let detail = format!("{} suggests `{}`", quoted(&node.spelling()[words.range()]), capability.tags[0]);
    found.push(Finding::new(node.words(words), message).about(capability.tags[0]).detail(detail).suggest(suggestion));
}
