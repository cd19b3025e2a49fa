//! The variables that a node gives, with their types.

use super::fields::{is_set, items, word};
use super::node::NodeLowering;
use super::reads::ERROR_OUTPUTS;
use super::tables::has_groups;
use super::types::{self, NUMBER};
use super::{conditions, constants};
use crate::base::text::quoted;
use crate::document::Node;
use crate::formats::common::drawn::text_at;
use crate::schema::{Kinds, Others, Shape, Type};
use crate::workflow::{Binding, Body, Derivation, Finding, Flaw, Source, Space, Traits};

#[derive(Clone, Copy)]
pub enum Outputs {
    Closed(&'static str),
    /// There may be others, which the file does not tell.
    Open(&'static str),
}

static AGREED: Derivation =
    Derivation(|all| all.first().filter(|first| all.iter().all(|other| other == *first)).cloned().unwrap_or_default());
static EXTRACTED: Derivation = Derivation(|files| match files[0].kinds() {
    Kinds::ARRAY => Type::list_of(Type::TEXT),
    Kinds::OBJECT => Type::TEXT,
    _ => Type::Unknown,
});
static ITEM: Derivation = Derivation(|list| list[0].items());

impl NodeLowering<'_, '_, '_> {
    pub(super) fn bind_outputs(&mut self, outputs: Outputs) {
        let Some(id) = self.step.id else { return };
        let (Outputs::Closed(listed) | Outputs::Open(listed)) = outputs;
        let fixed = listed.split_whitespace().map(|output| output.split_once(':').unwrap_or((output, "string")));
        let mut all: Vec<_> = fixed
            .map(|(name, sort)| (name.to_owned(), Source::Known(types::named(sort).unwrap_or_default())))
            .collect();
        all.append(&mut self.outputs);
        let (errors, strategy) =
            (ERROR_OUTPUTS.map(|name| (name.to_owned(), Type::TEXT)), word(self.data, "error_strategy"));
        let has_own_error = all.iter().any(|(name, _)| ERROR_OUTPUTS.contains(&name.as_str()));
        if has_own_error && !strategy.is_empty() {
            all.extend(errors.clone().map(|(name, known)| (name, known.into())));
        }
        let is_open = matches!(outputs, Outputs::Open(_)) || self.step.has(Traits::DAMAGED);
        let result = match all.iter().all(|(_, source)| matches!(source, Source::Known(_))) {
            true => {
                let mut shape = Shape::new(Kinds::OBJECT);
                shape.fields =
                    all.into_iter().filter_map(|(name, source)| Some((name, source.into_known()?))).collect();
                shape.others = if is_open { Others::Unknown } else { Others::Refused };
                Source::Known(shape.into_type())
            }
            false if is_open => Type::Unknown.into(),
            false => Source::Record(all),
        };
        // Others look for the result first.
        self.step.bindings.insert(0, Binding::new(id.name, Space::Result, Some(id.node), result));
        if !strategy.is_empty() && !has_own_error {
            let (on_failure, binding) = (
                strategy == "fail-branch",
                Binding::new(id.name, Space::Failure, Some(id.node), Type::record(errors.into())),
            );
            self.step.bindings.push(Binding { on_failure, optional: !on_failure, ..binding });
        }
    }

    /// Adds an output for each entry of a list. One that cannot be read leaves open which outputs there are.
    fn declare_all<'d>(&mut self, list: Option<Node<'d>>, key: &str, typed: fn(Node) -> Type) -> Vec<(Node<'d>, Type)> {
        let entries = list.into_iter().flat_map(Node::items);
        let declared: Vec<_> = entries.clone().filter_map(|entry| Some((text_at(entry, key)?, typed(entry)))).collect();
        self.outputs.extend(declared.iter().map(|(name, known)| (name.spelling().to_owned(), known.clone().into())));
        if declared.len() < entries.count() || list.is_some_and(Node::is_map) {
            self.step.traits |= Traits::DAMAGED;
        }
        declared
    }

    fn bind_members(&mut self, members: Vec<(Node, Type)>, space: Space) {
        for (name, known) in members {
            self.step.bindings.push(Binding::new(self.lowering.named(name).name, space, Some(name.id), known));
        }
        self.step.traits |= Traits::HAS_MEMBERS;
    }

