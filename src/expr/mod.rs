//! The small languages inside a workflow's strings. They know nothing of steps or scopes.

mod evaluate;
mod functions;
mod lexer;
mod mistakes;
mod operators;
mod parser;
pub mod placeholder;
pub mod reference;
mod syntax;

pub use evaluate::constant_truth;
#[cfg(feature = "runtime")]
pub use evaluate::truth;
pub use parser::{Language, can_follow_dot, parse};
pub use syntax::{Accessor, Comparison, Expr, ExprKind, Operator, Segment, SyntaxError};
