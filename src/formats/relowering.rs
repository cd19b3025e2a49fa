//! Lowers again only the units that an edit has touched, in any format, and says what others can see of it.

use std::ops::Range;

use super::loading::{choose, exceeded_limit};
use super::lowering::Lowering;
use super::reader::{Reader, Units};
use super::registry::Format;
use crate::document::{Node, NodeId, Revision};
use crate::host::Environment;
use crate::workflow::{Connection, Edges, Home, Model, Nesting, Step, StepId, Workflow};

/// What has changed in the model.
#[derive(Default)]
pub struct Relowered {
    /// Covers the steps that were lowered anew.
    pub steps: Range<usize>,
    /// The change may affect other steps: their wiring, when they run, their messages, or the types that they read.
    pub is_seen: bool,
    /// Those steps may bind other names.
    pub is_rebound: bool,
    /// Steps have other ids or scopes than before, so nothing that was derived still holds.
    pub is_renumbered: bool,
}

impl Relowered {
    /// For a workflow whose document has been revised. After `None` its model is not to be used.
    pub fn of(
        workflow: &mut Workflow,
        revisions: &[Revision],
        reader: &'static dyn Reader,
        (wanted, environment): (Option<Format>, &Environment),
    ) -> Option<Self> {
        let Workflow { document, model, dialect, .. } = workflow;
        let (_, fitting) = choose(document.root(), wanted, environment).ok()?;
        let (units, had_steps) = (reader.units(document.root()), !model.steps.is_empty());
        let has_steps = units.steps.is_some_and(|list| list.items().len() > 0);
        if !std::ptr::eq(fitting.dialect(), *dialect) || !had_steps || !has_steps {
            return None;
        }
        let root = document.root();
        if !reader.implied_homes(root).is_empty() {
            return None;
        }
        let (changes, relinking) = (Self::default(), Relinking::Nothing);
        let mut pass = Pass { reader, environment, root, units, model, changes, relinking, is_renested: false };
        pass.run(revisions)?;
        let Pass { mut changes, relinking, is_renested, .. } = pass;
        let Workflow { model, nesting, edges, .. } = workflow;
        let is_taken_in = relinking == Relinking::NewLastStep && nesting.take_in_last(model);
        if is_renested && !is_taken_in {
            let before = std::mem::replace(nesting, Nesting::of(model));
            changes.is_renumbered |= !nesting.keeps_scopes_of(&before);
        }
        let is_linked = match relinking {
            _ if !changes.is_seen => true,
            Relinking::NewLastStep => is_taken_in && edges.take_in_last(model),
            Relinking::WaitsOf(step) => edges.relink(model, nesting, step),
            Relinking::Nothing | Relinking::Any => false,
        };
        if !is_linked {
            *edges = Edges::of(model, nesting);
        }
        exceeded_limit(&workflow.model).is_none().then_some(changes)
    }
}

/// Which edges the edit can have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relinking {
    Nothing,
    NewLastStep,
    /// Those by which this step waits for others.
    WaitsOf(StepId),
    Any,
}

struct Pass<'a, 'd> {
    reader: &'static dyn Reader,
    environment: &'a Environment,
    root: Node<'d>,
    units: Units<'d>,
    model: &'a mut Model,
    changes: Relowered,
    relinking: Relinking,
    is_renested: bool,
}

