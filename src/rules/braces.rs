//! Braces that reach the model as they are written.

use super::prelude::*;
use crate::analysis::{Resolution, Verdict};
use crate::document::Span;
use crate::expr::placeholder;
use crate::workflow::{Form, Read, Spaces, Usage};

/// The reads of a step among which a lone brace is looked for.
const READS: usize = 256;

pub static LITERAL_BRACES: Rule = Rule {
    id: "literal-braces",
    upstream: "template_braces",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(literal_braces)],
    summary: "Braces are unbalanced or hold no variable, so they reach the model as written.",
    explanation: "In a graph, one brace with no partner keeps every placeholder of its field from being filled in. \
                  `{{` and `}}` stand for literal braces. In blocks, a `${` that starts no reference stays as it is, and on a canvas so does a placeholder that is not closed.",
    example: Example::new(
        flow!("{id: draft, instructions: 'Answer like {\"ok\": true}.'}" => "draft"),
        "{\"ok\": true}",
        "{{\"ok\": true}}",
    ),
};

pub static NOT_INTERPOLATED: Rule = Rule {
    id: "not-interpolated",
    upstream: "template_var",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::NotInterpolated), Check::Read(not_interpolated)],
    summary: "A placeholder stands in a field that is never filled in.",
    explanation: "An agent's `instructions` replace its `purpose`, `goal` and `expected_result`. A loop's `until` and an \
                  input step's question are used as written, and so are a block's `model`, its `tool` and the keys of its objects. \
                  An unquoted `{topic}` in a tool's arguments is a mapping to YAML.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: draft, instructions: \"Write about {topic}.\", goal: \"Explain {topic}.\"}" => "draft"),
        ", goal: \"Explain {topic}.\"",
        "",
    ),
};

fn literal_braces(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let is_unbalanced = read.form == Form::Unbalanced;
    if resolution.verdict != Verdict::Literal
        || read.usage.contains(Usage::INERT)
        || (read.usage.contains(Usage::STRICT) && !is_unbalanced)
    {
        return None;
    }
    let finding = |complaint: &str, detail: &str| {
        Finding::new(read.whole_site(), format!("{} has {complaint}.", context.reader(id, read))).detail(detail)
    };
    let finding = match read.form {
        Form::Unclosed => {
            finding("a placeholder that is not closed, so it stays as it is", "its closing delimiter is missing")
        }
        Form::Unbalanced => finding(
            "a brace with no partner, so nothing in that text is filled in",
            "the whole field is used as written",
        )
        .about(context.spell(read.name)),
        _ => finding("braces that name no value, so they stay as they are", "they do not make a placeholder"),
    };
    Some(with_brace_remedies(context, read, finding.suggest(context.workflow.dialect.vocabulary.for_literal_braces)))
}

/// Doubling the braces of a prompt leaves what the model gets as it is, and so is safe, unless they hold a name.
pub(super) fn with_brace_remedies(context: &Context, read: &Read, finding: Finding) -> Finding {
    if !context.workflow.dialect.vocabulary.doubles_braces {
        return finding;
    }
    let (node, name) = (context.node(read.node), context.spell(read.name));
    let (text, start) = (node.spelling(), read.whole.start as usize);
    let is_known = |word: &str| {
        context
            .workflow
            .model
            .names
            .find(word)
            .is_some_and(|name| context.analysis.directory.spaces_of(name) != Spaces::NONE)
    };
    let written = &text[read.whole.range()];
    let is_padded_name = read.form != Form::Unbalanced && is_known(name) && written.len() > name.len() + 2;
    let (braces, is_safe) = match read.form {
        Form::Unbalanced => (placeholder::lone_braces(text), false),
        _ => {
            let holds_placeholder = is_padded_name
                || written.contains('$')
                || written[1..]
                    .split('{')
                    .skip(1)
                    .any(|inner| crate::base::text::words(inner).next().is_some_and(|word| inner.starts_with(word)));
            (
                written.match_indices(['{', '}']).map(|(at, _)| start + at).collect(),
                !holds_placeholder && !read.usage.contains(Usage::STRICT),
            )
        }
    };
    let doubled = braces.into_iter().map(|at| (node.words(Span::new(at, at + 1)), text[at..=at].repeat(2))).collect();
    let finding = match is_padded_name {
        true => {
            let change = Change::Respell(vec![(node.words(read.word), name.to_owned())]);
            finding
                .suggest(format!("To fill in the value, write {{{}}} with no spaces.", excerpt(name)))
                .guess("Remove the spaces", change)
        }
        false => finding,
    };
    finding.remedy("Write the braces twice, as literal text", is_safe, Change::Respell(doubled))
}

fn not_interpolated(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let is_unbalanced = || {
        context.step(id).reads.iter().take(READS).any(|other| other.node == read.node && other.form == Form::Unbalanced)
    };
    if !read.usage.contains(Usage::INERT)
        || matches!(resolution.verdict, Verdict::Literal | Verdict::Secret)
        || is_unbalanced()
    {
        return None;
    }
    let (name, step) = (context.spell(read.name), context.step(id));
    let message = format!("{} names {} in a text that is never filled in.", context.title(id), quoted(name));
    if let Some(braces) = context.node(read.node).parent().filter(|parent| parent.lone_word().is_some()) {
        return Some(Finding::new(braces.site(), message).about(name).detail("outside quotes, braces make a mapping"));
    }
    let finding = Finding::new(read.whole_site(), message).about(name).detail(match context.node(read.node).key() {
        key if key.id == read.node => "keys are never rendered".to_owned(),
        key => format!("`{}` is not rendered on this step", excerpt(key.spelling())),
    });
    Some(finding.suggest(match step.is(Roles::AGENT) && read.usage.contains(Usage::PROMPT) {
        true => "Move the text into the step's instructions, which replace it.",
        false => "Write it out in full.",
    }))
}
