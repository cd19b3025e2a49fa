//! Masks the secrets in a workflow's text or plan, so that it can be printed.

use serde_json::Value;

use crate::base::text::secrets;
use crate::document::{Document, Node, Site, Span};
use crate::engine::Attempt;
use crate::engine::gate::{Validated, compile};
use crate::report::Credentials;
use crate::rules::{self, Context};
use crate::settings::Options;

/// The text with each hardcoded secret starred out, and every line and column where it was.
pub fn mask_secrets(text: &str, options: &Options) -> String {
    let credentials = Credentials::of(&options.environment);
    let located =
        |document: &Document, sites: &[Site]| document.locate_all(sites).into_iter().map(Span::range).collect();
    let mut ranges: Vec<_> = match Attempt::of(text.to_owned(), options) {
        Attempt::Judged(judged) => {
            located(&judged.workflow.document, &of_workflow(&judged.context(options), &credentials))
        }
        Attempt::Unreadable(_) => Document::parse(text.to_owned())
            .map_or(Vec::new(), |document| located(&document, &of_document(&document, &credentials))),
    };
    ranges.extend(credentials.in_text(text));
    secrets::mask_also(text, ranges).into_owned()
}

/// The [plan](compile) as JSON, with each hardcoded secret starred out. It is for showing, and cannot be run.
pub fn masked_plan(validated: &Validated) -> Value {
    let (context, credentials) = (validated.context(), Credentials::of(validated.environment()));
    let mut hidden = Hidden::default();
    for site in of_workflow(&context, &credentials) {
        let text = context.node(site.node).spelling();
        hidden.entry(text).or_default().push(site.words.map_or(0..text.len(), Span::range));
    }
    let mut plan = serde_json::to_value(compile(validated)).unwrap_or_default();
    mask_value(&mut plan, &hidden, &credentials);
    plan
}

/// The secret parts of each text that has any.
type Hidden<'a> = rustc_hash::FxHashMap<&'a str, Vec<std::ops::Range<usize>>>;

fn mask_value(value: &mut Value, hidden: &Hidden, credentials: &Credentials) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mask_value(item, hidden, credentials)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| mask_value(field, hidden, credentials));
            if fields.keys().any(|key| secrets::mask(key) != *key) {
                *fields = std::mem::take(fields)
                    .into_iter()
                    .map(|(key, field)| (secrets::mask(&key).into_owned(), field))
                    .collect();
            }
        }
        Value::String(text) => {
            let mut ranges = credentials.in_text(text);
            ranges.extend(hidden.get(text.as_str()).into_iter().flatten().cloned());
            *text = secrets::mask_also(text, ranges).into_owned();
        }
        Value::Number(number) if hidden.contains_key(number.to_string().as_str()) => *value = "***".into(),
        _ => {}
    }
}

fn of_workflow(context: &Context, credentials: &Credentials) -> Vec<Site> {
    let mut sites = of_document(&context.workflow.document, credentials);
    for (id, _) in context.workflow.steps() {
        sites.extend(rules::typed_secrets(context, id).into_iter().map(|(site, _)| site));
        sites.extend(rules::possible_secrets(context, id).into_iter().map(whole));
    }
    let header = context.workflow.header();
    sites.extend(
        header
            .values
            .iter()
            .filter(|(place, _)| header.globals[*place].is_secret)
            .map(|&(_, value)| whole(context.node(value))),
    );
    sites.sort_by_key(|site| (site.node, site.words));
    sites
}

fn of_document(document: &Document, credentials: &Credentials) -> Vec<Site> {
    let (mut sites, mut open) = (Vec::new(), vec![document.root()]);
    while let Some(node) = open.pop() {
        open.extend(node.items().chain(node.pairs().map(|(_, value)| value)).rev());
        sites.extend(credentials.holds(node).then(|| whole(node)));
    }
    sites
}

fn whole(value: Node) -> Site {
    value.words(Span::new(0, value.spelling().len()))
}
