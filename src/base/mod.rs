//! What every layer uses, and what knows of none.

pub mod limits;
pub mod text;
pub mod value;
