//! From links to edges: which steps and ports their names mean.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Nesting;
use crate::host::{Port, Side, Unlisted, When};
use crate::workflow::{
    Borders, Edge, EdgeId, EdgeKind, End, Groups, Link, LinkId, LinkRole, Marks, Model, Roles, Step, StepId, Traits,
};

#[derive(Clone, Debug)]
pub struct Edges {
    /// By target, and then by source.
    by_target: Groups<Edge>,
    pub loose: Vec<Loose>,
    /// By scope.
    pub(in crate::workflow) starts: Groups<StepId>,
}

/// A link that makes no edge.
#[derive(Clone, Copy, Debug)]
pub struct Loose {
    pub link: LinkId,
    pub from: Option<StepId>,
    pub to: Option<StepId>,
    pub why: Looseness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looseness {
    /// The end on this side names no step. If neither does, it is the target's.
    Unknown(Side),
    /// It steers an edge that is not there.
    Unmatched,
    /// It crosses a closed border.
    Crossing,
}

impl Edges {
    pub fn of(model: &Model, nesting: &Nesting) -> Self {
        let mut linker = Linker::new(model, nesting, 2 * model.steps.len() + model.connections.len());
        let mut loose = Vec::new();
        model.links().for_each(|(id, link)| {
            if let Err(fault) = linker.link(id, link) {
                loose.push(fault);
            }
        });
        for scope in nesting.scopes.iter().filter(|scope| scope.body(model).ordered) {
            linker.edges.extend(
                scope
                    .steps
                    .windows(2)
                    .map(|pair| Edge { marks: Marks::ORDERS | Marks::FEEDS, ..plain(pair[0], pair[1], None) }),
            );
        }
        let (is_steered, starts) = (linker.is_steered, linker.starts());
        let mut edges = Self { by_target: linker.grouped(), loose, starts };
        if is_steered {
            edges.drop_unmatched(model.steps.len());
        }
        edges
    }

    /// Takes in a new last step that no edge can touch. Otherwise says `false`, and changes nothing.
    pub fn take_in_last(&mut self, model: &Model) -> bool {
        let is_alone = |step: &Step| step.links.is_empty() && !step.is(Roles::STARTS) && !step.has(Traits::MAY_START);
        let is_apart = model.steps.last().is_some_and(is_alone) && self.loose.is_empty() && !model.header.top.ordered;
        if is_apart {
            self.by_target.push_group(std::iter::empty());
        }
        is_apart
    }

    /// Links again one step that [only lists what it waits for](Step::only_waits), and did so before. Says `false`, and
    /// changes nothing, if that could affect other edges.
    pub fn relink(&mut self, model: &Model, nesting: &Nesting, id: StepId) -> bool {
        let (mut linker, holder) = (Linker::new(model, nesting, 0), Some(id));
        let is_sound = (0..)
            .zip(&model.steps[id.index()].links)
            .all(|(index, link)| linker.link(LinkId { holder, index }, link).is_ok());
        let is_plain = |edge: &Edge| {
            edge.origin.is_some()
                && nesting.scope_of(edge.from) == nesting.scope_of(id)
                && model.steps[edge.from.index()].ports.is_none()
        };
        let mut edges = linker.edges;
        let are_plain = edges.iter().chain(self.entering(id)).all(is_plain);
        edges.extend(self.entering(id).iter().filter(|edge| edge.origin.is_some_and(|link| link.holder != holder)));
        // As linking afresh orders them.
        edges.sort_by_key(|edge| (edge.from, edge.origin.map(|link| link.holder.map_or(u32::MAX, |step| step.0))));
        let is_apart = is_sound
            && are_plain
            && unmatched(&edges).is_empty()
            && self.loose.is_empty()
            && nesting.starters.is_empty();
        if is_apart {
            self.by_target.replace(id.index(), edges);
        }
        is_apart
    }

    fn drop_unmatched(&mut self, steps: usize) {
        let unmatched = unmatched(self.all());
        if unmatched.is_empty() {
            return;
        }
        let is_kept =
            |edge: &&Edge| unmatched.binary_search_by_key(&(edge.to, edge.from), |one| (one.to, one.from)).is_err();
        let kept: Vec<Edge> = self.all().iter().filter(is_kept).copied().collect();
        self.by_target = Groups::sorted_into(steps, &kept, |edge| edge.to.index());
        self.loose.extend(unmatched.iter().filter_map(|edge| {
            Some(Loose { link: edge.origin?, from: Some(edge.from), to: Some(edge.to), why: Looseness::Unmatched })
        }));
    }

    pub fn all(&self) -> &[Edge] {
        self.by_target.all()
    }

