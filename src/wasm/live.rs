//! The exports behind JavaScript's `LiveWorkflow`.

use wasm_bindgen::prelude::*;

use super::{Answer, decoded, read, read_options, thrown, to_json};
use crate::host::Given;
use crate::{Cursor, Edit, EditError, Handles, LiveWorkflow, StepRef, Symbol};

#[wasm_bindgen]
pub struct Live(LiveWorkflow);

#[wasm_bindgen]
impl Live {
    #[wasm_bindgen(constructor)]
    pub fn new(text: Vec<u8>, options: &str) -> Answer<Live> {
        Ok(Self(LiveWorkflow::new(decoded(text)?, read_options(options, false)?.as_ref().clone())))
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
        to_json(&self.0.step(&read("step", step, StepRef::read)?).map_err(refused)?)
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
    pub fn can_connect(
        &self,
        from: &str,
        to: &str,
        source_handle: Option<String>,
        target_handle: Option<String>,
    ) -> Answer {
        let (from, to) = (read("from", from, StepRef::read)?, read("to", to, StepRef::read)?);
        let handles = Handles { source_handle, target_handle, replacing: None };
        to_json(&self.0.can_connect_with(&from, &to, &handles).map_err(refused)?)
    }

    #[wasm_bindgen(js_name = connectTargets)]
    pub fn connect_targets(&self, from: &str) -> Answer {
        to_json(&self.0.connect_targets(&read("from", from, StepRef::read)?).map_err(refused)?)
    }

    pub fn usages(&self, symbol: &str) -> Answer {
        to_json(&self.0.usages(&read("symbol", symbol, Symbol::read)?).map_err(refused)?)
    }

    pub fn completions(&mut self, cursor: &str) -> Answer {
        let cursor = read("cursor", cursor, |given| {
            Ok(Cursor {
                step: given.optional("step", StepRef::read)?,
                field: given.required_text("field")?,
                offset: given.optional("offset", Given::count)?,
                text: given.optional("text", Given::text)?,
            })
        })?;
        to_json(&self.0.completions(&cursor).map_err(refused)?)
    }
}

fn read_edit(json: &str) -> Answer<Edit> {
    read("edit", json, |given| Edit::from_value(given.value))
}

fn refused(error: EditError) -> String {
    thrown("EditError", &error)
}
