//! A node's `data` against its kind's schema.

use super::nodes::Declared;
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::formats::common::drawn::missing;
use crate::host::Canvas;
use crate::schema::{Bounded, Fit, Kinds, Leniency, Merged, Schema, Wanted};
use crate::workflow::{Budget, Fault, Finding, Flaw};

pub fn check(declared: &Declared, canvas: &Canvas, title: &dyn Fn() -> String, faults: &mut Vec<Fault>) {
    match (declared.data.filter(|data| !data.is_null()), &declared.kind.data) {
        (Some(data), _) if !data.is_map() => {
            let message = format!("the data of {} must be a set of named values, not {}.", title(), data.describe());
            let finding = Finding::new(data.site(), message).about("data").suggest("Write an object here.");
            faults.push(Fault { flaw: Flaw::InvalidField, finding });
        }
        (Some(data), Some(schema)) => Walk { title, canvas, faults }.value(data, schema),
        (None, Some(schema)) if let [only] = &schema.alternatives(Wanted::First(0))[..] => {
            faults.extend(only.required().map(|key| missing(declared.node, &title(), key)));
        }
        _ => {}
    }
}

struct Walk<'w> {
    title: &'w dyn Fn() -> String,
    canvas: &'w Canvas,
    faults: &'w mut Vec<Fault>,
}

impl Walk<'_> {
    fn value(&mut self, node: Node, schema: &Schema) {
        let alternatives = schema.alternatives(Wanted::First(0));
        let own = if node.is_map() { Kinds::OBJECT } else { Kinds::ARRAY };
        let mut fitting =
            alternatives.iter().filter(|merged| (node.is_map() || node.is_list()) && merged.kinds().contains(own));
        let merged = match (fitting.next(), fitting.next()) {
            (Some(only), None) => only,
            (Some(_), Some(_)) => return self.pass_over(node, "anyOf"),
            (None, _) => return self.whole(node, schema),
        };
        self.bound(node, std::slice::from_ref(merged));
        let given = |key: &str| node.get(key).filter(|value| !is_empty(*value));
        for key in merged.required().filter(|key| node.is_map() && given(key).is_none()) {
            self.faults.push(missing(node, &(self.title)(), key));
        }
        for (key, field) in node.pairs() {
            for part in merged.schemas_of(schema, key.spelling()) {
                match is_empty(field) {
                    false => self.value(field, &part),
                    true if field.is_null() || merged.required().any(|name| name == key.spelling()) => {}
                    true => self.bound(field, &part.alternatives(Wanted::First(0))),
                }
            }
        }
        for item in node.items().skip(merged.prefix_items.len()) {
            merged.items.as_ref().inspect(|schema| self.value(item, schema));
        }
    }

    fn whole(&mut self, node: Node, schema: &Schema) {
        if node.spelling().contains(&self.canvas.opener) {
            return;
        }
        match schema.fit(&node.to_value(), Leniency::Exact) {
            Fit::Fits => self.bound(node, &schema.alternatives(Wanted::First(0))),
            Fit::Unexplored => {
                let finding = Finding::past_budget(node.site(), Budget::Schemas);
                self.faults.push(Fault { flaw: Flaw::Unchecked, finding });
            }
            Fit::Wants(wanted) => self.refuse(node, &wanted),
        }
    }

    /// It is at fault if it breaks the bounds of every alternative that takes its sort of value.
    fn bound(&mut self, node: Node, alternatives: &[Merged]) {
        let (text, items) = (node.as_str(), node.is_list().then(|| node.items().len()));
        let sort = if text.is_some() {
            Kinds::STRING
        } else if node.is_list() {
            Kinds::ARRAY
        } else {
            Kinds::all()
        };
        let verdicts = alternatives.iter().filter(|merged| merged.kinds().intersects(sort));
        match verdicts
            .map(|merged| merged.bound(text, items))
            .min_by_key(|one| (one.wanted.is_some(), one.unread.len()))
        {
            Some(Bounded { wanted: Some(wanted), .. }) => self.refuse(node, &wanted),
            Some(Bounded { unread, .. }) => unread.into_iter().for_each(|keyword| self.pass_over(node, keyword)),
            None => {}
        }
    }

    fn pass_over(&mut self, node: Node, keyword: &str) {
        let why = format!("A node's data is not checked against `{keyword}` in its kind's schema.");
        self.faults.push(Fault { flaw: Flaw::Unchecked, finding: Finding::blind_spot(node.site(), keyword, &why) });
    }

    fn refuse(&mut self, node: Node, wanted: &str) {
        let field = node.parent().filter(|parent| parent.is_list()).unwrap_or(node).key().spelling();
        let finding = Finding::new(
            node.site(),
            format!("the {} of {} has a value that its kind does not take.", quoted(field), (self.title)()),
        );
        let finding =
            finding.about(field).detail("it breaks the kind's `data` schema").suggest(format!("Give {wanted}."));
        self.faults.push(Fault { flaw: Flaw::InvalidField, finding });
    }
}

/// As a form leaves a field that nobody has filled in.
fn is_empty(node: Node) -> bool {
    node.is_null() || (node.is_list() && node.has_no_members()) || node.as_str().is_some_and(is_blank)
}
