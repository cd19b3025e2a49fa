//! A tool's configuration.

use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;
use crate::base::text::{is_blank, slip_for};
use crate::document::Node;
use crate::host::Part;

/// A step's tools that a name is compared with.
const TOOLS: usize = 64;

const FILES: &str = "tools:
  - name: read_file
    settingsSchema: {properties: {root: {type: string}, encoding: {type: string}}, required: [root]}";

pub static MISSING_SETTING: Rule = Rule {
    id: "missing-setting",
    upstream: "tool.setting_missing",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::TOOLS,
    checks: &[Check::Flaw(Flaw::MissingSetting), Check::Tools(missing_settings)],
    summary: "A required setting of a tool or a node has no value.",
    explanation: "It is absent, null or blank, and the tool's `settingsSchema` requires it.",
    example: Example::new(
        flow!("{id: read, kind: react, instructions: Study the notes., tools: [read_file]}" => "read"),
        "[read_file]",
        "[read_file], tool_settings: {read_file: {root: notes}}",
    )
    .given(FILES),
};

pub static UNKNOWN_SETTING: Rule = Rule {
    id: "unknown-setting",
    upstream: "tool.setting_for_absent_tool tool.unknown_setting",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::TOOLS,
    checks: &[Check::Tools(unknown_settings)],
    summary: "A setting belongs to no tool on the step.",
    explanation: "It is for a tool that the step does not hold, or that tool's `settingsSchema` lacks it.",
    example: Example::new(
        flow!("{id: read, kind: react, instructions: Study the notes., tools: [read_file], tool_settings: {read_file: {root: notes, encodng: utf8}}}" => "read"),
        "encodng",
        "encoding",
    )
    .given(FILES),
};

fn missing_settings(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let Some(toolkit) = step.toolkit.as_ref().filter(|toolkit| toolkit.takes_settings && !step.is_damaged()) else {
        return;
    };
    for (node, tool) in context.tools(id).filter_map(|(node, tool)| Some((node, tool?))) {
        let given = toolkit.settings.and_then(|all| context.node(all).get(&tool.name));
        let has_value = |value: Node| !value.is_null() && !value.as_str().is_some_and(is_blank);
        for name in tool.settings.iter().flat_map(|settings| settings.required.iter()) {
            if !given.and_then(|given| given.get(name)).is_some_and(has_value) {
                let message = format!(
                    "The tool {} of {} needs its setting {}.",
                    quoted(&tool.name),
                    context.title(id),
                    quoted(name)
                );
                let suggestion = format!("Add `tool_settings: {{{}: {{{}: …}}}}`.", excerpt(&tool.name), excerpt(name));
                found.push(
                    Finding::new(node.site(), message)
                        .about(name)
                        .detail("its `settingsSchema` requires it")
                        .suggest(suggestion),
                );
            }
        }
    }
}

fn unknown_settings(context: &Context, id: StepId, found: &mut Found) {
    let step = context.step(id);
    let Some(settings) = step.toolkit.as_ref().and_then(|toolkit| toolkit.settings).filter(|_| !step.is_damaged())
    else {
        return;
    };
    let held: FxHashMap<_, _> = context.tools(id).map(|(node, tool)| (node.spelling(), tool)).collect();
    let unknown = context.tools(id).filter(|(_, tool)| tool.is_none()).map(|(node, _)| node.spelling());
    let tools_meant: FxHashSet<_> =
        unknown.filter_map(|name| slip_for(name, context.environment.names_around(Part::Tools, name))).collect();
    for (key, given) in context.node(settings).pairs().filter(|(_, given)| given.pairs().len() > 0) {
        let name = key.spelling();
        if tools_meant.contains(name) {
            continue;
        }
        let Some(&tool) = held.get(name) else {
            let message =
                format!("{} has settings for {}, which is not one of its tools.", context.title(id), quoted(name));
            let finding =
                Finding::new(key.site(), message).about(name).detail("a key of `tool_settings` is not in `tools`");
            let held = context.tools(id).map(|(node, _)| node.spelling());
            found.push(
                finding.suggest("Add the tool, or remove its settings.").or_meant(nearest(
                    name,
                    held.take(TOOLS).filter(|free| context.node(settings).get(free).is_none()),
                )),
            );
            continue;
        };
        let Some(known) = tool.and_then(|tool| tool.settings.as_ref()).filter(|known| known.closed) else { continue };
        for (stray, _) in given.pairs().filter(|(key, _)| known.get(key.spelling()).is_none()) {
            let message = format!(
                "The tool {} of {} has no setting {}.",
                quoted(name),
                context.title(id),
                quoted(stray.spelling())
            );
            let finding =
                Finding::new(stray.site(), message).about(stray.spelling()).detail("its `settingsSchema` lacks it");
            found.push(finding.suggest("Remove it.").or_meant(nearest(
                stray.spelling(),
                known.all.names.around(stray.spelling()).into_iter().filter(|free| given.get(free).is_none()),
            )));
        }
    }
}
