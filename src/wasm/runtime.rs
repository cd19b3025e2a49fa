//! The exports behind `flowvet/runtime` and `flowvet/langgraph`.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::{Answer, OptionTexts, parse, read_options, refused, thrown, to_json};
use crate::Validated;
use crate::base::text::quoted;
use crate::base::value::MAX_SAFE_INTEGER;
use crate::runtime::{self, Context, Object, RunError};

#[wasm_bindgen(js_name = coerceInputs)]
pub fn coerce_inputs(text: &str, is_object: bool, options: &OptionTexts, inputs: &str) -> Answer {
    let (inputs, options) = (parse("the inputs", inputs)?, read_options(options, is_object)?);
    let coerced = runtime::coerce_inputs(text, &inputs, &options).map_err(failed)?;
    let is_rounded = |value: &Value| !value.is_f64() && value.as_f64().is_some_and(|n| n.abs() > MAX_SAFE_INTEGER);
    if let Some((name, _)) = coerced.iter().find(|(name, value)| inputs[name].is_string() && is_rounded(value)) {
        let why = format!("The inputs are not valid: {} is an integer that JavaScript would round.", quoted(name));
        return Err(failed(RunError::Inputs(why)));
    }
    to_json(&coerced)
}

#[wasm_bindgen]
pub fn evaluate(template: &str, context: &str) -> Answer {
    to_json(&runtime::evaluate(&parse("the template", template)?, &read_context(context)?).map_err(failed)?)
}

#[wasm_bindgen(js_name = evaluateCondition)]
pub fn evaluate_condition(text: &str, context: &str) -> Answer {
    to_json(&runtime::evaluate_condition(text, &read_context(context)?).map_err(failed)?)
}

#[wasm_bindgen]
pub fn dereference(schema: &str, schemas: &str) -> Answer {
    to_json(&runtime::dereference(&parse("the schema", schema)?, &read_schemas(schemas)?).map_err(failed)?)
}

#[wasm_bindgen]
pub struct SchemaValidator(runtime::Validator);

#[wasm_bindgen]
impl SchemaValidator {
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &str, schemas: &str) -> Answer<SchemaValidator> {
        runtime::Validator::new(&parse("the schema", schema)?, &read_schemas(schemas)?).map(Self).map_err(failed)
    }

    pub fn validate(&self, value: &str) -> Answer {
        to_json(&self.0.validate(&parse("the value", value)?))
    }
}

#[wasm_bindgen]
pub struct Program(runtime::Program);

#[wasm_bindgen]
impl Program {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, is_object: bool, options: &OptionTexts) -> Answer<Program> {
        let validated =
            Validated::new(text, &read_options(options, is_object)?).map_err(|refusal| refused(&refusal))?;
        runtime::Program::new(&validated).map(Self).map_err(failed)
    }

    pub fn plan(&self) -> Answer {
        to_json(self.0.plan())
    }

    pub fn inputs(&self, inputs: &str) -> Answer {
        to_json(&self.0.inputs(&parse("the inputs", inputs)?).map_err(failed)?)
    }

    #[wasm_bindgen(js_name = outputReads)]
    pub fn output_reads(&self) -> Answer {
        to_json(&self.0.output_reads())
    }

    pub fn output(&self, context: &str) -> Answer {
        to_json(&self.0.output(&read_context(context)?).map_err(failed)?)
    }

    pub fn start(&self, index: usize, context: &str) -> Answer<BlockRun> {
        self.0.start(index, read_context(context)?).map(BlockRun).map_err(failed)
    }
}

#[wasm_bindgen]
pub struct BlockRun(runtime::BlockRun);

#[wasm_bindgen]
impl BlockRun {
    pub fn advance(&mut self) -> Answer {
        to_json(&self.0.advance().map_err(failed)?)
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.mask(text)
    }

    pub fn reply(&mut self, answer: &str, timestamp: &str) -> Answer<()> {
        self.0.reply(parse("the reply", answer)?, Some(timestamp)).map_err(failed)
    }
}

fn read_context(json: &str) -> Answer<Context> {
    Context::from_value(&parse("the context", json)?).map_err(failed)
}

fn read_schemas(json: &str) -> Answer<Object> {
    match parse("schemas", json)? {
        Value::Null => Ok(Object::new()),
        Value::Object(schemas) => Ok(schemas),
        _ => Err(thrown("TypeError", &"schemas must be an object")),
    }
}

fn failed(error: RunError) -> js_sys::Error {
    let class = match &error {
        RunError::Refused(refusal) => return refused(refusal),
        RunError::Inputs(_) => "WorkflowCompilerError",
        RunError::Execution(_) => "ExecutionError",
        RunError::Evaluation(_) => "EvaluationError",
        RunError::Call(_) => "TypeError",
    };
    thrown(class, &error)
}
