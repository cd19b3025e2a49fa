//! Which scope each step lies in, and which step each id means.

use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::workflow::{Body, Home, Ids, LinkId, Model, Name, Roles, ScopeId, StepId, Traits};

#[derive(Clone, Debug, Default)]
pub struct Nesting {
    /// Each after the scope around it.
    pub scopes: Vec<Scope>,
    scope_of: Vec<ScopeId>,
    first_body: Vec<ScopeId>,
    ids: Ids,
    /// By name: the steps of the top level, or all steps if ids are global.
    outer_ids: Vec<Option<StepId>>,
    inner_ids: FxHashMap<(ScopeId, Name), StepId>,
    /// Steps whose id an earlier step has, each with that step.
    pub duplicates: Vec<(StepId, StepId)>,
    /// In order. They are put at the top level.
    pub misplaced: Vec<(StepId, Misplacement)>,
    /// The steps that declare inputs.
    pub declarers: Vec<StepId>,
    /// The steps that are or may be starts.
    pub(super) starters: Vec<StepId>,
    pub notes: Vec<StepId>,
}

/// The steps of the top level, or of one body.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub owner: Option<StepId>,
    /// Which of its owner's bodies it is.
    place: usize,
    /// In the order they are written.
    pub steps: Vec<StepId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misplacement {
    NoSuchParent,
    /// It is the first of some steps that lie inside each other.
    Circular,
    TooDeep,
    /// A step around it has the fault.
    Inherited,
}

/// A container, and which of its bodies.
type Holder = Option<(StepId, usize)>;

impl Scope {
    pub fn body<'m>(&self, model: &'m Model) -> &'m Body {
        self.owner.map_or(&model.header.top, |owner| &model.steps[owner.index()].bodies[self.place])
    }
}

impl Nesting {
    pub fn of(model: &Model) -> Self {
        let count = model.steps.len();
        let mut nesting = Self {
            scopes: vec![Scope { steps: Vec::with_capacity(count), ..Scope::default() }],
            scope_of: vec![ScopeId::TOP; count],
            first_body: vec![ScopeId::TOP; count],
            ids: model.header.semantics.ids,
            outer_ids: vec![None; model.names.count()],
            ..Self::default()
        };
        if nesting.ids == Ids::Global {
            nesting.register_ids(model);
        }
        let (holders, mut containers) = nesting.holders(model);
        let depth =
            |&step: &StepId| std::iter::successors(holders[step.index()], |(at, _)| holders[at.index()]).count();
        containers.sort_by_cached_key(depth);
        for owner in containers {
            nesting.first_body[owner.index()] = ScopeId(nesting.scopes.len() as u32);
            let places = 0..model.steps[owner.index()].bodies.len();
            nesting.scopes.extend(places.map(|place| Scope { owner: Some(owner), place, ..Scope::default() }));
        }
        for (id, holder) in (0..).map(StepId).zip(holders) {
            let scope = holder.map_or(0, |(owner, place)| nesting.first_body[owner.index()].0 + place as u32);
            nesting.settle(model, id, ScopeId(scope));
        }
        if nesting.ids == Ids::PerScope {
            nesting.register_ids(model);
        }
        nesting
    }

    fn settle(&mut self, model: &Model, id: StepId, scope: ScopeId) {
        let step = &model.steps[id.index()];
        self.scope_of[id.index()] = scope;
        if step.is(Roles::NOTE) {
            return self.notes.push(id);
        }
        self.scopes[scope.index()].steps.push(id);
        self.starters.extend((step.is(Roles::STARTS) || step.has(Traits::MAY_START)).then_some(id));
        self.declarers.extend(step.traits.contains(Traits::DECLARES_INPUTS).then_some(id));
    }

    /// Takes in a new last step that leaves all others where they are. Otherwise says `false`, and changes nothing.
    pub fn take_in_last(&mut self, model: &Model) -> bool {
        let (id, Some(step)) = (StepId(self.scope_of.len() as u32), model.steps.last()) else { return false };
        let is_apart = model.steps.len() == id.index() + 1
            && (step.home == Home::Top && step.bodies.is_empty() && self.misplaced.is_empty())
            && step.id.is_none_or(|own| self.find(ScopeId::TOP, own.name).is_none());
        if is_apart {
            self.scope_of.push(ScopeId::TOP);
            self.first_body.push(ScopeId::TOP);
            self.outer_ids.resize(model.names.count(), None);
            self.register_id(model, id);
            self.settle(model, id, ScopeId::TOP);
        }
        is_apart
    }

    fn register_ids(&mut self, model: &Model) {
        (0..model.steps.len() as u32).for_each(|id| self.register_id(model, StepId(id)));
    }

