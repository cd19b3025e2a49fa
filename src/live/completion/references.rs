//! Completions inside a placeholder, reference or expression.
//!
//! Nothing here knows a scoping rule. The field is given a probe, a reference to a name that nobody uses; the format
//! says how far that reaches; and the resolver is asked about each name in its place.

use super::{Completion, CompletionKind};
use crate::analysis::{Resolution, Verdict};
use crate::base::text::is_word_character;
use crate::engine::Judged;
use crate::expr::can_follow_dot;
use crate::host::Canvas;
use crate::schema::{Key, Kinds, Type};
use crate::workflow::{Form, Format, Read, Space, StepId, Usage};

const PROBE: &str = "flowvet_probe";

/// The reference that is being typed.
pub(super) struct Typed<'t> {
    pub text: &'t str,
    /// Where its last name starts and ends.
    pub word: (usize, usize),
}

/// The reference around a byte offset, and a text that holds only that reference, ending in the probe.
pub(super) fn probe_at(text: &str, at: usize, format: Format) -> Option<(Typed<'_>, String)> {
    let is_path = |c: char| is_word_character(c) || ".[]'\"".contains(c);
    let delimited = text[..at].trim_end_matches(|c| is_path(c) || c == '-');
    let braces = delimited.len() - delimited.trim_end_matches('{').len();
    let is_delimited = if format == Format::Graph { braces % 2 == 1 } else { delimited.ends_with("${") };
    let is_name = |c: char| is_word_character(c) || (is_delimited && c == '-');
    let start = if is_delimited { delimited.len() } else { text[..at].trim_end_matches(is_path).len() };
    let start = at - text[start..at].trim_start_matches('[').len();
    let word = (
        text[..at].trim_end_matches(is_name).len().max(start),
        text.len() - text[at..].trim_start_matches(is_name).len(),
    );
    let path = Some(&text[start..word.0]).filter(|path| path.is_empty() || path.ends_with('.'))?;
    let probe = match (is_delimited, format) {
        (true, Format::Graph) => format!("{{{path}{PROBE}}}"),
        (true, _) => format!("${{{path}{PROBE}}}"),
        // Inside a quoted string of an expression there is nothing to name.
        (false, Format::Graph) if text[..start].matches(['\'', '"']).count().is_multiple_of(2) => {
            format!("{path}{PROBE}")
        }
        (false, _) => return None,
    };
    Some((Typed { text, word }, probe))
}

/// The same between the host's own delimiters, where a name may hold spaces.
pub(super) fn probe_between<'t>(
    text: &'t str,
    at: usize,
    Canvas { opener, closer, .. }: &Canvas,
) -> Option<(Typed<'t>, String)> {
    let inside = &text[text[..at].rfind(opener.as_str())? + opener.len()..at];
    let path =
        Some(inside.trim_start()).filter(|path| !path.contains(closer.as_str()) && !path.contains(['\n', '|']))?;
    let (path, name) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
    let end = text.len() - text[at..].trim_start_matches(|c| is_word_character(c) || c == '-').len();
    Some((Typed { text, word: (at - name.len(), end) }, format!("{opener}{path}{PROBE}{closer}")))
}

