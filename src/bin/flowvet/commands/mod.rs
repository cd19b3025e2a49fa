//! One module a command, each with its `Arguments` and a `run` function.

pub mod check;
pub mod claims;
pub mod results;
