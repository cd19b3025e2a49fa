//! Steps that call the host's code.

use super::prelude::*;
use crate::host::Part;
use crate::workflow::Space;

/// The names that one issue counts.
const STRAYS: usize = 64;

const CLEAN: &str = "callables: {\"tidy:clean\": {parameters: [text], required: [text]}}";

pub static UNKNOWN_CALLABLE: Rule = Rule {
    id: "unknown-callable",
    upstream: "callable",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::FUNCTION.union(Roles::LOOP),
    checks: &[Check::Flaw(Flaw::UnknownCallable), Check::Step(unknown_callable)],
    summary: "A function's import path does not resolve.",
    explanation: "It is looked up in the environment's `callables`. So is a loop's `until`, when it is one word and the graph \
                  has a `functions` file.",
    example: Example::new(flow!(inputs "{text: string}"; "{id: clean, kind: function, callable: \"tidy:clear\", when: inputs.text}" => "clean"), "clear", "clean")
        .given(CLEAN),
};

pub static UNEXPECTED_ARGUMENT: Rule = Rule {
    id: "unexpected-argument",
    upstream: "",
    level: Level::Error,
    stage: Stage::References,
    about: Roles::FUNCTION,
    checks: &[Check::Flaw(Flaw::UnexpectedArgument), Check::Wired(unexpected_argument)],
    summary: "A function will be called with a name that it does not take.",
    explanation: "It gets every input, each direct dependency and the loop variables as keyword arguments, with nothing \
                  filtered out.",
    example: Example::new(
        flow!("{id: draft, instructions: Write a poem.}", "{id: clean, kind: function, callable: \"tidy:clean\", depends_on: [draft]}" => "clean"),
        "tidy:clean",
        "tidy:clean_any",
    )
    .given("callables: {\"tidy:clean\": {parameters: []}, \"tidy:clean_any\": {parameters: [], variadic: true}}"),
};

pub static RESULT_MISMATCH: Rule = Rule {
    id: "result-mismatch",
    upstream: "",
    level: Level::Error,
    stage: Stage::Types,
    about: Roles::HOSTED,
    checks: &[Check::Flaw(Flaw::ResultMismatch)],
    summary: "Code returns other names than its step declares.",
    explanation: "The step then fails. Only a dictionary that is written directly after `return` is checked. If some \
                  other `return` may be right, this is a warning.",
    example: Example::new(
        r#"app: {mode: workflow}
workflow:
  graph:
    nodes:
      - {id: a, data: {type: start}}
      - id: b
        data:
          type: code
          code_language: python3
          code: "def main(): return {'total': 1}"
          variables: []
          outputs: {sum: {type: number}}
      - {id: c, data: {type: end, outputs: [{variable: sum, value_selector: [b, sum]}]}}
    edges: [{source: a, target: b}, {source: b, target: c}]
"#,
        "'total'",
        "'sum'",
    ),
};

fn unknown_callable(context: &Context, id: StepId, found: &mut Found) {
    let (Some(function), environment) = (&context.step(id).function, context.environment) else { return };
    if environment.knows(Part::Callables) && environment.callable(&function.path).is_none() {
        let node = context.node(function.node);
        let finding =
            Finding::new(node.site(), format!("The function that {} calls cannot be found.", context.title(id)))
                .about(node.spelling())
                .detail(format!("`{}` is not in the environment's `callables`", excerpt(&function.path)))
                .suggest("Correct the name, or add the function.");
        let known = environment.names_around(Part::Callables, &function.path);
        found.push(finding.or_meant(nearest(&function.path, known).filter(|_| function.gets_context)));
    }
}

fn unexpected_argument(context: &Context, id: StepId, found: &mut Found) {
    let Some(function) = &context.step(id).function else { return };
    let Some(signature) = context.signature(id).flatten().filter(|signature| !signature.variadic) else { return };
    let is_taken = |name: &str| signature.parameters.iter().chain(&signature.required).any(|known| known == name);
    let mut strays: Vec<_> =
        context.passed_names(id).filter(|&(name, _)| !is_taken(context.spell(name))).take(STRAYS).collect();
    strays.dedup_by_key(|(name, _)| *name);
    let Some(&(first, space)) = strays.first() else { return };
    let names = listed(strays.iter().map(|&(name, _)| context.spell(name)), "and");
    let sort = match space {
        Space::Input => "every input",
        Space::Result => "each step that it waits for, under its id,",
        _ => "every loop variable",
    };
    let message = format!("The function of {} is handed {names}, which it does not take.", context.title(id));
    let finding = Finding::new(context.node(function.node).site(), message)
        .about(context.spell(first))
        .detail(format!("{sort} is passed to `{}` as a keyword argument", excerpt(&function.path)));
    found.push(finding.suggest("Add `**kwargs` to the function, or a parameter for each name."));
}
