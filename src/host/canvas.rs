//! What the host's own node types are, and how its placeholders are written.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::declaration::{WrittenCanvas, WrittenHandle, namespace};
use super::{Catalogue, Port, Ports, Unlisted, When};
use crate::base::text::NameList;
use crate::schema::{Schema, Type};

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenCanvas")]
pub struct Canvas {
    /// `None` if the host has not declared them.
    pub kinds: Option<FxHashMap<String, NodeKind>>,
    pub kind_names: NameList,
    pub opener: String,
    pub closer: String,
    pub names_by_label: bool,
    /// Labels are compared without case and spaces.
    pub folds_names: bool,
    /// What a placeholder holds, if more than a path.
    pub expressions: Option<Language>,
    pub allows_cycles: bool,
    /// Some kind is a start.
    pub has_starts: bool,
    pub globals: Vec<(String, Type)>,
    pub namespaces: Namespaces,
    /// Whether a node's own `flowvet` key counts, if the host says so either way.
    pub descriptions: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    JavaScript,
    Jinja,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Joining {
    #[default]
    Any,
    All,
    Handles,
}

/// What stands before the names of each sort.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Namespaces {
    #[serde(deserialize_with = "namespace")]
    pub inputs: Option<String>,
    #[serde(deserialize_with = "namespace")]
    pub variables: Option<String>,
    #[serde(deserialize_with = "namespace")]
    pub secrets: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Input,
    Variable,
    Secret,
}

impl Namespaces {
    pub fn given(&self) -> impl Iterator<Item = (Sort, &str)> {
        let all = [(Sort::Input, &self.inputs), (Sort::Variable, &self.variables), (Sort::Secret, &self.secrets)];
        all.into_iter().filter_map(|(sort, name)| Some((sort, name.as_deref()?)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Start,
    #[default]
    Step,
    Router,
    Container,
    End,
    Note,
}

/// A node type's declaration, or one node's. Fields are JSON Pointers into `data`.
#[derive(Clone, Debug, Default)]
pub struct NodeKind {
    pub role: Role,
    pub data: Option<Schema>,
    pub written_data: Option<Arc<serde_json::Value>>,
    pub output: Option<Schema>,
    pub templates: Vec<String>,
    pub prompts: Vec<String>,
    pub reads: Vec<String>,
    pub secrets: Vec<String>,
    pub model: Vec<String>,
    pub tools: Vec<String>,
    pub back: Vec<String>,
    pub writes: Naming,
    pub inputs: Naming,
    pub locals: Naming,
    pub output_fields: Vec<String>,
    pub over: Vec<String>,
    /// Its rounds run at once, always or if this field says so.
    pub is_parallel: bool,
    pub parallel_field: Vec<String>,
    /// `None` where they are not declared.
    pub targets: Option<Catalogue<Handle>>,
    pub sources: Option<Catalogue<Handle>>,
    /// What the role and the handles come to.
    pub ports: Option<Arc<Ports>>,
    /// Some handle takes the node's failure.
    pub may_fail: bool,
    pub back_to: Option<String>,
    pub name: Option<String>,
    pub join: Joining,
    pub merges: bool,
    pub reads_inputs: bool,
    pub exports: bool,
}

/// Names that a node brings in: those that its fields hold, and those that are given with their types.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    pub fields: Vec<String>,
    pub given: Vec<(String, Type)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenHandle")]
pub struct Handle {
    pub(super) port: Port,
    pub(super) is_failure: bool,
}

const ROLES: [&str; 6] = ["start", "step", "router", "container", "end", "note"];

impl Role {
    pub fn name(self) -> &'static str {
        ROLES[self as usize]
    }
}

impl Default for Canvas {
    fn default() -> Self {
        let (opener, closer) = ("{{".to_owned(), "}}".to_owned());
        Self {
            kinds: None,
            kind_names: NameList::default(),
            opener,
            closer,
            names_by_label: false,
            folds_names: false,
            expressions: None,
            allows_cycles: false,
            has_starts: false,
            globals: Vec::new(),
            namespaces: Namespaces::default(),
            descriptions: None,
        }
    }
}

impl NodeKind {
    pub(super) fn settle_ports(&mut self) {
        let (is_router, mut ports) = (self.role == Role::Router, [Catalogue::default(), Catalogue::default()]);
        for (id, handle) in self.targets.iter().flat_map(Catalogue::pairs) {
            ports[0].insert(id, handle.port.clone());
        }
        for (place, (id, handle)) in (0..).zip(self.sources.iter().flat_map(Catalogue::pairs)) {
            let when = match handle {
                Handle { is_failure: true, .. } => When::Failure,
                _ if is_router => When::Choice(place),
                _ if handle.port.enters_body => When::Independent(place),
                _ => When::Always,
            };
            ports[1].insert(id, Port { when, attaches: false, ..handle.port.clone() });
        }
        let [inputs, outputs] = ports;
        let failures = outputs.items().iter().filter(|port| port.when == When::Failure).count();
        // A router that lists several branches lists them all. Other kinds may declare only the handles that are special.
        let unlisted = match outputs.items().len() - failures {
            _ if !is_router => Unlisted::Taken,
            0 | 1 => Unlisted::Chosen,
            _ => Unlisted::Gone,
        };
        let has_any = is_router || !inputs.items().is_empty() || !outputs.items().is_empty();
        (self.may_fail, self.ports) = (failures > 0, has_any.then(|| Arc::new(Ports::new(inputs, outputs, unlisted))));
    }
}
