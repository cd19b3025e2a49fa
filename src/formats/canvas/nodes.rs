//! Each node's declaration, and the container that it lies in.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{missing, text_at};
use crate::base::limits;
use crate::base::text::{listed, nearest, quoted};
use crate::document::Node;
use crate::formats::fields::not_a_mapping;
use crate::formats::translator::Translator;
use crate::host::{Canvas, Given, NodeKind, Role};
use crate::workflow::{Fault, Finding, Flaw, Name, Named, StepId, labelled_title};

const TOO_DEEP: &str = "is nested too deeply";

pub struct Nodes<'d> {
    pub all: Vec<Drawn<'d>>,
    by_id: FxHashMap<Name, usize>,
    pub references: Vec<Named>,
}

pub struct Drawn<'d> {
    pub node: Node<'d>,
    pub id: Option<Named>,
    pub kind_name: Option<Name>,
    pub kind: Cow<'d, NodeKind>,
    pub knowledge: Knowledge,
    pub container: Option<usize>,
    pub faults: Vec<Fault>,
    /// A note has none.
    pub step: Option<StepId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    Declared,
    /// The host has not said what its types are.
    Undeclared,
    /// A fault says why it is not known.
    Lost,
}

impl<'d> Drawn<'d> {
    pub fn title(&self) -> String {
        labelled_title(text_at(self.node, "id").map(Node::spelling), self.label().map(Node::spelling))
    }

    pub fn label(&self) -> Option<Node<'d>> {
        text_at(self.node.get("data")?, "label")
    }

    /// The values that it has for these fields.
    pub fn values(&self, fields: &[String]) -> Vec<Node<'d>> {
        let data = self.node.get("data");
        fields.iter().filter_map(|field| data?.follow(field)).filter(|value| !value.is_null()).collect()
    }

    /// The texts that are not empty in these fields, at any depth.
    pub fn texts(&self, fields: &[String]) -> Vec<Node<'d>> {
        let mut texts = Vec::new();
        for value in self.values(fields) {
            value.each_string(&mut |node, text| texts.extend((!text.is_empty()).then_some(node)));
        }
        texts
    }

    fn refuse(&mut self, flaw: Flaw, finding: Finding) {
        self.faults.push(Fault { flaw, finding });
    }

    fn read(node: Node<'d>, canvas: &'d Canvas, translator: &mut Translator) -> Self {
        let id = text_at(node, "id").map(|id| translator.named(id));
        let kind = Cow::Owned(NodeKind::default());
        let mut drawn = Self {
            node,
            id,
            kind_name: None,
            kind,
            knowledge: Knowledge::Lost,
            container: None,
            faults: Vec::new(),
            step: None,
        };
        if !node.is_map() {
            drawn.faults.push(not_a_mapping(node, "a node", "{id: a, type: llm, data: {}}"));
            return drawn;
        }
        match node.get("id").filter(|id| id.is_list() || id.is_map()) {
            Some(id) => {
                let finding = Finding::new(id.site(), "the id of a node is not text.").about("id");
                drawn.refuse(Flaw::InvalidField, finding.suggest("Give it a name, such as `llm_1`."));
            }
            None => drawn.faults.extend(id.is_none().then(|| missing(node, "a node", "id"))),
        }
        let description = node.get("flowvet").filter(|own| !own.is_null() && canvas.descriptions != Some(false));
        let written = description.and_then(|own| text_at(own, "kind")).or(text_at(node, "type"));
        let name = written.map_or("default", Node::spelling);
        drawn.kind_name = Some(translator.names.intern(name));
        drawn.find_kind(name, written.unwrap_or(node), description, canvas);
        if let Some(Err(error)) =
            description.map(|own| drawn.kind.to_mut().declare(&Given::new("flowvet", &own.to_value())))
        {
            let finding = Finding::new(
                description.unwrap_or(node).site(),
                format!("the description of {} cannot be used.", drawn.title()),
            );
            drawn.refuse(
                Flaw::InvalidField,
                finding.detail(error.0).suggest("Correct what the host's describe function gives."),
            );
            drawn.knowledge = Knowledge::Lost;
        }
        drawn
    }

    fn find_kind(&mut self, name: &str, written: Node, description: Option<Node>, canvas: &'d Canvas) {
        let is_described =
            description.is_some_and(|own| own.pairs().any(|(key, value)| key.spelling() != "kind" && !value.is_null()));
        let built_in = [("input", Role::Start), ("default", Role::Step), ("output", Role::End), ("group", Role::Note)];
        let built_in = built_in.into_iter().find(|(known, _)| *known == name).map(|(_, role)| role);
        self.knowledge = Knowledge::Declared;
        match (&canvas.kinds, built_in) {
            (Some(kinds), _) if let Some(kind) = kinds.get(name) => self.kind = Cow::Borrowed(kind),
            (Some(_), Some(role)) | (None, Some(role @ Role::Note)) => self.kind.to_mut().role = role,
            (None, _) if is_described => {}
            (None, _) => self.knowledge = Knowledge::Undeclared,
            (Some(_), _) if description.is_some_and(|own| text_at(own, "role").is_some()) => {}
            (Some(_), None) => {
                let known = &canvas.kind_names;
                let finding =
                    Finding::new(written.site(), format!("{} is of an unknown kind, {}.", self.title(), quoted(name)))
                        .about(name)
                        .detail("it is not among the environment's `canvas.kinds`")
                        .suggest(format!("Choose {}.", listed(known.iter(), "or")));
                self.refuse(Flaw::UnknownKind, finding.or_meant(nearest(name, known.around(name))));
                self.knowledge = Knowledge::Lost;
            }
        }
    }
}

