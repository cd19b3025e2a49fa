//! Runs blocks up to each call of a tool or model. The host makes the call, in whatever way it waits, and replies.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::program::{Instruction, Sequence};
use super::size::{Size, nests_deeper};
use super::{Context, Object, RunError, evaluate, evaluate_condition, traces};
use crate::base::limits;
use crate::base::text::quoted;
use crate::schema::Kinds;
use crate::workflow::Action;

/// The places at which a result breaks its contract that an error names.
const SHOWN_FAULTS: usize = 5;

/// What a run needs next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Request {
    Tool {
        block: String,
        tool: String,
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        arguments: Value,
    },
    Model {
        block: String,
        model: String,
        prompt: String,
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        inputs: Value,
        parameters: ModelParameters,
        #[cfg_attr(test, ts(type = "{ [key: string]: Json }"))]
        meta: Value,
        /// What the answer must satisfy, in `json` mode.
        #[cfg_attr(test, ts(type = "{ [keyword: string]: Json } | null"))]
        schema: Option<Value>,
    },
    Done {
        /// The state keys that were written, traces included.
        #[cfg_attr(test, ts(type = "{ [name: string]: Json }"))]
        updates: Object,
    },
}

/// Those that the block sets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ModelParameters {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<i32>,
}

/// One run of some blocks.
pub struct BlockRun {
    context: Context,
    written: indexmap::IndexSet<String, rustc_hash::FxBuildHasher>,
    frames: Vec<Frame>,
    /// The block that waits for a reply, and its evaluated `in`.
    waiting: Option<(Arc<Instruction>, Value)>,
}

enum Frame {
    Blocks(Sequence, usize),
    Loop {
        owner: Arc<Instruction>,
        items: std::vec::IntoIter<Value>,
        rounds: usize,
        collected: Vec<Value>,
        size: Size,
        outer: Object,
    },
}

impl BlockRun {
    pub(super) fn new(blocks: Sequence, context: Context) -> Self {
        Self { context, written: Default::default(), frames: vec![Frame::Blocks(blocks, 0)], waiting: None }
    }

    /// Runs up to the next call, or to the end.
    pub fn advance(&mut self) -> Result<Request, RunError> {
        if self.waiting.is_some() {
            return Err(RunError::Call("The last request has had no reply.".to_owned()));
        }
        while let Some(frame) = self.frames.last_mut() {
            let (instruction, outcome) = match frame {
                Frame::Blocks(blocks, next) => {
                    let Some(instruction) = blocks.get(*next).cloned() else {
                        self.frames.pop();
                        continue;
                    };
                    *next += 1;
                    (instruction.clone(), self.begin(instruction))
                }
                Frame::Loop { owner, .. } => (owner.clone(), self.next_round().map(|()| None)),
            };
            if let Some(request) = outcome.map_err(|error| error.in_block(&instruction.block.id))? {
                return Ok(request);
            }
        }
        let state = &mut self.context.state;
        Ok(Request::Done {
            updates: self.written.drain(..).filter_map(|name| state.swap_remove_entry(&name)).collect(),
        })
    }

    /// Takes the answer to the last request, checks it against the block's contract, and stores it.
    pub fn reply(&mut self, answer: Value, timestamp: Option<&str>) -> Result<(), RunError> {
        let (instruction, inputs) =
            self.waiting.take().ok_or_else(|| RunError::Call("Nothing was requested.".to_owned()))?;
        let block = &instruction.block;
        let wanted = match block.action {
            Action::Llm { json: true, .. } => Kinds::OBJECT,
            Action::Llm { .. } => Kinds::STRING,
            _ => Kinds::all(),
        };
        if !wanted.contains(Kinds::of(&answer)) {
            let why = format!("the model answered with {}, not {}", Kinds::of(&answer).describe(), wanted.describe());
            return Err(RunError::Execution(why).in_block(&block.id));
        }
        let masker = traces::masker_of(&instruction, &inputs, &self.context);
        let trace = traces::trace(&instruction, &inputs, &answer, &masker, timestamp);
        self.store(&instruction, answer).map_err(|error| error.masked(&masker).in_block(&block.id))?;
        self.write(format!("_trace_{}", block.id), trace);
        Ok(())
    }

    /// The text without the credentials that the waiting call was given, for an error that the host words.
    pub fn mask(&self, text: &str) -> String {
        let masker =
            self.waiting.as_ref().map(|(instruction, inputs)| traces::masker_of(instruction, inputs, &self.context));
        masker.unwrap_or_default().text(text).into_owned()
    }

