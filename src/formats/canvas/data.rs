//! A node's `data` against its kind's schema.

use super::missing;
use super::nodes::Drawn;
use crate::base::text::{is_blank, quoted};
use crate::document::Node;
use crate::host::Canvas;
use crate::schema::{Fit, Kinds, Leniency, Schema, Wanted};
use crate::workflow::{Budget, Fault, Finding, Flaw};

pub fn check(drawn: &Drawn, schema: &Schema, canvas: &Canvas, faults: &mut Vec<Fault>) {
    let title = drawn.title();
    match drawn.node.get("data").filter(|data| !data.is_null()) {
        Some(data) => Walk { title: &title, canvas, faults }.value(data, schema),
        None if let [only] = &schema.alternatives(Wanted::First(0))[..] => {
            faults.extend(only.required().map(|key| missing(drawn.node, &title, key)));
        }
        None => {}
    }
}

struct Walk<'w> {
    title: &'w str,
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
            (Some(_), Some(_)) => return,
            (None, _) => return self.whole(node, schema),
        };
        let given = |key: &str| node.get(key).filter(|value| !is_empty(*value));
        for key in merged.required().filter(|key| node.is_map() && given(key).is_none()) {
            self.faults.push(missing(node, self.title, key));
        }
        for (key, field) in node.pairs().filter(|(_, field)| !is_empty(*field)) {
            merged.schemas_of(schema, key.spelling()).for_each(|part| self.value(field, &part));
        }
        for item in node.items().skip(merged.prefix_items.len()) {
            merged.items.as_ref().inspect(|schema| self.value(item, schema));
        }
    }

    fn whole(&mut self, node: Node, schema: &Schema) {
        if node.spelling().contains(&self.canvas.opener) {
            return;
        }
        let wanted = match schema.fit(&node.to_value(), Leniency::Exact) {
            Fit::Fits => return,
            Fit::Unexplored => {
                let finding = Finding::past_budget(node.site(), Budget::Schemas);
                return self.faults.push(Fault { flaw: Flaw::Unchecked, finding });
            }
            Fit::Wants(wanted) => wanted,
        };
        let field = node.parent().filter(|parent| parent.is_list()).unwrap_or(node).key().spelling();
        let finding = Finding::new(
            node.site(),
            format!("the {} of {} has a value that its kind does not take.", quoted(field), self.title),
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
