//! A node against its type's description, from the environment's `nodeTypes`: blank parameters and credentials.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::kinds::{Written, is_true, number};
use super::node::NodeLowering;
use crate::base::text::{nearest, quoted};
use crate::document::{Node, NodeId};
use crate::formats::common::drawn::text_at;
use crate::formats::common::values::has_match;
use crate::host::Part;
use crate::workflow::{Finding, Flaw};

/// Conditions that depend on conditions, and rows within rows.
const DEPTH: usize = 16;

pub fn find<'e>(node: &mut NodeLowering<'_, 'e, '_>) -> Option<Node<'e>> {
    let (environment, written) = (node.lowering.environment, node.written);
    let (types, kind) = (environment.node_types.as_ref()?, text_at(written.node, "type")?);
    let (name, mut entries) = (kind.spelling(), types.descriptions(kind.spelling()));
    if let Some(base) = name.strip_suffix("Tool").filter(|_| entries.is_empty()) {
        entries = types.descriptions(base);
        entries
            .retain(|entry| entry.get("usableAsTool").is_some_and(|usable| usable.is_map() || is_true(Some(usable))));
    }
    let lists_it = |entry: &Node| {
        entry.get("version").is_some_and(|all| all.items().chain([all]).any(|one| number(one) == Some(written.version)))
    };
    let finding = match (entries.iter().copied().find(lists_it), &entries[..]) {
        (Some(entry), _) | (None, &[entry]) => return Some(entry),
        (None, []) => Finding::new(
            kind.site(),
            format!("{} is of a type that this n8n does not have, {}.", node.title(), quoted(name)),
        )
        .suggest("Install its package, or choose another node.")
        .or_meant(nearest(name, environment.names_around(Part::NodeTypes, name))),
        _ => Finding::new(
            written.node.get("typeVersion").unwrap_or(kind).site(),
            format!("{} is of a version that this n8n does not have, {}.", node.title(), written.version),
        )
        .suggest("Update n8n, or add the node anew."),
    };
    node.step.refuse_run(Flaw::UnknownKind, finding.about(name).detail("it is not in the environment's `nodeTypes`"));
    None
}

/// Gives the parameters that are hidden, which n8n drops before a run.
pub fn check(node: &mut NodeLowering, description: Node) -> Vec<NodeId> {
    let (written, top) =
        (node.written, Form::new(node.written, description.get("properties"), node.written.parameters, None));
    top.check_blanks(node, 0);
    for credential in description.get("credentials").into_iter().flat_map(Node::items) {
        let name = credential.get("name").map_or("", Node::spelling);
        let is_chosen = written.node.get("credentials").and_then(|all| text_at(all.get(name)?, "id")).is_some();
        if is_true(credential.get("required")) && !is_chosen && top.is_shown(credential, 0) == Some(true) {
            let finding = Finding::new(
                written.node.get("name").unwrap_or(written.node).site(),
                format!("{} has no credential.", node.title()),
            );
            node.step.refuse_run(
                Flaw::MissingCredential,
                finding
                    .about(name)
                    .detail(format!("it needs one of the type {}", quoted(name)))
                    .suggest("Choose one in n8n."),
            );
        }
    }
    written
        .parameters
        .into_iter()
        .flat_map(Node::pairs)
        .filter(|(key, _)| top.is_hidden(key.spelling(), 0))
        .map(|(_, value)| value.id)
        .collect()
}

/// Some properties with their values: a node's own, or those of one row.
struct Form<'a> {
    node: Written<'a>,
    /// A name may come several times, with different conditions.
    properties: FxHashMap<&'a str, Vec<Node<'a>>>,
    in_order: Option<Node<'a>>,
    values: Option<Node<'a>>,
    top: Option<&'a Form<'a>>,
    known: RefCell<FxHashMap<String, Option<NodeId>>>,
}

/// What a condition is asked about.
#[derive(Clone, Copy)]
enum Asked<'a> {
    Number(f64),
    Word(&'a str),
}

impl<'a> Form<'a> {
    fn new(node: Written<'a>, in_order: Option<Node<'a>>, values: Option<Node<'a>>, top: Option<&'a Self>) -> Self {
        let mut properties = FxHashMap::<_, Vec<_>>::default();
        for property in in_order.into_iter().flat_map(Node::items) {
            properties.entry(property.get("name").map_or("", Node::spelling)).or_default().push(property);
        }
        Self { node, properties, in_order, values, top, known: RefCell::default() }
    }

