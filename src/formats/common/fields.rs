//! Reads a mapping against a table of its fields, and reports what does not belong.

use crate::base::text::{excerpt, nearest, quoted, same_bytes};
use crate::document::{Node, NodeId, Scalar, Shape};
use crate::workflow::{Fault, Finding, Flaw};

pub struct Field {
    pub key: &'static str,
    /// What a person would call it.
    pub label: &'static str,
    pub expects: Expects,
    pub nullable: bool,
}

#[derive(Clone, Copy)]
pub enum Expects {
    Anything,
    Text,
    Texts,
    List,
    /// With text for keys.
    Map,
    OneOf(&'static [&'static str]),
    /// What it wants in words, the JSON types that this allows, and the test.
    Where(&'static str, &'static [&'static str], fn(Node) -> bool),
}

/// Declares an enum of keys with the table that it indexes. A `?` marks a field that may be null.
macro_rules! field_table {
    ($keys:ident, $table:ident: $($variant:ident $key:literal $label:literal $expects:expr $(=> $nullable:tt)?,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[allow(dead_code, reason = "some fields are only type-checked")]
        pub enum $keys { $($variant),* }

        impl From<$keys> for usize {
            fn from(key: $keys) -> usize { key as usize }
        }

        impl $keys {
            /// A field's place in the table. The compiler makes this quicker than a search.
            #[allow(dead_code, reason = "a short table is searched")]
            pub fn place_of(key: &[u8]) -> Option<usize> {
                $(if key == $key.as_bytes() { return Some(Self::$variant as usize); })*
                None
            }
        }

        pub static $table: [Field; [$($key),*].len()] = [$(Field {
            key: $key, label: $label, expects: $expects, nullable: !concat!($(stringify!($nullable))?).is_empty(),
        }),*];
    };
}
pub(crate) use field_table;

/// Keys that people write for a field, and that are not near it in spelling.
pub struct Mistake {
    pub written: &'static [&'static str],
    pub meant: &'static str,
    pub takes_the_same_value: bool,
}

/// Whose fields these are, for messages. Worked out only when there is a fault.
pub type Owner<'a> = &'a dyn Fn() -> String;

pub struct Fields<'d, const N: usize> {
    pub map: Node<'d>,
    table: &'static [Field; N],
    values: [NodeId; N],
    /// A bit for each field, as in `faulty`.
    written: u64,
    faulty: u64,
    has_strangers: bool,
}

impl<'d, const N: usize> Fields<'d, N> {
    pub fn read(map: Node<'d>, table: &'static [Field; N], owner: Owner, faults: &mut Vec<Fault>) -> Self {
        let search = |key: &[u8]| table.iter().position(|field| same_bytes(field.key.as_bytes(), key));
        let mut fields = Self::unread(map, table);
        fields.read_by(search, owner, faults);
        fields
    }

    #[inline]
    pub fn unread(map: Node<'d>, table: &'static [Field; N]) -> Self {
        Self { map, table, values: [NodeId::default(); N], written: 0, faulty: 0, has_strangers: false }
    }

    pub fn read_by(&mut self, place_of: impl Fn(&[u8]) -> Option<usize>, owner: Owner, faults: &mut Vec<Fault>) {
        for (key, value) in self.map.pairs() {
            let Some(index) = place_of(key.bytes()) else {
                self.has_strangers = true;
                continue;
            };
            let field = &self.table[index];
            if field.nullable && value.is_null() {
                continue;
            }
            (self.values[index], self.written) = (value.id, self.written | 1 << index);
            if matches!(field.expects, Expects::Text) && value.is_text() {
                continue;
            }
            let before = faults.len();
            field.check(value, owner, faults);
            self.faulty |= u64::from(faults.len() > before) << index;
        }
    }

