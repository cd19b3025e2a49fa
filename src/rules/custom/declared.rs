//! Custom rules as data, which a browser and a server can share.

use serde::Deserialize;

use super::{CustomRule, StepView, Violation};
use crate::base::text::pattern::Pattern;
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::host::OptionsError;
use crate::workflow::Severity;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct DeclaredRule {
    id: String,
    severity: Option<Severity>,
    summary: String,
    #[serde(default)]
    kinds: Vec<String>,
    field: Option<String>,
    required: Option<bool>,
    matches: Option<String>,
    must_not_match: Option<String>,
    forbid_tools: Option<Vec<String>>,
    forbid_models: Option<Vec<String>>,
}

struct Conditions {
    field: String,
    is_required: bool,
    /// Each with whether it must be found.
    patterns: [(Option<Pattern>, bool); 2],
    tools: Vec<String>,
    models: Vec<String>,
}

impl DeclaredRule {
    /// `path` is what errors call it. Its patterns are taken out of the room that the config has left.
    pub(crate) fn compiled(self, path: &str, pattern_room: &mut usize) -> Result<CustomRule, OptionsError> {
        let refused = |complaint: &str| OptionsError(format!("{path}{complaint}"));
        let needs_field = self.required.is_some() || self.matches.is_some() || self.must_not_match.is_some();
        if !needs_field && self.forbid_tools.is_none() && self.forbid_models.is_none() {
            let conditions = "required, matches, mustNotMatch, forbidTools, forbidModels";
            return Err(refused(&format!(" checks nothing; give it one of {conditions}")));
        }
        if needs_field && self.field.is_none() {
            return Err(refused(".field is missing"));
        }
        let mut pattern = |key: &str, source: String| {
            let pattern =
                Pattern::new(&source).map_err(|why| refused(&format!(".{key} is not a valid pattern: {why}")))?;
            let too_large = || refused(&format!(".{key} and the patterns before it are too large together"));
            *pattern_room = pattern_room.checked_sub(pattern.size()).ok_or_else(too_large)?;
            Ok(pattern)
        };
        let conditions = Conditions {
            field: self.field.unwrap_or_default(),
            is_required: self.required == Some(true),
            patterns: [
                (self.matches.map(|source| pattern("matches", source)).transpose()?, true),
                (self.must_not_match.map(|source| pattern("mustNotMatch", source)).transpose()?, false),
            ],
            tools: self.forbid_tools.unwrap_or_default(),
            models: self.forbid_models.unwrap_or_default(),
        };
        let severity = self.severity.unwrap_or(Severity::Error);
        let rule = CustomRule::new(&self.id, severity, &self.summary, move |step| conditions.check(step));
        Ok(CustomRule { kinds: self.kinds, ..rule })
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
