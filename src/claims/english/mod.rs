//! English as far as it does not depend on the findings: sentences, tokens, word classes, numbers and units.

pub mod calendar;
mod class;
pub mod lexicon;
pub mod numbers;
pub mod sentences;
mod stems;
pub mod tokens;
pub mod units;

pub use class::Class;
pub(super) use class::classes;
pub use stems::{key_of, root, roots_of, stem, stems_of};
