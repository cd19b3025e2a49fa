//! The environment. Every part is known, known to be empty, or unknown (`None`).

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::node_types::{self, NodeTypes};
use super::parsing::parse_settings_document;
use super::{Canvas, Catalogue, OptionsError, SharedSchema, Tool, normal_form, read};
use crate::base::text::NameList;
use crate::schema::Schema;

pub(super) const KEYS: [&str; 11] = [
    "tools",
    "moreTools",
    "providers",
    "models",
    "schemas",
    "callables",
    "config",
    "servers",
    "values",
    "canvas",
    node_types::KEY,
];

/// Shared, so that a server copies none of it for a request.
type Known<T> = Option<Arc<Catalogue<T>>>;

/// What the host knows about the place where a workflow will run. In the default, everything is unknown, and so causes
/// no error.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub(crate) tools: Known<Tool>,
    /// The list is partial, so a tool that it lacks may still exist.
    pub(crate) more_tools: bool,
    pub(crate) providers: Known<()>,
    pub(crate) models: Known<()>,
    /// A `null` entry exists, but its shape is unknown.
    pub(crate) schemas: Known<SharedSchema>,
    pub(crate) callables: Known<Option<Callable>>,
    pub(crate) config: Option<Schema>,
    pub(crate) canvas: Option<Arc<Canvas>>,
    pub(crate) node_types: Option<Arc<NodeTypes>>,
    pub(crate) servers: Vec<Server>,
    pub(crate) values: Vec<(String, Setting)>,
    /// These two tell an empty list from an absent one, which only a policy cares about.
    pub(crate) states_servers: bool,
    pub(crate) states_values: bool,
}

/// A part of the environment that a check can lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Tools,
    Providers,
    Models,
    Schemas,
    Callables,
    Config,
    Canvas,
    NodeTypes,
}

#[derive(Clone, Debug)]
pub struct Callable {
    pub parameters: Vec<String>,
    pub required: Vec<String>,
    pub variadic: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenServer")]
pub struct Server {
    pub name: String,
    pub enabled: bool,
    /// The values of its `env` and `headers`.
    pub settings: Vec<String>,
}

/// A stored value.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
pub enum Setting {
    Unset,
    Withheld,
    Text(String),
}

impl std::fmt::Debug for Setting {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(if matches!(self, Self::Unset) { "unset" } else { "set" })
    }
}

impl Part {
    pub fn name(self) -> &'static str {
        ["tools", "providers", "models", "schemas", "callables", "config", "canvas", node_types::KEY][self as usize]
    }
}

