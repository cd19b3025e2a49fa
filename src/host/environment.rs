//! The environment. Every part is known, known to be empty, or unknown (`None`).

use std::sync::Arc;

use serde_json::Value;

use super::{Canvas, Catalogue, Given, OptionsError, SharedSchema, Tool, normal_form, parse_settings};
use crate::base::text::NameList;
use crate::schema::Schema;

pub(super) const KEYS: [&str; 10] =
    ["tools", "moreTools", "providers", "models", "schemas", "callables", "config", "servers", "values", "canvas"];

/// Shared, so that a server copies none of it for a request.
type Known<T> = Option<Arc<Catalogue<T>>>;

/// What the host knows about the place where a workflow will run. The default knows nothing, and so blocks nothing.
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
}

#[derive(Clone, Debug)]
pub struct Callable {
    pub parameters: Vec<String>,
    pub required: Vec<String>,
    pub variadic: bool,
}

#[derive(Clone, Debug)]
pub struct Server {
    pub name: String,
    pub enabled: bool,
    /// The values of its `env` and `headers`.
    pub settings: Vec<String>,
}

/// A stored value.
#[derive(Clone)]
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
        ["tools", "providers", "models", "schemas", "callables", "config", "canvas"][self as usize]
    }
}

impl Environment {
    /// Reads YAML or JSON: flowvet's own keys, an MCP `tools/list` reply, an OpenAI or Anthropic tool list, an
    /// `mcpServers` config or neurosurfer's manifest.
    pub fn parse(text: &str) -> Result<Self, OptionsError> {
        Self::from_value(&parse_settings("the environment", text)?)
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
        let given = Given::new("environment", value);
        given.only_keys(&KEYS)?;
        let servers = given.optional("servers", |all| all.items()?.iter().map(read_server).collect())?;
        Ok(Self {
            tools: given.optional("tools", read_tools)?,
            more_tools: given.optional("moreTools", Given::boolean)?.unwrap_or(false),
            providers: given.optional("providers", read_names)?,
            models: given.optional("models", read_names)?,
            schemas: given.optional("schemas", read_schemas)?,
            callables: given.optional("callables", read_callables)?,
            config: given.optional("config", Given::schema)?.map(Schema::new),
            canvas: given.optional("canvas", Canvas::read)?.map(Arc::new),
            states_servers: servers.is_some(),
            states_values: given.get("values").is_some(),
            servers: servers.unwrap_or_default(),
            values: given
                .optional("values", |all| all.pairs()?.into_iter().map(read_value).collect())?
                .unwrap_or_default(),
        })
    }

    pub(crate) fn knows(&self, part: Part) -> bool {
        match part {
            Part::Tools => self.tools.is_some() && !self.more_tools,
            Part::Providers | Part::Models => self.model_names(part).is_some(),
            Part::Schemas => self.schemas.is_some(),
            Part::Callables => self.callables.is_some(),
            Part::Config => self.config.is_some(),
            Part::Canvas => self.canvas.as_ref().is_some_and(|canvas| canvas.kinds.is_some()),
        }
    }

    pub(crate) fn model_names(&self, part: Part) -> Option<&NameList> {
        Some(&if part == Part::Providers { &self.providers } else { &self.models }.as_ref()?.names)
    }

    pub(crate) fn canvas(&self) -> Arc<Canvas> {
        self.canvas.clone().unwrap_or_default()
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

    /// The known names that `name` may be a slip for.
    pub(crate) fn names_around(&self, part: Part, name: &str) -> Vec<&str> {
        let names = match part {
            Part::Tools => self.tools.as_ref().map(|all| &all.names),
            Part::Schemas => self.schemas.as_ref().map(|all| &all.names),
            Part::Callables => self.callables.as_ref().map(|all| &all.names),
            Part::Providers | Part::Models => self.model_names(part),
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

fn read_tools(given: &Given) -> Result<Arc<Catalogue<Tool>>, OptionsError> {
    let mut tools = Catalogue::default();
    for one in given.items()? {
        let tool = Tool::read(&one)?;
        tools.insert(&tool.name.clone(), tool);
    }
    Ok(Arc::new(tools))
}

fn read_names(given: &Given) -> Result<Arc<Catalogue<()>>, OptionsError> {
    let mut names = Catalogue::default();
    given.texts()?.iter().for_each(|name| names.insert(name, ()));
    Ok(Arc::new(names))
}

fn read_schemas(given: &Given) -> Result<Arc<Catalogue<SharedSchema>>, OptionsError> {
    let mut schemas = Catalogue::default();
    for (id, one) in given.pairs()? {
        let value = if one.value.is_null() { one.value } else { one.schema()? };
        schemas.insert(id, SharedSchema::new(value.clone()));
    }
    Ok(Arc::new(schemas))
}

fn read_callables(given: &Given) -> Result<Arc<Catalogue<Option<Callable>>>, OptionsError> {
    let mut callables = Catalogue::default();
    for (path, one) in given.pairs()? {
        callables.insert(path.trim(), read_callable(&one)?);
    }
    Ok(Arc::new(callables))
}

fn read_callable(given: &Given) -> Result<Option<Callable>, OptionsError> {
    if given.value.is_null() {
        return Ok(None);
    }
    given.only_keys(&["parameters", "required", "variadic"])?;
    let required = given.optional("required", Given::texts)?.unwrap_or_default();
    let variadic = given.optional("variadic", Given::boolean)?.unwrap_or(false);
    let parameters = given.optional("parameters", Given::texts)?.or(variadic.then(|| required.clone()));
    Ok(parameters.map(|parameters| Callable { parameters, required, variadic }))
}

fn read_server(given: &Given) -> Result<Server, OptionsError> {
    given.no_slips_for(&["config", "enabled"])?;
    let mut settings = Vec::new();
    if let Some(config) = given.get("config") {
        config.no_slips_for(&["headers"])?;
        for table in ["env", "headers"].into_iter().filter_map(|key| config.get(key)) {
            settings.extend(table.object()?.values().filter_map(Value::as_str).map(str::to_owned));
        }
    }
    let enabled = given.optional("enabled", Given::boolean)?.unwrap_or(true);
    Ok(Server { name: given.required_text("name")?, enabled, settings })
}

fn read_value((name, given): (&str, Given)) -> Result<(String, Setting), OptionsError> {
    let setting = match given.value {
        Value::Bool(true) => Setting::Withheld,
        Value::Bool(false) | Value::Null => Setting::Unset,
        Value::String(text) if crate::base::text::is_blank(text) => Setting::Unset,
        Value::String(text) => Setting::Text(text.clone()),
        Value::Number(number) => Setting::Text(number.to_string()),
        _ => return Err(given.error("must be a string, or true for a value that is withheld")),
    };
    Ok((name.to_owned(), setting))
}
