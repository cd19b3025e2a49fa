//! Where a value stands, which decides how it can be written.

use std::rc::Rc;

use crate::document::Document;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Root,
    Key,
    /// Of a key.
    Value,
    Item,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub role: Role,
    pub in_flow: bool,
    /// That of the keys or dashes of the nearest block collection around it.
    pub column: usize,
    /// In JSON that has a line for each member, the indentation of its line.
    pub json_indentation: Option<Rc<str>>,
    /// In the old text, where the signs before it start: its colon or dash, its anchor and its tag.
    pub signs_start: u32,
}

impl Slot {
    pub fn of_root(document: &Document) -> Self {
        let has_lines = document.text.trim_end().trim_end_matches(['}', ']']).ends_with(['\n', '\r']);
        let json_indentation = (document.is_json && has_lines).then(Rc::default);
        Self { role: Role::Root, in_flow: document.is_json, column: 0, json_indentation, signs_start: 0 }
    }

    pub fn in_block(role: Role, column: usize) -> Self {
        Self { role, in_flow: false, column, json_indentation: None, signs_start: 0 }
    }

    pub fn with_role(&self, role: Role, signs_start: u32) -> Self {
        Self { role, signs_start, ..self.clone() }
    }

    /// Where new lines of the value start.
    pub fn inner_column(&self) -> usize {
        if self.role == Role::Root { 0 } else { self.column + 2 }
    }
}