impl Typed<'_> {
    pub fn answer(&self, judged: &Judged, canvas: &Canvas) -> Option<Vec<Completion>> {
        let workflow = &judged.workflow;
        let is_probe =
            |read: &&Read| !read.usage.contains(Usage::INERT) && workflow.node(read.node).spelling().contains(PROBE);
        let (reader, read) = workflow.steps().find_map(|(id, step)| Some((id, step.reads.iter().find(is_probe)?)))?;
        let plain = Read { usage: read.usage - Usage::NEEDS_LIST, ..read.clone() };
        Some(match read.path.split_last() {
            None => {
                let mut names = self.names(judged, reader, read, plain);
                let is_root = workflow.dialect.is_drawn && read.lookup.sorts.has(Space::Result);
                let namespaces = canvas.namespaces.given().map(|(_, name)| name).filter(|_| is_root);
                names.extend(namespaces.map(|name| self.offer(name, CompletionKind::Namespace, &Type::Unknown, false)));
                names
            }
            Some((_, path)) => {
                self.fields(read, &judged.analysis.resolve(workflow, reader, &Read { path: path.to_vec(), ..plain }))
            }
        })
    }

    fn names(
        &self,
        Judged { workflow, analysis, .. }: &Judged,
        reader: StepId,
        read: &Read,
        mut candidate: Read,
    ) -> Vec<Completion> {
        let is_root = !self.text[..self.word.0].ends_with('.');
        let mut found = Vec::new();
        candidate.form = Form::Read;
        for name in workflow.model.names.all() {
            let spaces = analysis.directory.spaces_of(name);
            candidate.name = name;
            let resolution = read
                .lookup
                .places
                .iter()
                .any(|(space, _)| spaces.has(*space))
                .then(|| analysis.resolve(workflow, reader, &candidate));
            let Some(Resolution { verdict: Verdict::Found, source: Some(source), maybe_unset, value, .. }) = resolution
            else {
                continue;
            };
            let kind = match source.get(workflow).space {
                Space::Input | Space::Answer => CompletionKind::Input,
                Space::Result => CompletionKind::Step,
                Space::Local | Space::LocalInput => CompletionKind::Local,
                Space::Variable | Space::RunningTotal => CompletionKind::Variable,
                Space::Global if matches!(workflow.spell(name), "inputs" | "config") => CompletionKind::Namespace,
                Space::Global => CompletionKind::Field,
            };
            let offer = self.offer(workflow.spell(name), kind, &value, maybe_unset);
            found.extend(if workflow.dialect.is_drawn {
                Some(offer)
            } else {
                self.spelled(read, workflow.spell(name), is_root, offer, &value)
            });
        }
        if is_root && read.usage.contains(Usage::TOLERANT) {
            let namespaces =
                workflow.dialect.advice.namespaces.iter().map(|(_, namespace)| namespace.trim_end_matches('.'));
            found.extend(
                namespaces.map(|name| self.offer(name, CompletionKind::Namespace, &Type::Of(Kinds::OBJECT), false)),
            );
        }
        found.sort_by_key(|one| (one.kind as u8, one.label.clone()));
        found
    }

    fn fields(&self, read: &Read, holder: &Resolution) -> Vec<Completion> {
        let field = |name: String| {
            let value = holder.value.take(&Key::Field(name.clone())).ok()?;
            let needs_brackets = read.usage.contains(Usage::TOLERANT) && !can_follow_dot(&name);
            let offer = self.offer(&name, CompletionKind::Field, &value, holder.maybe_unset);
            (!needs_brackets || holder.value.take(&Key::Lookup(name.clone())).is_ok())
                .then(|| self.spelled(read, &name, false, offer, &value))?
        };
        holder.value.field_names(usize::MAX).into_iter().filter_map(field).collect()
    }

    /// `None` if the name cannot be written here, or can lead to no list where one is needed.
    fn spelled(&self, read: &Read, name: &str, is_root: bool, offer: Completion, value: &Type) -> Option<Completion> {
        let is_expression = read.usage.contains(Usage::TOLERANT);
        let is_odd = name.contains(['.', '[', ']', '{', '}', ':', '!', '\'', '"', '\\', '\n'])
            || name.trim() != name
            || name.bytes().all(|b| b.is_ascii_digit());
        match is_expression && !can_follow_dot(name) {
            _ if is_odd
                || (read.usage.contains(Usage::NEEDS_LIST)
                    && !value.kinds().intersects(Kinds::ARRAY | Kinds::OBJECT)) =>
            {
                None
            }
            true => (!is_root).then(|| Completion { insert: format!("['{name}']"), from: offer.from - 1, ..offer }),
            false => Some(offer),
        }
    }

    pub fn offer(&self, name: &str, kind: CompletionKind, value: &Type, maybe_unset: bool) -> Completion {
        let [from, to] = [self.word.0, self.word.1].map(|at| self.text[..at].encode_utf16().count() as u32);
        let r#type = Some(value.kinds()).filter(|kinds| !kinds.is_all()).map(Kinds::spell);
        Completion { label: name.to_owned(), kind, insert: name.to_owned(), from, to, r#type, maybe_unset }
    }
}
