//! Edges as dependencies, routes and ways back, and what their handles allow.

use rustc_hash::FxHashSet;

use super::nodes::{Drawn, Knowledge, Nodes};
use super::{missing, text_at};
use crate::base::text::{listed, quoted};
use crate::document::Node;
use crate::formats::fields::not_a_mapping;
use crate::formats::translator::Translator;
use crate::host::{Catalogue, Handle, Role};
use crate::workflow::{Arm, Fault, Finding, Flaw, Named, Roles, StepId, Traits};

/// What the edges at one node have shown.
#[derive(Clone, Default)]
struct Ends<'d> {
    /// The handles that an edge leads into or out of.
    entered: FxHashSet<&'d str>,
    left: FxHashSet<&'d str>,
    /// Some edge that is no way back leads into it.
    is_fed: bool,
    /// Each with its source handle.
    routes: Vec<(&'d str, Arm)>,
}

struct Drawing<'a, 'd, 't> {
    translator: &'a mut Translator<'t>,
    nodes: &'a mut Nodes<'d>,
    ends: Vec<Ends<'d>>,
    ways_back: Vec<(StepId, StepId)>,
}

/// Gives the ways back.
pub fn draw_all<'d>(
    translator: &mut Translator,
    nodes: &mut Nodes<'d>,
    edges: Option<Node<'d>>,
    faults: &mut Vec<Fault>,
) -> Vec<(StepId, StepId)> {
    let count = nodes.all.len();
    let mut drawing = Drawing { translator, nodes, ends: vec![Ends::default(); count], ways_back: Vec::new() };
    for edge in edges.into_iter().flat_map(Node::items) {
        drawing.edge(edge, faults);
    }
    let mut has_start = vec![false; count + 1];
    for at in 0..count {
        drawing.back_fields(at);
        has_start[drawing.nodes.all[at].container.unwrap_or(count)] |= drawing.nodes.all[at].kind.role == Role::Start;
    }
    for at in 0..count {
        drawing.finish(at, has_start[drawing.nodes.all[at].container.unwrap_or(count)] && faults.is_empty());
    }
    drawing.ways_back
}

/// An edge with no handle id means the only handle.
fn handle_of<'k>(declared: &'k Option<Catalogue<Handle>>, written: Option<Node>) -> Option<&'k Handle> {
    let declared = declared.as_ref()?;
    match (declared.items(), written) {
        ([only], None) => Some(only),
        _ => declared.get(written.map_or("", Node::spelling)),
    }
}

impl<'d> Drawing<'_, 'd, '_> {
    fn refuse(&mut self, at: usize, flaw: Flaw, finding: Finding) {
        self.nodes.all[at].step.inspect(|&step| self.translator.step_mut(step).faults.push(Fault { flaw, finding }));
    }

    fn edge(&mut self, edge: Node<'d>, faults: &mut Vec<Fault>) {
        let [source, target, out, into] =
            ["source", "target", "sourceHandle", "targetHandle"].map(|key| text_at(edge, key));
        let (Some(source), Some(target)) = (source, target) else {
            let key = if source.is_none() { "source" } else { "target" };
            return faults.push(if edge.is_map() {
                missing(edge, "an edge", key)
            } else {
                not_a_mapping(edge, "an edge", "{source: a, target: b}")
            });
        };
        let [from, to] = [source, target].map(|end| self.nodes.referred_to(end, self.translator));
        if [from, to].into_iter().flatten().any(|end| self.nodes.all[end].step.is_none()) {
            return;
        }
        let [out_id, into_id] = [out, into].map(|handle| handle.map_or("", Node::spelling));
        from.inspect(|&from| _ = self.ends[from].left.insert(out_id));
        to.inspect(|&to| _ = self.ends[to].entered.insert(into_id));
        match (from, to) {
            (Some(from), Some(to)) => self.join(edge, [(from, source, out), (to, target, into)]),
            (None, Some(to)) => {
                let named = self.translator.named(source);
                self.ends[to].is_fed = true;
                self.nodes.all[to].step.inspect(|&step| self.translator.step_mut(step).waits_for.push(named));
            }
            (_, None) => {
                let finding = Finding::new(
                    target.site(),
                    format!("An edge leads to {}, which does not exist.", quoted(target.spelling())),
                );
                let finding = finding
                    .about(target.spelling())
                    .detail("`target` names no node")
                    .suggest("Remove the edge, or add that node.");
                match from {
                    Some(from) => self.refuse(from, Flaw::UnknownDependency, finding),
                    None => faults.push(Fault { flaw: Flaw::UnknownDependency, finding }),
                }
            }
        }
    }

