//! What can go wrong in a run.

use crate::base::text::secrets::Masker;
use crate::engine::gate::Refusal;

/// Why a run, or a part of one, cannot go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RunError {
    /// The workflow does not load.
    Refused(Box<Refusal>),
    /// The inputs are not what the workflow declares. It names every fault.
    Inputs(String),
    /// A result breaks its contract, or a loop has no list.
    Execution(String),
    /// A reference or condition has no value.
    Evaluation(String),
    /// The call itself is wrong, as with a malformed schema or context.
    Call(String),
}

impl RunError {
    pub(super) fn masked(self, masker: &Masker) -> Self {
        match self {
            Self::Execution(why) => Self::Execution(masker.text(&why).into_owned()),
            other => other,
        }
    }

    pub(super) fn in_block(self, id: &str) -> Self {
        let placed = |why: String| format!("Block {}: {why}", crate::base::text::quoted(id));
        match self {
            Self::Execution(why) => Self::Execution(placed(why)),
            Self::Evaluation(why) => Self::Evaluation(placed(why)),
            other => other,
        }
    }
}

impl std::fmt::Display for RunError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(out),
            Self::Inputs(why) | Self::Execution(why) | Self::Evaluation(why) | Self::Call(why) => out.write_str(why),
        }
    }
}

impl std::error::Error for RunError {}
