//! From an edit to a patch of the document.

mod apply;
mod edges;
mod fixing;
mod package;
mod patching;
mod rename;
mod steps;

pub(crate) use fixing::FIX_ROUNDS;
pub(super) use patching::keys;
