//! Prompts, models and answer shapes.

use super::lookups::{CLASSIFIER, PROMPT};
use super::shapes;
use super::tables::Key;
use super::unfinished::Unfinished;
use crate::formats::lowering::Lowering;
use crate::host::Part;
use crate::schema::Type;
use crate::workflow::{Finding, Flaw, LinkRole, ModelCall, Roles, SchemaUse, Usage};

/// Reads the four prompt fields of any kind of step. Which of them are rendered depends on the kind.
pub fn prompt_fields(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    let [instructions, purpose, goal, expected] =
        [Key::Instructions, Key::Purpose, Key::Goal, Key::ExpectedResult].map(|key| unfinished.fields.text(key));
    let is_agent = unfinished.step.is(Roles::AGENT);
    let stand_in = unfinished.fields.text(Key::Description).filter(|_| is_agent && instructions.or(purpose).is_none());
    let leading = instructions.or(purpose).or(stand_in).or(goal);
    let classifies = unfinished.step.router().is_some_and(|router| router.classifies);
    for node in [instructions, purpose, stand_in, goal, expected].into_iter().flatten() {
        let is_leading = leading.is_some_and(|leading| leading.id == node.id);
        let (sight, usage) = match (is_agent, classifies) {
            (true, _) if is_leading || instructions.is_none() => (&PROMPT, Usage::MAY_RACE),
            (_, true) if is_leading => (&CLASSIFIER, Usage::empty()),
            _ => (&PROMPT, Usage::INERT),
        };
        unfinished.render(lowering, node, sight, usage | Usage::PROMPT);
    }
    unfinished.step.content = unfinished.step.content.or(leading.map(|node| node.id));
    if unfinished.step.is(Roles::AGENT | Roles::ROUTER) {
        unfinished.step.model = Some(ModelCall {
            registry: Part::Providers,
            choice: unfinished.fields.text(Key::Provider).map(|provider| provider.id),
            must_choose: false,
            is_made: is_agent || unfinished.step.router().is_some_and(|router| !router.first_match),
            is_instructed: leading.is_some(),
            actions: [instructions, goal, purpose, unfinished.fields.get(Key::Id)].map(|node| node.map(|node| node.id)),
            is_wired: unfinished.step.links.iter().any(|link| link.role == LinkRole::Joins),
        });
    }
}

/// The type of an agent's result.
pub fn answer(lowering: &mut Lowering, unfinished: &mut Unfinished) -> Type {
    let given =
        unfinished.fields.get(Key::OutputSchema).filter(|node| node.pairs().len() > 0 || !node.spelling().is_empty());
    let Some(schema) = given else { return without_schema(unfinished) };
    if !schema.is_map() {
        let found = lowering.environment.imported_schema(schema.spelling());
        unfinished.step.schema = Some(SchemaUse { node: schema.id, named: Some((Part::Schemas, found.is_some())) });
        return found.map_or(Type::Unknown, |found| found.class(shapes::of_schema));
    }
    unfinished.step.schema = Some(SchemaUse { node: schema.id, named: None });
    let Some(fault) = crate::schema::malformed_keyword(schema).or_else(|| shapes::unusable_part(schema)) else {
        return shapes::of_schema(&schema.to_value());
    };
    lowering.refuse_schema(&mut unfinished.step, fault);
    Type::Unknown
}

fn without_schema(unfinished: &mut Unfinished) -> Type {
    if unfinished.fields.is_faulty(Key::OutputSchema) {
        return Type::Unknown;
    }
    let Some(mode) = unfinished.fields.get(Key::Mode).filter(|mode| mode.spelling() == "structured") else {
        return Type::Prose;
    };
    let finding = Finding::new(
        mode.site(),
        format!("{} asks for a structured answer, but gives no shape for it.", unfinished.title()),
    )
    .detail("`mode: structured` needs an `output_schema`")
    .suggest("Add an `output_schema`, or remove `mode` to get plain text.");
    unfinished.step.refuse(Flaw::MissingSchema, finding);
    Type::Unknown
}
