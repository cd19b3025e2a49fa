//! The exports behind `flowvet` and `flowvet/canvas`.

mod live;
mod report;

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use self::report::GivenReport;
use super::{Answer, OptionTexts, mistaken, parse, read_options, refused, thrown, to_json};
use crate::engine::Submission;
use crate::host::{normal_form, parse_settings};
use crate::{Environment, Validated};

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
    Ok(crate::summarize(&read::<GivenReport>("report", report)?.into()))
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

fn read<T: DeserializeOwned>(name: &str, json: &str) -> Answer<T> {
    crate::host::read(name, &parse(name, json)?).map_err(mistaken)
}
