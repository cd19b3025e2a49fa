//! The texts that nodes send or show: prompts with their context, Jinja templates, answers and results.

use super::fields::{is_set, items, word};
use super::node::NodeLowering;
use super::reads::placeholders;
use super::tables::is_jinja;
use crate::base::text::{is_blank, quoted, slip_for};
use crate::document::{Node, Span};
use crate::expr::jinja;
use crate::formats::common::drawn::text_at;
use crate::formats::common::paths::Part;
use crate::schema::{Schema, Type};
use crate::workflow::{Binding, Finding, Flaw, Lookup, Reach, Space, Usage};

const CONTEXT: &str = "{{#context#}}";

static JINJA_NAME: Lookup = Lookup::new(&[(Space::LocalInput, Reach::Own)], &[], "input variable of that node");

pub fn check_model(node: &mut NodeLowering) {
    if let Some(provider) =
        node.data.follow("/model/provider").filter(|provider| provider.as_str().is_some_and(is_blank))
    {
        node.refuse_blank(provider, "Model");
    }
}

pub fn lower_llm(node: &mut NodeLowering) {
    let data = node.data;
    check_model(node);
    bind_variables(node, "/prompt_config/jinja2_variables");
    let prompt = data.get("prompt_template");
    let messages = prompt.into_iter().flat_map(|prompt| prompt.items().chain(prompt.is_map().then_some(prompt)));
    let texts = |is_wanted: bool, key| {
        messages
            .clone()
            .filter(move |&message| is_jinja(message) == is_wanted)
            .filter_map(move |message| text_at(message, key))
    };
    texts(true, "jinja2_text").for_each(|template| read_jinja(node, template));
    node.step.content = texts(false, "text")
        .chain(texts(true, "jinja2_text"))
        .find(|text| !is_blank(text.spelling()))
        .map(|text| text.id);
    // In Jinja the context's placeholder is a fault of its own.
    if !texts(true, "jinja2_text").any(|template| template.spelling().contains(CONTEXT)) {
        check_context(node, texts(false, "text").chain(data.follow("/memory/query_prompt_template")));
    }
    let has_input = node.step.content.is_some()
        || data.get("memory").is_some_and(Node::is_map)
        || data.get("vision").is_some_and(|vision| is_set(vision, "enabled"));
    if let Some(prompt) = prompt.filter(|prompt| !has_input && !prompt.is_text()) {
        let finding = Finding::new(prompt.key().site(), format!("{} has no prompt.", node.title()));
        node.step.refuse_run(Flaw::NoInstructions, finding.suggest("Tell the model what to do."));
    }
    if is_set(data, "structured_output_enabled") || is_set(data, "structured_output_switch_on") {
        let schema = data.follow("/structured_output/schema").filter(|schema| schema.is_map());
        let known = schema.map_or(Type::Unknown, |schema| Type::Schema(Schema::open(&schema.to_value())));
        node.outputs.push(("structured_output".to_owned(), known.into()));
    }
}

fn check_context<'d>(node: &mut NodeLowering, mut texts: impl Iterator<Item = Node<'d>>) {
    let placed =
        texts.find_map(|text| text.spelling().find(CONTEXT).map(|at| text.words(Span::new(at, at + CONTEXT.len()))));
    let chosen =
        node.data.follow("/context/variable_selector").filter(|selector| node.selectors.contains_key(&selector.id));
    let (flaw, finding) = match (placed, chosen) {
        (Some(site), None) => {
            let finding =
                Finding::new(site, format!("the prompt of {} uses the context, but none is chosen.", node.title()));
            (
                Flaw::UnknownVariable,
                finding.suggest("Choose a variable under Context, or take it out of the prompt.").doubtful(true),
            )
        }
        (None, Some(selector)) => {
            let finding =
                Finding::new(selector.site(), format!("{} has a context, but the model never sees it.", node.title()));
            (
                Flaw::UnusedArgument,
                finding
                    .detail("no prompt includes the context")
                    .suggest("Insert Context into the prompt, or clear the field."),
            )
        }
        _ => return,
    };
    // The prompt may read the same variable itself, and then the model does see it.
    let is_read_anyway = || {
        let own = &node.step.reads[node.selectors[&chosen?.id]];
        let is_same = |read: &crate::workflow::Read| {
            read.name == own.name && read.path.iter().map(|one| &one.key).eq(own.path.iter().map(|one| &one.key))
        };
        Some(node.step.reads.iter().filter(|read| is_same(read) && !read.usage.contains(Usage::DORMANT)).count() > 1)
    };
    if is_read_anyway() != Some(true) {
        node.step.refuse_run(flaw, finding.about("context"));
    }
}

