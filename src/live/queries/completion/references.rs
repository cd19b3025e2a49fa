//! Completions inside a placeholder, reference or expression.
//!
//! Nothing here knows a scoping rule. The field is given a probe, a reference to a name that nobody uses; the format
//! says how far that reaches; and the resolver is asked about each name in its place.

use super::{Completion, CompletionKind};
use crate::analysis::{Resolution, Verdict};
use crate::engine::Judged;
use crate::expr::Segment;
use crate::formats::{Probe, Spelling};
use crate::host::Environment;
use crate::schema::{Key, Kinds, Type};
use crate::workflow::{Form, Read, Space, StepId, Usage};

/// The reference that is being typed.
pub(super) struct Typed<'t> {
    pub text: &'t str,
    /// Where its last name starts and ends.
    pub word: (usize, usize),
}

/// The probe as the workflow has it.
struct Asking<'a> {
    judged: &'a Judged,
    typed: &'a Typed<'a>,
    reader: StepId,
    probe: &'a Read,
}

impl Typed<'_> {
    pub fn answer(&self, judged: &Judged, environment: &Environment) -> Option<Vec<Completion>> {
        let workflow = &judged.workflow;
        let is_typed =
            |segment: &Segment| matches!(&segment.key, Key::Field(name) | Key::Lookup(name) if name == Probe::NAME);
        let is_probe = |read: &&Read| {
            let is_named = workflow.spell(read.name) == Probe::NAME;
            (is_named || read.path.iter().any(is_typed)) && !read.usage.contains(Usage::INERT)
        };
        let (reader, probe) = workflow.steps().find_map(|(id, step)| Some((id, step.reads.iter().find(is_probe)?)))?;
        let (mut found, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for lookup in [probe.lookup].into_iter().chain(probe.lookup.for_failure) {
            let asking = Asking { judged, typed: self, reader, probe: &Read { lookup, ..probe.clone() } };
            found.extend(match probe.path.iter().position(is_typed) {
                None => asking.names(environment),
                Some(last) => asking.fields(&probe.path[..last], &probe.path[last]),
            });
        }
        if probe.lookup.for_failure.is_some() {
            found.retain(|one| seen.insert(one.insert.clone()));
            found.sort_by_key(|one| one.kind == CompletionKind::Namespace);
        }
        Some(found)
    }

    pub fn offer(&self, name: &str, kind: CompletionKind, value: &Type, maybe_unset: bool) -> Completion {
        let [from, to] = [self.word.0, self.word.1].map(|at| self.text[..at].encode_utf16().count() as u32);
        let r#type = Some(value.kinds()).filter(|kinds| !kinds.is_all()).map(Kinds::spell);
        Completion { label: name.to_owned(), kind, insert: name.to_owned(), from, to, r#type, maybe_unset }
    }
}

impl Asking<'_> {
    fn follows_dot(&self) -> bool {
        self.typed.text[..self.typed.word.0].ends_with('.')
    }

    fn resolve(&self, read: Read) -> Resolution {
        let read = Read { usage: read.usage - Usage::NEEDS_LIST - Usage::OPTIONAL, form: Form::Read, ..read };
        self.judged.analysis.resolve(&self.judged.workflow, self.reader, &read)
    }

    fn names(&self, environment: &Environment) -> Vec<Completion> {
        let Judged { workflow, analysis, reader, .. } = self.judged;
        let namespaces =
            if self.follows_dot() { Vec::new() } else { reader.editor().namespaces(self.probe, environment) };
        let mut found = Vec::new();
        for name in workflow.model.names.all() {
            let spaces = analysis.directory.spaces_of(name);
            let is_namespace =
                spaces.has(Space::Global) && namespaces.iter().any(|known| known == workflow.spell(name));
            if !is_namespace && self.probe.lookup.places.iter().any(|(space, _)| spaces.has(*space)) {
                found.extend(self.offer_found(
                    workflow.spell(name),
                    &self.resolve(Read { name, path: Vec::new(), ..self.probe.clone() }),
                ));
            }
        }
        let object = Type::Of(Kinds::OBJECT);
        found.extend(namespaces.iter().map(|name| self.typed.offer(name, CompletionKind::Namespace, &object, false)));
        found.sort_by(|one, other| (one.kind as u8, &one.label).cmp(&(other.kind as u8, &other.label)));
        found
    }

    fn offer_found(&self, name: &str, resolution: &Resolution) -> Option<Completion> {
        let source = resolution.source.filter(|_| resolution.verdict == Verdict::Found)?;
        let kind = match source.get(&self.judged.workflow).space {
            Space::Input | Space::Answer => CompletionKind::Input,
            Space::Result | Space::Failure | Space::Carried => CompletionKind::Step,
            Space::Local | Space::LocalInput => CompletionKind::Local,
            Space::Variable | Space::RunningTotal | Space::Setting => CompletionKind::Variable,
            Space::Global => CompletionKind::Field,
        };
        let offer =
            self.spelled(self.typed.offer(name, kind, &resolution.value, resolution.maybe_unset), &resolution.value)?;
        let titled = source.step.filter(|_| kind == CompletionKind::Step && !self.judged.workflow.words().shows_ids);
        Some(Completion {
            label: titled.map_or(offer.label.clone(), |step| self.judged.workflow.name_of(step).to_owned()),
            ..offer
        })
    }

    fn fields(&self, path: &[Segment], last: &Segment) -> Vec<Completion> {
        let (workflow, holder) =
            (&self.judged.workflow, self.resolve(Read { path: path.to_vec(), ..self.probe.clone() }));
        let owner = holder.source.and_then(|source| source.step).filter(|_| holder.naming.segments() == path.len());
        let members = owner.iter().flat_map(|&owner| &workflow.step(owner).bindings);
        let members =
            members.filter(|binding| self.probe.lookup.members.has(binding.space) && !holder.naming.is_member);
        let member = |name: &str| {
            let path = path.iter().cloned().chain([Segment { key: Key::Field(name.to_owned()), ..*last }]).collect();
            let resolution = self.resolve(Read { path, ..self.probe.clone() });
            self.offer_found(name, &resolution).filter(|_| resolution.naming.is_member)
        };
        let mut found: Vec<_> = members.filter_map(|binding| member(workflow.spell(binding.name))).collect();
        let taken: rustc_hash::FxHashSet<_> = found.iter().map(|one| one.label.clone()).collect();
        let field = |name: String| {
            let value = holder.value.take(&Key::Field(name.clone())).ok()?;
            let offer =
                self.spelled(self.typed.offer(&name, CompletionKind::Field, &value, holder.maybe_unset), &value)?;
            (offer.insert == name || holder.value.take(&Key::Lookup(name)).is_ok()).then_some(offer)
        };
        found.extend(
            holder.value.field_names(usize::MAX).into_iter().filter(|name| !taken.contains(name)).filter_map(field),
        );
        found
    }

    /// `None` if the name cannot be written here, or can lead to no list where one is needed.
    fn spelled(&self, offer: Completion, value: &Type) -> Option<Completion> {
        if self.probe.usage.contains(Usage::NEEDS_LIST) && !value.kinds().intersects(Kinds::ARRAY | Kinds::OBJECT) {
            return None;
        }
        let before = self.typed.text[..self.typed.word.0].chars().next_back();
        if let Some(quote) = before.filter(|last| "'\"`".contains(*last)) {
            return Some(Completion { insert: self.judged.reader.editor().quote(&offer.label, quote), ..offer });
        }
        match self.judged.reader.editor().spell(&self.judged.workflow, self.probe, &offer.label, self.follows_dot()) {
            Spelling::AsItIs => Some(offer),
            Spelling::Other(insert) => Some(Completion { insert, ..offer }),
            Spelling::Bracketed(insert) => Some(Completion { insert, from: offer.from - 1, ..offer }),
            Spelling::Impossible => None,
        }
    }
}
