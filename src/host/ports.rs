//! Where edges meet a step, and what each such place allows.

use super::Catalogue;

/// The ports of a step. All steps of a declared kind share one.
#[derive(Clone, Debug, Default)]
pub struct Ports {
    pub inputs: Catalogue<Port>,
    pub outputs: Catalogue<Port>,
    pub unlisted: Unlisted,
    /// Its ports are complete for attachments: it serves as, and accepts, only the sorts of part that they list.
    pub lists_parts: bool,
    /// How many outputs are choices that lead onwards.
    choices: usize,
    /// For each side, whether some port needs an edge or limits their number.
    counted: [bool; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Port {
    /// What the author sees, if that is not its id.
    pub label: Option<String>,
    /// Of an output: in which runs its edges are taken.
    pub when: When,
    /// An edge's two ends must share one. Empty for any.
    pub types: Vec<String>,
    pub is_required: bool,
    pub max_edges: Option<u32>,
    /// An edge here makes its source a part of its target, which then does not run after it.
    pub attaches: bool,
    /// An edge here may close a circle.
    pub leads_back: bool,
    /// Of an output: what it leads to sees the step's loop names.
    pub enters_body: bool,
    /// Of an output: it looks like a branch, but the step has no such branch, and always takes its edges.
    pub is_false_branch: bool,
    /// Of an output: it carries something else than the step's result, such as an error.
    pub is_opaque: bool,
    /// Its editor shows it only on request.
    pub is_minor: bool,
}

/// In which of a step's runs an edge out of it is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    /// Whenever the step succeeds.
    #[default]
    Always,
    /// When the step picks this one of its choices, which exclude each other.
    Choice(u32),
    /// In some runs, whatever else is taken. Edges with the same number are taken together.
    Independent(u32),
    Failure,
}

/// What becomes of an edge out of a port that the step does not list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unlisted {
    #[default]
    Taken,
    /// The port is one more choice.
    Chosen,
    /// It is taken whichever is chosen, and so is any edge after the first out of a listed port.
    Unconditional,
    /// The port was a branch that has been deleted.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    In,
    Out,
}

impl Ports {
    pub fn new(inputs: Catalogue<Port>, outputs: Catalogue<Port>, unlisted: Unlisted) -> Self {
        let choices = outputs.items().iter().filter(|port| matches!(port.when, When::Choice(_)) && !port.leads_back);
        let is_counted =
            |ports: &Catalogue<Port>| ports.items().iter().any(|port| port.is_required || port.max_edges.is_some());
        Self {
            choices: choices.count(),
            counted: [&inputs, &outputs].map(is_counted),
            inputs,
            outputs,
            unlisted,
            lists_parts: false,
        }
    }

    pub fn choices(&self) -> usize {
        self.choices
    }

    pub fn is_counted(&self, side: Side) -> bool {
        self.counted[side as usize]
    }

    pub fn on(&self, side: Side) -> &Catalogue<Port> {
        match side {
            Side::In => &self.inputs,
            Side::Out => &self.outputs,
        }
    }

    /// An edge that names no port means the one with no id, or else the first.
    pub fn find(&self, side: Side, id: Option<&str>) -> Option<u32> {
        let ports = self.on(side);
        let first = (id.is_none() && !ports.items().is_empty()).then_some(0);
        ports.names.place_of(id.unwrap_or_default()).or(first).map(|place| place as u32)
    }

    pub fn label(&self, side: Side, port: u32) -> &str {
        let ports = self.on(side);
        ports.items()[port as usize].label.as_deref().unwrap_or(ports.names.at(port as usize))
    }
}

impl PartialEq for Ports {
    fn eq(&self, other: &Self) -> bool {
        let same = |side| {
            self.on(side).items() == other.on(side).items()
                && self.on(side).names.iter().eq(other.on(side).names.iter())
        };
        std::ptr::eq(self, other)
            || ((self.unlisted, self.lists_parts) == (other.unlisted, other.lists_parts)
                && same(Side::In)
                && same(Side::Out))
    }
}
