//! The wasm exports, and nothing else. Everything crosses as JSON text, which `JSON.parse` reads faster than
//! objects can be built through the boundary.

#[cfg(not(feature = "runtime"))]
mod live;
#[cfg(feature = "runtime")]
mod runtime;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::check::Checked;
use crate::{Environment, Options, Refusal, Stage, Validated};

/// The error is JSON too: the class that JavaScript should throw, and its message.
type Answer<T = String> = Result<T, String>;

#[wasm_bindgen]
pub fn validate(text: String, is_object: bool, options: &str) -> Answer {
    let options = read_options(options, is_object)?;
    to_json(&Checked::of(text, &options).report(&options))
}

#[wasm_bindgen]
pub fn load(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::load(text, &read_options(options, is_object)?))
}

#[wasm_bindgen]
pub fn compile(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::compile(
        &Validated::new(text, &read_options(options, is_object)?).map_err(|refusal| refused(&refusal))?,
    ))
}

#[wasm_bindgen]
pub fn requirements(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::requirements(text, &read_options(options, is_object)?))
}

#[wasm_bindgen(js_name = missingRequirements)]
pub fn missing_requirements(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::missing_requirements(text, &read_options(options, is_object)?))
}

#[wasm_bindgen]
pub fn rules(kind: Option<String>) -> Answer {
    to_json(&kind.map_or_else(crate::rules, |kind| crate::rules_about(&kind)))
}

#[wasm_bindgen]
pub fn summarize(report: &str) -> Answer {
    Ok(crate::summarize(&from_json("the report", report)?))
}

#[wasm_bindgen(js_name = bundledEnvironment)]
pub fn bundled_environment(name: &str) -> Answer {
    let unknown = || thrown("TypeError", &"the one bundled environment is \"neurosurfer\"");
    Environment::bundled_json(name).map(str::to_owned).ok_or_else(unknown)
}

fn read_options(json: &str, is_object: bool) -> Answer<Options> {
    let options = crate::host::parse_value("the options", json).and_then(|value| Options::from_value(&value));
    Ok(Options { omit_locations: is_object, ..options.map_err(|error| thrown("TypeError", &error))? })
}

fn parse(what: &str, json: &str) -> Answer<serde_json::Value> {
    crate::host::parse_value(what, json).map_err(|error| thrown("TypeError", &error))
}

fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> Answer<T> {
    serde_json::from_value(parse(what, json)?)
        .map_err(|error| thrown("TypeError", &format_args!("{what} is malformed: {error}")))
}

fn to_json(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(|error| thrown("Error", &error))
}

fn refused(refusal: &Refusal) -> String {
    let class = match refusal.stage {
        Stage::Parse | Stage::References => "ValidationPhaseError",
        Stage::Types => "TypeEnvironmentError",
        Stage::Lowering => "LoweringError",
    };
    let (message, report) =
        (serde_json::Value::from(refusal.to_string()), to_json(&refusal.report).unwrap_or_default());
    format!(r#"{{"class":"{class}","message":{message},"report":{report}}}"#)
}

fn thrown(class: &str, message: &dyn std::fmt::Display) -> String {
    serde_json::json!({ "class": class, "message": crate::text::secrets::mask(&message.to_string()) }).to_string()
}
