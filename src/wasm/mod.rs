//! The wasm exports, and nothing else. Workflows, options, edits and reports cross as JSON text, which is two to three
//! times as fast as reading or building objects through the boundary. Only a few small values cross as objects.

#[cfg(feature = "runtime")]
mod claims;
#[cfg(target_arch = "wasm32")]
mod heap;
#[cfg(any(not(feature = "runtime"), feature = "wasm-dev"))]
mod live;
mod options;
mod report;
#[cfg(feature = "runtime")]
mod runtime;
#[cfg(feature = "runtime")]
mod step;

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use self::options::{OptionTexts, read_options};
use crate::engine::Submission;
use crate::host::{normal_form, parse_settings};
use crate::{Environment, Refusal, Stage, Validated};

/// The error is named after the class that the package throws in its place.
type Answer<T = String> = Result<T, js_sys::Error>;

#[wasm_bindgen]
pub fn validate(text: Vec<u8>, is_object: bool, options: &OptionTexts) -> Answer {
    let options = read_options(options, is_object)?;
    to_json(&Submission::of(decoded(text)?, &options).report(&options))
}

#[wasm_bindgen]
pub fn load(text: &str, is_object: bool, options: &OptionTexts) -> Answer {
    to_json(&crate::load(text, &read_options(options, is_object)?))
}

#[wasm_bindgen]
pub fn compile(text: &str, is_object: bool, options: &OptionTexts) -> Answer {
    to_json(&crate::compile(
        &Validated::new(text, &read_options(options, is_object)?).map_err(|refusal| refused(&refusal))?,
    ))
}

#[wasm_bindgen]
pub fn requirements(text: &str, is_object: bool, options: &OptionTexts) -> Answer {
    to_json(&needs_of(text, is_object, options)?)
}

#[wasm_bindgen(js_name = missingRequirements)]
pub fn missing_requirements(text: &str, is_object: bool, options: &OptionTexts) -> Answer {
    to_json(&needs_of(text, is_object, options)?.into_iter().filter(|need| !need.satisfied).collect::<Vec<_>>())
}

fn needs_of(text: &str, is_object: bool, options: &OptionTexts) -> Answer<Vec<crate::Requirement>> {
    crate::checked_requirements(text, &read_options(options, is_object)?).map_err(|refusal| refused(&refusal))
}

#[wasm_bindgen]
pub fn rules(kind: Option<String>, options: &OptionTexts) -> Answer {
    to_json(&read_options(options, false)?.rules(kind.as_deref()))
}

#[wasm_bindgen]
pub fn summarize(report: &str) -> Answer {
    Ok(crate::summarize(&read::<report::GivenReport>("report", report)?.into()))
}

#[wasm_bindgen(js_name = bundledEnvironment)]
pub fn bundled_environment(name: &str) -> Answer {
    let unknown = || thrown("TypeError", &"the one bundled environment is \"neurosurfer\"");
    Environment::bundled_json(name).map(str::to_owned).ok_or_else(unknown)
}

#[wasm_bindgen(js_name = parseEnvironment)]
pub fn parse_environment(text: &str) -> Answer {
    let normal = parse_settings("the environment", text).and_then(|value| normal_form(&value));
    let normal = normal.map_err(mistaken)?;
    Environment::from_normal_form(&normal).map_err(mistaken)?;
    Ok(normal.to_string())
}

#[wasm_bindgen(js_name = packageFiles)]
pub fn package_files(text: &str) -> String {
    crate::Package::parse(text).map_or("null".to_owned(), |package| package.to_json())
}

#[wasm_bindgen(js_name = packageEntrypoint)]
pub fn package_entrypoint(files: &str) -> Answer {
    to_json(&crate::Package::parse(files).and_then(|package| package.entrypoint()))
}

#[wasm_bindgen(js_name = packageOverride)]
pub fn package_override(files: &str, step: &str) -> Answer {
    to_json(&crate::Package::parse(files).and_then(|package| package.override_of(step)))
}

#[cfg(any(not(feature = "runtime"), feature = "wasm-dev"))]
#[wasm_bindgen(js_name = renameInPackage)]
pub fn rename_in_package(files: &str, symbol: &str, to: &str, options: &OptionTexts) -> Answer {
    let mut package = crate::Package::parse(files).ok_or_else(|| thrown("TypeError", &"that is not a package"))?;
    let (symbol, options) = (read("symbol", symbol)?, read_options(options, false)?);
    package.rename(&symbol, to, &options).map_err(|error| thrown("EditError", &error))?;
    Ok(package.to_json())
}

#[wasm_bindgen]
pub fn kinds(format: &str) -> Answer {
    let format = crate::host::read("the format", &format.into()).map_err(mistaken)?;
    to_json(&crate::kinds(format))
}

/// A large text comes as bytes, since the glue copies a string one character at a time.
fn decoded(text: Vec<u8>) -> Answer {
    simdutf8::basic::from_utf8(&text).map(str::to_owned).map_err(mistaken)
}

fn parse(what: &str, json: &str) -> Answer<serde_json::Value> {
    crate::host::parse_value(what, json).map_err(mistaken)
}

fn read<T: DeserializeOwned>(name: &str, json: &str) -> Answer<T> {
    crate::host::read(name, &parse(name, json)?).map_err(mistaken)
}

fn to_json(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(|error| thrown("Error", &error))
}

fn refused(refusal: &Refusal) -> js_sys::Error {
    let class = match refusal.stage {
        Stage::Parse | Stage::References => "ValidationPhaseError",
        Stage::Types => "TypeEnvironmentError",
        Stage::Lowering => "LoweringError",
    };
    let error = thrown(class, refusal);
    let report = to_json(&refusal.report).ok().and_then(|json| js_sys::JSON::parse(&json).ok());
    _ = js_sys::Reflect::set(&error, &"report".into(), &report.unwrap_or_default());
    error
}

/// The caller's mistake.
fn mistaken(error: impl Display) -> js_sys::Error {
    thrown("TypeError", &error)
}

fn thrown(class: &str, message: &dyn Display) -> js_sys::Error {
    let error = js_sys::Error::new(&crate::base::text::secrets::mask(&message.to_string()));
    error.set_name(class);
    error
}
