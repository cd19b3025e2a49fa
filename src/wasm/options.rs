//! The options of a call. A host passes the same ones again and again, so the last that were read are kept.

use std::cell::RefCell;
use std::thread::LocalKey;

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use super::{Answer, mistaken, parse};
use crate::Options;

#[wasm_bindgen]
extern "C" {
    /// Options as two JSON texts. They stay in JavaScript until they differ from the last, so a known environment is
    /// not even copied, and another `file` or `config` does not have it read again.
    #[wasm_bindgen(typescript_type = "{ readonly environment: string | undefined; readonly rest: string }")]
    pub type OptionTexts;

    #[wasm_bindgen(method, getter)]
    fn environment(this: &OptionTexts) -> Option<JsString>;

    #[wasm_bindgen(method, getter)]
    fn rest(this: &OptionTexts) -> JsString;
}

type Last = RefCell<Option<(JsString, Options)>>;

thread_local! {
    static LAST_ENVIRONMENT: Last = const { RefCell::new(None) };
    static LAST_REST: Last = const { RefCell::new(None) };
}

pub(super) fn read_options(texts: &OptionTexts, is_object: bool) -> Answer<Options> {
    let mut options = remembered(&LAST_REST, texts.rest())?;
    if let Some(text) = texts.environment() {
        options.environment = remembered(&LAST_ENVIRONMENT, text)?.environment;
    }
    Ok(Options { omit_locations: is_object, ..options })
}

fn remembered(last: &'static LocalKey<Last>, text: JsString) -> Answer<Options> {
    last.with_borrow_mut(|last| {
        let options = match last.take().filter(|(known, _)| *known == text) {
            Some((_, options)) => options,
            None => Options::from_value(&parse("options", &String::from(&text))?).map_err(mistaken)?,
        };
        Ok(last.insert((text, options)).1.clone())
    })
}
