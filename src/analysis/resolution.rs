//! What a read comes to.

use super::BindingId;
use crate::schema::{Key, Kinds, PathFault, Type};
use crate::workflow::{Budget, Dialect, Name, Read, Spaces, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found,
    /// Its producer may or may not have finished.
    Unordered,
    /// It exists, but not here.
    Hidden,
    Missing,
    Secret,
    Literal,
    /// Another fault, or a bound on the analysis, leaves it open.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Resolution {
    pub verdict: Verdict,
    /// What was found, or would have been but for the verdict.
    pub source: Option<BindingId>,
    /// In some run the reader starts, and nothing has stored the value.
    pub maybe_unset: bool,
    /// The budget that ran out before the read was fully checked.
    pub past_budget: Option<Budget>,
    pub broken_path: Option<Box<BrokenPath>>,
    /// The type at the end of the path.
    pub value: Type,
    /// The read makes use of whatever has this name in these spaces.
    pub uses: (Name, Spaces),
}

#[derive(Clone, Debug)]
pub struct BrokenPath {
    pub fault: PathFault,
    /// The segment that cannot be taken. One past the last is a loop over what is no list.
    pub segment: usize,
    /// The type before that segment.
    pub of: Type,
}

impl Resolution {
    pub fn is_clean(&self) -> bool {
        self.verdict == Verdict::Found && !self.maybe_unset && self.broken_path.is_none() && self.past_budget.is_none()
    }
}

/// The type at the end of the read's path.
pub(super) fn follow(mut value: Type, read: &Read, dialect: &Dialect) -> Result<Type, Box<BrokenPath>> {
    let named = |fault| {
        if fault == PathFault::NotAnObject && dialect.scalars_lack_fields { PathFault::NoSuchField } else { fault }
    };
    for (segment, part) in read.path.iter().enumerate() {
        let is_length =
            || part.key == Key::Field("length".into()) && value.kinds().intersects(Kinds::ARRAY | Kinds::STRING);
        value = match value.take(&part.key) {
            Ok(taken) => taken,
            Err(PathFault::NotAList)
                if read.usage.contains(Usage::INDEXES_TEXT) && value.kinds().contains(Kinds::STRING) =>
            {
                Type::TEXT
            }
            // A canvas's host follows a path as JavaScript does.
            Err(PathFault::Unlisted) if dialect.is_drawn => Type::Unknown,
            Err(_) if dialect.is_drawn && is_length() => Type::INTEGER,
            Err(fault) => return Err(Box::new(BrokenPath { fault: named(fault), segment, of: value })),
        };
    }
    if read.usage.contains(Usage::NEEDS_LIST) && !value.kinds().contains(Kinds::ARRAY) {
        return Err(Box::new(BrokenPath { fault: PathFault::NotAList, segment: read.path.len(), of: value }));
    }
    Ok(value)
}