    /// The field's value, whether or not it is valid.
    #[inline(always)]
    pub fn written(&self, key: impl Into<usize>) -> Option<Node<'d>> {
        let index = key.into();
        (self.written >> index & 1 == 1).then(|| self.map.other(self.values[index]))
    }

    #[inline(always)]
    pub fn get(&self, key: impl Into<usize> + Copy) -> Option<Node<'d>> {
        self.written(key).filter(|_| !self.is_faulty(key))
    }

    /// A text that is more than white space.
    #[inline(always)]
    pub fn text(&self, key: impl Into<usize> + Copy) -> Option<Node<'d>> {
        self.get(key).filter(|node| !crate::base::text::is_blank(node.spelling()))
    }

    /// A text that is not empty, though it may be blank.
    #[inline(always)]
    pub fn filled(&self, key: impl Into<usize> + Copy) -> Option<Node<'d>> {
        self.get(key).filter(|node| !node.bytes().is_empty())
    }

    /// The scalars of a list. A lone scalar counts as a list of one, so that the mistake causes no further issues.
    pub fn scalars(&self, key: impl Into<usize>) -> impl Iterator<Item = Node<'d>> {
        let (written, mut next) = (self.written(key), 0);
        std::iter::from_fn(move || {
            loop {
                let node = written?;
                let scalar = if node.is_list() { node.item(next)? } else { Some(node).filter(|_| next == 0)? };
                next += 1;
                if !scalar.is_list() && !scalar.is_map() && !scalar.is_null() {
                    return Some(scalar);
                }
            }
        })
    }

    #[inline(always)]
    pub fn is_faulty(&self, key: impl Into<usize>) -> bool {
        self.faulty >> key.into() & 1 == 1
    }

    /// Every field is known and valid.
    pub fn is_plain(&self) -> bool {
        self.faulty == 0 && !self.has_strangers
    }

    pub fn faulty_values(&self) -> impl Iterator<Item = Node<'d>> {
        let count = if self.faulty == 0 { 0 } else { N };
        (0..count).filter(|&index| self.is_faulty(index)).filter_map(|index| self.written(index))
    }

    /// The unknown keys, with their values.
    pub fn strangers(&self) -> impl Iterator<Item = (Node<'d>, Node<'d>)> {
        let pairs = self.map.pairs().take(if self.has_strangers { usize::MAX } else { 0 });
        pairs.filter(|(key, _)| self.table.iter().all(|field| field.key != key.spelling()))
    }

    pub fn refuse_strangers(&self, owner: Owner, faults: &mut Vec<Fault>) {
        self.refuse_strangers_knowing(&[], owner, faults);
    }

    pub fn refuse_strangers_knowing(&self, mistakes: &[Mistake], owner: Owner, faults: &mut Vec<Fault>) {
        if !self.has_strangers {
            return;
        }
        // A key that ends in `_` is only another spelling, and never worth suggesting.
        let free: Vec<_> = self
            .table
            .iter()
            .map(|field| field.key)
            .filter(|key| !key.ends_with('_') && self.map.get(key).is_none())
            .collect();
        for (key, _) in self.strangers().take(crate::base::limits::FAULTS + 1) {
            if let Some(mistake) = mistakes.iter().find(|mistake| mistake.written.contains(&key.spelling())) {
                let is_fix = mistake.takes_the_same_value && free.contains(&mistake.meant);
                let Fault { flaw, finding } = unknown_field(key, owner, is_fix.then_some(mistake.meant));
                let finding = finding.suggest(format!("Did you mean {}?", quoted(mistake.meant)));
                faults.push(Fault { flaw, finding });
                continue;
            }
            let is_longer = |known: &&str| known.strip_suffix(key.spelling()).is_some_and(|start| start.ends_with('_'));
            let meant = nearest(key.spelling(), free.iter().copied()).or_else(|| free.iter().copied().find(is_longer));
            faults.push(unknown_field(key, owner, meant));
        }
    }

    /// Reports the field if it is absent or empty, and otherwise gives it if it is valid.
    pub fn require(&self, key: impl Into<usize> + Copy, owner: Owner, faults: &mut Vec<Fault>) -> Option<Node<'d>> {
        let is_empty = |node: Node| node.has_no_members() || node.as_str().is_some_and(crate::base::text::is_blank);
        if self.is_faulty(key) || self.written(key).is_some_and(|node| !is_empty(node)) {
            return self.get(key);
        }
        faults.push(self.missing(key, owner));
        None
    }

    pub fn missing(&self, key: impl Into<usize> + Copy, owner: Owner) -> Fault {
        let Field { key: name, label, .. } = &self.table[key.into()];
        let written = self.map.get(name);
        let finding = Finding::new(written.unwrap_or(self.map).site(), format!("{} has no {label}.", owner()))
            .about(name)
            .detail(format!("`{name}` is required, and is {}", if written.is_some() { "empty" } else { "absent" }))
            .suggest(format!("Give it a value for `{name}`."));
        Fault { flaw: Flaw::MissingField, finding }
    }
}

impl Field {
    pub const fn new(key: &'static str, label: &'static str, expects: Expects) -> Self {
        Self { key, label, expects, nullable: false }
    }

    pub const fn or_null(self) -> Self {
        Self { nullable: true, ..self }
    }

