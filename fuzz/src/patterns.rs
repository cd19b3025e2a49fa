//! Custom rules' patterns, against `regex-lite`. An input is a pattern, and then a text.

use flowvet::{Config, Options, validate};
use serde_json::json;

use super::parts;

pub fn patterns(input: &str) {
    let [pattern, text] = parts(input);
    let rule = json!({ "id": "host/form", "summary": "A form.", "field": "goal", "mustNotMatch": pattern });
    let Ok(config) = Config::from_value(&json!({ "custom": [rule] })) else {
        return assert_ne!(pattern, "a", "the rule around the pattern must be sound");
    };
    let mut options = Options::default();
    options.config = config;
    let report = validate(&json!({ "name": "f", "nodes": [{ "id": "a", "goal": text }] }).to_string(), &options);
    let is_found = report.issues.iter().any(|issue| issue.rule == "host/form");
    // A blank field counts as absent. `\<` is a word's start to the library, and to us a sign, as in Python and JavaScript.
    let is_comparable = !text.trim().is_empty() && !pattern.contains("\\<") && !pattern.contains("\\>");
    if let (Ok(library), true) = (regex_lite::Regex::new(pattern), is_comparable) {
        assert_eq!(is_found, library.is_match(text));
    }
}
