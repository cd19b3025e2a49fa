//! Helpers that every layer uses. They depend on no other layer.

#[cfg(test)]
pub mod dice;
pub mod file_names;
pub mod limits;
pub mod pointer;
#[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
pub mod slabs;
pub mod text;
pub mod value;