    /// The first property of that name that may be shown.
    fn shown(&self, name: &str, depth: usize) -> Option<Node<'a>> {
        let all = self.properties.get(name)?;
        if let Some(&known) = self.known.borrow().get(name) {
            return known.map(|id| all[0].other(id));
        }
        // A property may depend on itself, and then sees the first of its name.
        self.known.borrow_mut().insert(name.to_owned(), Some(all[0].id));
        let shown = all.iter().copied().find(|&property| self.is_shown(property, depth + 1) != Some(false));
        self.known.borrow_mut().insert(name.to_owned(), shown.map(|property| property.id));
        shown
    }

    fn is_hidden(&self, name: &str, depth: usize) -> bool {
        self.properties.contains_key(name) && self.shown(name, depth).is_none()
    }

    /// The file's, or else the default.
    fn value(&self, name: &str, depth: usize) -> Option<Node<'a>> {
        let (name, inner) = name.split_once('.').map_or((name, None), |(name, inner)| (name, Some(inner)));
        let written = self.values.and_then(|values| values.get(name)).filter(|_| !self.is_hidden(name, depth));
        let value = written.or_else(|| self.shown(name, depth)?.get("default"))?;
        let value = inner.into_iter().flat_map(|inner| inner.split('.')).try_fold(value, Node::get)?;
        Some(value.get("value").filter(|_| value.get("__rl").is_some() || value.get("mode").is_some()).unwrap_or(value))
    }

    fn asked(&self, key: &str, depth: usize) -> Vec<Asked<'a>> {
        let value = match key.strip_prefix('/') {
            _ if key == "@version" => return vec![Asked::Number(self.node.version)],
            _ if key == "@tool" => {
                return vec![Asked::Word(if self.node.name().ends_with("Tool") { "true" } else { "false" })];
            }
            Some(name) => self.top.unwrap_or(self).value(name, depth),
            None => self.value(key, depth),
        };
        value
            .into_iter()
            .flat_map(|value| value.items().chain((!value.is_list() && !value.is_null()).then_some(value)))
            .map(Asked::of)
            .collect()
    }

    /// `None` if that cannot be told.
    fn is_shown(&self, property: Node, depth: usize) -> Option<bool> {
        let conditions = |which| {
            property.get("displayOptions").and_then(|options| options.get(which)).into_iter().flat_map(Node::pairs)
        };
        let mut is_known = depth < DEPTH;
        for (must_match, (key, wanted)) in
            conditions("show").map(|one| (true, one)).chain(conditions("hide").map(|one| (false, one)))
        {
            if key.spelling() == "@feature" || depth >= DEPTH {
                is_known = false;
                continue;
            }
            let values = self.asked(key.spelling(), depth);
            if must_match && values.iter().any(|value| matches!(value, Asked::Word(word) if word.starts_with('='))) {
                break;
            }
            if values.iter().any(|value| wanted.items().any(|wanted| value.matches(wanted))) != must_match {
                return Some(false);
            }
        }
        is_known.then_some(true)
    }

    fn check_blanks(&self, node: &mut NodeLowering, depth: usize) {
        for property in self.in_order.into_iter().flat_map(Node::items).take_while(|_| depth < DEPTH) {
            let [name, sort] = ["name", "type"].map(|key| property.get(key).map_or("", Node::spelling));
            let written = self.values.and_then(|values| values.get(name));
            let is_empty = is_true(property.get("required")) && is_blank(sort, written.or(property.get("default")));
            let has_rows = sort == "fixedCollection" && written.is_some();
            if !(is_empty || has_rows) || self.is_shown(property, 0) != Some(true) {
                continue;
            }
            if is_empty {
                node.refuse_blank(
                    written.or(self.values),
                    name,
                    text_at(property, "displayName").map_or(name, Node::spelling),
                );
            }
            for group in property.get("options").into_iter().flat_map(Node::items).take_while(|_| has_rows) {
                let rows = written.and_then(|groups| groups.get(group.get("name")?.spelling()));
                for row in rows.into_iter().flat_map(|rows| rows.items().chain(rows.is_map().then_some(rows))) {
                    Form::new(self.node, group.get("values"), Some(row), Some(self.top.unwrap_or(self)))
                        .check_blanks(node, depth + 1);
                }
            }
        }
    }
}

fn is_blank(sort: &str, value: Option<Node>) -> bool {
    match sort {
        "string" | "options" | "dateTime" => value.is_none_or(|value| value.as_str() == Some("")),
        "multiOptions" => value.is_some_and(|value| value.is_list() && value.has_no_members()),
        "resourceLocator" | "workflowSelector" => {
            let inner = value.and_then(|value| if value.is_map() { value.get("value") } else { Some(value) });
            inner.is_none_or(|inner| inner.is_null() || inner.as_str() == Some(""))
        }
        _ => false,
    }
}

impl<'a> Asked<'a> {
    fn of(value: Node<'a>) -> Self {
        number(value).map_or(Self::Word(value.spelling()), Self::Number)
    }

    fn matches(self, wanted: Node) -> bool {
        let Some((operator, operand)) = wanted.get("_cnd").and_then(|condition| condition.pair(0)) else {
            return self.equals(wanted);
        };
        let bound = |key| operand.get(key).and_then(number);
        match (self, operator.spelling(), number(operand), operand.spelling()) {
            (_, "eq", ..) => self.equals(operand),
            (_, "not", ..) => !self.equals(operand),
            (_, "exists", ..) => !matches!(self, Self::Word("")),
            (Self::Number(own), "gt", Some(other), _) => own > other,
            (Self::Number(own), "gte", Some(other), _) => own >= other,
            (Self::Number(own), "lt", Some(other), _) => own < other,
            (Self::Number(own), "lte", Some(other), _) => own <= other,
            (Self::Number(own), "between", ..) => {
                bound("from").zip(bound("to")).is_some_and(|(from, to)| (from..=to).contains(&own))
            }
            (Self::Word(own), "includes", _, other) => own.contains(other),
            (Self::Word(own), "startsWith", _, other) => own.starts_with(other),
            (Self::Word(own), "endsWith", _, other) => own.ends_with(other),
            (Self::Word(own), "regex", _, other) => has_match(other, own),
            _ => false,
        }
    }

    fn equals(self, other: Node) -> bool {
        match (self, Asked::of(other)) {
            (Self::Number(own), Asked::Number(other)) => own == other,
            (Self::Word(own), Asked::Word(other)) => own == other,
            _ => false,
        }
    }
}
