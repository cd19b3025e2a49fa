//! From a rule's remedy, in the model's terms, to a fix that a caller can apply.

use super::Fix;
use crate::base::limits;
use crate::base::text::secrets;
use crate::document::Site;
use crate::edit::{Edit, StepRef};
use crate::rules::Context;
use crate::workflow::{Change, Remedy, StepId};

/// Words that one fix replaces.
const WORDS: usize = 256;

/// `repeats` are the remedies of the same fault at other places in its field, which the one fix must mend too.
pub(super) fn fix(context: &Context, remedy: &Remedy, repeats: &[&Remedy]) -> Option<Fix> {
    let workflow = context.workflow;
    let step = |id: StepId| {
        let is_nameable =
            workflow.outward(id).all(|step| workflow.id_of(step).is_some_and(|id| id.len() <= limits::NAME_BYTES))
                && workflow.nesting.duplicates.is_empty();
        is_nameable.then(|| StepRef::Path(workflow.path_of(id)))
    };
    let edits = match &remedy.change {
        // The graph's own file is edited, and an override may replace the step's edges.
        Change::Connect { to, .. } if context.node(context.step(*to).node).overlaid().is_some() => return None,
        Change::Connect { from, to } => vec![Edit::Connect { from: step(*from)?, to: step(*to)? }],
        Change::Append { step: id, field, item } => {
            vec![Edit::Append { step: step(*id)?, field: (*field).to_owned(), item: item.clone() }]
        }
        Change::DropInput(name) => vec![Edit::SetInput { name: name.clone(), declaration: None }],
        Change::Set { map, key, value } => {
            let field = format!("{}/{key}", context.node(*map).pointer());
            vec![Edit::SetField { step: None, field, value: value.clone() }]
        }
        &Change::Quote(node) => {
            let node = context.node(node);
            vec![Edit::SetField { step: None, field: node.pointer(), value: Some(node.spelling().into()) }]
        }
        Change::Unlink(id) => {
            let link = workflow.link_at(*id);
            let [from, to] =
                [link.from, link.to].map(|end| Some(StepRef::Id(context.spell(end.step?.name).to_owned())));
            let [source_handle, target_handle] =
                [link.from, link.to].map(|end| Some(context.spell(end.port?.name).to_owned()));
            let is_nameable = workflow.nesting.duplicates.is_empty() && id.holder.is_none();
            vec![Edit::DisconnectHandles { from: from.filter(|_| is_nameable)?, to: to?, source_handle, target_handle }]
        }
        Change::Respell(_) => {
            let all = [remedy].into_iter().chain(repeats.iter().copied());
            let mut words: Vec<_> =
                all.flat_map(|one| if let Change::Respell(words) = &one.change { &words[..] } else { &[] }).collect();
            words.sort_by_key(|(site, _)| (site.node, site.words));
            (words.len() <= WORDS)
                .then(|| words.into_iter().rev().map(|(site, new)| respelling(context, *site, new)).collect())?
        }
    };
    let fix = Fix { title: remedy.title.clone(), safe: remedy.safe && repeats.iter().all(|one| one.safe), edits };
    // A fix is part of the report, which repeats no secret.
    let spelled = serde_json::to_string(&fix).ok()?.replace("~1", "/");
    (secrets::mask(&spelled) == spelled).then_some(fix)
}

/// Of the edits that [`fix`] makes.
pub(super) fn text_bytes(edit: &Edit) -> usize {
    let of_step = |step: &StepRef| match step {
        StepRef::Id(id) => id.len(),
        StepRef::Path(ids) => ids.iter().map(String::len).sum(),
    };
    match edit {
        Edit::Connect { from, to } => of_step(from) + of_step(to),
        Edit::Append { step, item, .. } => of_step(step) + item.len(),
        Edit::SetInput { name, .. } => name.len(),
        Edit::RenameKey { path, to } => path.len() + to.len(),
        Edit::ReplaceWords { path, old, new, .. } => path.len() + old.len() + new.len(),
        _ => 0,
    }
}

fn respelling(context: &Context, site: Site, new: &str) -> Edit {
    let node = context.node(site.node);
    let (text, path) = (node.spelling(), node.pointer());
    let words = site.words.map_or(0..text.len(), |words| words.range());
    if node.is_key() {
        return Edit::RenameKey { path, to: new.to_owned() };
    }
    let start = if text.is_ascii() { words.start } else { text[..words.start].encode_utf16().count() };
    Edit::ReplaceWords { path, start: start as u32, old: text[words].to_owned(), new: new.to_owned() }
}
