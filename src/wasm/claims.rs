//! The exports that check a narrative.

use wasm_bindgen::prelude::*;

use super::{Answer, OptionTexts, mistaken, read_options, to_json};
use crate::claims::{self, Findings};

#[wasm_bindgen(js_name = checkClaims)]
pub fn check_claims(claims: Vec<String>, findings: &str, options: &OptionTexts) -> Answer {
    let thresholds = &read_options(options, false)?.config.claims;
    to_json(&claims::check_claims(&claims, &read_findings(findings)?, thresholds).in_utf16(&claims))
}

#[wasm_bindgen(js_name = explainClaims)]
pub fn explain_claims(claims: Vec<String>, findings: &str, options: &OptionTexts) -> Answer {
    let thresholds = &read_options(options, false)?.config.claims;
    to_json(&claims::explain_claims(&claims, &read_findings(findings)?, thresholds).in_utf16(&claims))
}

fn read_findings(text: &str) -> Answer<Findings> {
    Findings::parse(text).map_err(mistaken)
}
