//! Validation through the library.

mod conformance;
mod custom_rules;
mod environments;
mod limits;
mod locations;
mod near_misses;
mod package;
mod robustness;
mod secrets;
mod unchecked;
mod upstream;
