//! Reads that find nothing, or not in every run.

use super::prelude::*;
use super::unknown_names::{advice_for_missing, respelling};
use crate::analysis::{BindingId, Resolution, Standing, Verdict};
use crate::base::text::{is_near, squeezed};
use crate::workflow::{Form, Reach, Read, Space, Spaces, Traits, Usage, fill};

/// A step's own names that a misspelled one is compared with.
const MEMBERS: usize = 256;

pub static INVALID_EXPRESSION: Rule = Rule {
    id: "invalid-expression",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::InvalidExpression)],
    summary: "A guard, collection or condition does not parse, or uses a forbidden construct.",
    explanation: "A graph's engine takes such a guard as false, so the step is silently skipped.",
    example: Example::new(
        flow!(inputs "{tone: string}"; "{id: draft, when: \"inputs.tone.lower() == 'warm'\", instructions: Write.}" => "draft"),
        "inputs.tone.lower()",
        "lower(inputs.tone)",
    ),
};

pub static UNKNOWN_VARIABLE: Rule = Rule {
    id: "unknown-variable",
    upstream: "template_var tool_args_template output_template",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[
        Check::Flaw(Flaw::UnknownVariable),
        Check::Read(unknown_variable),
        Check::Read(super::secrets::misspelled_secret),
    ],
    summary: "A placeholder or expression uses a name that does not exist.",
    explanation: "A prompt then reaches the model with the placeholder still in it, a guard is false, and a tool's \
                  arguments or an output's value fail the step. In those last two, literal braces fail it too. On a \
                  canvas, a stored secret gets a warning if its name looks like a misspelling of one in the \
                  environment's `values`.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: draft, instructions: \"Write about {topc}.\"}" => "draft"),
        "topc",
        "topic",
    ),
};

pub static OUT_OF_SCOPE: Rule = Rule {
    id: "out-of-scope",
    upstream: "template_var tool_args_template output_template",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::OutOfScope), Check::Read(out_of_scope)],
    summary: "The name exists, but is not visible here.",
    explanation: "A placeholder sees the results of the step's direct dependencies only, and the variables of all the steps \
                  before it. A block sees what the blocks before it wrote. A loop variable is visible only in the loop's body.",
    example: Example::new(
        flow!("{id: facts, instructions: Recall facts on bees.}", "{id: plan, depends_on: [facts], instructions: Plan.}", "{id: draft, depends_on: [plan], instructions: \"Use {facts}.\"}" => "draft"),
        "[plan]",
        "[plan, facts]",
    ),
};

pub static UNORDERED_READ: Rule = Rule {
    id: "unordered-read",
    upstream: "template_var",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(unordered_read)],
    summary: "A value comes from a step that the reader does not wait for.",
    explanation: "Whether it is there depends on which step happens to finish first.",
    example: Example::new(
        flow!("{id: facts, writes: notes, instructions: Recall facts on bees.}", "{id: plan, instructions: Plan.}", "{id: draft, depends_on: [plan], instructions: \"Use {notes}.\"}" => "draft"),
        "[plan]",
        "[plan, facts]",
    ),
};

pub static MAYBE_UNSET: Rule = Rule {
    id: "maybe-unset",
    upstream: "template_var",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::MaybeUnset), Check::Read(maybe_unset)],
    summary: "The value comes from a step that may not have run when the reader does.",
    explanation: "Runs differ in the routes taken, the guards that hold and the failures handled. The rule fires if \
                  there is a run in which the value is read before anything has stored it, as when a step after an \
                  if/else reads the result of only one branch. It is silent where guards are related in ways that it \
                  does not work out, such as `n < 5` and `n > 9`, and in a graph's expressions, which see `None`. In \
                  blocks it also covers a name from a loop's body, since the list may be empty. An optional input with \
                  no default may be unset too, unless a condition on the way to the reader tests it.",
    example: Example::new(
        flow!(inputs "{deep: boolean}"; "{id: facts, when: inputs.deep, instructions: Recall facts on bees.}", "{id: plan, instructions: Plan.}", "{id: draft, depends_on: [plan, facts], instructions: \"Use {facts}.\"}" => "draft"),
        "id: draft,",
        "id: draft, when: inputs.deep,",
    ),
};