    #[inline]
    pub fn get(&self, edge: EdgeId) -> &Edge {
        &self.all()[edge as usize]
    }

    #[inline]
    pub fn entering(&self, step: StepId) -> &[Edge] {
        self.by_target.get(step.index())
    }

    /// The same, each with its id.
    #[inline]
    pub fn numbered(&self, step: StepId) -> impl Iterator<Item = (EdgeId, &Edge)> + Clone {
        (self.by_target.start_of(step.index())..).zip(self.entering(step))
    }
}

/// The edges that steer, with no edge beside them to be steered.
fn unmatched(edges: &[Edge]) -> Vec<Edge> {
    let pairs = edges.chunk_by(|one, other| (one.from, one.to) == (other.from, other.to));
    let mut unmatched = Vec::new();
    pairs
        .filter(|pair| pair.iter().all(|edge| edge.marks.contains(Marks::STEERS)))
        .for_each(|pair| unmatched.extend_from_slice(pair));
    unmatched
}

/// What a link between these steps and ports would come to.
pub fn proposed_edges(model: &Model, nesting: &Nesting, steps: [StepId; 2], ports: [Option<&str>; 2]) -> Vec<Edge> {
    let mut linker = Linker::new(model, nesting, 2);
    linker.join(steps, ports, LinkRole::Joins, None);
    linker.edges
}

struct Linker<'m> {
    model: &'m Model,
    nesting: &'m Nesting,
    edges: Vec<Edge>,
    /// The choices that ports stand for which their steps do not list.
    unlisted: FxHashMap<(StepId, &'m str), u32>,
    /// The ports that have their one edge.
    taken: FxHashSet<(StepId, u32)>,
    is_steered: bool,
}

impl<'m> Linker<'m> {
    fn new(model: &'m Model, nesting: &'m Nesting, edges: usize) -> Self {
        Self {
            model,
            nesting,
            edges: Vec::with_capacity(edges),
            unlisted: FxHashMap::default(),
            taken: FxHashSet::default(),
            is_steered: false,
        }
    }

    fn step(&self, id: StepId) -> &'m Step {
        &self.model.steps[id.index()]
    }

    #[inline]
    fn link(&mut self, id: LinkId, link: &Link) -> Result<(), Loose> {
        let scope = self.nesting.scope_of_link(self.model, id);
        let find = |end: End| end.step.map_or(id.holder, |named| self.nesting.find(scope, named.name));
        let (from, to) = (find(link.from), find(link.to));
        let is_note = |end: Option<StepId>| end.is_some_and(|end| self.step(end).is(Roles::NOTE));
        if !self.nesting.notes.is_empty() && (is_note(from) || is_note(to)) {
            return Ok(());
        }
        if link.role == LinkRole::Names {
            return from.map(drop).ok_or(Loose { link: id, from, to: None, why: Looseness::Unknown(Side::Out) });
        }
        let (Some(source), Some(target)) = (from, to) else {
            let why = Looseness::Unknown(if to.is_none() { Side::In } else { Side::Out });
            return Err(Loose { link: id, from, to, why });
        };
        if self.model.header.semantics.borders == Borders::Closed && !self.nesting.may_be_beside(source, target) {
            return Err(Loose { link: id, from, to, why: Looseness::Crossing });
        }
        let ports = [link.from.port, link.to.port].map(|port| port.map(|port| self.model.names.spell(port.name)));
        self.join([source, target], ports, link.role, Some(id));
        Ok(())
    }