    fn begin(&mut self, instruction: Arc<Instruction>) -> Result<Option<Request>, RunError> {
        let (block, context) = (&instruction.block, &self.context);
        let (request, inputs) = match &block.action {
            Action::Task { arguments, value } => {
                evaluate(arguments, context)?;
                return self.store(&instruction, evaluate(value, context)?).map(|()| None);
            }
            Action::If { condition, .. } => {
                let branch = usize::from(!evaluate_condition(condition, context)?);
                self.frames.push(Frame::Blocks(instruction.bodies[branch].clone(), 0));
                return Ok(None);
            }
            Action::ForEach { items, .. } => {
                let items = match evaluate(&items.as_str().into(), context)? {
                    Value::Array(items) => items.into_iter(),
                    other => {
                        return Err(RunError::Execution(format!(
                            "{items} is {}, not a list",
                            Kinds::of(&other).describe()
                        )));
                    }
                };
                let outer = context.locals.clone();
                self.frames.push(Frame::Loop {
                    owner: instruction,
                    items,
                    rounds: 0,
                    collected: Vec::new(),
                    size: Size::default(),
                    outer,
                });
                return Ok(None);
            }
            Action::Tool { tool, arguments } => {
                let arguments = evaluate(arguments, context)?;
                (Request::Tool { block: block.id.clone(), tool: tool.clone(), arguments: arguments.clone() }, arguments)
            }
            Action::Llm { model, prompt, arguments, json, temperature, max_tokens } => {
                let prompt = crate::base::value::text_of(&evaluate(&prompt.as_str().into(), context)?);
                let inputs = evaluate(arguments, context)?;
                let request = Request::Model {
                    block: block.id.clone(),
                    model: model.clone(),
                    prompt,
                    inputs: inputs.clone(),
                    parameters: ModelParameters {
                        temperature: *temperature,
                        max_tokens: max_tokens.map(|limit| limit as i32),
                    },
                    meta: block.meta.clone(),
                    schema: json
                        .then(|| block.schema.clone().filter(Value::is_object).unwrap_or(json!({ "type": "object" }))),
                };
                (request, inputs)
            }
        };
        self.waiting = Some((instruction, inputs));
        Ok(Some(request))
    }

    /// Collects from the round that has just ended, and starts the next or ends the loop.
    fn next_round(&mut self) -> Result<(), RunError> {
        let Some(Frame::Loop { owner, mut items, rounds, mut collected, mut size, outer }) = self.frames.pop() else {
            return Ok(());
        };
        let Action::ForEach { item_var, index_var, collect, .. } = &owner.block.action else { return Ok(()) };
        if let Some(name) = collect.as_ref().filter(|_| rounds > 0) {
            let unset =
                || RunError::Execution(format!("round {} left nothing under {} to collect", rounds - 1, quoted(name)));
            let result = self.context.state.get(name).ok_or_else(unset)?;
            size.add(result).map_err(|limit| RunError::Execution(format!("what it collects has {limit}")))?;
            collected.push(result.clone());
        }
        let Some(item) = items.next() else {
            self.context.locals = outer;
            return self.store(&owner, collected.into());
        };
        self.context.locals.extend([(item_var.clone(), item), (index_var.clone(), rounds.into())]);
        let body = Frame::Blocks(owner.bodies[0].clone(), 0);
        self.frames.extend([Frame::Loop { owner, items, rounds: rounds + 1, collected, size, outer }, body]);
        Ok(())
    }

    fn store(&mut self, instruction: &Instruction, result: Value) -> Result<(), RunError> {
        let Some(name) = &instruction.block.out else { return Ok(()) };
        if nests_deeper(&result, limits::NESTING / 2) {
            return Err(RunError::Execution(format!("the result nests more than {} levels deep", limits::NESTING / 2)));
        }
        if let Some(report) =
            instruction.contract.as_ref().map(|contract| contract.validate(&result)).filter(|report| !report.ok)
        {
            let places: Vec<_> = report
                .errors
                .iter()
                .take(SHOWN_FAULTS)
                .map(|error| format!("{}: {}", error.path, error.message))
                .collect();
            return Err(RunError::Execution(format!("the result breaks its contract at {}", places.join("; "))));
        }
        self.write(name.clone(), result);
        Ok(())
    }

    fn write(&mut self, name: String, value: Value) {
        self.written.insert(name.clone());
        self.context.state.insert(name, value);
    }
}
