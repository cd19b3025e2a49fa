//! All tests of the crate from outside, as one program: linking one for each file takes longer than the tests do.

mod claims;
mod cli;
mod engine;
mod env_files;
mod formats;
mod fuzzed;
mod live;
mod python;
mod runtime;
mod serve;
mod support;
