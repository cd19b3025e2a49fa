//! Contracts: the schema that a block's result is held to.

use std::borrow::Cow;

use serde_json::Value;

use super::tables::{CONTRACT_FIELDS, SCHEMA_CHOICE, either, present};
use crate::document::Node;
use crate::formats::common::fields::Owner;
use crate::host::{Environment, Part, SharedSchema};
use crate::workflow::{Fault, Finding, Flaw};

/// A contract whose fields are in order.
#[derive(Clone, Copy)]
pub enum Contract<'d> {
    Text,
    Named(Node<'d>),
    Inline(Node<'d>),
}

impl<'d> Contract<'d> {
    /// The contract of a block, if it has one.
    pub fn of_block(block: Node<'d>) -> Option<Self> {
        let contract = written_contract(block)?;
        let Some(choice) = present(contract, "schema") else { return Some(Self::Text) };
        present(choice, "id").map(Self::Named).or(either(choice, "schema").map(Self::Inline))
    }

    /// `None` if it is named, and the environment does not say what it is.
    pub fn schema(self, environment: &Environment) -> Option<Cow<'_, SharedSchema>> {
        match self {
            Self::Text => Some(Cow::Owned(SharedSchema::new(Value::from_iter([("type", "string")])))),
            Self::Inline(schema) => Some(Cow::Owned(SharedSchema::new(schema.to_value()))),
            Self::Named(id) => {
                look_up(id.spelling(), environment).1.filter(|schema| !schema.value.is_null()).map(Cow::Borrowed)
            }
        }
    }
}

pub(super) fn written_contract(block: Node<'_>) -> Option<Node<'_>> {
    present(block, "output").or(present(block, "expect_output")).filter(|contract| contract.is_map())
}

/// The part of the environment that should hold a schema of this id, and the schema if it does.
pub(super) fn look_up<'e>(id: &str, environment: &'e Environment) -> (Part, Option<&'e SharedSchema>) {
    let listed = environment.schemas.as_ref().and_then(|all| all.get(id));
    match id.strip_prefix("tools.").and_then(|rest| rest.strip_suffix(".output@v1")) {
        Some(tool) if listed.is_none() => {
            (Part::Tools, environment.tool(tool).and_then(|tool| tool.output_schema.as_ref()))
        }
        _ => (Part::Schemas, listed),
    }
}

pub(super) fn check(contract: Node, block: Owner, faults: &mut Vec<Fault>) {
    let owner = || format!("the result shape of {}", block());
    let before = faults.len();
    CONTRACT_FIELDS.check(contract, &owner, faults);
    if faults.len() > before {
        return;
    }
    let is_text = contract.get("mode").is_some_and(|mode| mode.spelling() == "text");
    let fault = |flaw, node: Node, complaint: &str, detail: &str, suggestion: &str| {
        let finding = Finding::new(node.site(), format!("{} {complaint}.", owner())).about("schema");
        Fault { flaw, finding: finding.detail(detail).suggest(suggestion) }
    };
    match (is_text, present(contract, "schema")) {
        (true, None) => {}
        (true, Some(schema)) => {
            let detail = "a contract with `mode: text` has no `schema`";
            faults.push(fault(
                Flaw::InvalidField,
                schema.key(),
                "is plain text, and yet has a schema",
                detail,
                "Remove one of the two.",
            ));
        }
        (false, None) => {
            let (detail, suggestion) =
                ("`mode: json`, the default, needs a `schema`", "Add a schema, or write `mode: text`.");
            faults.push(fault(Flaw::MissingSchema, contract, "is structured, but has no schema", detail, suggestion));
        }
        (false, Some(choice)) if present(choice, "id").is_some() == either(choice, "schema").is_some() => {
            let (detail, suggestion) = (
                "`schema` has either an `id` or a `schema` of its own",
                "Write schema: {id: …} or schema: {schema: {…}}.",
            );
            faults.push(fault(
                Flaw::InvalidField,
                choice,
                "must either name its schema or hold it",
                detail,
                suggestion,
            ));
        }
        (false, Some(choice)) => SCHEMA_CHOICE.check(choice, &owner, faults),
    }
}
