//! Runs the rules. No rule depends on another having run.

use super::Context;
use super::rule::{Check, Level, Rule, StepCheck};
use crate::analysis::{Resolution, Verdict};
use crate::base::limits;
use crate::workflow::{Fault, Finding, ScopeId, Stage, StepId, Usage};

/// How many repeats of one faulty read in a text are recorded. It is more than one fix will change.
const REPEATS: usize = 300;

#[derive(Clone)]
pub struct Raised {
    pub rule: &'static Rule,
    pub step: Option<StepId>,
    pub finding: Finding,
}

impl Raised {
    pub fn id(&self) -> &str {
        self.finding.custom.as_ref().map_or(self.rule.id, |(id, _)| id)
    }

    pub fn stage(&self) -> Stage {
        self.finding.stage.unwrap_or(self.rule.stage)
    }
}

/// What the rules found, kept apart by what can change it.
#[derive(Clone, Default)]
pub struct Ledger {
    local: Vec<Raised>,
    wired: Vec<Raised>,
    global: Vec<Raised>,
    /// By step: the checks of its types found nothing, and need not run until its reads change.
    are_well_typed: Vec<bool>,
}

impl Ledger {
    pub fn of(context: &Context) -> Self {
        let steps = 0..context.workflow.model.steps.len() as u32;
        let mut findings = Self::default();
        check_locally(context, steps.clone(), &mut findings.local);
        check_wiring(context, steps, &mut findings.are_well_typed, &mut findings.wired);
        check_globally(context, &mut findings.global);
        findings.global.extend(findings.are_too_many().then(|| too_many_faults(context)));
        findings
    }

    /// Updates the findings after some steps were lowered again. If the change can affect other steps, the checks that
    /// depend on wiring run again on all of them.
    pub fn refresh(&mut self, context: &Context, changed: std::ops::Range<u32>, is_seen: bool) {
        let were_too_many = self.are_too_many();
        let rewired = if is_seen { 0..context.workflow.model.steps.len() as u32 } else { changed.clone() };
        self.local.retain(|raised| raised.step.is_none_or(|step| !changed.contains(&step.0)));
        self.wired.retain(|raised| raised.step.is_none_or(|step| !rewired.contains(&step.0)));
        self.global.clear();
        check_locally(context, changed, &mut self.local);
        check_wiring(context, rewired, &mut self.are_well_typed, &mut self.wired);
        check_globally(context, &mut self.global);
        if were_too_many || self.are_too_many() {
            // The old findings go first, so that the two are never in memory together.
            *self = Self::default();
            *self = Self::of(context);
        }
    }

    /// If so, the search has stopped early.
    fn are_too_many(&self) -> bool {
        self.local.len() + self.wired.len() + self.global.len() > limits::FAULTS
    }

    pub fn all(&self) -> impl Iterator<Item = &Raised> {
        self.local.iter().chain(&self.wired).chain(&self.global)
    }
}

/// The format's fault, under the rule that claims it.
pub fn claim(fault: &Fault, step: Option<StepId>) -> Option<Raised> {
    let (rule, _) = checks().find(|(_, check)| matches!(check, Check::Flaw(flaw) if *flaw == fault.flaw))?;
    Some(Raised { rule, step, finding: fault.finding.clone() })
}

pub(super) fn too_many_faults(context: &Context) -> Raised {
    let finding =
        Finding::new(context.workflow.document.root().site(), "The workflow has too many faults to find them all.")
            .detail(format!("the search stopped at {}", limits::FAULTS))
            .suggest("Fix those that are listed, and check it again.");
    Raised { rule: &super::loading::LIMIT_EXCEEDED, step: None, finding }
}

fn checks() -> impl Iterator<Item = (&'static Rule, &'static Check)> {
    super::all().flat_map(|rule| rule.checks.iter().map(move |check| (rule, check)))
}

fn step_checks(pick: fn(&Check) -> Option<StepCheck>) -> Vec<(&'static Rule, StepCheck)> {
    checks().filter_map(|(rule, check)| Some((rule, pick(check)?))).collect()
}

fn check_locally(context: &Context, steps: std::ops::Range<u32>, raised: &mut Vec<Raised>) {
    let local = step_checks(|check| if let Check::Step(run) = check { Some(*run) } else { None });
    let of_tools = step_checks(|check| if let Check::Tools(run) = check { Some(*run) } else { None });
    for id in steps.map(StepId) {
        if raised.len() > limits::FAULTS {
            return;
        }
        raised.extend(context.step(id).faults.iter().filter_map(|fault| claim(fault, Some(id))));
        check_step(context, id, &local, raised);
        if context.step(id).toolkit.is_some() {
            check_step(context, id, &of_tools, raised);
        }
    }
}