    fn join(
        &mut self,
        edge: Node<'d>,
        [(from, source, out), (to, target, into)]: [(usize, Node<'d>, Option<Node<'d>>); 2],
    ) {
        let (giver, taker) = (&self.nodes.all[from], &self.nodes.all[to]);
        let handles = [handle_of(&giver.kind.sources, out), handle_of(&taker.kind.targets, into)];
        let leads_back = handles.into_iter().flatten().any(|handle| handle.leads_back);
        let (is_start, mismatch) = (taker.kind.role == Role::Start, mismatch(edge, [giver, taker], handles));
        let stale = out.filter(|_| handles[0].is_none()).and_then(|out| stale_branch(giver, out));
        if let Some(finding) = mismatch {
            self.refuse(to, Flaw::TypeMismatch, finding);
        }
        if let Some(finding) = stale {
            self.refuse(from, Flaw::InvalidField, finding);
        }
        if leads_back {
            return self.go_back(from, to);
        }
        let Some((outer_from, outer_to)) = self.nodes.side_by_side(from, to) else {
            // Between a container and a node of its own, only the way in feeds anything.
            self.ends[to].is_fed |= self.nodes.is_inside(to, from);
            return;
        };
        if is_start && outer_to == to {
            let finding = Finding::new(
                target.site(),
                format!("{} starts the run, so no edge can lead into it.", self.nodes.all[to].title()),
            );
            return self.refuse(to, Flaw::InvalidField, finding.about(source.spelling()).suggest("Remove the edge."));
        }
        (self.ends[to].is_fed, self.ends[outer_to].is_fed) = (true, true);
        let (giver, taker) = (&self.nodes.all[outer_from], &self.nodes.all[outer_to]);
        let (Some(giver_id), Some(taker_id), Some(step)) = (giver.id, taker.id, taker.step) else { return };
        self.translator.step_mut(step).waits_for.push(Named { node: source.id, ..giver_id });
        if giver.kind.role == Role::Router {
            let arm = Arm {
                target: Named { node: target.id, ..taker_id },
                label: out.map(|out| out.id),
                test: None,
                is_alongside: false,
            };
            self.ends[outer_from].routes.push((out.map_or("", Node::spelling), arm));
        }
    }

    fn go_back(&mut self, from: usize, to: usize) {
        let steps = self
            .nodes
            .side_by_side(from, to)
            .and_then(|(from, to)| self.nodes.all[from].step.zip(self.nodes.all[to].step));
        self.ways_back.extend(steps);
    }

    fn back_fields(&mut self, at: usize) {
        let drawn = &self.nodes.all[at];
        let (fields, given, whole) = (drawn.texts(&drawn.kind.back), drawn.kind.back_to.clone(), drawn.node);
        let own = whole.follow("/flowvet/backTo").filter(|own| own.is_text());
        let given = given.filter(|_| own.is_none());
        let mut targets: Vec<_> = fields
            .into_iter()
            .chain(own)
            .map(|field| (self.nodes.referred_to(field, self.translator), field, field.spelling()))
            .collect();
        targets.extend(
            given
                .as_deref()
                .map(|id| (self.translator.names.find(id).and_then(|name| self.nodes.find(name)), whole, id)),
        );
        for (target, written, id) in targets {
            match target {
                Some(target) => self.go_back(at, target),
                None => {
                    let message =
                        format!("{} goes back to {}, which does not exist.", self.nodes.all[at].title(), quoted(id));
                    self.refuse(
                        at,
                        Flaw::UnknownTarget,
                        Finding::new(written.site(), message).about(id).suggest("Choose a step before it."),
                    );
                }
            }
        }
    }

