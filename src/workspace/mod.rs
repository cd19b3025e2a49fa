//! Finding workflows and their settings in the file system. It prints nothing, and never ends the process.
//!
//! ```no_run
//! use flowvet::workspace::{Input, Outcome, Settings, Workspace};
//!
//! let workspace = Workspace::new(Settings::default())?;
//! for target in workspace.find(&[Input::Path("flows".into())]) {
//!     let Outcome::Workflow(mut subject) = target?.read()? else { continue };
//!     let (options, _warnings) = subject.options(&workspace.profile_of(&subject)?.options)?;
//!     let report = subject.validate(&options);
//!     println!("{}: {}", subject.name, report.ok);
//! }
//! # Ok::<(), flowvet::workspace::Error>(())
//! ```

mod discovery;
pub mod encoding;
mod error;
#[cfg(feature = "runtime")]
mod findings;
mod settings;
mod source;
mod stack;
mod subject;
mod workflow;

pub use discovery::{Doubt, Outcome, PassedOver, Target};
pub use error::Error;
#[cfg(feature = "runtime")]
pub use findings::read_findings;
#[cfg(feature = "cli")]
pub(crate) use settings::nearest_with_config;
pub use settings::{ConfigSource, EnvFile, Profile, Settings, Watched, Workspace, read_config};
pub use source::Input;
pub use stack::{STACK_BYTES, on_large_stack};
pub use subject::{MainFile, Subject};
pub use workflow::{Mending, Workflow};
