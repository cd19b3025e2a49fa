//! Inputs that no step reads.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::analysis::Verdict;
use crate::base::text::is_near;
use crate::schema::Key;
use crate::workflow::{Form, Input, Read, ScopeId, Space, Traits, Usage};

/// The texts that are searched for a placeholder which is not filled in.
const UNFILLED_TEXTS: usize = 16;
/// The unknown names that an input is compared with.
const SLIPS: usize = 64;

pub static UNUSED_INPUT: Rule = Rule {
    id: "unused-input",
    upstream: "structure",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::ASKS,
    checks: &[Check::Workflow(unused_inputs)],
    summary: "No step reads a declared input.",
    explanation: "A model sees an input only where its prompt names it, so the run ignores what the caller gave. An \
                  input is read by a placeholder, an expression, an input step that asks for it, or a parameter of \
                  that name on a function or on a tool step's tool. A `dict` input step, a router whose model picks a \
                  label, and a function with `**kwargs` read every input. Where a function's or tool's parameters are \
                  unknown, this is only a warning. It is also a warning for an input that a node declares, as a Start \
                  node does, since the author often cannot choose a trigger's fields.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: draft, instructions: \"Write about the topic.\"}" => "draft"),
        "the topic",
        "{topic}",
    ),
};

pub static SINGLE_FIELD_INPUT: Rule = Rule {
    id: "single-field-input",
    upstream: "input.single_field",
    level: Level::Info,
    stage: Stage::References,
    about: Roles::ASKS,
    checks: &[Check::Step(single_field_input)],
    summary: "An input step shows a form for one value.",
    explanation: "With one declared input, asking for it as text is simpler.",
    example: Example::new(
        flow!(inputs "{topic: string}"; "{id: topic, kind: input, input_mode: dict}" => "topic"),
        "dict",
        "text",
    ),
};

fn single_field_input(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let [only] = context.workflow.header().inputs.as_slice() else { return };
    if step.has(Traits::COLLECTS_INPUTS) && context.scope_of(id) == ScopeId::TOP {
        let name = context.spell(only.binding.name);
        let message = format!("{} shows a whole form for the one input, {}.", context.title(id), quoted(name));
        let finding = Finding::new(context.heading(id).site(), message)
            .about(name)
            .detail("`input_mode: dict` with one declared input");
        found.push(finding.suggest(format!("Use `input_mode: text` with `writes: {}`.", excerpt(name))));
    }
}

fn unused_inputs(context: &Context, found: &mut Placed) {
    // Reading the step that declares an input, and not one of its fields, reads them all.
    let is_read_whole = |step: StepId| {
        let mut results = context.step(step).bindings.iter().take(1).filter(|own| own.space == Space::Result);
        results.any(|own| context.is_used(own.name, Space::Result))
    };
    let mut unread: Vec<_> = context.workflow.inputs().collect();
    unread
        .retain(|(step, input)| !context.is_used(input.binding.name, Space::Input) && !step.is_some_and(is_read_whole));
    if unread.is_empty() || context.workflow.model.steps.is_empty() {
        return;
    }
    let Some(reads) = OtherReads::of(context) else { return };
    let mut seen = FxHashSet::default();
    unread.retain(|(_, input)| seen.insert(input.binding.name) && !reads.cover(context.spell(input.binding.name)));
    found.extend(unread.into_iter().map(|(step, input)| (step, unused(context, step, &input, &reads))));
}

/// The fields of a step that starts a run are often not the author's choice, so there it is only a warning.
fn unused(context: &Context, declarer: Option<StepId>, input: &Input, reads: &OtherReads) -> Finding {
    let (name, site) =
        (context.spell(input.binding.name), context.node(input.binding.node.unwrap_or(input.node)).site());
    if let Some(why) = &reads.blind_spot {
        return Finding::new(site, format!("No step seems to read the input {}.", quoted(name)))
            .about(name)
            .detail(format!("it may be read where flowvet cannot see: {why}"))
            .suggest(
                "If a function or tool reads it, nothing is wrong; list its parameters in the environment to be sure.",
            )
            .doubtful(true);
    }
    let message = format!("No {} reads the input {}, so it has no effect.", context.words().step, quoted(name));
    let finding = match (Finding::new(site, message).about(name), declarer) {
        (finding, Some(_)) => finding.doubtful(true),
        (finding, None) => {
            finding.guess(format!("Remove the input {}", quoted(name)), Change::DropInput(name.to_owned()))
        }
    };
    let (opener, closer) = &context.workflow.header().input_delimiters;
    let placeholder = format!("{opener}{}{closer}", excerpt(name));
    let is_written = |text: &&str| text.contains(&placeholder);
    match reads.unfilled.iter().any(is_written) {
        true => finding
            .detail(format!("`{placeholder}` stands only in text that is not filled in"))
            .suggest("Move it into a text that is filled in, such as a prompt with balanced braces."),
        false => finding.detail("no placeholder, expression or call uses it").suggest(match opener.is_empty() {
            true => "Use it where it is needed, or remove the input.".to_owned(),
            false => format!("Write {placeholder} where it is needed, or remove the input."),
        }),
    }
}

