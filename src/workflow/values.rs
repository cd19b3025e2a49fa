//! Names that hold values, and the reads of them.

use super::Name;
use crate::document::{Document, NodeId, Site, Span};
use crate::expr::Segment;
use crate::schema::{Kinds, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    /// Declared by the workflow.
    Input,
    /// An input that is not declared, but that a step asks a person for.
    Answer,
    /// A step's result, under the step's id.
    Result,
    Variable,
    /// Bound by a container, for its body.
    Local,
    /// A local that the body also finds among its inputs.
    LocalInput,
    /// A loop's variable as the loop's own body sees it: the rounds so far.
    RunningTotal,
    /// Given by the host, and the same for the whole run.
    Global,
    /// A value that the workflow itself keeps, apart from its variables.
    Setting,
    /// What a step gives when it fails, under the step's id.
    Failure,
    /// What a step's edges carry, where that is better known than its result.
    Carried,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spaces(u16);

impl Spaces {
    pub const NONE: Self = Self(0);

    pub const fn of(mut spaces: &[Space]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = spaces {
            (bits, spaces) = (bits | 1 << *first as u8, rest);
        }
        Self(bits)
    }

    pub fn has(self, space: Space) -> bool {
        self.0 & 1 << space as u8 != 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn add(&mut self, space: Space) {
        self.0 |= 1 << space as u8;
    }

    pub fn join(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Name,
    pub space: Space,
    /// Where the name is written, unless the format supplies it.
    pub node: Option<NodeId>,
    pub source: Source,
    /// It is stored when the step fails, and not when it succeeds.
    pub on_failure: bool,
    /// It may be absent even where it is visible.
    pub optional: bool,
    /// Its value must be kept from models.
    pub is_secret: bool,
}

impl Binding {
    pub fn new(name: Name, space: Space, node: Option<NodeId>, source: impl Into<Source>) -> Self {
        Self { name, space, node, source: source.into(), on_failure: false, optional: false, is_secret: false }
    }
}

/// Where a value's type comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Known(Type),
    /// An item of what this read of the same step gives.
    ItemOf(usize),
    /// What this read of the same step gives.
    Read(usize),
    /// A list of what this read of the last step of the body gives.
    Collected(usize),
    /// A list of any of these.
    List(Vec<Source>),
    /// An object with exactly these fields.
    Record(Vec<(String, Source)>),
    /// What the edges into the step carry.
    Incoming,
    /// A type that the format computes from these.
    Derived(&'static Derivation, Vec<Source>),
}

#[derive(Debug)]
pub struct Derivation(pub fn(&[Type]) -> Type);

impl PartialEq for Derivation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Source {
    /// Whether the type can change while the step's own reads give what they did.
    pub fn depends_on_other_steps(&self) -> bool {
        match self {
            Self::Known(_) | Self::ItemOf(_) | Self::Read(_) => false,
            Self::Collected(_) | Self::Incoming => true,
            Self::List(parts) | Self::Derived(_, parts) => parts.iter().any(Self::depends_on_other_steps),
            Self::Record(fields) => fields.iter().any(|(_, field)| field.depends_on_other_steps()),
        }
    }

    pub fn into_known(self) -> Option<Type> {
        if let Self::Known(known) = self { Some(known) } else { None }
    }
}

impl From<Type> for Source {
    fn from(known: Type) -> Self {
        Self::Known(known)
    }
}

/// An operation that works only if its operands have the right types, such as `a > b`.
#[derive(Clone, Debug)]
pub struct Demand {
    pub site: Site,
    pub operands: Vec<Source>,
    pub operation: &'static Operation,
}

#[derive(Debug)]
pub struct Operation {
    pub takes: Takes,
    /// For a message, with `{0}` and `{1}` for what the operands are: "compares {0} with {1}".
    pub action: &'static str,
    pub advice: &'static str,
}

/// The operands with which an operation may work.
#[derive(Debug)]
pub enum Takes {
    /// Each is of the kinds at its place in any one of these.
    Kinds(&'static [&'static [Kinds]]),
    Where(fn(&[Type]) -> bool),
}

/// Which steps' names a read can see in one space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Everywhere,
    /// The steps that the reader itself waits for.
    Direct,
    /// Whatever the reader, or a container around it, waits for at any distance.
    Upstream,
    /// The containers and loops around the reader.
    Lexical,
    /// The steps of the reader's own bodies.
    Inside,
    /// What the reader itself binds.
    Own,
    /// What the edges into the reader carry, whatever the name.
    Incoming,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Lookup {
    /// Tried in this order.
    pub places: &'static [(Space, Reach)],
    /// If `places` does not find the name but it exists in one of these spaces, it is `out-of-scope`, not unknown.
    pub sorts: Spaces,
    /// For a message: "an input".
    pub noun: &'static str,
    /// What stands before the name, for a message: "env.".
    pub namespace: &'static str,
    /// After a step's name, a field may be one of that step's own names in these spaces.
    pub members: Spaces,
    /// A name may hold dots, so that the first fields of a path can be a part of it.
    pub has_dotted_names: bool,
    /// The lookup to use instead when the read names a field of a step's failure.
    pub for_failure: Option<&'static Lookup>,
}

impl Lookup {
    pub const fn new(places: &'static [(Space, Reach)], sorts: &[Space], noun: &'static str) -> Self {
        Self {
            places,
            sorts: Spaces::of(sorts),
            noun,
            namespace: "",
            members: Spaces::NONE,
            has_dotted_names: false,
            for_failure: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Read {
    pub name: Name,
    pub node: NodeId,
    /// The name, within the node's text.
    pub word: Span,
    /// With its namespace, path and delimiters.
    pub whole: Span,
    pub path: Vec<Segment>,
    pub lookup: &'static Lookup,
    pub form: Form,
    pub usage: Usage,
}

impl Read {
    pub fn site(&self) -> Site {
        Site { node: self.node, words: Some(self.word) }
    }

    pub fn whole_site(&self) -> Site {
        Site { node: self.node, words: Some(self.whole) }
    }

    /// Where a segment is written. Those of a path that is stored as a list are the items after its name.
    pub fn site_of(&self, segment: usize, document: &Document) -> Site {
        let (root, span) = (document.node(self.node), self.path[segment].span);
        if !span.range().is_empty() {
            return root.words(span);
        }
        let items_before = self.path[..segment].iter().filter(|earlier| earlier.span.range().is_empty()).count();
        root.parent().and_then(|list| list.item(root.index() + 1 + items_before)).unwrap_or(root).site()
    }
}

/// What a placeholder is. That can depend on which names exist, which only the analysis knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Read,
    /// A read if the workflow has the name, and otherwise a `Literal`.
    ReadIfNamed,
    /// A read if the workflow has the name, else ordinary text.
    TextUnlessNamed,
    /// A read if the name is visible, else a stored secret.
    ReadIfVisible,
    /// A read within a namespace, unless a value in these spaces has taken that namespace's name.
    Within(Name, Spaces),
    /// A read that cannot fail, since a caller may supply any name.
    Unchecked,
    Secret,
    /// Delimiters around something that is not a name, such as `{"a": 1}`.
    Literal,
    /// A delimiter with no partner, for which the whole text is used as written.
    Unbalanced,
    /// A placeholder that is opened and not closed.
    Unclosed,
}

bitflags::bitflags! {
    /// What becomes of the value read.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Usage: u32 {
        /// The text goes to a model or a person.
        const PROMPT = 1;
        /// The step fails if the read does. Otherwise the text stays as it is written.
        const STRICT = 1 << 1;
        /// The field is never filled in, so this reads nothing.
        const INERT = 1 << 2;
        /// Stored secrets are filled in here.
        const TAKES_SECRETS = 1 << 3;
        /// Part of an expression, where a value that is not there is `None`.
        const TOLERANT = 1 << 4;
        /// Reading a step that may or may not finish first is `unordered-read`, instead of `out-of-scope`.
        const MAY_RACE = 1 << 5;
        const NEEDS_LIST = 1 << 6;
        /// Made when the step has finished, and so sees what that stored.
        const AFTERWARDS = 1 << 7;
        /// An index into text is meant, and gives a letter.
        const INDEXES_TEXT = 1 << 8;
        /// The reader copes when the value is not there.
        const OPTIONAL = 1 << 9;
        /// Part of code, where only an identifier can be a name.
        const IN_CODE = 1 << 10;
        /// The reader copes when some runs lack the value, but not when all do.
        const BEARS_GAPS = 1 << 11;
        /// The field is switched off. A rename follows it, and no rule looks at it.
        const DORMANT = 1 << 12;
        /// The step assigns to it.
        const WRITES = 1 << 13;
        /// The run may well go on if the read fails, so that is only a warning.
        const LENIENT = 1 << 14;
        /// Some runs do not evaluate it, so its faults are only warnings, unless the name does not exist at all.
        const CONDITIONAL = 1 << 15;
        /// The name must exist, and that is all that the shared rules ask.
        const ONLY_NAMED = 1 << 16;
        /// With `MAY_RACE`: reading a later step counts as a race too.
        const RACES_LATER = 1 << 17;
    }
}