impl Environment {
    /// Reads YAML or JSON: flowvet's own keys, an MCP `tools/list` reply, an OpenAI or Anthropic tool list, an
    /// `mcpServers` config, neurosurfer's manifest or n8n's node descriptions.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        Self::parse_at(text, "")
    }

    /// The same for the part of the text at a JSON Pointer.
    pub(crate) fn parse_at(text: &str, pointer: &str) -> Result<Self, OptionsError> {
        let (rest, node_types) = NodeTypes::detach(parse_settings_document("the environment", text)?, pointer)?;
        Ok(Self { node_types: node_types.map(Arc::new), ..Self::from_value(&rest)? })
    }

    /// An environment that comes with flowvet: `neurosurfer` has that engine's built-in tools.
    pub fn bundled(name: &str) -> Option<Self> {
        Self::parse(Self::bundled_json(name)?).ok()
    }

    /// The text of a bundled environment, for merging it with others.
    pub fn bundled_json(name: &str) -> Option<&'static str> {
        (name == "neurosurfer").then_some(include_str!("../../environments/neurosurfer.json"))
    }

    /// Reads parsed JSON, in any shape that [`parse`](Self::parse) takes.
    pub fn from_value(value: &Value) -> Result<Self, OptionsError> {
        Self::from_normal_form(&normal_form(value)?)
    }

    pub(crate) fn from_normal_form(value: &Value) -> Result<Self, OptionsError> {
        let written: Written = read("environment", value)?;
        let names = |names: Vec<String>| Arc::new(names.into_iter().map(|name| (name, ())).collect());
        let schema = |schema: &Option<SharedSchema>| schema.clone().unwrap_or_else(|| SharedSchema::new(Value::Null));
        let callable = |written: &Option<WrittenCallable>| written.as_ref().and_then(WrittenCallable::signature);
        Ok(Self {
            tools: written.tools.map(|all| Arc::new(all.into_iter().map(|tool| (tool.name.clone(), tool)).collect())),
            more_tools: written.more_tools,
            providers: written.providers.map(names),
            models: written.models.map(names),
            schemas: written.schemas.map(|all| Arc::new(all.pairs().map(|(id, one)| (id, schema(one))).collect())),
            callables: written
                .callables
                .map(|all| Arc::new(all.pairs().map(|(path, one)| (path.trim(), callable(one))).collect())),
            config: written.config.map(|config| config.schema()),
            canvas: written.canvas.map(Arc::new),
            node_types: written.node_types.as_ref().map(NodeTypes::of_value).transpose()?.map(Arc::new),
            states_servers: written.servers.is_some(),
            states_values: written.values.is_some(),
            servers: written.servers.unwrap_or_default(),
            values: written
                .values
                .unwrap_or_default()
                .pairs()
                .map(|(name, one)| (name.to_owned(), one.clone()))
                .collect(),
        })
    }

    pub(crate) fn knows(&self, part: Part) -> bool {
        match part {
            Part::Tools => self.tools.is_some() && !self.more_tools,
            Part::Providers | Part::Models => self.model_names(part).is_some(),
            Part::Schemas => self.schemas.is_some(),
            Part::Callables => self.callables.is_some(),
            Part::Config => self.config.is_some(),
            Part::NodeTypes => self.node_types.is_some(),
            Part::Canvas => self.canvas.as_ref().is_some_and(|canvas| canvas.kinds.is_some()),
        }
    }

    pub(crate) fn model_names(&self, part: Part) -> Option<&NameList> {
        Some(&if part == Part::Providers { &self.providers } else { &self.models }.as_ref()?.names)
    }

    pub(crate) fn canvas(&self) -> &Canvas {
        static UNDECLARED: std::sync::LazyLock<Canvas> = std::sync::LazyLock::new(Canvas::default);
        self.canvas.as_deref().unwrap_or(&UNDECLARED)
    }

    /// Disregards what a canvas's nodes say of themselves, where the host has declared kinds and not said otherwise.
    pub(crate) fn distrust_descriptions(&mut self) {
        if let Some(canvas) = self.canvas.as_mut().filter(|canvas| canvas.kinds.is_some()) {
            Arc::make_mut(canvas).descriptions.get_or_insert(false);
        }
    }

    pub(crate) fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.as_ref()?.get(name)
    }

    pub(crate) fn tools(&self) -> &[Tool] {
        self.tools.as_ref().map_or(&[], |tools| tools.items())
    }

    /// The known names that `name` may be a misspelling of.
    pub(crate) fn names_around(&self, part: Part, name: &str) -> Vec<&str> {
        let names = match part {
            Part::Tools => self.tools.as_ref().map(|all| &all.names),
            Part::Schemas => self.schemas.as_ref().map(|all| &all.names),
            Part::Callables => self.callables.as_ref().map(|all| &all.names),
            Part::Providers | Part::Models => self.model_names(part),
            Part::NodeTypes => self.node_types.as_ref().map(|all| all.names()),
            Part::Config | Part::Canvas => None,
        };
        names.map(|names| names.around(name)).unwrap_or_default()
    }

    /// `Some(None)` is a function that exists, with an unknown signature.
    pub(crate) fn callable(&self, path: &str) -> Option<Option<&Callable>> {
        self.callables.as_ref()?.imported(path).map(Option::as_ref)
    }

    pub(crate) fn imported_schema(&self, path: &str) -> Option<&SharedSchema> {
        self.schemas.as_ref()?.imported(path)
    }
}

/// An environment in its normal form.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    node_types: Option<Value>,
    tools: Option<Vec<Tool>>,
    #[serde(default)]
    more_tools: bool,
    providers: Option<Vec<String>>,
    models: Option<Vec<String>>,
    schemas: Option<Catalogue<Option<SharedSchema>>>,
    callables: Option<Catalogue<Option<WrittenCallable>>>,
    config: Option<SharedSchema>,
    servers: Option<Vec<Server>>,
    values: Option<Catalogue<Setting>>,
    canvas: Option<Canvas>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenCallable {
    parameters: Option<Vec<String>>,
    required: Vec<String>,
    variadic: bool,
}

impl WrittenCallable {
    fn signature(&self) -> Option<Callable> {
        let parameters = self.parameters.as_ref().or(self.variadic.then_some(&self.required))?;
        Some(Callable { parameters: parameters.clone(), required: self.required.clone(), variadic: self.variadic })
    }
}

#[derive(Deserialize)]
struct WrittenServer {
    name: String,
    enabled: Option<bool>,
    #[serde(default)]
    config: ServerConfig,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ServerConfig {
    env: Map<String, Value>,
    headers: Map<String, Value>,
}

impl From<WrittenServer> for Server {
    fn from(WrittenServer { name, enabled, config }: WrittenServer) -> Self {
        let settings = config.env.values().chain(config.headers.values()).filter_map(Value::as_str);
        Self { name, enabled: enabled.unwrap_or(true), settings: settings.map(str::to_owned).collect() }
    }
}

impl TryFrom<Value> for Setting {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        Ok(match value {
            Value::Bool(true) => Self::Withheld,
            Value::Bool(false) | Value::Null => Self::Unset,
            Value::String(text) if crate::base::text::is_blank(&text) => Self::Unset,
            Value::String(text) => Self::Text(text),
            Value::Number(number) => Self::Text(number.to_string()),
            _ => return Err("must be a string, or true for a value that is withheld"),
        })
    }
}
