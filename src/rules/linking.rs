//! Messages for what the linker could not resolve: ends, targets and parents.

use super::prelude::*;
use crate::host::{Side, When};
use crate::workflow::{
    Fault, Ids, LinkRole, Loose, LooseEnds, Looseness, Misplacement, Named, ScopeId, Space, Traits, fill,
};

/// The bindings of a name that are looked at to say what else it is.
const NAMESAKES: usize = 64;
/// The links of a step among which a misspelled one is looked for.
const LINKS: usize = 64;

pub(super) fn faults<'c>(context: &'c Context) -> impl Iterator<Item = (Option<StepId>, Fault)> + 'c {
    let mut reported = rustc_hash::FxHashSet::default();
    let loose = context.workflow.edges.loose.iter().filter_map(move |loose| match loose.why {
        Looseness::Unknown(side) => unknown_end(context, loose, side),
        Looseness::Crossing => crossing(context, loose),
        Looseness::Unmatched => {
            unmatched(context, loose).filter(|(_, fault)| reported.insert((loose.from, loose.to, fault.flaw as u8)))
        }
    });
    loose.chain(context.workflow.nesting.misplaced.iter().filter_map(|&(step, why)| misplaced(context, step, why)))
}

/// "step "a" routes to".
fn claim(context: &Context, from: StepId, role: LinkRole) -> String {
    let verb = match role {
        LinkRole::Steers(When::Failure) => "sends its errors to",
        LinkRole::Steers(_) => "routes to",
        LinkRole::Returns => "goes back to",
        _ => "has an edge to",
    };
    format!("{} {verb}", context.title(from))
}

fn unknown_end(context: &Context, loose: &Loose, side: Side) -> Option<(Option<StepId>, Fault)> {
    let (link, step) = (context.workflow.link_at(loose.link), loose.from.or(loose.to));
    let is_of_source = context.workflow.semantics().loose_ends == LooseEnds::OfSource;
    let claim = match (loose.from, loose.to) {
        (None, _) if link.role == LinkRole::Names => "there are edges from".to_owned(),
        (None, _) if is_of_source => return None,
        (Some(from), _) => claim(context, from, link.role),
        (_, Some(to)) => format!("{} {}", context.title(to), context.words().edges.follows),
        _ => "an edge leads to".to_owned(),
    };
    let scope = context.workflow.scope_of_link(loose.link);
    let finding = no_such_step(context, scope, step, link.end(side).step?, &claim)?;
    let is_stray = link.role.is_edge() && step.is_some() && finding.remedies.is_empty();
    let finding = if is_stray { finding.guess("Remove the edge", Change::Unlink(loose.link)) } else { finding };
    let flaw = if link.role == LinkRole::Names || (link.role.is_edge() && !is_of_source) {
        Flaw::UnknownDependency
    } else {
        Flaw::UnknownTarget
    };
    Some((step, Fault { flaw, finding }))
}

/// For a name that should have been a step of the scope: `claim` is "step "a" waits for".
pub(super) fn no_such_step(
    context: &Context,
    scope: ScopeId,
    from: Option<StepId>,
    named: Named,
    claim: &str,
) -> Option<Finding> {
    if context.wiring().was_intended(named.name) && context.workflow.semantics().ids == Ids::PerScope {
        return None;
    }
    let (name, node, noun) = (context.spell(named.name), context.node(named.node), context.words().step);
    let entries = context.analysis.directory.everywhere(named.name);
    let bound_as = |space| entries.iter().take(NAMESAKES).find(|entry| entry.space == space);
    let writer = bound_as(Space::Variable).and_then(|entry| entry.binding.step);
    let (what, suggestion) = match (bound_as(Space::Result), writer, bound_as(Space::Input)) {
        _ if context.workflow.semantics().ids == Ids::Global
            || context
                .workflow
                .scope(scope)
                .owner
                .is_some_and(|owner| context.step(owner).has(Traits::WRAPS_WORKFLOW)) =>
        {
            ("does not exist", format!("Add that {noun}, or remove the edge."))
        }
        (Some(_), ..) => {
            ("is on another level", "Name a step of the same level, or the container of that step.".into())
        }
        (_, Some(writer), _) => {
            ("is a variable and not a step", format!("Name {}, which writes it.", context.title(writer)))
        }
        (.., Some(_)) => ("is an input and not a step", "Remove it; every step can read the inputs.".into()),
        _ => ("does not exist", format!("Add that {noun}, or remove the name.")),
    };
    let missing = if context.words().shows_ids {
        format!("{}, which {what}", quoted(name))
    } else {
        format!("a {noun} that {what}")
    };
    let field = node.parent().filter(|parent| parent.is_list()).unwrap_or(node).key().spelling();
    let finding = Finding::new(node.site(), format!("{claim} {missing}."))
        .about(name)
        .detail(format!("`{}` names no {noun} here", excerpt(field)))
        .suggest(suggestion);
    // Generated ids often differ by one digit, so a similar one is no evidence of a typo.
    let is_slip = entries.is_empty() && node.spelling() == name && context.words().shows_ids;
    Some(if is_slip { finding.or_meant(context.meant_step(scope, from, name)) } else { finding })
}

