//! A node with its declaration: that of its type, and its own.

use std::borrow::Cow;

use crate::base::text::{listed, nearest, quoted};
use crate::document::Node;
use crate::formats::common::drawn::text_at;
use crate::host::{Canvas, NodeKind, Role};
use crate::workflow::{Fault, Finding, Flaw};

/// React Flow's own types.
pub const BUILT_IN: [(&str, Role); 4] =
    [("input", Role::Start), ("default", Role::Step), ("output", Role::End), ("group", Role::Note)];

pub struct Declared<'d> {
    pub node: Node<'d>,
    pub data: Option<Node<'d>>,
    pub type_name: &'d str,
    pub kind: Cow<'d, NodeKind>,
    pub knowledge: Knowledge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    Declared,
    /// The host has not said what its types are.
    Undeclared,
    /// A fault says why it is not known.
    Lost,
}

impl<'d> Declared<'d> {
    pub fn of(node: Node<'d>, canvas: &'d Canvas, title: &dyn Fn() -> String, faults: &mut Vec<Fault>) -> Self {
        let description = node.get("flowvet").filter(|own| !own.is_null() && canvas.descriptions != Some(false));
        let written = description.and_then(|own| text_at(own, "kind")).or(text_at(node, "type"));
        let (type_name, data) = (written.map_or("default", Node::spelling), node.get("data"));
        let known = canvas.kinds.as_ref().and_then(|kinds| kinds.get(type_name));
        let kind = known.map_or_else(|| Cow::Owned(NodeKind::default()), Cow::Borrowed);
        let mut declared = Self { node, data, type_name, kind, knowledge: Knowledge::Declared };
        if !node.is_map() {
            return Self { knowledge: Knowledge::Lost, ..declared };
        }
        if known.is_none() && !declared.stand_in(description, canvas) {
            faults.push(unknown_kind(written.unwrap_or(node), type_name, canvas, &title()));
            declared.knowledge = Knowledge::Lost;
        }
        if let Some(own) = description
            && let Err(error) = declared.kind.to_mut().describe(&own.to_value())
        {
            let finding = Finding::new(own.site(), format!("the description of {} cannot be used.", title()));
            let finding = finding.detail(error.0).suggest("Correct what the host's describe function gives.");
            faults.push(Fault { flaw: Flaw::InvalidField, finding });
            declared.knowledge = Knowledge::Lost;
        }
        declared
    }

    /// For a type that the host does not list. Says whether it may be used all the same.
    fn stand_in(&mut self, description: Option<Node>, canvas: &Canvas) -> bool {
        let is_described =
            description.is_some_and(|own| own.pairs().any(|(key, value)| key.spelling() != "kind" && !value.is_null()));
        match (&canvas.kinds, BUILT_IN.into_iter().find(|(known, _)| *known == self.type_name)) {
            (Some(_), Some((_, role))) | (None, Some((_, role @ Role::Note))) => self.kind.to_mut().role = role,
            (None, _) if is_described => {}
            (None, _) => self.knowledge = Knowledge::Undeclared,
            (Some(_), None) => return description.is_some_and(|own| text_at(own, "role").is_some()),
        }
        true
    }

    /// The values that it has for these fields.
    pub fn values<'f>(&self, fields: &'f [String]) -> impl Iterator<Item = Node<'d>> + use<'d, 'f> {
        let data = self.data;
        fields.iter().filter_map(move |field| data?.follow(field)).filter(|value| !value.is_null())
    }

    /// The texts that are not empty in these fields, at any depth.
    pub fn texts(&self, fields: &[String]) -> Vec<Node<'d>> {
        let mut texts = Vec::new();
        for value in self.values(fields) {
            value.each_string(&mut |node, text| texts.extend((!text.is_empty()).then_some(node)));
        }
        texts
    }
}

fn unknown_kind(written: Node, name: &str, canvas: &Canvas, title: &str) -> Fault {
    let finding = Finding::new(written.site(), format!("{title} is of an unknown kind, {}.", quoted(name)))
        .about(name)
        .detail("it is not among the environment's `canvas.kinds`")
        .suggest(format!("Choose {}.", listed(canvas.kind_names.iter(), "or")));
    let meant = nearest(name, canvas.kind_names.around(name)).filter(|_| !written.is_map());
    Fault { flaw: Flaw::UnknownKind, finding: finding.or_meant(meant) }
}
