//! Custom rules as data, which a browser and a server can share.

use super::{CustomRule, StepView, Violation};
use crate::base::text::pattern::Pattern;
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::host::{Given, OptionsError};
use crate::workflow::Severity;

const CONDITIONS: [&str; 5] = ["required", "matches", "mustNotMatch", "forbidTools", "forbidModels"];

struct Conditions {
    field: String,
    is_required: bool,
    /// Each with whether it must be found.
    patterns: [(Option<Pattern>, bool); 2],
    tools: Vec<String>,
    models: Vec<String>,
}

impl CustomRule {
    pub(crate) fn read(given: &Given) -> Result<Self, OptionsError> {
        given.only_keys(&[["id", "severity", "summary", "kinds", "field"], CONDITIONS].concat())?;
        if CONDITIONS.iter().all(|key| given.get(key).is_none()) {
            return Err(given.error(&format!("checks nothing; give it one of {}", CONDITIONS.join(", "))));
        }
        let pattern =
            |given: &Given| Pattern::new(&given.text()?).map_err(|why| given.error(&format!("is no pattern: {why}")));
        let severity = |given: &Given| {
            Severity::named(&given.text()?).ok_or_else(|| given.error("must be \"info\", \"warning\" or \"error\""))
        };
        let texts = |key| given.optional(key, Given::texts).map(Option::unwrap_or_default);
        let has_field = CONDITIONS[..3].iter().any(|key| given.get(key).is_some());
        let conditions = Conditions {
            field: if has_field { given.required_text("field")? } else { String::new() },
            is_required: given.optional("required", Given::boolean)? == Some(true),
            patterns: [(given.optional("matches", pattern)?, true), (given.optional("mustNotMatch", pattern)?, false)],
            tools: texts("forbidTools")?,
            models: texts("forbidModels")?,
        };
        let severity = given.optional("severity", severity)?.unwrap_or(Severity::Error);
        let rule = Self::new(&given.required_text("id")?, severity, &given.required_text("summary")?, move |step| {
            conditions.check(step)
        });
        Ok(Self { kinds: texts("kinds")?, ..rule })
    }
}

impl Conditions {
    fn check(&self, step: StepView) -> Vec<Violation> {
        let mut found = Vec::new();
        let mut report = |node: Option<Node>, subject: &str, [verb, rest]: [&str; 2]| {
            let violation =
                Violation::new(format!("{} {verb} {}{rest}.", step.title(), quoted(subject))).about(subject);
            found.push(Violation { node: node.map(|node| node.id), ..violation });
        };
        let (name, written) = (self.field.rsplit('/').next().unwrap_or_default(), step.node_at(&self.field));
        match written
            .filter(|value| !value.is_null() && !value.has_no_members() && !value.as_str().is_some_and(is_blank))
        {
            None if self.is_required => report(written, name, ["has no", ""]),
            None => {}
            Some(value) => each_scalar(value, &mut |scalar| {
                // The text itself is never quoted, since the rule may be there to find secrets.
                for (pattern, is_wanted) in &self.patterns {
                    let mut steps_left = step.pattern_steps.get();
                    let found =
                        pattern.as_ref().and_then(|pattern| pattern.is_found_in(scalar.spelling(), &mut steps_left));
                    step.pattern_steps.set(steps_left);
                    if found == Some(!is_wanted) {
                        report(
                            Some(scalar),
                            name,
                            [
                                "has a",
                                if *is_wanted {
                                    " that is not of the required form"
                                } else {
                                    " that holds something forbidden"
                                },
                            ],
                        );
                    }
                }
            }),
        }
        for (nodes, forbidden, verb) in
            [(step.tool_nodes(), &self.tools, "uses the tool"), (step.model_nodes(), &self.models, "asks for")]
        {
            for node in nodes.into_iter().filter(|node| forbidden.iter().any(|name| name == node.spelling())) {
                report(Some(node), node.spelling(), [verb, ", which is forbidden here"]);
            }
        }
        found
    }
}

fn each_scalar<'d>(node: Node<'d>, visit: &mut dyn FnMut(Node<'d>)) {
    if !node.is_map() && !node.is_list() && !node.is_null() {
        visit(node);
    }
    for inner in node.items().chain(node.pairs().map(|(_, value)| value)) {
        each_scalar(inner, visit);
    }
}
