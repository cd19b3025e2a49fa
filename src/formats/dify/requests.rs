//! What an HTTP Request node needs in order to send anything.

use super::fields::word;
use super::node::NodeLowering;
use super::reads::OPENER;
use crate::base::text::{is_blank, quoted};
use crate::document::{Node, Span};
use crate::workflow::{Change, Finding, Flaw, Toolkit};

pub fn check(node: &mut NodeLowering) {
    if let Some(url) = node.data.get("url").filter(|url| url.is_text()) {
        check_url(node, url);
    }
    node.data.get("body").into_iter().for_each(|body| check_body(node, body));
    let Some(authorization) = node.data.get("authorization") else { return };
    match authorization.follow("/config/api_key").filter(|key| key.is_text()) {
        Some(key) if is_blank(key.spelling()) && word(authorization, "type") == "api-key" => {
            node.refuse_blank(key, "API Key")
        }
        Some(key) if !key.spelling().contains(OPENER) && !is_blank(key.spelling()) => {
            node.step.toolkit = Some(Box::new(Toolkit { credentials: vec![key.id], ..Toolkit::default() }));
        }
        _ => {}
    }
}

fn check_body(node: &mut NodeLowering, body: Node) {
    let (sort, data) = (word(body, "type"), body.get("data").filter(|data| !data.is_null()));
    let parts = match data {
        Some(data) if data.is_text() => usize::from(!data.spelling().is_empty()),
        Some(data) if data.is_list() || data.has_no_members() => data.items().len(),
        Some(_) => return,
        None => 0,
    };
    let part = match sort {
        _ if parts == 1 => return,
        "json" | "raw-text" => "{type: text, value: '…'}",
        "binary" => "{type: file, file: ['<node id>', <variable>]}",
        _ => return,
    };
    let (flaw, complaint) = match parts {
        0 => (Flaw::MissingField, "is empty".to_owned()),
        _ => (Flaw::InvalidField, format!("has {parts} parts")),
    };
    let finding = Finding::new(
        data.unwrap_or(body).site(),
        format!("the {} body of {} {complaint}.", quoted(sort), node.title()),
    );
    let finding = finding.about("data").detail("the node fails unless such a body has exactly one part");
    node.step.refuse_run(flaw, finding.suggest(format!("Write `data: [{part}]`, or `type: none` to send no body.")));
}

fn check_url(node: &mut NodeLowering, url: Node) {
    let text = url.spelling();
    let may_have = |scheme: &str| {
        text.starts_with(scheme) || text.split_once(OPENER).is_some_and(|(fixed, _)| scheme.starts_with(fixed))
    };
    if is_blank(text) {
        node.refuse_blank(url, "URL");
    } else if !may_have("http://") && !may_have("https://") {
        let finding =
            Finding::new(url.site(), format!("the URL of {} does not start with http:// or https://.", node.title()))
                .about("url");
        let spaces = text.len() - text.trim_start().len();
        let finding = match spaces > 0 {
            true => finding
                .suggest("Remove the space before it.")
                .guess("Remove the space", Change::Respell(vec![(url.words(Span::new(0, spaces)), String::new())])),
            false => finding.suggest("Write the whole address."),
        };
        node.step.refuse_run(Flaw::InvalidField, finding);
    }
}
