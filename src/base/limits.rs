//! Every bound on what is read. Past one, the answer is `limit-exceeded`.

pub const TEXT_BYTES: usize = 32 << 20;
/// Keys, scalars, lists and mappings in one text.
pub const VALUES: usize = 4_000_000;
/// Placeholders and references in one workflow.
pub const PLACEHOLDERS: usize = 4_000_000;
/// Findings hold raw data, and so may be this many times as long as a workflow, with as many times the values.
#[cfg(feature = "runtime")]
pub const DATA_SCALE: usize = 4;
pub const STEPS: usize = 65_536;
/// Lists and mappings inside each other. A body takes two levels.
pub const NESTING: usize = 200;
/// Values that YAML aliases may add to a document.
pub const ALIAS_VALUES: usize = 1_000_000;
/// Bytes of text that YAML aliases may add to a document.
pub const ALIAS_BYTES: usize = 32 << 20;
pub const EXPRESSION_DEPTH: usize = 100;
/// Names, numbers and signs in one expression.
pub const EXPRESSION_TOKENS: usize = 250_000;
/// Faults found before the search stops.
pub const FAULTS: usize = 250_000;
/// Issues listed in one report; the rest are counted.
pub const ISSUES: usize = 10_000;
/// Bytes of text in the issues of one report; the rest are counted.
pub const REPORT_BYTES: usize = 32 << 20;
/// Bytes of a name that a report repeats, or a fix relies on.
pub const NAME_BYTES: usize = 1_000;
pub const CUSTOM_RULES: usize = 1_000;
pub const PATTERN_BYTES: usize = 16_000;
/// Characters, classes and anchors in one pattern, once every count is unrolled.
pub const PATTERN_SIZE: usize = 2_000;
/// The same, in all the patterns of one config.
pub const CONFIG_PATTERN_SIZE: usize = 100_000;
/// A pattern's size times a text's bytes, for all the searches of custom rules in one workflow.
pub const PATTERN_STEPS: usize = 200_000_000;
/// References and subschemas of a JSON Schema that follow each other on one value, in a run.
#[cfg(feature = "runtime")]
pub const SCHEMA_CHAIN: usize = 64;
/// The longest such chain, times the levels of a value that is checked against the schema.
#[cfg(feature = "runtime")]
pub const SCHEMA_DEPTH: usize = 2_000;
/// Values that a JSON Schema's references lead to, in a run.
#[cfg(feature = "runtime")]
pub const SCHEMA_VALUES: usize = 1_000_000;
/// Times that a schema's pattern with look-around or back-references may go back in one text.
#[cfg(feature = "runtime")]
pub const SCHEMA_BACKTRACKS: usize = 100_000;
/// Those times, multiplied by the text's length, for a pattern that may read to its end each time.
#[cfg(feature = "runtime")]
pub const SCHEMA_PATTERN_BYTES: usize = 1 << 28;
/// The parents above one node of a canvas.
pub const PARENTS: usize = 100;
