//! The one linker. It resolves the names of parents, ends and ports, for every format.

mod edges;
mod nesting;

pub use edges::{Edges, Loose, Looseness, proposed_edges};
pub use nesting::{Misplacement, Nesting, Scope};
