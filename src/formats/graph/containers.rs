//! Loops, maps and subgraphs: their bodies, and the names that they bind.

use super::draft::Draft;
use super::tables::Key;
use super::{expressions, lookups};
use crate::base::text::is_identifier;
use crate::document::{Node, Scalar, Shape};
use crate::formats::translator::Translator;
use crate::schema::Type;
use crate::workflow::{Binding, FunctionCall, Roles, Scope, Source, Space, Spaces, Usage};

/// Gives the type of the container's result.
pub fn translate(translator: &mut Translator, draft: &mut Draft) -> Type {
    draft.require(Key::Body);
    match draft.step.kind.name {
        "map" => {
            let over = draft.require(Key::Over);
            draft.step.content = over.map(|over| over.id);
            let items = over.and_then(|over| expressions::collection(translator, &mut draft.step, over));
            bind_item(translator, draft, items.map_or(Type::Unknown.into(), Source::ItemOf));
            Type::LIST
        }
        "loop" => {
            draft.require(Key::MaxIterations);
            until(translator, draft);
            bind_locals(translator, draft)
        }
        _ => Type::Unknown,
    }
}

/// The scope of a container, or of a step of unknown kind that has a body, and the list of its steps.
pub fn body<'d>(translator: &mut Translator, draft: &Draft<'d>) -> Option<(Scope, Option<Node<'d>>)> {
    let list = draft.fields.get(Key::Body);
    let is_unknown = !draft.step.kind.is_known();
    if !(draft.step.is(Roles::CONTAINER) || (is_unknown && list.is_some())) {
        return None;
    }
    let is_loop = draft.step.is(Roles::LOOP) || is_unknown;
    let scope = Scope {
        returns: draft.fields.scalars(Key::BodyOutputs).map(|id| translator.named(id)).collect(),
        repeats: is_loop,
        exports: if is_loop { Spaces::of(&[Space::Result]) } else { Spaces::NONE },
        damaged: draft.fields.is_faulty(Key::BodyOutputs),
        ..Scope::default()
    };
    Some((scope, list))
}

/// Binds what a loop binds, which covers whatever a step of unknown kind was meant to. Gives its result's type.
pub fn bind_locals(translator: &mut Translator, draft: &mut Draft) -> Type {
    if draft.fields.written(Key::Body).is_none() && !draft.step.is(Roles::LOOP) {
        return Type::Unknown;
    }
    bind_item(translator, draft, Type::Unknown.into());
    for (name, space, shape) in [
        ("iteration", Space::Local, Type::INTEGER),
        ("feedback", Space::Local, Type::TEXT),
        ("feedback", Space::LocalInput, Type::TEXT),
        ("acc", Space::Local, Type::LIST),
    ] {
        draft.step.bindings.push(Binding::new(translator.names.intern(name), space, None, shape));
    }
    let (name, node) = match draft.fields.get(Key::Accumulate).map(|node| (node.shape(), node.id)) {
        Some((Shape::Scalar(Scalar::Boolean(true)), _)) => ("accumulated", None),
        Some((Shape::Scalar(Scalar::Text(name)), node)) if !name.is_empty() => (name, Some(node)),
        _ => return Type::Unknown,
    };
    let name = translator.names.intern(name);
    draft.step.bindings.push(Binding::new(name, Space::Variable, node, Type::LIST));
    draft.step.bindings.push(Binding { optional: true, ..Binding::new(name, Space::RunningTotal, node, Type::LIST) });
    Type::LIST
}

fn bind_item(translator: &mut Translator, draft: &mut Draft, source: Source) {
    let written = draft.fields.text(Key::As).or(draft.fields.text(Key::ItemVar));
    let item = translator.names.intern(written.map_or("item", Node::spelling));
    let index = translator.names.intern("index");
    for space in [Space::Local, Space::LocalInput] {
        draft.step.bindings.push(Binding::new(item, space, written.map(|node| node.id), source.clone()));
        draft.step.bindings.push(Binding::new(index, space, None, Type::INTEGER));
    }
}

fn until(translator: &mut Translator, draft: &mut Draft) {
    let Some(until) = draft.fields.get(Key::Until) else { return };
    draft.step.content = Some(until.id);
    draft.render(translator, until, &lookups::PROMPT, Usage::PROMPT | Usage::INERT);
    let name = until.spelling().trim();
    let file = until.root().get("functions").and_then(Node::as_str).filter(|file| !file.is_empty());
    if let Some(file) = file.filter(|_| is_identifier(name)) {
        let path = format!("{}:{name}", file.trim_start_matches("./"));
        draft.step.function = Some(Box::new(FunctionCall { node: until.id, path, gets_context: false }));
    }
}
