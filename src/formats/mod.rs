//! Formats lower a document into the shared model, and say how it is edited. Each is a folder, and a line in `registry`.

mod blocks;
mod canvas;
pub mod common;
mod dify;
mod editor;
mod flowise;
pub mod forms;
mod graph;
mod langflow;
#[cfg(feature = "workspace")]
pub mod likeness;
mod loading;
mod lowering;
mod n8n;
mod reader;
mod registry;
mod relowering;
mod strangers;

pub use editor::{Naming, Probe, Spelling, Spot};
pub use loading::{Loaded, load};
pub use reader::Reader;
pub use registry::{Format, Plan, json_schema, json_schema_in, kinds, readers};
pub use relowering::Relowered;