    #[inline]
    fn register_id(&mut self, model: &Model, id: StepId) {
        let is_note = |step: StepId| model.steps[step.index()].is(Roles::NOTE);
        let Some(named) = model.steps[id.index()].id else { return };
        let first = match self.scope_of[id.index()] {
            ScopeId::TOP => self.outer_ids[named.name.index()].get_or_insert(id),
            scope => self.inner_ids.entry((scope, named.name)).or_insert(id),
        };
        match *first {
            same if same == id || is_note(id) => {}
            note if is_note(note) => *first = id,
            other => self.duplicates.push((id, other)),
        }
    }

    /// What holds each step, and the steps that have bodies.
    fn holders(&mut self, model: &Model) -> (Vec<Holder>, Vec<StepId>) {
        let (mut holders, mut containers) = (Vec::with_capacity(model.steps.len()), Vec::new());
        let mut around = Vec::new();
        for (id, step) in (0..).map(StepId).zip(&model.steps) {
            around.truncate(step.home.depth());
            holders.push(match step.home {
                Home::Top => None,
                Home::Nested { body, .. } => around.last().map(|&owner| (owner, body.into())),
                Home::Named(_) => {
                    self.container_named(model, id).map_err(|why| self.misplaced.push((id, why))).unwrap_or_default()
                }
            });
            if !step.bodies.is_empty() {
                around.push(id);
                containers.push(id);
            }
        }
        (holders, containers)
    }

    fn container_named(&self, model: &Model, id: StepId) -> Result<Holder, Misplacement> {
        let parent = |step: StepId| self.find(ScopeId::TOP, model.steps[step.index()].home.parent()?.name);
        let first = parent(id).ok_or(Misplacement::NoSuchParent)?;
        let outward = || std::iter::successors(Some(first), |&step| parent(step));
        let Some(far) = outward().nth(limits::PARENTS) else {
            return Ok(outward().find(|step| !model.steps[step.index()].bodies.is_empty()).map(|owner| (owner, 0)));
        };
        let is_circular = outward().skip(limits::PARENTS + 1).take(limits::PARENTS).any(|again| again == far);
        Err(match outward().take(limits::PARENTS).min() {
            Some(least) if least == id => Misplacement::Circular,
            _ if is_circular => Misplacement::Inherited,
            _ => Misplacement::TooDeep,
        })
    }

    #[inline]
    pub fn find(&self, scope: ScopeId, name: Name) -> Option<StepId> {
        match scope == ScopeId::TOP || self.ids == Ids::Global {
            true => *self.outer_ids.get(name.index())?,
            false => self.inner_ids.get(&(scope, name)).copied(),
        }
    }

    /// The steps that have this id, in any scope.
    pub fn all_named(&self, name: Name) -> Vec<StepId> {
        let scopes = if self.ids == Ids::Global { 1 } else { self.scopes.len() as u32 };
        let mut found: Vec<_> = (0..scopes).filter_map(|scope| self.find(ScopeId(scope), name)).collect();
        let repeats = self.duplicates.iter().filter(|(_, first)| found.contains(first));
        found.extend(repeats.map(|&(step, _)| step).collect::<Vec<_>>());
        found
    }

    #[inline]
    pub fn scope_of(&self, step: StepId) -> ScopeId {
        self.scope_of[step.index()]
    }

    pub fn keeps_scopes_of(&self, earlier: &Self) -> bool {
        self.scope_of.starts_with(&earlier.scope_of)
    }

    pub fn scope_of_link(&self, model: &Model, id: LinkId) -> ScopeId {
        let inside = |holder: StepId| model.steps[holder.index()].has(Traits::WRAPS_WORKFLOW);
        id.holder
            .map_or(ScopeId::TOP, |holder| if inside(holder) { self.first_body(holder) } else { self.scope_of(holder) })
    }

    pub fn first_body(&self, step: StepId) -> ScopeId {
        self.first_body[step.index()]
    }

    #[inline]
    pub fn container(&self, step: StepId) -> Option<StepId> {
        self.scopes[self.scope_of(step).index()].owner
    }

    pub fn outward(&self, step: StepId) -> impl Iterator<Item = StepId> + Clone {
        std::iter::successors(Some(step), |&inner| self.container(inner))
    }

    /// The two steps, or the containers around them, that lie side by side. `None` if one holds the other.
    pub fn side_by_side(&self, one: StepId, other: StepId) -> Option<(StepId, StepId)> {
        let beside = |one| Some((one, self.outward(other).find(|&other| self.scope_of(other) == self.scope_of(one))?));
        self.outward(one).find_map(beside).filter(|(outer, other_outer)| outer != other_outer || one == other)
    }

    /// A step whose parent is at fault may be meant to lie anywhere.
    pub fn may_be_beside(&self, one: StepId, other: StepId) -> bool {
        self.scope_of(one) == self.scope_of(other) || self.is_misplaced(one) || self.is_misplaced(other)
    }

    pub fn is_misplaced(&self, step: StepId) -> bool {
        self.misplaced.binary_search_by_key(&step, |&(misplaced, _)| misplaced).is_ok()
    }
}
