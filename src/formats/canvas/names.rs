//! The names that a node binds, and their types.

use super::nodes::Declared;
use crate::base::text::is_blank;
use crate::document::{Node, NodeId};
use crate::formats::common::drawn::text_at;
use crate::formats::lowering::Lowering;
use crate::host::Naming;
use crate::schema::{Kinds, Schema, Type};
use crate::workflow::{Binding, Name, Source, Space, Step, Traits};

/// `item` is the type of what it loops over, which its first local gets.
pub fn bind(lowering: &mut Lowering, declared: &Declared, mut item: Option<Source>, step: &mut Step) {
    let kind = &*declared.kind;
    let written = step.label.filter(|_| lowering.environment.canvas().names_by_label).or(step.id);
    let own_name = match &kind.name {
        Some(name) => Some((lowering.names.intern(name), None)),
        None => written.map(|written| (written.name, Some(written.node))),
    };
    let output = declared.values(&kind.output_fields).find_map(own_output).or(kind.output.clone().map(Type::Schema));
    let declares_inputs = !kind.inputs.fields.is_empty() || !kind.inputs.given.is_empty();
    step.traits.set(Traits::ONLY_MEMBERS, declares_inputs && output.is_none());
    let output = output.unwrap_or_default();
    step.bindings.extend(own_name.map(|(name, node)| Binding::new(name, Space::Result, node, output.clone())));
    // A lone variable is taken to hold the node's result.
    let writes = named(lowering, declared, &kind.writes);
    let stored = if writes.len() == 1 && kind.writes.given.is_empty() { output } else { Type::Unknown };
    for (name, node, known) in writes {
        step.bindings.push(Binding::new(name, Space::Variable, node, known.unwrap_or_else(|| stored.clone())));
    }
    for (name, node, known) in named(lowering, declared, &kind.locals) {
        let is_typed = known.as_ref().is_some_and(|known| !known.kinds().is_all());
        let source = item.take().filter(|_| !is_typed).unwrap_or(known.unwrap_or_default().into());
        step.bindings.push(Binding::new(name, Space::Local, node, source));
        step.traits |= Traits::HAS_MEMBERS;
    }
    for (name, node, known) in named(lowering, declared, &kind.inputs) {
        step.bindings.push(Binding::new(name, Space::Input, node, known.unwrap_or_default()));
    }
    if declares_inputs {
        step.traits |= Traits::HAS_MEMBERS | Traits::DECLARES_INPUTS;
    }
}

/// From a list of `{ name, type }`, or a JSON Schema. Anything else that is not empty leaves the output unknown.
fn own_output(value: Node) -> Option<Type> {
    if value.has_no_members() || value.as_str().is_some_and(is_blank) {
        return None;
    }
    let fields: Option<Vec<_>> = value
        .items()
        .map(|item| entry(item).map(|(name, known)| (name.spelling().to_owned(), known.unwrap_or_default())))
        .collect();
    Some(match fields {
        _ if value.is_map() => Type::Schema(Schema::new(&value.to_value())),
        Some(fields) if value.is_list() => Type::record(fields),
        _ => Type::Unknown,
    })
}

/// A name, or `{ name, type }`. A type that JSON Schema lacks is unknown.
fn entry(item: Node<'_>) -> Option<(Node<'_>, Option<Type>)> {
    if !item.is_map() {
        return (!item.spelling().is_empty() && !item.is_null()).then_some((item, None));
    }
    Some((text_at(item, "name")?, item.get("type").and_then(|name| Kinds::named(name.spelling())).map(Type::Of)))
}

fn named(lowering: &mut Lowering, declared: &Declared, naming: &Naming) -> Vec<(Name, Option<NodeId>, Option<Type>)> {
    let mut names = Vec::new();
    for (name, known) in &naming.given {
        names.push((lowering.names.intern(name), None, Some(known.clone())));
    }
    for value in declared.values(&naming.fields) {
        let is_schema = value.get("type").is_some_and(|sort| sort.spelling() == "object");
        let value = value.get("properties").filter(|fields| is_schema && fields.is_map()).unwrap_or(value);
        let written = value.items().chain(value.pairs().map(|(key, _)| key)).chain((!value.is_map()).then_some(value));
        for (name, known) in written.filter_map(entry) {
            names.push((lowering.names.intern(name.spelling()), Some(name.id), known));
        }
    }
    names
}
