//! Which of a node's texts are templates, which are code, and which are not looked at.

use super::expressions::blocks;
use super::kinds::NodeType;
use super::node::NodeLowering;
use super::tools;
use crate::document::{Node, NodeId, Span};
use crate::expr::javascript;
use crate::workflow::{Change, Finding, Flaw, Usage};

/// Their `query` is a template even without `=`.
const DATABASES: [&str; 11] = [
    "postgres",
    "mySql",
    "microsoftSql",
    "snowflake",
    "googleBigQuery",
    "oracleDatabase",
    "merge",
    "crateDb",
    "questDb",
    "timescaleDb",
    "azureCosmosDb",
];
/// With one of these, a block is meant as an expression, and is no other product's placeholder.
const TELLING_NAMES: [&str; 9] = ["$json", "$node", "$input", "$now", "$today", "$env", "$vars", "$fromAI", "$("];
const TELLING_STARTS: [&str; 7] = ["$json.", "$json[", "$node[", "$node.", "$input.", "$('", "$(\""];
/// In bytes. A longer text may be about expressions, as a prompt can be.
const LONGEST_PLAIN_SLIP: usize = 200;

/// `hidden` are parameters that the node's description does not show.
pub fn read_all(node: &mut NodeLowering, hidden: &[NodeId]) {
    let written = node.written;
    let mut arguments = tools::Arguments::default();
    for (key, value) in written.parameters.into_iter().flat_map(Node::pairs) {
        let is_unused = match key.spelling() {
            "workflowJson" => continue,
            "text" => written.chooses_prompt() && written.word("promptType", "auto") != "define",
            "sessionKey" => written.chooses_session() && written.word("sessionIdType", "") != "customKey",
            "jsCode" => written.word("language", "").starts_with("python"),
            "pythonCode" => true,
            _ => written.kind == NodeType::Ai("code"),
        };
        let dormancy = if is_unused || hidden.contains(&value.id) { Usage::DORMANT } else { Usage::empty() };
        match (written.kind, key.spelling()) {
            (NodeType::Base("code" | "aiTransform") | NodeType::Ai("toolCode"), "jsCode" | "pythonCode")
            | (NodeType::Base("function" | "functionItem"), "functionCode")
            | (NodeType::Ai("code"), _) => {
                node.step.content = node.step.content.or(Some(value.id));
                value.each_string(&mut |code, _| node.code(code, dormancy));
            }
            _ => read(node, value, dormancy, &mut arguments),
        }
    }
    let content =
        ["text", "url", "query", "path"].into_iter().find_map(|key| written.get(key).filter(|value| value.is_text()));
    node.step.content = node.step.content.or(content.map(|value| value.id));
}

fn read(node: &mut NodeLowering, value: Node, dormancy: Usage, arguments: &mut tools::Arguments) {
    if let Some(text) = value.as_str() {
        if text.contains("{{") {
            read_blocks(node, value, dormancy, arguments);
        } else if dormancy.is_empty()
            && TELLING_STARTS.iter().any(|start| text.strip_prefix('=').unwrap_or(text).starts_with(start))
        {
            lacks_braces(node, value);
        }
        return;
    }
    value.items().for_each(|item| read(node, item, dormancy, arguments));
    let mapping = value.get("mappingMode").map(Node::spelling);
    for (key, inner) in value.pairs() {
        match (key.spelling(), mapping) {
            ("schema", Some(_)) => {}
            ("value", Some("autoMapInputData")) => read(node, inner, Usage::DORMANT, arguments),
            (key, _) if key.starts_with("cachedResult") => {}
            _ => read(node, inner, dormancy, arguments),
        }
    }
}

fn read_blocks(node: &mut NodeLowering, value: Node, dormancy: Usage, arguments: &mut tools::Arguments) {
    let (text, key) = (value.spelling(), value.key().spelling());
    let is_template = text.starts_with('=')
        || match (node.written.kind, key) {
            (NodeType::Base(name), "query" | "sqlQuery") => {
                DATABASES.contains(&name.strip_suffix("Tool").unwrap_or(name))
            }
            (NodeType::Base("html" | "form" | "formTrigger" | "wait"), "html") => true,
            _ => false,
        };
    if is_template {
        return node.template(value, dormancy, arguments);
    }
    let is_meant = |block: &Span| TELLING_NAMES.iter().any(|name| text[block.range()].contains(name));
    let Some(block) = blocks(text).find(is_meant).filter(|_| dormancy.is_empty() && key != "jsonSchemaExample") else {
        return;
    };
    let whole = Span { start: block.start - 2, end: (block.end + 2).min(text.len() as u32) };
    let finding = Finding::new(
        value.words(whole),
        format!("{} has an expression in a text that is used as it is written.", node.title()),
    );
    // The fix is safe only if the text names no node and declares no argument, since it then cannot add an error.
    let is_sound = |block: Span| {
        javascript::free_paths(text, block).is_some()
            && !["$(", "$node", "$items", "$from"].iter().any(|name| text[block.range()].contains(name))
    };
    let is_safe = text.len() <= LONGEST_PLAIN_SLIP && blocks(text).all(is_sound) && !node.written.chooses_prompt();
    let change = Change::Respell(vec![(value.words(Span::new(0, 0)), "=".to_owned())]);
    let finding =
        finding.about(key).detail("it does not start with `=`").suggest("Switch the field from Fixed to Expression.");
    node.step.refuse_run(Flaw::NotInterpolated, finding.remedy("Make it an expression", is_safe, change));
}

fn lacks_braces(node: &mut NodeLowering, value: Node) {
    let text = value.spelling();
    let change = Change::Respell(vec![(value.site(), format!("={{{{ {} }}}}", text.trim_start_matches('=')))]);
    let finding = Finding::new(
        value.site(),
        format!("{} has an expression with no braces around it, so it is plain text.", node.title()),
    );
    let finding = finding.about(value.key().spelling()).suggest("Write it as ={{ … }}.");
    let is_one_expression =
        javascript::free_paths(text, Span::new(usize::from(text.starts_with('=')), text.len())).is_some();
    node.step.refuse_run(
        Flaw::NotInterpolated,
        if is_one_expression { finding.guess("Put braces around it", change) } else { finding },
    );
}