impl<'d> Nodes<'d> {
    pub fn read(root: Node<'d>, canvas: &'d Canvas, translator: &mut Translator) -> Self {
        let mut nodes = Self { all: Vec::new(), by_id: FxHashMap::default(), references: Vec::new() };
        for node in root.get("nodes").into_iter().flat_map(Node::items).take(limits::STEPS + 1) {
            let drawn = Drawn::read(node, canvas, translator);
            if let Some(id) = drawn.id {
                nodes.by_id.entry(id.name).or_insert(nodes.all.len());
            }
            nodes.all.push(drawn);
        }
        let written: Vec<_> = nodes
            .all
            .iter()
            .map(|drawn| text_at(drawn.node, "parentId").or(text_at(drawn.node, "parentNode")))
            .collect();
        let parents: Vec<_> = written.iter().map(|parent| nodes.referred_to((*parent)?, translator)).collect();
        for (at, written) in written.into_iter().enumerate() {
            let outward = || std::iter::successors(parents[at], |&parent| parents[parent]);
            let fault = match written {
                Some(_) if parents[at].is_none() => "does not exist",
                _ if outward().take(limits::PARENTS).any(|parent| parent == at) => {
                    nodes.all[at].knowledge = Knowledge::Lost;
                    // The circle's first node has the fault.
                    if outward().take(limits::PARENTS).any(|parent| parent < at) {
                        continue;
                    }
                    "lies inside it in turn"
                }
                // Below a circle, whose own nodes have the fault.
                Some(_)
                    if outward().nth(limits::PARENTS).is_some_and(|far| {
                        outward().skip(limits::PARENTS + 1).take(limits::PARENTS).any(|again| again == far)
                    }) =>
                {
                    continue;
                }
                _ if outward().nth(limits::PARENTS).is_some() => TOO_DEEP,
                _ => {
                    nodes.all[at].container = outward().find(|&parent| nodes.all[parent].kind.role == Role::Container);
                    continue;
                }
            };
            let (drawn, parent) = (&mut nodes.all[at], written.unwrap_or(root));
            let finding = Finding::new(parent.site(), format!("the parent of {} {fault}.", drawn.title()))
                .about(parent.spelling());
            let flaw = if fault == TOO_DEEP { Flaw::LimitExceeded } else { Flaw::InvalidField };
            drawn.refuse(flaw, finding.suggest("Give it another parent, or none."));
            drawn.knowledge = Knowledge::Lost;
        }
        nodes
    }

    pub fn find(&self, name: Name) -> Option<usize> {
        self.by_id.get(&name).copied()
    }

    /// The node whose id is written here. The place is noted, so that a rename reaches it.
    pub fn referred_to(&mut self, written: Node, translator: &Translator) -> Option<usize> {
        let name = translator.names.find(written.spelling())?;
        self.references.push(Named { name, node: written.id });
        self.find(name)
    }

    /// The node, and then the containers around it.
    fn outward(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&inner| self.all[inner].container)
    }

    pub fn is_inside(&self, node: usize, container: usize) -> bool {
        self.outward(node).skip(1).any(|outer| outer == container)
    }

    /// The two nodes, or the containers around them, that lie side by side. `None` if one holds the other.
    pub fn side_by_side(&self, one: usize, other: usize) -> Option<(usize, usize)> {
        let beside = |one: usize| {
            Some((one, self.outward(other).find(|&other| self.all[other].container == self.all[one].container)?))
        };
        self.outward(one).find_map(beside).filter(|(outer, other_outer)| outer != other_outer || one == other)
    }
}
