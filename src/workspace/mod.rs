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
mod settings;
mod source;
mod subject;
mod workflow;

pub use discovery::{Doubt, Outcome, PassedOver, Target, is_workflow};
pub use error::Error;
// Only for the program's messages.
#[doc(hidden)]
pub use error::{did_you_mean, likely_cause};
pub use settings::{ConfigSource, EnvFile, Profile, Settings, Workspace, read_config};
pub use source::Input;
pub use subject::{MainFile, Subject};
pub use workflow::{Mending, Workflow};
