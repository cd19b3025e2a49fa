//! `flowvet serve`, on servers that the tests start on a free port of loopback.

mod answers;
mod bad_requests;
mod examples;
mod lifetime;
mod packages;
mod policy;
mod server;
const SOUND: &str = "name: poem\nnodes:\n  - id: draft\n    instructions: Write a poem.\noutputs: [draft]\n";
/// It has one safe fix, and a fault that has none.
const FIXABLE: &str =
    "name: poem # mine\nnodes:\n  - id: draft\n    instructions: Use {} for {topic}.\noutputs: [draft]\n";
