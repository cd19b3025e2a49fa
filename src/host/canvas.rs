//! What the host's own node types are, and how its placeholders are written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Catalogue, Given, OptionsError, Port, Ports, Unlisted, When};
use crate::base::text::NameList;
use crate::schema::{Schema, Type};

type Read<T> = Result<T, OptionsError>;

#[derive(Clone, Debug)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    Jinja,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joining {
    #[default]
    Any,
    All,
    Handles,
}

/// What stands before the names of each sort.
#[derive(Clone, Debug, Default)]
pub struct Namespaces {
    pub inputs: Option<String>,
    pub variables: Option<String>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Debug)]
pub struct Handle {
    port: Port,
    is_failure: bool,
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

impl Canvas {
    pub(super) fn read(given: &Given) -> Read<Self> {
        given.only_keys(&[
            "kinds",
            "placeholders",
            "names",
            "globals",
            "namespaces",
            "descriptions",
            "cycles",
            "expressions",
            "foldNames",
        ])?;
        let mut canvas = Self::default();
        if let Some(kinds) = given.get("kinds") {
            let all = canvas.kinds.insert(FxHashMap::default());
            for (name, declaration) in kinds.pairs()? {
                canvas.kind_names.add(name);
                all.entry(name.to_owned()).or_default().declare(&declaration)?;
            }
        }
        if let Some(delimiters) = given.get("placeholders") {
            let pair = <[String; 2]>::try_from(delimiters.texts()?).ok().filter(|pair| !pair.contains(&String::new()));
            [canvas.opener, canvas.closer] = pair.ok_or_else(|| delimiters.error("must be two delimiters"))?;
        }
        if let Some(names) = given.get("names") {
            canvas.names_by_label = choice(&names, &["id", "label"])? == 1;
        }
        canvas.globals = given.optional("globals", typed_names)?.unwrap_or_default();
        if let Some(namespaces) = given.get("namespaces") {
            namespaces.only_keys(&["inputs", "variables", "secrets"])?;
            let name = |key| namespaces.optional(key, |name| Ok(name.text()?.trim_end_matches('.').to_owned()));
            canvas.namespaces =
                Namespaces { inputs: name("inputs")?, variables: name("variables")?, secrets: name("secrets")? };
        }
        canvas.allows_cycles = given.optional("cycles", |cycles| choice(cycles, &["forbid", "allow"]))? == Some(1);
        let language =
            |given: &Given| Ok([Language::JavaScript, Language::Jinja][choice(given, &["javascript", "jinja"])?]);
        canvas.expressions = given.optional("expressions", language)?;
        canvas.folds_names = given.optional("foldNames", Given::boolean)?.unwrap_or(false);
        canvas.has_starts = canvas.kinds.iter().flat_map(|kinds| kinds.values()).any(|kind| kind.role == Role::Start);
        canvas.descriptions = given.optional("descriptions", Given::boolean)?;
        Ok(canvas)
    }
}

impl NodeKind {
    /// Each key that is given replaces what was declared before.
    pub fn declare(&mut self, given: &Given) -> Read<()> {
        given.only_keys(&[
            "kind",
            "role",
            "data",
            "output",
            "templates",
            "prompts",
            "reads",
            "secrets",
            "model",
            "tools",
            "back",
            "writes",
            "inputs",
            "locals",
            "handles",
            "backTo",
            "name",
            "join",
            "merges",
            "readsInputs",
            "exports",
            "outputFields",
            "over",
            "parallel",
        ])?;
        for (key, value) in given.pairs()?.iter().filter(|(_, value)| !value.value.is_null()) {
            match *key {
                "role" => {
                    let roles = [Role::Start, Role::Step, Role::Router, Role::Container, Role::End, Role::Note];
                    self.role = roles[choice(value, &ROLES)?];
                }
                "data" => self.data = Some(Schema::new(value.schema()?)),
                "output" => self.output = Some(Schema::new(value.schema()?)),
                "templates" => self.templates = fields(value)?,
                "prompts" => self.prompts = fields(value)?,
                "reads" => self.reads = fields(value)?,
                "secrets" => self.secrets = fields(value)?,
                "model" => self.model = fields(value)?,
                "tools" => self.tools = fields(value)?,
                "back" => self.back = fields(value)?,
                "writes" => self.writes = naming(value)?,
                "inputs" => self.inputs = naming(value)?,
                "locals" => self.locals = naming(value)?,
                "handles" => {
                    value.only_keys(&["in", "out"])?;
                    (self.targets, self.sources) = (value.optional("in", handles)?, value.optional("out", handles)?);
                }
                "backTo" => self.back_to = Some(value.text()?),
                "name" => self.name = Some(value.text()?),
                "join" => {
                    self.join =
                        [Joining::Any, Joining::All, Joining::Handles][choice(value, &["any", "all", "handles"])?]
                }
                "outputFields" => self.output_fields = fields(value)?,
                "over" => self.over = fields(value)?,
                "parallel" if value.value.is_boolean() => {
                    (self.is_parallel, self.parallel_field) = (value.boolean()?, Vec::new())
                }
                "parallel" => (self.is_parallel, self.parallel_field) = (false, fields(value)?),
                "merges" => self.merges = value.boolean()?,
                "readsInputs" => self.reads_inputs = value.boolean()?,
                "exports" => self.exports = value.boolean()?,
                _ => {}
            }
        }
        if given.get("role").or(given.get("handles")).is_some() {
            self.settle_ports();
        }
        Ok(())
    }

    fn settle_ports(&mut self) {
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

fn choice(given: &Given, choices: &[&str]) -> Read<usize> {
    let chosen = choices.iter().position(|choice| given.value == choice);
    chosen.ok_or_else(|| given.error(&format!("must be {}", crate::base::text::listed(choices.iter().copied(), "or"))))
}

fn one_or_more(given: &Given) -> Read<Vec<String>> {
    if given.value.is_array() { given.texts() } else { Ok(vec![given.text()?]) }
}

fn fields(given: &Given) -> Read<Vec<String>> {
    let mut fields = one_or_more(given)?;
    fields.iter_mut().filter(|field| !field.starts_with('/')).for_each(|field| field.insert(0, '/'));
    Ok(fields)
}

fn typed_names(given: &Given) -> Read<Vec<(String, Type)>> {
    let mut names = Vec::new();
    for (name, schema) in given.pairs()? {
        names.push((name.to_owned(), Type::Schema(Schema::new(schema.schema()?))));
    }
    Ok(names)
}

fn naming(given: &Given) -> Read<Naming> {
    Ok(match given.value.is_object() {
        true => Naming { fields: Vec::new(), given: typed_names(given)? },
        false => Naming { fields: fields(given)?, given: Vec::new() },
    })
}

fn handles(given: &Given) -> Read<Catalogue<Handle>> {
    let mut handles = Catalogue::default();
    for (id, handle) in given.pairs()? {
        handle.only_keys(&["type", "required", "back", "attach", "max", "failure", "body"])?;
        let flag = |key| Ok::<_, OptionsError>(handle.optional(key, Given::boolean)? == Some(true));
        let types = handle.optional("type", one_or_more)?.filter(|types| types.iter().all(|name| name != "any"));
        let port = Port {
            types: types.unwrap_or_default(),
            is_required: flag("required")?,
            max_edges: handle.optional("max", Given::count)?,
            attaches: flag("attach")?,
            leads_back: flag("back")?,
            enters_body: flag("body")?,
            ..Port::default()
        };
        handles.insert(id, Handle { port, is_failure: flag("failure")? });
    }
    Ok(handles)
}
