//! The names of files that mean something to flowvet.

/// Makes a folder a package.
pub const MANIFEST: &str = "workflow.yaml";
/// A package's graph, unless its manifest names another.
pub const USUAL_ENTRYPOINT: &str = "graph.yaml";
/// The folder in a package whose files are laid over its steps.
pub const OVERRIDES: &str = "agents";
#[cfg(feature = "workspace")]
pub const CONFIG: &str = "flowvet.toml";
