//! What a block gives, and where it is stored.

use std::borrow::Cow;

use super::contract::{self, Contract};
use super::tables::present;
use crate::document::Node;
use crate::formats::lowering::Lowering;
use crate::host::SharedSchema;
use crate::schema::{Kinds, Type, malformed_keyword};
use crate::workflow::{Binding, Finding, Flaw, SchemaUse, Source, Space, Stage, Step};

/// The name that a block's result is stored under.
pub fn out(block: Node<'_>) -> Option<Node<'_>> {
    present(block, "out").filter(|out| !out.spelling().is_empty())
}

pub fn store(lowering: &mut Lowering, step: &mut Step, block: Node, source: Source) {
    if let Some(out) = out(block) {
        step.bindings.push(Binding::new(lowering.names.intern(out.spelling()), Space::Variable, Some(out.id), source));
    }
}

/// The block's contract as a schema. The inner `None` is one that is unknown or has an issue.
pub fn contracted<'e>(lowering: &Lowering<'e>, step: &mut Step, block: Node) -> Option<Option<Cow<'e, SharedSchema>>> {
    let contract = Contract::of_block(block)?;
    match contract {
        Contract::Named(id) => {
            let (part, found) = contract::look_up(id.spelling(), lowering.environment);
            step.schema = Some(SchemaUse { node: id.id, named: Some((part, found.is_some())) });
        }
        Contract::Inline(schema) => {
            if let Some(fault) = malformed_keyword(schema) {
                lowering.refuse_schema(step, fault);
                return Some(None);
            }
        }
        Contract::Text => {}
    }
    Some(contract.schema(lowering.environment))
}

pub fn type_of(schema: Option<&SharedSchema>) -> Type {
    schema.map_or(Type::Unknown, |schema| Type::Schema(schema.schema()))
}

/// The declared type, unless it excludes what the block always gives.
pub fn held_to(lowering: &Lowering, step: &mut Step, block: Node, declared: Type, given: Kinds) -> Type {
    let Some(written) = contract::written_contract(block).filter(|_| !declared.kinds().contains(given)) else {
        return declared;
    };
    let message =
        format!("{} gives {}, which the shape declared for it does not allow.", lowering.title(step), given.describe());
    let finding = Finding::new(written.site(), message)
        .detail(format!("the `output` contract allows {}", declared.kinds().describe()))
        .suggest(format!("Describe {} in the contract.", given.describe()));
    step.refuse(Flaw::TypeMismatch, finding.at(Stage::Types));
    Type::Unknown
}