impl<'d> Pass<'_, 'd> {
    fn run(&mut self, revisions: &[Revision]) -> Option<()> {
        let is_steps = |list: Option<NodeId>| list.is_some() && list == self.units.steps.map(|steps| steps.id);
        let (mut removed, mut added, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        for revision in revisions {
            match *revision {
                Revision::Removed { list, item } if is_steps(Some(list)) => removed.push(item),
                Revision::Inserted(item) if is_steps(self.root.other(item).parent().map(|list| list.id)) => {
                    added.push(self.root.other(item));
                }
                Revision::Removed { list, .. } => changed.push(self.root.other(list)),
                Revision::Inserted(item) => changed.push(self.root.other(item).parent()?),
                Revision::Replaced(node) => changed.push(self.root.other(node)),
            }
        }
        for item in removed {
            let first = self.model.steps.iter().position(|step| step.node == item && step.home.depth() == 0)?;
            self.replace(self.with_inner_steps(first), Vec::new());
        }
        let edges = self.units.edges.map(|edges| edges.id);
        let (of_edges, of_steps): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|&node| outward(node).any(|around| Some(around.id) == edges));
        for node in of_steps {
            let place = self.unit_around(node)?;
            let Step { node, home, .. } = self.model.steps[place];
            let steps = self.lower(self.root.other(node), if home.depth() == 0 { Home::Top } else { home });
            self.replace(self.with_inner_steps(place), steps);
        }
        added.sort_unstable_by_key(|item| item.index());
        for item in added {
            let mut outermost = self.model.steps.iter().enumerate().filter(|(_, step)| step.home.depth() == 0);
            let is_last = self.units.tail.is_none() && item.index() + 1 == self.units.steps?.items().len();
            let place =
                (!is_last).then(|| outermost.nth(item.index())).flatten().map_or(self.model.steps.len(), |(at, _)| at);
            let steps = self.lower(item, Home::Top);
            self.replace(place..place, steps);
        }
        if !of_edges.is_empty() {
            self.lower_edges(self.units.edges?, revisions);
        }
        Some(())
    }

    /// The step whose lowering depends on the node. `None` if that lies in the header.
    fn unit_around(&self, node: Node) -> Option<usize> {
        let (steps, around): (_, Vec<_>) = (&self.model.steps, outward(node).collect());
        let is_item = |node: &&Node| node.parent().map(|list| list.id) == self.units.steps.map(|list| list.id);
        let item =
            around.iter().find(|node| is_item(node) || self.units.tail.is_some_and(|tail| tail.id == node.id))?;
        let is_it = |step: &Step| step.node == item.id && step.home.depth() == 0;
        let first = match steps.get(item.index()).is_some_and(is_it) {
            true => item.index(),
            false => steps.iter().position(is_it)?,
        };
        let holders = self.with_inner_steps(first).filter(|&at| around.iter().any(|node| node.id == steps[at].node));
        let mut holders: Vec<_> = holders.collect();
        // A container that could not be read has noted the words inside it.
        holders.truncate(holders.iter().position(|&at| steps[at].is_damaged()).map_or(holders.len(), |at| at + 1));
        // What a loop of steps in sequence collects is said by its last step.
        while let [.., owner, inner] = holders[..]
            && let Home::Nested { body, .. } = steps[inner].home
            && let body = &steps[owner].bodies[usize::from(body)]
            && body.ordered
            && body.repeats
            && node.other(body.list?).items().next_back().is_some_and(|last| last.id == steps[inner].node)
        {
            holders.pop();
        }
        holders.pop()
    }

    fn with_inner_steps(&self, first: usize) -> Range<usize> {
        let (depth, after) = (self.model.steps[first].home.depth(), &self.model.steps[first + 1..]);
        first..first + 1 + after.iter().take_while(|step| step.home.depth() > depth).count()
    }

    fn lowering<T>(&mut self, lower: impl FnOnce(&mut Lowering) -> T) -> (T, Vec<Step>) {
        let (steps, connections) = (std::mem::take(&mut self.model.steps), std::mem::take(&mut self.model.connections));
        let first_names = self.model.first_names;
        let mut lowering = Lowering::new(self.environment, self.reader.dialect(), std::mem::take(self.model));
        let result = lower(&mut lowering);
        *self.model = Model { first_names, connections, ..lowering.finish() };
        (result, std::mem::replace(&mut self.model.steps, steps))
    }

    fn lower(&mut self, node: Node, home: Home) -> Vec<Step> {
        let reader = self.reader;
        self.lowering(|lowering| reader.lower_step(lowering, node, home)).1
    }

    fn replace(&mut self, places: Range<usize>, new: Vec<Step>) {
        let (old, changes) = (&self.model.steps[places.clone()], &mut self.changes);
        let is_alike = |alike: fn(&Step, &Step) -> bool| {
            old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| alike(old, new))
        };
        let is_renested = !is_alike(Step::nests_like);
        self.is_renested |= is_renested;
        self.relinking = match (self.relinking, old, &new[..]) {
            (Relinking::Nothing, [], [_]) if places.start == self.model.steps.len() => Relinking::NewLastStep,
            (Relinking::Nothing, [old], [new])
                if !is_renested
                    && old.only_waits()
                    && new.only_waits()
                    && old.traits == new.traits
                    && new.bodies.is_empty() =>
            {
                Relinking::WaitsOf(StepId(places.start as u32))
            }
            _ => Relinking::Any,
        };
        changes.is_rebound |= is_renested || !is_alike(Step::binds_like);
        changes.is_seen |= changes.is_rebound || !is_alike(Step::runs_like) || !old.iter().all(Step::has_fixed_types);
        changes.is_renumbered |= old.len() != new.len() && places.start < self.model.steps.len();
        let (start, end) = (places.start, places.start + new.len());
        changes.steps = match changes.steps.is_empty() {
            true => start..end,
            false => start.min(changes.steps.start)..end.max(changes.steps.end),
        };
        self.model.steps.splice(places, new);
    }

    /// Keeps the connections whose text has not changed.
    fn lower_edges(&mut self, holder: Node, revisions: &[Revision]) {
        let (mut renewed, mut touched) = (Vec::new(), Vec::new());
        for revision in revisions {
            let (Revision::Replaced(node) | Revision::Inserted(node) | Revision::Removed { list: node, .. }) =
                *revision;
            renewed.extend((!matches!(revision, Revision::Removed { .. })).then_some(node));
            touched.extend(outward(self.root.other(node)).map(|around| around.id));
        }
        let is_fresh =
            |edge: Node| touched.contains(&edge.id) || outward(edge).any(|around| renewed.contains(&around.id));
        let (reader, mut old) = (self.reader, std::mem::take(&mut self.model.connections).into_iter());
        let lower = |lowering: &mut Lowering| -> Vec<Connection> {
            let kept_or_lowered = |edge: Node| {
                let kept = if is_fresh(edge) { None } else { old.find(|known| known.node == edge.id) };
                kept.unwrap_or_else(|| reader.lower_edge(lowering, edge))
            };
            reader.edges(holder).into_iter().map(kept_or_lowered).collect()
        };
        self.model.connections = self.lowering(lower).0;
        (self.changes.is_seen, self.relinking) = (true, Relinking::Any);
    }
}

/// The node, and those around it.
fn outward(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), |inner| inner.parent())
}
