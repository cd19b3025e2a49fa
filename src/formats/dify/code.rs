//! A Code node: its declared outputs, and its Python against those and against its input variables.

use rustc_hash::FxHashSet;

use super::fields::{items, word};
use super::node::NodeLowering;
use super::{templates, types};
use crate::base::text::{listed, nearest, quoted};
use crate::document::Node;
use crate::expr::python::{self, Definition, Function};
use crate::formats::common::drawn::text_at;
use crate::workflow::{Finding, Flaw, Traits};

const ENTRY: &str = "main";
/// The names that a misspelled one is compared with.
const COMPARED_NAMES: usize = 64;

pub fn lower(node: &mut NodeLowering) {
    templates::bind_variables(node, "/variables");
    let outputs = node.data.get("outputs").filter(|outputs| outputs.is_map());
    for (name, output) in outputs.into_iter().flat_map(Node::pairs) {
        node.outputs.push((name.spelling().to_owned(), types::named(word(output, "type")).unwrap_or_default().into()));
    }
    node.step.traits.set(Traits::DAMAGED, outputs.is_none());
    let Some(code) = node.data.get("code").filter(|code| code.is_text()) else { return };
    node.step.content = Some(code.id);
    match (word(node.data, "code_language") == "python3").then(|| python::find_function(code.spelling(), ENTRY)) {
        Some(Definition::Plain(function)) => {
            check_parameters(node, code, &function);
            outputs.inspect(|&outputs| check_returns(node, code, &function, outputs));
        }
        Some(Definition::Absent) => {
            let finding =
                Finding::new(code.site(), format!("the code of {} has no function called \"main\".", node.title()));
            node.step.refuse_run(
                Flaw::UnknownCallable,
                finding.about(ENTRY).suggest("Define it at the top level; Dify calls it with the input variables."),
            );
        }
        Some(Definition::Unclear) => node.leave_unchecked(
            "python",
            "The parameters and results of this Python's main function cannot be told without running it.",
        ),
        None if word(node.data, "code_language") == "javascript" => node.leave_unchecked(
            "javascript",
            "JavaScript is not read, so it is not compared with its node's input and output variables.",
        ),
        None => {}
    }
}

fn check_parameters(node: &mut NodeLowering, code: Node, function: &Function) {
    if !node
        .data
        .get("variables")
        .is_some_and(|list| list.is_list() && list.items().all(|one| one.get("variable").is_some()))
    {
        return;
    }
    let given: Vec<_> = items(node.data, "/variables").filter_map(|variable| text_at(variable, "variable")).collect();
    let name_of = |parameter: &python::Parameter| &code.spelling()[parameter.name.range()];
    let taken: FxHashSet<_> = function.parameters.iter().map(name_of).collect();
    let given_names: FxHashSet<_> = given.iter().map(|name| name.spelling()).collect();
    let unfed = || function.parameters.iter().filter(|parameter| !given_names.contains(name_of(parameter)));
    for name in given.iter().filter(|name| !function.takes_any_name && !taken.contains(name.spelling())) {
        let message = format!(
            "{} has the input variable {}, which its code does not take.",
            node.title(),
            quoted(name.spelling())
        );
        let finding = Finding::new(name.site(), message)
            .about(name.spelling())
            .detail("`main` is called with every input variable, by name");
        let meant = nearest(name.spelling(), unfed().take(COMPARED_NAMES).map(name_of));
        node.step.refuse_run(
            Flaw::UnexpectedArgument,
            finding.suggest("Add it to the parameters of `main`, or remove it.").or_meant(meant),
        );
    }
    for parameter in unfed().filter(|parameter| !parameter.has_default) {
        let message = format!(
            "the code of {} needs {}, which is not one of its input variables.",
            node.title(),
            quoted(name_of(parameter))
        );
        let finding = Finding::new(code.words(parameter.name), message).about(name_of(parameter));
        node.step
            .refuse_run(Flaw::MissingArgument, finding.suggest("Add that input variable, or remove the parameter."));
    }
}

fn check_returns(node: &mut NodeLowering, code: Node, function: &Function, outputs: Node) {
    let declared: FxHashSet<_> = outputs.pairs().map(|(name, _)| name.spelling()).collect();
    let keys_of =
        |keys: &[crate::document::Span]| keys.iter().map(|key| &code.spelling()[key.range()]).collect::<FxHashSet<_>>();
    let mut wrong = function
        .returns
        .iter()
        .filter_map(|one| Some((one.keyword, one.keys.as_deref()?)))
        .filter(|(_, keys)| keys_of(keys) != declared);
    let Some((keyword, keys)) = wrong.next() else { return };
    let (is_always, returned) = (wrong.count() + 1 == function.returns.len(), keys_of(keys));
    let lacking: Vec<_> =
        outputs.pairs().map(|(name, _)| name.spelling()).filter(|name| !returned.contains(name)).collect();
    let surplus: Vec<_> =
        keys.iter().map(|key| &code.spelling()[key.range()]).filter(|key| !declared.contains(key)).collect();
    let complaint = match (listed(lacking.iter().copied(), "and"), listed(surplus.iter().copied(), "and")) {
        (lacking, surplus) if surplus.is_empty() => format!("without the output variable {lacking}"),
        (lacking, surplus) if lacking.is_empty() => format!("{surplus}, which is not one of its output variables"),
        (lacking, surplus) => format!("{surplus} in place of the output variable {lacking}"),
    };
    let message =
        format!("the code of {} {} {complaint}.", node.title(), if is_always { "returns" } else { "can return" });
    let finding = Finding::new(code.words(keyword), message).about(lacking.first().or(surplus.first()).unwrap_or(&""));
    let finding =
        finding.detail("the node fails unless the keys are exactly its output variables").doubtful(!is_always);
    node.step.refuse_run(
        Flaw::ResultMismatch,
        finding.suggest("Return exactly the output variables, or change them to match."),
    );
}
