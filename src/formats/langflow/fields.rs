//! Fields that have no value, too many, or one that nothing uses. An edge into a field wins over its value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::component::{Component, Field};
use super::handles::joints;
use super::prompts::{OWN_FIELDS, Prompt, TEXT};
use crate::base::text::quoted;
use crate::formats::common::drawn::text_at;
use crate::rules::{Context, Placed};
use crate::workflow::{Finding, ScopeId, StepId};

/// The components that run, with what is wired into them. An edge from a node that is gone counts.
struct Running<'c> {
    context: &'c Context<'c>,
    wired: FxHashSet<(StepId, &'c str)>,
}

impl<'c> Running<'c> {
    fn of(context: &'c Context<'c>) -> Self {
        let workflow = context.workflow;
        let ends = workflow.links().filter_map(|(_, link)| {
            Some((workflow.find(ScopeId::TOP, link.to.step?.name)?, workflow.spell(link.to.port?.name)))
        });
        Self { context, wired: ends.collect() }
    }

    fn all(&self) -> impl Iterator<Item = (StepId, Component<'c>)> {
        let (workflow, analysis) = (self.context.workflow, self.context.analysis);
        let running = workflow.steps().filter(move |&(id, _)| !analysis.is_parked(workflow, id));
        running.map(move |(id, _)| (id, Component::at(workflow, id))).filter(|(_, component)| !component.is_group())
    }

    fn prompt(&self, id: StepId, component: Component<'c>) -> Option<Prompt<'c>> {
        Prompt::of(component).filter(|_| !self.wired.contains(&(id, TEXT)))
    }

    fn prompts(&self) -> impl Iterator<Item = (StepId, Component<'c>, Prompt<'c>)> {
        self.all().filter_map(|(id, component)| Some((id, component, self.prompt(id, component)?)))
    }

    /// Those that are required, or that its prompt names.
    fn blanks(&self) -> impl Iterator<Item = (StepId, Field<'c>)> {
        // One whose edge could not be read may be wired.
        let faulty = self.context.workflow.model.connections.iter().filter(|edge| !edge.faults.is_empty());
        let unclear: FxHashSet<_> =
            faulty.filter_map(|edge| self.context.workflow.find(ScopeId::TOP, edge.owner?)).collect();
        let asked = self.all().filter(move |(id, component)| !component.is_tool() && !unclear.contains(id));
        asked.flat_map(move |(id, component)| {
            let named: FxHashSet<_> =
                self.prompt(id, component).iter().flat_map(Prompt::variables).map(|(name, _)| name).collect();
            let is_needed =
                move |field: &Field| (field.is("required") && !field.is_hidden()) || named.contains(field.name());
            let blank = component
                .fields()
                .filter(is_needed)
                .filter(move |field| field.is_blank() && !self.wired.contains(&(id, field.name())));
            blank.map(move |field| (id, field))
        })
    }
}

pub fn unwired(context: &Context, found: &mut Placed) {
    for (id, field) in Running::of(context).blanks().filter(|(_, field)| field.sort() == "other") {
        let finding = Finding::new(
            field.0.key().site(),
            format!("{} needs an edge into {}.", context.title(id), quoted(field.label())),
        );
        found.push((
            Some(id),
            finding.about(field.name()).detail("the component fails without it").suggest("Connect it."),
        ));
    }
}

pub fn unfilled(context: &Context, found: &mut Placed) {
    // An export leaves these to whoever imports it.
    let is_left_open = |field: Field| field.is("password") || matches!(field.sort(), "other" | "file" | "model");
    for (id, field) in Running::of(context).blanks().filter(|(_, field)| !is_left_open(*field)) {
        let message = format!("the {} of {} is empty.", quoted(field.label()), context.title(id));
        let finding = Finding::new(field.value().unwrap_or(field.0.key()).site(), message).about(field.name());
        let detail = if field.is("required") { "it is required" } else { "the template names it, and gets nothing" };
        found.push((
            Some(id),
            finding.detail(detail).suggest(if field.takes_edges() {
                "Fill it in, or connect it."
            } else {
                "Fill it in."
            }),
        ));
    }
}

pub fn malformed_prompts(context: &Context, found: &mut Placed) {
    let running = Running::of(context);
    let faulty = running.prompts().filter(|(.., prompt)| prompt.malformed.is_some());
    found.extend(faulty.filter_map(|(id, _, prompt)| Some((Some(id), prompt.about_malformed(&context.title(id))?))));
}

pub fn unknown_variables(context: &Context, found: &mut Placed) {
    for (id, component, prompt) in Running::of(context).prompts() {
        let mut known: FxHashSet<_> = component.fields().map(Field::name).chain(["code"]).collect();
        let unknown = prompt.variables().filter(|(name, _)| known.insert(name));
        found.extend(
            unknown
                .take(crate::base::limits::FAULTS)
                .map(|variable| (Some(id), prompt.about_unknown(variable, component, &context.title(id)))),
        );
    }
}

pub fn dropped_values(context: &Context, found: &mut Placed) {
    let running = Running::of(context);
    let sound = running.prompts().filter(|(.., prompt)| prompt.malformed.is_none());
    let named: FxHashMap<_, FxHashSet<_>> = sound
        .map(|(id, _, prompt)| (id, prompt.variables().map(|(name, _)| name).chain(OWN_FIELDS).collect()))
        .collect();
    for joint in joints(context) {
        let (Some(field), to) = (text_at(joint.handles[1], "fieldName"), joint.edge.to) else { continue };
        let (name, source, target) = (field.spelling(), || context.title(joint.edge.from), || context.title(to));
        let (which, advice) = match joint.target.field(name) {
            None => (format!("{} has no such field", target()), "Draw the edge to another field, or remove it."),
            Some(_) if named.get(&to).is_some_and(|names| !names.contains(name)) => (
                format!("the template of {} does not name it", target()),
                "Name it in the template, or remove the edge.",
            ),
            Some(_) => continue,
        };
        let finding = Finding::new(field.site(), format!("{} is wired into {}, but {which}.", source(), quoted(name)));
        found.push((Some(to), joint.or_removed(finding.about(name).detail("the value is dropped").suggest(advice))));
    }
}

pub fn rival_edges(context: &Context, found: &mut Placed) {
    let mut first_sources = FxHashMap::default();
    for joint in joints(context) {
        let Some(written) = text_at(joint.handles[1], "fieldName") else { continue };
        let Some(field) = joint.target.field(written.spelling()).filter(|field| !field.is("list")) else { continue };
        if let Some(first) = first_sources.insert((joint.edge.to, field.name()), joint.edge.from) {
            let [target, one, other] = [joint.edge.to, first, joint.edge.from].map(|step| context.title(step));
            let message = format!(
                "the {} of {target} takes one value, but both {one} and {other} are wired into it.",
                quoted(field.label())
            );
            let finding = Finding::new(written.site(), message)
                .about(field.name())
                .detail("one is dropped, and it is not defined which");
            found.push((Some(joint.edge.to), joint.or_removed(finding.suggest("Remove one of the edges."))));
        }
    }
}
