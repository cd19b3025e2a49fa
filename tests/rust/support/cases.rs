//! The cases in `tests/conformance`, whose README gives their format.

use std::fs;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use flowvet::{Config, Environment, Format, Options};
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub call: String,
    #[serde(default)]
    pub workflow: Value,
    #[serde(default)]
    environment: Map<String, Value>,
    #[serde(default)]
    config: Map<String, Value>,
    pub expect: Expectation,
    #[serde(skip)]
    options: OnceLock<Options>,
    /// The keys that only some calls have.
    #[serde(flatten)]
    pub given: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Expectation {
    pub ok: bool,
    pub issues: Vec<Map<String, Value>>,
    pub absent: Vec<String>,
    pub exactly: bool,
    pub stage: Option<String>,
    pub value: Value,
    pub error: Option<String>,
    pub state: Map<String, Value>,
    pub output: Option<Value>,
    pub calls: Vec<Map<String, Value>>,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let entries = Format::ALL.into_iter().flat_map(|format| fs::read_dir(folder.join(format.name())).unwrap());
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.iter().flat_map(|file| read_json::<Vec<Case>>(file)).collect()
});

pub fn cases_for(call: &str) -> Vec<&'static Case> {
    let cases: Vec<_> = CASES.iter().filter(|case| case.call == call).collect();
    assert!(!cases.is_empty(), "there are no {call} cases");
    cases
}

impl Case {
    pub fn text(&self) -> String {
        match &self.workflow {
            Value::String(text) => text.clone(),
            object => format!("{object:#}"),
        }
    }

    pub fn options(&self) -> Options {
        self.options.get_or_init(|| self.read_options()).clone()
    }

    fn read_options(&self) -> Options {
        let mut options = Options::default();
        options.environment = Environment::parse(&self.full_environment().to_string()).unwrap();
        options.config = Config::parse(&Value::from(self.config.clone()).to_string()).unwrap();
        options
    }

    fn full_environment(&self) -> Value {
        let mut own = self.environment.clone();
        let Some(Value::String(name)) = own.remove("extends") else { return own.into() };
        let mut full: Map<String, Value> =
            read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("environments/{name}.json")));
        if let Some(Value::Array(tools)) = own.remove("tools") {
            full["tools"].as_array_mut().unwrap().extend(tools);
        }
        full.extend(own);
        full.into()
    }
}

fn read_json<T: serde::de::DeserializeOwned>(file: &Path) -> T {
    let text = fs::read_to_string(file).unwrap();
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}
