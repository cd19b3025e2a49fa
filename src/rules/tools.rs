//! Whether a step has the tools that it needs.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::base::text::{is_near, slip_for};
use crate::document::Node;
use crate::host::Part;
use crate::workflow::ScopeId;

const SEARCH: &str = "tools: [{name: web_search}, {name: browse}]";

pub static MISSPELLED_TOOL: Rule = Rule {
    id: "misspelled-tool",
    upstream: "tool_typo",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::TOOLS.union(Roles::HOSTED),
    checks: &[Check::Tools(misspelled_tools)],
    summary: "An unknown tool is within two edits of a known one.",
    explanation: "Case and separators are ignored. Anything further off is a `missing-tool`.",
    example: Example::new(
        flow!("{id: find, kind: react, instructions: Study bees., tools: [web_serch]}" => "find"),
        "serch",
        "search",
    )
    .given(SEARCH),
};

pub static MISSING_TOOL: Rule = Rule {
    id: "missing-tool",
    upstream: "tool_gap",
    level: Level::Gap,
    stage: Stage::Types,
    about: Roles::TOOLS.union(Roles::HOSTED),
    checks: &[Check::Tools(missing_tools)],
    summary: "Nothing provides the tool.",
    explanation: "The workflow may be right, and only need the tool to be installed. So this error is shown \
                  separately, as a gap.",
    example: Example::new(
        flow!("{id: find, kind: react, instructions: Study bees., tools: [library]}" => "find"),
        "library",
        "web_search",
    )
    .given(SEARCH),
};

pub static TOOLLESS_AGENT: Rule = Rule {
    id: "toolless-agent",
    upstream: "capability",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::TOOL_LOOP,
    checks: &[Check::Step(toolless_agent)],
    summary: "A react step has no tools.",
    explanation: "It exists to call tools, and the engine refuses one that has none.",
    example: Example::new(
        flow!("{id: find, kind: react, instructions: Study bees.}" => "find"),
        "bees.",
        "bees., tools: [web_search]",
    ),
};

pub static TOO_FEW_TOOL_ROUNDS: Rule = Rule {
    id: "too-few-tool-rounds",
    upstream: "agent.tools_exceed_rounds",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::ONE_ROUND,
    checks: &[Check::Tools(too_few_tool_rounds)],
    summary: "A step has several tools, and one round of calls.",
    explanation: "It cannot use one tool's result to call another.",
    example: Example::new(
        flow!("{id: find, kind: base, instructions: Study bees., tools: [web_search, browse]}" => "find"),
        "base",
        "react",
    ),
};

pub static BODY_ONLY_TOOL: Rule = Rule {
    id: "body-only-tool",
    upstream: "",
    level: Level::Warning,
    stage: Stage::Types,
    about: Roles::TOOLS,
    checks: &[Check::Workflow(body_only_tools)],
    summary: "A tool is named only inside a body, where the engine's own runner does not look for it.",
    explanation: "neurosurfer's command line and server load the tools that top-level steps name, so the container fails. \
                  A host that hands the executor its own pool of tools is not affected.",
    example: Example::new(
        flow!("{id: part, kind: subgraph, body: [{id: find, kind: react, instructions: Study bees., tools: [web_search]}]}" => "part"),
        "subgraph,",
        "subgraph, tools: [web_search],",
    ),
};