fn crossing(context: &Context, loose: &Loose) -> Option<(Option<StepId>, Fault)> {
    let (from, to, site) = (loose.from?, loose.to?, context.node(context.workflow.link_at(loose.link).node).site());
    let body = context.title(context.workflow.crossed_container(from, to)?);
    let message =
        format!("The edge from {} to {} crosses the border of {body}.", context.title(from), context.title(to));
    let finding =
        Finding::new(site, message).about(context.workflow.id_of(from)?).detail("a body runs as a graph of its own");
    Some((
        Some(to),
        Fault { flaw: Flaw::UnknownDependency, finding: finding.suggest(format!("Draw it to or from {body} itself.")) },
    ))
}

fn unmatched(context: &Context, loose: &Loose) -> Option<(Option<StepId>, Fault)> {
    let (workflow, link) = (context.workflow, context.workflow.link_at(loose.link));
    let (from, to, named) = (loose.from?, loose.to?, link.to.step?);
    let (scope, target, site) = (context.scope_of(from), context.step(to), context.node(named.node).site());
    if link.role == LinkRole::Steers(When::Failure) && target.is(Roles::ENDS) && from != to {
        return Some((Some(from), super::fittings::failure_into_end(context, site, from, to)));
    }
    let own = context.spell(context.step(from).id.filter(|own| workflow.find(scope, own.name) == Some(from))?.name);
    let misspells_it = |one: Named| {
        workflow.find(scope, one.name).is_none() && crate::base::text::is_near(context.spell(one.name), own)
    };
    if target.has(Traits::WIRING_DAMAGED)
        || target.links.iter().take(LINKS).filter_map(|link| link.from.step).any(misspells_it)
    {
        return None;
    }
    let name = context.spell(named.name);
    let message = format!("{} {}, which does not wait for it.", claim(context, from, link.role), quoted(name));
    let suggestion = match to == from || context.wiring().precedes(to, from) {
        true => "Name a later step. To go back, put the steps in a loop.".to_owned(),
        false => fill(context.words().edges.connect, &[&quoted(own), &quoted(name)]) + ".",
    };
    let detail = format!("the `{}` of `{}` lacks `{}`", context.words().edges.field, excerpt(name), excerpt(own));
    let finding =
        context.offer_edge(Finding::new(site, message).about(name).detail(detail).suggest(suggestion), from, to);
    Some((Some(from), Fault { flaw: Flaw::TargetNotDownstream, finding }))
}

fn misplaced(context: &Context, id: StepId, why: Misplacement) -> Option<(Option<StepId>, Fault)> {
    let (flaw, complaint) = match why {
        _ if context.step(id).is(Roles::NOTE) => return None,
        Misplacement::NoSuchParent => (Flaw::InvalidField, "does not exist"),
        Misplacement::Circular => (Flaw::InvalidField, "lies inside it in turn"),
        Misplacement::TooDeep => (Flaw::LimitExceeded, "is nested too deeply"),
        Misplacement::Inherited => return None,
    };
    let parent = context.step(id).home.parent()?;
    let finding =
        Finding::new(context.node(parent.node).site(), format!("the parent of {} {complaint}.", context.title(id)));
    Some((
        Some(id),
        Fault { flaw, finding: finding.about(context.spell(parent.name)).suggest("Give it another parent, or none.") },
    ))
}
