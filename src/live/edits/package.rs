//! Renaming in a package, whose references stand in several files.

use std::collections::BTreeMap;

use super::rename::Renaming;
use crate::base::text::quoted;
use crate::document::{Document, Node, Span};
use crate::edit::{EditError, Symbol};
use crate::engine::Submission;
use crate::engine::{Attempt, Judged};
use crate::{Options, Package};

/// New words for the key or the value at a JSON Pointer.
struct Respelling {
    pointer: String,
    is_key: bool,
    words: Option<Span>,
    new: String,
}

impl Package {
    /// Renames a step, an input or a variable in the graph and in its overrides, as [`Edit::Rename`](crate::Edit::Rename)
    /// does in one text. An override that goes by its file's name moves to the new name. A refusal changes nothing.
    pub fn rename(&mut self, symbol: &Symbol, to: &str, options: &Options) -> Result<(), EditError> {
        let submission = Submission::of_package(self, options);
        let judged = submission.judged().filter(|_| submission.side_faults.iter().all(|fault| fault.step.is_none()));
        let judged = judged.ok_or_else(|| EditError::new("A file of the package cannot be read; correct it first."))?;
        let (renaming, mut renamed) = (Renaming::of(judged, symbol, to)?, self.clone());
        if renaming.words.is_empty() {
            return Ok(());
        }
        for (path, respellings) in self.respellings(judged, &renaming, symbol, options) {
            renamed.patch_file(&path, |document, patch| {
                respellings.iter().try_for_each(|Respelling { pointer, is_key, words, new }| {
                    let node = document.root().follow(pointer).ok_or_else(EditError::unwritable)?;
                    Ok(patch.respell(if *is_key { node.key() } else { node }, *words, new)?)
                })
            })?;
        }
        if let Some(step) = renaming.step.filter(|&step| judged.workflow.container(step).is_none()) {
            if self.override_of(to).is_some() {
                return Err(EditError::new(format!("There is already an override for {}.", quoted(to))));
            }
            renamed.redirect_override(judged.workflow.id_of(step).unwrap_or_default(), to)?;
        }
        renaming.confirm(Submission::of_package(&renamed, options).judged())?;
        *self = renamed;
        Ok(())
    }

    /// By file. The graph's fields that an override replaces are followed too, so that they are right without it.
    fn respellings(
        &self,
        assembled: &Judged,
        renaming: &Renaming,
        symbol: &Symbol,
        options: &Options,
    ) -> BTreeMap<String, Vec<Respelling>> {
        let (document, mut by_file) = (&assembled.workflow.document, BTreeMap::<_, Vec<_>>::new());
        let mut add = |path: &str, pointer, node: Node, words, new: &String| {
            let respelling = Respelling { pointer, is_key: node.is_key(), words, new: new.clone() };
            by_file.entry(path.to_owned()).or_default().push(respelling);
        };
        for (site, new) in &renaming.words {
            if let Some((file, pointer)) = document.node(site.node).in_own_file() {
                add(&file.name, pointer, document.node(site.node), site.words, new);
            }
        }
        let path = &document.files()[0].name;
        let graph = Document::parse(self.get(path).unwrap_or_default().to_owned()).ok();
        let graph = graph.map(|graph| Attempt::of_document(graph, Some(assembled.format), options));
        if let Some(alone) = graph.as_ref().and_then(Attempt::judged) {
            for (site, new) in Renaming::of(alone, symbol, &renaming.to).iter().flat_map(|own| &own.words) {
                let node = alone.workflow.node(site.node);
                if document.root().follow(&node.pointer()).is_none_or(Node::is_in_overlay) {
                    add(path, node.pointer(), node, site.words, new);
                }
            }
        }
        by_file
    }
}
