//! An LLM node's model, prompts and context.

use super::fields::is_set;
use super::node::NodeLowering;
use super::tables::is_jinja;
use super::templates::{bind_variables, read_jinja};
use crate::base::text::is_blank;
use crate::document::{Node, Span};
use crate::formats::common::drawn::text_at;
use crate::schema::{Schema, Type};
use crate::workflow::{Finding, Flaw, Usage};

const CONTEXT: &str = "{{#context#}}";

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
