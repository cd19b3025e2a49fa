//! `flowvet serve`: the engine behind HTTP. It keeps nothing between requests.

mod body;
mod connections;
mod fields;
mod impatient;
mod limits;
mod operations;
mod reply;
mod routes;
mod signals;
mod text;
mod workers;

use crate::Policy;
use tokio::net::TcpListener;

use self::limits::Limits;
use self::signals::StopSignals;
use crate::cli::commands::flags::Flags;
use crate::cli::output::terminal;
use crate::cli::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8787)]
    port: u16,

    /// The address to listen on. There is no authentication, so think before leaving loopback
    #[arg(long, default_value = "127.0.0.1")]
    host: String,

    /// Present if any of them is given.
    #[command(flatten)]
    settings: Option<Flags>,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let policy = arguments.settings.as_ref().map(Flags::options).transpose()?.map(Policy::new);
    // One thread moves the bytes, and the blocking ones do all the work.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(arguments.limits.workers())
        .thread_stack_size(crate::workspace::STACK_BYTES)
        .build()
        .map_err(|error| Failure::new(format!("cannot start the server: {error}")))?;
    std::panic::set_hook(Box::new(log_panic));
    let outcome = runtime.block_on(listen(arguments, policy));
    // Work that timed out may still be running, and nobody waits for its answer.
    runtime.shutdown_background();
    outcome.map(|()| Status::Accepted)
}

async fn listen(Arguments { host, port, limits, .. }: &Arguments, policy: Option<Policy>) -> Result<(), Failure> {
    let failure = |error| Failure::new(format!("cannot listen on {host}, port {port}: {error}"));
    // Before the address is printed, so that whoever reads it can stop the server cleanly.
    let signals = StopSignals::new().map_err(failure)?;
    let listener = TcpListener::bind((host.as_str(), *port)).await.map_err(failure)?;
    terminal::print(&format!("Listening on http://{}", listener.local_addr().map_err(failure)?))?;
    connections::serve(listener, routes::router(policy, limits), limits, signals).await;
    Ok(())
}

/// A panic's message may quote a workflow, so only its place is logged.
fn log_panic(panic: &std::panic::PanicHookInfo) {
    let place = panic.location().map_or(String::new(), |place| format!(" at {place}"));
    terminal::print_error(&format!("error: a request failed on a bug in flowvet{place}"));
}
