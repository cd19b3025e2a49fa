//! What the host says about the place where a workflow will run.

mod canvas;
mod catalogue;
mod environment;
mod foreign;
mod mcp_servers;
#[cfg(not(target_arch = "wasm32"))]
mod merging;
mod reading;
mod thresholds;
mod tool;

pub use canvas::{Canvas, Handle, Naming, NodeKind, Role, Sort};
#[cfg(feature = "python")]
pub(crate) use catalogue::split_import;
pub use catalogue::{Catalogue, SharedSchema};
pub use environment::{Callable, Environment, Part, Setting};
pub(crate) use foreign::normal_form;
pub use reading::OptionsError;
#[cfg(feature = "runtime")]
pub(crate) use reading::parse_data;
pub(crate) use reading::{Given, parse_settings, parse_value};
pub use thresholds::Thresholds;
pub use tool::Tool;
