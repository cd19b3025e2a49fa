//! Paths that the value's type does not have.

use super::prelude::*;
use crate::analysis::{BrokenPath, Resolution};
use crate::document::Site;
use crate::schema::{Fit, Key, Kinds, PathFault, Type};
use crate::workflow::{Budget, Read, Usage};

/// The fields that a misspelled one is compared with.
const FIELDS: usize = 128;

macro_rules! shaped {
    ($reader:literal) => {
        flow!("{id: rate, instructions: Rate bees., output_schema: {properties: {score: {type: number}}}}", $reader => "report")
    };
}

pub static UNKNOWN_PROPERTY: Rule = Rule {
    id: "unknown-property",
    upstream: "binding.unknown_field",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(unknown_property), Check::Flaw(Flaw::UnknownProperty)],
    summary: "A path names a field that its source does not have.",
    explanation: "Only a source whose fields are known is checked. In blocks it is a warning if the schema says `additionalProperties: true`.",
    example: Example::new(
        shaped!("{id: report, depends_on: [rate], instructions: \"Explain {rate.scor}.\"}"),
        "scor}",
        "score}",
    ),
};

pub static SHAPELESS_SOURCE: Rule = Rule {
    id: "shapeless-source",
    upstream: "binding.source_has_no_shape",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[Check::Read(shapeless_source)],
    summary: "A path takes a field of a step that returns plain text.",
    explanation: "A model's answer is text unless the step has a schema, even if it is asked for JSON. In a graph, a \
                  tool's result is always text.",
    example: Example::new(
        flow!("{id: rate, instructions: Rate bees.}", "{id: report, depends_on: [rate], instructions: \"Explain {rate.score}.\"}" => "report"),
        "bees.",
        "bees., output_schema: {properties: {score: {type: number}}}",
    ),
};

pub static TYPE_MISMATCH: Rule = Rule {
    id: "type-mismatch",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::STEP,
    checks: &[
        Check::Read(wrong_sort_of_value),
        Check::Flaw(Flaw::TypeMismatch),
        Check::Typed(super::arguments::misfits),
        Check::Wired(super::arguments::misfitting_context),
        Check::Typed(super::demands::unmet_demands),
        Check::Typed(broken_promise),
    ],
    summary: "A value cannot have the type that its use needs.",
    explanation: "For example, a path indexes a number or takes a field of a list, a loop is given a text, or a tool's \
                  argument breaks its parameter's `type`, `enum`, `minimum` or `maximum`. In blocks, it also covers a \
                  default, a task's value or a result that cannot have its declared type. A graph's expression must \
                  reach an agent's fields with a dot, since `['field']` gives `None`. Its operators, functions and \
                  format specs must suit their values: `nodes.rate > 7` and `{rate:.1f}` fail on an answer in text. A \
                  tool step is handed each input and dependency by name, so one that is named like a parameter must \
                  fit it.",
    example: Example::new(
        shaped!("{id: report, depends_on: [rate], instructions: \"Explain {rate.score[0]}.\"}"),
        "[0]",
        "",
    ),
};

/// A broken path, in the terms that its messages use.
struct Break<'a> {
    path: &'a BrokenPath,
    site: Site,
    field: &'a str,
    /// What the path had reached.
    holder: String,
    reader: String,
}

fn find_break<'a>(context: &Context, id: StepId, read: &'a Read, resolution: &'a Resolution) -> Option<Break<'a>> {
    let path = resolution.broken_path.as_deref().filter(|_| !read.usage.contains(Usage::INERT))?;
    let segment = read.path.get(path.segment);
    let holder = context.path_to(read, path.segment);
    let field = match segment.map(|segment| &segment.key) {
        Some(Key::Field(name) | Key::Lookup(name)) => name,
        _ => "",
    };
    let site = segment.map_or(read.whole_site(), |_| read.site_of(path.segment, &context.workflow.document));
    Some(Break { path, site, field, holder, reader: context.reader(id, read) })
}

