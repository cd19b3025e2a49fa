//! The Answer and End nodes.

use super::fields::word;
use super::node::NodeLowering;
use crate::base::text::is_blank;
use crate::document::Node;
use crate::workflow::{Finding, Flaw};

pub fn check_answer(node: &mut NodeLowering) {
    let Some(answer) = node.data.get("answer").filter(|answer| answer.is_text()) else { return };
    node.step.content = Some(answer.id);
    if is_blank(answer.spelling()) {
        let finding = Finding::new(answer.site(), format!("{} answers with nothing.", node.title()));
        node.step.refuse_run(Flaw::EmptyOutput, finding.suggest("Write a text, or insert a variable."));
    }
}

pub fn check_end(node: &mut NodeLowering) {
    let Some(outputs) = node.data.get("outputs").filter(|outputs| outputs.is_list()) else { return };
    node.step.content = Some(outputs.id);
    let is_unfilled = |row: &Node| {
        row.get("value_selector").is_some_and(Node::has_no_members)
            || (row.get("variable").is_some() && word(*row, "variable").is_empty())
    };
    let (place, complaint) = match outputs.items().find(is_unfilled) {
        Some(row) => (row, "has an output variable that is not filled in"),
        None if outputs.has_no_members() => (outputs, "ends the run with nothing to return"),
        None => return,
    };
    let finding = Finding::new(place.site(), format!("{} {complaint}.", node.title()));
    node.step.refuse_run(Flaw::EmptyOutput, finding.suggest("Give it a name and a variable to return."));
}
