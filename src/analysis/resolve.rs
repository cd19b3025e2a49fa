//! The one resolver: what a read finds, given how far its format lets it reach.

use super::diagram::RunSet;
use super::resolution::follow;
use super::{Analysis, BindingId, Entry, Resolution, Verdict};
use crate::base::text::is_near;
use crate::schema::{PathFault, Type};
use crate::workflow::{
    Binding, Budget, Form, Guard, Name, Reach, Read, ScopeId, Space, Spaces, Step, StepId, Traits, Usage, Workflow,
};

/// Writers of one name that are looked at, in each scope. Past them, nothing is claimed.
const WRITERS: usize = 256;
/// Past this many, the type is unknown.
const TYPED_WRITERS: usize = 32;

/// The search for one read.
struct Search<'a> {
    analysis: &'a Analysis,
    workflow: &'a Workflow,
    reader: StepId,
    read: &'a Read,
    found: Option<BindingId>,
    /// More than one binding may supply the value.
    is_ambiguous: bool,
    /// Where variables are typed: the writers found after the first.
    other_writers: Vec<BindingId>,
    /// The runs in which nothing found so far has stored the value.
    unset: RunSet,
    gave_up: bool,
    /// It has too many writers for their types to be compared.
    is_untyped: bool,
}

impl Analysis {
    pub fn resolve(&self, workflow: &Workflow, reader: StepId, read: &Read) -> Resolution {
        let exists = |name| self.directory.spaces_of(name) != Spaces::NONE;
        let mut resolution = Resolution {
            verdict: Verdict::Literal,
            source: None,
            maybe_unset: false,
            past_budget: None,
            broken_path: None,
            value: Type::Unknown,
            uses: (read.name, Spaces::NONE),
        };
        match read.form {
            Form::Literal | Form::Unbalanced => {}
            Form::ReadIfNamed if !exists(read.name) => {}
            Form::Secret => resolution.verdict = Verdict::Secret,
            Form::Within(namespace, spaces) if self.is_taken(workflow, reader, namespace, spaces) => {
                (resolution.verdict, resolution.uses) =
                    (Verdict::Unknown, (namespace, self.directory.spaces_of(namespace)));
            }
            _ => {
                let is_tolerant =
                    read.usage.contains(Usage::TOLERANT) || workflow.step(reader).traits.contains(Traits::MERGES);
                let unset = if is_tolerant { RunSet::NEVER } else { self.runs.starting(reader) };
                let mut search = Search {
                    analysis: self,
                    workflow,
                    reader,
                    read,
                    found: None,
                    is_ambiguous: false,
                    other_writers: Vec::new(),
                    unset,
                    gave_up: false,
                    is_untyped: false,
                };
                self.runs.question(|| {
                    search.run();
                    search.conclude(&mut resolution);
                });
            }
        }
        if read.usage.contains(Usage::INERT) {
            resolution.uses.1 = Spaces::NONE;
        }
        resolution
    }

    fn is_taken(&self, workflow: &Workflow, reader: StepId, name: Name, spaces: Spaces) -> bool {
        let binds_it = |container: StepId| workflow.step(container).bindings.iter().any(|binding| binding.name == name);
        match self.directory.spaces_of(name) {
            bound if !bound.overlaps(spaces) => false,
            _ if spaces == Spaces::of(&[Space::Local]) => workflow.outward(reader).skip(1).any(binds_it),
            _ => true,
        }
    }
}

