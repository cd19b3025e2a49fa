//! Selectors, `[node, name, field…]`, and placeholders, `{{#node.name.field#}}`.

use super::fields::Selecting;
use super::header::is_system_name;
use super::node::NodeLowering;
use crate::base::text::{excerpt, quoted, words};
use crate::document::{Node, Site, Span};
use crate::formats::common::paths::Part;
use crate::workflow::Reach::{Everywhere, Inside, Upstream};
use crate::workflow::Space::{Answer, Failure, Global, Input, Local, Result, Setting, Variable};
use crate::workflow::{
    Change, Demand, Finding, Flaw, Form, Lookup, Reach, Read, Source, Space, Spaces, Usage, Workflow,
};

pub const OPENER: &str = "{{#";
pub const CLOSER: &str = "#}}";
pub const ERROR_OUTPUTS: [&str; 2] = ["error_message", "error_type"];

const LONGEST_ID: usize = 50;
const LONGEST_NAME: usize = 30;
const MOST_NAMES: usize = 10;
/// In bytes. Longer text between the delimiters is not meant for a placeholder.
const LONGEST_ATTEMPT: usize = 400;

const fn of_nodes(places: &'static [(Space, Reach)], sorts: &[Space]) -> Lookup {
    Lookup { members: Spaces::of(&[Input, Local]), ..Lookup::new(places, sorts, "node") }
}

const fn namespace(namespace: &'static str, places: &'static [(Space, Reach)], noun: &'static str) -> Lookup {
    Lookup { namespace, ..Lookup::new(places, &[places[0].0], noun) }
}

static OUTPUT: Lookup = Lookup { for_failure: Some(&ERROR), ..of_nodes(&[(Result, Upstream)], &[Result]) };
static ERROR: Lookup = of_nodes(&[(Failure, Upstream), (Result, Upstream)], &[Failure, Result]);
/// After a round, a container sees its whole body.
static OUTPUT_OF_ROUND: Lookup =
    Lookup { for_failure: Some(&ERROR_OF_ROUND), ..of_nodes(&[(Result, Inside), (Result, Upstream)], &[Result]) };
static ERROR_OF_ROUND: Lookup =
    of_nodes(&[(Failure, Inside), (Failure, Upstream), (Result, Inside), (Result, Upstream)], &[Failure, Result]);
static SYSTEM: Lookup = namespace("sys.", &[(Global, Everywhere)], "system variable of this kind of app");
static ENVIRONMENT: Lookup = namespace("env.", &[(Setting, Everywhere)], "environment variable");
static CONVERSATION: Lookup = namespace("conversation.", &[(Variable, Everywhere)], "conversation variable");
static PIPELINE: Lookup = namespace("rag.", &[(Answer, Everywhere)], "input field");

