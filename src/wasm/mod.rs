//! The wasm exports, and nothing else. Everything crosses as JSON text, which `JSON.parse` reads faster than
//! objects can be built through the boundary.

#[cfg(feature = "runtime")]
mod claims;
#[cfg(target_arch = "wasm32")]
mod heap;
#[cfg(not(feature = "runtime"))]
mod live;
#[cfg(feature = "runtime")]
mod runtime;
#[cfg(feature = "runtime")]
mod step;

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::engine::Submission;
use crate::host::{Given, OptionsError, normal_form, parse_settings};
use crate::{Environment, Options, Refusal, Stage, Validated};

/// The error is JSON too: the class that JavaScript should throw, and its message.
type Answer<T = String> = Result<T, String>;

#[wasm_bindgen]
pub fn validate(text: Vec<u8>, is_object: bool, options: &str) -> Answer {
    let options = read_options(options, is_object)?;
    to_json(&Submission::of(decoded(text)?, &options).report(&options))
}

#[wasm_bindgen]
pub fn load(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::load(text, &*read_options(options, is_object)?))
}

#[wasm_bindgen]
pub fn compile(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&crate::compile(
        &Validated::new(text, &*read_options(options, is_object)?).map_err(|refusal| refused(&refusal))?,
    ))
}

#[wasm_bindgen]
pub fn requirements(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&needs_of(text, is_object, options)?)
}

#[wasm_bindgen(js_name = missingRequirements)]
pub fn missing_requirements(text: &str, is_object: bool, options: &str) -> Answer {
    to_json(&needs_of(text, is_object, options)?.into_iter().filter(|need| !need.satisfied).collect::<Vec<_>>())
}

fn needs_of(text: &str, is_object: bool, options: &str) -> Answer<Vec<crate::Requirement>> {
    crate::checked_requirements(text, &*read_options(options, is_object)?).map_err(|refusal| refused(&refusal))
}

#[wasm_bindgen]
pub fn rules(kind: Option<String>, options: &str) -> Answer {
    to_json(&read_options(options, false)?.rules(kind.as_deref()))
}

#[wasm_bindgen]
pub fn summarize(report: &str) -> Answer {
    let report = crate::host::read("report", &parse("report", report)?).map_err(|error| thrown("TypeError", &error))?;
    Ok(crate::summarize(&report))
}

#[wasm_bindgen(js_name = bundledEnvironment)]
pub fn bundled_environment(name: &str) -> Answer {
    let unknown = || thrown("TypeError", &"the one bundled environment is \"neurosurfer\"");
    Environment::bundled_json(name).map(str::to_owned).ok_or_else(unknown)
}

#[wasm_bindgen(js_name = parseEnvironment)]
pub fn parse_environment(text: &str) -> Answer {
    let normal = parse_settings("the environment", text).and_then(|value| normal_form(&value));
    let normal = normal.map_err(|error| thrown("TypeError", &error))?;
    Environment::from_normal_form(&normal).map_err(|error| thrown("TypeError", &error))?;
    Ok(normal.to_string())
}

#[wasm_bindgen(js_name = packageEntrypoint)]
pub fn package_entrypoint(files: &str) -> Answer {
    to_json(&crate::Package::parse(files).and_then(|package| package.entrypoint()))
}

#[wasm_bindgen(js_name = packageOverride)]
pub fn package_override(files: &str, step: &str) -> Answer {
    to_json(&crate::Package::parse(files).and_then(|package| package.override_of(step)))
}

#[cfg(not(feature = "runtime"))]
#[wasm_bindgen(js_name = renameInPackage)]
pub fn rename_in_package(files: &str, symbol: &str, to: &str, options: &str) -> Answer {
    let mut package = crate::Package::parse(files).ok_or_else(|| thrown("TypeError", &"that is not a package"))?;
    let (symbol, options) = (read("symbol", symbol, crate::Symbol::read)?, read_options(options, false)?);
    package.rename(&symbol, to, &options).map_err(|error| thrown("EditError", &error))?;
    Ok(package.to_json())
}

#[wasm_bindgen]
pub fn kinds(format: &str) -> Answer {
    let format = crate::host::read("the format", &format.into()).map_err(|error| thrown("TypeError", &error))?;
    to_json(&crate::kinds(format))
}

/// A large text comes as bytes, since the glue copies a string one character at a time.
fn decoded(text: Vec<u8>) -> Answer {
    String::from_utf8(text).map_err(|error| thrown("TypeError", &error))
}

/// A host passes the same environment with every call, so the last options read are kept.
fn read_options(json: &str, is_object: bool) -> Answer<Rc<Options>> {
    thread_local! {
        static LAST: RefCell<Option<(String, Rc<Options>)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        if let Some((_, options)) =
            last.as_ref().filter(|(known, options)| known == json && options.omit_locations == is_object)
        {
            return Ok(options.clone());
        }
        let options = read("options", json, |given| Options::from_value(given.value))?;
        let options = Rc::new(Options { omit_locations: is_object, ..options });
        *last = Some((json.to_owned(), options.clone()));
        Ok(options)
    })
}

fn parse(what: &str, json: &str) -> Answer<serde_json::Value> {
    crate::host::parse_value(what, json).map_err(|error| thrown("TypeError", &error))
}

fn read<T>(name: &str, json: &str, reader: fn(&Given) -> Result<T, OptionsError>) -> Answer<T> {
    reader(&Given::new(name, &parse(name, json)?)).map_err(|error| thrown("TypeError", &error))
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
    serde_json::json!({ "class": class, "message": crate::base::text::secrets::mask(&message.to_string()) }).to_string()
}
