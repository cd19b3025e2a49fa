//! The kinds and fields of the blocks format.

use crate::document::Node;
use crate::formats::common::fields::Expects::{Anything, List, OneOf, Text, Where};
use crate::formats::common::fields::{Expects, Field, Fields, Owner};
use crate::formats::common::forms::Form;
use crate::schema::{Kinds, coerce};
use crate::workflow::{Fault, Finding, Flaw, Kind, Roles};

pub static KINDS: [Kind; 5] = [
    Kind::new("task", Roles::CONTRACT),
    Kind::new("tool", Roles::TOOL_CALL.union(Roles::CONTRACT)),
    Kind::new("llm", Roles::AGENT.union(Roles::CONTRACT)),
    Kind::new("if", Roles::CONTAINER),
    Kind::new("for_each", Roles::CONTAINER.union(Roles::CONTRACT)),
];

/// The document's `output`.
pub static OUTPUT: Kind = Kind::new("", Roles::HIDDEN);

/// Unlike in a graph, a key that looks like a number is still a name.
const OBJECT: Expects = Where("a set of named values", &["object"], |node| node.is_map());

pub fn lax(node: Node, kinds: Kinds) -> Option<serde_json::Value> {
    coerce(&node.to_value(), kinds)
}

/// A required field that is null is missing, not of the wrong type.
const fn required(key: &'static str, label: &'static str, expects: Expects) -> Field {
    Field::new(key, label, expects).or_null()
}

/// The first `required` fields of a table must be there.
pub struct Table<const N: usize> {
    pub(in crate::formats) fields: [Field; N],
    pub required: usize,
}

const ID: Field = required("id", "id", Text);
const TYPE: Field = required("type", "type", Text);
const OUT: Field = Field::new("out", "result name", Text).or_null();
const META: Field = Field::new("meta", "notes", OBJECT);
const IN: Field = Field::new("in", "arguments", OBJECT);
const EXPORTED_IN: Field = Field::new("in_", "arguments", OBJECT);
const CONTRACT: Field = Field::new("output", "result shape", OBJECT);

pub static DOCUMENT: Table<5> = Table {
    required: 0,
    fields: [
        Field::new("version", "version", Text),
        Field::new("inputs", "inputs", OBJECT),
        Field::new("nodes", "steps", List),
        Field::new("output", "output", Anything),
        META,
    ],
};

pub static INPUT: Table<4> = Table {
    required: 1,
    fields: [
        required("type", "type", OneOf(&["string", "integer", "number", "boolean", "object", "array"])),
        Field::new("description", "description", Text).or_null(),
        Field::new("default", "default", Anything),
        Field::new(
            "required",
            "required flag",
            Where("true or false", &["boolean"], |node| lax(node, Kinds::BOOLEAN).is_some()),
        ),
    ],
};

pub static TASK: Table<9> = Table {
    required: 4,
    fields: [
        ID,
        TYPE,
        required("kind", "kind", OneOf(&["set"])),
        required("value", "value", Anything),
        OUT,
        META,
        IN,
        EXPORTED_IN,
        CONTRACT.or_null(),
    ],
};

pub static TOOL: Table<8> = Table {
    required: 3,
    fields: [
        ID,
        TYPE,
        required("tool", "tool", Text),
        OUT,
        META,
        IN,
        EXPORTED_IN,
        Field::new("expect_output", "expected shape", OBJECT).or_null(),
    ],
};

pub static LLM: Table<11> = Table {
    required: 4,
    fields: [
        ID,
        TYPE,
        required("model", "model", Text),
        required("prompt", "prompt", Text),
        OUT,
        META,
        IN,
        EXPORTED_IN,
        CONTRACT,
        Field::new(
            "temperature",
            "temperature",
            Where("a number", &["number"], |node| lax(node, Kinds::NUMBER).is_some()),
        )
        .or_null(),
        Field::new(
            "max_tokens",
            "token limit",
            Where("a whole number", &["integer"], |node| lax(node, Kinds::INTEGER).is_some()),
        )
        .or_null(),
    ],
};

pub static IF: Table<8> = Table {
    required: 3,
    fields: [
        ID,
        TYPE,
        required("condition", "condition", Text),
        OUT,
        META,
        Field::new("then", "first branch", List),
        Field::new("else", "other branch", List),
        Field::new("else_", "other branch", List),
    ],
};

