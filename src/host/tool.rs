//! A tool that the host offers, in MCP's shape.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Catalogue, Given, OptionsError, SharedSchema};
use crate::base::text::NameList;
use crate::schema::{Others, Schema, Wanted};

#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    /// Unknown without an `inputSchema`.
    pub parameters: Option<Parameters>,
    pub settings: Option<Parameters>,
    pub output_schema: Option<SharedSchema>,
    pub capabilities: Vec<String>,
    pub secret_parameters: Vec<SecretParameter>,
}

/// The named values that an object schema takes.
#[derive(Clone, Debug, Default)]
pub struct Parameters {
    pub all: Catalogue<Schema>,
    pub required: NameList,
    /// The list is complete, as far as the schema says.
    pub closed: bool,
    /// The schema refuses other names in so many words.
    pub sealed: bool,
}

#[derive(Clone, Debug)]
pub struct SecretParameter {
    pub name: String,
    pub is_connection_url: bool,
    pub help: Option<String>,
}

impl Tool {
    pub(super) fn read(given: &Given) -> Result<Self, OptionsError> {
        given.no_slips_for(&["inputSchema", "outputSchema", "settingsSchema", "capabilities", "secretParameters"])?;
        let parameters = |schema: &Given| Ok(Parameters::of(schema.schema()?));
        let secrets = |all: &Given| all.pairs()?.iter().map(|(name, one)| SecretParameter::read(name, one)).collect();
        Ok(Self {
            name: given.required_text("name")?,
            parameters: given.optional("inputSchema", parameters)?,
            settings: given.optional("settingsSchema", parameters)?,
            output_schema: given.optional("outputSchema", Given::schema)?.cloned().map(SharedSchema::new),
            capabilities: given.optional("capabilities", Given::texts)?.unwrap_or_default(),
            secret_parameters: given.optional("secretParameters", secrets)?.unwrap_or_default(),
        })
    }

    pub fn parameter(&self, name: &str) -> Option<&Schema> {
        self.parameters.as_ref()?.get(name)
    }

    pub fn secret_parameter(&self, name: &str) -> Option<&SecretParameter> {
        self.secret_parameters.iter().find(|parameter| parameter.name == name)
    }
}

impl Parameters {
    fn of(schema: &Value) -> Self {
        let schema = Schema::new(schema);
        let alternatives = schema.alternatives(Wanted::All);
        let mut parameters = Self { closed: true, sealed: true, ..Self::default() };
        for merged in &alternatives {
            for (name, schema) in &merged.properties {
                match parameters.all.get(name) {
                    None => parameters.all.insert(name, schema.clone()),
                    // Branches that disagree about a parameter leave its type unknown.
                    Some(known) if alternatives.len() > 1 && known != schema => {
                        parameters.all.insert(name, Schema::new(&true.into()))
                    }
                    Some(_) => {}
                }
            }
            parameters.closed &= merged.is_closed();
            parameters.sealed &= merged.others == Others::Refused;
        }
        let others: Vec<FxHashSet<_>> = alternatives.iter().skip(1).map(|merged| merged.required().collect()).collect();
        let required = alternatives.iter().take(1).flat_map(|merged| merged.required());
        for name in required.filter(|name| others.iter().all(|other| other.contains(name))) {
            parameters.required.add(name);
        }
        parameters
    }

    pub fn get(&self, name: &str) -> Option<&Schema> {
        self.all.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all.names.iter()
    }
}

impl SecretParameter {
    fn read(name: &str, given: &Given) -> Result<Self, OptionsError> {
        given.no_slips_for(&["format"])?;
        let is_connection_url = given.optional("format", Given::text)?.is_some_and(|format| format == "connection-url");
        Ok(Self { name: name.to_owned(), is_connection_url, help: given.optional("help", Given::text)? })
    }
}
