//! The form fields that depend on one step's content, and not only on its kind.

use super::symbols::label_as_name;
use crate::Options;
use crate::base::pointer::escaped;
use crate::document::Node;
use crate::engine::Judged;
use crate::formats::common::settings::{field, field_at, in_words};
use crate::formats::forms::{Control, FieldInfo};
use crate::schema::{Kinds, Schema, Type};
use crate::workflow::{Roles, StepId};

/// Of the texts inside one list or mapping, so many get a field of their own.
const MOST_TEXTS: usize = 12;

pub(in crate::live) fn form(judged: &Judged, id: StepId, options: &Options) -> Vec<FieldInfo> {
    [settings(judged, id), arguments(judged, id, options)].concat()
}

/// One for each parameter of the step's one tool.
fn arguments(judged: &Judged, id: StepId, options: &Options) -> Vec<FieldInfo> {
    let context = judged.context(options);
    let tool = context.tools(id).next().filter(|_| context.step(id).is(Roles::TOOL_CALL)).and_then(|(_, tool)| tool);
    let Some((holder, parameters)) = judged
        .reader
        .editor()
        .arguments_field(context.node(context.step(id).node))
        .zip(tool.and_then(|tool| tool.parameters.as_ref()))
    else {
        return Vec::new();
    };
    let of_parameter = |(name, schema): (&str, &Schema)| {
        let control = match Type::Schema(schema.clone()).kinds() - Kinds::NULL {
            Kinds::BOOLEAN => Control::Boolean,
            kinds if kinds.contains(Kinds::STRING) => Control::Template,
            kinds if kinds.intersects(Kinds::ARRAY | Kinds::OBJECT) => Control::Json,
            _ => Control::Number,
        };
        FieldInfo {
            control,
            required: parameters.required.has(name),
            ..field(&format!("{holder}/{}", escaped(name)), name, None)
        }
    };
    parameters.all.pairs().map(of_parameter).collect()
}

fn settings(Judged { workflow, reader, .. }: &Judged, id: StepId) -> Vec<FieldInfo> {
    let (step, node) = (workflow.step(id), workflow.node(workflow.step(id).node));
    let title = step
        .label
        .filter(|_| reader.editor().footprint().is_some())
        .map(|label| FieldInfo { control: Control::Text, ..field_at(node, workflow.node(label.node), "Title") });
    let mut settings = reader.editor().settings(node);
    settings.retain(|setting| title.as_ref().is_none_or(|title| title.key != setting.key));
    // A field that reads use as the step's name is changed by a rename instead.
    let mut fields: Vec<_> = title.filter(|_| label_as_name(workflow, id).is_none()).into_iter().collect();
    for setting in settings {
        let value = node.follow(&format!("/{}", setting.key)).filter(|_| setting.control == Control::Json);
        let mut texts = Vec::new();
        value.inspect(|value| {
            value.each_string(&mut |inner, text| {
                texts.extend((!inner.is_key() && is_prose(inner, text)).then_some(inner))
            });
        });
        texts.truncate(MOST_TEXTS);
        let own = |&text: &Node| FieldInfo {
            advanced: setting.advanced,
            ..field_at(node, text, &label_within(&setting.label, value, text))
        };
        fields.extend(texts.iter().map(own));
        let is_idle = value.is_some_and(|value| value.has_no_members() || !texts.is_empty());
        fields.push(FieldInfo { advanced: setting.advanced || is_idle, ..setting });
    }
    fields
}

/// What someone wrote, and no mere option. One that is being typed anew must keep its field.
fn is_prose(node: Node, text: &str) -> bool {
    text.contains([' ', '{', '\n']) || ["text", "content", "value"].contains(&node.key().spelling())
}

/// "Messages › 2 › Content"
fn label_within(label: &str, holder: Option<Node>, text: Node) -> String {
    let way =
        [text].into_iter().chain(text.ancestors()).take_while(|node| Some(node.id) != holder.map(|holder| holder.id));
    let part = |node: Node| match node.parent().is_some_and(Node::is_list) {
        true => (node.index() + 1).to_string(),
        false => in_words(node.key().spelling()),
    };
    let mut parts: Vec<_> = way.map(part).chain([label.to_owned()]).collect();
    parts.reverse();
    parts.dedup();
    parts.join(" › ")
}
