//! The one resolver: what a read finds, given how far its format lets it reach.

use super::resolution::{Footing, Naming};
use super::search::Search;
use super::{Analysis, BindingId, Resolution, Standing, Verdict};
use crate::schema::{Key, Type};
use crate::workflow::{EdgeKind, Form, Name, Reach, Read, Source, Space, Spaces, StepId, Traits, Usage, Workflow};

/// The segments that one name may take in, where it holds dots.
const NAME_DOTS: usize = 7;
/// The steps and parts that are gone through to find a part's owners.
const OWNERS: usize = 64;

/// One read, as one step sees it.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub workflow: &'a Workflow,
    pub reader: StepId,
    pub read: &'a Read,
    /// Its first name, as the workflow binds it.
    pub name: Name,
}

impl Analysis {
    pub fn resolve(&self, workflow: &Workflow, reader: StepId, read: &Read) -> Resolution {
        self.resolve_after(workflow, reader, read, None)
    }

    /// `earlier` saves following the path again, and must not be given if its source's type has changed.
    pub(super) fn resolve_after(
        &self,
        workflow: &Workflow,
        reader: StepId,
        read: &Read,
        earlier: Option<&Resolution>,
    ) -> Resolution {
        let (name, dots) = self.root_of(workflow, read);
        let question = Question { workflow, reader, read, name };
        let is_bound = self.directory.spaces_of(name) != Spaces::NONE;
        let mut resolution = match read.form {
            Form::Literal | Form::Unbalanced | Form::Unclosed => Resolution::of(read, Verdict::Literal),
            Form::ReadIfNamed if !is_bound => Resolution::of(read, Verdict::Literal),
            Form::TextUnlessNamed if !is_bound => Resolution::of(read, Verdict::Text),
            Form::Secret => Resolution::of(read, Verdict::Secret),
            Form::Within(namespace, spaces) if self.is_taken(question, namespace, spaces) => Resolution {
                uses: (namespace, self.directory.spaces_of(namespace)),
                ..Resolution::of(read, Verdict::Unknown)
            },
            _ if let [(_, Reach::Incoming)] = read.lookup.places => {
                let mut resolution = Resolution::of(read, Verdict::Found);
                resolution.follow(self.incoming_type(workflow, reader), read, workflow.semantics().paths);
                resolution
            }
            _ if self.wiring.has(reader, Standing::PART) => self.answer_for_owners(question, dots),
            _ => self.answer(question, dots, earlier),
        };
        if read.usage.intersects(Usage::INERT | Usage::DORMANT) {
            resolution.uses.1 = Spaces::NONE;
        }
        if resolution.footing != Footing::Intricate && !self.is_plain(question, &resolution) {
            resolution.footing = Footing::Intricate;
        }
        resolution
    }

    /// Whether nothing but the search for its one binding went into the answer.
    #[inline]
    fn is_plain(&self, Question { workflow, reader, read, .. }: Question, resolution: &Resolution) -> bool {
        let may_be_member =
            |owner: StepId| read.lookup.members != Spaces::NONE && workflow.step(owner).has(Traits::HAS_MEMBERS);
        resolution.is_clean()
            && (resolution.is_declared || resolution.footing == Footing::Enclosed)
            && !matches!(read.form, Form::Within(..))
            && !read.usage.intersects(Usage::INERT | Usage::DORMANT)
            && !self.wiring.has(reader, Standing::PART)
            && (read.path.is_empty() || !resolution.source.and_then(|source| source.step).is_some_and(may_be_member))
    }

