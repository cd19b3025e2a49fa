//! One module a command, each with its `Arguments` and a `run` function, and the flags that several share.

pub mod check;
pub mod claims;
pub mod env;
pub mod explain;
pub mod flags;
pub mod plan;
pub mod requirements;
pub mod rules;
pub mod schema;
