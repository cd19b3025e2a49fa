//! Gives a node a new value by changing as little of the text as it can.
//!
//! Every edit is a difference between the node and a value. The result is parsed and compared with that value,
//! so a layout that the gentle way would break gets a plainer one, and never a wrong one.

mod diff;
mod layout;
mod print;

use serde_json::Value;

use super::{Document, Marks, Node, NodeId, Span};

/// Rounds in which aliases of an edited anchor get copies of their own.
const ALIAS_ROUNDS: usize = 12;

#[derive(Clone, Debug)]
struct Splice {
    span: Span,
    text: String,
}

/// How much of a text's present spelling is kept, from most to least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    Words,
    Style,
    Quoted,
}

const CARES: [Care; 3] = [Care::Words, Care::Style, Care::Quoted];

impl Document {
    /// The text in which the node has this value and all else is as it was. `None` if YAML cannot say that here.
    pub fn rewritten(&self, node: NodeId, value: &Value) -> Option<String> {
        let mut whole = self.root().to_value();
        *whole.pointer_mut(&self.node(node).pointer())? = value.clone();
        CARES.into_iter().find_map(|care| self.rewritten_with(&whole, care))
    }

    fn rewritten_with(&self, whole: &Value, care: Care) -> Option<String> {
        let mut edited = None;
        for _ in 0..ALIAS_ROUNDS {
            let document = edited.as_ref().unwrap_or(self);
            let splices = diff::splices(document.root(), whole, care);
            let copies = document.orphaned_aliases(&splices);
            let text = apply(&document.text, 0, if copies.is_empty() { splices } else { copies })?;
            let mut next = Document::parse(text).ok()?;
            next.read_scalars_as(self.version);
            if diff::holds(next.root(), whole) {
                return Some(next.text);
            }
            if self.tree.aliases.is_empty() {
                break;
            }
            edited = Some(next);
        }
        None
    }

    /// Writes out the aliases whose anchor the splices would remove.
    fn orphaned_aliases(&self, splices: &[Splice]) -> Vec<Splice> {
        let is_cut = |span: Span| splices.iter().any(|cut| cut.span.start < span.start && span.start < cut.span.end);
        let orphans = self.tree.aliases.iter().filter(|alias| is_cut(alias.anchored) && !is_cut(alias.written));
        let copy = |alias: &super::Alias| {
            let is_original =
                |entry: &super::Entry| entry.span == alias.anchored && !entry.marks.contains(Marks::BORROWED);
            let index = self.tree.entries.iter().rposition(is_original)?;
            let original = Node { document: self, id: NodeId(index as u32) };
            Some(Splice { span: alias.written, text: print::flow(&original.to_value()) })
        };
        orphans.filter_map(copy).collect()
    }
}

/// `text` starts at `offset` of the document. `None` if splices overlap or lie outside it.
fn apply(text: &str, offset: usize, mut splices: Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|splice| splice.span);
    let mut edited = String::with_capacity(text.len() + splices.iter().map(|splice| splice.text.len()).sum::<usize>());
    let mut at = 0;
    for splice in splices {
        edited.push_str(text.get(at..(splice.span.start as usize).checked_sub(offset)?)?);
        edited.push_str(&splice.text);
        at = splice.span.end as usize - offset;
    }
    edited.push_str(text.get(at..)?);
    Some(edited)
}
