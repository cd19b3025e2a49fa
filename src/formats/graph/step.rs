//! One step: what all kinds share, then what its kind adds.

use super::draft::Draft;
use super::tables::{KINDS, Key, MISTAKES, POLICY, STEP, boolean};
use super::{agents, containers, expressions, lookups, routing, tools};
use crate::base::text::trimmed;
use crate::document::Node;
use crate::formats::fields::{Fields, not_a_mapping};
use crate::formats::translator::Translator;
use crate::schema::Type;
use crate::workflow::{
    Binding, Fault, Finding, Flaw, FunctionCall, Guard, Input, Named, Roles, ScopeId, Space, Step, StepId, Traits,
    Usage, step_title,
};

pub fn translate(translator: &mut Translator, node: Node, scope: ScopeId) -> StepId {
    let mut step = Step::new(node.id, scope);
    if !node.is_map() {
        step.faults.push(not_a_step(node));
        step.intended_names.push(translator.names.intern(node.spelling()));
        translator.give_up_on(&mut step, node);
        return translator.add_step(step);
    }
    let id =
        node.get("id").filter(|id| !id.is_null()).map(|id| (id, trimmed(id.spelling()))).filter(|id| !id.1.is_empty());
    step.id = id.map(|(node, id)| Named { name: translator.names.intern(id), node: node.id });
    let id = id.map(|(_, id)| id);
    let fields = Fields::read(node, &STEP, &|| step_title(id), &mut step.faults);
    let mut secrets: Vec<_> = fields.scalars(Key::Secrets).map(|secret| translator.named(secret).name).collect();
    if secrets.len() > 1 {
        secrets.sort_by_key(|&name| name);
    }
    let mut draft = Draft { step, fields, secrets, id };
    draft.require(Key::Id);
    choose_kind(translator, &mut draft);
    check_shape(translator, &mut draft);
    wire(translator, &mut draft);
    let result = by_kind(translator, &mut draft);
    bind_result(translator, &mut draft, result);
    let body = containers::body(translator, &draft);
    let id = translator.add_step(draft.step);
    if let Some((scope, list)) = body {
        translator.add_scope(crate::workflow::Scope { owner: Some(id), ..scope }, list, translate);
    }
    id
}

fn not_a_step(node: Node) -> Fault {
    not_a_mapping(node, "a step", "{id: draft, instructions: …}")
}

fn choose_kind(translator: &mut Translator, draft: &mut Draft) {
    match draft.fields.get(Key::Kind) {
        Some(kind) => translator.choose_kind(&mut draft.step, kind, trimmed(kind.spelling()), &KINDS),
        None if draft.fields.is_faulty(Key::Kind) => {}
        None => draft.step.kind = &KINDS[0],
    }
}

/// Reports stray fields, and notes what was lost with those that are invalid.
fn check_shape(translator: &mut Translator, Draft { step, fields, id, .. }: &mut Draft) {
    if fields.is_plain()
        && step.kind.is_known()
        && id.is_some()
        && fields.written(Key::Policy).or(fields.written(Key::Body)).is_none()
    {
        return;
    }
    let owner = || step_title(*id);
    if !step.kind.is_known() {
        translator.give_up_on(step, fields.map);
    } else {
        fields.refuse_strangers_knowing(&MISTAKES, &owner, &mut step.faults);
    }
    fields.faulty_values().for_each(|value| translator.give_up_on(step, value));
    if let Some(policy) = fields.get(Key::Policy) {
        let owner = || format!("the policy of {}", owner());
        Fields::read(policy, &POLICY, &owner, &mut step.faults).refuse_strangers(&owner, &mut step.faults);
    }
    if let Some(idle) = fields.get(Key::Body).filter(|_| !step.is(Roles::CONTAINER) && step.kind.is_known()) {
        step.faults.extend(idle.items().filter(|item| !item.is_map()).map(not_a_step));
    }
    if id.is_none() {
        let labels = fields.get(Key::Name).into_iter().chain(fields.strangers().map(|(_, value)| value));
        step.intended_names.extend(labels.map(|label| translator.names.intern(label.spelling())));
    }
    for key in [Key::Writes, Key::Accumulate, Key::As, Key::ItemVar].into_iter().filter(|&key| fields.is_faulty(key)) {
        step.intended_names.extend(fields.scalars(key).map(|name| translator.names.intern(name.spelling())));
    }
}

