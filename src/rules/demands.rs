//! Operations on values that cannot be of the right sort. Part of `type-mismatch`.

use super::prelude::*;
use crate::schema::{Kinds, Type};
use crate::workflow::{Demand, Source, Takes};

pub(super) fn unmet_demands(context: &Context, id: StepId, found: &mut Found) {
    found.extend(context.step(id).demands.iter().filter_map(|demand| unmet(context, id, demand)));
}

fn unmet(context: &Context, id: StepId, Demand { site, operands, operation }: &Demand) -> Option<Finding> {
    let types: Vec<_> =
        operands.iter().map(|operand| context.analysis.type_from(context.workflow, id, operand)).collect();
    let fits = |signature: &&[Kinds]| {
        types
            .iter()
            .map(Type::kinds)
            .zip(*signature)
            .all(|(given, wanted)| given.is_empty() || given.intersects(*wanted))
    };
    let may_work = match operation.takes {
        Takes::Kinds(signatures) => signatures.iter().any(fits),
        Takes::Where(works) => works(&types),
    };
    if may_work {
        return None;
    }
    let text = context.node(site.node).spelling();
    let (mut action, mut subject) = (operation.action.to_owned(), None);
    for ((place, operand), given) in ["{0}", "{1}"].into_iter().zip(operands).zip(&types) {
        let sort = if given.kinds().is_all() { "a value".to_owned() } else { given.describe() };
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
    finding.detail = (!written.is_empty()).then(|| format!("in `{}`", excerpt(written)));
    Some(finding.suggest(operation.advice))
}
