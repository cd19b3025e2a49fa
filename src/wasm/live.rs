//! The exports behind JavaScript's `LiveWorkflow`.

use wasm_bindgen::prelude::*;

use super::{Answer, from_json, read_options, thrown, to_json};
use crate::LiveWorkflow;

#[wasm_bindgen]
pub struct Live(LiveWorkflow);

#[wasm_bindgen]
impl Live {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, is_object: bool, options: &str) -> Answer<Live> {
        Ok(Self(LiveWorkflow::new(text, read_options(options, is_object)?)))
    }

    pub fn report(&self) -> Answer {
        to_json(&self.0.report())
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

    pub fn edit(&mut self, edit: &str) -> Answer {
        to_json(&self.0.edit(&from_json("the edit", edit)?).map_err(|error| thrown("EditError", &error))?)
    }
}
