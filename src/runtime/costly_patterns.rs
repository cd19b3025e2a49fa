//! Bounds the patterns that take time in the square of a text's length.
//!
//! For a pattern with a look-around or a back-reference, `fancy-regex` counts how often it goes back, but not how far
//! it reads in between: `(?=a*b)a` reads to the end from every letter. So the longer the text, the less it may go back.

use std::cell::RefCell;
use std::sync::OnceLock;

use fancy_regex::{Expr, LookAround};
use jsonschema::error::ValidationErrorKind;
use jsonschema::json::Node;
use jsonschema::paths::Location;
use jsonschema::{Keyword, PatternOptions, ValidationError};
use serde_json::{Value, json};

use super::Object;
use super::metered::{Metered, Part};
use crate::base::limits;
use crate::base::text::quoted;

/// A repeat that can be longer than this counts as reading to the end.
const SHORT_REPEAT: usize = 256;

thread_local! {
    /// A keyword can only pass or fail. It cannot just fail when undecided, since under `not` that would accept the
    /// value.
    static REFUSAL: RefCell<Option<String>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cost {
    /// Its work is linear, or all counted.
    Counted,
    /// It may read to the end each time it has gone back.
    Rereads,
    /// It may do so without going back, as `(?:(?=.*x).)*` does.
    RereadsInLoop,
}

/// Stands in for the crate's own `pattern`, in a schema that has a costly one.
struct Pattern {
    source: String,
    cost: Cost,
    /// By the power of two that a text's length is within.
    by_length: Vec<OnceLock<Option<jsonschema::Validator<Metered>>>>,
}

pub fn is_costly(pattern: &str) -> bool {
    cost(pattern) != Cost::Counted
}

/// What `judge` says, unless a pattern could not be decided on the way.
pub fn unless_undecided<T>(judge: impl FnOnce() -> T) -> Result<T, String> {
    REFUSAL.take();
    let verdict = judge();
    REFUSAL.take().map_or(Ok(verdict), Err)
}

pub fn keyword<'s>(
    _: &'s Object,
    pattern: &'s Value,
    _: Location,
) -> Result<Box<dyn for<'v> Keyword<'v, Metered>>, ValidationError<'s>> {
    let usual = compiled(pattern, limits::SCHEMA_BACKTRACKS)?;
    let source = pattern.as_str().unwrap_or_default().to_owned();
    let mut by_length = vec![OnceLock::from(Some(usual))];
    by_length.resize_with(usize::BITS as usize, OnceLock::new);
    Ok(Box::new(Pattern { cost: cost(&source), source, by_length }))
}

fn compiled(pattern: &Value, backtracks: usize) -> Result<jsonschema::Validator<Metered>, ValidationError<'static>> {
    let options = PatternOptions::fancy_regex().backtrack_limit(backtracks);
    jsonschema::options_for::<Metered>().with_pattern_options(options).build(&json!({ "pattern": pattern }))
}

impl Pattern {
    fn for_length(&self, length: usize) -> Option<&jsonschema::Validator<Metered>> {
        let power = length.next_power_of_two().ilog2() as usize;
        let backtracks = limits::SCHEMA_PATTERN_BYTES >> power;
        match self.cost {
            Cost::RereadsInLoop if backtracks < length => None,
            Cost::Rereads | Cost::RereadsInLoop if backtracks < limits::SCHEMA_BACKTRACKS => {
                self.by_length[power].get_or_init(|| compiled(&self.source.as_str().into(), backtracks).ok()).as_ref()
            }
            _ => self.by_length[0].get()?.as_ref(),
        }
    }
}

impl<'v> Keyword<'v, Metered> for Pattern {
    fn validate(&self, value: Part<'v>) -> Result<(), ValidationError<'v>> {
        let Some(text) = value.as_string().filter(|_| REFUSAL.with_borrow(Option::is_none)) else { return Ok(()) };
        let is_undecided = |error: &ValidationError| !matches!(error.kind(), ValidationErrorKind::Pattern { .. });
        match self.for_length(text.len()).map(|validator| validator.validate(value)) {
            Some(verdict) if !verdict.as_ref().is_err_and(is_undecided) => verdict.map_err(in_own_words),
            _ => {
                REFUSAL.set(Some(format!(
                    "the pattern {} takes too long on a text of {} bytes; \
                     start it with ^, or do without look-around and back-references",
                    quoted(&self.source),
                    text.len()
                )));
                Ok(())
            }
        }
    }

    fn is_valid(&self, value: Part<'v>) -> bool {
        self.validate(value.uncounted()).is_ok()
    }
}

/// The crate would put the value into an error of its own kind.
fn in_own_words(error: ValidationError) -> ValidationError<'static> {
    ValidationError::custom(error.masked().to_string())
}

fn cost(pattern: &str) -> Cost {
    // What only the crate's translation can read may be anything.
    let Ok(tree) = Expr::parse_tree(pattern) else { return Cost::Rereads };
    let goes_back =
        |part: &Expr| part.has_descendant_or_self(|part| matches!(part, Expr::LookAround(..) | Expr::Backref { .. }));
    let is_long = |part: &Expr| matches!(part, Expr::Repeat { hi, .. } if *hi > SHORT_REPEAT);
    let reads_far = |part: &Expr| part.has_descendant_or_self(|part| is_long(part) && !goes_back(part));
    let looks_far = |part: &Expr| {
        matches!(part, Expr::LookAround(_, LookAround::LookAhead | LookAround::LookBehind)) && reads_far(part)
    };
    match &tree.expr {
        whole if !goes_back(whole) || !reads_far(whole) => Cost::Counted,
        whole if whole.has_descendant_or_self(|part| is_long(part) && part.has_descendant(looks_far)) => {
            Cost::RereadsInLoop
        }
        _ => Cost::Rereads,
    }
}
