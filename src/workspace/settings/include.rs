//! A config's `include`: the files that a search takes for workflows, whatever they look like.

use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::workspace::discovery::has_workflow_extension;

/// All its paths are real ones, without links.
#[derive(Default)]
pub struct Include {
    patterns: Option<Gitignore>,
    /// The files and folders that patterns spell out before their first wildcard.
    pub starts: Vec<PathBuf>,
}

impl Include {
    /// Patterns are written as in `.gitignore`, from `home`.
    pub fn new(home: &Path, patterns: &[String]) -> Result<Self, String> {
        if patterns.is_empty() {
            return Ok(Self::default());
        }
        let home = home.canonicalize().map_err(|error| error.to_string())?;
        let (mut builder, mut starts) = (GitignoreBuilder::new(&home), Vec::new());
        for pattern in patterns {
            if pattern.split('/').any(|part| part == "..") {
                return Err(format!("\"{pattern}\" leads out of its folder"));
            }
            let pattern = pattern.strip_prefix("./").map_or_else(|| pattern.clone(), |rest| format!("/{rest}"));
            builder.allow_unclosed_class(false).add_line(None, &pattern).map_err(|error| error.to_string())?;
            let start: PathBuf =
                pattern.split('/').take_while(|part| !part.contains(['*', '?', '[', '{', '!'])).collect();
            starts.extend((start != Path::new("")).then(|| home.join(start)));
        }
        Ok(Self { patterns: Some(builder.build().map_err(|error| error.to_string())?), starts })
    }

    /// A file that is not YAML or JSON by its name is taken only by a pattern with an extension, and not by `flows/**`.
    pub fn takes(&self, file: &Path) -> bool {
        let Some(patterns) = self.patterns.as_ref().filter(|patterns| file.starts_with(patterns.path())) else {
            return false;
        };
        if has_workflow_extension(file) {
            return patterns.matched_path_or_any_parents(file, false).is_ignore();
        }
        matches!(patterns.matched(file, false), Match::Ignore(glob) if !glob.original().ends_with('*'))
    }
}
