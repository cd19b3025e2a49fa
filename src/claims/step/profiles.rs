//! The built-in output profiles.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::StepValidation;
use super::input::Input;
use crate::base::text::is_blank;

pub fn built_in(profile: &str, input: &Input, validation: &StepValidation) -> Option<Value> {
    match profile {
        "insights" => Some(insights(input)),
        "markdown" => Some(markdown(input, validation).into()),
        _ => None,
    }
}

fn insights(input: &Input) -> Value {
    let lists = [("explanation", "keyPoints"), ("temporal", "insights"), ("correlation", "insights")];
    let mut seen = FxHashSet::default();
    let insights: Vec<&str> =
        lists.into_iter().flat_map(|(part, key)| input.texts(part, key)).filter(|text| seen.insert(*text)).collect();
    json!({
        "summary": input.text("explanation", "summary").unwrap_or(input.result()),
        "insights": insights,
        "recommendations": input.list("explanation", "recommendations"),
    })
}

fn markdown(input: &Input, validation: &StepValidation) -> String {
    let mut blocks = vec![
        format!("# {}", on_one_line(input.objective().unwrap_or("Analysis"))),
        input.result().trim_start_matches(['\r', '\n']).trim_end().to_owned(),
        section("Key points", input.texts("explanation", "keyPoints")),
        section("Recommendations", input.texts("explanation", "recommendations")),
        section("Validation issues", validation.issues.iter().map(String::as_str).filter(|issue| !is_blank(issue))),
    ];
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn section<'a>(heading: &str, items: impl Iterator<Item = &'a str>) -> String {
    let lines: String = items.map(|item| format!("\n- {}", on_one_line(item))).collect();
    if lines.is_empty() { lines } else { format!("## {heading}\n{lines}") }
}

/// A line break would end the heading or the item.
fn on_one_line(text: &str) -> String {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
