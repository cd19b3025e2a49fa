//! What is known about a value before the run: types, and the part of JSON Schema that gives them.
//!
//! This is deliberately less than a JSON Schema validator, which would triple the editor's download.
//! Whatever it does not understand is unknown, so it never refuses what a full validator accepts.

mod bounds;
mod coercion;
mod compatible;
mod fit;
mod form;
mod keywords;
mod kinds;
mod types;

pub use bounds::Bounded;
pub use coercion::coerce;
pub use fit::{Fit, Leniency};
pub use form::malformed_keyword;
pub use keywords::{Merged, Others, Schema, Wanted};
pub use kinds::Kinds;
pub use types::{Key, PathFault, Shape, Type};
