//! The top-level fields of a node's items, for the few types of which they are known.

use super::kinds::{NodeType, Written};
use crate::document::Node;
use crate::schema::Type;
use crate::workflow::{Derivation, Source};

const OF_WEBHOOK: &[&str] = &["body", "headers", "params", "query", "webhookUrl", "executionMode", "jwtPayload"];
const OF_FORM: &[&str] = &["submittedAt", "formMode", "formQueryParameters", "headers", "user"];
const OF_SCHEDULE: &[&str] = &[
    "timestamp",
    "Readable date",
    "Readable time",
    "Day of week",
    "Year",
    "Month",
    "Day of month",
    "Hour",
    "Minute",
    "Second",
    "Timezone",
];

static POOLED: Derivation = Derivation(|objects| Type::pooled(objects.iter().cloned()));

pub fn of(node: Written) -> Source {
    if node.is_disabled() {
        return Source::Incoming;
    }
    if node.on_error() == "continueRegularOutput" {
        return Type::Unknown.into();
    }
    let own = match node.kind {
        NodeType::Base("if" | "switch" | "filter" | "noOp" | "limit" | "sort") => return Source::Incoming,
        NodeType::Base("wait") if matches!(node.word("resume", "timeInterval"), "timeInterval" | "specificTime") => {
            return Source::Incoming;
        }
        NodeType::Base("set") => return of_set(node).unwrap_or(Type::Unknown.into()),
        NodeType::Base("webhook") => record(OF_WEBHOOK.iter().copied()),
        NodeType::Base("scheduleTrigger") => record(OF_SCHEDULE.iter().copied()),
        NodeType::Base("formTrigger") if node.get("formFields/values").is_some() => {
            let fields = node.items("formFields/values");
            let names = fields.flat_map(|field| {
                ["fieldLabel", "fieldName", "elementName"].map(|key| field.get(key).map(Node::spelling))
            });
            record(names.flatten().chain(OF_FORM.iter().copied()))
        }
        NodeType::Base("executeWorkflowTrigger")
            if node.version >= 1.1 && node.word("inputSource", "workflowInputs") == "workflowInputs" =>
        {
            let mut names = node
                .items("workflowInputs/values")
                .filter_map(|input| input.get("name"))
                .map(Node::spelling)
                .peekable();
            names.peek().is_some().then(|| record(names)).flatten()
        }
        NodeType::Base("aggregate") if node.word("aggregate", "") == "aggregateAllItemData" => {
            record([node.word("destinationFieldName", "data")])
        }
        NodeType::Ai("agent") if node.version >= 1.3 && node.word("agent", "toolsAgent") == "toolsAgent" => {
            record(["output", "intermediateSteps"])
                .filter(|_| node.version >= 1.9 || !node.may_be_set("hasOutputParser"))
        }
        NodeType::Ai("informationExtractor") => record(["output"]),
        _ => None,
    };
    own.unwrap_or_default().into()
}

/// `None` if a name is computed.
fn record<'n>(names: impl IntoIterator<Item = &'n str>) -> Option<Type> {
    let field = |name: &str| (!name.contains("{{")).then(|| (name.trim_start_matches('=').to_owned(), Type::Unknown));
    names.into_iter().map(field).collect::<Option<_>>().map(Type::record)
}

fn of_set(node: Written) -> Option<Source> {
    let (entries, keeps_input): (Vec<_>, _) = match node.version {
        _ if node.word("mode", "manual") != "manual" || node.word("include", "") == "selected" => return None,
        3.3.. => (node.items("assignments/assignments").collect(), node.may_be_set("includeOtherFields")),
        3.0.. => (node.items("fields/values").collect(), node.word("include", "all") != "none"),
        _ => (
            node.get("values").into_iter().flat_map(Node::pairs).flat_map(|(_, list)| list.items()).collect(),
            !node.is_set("keepOnlySet"),
        ),
    };
    // Such a node was written for another version, or is yet to be filled in.
    if entries.is_empty() && !keeps_input {
        return None;
    }
    let names = entries.iter().map(|entry| entry.get("name").map_or("propertyName", Node::spelling));
    // `a.b` and `a[0]` make `a`, unless dot notation is switched off.
    let own = record(names.flat_map(|name| [Some(name), name.find(['.', '[']).map(|end| &name[..end])]).flatten())?;
    Some(if keeps_input { Source::Derived(&POOLED, vec![own.into(), Source::Incoming]) } else { own.into() })
}