fn body_only_tools(context: &Context, found: &mut Placed) {
    let workflow = context.workflow;
    let named_by = |step: StepId| {
        let names = context.step(step).toolkit.iter().flat_map(|toolkit| &toolkit.named_tools);
        names.map(|&name| context.node(name))
    };
    let top = &workflow.scope(ScopeId::TOP).steps;
    let inner = workflow.nesting.scopes.iter().skip(1).flat_map(|scope| &scope.steps).copied();
    let mut callers = inner.filter(|&id| named_by(id).next().is_some() && context.step(id).is(Roles::TOOLS)).peekable();
    if callers.peek().is_none() || top.iter().any(|&id| context.step(id).is_damaged()) {
        return;
    }
    let mut loaded: FxHashSet<_> = top.iter().flat_map(|&id| named_by(id)).map(Node::spelling).collect();
    let exists = |name: &str| context.environment.tool(name).is_some() || !context.environment.knows(Part::Tools);
    for id in callers {
        let outermost = workflow.outward(id).last().unwrap_or(id);
        for node in named_by(id).filter(|node| exists(node.spelling()) && loaded.insert(node.spelling())) {
            let (name, container) = (node.spelling(), context.title(outermost));
            let message =
                format!("{} uses the tool {}, which is not loaded for a body.", context.title(id), quoted(name));
            let finding = Finding::new(node.site(), message)
                .about(name)
                .detail("the engine's runner loads only the `tools` of top-level steps")
                .suggest(format!("Name it in the `tools` of {container} too."));
            let change = Change::Append { step: outermost, field: "tools", item: name.to_owned() };
            found.push((Some(id), finding.guess(format!("Add {} to the tools of {container}", quoted(name)), change)));
        }
    }
}

/// The tools that the host is known to lack, each with the tool that it may be a misspelling of.
fn unknown_tools<'a>(context: &'a Context, id: StepId) -> impl Iterator<Item = (Node<'a>, Option<&'a str>)> {
    let unknown = context.tools(id).filter(|(_, tool)| tool.is_none() && context.environment.knows(Part::Tools));
    unknown.map(|(node, _)| {
        (node, slip_for(node.spelling(), context.environment.names_around(Part::Tools, node.spelling())))
    })
}

fn misspelled_tools(context: &Context, id: StepId, found: &mut Found) {
    for (node, meant) in unknown_tools(context, id).filter(|(_, meant)| meant.is_some()) {
        let message =
            format!("{} uses the tool {}, which looks misspelled.", context.title(id), quoted(node.spelling()));
        found.push(
            Finding::new(node.site(), message)
                .about(node.spelling())
                .detail("it is not in the environment's `tools`")
                .or_meant(meant),
        );
    }
}

fn missing_tools(context: &Context, id: StepId, found: &mut Found) {
    for (node, _) in unknown_tools(context, id).filter(|(_, meant)| meant.is_none()) {
        let name = node.spelling();
        let mut similar = context.environment.names_around(Part::Tools, name);
        similar.retain(|known| is_near(name, known) || has_same_words(name, known));
        let suggestion = match similar.is_empty() {
            true => "Add a tool of that name to the host, or choose another.".to_owned(),
            false => format!("Add a tool of that name to the host, or see whether {} would do.", listed(similar, "or")),
        };
        let message = format!("{} needs the tool {}, which nothing provides.", context.title(id), quoted(name));
        found.push(
            Finding::new(node.site(), message)
                .about(name)
                .detail("it is not in the environment's `tools`")
                .suggest(suggestion),
        );
    }
}

/// `file_write` is close to `write_file`.
fn has_same_words(one: &str, other: &str) -> bool {
    const SEPARATORS: [char; 3] = ['_', '-', '.'];
    one.len() == other.len() && one.split(SEPARATORS).all(|word| other.split(SEPARATORS).any(|known| known == word))
}

fn toolless_agent(context: &Context, id: StepId, found: &mut Found) {
    if context.tools(id).next().is_none() && !context.step(id).is_damaged() {
        let finding = Finding::new(
            context.heading(id).site(),
            format!("{} is meant to work with tools, but has none.", context.title(id)),
        );
        found.push(finding.detail("`kind: react` needs `tools`").suggest("Give it a tool, or use `kind: base`."));
    }
}

fn too_few_tool_rounds(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    if let Some([_, second, ..]) =
        step.toolkit.as_ref().filter(|_| step.schema.is_none()).map(|toolkit| toolkit.tools.as_slice())
    {
        let message = format!("{} has several tools, but only one round in which to call them.", context.title(id));
        let finding = Finding::new(context.node(*second).site(), message)
            .detail("`kind: base` makes at most one round of tool calls");
        found.push(finding.suggest("Use `kind: react` if one call depends on another's result."));
    }
}