/// "Step "a" reads "x", which …"
fn about_read(context: &Context, id: StepId, (read, resolution): (&Read, &Resolution), which: &str) -> Finding {
    let (site, name) = resolution.naming.name(context.workflow, read);
    let shown = match context.words().shows_ids || resolution.naming.is_member {
        true => name.to_owned(),
        false => context.path_to(read, usize::from(read.lookup.members != Spaces::NONE)),
    };
    Finding::new(site, format!("{} reads {}, {which}.", context.reader(id, read), quoted(&shown))).about(name)
}

/// Part of `duplicate-id`.
pub(super) fn ambiguous_name(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let which = || format!("but two {}s are called that", context.words().step);
    has_verdict(read, resolution, Verdict::Ambiguous)
        .then(|| about_read(context, id, (read, resolution), &which()).suggest("Rename one of them."))
}

fn has_verdict(read: &Read, resolution: &Resolution, verdict: Verdict) -> bool {
    resolution.verdict == verdict && !read.usage.contains(Usage::INERT)
}

fn unknown_variable(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let (written, is_strict) = (context.written(read), read.usage.contains(Usage::STRICT));
    if has_verdict(read, resolution, Verdict::Literal) && is_strict && read.form != Form::Unbalanced {
        let message = format!("{} has braces that name no value, which makes it fail.", context.title(id));
        let finding =
            Finding::new(read.whole_site(), message).detail("every pair of braces in this field must be a placeholder");
        let finding =
            finding.suggest("For literal braces write {{ and }}. A placeholder has no spaces or quotes in it.");
        return Some(super::braces::with_brace_remedies(context, read, finding));
    }
    if has_verdict(read, resolution, Verdict::Secret) && is_strict && !read.usage.contains(Usage::TAKES_SECRETS) {
        let finding = about_read(context, id, (read, resolution), "which is not a value that it can see");
        return Some(
            finding.detail(format!("`{written}`: secrets are filled in only for tools")).suggest("Remove it."),
        );
    }
    has_verdict(read, resolution, Verdict::Missing).then(|| {
        let owner = context.analysis.directory.result_named(resolution.uses.0).filter(|_| resolution.naming.is_member);
        if let Some(owner) = owner {
            return missing_member(context, id, (read, resolution), owner);
        }
        if !context.words().shows_ids && read.lookup.sorts.has(Space::Result) {
            return missing_step(context, id, read);
        }
        let which = match read.lookup.sorts == Spaces::of(&[Space::Local]) {
            true => "but a name cannot be used on its own here".to_owned(),
            false => format!("but no {} has that name", read.lookup.noun),
        };
        let finding = about_read(context, id, (read, resolution), &which);
        let finding =
            finding.detail(format!("`{written}` does not resolve")).suggest(advice_for_missing(context, id, read));
        finding.or_meant(respelling(context, id, read).as_deref())
    })
}

/// If users never see ids, the id of a deleted step would mean nothing to them.
fn missing_step(context: &Context, id: StepId, read: &Read) -> Finding {
    let (workflow, name, noun) = (context.workflow, context.spell(read.name), context.words().step);
    let field = context.path_of(read).split_off(name.len());
    let field = field.strip_prefix('.').map_or("a value".to_owned(), quoted);
    let finding = Finding::new(
        read.site(),
        format!("{} reads {field} from a {noun} that does not exist.", context.reader(id, read)),
    );
    let finding = finding.about(name).detail(format!("no {noun} has the id `{}`", excerpt(name)));
    let around = context.neighbours(context.scope_of(id), Some(id)).iter().copied().filter(|&other| other != id);
    let is_meant = |&other: &StepId| {
        let is_slip = |own: &str| !name.bytes().all(|byte| byte.is_ascii_digit()) && is_near(own, name);
        squeezed(workflow.name_of(other)) == squeezed(name) || workflow.id_of(other).is_some_and(is_slip)
    };
    match around.filter(is_meant).find_map(|meant| Some((context.title(meant), workflow.id_of(meant)?))) {
        Some((title, meant)) => finding
            .suggest(format!("Did you mean {title}? It must be named by its id."))
            .guess(format!("Read it from {title}"), Change::Respell(vec![(read.site(), meant.to_owned())])),
        None => finding.suggest(context.words().for_unknown_name),
    }
}

