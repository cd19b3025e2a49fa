//! How well claims are checked against tables: `cargo run --example accuracy -- FOLDER [--held-out | --tuning] [--list]`.
//!
//! Each JSON file in the folder is a list of entries. An entry has a `table`, and any of these:
//!
//! - `text`, or a list `true`: texts that are right, so that an issue in one is an alarm
//! - `planted.false`, or a list `false`: sentences that are wrong, and should be caught
//! - `narratives`: texts without labels, whose flagged sentences are counted
//!
//! `--held-out` takes every third entry from the first, and `--tuning` the others. `--list` prints each sentence of note.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use flowvet::Thresholds;
use flowvet::claims::{ClaimExplanation, Findings, explain_claims};
use serde_json::{Value, json};

/// How many there were, and how many of them had an issue.
#[derive(Default)]
struct Share(usize, usize);

#[derive(Default)]
struct Tally {
    refused: usize,
    right: Share,
    wrong: Share,
    unlabelled: Share,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let folder = arguments.first().ok_or("name a folder of narratives with their tables")?;
    let mut files: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_, std::io::Error>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    let mut rows = Vec::new();
    for file in files {
        let (entries, mut tally): (Vec<Value>, _) =
            (serde_json::from_str(&fs::read_to_string(&file)?)?, Tally::default());
        let is_taken = |at: usize| !has(if at.is_multiple_of(3) { "--tuning" } else { "--held-out" });
        for (at, entry) in entries.iter().enumerate().filter(|&(at, _)| is_taken(at)) {
            let name = format!("{}#{at}", file.file_stem().unwrap_or_default().display());
            tally.add(entry, &|line| {
                if has("--list") {
                    println!("{name} {line}")
                }
            });
        }
        rows.push(tally.row(&file));
    }
    println!(
        "| file | tables refused | right texts with an alarm | wrong sentences caught | unlabelled sentences flagged |"
    );
    println!("|---|--:|--:|--:|--:|\n{}", rows.join("\n"));
    Ok(())
}

impl Tally {
    fn add(&mut self, entry: &Value, note: &dyn Fn(String)) {
        let findings = match Findings::from_value(&json!({ "tables": [entry["table"]] })) {
            Ok(findings) => findings,
            Err(error) => {
                self.refused += 1;
                return note(format!("REFUSED {error}"));
            }
        };
        let explain = |text: &str| explain_claims(&[text], &findings, &Thresholds::default());
        for text in texts(&entry["text"]).chain(texts(&entry["true"])) {
            let ClaimExplanation { check, .. } = explain(text);
            self.right.add(!check.valid);
            check.issues.iter().for_each(|issue| note(format!("ALARM {} => {}", issue.sentence, issue.message)));
        }
        for text in texts(&entry["planted"]["false"]).chain(texts(&entry["false"])) {
            let is_caught = !explain(text).check.valid;
            self.wrong.add(is_caught);
            if !is_caught {
                note(format!("MISSED {text}"));
            }
        }
        for text in texts(&entry["narratives"]) {
            let ClaimExplanation { check, sentences, .. } = explain(text);
            for sentence in sentences {
                self.unlabelled.add(!sentence.issues.is_empty());
                let messages: Vec<_> = sentence.issues.iter().map(|&at| check.issues[at].message.as_str()).collect();
                let words = &text[sentence.span.start..sentence.span.end];
                note(if messages.is_empty() {
                    format!("PASSED {words}")
                } else {
                    format!("FLAGGED {words} => {}", messages.join(" "))
                });
            }
        }
    }

    fn row(&self, file: &Path) -> String {
        let name = file.file_name().unwrap_or_default().display();
        format!("| {name} | {} | {} | {} | {} |", self.refused, self.right, self.wrong, self.unlabelled)
    }
}

/// One text, or a list of them.
fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Value::as_str)
}

impl Share {
    fn add(&mut self, has_issue: bool) {
        *self = Self(self.0 + 1, self.1 + usize::from(has_issue));
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(all, flagged) = *self;
        if all == 0 { Ok(()) } else { write!(out, "{flagged} of {all} ({:.1}%)", 100.0 * flagged as f64 / all as f64) }
    }
}
