//! The native build on a workflow that comes on standard input. `benches/native.bench.mjs` runs it.

use std::time::{Duration, Instant};

use flowvet::{Edit, Environment, LiveWorkflow, Options, validate};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut options = Options::default();
    options.environment = Environment::bundled("neurosurfer").ok_or("no bundled environment")?;
    let mut live = LiveWorkflow::new(text.as_str(), options.clone());
    let agents: Vec<_> =
        live.outline().steps.into_iter().filter(|step| step.kind == "base" && step.parent.is_none()).collect();
    let (from, to) = (&agents[agents.len() / 2 - 7].id, &agents[agents.len() / 2].id);
    let prompt = |text: &str| json!({ "op": "setField", "step": to, "field": "instructions", "value": text });
    let edge = |op: &str| json!({ "op": op, "from": from, "to": to });
    let mut per_edit = |pair: [Value; 2]| -> Result<f64, flowvet::OptionsError> {
        let edits = [Edit::from_value(&pair[0])?, Edit::from_value(&pair[1])?];
        Ok(fastest_ms(|| edits.iter().for_each(|edit| assert!(live.edit(edit).is_ok()))) / 2.0)
    };
    let times = json!({
        "validate": fastest_ms(|| assert!(validate(&text, &options).ok)),
        "parse": fastest_ms(|| assert!(serde_json::from_str::<Value>(&text).is_ok())),
        "prompt": per_edit([prompt("Review {topic}."), prompt("Review {topic} again.")])?,
        "edge": per_edit([edge("connect"), edge("disconnect")])?,
    });
    println!("{times}");
    Ok(())
}

fn fastest_ms(mut work: impl FnMut()) -> f64 {
    let (start, mut fastest) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(500) {
        let run = Instant::now();
        work();
        fastest = fastest.min(run.elapsed());
    }
    fastest.as_secs_f64() * 1000.0
}
