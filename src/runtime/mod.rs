//! What only a run needs: input coercion, templates, JSON Schema, and running block workflows.
//!
//! ```
//! use flowvet::runtime::{Program, Request};
//! use flowvet::{Options, Validated};
//! use serde_json::json;
//!
//! let workflow = r#"
//! inputs: {city: {type: string}}
//! nodes: [{id: ask, type: llm, model: any, prompt: "Describe ${inputs.city}.", out: answer}]
//! output: "${answer}"
//! "#;
//! let program = Program::new(&Validated::new(workflow, &Options::default())?)?;
//! let finished = program.run(&json!({ "city": "Oslo" }), &json!({}), |request| match request {
//!     Request::Model { prompt, .. } => Ok::<_, Box<dyn std::error::Error>>(json!(prompt.to_uppercase())),
//!     _ => Err("no tools here".into()),
//! })?;
//! assert_eq!(finished.output, "DESCRIBE OSLO.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block_run;
mod costly_patterns;
mod error;
mod inputs;
mod metered;
mod program;
mod python;
mod schema_graph;
mod schemas;
mod size;
mod templates;
mod traces;
mod validator;

pub use block_run::{BlockRun, ModelParameters, Request};
pub use error::RunError;
pub use inputs::coerce_inputs;
pub use program::{Finished, Program};
pub use schemas::dereference;
pub use templates::{Context, evaluate, evaluate_condition};
pub use validator::{InstanceError, InstanceReport, Validator};

/// A JSON object.
pub type Object = serde_json::Map<String, serde_json::Value>;