    /// The longest bound name that the read starts with, and how many segments that takes in.
    #[inline]
    fn root_of(&self, workflow: &Workflow, read: &Read) -> (Name, u8) {
        if !read.lookup.has_dotted_names {
            return (read.name, 0);
        }
        let is_bound = |name: &Name| self.directory.spaces_of(*name) != Spaces::NONE;
        let may_be_squeezed = workflow.semantics().folds_names && read.lookup.sorts.has(Space::Result);
        let unsqueezed =
            |spelling: &str| may_be_squeezed.then(|| self.directory.unsqueezed(workflow, spelling)).flatten();
        if self.directory.has_dotted_names(workflow) {
            let text = workflow.node(read.node).spelling();
            let beside = read.path.iter().take(NAME_DOTS).take_while(|segment| !segment.span.range().is_empty());
            for dots in (1..=beside.count()).rev() {
                let spelling = &text[read.word.start as usize..read.path[dots - 1].span.end as usize];
                if let Some(name) =
                    workflow.model.names.find(spelling).filter(is_bound).or_else(|| unsqueezed(spelling))
                {
                    return (name, dots as u8);
                }
            }
        }
        (Some(read.name).filter(is_bound).or_else(|| unsqueezed(workflow.spell(read.name))).unwrap_or(read.name), 0)
    }

    fn is_taken(&self, Question { workflow, reader, .. }: Question, name: Name, spaces: Spaces) -> bool {
        let binds_it = |container: StepId| workflow.step(container).bindings.iter().any(|binding| binding.name == name);
        match self.directory.spaces_of(name) {
            bound if !bound.overlaps(spaces) => false,
            _ if spaces == Spaces::of(&[Space::Local]) => workflow.outward(reader).skip(1).any(binds_it),
            _ => true,
        }
    }

    /// A part sees what its owner sees. With several owners, a read is at fault only if it is so for all.
    #[cold]
    fn answer_for_owners(&self, question: Question, dots: u8) -> Resolution {
        let own = self.answer(question, dots, None);
        let Some(owners) = self.owners_of(question.workflow, question.reader).filter(|_| own.verdict != Verdict::Found)
        else {
            return if own.verdict == Verdict::Hidden { Resolution { verdict: Verdict::Unknown, ..own } } else { own };
        };
        let owners = owners.into_iter().filter(|&owner| !self.is_parked(question.workflow, owner));
        let answers = owners.map(|reader| self.answer(Question { reader, ..question }, dots, None));
        let gravity = |one: &Resolution| (matches!(one.verdict, Verdict::Hidden | Verdict::Missing), !one.is_clean());
        answers.min_by_key(gravity).unwrap_or(Resolution { verdict: Verdict::Unknown, ..own })
    }

    /// The steps of the flow that a part serves, be it through other parts. `None` if there are too many to tell.
    pub fn owners_of(&self, workflow: &Workflow, part: StepId) -> Option<Vec<StepId>> {
        let (mut found, mut next) = (vec![part], 0);
        while let Some(&step) = found.get(next) {
            next += 1;
            let attachments = self.wiring.leaving(workflow, step).take_while(|_| self.wiring.has(step, Standing::PART));
            for (_, edge) in attachments.filter(|(_, edge)| edge.kind == EdgeKind::Attach) {
                found.extend((!found.contains(&edge.to)).then_some(edge.to));
                if found.len() > OWNERS {
                    return None;
                }
            }
        }
        found.retain(|&step| !self.wiring.has(step, Standing::PART));
        Some(found)
    }

    #[inline]
    fn answer(&self, question: Question, dots: u8, earlier: Option<&Resolution>) -> Resolution {
        let Question { workflow, read, name, .. } = question;
        let mut resolution =
            Resolution { naming: Naming { dots, is_member: false }, ..Resolution::of(read, Verdict::Unknown) };
        resolution.uses.0 = name;
        if read.lookup.sorts.has(Space::Result) && self.directory.is_ambiguous(workflow, name) {
            return Resolution { verdict: Verdict::Ambiguous, uses: (name, read.lookup.sorts), ..resolution };
        }
        let writers = match self.member(question, &mut resolution) {
            true => Some(Vec::new()),
            false => Search::run(self, question, &mut resolution),
        };
        let Some((found, others)) = resolution.source.filter(|_| resolution.verdict == Verdict::Found).zip(writers)
        else {
            return resolution;
        };
        let binding = found.get(workflow);
        if binding.is_secret && read.usage.contains(Usage::PROMPT) {
            return Resolution { verdict: Verdict::Secret, ..resolution };
        }
        resolution.is_declared = others.is_empty() && matches!(binding.source, Source::Known(_));
        let is_same = |earlier: &&Resolution| {
            earlier.is_declared
                && resolution.is_declared
                && (earlier.source, earlier.naming) == (resolution.source, resolution.naming)
        };
        if let Some(earlier) = earlier.filter(is_same).filter(|earlier| earlier.past_budget.is_none()) {
            return Resolution { value: earlier.value.clone(), broken_path: earlier.broken_path.clone(), ..resolution };
        }
        let root = self.united(workflow, found, &others);
        resolution.follow(root, read, workflow.semantics().paths);
        resolution
    }

