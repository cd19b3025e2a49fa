//! The small languages inside a workflow's strings. They know nothing of steps or scopes.

pub mod cursor;
mod evaluate;
mod free_path;
mod functions;
pub mod javascript;
pub mod jinja;
mod lexer;
mod mistakes;
mod operators;
mod parser;
pub mod placeholder;
pub mod python;
pub mod reference;
mod syntax;

pub use evaluate::constant_truth;
#[cfg(feature = "runtime")]
pub use evaluate::truth;
pub use free_path::FreePath;
pub use parser::{Language, can_follow_dot, parse};
pub use syntax::{Accessor, Comparison, Expr, ExprKind, Operator, Segment, SyntaxError};
