//! What the host says about the place where a workflow will run.

mod canvas;
mod catalogue;
mod declaration;
mod environment;
mod foreign;
mod mcp_servers;
#[cfg(not(target_arch = "wasm32"))]
mod merging;
mod node_types;
mod parsing;
mod ports;
mod reading;
mod thresholds;
mod tool;

pub use canvas::{Canvas, Joining, Language, Naming, NodeKind, Role, Sort};
#[cfg(feature = "python")]
pub(crate) use catalogue::split_import;
pub use catalogue::{Catalogue, SharedSchema};
pub use environment::{Callable, Environment, Part, Setting};
pub(crate) use foreign::normal_form;
pub use parsing::OptionsError;
#[cfg(feature = "runtime")]
pub(crate) use parsing::parse_data;
pub(crate) use parsing::{parse_settings, parse_value};
pub use ports::{Port, Ports, Side, Unlisted, When};
pub(crate) use reading::{OneOrMore, only_keys, read};
pub use thresholds::Thresholds;
pub use tool::Tool;