    #[inline]
    fn united(&self, workflow: &Workflow, found: BindingId, others: &[BindingId]) -> Type {
        let type_of = |binding: BindingId| self.type_of(binding, binding.get(workflow));
        let first = type_of(found);
        match others {
            [] => first,
            // Writes that disagree have an issue of their own.
            _ if others.iter().any(|&other| type_of(other).is_compatible_with(&first) == Some(false)) => Type::Unknown,
            _ => Type::union([first].into_iter().chain(others.iter().copied().map(type_of))),
        }
    }

    /// After a step's name may come one of its inputs or loop names, which are no fields of its result.
    /// Says whether that settles the read.
    #[inline]
    fn member(&self, question: Question, resolution: &mut Resolution) -> bool {
        let Question { workflow, read, name, .. } = question;
        let Some(segment) =
            read.path.get(usize::from(resolution.naming.dots)).filter(|_| read.lookup.members != Spaces::NONE)
        else {
            return false;
        };
        let Some(owner) =
            self.directory.result_named(name).filter(|&owner| workflow.step(owner).has(Traits::HAS_MEMBERS))
        else {
            return false;
        };
        let field = match &segment.key {
            Key::Field(field) | Key::Lookup(field) => workflow.model.names.find(field),
            Key::Index(index) => workflow.model.names.find(&index.to_string()),
        };
        let member = field.and_then(|field| self.directory.bound_by(workflow, owner, field, read.lookup.members));
        let result = || self.directory.bound_by(workflow, owner, name, Spaces::of(&[Space::Result]));
        let is_also_outside =
            || result().is_some_and(|result| self.type_of(result, result.get(workflow)).take(&segment.key).is_ok());
        let is_local = self.directory.spaces_of(name).has(Space::Local);
        resolution.verdict = match member.map(|member| member.get(workflow)) {
            None if workflow.step(owner).has(Traits::ONLY_MEMBERS) && !workflow.step(owner).is_damaged() => {
                Verdict::Missing
            }
            // From inside, a field that the owner has nowhere is that fault, and not one of scope.
            None if workflow.is_inside(question.reader, owner) && !is_local && !is_also_outside() => {
                (resolution.verdict, resolution.source) = (Verdict::Found, result());
                return true;
            }
            None => return false,
            Some(binding) if binding.space == Space::Input => {
                resolution.uses = (binding.name, Spaces::of(&[Space::Input]));
                Verdict::Found
            }
            Some(_) if self.sees_locals_of(question, owner) => Verdict::Found,
            Some(_) if is_also_outside() => return false,
            Some(_) if self.wiring.is_adrift(question.reader) => Verdict::Unknown,
            Some(_) => Verdict::Hidden,
        };
        (resolution.source, resolution.naming.is_member) = (member, true);
        true
    }

    fn sees_locals_of(&self, Question { workflow, reader, .. }: Question, owner: StepId) -> bool {
        match reader == owner {
            true => workflow.step(reader).has(Traits::SEES_OWN_LOCALS),
            false => {
                workflow.outward(reader).any(|around| around == owner || self.is_in_body_of(workflow, around, owner))
            }
        }
    }
}