fn missing_member(context: &Context, id: StepId, (read, resolution): (&Read, &Resolution), owner: StepId) -> Finding {
    let members = context.step(owner).bindings.iter().take(MEMBERS).filter(|one| read.lookup.members.has(one.space));
    let members = members.map(|binding| context.spell(binding.name));
    let finding =
        about_read(context, id, (read, resolution), &format!("but {} has nothing of that name", context.title(owner)));
    let finding = finding.detail(format!("`{}` does not resolve", context.written(read)));
    let (_, name) = resolution.naming.name(context.workflow, read);
    finding.suggest(format!("Declare it in {}.", context.title(owner))).or_meant(nearest(name, members))
}

fn out_of_scope(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let source = resolution.source.filter(|_| has_verdict(read, resolution, Verdict::Hidden))?;
    let (which, suggestion) = why_hidden(context, id, read, source)?;
    let detail = format!("`{}` is not in the scope of this field", context.written(read));
    let finding = about_read(context, id, (read, resolution), &which).detail(detail).suggest(suggestion);
    let (producer, space) = (source.step?, source.get(context.workflow).space);
    let anchor = match read.lookup.places.iter().find(|place| place.0 == space) {
        Some((_, Reach::Direct)) => Some(id),
        Some(_)
            if context.workflow.body(context.scope_of(id)).is_sealed
                && context.scope_of(id) != context.scope_of(producer) =>
        {
            None
        }
        Some((_, Reach::Upstream)) => {
            context.workflow.outward(id).find(|&anchor| context.scope_of(anchor) == context.scope_of(producer))
        }
        _ => None,
    };
    Some(
        anchor
            .into_iter()
            .filter(|&anchor| {
                !context.wiring().precedes(producer, anchor) || !context.workflow.semantics().refuses_never_set
            })
            .fold(finding, |finding, anchor| context.offer_edge(finding, producer, anchor)),
    )
}

fn why_hidden(context: &Context, id: StepId, read: &Read, source: BindingId) -> Option<(String, String)> {
    let (workflow, producer) = (context.workflow, source.step?);
    let (space, by) = (source.get(workflow).space, context.title(producer));
    let anchor = workflow.outward(id).find(|&anchor| workflow.scope_of(anchor) == workflow.scope_of(producer));
    let reach = read.lookup.places.iter().find(|place| place.0 == space).map(|place| place.1);
    let pass_it_on = || format!("Give {by} a variable to write, and read that.");
    Some(match (anchor, reach) {
        _ if matches!(space, Space::Local | Space::LocalInput) => {
            (format!("which exists only in the body of {by}"), "Move the read into that step's body.".to_owned())
        }
        _ if context.wiring().has(producer, Standing::PART) => (
            format!("but {by} is only a part of another {}, and has no result", context.words().step),
            "Read the result of what it is attached to.".to_owned(),
        ),
        _ if workflow.body(workflow.scope_of(id)).ordered => {
            let branch = |step: StepId| workflow.outward(step).map(|step| workflow.scope_of(step)).collect::<Vec<_>>();
            match producer < id
                && !workflow.outward(id).any(|around| around == producer)
                && branch(producer) != branch(id)
            {
                true => (
                    format!("which {by} writes only on the other branch"),
                    "Write it before the branches, or in this one.".to_owned(),
                ),
                false => (
                    format!("which is not there until {by} has finished"),
                    "Read it in a later step, or write it earlier.".to_owned(),
                ),
            }
        }
        (_, None) => (
            "but here only inputs and loop variables are filled in".to_owned(),
            format!(
                "Remove the placeholder; a router is shown the results of the steps that it waits for, such as {by}."
            ),
        ),
        (None, _) => {
            let container = context.title(workflow.container(producer)?);
            (format!("which is not visible outside {container}"), format!("Read the result of {container} instead."))
        }
        (Some(anchor), _) if anchor != id && workflow.body(workflow.scope_of(id)).is_sealed => (
            format!(
                "but inside {} only the results of its own {}s are seen",
                context.title(workflow.container(id)?),
                context.words().step
            ),
            "Store the value in the state first, and read that.".to_owned(),
        ),
        _ if context.wiring().has(id, Standing::PART) && !context.analysis.never_starts(producer) => (
            format!("but {by} does not come before the {} that this one is a part of", context.words().step),
            "Read a value that is set before its owner runs.".to_owned(),
        ),
        (Some(anchor), _) if anchor == producer => {
            (format!("which is not there until {by} has finished"), "Read it in a later step.".to_owned())
        }
        (Some(anchor), Some(Reach::Upstream)) if context.wiring().precedes(producer, anchor) => {
            let (when, advice) = match source.get(workflow).on_failure {
                true => (
                    "is set only when {a} fails, and this runs only when it does not",
                    "Read it on the failure's branch.",
                ),
                false if context.analysis.never_starts(producer) => {
                    ("is never set, since {a} never runs", "Connect that, or read another value.")
                }
                false => (
                    "is not set when {a} fails, and this runs only then",
                    "Read the error here, and the result on the other branch.",
                ),
            };
            (format!("which {}", fill(when, &[&by])), advice.to_owned())
        }
        (Some(anchor), _)
            if !context.analysis.wiring.is_adrift(anchor) && context.analysis.wiring.precedes(anchor, producer) =>
        {
            ("which is produced only after it has run".to_owned(), format!("Move the read to a step after {by}."))
        }
        _ if context.analysis.is_parked(workflow, producer) && context.analysis.never_starts(producer) => {
            (format!("but {by} never runs"), "Connect that, or read another value.".to_owned())
        }
        (Some(anchor), Some(Reach::Direct)) if anchor != id => {
            ("a step outside the body that it is in".to_owned(), pass_it_on())
        }
        (Some(anchor), _) => {
            let which = match (space, reach) {
                (Space::Result, Some(Reach::Direct)) => "but does not wait for that step directly".to_owned(),
                (Space::Result, _) => fill(context.words().edges.not_upstream, &[&by]),
                _ => fill(context.words().edges.not_upstream, &[&by]) + ", which writes it",
            };
            match context.analysis.exclude_each_other(producer, anchor) {
                true => (
                    format!("but {by} is on another branch, and never runs before it"),
                    "Read it on that branch.".to_owned(),
                ),
                false => (which, context.order_them(producer, anchor)),
            }
        }
    })
}

