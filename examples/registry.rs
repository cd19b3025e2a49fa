//! A registry that cannot hold a broken workflow: `register` takes a `Validated`, and only the gate makes one.
//!
//! `cargo run --example registry --no-default-features`

use std::collections::BTreeMap;

use flowvet::{Environment, Options, OptionsError, Plan, Validated};

const NEWS: &str = "
name: news
inputs: {topic: string}
nodes:
  - id: find
    goal: Find news about {topic}.
    tools: [web_search]
outputs: [find]
";

#[derive(Default)]
struct Registry {
    plans: BTreeMap<String, Plan>,
}

impl Registry {
    fn register(&mut self, name: &str, workflow: &Validated) {
        self.plans.insert(name.to_owned(), flowvet::compile(workflow));
    }
}

fn main() -> Result<(), OptionsError> {
    let registry = submit_both()?;
    println!("The registry holds {:?}.", registry.plans.keys());
    Ok(())
}

fn submit_both() -> Result<Registry, OptionsError> {
    let mut options = Options::default();
    options.environment = Environment::parse("{tools: [{name: web_search}], providers: [openai]}")?;
    // The authors of the workflows do not get to switch rules off.
    options.config.inline_ignores = false;

    let mut registry = Registry::default();
    for (name, text) in [("news", NEWS), ("typo", &NEWS.replace("web_search", "web_serch"))] {
        match Validated::new(text, &options) {
            Ok(workflow) => registry.register(name, &workflow),
            Err(refusal) => println!("{name}: {refusal}"),
        }
    }
    Ok(registry)
}

#[test]
fn only_the_sound_workflow_is_registered() {
    assert!(submit_both().unwrap().plans.keys().eq(["news"]));
}
