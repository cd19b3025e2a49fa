//! Routers, in their two forms.

use super::draft::Draft;
use super::expressions;
use super::tables::{CASE, CaseKey, Key, STEP};
use crate::base::text::is_blank;
use crate::document::Node;
use crate::formats::fields::{Fields, not_a_mapping};
use crate::formats::translator::Translator;
use crate::workflow::{Arm, Finding, Flaw, Roles, Router, Test, Traits};

pub fn translate(translator: &mut Translator, draft: &mut Draft) {
    if !draft.step.is(Roles::ROUTER)
        && draft
            .fields
            .written(Key::Routes)
            .or(draft.fields.written(Key::Cases))
            .or(draft.fields.written(Key::Default))
            .is_none()
    {
        return;
    }
    let [routes, cases] =
        [Key::Routes, Key::Cases].map(|key| draft.fields.written(key).filter(|node| !node.has_no_members()));
    let default = draft.fields.filled(Key::Default);
    if !draft.step.is(Roles::ROUTER) {
        let valid = |key: Key, node: Option<_>| node.filter(|_| !draft.fields.is_faulty(key));
        if let Some(stray) = valid(Key::Routes, routes).or(valid(Key::Cases, cases)).or(default) {
            let detail = format!("`{}` belongs to `kind: router`", stray.key().spelling());
            refuse(
                draft,
                stray.key(),
                "chooses between steps, but is not a router",
                &detail,
                "Make it a router, or remove the routes.",
            );
            cases.inspect(|&cases| translator.give_up_on(&mut draft.step, cases));
        }
        return;
    }
    const ONE_FORM: &str = "a router has either `routes` or `cases`";
    match (routes, cases) {
        (None, None) => {
            let suggestion = "Add `routes` for a model to choose from, or `cases` with conditions.";
            refuse(draft, draft.fields.map, "is a router with nothing to choose between", ONE_FORM, suggestion);
        }
        (Some(_), Some(cases)) => {
            refuse(draft, cases.key(), "has two different ways of choosing a route", ONE_FORM, "Keep one of the two.");
        }
        _ => {}
    }
    let mut router = Router { classifies: routes.is_some(), ..Router::default() };
    for (label, target) in routes.into_iter().flat_map(Node::pairs) {
        router.arms.extend(route(translator, draft, label, target));
    }
    for item in cases.into_iter().flat_map(Node::items) {
        router.arms.extend(case(translator, draft, item));
    }
    router.first_match =
        routes.is_none() && (router.arms.iter().any(|arm| arm.test.is_some()) || draft.step.is_damaged());
    if routes.is_none() && !router.first_match {
        // The model that picks a label is shown the whole state of the run.
        draft.step.traits |= Traits::READS_EVERY_INPUT;
    }
    router.arms.extend(default.map(|target| Arm {
        target: translator.named(target),
        label: None,
        test: None,
        is_alongside: false,
    }));
    let catches_all = default.is_some() || (router.first_match && router.arms.iter().any(|arm| arm.test.is_none()));
    router.may_pass = routes.is_none() && !catches_all;
    draft.gate().router = Some(router);
}

fn route(translator: &mut Translator, draft: &mut Draft, label: Node, target: Node) -> Option<Arm> {
    if label.as_str().is_some_and(is_blank) {
        refuse(
            draft,
            label,
            "has a route with no label",
            "a key of `routes` is blank",
            "Give the model a word to choose it by.",
        );
    }
    if target.as_str().is_none() {
        let fault = STEP[Key::Routes as usize].wrong_type(target, "a target in the", "text", &|| draft.title());
        draft.refuse(fault.flaw, fault.finding);
        return None;
    }
    Some(Arm { target: translator.named(target), label: Some(label.id), test: None, is_alongside: false })
}

fn case(translator: &mut Translator, draft: &mut Draft, item: Node) -> Option<Arm> {
    let title = draft.step.id.map(|id| translator.names.spell(id.name));
    let owner = || format!("a case of {}", crate::workflow::step_title(title));
    let faults = &mut draft.step.faults;
    if !item.is_map() {
        faults.push(not_a_mapping(item, &owner(), "{when: …, to: …}"));
        translator.give_up_on(&mut draft.step, item);
        return None;
    }
    let fields = Fields::read(item, &CASE, &owner, faults);
    fields.refuse_strangers(&owner, faults);
    let target = fields.require(CaseKey::To, &owner, faults);
    if target.is_none() || fields.is_faulty(CaseKey::When) {
        translator.give_up_on(&mut draft.step, item);
    }
    let test = match fields.filled(CaseKey::When) {
        Some(when) => Some(expressions::condition(translator, &mut draft.step, when)),
        None => fields.is_faulty(CaseKey::When).then_some(Test::Unknown),
    };
    let label = fields.text(CaseKey::Label).or(fields.text(CaseKey::When));
    Some(Arm { target: translator.named(target?), label: label.map(|label| label.id), test, is_alongside: false })
}

fn refuse(draft: &mut Draft, node: Node, complaint: &str, detail: &str, suggestion: &str) {
    let finding =
        Finding::new(node.site(), format!("{} {complaint}.", draft.title())).detail(detail).suggest(suggestion);
    draft.refuse(Flaw::InvalidRouter, finding);
}
