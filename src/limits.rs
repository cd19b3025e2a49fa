//! Every bound on what is read. Past one, the answer is `limit-exceeded`.

pub const TEXT_BYTES: usize = 32 << 20;
pub const STEPS: usize = 65_536;
/// Lists and mappings inside each other. A body takes two levels.
pub const NESTING: usize = 200;
/// Values that YAML aliases may add to a document.
pub const ALIAS_VALUES: usize = 1_000_000;
/// Bytes of text that YAML aliases may add to a document.
pub const ALIAS_BYTES: usize = 32 << 20;
pub const EXPRESSION_DEPTH: usize = 100;
/// Issues listed in one report; the rest are counted.
pub const ISSUES: usize = 10_000;
/// The parents above one node of a canvas.
pub const PARENTS: usize = 100;
