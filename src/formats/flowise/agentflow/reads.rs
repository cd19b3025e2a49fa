//! What each reference names. One that names nothing stays as it is written, and fails no run.

use super::super::AGENTFLOW;
use super::super::node::NodeLowering;
use super::super::references::{self, BUILT_IN, Reference};
use super::kinds::{UPDATES, structured_keys};
use crate::base::text::{listed, nearest, quoted};
use crate::document::Node;
use crate::workflow::{Finding, Flaw, Home, Lookup, Reach, Space, Usage};

pub static NAME: Lookup = Lookup::new(
    &[(Space::Global, Reach::Everywhere), (Space::Result, Reach::Upstream)],
    &[Space::Global, Space::Result],
    "node",
);
pub static STATE: Lookup = Lookup {
    namespace: "$flow.state.",
    ..Lookup::new(&[(Space::Variable, Reach::Everywhere)], &[Space::Variable], "key of the flow state")
};
pub static FORM: Lookup = Lookup {
    namespace: "$form.",
    ..Lookup::new(&[(Space::Input, Reach::Everywhere)], &[Space::Input], "field of the form")
};

const NAMESPACES: [&str; 5] = ["$flow", "$form", "$vars", "$webhook", "$iteration"];
const OF_THE_FLOW: [&str; 8] = [
    "state",
    "chatId",
    "sessionId",
    "chatflowId",
    "chatflowid",
    "apiMessageId",
    "chatHistory",
    "runtimeChatHistoryLength",
];

pub fn read_all(node: &mut NodeLowering) {
    let data = node.data;
    for (name, value) in data.values() {
        let mut texts = Vec::new();
        value.each_string(&mut |text, spelling| texts.extend(spelling.contains(references::OPENER).then_some(text)));
        let setting = if texts.is_empty() { None } else { data.setting(name) };
        if setting.is_some_and(|setting| setting.sort() == "code") {
            continue;
        }
        for reference in texts.into_iter().filter(|text| !text.is_key()).flat_map(references::find) {
            match setting.filter(|_| data.shows_named(name) && !is_in_config(reference.node)) {
                Some(setting) if setting.is("acceptVariable") => {
                    check(node, &reference, setting.name(), setting.label())
                }
                Some(setting) => {
                    refuse_inert(node, &reference, setting.label());
                    read(node, &reference, Usage::DORMANT);
                }
                None => read(node, &reference, Usage::DORMANT),
            }
        }
    }
}

/// There the installed model or tool decides what is filled in.
fn is_in_config(text: Node) -> bool {
    text.ancestors().any(|around| around.is_map() && around.key().spelling().ends_with("Config"))
}

fn is_id(name: &str) -> bool {
    name.rsplit_once('_').is_some_and(|(kind, number)| kind.ends_with(AGENTFLOW) && number.parse::<u32>().is_ok())
}

fn read(node: &mut NodeLowering, reference: &Reference, usage: Usage) {
    match (reference.part(0).as_str(), reference.parts.len()) {
        ("$form", 2..) => node.read(reference, 1, &FORM, usage),
        ("$flow", 3..) if reference.part(1) == "state" => node.read(reference, 2, &STATE, usage),
        (name, _) if name.starts_with('$') || name == "output" => {}
        // Any other name may be meant for the model.
        (name, _) => node.read(
            reference,
            0,
            &NAME,
            usage | Usage::MAY_RACE | if is_id(name) { Usage::empty() } else { Usage::LENIENT },
        ),
    }
}

fn check(node: &mut NodeLowering, reference: &Reference, setting: &str, label: &str) {
    let (name, field) = (reference.part(0), reference.part(1));
    let about = |place: usize, which: &str| {
        let message =
            format!("the {} of {} reads {}, {which}.", quoted(label), node.title(), quoted(reference.written()));
        let finding = Finding::new(reference.node.words(reference.parts[place]), message).about(&reference.part(place));
        finding.detail("it is passed on with its braces")
    };
    let choose = |finding: Finding, wrong: &str, known: &[&str]| {
        finding
            .suggest(format!("Choose {}.", listed(known.iter().copied(), "or")))
            .or_meant(nearest(wrong, known.iter().copied()))
    };
    let keys: Vec<&str> = structured_keys(node.data).collect();
    let fault = match name.as_str() {
        "$iteration" if node.step.home == Home::Top => {
            Some((Flaw::OutOfScope, about(0, "but it is in no iteration").suggest("Move the node into an iteration.")))
        }
        "output" if !setting.ends_with(UPDATES) => {
            let finding = about(0, "which is its own result, and is there only in its updates of the flow state");
            Some((Flaw::OutOfScope, finding.suggest("Name an earlier node by its id.")))
        }
        "output" if !field.is_empty() && !keys.is_empty() && !keys.contains(&field.as_str()) => {
            Some((Flaw::UnknownProperty, choose(about(1, "but its structured output has no such key"), &field, &keys)))
        }
        "$flow" if !field.is_empty() && !OF_THE_FLOW.contains(&field.as_str()) => {
            Some((Flaw::UnknownVariable, choose(about(1, "which Flowise does not have"), &field, &OF_THE_FLOW)))
        }
        name if name.starts_with('$') && !NAMESPACES.contains(&name) => {
            Some((Flaw::UnknownVariable, choose(about(0, "which Flowise does not have"), name, &NAMESPACES)))
        }
        _ => None,
    };
    if let Some((flaw, finding)) = fault.filter(|_| node.lowering.count_placeholder()) {
        node.step.refuse(flaw, finding);
    }
    node.note_stored(reference);
    read(node, reference, Usage::empty());
}

fn refuse_inert(node: &mut NodeLowering, reference: &Reference, label: &str) {
    let name = reference.part(0);
    if (is_id(&name) || name.starts_with('$') || BUILT_IN.contains(&name.as_str())) && node.lowering.count_placeholder()
    {
        let message = format!(
            "the {} of {} names {}, but takes no variables.",
            quoted(label),
            node.title(),
            quoted(reference.written())
        );
        let finding = Finding::new(reference.node.words(reference.whole), message).about(&name);
        let finding = finding.detail("this file does not mark the setting with `acceptVariable`, so the braces stay");
        node.step.refuse(
            Flaw::NotInterpolated,
            finding.suggest("Write the value out, or update the node: a newer version may take variables there."),
        );
    }
}
