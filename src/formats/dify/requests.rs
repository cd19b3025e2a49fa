//! What an HTTP Request node needs in order to send anything.

use super::fields::word;
use super::node::NodeLowering;
use super::reads::OPENER;
use crate::base::text::is_blank;
use crate::document::{Node, Span};
use crate::workflow::{Change, Finding, Flaw, Toolkit};

pub fn check(node: &mut NodeLowering) {
    if let Some(url) = node.data.get("url").filter(|url| url.is_text()) {
        check_url(node, url);
    }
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
