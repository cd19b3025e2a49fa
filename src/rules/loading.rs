//! The document cannot be read as a workflow. The formats find all of these but repeated names.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::workflow::Severity;

pub static SYNTAX: Rule = Rule {
    id: "syntax",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::empty(),
    checks: &[Check::Flaw(Flaw::Syntax)],
    summary: "The text is not YAML or JSON, or a mapping repeats a key.",
    explanation: "Most loaders silently keep the last of two equal keys, so the first is lost. A key that overrides a \
                  `<<` merge does not count as repeated.",
    example: Example::new(
        flow!("id: draft\n    instructions: Topic: bees" => "draft"),
        "Topic: bees",
        "\"Topic: bees\"",
    ),
};

pub static UNSUPPORTED_FORMAT: Rule = Rule {
    id: "unsupported-format",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::empty(),
    checks: &[Check::Flaw(Flaw::UnsupportedFormat)],
    summary: "The document is not a workflow in a format that flowvet reads.",
    explanation: "The message says so if the file is a bundle of Langflow flows, a flow from before Langflow 1.0, or \
                  an export of Seer version 2. A workflow in a format that the config's `formats` leaves out is \
                  refused too.",
    example: Example::new(
        "name: example\nsteps:\n  - {id: draft, instructions: Write a poem.}\noutputs: [draft]\n",
        "steps",
        "nodes",
    ),
};

pub static LIMIT_EXCEEDED: Rule = Rule {
    id: "limit-exceeded",
    upstream: "",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::empty(),
    checks: &[Check::Flaw(Flaw::LimitExceeded), Check::Flaw(Flaw::Unchecked)],
    summary: "The size, depth, step count, alias expansion or number of faults is past a limit.",
    explanation: "The limits keep a hostile or broken file from exhausting memory. The issue's detail says which was met.",
    example: Example::new(
        concat!(flow!("{id: draft, instructions: Write a poem.}" => "draft"), alias_bomb!()),
        alias_bomb!(),
        "",
    ),
};

macro_rules! alias_bomb {
    () => {
        "a: &a [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x]
b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
e: [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
"
    };
}
use alias_bomb;

pub static INVALID_FIELD: Rule = Rule {
    id: "invalid-field",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::InvalidField)],
    summary: "A field has the wrong type, or a value outside its range or choices.",
    explanation: "A number or a boolean is not accepted where text is needed, so put it in quotes. In a graph, \
                  unquoted `yes`, `no`, `on` and `off` are booleans, as keys too.",
    example: Example::new(flow!("{id: draft, instructions: Write a poem., mode: prose}" => "draft"), "prose", "text"),
};

pub static MISSING_FIELD: Rule = Rule {
    id: "missing-field",
    upstream: "load structure callable",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::MissingField)],
    summary: "A field that the workflow or the step's kind requires is absent or empty.",
    explanation: "It also covers a `dict` input step with nothing to collect: in a body, or in a graph with no inputs. In blocks, it covers a loop with `out` whose last block has nothing to collect.",
    example: Example::new(
        flow!("{id: clean, kind: function}" => "clean"),
        "function",
        "function, callable: \"tidy:run\"",
    ),
};

pub static UNKNOWN_FIELD: Rule = Rule {
    id: "unknown-field",
    upstream: "",
    level: Level::Structural(Severity::Warning),
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::UnknownField)],
    summary: "A key is not part of the format.",
    explanation: "A graph's engine ignores such a key, so a misspelled setting silently has no effect. In blocks it is \
                  an error that cannot be turned off.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem., disabeld: false}" => "draft"),
        "disabeld",
        "disabled",
    ),
};

pub static UNKNOWN_KIND: Rule = Rule {
    id: "unknown-kind",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[Check::Flaw(Flaw::UnknownKind)],
    summary: "A step's kind is not one that the format has.",
    explanation: "Case matters. Nothing that depends on the kind is checked on that step.",
    example: Example::new(flow!("{id: draft, kind: agent, instructions: Write a poem.}" => "draft"), "agent", "base"),
};

pub static DUPLICATE_ID: Rule = Rule {
    id: "duplicate-id",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::STEP,
    checks: &[
        Check::Workflow(duplicate_ids),
        Check::Read(super::references::ambiguous_name),
        Check::Flaw(Flaw::DuplicateId),
    ],
    summary: "Two steps of one scope, or two inputs, share a name.",
    explanation: "In a graph, different bodies may use the same id. In blocks, an id is unique in the whole document. \
                  On a canvas that names nodes by label, a label that is read must be unique too.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem.}", "{id: draft, depends_on: [draft], instructions: Polish it.}" => "draft"),
        "draft, depends_on: [draft], instructions: Polish it.}\noutputs: [draft]",
        "polish, depends_on: [draft], instructions: Polish it.}\noutputs: [polish]",
    ),
};

pub static EMPTY_WORKFLOW: Rule = Rule {
    id: "empty-workflow",
    upstream: "load",
    level: Level::Fatal,
    stage: Stage::Parse,
    about: Roles::empty(),
    checks: &[Check::Flaw(Flaw::EmptyWorkflow)],
    summary: "The workflow has no step.",
    explanation: "There is nothing to run.",
    example: Example::new(
        "name: example\nnodes: []\n",
        "[]",
        "[{id: draft, instructions: Write a poem.}]\noutputs: [draft]",
    ),
};

fn duplicate_ids(context: &Context, found: &mut Placed) {
    let repeated = |node: crate::document::Node, name: &str, sort: &str| {
        Finding::new(node.site(), format!("Two {sort} are both called {}.", quoted(name)))
            .about(name)
            .suggest("Rename one of them.")
    };
    for &(step, first) in &context.workflow.nesting.duplicates {
        let finding = repeated(
            context.heading(step),
            context.workflow.id_of(step).unwrap_or_default(),
            &format!("{}s", context.words().step),
        );
        found.push((Some(step), finding.detail(format!("the first is at {}", context.heading(first).pointer()))));
    }
    let mut seen = FxHashSet::default();
    for input in context.workflow.header().inputs.iter().filter(|input| !seen.insert(input.binding.name)) {
        let node = context.node(input.binding.node.unwrap_or(input.node));
        found.push((None, repeated(node, context.spell(input.binding.name), "inputs")));
    }
}
