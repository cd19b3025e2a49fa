//! From what a caller names to the workflows that it holds.

mod evidence;
mod folder;
mod package;
mod paths;
mod target;
mod tree;

use rustc_hash::FxHashSet;

pub(super) use self::paths::{has_workflow_extension, or_current};
use self::target::Kind;
pub use self::target::{Doubt, Outcome, PassedOver, Target, is_workflow};
use super::{Error, Input, Subject, Workspace};

impl Workspace {
    /// The one workflow that a file is, or the package that a folder is or a file belongs to.
    pub fn open(&self, input: &Input) -> Result<Subject, Error> {
        match Target::named(input).map(|target| target.read()).transpose()? {
            Some(Outcome::Workflow(subject)) => Ok(*subject),
            _ => Err(Error::new(format!(
                "{} is a folder without a package's workflow.yaml; name a file inside it",
                input.name()
            ))),
        }
    }

    /// As [`open`](Self::open), but any other folder is searched. Targets come in the order of the inputs, and by name
    /// within a folder. A package comes once, and so does what a search finds.
    pub fn find(&self, inputs: &[Input]) -> Vec<Result<Target, Error>> {
        let named: Vec<_> = inputs.iter().map(Target::named).collect();
        let mut seen: FxHashSet<_> = named.iter().flatten().filter_map(Target::identity).collect();
        let (mut packages, mut targets) = (FxHashSet::default(), Vec::new());
        for (input, named) in inputs.iter().zip(named) {
            match (named, input) {
                (Some(target @ Target(Kind::Package(_))), _) => {
                    targets.extend(packages.insert(target.identity()).then_some(Ok(target)));
                }
                (None, Input::Path(root)) => {
                    let mut is_new = |target: &Target| target.identity().is_none_or(|identity| seen.insert(identity));
                    let found = tree::search(self, root).into_iter();
                    targets.extend(found.filter(|found| found.as_ref().map_or(true, &mut is_new)));
                }
                (named, _) => targets.extend(named.map(Ok)),
            }
        }
        targets
    }
}
