//! The search for the bindings that may give a read its value, and the runs in which none does.

use super::diagram::RunSet;
use super::resolution::Footing;
use super::resolve::Question;
use super::{Analysis, BindingId, Entry, Resolution, Standing, Verdict};
use crate::base::text::is_near;
use crate::host::When;
use crate::workflow::{
    Binding, Budget, EarlierRounds, Form, Guard, IdleSteps, Name, Reach, Read, ScopeId, Space, Spaces, Step, StepId,
    Traits, Usage, Workflow,
};

/// Writers of one name that are looked at, in each scope. Past them, nothing is claimed.
const WRITERS: usize = 256;
/// Past this many, the type is unknown.
const TYPED_WRITERS: usize = 32;

pub(super) struct Search<'a> {
    analysis: &'a Analysis,
    workflow: &'a Workflow,
    reader: StepId,
    read: &'a Read,
    name: Name,
    is_tolerant: bool,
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
    footing: Footing,
}

impl<'a> Search<'a> {
    /// Fills in all but the type. Gives the further writers whose types count, unless the type is open.
    #[inline]
    pub fn run(analysis: &'a Analysis, question: Question<'a>, resolution: &mut Resolution) -> Option<Vec<BindingId>> {
        let Question { workflow, reader, read, name } = question;
        let is_tolerant =
            read.usage.intersects(Usage::TOLERANT | Usage::OPTIONAL) || workflow.step(reader).has(Traits::MERGES);
        let mut search = Self {
            analysis,
            workflow,
            reader,
            read,
            name,
            is_tolerant,
            found: None,
            is_ambiguous: false,
            other_writers: Vec::new(),
            unset: if is_tolerant { RunSet::NEVER } else { analysis.runs.starting(reader) },
            gave_up: false,
            is_untyped: false,
            footing: Footing::Intricate,
        };
        analysis.runs.question(|| {
            search.look_everywhere();
            search.conclude(resolution);
        });
        (!search.is_ambiguous).then_some(search.other_writers)
    }

    #[inline]
    fn look_everywhere(&mut self) {
        let (directory, name) = (&self.analysis.directory, self.name);
        let spaces = directory.spaces_of(name);
        for &(space, reach) in self.read.lookup.places {
            if !spaces.has(space) || self.is_settled() || (space == Space::Global && self.found.is_some()) {
                continue;
            }
            if space == Space::Result && spaces.has(Space::Failure) && self.read.lookup.sorts.has(Space::Failure) {
                continue;
            }
            match reach {
                Reach::Own => {
                    let own = directory.bound_by(self.workflow, self.reader, name, Spaces::of(&[space]));
                    own.inspect(|&own| self.accept_given(own));
                }
                Reach::Everywhere => {
                    let entry = directory.in_scope(name, ScopeId::TOP).iter().find(|entry| entry.space == space);
                    if let Some(entry) = entry {
                        self.accept_given(entry.binding);
                        self.footing =
                            if entry.binding.get(self.workflow).optional { self.footing } else { Footing::Given };
                    }
                }
                Reach::Incoming => {}
                Reach::Lexical | Reach::Inside if self.found.is_some() => {}
                Reach::Lexical => self.lexical(space),
                Reach::Inside => self.inside(space),
                Reach::Direct => self.direct(space),
                Reach::Upstream => {
                    self.anchors().for_each(|anchor| self.upstream(space, anchor));
                    if self.found.is_none() {
                        self.left_by_earlier_rounds(space);
                    }
                    if self.found.is_none()
                        && (self.analysis.wiring.has_loops() || !self.analysis.wiring.loop_heads.is_empty())
                    {
                        self.left_before_a_way_back(space);
                    }
                }
            }
        }
    }

