//! The blocks that hold others: `if` and `for_each`.

use super::result::{contracted, held_to, out, store, type_of};
use super::tables::{either, present};
use super::templates;
use crate::document::{Node, Span};
use crate::expr::{self, Language, SyntaxError, reference};
use crate::formats::lowering::{LowerStep, Lowering};
use crate::schema::{Kinds, Type};
use crate::workflow::{
    Binding, Body, Entered, Finding, Flaw, Home, Read, Returns, Source, Space, Spaces, Stage, Step, Traits, Usage,
};

pub fn sequence() -> Body {
    Body {
        ordered: true,
        exports: Spaces::of(&[Space::Variable]),
        returns: Returns::Listed(Vec::new()),
        ..Body::default()
    }
}

/// A block that could not be read still has its inner blocks checked.
pub fn add_with_bodies(lowering: &mut Lowering, mut step: Step, node: Node, inner: LowerStep) -> usize {
    let may_be = |kind: &str, key: &str| step.kind.name == kind || (!step.kind.is_known() && node.get(key).is_some());
    if may_be("if", "then") {
        let truth = (!step.is_damaged()).then(|| condition(lowering, &mut step, node)).flatten();
        let condition = step.content;
        let id = lowering.add_step(step);
        for (branch, entered, barred_when) in [("then", Entered::Sometimes, false), ("else", Entered::Otherwise, true)]
        {
            let barred_by = condition.filter(|_| truth == Some(barred_when));
            let body = Body { entered, branch: Some(branch), barred_by, ..sequence() };
            lowering.add_body(id, body, either(node, branch), inner);
        }
        return id;
    }
    if may_be("for_each", "body") { for_each(lowering, step, node, inner) } else { lowering.add_step(step) }
}

/// Gives the condition's truth, if it has no references.
fn condition(lowering: &mut Lowering, step: &mut Step, block: Node) -> Option<bool> {
    let node = block.get("condition")?;
    step.content = Some(node.id);
    let parsed = expr::parse(node.spelling(), Language::Condition);
    let expr = parsed.map_err(|error| give_up(lowering, step, node, "condition", error)).ok()?;
    for reference in expr.references() {
        templates::add(lowering, step, node, reference.clone(), Usage::empty());
    }
    expr::constant_truth(&expr)
}

fn give_up(lowering: &mut Lowering, step: &mut Step, node: Node, what: &str, error: SyntaxError) {
    lowering.refuse_expression(step, node, what, error);
    step.traits |= Traits::HIDES_READS;
}

fn for_each(lowering: &mut Lowering, mut step: Step, node: Node, inner: LowerStep) -> usize {
    let is_sound = !step.is_damaged();
    let item = node.get("items").filter(|_| is_sound).and_then(|items| read_items(lowering, &mut step, items));
    for (key, fallback, source) in
        [("item_var", "item", item.unwrap_or(Type::Unknown.into())), ("index_var", "index", Type::INTEGER.into())]
    {
        let written = present(node, key);
        let name = lowering.names.intern(written.map_or(fallback, Node::spelling));
        step.bindings.push(Binding::new(name, Space::Local, written.map(|name| name.id), source));
    }
    let declared =
        is_sound.then(|| contracted(lowering, &mut step, node)).flatten().map(|schema| type_of(schema.as_deref()));
    let stores = is_sound && out(node).is_some();
    let declared =
        declared.filter(|_| stores).map(|declared| held_to(lowering, &mut step, node, declared, Kinds::ARRAY));
    let id = lowering.add_step(step);
    let body = Body { entered: Entered::Sometimes, repeats: true, ..sequence() };
    let last = lowering.add_body(id, body, node.get("body"), inner);
    if stores {
        let collected = collect(lowering, id, node, last);
        let mut step = std::mem::replace(lowering.step_mut(id), Step::new(node.id, Home::Top));
        store(lowering, &mut step, node, declared.map_or(collected, Source::Known));
        *lowering.step_mut(id) = step;
    }
    id
}

fn read_items(lowering: &mut Lowering, step: &mut Step, items: Node) -> Option<Source> {
    step.content = Some(items.id);
    let (text, whole) = (items.spelling(), Span::new(0, items.spelling().len()));
    let parsed = match reference::is_whole(text) {
        true => reference::parse(text, whole),
        false => Err(SyntaxError::new(whole, "`items` must be exactly one reference")
            .advising("Write ${name}, with nothing around it.")),
    };
    let reference = parsed.map_err(|error| give_up(lowering, step, items, "list", error)).ok()?;
    templates::add(lowering, step, items, reference, Usage::NEEDS_LIST);
    Some(Source::ItemOf(step.reads.len() - 1))
}

/// After each round, a loop with `out` reads the name in the `out` of its last block.
fn collect(lowering: &mut Lowering, owner: usize, node: Node, last: Option<usize>) -> Source {
    let name = node.get("body").and_then(|body| out(body.items().next_back()?));
    match (last, name) {
        (Some(last), _) if lowering.step_mut(last).is_damaged() => Type::LIST.into(),
        (Some(last), Some(name)) => {
            let word = Span::new(0, name.spelling().len());
            let read = Read {
                usage: Usage::AFTERWARDS,
                lookup: &templates::STATE,
                ..templates::named(lowering, name, name.spelling(), word)
            };
            let reads = &mut lowering.step_mut(last).reads;
            reads.push(read);
            Source::Collected(reads.len() - 1)
        }
        _ => {
            let title = crate::formats::common::step_title(node.get("id").map(Node::spelling));
            let finding = Finding::new(
                out(node).unwrap_or(node).site(),
                format!("{title} collects a result from each round, but its last step stores none."),
            )
            .about("out")
            .detail("a `for_each` with `out` needs a body whose last block has an `out`")
            .suggest("Give the last step of the body an `out`, or remove the loop's.");
            lowering.step_mut(owner).refuse(Flaw::MissingField, finding.at(Stage::Lowering));
            Type::Unknown.into()
        }
    }
}
