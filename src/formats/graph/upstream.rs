//! Sound graphs that neurosurfer's own gate refuses.

use rustc_hash::FxHashSet;

use crate::analysis::{Resolution, Verdict};
use crate::base::text::quoted;
use crate::document::{Node, NodeId};
use crate::rules::{Context, Placed};
use crate::workflow::{Finding, Form, Read, Roles, ScopeId, Space, StepId, Traits, Usage};

const PROMPT_FIELDS: [&str; 4] = ["instructions", "purpose", "goal", "expected_result"];

pub fn engine_refuses(context: &Context, found: &mut Placed) {
    for (id, step) in context.workflow.steps() {
        let title = || context.title(id);
        if context.scope_of(id) != ScopeId::TOP && step.router().is_some_and(|router| !router.arms.is_empty()) {
            let finding = Finding::new(
                context.heading(id).site(),
                format!("The engine's gate refuses {}, a router inside another step.", title()),
            );
            found.push((
                Some(id),
                finding
                    .detail("it looks for a router's targets at the top level")
                    .suggest("Put conditions on the branches instead."),
            ));
        }
        for (read, resolution) in context.reads(id) {
            let Some([detail, suggestion]) = refused_read(context, id, read, resolution) else { continue };
            let message =
                format!("The engine's gate refuses the way {} names {}.", title(), quoted(context.spell(read.name)));
            found.push((
                Some(id),
                Finding::new(read.whole_site(), message)
                    .about(context.spell(read.name))
                    .detail(detail)
                    .suggest(suggestion),
            ));
        }
    }
    unseen_inputs(context, found);
}

/// The field of the step that the node is in.
fn field_of<'a>(context: &Context<'a>, step: StepId, node: NodeId) -> &'a str {
    let mut outward = std::iter::successors(Some(context.node(node)), |node| node.parent());
    let field = outward.find(|node| node.parent().is_some_and(|parent| parent.id == context.step(step).node));
    field.map_or("", |field| field.key().spelling())
}

fn refused_read(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<[&'static str; 2]> {
    let (step, field) = (context.step(id), field_of(context, id, read.node));
    let (is_prompt, is_strict) = (PROMPT_FIELDS.contains(&field), matches!(field, "tool_args" | "value"));
    let source = resolution.source.map(|source| (source.step, source.get(context.workflow)));
    if is_prompt && read.form == Form::ReadIfVisible && resolution.verdict == Verdict::Found {
        return Some([
            "it takes every `${name}` in a prompt for a secret",
            "Put a space or a word between the sign and the placeholder.",
        ]);
    }
    let classifies = step.router().is_some_and(|router| router.classifies);
    let is_balanced = || !step.reads.iter().any(|other| other.node == read.node && other.form == Form::Unbalanced);
    if !(is_strict || is_prompt && (step.is(Roles::AGENT) || classifies))
        || !matches!(read.form, Form::Read | Form::Within(..))
    {
        return None;
    }
    if read.usage.contains(Usage::INERT) {
        let is_refused = match (resolution.verdict, source) {
            (Verdict::Missing, _) => true,
            (Verdict::Hidden, Some((_, binding))) => binding.space != Space::Variable || classifies,
            (_, Some((_, binding))) => classifies && matches!(binding.space, Space::Result | Space::Variable),
            _ => false,
        };
        return (is_refused && is_balanced())
            .then_some(["it checks prompt fields that are never sent", "Remove the field."]);
    }
    let (producer, binding) = source.filter(|_| resolution.verdict == Verdict::Found)?;
    let is_collected = binding.node.is_some_and(|node| context.node(node).key().spelling() == "accumulate")
        || binding.node.is_none() && binding.space == Space::Variable;
    let has_inline_schema = |producer| {
        context.node(context.step(producer).node).follow("/output_schema/properties").is_some_and(Node::is_map)
    };
    let is_shapeless =
        producer.is_some_and(|producer| context.scope_of(producer) == ScopeId::TOP && !has_inline_schema(producer));
    if binding.on_failure {
        Some(["it does not know the variable that holds a handled error", "Leave the error's text out."])
    } else if is_strict && is_collected {
        Some(["it does not know the `accumulate` name here", "Name the loop's step, whose result is the same list."])
    } else if context.node(read.node).spelling()[..read.word.start as usize].ends_with('[') {
        Some(["it knows a namespace only before a dot", "Write a dot in place of the brackets."])
    } else {
        let takes_a_field =
            field == "tool_args" && read.form == Form::Read && binding.space == Space::Result && read.path.len() == 1;
        (takes_a_field && is_shapeless && resolution.broken_path.is_none()).then_some([
            "it knows a step's fields only from an inline `output_schema`",
            "Give the step a `writes` name, and take the field of that.",
        ])
    }
}

fn unseen_inputs(context: &Context, found: &mut Placed) {
    let (workflow, mut seen) = (context.workflow, FxHashSet::default());
    for (id, step) in workflow.steps() {
        if step.is(Roles::FUNCTION | Roles::TOOL_CALL) || step.has(Traits::COLLECTS_INPUTS | Traits::DAMAGED) {
            return;
        }
        let reads = step.reads.iter().filter(|read| field_of(context, id, read.node) != "description");
        seen.extend(reads.map(|read| read.name).chain(step.mentions.iter().copied()));
        seen.extend(
            step.toolkit
                .iter()
                .flat_map(|toolkit| &toolkit.arguments)
                .filter_map(|argument| workflow.model.names.find(context.node(argument.key).spelling())),
        );
    }
    let is_all_read = workflow.steps().any(|(_, step)| step.has(Traits::READS_EVERY_INPUT));
    for input in workflow.header().inputs.iter().filter(|input| !seen.contains(&input.binding.name)) {
        let name = context.spell(input.binding.name);
        if is_all_read || context.is_used(input.binding.name, Space::Input) {
            let site = context.node(input.binding.node.unwrap_or(input.node)).site();
            let finding =
                Finding::new(site, format!("The engine's gate does not see that the input {} is read.", quoted(name)))
                    .about(name);
            found.push((
                None,
                finding
                    .detail("it looks only at prompts, tools' fields and the words of expressions")
                    .suggest("Name it in a step's instructions."),
            ));
        }
    }
}
