//! The wasm exports, and nothing else. Workflows, options, edits and reports cross as JSON text, which is two to three
//! times as fast as reading or building objects through the boundary. Only a few small values cross as objects.

#[cfg(feature = "runtime")]
mod claims;
#[cfg(any(not(feature = "runtime"), feature = "wasm-dev"))]
mod editor;
#[cfg(target_arch = "wasm32")]
mod heap;
mod options;
#[cfg(feature = "runtime")]
mod runtime;
#[cfg(feature = "runtime")]
mod step;

use std::fmt::Display;

use serde::Serialize;

use self::options::{OptionTexts, read_options};
use crate::{Refusal, Stage};

/// The error is named after the class that the package throws in its place.
type Answer<T = String> = Result<T, js_sys::Error>;

fn parse(what: &str, json: &str) -> Answer<serde_json::Value> {
    crate::host::parse_value(what, json).map_err(mistaken)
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
