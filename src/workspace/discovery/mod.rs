//! From what a caller names to the workflows that it holds.

mod evidence;
mod folder;
mod package;
mod paths;
mod target;
mod tree;

use std::path::Path;

use rustc_hash::FxHashSet;

pub(super) use self::paths::{has_workflow_extension, or_current};
use self::target::Kind;
pub use self::target::{Doubt, Outcome, PassedOver, Target};
pub(super) use self::tree::folders_around;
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

    /// As [`find`](Self::find), but a named file is taken only if a search would take it. A package's Python stands for
    /// the package. This suits a list of changed files, of which most are no workflows.
    pub fn find_among(&self, inputs: &[Input]) -> Vec<Result<Target, Error>> {
        let with_packages = |input: &Input| match input {
            Input::Path(path) if input.has_ending(&[".py"]) => evidence::package_around(path).map(Input::Path),
            _ => Some(input.clone()),
        };
        let as_found = |target| match target {
            Target(Kind::Named(Input::Path(path))) => self.found(&path).transpose(),
            other => Some(Ok(other)),
        };
        let targets = self.find(&inputs.iter().filter_map(with_packages).collect::<Vec<_>>());
        targets.into_iter().filter_map(|target| target.map_or_else(|error| Some(Err(error)), as_found)).collect()
    }

    /// Whether a search would take a file with this text, as an editor holds it. One that was never saved has no path.
    pub fn would_take(&self, path: Option<&Path>, text: &str) -> bool {
        let profile = self.profile_in(or_current(path.and_then(Path::parent).unwrap_or(Path::new("")))).ok();
        let real = path.and_then(|path| path.canonicalize().ok());
        let takes_canvases = profile.as_ref().is_some_and(|profile| profile.takes_canvases());
        profile.zip(real).is_some_and(|(profile, real)| profile.include.takes(&real))
            || target::parsed_if_taken(text.to_owned(), takes_canvases).is_ok()
    }

    fn found(&self, path: &Path) -> Result<Option<Target>, Error> {
        let profile = self.profile_in(or_current(path.parent().unwrap_or(path)))?;
        let (takes_canvases, path) = (profile.takes_canvases(), path.to_owned());
        // A missing file that could be a workflow counts as named, so that reading it reports the error.
        Ok(if path.canonicalize().map_or(has_workflow_extension(&path), |real| profile.include.takes(&real)) {
            Some(Target(Kind::Named(Input::Path(path))))
        } else {
            has_workflow_extension(&path).then_some(Target(Kind::Found { path, takes_canvases }))
        })
    }
}