pub fn lower_template(node: &mut NodeLowering) {
    bind_variables(node, "/variables");
    if let Some(template) = text_at(node.data, "template") {
        node.step.content = Some(template.id);
        read_jinja(node, template);
    }
}

/// The names by which code or a template is handed its values.
pub fn bind_variables(node: &mut NodeLowering, list: &str) {
    for name in items(node.data, list).filter_map(|variable| text_at(variable, "variable")) {
        node.step.bindings.push(Binding::new(
            node.lowering.named(name).name,
            Space::LocalInput,
            Some(name.id),
            Type::Unknown,
        ));
    }
    for name in NodeLowering::repeats(items(node.data, list), "variable") {
        let finding = Finding::new(
            name.site(),
            format!("{} has two input variables called {}.", node.title(), quoted(name.spelling())),
        );
        node.step.refuse_run(
            Flaw::ConflictingWrites,
            finding.about(name.spelling()).detail("the last one wins").suggest("Rename one of them."),
        );
    }
}

fn read_jinja(node: &mut NodeLowering, template: Node) {
    let text = template.spelling();
    let jinja::Template { paths, unread, left_open, unknown_filters } = jinja::scan(text, "{{", "}}");
    for path in paths.into_iter().filter(|path| !path.is_builtin && unread.is_empty()) {
        let usage = if path.is_guarded { Usage::DORMANT } else { Usage::LENIENT };
        node.step.reads.push(Part { node: template, span: path.root }.named_read(
            node.lowering,
            &[],
            None,
            &JINJA_NAME,
            usage | Usage::IN_CODE,
        ));
    }
    unknown_filters.into_iter().filter(|_| unread.is_empty()).for_each(|filter| refuse_filter(node, template, filter));
    let Some(opener) = unread.first().copied().or(left_open) else { return };
    let (span, why, advice) = match placeholders(text).find(|placeholder| placeholder.start == opener.start) {
        Some(placeholder) => (
            placeholder,
            "Jinja does not have Dify's placeholders",
            "Add it to the node's input variables, and write {{ name }}.",
        ),
        None if unread.is_empty() => {
            (opener, "this block has no end tag", "Close it, as with {% endif %} or {% endfor %}.")
        }
        None => (
            opener,
            "this tag is not valid Jinja",
            "Correct the tag. Braces that are meant as text go between {% raw %} and {% endraw %}.",
        ),
    };
    let finding =
        Finding::new(template.words(span), format!("the Jinja template of {} cannot be understood.", node.title()));
    node.step.refuse_run(Flaw::InvalidExpression, finding.detail(why).suggest(advice));
    node.step.mentions.extend(crate::base::text::words(text).map(|word| node.lowering.names.intern(word)));
}

fn refuse_filter(node: &mut NodeLowering, template: Node, filter: jinja::UnknownFilter) {
    let (name, noun) = (&template.spelling()[filter.span.range()], filter.noun);
    let message =
        format!("the template of {} uses the {noun} {}, which Jinja does not have.", node.title(), quoted(name));
    let detail =
        if filter.is_conditional { "the node fails when it gets there" } else { "the node fails whenever it runs" };
    let finding = Finding::new(template.words(filter.span), message).about(name).detail(detail);
    let finding =
        finding.suggest(format!("Use a built-in {noun}, a method such as `text.split(',')`, or a Code node."));
    let meant = slip_for(name, filter.known.split(' '));
    node.step.refuse_run(Flaw::InvalidExpression, finding.or_meant(meant).doubtful(filter.is_conditional));
}

pub fn check_answer(node: &mut NodeLowering) {
    let Some(answer) = node.data.get("answer").filter(|answer| answer.is_text()) else { return };
    node.step.content = Some(answer.id);
    if is_blank(answer.spelling()) {
        let finding = Finding::new(answer.site(), format!("{} answers with nothing.", node.title()));
        node.step.refuse_run(Flaw::EmptyOutput, finding.suggest("Write a text, or insert a variable."));
    }
}

pub fn check_end(node: &mut NodeLowering) {
    let Some(outputs) = node.data.get("outputs").filter(|outputs| outputs.is_list()) else { return };
    node.step.content = Some(outputs.id);
    let is_unfilled = |row: &Node| {
        row.get("value_selector").is_some_and(Node::has_no_members)
            || (row.get("variable").is_some() && word(*row, "variable").is_empty())
    };
    let (place, complaint) = match outputs.items().find(is_unfilled) {
        Some(row) => (row, "has an output variable that is not filled in"),
        None if outputs.has_no_members() => (outputs, "ends the run with nothing to return"),
        None => return,
    };
    let finding = Finding::new(place.site(), format!("{} {complaint}.", node.title()));
    node.step.refuse_run(Flaw::EmptyOutput, finding.suggest("Give it a name and a variable to return."));
}