impl NodeLowering<'_, '_, '_> {
    pub(super) fn selector(&mut self, list: Node, label: &str, Selecting { usage, may_be_blank, wants }: Selecting) {
        let (parts, is_on): (Vec<_>, _) = (list.items().map(Part::whole).collect(), !usage.contains(Usage::DORMANT));
        if parts.len() < 2 || parts.iter().any(|part| part.text().is_empty()) {
            match is_on && !may_be_blank {
                true if usage.contains(Usage::OPTIONAL) => self.warn_of_blank(list, label),
                true => self.refuse_blank(list, label),
                false => {}
            }
            return;
        }
        let place = self.step.reads.len();
        self.read(&parts, None, usage);
        if is_on && self.step.reads.len() > place {
            self.selectors.insert(list.id, place);
            let demand = |operation| Demand { site: list.site(), operands: vec![Source::Read(place)], operation };
            self.step.demands.extend(wants.map(demand));
        }
    }

    pub(super) fn template(&mut self, node: Node, usage: Usage) {
        for whole in placeholders(node.spelling()) {
            let inside =
                Part { node, span: Span::new(whole.start as usize + OPENER.len(), whole.end as usize - CLOSER.len()) };
            let is_engines_own = match inside.text() {
                "context" | "histories" => self.step.kind.name == "llm",
                other => other.starts_with("$output."),
            };
            if !self.lowering.count_placeholder() {
                return;
            } else if is_path(inside.text()) {
                self.read(&inside.split(), Some(whole), usage);
            } else if !is_engines_own {
                self.step.mentions.extend(words(inside.text()).map(|word| self.lowering.names.intern(word)));
                self.step.reads.push(Read {
                    form: Form::Literal,
                    ..inside.named_read(self.lowering, &[], Some(whole), &OUTPUT, usage)
                });
            }
        }
    }

    /// There are at least two parts.
    fn read(&mut self, parts: &[Part], whole: Option<Span>, usage: Usage) {
        let (first, second, rest) = (parts[0], parts[1], &parts[2..]);
        if second.text() == "sys" && rest.first().is_some_and(|name| is_system_name(name.text())) {
            return self.refuse_id_before_system(parts, whole, usage);
        }
        let (root, path, lookup) = match first.text() {
            "sys" => (second, rest, &SYSTEM),
            "env" => (second, rest, &ENVIRONMENT),
            "conversation" => (second, rest, &CONVERSATION),
            "rag" if !rest.is_empty() => (rest[0], &rest[1..], &PIPELINE),
            // An old spelling, with the id of the start before it.
            _ if second.text().starts_with("sys.") => (second.split()[1], rest, &SYSTEM),
            _ => (first, &parts[1..], if usage.contains(Usage::AFTERWARDS) { &OUTPUT_OF_ROUND } else { &OUTPUT }),
        };
        let lookup = lookup.for_failure.filter(|_| ERROR_OUTPUTS.contains(&second.text())).unwrap_or(lookup);
        let mut read = root.named_read(self.lowering, path, whole, lookup, usage);
        if *lookup == PIPELINE {
            read.name = self.lowering.names.intern(&format!("{}.{}", second.text(), root.text()));
        }
        self.step.reads.push(read);
    }

    /// Only a selector's `[id, "sys.query"]` works, with the dot inside one part.
    fn refuse_id_before_system(&mut self, parts: &[Part], whole: Option<Span>, usage: Usage) {
        if usage.contains(Usage::DORMANT) {
            return;
        }
        let path: Vec<_> = parts[1..].iter().map(|part| part.text()).collect();
        let message =
            format!("{} reads {} from a node, but it is a system variable.", self.title(), quoted(&path.join(".")));
        let finding = Finding::new(parts[1].node.words(parts[1].span), message)
            .about("sys")
            .detail("`sys` takes no node id before it");
        let finding = match whole {
            Some(whole) => {
                let meant = format!("{OPENER}{}{CLOSER}", path.join("."));
                let finding = finding.suggest(format!("Write {meant}."));
                finding
                    .guess(format!("Change it to {meant}"), Change::Respell(vec![(parts[0].node.words(whole), meant)]))
            }
            None => finding.suggest(format!("Write [{}].", excerpt(&path.join(", ")))),
        };
        self.step.refuse_run(Flaw::UnknownProperty, finding);
    }
}

/// With their delimiters, whatever they hold.
pub fn placeholders(text: &str) -> impl Iterator<Item = Span> {
    memchr::memmem::find_iter(text.as_bytes(), OPENER).filter_map(|start| {
        let after = &text[start + OPENER.len()..];
        let inside = &after[..after[..after.floor_char_boundary(LONGEST_ATTEMPT)].find(CLOSER)?];
        (!inside.contains(['{', '}', '\n']))
            .then(|| Span::new(start, start + OPENER.len() + inside.len() + CLOSER.len()))
    })
}

fn is_path(text: &str) -> bool {
    let is_word = |word: &str, longest| {
        (1..=longest).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let is_name = |name: &str| is_word(name, LONGEST_NAME) && !name.starts_with(|first: char| first.is_ascii_digit());
    let Some((root, names)) = text.split_once('.') else { return false };
    // The owner of a pipeline's field is the id of a node.
    let mut names = names.split('.').skip(usize::from(root == "rag" && names.contains('.')));
    is_word(root, LONGEST_ID) && (1..=MOST_NAMES).contains(&names.clone().count()) && names.all(is_name)
}

/// The id that stands before the name of a pipeline's field, or before a system variable in its old spelling.
pub fn id_before<'w>(workflow: &'w Workflow, read: &Read) -> Option<(Site, &'w str)> {
    let node = Some(workflow.node(read.node)).filter(|_| *read.lookup == PIPELINE || *read.lookup == SYSTEM)?;
    let id = match read.whole == read.word {
        true => Part::whole(node.parent()?.item(node.index().checked_sub(1)?)?),
        false => Part { node, span: Span { start: read.whole.start + OPENER.len() as u32, end: read.word.start - 1 } }
            .split()
            .pop()?,
    };
    Some((id.node.words(id.span), id.text()))
}
