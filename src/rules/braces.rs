//! Braces that reach the model as they are written.

use super::prelude::*;
use crate::analysis::{Resolution, Verdict};
use crate::workflow::{Form, Read, Spaces, Usage};

pub static LITERAL_BRACES: Rule = Rule {
    id: "literal-braces",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(literal_braces)],
    summary: "Braces are unbalanced or hold no variable, so they reach the model as written.",
    explanation: "In a graph, one brace with no partner keeps every placeholder of its field from being filled in. \
                  `{{` and `}}` stand for literal braces. In blocks, a `${` that starts no reference stays as it is.",
    example: Example::new(
        flow!("{id: draft, instructions: 'Answer like {\"ok\": true}.'}" => "draft"),
        "{\"ok\": true}",
        "{{\"ok\": true}}",
    ),
};

pub static NOT_INTERPOLATED: Rule = Rule {
    id: "not-interpolated",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(not_interpolated)],
    summary: "A placeholder stands in a field that is never filled in.",
    explanation: "An agent's `instructions` replace its `purpose`, `goal` and `expected_result`. A loop's `until` and an \
                  input step's question are used as written, and so are a block's `model`, its `tool` and the keys of its objects.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: draft, instructions: \"Write about {topic}.\", goal: \"Explain {topic}.\"}" => "draft"),
        ", goal: \"Explain {topic}.\"",
        "",
    ),
};

fn literal_braces(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    if resolution.verdict != Verdict::Literal || read.usage.contains(Usage::INERT) {
        return None;
    }
    let (complaint, detail) = match read.form {
        Form::Unbalanced => {
            ("a brace with no partner, so nothing in that text is filled in", "the whole field is used as written")
        }
        _ if read.usage.contains(Usage::STRICT) => return None,
        _ => ("braces that name no value, so they stay as they are", "they do not make a placeholder"),
    };
    let finding = Finding::new(read.whole_site(), format!("{} has {complaint}.", context.title(id))).detail(detail);
    let is_padded_name =
        read.form != Form::Unbalanced && context.analysis.directory.spaces_of(read.name) != Spaces::NONE;
    Some(finding.suggest(match is_padded_name {
        true => format!("To fill in the value, write {{{}}} with no spaces.", excerpt(context.spell(read.name))),
        false => context.workflow.dialect.advice.for_literal_braces.to_owned(),
    }))
}

fn not_interpolated(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let is_unbalanced = || {
        context.step(id).reads.iter().take(256).any(|other| other.node == read.node && other.form == Form::Unbalanced)
    };
    if !read.usage.contains(Usage::INERT)
        || matches!(resolution.verdict, Verdict::Literal | Verdict::Secret)
        || is_unbalanced()
    {
        return None;
    }
    let (name, step) = (context.spell(read.name), context.step(id));
    let message = format!("{} names {} in a text that is never filled in.", context.title(id), quoted(name));
    let finding = Finding::new(read.whole_site(), message).about(name).detail(match context.node(read.node).key() {
        key if key.id == read.node => "keys are never rendered".to_owned(),
        key => format!("`{}` is not rendered on this step", excerpt(key.spelling())),
    });
    Some(finding.suggest(match step.is(Roles::AGENT) && read.usage.contains(Usage::PROMPT) {
        true => "Move the text into the step's instructions, which replace it.",
        false => "Write it out in full.",
    }))
}
