//! Gives a node a new value by changing as little of the text as it can.
//!
//! Every edit is a difference between the node and a value. The result is parsed and compared with that value,
//! so a layout that the gentle way would break gets a plainer one, and never a wrong one.

mod diff;
mod layout;
mod print;

use serde_json::Value;

use super::{Document, Graft, Marks, Node, NodeId, Span};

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
    /// The node's own text with this value, if that can be had without reading the rest again.
    pub fn graft_for(&self, node: NodeId, value: &Value) -> Option<Graft> {
        let region = self.region(node)?.range();
        CARES.into_iter().find_map(|care| {
            let text = apply(&self.text[region.clone()], region.start, diff::splices(self.node(node), value, care))?;
            // A graft that is refused may be sound, so a plainer spelling is tried only after one that was wrong.
            match self.parse_graft(node, &text) {
                Some(graft) => diff::holds(graft.root(), value).then_some(Some(graft)),
                None => Some(None),
            }
        })?
    }

    /// The document in which the node has this value and all else is as it was. `None` if YAML cannot say that here.
    pub fn rewritten(&self, node: NodeId, value: &Value) -> Option<Self> {
        if node == self.tree.root {
            return CARES.into_iter().find_map(|care| self.rewritten_with(value, care));
        }
        let mut whole = self.root().to_value();
        *whole.pointer_mut(&self.node(node).pointer())? = value.clone();
        self.rewritten(self.tree.root, &whole)
    }

    fn rewritten_with(&self, whole: &Value, care: Care) -> Option<Self> {
        let mut edited = None;
        for _ in 0..if self.tree.shares_nodes { ALIAS_ROUNDS } else { 1 } {
            let document = edited.as_ref().unwrap_or(self);
            let splices = diff::splices(document.root(), whole, care);
            let copies = document.orphaned_aliases(&splices);
            let text = apply(&document.text, 0, if copies.is_empty() { splices } else { copies })?;
            let mut next = Document::parse(text).ok().filter(|next| next.is_json || !self.is_json)?;
            next.read_scalars_as(self.version);
            if diff::holds(next.root(), whole) {
                return Some(next);
            }
            edited = Some(next);
        }
        None
    }

    /// The text of the list item that has this value and an id, with its comments, indented for another column.
    fn moved_text(&self, value: &Value, column: usize) -> Option<String> {
        let id = value.get("id")?.as_str().filter(|_| !self.tree.shares_nodes)?;
        let item = find_item(self.root(), &|item| {
            item.get("id").is_some_and(|own| own.spelling() == id) && diff::holds(item, value)
        })?;
        let start = item.span().start as usize;
        let old_column = start - self.text[..start].rfind(['\n', '\r'])? - 1;
        let rest = &self.text[item.span().end as usize..];
        let comment = Some(&rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())])
            .filter(|end| end.trim_start().starts_with('#'));
        let text = format!("{}{}", &self.text[item.span().range()], comment.unwrap_or_default());
        let indented = |line: &str| {
            let own = &line[line.bytes().take(old_column).take_while(|&byte| byte == b' ').count()..];
            if own.is_empty() { "\n".to_owned() } else { format!("\n{:column$}{own}", "") }
        };
        let mut lines = text.lines();
        Some(lines.next()?.to_owned() + &lines.map(indented).collect::<String>())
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

fn find_item<'d>(node: Node<'d>, is_wanted: &dyn Fn(Node) -> bool) -> Option<Node<'d>> {
    node.items().find(|&item| is_wanted(item)).or_else(|| node.children().find_map(|child| find_item(child, is_wanted)))
}

/// `text` starts at `offset` of the document. `None` if splices overlap or lie outside it.
fn apply(text: &str, offset: usize, mut splices: Vec<Splice>) -> Option<String> {
    crate::order::sort_by_key(&mut splices, |splice| splice.span);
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
