//! Links the library's exports into a wasm module. Cargo keeps a program for each set of features, where a `cdylib`
//! would be overwritten, and so all modules can be built in one folder.
#![cfg_attr(target_family = "wasm", no_main)]

use flowvet as _;

#[cfg(not(target_family = "wasm"))]
fn main() {}
