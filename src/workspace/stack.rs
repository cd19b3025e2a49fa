//! Checks recurse as deep as a workflow nests, which the limits bound.

use std::thread;

/// Twice what a main thread has on Linux. Only the pages that are used take memory.
pub const STACK_BYTES: usize = 16 << 20;

/// Does the work on a stack that the deepest workflow fits on, whatever the caller's thread has.
///
/// # Panics
///
/// If no thread can be started.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("no thread could be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
