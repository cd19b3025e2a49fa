//! Edges give only the order. What a component gets is written in its `inputs`.

use std::sync::Arc;

use super::super::node::NodeLowering;
use super::super::references::{self, CLOSER, OPENER};
use super::super::settings::is_blank;
use super::{anchors, prompts};
use crate::base::text::quoted;
use crate::formats::common::values::word;
use crate::schema::Type;
use crate::workflow::{Binding, Flaw, Lookup, Reach, Space, Traits, Usage};

static COMPONENT: Lookup = Lookup::new(&[(Space::Result, Reach::Upstream)], &[Space::Result], "node");
const ENDINGS: [&str; 5] = ["Chains", "Agents", "Engine", "Multi Agents", "Sequential Agents"];

/// What an anchor holds when that node is wired to it.
pub fn instance_of(id: &str) -> String {
    format!("{OPENER}{id}.data.instance{CLOSER}")
}

pub fn lower(node: &mut NodeLowering) {
    let data = node.data;
    node.step.ports = Some(Arc::new(anchors::ports(data)));
    let may_end = ENDINGS.contains(&word(data.0, "category")) || anchors::chosen_output(data) == "EndingNode";
    node.step.traits.set(Traits::MAY_END, may_end);
    let result = node.step.id.map(|id| Binding::new(id.name, Space::Result, Some(id.node), Type::Unknown));
    node.step.bindings.extend(result);
    for anchor in data.anchors().filter(|anchor| !anchor.is_optional() && is_blank(anchor.value) && data.shows(*anchor))
    {
        let mut finding = node.about_blank(anchor.name(), anchor.label()).detail("the node fails without it");
        finding.message = format!("Nothing is plugged into the {} of {}.", quoted(anchor.label()), node.title());
        node.step.refuse_run(Flaw::MissingArgument, finding.suggest("Connect it. If an edge is there, draw it again."));
    }
    prompts::check_values(node);
    read_all(node);
}

fn read_all(node: &mut NodeLowering) {
    let data = node.data;
    for (name, value) in data.values() {
        let mut found = Vec::new();
        value.each_string(&mut |text, _| found.extend(references::find(text)));
        let setting = if found.is_empty() { None } else { data.setting(name) };
        if found.is_empty() || setting.is_some_and(|setting| setting.sort() == "code") {
            continue;
        }
        let is_shown = data.anchors().any(|anchor| anchor.name() == name) || data.shows_named(name);
        let used = prompts::used_values(data).filter(|_| name == prompts::VALUES);
        for reference in found {
            node.note_stored(&reference);
            let is_used = is_shown && used.as_ref().is_none_or(|used| used.contains(reference.written()));
            if reference.part(1) == "data" && reference.part(2) == "instance" {
                node.read(
                    &reference,
                    0,
                    &COMPONENT,
                    if is_used { Usage::MAY_RACE | Usage::RACES_LATER } else { Usage::DORMANT },
                );
            }
        }
    }
}
