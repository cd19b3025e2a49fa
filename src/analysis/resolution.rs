//! What a read comes to.

use super::BindingId;
use crate::document::{Site, Span};
use crate::schema::{Key, Kinds, PathFault, Type};
use crate::workflow::{Budget, Name, Paths, Read, Spaces, Usage, Workflow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found,
    /// Its producer may or may not have finished.
    Unordered,
    /// It exists, but not here.
    Hidden,
    Missing,
    /// Several steps go by its name.
    Ambiguous,
    Secret,
    /// Delimiters that hold no name.
    Literal,
    /// Ordinary text, which only looked like a read.
    Text,
    /// Another fault, or a bound on the analysis, leaves it open.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Resolution {
    pub verdict: Verdict,
    /// What was found, or would have been but for the verdict.
    pub source: Option<BindingId>,
    pub naming: Naming,
    /// In some run the reader starts, and nothing has stored the value.
    pub maybe_unset: bool,
    /// The budget that ran out before the read was fully checked.
    pub past_budget: Option<Budget>,
    pub broken_path: Option<Box<BrokenPath>>,
    /// The type at the end of the path.
    pub value: Type,
    /// That type follows from the source's declaration alone.
    pub(super) is_declared: bool,
    pub(super) footing: Footing,
    /// The read makes use of whatever has this name in these spaces.
    pub uses: (Name, Spaces),
}

/// What a faultless answer rests on, where that is so little that an edit need only see whether it still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Intricate,
    /// One binding has the name, and every step sees it.
    Given,
    /// A container around the reader binds the name, and nothing nearer to the reader does.
    Enclosed,
    /// One step beside the reader binds the name, and has succeeded before it, unless the reader can do without.
    Stored {
        is_direct: bool,
        is_needed: bool,
    },
}

/// Which part of a read is the name of what it finds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Naming {
    /// The first segments of its path that are a part of its first name, which then holds dots.
    pub dots: u8,
    /// That name is a step's, and the next segment is one of that step's own names.
    pub is_member: bool,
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
    pub(super) fn of(read: &Read, verdict: Verdict) -> Self {
        Self {
            verdict,
            source: None,
            naming: Naming::default(),
            maybe_unset: false,
            past_budget: None,
            broken_path: None,
            value: Type::Unknown,
            is_declared: false,
            footing: Footing::Intricate,
            uses: (read.name, Spaces::NONE),
        }
    }

    /// Fills in what is at the end of the path, from a value of this type.
    #[inline]
    pub(super) fn follow(&mut self, root: Type, read: &Read, paths: Paths) {
        match follow(root, read, self.naming.segments(), paths) {
            Ok(value) => self.value = value,
            Err(broken) if broken.fault == PathFault::Unexplored => self.past_budget = Some(Budget::Schemas),
            Err(broken) => self.broken_path = Some(broken),
        }
    }

    /// No rule has anything to say of it. This is quicker than [`Self::is_clean`], and says so of fewer.
    #[inline]
    pub fn is_plainly_clean(&self) -> bool {
        self.footing != Footing::Intricate
    }

    #[inline]
    pub fn is_clean(&self) -> bool {
        self.verdict == Verdict::Found && !self.maybe_unset && self.broken_path.is_none() && self.past_budget.is_none()
    }
}

impl Naming {
    /// The segments that are no fields of the value.
    pub fn segments(self) -> usize {
        usize::from(self.dots) + usize::from(self.is_member)
    }

    /// Where the read's first name is written.
    pub fn root_site(self, read: &Read) -> Site {
        let end = usize::from(self.dots).checked_sub(1).map_or(read.word.end, |last| read.path[last].span.end);
        Site { node: read.node, words: Some(Span { end, ..read.word }) }
    }

    /// Where the name of what it finds is written, and that name.
    pub fn name<'w>(self, workflow: &'w Workflow, read: &'w Read) -> (Site, &'w str) {
        let site =
            if self.is_member { read.site_of(self.dots.into(), &workflow.document) } else { self.root_site(read) };
        let written = || {
            let text = workflow.node(site.node).spelling();
            site.words.map_or(text, |words| &text[words.range()])
        };
        (site, if self == Self::default() { workflow.spell(read.name) } else { written() })
    }
}

/// The type at the end of the read's path, of which the first segments are already taken.
fn follow(mut value: Type, read: &Read, taken: usize, paths: Paths) -> Result<Type, Box<BrokenPath>> {
    for (segment, part) in read.path.iter().enumerate().skip(taken) {
        let fault = match value.take(&part.key) {
            Ok(inner) => {
                value = inner;
                continue;
            }
            Err(fault) => fault,
        };
        let kinds = value.kinds();
        let is_length = matches!(&part.key, Key::Field(name) if name == "length");
        value = match (fault, paths) {
            (PathFault::NotAList, _) if read.usage.contains(Usage::INDEXES_TEXT) && kinds.contains(Kinds::STRING) => {
                Type::TEXT
            }
            (PathFault::Unlisted, Paths::JavaScript | Paths::Objects) => Type::Unknown,
            (_, Paths::JavaScript) if is_length && kinds.intersects(Kinds::ARRAY | Kinds::STRING) => Type::INTEGER,
            _ => {
                let fault = match (fault, paths) {
                    (PathFault::NotAnObject, Paths::Json) => PathFault::NoSuchField,
                    (PathFault::NotAnObject, Paths::Objects) => PathFault::FieldOfProse,
                    _ => fault,
                };
                return Err(Box::new(BrokenPath { fault, segment, of: value }));
            }
        };
    }
    if read.usage.contains(Usage::NEEDS_LIST) && !value.kinds().contains(Kinds::ARRAY) {
        return Err(Box::new(BrokenPath { fault: PathFault::NotAList, segment: read.path.len(), of: value }));
    }
    Ok(value)
}
