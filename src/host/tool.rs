//! A tool that the host offers, in MCP's shape.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Catalogue, SharedSchema};
use crate::base::text::NameList;
use crate::schema::{Others, Schema, Wanted};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    /// Unknown without an `inputSchema`.
    #[serde(rename = "inputSchema")]
    pub parameters: Option<Parameters>,
    #[serde(rename = "settingsSchema")]
    pub settings: Option<Parameters>,
    pub output_schema: Option<SharedSchema>,
    #[serde(default)]
    pub capabilities: Vec<String>,
    #[serde(default, deserialize_with = "secret_parameters")]
    pub secret_parameters: Vec<SecretParameter>,
}

/// The named values that an object schema takes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "SharedSchema")]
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
    pub fn parameter(&self, name: &str) -> Option<&Schema> {
        self.parameters.as_ref()?.get(name)
    }

    pub fn secret_parameter(&self, name: &str) -> Option<&SecretParameter> {
        self.secret_parameters.iter().find(|parameter| parameter.name == name)
    }
}

impl From<SharedSchema> for Parameters {
    fn from(schema: SharedSchema) -> Self {
        let schema = schema.schema();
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
}

impl Parameters {
    pub fn get(&self, name: &str) -> Option<&Schema> {
        self.all.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all.names.iter()
    }
}

fn secret_parameters<'v, D: serde::Deserializer<'v>>(deserializer: D) -> Result<Vec<SecretParameter>, D::Error> {
    #[derive(Deserialize)]
    struct Written {
        format: Option<String>,
        help: Option<String>,
    }

    let parameter = |(name, written): (&str, &Written)| SecretParameter {
        name: name.to_owned(),
        is_connection_url: written.format.as_deref() == Some("connection-url"),
        help: written.help.clone(),
    };
    Ok(Catalogue::deserialize(deserializer)?.pairs().map(parameter).collect())
}