fn unordered_read(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let producer = resolution.source.filter(|_| has_verdict(read, resolution, Verdict::Unordered))?.step?;
    let anchor = context.workflow.outward(id).find(|&anchor| context.scope_of(anchor) == context.scope_of(producer))?;
    let by = context.title(producer);
    let finding = about_read(context, id, (read, resolution), &format!("but may run before {by} has produced it"));
    let detail = format!("`{}` comes from a step that is not upstream", context.written(read));
    Some(context.offer_edge(finding.detail(detail).suggest(context.order_them(producer, anchor)), producer, anchor))
}

fn maybe_unset(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let source = resolution.source.filter(|_| resolution.maybe_unset && !read.usage.contains(Usage::INERT))?;
    let Some(producer) = source.step else {
        let finding = about_read(context, id, (read, resolution), "an input that a caller may leave out");
        return Some(
            finding
                .detail("it is optional, and has no default")
                .suggest(context.workflow.dialect.vocabulary.for_optional_input),
        );
    };
    let (binding, by) = (source.get(context.workflow), context.title(producer));
    let (which, suggestion) = match binding.space {
        Space::RunningTotal => {
            (format!("which {by} fills in only when it has finished"), "Read {acc} for the rounds so far.")
        }
        _ if context.workflow.body(context.scope_of(id)).ordered => {
            (format!("which is not set if {by} has not run"), "Give it a starting value before the branch or loop.")
        }
        space if binding.on_failure || space == Space::Failure => {
            (format!("which is set only when {by} fails"), "Read it only where that failure is handled.")
        }
        Space::Result if context.wiring().are_in_one_loop(producer, id) && !context.wiring().precedes(producer, id) => {
            (format!("but in the first round {by} has not run yet"), context.words().for_skipped_result)
        }
        Space::Variable if context.analysis.directory.is_crowded(read.name, Space::Variable) => (
            "but can run when none of the steps that write it has".to_owned(),
            "Cover every case, with a default route or an opposite condition, or write it in an earlier step too.",
        ),
        space => (
            format!(
                "but can run when {by} {}",
                if context.step(producer).has(Traits::MAY_FAIL) { "has failed" } else { "was skipped" }
            ),
            match space {
                Space::Result => context.words().for_skipped_result,
                _ => "Let every branch write the same variable, or read it on the same branch.",
            },
        ),
    };
    let detail = format!("`{}` is not set in some runs", context.written(read));
    Some(about_read(context, id, (read, resolution), &which).detail(detail).suggest(suggestion))
}
