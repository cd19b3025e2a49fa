//! How a graph is changed, and its references written.

use serde_json::{Value, json};

use crate::base::text::quoted;
use crate::document::{Content, Node, Patch};
use crate::edit::EditError;
use crate::expr::can_follow_dot;
use crate::formats::common::completing::{spell_bare, typed_path};
use crate::formats::common::editing::add_to_list;
use crate::formats::common::nested;
use crate::formats::common::settings;
use crate::formats::common::values::{items, word};
use crate::formats::editor::{Edited, Editor, Naming, Probe, Spelling, Spot};
use crate::formats::forms::{Control, FieldInfo};
use crate::host::{Environment, Part};
use crate::rules::PortIds;
use crate::workflow::{Read, Roles, StepId, Usage, Workflow};

pub struct GraphEditor;

/// Nothing, if the source is no router or names the target already.
fn add_route(patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], label: &str) -> Edited {
    let (router, target) = (workflow.step(from), workflow.id_of(to));
    let (node, mut named) = (workflow.node(router.node), router.links.iter().filter_map(|link| link.to.step));
    if !router.is(Roles::ROUTER) || named.any(|named| Some(workflow.spell(named.name)) == target) {
        return Ok(());
    }
    match node.get("cases").filter(|cases| cases.items().len() > 0) {
        Some(cases) => Ok(patch.add_item(cases, None, Content::Value(json!({ "to": target })))?),
        None if node.get("routes").and_then(|routes| routes.get(label)).is_some() => {
            Err(EditError::new(format!("The router has a branch {} already.", quoted(label))))
        }
        None => Ok(patch.set_at(node, &["routes", label], Some(&target.into()))?),
    }
}

impl Editor for GraphEditor {
    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        let of_case = |(place, case): (usize, Node)| {
            let label = format!("Go to {} when", word(case, "to"));
            FieldInfo { control: Control::Expression, ..settings::field(&format!("cases/{place}/when"), &label, None) }
        };
        items(step, "/cases").enumerate().filter(|(_, case)| case.is_map()).map(of_case).collect()
    }

    fn arguments_field(&self, _step: Node) -> Option<&'static str> {
        Some("tool_args")
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        nested::add(patch, workflow, step, spot)
    }

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
        nested::relocate(patch, workflow, step, spot)
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], [label, _]: PortIds) -> Edited {
        label.map_or(Ok(()), |label| add_route(patch, workflow, [from, to], label))?;
        let (step, id) = (workflow.node(workflow.step(to).node), workflow.id_of(from).unwrap_or_default());
        let heading = step.pairs().take_while(|(key, _)| matches!(key.spelling(), "id" | "kind" | "type" | "name"));
        let place = Some(heading.count()).filter(|&place| place > 0);
        Ok(add_to_list(patch, step, ("depends_on", place), None, Content::Value(id.into()))?)
    }

    fn set_input(&self, patch: &mut Patch, workflow: &Workflow, name: &str, declaration: Option<&Value>) -> Edited {
        nested::set_input(patch, workflow, (name, declaration), |listed, _| json!([listed]))
    }

    fn outputs_field(&self) -> Result<&'static str, EditError> {
        Ok("outputs")
    }

    fn naming(&self, field: &[&str]) -> Option<Naming> {
        Some(match field {
            ["kind"] => Naming::Kind,
            ["tools"] | ["tools", _] => Naming::Tool,
            ["provider"] => Naming::Model(Part::Providers),
            ["depends_on", ..] => Naming::Dependency,
            ["on_error" | "default"] | ["routes", _] | ["cases", _, "to"] => Naming::Target,
            ["outputs" | "body_outputs", ..] => Naming::Returned,
            _ => return None,
        })
    }

    fn probe(&self, _: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let is_opened = |before: &str| (before.len() - before.trim_end_matches('{').len()) % 2 == 1;
        if let Some(path) = typed_path(text, at, "-").filter(|path| is_opened(path.before)) {
            return Some(Probe { word: path.word, text: format!("{{{}{}}}", path.stem, Probe::NAME) });
        }
        // Inside a quoted string of an expression there is nothing to name.
        let path =
            typed_path(text, at, "").filter(|path| path.before.matches(['\'', '"']).count().is_multiple_of(2))?;
        Some(Probe { word: path.word, text: format!("{}{}", path.stem, Probe::NAME) })
    }

    /// In an expression, a name that is no identifier needs brackets in place of its dot.
    fn spell(&self, _: &Workflow, read: &Read, name: &str, follows_dot: bool) -> Spelling {
        match spell_bare(name) {
            Spelling::AsItIs if read.usage.contains(Usage::TOLERANT) && !can_follow_dot(name) => {
                if follows_dot {
                    Spelling::Bracketed(format!("['{name}']"))
                } else {
                    Spelling::Impossible
                }
            }
            spelling => spelling,
        }
    }

    fn namespaces(&self, read: &Read, _: &Environment) -> Vec<String> {
        let all = ["inputs", "vars", "nodes"].map(str::to_owned);
        if read.usage.contains(Usage::TOLERANT) { all.into() } else { Vec::new() }
    }
}