impl Search<'_> {
    fn run(&mut self) {
        let (directory, name) = (&self.analysis.directory, self.read.name);
        let spaces = directory.spaces_of(name);
        for &(space, reach) in self.read.lookup.places {
            if !spaces.has(space) || self.is_settled() || (space == Space::Global && self.found.is_some()) {
                continue;
            }
            match reach {
                Reach::Everywhere => {
                    let entry = directory.in_scope(name, ScopeId::TOP).iter().find(|entry| entry.space == space);
                    entry.inspect(|entry| self.accept_given(entry.binding));
                }
                Reach::Lexical if self.found.is_none() => self.lexical(space),
                Reach::Lexical => {}
                Reach::Direct => self.direct(space),
                Reach::Upstream => {
                    self.workflow.outward(self.reader).for_each(|anchor| self.upstream(space, anchor));
                    self.left_by_earlier_rounds(space);
                    if self.found.is_none() && !self.workflow.model.ways_back.is_empty() {
                        self.left_before_a_way_back(space);
                    }
                }
            }
        }
    }

    fn is_settled(&self) -> bool {
        self.found.is_some() && (self.unset == RunSet::NEVER || self.unset.is_open())
    }

    fn lexical(&mut self, space: Space) {
        // A drawn node with no body has its locals for itself.
        let has_own = self.workflow.dialect.is_drawn && self.workflow.step(self.reader).bodies.is_empty();
        for container in self.workflow.outward(self.reader).skip(usize::from(!has_own)) {
            let bindings = &self.workflow.step(container).bindings;
            if let Some(index) = bindings.iter().rposition(|one| one.name == self.read.name && one.space == space) {
                return self.accept_given(BindingId::of_step(container, index));
            }
        }
    }

    fn direct(&mut self, space: Space) {
        let (wiring, scope) = (&self.analysis.wiring, self.workflow.step(self.reader).scope);
        let entries = self.analysis.directory.in_scope(self.read.name, scope).iter().take(WRITERS);
        for entry in entries.filter(|entry| entry.space == space && !entry.is_exported()) {
            if entry.via.is_some_and(|via| wiring.waits_for(self.reader, via)) {
                self.accept_stored(entry);
            } else {
                self.is_ambiguous |= entry.via.is_some_and(|via| wiring.is_adrift(via));
            }
        }
    }

    /// Looks at what the anchor, which is the reader or a container around it, waits for.
    fn upstream(&mut self, space: Space, anchor: StepId) {
        let entries = self.analysis.directory.in_scope(self.read.name, self.workflow.step(anchor).scope);
        let sees_own = anchor == self.reader && self.read.usage.contains(Usage::AFTERWARDS);
        let limit = self.analysis.wiring.rank_of(anchor) + u32::from(sees_own);
        let earlier = &entries[..entries.partition_point(|entry| entry.rank < limit)];
        self.is_ambiguous |= earlier.len() > TYPED_WRITERS;
        self.is_untyped |= earlier.len() > TYPED_WRITERS && self.workflow.dialect.typed_variables;
        if earlier.len() > WRITERS && self.unset != RunSet::NEVER {
            self.unset = RunSet::TOO_LARGE;
        }
        for entry in earlier.iter().rev().take(WRITERS).filter(|entry| entry.space == space) {
            if self.is_settled() && (self.is_ambiguous || !self.workflow.dialect.typed_variables) {
                return;
            }
            if entry.via.is_some_and(|via| via == anchor || self.analysis.precedes(via, anchor)) {
                self.accept_stored(entry);
            }
        }
        self.gave_up |= earlier.len() > WRITERS;
    }

    /// In the first round there is nothing, so this is of use only to a read that can do without, or may be put off.
    fn left_by_earlier_rounds(&mut self, space: Space) {
        let is_tolerant = self.read.usage.contains(Usage::TOLERANT)
            || self.analysis.directory.spaces_of(self.read.name).has(Space::Global);
        for anchor in self.workflow.outward(self.reader).skip(usize::from(!is_tolerant)) {
            let scope = self.workflow.step(anchor).scope;
            if self.found.is_none()
                && self.workflow.scope(scope).repeats
                && self.workflow.scope(scope).exports.has(space)
            {
                let mut entries = self.analysis.directory.in_scope(self.read.name, scope).iter();
                let left =
                    entries.find(|entry| entry.space == space && !(space == Space::Result && entry.is_exported()));
                self.found = left.map(|entry| entry.binding);
                self.is_ambiguous |= self.found.is_some() && space != Space::Result;
            }
        }
    }

    /// Studios leave such a value empty in the first round, and authors rely on that.
    #[cold]
    fn left_before_a_way_back(&mut self, space: Space) {
        let (workflow, analysis) = (self.workflow, self.analysis);
        let leads = |from: StepId, to: StepId| {
            from == to || (workflow.step(from).scope == workflow.step(to).scope && analysis.precedes(from, to))
        };
        self.gave_up |= workflow.model.ways_back.len() > WRITERS;
        for anchor in workflow.outward(self.reader) {
            let entries =
                analysis.directory.in_scope(self.read.name, workflow.step(anchor).scope).iter().take(TYPED_WRITERS);
            for entry in entries.filter(|entry| entry.space == space) {
                let is_in_loop = |&(last, first): &(StepId, StepId)| {
                    entry.via.is_some_and(|via| leads(via, last)) && leads(first, anchor)
                };
                if workflow.model.ways_back.iter().take(WRITERS).any(is_in_loop) {
                    self.accept_given(entry.binding);
                }
            }
        }
    }

    /// For a value that no step stores: an input, or a container's local.
    fn accept_given(&mut self, binding: BindingId) {
        self.note(binding);
        if !binding.get(self.workflow).optional {
            self.unset = RunSet::NEVER;
        }
    }

    fn accept_stored(&mut self, entry: &Entry) {
        let (is_variable, is_typed) = (entry.space == Space::Variable, self.workflow.dialect.typed_variables);
        match self.found {
            Some(_) if is_variable && is_typed && !self.is_ambiguous => self.other_writers.push(entry.binding),
            _ => self.note(entry.binding),
        }
        self.is_ambiguous |=
            is_variable && !is_typed && self.analysis.directory.is_crowded(self.read.name, entry.space);
        if let Some(writer) = entry.binding.step {
            self.unset = self.analysis.runs.left_unset(self.unset, writer, entry.binding.get(self.workflow).on_failure);
        }
    }

    fn note(&mut self, binding: BindingId) {
        self.is_ambiguous |= self.found.is_some();
        self.found.get_or_insert(binding);
    }

    fn conclude(&self, resolution: &mut Resolution) {
        (resolution.verdict, resolution.source) =
            self.found.map_or_else(|| self.why_not(), |found| (Verdict::Found, Some(found)));
        resolution.uses.1 = self.uses(resolution);
        if self.gave_up || (self.is_untyped && !self.read.path.is_empty()) {
            resolution.past_budget = Some(Budget::Writers);
        }
        let Some(found) = self.found else { return };
        match self.analysis.runs.is_possible(self.unset, found.step.is_none().then_some(self.read.name)) {
            Some(is_possible) => resolution.maybe_unset = is_possible && !self.gave_up && !self.is_tested_for(found),
            None => _ = resolution.past_budget.get_or_insert(Budget::Branches),
        }
        if !self.is_ambiguous {
            let type_of = |binding: BindingId| self.analysis.type_of(binding, binding.get(self.workflow));
            let root = match self.other_writers.is_empty() {
                true => type_of(found),
                // Writes that disagree have an issue of their own.
                false
                    if self.other_writers.iter().any(|&other| {
                        type_of(other) != type_of(found)
                            && type_of(other).is_compatible_with(&type_of(found)) == Some(false)
                    }) =>
                {
                    Type::Unknown
                }
                false => Type::union([found].iter().chain(&self.other_writers).copied().map(type_of)),
            };
            match follow(root, self.read, self.workflow.dialect) {
                Ok(value) => resolution.value = value,
                Err(broken) if broken.fault == PathFault::Unexplored => resolution.past_budget = Some(Budget::Schemas),
                Err(broken) => resolution.broken_path = Some(broken),
            }
        }
    }

    /// Whether a condition just before the reader looks at the value, as `nodes.a is not None` does.
    #[cold]
    fn is_tested_for(&self, found: BindingId) -> bool {
        let (workflow, Some(producer)) = (self.workflow, found.step) else { return false };
        let is_stored = |read: &Read| {
            let is_named = |binding: &Binding| binding.name == read.name && read.lookup.sorts.has(binding.space);
            read.usage.contains(Usage::TOLERANT) && workflow.step(producer).bindings.iter().any(is_named)
        };
        let asks_for_key = |guard: &Guard| {
            let text = workflow.node(guard.node).spelling().replace('"', "'");
            text.contains(&format!("'{}' in ", workflow.spell(self.read.name)))
        };
        let tests_it = |step: &Step| step.reads.iter().any(is_stored) || step.guard().is_some_and(asks_for_key);
        workflow.outward(self.reader).any(|anchor| {
            let step = workflow.step(anchor);
            let before =
                self.analysis.wiring.dependencies(anchor).iter().take(WRITERS).map(|&other| workflow.step(other));
            let routes_here =
                |router: &&Step| router.arms().iter().any(|arm| step.id.is_some_and(|id| id.name == arm.target.name));
            (step.guard().is_some() && tests_it(step)) || before.filter(routes_here).any(tests_it)
        })
    }

    fn uses(&self, resolution: &Resolution) -> Spaces {
        let sorts = self.read.lookup.sorts;
        let mut uses = if sorts.has(Space::Input) { Spaces::of(&[Space::Input]) } else { Spaces::NONE };
        let Some(source) = resolution.source else {
            return if resolution.verdict == Verdict::Secret { Spaces::NONE } else { sorts };
        };
        match source.get(self.workflow).space {
            Space::Local | Space::LocalInput => return Spaces::NONE,
            // A body may reuse an id, which is then no use of the top-level step.
            Space::Result if source.step.is_some_and(|step| self.workflow.step(step).scope != ScopeId::TOP) => {}
            space => uses.add(space),
        }
        uses
    }

    #[cold]
    fn why_not(&self) -> (Verdict, Option<BindingId>) {
        let (directory, Read { name, lookup, .. }) = (&self.analysis.directory, self.read);
        if self.read.form == Form::Unchecked || self.gave_up || self.is_explained_by_another_fault() {
            return (Verdict::Unknown, None);
        }
        if self.read.form == Form::ReadIfVisible {
            return (Verdict::Secret, None);
        }
        if let Some(racer) = self.racer() {
            return (Verdict::Unordered, Some(racer));
        }
        let around = self
            .workflow
            .outward(self.reader)
            .flat_map(|step| directory.in_scope(*name, self.workflow.step(step).scope));
        let mut candidates = around.chain(directory.everywhere(*name));
        match directory
            .spaces_of(*name)
            .overlaps(lookup.sorts)
            .then(|| candidates.find(|entry| lookup.sorts.has(entry.space)))
        {
            Some(Some(entry)) => (Verdict::Hidden, Some(entry.binding)),
            _ => (Verdict::Missing, None),
        }
    }

    fn is_explained_by_another_fault(&self) -> bool {
        let (wiring, Read { name, lookup, .. }) = (&self.analysis.wiring, self.read);
        let (step, spaces) = (self.workflow.step(self.reader), self.analysis.directory.spaces_of(*name));
        let reaches = |wanted| lookup.places.iter().any(|&(space, reach)| reach == wanted && spaces.has(space));
        let names_it_in_vain = || {
            let mut unknown =
                step.waits_for.iter().take(WRITERS).filter(|one| wiring.find(step.scope, one.name).is_none());
            unknown.any(|one| is_near(self.workflow.spell(one.name), self.workflow.spell(*name)))
        };
        wiring.was_intended(*name)
            || (self.workflow.dialect.is_drawn && self.analysis.never_starts(self.reader) && reaches(Reach::Upstream))
            || (self.workflow.model.inputs_damaged && lookup.sorts.has(Space::Input))
            || (step.traits.contains(Traits::WIRING_DAMAGED) && reaches(Reach::Direct))
            || (wiring.is_adrift(self.reader) && (reaches(Reach::Upstream) || names_it_in_vain()))
    }

    /// A producer that is neither before nor after the reader.
    fn racer(&self) -> Option<BindingId> {
        let places = self.read.lookup.places;
        let mut anchors = self.workflow.outward(self.reader).filter(|_| self.read.usage.contains(Usage::MAY_RACE));
        anchors.find_map(|anchor| {
            let entries = self.analysis.directory.in_scope(self.read.name, self.workflow.step(anchor).scope);
            let mut own = entries.iter().take(WRITERS).filter(|entry| !entry.is_exported());
            let is_beside = |via: StepId| via != anchor && !self.analysis.precedes(anchor, via);
            own.find(|entry| places.contains(&(entry.space, Reach::Upstream)) && entry.via.is_some_and(is_beside))
                .map(|entry| entry.binding)
        })
    }
}
