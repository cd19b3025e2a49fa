//! The exports behind JavaScript's `LiveWorkflow`.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use super::{Answer, OptionTexts, decoded, mistaken, parse, read, read_options, thrown, to_json};
use crate::{Edit, EditError, Handles, LiveWorkflow};

#[wasm_bindgen]
pub struct Live(LiveWorkflow);

#[wasm_bindgen]
impl Live {
    #[wasm_bindgen(constructor)]
    pub fn new(text: Vec<u8>, options: &OptionTexts) -> Answer<Live> {
        Ok(Self(LiveWorkflow::new(decoded(text)?, read_options(options, false)?)))
    }

    pub fn report(&self) -> Answer {
        to_json(self.0.report())
    }

    pub fn outline(&self) -> Answer {
        to_json(&self.0.outline())
    }

    pub fn text(&self) -> String {
        self.0.text().to_owned()
    }

    pub fn workflow(&self) -> Answer {
        to_json(&self.0.workflow())
    }

    pub fn step(&self, step: &str) -> Answer {
        to_json(&self.0.step(&read("step", step)?).map_err(refused)?)
    }

    pub fn requirements(&self) -> Answer {
        to_json(&self.0.checked_requirements().map_err(refused)?)
    }

    pub fn edit(&mut self, edit: &str) -> Answer {
        to_json(&self.0.edit(&read_edit(edit)?).map_err(refused)?)
    }

    /// Apart from `edit`, so that a large text is not wrapped in JSON on its way in.
    #[wasm_bindgen(js_name = replaceText)]
    pub fn replace_text(&mut self, text: Vec<u8>) -> Answer {
        to_json(&self.0.edit(&Edit::Replace { workflow: decoded(text)?.into() }).map_err(refused)?)
    }

    pub fn preview(&mut self, edit: &str) -> Answer {
        to_json(&self.0.preview(&read_edit(edit)?).map_err(refused)?)
    }

    #[wasm_bindgen(js_name = applySafeFixes)]
    pub fn apply_safe_fixes(&mut self) -> Answer {
        to_json(&self.0.apply_safe_fixes())
    }

    #[wasm_bindgen(js_name = canConnect)]
    pub fn can_connect(&self, from: &str, to: &str, handles: JsValue) -> Answer<JsValue> {
        let verdict = self.0.can_connect_with(&read("from", from)?, &read("to", to)?, &read_handles(handles)?);
        verdict.map_err(refused)?.serialize(&Serializer::json_compatible()).map_err(mistaken)
    }

    #[wasm_bindgen(js_name = connectTargets)]
    pub fn connect_targets(&self, from: &str, handles: JsValue) -> Answer {
        to_json(&self.0.connect_targets_with(&read("from", from)?, &read_handles(handles)?).map_err(refused)?)
    }

    pub fn form(&self, step: &str) -> Answer {
        to_json(&self.0.form(&read("step", step)?).map_err(refused)?)
    }

    pub fn cause(&self, issue: &str) -> Answer {
        to_json(&self.0.cause(&read("issue", issue)?).map_err(refused)?)
    }

    pub fn usages(&self, symbol: &str) -> Answer {
        to_json(&self.0.usages(&read("symbol", symbol)?).map_err(refused)?)
    }

    pub fn completions(&mut self, cursor: &str) -> Answer {
        to_json(&self.0.completions(&read("cursor", cursor)?).map_err(refused)?)
    }
}

fn read_edit(json: &str) -> Answer<Edit> {
    Edit::from_value(&parse("edit", json)?).map_err(mistaken)
}

/// The package has made this object itself, so reading it runs none of the caller's code.
fn read_handles(handles: JsValue) -> Answer<Handles> {
    serde_wasm_bindgen::from_value(handles).map_err(mistaken)
}

fn refused(error: EditError) -> js_sys::Error {
    thrown("EditError", &error)
}