    /// The reader, and the containers around it whose neighbours it can see.
    fn anchors(&self) -> impl Iterator<Item = StepId> + use<'a> {
        let workflow = self.workflow;
        let around = move |&inner: &StepId| {
            workflow.container(inner).filter(|_| !workflow.body(workflow.scope_of(inner)).is_sealed)
        };
        std::iter::successors(Some(self.reader), around)
    }

    fn is_settled(&self) -> bool {
        self.found.is_some() && (self.unset == RunSet::NEVER || self.unset.is_open())
    }

    fn beside(&self, step: StepId) -> &'a [Entry] {
        self.analysis.directory.in_scope(self.name, self.workflow.scope_of(step))
    }

    /// The entries of the anchor's scope that come before it.
    fn before(&self, anchor: StepId, sees_own: bool) -> &'a [Entry] {
        let (entries, limit) = (self.beside(anchor), self.analysis.wiring.rank_of(anchor) + u32::from(sees_own));
        &entries[..entries.partition_point(|entry| entry.rank < limit)]
    }

    fn lexical(&mut self, space: Space) {
        let (analysis, workflow) = (self.analysis, self.workflow);
        let spaces = analysis.directory.spaces_of(self.name);
        let mut has_rival = self.read.lookup.places.iter().any(|&(other, _)| other != space && spaces.has(other));
        for anchor in workflow.outward(self.reader) {
            let is_open = anchor != self.reader || workflow.step(anchor).has(Traits::SEES_OWN_LOCALS);
            let own =
                analysis.directory.bound_by(workflow, anchor, self.name, Spaces::of(&[space])).filter(|_| is_open);
            let loops = self.before(anchor, false).iter().rev().take(WRITERS).filter(|entry| entry.space == space);
            let mut around = loops.filter(|entry| {
                entry.via.is_some_and(|via| {
                    workflow.step(via).ports.is_some() && analysis.is_in_body_of(workflow, anchor, via)
                })
            });
            if own.is_some_and(|own| !own.get(workflow).optional) && anchor != self.reader && !has_rival {
                self.footing = Footing::Enclosed;
            }
            if let Some(binding) = own.or_else(|| Some(around.next()?.binding)) {
                return self.accept_given(binding);
            }
            has_rival |= !self.beside(anchor).is_empty();
        }
    }

    /// A container collects from its own steps.
    fn inside(&mut self, space: Space) {
        let mut entries = self.analysis.directory.everywhere(self.name).iter().take(WRITERS);
        let is_inside =
            |entry: &&Entry| entry.binding.step.is_some_and(|step| self.workflow.is_inside(step, self.reader));
        if let Some(entry) = entries.find(|entry| entry.space == space && is_inside(entry)) {
            self.accept_given(entry.binding);
        }
    }

    fn direct(&mut self, space: Space) {
        let wiring = &self.analysis.wiring;
        for entry in
            self.beside(self.reader).iter().take(WRITERS).filter(|entry| entry.space == space && !entry.is_exported())
        {
            if entry.via.is_some_and(|via| wiring.waits_for(self.reader, via)) {
                self.accept_stored(entry, true);
            } else {
                self.is_ambiguous |= entry.via.is_some_and(|via| wiring.is_adrift(via));
            }
        }
    }

    /// Looks at what the anchor, which is the reader or a container around it, waits for.
    #[inline]
    fn upstream(&mut self, space: Space, anchor: StepId) {
        let earlier = self.before(anchor, anchor == self.reader && self.read.usage.contains(Usage::AFTERWARDS));
        let are_typed = self.workflow.semantics().typed_variables;
        self.is_ambiguous |= earlier.len() > TYPED_WRITERS;
        self.is_untyped |= earlier.len() > TYPED_WRITERS && are_typed;
        if earlier.len() > WRITERS && self.unset != RunSet::NEVER {
            self.unset = RunSet::TOO_LARGE;
        }
        for entry in earlier.iter().rev().take(WRITERS).filter(|entry| entry.space == space) {
            if self.is_settled() && (self.is_ambiguous || !are_typed) {
                return;
            }
            if entry.via.is_some_and(|via| via == anchor || self.analysis.wiring.precedes(via, anchor)) {
                self.accept_stored(entry, false);
            }
        }
        self.gave_up |= earlier.len() > WRITERS;
    }

    /// In the first round there is nothing, so this is of use only to a read that can do without, or may be put off.
    fn left_by_earlier_rounds(&mut self, space: Space) {
        let is_tolerant = self.read.usage.contains(Usage::TOLERANT)
            || self.analysis.directory.spaces_of(self.name).has(Space::Global);
        for anchor in self.workflow.outward(self.reader).skip(usize::from(!is_tolerant)) {
            let body = self.workflow.body(self.workflow.scope_of(anchor));
            if self.found.is_none() && body.repeats && body.exports.has(space) {
                let mut entries = self.beside(anchor).iter();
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
        for anchor in self.anchors() {
            let entries = self.beside(anchor);
            self.gave_up |= entries.len() > WRITERS;
            for entry in entries.iter().take(WRITERS).filter(|entry| entry.space == space) {
                let is_before = |via| {
                    self.analysis.wiring.leads_to(via, anchor)
                        || self.analysis.follows_body_with(self.workflow, via, anchor)
                };
                if entry.via.is_some_and(|via| is_before(via) && !self.fails_at_first(via, anchor)) {
                    match self.workflow.semantics().earlier_rounds {
                        EarlierRounds::Unset => self.note(entry.binding),
                        _ => self.accept_given(entry.binding),
                    }
                    // Its type may follow from reads that are not resolved yet.
                    self.is_ambiguous |=
                        entry.binding.step.is_some_and(|step| !self.workflow.step(step).has_fixed_types());
                }
            }
        }
    }

    fn fails_at_first(&self, producer: StepId, anchor: StepId) -> bool {
        self.workflow.semantics().earlier_rounds == EarlierRounds::Fail
            && self.analysis.is_behind(self.workflow, producer, anchor)
    }

    /// For a value that no step stores: an input, or a container's local.
    fn accept_given(&mut self, binding: BindingId) {
        self.note(binding);
        if !binding.get(self.workflow).optional {
            self.unset = RunSet::NEVER;
        }
    }

    #[inline]
    fn accept_stored(&mut self, entry: &Entry, is_direct: bool) {
        let binding = entry.binding.get(self.workflow);
        if entry.scope == self.workflow.scope_of(self.reader) && !binding.on_failure {
            self.footing = Footing::Stored { is_direct, is_needed: !self.is_tolerant };
        }
        let (is_variable, is_typed) = (entry.space == Space::Variable, self.workflow.semantics().typed_variables);
        match self.found {
            Some(_) if is_variable && is_typed && !self.is_ambiguous => self.other_writers.push(entry.binding),
            _ => self.note(entry.binding),
        }
        self.is_ambiguous |= is_variable && !is_typed && self.analysis.directory.is_crowded(self.name, entry.space);
        if let Some(writer) = entry.binding.step.filter(|_| !binding.optional) {
            self.unset = self.analysis.runs.left_unset(self.unset, writer, binding.on_failure);
        }
    }

    fn note(&mut self, binding: BindingId) {
        self.is_ambiguous |= self.found.is_some();
        self.found.get_or_insert(binding);
    }

    #[inline]
    fn conclude(&self, resolution: &mut Resolution) {
        (resolution.verdict, resolution.source) =
            self.found.map_or_else(|| self.why_not(), |found| (Verdict::Found, Some(found)));
        resolution.uses.1 = self.uses(resolution);
        if self.gave_up || (self.is_untyped && !self.read.path.is_empty()) {
            resolution.past_budget = Some(Budget::Writers);
        }
        let Some(found) = self.found else { return };
        let has_no_rival =
            self.footing == Footing::Enclosed || self.analysis.directory.everywhere(self.name).len() == 1;
        if self.unset == RunSet::NEVER && has_no_rival {
            resolution.footing = self.footing;
        }
        match self.analysis.runs.is_possible(self.unset, found.step.is_none().then_some(self.name)) {
            Some(true) if self.is_never_set(found) => resolution.verdict = Verdict::Hidden,
            Some(_) if self.read.usage.contains(Usage::BEARS_GAPS) => {}
            Some(is_possible) => resolution.maybe_unset = is_possible && !self.gave_up && !self.is_tested_for(found),
            None => _ = resolution.past_budget.get_or_insert(Budget::Branches),
        }
    }

    fn is_never_set(&self, found: BindingId) -> bool {
        let comes_round = |producer| self.analysis.wiring.leads_to(producer, producer);
        let semantics = self.workflow.semantics();
        semantics.refuses_never_set
            && !(semantics.earlier_rounds == EarlierRounds::Unset && found.step.is_some_and(comes_round))
            && self.unset == self.analysis.runs.starting(self.reader)
            && !found.get(self.workflow).optional
            && !self.gave_up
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
            text.contains(&format!("'{}' in ", workflow.spell(self.name)))
        };
        let tests_it = |step: &Step| step.reads.iter().any(is_stored) || step.guard().is_some_and(asks_for_key);
        workflow.outward(self.reader).any(|anchor| {
            let routes = workflow
                .edges
                .entering(anchor)
                .iter()
                .take(WRITERS)
                .filter(|edge| matches!(edge.when, When::Choice(_)));
            let routers = routes.map(|edge| workflow.step(edge.from)).filter(|source| source.router().is_some());
            routers.chain(Some(workflow.step(anchor)).filter(|step| step.guard().is_some())).any(tests_it)
        })
    }

    #[inline]
    fn uses(&self, resolution: &Resolution) -> Spaces {
        let sorts = self.read.lookup.sorts;
        let mut uses = if sorts.has(Space::Input) { Spaces::of(&[Space::Input]) } else { Spaces::NONE };
        let Some(source) = resolution.source else {
            return if resolution.verdict == Verdict::Secret { Spaces::NONE } else { sorts };
        };
        match source.get(self.workflow).space {
            Space::Local | Space::LocalInput => return Spaces::NONE,
            // A body may reuse an id, which is then no use of the top-level step.
            Space::Result if source.step.is_some_and(|step| self.workflow.scope_of(step) != ScopeId::TOP) => {}
            space => uses.add(space),
        }
        uses
    }

    #[cold]
    fn why_not(&self) -> (Verdict, Option<BindingId>) {
        let (directory, sorts) = (&self.analysis.directory, self.read.lookup.sorts);
        if self.read.form == Form::Unchecked || self.gave_up || self.is_explained_by_another_fault() {
            return (Verdict::Unknown, None);
        }
        if self.read.form == Form::ReadIfVisible {
            return (Verdict::Secret, None);
        }
        if let Some(racer) = self.racer() {
            return (Verdict::Unordered, Some(racer));
        }
        let around = self.workflow.outward(self.reader).flat_map(|step| self.beside(step));
        let is_sealed = self
            .workflow
            .container(self.reader)
            .is_some_and(|owner| self.workflow.step(owner).has(Traits::WRAPS_WORKFLOW));
        let around = around.filter(|entry| !is_sealed || entry.scope != ScopeId::TOP);
        let mut candidates = around.chain(directory.everywhere(self.name).iter().take_while(|_| !is_sealed));
        match directory.spaces_of(self.name).overlaps(sorts).then(|| candidates.find(|entry| sorts.has(entry.space))) {
            Some(Some(entry)) => (Verdict::Hidden, Some(entry.binding)),
            _ => (Verdict::Missing, None),
        }
    }

    fn is_explained_by_another_fault(&self) -> bool {
        let (workflow, wiring, lookup) = (self.workflow, &self.analysis.wiring, self.read.lookup);
        let spaces = self.analysis.directory.spaces_of(self.name);
        let reaches = |wanted| lookup.places.iter().any(|&(space, reach)| reach == wanted && spaces.has(space));
        let names_it_in_vain = || {
            let sources = workflow.step(self.reader).links.iter().take(WRITERS).filter_map(|link| link.from.step);
            let mut unknown = sources.filter(|one| workflow.find(workflow.scope_of(self.reader), one.name).is_none());
            unknown.any(|one| is_near(workflow.spell(one.name), workflow.spell(self.name)))
        };
        let is_unwired =
            workflow.semantics().idle_steps != IdleSteps::Checked && self.analysis.never_starts(self.reader);
        wiring.was_intended(self.name)
            || (is_unwired && reaches(Reach::Upstream))
            || workflow.outward(self.reader).any(|around| workflow.nesting.is_misplaced(around))
            || (workflow.header().inputs_damaged && lookup.sorts.has(Space::Input))
            || (wiring.has(self.reader, Standing::MISWIRED) && reaches(Reach::Direct))
            || (wiring.is_adrift(self.reader) && (reaches(Reach::Upstream) || names_it_in_vain()))
    }

    fn may_come_first(&self, producer: StepId, anchor: StepId) -> bool {
        let (analysis, semantics) = (self.analysis, self.workflow.semantics());
        let is_later = match semantics.earlier_rounds {
            EarlierRounds::Fail => analysis.is_behind(self.workflow, producer, anchor),
            _ => analysis.wiring.precedes(anchor, producer),
        };
        let never_meets = || {
            analysis.wiring.has(producer, Standing::PART)
                || analysis.never_starts(producer)
                || analysis.exclude_each_other(producer, anchor)
        };
        self.read.usage.contains(Usage::RACES_LATER) || !(is_later || semantics.refuses_never_set && never_meets())
    }

    /// A producer that is neither before nor after the reader.
    fn racer(&self) -> Option<BindingId> {
        let places = self.read.lookup.places;
        let mut anchors = self.anchors().filter(|_| self.read.usage.contains(Usage::MAY_RACE));
        anchors.find_map(|anchor| {
            let mut own = self.beside(anchor).iter().take(WRITERS).filter(|entry| !entry.is_exported());
            let is_beside = |via: StepId| via != anchor && self.may_come_first(via, anchor);
            own.find(|entry| places.contains(&(entry.space, Reach::Upstream)) && entry.via.is_some_and(is_beside))
                .map(|entry| entry.binding)
        })
    }
}