    fn check(&self, value: Node, owner: Owner, faults: &mut Vec<Fault>) {
        let (holds, wanted) = match self.expects {
            Expects::Anything => return,
            Expects::Text => (value.is_text(), "text"),
            Expects::Texts | Expects::List => (value.is_list(), "a list"),
            Expects::Map => (value.is_map(), "a set of named values"),
            Expects::OneOf(choices) if value.as_str().is_some_and(|text| choices.contains(&text)) => return,
            Expects::OneOf(choices) => return faults.push(self.not_a_choice(value, choices, owner)),
            Expects::Where(wanted, _, holds) => (holds(value), wanted),
        };
        let not_text = |part: &Node| !part.is_text();
        match self.expects {
            _ if !holds => faults.push(self.wrong_type(value, "the", wanted, owner)),
            Expects::Texts => faults.extend(
                value
                    .items()
                    .filter(not_text)
                    .take(crate::base::limits::FAULTS + 1)
                    .map(|item| self.wrong_type(item, "an entry in the", "text", owner)),
            ),
            Expects::Map => {
                let keys = value.pairs().map(|(key, _)| key).filter(not_text).take(crate::base::limits::FAULTS + 1);
                faults.extend(keys.map(|key| self.wrong_type(key, "a name in the", "text", owner)));
            }
            _ => {}
        }
    }

    #[cold]
    pub fn wrong_type(&self, value: Node, part: &str, wanted: &str, owner: Owner) -> Fault {
        let is_out_of_range = matches!(self.expects, Expects::Where(..)) && !value.is_map() && !value.is_list();
        let actual = if is_out_of_range { String::new() } else { format!(", not {}", value.describe()) };
        let finding =
            Finding::new(value.site(), format!("{part} {} of {} must be {wanted}{actual}.", self.label, owner()))
                .about(self.key)
                .detail(format!("`{}`: expected {wanted}, found {}", self.key, found(value)));
        let suggestion = match (wanted, value.shape()) {
            (_, Shape::Scalar(Scalar::Null)) => "Give it a value, or remove it.".to_owned(),
            ("text", Shape::Map) if value.pairs().all(|(_, inner)| inner.is_null()) => {
                "Put text that starts with a placeholder in quotes.".to_owned()
            }
            ("text", Shape::Scalar(Scalar::Boolean(truth))) if self.label == "condition" => {
                format!("Write it as text, with a capital: \"{}\".", if truth { "True" } else { "False" })
            }
            ("text", Shape::Scalar(_)) => format!("Put it in quotes: {}.", quoted(value.spelling())),
            ("a list", Shape::Scalar(_)) => format!("Write it as a list: [{}].", excerpt(value.spelling())),
            _ => format!("Write {wanted} here."),
        };
        Fault { flaw: Flaw::InvalidField, finding: finding.suggest(suggestion) }
    }

    #[cold]
    fn not_a_choice(&self, value: Node, choices: &[&'static str], owner: Owner) -> Fault {
        let message = format!("the {} of {} is not one of the choices.", self.label, owner());
        let finding = Finding::new(value.site(), message)
            .about(self.key)
            .detail(format!("`{}`: expected one of {}, found {}", self.key, choices.join(", "), found(value)))
            .suggest(format!("Choose {}.", crate::base::text::listed(choices.iter().copied(), "or")))
            .or_meant(nearest(value.spelling(), choices.iter().copied()));
        Fault { flaw: Flaw::InvalidField, finding }
    }
}

fn found(value: Node) -> String {
    match value.shape() {
        Shape::Map => "a mapping".to_owned(),
        Shape::List => "a list".to_owned(),
        Shape::Scalar(Scalar::Null) => "null".to_owned(),
        Shape::Scalar(Scalar::Text(text)) => quoted(text),
        Shape::Scalar(_) => format!("`{}`", excerpt(value.spelling())),
    }
}

pub fn unknown_field(key: Node, owner: Owner, meant: Option<&str>) -> Fault {
    // A key that reads like a field's name would put jargon into the message, so only plain words are quoted.
    let is_word = !key.spelling().is_empty() && key.spelling().chars().all(char::is_alphabetic);
    let setting = if is_word { format!("a setting {}", quoted(key.spelling())) } else { "a setting".to_owned() };
    let finding = Finding::new(key.site(), format!("{} has {setting} that the format does not know.", owner()))
        .about(key.spelling())
        .detail(format!("unknown field `{}`", excerpt(key.spelling())))
        .suggest(format!("Remove {}.", quoted(key.spelling())))
        .or_meant(meant);
    Fault { flaw: Flaw::UnknownField, finding }
}

/// For an entry of a list that should have been a mapping: `what` is "a step".
pub fn not_a_mapping(node: Node, what: &str, example: &str) -> Fault {
    let finding = Finding::new(node.site(), format!("{what} must be a set of named values, not {}.", node.describe()))
        .detail(format!("expected a mapping, found {}", found(node)))
        .suggest(format!("Write it like this: {example}."));
    Fault { flaw: Flaw::InvalidField, finding }
}