fn wire(translator: &mut Translator, draft: &mut Draft) {
    draft.step.waits_for = draft.fields.scalars(Key::DependsOn).map(|id| translator.named(id)).collect();
    draft.step.traits.set(Traits::WIRING_DAMAGED, draft.fields.is_faulty(Key::DependsOn));
    if let Some(node) = draft.fields.filled(Key::When) {
        let test = expressions::condition(translator, &mut draft.step, node);
        draft.gate().guard = Some(Guard { node: node.id, test });
    }
    if draft.fields.get(Key::Disabled).and_then(boolean) == Some(true) {
        draft.gate().disabled = true;
    }
    if let Some(handler) = draft.fields.filled(Key::OnError) {
        draft.gate().handler = Some(translator.named(handler));
    }
}

/// Gives the type of the step's result.
fn by_kind(translator: &mut Translator, draft: &mut Draft) -> Type {
    if !draft.step.kind.is_known() {
        return containers::bind_locals(translator, draft);
    }
    routing::translate(translator, draft);
    tools::translate(translator, draft);
    agents::prompt_fields(translator, draft);
    match draft.step.kind.roles {
        roles if roles.contains(Roles::AGENT) => agents::answer(translator, draft),
        roles if roles.contains(Roles::CONTAINER) => containers::translate(translator, draft),
        roles if roles.contains(Roles::ASKS) => ask(translator, draft),
        roles if roles.contains(Roles::FUNCTION) => {
            if let Some(callable) = draft.require(Key::Callable) {
                let path = callable.spelling().to_owned();
                draft.step.function = Some(Box::new(FunctionCall { node: callable.id, path, gets_context: true }));
                draft.step.content = Some(callable.id);
            }
            Type::Unknown
        }
        roles if roles.contains(Roles::ENDS) => {
            let value = draft.fields.filled(Key::Value);
            value.inspect(|&value| draft.render(translator, value, &lookups::STRICT, Usage::STRICT));
            draft.step.content = value.map(|value| value.id);
            Type::Unknown
        }
        _ => Type::Prose,
    }
}

fn ask(translator: &mut Translator, draft: &mut Draft) -> Type {
    if draft.fields.is_faulty(Key::InputMode) {
        draft.step.traits |= Traits::READS_EVERY_INPUT;
        return Type::Unknown;
    }
    let Some(mode) = draft.fields.get(Key::InputMode).filter(|mode| mode.spelling() == "dict") else {
        let key = draft.fields.text(Key::Writes).map(|writes| translator.named(writes)).or(draft.step.id);
        let Some(key) = key else { return Type::Unknown };
        draft.step.mentions.push(key.name);
        if draft.step.scope == ScopeId::TOP {
            draft.step.bindings.push(Binding::new(key.name, Space::Answer, Some(key.node), Type::TEXT));
        }
        let declared = translator.inputs.iter().find(|input| input.binding.name == key.name);
        return declared.map_or(Type::Prose, Input::declared_type);
    };
    draft.step.traits |= Traits::READS_EVERY_INPUT | Traits::COLLECTS_INPUTS;
    let (why, suggestion) = match draft.step.scope {
        _ if translator.inputs_damaged => return Type::Unknown,
        ScopeId::TOP if translator.inputs.is_empty() => {
            ("the workflow declares none", "Declare the inputs to ask for.")
        }
        ScopeId::TOP => return translator.record_of_inputs(),
        _ => ("stands inside another step, where there are none", "Move it to the top level, or ask for one value."),
    };
    let finding = Finding::new(mode.site(), format!("{} asks for all the inputs, but {why}.", draft.title()));
    let detail = "`input_mode: dict` collects the top-level `inputs`";
    draft.refuse(Flaw::MissingField, finding.about("inputs").detail(detail).suggest(suggestion));
    Type::Unknown
}

fn bind_result(translator: &mut Translator, Draft { step, fields, id, .. }: &mut Draft, result: Type) {
    step.bindings.reserve_exact(1 + usize::from(fields.written(Key::Writes).is_some()));
    if let Some(writes) = fields.text(Key::Writes) {
        let name = translator.names.intern(writes.spelling());
        step.bindings.push(Binding::new(name, Space::Variable, Some(writes.id), result.clone()));
    }
    let (Some(named), Some(id)) = (step.id, id) else { return };
    step.bindings.push(Binding::new(named.name, Space::Result, Some(named.node), result));
    if fields.written(Key::OnError).is_some() {
        let error = Binding::new(translator.names.intern(&format!("{id}__error")), Space::Variable, None, Type::TEXT);
        step.bindings.push(Binding { on_failure: true, ..error });
    }
}
