//! One step: what all kinds share, then what its kind adds.

use super::tables::{KINDS, Key, MISTAKES, POLICY, STEP, boolean};
use super::unfinished::Unfinished;
use super::{agents, containers, expressions, lookups, routing, tools};
use crate::base::text::trimmed;
use crate::document::Node;
use crate::formats::common::fields::{Fields, not_a_mapping};
use crate::formats::common::step_title;
use crate::formats::lowering::Lowering;
use crate::host::When;
use crate::schema::Type;
use crate::workflow::{
    Binding, Fault, Finding, Flaw, FunctionCall, Guard, Home, Input, Join, Link, LinkRole, Named, Roles, Space, Step,
    Traits, Usage,
};

pub fn lower(lowering: &mut Lowering, node: Node, home: Home) -> usize {
    let blank = || Step { join: Join::Skipping, ..Step::new(node.id, home) };
    if !node.is_map() {
        let mut step = blank();
        step.faults.push(not_a_step(node));
        step.intended_names.push(lowering.names.intern(node.spelling()));
        lowering.give_up_on(&mut step, node);
        return lowering.add_step(step);
    }
    let id =
        node.get("id").filter(|id| !id.is_null()).map(|id| (id, trimmed(id.spelling()))).filter(|id| !id.1.is_empty());
    let named = id.map(|(node, id)| Named { name: lowering.names.intern(id), node: node.id });
    let id = id.map(|(_, id)| id);
    let mut unfinished = Unfinished { step: blank(), fields: Fields::unread(node, &STEP), secrets: Vec::new(), id };
    unfinished.step.id = named;
    unfinished.fields.read_by(Key::place_of, &|| step_title(id), &mut unfinished.step.faults);
    unfinished.require(Key::Id);
    choose_kind(lowering, &mut unfinished);
    check_shape(lowering, &mut unfinished);
    wire(lowering, &mut unfinished);
    let result = by_kind(lowering, &mut unfinished);
    bind_result(lowering, &mut unfinished, result);
    let body = containers::body(lowering, &unfinished);
    let id = lowering.add_step(unfinished.step);
    if let Some((body, list)) = body {
        lowering.add_body(id, body, list, lower);
    }
    id
}

fn not_a_step(node: Node) -> Fault {
    not_a_mapping(node, "a step", "{id: draft, instructions: …}")
}

fn choose_kind(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    match unfinished.fields.get(Key::Kind) {
        Some(kind) => lowering.choose_kind(&mut unfinished.step, kind, trimmed(kind.spelling()), &KINDS),
        None if unfinished.fields.is_faulty(Key::Kind) => {}
        None => unfinished.step.kind = &KINDS[0],
    }
}

/// Reports stray fields, and notes what was lost with those that are invalid.
fn check_shape(lowering: &mut Lowering, Unfinished { step, fields, id, .. }: &mut Unfinished) {
    if fields.is_plain()
        && step.kind.is_known()
        && id.is_some()
        && fields.written(Key::Policy).or(fields.written(Key::Body)).is_none()
    {
        return;
    }
    let owner = || step_title(*id);
    if !step.kind.is_known() {
        lowering.give_up_on(step, fields.map);
    } else {
        fields.refuse_strangers_knowing(&MISTAKES, &owner, &mut step.faults);
    }
    fields.faulty_values().for_each(|value| lowering.give_up_on(step, value));
    if let Some(policy) = fields.get(Key::Policy) {
        let owner = || format!("the policy of {}", owner());
        Fields::read(policy, &POLICY, &owner, &mut step.faults).refuse_strangers(&owner, &mut step.faults);
    }
    if let Some(idle) = fields.get(Key::Body).filter(|_| !step.is(Roles::CONTAINER) && step.kind.is_known()) {
        step.faults.extend(idle.items().filter(|item| !item.is_map()).map(not_a_step));
    }
    if id.is_none() {
        let labels = fields.get(Key::Name).into_iter().chain(fields.strangers().map(|(_, value)| value));
        step.intended_names.extend(labels.map(|label| lowering.names.intern(label.spelling())));
    }
    for key in [Key::Writes, Key::Accumulate, Key::As, Key::ItemVar].into_iter().filter(|&key| fields.is_faulty(key)) {
        step.intended_names.extend(fields.scalars(key).map(|name| lowering.names.intern(name.spelling())));
    }
}

