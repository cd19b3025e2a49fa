//! How blocks are changed, and their references written.

use serde_json::Value;

use crate::document::{Node, Patch};
use crate::edit::EditError;
use crate::formats::common::completing::{spell_bare, typed_path};
use crate::formats::common::nested;
use crate::formats::editor::{Edited, Editor, Naming, Probe, Spelling, Spot};
use crate::host::{Environment, Part};
use crate::rules::PortIds;
use crate::workflow::{Read, StepId, Workflow};

pub struct BlocksEditor;

impl Editor for BlocksEditor {
    fn arguments_field(&self, step: Node) -> Option<&'static str> {
        Some(if step.get("in_").is_some() { "in_" } else { "in" })
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        nested::add(patch, workflow, step, spot)
    }

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
        nested::relocate(patch, workflow, step, spot)
    }

    fn connect(&self, _: &mut Patch, _: &Workflow, _: [StepId; 2], _: PortIds) -> Edited {
        Err(EditError::new("Blocks have no edges."))
    }

    fn set_input(&self, patch: &mut Patch, workflow: &Workflow, name: &str, declaration: Option<&Value>) -> Edited {
        nested::set_input(patch, workflow, (name, declaration), |_, keyed| keyed)
    }

    fn outputs_field(&self) -> Result<&'static str, EditError> {
        Ok("output")
    }

    fn naming(&self, field: &[&str]) -> Option<Naming> {
        Some(match field {
            ["type"] => Naming::Kind,
            ["tool"] => Naming::Tool,
            ["model"] => Naming::Model(Part::Models),
            _ => return None,
        })
    }

    fn probe(&self, _: &[&str], text: &str, at: usize, _: &Environment) -> Option<Probe> {
        let path = typed_path(text, at, "-").filter(|path| path.before.ends_with("${"))?;
        Some(Probe { word: path.word, text: format!("${{{}{}}}", path.stem, Probe::NAME) })
    }

    fn spell(&self, _: &Workflow, _: &Read, name: &str, _: bool) -> Spelling {
        spell_bare(name)
    }

    fn namespaces(&self, _: &Read, _: &Environment) -> Vec<String> {
        ["inputs", "config"].map(str::to_owned).into()
    }
}
