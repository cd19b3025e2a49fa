//! YAML or JSON text as one tree with spans. It knows nothing of workflows.

mod arena;
mod builder;
mod edit;
mod error;
mod json;
mod near_misses;
mod node;
mod offsets;
mod overlay;
mod position;
mod scalar;
mod yaml;

pub use edit::{Content, Patch, PatchError, Revision};
pub use error::{ParseError, Problem};
pub use json::escape as json_escape;
#[cfg(feature = "workspace")]
pub use near_misses::likely_cause;
pub use node::{Node, Shape};
pub use overlay::File;
pub use position::{Positions, Units};
pub use scalar::{Scalar, YamlVersion};

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::base::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Backwards too, by wrapping round.
    pub fn shifted(self, by: u32) -> Self {
        Self { start: self.start.wrapping_add(by), end: self.end.wrapping_add(by) }
    }
}

/// A node, or some words inside a text node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub node: NodeId,
    /// Bytes of the node's value, which escapes and folding set apart from its source.
    pub words: Option<Span>,
}

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    BlockMap,
    FlowMap,
    BlockList,
    FlowList,
    /// Unquoted YAML, whose type depends on the YAML version.
    Plain,
    /// Unquoted YAML tagged as a string.
    PlainText,
    /// A JSON number, boolean or null.
    JsonLiteral,
    SingleQuoted,
    DoubleQuoted,
    BlockText,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Marks: u8 {
        /// The value is in `Tree::decoded`, not in the source.
        const DECODED = 1;
        /// Written elsewhere, and brought here by an alias or a merge.
        const BORROWED = 2;
        /// A list that has gained or lost items. They are in `Tree::lists`, and its content only counts them.
        const RELISTED = 4;
        /// No node any more.
        const VACANT = 8;
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    style: Style,
    marks: Marks,
    parent: NodeId,
    /// A collection's children, keys and values in turn, or a scalar's bytes.
    content: Span,
    span: Span,
    /// Its place in `Tree::notations`, counted from 1. Most nodes have none.
    notation: u32,
}

/// What YAML writes beside a node's content, or in its place.
#[derive(Clone, Copy, Debug, Default)]
struct Notation {
    /// The `*name`. All else about the node is then as its anchor has it.
    alias: Option<Span>,
    /// The `&name`.
    anchor: Option<Span>,
    tag: Option<Span>,
    merge: Option<Merge>,
}

/// A mapping's `<<` pair, which is not among its children.
#[derive(Clone, Copy, Debug)]
struct Merge {
    /// The value follows it. Neither has a parent.
    key: NodeId,
    /// How many pairs are written before it.
    place: u32,
    /// How many of the mapping's pairs are its own. The merged ones come after them.
    own_pairs: u32,
}

#[derive(Clone, Debug, Default)]
struct Tree {
    entries: Vec<Entry>,
    decoded: String,
    notations: Vec<Notation>,
    root: NodeId,
    /// For large mappings: by the mapping and the hash of a key, its value. Made when it is first needed.
    keys: OnceLock<FxHashMap<(NodeId, u64), NodeId>>,
    lists: FxHashMap<NodeId, Vec<NodeId>>,
    /// Empty until the first change in place. From then on, an entry's offsets into the text lack its page's shift.
    pages: Vec<arena::Page>,
    waste: arena::Waste,
}

#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    tree: Tree,
    is_json: bool,
    version: YamlVersion,
    files: Vec<File>,
}

/// On failure the text is handed back with the error.
pub type Parsed = Result<Document, (String, ParseError)>;

impl Document {
    pub fn parse(text: String) -> Parsed {
        Self::parse_scaled(text, 1)
    }

    /// With `scale` times the usual limits on the length and, in JSON, on the values.
    pub fn parse_scaled(text: String, scale: usize) -> Parsed {
        match read(&text, scale) {
            Ok((tree, is_json)) => Ok(Self { text, tree, is_json, version: YamlVersion::V1_2, files: Vec::new() }),
            Err(error) => {
                let error = near_misses::with_cause(&text, error);
                Err((text, error))
            }
        }
    }

    /// Chooses what unquoted YAML scalars mean, on which the formats disagree.
    pub fn read_scalars_as(&mut self, version: YamlVersion) {
        self.version = version;
    }

    pub fn is_json(&self) -> bool {
        self.is_json
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn root(&self) -> Node<'_> {
        self.node(self.tree.root)
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, id }
    }
}

fn read(text: &str, scale: usize) -> Result<(Tree, bool), ParseError> {
    if text.len() > scale * limits::TEXT_BYTES {
        return Err(ParseError::at(Problem::TooLong(scale * limits::TEXT_BYTES), 0));
    }
    let content = text.trim_start_matches('\u{feff}').trim_start();
    if !content.starts_with(['{', '[']) {
        let lone_string = content.starts_with('"').then(|| json::parse(text, scale).ok()).flatten();
        return lone_string.map_or_else(|| Ok((yaml::parse(text)?, false)), |tree| Ok((tree, true)));
    }
    let json_error = match json::parse(text, scale) {
        Ok(tree) => return Ok((tree, true)),
        Err(error) => error,
    };
    // What is not quite JSON is often YAML's flow style, which the engines load.
    let meant_as_json = content[1..].trim_start().starts_with(['"', '“']);
    match json_error.problem {
        Problem::RepeatedKey(_) | Problem::JsonComment | Problem::TooDeep | Problem::TooManyValues(_) => {
            return Err(json_error);
        }
        Problem::CurlyQuotes | Problem::OddSpace if meant_as_json => return Err(json_error),
        _ => {}
    }
    match yaml::parse(text) {
        Ok(tree) => Ok((tree, false)),
        Err(_) if meant_as_json => Err(json_error),
        Err(yaml_error) => Err(yaml_error),
    }
}
