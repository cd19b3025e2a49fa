//! Jinja templates, and the variables that a node hands to one.

use super::fields::items;
use super::node::NodeLowering;
use super::reads::placeholders;
use crate::base::text::{quoted, slip_for};
use crate::document::Node;
use crate::expr::jinja;
use crate::formats::common::drawn::text_at;
use crate::formats::common::paths::Part;
use crate::schema::Type;
use crate::workflow::{Binding, Finding, Flaw, Lookup, Reach, Space, Usage};

static JINJA_NAME: Lookup = Lookup::new(&[(Space::LocalInput, Reach::Own)], &[], "input variable of that node");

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

pub fn read_jinja(node: &mut NodeLowering, template: Node) {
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
