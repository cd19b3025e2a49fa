//! The handles by which edges leave a node.

use std::sync::{Arc, LazyLock};

use super::fields::{items, word};
use super::node::NodeLowering;
use crate::base::text::is_blank;
use crate::host::{Catalogue, Port, Ports, Unlisted, When};
use crate::workflow::Traits;

pub const USUAL: &str = "source";
const FAILURE: &str = "fail-branch";
/// As the editor writes it, and as the engine selects it.
const TIMEOUTS: [&str; 2] = ["__timeout", "__timeout__"];

/// A node that does not branch takes all its edges, whatever their handles.
static PLAIN: LazyLock<Arc<Ports>> = LazyLock::new(|| {
    let outputs = [(USUAL, Port::default()), (FAILURE, Port { is_false_branch: true, ..Port::default() })];
    Arc::new(Ports::new(Catalogue::default(), outputs.into_iter().collect(), Unlisted::Taken))
});

pub fn add(node: &mut NodeLowering) {
    let data = node.data;
    let listed = |list, id, label| items(data, list).map(move |entry| (word(entry, id), word(entry, label)));
    let branches: Vec<_> = match node.step.kind.name {
        "if-else" if data.get("cases").is_some_and(|cases| !cases.is_null()) => {
            let cases = items(data, "/cases")
                .enumerate()
                .map(|(place, case)| (word(case, "case_id"), if place == 0 { "IF" } else { "ELIF" }));
            cases.chain([("false", "ELSE")]).collect()
        }
        "if-else" => vec![("true", "IF"), ("false", "ELSE")],
        "question-classifier" => listed("/classes", "id", "name").collect(),
        "human-input" => listed("/user_actions", "id", "title").chain([(TIMEOUTS[0], "Timeout")]).collect(),
        _ => Vec::new(),
    };
    let may_fail = word(data, "error_strategy") == FAILURE;
    if branches.is_empty() && !may_fail {
        node.step.ports = Some(PLAIN.clone());
        return;
    }
    let port =
        |label: &str, when| Port { label: (!is_blank(label)).then(|| label.to_owned()), when, ..Port::default() };
    let mut outputs: Catalogue<_> =
        (0..).zip(&branches).map(|(place, &(id, label))| (id, port(label, When::Choice(place)))).collect();
    if let Some(timeout) = outputs.get(TIMEOUTS[0]).cloned() {
        outputs.insert(TIMEOUTS[1], timeout);
    }
    if branches.is_empty() {
        outputs.insert(USUAL, port("Success", When::Always));
    }
    if may_fail {
        outputs.insert(FAILURE, port("Fail Branch", When::Failure));
        node.step.traits |= Traits::MAY_FAIL;
    }
    // A branch with no id is reported for that. It could be the one that any edge names.
    let unlisted = if branches.iter().any(|(id, _)| id.is_empty()) { Unlisted::Chosen } else { Unlisted::Gone };
    node.step.ports = Some(Arc::new(Ports::new(Catalogue::default(), outputs, unlisted)));
}