fn check_wiring(
    context: &Context,
    steps: std::ops::Range<u32>,
    are_well_typed: &mut Vec<bool>,
    raised: &mut Vec<Raised>,
) {
    are_well_typed.resize(context.workflow.model.steps.len(), false);
    let typed = step_checks(|check| if let Check::Typed(run) = check { Some(*run) } else { None });
    let wired = step_checks(|check| if let Check::Wired(run) = check { Some(*run) } else { None });
    let of_reads: Vec<_> =
        checks().filter_map(|(rule, c)| if let Check::Read(run) = c { Some((rule, *run)) } else { None }).collect();
    let mut repeats = rustc_hash::FxHashMap::default();
    for id in steps.map(StepId) {
        if raised.len() > limits::FAULTS {
            return;
        }
        are_well_typed[id.index()] &= !context.analysis.is_revised(id);
        if context.analysis.is_parked(context.workflow, id) {
            continue;
        }
        if !are_well_typed[id.index()] {
            let before = raised.len();
            check_step(context, id, &typed, raised);
            are_well_typed[id.index()] = raised.len() == before;
        }
        raised.extend(context.step(id).run_faults.iter().filter_map(|fault| claim(fault, Some(id))));
        check_step(context, id, &wired, raised);
        if context.analysis.resolutions_of(id).iter().all(Resolution::is_plainly_clean) {
            continue;
        }
        let mut spent = Vec::new();
        for (read, resolution) in context.reads(id) {
            let is_sound = resolution.is_clean() && !read.usage.contains(Usage::INERT);
            let is_named = read.usage.contains(Usage::ONLY_NAMED) && resolution.verdict != Verdict::Missing;
            if is_sound || is_named || resolution.verdict == Verdict::Text || read.usage.contains(Usage::DORMANT) {
                continue;
            }
            if let Some(budget) = resolution.past_budget.filter(|budget| !spent.contains(budget)) {
                spent.push(budget);
                let finding = Finding::past_budget(read.site(), budget);
                raised.push(Raised { rule: &super::loading::LIMIT_EXCEEDED, step: Some(id), finding });
            }
            if raised.len() > limits::FAULTS {
                return;
            }
            let name = (resolution.verdict != Verdict::Literal).then_some(read.name);
            let count = repeats
                .entry((read.node, name, resolution.is_clean(), read.path.last().map(|last| &last.key)))
                .or_insert(0_usize);
            *count += 1;
            if *count <= REPEATS {
                let found =
                    of_reads.iter().filter_map(|&(rule, run)| Some((rule, run(context, id, read, resolution)?)));
                for (rule, mut finding) in found {
                    finding.doubtful |= read.usage.contains(Usage::LENIENT)
                        || (read.usage.contains(Usage::CONDITIONAL) && resolution.verdict != Verdict::Missing);
                    raised.push(Raised { rule, step: Some(id), finding });
                }
            }
        }
    }
}

fn check_step(context: &Context, id: StepId, checks: &[(&'static Rule, StepCheck)], raised: &mut Vec<Raised>) {
    let (roles, mut found) = (context.step(id).kind.roles, Vec::new());
    for &(rule, run) in checks {
        if roles.intersects(rule.about) {
            run(context, id, &mut found);
            if !found.is_empty() {
                raised.extend(found.drain(..).map(|finding| Raised { rule, step: Some(id), finding }));
            }
        }
    }
}

fn check_globally(context: &Context, raised: &mut Vec<Raised>) {
    let model = &context.workflow.model;
    let of_edges = model.connections.iter().filter(|one| !one.faults.is_empty()).flat_map(|one| {
        let owner = one.owner.and_then(|owner| context.workflow.find(ScopeId::TOP, owner));
        one.faults.iter().map(move |fault| (fault, owner))
    });
    let written = model.header.faults.iter().map(|fault| (fault, None)).chain(of_edges);
    raised.extend(written.take(limits::FAULTS + 1).filter_map(|(fault, step)| claim(fault, step)));
    let linked = super::linking::faults(context).chain(super::fittings::faults(context));
    raised.extend(linked.take(limits::FAULTS + 1).filter_map(|(step, fault)| claim(&fault, step)));
    super::all().filter(|rule| rule.level != Level::OptIn).for_each(|rule| ask(context, rule, raised));
}

/// What a rule finds by looking at the whole workflow. One that is off by default is asked only when a config wants it.
pub fn ask(context: &Context, rule: &'static Rule, raised: &mut Vec<Raised>) {
    let mut found = Vec::new();
    for check in rule.checks {
        match check {
            Check::Workflow(run) => run(context, &mut found),
            Check::Flaw(flaw) => {
                context
                    .reviews
                    .iter()
                    .filter(|review| review.flaw == *flaw)
                    .for_each(|review| (review.run)(context, &mut found));
            }
            _ => {}
        }
    }
    raised.extend(found.into_iter().map(|(step, finding)| Raised { rule, step, finding }));
}
