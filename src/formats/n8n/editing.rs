//! How a workflow is changed so that n8n imports it again, and how its references are written.

use serde_json::{Value, json};

use super::connections::MAIN;
use super::expressions::{INPUT_NAME, blocks};
use super::layout::Layout;
use crate::base::text::{is_identifier, is_word_character};
use crate::document::{Content, Node, Patch, Site};
use crate::edit::EditError;
use crate::formats::common::editing::add_to_list;
use crate::formats::common::settings;
use crate::formats::editor::{Edited, Editor, Probe, Spelling, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::Environment;
use crate::rules::PortIds;
use crate::workflow::{Read, ScopeId, StepId, Workflow};

/// No node has more, and an edge from a later one would be written after as many empty lists.
const MOST_OUTPUTS: usize = 1_000;

pub struct N8nEditor;

/// The mapping that holds the scope's nodes.
fn holder(workflow: &Workflow, scope: ScopeId) -> Result<Node<'_>, EditError> {
    match (Layout::of(workflow.document.root()), workflow.scope(scope).owner) {
        (Layout::Several(_), None) => Err(EditError::new("The file holds several workflows; name one as the parent.")),
        (layout, owner) => {
            Ok(layout.around(owner.map_or(workflow.document.root(), |owner| workflow.node(workflow.step(owner).node))))
        }
    }
}

impl Editor for N8nEditor {
    fn note_fields(&self) -> &'static str {
        "/parameters"
    }

    fn footprint(&self) -> Option<[u16; 2]> {
        Some([160, 130])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        settings::all_under(step, "parameters")
    }

    fn id_field(&self) -> &'static str {
        "name"
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        let mut node = step.clone();
        if let Some(fields) = node.as_object_mut() {
            fields.entry("position").or_insert(json!([0, 0]));
            fields.entry("parameters").or_insert(json!({}));
        }
        Ok(add_to_list(patch, holder(workflow, spot.scope)?, ("nodes", None), None, Content::Value(node))?)
    }

    fn relocate(&self, _: &mut Patch, _: &Workflow, _: StepId, _: Spot) -> Edited {
        Err(EditError::lies_in_no_other())
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, [from, to]: [StepId; 2], [out, into]: PortIds) -> Edited {
        let out = out.or_else(|| workflow.step(from).ports.as_ref()?.outputs.names.iter().next()).unwrap_or("0");
        let (sort, output) = match out.parse::<usize>() {
            Ok(output) if output < MOST_OUTPUTS => (MAIN, output),
            _ if out.starts_with("ai_") => (out, 0),
            _ => {
                return Err(EditError::new(
                    "A handle is the number of an output or input, or a type such as \"ai_tool\".",
                ));
            }
        };
        let index: usize = into.and_then(|into| into.parse().ok()).unwrap_or(0);
        let target = json!({ "node": workflow.id_of(to), "type": sort, "index": index });
        let (holder, source) = (holder(workflow, workflow.scope_of(from))?, workflow.id_of(from).unwrap_or_default());
        let outputs =
            holder.get("connections").and_then(|all| all.get(source)?.get(sort)).filter(|outputs| outputs.is_list());
        let after = |known: usize| (known..output).map(|_| json!([])).chain([json!([target])]);
        match outputs.map(|outputs| (outputs, outputs.item(output))) {
            Some((_, Some(targets))) if targets.is_list() => patch.add_item(targets, None, Content::Value(target))?,
            Some((_, Some(null))) => patch.set(null, json!([target])),
            Some((outputs, None)) => {
                after(outputs.items().len()).try_for_each(|list| patch.add_item(outputs, None, Content::Value(list)))?
            }
            None => patch.set_at(holder, &["connections", source, sort], Some(&after(0).collect()))?,
        }
        Ok(())
    }

    fn probe(&self, field: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let is_code = matches!(field.last(), Some(&"jsCode" | &"functionCode"));
        let start = if is_code {
            0
        } else {
            blocks(text).find(|block| block.range().contains(&at) || block.end as usize == at)?.start as usize
        };
        let (before, name) = (&text[start..at], Probe::NAME);
        let wrapped = |code: String| if is_code { code } else { format!("={{{{ {code} }}}}") };
        let opened = ["$('", "$(\"", "$node['", "$node[\""]
            .into_iter()
            .filter_map(|opener| Some((before.rfind(opener)? + opener.len(), opener.chars().last()?)))
            .max();
        if let Some((first, quote)) = opened.filter(|&(first, quote)| !before[first..].contains([quote, '\n'])) {
            let end = text[at..]
                .find([quote, '\n', '}'])
                .filter(|&end| text[at + end..].starts_with(quote))
                .map_or(at, |end| at + end);
            return Some(Probe { word: (start + first, end), text: wrapped(format!("$('{name}').item")) });
        }
        let stem = before.trim_end_matches(is_word_character);
        let path = &stem[stem.rfind('$').filter(|_| stem.ends_with("json."))?..];
        let word = (start + stem.len(), Probe::word_at(text, at, is_word_character).1);
        (path.starts_with(INPUT_NAME)
            || path.starts_with("$(")
            || path.starts_with("$node")
            || path.starts_with("$input"))
        .then(|| Probe { word, text: wrapped(format!("{path}{name}")) })
    }

    fn spell(&self, _: &Workflow, _: &Read, name: &str, follows_dot: bool) -> Spelling {
        if follows_dot && !is_identifier(name) {
            Spelling::Bracketed(format!("['{}']", self.quote(name, '\'')))
        } else {
            Spelling::AsItIs
        }
    }

    fn quote(&self, name: &str, quote: char) -> String {
        name.replace('\\', "\\\\").replace(quote, &format!("\\{quote}")).replace('\n', "\\n")
    }

    fn echoes(&self, workflow: &Workflow, step: StepId) -> Vec<Site> {
        let pinned = holder(workflow, workflow.scope_of(step))
            .ok()
            .and_then(|holder| holder.get("pinData")?.get(workflow.id_of(step)?));
        pinned.map(|items| items.key().site()).into_iter().collect()
    }
}