impl Break<'_> {
    fn of_field(&self, which: &str) -> Finding {
        let (field, holder) = (quoted(self.field), quoted(&self.holder));
        Finding::new(self.site, format!("{} reads {field} of {holder}, which {which}.", self.reader)).about(self.field)
    }
}

fn unknown_property(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let broken = find_break(context, id, read, resolution)?;
    let which = match broken.path.fault {
        PathFault::NoSuchField => "has no such field",
        PathFault::Unlisted => "is not known to have such a field",
        _ => return None,
    };
    let fields = broken.path.of.field_names(FIELDS);
    let names = || fields.iter().map(String::as_str);
    let finding =
        broken.of_field(which).detail(format!("`{}` is not among the source's fields", context.written(read)));
    let suggestion = match broken.path.of.kinds() {
        _ if !fields.is_empty() => format!("Choose {}.", listed(names(), "or")),
        Kinds::ARRAY => "It is a list: write [0] for an item, or len(…) in a condition for its length.".to_owned(),
        _ => "It has no fields; read it whole.".to_owned(),
    };
    Some(
        finding
            .suggest(suggestion)
            .or_meant(nearest(broken.field, names().filter(|name| crate::expr::can_follow_dot(name))))
            .doubtful(broken.path.fault == PathFault::Unlisted),
    )
}

fn shapeless_source(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let broken =
        find_break(context, id, read, resolution).filter(|broken| broken.path.fault == PathFault::FieldOfProse)?;
    let producer = resolution.source?.step.filter(|_| broken.path.of == Type::Prose);
    let Some(producer) = producer else {
        let finding = broken.of_field(&format!("is {} and has no fields", broken.path.of.describe()));
        return Some(
            finding
                .detail(format!("in `{}`", context.written(read)))
                .suggest("Read the whole value, or take it apart in code first."),
        );
    };
    let suggestion = match context.step(producer).is(Roles::AGENT) {
        true => format!("Give {} a schema for its answer, or read the whole text.", context.title(producer)),
        false => "Read the whole text, or add a step that turns it into fields.".to_owned(),
    };
    let detail = format!("`{}`: {} returns a string", context.written(read), context.title(producer));
    Some(broken.of_field("is plain text with no fields").detail(detail).suggest(suggestion))
}

fn wrong_sort_of_value(context: &Context, id: StepId, read: &Read, resolution: &Resolution) -> Option<Finding> {
    let broken = find_break(context, id, read, resolution)?;
    let sort = broken.path.of.describe();
    let not_a_list = |verb: &str| {
        let message =
            format!("{} {verb} {}, which is {sort} and not a list.", context.title(id), quoted(&broken.holder));
        Finding::new(broken.site, message).about(&broken.holder)
    };
    let finding = match broken.path.fault {
        PathFault::NotAnObject => broken
            .of_field(&format!("is {sort} and has no fields"))
            .suggest("Read the whole value, or change its type."),
        PathFault::NeedsDot => broken
            .of_field("gives nothing when a field is named in square brackets")
            .suggest(format!("Write .{} instead.", excerpt(broken.field))),
        PathFault::NotAList if broken.path.segment == read.path.len() => {
            not_a_list("goes through").suggest("Name a list, such as a list field of a structured answer.")
        }
        PathFault::NotAList => not_a_list("takes an item of").suggest("Remove the index."),
        _ => return None,
    };
    Some(finding.detail(format!("in `{}`", context.written(read))))
}

fn broken_promise(context: &Context, id: StepId, found: &mut Found) {
    let Some(promise) = &context.step(id).promise else { return };
    let fit = super::arguments::fit_of(context, id, promise.value, promise.computed.as_ref(), &promise.schema);
    if fit == Fit::Unexplored {
        found.push(Finding::past_budget(context.node(promise.value).site(), Budget::Schemas));
    }
    if let Fit::Wants(wanted) = fit {
        let finding = Finding::new(
            context.node(promise.value).site(),
            format!("The value of {} cannot have the shape declared for it.", context.title(id)),
        );
        found.push(
            finding
                .detail("`value` breaks the `output` contract")
                .suggest(format!("Give {wanted}, or change the contract."))
                .at(Stage::Types),
        );
    }
}
