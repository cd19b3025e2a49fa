//! What one request, and all of them together, may take.

use std::num::{NonZeroU16, NonZeroUsize};
use std::time::Duration;

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The largest body of a request
    #[arg(long, value_name = "BYTES", default_value_t = 8 << 20)]
    pub max_body: usize,

    /// Open connections; further ones wait to be accepted
    #[arg(long, value_name = "N", default_value = "256")]
    pub max_connections: NonZeroU16,

    /// Requests that are worked on at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    workers: Option<NonZeroU16>,

    /// For a request's headers to arrive, which also closes idle connections
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub header_timeout: Duration,

    /// For a request's body to arrive, and for the answer to be taken
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub body_timeout: Duration,

    /// For the work on a request, with its wait for a worker
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub work_timeout: Duration,
}

impl Limits {
    pub fn workers(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.workers.map_or_else(cores, |count| count.get().into())
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("it must be above 0 and at most {LONGEST_SECONDS}"))
}
