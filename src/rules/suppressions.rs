//! Suppressions that match no issue. They are found in `report/`, where suppressions are applied.

use super::Raised;
use super::prelude::*;
use crate::document::Node;
use crate::host::Part;

pub static UNUSED_SUPPRESSION: Rule = Rule {
    id: "unused-suppression",
    upstream: "",
    level: Level::Warning,
    stage: Stage::References,
    about: Roles::empty(),
    checks: &[],
    summary: "A suppression written in the workflow matches no issue.",
    explanation: "It would silently hide the next such issue. It is not reported if its rule could not run because a \
                  part of the environment is absent.",
    example: Example::new(
        concat!(
            flow!("{id: draft, instructions: Write a poem.}" => "draft"),
            "flowvet: {ignore: [{rule: no-result}]}\n"
        ),
        "outputs: [draft]\n",
        "",
    ),
};

/// `rule` is what the entry names, or why it could not be read.
pub fn unused_suppression(context: &Context, entry: Node, rule: Result<&str, String>) -> Option<Raised> {
    let finding = match rule.map(|id| (id, super::all().find(|rule| rule.id == id).unwrap_or(&super::CUSTOM))) {
        Ok((_, rule)) if may_fire_elsewhere(context, rule) => return None,
        Ok((id, rule)) => {
            let detail = if rule.level == Level::Fatal {
                "errors of this rule cannot be suppressed"
            } else {
                "no issue matches it"
            };
            Finding::new(entry.site(), "A suppression in the workflow matches no issue.")
                .about(id)
                .detail(detail)
                .suggest("Remove it.")
        }
        Err(why) => {
            Finding::new(entry.site(), "A suppression in the workflow cannot be understood, and so has no effect.")
                .detail(why)
                .suggest("Write it like this: {rule: unused-result, step: draft, reason: …}.")
        }
    };
    Some(Raised { rule: &UNUSED_SUPPRESSION, step: None, finding })
}

fn may_fire_elsewhere(context: &Context, rule: &Rule) -> bool {
    let lacks = |part| !context.environment.knows(part);
    match rule.id {
        "misspelled-tool" | "missing-tool" | "unused-argument" | "missing-setting" | "missing-argument" => {
            lacks(Part::Tools)
        }
        "no-model" | "default-model" | "unknown-model" => lacks(Part::Providers) && lacks(Part::Models),
        "unknown-callable" | "unexpected-argument" => lacks(Part::Callables),
        "unknown-schema" => lacks(Part::Schemas),
        _ => rule.level == Level::OptIn,
    }
}
