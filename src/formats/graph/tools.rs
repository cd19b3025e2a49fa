//! A step's tools, with their arguments, settings and secrets.

use super::draft::Draft;
use super::lookups::STRICT;
use super::tables::{Key, STEP};
use crate::document::{Node, Span};
use crate::formats::translator::Translator;
use crate::schema::{Kinds, Type};
use crate::workflow::{Argument, Form, Read, Roles, Toolkit, Usage};

/// What a rendered text can be taken for, since tools coerce their arguments.
const RENDERED: Kinds = Kinds::STRING.union(Kinds::NUMBER).union(Kinds::BOOLEAN);

pub fn translate(translator: &mut Translator, draft: &mut Draft) {
    let settings = checked_settings(translator, draft);
    let calls_tool = draft.step.is(Roles::TOOL_CALL);
    if calls_tool {
        draft.step.content = draft.require(Key::Tools).and_then(|tools| tools.item(0)).map(|tool| tool.id);
    }
    let arguments = draft.fields.get(Key::ToolArgs);
    let secrets: Vec<_> = draft.fields.scalars(Key::Secrets).map(|secret| translator.named(secret)).collect();
    let is_bare = draft.fields.written(Key::Tools).or(arguments).or(settings).is_none() && secrets.is_empty();
    if is_bare && !draft.step.is_damaged() {
        return;
    }
    let mut toolkit = Toolkit { secrets, gets_context: calls_tool, takes_settings: true, ..Toolkit::default() };
    toolkit.named_tools =
        draft.fields.scalars(Key::Tools).filter(|tool| tool.as_str().is_some()).map(|tool| tool.id).collect();
    if draft.step.is(Roles::TOOLS) {
        toolkit.tools.clone_from(&toolkit.named_tools);
        toolkit.settings = settings.map(|settings| settings.id);
        // With no tools, nothing here is rendered. Where tools are required, that is the one fault.
        let is_rendered = !toolkit.tools.is_empty() || !draft.step.is(Roles::ONE_ROUND);
        for (key, value) in arguments.into_iter().flat_map(Node::pairs) {
            let is_computed = is_rendered && render(translator, draft, value);
            let kinds = if value.is_map() || value.is_list() { Kinds::of(&value.to_value()) } else { RENDERED };
            let computed = is_computed.then_some(Type::Of(kinds).into());
            toolkit.arguments.push(Argument { key: key.id, value: value.id, computed });
        }
        if let Some(settings) = settings.filter(|_| is_rendered) {
            render(translator, draft, settings);
        }
    }
    draft.step.toolkit = Some(Box::new(toolkit));
}

/// Says whether anything in the value is filled in.
fn render(translator: &mut Translator, draft: &mut Draft, value: Node) -> bool {
    note_unquoted_placeholders(translator, draft, value);
    let first = draft.step.reads.len();
    value.each_string(&mut |node, _| draft.render(translator, node, &STRICT, Usage::STRICT | Usage::TAKES_SECRETS));
    draft.step.reads[first..].iter().any(|read| read.form != Form::Unbalanced)
}

/// The tool gets `{topic}` as an object, and nothing is filled in.
fn note_unquoted_placeholders(translator: &mut Translator, draft: &mut Draft, value: Node) {
    if let Some(key) = value.lone_word() {
        let (name, word) = (translator.names.intern(key.spelling()), Span::new(0, key.spelling().len()));
        let (lookup, form, usage) = (&STRICT.bare, Form::ReadIfNamed, Usage::INERT);
        draft.step.reads.push(Read { name, node: key.id, word, whole: word, path: Vec::new(), lookup, form, usage });
    }
    for inner in value.items().chain(value.pairs().map(|(_, inner)| inner)) {
        note_unquoted_placeholders(translator, draft, inner);
    }
}

fn checked_settings<'d>(translator: &mut Translator, draft: &mut Draft<'d>) -> Option<Node<'d>> {
    let settings = draft.fields.get(Key::ToolSettings)?;
    for (_, entry) in settings.pairs().filter(|(_, entry)| !entry.is_map()) {
        let field = &STEP[Key::ToolSettings as usize];
        let fault = field.wrong_type(entry, "an entry in the", "a set of named values", &|| draft.title());
        draft.step.faults.push(fault);
        translator.give_up_on(&mut draft.step, entry);
    }
    Some(settings)
}
