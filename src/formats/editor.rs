//! How a format's documents are changed, and its references written.

use serde_json::Value;

use super::forms::FieldInfo;
use crate::analysis::BindingId;
use crate::document::{Node, Patch, Site};
use crate::edit::EditError;
use crate::host::{Environment, Part};
use crate::rules::PortIds;
use crate::workflow::{LinkId, Read, ScopeId, StepId, Workflow};

pub type Edited = Result<(), EditError>;

/// The edits that differ between formats. Removing, renaming and setting fields work from the model alone.
pub trait Editor: Sync {
    /// The field of a new step that holds its id.
    fn id_field(&self) -> &'static str {
        "id"
    }

    fn add(&self, patch: &mut Patch, workflow: &Workflow, step: &Value, spot: Spot) -> Edited;

    fn relocate(&self, patch: &mut Patch, workflow: &Workflow, step: StepId, spot: Spot) -> Edited;

    /// The id of the port that a handle means, where the product's handles hold more than that.
    fn port_of<'h>(&self, handle: &'h str) -> &'h str {
        handle
    }

    /// Removes any second record of an edge, such as a value in its target. It is called when the edge is removed and
    /// its target stays.
    fn forget_edge(&self, _patch: &mut Patch, _workflow: &Workflow, _link: LinkId) {}

    /// Adds an edge. The caller has checked that it is new and can be written.
    fn connect(&self, patch: &mut Patch, workflow: &Workflow, ends: [StepId; 2], ports: PortIds) -> Edited;

    /// Adds or changes an input. Without a declaration, it removes it.
    fn set_input(&self, _patch: &mut Patch, _workflow: &Workflow, _name: &str, _declaration: Option<&Value>) -> Edited {
        Err(belongs_to_nodes())
    }

    /// The field of the document that says what it returns.
    fn outputs_field(&self) -> Result<&'static str, EditError> {
        Err(belongs_to_nodes())
    }

    /// Where files hold positions: the width and height that a node takes in its own editor, with the gap to the next.
    fn footprint(&self) -> Option<[u16; 2]> {
        None
    }

    /// A pointer from a note to the mapping that holds its text, and perhaps its size.
    fn note_fields(&self) -> &'static str {
        "/data"
    }

    fn note_text(&self, note: Node) -> String {
        written_note(note.follow(self.note_fields())).to_owned()
    }

    /// The field of a step that holds its tool's arguments.
    fn arguments_field(&self, _step: Node) -> Option<&'static str> {
        None
    }

    /// The fields that the author of this step sets, beyond those of its kind's form.
    fn settings(&self, _step: Node) -> Vec<FieldInfo> {
        Vec::new()
    }

    /// What a field of a step or of the document names, where that is not a value.
    fn naming(&self, _field: &[&str]) -> Option<Naming> {
        None
    }

    /// The reference that is being typed at a byte offset.
    fn probe(&self, field: &[&str], text: &str, at: usize, environment: &Environment) -> Option<Probe>;

    /// How a name is written in the place of this read's name, or of a field if it follows a dot.
    fn spell(&self, _workflow: &Workflow, _read: &Read, _name: &str, _follows_dot: bool) -> Spelling {
        Spelling::AsItIs
    }

    /// How a name is written between these quotes.
    fn quote(&self, name: &str, _quote: char) -> String {
        name.to_owned()
    }

    /// Further places that hold a step's id, which a rename must change too. They are neither edges nor reads.
    fn echoes(&self, _workflow: &Workflow, _step: StepId) -> Vec<Site> {
        Vec::new()
    }

    /// The same for the name of an input or a variable.
    fn echoes_of_name(&self, _workflow: &Workflow, _binding: BindingId) -> Vec<Site> {
        Vec::new()
    }

    /// The words that can stand before a dot where this read starts.
    fn namespaces(&self, _read: &Read, _environment: &Environment) -> Vec<String> {
        Vec::new()
    }
}

/// The text among a note's fields, under any of the usual keys.
pub fn written_note(fields: Option<Node<'_>>) -> &str {
    let texts = ["content", "note", "text", "description", "label"].into_iter().filter_map(|key| fields?.get(key));
    texts.map(Node::spelling).find(|text| !text.is_empty()).unwrap_or_default()
}

fn belongs_to_nodes() -> EditError {
    EditError::new("In this format, inputs and results belong to nodes; change the node.")
}

/// Where a step goes.
#[derive(Clone, Copy)]
pub struct Spot {
    pub scope: ScopeId,
    /// Among the steps that are there once the edit is made. Without one, the end.
    pub index: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Kind,
    Tool,
    Model(Part),
    Dependency,
    Target,
    /// A step that the workflow or the step's body returns.
    Returned,
}

pub struct Probe {
    /// Where the reference's last name starts and ends.
    pub word: (usize, usize),
    /// A text that holds only that reference, with [`Probe::NAME`] for its last name.
    pub text: String,
}

impl Probe {
    /// A dummy name that no workflow uses. Completion finds out what is in scope by seeing how it would be looked up.
    pub const NAME: &str = "flowvet_probe";

    /// Where the name around the cursor starts and ends.
    pub fn word_at(text: &str, at: usize, is_name: impl Fn(char) -> bool) -> (usize, usize) {
        (text[..at].trim_end_matches(&is_name).len(), text.len() - text[at..].trim_start_matches(&is_name).len())
    }
}

pub enum Spelling {
    AsItIs,
    Other(String),
    /// It takes the place of the dot before it too.
    Bracketed(String),
    Impossible,
}