    fn add_body(&mut self) {
        if text_at(self.data, "start_node_id").is_none() {
            let message = format!("{} does not say at which node its rounds begin.", self.title());
            let finding = Finding::new(self.data.get("start_node_id").unwrap_or(self.data.key()).site(), message);
            let finding = finding.about("start_node_id").detail("it fails before its first round");
            self.step.refuse_run(
                Flaw::MissingField,
                finding.suggest("Set `start_node_id` to the id of the start node inside it."),
            );
        }
        self.step.bodies.push(Body { is_parallel: is_set(self.data, "is_parallel"), ..Body::default() });
        self.step.traits |= Traits::SEES_OWN_LOCALS | Traits::HAS_MEMBERS;
    }

    /// Gives the names that the list repeats, at their second place.
    pub fn repeats<'d>(list: impl Iterator<Item = Node<'d>>, key: &str) -> Vec<Node<'d>> {
        let mut seen = rustc_hash::FxHashSet::default();
        list.filter_map(|entry| text_at(entry, key)).filter(|name| !seen.insert(name.spelling())).collect()
    }
}

pub fn of_start(node: &mut NodeLowering) {
    let inputs = node.declare_all(node.data.get("variables"), "variable", |input| types::of_input(word(input, "type")));
    node.bind_members(inputs, Space::Input);
    node.step.traits |= Traits::DECLARES_INPUTS;
}

pub fn of_extractor(node: &mut NodeLowering) {
    super::prompts::check_model(node);
    node.declare_all(node.data.get("parameters"), "name", |parameter| {
        types::named(word(parameter, "type")).unwrap_or_default()
    });
}

pub fn of_aggregator(node: &mut NodeLowering) {
    let output = |holder: Node| {
        let sources = items(holder, "/variables").map(|selector| node.selected(Some(selector))).collect();
        ("output".to_owned(), Source::Derived(&AGREED, sources))
    };
    let of_group = |group| (word(group, "group_name").to_owned(), Source::Record(vec![output(group)]));
    node.outputs = match has_groups(node.data) {
        true => items(node.data, "/advanced_settings/groups").map(of_group).collect(),
        false => vec![output(node.data)],
    };
}

pub fn of_document_extractor(node: &mut NodeLowering) {
    node.outputs.push((
        "text".to_owned(),
        Source::Derived(&EXTRACTED, vec![node.selected(node.data.get("variable_selector"))]),
    ));
}

pub fn of_list_operator(node: &mut NodeLowering) {
    let list = node.selected(node.data.get("variable"));
    node.outputs.extend(
        ["first_record", "last_record"].map(|name| (name.to_owned(), Source::Derived(&ITEM, vec![list.clone()]))),
    );
    node.outputs.push(("result".to_owned(), list));
}

pub fn of_form(node: &mut NodeLowering) {
    const LONGEST_ACTION: usize = 20;
    node.declare_all(node.data.get("inputs"), "output_variable_name", |_| Type::Unknown);
    for (list, key, noun) in [("/inputs", "output_variable_name", "form fields"), ("/user_actions", "id", "actions")] {
        for name in NodeLowering::repeats(items(node.data, list), key) {
            let finding = Finding::new(
                name.site(),
                format!("{} has two {noun} called {}.", node.title(), quoted(name.spelling())),
            );
            node.step.refuse(Flaw::DuplicateId, finding.about(name.spelling()).suggest("Rename one of them."));
        }
    }
    let is_fit = |id: &str| id.len() <= LONGEST_ACTION && id.is_ascii() && crate::base::text::is_identifier(id);
    for id in items(node.data, "/user_actions")
        .filter_map(|action| action.get("id"))
        .filter(|id| id.is_text() && !is_fit(id.spelling()))
    {
        let finding = Finding::new(
            id.site(),
            format!("{} cannot have an action with the id {}.", node.title(), quoted(id.spelling())),
        );
        node.step.refuse(
            Flaw::InvalidField,
            finding.about("id").suggest("Use up to 20 letters, digits and underscores, and no digit first."),
        );
    }
}

pub fn of_iteration(node: &mut NodeLowering) {
    node.add_body();
    let item = Source::Derived(&ITEM, vec![node.selected(node.data.get("iterator_selector"))]);
    for (name, source) in [("item", item), ("index", NUMBER.into())] {
        node.step.bindings.push(Binding::new(node.lowering.names.intern(name), Space::Local, None, source));
    }
}

pub fn of_loop(node: &mut NodeLowering) {
    node.add_body();
    let variables = node.declare_all(node.data.get("loop_variables"), "label", |one| {
        types::named(word(one, "var_type")).unwrap_or_default()
    });
    node.bind_members(variables, Space::Local);
    items(node.data, "/loop_variables").for_each(|variable| constants::check_loop_variable(node, variable));
    items(node.data, "/break_conditions").for_each(|condition| conditions::demand(node, condition));
}
