//! Taking edges out of a document, which needs only the model.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::{Content, Node, Patch, PatchError};
use crate::host::Side;
use crate::workflow::{Link, LinkId, LinkRole, StepId, Traits, Workflow};

/// Adds to the list under a key. One that is absent is made at that place among the keys, or else last.
pub fn add_to_list(
    patch: &mut Patch,
    holder: Node,
    (key, place): (&str, Option<usize>),
    index: Option<usize>,
    item: Content,
) -> Result<(), PatchError> {
    match holder.get(key) {
        Some(list) => patch.add_item(list, index, item),
        None => patch.add_field(holder, place, key, Content::List(vec![item])),
    }
}

/// Removes edges. If that empties a step's list, such as `depends_on`, the list is removed too.
pub fn remove_links(patch: &mut Patch, workflow: &Workflow, links: impl IntoIterator<Item = LinkId>) {
    let links: Vec<_> =
        links.into_iter().map(|link| (link.holder, workflow.node(workflow.link_at(link).node))).collect();
    let is_field =
        |holder: Option<StepId>| holder.is_some_and(|holder| !workflow.step(holder).has(Traits::WRAPS_WORKFLOW));
    let mut cuts = FxHashMap::<_, usize>::default();
    links.iter().filter_map(|(_, entry)| entry.parent()).for_each(|list| *cuts.entry(list.id).or_default() += 1);
    for (holder, entry) in links {
        let emptied = entry.parent().filter(|list| is_field(holder) && list.items().len() == cuts[&list.id]);
        patch.remove(emptied.unwrap_or(entry));
    }
}

/// The edges that are written for any of these steps.
pub fn links_at(workflow: &Workflow, steps: &FxHashSet<StepId>) -> Vec<LinkId> {
    let touches = |id: LinkId, link: &Link| {
        let scope = workflow.scope_of_link(id);
        let end = |side| link.end(side).step.map_or(id.holder, |named| workflow.find(scope, named.name));
        [Side::In, Side::Out].into_iter().filter_map(end).any(|step| steps.contains(&step))
    };
    workflow
        .links()
        .filter(|&(id, link)| (link.role.is_edge() || link.role == LinkRole::Names) && touches(id, link))
        .map(|(id, _)| id)
        .collect()
}

/// Takes the step out of what its scope returns.
pub fn unreturn(patch: &mut Patch, workflow: &Workflow, step: StepId) {
    let own = workflow.step(step).id.map(|id| id.name);
    let entries = workflow.body(workflow.scope_of(step)).listed().iter().filter(|named| Some(named.name) == own);
    entries.for_each(|named| patch.remove(workflow.node(named.node)));
}
