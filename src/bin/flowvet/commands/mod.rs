//! One module a command, each with its `Arguments` and a `run` function.

pub mod check;
pub mod claims;
pub mod env;
pub mod explain;
pub mod plan;
pub mod requirements;
pub mod results;
pub mod rules;
pub mod schema;
