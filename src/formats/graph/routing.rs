//! Routers, in their two forms.

use super::expressions;
use super::tables::{CASE, CaseKey, Key, STEP};
use super::unfinished::Unfinished;
use crate::base::text::is_blank;
use crate::document::Node;
use crate::formats::common::fields::{Fields, not_a_mapping};
use crate::formats::lowering::Lowering;
use crate::host::When;
use crate::workflow::{Arm, Finding, Flaw, Link, LinkRole, Named, Roles, Router, Step, Test, Traits};

pub fn lower(lowering: &mut Lowering, unfinished: &mut Unfinished) {
    if !unfinished.step.is(Roles::ROUTER)
        && unfinished
            .fields
            .written(Key::Routes)
            .or(unfinished.fields.written(Key::Cases))
            .or(unfinished.fields.written(Key::Default))
            .is_none()
    {
        return;
    }
    let [routes, cases] =
        [Key::Routes, Key::Cases].map(|key| unfinished.fields.written(key).filter(|node| !node.has_no_members()));
    let default = unfinished.fields.filled(Key::Default);
    if !unfinished.step.is(Roles::ROUTER) {
        let valid = |key: Key, node: Option<_>| node.filter(|_| !unfinished.fields.is_faulty(key));
        if let Some(stray) = valid(Key::Routes, routes).or(valid(Key::Cases, cases)).or(default) {
            let detail = format!("`{}` belongs to `kind: router`", stray.key().spelling());
            refuse(
                unfinished,
                stray.key(),
                "chooses between steps, but is not a router",
                &detail,
                "Make it a router, or remove the routes.",
            );
            cases.inspect(|&cases| lowering.give_up_on(&mut unfinished.step, cases));
        }
        return;
    }
    const ONE_FORM: &str = "a router has either `routes` or `cases`";
    match (routes, cases) {
        (None, None) => {
            let suggestion = "Add `routes` for a model to choose from, or `cases` with conditions.";
            refuse(
                unfinished,
                unfinished.fields.map,
                "is a router with nothing to choose between",
                ONE_FORM,
                suggestion,
            );
        }
        (Some(_), Some(cases)) => {
            refuse(
                unfinished,
                cases.key(),
                "has two different ways of choosing a route",
                ONE_FORM,
                "Keep one of the two.",
            );
        }
        _ => {}
    }
    let mut router = Router { classifies: routes.is_some(), ..Router::default() };
    for (label, target) in routes.into_iter().flat_map(Node::pairs) {
        let route = route(lowering, unfinished, label, target);
        add(&mut router, &mut unfinished.step, route);
    }
    for item in cases.into_iter().flat_map(Node::items) {
        let case = case(lowering, unfinished, item);
        add(&mut router, &mut unfinished.step, case);
    }
    router.first_match =
        routes.is_none() && (router.arms.iter().any(|arm| arm.test.is_some()) || unfinished.step.is_damaged());
    if routes.is_none() && !router.first_match {
        // The model that picks a label is shown the whole state of the run.
        unfinished.step.traits |= Traits::READS_EVERY_INPUT;
    }
    let last = default.map(|target| (Arm { label: None, test: None }, lowering.named(target)));
    add(&mut router, &mut unfinished.step, last);
    let catches_all = default.is_some() || (router.first_match && router.arms.iter().any(|arm| arm.test.is_none()));
    router.may_pass = routes.is_none() && !catches_all;
    unfinished.gate().router = Some(router);
}

fn add(router: &mut Router, step: &mut Step, route: Option<(Arm, Named)>) {
    if let Some((arm, target)) = route {
        step.links.push(Link::towards(target, LinkRole::Steers(When::Choice(router.arms.len() as u32))));
        router.arms.push(arm);
    }
}

fn route(lowering: &mut Lowering, unfinished: &mut Unfinished, label: Node, target: Node) -> Option<(Arm, Named)> {
    if label.as_str().is_some_and(is_blank) {
        refuse(
            unfinished,
            label,
            "has a route with no label",
            "a key of `routes` is blank",
            "Give the model a word to choose it by.",
        );
    }
    if target.as_str().is_none() {
        let fault = STEP[Key::Routes as usize].wrong_type(target, "a target in the", "text", &|| unfinished.title());
        unfinished.refuse(fault.flaw, fault.finding);
        return None;
    }
    Some((Arm { label: Some(label.id), test: None }, lowering.named(target)))
}

fn case(lowering: &mut Lowering, unfinished: &mut Unfinished, item: Node) -> Option<(Arm, Named)> {
    let title = unfinished.step.id.map(|id| lowering.names.spell(id.name));
    let owner = || format!("a case of {}", crate::formats::common::step_title(title));
    let faults = &mut unfinished.step.faults;
    if !item.is_map() {
        faults.push(not_a_mapping(item, &owner(), "{when: …, to: …}"));
        lowering.give_up_on(&mut unfinished.step, item);
        return None;
    }
    let fields = Fields::read(item, &CASE, &owner, faults);
    fields.refuse_strangers(&owner, faults);
    let target = fields.require(CaseKey::To, &owner, faults);
    if target.is_none() || fields.is_faulty(CaseKey::When) {
        lowering.give_up_on(&mut unfinished.step, item);
    }
    let test = match fields.filled(CaseKey::When) {
        Some(when) => Some(expressions::condition(lowering, &mut unfinished.step, when)),
        None => fields.is_faulty(CaseKey::When).then_some(Test::Unknown),
    };
    let label = fields.text(CaseKey::Label).or(fields.text(CaseKey::When));
    Some((Arm { label: label.map(|label| label.id), test }, lowering.named(target?)))
}

fn refuse(unfinished: &mut Unfinished, node: Node, complaint: &str, detail: &str, suggestion: &str) {
    let finding =
        Finding::new(node.site(), format!("{} {complaint}.", unfinished.title())).detail(detail).suggest(suggestion);
    unfinished.refuse(Flaw::InvalidRouter, finding);
}