pub static FOR_EACH: Table<9> = Table {
    required: 3,
    fields: [
        ID,
        TYPE,
        required("items", "reference to the list", Text),
        OUT,
        META,
        Field::new("body", "inner steps", List),
        Field::new("item_var", "name for each item", Text),
        Field::new("index_var", "name for each position", Text),
        CONTRACT.or_null(),
    ],
};

/// What can be said of a block whose type is not known.
pub static UNTYPED: Table<3> = Table { required: 2, fields: [ID, TYPE, OUT] };

pub static CONTRACT_FIELDS: Table<2> = Table {
    required: 0,
    fields: [Field::new("mode", "mode", OneOf(&["text", "json"])), Field::new("schema", "schema", OBJECT).or_null()],
};

pub static SCHEMA_CHOICE: Table<3> = Table {
    required: 0,
    fields: [
        Field::new("id", "schema name", Text).or_null(),
        Field::new("schema", "schema", OBJECT).or_null(),
        Field::new("json_schema", "schema", OBJECT).or_null(),
    ],
};

impl<const N: usize> Table<N> {
    /// Reports every field that is wrong, missing or unknown.
    pub fn check(&'static self, map: Node, owner: Owner, faults: &mut Vec<Fault>) {
        let fields = self.check_known(map, owner, faults);
        fields.refuse_strangers(owner, faults);
        for (own, exported) in EXPORT_SPELLINGS {
            let index = |key: &str| self.fields.iter().position(|field| field.key == key);
            let twice = map.get(exported).filter(|_| index(exported).is_some() && present(map, own).is_some());
            faults.extend(twice.map(|value| {
                let finding =
                    Finding::new(value.key().site(), format!("{} has one setting in two spellings.", owner()))
                        .about(exported);
                Fault {
                    flaw: Flaw::UnknownField,
                    finding: finding.detail(format!("`{exported}` stands beside `{own}`")).suggest("Keep one of them."),
                }
            }));
        }
    }

    pub fn check_known<'d>(&'static self, map: Node<'d>, owner: Owner, faults: &mut Vec<Fault>) -> Fields<'d, N> {
        let before = faults.len();
        let fields = Fields::read(map, &self.fields, owner, faults);
        for (index, field) in self.fields[..self.required].iter().enumerate() {
            let is_empty = |node: Node| node.as_str() == Some("") && !matches!(field.expects, Anything);
            if fields.written(index).is_none_or(is_empty) {
                let site = fields.written(index).map(Node::site);
                let own: Vec<_> = faults.drain(before..).filter(|fault| Some(fault.finding.site) != site).collect();
                faults.extend(own.into_iter().chain([fields.missing(index, owner)]));
            }
        }
        fields
    }
}

/// Seer's exports spell three keys differently.
const EXPORT_SPELLINGS: [(&str, &str); 3] = [("in", "in_"), ("else", "else_"), ("schema", "json_schema")];

/// A field's value, unless it is null.
pub fn present<'d>(map: Node<'d>, key: &str) -> Option<Node<'d>> {
    map.get(key).filter(|value| !value.is_null())
}

/// The same, for a key that exports spell in another way.
pub fn either<'d>(map: Node<'d>, key: &str) -> Option<Node<'d>> {
    let exported =
        || EXPORT_SPELLINGS.iter().find(|(own, _)| *own == key).and_then(|(_, exported)| present(map, exported));
    present(map, key).or_else(exported)
}

pub static FORMS: [Form; 5] = [
    ("task", "Stores a value.", "value!; output in", "{type: task, kind: set, value: ''}"),
    ("tool", "One call of a tool.", "tool! in; expect_output", "{type: tool, tool: ''}"),
    (
        "llm",
        "One call of a model.",
        "prompt! model!; output in temperature max_tokens",
        "{type: llm, model: '', prompt: ''}",
    ),
    ("if", "Runs one of two branches.", "condition!", "{type: if, condition: ''}"),
    (
        "for_each",
        "Runs its body for each item of a list.",
        "items! item_var; index_var output",
        "{type: for_each, items: ''}",
    ),
];

pub fn fields_of(kind: &str) -> &'static [Field] {
    match kind {
        "task" => &TASK.fields,
        "tool" => &TOOL.fields,
        "llm" => &LLM.fields,
        "if" => &IF.fields,
        _ => &FOR_EACH.fields,
    }
}
