//! The stages of the validation step, between which JavaScript awaits its callbacks.

use wasm_bindgen::prelude::*;

use super::{Answer, OptionTexts, mistaken, parse, read_options, to_json};
use crate::base::text::secrets::Masker;
use crate::claims::Findings;
use crate::claims::step::{Host, Input, Reply, Step};
use crate::host::parse_settings;

/// For an error's message that JavaScript words.
#[wasm_bindgen]
pub fn mask(text: &str) -> String {
    Masker::default().text(text).into_owned()
}

#[wasm_bindgen(js_name = stepClaims)]
pub fn step_claims(input: &str) -> Answer {
    to_json(&Input(parse_settings("the input", input).unwrap_or_default()).checked_texts())
}

#[wasm_bindgen]
pub struct ValidationStep {
    step: Step,
    reply: Option<Reply>,
}

#[wasm_bindgen]
impl ValidationStep {
    #[wasm_bindgen(constructor)]
    pub fn new(input: &str, options: &OptionTexts) -> Answer<ValidationStep> {
        let thresholds = &read_options(options, false)?.config.claims;
        let findings = Findings::parse(input).map_err(mistaken)?;
        Ok(Self { step: Step::start(&findings, thresholds), reply: None })
    }

    pub fn payload(&self) -> Answer {
        to_json(&self.step.payload())
    }

    #[wasm_bindgen(js_name = agentAnswered)]
    pub fn agent_answered(&mut self, answer: &str) {
        self.reply = Some(Reply::Answered(parse("the answer", answer).unwrap_or_default()));
    }

    #[wasm_bindgen(js_name = agentFailed)]
    pub fn agent_failed(&mut self, message: String) {
        self.reply = Some(Reply::Failed(message));
    }

    #[wasm_bindgen(js_name = agentTimedOut)]
    pub fn agent_timed_out(&mut self) {
        self.reply = Some(Reply::TimedOut);
    }

    pub fn conclude(&self, formatters: Vec<String>, task_id: Option<String>, has_store: bool) -> Answer {
        let host = Host { profile: None, formatters: &formatters, task_id: task_id.as_deref(), has_store };
        let mut conclusion = self.step.conclude(self.reply.as_ref(), &host);
        conclusion.answer = conclusion.answer.in_utf16();
        to_json(&conclusion)
    }
}
