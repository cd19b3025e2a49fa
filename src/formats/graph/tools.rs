//! A step's tools, with their arguments, settings and secrets.

use super::lookups::STRICT;
use super::tables::{Key, STEP};
use super::unfinished::Unfinished;
use crate::document::{Node, Span};
use crate::formats::lowering::Lowering;
use crate::schema::{Kinds, Type};
use crate::workflow::{Argument, Form, Read, Roles, Toolkit, Usage};

/// What a rendered text can be taken for, since tools coerce their arguments.
const RENDERED: Kinds = Kinds::STRING.union(Kinds::NUMBER).union(Kinds::BOOLEAN);

pub fn lower(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    let written = |key| unfinished.fields.written(key).is_some();
    let has_any = written(Key::Tools) || written(Key::ToolArgs) || written(Key::ToolSettings) || written(Key::Secrets);
    if !has_any && !unfinished.step.is(Roles::TOOL_CALL) && !unfinished.step.is_damaged() {
        return;
    }
    let settings = checked_settings(lowering, unfinished);
    let calls_tool = unfinished.step.is(Roles::TOOL_CALL);
    if calls_tool {
        unfinished.step.content = unfinished.require(Key::Tools).and_then(|tools| tools.item(0)).map(|tool| tool.id);
    }
    let arguments = unfinished.fields.get(Key::ToolArgs);
    let secrets: Vec<_> = unfinished.fields.scalars(Key::Secrets).map(|secret| lowering.named(secret)).collect();
    unfinished.secrets = secrets.iter().map(|secret| secret.name).collect();
    unfinished.secrets.sort_unstable();
    let is_bare = unfinished.fields.written(Key::Tools).or(arguments).or(settings).is_none() && secrets.is_empty();
    if is_bare && !unfinished.step.is_damaged() {
        return;
    }
    let mut toolkit = Toolkit { secrets, gets_context: calls_tool, takes_settings: true, ..Toolkit::default() };
    toolkit.named_tools =
        unfinished.fields.scalars(Key::Tools).filter(|tool| tool.as_str().is_some()).map(|tool| tool.id).collect();
    if unfinished.step.is(Roles::TOOLS) {
        toolkit.tools.clone_from(&toolkit.named_tools);
        toolkit.settings = settings.map(|settings| settings.id);
        // With no tools, nothing here is rendered. Where tools are required, that is the one fault.
        let is_rendered = !toolkit.tools.is_empty() || !unfinished.step.is(Roles::ONE_ROUND);
        for (key, value) in arguments.into_iter().flat_map(Node::pairs) {
            let is_computed = is_rendered && render(lowering, unfinished, value);
            let kinds = if value.is_map() || value.is_list() { Kinds::of(&value.to_value()) } else { RENDERED };
            let computed = is_computed.then_some(Type::Of(kinds).into());
            toolkit.arguments.push(Argument { key: key.id, value: value.id, computed });
        }
        if let Some(settings) = settings.filter(|_| is_rendered) {
            render(lowering, unfinished, settings);
        }
    }
    unfinished.step.toolkit = Some(Box::new(toolkit));
}

/// Says whether anything in the value is filled in.
fn render(lowering: &mut Lowering, unfinished: &mut Unfinished, value: Node) -> bool {
    note_unquoted_placeholders(lowering, unfinished, value);
    let first = unfinished.step.reads.len();
    value.each_string(&mut |node, _| unfinished.render(lowering, node, &STRICT, Usage::STRICT | Usage::TAKES_SECRETS));
    unfinished.step.reads[first..].iter().any(|read| read.form != Form::Unbalanced)
}

/// The tool gets `{topic}` as an object, and nothing is filled in.
fn note_unquoted_placeholders(lowering: &mut Lowering, unfinished: &mut Unfinished, value: Node) {
    if let Some(key) = value.lone_word() {
        let (name, word) = (lowering.names.intern(key.spelling()), Span::new(0, key.spelling().len()));
        let (lookup, form, usage) = (&STRICT.bare, Form::ReadIfNamed, Usage::INERT);
        unfinished.step.reads.push(Read {
            name,
            node: key.id,
            word,
            whole: word,
            path: Vec::new(),
            lookup,
            form,
            usage,
        });
    }
    for inner in value.items().chain(value.pairs().map(|(_, inner)| inner)) {
        note_unquoted_placeholders(lowering, unfinished, inner);
    }
}

fn checked_settings<'d>(lowering: &mut Lowering, unfinished: &mut Unfinished<'d>) -> Option<Node<'d>> {
    let settings = unfinished.fields.get(Key::ToolSettings)?;
    for (_, entry) in settings.pairs().filter(|(_, entry)| !entry.is_map()) {
        let field = &STEP[Key::ToolSettings as usize];
        let fault = field.wrong_type(entry, "an entry in the", "a set of named values", &|| unfinished.title());
        unfinished.step.faults.push(fault);
        lowering.give_up_on(&mut unfinished.step, entry);
    }
    Some(settings)
}
