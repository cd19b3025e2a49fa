//! Asking an agent from Rust: the one place where the library starts a thread or waits for a clock.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::CallbackError;
use super::reply::Reply;

/// A second opinion on the claims, usually a model's. A closure is one.
///
/// It runs on a thread of its own, so that the step can go on without it after the time-out. That thread cannot be
/// stopped: it ends when `review` returns, and a late answer is dropped. On wasm, which has no threads, the agent is
/// called directly and must keep its own time.
pub trait Agent: Send + Sync + 'static {
    /// Answers `{ "valid": bool, "issues": [string] }`, or a string that holds that as JSON, fenced or not.
    /// An error or a panic becomes a note among the issues.
    fn review(&self, call: &AgentCall) -> Result<Value, CallbackError>;
}

impl<F: Fn(&AgentCall) -> Result<Value, CallbackError> + Send + Sync + 'static> Agent for F {
    fn review(&self, call: &AgentCall) -> Result<Value, CallbackError> {
        self(call)
    }
}

/// One question to an agent.
#[derive(Debug)]
pub struct AgentCall {
    payload: Value,
    timed_out: AtomicBool,
}

impl AgentCall {
    /// `{ claims, findings, rules }`, without any raw series.
    pub fn payload(&self) -> &Value {
        &self.payload
    }

    /// Whether the step has stopped waiting, so that further work is wasted.
    pub fn has_timed_out(&self) -> bool {
        self.timed_out.load(Ordering::Relaxed)
    }
}

pub(super) fn ask(agent: Arc<dyn Agent>, payload: Value, timeout: Duration) -> Reply {
    let call = Arc::new(AgentCall { payload, timed_out: AtomicBool::new(false) });
    if cfg!(target_family = "wasm") {
        return reply_of(&*agent, &call);
    }
    let (sender, receiver) = mpsc::channel();
    let shared = Arc::clone(&call);
    let work = move || drop(sender.send(reply_of(&*agent, &shared)));
    if let Err(error) = thread::Builder::new().name("flowvet-agent".into()).spawn(work) {
        return Reply::Failed(error.to_string());
    }
    receiver.recv_timeout(timeout).unwrap_or_else(|_| {
        call.timed_out.store(true, Ordering::Relaxed);
        Reply::TimedOut
    })
}

fn reply_of(agent: &dyn Agent, call: &AgentCall) -> Reply {
    match catch_unwind(AssertUnwindSafe(|| agent.review(call))) {
        Ok(Ok(answer)) => Reply::Answered(answer),
        Ok(Err(error)) => Reply::Failed(error.to_string()),
        Err(panic) => Reply::Failed(panic_message(&*panic).to_owned()),
    }
}

fn panic_message(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked")
}
