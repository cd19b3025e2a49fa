//! The files that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::workspace::{Input, Workflow, Workspace};
use crate::{Edit, Issue, LiveWorkflow, Severity};
use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Range, Uri};

use super::positions::range_of;
use crate::cli::commands::flags::ProjectFlags;
use crate::cli::output::full_message;
use crate::cli::status::Failure;

enum Document {
    /// It has not looked like a workflow so far.
    Other(String),
    /// It stays one, also while it does not parse.
    Workflow(Box<LiveWorkflow>),
    /// A workflow that cannot be judged by itself, and why.
    Unsettled(String, String),
}

pub struct Documents<'f> {
    flags: &'f ProjectFlags,
    workspace: Workspace,
    open: BTreeMap<String, (Uri, Document)>,
}

impl<'f> Documents<'f> {
    pub fn new(flags: &'f ProjectFlags) -> Result<Self, Failure> {
        Ok(Self { flags, workspace: flags.workspace()?, open: BTreeMap::new() })
    }

    pub fn workflow(&mut self, uri: &Uri) -> Option<&mut LiveWorkflow> {
        if let (_, Document::Workflow(live)) = self.open.get_mut(uri.as_str())? { Some(live) } else { None }
    }

    /// Returns the document, if it is one that flowvet reports on.
    pub fn set(&mut self, uri: Uri, text: String) -> Option<Uri> {
        if let Some(live) = self.workflow(&uri) {
            return live.edit(&Edit::Replace { workflow: text.into() }).ok().map(|_| uri);
        }
        let was_unsettled = matches!(self.open.get(uri.as_str()), Some((_, Document::Unsettled(..))));
        let document = self.judge(&uri, text, was_unsettled);
        let is_other = matches!(document, Document::Other(_));
        self.open.insert(uri.as_str().to_owned(), (uri.clone(), document));
        (!is_other).then_some(uri)
    }

    pub fn close(&mut self, uri: Uri) -> Option<Uri> {
        self.open.remove(uri.as_str()).filter(|(_, document)| !matches!(document, Document::Other(_))).map(|_| uri)
    }

    /// Reads the settings anew, and gives the workflows.
    pub fn reload(&mut self) -> Vec<Uri> {
        if let Ok(workspace) = self.flags.workspace() {
            self.workspace = workspace;
        }
        for (key, (uri, document)) in std::mem::take(&mut self.open) {
            let judged = match document {
                Document::Other(text) => self.judge(&uri, text, false),
                Document::Workflow(live) => self.judge(&uri, live.text().to_owned(), true),
                Document::Unsettled(text, _) => self.judge(&uri, text, true),
            };
            self.open.insert(key, (uri, judged));
        }
        self.open
            .values()
            .filter(|(_, document)| !matches!(document, Document::Other(_)))
            .map(|(uri, _)| uri.clone())
            .collect()
    }

    fn judge(&self, uri: &Uri, text: String, is_known: bool) -> Document {
        let path = path_of(uri);
        let profile = self.workspace.profile_in(path.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")));
        let is_in_package = |path| {
            self.workspace
                .open(&Input::Path(path))
                .is_ok_and(|subject| matches!(subject.workflow, Workflow::Package(_)))
        };
        match profile {
            _ if !is_known && !self.workspace.would_take(path.as_deref(), &text) => Document::Other(text),
            _ if path.is_some_and(is_in_package) => {
                Document::Unsettled(text, "it is part of a package; run `flowvet check` on its folder".to_owned())
            }
            Ok(profile) => Document::Workflow(Box::new(LiveWorkflow::new(text, profile.options.clone()))),
            Err(error) => Document::Unsettled(text, error.to_string()),
        }
    }

    pub fn diagnostics(&self, uri: &Uri) -> Vec<Diagnostic> {
        let at_top = |severity, message| {
            Diagnostic::new(Range::default(), Some(severity), None, Some("flowvet".to_owned()), message, None, None)
        };
        match self.open.get(uri.as_str()) {
            Some((_, Document::Workflow(live))) => {
                let gaps = live
                    .report()
                    .blind_spots
                    .iter()
                    .map(|spot| at_top(DiagnosticSeverity::HINT, format!("Not checked: {}", spot.message)));
                live.report().issues.iter().map(diagnostic).chain(gaps).collect()
            }
            Some((_, Document::Unsettled(_, why))) => {
                vec![at_top(DiagnosticSeverity::INFORMATION, format!("Not checked: {why}"))]
            }
            _ => Vec::new(),
        }
    }
}

fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into())
}

pub fn diagnostic(issue: &Issue) -> Diagnostic {
    let severity = match issue.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Info => DiagnosticSeverity::INFORMATION,
    };
    let (range, rule) =
        (issue.location.as_ref().map(range_of).unwrap_or_default(), NumberOrString::String(issue.rule.clone()));
    Diagnostic::new(range, Some(severity), Some(rule), Some("flowvet".to_owned()), full_message(issue), None, None)
}