fn wire(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    let sources = unfinished.fields.scalars(Key::DependsOn);
    unfinished.step.links.reserve_exact(unfinished.fields.written(Key::DependsOn).map_or(0, |list| list.items().len()));
    sources.for_each(|id| unfinished.step.links.push(Link::after(lowering.named(id))));
    unfinished.step.traits.set(Traits::WIRING_DAMAGED, unfinished.fields.is_faulty(Key::DependsOn));
    if let Some(node) = unfinished.fields.filled(Key::When) {
        let test = expressions::condition(lowering, &mut unfinished.step, node);
        unfinished.gate().guard = Some(Guard { node: node.id, test });
    }
    if unfinished.fields.get(Key::Disabled).and_then(boolean) == Some(true) {
        unfinished.gate().disabled = true;
    }
    if let Some(handler) = unfinished.fields.filled(Key::OnError) {
        unfinished.step.links.push(Link::towards(lowering.named(handler), LinkRole::Steers(When::Failure)));
        unfinished.step.traits |= Traits::MAY_FAIL;
    }
}

/// Gives the type of the step's result.
fn by_kind(lowering: &mut Lowering, unfinished: &mut Unfinished) -> Type {
    if !unfinished.step.kind.is_known() {
        return containers::bind_locals(lowering, unfinished);
    }
    routing::lower(lowering, unfinished);
    tools::lower(lowering, unfinished);
    agents::prompt_fields(lowering, unfinished);
    match unfinished.step.kind.roles {
        roles if roles.contains(Roles::AGENT) => agents::answer(lowering, unfinished),
        roles if roles.contains(Roles::CONTAINER) => containers::lower(lowering, unfinished),
        roles if roles.contains(Roles::ASKS) => ask(lowering, unfinished),
        roles if roles.contains(Roles::FUNCTION) => {
            if let Some(callable) = unfinished.require(Key::Callable) {
                let path = callable.spelling().to_owned();
                unfinished.step.function = Some(Box::new(FunctionCall { node: callable.id, path, gets_context: true }));
                unfinished.step.content = Some(callable.id);
            }
            Type::Unknown
        }
        roles if roles.contains(Roles::ENDS) => {
            let value = unfinished.fields.filled(Key::Value);
            value.inspect(|&value| unfinished.render(lowering, value, &lookups::STRICT, Usage::STRICT));
            unfinished.step.content = value.map(|value| value.id);
            Type::Unknown
        }
        _ => Type::Prose,
    }
}

fn ask(lowering: &mut Lowering, unfinished: &mut Unfinished) -> Type {
    if unfinished.fields.is_faulty(Key::InputMode) {
        unfinished.step.traits |= Traits::READS_EVERY_INPUT;
        return Type::Unknown;
    }
    let Some(mode) = unfinished.fields.get(Key::InputMode).filter(|mode| mode.spelling() == "dict") else {
        let key = unfinished.fields.text(Key::Writes).map(|writes| lowering.named(writes)).or(unfinished.step.id);
        let Some(key) = key else { return Type::Unknown };
        unfinished.step.mentions.push(key.name);
        if unfinished.step.home == Home::Top {
            unfinished.step.bindings.push(Binding::new(key.name, Space::Answer, Some(key.node), Type::TEXT));
        }
        let declared = lowering.header.inputs.iter().find(|input| input.binding.name == key.name);
        return declared.map_or(Type::Prose, Input::declared_type);
    };
    unfinished.step.traits |= Traits::READS_EVERY_INPUT | Traits::COLLECTS_INPUTS;
    let (why, suggestion) = match unfinished.step.home {
        _ if lowering.header.inputs_damaged => return Type::Unknown,
        Home::Top if lowering.header.inputs.is_empty() => {
            ("the workflow declares none", "Declare the inputs to ask for.")
        }
        Home::Top => return lowering.record_of_inputs(),
        _ => ("stands inside another step, where there are none", "Move it to the top level, or ask for one value."),
    };
    let finding = Finding::new(mode.site(), format!("{} asks for all the inputs, but {why}.", unfinished.title()));
    let detail = "`input_mode: dict` collects the top-level `inputs`";
    unfinished.refuse(Flaw::MissingField, finding.about("inputs").detail(detail).suggest(suggestion));
    Type::Unknown
}

fn bind_result(lowering: &mut Lowering, Unfinished { step, fields, id, .. }: &mut Unfinished, result: Type) {
    step.bindings.reserve_exact(1 + usize::from(fields.written(Key::Writes).is_some()));
    if let Some(writes) = fields.text(Key::Writes) {
        let name = lowering.names.intern(writes.spelling());
        step.bindings.push(Binding::new(name, Space::Variable, Some(writes.id), result.clone()));
    }
    let (Some(named), Some(id)) = (step.id, id) else { return };
    step.bindings.push(Binding::new(named.name, Space::Result, Some(named.node), result));
    if fields.written(Key::OnError).is_some() {
        let error = Binding::new(lowering.names.intern(&format!("{id}__error")), Space::Variable, None, Type::TEXT);
        step.bindings.push(Binding { on_failure: true, ..error });
    }
}
