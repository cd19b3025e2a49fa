//! Loops, maps and subgraphs: their bodies, and the names that they bind.

use super::tables::Key;
use super::unfinished::Unfinished;
use super::{expressions, lookups};
use crate::base::text::is_identifier;
use crate::document::{Node, Scalar, Shape};
use crate::formats::lowering::Lowering;
use crate::schema::Type;
use crate::workflow::{Binding, Body, FunctionCall, Returns, Roles, Source, Space, Spaces, Usage};

/// Gives the type of the container's result.
pub fn lower(lowering: &mut Lowering, unfinished: &mut Unfinished) -> Type {
    unfinished.require(Key::Body);
    match unfinished.step.kind.name {
        "map" => {
            let over = unfinished.require(Key::Over);
            unfinished.step.content = over.map(|over| over.id);
            let items = over.and_then(|over| expressions::collection(lowering, &mut unfinished.step, over));
            bind_item(lowering, unfinished, items.map_or(Type::Unknown.into(), Source::ItemOf));
            Type::LIST
        }
        "loop" => {
            unfinished.require(Key::MaxIterations);
            until(lowering, unfinished);
            bind_locals(lowering, unfinished)
        }
        _ => Type::Unknown,
    }
}

/// The body of a container, or of a step of unknown kind that has a body, and the list of its steps.
pub fn body<'d>(lowering: &mut Lowering, unfinished: &Unfinished<'d>) -> Option<(Body, Option<Node<'d>>)> {
    let list = unfinished.fields.get(Key::Body);
    let is_unknown = !unfinished.step.kind.is_known();
    if !(unfinished.step.is(Roles::CONTAINER) || (is_unknown && list.is_some())) {
        return None;
    }
    let is_loop = unfinished.step.is(Roles::LOOP) || is_unknown;
    let body = Body {
        returns: Returns::Listed(unfinished.fields.scalars(Key::BodyOutputs).map(|id| lowering.named(id)).collect()),
        repeats: is_loop,
        exports: if is_loop { Spaces::of(&[Space::Result]) } else { Spaces::NONE },
        damaged: unfinished.fields.is_faulty(Key::BodyOutputs),
        ..Body::default()
    };
    Some((body, list))
}

/// Binds what a loop binds, which covers whatever a step of unknown kind was meant to. Gives its result's type.
pub fn bind_locals(lowering: &mut Lowering, unfinished: &mut Unfinished) -> Type {
    if unfinished.fields.written(Key::Body).is_none() && !unfinished.step.is(Roles::LOOP) {
        return Type::Unknown;
    }
    bind_item(lowering, unfinished, Type::Unknown.into());
    for (name, space, shape) in [
        ("iteration", Space::Local, Type::INTEGER),
        ("feedback", Space::Local, Type::TEXT),
        ("feedback", Space::LocalInput, Type::TEXT),
        ("acc", Space::Local, Type::LIST),
    ] {
        unfinished.step.bindings.push(Binding::new(lowering.names.intern(name), space, None, shape));
    }
    let (name, node) = match unfinished.fields.get(Key::Accumulate).map(|node| (node.shape(), node.id)) {
        Some((Shape::Scalar(Scalar::Boolean(true)), _)) => ("accumulated", None),
        Some((Shape::Scalar(Scalar::Text(name)), node)) if !name.is_empty() => (name, Some(node)),
        _ => return Type::Unknown,
    };
    let name = lowering.names.intern(name);
    unfinished.step.bindings.push(Binding::new(name, Space::Variable, node, Type::LIST));
    unfinished
        .step
        .bindings
        .push(Binding { optional: true, ..Binding::new(name, Space::RunningTotal, node, Type::LIST) });
    Type::LIST
}

fn bind_item(lowering: &mut Lowering, unfinished: &mut Unfinished, source: Source) {
    let written = unfinished.fields.text(Key::As).or(unfinished.fields.text(Key::ItemVar));
    let item = lowering.names.intern(written.map_or("item", Node::spelling));
    let index = lowering.names.intern("index");
    for space in [Space::Local, Space::LocalInput] {
        unfinished.step.bindings.push(Binding::new(item, space, written.map(|node| node.id), source.clone()));
        unfinished.step.bindings.push(Binding::new(index, space, None, Type::INTEGER));
    }
}

fn until(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    let Some(until) = unfinished.fields.get(Key::Until) else { return };
    unfinished.step.content = Some(until.id);
    unfinished.render(lowering, until, &lookups::PROMPT, Usage::PROMPT | Usage::INERT);
    let name = until.spelling().trim();
    let file = until.root().get("functions").and_then(Node::as_str).filter(|file| !file.is_empty());
    if let Some(file) = file.filter(|_| is_identifier(name)) {
        let path = format!("{}:{name}", file.trim_start_matches("./"));
        unfinished.step.function = Some(Box::new(FunctionCall { node: until.id, path, gets_context: false }));
    }
}
