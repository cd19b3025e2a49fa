//! Operations on values that cannot be of the right sort. Part of `type-mismatch`.

use super::prelude::*;
use crate::schema::Kinds;
use crate::workflow::{Demand, Source};

pub(super) fn unmet_demands(context: &Context, id: StepId, found: &mut Found) {
    found.extend(context.step(id).demands.iter().filter_map(|demand| unmet(context, id, demand)));
}

fn unmet(context: &Context, id: StepId, Demand { site, operands, operation }: &Demand) -> Option<Finding> {
    let kinds_of = |operand: &Source| context.analysis.type_from(context.workflow, id, operand).kinds();
    let fits = |signature: &&[Kinds]| {
        let mut given = operands.iter().map(kinds_of).zip(*signature);
        given.all(|(given, wanted)| given.is_empty() || given.intersects(*wanted))
    };
    if operation.signatures.iter().any(fits) {
        return None;
    }
    let text = context.node(site.node).spelling();
    let (mut action, mut subject) = (operation.action.to_owned(), None);
    for (place, operand) in ["{0}", "{1}"].into_iter().zip(operands) {
        let kinds = kinds_of(operand);
        let sort = if kinds.is_all() { "a value".to_owned() } else { kinds.describe() };
        let described = match operand {
            &Source::Read(read) => {
                let path = context.path_of(&context.step(id).reads[read]);
                let described = format!("{} ({sort})", quoted(&path));
                subject.get_or_insert(path);
                described
            }
            _ => sort,
        };
        action = action.replacen(place, &described, 1);
    }
    let written = site.words.map_or(text, |words| &text[words.range()]);
    let mut finding = Finding::new(*site, format!("{} {action}, which cannot work.", context.title(id)));
    finding.subject = subject;
    Some(finding.detail(format!("in `{}`", excerpt(written))).suggest(operation.advice))
}
