//! A step for each node: its scope, the names that it binds and what it calls.

use super::nodes::{Drawn, Knowledge, Nodes};
use super::{KINDS, data};
use crate::document::{Node, NodeId};
use crate::formats::translator::Translator;
use crate::host::{Canvas, Naming, Part, Role};
use crate::schema::Type;
use crate::workflow::{Binding, Input, ModelCall, Name, Scope, ScopeId, Space, Spaces, Step, Toolkit, Traits};

pub fn add_all(translator: &mut Translator, nodes: &mut Nodes, canvas: &Canvas, list: Option<Node>) {
    let count = nodes.all.len();
    let mut children = vec![Vec::new(); count + 1];
    for (at, drawn) in nodes.all.iter().enumerate().rev().filter(|(_, drawn)| drawn.kind.role != Role::Note) {
        children[drawn.container.unwrap_or(count)].push(at);
    }
    let top = translator.open_scope(Scope { node: list.map(|list| list.id), ..Scope::default() });
    let mut open: Vec<(usize, ScopeId)> = vec![(count, top)];
    while let Some(&(holder, scope)) = open.last() {
        let Some(at) = children[holder].pop() else {
            open.pop();
            continue;
        };
        let drawn = &mut nodes.all[at];
        let step = step_of(translator, drawn, scope, canvas);
        let id = translator.add_step(step);
        translator.scope_mut(scope).steps.push(id);
        drawn.step = Some(id);
        if drawn.kind.role == Role::Container {
            let exports =
                Spaces::of(if drawn.kind.exports { &[Space::Variable, Space::Result] } else { &[Space::Variable] });
            open.push((at, translator.open_scope(Scope { owner: Some(id), exports, ..Scope::default() })));
        }
    }
}

fn step_of(translator: &mut Translator, drawn: &mut Drawn, scope: ScopeId, canvas: &Canvas) -> Step {
    let mut step = Step::new(drawn.node.id, scope);
    (step.id, step.declared_kind, step.faults) = (drawn.id, drawn.kind_name, std::mem::take(&mut drawn.faults));
    step.label = drawn.label().map(|label| label.spelling().into());
    let kind = &*drawn.kind;
    step.kind = &KINDS[kind.role as usize];
    step.traits.set(Traits::JOINS_ALL, kind.joins_all);
    step.traits.set(Traits::MERGES, kind.merges);
    step.traits.set(Traits::READS_EVERY_INPUT, kind.reads_inputs);
    step.traits.set(Traits::HIDES_READS, drawn.knowledge == Knowledge::Undeclared);
    if drawn.knowledge == Knowledge::Lost {
        translator.give_up_on(&mut step, drawn.node);
        step.intended_names.clone_from(&step.mentions);
    }
    if let Some(schema) = &kind.data {
        data::check(drawn, schema, canvas, &mut step.faults);
    }
    step.content = drawn.texts(&kind.prompts).first().or(drawn.texts(&kind.templates).first()).map(|text| text.id);
    bind_names(translator, drawn, canvas, &mut step);
    note_calls(drawn, canvas, &mut step);
    step
}

fn bind_names(translator: &mut Translator, drawn: &Drawn, canvas: &Canvas, step: &mut Step) {
    let kind = &*drawn.kind;
    let label = drawn.label().filter(|_| canvas.names_by_label);
    let own_name = match (&kind.name, label.map(|label| translator.named(label)).or(drawn.id)) {
        (Some(name), _) => Some((translator.names.intern(name), None)),
        (None, written) => written.map(|written| (written.name, Some(written.node))),
    };
    let output = kind.output.clone().map_or(Type::Unknown, Type::Schema);
    step.bindings.extend(own_name.map(|(name, node)| Binding::new(name, Space::Result, node, output.clone())));
    // A lone variable is taken to hold the node's result.
    let writes = named(translator, drawn, &kind.writes);
    let stored = if writes.len() == 1 && kind.writes.given.is_empty() { output } else { Type::Unknown };
    for (name, node, known) in writes {
        step.bindings.push(Binding::new(name, Space::Variable, node, known.unwrap_or_else(|| stored.clone())));
    }
    for (name, node, known) in named(translator, drawn, &kind.locals) {
        step.bindings.push(Binding::new(name, Space::Local, node, known.unwrap_or_default()));
    }
    for (name, node, known) in named(translator, drawn, &kind.inputs) {
        let kinds = known.as_ref().map(Type::kinds).filter(|kinds| !kinds.is_all());
        let binding = Binding::new(name, Space::Input, node, known.unwrap_or_default());
        let (type_name, node) = (kinds.map_or("any".to_owned(), |kinds| kinds.spell()), node.unwrap_or(drawn.node.id));
        // Two starts, such as a form and a webhook, may declare the same input.
        let is_shared = |input: &Input| input.binding.name == name;
        if !translator.inputs.iter().rev().take(1024).any(is_shared) {
            translator.inputs.push(Input { binding, node, type_name, required: false, default: None });
        }
    }
}

fn named(translator: &mut Translator, drawn: &Drawn, naming: &Naming) -> Vec<(Name, Option<NodeId>, Option<Type>)> {
    let mut names = Vec::new();
    for (name, known) in &naming.given {
        names.push((translator.names.intern(name), None, Some(known.clone())));
    }
    for value in drawn.values(&naming.fields) {
        for written in value.items().chain(value.pairs().map(|(key, _)| key)).chain([value]) {
            if !written.spelling().is_empty() && !written.is_null() {
                names.push((translator.names.intern(written.spelling()), Some(written.id), None));
            }
        }
    }
    names
}

fn note_calls(drawn: &Drawn, canvas: &Canvas, step: &mut Step) {
    let fixed = |fields: &[String]| -> Vec<NodeId> {
        drawn
            .texts(fields)
            .into_iter()
            .filter(|text| !text.spelling().contains(&canvas.opener))
            .map(|text| text.id)
            .collect()
    };
    let (tools, credentials) = (fixed(&drawn.kind.tools), fixed(&drawn.kind.secrets));
    if !tools.is_empty() || !credentials.is_empty() {
        step.toolkit = Some(Box::new(Toolkit { tools, credentials, ..Toolkit::default() }));
    }
    step.model = fixed(&drawn.kind.model).first().map(|&choice| ModelCall {
        registry: Part::Models,
        choice: Some(choice),
        must_choose: false,
        is_made: true,
        is_instructed: true,
        actions: [None; 4],
        is_wired: true,
    });
}
