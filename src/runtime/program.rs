//! A block workflow that is ready to run.

use std::sync::Arc;

use serde_json::Value;

use super::schemas::Schemas;
use super::templates::{self, evaluate_leniently};
use super::{BlockRun, Context, Object, Request, RunError, Validator, inputs};
use crate::Environment;
use crate::engine::gate::{Validated, compile};
use crate::formats::Plan;
use crate::workflow::{Action, Block, BlocksPlan};

/// The plan of a block workflow, with its contracts compiled. Runs of it share nothing.
pub struct Program {
    plan: BlocksPlan,
    top: Sequence,
}

/// The end of a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finished {
    /// What the blocks stored, with their traces.
    pub state: Object,
    /// The workflow's `output`, evaluated against that.
    pub output: Value,
}

pub(super) type Sequence = Arc<[Arc<Instruction>]>;

pub(super) struct Instruction {
    /// Without its inner blocks, which are in `bodies`.
    pub block: Block,
    pub contract: Option<Validator>,
    /// Those of its tool.
    pub secret_parameters: Vec<String>,
    pub bodies: Vec<Sequence>,
}

impl Program {
    /// Fails for a graph or canvas, which its own engine runs, and for a contract that cannot be compiled.
    pub fn new(validated: &Validated) -> Result<Self, RunError> {
        let Plan::Blocks(plan) = compile(validated) else {
            return Err(RunError::Call(
                "Only block workflows can be run; graphs and canvases have engines of their own.".to_owned(),
            ));
        };
        let known = validated.environment().schemas.iter().flat_map(|all| all.names.iter().zip(all.items()));
        let schemas = Schemas(Arc::new(known.map(|(id, schema)| (id.to_owned(), schema.value.clone())).collect()));
        Ok(Self { top: sequence(plan.steps.clone(), validated.environment(), &schemas)?, plan })
    }

    /// What it runs.
    pub fn plan(&self) -> &BlocksPlan {
        &self.plan
    }

    /// The inputs as a run gets them.
    pub fn inputs(&self, given: &Value) -> Result<Object, RunError> {
        inputs::for_blocks(&self.plan.inputs, given)
    }

    /// Starts one top-level block, for a host that schedules them itself. The state need hold only the block's `reads`.
    pub fn start(&self, index: usize, context: Context) -> Result<BlockRun, RunError> {
        let block =
            self.top.get(index).ok_or_else(|| RunError::Call(format!("There is no top-level block {index}.")))?;
        Ok(BlockRun::new(Arc::new([block.clone()]), context))
    }

    /// The names that the state need hold for [`Self::output`].
    pub fn output_reads(&self) -> Vec<String> {
        templates::references(&self.plan.output).into_iter().map(|reference| reference.root).collect()
    }

    /// The run's result, given its final state.
    pub fn output(&self, context: &Context) -> Result<Value, RunError> {
        evaluate_leniently(&self.plan.output, context)
    }

    /// Runs every block. `call` answers each request for a tool or a model, and its errors pass through.
    /// There is no clock here, so traces have no timestamp.
    pub fn run<E: From<RunError>>(
        &self,
        inputs: &Value,
        config: &Value,
        mut call: impl FnMut(&Request) -> Result<Value, E>,
    ) -> Result<Finished, E> {
        let given = Context::from_value(&Value::from_iter([("config", config.clone())]))?;
        let context = Context { inputs: self.inputs(inputs)?, ..given };
        let mut run = BlockRun::new(self.top.clone(), context.clone());
        loop {
            match run.advance()? {
                Request::Done { updates } => {
                    let context = Context { state: updates, ..context };
                    return Ok(Finished { output: self.output(&context)?, state: context.state });
                }
                request => run.reply(call(&request)?, None)?,
            }
        }
    }
}

fn sequence(blocks: Vec<Block>, environment: &Environment, schemas: &Schemas) -> Result<Sequence, RunError> {
    blocks.into_iter().map(|block| instruction(block, environment, schemas).map(Arc::new)).collect()
}

fn instruction(mut block: Block, environment: &Environment, schemas: &Schemas) -> Result<Instruction, RunError> {
    let bodies = match &mut block.action {
        Action::If { then, r#else, .. } => vec![then, r#else],
        Action::ForEach { body, .. } => vec![body],
        _ => Vec::new(),
    };
    let bodies = bodies
        .into_iter()
        .map(|body| sequence(std::mem::take(body), environment, schemas))
        .collect::<Result<_, _>>()?;
    let contract =
        block.schema.as_ref().filter(|_| block.out.is_some()).map(|schema| Validator::among(schema, schemas));
    let contract = contract.transpose().map_err(|error| RunError::Execution(error.to_string()).in_block(&block.id))?;
    let tool = if let Action::Tool { tool, .. } = &block.action { environment.tool(tool) } else { None };
    let secret_parameters =
        tool.iter().flat_map(|tool| &tool.secret_parameters).map(|secret| secret.name.clone()).collect();
    Ok(Instruction { block, contract, secret_parameters, bodies })
}
