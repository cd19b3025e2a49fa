//! The form of one step of a drawn workflow.

use super::symbols::label_as_name;
use crate::document::Node;
use crate::engine::Judged;
use crate::formats::common::settings::{field_at, in_words};
use crate::formats::forms::{Control, FieldInfo};
use crate::workflow::StepId;

/// Of the texts inside one list or mapping, so many get a field of their own.
const MOST_TEXTS: usize = 12;

pub(in crate::live) fn form(Judged { workflow, reader, .. }: &Judged, id: StepId) -> Vec<FieldInfo> {
    let (step, node) = (workflow.step(id), workflow.node(workflow.step(id).node));
    let title = step
        .label
        .map(|label| FieldInfo { control: Control::Text, ..field_at(node, workflow.node(label.node), "Title") });
    let mut settings = reader.editor().settings(node);
    settings.retain(|setting| title.as_ref().is_none_or(|title| title.key != setting.key));
    // One that reads go by is changed by a rename.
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
