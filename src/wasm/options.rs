//! The options of a call. A host passes the same ones again and again, so the last that were read are kept.

use std::cell::RefCell;
use std::thread::LocalKey;

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use super::{Answer, mistaken, parse};
use crate::{Environment, Options};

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

type Last<T> = RefCell<Option<(JsString, T)>>;

thread_local! {
    static LAST_ENVIRONMENT: Last<Environment> = const { RefCell::new(None) };
    static LAST_REST: Last<Options> = const { RefCell::new(None) };
}

pub(super) fn read_options(texts: &OptionTexts, is_object: bool) -> Answer<Options> {
    let mut options =
        remembered(&LAST_REST, texts.rest(), |text| Options::from_value(&parse("options", text)?).map_err(mistaken))?;
    if let Some(text) = texts.environment() {
        options.environment =
            remembered(&LAST_ENVIRONMENT, text, |text| Environment::parse_at(text, "/environment").map_err(mistaken))?;
    }
    Ok(Options { omit_locations: is_object, ..options })
}

fn remembered<T: Clone>(last: &'static LocalKey<Last<T>>, text: JsString, read: fn(&str) -> Answer<T>) -> Answer<T> {
    last.with_borrow_mut(|last| {
        let value = match last.take().filter(|(known, _)| *known == text) {
            Some((_, value)) => value,
            None => read(&String::from(&text))?,
        };
        Ok(last.insert((text, value)).1.clone())
    })
}
