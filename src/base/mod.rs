//! What every layer uses, and what knows of none.

#[cfg(test)]
pub mod dice;
pub mod limits;
pub mod text;
pub mod value;
