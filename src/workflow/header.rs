//! What a workflow says outside its steps and edges.

use super::{Binding, Body, Fault, Need, Semantics, Source};
use crate::document::NodeId;
use crate::schema::Type;

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub semantics: Semantics,
    pub name: Option<NodeId>,
    pub inputs: Vec<Input>,
    /// Some inputs could not be read, so any name may be one.
    pub inputs_damaged: bool,
    /// The names besides inputs that every step can read.
    pub globals: Vec<Binding>,
    /// Indexes into `globals`, each with the value that the file gives it.
    pub values: Vec<(usize, NodeId)>,
    pub needs: Vec<Need>,
    pub top: Body,
    pub faults: Vec<Fault>,
    /// The text before and after an input's name in a placeholder, such as `{` and `}`.
    pub input_delimiters: (String, String),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub binding: Binding,
    /// The whole declaration.
    pub node: NodeId,
    pub type_name: String,
    pub required: bool,
    pub default: Option<NodeId>,
}

impl Input {
    pub fn declared_type(&self) -> Type {
        if let Source::Known(known) = &self.binding.source { known.clone() } else { Type::Unknown }
    }
}
