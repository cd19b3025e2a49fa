//! Parses the host's declaration of its node types.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::canvas::{Handle, Joining, Namespaces};
use super::{Canvas, Catalogue, Language, Naming, NodeKind, OneOrMore, OptionsError, Port, Role, SharedSchema, read};
use crate::schema::Type;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct WrittenCanvas {
    kinds: Option<Catalogue<WrittenKind>>,
    placeholders: Option<Delimiters>,
    names: Option<Names>,
    globals: Catalogue<SharedSchema>,
    namespaces: Namespaces,
    descriptions: Option<bool>,
    cycles: Option<Cycles>,
    expressions: Option<Language>,
    fold_names: bool,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Delimiters([String; 2]);

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Names {
    Id,
    Label,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cycles {
    Forbid,
    Allow,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct WrittenKind {
    /// It chooses the kind, and so has been read before.
    #[serde(rename = "kind")]
    _kind: Option<serde::de::IgnoredAny>,
    role: Option<Role>,
    data: Option<SharedSchema>,
    output: Option<SharedSchema>,
    templates: Option<Fields>,
    prompts: Option<Fields>,
    reads: Option<Fields>,
    secrets: Option<Fields>,
    model: Option<Fields>,
    tools: Option<Fields>,
    back: Option<Fields>,
    writes: Option<WrittenNaming>,
    inputs: Option<WrittenNaming>,
    locals: Option<WrittenNaming>,
    handles: Option<WrittenHandles>,
    back_to: Option<String>,
    name: Option<String>,
    join: Option<Joining>,
    merges: Option<bool>,
    reads_inputs: Option<bool>,
    exports: Option<bool>,
    output_fields: Option<Fields>,
    over: Option<Fields>,
    parallel: Option<Parallel>,
}

/// JSON Pointers into `data`, whose first slash may be left out.
struct Fields(Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "must be a field, a list of fields, or an object of names with their JSON Schemas")]
enum WrittenNaming {
    Held(Fields),
    Given(Catalogue<SharedSchema>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "must be true, false or a field")]
enum Parallel {
    Fixed(bool),
    Held(Fields),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenHandles {
    #[serde(rename = "in")]
    targets: Option<Catalogue<Handle>>,
    #[serde(rename = "out")]
    sources: Option<Catalogue<Handle>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WrittenHandle {
    #[serde(rename = "type")]
    types: OneOrMore<String>,
    required: bool,
    back: bool,
    attach: bool,
    max: Option<u32>,
    failure: bool,
    body: bool,
}

impl From<WrittenCanvas> for Canvas {
    fn from(written: WrittenCanvas) -> Self {
        let mut canvas = Self {
            names_by_label: written.names == Some(Names::Label),
            folds_names: written.fold_names,
            expressions: written.expressions,
            allows_cycles: written.cycles == Some(Cycles::Allow),
            globals: typed_names(&written.globals),
            namespaces: written.namespaces,
            descriptions: written.descriptions,
            ..Self::default()
        };
        if let Some(Delimiters(pair)) = written.placeholders {
            [canvas.opener, canvas.closer] = pair;
        }
        if let Some(kinds) = written.kinds {
            canvas.kind_names = kinds.names.clone();
            let all = canvas.kinds.insert(Default::default());
            for (name, kind) in canvas.kind_names.iter().zip(kinds.into_items()) {
                all.entry(name.to_owned()).or_default().take_on(kind);
            }
            canvas.has_starts = all.values().any(|kind| kind.role == Role::Start);
        }
        canvas
    }
}

impl NodeKind {
    /// Takes on what one node says of itself.
    pub fn describe(&mut self, description: &Value) -> Result<(), OptionsError> {
        read("flowvet", description).map(|written| self.take_on(written))
    }

    /// Each key that is given replaces what was declared before.
    fn take_on(&mut self, written: WrittenKind) {
        let changes_ports = written.role.is_some() || written.handles.is_some();
        for (own, given) in [
            (&mut self.templates, written.templates),
            (&mut self.prompts, written.prompts),
            (&mut self.reads, written.reads),
            (&mut self.secrets, written.secrets),
            (&mut self.model, written.model),
            (&mut self.tools, written.tools),
            (&mut self.back, written.back),
            (&mut self.output_fields, written.output_fields),
            (&mut self.over, written.over),
        ] {
            replace(own, given.map(|Fields(fields)| fields));
        }
        for (own, given) in
            [(&mut self.writes, written.writes), (&mut self.inputs, written.inputs), (&mut self.locals, written.locals)]
        {
            replace(own, given.map(Naming::from));
        }
        replace(&mut self.role, written.role);
        replace(&mut self.data, written.data.as_ref().map(|data| Some(data.schema())));
        replace(&mut self.written_data, written.data.map(|data| Some(data.value.into())));
        replace(&mut self.output, written.output.map(|output| Some(output.schema())));
        replace(&mut self.back_to, written.back_to.map(Some));
        replace(&mut self.name, written.name.map(Some));
        replace(&mut self.join, written.join);
        replace(&mut self.merges, written.merges);
        replace(&mut self.reads_inputs, written.reads_inputs);
        replace(&mut self.exports, written.exports);
        match written.parallel {
            Some(Parallel::Fixed(is_parallel)) => (self.is_parallel, self.parallel_field) = (is_parallel, Vec::new()),
            Some(Parallel::Held(Fields(field))) => (self.is_parallel, self.parallel_field) = (false, field),
            None => {}
        }
        if let Some(handles) = written.handles {
            (self.targets, self.sources) = (handles.targets, handles.sources);
        }
        if changes_ports {
            self.settle_ports();
        }
    }
}

fn replace<T>(own: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *own = given;
    }
}

impl TryFrom<Vec<String>> for Delimiters {
    type Error = &'static str;

    fn try_from(texts: Vec<String>) -> Result<Self, Self::Error> {
        let pair = <[String; 2]>::try_from(texts).ok().filter(|pair| !pair.contains(&String::new()));
        pair.map(Self).ok_or("must be two delimiters")
    }
}

impl<'v> Deserialize<'v> for Fields {
    fn deserialize<D: Deserializer<'v>>(deserializer: D) -> Result<Self, D::Error> {
        let OneOrMore(mut fields) = OneOrMore::<String>::deserialize(deserializer)?;
        fields.iter_mut().filter(|field| !field.starts_with('/')).for_each(|field| field.insert(0, '/'));
        Ok(Self(fields))
    }
}

/// A namespace may be written with the dot that follows it.
pub(super) fn namespace<'v, D: Deserializer<'v>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Some(String::deserialize(deserializer)?.trim_end_matches('.').to_owned()))
}

impl From<WrittenNaming> for Naming {
    fn from(written: WrittenNaming) -> Self {
        match written {
            WrittenNaming::Held(Fields(fields)) => Self { fields, given: Vec::new() },
            WrittenNaming::Given(names) => Self { fields: Vec::new(), given: typed_names(&names) },
        }
    }
}

fn typed_names(names: &Catalogue<SharedSchema>) -> Vec<(String, Type)> {
    names.pairs().map(|(name, schema)| (name.to_owned(), Type::Schema(schema.schema()))).collect()
}

impl From<WrittenHandle> for Handle {
    fn from(written: WrittenHandle) -> Self {
        let OneOrMore(types) = written.types;
        let port = Port {
            types: if types.iter().any(|name| name == "any") { Vec::new() } else { types },
            is_required: written.required,
            max_edges: written.max,
            attaches: written.attach,
            leads_back: written.back,
            enters_body: written.body,
            ..Port::default()
        };
        Self { port, is_failure: written.failure }
    }
}