    fn finish(&mut self, at: usize, needs_an_edge: bool) {
        let (drawn, mut ends) = (&self.nodes.all[at], std::mem::take(&mut self.ends[at]));
        let Some(step) = drawn.step.map(|step| self.translator.step_mut(step)) else { return };
        let is_unused = |all: &[Handle], handle: &Handle, used: &FxHashSet<&str>| {
            !(used.contains(handle.id.as_str()) || (used.contains("") && all.len() == 1))
        };
        let (targets, sources) =
            (drawn.kind.targets.as_ref().map(Catalogue::items), drawn.kind.sources.as_ref().map(Catalogue::items));
        for (all, used, way) in [(targets, &ends.entered, "into"), (sources, &ends.left, "out of")] {
            let all = all.unwrap_or_default();
            for handle in all.iter().filter(|handle| handle.is_required && is_unused(all, handle, used)) {
                let message = format!("{} needs an edge {way} {}.", drawn.title(), quoted(&handle.id));
                let finding =
                    Finding::new(drawn.node.site(), message).about(&handle.id).detail("the handle is required");
                step.faults.push(Fault { flaw: Flaw::MissingArgument, finding: finding.suggest("Connect it.") });
                step.traits.set(Traits::WIRING_DAMAGED, way == "into" || step.traits.contains(Traits::WIRING_DAMAGED));
            }
        }
        step.traits.set(Traits::HAS_EDGES, !ends.entered.is_empty() || !ends.left.is_empty());
        let runs_by_itself = step.is(Roles::STARTS)
            || targets.is_some_and(<[_]>::is_empty)
            || drawn.knowledge == Knowledge::Lost
            || drawn.id.is_none();
        step.traits.set(Traits::STRANDED, needs_an_edge && !ends.is_fed && !runs_by_itself);
        // An end that lacks its edge has one fault, and is not also empty.
        if ends.is_fed || needs_an_edge || drawn.container.is_some() || step.traits.contains(Traits::WIRING_DAMAGED) {
            step.content.get_or_insert(drawn.node.id);
        }
        if !ends.routes.is_empty() {
            ends.routes.sort_by_key(|(handle, _)| *handle);
            let router = step.gate.get_or_insert_default().router.get_or_insert_default();
            let is_routed = |handle: &Handle| {
                handle.leads_back
                    || ends.routes[0].0.is_empty()
                    || ends.routes.binary_search_by_key(&handle.id.as_str(), |(id, _)| id).is_ok()
            };
            router.may_pass = !sources.unwrap_or_default().iter().all(is_routed);
            let mut previous = None;
            router.arms = ends
                .routes
                .into_iter()
                .map(|(handle, arm)| Arm {
                    is_alongside: previous.replace(handle) == Some(handle) && !handle.is_empty(),
                    ..arm
                })
                .collect();
        }
    }
}

/// A router that lists several branches lists them all. Other kinds may declare only the handles that are special.
fn stale_branch(router: &Drawn, written: Node) -> Option<Finding> {
    let branches = router
        .kind
        .sources
        .as_ref()
        .map(Catalogue::items)
        .filter(|all| router.kind.role == Role::Router && all.len() > 1)?;
    let message =
        format!("An edge leaves {} at {}, which is none of its branches.", router.title(), quoted(written.spelling()));
    let choice = format!("Draw it from {}.", listed(branches.iter().map(|branch| branch.id.as_str()), "or"));
    Some(Finding::new(written.site(), message).about(written.spelling()).suggest(choice))
}

fn mismatch(edge: Node, [giver, taker]: [&Drawn; 2], handles: [Option<&Handle>; 2]) -> Option<Finding> {
    let [Some(out), Some(into)] = handles else { return None };
    if out.types.is_empty() || into.types.is_empty() || out.types.iter().any(|name| into.types.contains(name)) {
        return None;
    }
    let [given, taken] = [out, into].map(|handle| listed(handle.types.iter().map(String::as_str), "or"));
    let message = format!("{} takes {taken} here, but {} gives {given}.", taker.title(), giver.title());
    let finding = Finding::new(edge.site(), message).about(&into.id).detail("the two handles share no type");
    Some(finding.suggest("Connect a handle of that type, or put a step between that converts it."))
}