/// The ways to read an input without a read in the model.
#[derive(Default)]
struct OtherReads<'a> {
    names: FxHashSet<&'a str>,
    /// Names that resolve to nothing. An input that one was meant for is not reported as well.
    slips: Vec<&'a str>,
    blind_spot: Option<String>,
    /// Some of the texts whose placeholders are not filled in.
    unfilled: Vec<&'a str>,
}

impl<'a> OtherReads<'a> {
    /// `None` if something reads every input.
    fn of(context: &Context<'a>) -> Option<Self> {
        let mut reads = Self::default();
        for (id, step) in context.workflow.steps() {
            if step.has(Traits::READS_EVERY_INPUT | Traits::HIDES_READS) {
                return None;
            }
            reads.names.extend(step.mentions.iter().map(|&name| context.spell(name)));
            for (read, resolution) in context.reads(id).filter(|(read, _)| !read.usage.contains(Usage::INERT)) {
                let is_slip = matches!(resolution.verdict, Verdict::Literal | Verdict::Secret)
                    && read.usage.contains(Usage::STRICT);
                if resolution.verdict == Verdict::Missing || (is_slip && read.form != Form::Secret) {
                    let (_, name) = resolution.naming.name(context.workflow, read);
                    reads.names.insert(name);
                    reads.slips.push(name);
                    // It may be an input, after a wrong name for the step that declares it.
                    if let Some(Key::Field(field)) = read.path.first().map(|segment| &segment.key) {
                        reads.names.extend(read.lookup.members.has(Space::Input).then_some(field.as_str()));
                    }
                }
            }
            let is_unfilled = |read: &&Read| read.usage.contains(Usage::INERT) || read.form == Form::Unbalanced;
            let unfilled = step.reads.iter().filter(is_unfilled).map(|read| context.node(read.node).spelling());
            reads.unfilled.extend(unfilled.take(UNFILLED_TEXTS - reads.unfilled.len()));
            match context.signature(id) {
                Some(Some(signature)) if signature.variadic => return None,
                Some(Some(signature)) => reads.names.extend(signature.parameters.iter().map(String::as_str)),
                Some(None) => reads.go_blind(|| {
                    format!("the function of {} is not in the environment's `callables`", context.title(id))
                }),
                None if step.is(Roles::TOOL_CALL) => reads.add_tool(context, id),
                None if !step.kind.is_known() || (step.is(Roles::FUNCTION) && step.is_damaged()) => {
                    reads.go_blind(|| format!("{} could not be read", context.title(id)));
                }
                None => {}
            }
        }
        Some(reads)
    }

    fn add_tool(&mut self, context: &Context<'a>, id: StepId) {
        if !context.step(id).toolkit.as_ref().is_some_and(|toolkit| toolkit.gets_context) {
            return;
        }
        let parameters = context.tools(id).next().and_then(|(_, tool)| tool?.parameters.as_ref());
        let is_set = |name: &str| context.argument(id, name).is_some();
        self.names.extend(parameters.into_iter().flat_map(|all| all.names()).filter(|name| !is_set(name)));
        if !parameters.is_some_and(|parameters| parameters.sealed) {
            self.go_blind(|| {
                format!("the tool of {} has no closed `inputSchema` in the environment", context.title(id))
            });
        }
    }

    fn go_blind(&mut self, why: impl FnOnce() -> String) {
        self.blind_spot.get_or_insert_with(why);
    }

    fn cover(&self, input: &str) -> bool {
        self.names.contains(input) || self.slips.iter().take(SLIPS).any(|slip| is_near(slip, input))
    }
}
