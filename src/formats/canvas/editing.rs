//! How a canvas is changed, and its references written.

use serde_json::Value;

use crate::base::text::{is_word_character, squeezed};
use crate::document::{Node, Patch};
use crate::formats::common::drawn;
use crate::formats::common::settings;
use crate::formats::editor::{Edited, Editor, Probe, Spelling, Spot};
use crate::formats::forms::FieldInfo;
use crate::host::{Canvas, Environment, Language};
use crate::rules::PortIds;
use crate::workflow::{Read, Space, StepId, Usage, Workflow};

pub struct CanvasEditor;

impl Editor for CanvasEditor {
    fn footprint(&self) -> Option<[u16; 2]> {
        Some([240, 100])
    }

    fn settings(&self, step: Node) -> Vec<FieldInfo> {
        settings::all_under(step, "data")
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited {
        drawn::add(patch, workflow, workflow.document.root(), step, spot)
    }

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited {
        drawn::relocate(patch, workflow, step, spot)
    }

    fn connect(&self, patch: &mut Patch, workflow: &Workflow, ends: [StepId; 2], ports: PortIds) -> Edited {
        drawn::add_edge(patch, workflow.document.root(), drawn::new_edge(workflow, ends, ports))
    }

    fn probe(&self, _: &[&str], text: &str, at: usize, environment: &Environment) -> Option<Probe> {
        let Canvas { opener, closer, expressions, .. } = environment.canvas();
        let tag = (*expressions == Some(Language::Jinja)).then_some(("{%", "%}"));
        let inside = [(opener.as_str(), closer.as_str())].into_iter().chain(tag).find_map(|(opener, closer)| {
            Some(&text[text[..at].rfind(opener)? + opener.len()..at]).filter(|inside| !inside.contains(closer))
        })?;
        let is_name = |c: char| is_word_character(c) || c == '$' || (c == '-' && expressions.is_none());
        // On its own a name may hold spaces. In code it may stand anywhere but in a string.
        let path = match expressions {
            None => Some(inside.trim_start()).filter(|path| !path.contains(['\n', '|']))?,
            Some(_) if ['\'', '"'].iter().any(|&quote| inside.matches(quote).count() % 2 == 1) => return None,
            Some(_) => &inside[inside.trim_end_matches(|c| is_name(c) || ".?[]".contains(c)).len()..],
        };
        let (stem, name) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
        let (_, end) = Probe::word_at(text, at, is_name);
        Some(Probe { word: (at - name.len(), end), text: format!("{opener}{stem}{}{closer}", Probe::NAME) })
    }

    fn spell(&self, workflow: &Workflow, read: &Read, name: &str, follows_dot: bool) -> Spelling {
        let is_identifier = |name: &str| {
            !name.starts_with(|c: char| c.is_ascii_digit()) && name.chars().all(|c| is_word_character(c) || c == '$')
        };
        match follows_dot {
            _ if !read.usage.contains(Usage::IN_CODE) || is_identifier(name) => Spelling::AsItIs,
            true if !name.contains(['\'', '\\']) => Spelling::Bracketed(format!("['{name}']")),
            false if workflow.semantics().folds_names && is_identifier(&squeezed(name)) => {
                Spelling::Other(squeezed(name))
            }
            _ => Spelling::Impossible,
        }
    }

    fn namespaces(&self, read: &Read, environment: &Environment) -> Vec<String> {
        let given = environment.canvas().namespaces.given().map(|(_, name)| name.to_owned());
        given.filter(|_| read.lookup.sorts.has(Space::Result)).collect()
    }
}
