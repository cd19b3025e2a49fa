//! Reads an agent's reply, or its failure.

use serde_json::Value;

use super::StepValidation;

pub enum Reply {
    Answered(Value),
    Failed(String),
    TimedOut,
}

impl Reply {
    /// The agent's verdict, or the note that says why there is none.
    pub fn verdict(&self) -> Result<StepValidation, String> {
        let verdict = match self {
            Self::Failed(message) => return Err(format!("agent failed: {message}")),
            Self::TimedOut => return Err("agent timed out".into()),
            Self::Answered(Value::String(text)) => unfenced(text).parse().ok().as_ref().and_then(verdict_in),
            Self::Answered(answer) => verdict_in(answer),
        };
        verdict.ok_or_else(|| "agent gave an unusable answer".into())
    }
}

fn verdict_in(answer: &Value) -> Option<StepValidation> {
    let issues = answer["issues"].as_array()?.iter().map(|issue| issue.as_str().map(str::to_owned));
    Some(StepValidation { valid: answer["valid"].as_bool()?, issues: issues.collect::<Option<_>>()? })
}

/// What stands inside a Markdown code fence, without the name of its language.
fn unfenced(text: &str) -> &str {
    let text = text.trim();
    if !["```", "~~~"].iter().any(|fence| text.starts_with(fence) && text.ends_with(fence)) {
        return text;
    }
    text.trim_matches(['`', '~']).trim_start().trim_start_matches(|c: char| c.is_ascii_alphanumeric())
}