    #[inline]
    fn join(&mut self, [from, to]: [StepId; 2], ports: [Option<&'m str>; 2], role: LinkRole, origin: Option<LinkId>) {
        let mut edge = plain(from, to, origin);
        match role {
            LinkRole::Joins => self.meet_ports(&mut edge, ports),
            LinkRole::Steers(when) => (edge.when, edge.marks, self.is_steered) = (when, Marks::STEERS, true),
            LinkRole::Returns => edge.marks |= Marks::LEADS_BACK,
            LinkRole::Attaches if self.step(from).has(Traits::SWITCHED_OFF) => return,
            LinkRole::Attaches => {
                let find = |step, side, id| self.step(step).ports.as_ref()?.find(side, id);
                (edge.from_port, edge.to_port) = (find(from, Side::Out, ports[0]), find(to, Side::In, ports[1]));
                edge.kind = EdgeKind::Attach;
            }
            LinkRole::Void | LinkRole::Names => (edge.when, edge.marks) = (When::Choice(u32::MAX), Marks::STALE),
        }
        if edge.kind == EdgeKind::Attach {
            return self.edges.push(edge);
        }
        if self.nesting.scope_of(from) == self.nesting.scope_of(to) {
            return self.push_ordering(edge);
        }
        let outer = self.nesting.side_by_side(from, to);
        // Between a container and a step of its own, only the way in feeds anything.
        edge.marks.set(Marks::FEEDS, outer.is_some() || self.nesting.outward(to).any(|around| around == from));
        self.edges.push(edge);
        if let Some((outer_from, outer_to)) = outer {
            let (when, from_port) = if outer_from == from { (edge.when, edge.from_port) } else { (When::Always, None) };
            let (to_port, marks) = (edge.to_port.filter(|_| outer_to == to), edge.marks | Marks::LIFTED);
            self.push_ordering(Edge { from: outer_from, to: outer_to, from_port, to_port, when, marks, ..edge });
        }
    }

    #[inline]
    fn push_ordering(&mut self, mut edge: Edge) {
        edge.marks.set(Marks::ORDERS | Marks::FEEDS, edge.may_lead_back() || !self.step(edge.to).is(Roles::STARTS));
        self.edges.push(edge);
    }

    #[inline]
    fn meet_ports(&mut self, edge: &mut Edge, [out_id, in_id]: [Option<&'m str>; 2]) {
        let note = |edge: &mut Edge, port: &Port| {
            edge.marks.set(Marks::LEADS_BACK, port.leads_back || edge.may_lead_back());
            edge.kind = match edge.kind {
                _ if port.attaches => EdgeKind::Attach,
                _ if port.types.is_empty() => edge.kind,
                _ => EdgeKind::Data,
            };
        };
        if let Some(ports) = &self.step(edge.from).ports {
            edge.from_port = ports.find(Side::Out, out_id);
            if ports.unlisted == Unlisted::Unconditional
                && edge.from_port.is_none_or(|port| !self.taken.insert((edge.from, port)))
            {
                edge.marks |= Marks::UNCONDITIONAL;
            } else if let Some(port) = edge.from_port.map(|port| &ports.outputs.items()[port as usize]) {
                edge.when = port.when;
                edge.marks.set(Marks::UNCONDITIONAL, port.is_false_branch);
                note(edge, port);
            } else if ports.unlisted != Unlisted::Taken {
                // Edges that name no port are each a choice of their own.
                let fresh = (ports.outputs.items().len() + self.edges.len()) as u32;
                let choice = out_id.map_or(fresh, |id| *self.unlisted.entry((edge.from, id)).or_insert(fresh));
                edge.when = When::Choice(choice);
                edge.marks.set(Marks::STALE, ports.unlisted == Unlisted::Gone);
            }
        }
        if let Some(ports) = &self.step(edge.to).ports {
            // A part goes into the port of its own sort.
            let sort =
                self.step(edge.from).ports.as_ref().zip(edge.from_port).filter(|_| edge.kind == EdgeKind::Attach);
            edge.to_port = ports.find(Side::In, in_id.or(sort.map(|(own, port)| own.outputs.names.at(port as usize))));
            edge.to_port.inspect(|&port| note(edge, &ports.inputs.items()[port as usize]));
        }
    }

    fn starts(&self) -> Groups<StepId> {
        let is_sure = |&step: &StepId| self.step(step).is(Roles::STARTS);
        let mut starts = self.nesting.starters.clone();
        if !starts.iter().all(is_sure) {
            let (mut is_left, mut is_entered) =
                (vec![false; self.model.steps.len()], vec![false; self.model.steps.len()]);
            for edge in self.edges.iter().filter(|edge| edge.kind != EdgeKind::Attach) {
                (is_left[edge.from.index()], is_entered[edge.to.index()]) = (true, true);
            }
            starts.retain(|step| is_sure(step) || (is_left[step.index()] && !is_entered[step.index()]));
        }
        Groups::sorted_into(self.nesting.scopes.len(), &starts, |&start| self.nesting.scope_of(start).index())
    }

    fn grouped(self) -> Groups<Edge> {
        let mut groups = Groups::sorted_into(self.model.steps.len(), &self.edges, |edge| edge.to.index());
        for target in 0..self.model.steps.len() {
            let edges = groups.get_mut(target);
            if !edges.is_sorted_by_key(|edge| edge.from) {
                edges.sort_by_key(|edge| edge.from);
            }
        }
        groups
    }
}

fn plain(from: StepId, to: StepId, origin: Option<LinkId>) -> Edge {
    let (kind, when, marks) = (EdgeKind::Control, When::Always, Marks::empty());
    Edge { from, to, from_port: None, to_port: None, kind, when, marks, origin }
}
