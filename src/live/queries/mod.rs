//! What an editor asks of a workflow.

pub(super) mod causes;
pub(super) mod completion;
pub(super) mod connections;
pub(super) mod drawing;
pub(super) mod form;
pub(super) mod outline;
pub(super) mod places;
pub(super) mod symbols;
