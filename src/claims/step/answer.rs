//! What the step and its callbacks answer.

use serde::Serialize;
use serde_json::Value;

use crate::base::text::secrets::Masker;
use crate::claims::ClaimCheck;

/// Why an agent, a formatter or a store failed.
pub type CallbackError = Box<dyn std::error::Error + Send + Sync>;

/// The verdict, and the result that it speaks of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StepAnswer {
    /// The verdict.
    pub validation: StepValidation,
    /// The narrative, or else the first summary that is not blank. Issues never alter it.
    pub result: String,
    /// What the profile's formatter made, if there is one and it succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formatted_output: Option<Value>,
    /// The cross-check of `claims`, unless the step was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim_check: Option<ClaimCheck>,
    /// The input's `stepPlan` leaves the step out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    /// The texts that `claim_check` points into. They are not serialised.
    #[serde(skip)]
    pub claims: Vec<StepClaim>,
}

/// Whether the result can be trusted, and what stands against it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepValidation {
    /// No claim is contradicted, and the agent, or else the fallback, has no objection.
    pub valid: bool,
    /// The fallback's, the input's `errors`, the contradictions, then the agent's.
    pub issues: Vec<String>,
}

/// A text of the input that was checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepClaim {
    /// Where it stands in the input, such as `explanation.keyPoints[1]`.
    pub path: String,
    /// As written.
    pub text: String,
}

impl AsRef<str> for StepClaim {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl StepAnswer {
    /// The same, with spans in UTF-16 units.
    pub fn in_utf16(mut self) -> Self {
        self.claim_check = self.claim_check.map(|check| check.in_utf16(&self.claims));
        self
    }

    /// The same, fit to print: credentials are masked in `result` and `claims` too, as they are in all else.
    /// Spans in bytes still fit.
    pub fn masked(mut self) -> Self {
        self.result = Masker::default().text(&self.result).into_owned();
        self.claims.iter_mut().for_each(|claim| claim.text = masked_bytewise(&claim.text));
        self
    }
}

/// A mask has a star for each UTF-16 unit, and this one for each byte.
fn masked_bytewise(text: &str) -> String {
    let masked = Masker::default().text(text);
    let (mut units, mut bytewise) = (masked.encode_utf16(), String::with_capacity(text.len()));
    for character in text.chars() {
        if units.nth(character.len_utf16() - 1) == Some(b'*'.into()) {
            bytewise.extend(std::iter::repeat_n('*', character.len_utf8()));
        } else {
            bytewise.push(character);
        }
    }
    bytewise
}
