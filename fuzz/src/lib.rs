//! The fuzz targets' properties, with the parts of the tests' support that they use.

mod properties;
#[path = "../../tests/rust/support"]
pub mod support {
    pub mod edits;
    pub mod invariants;
    pub mod text;
}

pub use properties::*;
